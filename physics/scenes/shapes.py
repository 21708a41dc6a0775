"""What a scene can draw. Lengths are metres with y up, unless they are named as pixels.

A role says what a shape stands for; physics/pictures/looks.py decides how it looks.
"""

import math
from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple, NotRequired, TypeAlias, TypedDict

Role: TypeAlias = Literal[
    # Surroundings
    "grid",  # faint lines
    "axis",  # scale marks and their numbers
    "ground",  # filled, without an outline
    "wall",
    "floor",  # its top
    "plinth",  # and its front
    "sky",
    "hills",
    "grass",
    "rule",  # a measuring rod
    "rail",
    "trestle",
    "air_table",
    "cushion",
    "platform",  # a filled face with a fine edge
    "track",  # a strong line that a body touches
    "frame",  # metal bars
    "shade",  # black, to be laid thinly over something else
    "string",
    "spring",
    "guide",  # dashed construction lines
    "label",
    "zero",  # of potential energy
    # Bodies
    "body",  # orange
    "supported",  # blue, and solid as a line
    "slipping",  # amber
    "airborne",  # red, and dashed as a line
    "detail",  # light marks on a body, such as its spin
    "steel",
    "glass",
    "aluminium",
    "brass",
    "rubber",
    "body_1",  # these six are in the colours of the charts' lines
    "body_2",
    "body_3",
    "body_4",
    "body_5",
    "body_6",
    "numeral",  # on one of those
    # Things to take hold of
    "grip",  # a dashed ring
    "handle",
    "selected",
    # Measuring tools
    "tape",  # yellow, with dark marks
    "tool",  # the case of a stopwatch or a probe
    "dial",  # a face, and the marks on it
    # Vectors and data
    "velocity",
    "momentum",
    "impulse",  # or an acceleration: a change of motion
    "centre",  # of mass
    "force",
    "push",  # a contact force
    "pulse",  # a glowing, filled region of stress
    "data",
    "strobe",
    "apex",
    # On a video
    "mark",
    "fitted",
    "length",
]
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


class _AtPoint(TypedDict):
    role: Role
    x: float
    y: float


class CircleShape(_AtPoint):
    kind: Literal["circle"]
    r: float
    pad: float


class SphereShape(_AtPoint):
    kind: Literal["sphere"]
    r: float
    horizon: float | None
    turn: NotRequired[float]
    alpha: NotRequired[float]


class WashShape(TypedDict):
    kind: Literal["wash"]
    role: Role
    top: float
    bottom: float
    behind: bool


class ShadowShape(TypedDict):
    kind: Literal["shadow"]
    x: float
    y: float
    rx: float
    ry: float
    depth: float


class LineShape(TypedDict):
    kind: Literal["line"]
    role: Role
    points: list[float]
    width: float
    alpha: float


class PolygonShape(TypedDict):
    kind: Literal["polygon"]
    role: Role
    points: list[float]
    alpha: float


class ArrowShape(_AtPoint):
    kind: Literal["arrow"]
    dx: float
    dy: float
    label: str


class MarksShape(TypedDict):
    kind: Literal["marks"]
    role: Role
    points: list[float]
    symbol: Symbol
    size: float


class TextShape(_AtPoint):
    kind: Literal["text"]
    text: str
    align: Align
    shift: tuple[float, float]
    room: NotRequired[float]
    size: NotRequired[float]
    em: NotRequired[float]
    is_scale: NotRequired[bool]


class PanelShape(_AtPoint):
    """The background of a card. Its `box` is in pixels from the point."""

    kind: Literal["panel"]
    box: Box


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


Shape: TypeAlias = (
    CircleShape
    | SphereShape
    | WashShape
    | ShadowShape
    | LineShape
    | PolygonShape
    | ArrowShape
    | MarksShape
    | TextShape
    | PanelShape
)
Overlaid: TypeAlias = Shape | Card  # what a tool draws over the scene


