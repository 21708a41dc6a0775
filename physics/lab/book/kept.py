"""Set-ups that are kept under a name, beside the scene's presets."""

from collections.abc import Mapping
from contextlib import suppress

from physics.book.book import LabBook
from physics.book.notes import read_name
from physics.book.setups import NAMED_SETUP, StoredSetup, restored, stored
from physics.errors import InputError, quote
from physics.lab.protocol.book import KeptSetups
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.setups.files import write_file
from physics.setups.setup import Setup


class KeptTool(Tool):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # By book and scene, the latest last.
        self._deleted: dict[tuple[LabBook, str], list[tuple[str, StoredSetup]]] = {}
        self._read: tuple[object, dict[str, Setup], list[tuple[str, str]]] = None, {}, []

    def do_keep(self, name: str, replace: bool = False) -> bool:
        """False if another set-up has the name, and is not to be replaced."""
        book, setup = self.session.book, self.session.setup
        if not (name := read_name(name)):
            raise InputError("type a name first")
        earlier = book.get(NAMED_SETUP, setup.scene, name)
        if earlier and restored(earlier) != restored(stored(setup)):
            if not replace:
                return False
            self.do_delete(name)
        book.put(NAMED_SETUP, setup.scene, name, stored(setup))
        return True

    def do_open(self, name: str) -> None:
        self.session.open(restored(self._content(name)))

    def do_delete(self, name: str) -> None:
        book, scene = self.session.book, self.session.setup.scene
        self._deleted.setdefault((book, scene), []).append((name, self._content(name)))
        book.put(NAMED_SETUP, scene, name, None)

    def do_bring_back(self) -> None:
        book, scene = self.session.book, self.session.setup.scene
        if deleted := self._deleted.get((book, scene)):
            name, content = deleted.pop()
            book.put(NAMED_SETUP, scene, book.free_name(NAMED_SETUP, scene, name), content)

    def _content(self, name: str) -> StoredSetup:
        if not (content := self.session.book.get(NAMED_SETUP, self.session.setup.scene, name)):
            raise InputError("there is no set-up called {name}", name=quote(name))
        return content

    def channels(self) -> Mapping[str, object]:
        book, present = self.session.book, self.session.setup
        if self._read[0] != (source := (book.revision(NAMED_SETUP), present.scene)):
            setups = {}
            for name, content in book.all(NAMED_SETUP, present.scene).items():
                with suppress(InputError):
                    setups[name] = restored(content)
            self._read = source, setups, [(name, write_file(s)) for name, s in setups.items()]
        _, setups, texts = self._read
        deleted = self._deleted.get((book, present.scene))
        kept: KeptSetups = {
            "setups": texts,
            "chosen": next((name for name, each in setups.items() if each == present), ""),
            "deleted": deleted[-1][0] if deleted else "",
        }
        return {"keptSetups": kept}
