"""What the books on a computer hold, in words."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from time import localtime, strftime

from physics.book.book import LabBook
from physics.book.format import split_id
from physics.book.homework import HANDED_OUT, LESSON, own_lessons
from physics.book.setups import BOOKMARK, scene_of
from physics.book.store import Store
from physics.errors import InputError
from physics.lab.protocol.book import BookPart
from physics.language import joined, tr, trn
from physics.scenes import SCENES, scene_type
from physics.setups.assignments import ready_lesson

LONGEST_TITLE = 60  # characters of a question
LATEST_TIME = 2**32  # s since 1970; a damaged item's could overflow the calendar


def in_words(kinds: Iterable[str]) -> str:
    """Such as "12 trials, 1 conclusion", from each item's kind, or from their counts."""
    n = Counter(kinds)
    phrases = {
        "trial": trn("{count} trial", "{count} trials", n["trial"]),
        "measurement": trn("{count} measurement", "{count} measurements", n["measurement"]),
        "edits": trn("{count} set of corrections", "{count} sets of corrections", n["edits"]),
        "prediction": trn("{count} prediction", "{count} predictions", n["prediction"]),
        "conclusion": trn("{count} conclusion", "{count} conclusions", n["conclusion"]),
        "lesson": trn("{count} lesson that you set", "{count} lessons that you set", n["lesson"]),
        "answer": trn("{count} answer", "{count} answers", n["answer"]),
        "setup": trn("{count} set-up", "{count} set-ups", n["setup"]),
        "own": trn("{count} track", "{count} tracks", n["own"]),
        "script": trn("{count} script", "{count} scripts", n["script"]),
    }
    found = [phrase for kind, phrase in phrases.items() if n[kind]]
    return joined(", ", found) if found else ""


def safety(contents: str, unsaved: str, is_in_file: bool) -> str:
    if unsaved and not is_in_file:
        return tr(
            "Not saved, since this browser’s storage is full or refused: {unsaved}. "
            "Save your lab book as a file.",
            unsaved=unsaved,
        )
    if not contents:
        return tr("It is empty. Your trials, measurements and answers will go into it.")
    if is_in_file:
        return tr("All of this work is in a file that you saved.")
    return tr(
        "This work is in no file yet. A browser may clear what it stores, so save a file to keep."
    )


def other_books(store: Store, open_book: LabBook) -> list[BookPart]:
    """The latest first."""
    found: list[tuple[int, BookPart]] = []
    for book_id, item_ids in store.item_ids().items():
        if book_id != open_book.id and item_ids:
            kinds, times, _ = zip(*map(split_id, item_ids), strict=True)
            found.append((max(times), BookPart(book_id, store.owner(book_id), in_words(kinds))))
    return [part for _, part in sorted(found, reverse=True) if part.title or part.contents]


def subjects(book: LabBook) -> list[BookPart]:
    """The scenes and lessons that have work."""
    return [
        _subject(book, subject, contents)
        for subject, kinds in sorted(book.counts().items())
        if ":" in subject and scene_of(subject) in SCENES and (contents := in_words(kinds))
    ]


def lessons(book: LabBook) -> list[BookPart]:
    """Those that were set in this book. The time tells apart those with one question."""
    states: dict[str, str] = {}
    for item in book.of_kind(HANDED_OUT):
        when = strftime("%Y-%m-%d %H:%M", localtime(min(item.time // 1000, LATEST_TIME)))
        states[item.subject] = tr("handed out {when}", when=when)
    return [_subject(book, each, states.get(each, tr("draft"))) for each in own_lessons(book)]


def _subject(book: LabBook, subject: str, contents: str) -> BookPart:
    scene = scene_type(scene_of(subject))
    if subject.endswith(":"):
        return BookPart(subject, scene.title, contents)
    if not (setup := book.get(LESSON, subject) or book.get(BOOKMARK, subject)):
        title: str = tr("{scene}: a lesson that opens from its link", scene=scene.title)
        return BookPart("", title, contents)
    title = question = " ".join(str(setup["values"].get("question", "")).split())
    if len(question) > LONGEST_TITLE:
        title = question[:LONGEST_TITLE] + "…"
    with suppress(InputError):
        title = title or ready_lesson(scene.name, setup["values"].get("lesson")).title
    return BookPart(subject, title or tr("Lesson"), contents)
