"""The Python panel's scripts: the user's own, examples and opened files. Each keeps its edits."""

from pathlib import Path

from physics.book.book import numbered
from physics.book.notes import CHOSEN_SCRIPT, SCRIPT
from physics.decoding import decode
from physics.errors import InputError
from physics.lab.protocol.console import ScriptsView
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.language import tr, trc

OWN = "script.py"
OWN_TEXT = """\
# At hand: physics, np, plot, and lab, which is the scene above.
run = lab.history  # what has happened so far, as numpy arrays
print("Columns:", ", ".join(run))

for name in ["kinetic", "potential"]:
    plot(run["time"], run[name], label=name,
         title="Energy", xlabel="Time (s)", ylabel="Energy (J)")

# Try too: print(lab.params), lab.set(restitution=0.9), help(lab)
"""
EXAMPLES = {
    "settling_time.py": tr("Settling time against restitution"),
    "loop_release.py": tr("The lowest release that clears the loop"),
    "contact_time.py": tr("Contact time against speed"),
    "linear_cradle.py": tr("A linear against a Hertz cradle"),
}
_FOLDER = Path(__file__).parent / "examples"
# What each script is before any edit. An opened file has none.
ORIGINALS = {OWN: OWN_TEXT} | {name: (_FOLDER / name).read_text("utf-8") for name in EXAMPLES}


class Library(Tool):
    """The scripts of one book, and the one that this tab's editor shows."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._open_book()

    def _open_book(self) -> None:
        self._book = book = self.session.book  # the one that the page was last sent
        self._discarded: list[tuple[str, str]] = []  # names and texts, the latest last
        self._stored = book.all(SCRIPT)  # as the page last heard
        self._name = self._text = self._remark = ""
        self._show(book.get(CHOSEN_SCRIPT) or OWN)

    def do_start(self) -> None:
        """The first command makes the tool, and so its channels."""

    def do_choose(self, name: str) -> None:
        self._show(name)
        self._book.put(CHOSEN_SCRIPT, "", "", self._name)

    def do_write(self, text: str) -> None:
        """If another tab has changed the script since the editor got it, `text` becomes a copy."""
        if self._book.get(SCRIPT, "", self._name) in (None, self._text, text):
            self._put(self._name, text)
            self._text = text
        else:
            self._go_on_in(self._put(self._free_name(self._name, text), text))

    def do_open(self, name: str, bytes: memoryview) -> None:
        """It never takes the place of another text."""
        text = decode(bytes.tobytes()).replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text:
            raise InputError("it is not a text file")
        self.do_choose(self._put(self._free_name(name, text), text))

    def do_discard(self) -> None:
        """Drop the chosen file, or the edits to the chosen example."""
        self._discarded.append((self._name, self._text))
        if self._text_of(self._name) == self._text:
            self._put(self._name, None)
        self.do_choose(self._name)

    def do_bring_back(self) -> None:
        if self._discarded:
            name, text = self._discarded.pop()
            is_edited = self._text_of(name) != ORIGINALS.get(name)
            self.do_choose(self._put(self._free_name(name, text) if is_edited else name, text))

    def _view(self) -> ScriptsView:
        """The editor follows another tab's edit. If both edited at once, it keeps its own."""
        before, self._stored = self._stored, self._book.all(SCRIPT)
        if self._text_of(self._name) != self._text:
            copies = [n for n in self._stored if n not in before and self._stored[n] == self._text]
            self._go_on_in(copies[0]) if copies else self._show(self._name)
        files = [(name, name) for name in self._stored if name not in ORIGINALS]
        first = ORIGINALS.get(self._name)
        discard = tr("Discard this copy") if first is None else tr("Restore example")
        return {
            "bookId": self._book.id,
            "name": self._name,
            "source": self._text,
            "menu": [
                (trc("scripts", "Yours"), [(OWN, tr("Your script")), *files]),
                (tr("Examples"), list(EXAMPLES.items())),
            ],
            "discard": "" if self._name == OWN or self._text == first else discard,
            "lastDiscarded": self._discarded[-1][0] if self._discarded else "",
            "remark": self._remark,
        }

    def _show(self, name: str) -> None:
        self._name = OWN if self._text_of(name) is None else name
        self._text, self._remark = self._text_of(self._name) or "", ""

    def _go_on_in(self, copy: str) -> None:
        name = self._name
        self.do_choose(copy)
        self._remark = tr(
            "Another tab has changed {name}, so this text is now {copy}.", name=name, copy=copy
        )

    def _text_of(self, name: str) -> str | None:
        text = self._book.get(SCRIPT, "", name)
        return ORIGINALS.get(name) if text is None else text

    def _put(self, name: str, text: str | None) -> str:
        self._book.put(SCRIPT, "", name, None if text == ORIGINALS.get(name) else text)
        return name

    def _free_name(self, wanted: str, text: str) -> str:
        """A name like `wanted` that holds no text but this one."""
        return next(name for name in numbered(wanted) if self._text_of(name) in (None, text))
