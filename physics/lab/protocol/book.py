"""The lab book's channels and answers. Entries and the tab's record are opaque to the shell."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from physics.book.homework import TypedAnswer
from physics.book.store import Write
from physics.setups.links import SetupLink


class BookPart(TypedDict):
    """A scene or a lesson of the open book, or another book. One with no `id` cannot be opened."""

    id: str
    title: str
    contents: str


class BookInfo(TypedDict):
    """`unsaved` words what storage has refused. `kinds` are those of the book's items."""

    id: str
    owner: str
    contents: str
    unsaved: str
    isInFile: bool
    unreadable: int
    kinds: Sequence[str]
    subjects: Sequence[BookPart]
    lessons: Sequence[BookPart]
    others: Sequence[BookPart]


class Homework(TypedDict):
    """`ownLesson` is the subject, if this book set it. `answer` is how `typed` was understood."""

    ownLesson: str
    needsName: bool
    quantity: str
    unit: str
    typed: TypedAnswer
    answer: str
    problem: str


class KeptSetups(TypedDict):
    """The scene's, by name and with the text of their files."""

    setups: Sequence[tuple[str, str]]
    chosen: str
    deleted: str


class BookChannels(TypedDict):
    """When `bookEdits` changes, "book.changes" has something for the page to store."""

    book: BookInfo
    bookEdits: int
    notes: Mapping[str, str]
    keptSetups: KeptSetups
    homework: Homework


class StorageChanges(TypedDict):
    removals: Sequence[str]
    writes: Sequence[Write]
    tab: str


class SheetSetup(TypedDict):
    """What the trials ran with, or else the present set-up.

    If the present one is not true of the trials, `other` is the file of one that is.
    """

    conditions: Sequence[tuple[str, str]]
    link: SetupLink
    other: str
