"""The lab book's channels."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, TypedDict


class BookPart(NamedTuple):
    """A scene or a lesson of the open book, or another book. One with no `id` cannot be opened."""

    id: str
    title: str
    contents: str


class BookInfo(TypedDict):
    id: str
    owner: str
    contents: str
    safety: str  # whether the work is safe, and what would make it so
    damage: str
    isInFile: bool
    isAtRisk: bool  # some work is neither stored nor in a file
    kinds: Sequence[str]  # of its items
    ownLesson: str  # the present subject, if this book set it
    subjects: Sequence[BookPart]
    lessons: Sequence[BookPart]
    others: Sequence[BookPart]


class AnswerBoxes(NamedTuple):
    """`reading` is how the `typed` value and uncertainty were understood."""

    quantity: str
    unit: str
    typed: tuple[str, str]
    reading: str
    problem: str


class BookChannels(TypedDict):
    """When `bookEdits` changes, "book.changes" has something for the page to store."""

    book: BookInfo
    bookEdits: int
    notes: Mapping[str, str]
    answer: AnswerBoxes | None
    keptSetups: Sequence[tuple[str, str, bool]]  # name, file, and whether it is the present one
