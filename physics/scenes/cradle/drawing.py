"""The moving parts of the picture."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeAlias, cast

from physics.language import number, verbatim
from physics.models.cradle.materials import OWN, Sphere
from physics.models.cradle.params import EARTH_GRAVITY
from physics.models.cradle.row import Row
from physics.scenes import shapes
from physics.scenes.cradle.camera import short
from physics.scenes.cradle.pulse import Pulse, Squeeze
from physics.scenes.cradle.stand import Stand
from physics.scenes.shapes import LineShape, Role, Shape

SOFT_MODULUS = 5e9  # Pa; a ball softer than this looks like rubber, whatever it is called
ARROW_PHASE = 0.6  # rad; a velocity arrow is the way covered in this much of a swing on Earth
SHORTEST_ARROW = 0.2  # of the ball's radius
FAINTEST_SQUEEZE = 0.002  # of the peak force; less is not drawn
GLOWING_SQUEEZE = 0.03  # and less than this gets no halo
BAR_RADII = 3.0  # the height of the peak force's bar
# From the outside in: role, width and height against the overlap's own, and opacity.
Layer: TypeAlias = tuple[Role, float, float, float]
LENS: Layer = ("pulse", 1.0, 1.0, 0.85)
HALO: list[Layer] = [("pulse", 1 + 0.22 * n, 1 + 0.06 * n, 0.07) for n in range(6, 0, -1)]
CORE: list[Layer] = [("detail", 0.14 * n, 0.16 * n, 0.2) for n in range(5, 0, -1)]
_STRINGS = shapes.line("string", ())
_OVAL = [(math.cos(n * math.pi / 12), math.sin(n * math.pi / 12)) for n in range(24)]


class Placed(NamedTuple):
    """A ball in the row's plane, and in the picture."""

    scale: float  # first, so that sorting puts the furthest first
    ball: int
    sin: float
    cos: float
    x: float
    y: float
    seen_x: float
    seen_y: float
    seen_radius: float


def place(stand: Stand, row: Row, angles: Sequence[float]) -> list[Placed]:
    see, length, placed = stand.camera.see, row.length, []
    for ball, angle in enumerate(angles):
        sin, cos = math.sin(angle), math.cos(angle)
        x, y = row.pivots[ball] + length * sin, length * (1 - cos)
        seen_x, seen_y, scale = see(x, y)
        radius = short(row.spheres[ball].radius * scale)
        placed.append(Placed(scale, ball, sin, cos, x, y, short(seen_x), short(seen_y), radius))
    return placed


def _look(sphere: Sphere) -> Role:
    if sphere.material.young_modulus < SOFT_MODULUS:
        return "rubber"
    return "steel" if sphere.name == OWN else cast(Role, sphere.name)


def balls(stand: Stand, row: Row, placed: Sequence[Placed]) -> list[Shape]:
    """Each ball with its strings, from back to front."""
    camera, options = stand.camera, stand.options
    horizon = camera.horizon if options.quality == "high" else None
    hooks = stand.hooks if row is stand.row else stand.hooks_of(row)
    eye_x, eye_y, _ = camera.eye
    drawn = []
    for _, ball, sin, cos, x, y, seen_x, seen_y, seen_radius in sorted(placed):
        sphere = row.spheres[ball]
        drawn.append(shapes.sphere(_look(sphere), seen_x, seen_y, seen_radius, horizon))
        if options.show_strings:
            knot_x, knot_y = x - sphere.radius * sin, y + sphere.radius * cos
            knot_shows = not camera.flat and (eye_y - knot_y) * cos > (eye_x - knot_x) * sin
            (x0, y0, x2, y2), (x1, y1, _) = hooks[ball], camera.see(knot_x, knot_y)
            strings: LineShape = {**_STRINGS, "points": [x0, y0, short(x1), short(y1), x2, y2]}
            drawn.insert(len(drawn) if knot_shows else -1, strings)
    return drawn


