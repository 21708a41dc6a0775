"""One state as it is seen: the bodies, and the arrows and labels that go with them."""

import cmath
from collections.abc import Iterator
from functools import cache

from physics.language import verbatim
from physics.models.collisions import Collisions, CollisionsState
from physics.models.collisions.params import MOST_BALLS
from physics.models.collisions.state import ImpactRecord
from physics.scenes import shapes
from physics.scenes.collisions.frame import LONGEST_ARROW, Camera, Frame, following
from physics.scenes.dashboard import signed
from physics.scenes.handling import VelocityArrow
from physics.scenes.shapes import Role, Shape, arrow_from, pair

FEW = 6  # with more bodies, only the chosen one has labels, a path and a knob
# In widths of the view.
CART_HEIGHT = 0.06
FIRST_LANE, LANE = 0.125, 0.022  # of the arrows above a track, and between those side by side
NUMBERED_RADIUS = 0.012  # a smaller body has its number beside it
LABEL_EM = 0.0165

NUMERALS = [verbatim("{n}", n=n + 1) for n in range(MOST_BALLS)]


@cache
def role_of(body: int) -> Role:
    return f"body_{body % FEW + 1}"


def along(model: Collisions, vector: complex) -> float:
    """With its sign on a line, and its size on the plane."""
    return abs(vector) if model.params.space == "plane" else vector.real + vector.imag


