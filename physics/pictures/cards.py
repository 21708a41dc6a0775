"""Cards of words, laid out as the panels, lines and texts that the canvas and the SVG paint.

Lengths are pixels at the usual size of lines and words, with y up.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from physics.language import Language
from physics.pictures.looks import FONT_SIZE, text_width
from physics.scenes import shapes
from physics.scenes.shapes import Align, Box, Card, Overlaid, Role, Shape

PAD = 8
LINE = 16.5
TEXT, HEADLINE = 1.08, 1.46  # times the font's size
BOLD = 1.1  # a headline's letters are so much wider
GAP = 16  # from the point that a card stands beside
POINT_WEIGHT = 20  # covering a point is so much worse than covering another card
BUTTONS = 150, 310  # the size of the corner at the top right where the page has the scene's buttons
NARROW = 640  # on a canvas up to so wide, a card cannot spare that corner
SIDES = {"above": (0, 1), "below": (0, -1), "left": (-1, 0), "right": (1, 0)}
# The places that a card tries after its own side: so many gaps away, in each of these directions.
REACHES = 1, 3, 6, 10
WAYS = (1, 0), (-1, 0), (0, 1), (1, 1), (-1, 1), (0, -1), (1, -1), (-1, -1)


class Line(NamedTuple):
    """Words in the middle, or a label on the left and words on the right."""

    role: Role
    words: str
    size: float = TEXT
    label: str = ""

    @property
    def width(self) -> float:
        letters = text_width(self.label + self.words) * (BOLD if self.size == HEADLINE else 1)
        return self.size * FONT_SIZE * letters + PAD * bool(self.label)

    @property
    def height(self) -> float:
        return LINE * self.size / TEXT


def lay_out(
    drawn: Sequence[Overlaid], view: Box, size: tuple[float, float], language: Language
) -> list[Shape]:
    """`drawn` with the parts of its cards on top, on a canvas of that `size` round the `view`."""
    (left, bottom, right, top), (width, height), say = view, size, language.say
    scale = min(width / (right - left), height / (top - bottom))  # pixels to a metre
    origin_x, origin_y = (width - scale * (left + right)) / 2, (height - scale * (bottom + top)) / 2
    taken = [Box(width - BUTTONS[0], height - BUTTONS[1], width, height)] if width > NARROW else []
    parts = [shape for shape in drawn if not isinstance(shape, Card)]
    cards = [shape for shape in drawn if isinstance(shape, Card)]
    for card in cards:
        heads = Line("axis", say(card.title)), Line("apex", say(card.headline), HEADLINE)
        lines = [line for line in heads if line.words]
        lines += [Line("apex", say(value), label=say(label)) for label, value in card.rows]
        places = (card.x, card.y), *card.avoid, *((each.x, each.y) for each in cards)
        points = [(origin_x + scale * x, origin_y + scale * y) for x, y in places]
        box = _place(card, lines, points, taken, size)
        taken.append(box)
        x, y = points[0]
        about_point = Box(box.left - x, box.bottom - y, box.right - x, box.top - y)
        parts += _parts(card, lines, Box(*map(round, about_point)), scale)
    return parts


def overlap(one: Box, other: Box) -> float:
    wide = min(one.right, other.right) - max(one.left, other.left)
    return wide * max(min(one.top, other.top) - max(one.bottom, other.bottom), 0) if wide > 0 else 0


def _place(
    card: Card,
    lines: list[Line],
    points: list[tuple[float, float]],
    taken: list[Box],
    canvas: tuple[float, float],
) -> Box:
    """Inside the canvas, at the first place where it covers least of `points` and other cards."""
    width = max(line.width for line in lines) + 2 * PAD
    height = sum(line.height for line in lines) + PAD
    marks = [Box(x - GAP / 2, y - GAP / 2, x + GAP / 2, y + GAP / 2) for x, y in points]
    x, y = points[0]
    tried: list[tuple[float, int, Box]] = []
    for reach in REACHES:
        for right, up in SIDES[card.side], *WAYS:
            left = x - width / 2 + right * (reach * GAP + width / 2)
            bottom = y - height / 2 + up * (reach * GAP + height / 2)
            left = max(min(left, canvas[0] - width - 1), 1)
            bottom = min(max(bottom, 1), canvas[1] - height - 1)
            box = Box(left, bottom, left + width, bottom + height)
            covered = POINT_WEIGHT * sum(overlap(box, mark) for mark in marks)
            covered += sum(overlap(box, other) for other in taken)
            if not covered:
                return box
            tried.append((covered, len(tried), box))
    return min(tried)[-1]


def _parts(card: Card, lines: list[Line], box: Box, scale: float) -> Iterator[Shape]:
    """`box` is measured from the card's point."""
    role, x, y = card.role, card.x, card.y
    across, up = min(max(0, box.left), box.right), min(max(0, box.bottom), box.top)
    if math.hypot(across, up) > 2 * GAP:  # it has had to move away, so it points back
        yield shapes.line(role, [(x, y), (x + across / scale, y + up / scale)])
    yield shapes.panel(role, x, y, box)
    top = box.top - PAD / 2
    for line in lines:
        level, top = round(top - line.height / 2, 1), top - line.height
        cells: list[tuple[Role, str, Align, float]] = [
            ("axis", line.label, "left", box.left + PAD),
            (line.role, line.words, "right", box.right - PAD),
        ]
        if not line.label:
            cells = [(line.role, line.words, "center", (box.left + box.right) / 2)]
        for pen, words, align, shift in cells:
            yield shapes.text(pen, x, y, words, align, (shift, level), size=line.size)