def _flat(points: Iterable[tuple[float, float]]) -> list[float]:
    steps = 10.0**_DIGITS  # `round` to digits is several times slower
    return [(each * steps + 0.5) // 1.0 / steps for point in points for each in point]


def pair(point: complex) -> tuple[float, float]:
    return point.real, point.imag


def circle(role: Role, x: float, y: float, radius: float, pad_px: float = 0) -> Shape:
    return {"kind": "circle", "role": role, "x": x, "y": y, "r": radius, "pad": pad_px}


def sphere(
    role: Role,
    x: float,
    y: float,
    radius: float,
    horizon: float | None = 0,
    *,
    turn: float | None = None,
    opacity: float = 1,
) -> Shape:
    """A polished ball. It mirrors a horizon, `horizon` radii above its centre (-1 to 1); with None
    it is shaded more cheaply. With a `turn` (rad, anticlockwise) it has two pale quarters."""
    ball: SphereShape = {
        "kind": "sphere", "role": role, "x": x, "y": y, "r": radius, "horizon": horizon
    }  # fmt: skip
    if turn is not None:
        ball["turn"] = turn
    if opacity != 1:
        ball["alpha"] = opacity
    return ball


def wash(role: Role, top: float, bottom: float, *, behind: bool = False) -> Shape:
    """Colour right across the canvas, from `top` down to its lower edge, or if it is `behind`
    everything, all over it. It fades from the role's fill at `top` to its stroke at `bottom`."""
    return {"kind": "wash", "role": role, "top": top, "bottom": bottom, "behind": behind}


def shadow(x: float, y: float, half_width: float, half_height: float, depth: float) -> Shape:
    """A soft dark ellipse; `depth` runs from 0 (none) to 1."""
    return {"kind": "shadow", "x": x, "y": y, "rx": half_width, "ry": half_height, "depth": depth}


def shadow_below(x: float, floor: float, radius: float, gap: float, most_height: float) -> Shape:
    """Of a ball whose underside is `gap` above the floor: wider and fainter as it rises."""
    spread = 1 + min(0.07 * gap / radius, 0.8)
    width = round(1.25 * radius * spread, _DIGITS)
    height = round(min(0.24 * width, 0.8 * most_height), _DIGITS)
    return shadow(round(x, _DIGITS), floor, width, height, round(spread**-2.5, 2))


def line(
    role: Role, points: Iterable[tuple[float, float]], width: float = 0, opacity: float = 1
) -> LineShape:
    """An open line. With no `width`, the role gives it one in pixels."""
    return {"kind": "line", "role": role, "points": _flat(points), "width": width, "alpha": opacity}


def polygon(role: Role, points: Iterable[tuple[float, float]], opacity: float = 1) -> Shape:
    return {"kind": "polygon", "role": role, "points": _flat(points), "alpha": opacity}


def arrow(role: Role, x: float, y: float, dx: float, dy: float, label: str = "") -> Shape:
    return {"kind": "arrow", "role": role, "x": x, "y": y, "dx": dx, "dy": dy, "label": label}


def arrow_from(role: Role, start: complex, vector: complex, label: str = "") -> Shape:
    return arrow(role, *pair(start), *pair(vector), label)


def marks(
    role: Role, points: Iterable[tuple[float, float]], symbol: Symbol, radius_px: float = 4
) -> MarksShape:
    """The same symbol at each point, at a size that does not depend on the view."""
    return {
        "kind": "marks",
        "role": role,
        "points": _flat(points),
        "symbol": symbol,
        "size": radius_px,
    }


def text(
    role: Role,
    x: float,
    y: float,
    words: str,
    align: Align = "center",
    shift_px: tuple[float, float] = (0, 0),
    room: float | None = None,
    size: float = 1,
    em: float | None = None,
) -> Shape:
    """Words, centred vertically on the point. `shift_px` is right and up. Where the picture is so
    small that they would be wider than `room`, they are left out. `size` is times the usual.
    With an `em`, the font grows with the picture to that height, and `size` is its least."""
    shape: TextShape = {
        "kind": "text",
        "role": role,
        "x": x,
        "y": y,
        "text": words,
        "align": align,
        "shift": shift_px,
    }
    if room is not None:
        shape["room"] = room
    if size != 1:
        shape["size"] = size
    if em:
        shape["em"] = round(em, _DIGITS)
    return shape


def scale_mark(shape: Shape) -> Shape:
    """Text that is part of a ruler or an axis, which a lesson with a hidden value keeps."""
    assert shape["kind"] == "text"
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
