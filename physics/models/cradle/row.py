"""The row's geometry: where the balls hang, and how two neighbours press on each other."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import cos, sin, sqrt
from typing import TypeAlias

from physics.models.cradle.laws import ForceLaw, HuntCrossley, Law, OwnLaw, damping_for, pair_of
from physics.models.cradle.params import CradleParams

# Overlap is counted from this depth (m), a thousandth of an atom and a thousand times the rounding
# error of a position. Balls that hang or swing side by side therefore touch without pressing.
LEAST_OVERLAP = 1e-13
# Below the level of the pivots, two neighbours cannot touch unless the left one has the greater
# angle. This bound (rad) leaves a tick's motion to spare.
BELOW_LEVEL = 1.2

# Of one pair: overlap (m; negative when apart), its rate (m/s), force (N), dissipated power (W).
# The solver's records are plain tuples, unpacked by name: a named tuple takes ten times as long
# to make.
Compression: TypeAlias = tuple[float, float, float, float]
# From θ and θ' of two neighbours: θ'' of each, if they touch no others, and the one compression.
PairSlope: TypeAlias = tuple[float, float, Sequence[Compression]]
PairDynamics: TypeAlias = Callable[[float, float, float, float], PairSlope]
# The constants of a pair: its law; `reach`, the sum of the radii, and the `spacing` of the pivots
# (m); spacing² - reach² (m²); and ∓1/(m L), which turn a force along each ball's arc into θ''.
Coupling: TypeAlias = tuple[ForceLaw, float, float, float, float, float]


def _pair_dynamics(coupling: Coupling, length: float, pull: float, drag: float) -> PairDynamics:
    """The right ball's centre lies at (dx, dy) from the left one's:

        dx = spacing + L (sin θ₁ - sin θ₀)        dy = L (cos θ₀ - cos θ₁)        d = |(dx, dy)|

    The overlap δ = reach - d is found as (reach² - d²)/(reach + d), so that no two lengths cancel.
    The force acts along n = (dx, dy)/d, and a ball moves along t = (cos θ, sin θ). With the lever
    n·t of each ball,

        δ' = L (θ₀' n·t₀ - θ₁' n·t₁)        θ'' = ∓F n·t/(m L) - (g/L) sin θ - drag θ'
    """
    forces, reach, spacing, clearance, per_left, per_right = coupling
    unpressed = -LEAST_OVERLAP

    def dynamics(angle0: float, rate0: float, angle1: float, rate1: float) -> PairSlope:
        s0, c0 = sin(angle0), cos(angle0)
        s1, c1 = sin(angle1), cos(angle1)
        shift, dy = length * (s1 - s0), length * (c0 - c1)
        dx, dy_squared = spacing + shift, dy * dy
        distance = sqrt(dx * dx + dy_squared)
        overlap = unpressed - (clearance + shift * (spacing + dx) + dy_squared) / (reach + distance)
        lever0, lever1 = (dx * c0 + dy * s0) / distance, (dx * c1 + dy * s1) / distance
        closing = length * (rate0 * lever0 - rate1 * lever1)
        force, power = forces(overlap, closing) if overlap > 0.0 else (0.0, 0.0)
        return (
            force * lever0 * per_left - pull * s0 - drag * rate0,
            force * lever1 * per_right - pull * s1 - drag * rate1,
            ((overlap, closing, force, power),),
        )

    return dynamics


class Row:
    """Everything that follows from the parameters. Pair i is ball i and ball i + 1."""

    def __init__(self, params: CradleParams) -> None:
        self.spheres = spheres = params.spheres()
        self.masses = [sphere.mass for sphere in spheres]
        self.length, self.drag, self.gaps = params.length, params.drag, params.gaps()
        self.pull = params.gravity / params.length  # 1/s²: θ'' = -pull sin θ
        self.inertias = [mass * params.length**2 for mass in self.masses]  # kg m²
        self.pairs = [pair_of(i, *neighbours) for i, neighbours in enumerate(pairwise(spheres))]
        own = params.contact_law
        self.follows_hertz = own is None
        # Hunt and Crossley's a at the reference speed. A user's law takes no notice of it.
        self.damping = 0.0 if own else damping_for(params.restitution, params.exact_restitution)
        self.laws: list[Law] = [
            HuntCrossley(pair, self.damping) if own is None else OwnLaw(pair, own)
            for pair in self.pairs
        ]
        self.couplings: list[Coupling] = []
        pivots = [0.0]
        for law, gap, (left, right) in zip(self.laws, self.gaps, pairwise(spheres), strict=True):
            reach = left.radius + right.radius
            spacing = reach + gap
            clearance = gap * (spacing + reach)
            per_left, per_right = -1 / (left.mass * self.length), 1 / (right.mass * self.length)
            self.couplings.append((law.forces, reach, spacing, clearance, per_left, per_right))
            pivots.append(pivots[-1] + reach + gap)
        self.pivots = [x - pivots[-1] / 2 for x in pivots]  # m, from the middle of the row
        self.dynamics = [
            _pair_dynamics(coupling, self.length, self.pull, self.drag)
            for coupling in self.couplings
        ]

    def compression(
        self, pair: int, angles: Sequence[float], rates: Sequence[float]
    ) -> Compression:
        _, _, (found,) = self.dynamics[pair](
            angles[pair], rates[pair], angles[pair + 1], rates[pair + 1]
        )
        return found

    def momenta(self, rates: Sequence[float]) -> tuple[float, ...]:
        """m L θ' of each ball, along its arc     [kg m/s]"""
        return tuple([mass * self.length * rates[ball] for ball, mass in enumerate(self.masses)])

    def swing_energies(
        self, angles: Sequence[float], rates: Sequence[float]
    ) -> tuple[float, float]:
        """Σ m L² θ'²/2 and Σ m g L (1 - cos θ)     [J]"""
        kinetic = height = 0.0
        for inertia, angle, rate in zip(self.inertias, angles, rates, strict=True):
            half = sin(angle / 2)
            kinetic += inertia * rate * rate
            height += inertia * half * half
        return kinetic / 2, 2 * self.pull * height
