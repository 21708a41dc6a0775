"""The lab book's commands and channels. Entries and the tab's record are opaque to the shell."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

from physics.book.store import Write
from physics.setups.links import SetupLink


class StartBookCommand(TypedDict):
    """`entries` are all that the browser stores. Only a `returning` page, as after a reload, goes
    on with the book that its `tab` had."""

    type: Literal["book.start"]
    entries: Mapping[str, str]
    tab: str
    returning: bool


class SyncBookCommand(TypedDict):
    """Entries that other tabs have changed; null for a removal. If `whole`, there is no other."""

    type: Literal["book.sync"]
    entries: Mapping[str, str | None]
    whole: bool


class RefusedCommand(TypedDict):
    type: Literal["book.refused"]
    keys: Sequence[str]


class BookTextCommand(TypedDict):
    """`text` is a name, a conclusion, a book's id or a subject."""

    type: Literal[
        "book.student",
        "book.name",
        "book.join",
        "book.conclude",
        "book.open",
        "book.visit",
        "kept.keep",
        "kept.replace",
        "kept.open",
        "kept.delete",
    ]
    text: str


class OpenFileCommand(TypedDict):
    """A lab book or a set-up."""

    type: Literal["book.open_file"]
    bytes: memoryview


class PlainBookCommand(TypedDict):
    type: Literal[
        "book.changes", "book.new", "book.remove", "book.save", "book.sheet", "kept.bring_back"
    ]


BookCommand: TypeAlias = (
    StartBookCommand
    | SyncBookCommand
    | RefusedCommand
    | BookTextCommand
    | OpenFileCommand
    | PlainBookCommand
)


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
    others: Sequence[BookPart]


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


# "book.name" and "kept.keep" answer false if the name is taken, and then change nothing.
BookAnswers = TypedDict(
    "BookAnswers",
    {
        "book.changes": StorageChanges,
        "book.refused": str,
        "book.name": bool,
        "book.save": str,
        "book.open_file": str,
        "book.sheet": SheetSetup,
        "kept.keep": bool,
    },
)
