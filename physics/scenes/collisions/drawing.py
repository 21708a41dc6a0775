"""The bodies, and the arrows and labels that go with them."""

import cmath
import math
from collections.abc import Iterator
from typing import cast

from physics.language import verbatim
from physics.models.collisions import Collisions
from physics.models.collisions.state import ImpactRecord, Motion
from physics.scenes import shapes
from physics.scenes.collisions.frame import FEW, LONGEST_ARROW, Sight
from physics.scenes.dashboard import signed
from physics.scenes.handling import VelocityArrow
from physics.scenes.shapes import Align, Role, Shape, arrow_from, pair

# In widths of the view.
CART_HEIGHT = 0.06
FIRST_LANE, LANE = 0.125, 0.022  # of the arrows above a track, and between those side by side
NUMBERED_RADIUS = 0.012  # a smaller body has its number beside it
LABEL_EM = 0.0165
COLOURS = 6


def role_of(body: int) -> Role:
    return cast(Role, f"body_{body % COLOURS + 1}")


def outline(sight: Sight, radius: float, place: complex) -> tuple[complex, float]:
    """A body's middle in the picture, and half of its height. A cart stands on y = 0."""
    at, half = sight.camera.see(place), sight.camera.zoom * radius
    if sight.model.params.space == "line":
        half = min(0.7 * half, CART_HEIGHT * sight.frame.unit / 2)
        at += 1.35j * half
    return complex(round(at.real, 5), round(at.imag, 5)), round(half, 5)


def outline_of(sight: Sight, body: int) -> tuple[complex, float]:
    return outline(sight, sight.model.radii[body], sight.motion.places[body])


def bodies(sight: Sight, model: Collisions, motion: Motion) -> list[Shape]:
    """`model` and `motion` may be a ghost's."""
    drawn, space = [], model.params.space
    for body, radius in enumerate(model.radii):
        at, half = outline(sight, radius, motion.places[body])
        role, (x, y) = role_of(body), pair(at)
        if space == "line":
            drawn += _cart(role, x, y, sight.camera.zoom * radius, half)
        elif space == "plane":
            spoke = cmath.rect(half, motion.angles[body] + math.pi / 2)
            drawn.append(shapes.circle(role, x, y, half))
            drawn.append(shapes.line("numeral", map(pair, (at + 0.7 * spoke, at + 0.86 * spoke))))
        else:
            drawn.append(shapes.sphere(role, x, y, half))
        if half >= NUMBERED_RADIUS * sight.frame.unit:
            numeral = verbatim("{n}", n=body + 1)
            drawn.append(
                shapes.text("numeral", x, y, numeral, room=2.4 * half, size=0.8, em=0.85 * half)
            )
    return drawn


def _cart(role: Role, x: float, y: float, reach: float, half: float) -> list[Shape]:
    """Its ends are exactly `reach` from its middle, so that carts touch when they collide."""
    left, right, low, top, cut = x - reach, x + reach, y - half, y + half, 0.3 * half
    hull = [(left, low), (right, low), (right, top - cut), (right - cut, top)]
    drawn = [shapes.polygon(role, [*hull, (left + cut, top), (left, top - cut)])]
    for axle in x - 0.6 * reach, x + 0.6 * reach:
        drawn.append(shapes.circle("rail", axle, low + 0.05 * half, 0.4 * half))
        drawn.append(shapes.circle("numeral", axle, low + 0.05 * half, 0.14 * half))
    return drawn


def shadows(sight: Sight) -> Iterator[Shape]:
    space, floor = sight.model.params.space, sight.camera.shift.imag
    for body in sight.detailed if space != "line" else ():
        (at, half), room = outline_of(sight, body), 0.018 * sight.frame.unit
        if space == "plane":
            yield shapes.shadow(at.real, at.imag - 0.2 * half, 1.4 * half, 1.4 * half, 0.8)
        else:
            yield shapes.shadow_below(at.real, floor, half, max(at.imag - half - floor, 0), room)


