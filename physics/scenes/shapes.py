"""What a scene can draw. Lengths are metres with y up, unless they are named as pixels.

A role says what a shape stands for; physics/pictures/looks.py decides how it looks. A shape holds
its `kind`, which names the function that makes it, and that function's arguments.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple, TypeAlias

Role: TypeAlias = str  # a key of `looks.LOOKS`
Shape: TypeAlias = dict[str, Any]
Points: TypeAlias = Iterable[tuple[float, float]]  # in a shape, a flat list of x and y
Symbol: TypeAlias = Literal["dot", "ring", "square", "diamond", "triangle", "cross"]
Align: TypeAlias = Literal["left", "center", "right"]
Side: TypeAlias = Literal["above", "below", "left", "right"]

GRID_OPACITY = 0.13  # it lies over colours of all kinds
_DIGITS = 5  # 10 µm is far below a pixel, and short numbers cross to the shell faster


class Box(NamedTuple):
    left: float
    bottom: float
    right: float
    top: float

    @property
    def corners(self) -> list[tuple[float, float]]:
        left, bottom, right, top = self
        return [(left, bottom), (right, bottom), (right, top), (left, top)]


class Card(NamedTuple):
    """A box of words on one `side` of a point, or on another that has more room. It is never
    painted: `pictures.cards` turns it into a panel and texts."""

    role: Role
    x: float
    y: float
    title: str
    headline: str
    rows: Sequence[tuple[str, str]]
    side: Side
    avoid: Sequence[tuple[float, float]] = ()  # points that it keeps off, besides those of cards


Overlaid: TypeAlias = Shape | Card  # what a tool draws over the scene


def _flat(points: Points) -> list[float]:
    steps = 10.0**_DIGITS  # `round` to digits is several times slower
    return [(each * steps + 0.5) // 1.0 / steps for point in points for each in point]


def pair(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def circle(role: Role, x: float, y: float, r: float, pad_px: float = 0) -> Shape:
    return {"kind": "circle", **locals()}


def sphere(
    role: Role,
    x: float,
    y: float,
    r: float,
    horizon: float | None = 0,
    turn: float | None = None,
    opacity: float = 1,
) -> Shape:
    """A polished ball. It mirrors a horizon, `horizon` radii above its centre (-1 to 1); with None
    it is shaded more cheaply. With a `turn` (rad, anticlockwise) it has two pale quarters."""
    return {"kind": "sphere", **locals()}


def wash(role: Role, top: float, bottom: float, *, behind: bool = False) -> Shape:
    """Colour right across the canvas, from `top` down to its lower edge, or if it is `behind`
    everything, all over it. It fades from the role's fill at `top` to its stroke at `bottom`."""
    return {"kind": "wash", **locals()}


def shadow(x: float, y: float, rx: float, ry: float, opacity: float, role: Role = "shade") -> Shape:
    """A soft dark ellipse."""
    return {"kind": "shadow", **locals()}


def shadow_below(x: float, floor: float, radius: float, gap: float, most_height: float) -> Shape:
    """Of a ball whose underside is `gap` above the floor: wider and fainter as it rises."""
    spread = 1 + min(0.07 * gap / radius, 0.8)
    width = round(1.25 * radius * spread, _DIGITS)
    height = round(min(0.24 * width, 0.8 * most_height), _DIGITS)
    return shadow(round(x, _DIGITS), floor, width, height, round(spread**-2.5, 2))


def line(role: Role, points: Points, width: float = 0, opacity: float = 1) -> Shape:
    """An open line. With no `width`, the role gives it one in pixels."""
    return {"kind": "line", **locals(), "points": _flat(points)}


def polygon(role: Role, points: Points, opacity: float = 1) -> Shape:
    return {"kind": "polygon", **locals(), "points": _flat(points)}


def arrow(role: Role, x: float, y: float, dx: float, dy: float, label: str = "") -> Shape:
    return {"kind": "arrow", **locals()}


def arrow_from(role: Role, start: complex, vector: complex, label: str = "") -> Shape:
    return arrow(role, *pair(start), *pair(vector), label)


def marks(role: Role, points: Points, symbol: Symbol, radius_px: float = 4) -> Shape:
    """The same symbol at each point, at a size that does not depend on the view."""
    return {"kind": "marks", **locals(), "points": _flat(points)}


def text(
    role: Role,
    x: float,
    y: float,
    text: str,
    align: Align = "center",
    shift_px: tuple[float, float] = (0, 0),
    room: float | None = None,
    size: float = 1,
    em: float = 0,
) -> Shape:
    """Words, centred vertically on the point. `shift_px` is right and up. Where the picture is so
    small that they would be wider than `room`, they are left out. `size` is times the usual.
    With an `em`, the font grows with the picture to that height, and `size` is its least."""
    return {"kind": "text", **locals()}


def panel(role: Role, x: float, y: float, box: Box) -> Shape:
    """The background of a card. Its `box` is in pixels from the point."""
    return {"kind": "panel", **locals()}


PAINTED = circle, sphere, wash, shadow, line, polygon, arrow, marks, text, panel


def scale_mark(shape: Shape) -> Shape:
    """Text that is part of a ruler or an axis, which a lesson with a hidden value keeps."""
    return {**shape, "is_scale": True}


def round_numbers(low: float, high: float, step: float) -> list[float]:
    """The multiples of `step` from `low` to `high`."""
    return [
        n * step for n in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
    ]


def grid(reach: Box, step: float) -> list[Shape]:
    left, bottom, right, top = reach
    lines = [[(x, bottom), (x, top)] for x in round_numbers(left, right, step)]
    lines += [[(left, y), (right, y)] for y in round_numbers(bottom, top, step)]
    return [line("grid", ends, opacity=GRID_OPACITY) for ends in lines]


def round_step_above(least: float) -> float:
    """The spacing for a scale: the smallest 1, 2 or 5 times a power of ten from `least` up."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least)
