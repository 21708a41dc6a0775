"""A card that is part of the picture, with a title and a table."""

from collections.abc import Iterable
from typing import NamedTuple

from physics.scenes import shapes
from physics.scenes.shapes import Box, Role, Shape

NAME_EM, CELL_EM = 0.0165, 0.0185  # of the board's width
SMALLEST = 0.9  # of the usual font, for a phone


class Board(NamedTuple):
    """A `level` is a share of its height, from its foot. Words that do not fit are left out."""

    box: Box
    columns: int = 1
    names_width: float = 0.0  # of the board, for the names of the rows
    line_height: float = 1.0  # of the board

    def card(self, level: float, title: str) -> list[Shape]:
        left, _, right, _ = self.box
        corners = self.box.corners
        return [
            shapes.polygon("dial", corners),
            shapes.line("platform", [*corners, corners[0]]),
            self._words("label", (left + right) / 2, level, title, right - left),
        ]

    def name(self, level: float, name: str) -> Shape:
        room = self.names_width * (self.box.right - self.box.left)
        return self._words("axis", self.box.left + room / 2, level, name, room)

    def row(
        self, level: float, name: str, cells: Iterable[str], role: Role = "label"
    ) -> list[Shape]:
        drawn = [self.cell(level, column, text, role) for column, text in enumerate(cells)]
        return [self.name(level, name), *drawn]

    def cell(self, level: float, column: int, text: str, role: Role) -> Shape:
        return self._words(role, self._middle(column), level, text, self._column_width, CELL_EM)

    def arrow(self, level: float, column: int, share: float) -> Shape:
        """Its length is a `share` of the column's width, and it points left if that is negative."""
        length = round(share * self._column_width, 6)
        return shapes.arrow("data", self._middle(column) - length / 2, self._y(level), length, 0)

    @property
    def _column_width(self) -> float:
        return (1 - self.names_width) * (self.box.right - self.box.left) / self.columns

    def _middle(self, column: int) -> float:
        return self.box.right - (self.columns - column - 0.5) * self._column_width

    def _y(self, level: float) -> float:
        return round(self.box.bottom + level * (self.box.top - self.box.bottom), 6)

    def _words(
        self, role: Role, x: float, level: float, text: str, room: float, em: float = NAME_EM
    ) -> Shape:
        line = self.line_height * (self.box.top - self.box.bottom)
        em = min(em * (self.box.right - self.box.left), 0.6 * line)
        room = round(min(room, len(text) * line), 6)  # or the lines would overlap
        return shapes.text(role, round(x, 6), self._y(level), text, room=room, size=SMALLEST, em=em)