def labels(sight: Sight) -> Iterator[Shape]:
    """Each body's mass, and its number if that does not fit on it."""
    for body in sight.detailed:
        at, half = outline_of(sight, body)
        words = ""
        if sight.options.show_masses:
            words = verbatim("{mass:.4g} kg", mass=sight.model.masses[body])
        if half < NUMBERED_RADIUS * sight.frame.unit:
            words = verbatim("{n}: {words}" if words else "{n}", n=body + 1, words=words)
        if words and sight.model.has_height:
            yield _label(sight, at - half, words, "right", (-6, 0))
        elif words:
            side = 1 if sight.model.params.space == "line" else -1
            yield _label(sight, at + 1j * side * half, words, "center", (0, 11 * side))


def _label(sight: Sight, at: complex, words: str, align: Align, shift: tuple[int, int]) -> Shape:
    return shapes.text("label", *pair(at), words, align, shift, em=LABEL_EM * sight.frame.unit)


def _tail(sight: Sight, body: int, lane: int) -> complex:
    """On a line, arrows stand clear of the bodies, and neighbours take turns between two lanes."""
    at, _ = outline_of(sight, body)
    model, unit = sight.model, sight.frame.unit
    aside = (2 * lane + body % 2) * LANE * unit
    if model.has_height:
        return at + sight.camera.zoom * max(model.radii) + LANE * unit + aside
    return complex(at.real, FIRST_LANE * unit + aside)


def velocity_arrow(sight: Sight, body: int) -> VelocityArrow:
    if sight.model.params.space == "plane":
        return VelocityArrow(*outline_of(sight, body), sight.frame.velocity_scale)
    return VelocityArrow(_tail(sight, body, 0), 0.0, sight.frame.velocity_scale)


def velocities(sight: Sight) -> Iterator[Shape]:
    space = sight.model.params.space
    for body in range(sight.model.params.balls):
        arrow, velocity = velocity_arrow(sight, body), sight.velocity(body)
        tail, tip = arrow.tail(velocity), arrow.tip(velocity)
        if body in sight.detailed:
            value = {"line": velocity.real, "plane": abs(velocity), "upright": velocity.imag}[space]
            words = verbatim("{digits} m/s", digits=signed(value, ".2f"))
            yield shapes.marks("handle", [pair(tip)], "dot", 8)
            if velocity.real < 0:
                yield _label(sight, tip, words, "right", (-13, 0))
            else:
                yield _label(sight, tip, words, "left", (13, 0))
        yield arrow_from("velocity", tail, tip - tail)


def momenta(sight: Sight, record: ImpactRecord | None) -> Iterator[Shape]:
    """Each body's momentum, and its change in the impact, to one scale."""
    model, options = sight.model, sight.options
    scale = LONGEST_ARROW * sight.frame.unit / sight.frame.most_momentum(max(model.masses))
    arrows: list[tuple[Role, int, complex, str]] = []
    if options.show_momentum:
        arrows += [("momentum", body, each, "p") for body, each in enumerate(sight.momenta())]
    for body in record.bodies if record and options.show_change else ():
        assert record
        change = record.after.velocities[body] - record.before.velocities[body]
        arrows.append(("impulse", body, model.masses[body] * change, "Δp"))
    for role, body, momentum, name in arrows:
        lane = options.show_velocity + (role == "impulse" and options.show_momentum)
        if model.params.space == "plane":  # from the rim, beside the velocity's arrow
            at, half = outline_of(sight, body)
            tail = at + cmath.rect(half, cmath.phase(momentum) - 0.7 * (role == "momentum"))
        else:
            tail = _tail(sight, body, lane)
        yield arrow_from(role, tail, scale * momentum, name if model.params.balls <= FEW else "")


def centre_of_mass(sight: Sight) -> list[Shape]:
    x, y = pair(sight.camera.see(sight.model.mean(sight.motion.places)))
    return [
        shapes.marks("dial", [(x, y)], "dot", 9),
        shapes.marks("centre", [(x, y)], "ring", 9),
        shapes.marks("centre", [(x, y)], "cross", 5),
    ]
