"""The books in a browser's storage, as one tab knows it. The shell only reads and writes entries.

Each item is an entry, "book:BOOK:ITEM", whose text never changes. So no tab can overwrite
another's, and an entry can be removed safely as soon as the one that replaces it is stored.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple, TypeAlias

from physics.book.book import Item, LabBook, digest
from physics.book.format import read_entry, split_id, write_entry
from physics.book.notes import OWNER
from physics.errors import InputError
from physics.json_files import NewerVersionError

UNFILED = ""  # in place of a book's id, for any other entry
OLD_PREFIXES = "trials:", "setup:", "script:", "sheet:", "chosen-script"  # see `migration`
OLD_NAME_KEY = "sheet:name"
# A key, its text, and the keys that are to be removed only if it is stored.
Write: TypeAlias = tuple[str, str, list[str]]


class Key(NamedTuple):
    book: str
    item: str

    @classmethod
    def read(cls, text: str) -> "Key":
        family, book, item = (*text.split(":", 2), "", "")[:3]
        return cls(book, item) if family == "book" and book else cls(UNFILED, text)

    def __str__(self) -> str:
        return f"book:{self.book}:{self.item}" if self.book else self.item


class Store:
    def __init__(self) -> None:
        self.open_books: dict[str, LabBook] = {}  # all that this tab has opened
        self._entries: dict[str, dict[str, str]] = defaultdict(dict)  # by book, then by item
        self._unreadable: set[Key] = set()  # they are left alone
        self._moved: dict[Key, Key] = {}  # entries whose items are now in another book
        self._last_obsolete: dict[str, dict[Key, str]] = {}  # by the key of each last write

    # Books

    def item_ids(self) -> dict[str, Collection[str]]:
        """Of every book on this computer, by its id."""
        closed = {book: ids.keys() for book, ids in self._entries.items() if book and ids}
        return closed | {book.id: book.items.keys() for book in self.open_books.values()}

    def owner(self, book_id: str) -> str:
        if book := self.open_books.get(book_id):
            return book.get(OWNER) or ""
        names = LabBook()
        with suppress(InputError):
            entries = self._entries[book_id].items()
            names.merge(read_entry(text) for each, text in entries if each.startswith("owner:"))
        return names.get(OWNER) or ""

    def open(self, book_id: str) -> LabBook:
        """A damaged entry is left out, but a newer version's book is refused."""
        if book_id not in self.open_books:
            book = LabBook(book_id)
            book.merge(self._read(book_id, self._entries[book_id], strict=True))
            self.open_books[book_id] = book
        return self.open_books[book_id]

    def unreadable(self, book: LabBook) -> int:
        return sum(key.book == book.id for key in self._unreadable)

    def erase(self, book: LabBook) -> None:
        book.discard(list(book.items))
        self._unreadable = {key for key in self._unreadable if key.book != book.id}

    def move(self, source: LabBook, target: LabBook) -> None:
        items = [item for item in source.items.values() if item.kind is not OWNER]
        target.merge(items)
        self._moved |= {Key(source.id, item.id): Key(target.id, item.id) for item in items}
        source.discard(list(source.items))

    def _read(self, book_id: str, entries: Mapping[str, str], strict: bool = False) -> list[Item]:
        items = []
        for item_id, text in entries.items():
            try:
                item = read_entry(text)
            except InputError as fault:
                if strict and isinstance(fault, NewerVersionError):
                    raise
            else:
                if item.id == item_id:
                    items.append(item)
                    continue
            self._unreadable.add(Key(book_id, item_id))
        return items

    # What the storage holds

    def update(self, changes: Mapping[str, str | None], is_whole: bool = False) -> None:
        """Hear of entries that others have stored, or with None, removed."""
        news = {Key.read(key): text for key, text in changes.items()}
        if is_whole:
            known = (Key(book, item) for book, items in self._entries.items() for item in items)
            news = dict.fromkeys(known) | news
        added: dict[str, dict[str, str]] = defaultdict(dict)
        removed: list[Key] = []
        for key, text in news.items():
            entries = self._entries[key.book]
            if text is None and entries.pop(key.item, None) is not None:
                removed.append(key)
            elif text is not None and key.item not in entries:
                entries[key.item] = added[key.book][key.item] = text
        for book in self.open_books.values():
            book.discard([key.item for key in removed if key.book == book.id])
            book.merge(self._read(book.id, added[book.id]))
        if is_whole:
            self._migrate()

    def _migrate(self) -> None:
        unfiled = self._entries[UNFILED]
        if old := {key: text for key, text in unfiled.items() if key.startswith(OLD_PREFIXES)}:
            from physics.book import migration  # needed once on each computer

            items = migration.migrate(old)
            book = self.open(digest("migrated", old.get(OLD_NAME_KEY, "")))
            book.merge([*items.values(), *migration.bookmarks({i.subject for i in items.values()})])
            self._moved |= {Key(UNFILED, key): Key(book.id, i.id) for key, i in items.items()}

    def restore(self, entries: Mapping[str, str]) -> None:
        """Take back entries that the tab kept, since the storage lacked them."""
        for key, text in entries.items():
            with suppress(InputError):
                self.open(Key.read(key).book).merge([read_entry(text)])

    # What it ought to hold

    def unstored(self, books: Iterable[LabBook]) -> dict[Key, Item]:
        """Each owner first, so that it has the first claim on what room there is."""
        found: dict[Key, Item] = {}
        for book in books:
            ids = book.items.keys() - self._entries[book.id].keys()
            for each in sorted(ids, key=lambda each: book.items[each].kind is not OWNER):
                found[Key(book.id, each)] = book.items[each]
        return found

    def worth_storing(self) -> list[LabBook]:
        """Someone who only plays leaves no book behind."""
        return [book for book in self.open_books.values() if book.get(OWNER) or book.fingerprint]

    def changes(self) -> tuple[list[str], list[Write]]:
        """The keys to remove, and then the writes. They count as done, unless `refused`."""
        new = self.unstored(kept := self.worth_storing())
        tips = {(key.book, b): key for key, item in new.items() for b in item.versions_seen}
        waiting: dict[Key | None, dict[Key, str]] = defaultdict(dict)  # by what replaces them
        for key in self._obsolete(kept):
            successor = self._moved.get(key, key)
            successor = tips.get((successor.book, split_id(successor.item)[2]), successor)
            text = self._entries[key.book].pop(key.item)
            waiting[successor if successor in new else None][key] = text
        writes: list[Write] = []
        for key, item in new.items():
            text = self._entries[key.book][key.item] = write_entry(item)
            writes.append((str(key), text, [*map(str, waiting[key])]))
        self._last_obsolete = {str(key): waiting[key] for key in new}
        return [*map(str, waiting[None])], writes

    def _obsolete(self, kept: list[LabBook]) -> list[Key]:
        found = [key for key in self._moved if not key.book and key.item in self._entries[UNFILED]]
        # The name goes last, since it says whose the others are if they have to wait for room.
        found = [key for key in found if key.item != OLD_NAME_KEY] or found
        for book in self.open_books.values():
            gone = self._entries[book.id].keys() - (book.items.keys() if book in kept else ())
            found += (Key(book.id, item) for item in gone)
        return [key for key in found if key not in self._unreadable]

    def refused(self, keys: Iterable[str]) -> None:
        """These of the last writes failed, so their obsolete entries are still there."""
        for written in keys:
            key = Key.read(written)
            self._entries[key.book].pop(key.item, None)
            for old, text in self._last_obsolete.pop(written, {}).items():
                self._entries[old.book][old.item] = text
