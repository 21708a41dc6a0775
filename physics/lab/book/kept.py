"""Set-ups that are kept under a name, beside the scene's presets."""

from collections.abc import Mapping
from contextlib import suppress

from physics.book.book import LabBook
from physics.book.notes import read_name
from physics.book.setups import NAMED_SETUP, StoredSetup, restored, stored
from physics.errors import InputError, quote
from physics.lab.protocol.book import BookTextCommand, KeptSetups
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.setups.files import write_file
from physics.setups.setup import Setup


class KeptTool(Tool[BookTextCommand]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        # By book and scene, the latest last.
        self._deleted: dict[tuple[LabBook, str], list[tuple[str, StoredSetup]]] = {}
        self._read: tuple[object, dict[str, Setup], list[tuple[str, str]]] = None, {}, []

    def carry_out(self, command: BookTextCommand) -> object:
        book, setup, name = self.session.book, self.session.setup, command.get("text", "")
        deleted = self._deleted.setdefault((book, setup.scene), [])
        match command["type"]:
            case "kept.keep" | "kept.replace" as verb:
                if not (name := read_name(name)):
                    raise InputError("type a name first")
                earlier = book.get(NAMED_SETUP, setup.scene, name)
                if earlier and restored(earlier) != restored(stored(setup)):
                    if verb == "kept.keep":
                        return False
                    deleted.append((name, earlier))
                book.put(NAMED_SETUP, setup.scene, name, stored(setup))
                return True
            case "kept.open":
                self.session.open(restored(self._content(name)))
            case "kept.delete":
                deleted.append((name, self._content(name)))
                book.put(NAMED_SETUP, setup.scene, name, None)
            case "kept.bring_back":
                if deleted:
                    name, content = deleted.pop()
                    name = book.free_name(NAMED_SETUP, setup.scene, name)
                    book.put(NAMED_SETUP, setup.scene, name, content)
            case unknown:
                raise InputError("{name} is not a command", name=quote(unknown))
        return None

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