class Sight:
    def __init__(self, frame: Frame, state: CollisionsState, chosen: int) -> None:
        self.frame, self.state, self.motion, model = frame, state, state.now(), frame.model
        self.model, self.options, self.space = model, frame.options, model.params.space
        is_still = state.held or frame.is_fixed  # a hand works in the room's frame
        self.camera = Camera() if is_still else following(frame, self.motion)
        self.detailed = range(model.params.balls) if model.params.balls <= FEW else (chosen,)
        self.outlines = list(map(self._outline, self.motion.places, model.radii))
        self.velocities = [each - self.camera.velocity for each in self.motion.velocities]
        self.momenta = [m * v for m, v in zip(model.masses, self.velocities, strict=True)]

    def _outline(self, place: complex, radius: float) -> tuple[complex, float]:
        """A body's middle in the picture, and half of its height. A cart stands on y = 0."""
        at, half = self.camera.see(place), self.camera.zoom * radius
        if self.space == "line":
            half = min(0.7 * half, CART_HEIGHT * self.frame.unit / 2)
            at += 1.35j * half
        return at, half

    def bodies(self, model: Collisions, state: CollisionsState) -> Iterator[Shape]:
        """`model` and `state` may be a ghost's."""
        places, _, _, angles, *_ = state.now()
        for body, (at, half) in enumerate(map(self._outline, places, model.radii)):
            role, x, y = role_of(body), round(at.real, 5), round(at.imag, 5)
            if self.space == "line":
                yield from _cart(role, x, y, self.camera.zoom * model.radii[body], half)
            elif self.space == "plane":
                spoke = 1j * cmath.rect(half, angles[body])
                yield shapes.circle(role, x, y, half)
                yield shapes.line("numeral", map(pair, (at + 0.7 * spoke, at + 0.86 * spoke)))
            else:
                yield shapes.sphere(role, x, y, half)
            if half >= NUMBERED_RADIUS * self.frame.unit:
                yield shapes.text("numeral", x, y, NUMERALS[body], size=0.8, em=0.85 * half)

    def shadows(self) -> Iterator[Shape]:
        floor, most = self.camera.shift.imag, 0.018 * self.frame.unit
        for at, half in (self.outlines[body] for body in self.detailed):
            if self.space == "plane":
                yield shapes.shadow(at.real, at.imag - 0.2 * half, 1.4 * half, 1.4 * half, 0.8)
            elif self.space == "upright":
                yield shapes.shadow_below(at.real, floor, half, abs(at.imag - half - floor), most)

    def _label(self, at: complex, words: str, side: complex, gap_px: float = 11) -> Shape:
        align: shapes.Align = "center" if side.imag else "left" if side == 1 else "right"
        em = LABEL_EM * self.frame.unit
        return shapes.text("label", *pair(at), words, align, pair(gap_px * side), em=em)

    def labels(self) -> Iterator[Shape]:
        """Each body's mass, and its number if that does not fit on it."""
        side = {"line": 1j, "plane": -1j, "upright": -1}[self.space]
        for body in self.detailed:
            (at, half), words = self.outlines[body], ""
            if self.options.show_masses:
                words = verbatim("{mass:.4g} kg", mass=self.model.masses[body])
            if half < NUMBERED_RADIUS * self.frame.unit:
                words = verbatim("{n}: {words}" if words else "{n}", n=body + 1, words=words)
            yield self._label(at + side * half, words, side)

    def centre_of_mass(self) -> Iterator[Shape]:
        at = [pair(self.camera.see(self.model.mean(self.motion.places)))]
        yield shapes.marks("dial", at, "dot", 9)
        yield shapes.marks("centre", at, "ring", 9)
        yield shapes.marks("centre", at, "cross", 5)

    def _arrow(self, body: int, lane: int, scale: float) -> VelocityArrow:
        """On a line, arrows stand clear of the bodies, and neighbours take turns in two lanes."""
        (at, half), unit = self.outlines[body], self.frame.unit
        aside = (2 * lane + body % 2) * LANE * unit
        if self.space == "line":
            return VelocityArrow(complex(at.real, FIRST_LANE * unit + aside), 0, scale)
        if self.space == "upright":
            return VelocityArrow(at + max(self.model.radii) + LANE * unit + aside, 0, scale)
        return VelocityArrow(at, half, scale)

    def velocity_arrow(self, body: int) -> VelocityArrow:
        return self._arrow(body, 0, self.frame.velocity_scale)

    def velocity_arrows(self) -> Iterator[Shape]:
        for body, velocity in enumerate(self.velocities):
            arrow = self.velocity_arrow(body)
            if body in self.detailed:
                words = verbatim("{v} m/s", v=signed(along(self.model, velocity), ".2f"))
                yield shapes.marks("handle", [pair(arrow.tip(velocity))], "dot", 8)
                yield self._label(arrow.tip(velocity), words, -1 if velocity.real < 0 else 1, 13)
            yield arrow_from("velocity", arrow.tail(velocity), arrow.scale * velocity)

    def momentum_arrows(self, record: ImpactRecord | None) -> Iterator[Shape]:
        """Each body's momentum, and its change in the impact, to one scale."""
        masses, options = self.model.masses, self.options
        scale = LONGEST_ARROW * self.frame.unit / self.frame.most_momentum(max(masses))
        for body, momentum in enumerate(self.momenta if options.show_momentum else ()):
            # On the plane it is turned round the rim, to lie beside the velocity's arrow.
            tail = self._arrow(body, options.show_velocity, scale).tail(momentum * (1 - 1j))
            yield arrow_from("momentum", tail, scale * momentum, "p" * (body in self.detailed))
        if record and options.show_change:
            before, after = record.before.velocities, record.after.velocities
            for body in record.bodies:
                gain = masses[body] * (after[body] - before[body])
                arrow = self._arrow(body, options.show_velocity + options.show_momentum, scale)
                yield arrow_from("impulse", arrow.tail(gain), scale * gain, "Δp")


def _cart(role: Role, x: float, y: float, reach: float, half: float) -> Iterator[Shape]:
    """Its ends are exactly `reach` from its middle, so that carts touch when they collide."""
    left, right, low, top, cut = x - reach, x + reach, y - half, y + half, 0.3 * half
    hull = [(left, low), (right, low), (right, top - cut), (right - cut, top)]
    yield shapes.polygon(role, [*hull, (left + cut, top), (left, top - cut)])
    for axle in x - 0.6 * reach, x + 0.6 * reach:
        yield shapes.circle("rail", axle, low + 0.05 * half, 0.4 * half)
        yield shapes.circle("numeral", axle, low + 0.05 * half, 0.14 * half)
