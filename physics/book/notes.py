"""What the owner types: their name, and for each scene or lesson a prediction and a conclusion."""

import unicodedata
from collections.abc import Sequence

from physics.book.kinds import Kind
from physics.errors import InputError

LONGEST_NAME = 100  # characters
LONGEST_NOTE = 50_000


def _paragraphs(texts: Sequence[str]) -> str:
    distinct = list(dict.fromkeys(texts))
    return "\n\n".join(a for a in distinct if not any(a in b for b in distinct if b is not a))


OWNER = Kind("owner", str, is_work=False)
PREDICTION = Kind("prediction", str, join=_paragraphs)
CONCLUSION = Kind("conclusion", str, join=_paragraphs)


def read_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME:
        raise InputError("a name has at most {most} characters", most=LONGEST_NAME)
    return name


def is_same_name(one: str, other: str) -> bool:
    """Case and spacing do not matter, nor how a keyboard composes an accent."""
    first, second = (unicodedata.normalize("NFKC", name).casefold() for name in (one, other))
    return "".join(first.split()) == "".join(second.split())
