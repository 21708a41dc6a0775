"""The moving parts of the picture."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple, TypeAlias

from physics.language import number, verbatim
from physics.models.cradle import CradleState
from physics.models.cradle.materials import OWN, Sphere
from physics.models.cradle.params import EARTH_GRAVITY
from physics.models.cradle.row import Row
from physics.scenes import shapes
from physics.scenes.cradle.camera import short
from physics.scenes.cradle.pulse import Pulse, Squeeze
from physics.scenes.cradle.stand import Stand
from physics.scenes.shapes import Box, Role, Shape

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
    seen: tuple[float, float, float]  # x, y and radius


def place(stand: Stand, row: Row, angles: Sequence[float]) -> list[Placed]:
    see, length, placed = stand.camera.see, row.length, []
    for ball, angle in enumerate(angles):
        sin, cos = math.sin(angle), math.cos(angle)
        x, y = row.pivots[ball] + length * sin, length * (1 - cos)
        seen_x, seen_y, scale = see(x, y)
        seen = short(seen_x), short(seen_y), short(row.spheres[ball].radius * scale)
        placed.append(Placed(scale, ball, sin, cos, x, y, seen))
    return placed


def _look(sphere: Sphere) -> Role:
    if sphere.material.young_modulus < SOFT_MODULUS:
        return "rubber"
    return "steel" if sphere.name == OWN else sphere.name


def balls(stand: Stand, row: Row, placed: Sequence[Placed]) -> list[Shape]:
    """Each ball with its strings, from back to front."""
    camera, options = stand.camera, stand.options
    horizon = camera.horizon if options.quality == "high" else None
    hooks = stand.hooks if row is stand.row else stand.hooks_of(row)
    eye_x, eye_y, _ = camera.eye
    drawn = []
    for _, ball, sin, cos, x, y, seen in sorted(placed):
        sphere = row.spheres[ball]
        drawn.append(shapes.sphere(_look(sphere), *seen, horizon))
        if options.show_strings:
            knot_x, knot_y = x - sphere.radius * sin, y + sphere.radius * cos
            knot_shows = not camera.flat and (eye_y - knot_y) * cos > (eye_x - knot_x) * sin
            (x0, y0, x2, y2), (x1, y1, _) = hooks[ball], camera.see(knot_x, knot_y)
            strings = {**_STRINGS, "points": [x0, y0, short(x1), short(y1), x2, y2]}
            drawn.insert(len(drawn) if knot_shows else -1, strings)
    return drawn


def picture(
    stand: Stand, state: CradleState, placed: list[Placed], pulse: Pulse | None
) -> list[Shape]:
    options = stand.options
    drawn = [*_shadows(stand, placed)] if options.quality == "high" else []
    drawn += balls(stand, stand.row, placed)
    if state.hold:
        drawn.append(shapes.circle("selected", *placed[state.hold.ball].seen, pad_px=5))
    if options.show_velocity:
        drawn += _velocities(stand, placed, state.rates)
    if pulse:
        drawn += _squeezes(stand, placed, pulse)
    for _, ball, *_, (x, y, radius) in placed if options.show_labels else ():
        drawn.append(shapes.text("label", x, y - radius, number(ball + 1), shift_px=(0, -10)))
    return drawn


def _shadows(stand: Stand, placed: Sequence[Placed]) -> Iterator[Shape]:
    """Straight below each ball, wider and fainter as it rises."""
    see, base_y, flatness = stand.camera.see, stand.base_y, max(stand.camera.sin_tilt, 0.08)
    for each, sphere in zip(placed, stand.row.spheres, strict=True):
        radius = sphere.radius
        spread = 1 + 0.25 * (each.y - base_y) / radius
        # Past the base's edge the shadow slides down onto the table.
        beyond = (abs(each.x) - stand.base_reach) / radius + 0.5
        drop = min(beyond, 1.0) * stand.thickness if beyond > 0 else 0.0
        x, y, scale = see(each.x, base_y - drop)
        width = 1.15 * radius * spread * scale
        depth = min(1500 // (spread * spread) / 1000, 1.0)
        yield shapes.shadow(short(x), short(y), short(width), short(width * flatness), depth)


def _velocities(stand: Stand, placed: Sequence[Placed], rates: Sequence[float]) -> Iterator[Shape]:
    length = stand.row.length
    for (_, _, sin, cos, x, y, (x0, y0, radius)), rate in zip(placed, rates, strict=True):
        way = length * rate * ARROW_PHASE * math.sqrt(length / EARTH_GRAVITY)
        if abs(way) > SHORTEST_ARROW * radius:
            x1, y1, _ = stand.camera.see(x + way * cos, y + way * sin)
            # A pale strip under the arrow keeps it clear of the ball's dark reflections.
            yield shapes.line("detail", [(x0, y0), (x1, y1)], 0.3 * radius, 0.55)
            yield shapes.arrow("velocity", x0, y0, x1 - x0, y1 - y0)


def _squeezes(stand: Stand, placed: Sequence[Placed], pulse: Pulse) -> Iterator[Shape]:
    """A glow where two balls overlap, and over it a bar for the force.

    Only the tallest bar has a number: on a phone there is no room for two.
    """
    strongest = max((squeeze.share for squeeze in pulse.squeezes), default=0.0)
    for squeeze in (each for each in pulse.squeezes if each.share >= FAINTEST_SQUEEZE):
        left, right = placed[squeeze.pair : squeeze.pair + 2]
        radii = [stand.row.spheres[each.ball].radius for each in (left, right)]
        part = radii[0] / sum(radii)
        x, y = left.x + part * (right.x - left.x), left.y + part * (right.y - left.y)
        yield from _glow(stand, squeeze, x, y, min(radii))
        if not stand.options.show_forces:
            continue
        foot, half = y + 1.25 * stand.largest, 0.3 * min(radii)
        bar = Box(x - half, foot, x + half, foot + BAR_RADII * stand.largest * squeeze.share)
        yield shapes.polygon("pulse", stand.camera.outline(bar.corners))
        if squeeze.share == strongest:
            words = verbatim("{f:.0f} N" if squeeze.force >= 10 else "{f:.2g} N", f=squeeze.force)
            yield shapes.text("label", *stand.camera.see(x, bar.top)[:2], words, shift_px=(0, 10))


def _glow(stand: Stand, squeeze: Squeeze, x: float, y: float, radius: float) -> Iterator[Shape]:
    # Two spheres that overlap by δ cut each other in a circle of radius √(2 R* δ).
    across = min(math.sqrt(2 * stand.row.pairs[squeeze.pair].radius * squeeze.overlap), radius)
    x, y, scale = stand.camera.see(x, y)
    slant, _, _ = stand.camera.see(0, 0, across)
    wide, tall = math.hypot(squeeze.overlap / 2 * scale, slant), across * scale
    bright = stand.options.quality == "high" and squeeze.share > GLOWING_SQUEEZE
    layers = [*HALO, LENS, *CORE] if bright else [LENS]
    strength = 0.35 + 0.65 * math.sqrt(squeeze.share)
    for role, wider, taller, opacity in layers:
        oval = [(x + wider * wide * cos, y + taller * tall * sin) for cos, sin in _OVAL]
        yield shapes.polygon(role, oval, opacity * strength)