def shadows(stand: Stand, placed: Sequence[Placed]) -> list[Shape]:
    """Straight below each ball, wider and fainter as it rises."""
    see, base_y, drawn = stand.camera.see, stand.base_y, []
    flatness = max(stand.camera.sin_tilt, 0.08)
    for each, sphere in zip(placed, stand.row.spheres, strict=True):
        radius = sphere.radius
        spread = 1 + 0.25 * (each.y - base_y) / radius
        # Past the base's edge the shadow slides down onto the table.
        beyond = (abs(each.x) - stand.base_reach) / radius + 0.5
        drop = min(beyond, 1.0) * stand.thickness if beyond > 0 else 0.0
        x, y, scale = see(each.x, base_y - drop)
        width = 1.15 * radius * spread * scale
        depth = min(1500 // (spread * spread) / 1000, 1.0)
        drawn.append(
            shapes.shadow(short(x), short(y), short(width), short(width * flatness), depth)
        )
    return drawn


def velocities(stand: Stand, placed: Sequence[Placed], rates: Sequence[float]) -> list[Shape]:
    row = stand.row
    drawn: list[Shape] = []
    for each, rate in zip(placed, rates, strict=True):
        way = row.length * rate * ARROW_PHASE * math.sqrt(row.length / EARTH_GRAVITY)
        if abs(way) > SHORTEST_ARROW * each.seen_radius:
            x, y, _ = stand.camera.see(each.x + way * each.cos, each.y + way * each.sin)
            start = each.seen_x, each.seen_y
            # A pale strip under the arrow keeps it clear of the ball's dark reflections.
            drawn.append(shapes.line("detail", [start, (x, y)], 0.3 * each.seen_radius, 0.55))
            drawn.append(shapes.arrow("velocity", *start, x - each.seen_x, y - each.seen_y))
    return drawn


def labels(placed: Sequence[Placed]) -> list[Shape]:
    return [
        shapes.text(
            "label", p.seen_x, p.seen_y - p.seen_radius, number(p.ball + 1), shift_px=(0, -10)
        )
        for p in placed
    ]


def squeezes(stand: Stand, placed: Sequence[Placed], pulse: Pulse) -> list[Shape]:
    """A glow where two balls overlap, and over it a bar for the force.

    Only the tallest bar has a number: on a phone there is no room for two.
    """
    drawn = []
    strongest = max((squeeze.share for squeeze in pulse.squeezes), default=0.0)
    for squeeze in pulse.squeezes:
        if squeeze.share < FAINTEST_SQUEEZE:
            continue
        left, right = placed[squeeze.pair], placed[squeeze.pair + 1]
        radii = left.seen_radius / left.scale, right.seen_radius / right.scale
        part = left.seen_radius / left.scale / sum(radii)
        x, y = left.x + part * (right.x - left.x), left.y + part * (right.y - left.y)
        drawn += _glow(stand, squeeze, x, y, min(radii))
        if stand.options.show_forces:
            drawn += _bar(stand, squeeze, x, y, min(radii), named=squeeze.share == strongest)
    return drawn


def _glow(stand: Stand, squeeze: Squeeze, x: float, y: float, radius: float) -> list[Shape]:
    # Two spheres that overlap by δ cut each other in a circle of radius √(2 R* δ).
    across = min(math.sqrt(2 * stand.row.pairs[squeeze.pair].radius * squeeze.overlap), radius)
    x, y, scale = stand.camera.see(x, y)
    slant, _, _ = stand.camera.see(0, 0, across)
    wide, tall = math.hypot(squeeze.overlap / 2 * scale, slant), across * scale
    bright = stand.options.quality == "high" and squeeze.share > GLOWING_SQUEEZE
    layers = [*HALO, LENS, *CORE] if bright else [LENS]
    strength = 0.35 + 0.65 * math.sqrt(squeeze.share)
    return [
        shapes.polygon(
            role,
            [(x + wider * wide * cos, y + taller * tall * sin) for cos, sin in _OVAL],
            opacity * strength,
        )
        for role, wider, taller, opacity in layers
    ]


def _bar(
    stand: Stand, squeeze: Squeeze, x: float, y: float, radius: float, named: bool
) -> list[Shape]:
    foot = y + 1.25 * stand.largest
    top = foot + BAR_RADII * stand.largest * squeeze.share
    left, right = x - 0.3 * radius, x + 0.3 * radius
    corners = (left, foot, 0.0), (right, foot, 0.0), (right, top, 0.0), (left, top, 0.0)
    drawn = [shapes.polygon("pulse", stand.camera.outline(corners))]
    if named:
        words = verbatim("{f:.0f} N" if squeeze.force >= 10 else "{f:.2g} N", f=squeeze.force)
        drawn.append(shapes.text("label", *stand.camera.see(x, top)[:2], words, shift_px=(0, 10)))
    return drawn
