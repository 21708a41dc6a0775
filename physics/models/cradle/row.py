"""The row's geometry: where the balls hang, and how two neighbours press on each other."""

import math
from collections.abc import Callable, Sequence
from typing import TypeAlias

from physics.models.cradle.laws import HuntCrossley, Law, OwnLaw, damping_for, pair_of
from physics.models.cradle.params import CradleParams

GRAVITY = 9.81  # m/s²
# Overlap is counted from this depth (m), a thousandth of an atom and a thousand times the rounding
# error of a position. Balls that hang or swing side by side therefore touch without pressing.
SKIN = 1e-13
# Below the level of the pivots, two neighbours cannot touch unless the left one has the greater
# angle. This bound (rad) leaves a tick's motion to spare.
BELOW_LEVEL = 1.2

# overlap (m; negative when apart), its rate (m/s), force (N), dissipated power (W), and the
# angular acceleration (rad/s²) that the force gives the left and the right ball.
Gauge: TypeAlias = tuple[float, float, float, float, float, float]
# From sin θ, cos θ and θ' of the left ball, then of the right one.
Press: TypeAlias = Callable[[float, float, float, float, float, float], Gauge]


def _press(law: Law, length: float, reach: float, gap: float, masses: Sequence[float]) -> Press:
    """`reach` is the sum of the radii. This is the innermost loop, so it closes over constants."""
    spacing = reach + gap
    clearance = gap * (spacing + reach)  # spacing² - reach²
    per_left, per_right = (1 / (mass * length) for mass in masses)
    forces, sqrt = law.forces, math.sqrt

    def press(s0: float, c0: float, w0: float, s1: float, c1: float, w1: float) -> Gauge:
        shift, dy = length * (s1 - s0), length * (c0 - c1)
        dx = spacing + shift
        distance = sqrt(dx * dx + dy * dy)
        # δ = reach - distance, as a difference of squares so that no two lengths cancel.
        overlap = -(clearance + shift * (spacing + dx) + dy * dy) / (reach + distance) - SKIN
        # n·t for each ball: n along the line of centres, t = (cos θ, sin θ).
        lever0, lever1 = (dx * c0 + dy * s0) / distance, (dx * c1 + dy * s1) / distance
        rate = length * (w0 * lever0 - w1 * lever1)
        if overlap <= 0.0:
            return overlap, rate, 0.0, 0.0, 0.0, 0.0
        force, power = forces(overlap, rate)
        return overlap, rate, force, power, -force * lever0 * per_left, force * lever1 * per_right

    return press


class Row:
    """Everything that follows from the parameters. Pair i is ball i and ball i + 1."""

    def __init__(self, params: CradleParams) -> None:
        self.spheres = spheres = params.spheres()
        self.masses = [sphere.mass for sphere in spheres]
        self.length, self.drag, self.gap = params.length, params.drag, params.gap
        self.pull = GRAVITY / params.length  # 1/s²: θ'' = -pull sin θ
        self.inertias = [mass * params.length**2 for mass in self.masses]  # kg m²
        self.pairs = [pair_of(i, *spheres[i : i + 2]) for i in range(params.balls - 1)]
        own = params.contact_law
        # Hunt and Crossley's a at the reference speed. A user's law takes no notice of it.
        self.damping = 0.0 if own else damping_for(params.restitution, params.exact_restitution)
        self.laws = [
            HuntCrossley(pair, self.damping) if own is None else OwnLaw(pair, own)
            for pair in self.pairs
        ]
        self.presses: list[Press] = []
        pivots = [0.0]
        for i, law in enumerate(self.laws):
            reach = spheres[i].radius + spheres[i + 1].radius
            self.presses.append(_press(law, self.length, reach, self.gap, self.masses[i : i + 2]))
            pivots.append(pivots[-1] + reach + self.gap)
        self.pivots = [x - pivots[-1] / 2 for x in pivots]  # m, from the middle of the row

    def gauge(self, pair: int, angles: Sequence[float], rates: Sequence[float]) -> Gauge:
        left, right = angles[pair], angles[pair + 1]
        return self.presses[pair](
            math.sin(left),
            math.cos(left),
            rates[pair],
            math.sin(right),
            math.cos(right),
            rates[pair + 1],
        )

    def swing_energies(
        self, angles: Sequence[float], rates: Sequence[float]
    ) -> tuple[float, float]:
        """Σ m L² θ'²/2 and Σ m g L (1 - cos θ)     [J]"""
        kinetic = height = 0.0
        for inertia, angle, rate in zip(self.inertias, angles, rates, strict=True):
            half = math.sin(angle / 2)
            kinetic += inertia * rate * rate
            height += inertia * half * half
        return kinetic / 2, 2 * self.pull * height
