"""What the books on a computer hold, in words."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from time import localtime, strftime

from physics.book.book import LabBook
from physics.book.contents import KINDS
from physics.book.format import split_id
from physics.book.homework import HANDED_OUT, LESSON, own_lessons
from physics.book.setups import BOOKMARK, scene_of
from physics.book.store import Store
from physics.errors import InputError
from physics.lab.protocol.book import BookPart
from physics.language import joined, tr
from physics.scenes import SCENES, scene_type
from physics.setups.assignments import ready_lesson

LONGEST_TITLE = 60  # characters of a question
LATEST_TIME = 2**32  # s since 1970; a damaged item's could overflow the calendar


def in_words(kinds: Iterable[str] | Mapping[str, int]) -> str:
    """Such as "12 trials, 1 conclusion", from each item's kind, or from their counts."""
    counts = Counter(kinds)
    phrases = [kind.count(counts[n]) for n, kind in KINDS.items() if kind.count and n in counts]
    return joined(", ", phrases) if phrases else ""


def other_books(store: Store, open_book: LabBook) -> list[BookPart]:
    """The latest first."""
    found: list[tuple[int, BookPart]] = []
    for book_id, item_ids in store.item_ids().items():
        if book_id != open_book.id and item_ids:
            kinds, times, _ = zip(*map(split_id, item_ids), strict=True)
            owner, contents = store.owner(book_id), in_words(kinds)
            if owner or contents:
                found.append((max(times), {"id": book_id, "title": owner, "contents": contents}))
    return [part for _, part in sorted(found, key=lambda each: -each[0])]


def subjects(book: LabBook) -> list[BookPart]:
    """The scenes and lessons that have work."""
    kinds: dict[str, dict[str, int]] = defaultdict(dict)
    for (kind, subject), count in book.counts().items():
        if kind.count:
            kinds[subject][kind.name] = count
    return [
        _subject(book, subject, in_words(names))
        for subject, names in sorted(kinds.items())
        if ":" in subject and scene_of(subject) in SCENES
    ]


def lessons(book: LabBook) -> list[BookPart]:
    """Those that were set in this book. The time tells apart those with one question."""
    states: dict[str, str] = {}
    for item in (each for each in book.items.values() if each.kind is HANDED_OUT):
        when = strftime("%Y-%m-%d %H:%M", localtime(min(item.time // 1000, LATEST_TIME)))
        states[item.subject] = tr("handed out {when}", when=when)
    return [_subject(book, each, states.get(each, tr("draft"))) for each in own_lessons(book)]


def _subject(book: LabBook, subject: str, contents: str) -> BookPart:
    scene = scene_type(scene_of(subject))
    if subject.endswith(":"):
        return {"id": subject, "title": scene.title, "contents": contents}
    if not (setup := book.get(LESSON, subject) or book.get(BOOKMARK, subject)):
        title: str = tr("{scene}: a lesson that opens from its link", scene=scene.title)
        return {"id": "", "title": title, "contents": contents}
    title = question = " ".join(str(setup["values"].get("question", "")).split())
    if len(question) > LONGEST_TITLE:
        title = question[:LONGEST_TITLE] + "…"
    with suppress(InputError):
        title = title or ready_lesson(scene.name, setup["values"].get("lesson")).title
    return {"id": subject, "title": title or tr("Lesson"), "contents": contents}
