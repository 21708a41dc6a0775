"""What the owner types: their name, their scripts, and by subject a prediction and a conclusion."""

from collections.abc import Sequence

from physics.book.kinds import Kind
from physics.errors import InputError

LONGEST_NAME = 100  # characters
LONGEST_NOTE = 50_000


def _paragraphs(texts: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    return "\n\n".join(a for a in distinct if not any(a in b for b in distinct if b is not a))


OWNER = Kind("owner", str, is_work=False)
IN_FILE = Kind("in-file", int, is_work=False)  # the book's fingerprint when it was last saved
PREDICTION = Kind("prediction", str, join=_paragraphs)
CONCLUSION = Kind("conclusion", str, join=_paragraphs)
# Under its file's name. In a book it is only text: nothing but Run runs one.
SCRIPT = Kind("script", str, keeps_copies=True)
CHOSEN_SCRIPT = Kind("chosen-script", str, is_work=False)  # the name of the one in the editor


def read_note(typed: str) -> str | None:
    if len(typed) > LONGEST_NOTE:
        raise InputError("a conclusion has at most {most:,} characters", most=LONGEST_NOTE)
    return typed or None


def read_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME:
        raise InputError("a name has at most {most} characters", most=LONGEST_NAME)
    return name
