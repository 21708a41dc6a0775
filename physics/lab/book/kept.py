"""Set-ups that are kept under a name, beside the scene's presets."""

from collections.abc import Mapping
from contextlib import suppress

from physics.book.book import LabBook
from physics.book.notes import read_name
from physics.book.setups import NAMED_SETUP, restored, stored
from physics.errors import InputError, quote
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.scenes.memo import Memo
from physics.setups.files import write_file
from physics.setups.setup import Setup


class KeptTool(Tool):
    """Undo brings back one that was deleted or replaced."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._read = Memo(_read)

    def do_keep(self, name: str, replace: bool = False) -> bool:
        """False if another set-up has the name, and is not to be replaced."""
        book, setup = self.session.book, self.session.setup
        if not (name := read_name(name)):
            raise InputError("type a name first")
        earlier = book.get(NAMED_SETUP, setup.scene, name)
        is_free = not earlier or restored(earlier) == restored(stored(setup))
        if is_free:
            book.put(NAMED_SETUP, setup.scene, name, stored(setup))
        elif replace:
            self.session.edit_items(setup.scene, name, {NAMED_SETUP: stored(setup)})
        return is_free or replace

    def do_open(self, name: str) -> None:
        if not (content := self.session.book.get(NAMED_SETUP, self.session.setup.scene, name)):
            raise InputError("there is no set-up called {name}", name=quote(name))
        self.session.open(restored(content))

    def do_delete(self, name: str) -> None:
        self.session.edit_items(self.session.setup.scene, name, {NAMED_SETUP: None})

    def channels(self) -> Mapping[str, object]:
        book, present = self.session.book, self.session.setup
        kept = self._read(book, present.scene, book.revision(NAMED_SETUP))
        return {"keptSetups": [(name, file, setup == present) for name, file, setup in kept]}


def _read(book: LabBook, scene: str, _revision: int) -> list[tuple[str, str, Setup]]:
    kept = []
    for name, content in book.all(NAMED_SETUP, scene).items():
        with suppress(InputError):
            kept.append((name, write_file(setup := restored(content)), setup))
    return kept
