"""Whose book is open, and its way into the browser's storage and into files."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress

from physics.book import files, notes
from physics.book.book import LabBook, digest, new_id, to_json
from physics.book.format import write_entry
from physics.book.homework import LESSON, has_own_values, own_lessons, resumed
from physics.book.notes import CONCLUSION, IN_FILE, OWNER
from physics.book.setups import BOOKMARK, LATEST, recalled, scene_of, stored
from physics.book.store import Store, Write
from physics.decoding import decode
from physics.errors import InputError
from physics.lab.book import listing
from physics.lab.book.sheet import SheetSetup, sheet_setup
from physics.lab.protocol.book import BookInfo
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.language import tr, trn
from physics.scenes import DEFAULT_SCENE
from physics.scenes.memo import Memo
from physics.setups.files import read_text
from physics.setups.setup import Setup
from physics.setups.variation import plain_name


class BookTool(Tool):
    """Two books are merged only if they have the same owner, or one of them has none."""

    companions = "kept", "homework"

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._store = Store()
        self._store.open_books[session.book.id] = session.book
        self._visited: dict[str, Setup] = {}  # by subject, since the bookmarks were last written
        self._place: object = None
        self._unsaved = ""
        self._syncs = 0
        self._others = Memo(lambda book, _syncs: listing.other_books(self._store, book))
        self._info = Memo(lambda _revision, _syncs, _unsaved, _lesson: self._describe())

    def do_conclude(self, text: str) -> None:
        self.session.book.put(CONCLUSION, self.session.subject, "", notes.read_note(text))

    def do_sheet(self) -> SheetSetup:
        return sheet_setup(self.session)

    def do_visit(self, id: str) -> None:
        """Go to a subject as it was left."""
        self._write_bookmarks()
        book = self.session.book
        left = recalled(book, LESSON, id) or recalled(book, BOOKMARK, id)
        self.session.open(left or Setup.from_values(scene_of(id), {}))

    # Whose book

    def do_open(self, id: str) -> None:
        self._switch(self._store.open(id))

    def do_new(self) -> None:
        self._switch(self._store.open(new_id()))

    def do_remove(self) -> None:
        book = self.session.book
        self.do_new()
        for tool in self.toolbox:
            tool.end_book(book, None)
        self._store.erase(book)

    def _ids_of(self, owner: str) -> list[str]:
        store, name = self._store, plain_name(owner)
        return [each for each in store.item_ids() if name and plain_name(store.owner(each)) == name]

    def _book_of(self, owner: str) -> LabBook:
        """A new one's id follows from the name, so two tabs that start it start the same."""
        if ids := self._ids_of(owner):
            return self._store.open(min(ids))
        book = self._store.open(digest(plain_name(owner)))
        if book.get(OWNER):  # it has been renamed
            book = self._store.open(new_id())
        book.put(OWNER, "", "", owner)
        return book

    def do_student(self, name: str) -> None:
        """A link that also says what to show means that."""
        if owner := notes.read_name(name):
            says_nothing = self.session.setup == Setup.from_values(DEFAULT_SCENE, {})
            self._switch(self._book_of(owner), None if says_nothing else self.session.setup)

    def do_name(self, name: str) -> bool:
        """False if another book has the name."""
        book, owner = self.session.book, notes.read_name(name)
        self._write_bookmarks()
        before = book.get(OWNER)
        if before and plain_name(before) != plain_name(owner) and has_own_values(book):
            raise InputError(
                "your own values in a lesson follow from this name, so only its capitals and "
                "spaces can change; for another name, start a new lab book"
            )
        is_free = all(each == book.id for each in self._ids_of(owner))
        if is_free:
            book.put(OWNER, "", "", owner or None)
            self.session.follow_owner()
        return is_free

    def do_join(self, name: str) -> None:
        """The work that was done under no name goes into this owner's book."""
        book, owner = self.session.book, notes.read_name(name)
        if book.get(OWNER) or not owner:
            raise InputError("only a lab book without a name can be added to another")
        if not self.do_name(owner):
            target = self._book_of(owner)
            for tool in self.toolbox:
                tool.end_book(book, target)
            self._store.move(book, target)
            self.session.use_book(target)

    def _switch(self, book: LabBook, present: Setup | None = None) -> None:
        """Undo then holds this book's set-ups alone. A lesson that is open stays so."""
        session = self.session
        if book is session.book:
            return
        self._write_bookmarks()
        subjects = (item.subject for item in book.of_kind(BOOKMARK))
        left = {each: found for each in subjects if (found := recalled(book, BOOKMARK, each))}
        latest = left.pop(LATEST, None)
        if not present and (assignment := session.setup.assignment):
            present = left.get(session.subject) or session.history.first(assignment)
            present = present._replace(assignment=assignment)
        present = present or latest or Setup.from_values(session.setup.scene, {})
        present = resumed(book, present)
        by_scene = {each.scene: each for each in left.values() if each.scene != present.scene}
        session.history.begin_again([*by_scene.values(), present])
        session.use_book(book)

    def _write_bookmarks(self) -> None:
        self._note_place()
        for subject, setup in self._visited.items():
            self.session.book.put(BOOKMARK, subject, "", stored(setup))
        self._visited = {}

    def _note_place(self) -> None:
        """Only after a change here, or two tabs would answer each other's bookmarks for ever."""
        session = self.session
        if self._place != (place := (session.book, session.history.revision)):
            self._place = place
            self._visited |= {session.subject: session.setup, LATEST: session.setup}

    # The browser's storage

    def do_changes(self) -> tuple[list[str], list[Write]]:
        """The keys to remove, and then the writes."""
        self._write_bookmarks()
        return self._store.changes()

    def do_stored(self, refused: Sequence[str]) -> str:
        """Gives the tab's record, with what the storage lacks, so that a reload keeps that too."""
        store, book = self._store, self.session.book
        store.refused(refused)
        books = store.worth_storing()
        lost = [item.kind.name for item in store.unstored(books).values() if item.kind.is_work]
        self._unsaved = listing.in_words(lost) or (tr("your latest changes") if lost else "")
        entries = {str(key): write_entry(i) for key, i in store.unstored({book, *books}).items()}
        return to_json({"book": book.id, "entries": entries})

    def do_sync(self, entries: Mapping[str, str | None], whole: bool) -> None:
        book = self.session.book
        owner = book.get(OWNER)
        self._store.update(entries, whole)
        if owner and book not in self._store.worth_storing():
            self.do_new()  # it was removed elsewhere, and its id is still the owner's
        self._syncs += 1
        self.session.follow_owner()

    def do_start(self, entries: Mapping[str, str], tab: str, returning: bool) -> None:
        """Only a `returning` page, as after a reload, goes on with the book that its `tab` had."""
        store, session = self._store, self.session
        self.do_sync(entries, whole=True)
        with suppress(json.JSONDecodeError):
            match json.loads(tab):
                case {"book": str(book_id), "entries": dict(unstored)}:
                    store.restore(unstored)
                    if returning:
                        session.use_book(store.open(book_id))
                    elif store.owner(book_id):
                        session.history.begin_again([session.setup])

    # Files

    def do_save(self) -> str:
        self._write_bookmarks()
        book = self.session.book
        text = files.write_book(book)
        book.put(IN_FILE, "", "", book.fingerprint)
        return text

    def do_lesson_of(self, bytes: memoryview) -> str:
        """The lesson of this book's own that a student's file has work on, or ""."""
        with suppress(InputError):
            _, items = files.read_book(decode(bytes.tobytes()))
            theirs = {i.subject for i in items} - {i.subject for i in items if i.kind is LESSON}
            return next((each for each in own_lessons(self.session.book) if each in theirs), "")
        return ""

    def do_open_file(self, bytes: memoryview) -> str:
        """A lab book or a set-up. Gives what a book held, in words."""
        session, data = self.session, bytes.tobytes()
        files.check_size(len(data))
        if not files.is_book(text := decode(data)):
            session.open(read_text(text))
            return ""
        owner, items = files.read_book(text)
        present = session.book.get(OWNER)
        # Or the teacher's lessons would go to whoever's file this is.
        if owner and not present and not own_lessons(session.book):
            self.do_join(owner)
        book = self._book_of(owner) if owner else session.book
        opened = LabBook()
        for each in book, opened:
            each.merge(items)
        if book.fingerprint == opened.fingerprint:
            book.put(IN_FILE, "", "", book.fingerprint)
        if book is not session.book:
            self._switch(book)
        elif not session.setup.assignment and (latest := recalled(opened, BOOKMARK, LATEST)):
            session.open(latest)
        session.use_book(book)
        return listing.in_words(item.kind.name for item in items)

    # Frames

    def channels(self) -> Mapping[str, object]:
        session, book = self.session, self.session.book
        own_lesson = book.get(LESSON, session.subject)
        self._note_place()
        edits = max(each.latest_revision for each in self._store.open_books.values())
        return {
            "book": self._info(book.latest_revision, self._syncs, self._unsaved, own_lesson),
            "bookEdits": edits + session.history.revision + self._syncs,
        }

    def _describe(self) -> BookInfo:
        book, subject = self.session.book, self.session.subject
        kinds: Counter[str] = sum(book.counts().values(), Counter())
        contents, is_in_file = listing.in_words(kinds), book.fingerprint in (0, book.get(IN_FILE))
        damage = trn(
            "{count} stored item is damaged, and is left out.",
            "{count} stored items are damaged, and are left out.",
            unreadable := self._store.unreadable(book),
        )
        return {
            "id": book.id,
            "owner": book.get(OWNER) or "",
            "contents": contents,
            "safety": listing.safety(contents, self._unsaved, is_in_file),
            "damage": damage if unreadable else "",
            "isInFile": is_in_file,
            "isAtRisk": bool(self._unsaved) and not is_in_file,
            "kinds": sorted(kinds),
            "ownLesson": subject if book.get(LESSON, subject) else "",
            "subjects": listing.subjects(book),
            "lessons": listing.lessons(book),
            "others": self._others(book, self._syncs),
        }
