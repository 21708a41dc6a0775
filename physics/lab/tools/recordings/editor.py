"""An editor of a recording's marks: a canvas that takes the pointer and the keys, and controls.

Places on the canvas are CSS pixels from its top left corner. In shapes, y counts up from there.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Generic, TypeAlias, TypeVar

from physics.errors import InputError
from physics.lab.protocol.data import EditorView, Sequel
from physics.lab.tools.data import DataTool
from physics.lab.tools.data.measurement import Measurement

S = TypeVar("S")
Pixel: TypeAlias = tuple[float, float]
SHIFT_STRIDE = 10  # times as far as a key goes without Shift


class Editor(ABC, Generic[S]):
    source: S | None = None  # unless the book has only the marks
    size: tuple[int, int]
    refusal = ""  # of the last input
    _edits: Mapping[str, object] | None = None
    _drawn: tuple[object, EditorView] | None = None  # with what it was drawn for

    def __init__(self, data: DataTool, shown: Measurement) -> None:
        self.data, self.shown = data, shown

    def follow(self, source: S | None, size: tuple[int, int]) -> None:
        """Takes up what may have changed from outside, as by Undo."""
        self.source, self.size = source, size
        if self._edits is not self.shown.edits:
            self.read_edits()
            self._edits = self.shown.edits

    @property
    def view(self) -> EditorView:
        sources = self._edits, bool(self.source), self.size, self.data.analysis
        if not self._drawn or self._drawn[0] != sources:
            self._drawn = sources, self.draw()
        return self._drawn[1]

    def take(self, name: str, value: str, at: Pixel, is_coarse: bool) -> Sequel:
        self._drawn = None
        if name not in ("keyup", "blur"):
            self.refusal = ""
        try:
            return self.respond(name, value, at, is_coarse)
        except InputError as refusal:
            self.refusal = refusal.text
        return None

    @abstractmethod
    def read_edits(self) -> None: ...

    @abstractmethod
    def respond(self, name: str, value: str, at: Pixel, is_coarse: bool) -> Sequel: ...

    @abstractmethod
    def draw(self) -> EditorView: ...
