"""A card that is part of the picture, with a title and a table."""

from collections.abc import Iterable

from physics.scenes import shapes
from physics.scenes.shapes import Box, Role, Shape

NAME_EM, CELL_EM = 0.0165, 0.0185  # of the board's width
SMALLEST = 0.9  # of the usual font, for a phone


class Board:
    """A `level` is a share of its height, from its foot. Words that do not fit are left out."""

    def __init__(self, box: Box, columns: int = 1, names: float = 0, line: float = 1) -> None:
        """The names of the rows take the share `names` of its width, and a `line` of its height."""
        self.box, self._width, self._height = box, box.right - box.left, box.top - box.bottom
        self._names, self._line = names * self._width, line * self._height
        self._column = (self._width - self._names) / columns

    def card(self, level: float, title: str) -> list[Shape]:
        corners, middle = self.box.corners, self.box.left + self._width / 2
        return [
            shapes.polygon("dial", corners),
            shapes.line("platform", [*corners, corners[0]]),
            self._words("label", middle, level, title, self._width),
        ]

    def name(self, level: float, name: str) -> Shape:
        return self._words("axis", self.box.left + self._names / 2, level, name, self._names)

    def row(
        self, level: float, name: str, cells: Iterable[str], role: Role = "label"
    ) -> list[Shape]:
        drawn = [self.cell(level, column, text, role) for column, text in enumerate(cells)]
        return [self.name(level, name), *drawn]

    def cell(self, level: float, column: int, text: str, role: Role) -> Shape:
        return self._words(role, self._middle(column), level, text, self._column, CELL_EM)

    def arrow(self, level: float, column: int, share: float) -> Shape:
        """Its length is a `share` of the column's width, and it points left if that is negative."""
        length = round(share * self._column, 6)
        return shapes.arrow("data", self._middle(column) - length / 2, self._y(level), length, 0)

    def _middle(self, column: int) -> float:
        return self.box.left + self._names + (column + 0.5) * self._column

    def _y(self, level: float) -> float:
        return round(self.box.bottom + level * self._height, 6)

    def _words(
        self, role: Role, x: float, level: float, text: str, room: float, em: float = NAME_EM
    ) -> Shape:
        em = min(em * self._width, 0.6 * self._line)
        room = round(min(room, len(text) * self._line), 6)  # or the lines would overlap
        return shapes.text(role, round(x, 6), self._y(level), text, room=room, size=SMALLEST, em=em)
