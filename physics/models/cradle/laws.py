"""The force between two balls that overlap by δ, growing at the rate δ'."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable
from math import sqrt
from typing import NamedTuple, TypeAlias

from physics.errors import InputError, quote
from physics.models.cradle.materials import Sphere
from physics.numerics.quadrature import gauss
from physics.numerics.roots import find_root
from physics.parameters.specs import read_number

REFERENCE_SPEED = 0.5  # m/s: the closing speed at which `restitution` is meant
SERIES_BELOW = 1e-4  # for a weaker damping than this the logarithms cancel, and a series is exact
ENERGY_PANELS = 8  # smooth laws need one; the rest are for a law with a kink
PROBED_OVERLAP = 1e-6  # m, at which a user's law is tried before it is accepted
PROBED_STEPS = tuple(1e-11 * 4.0**n for n in range(14))  # s


class Pair(NamedTuple):
    """Two neighbouring balls, as a contact law sees them."""

    index: int  # type: ignore[assignment]  # of the left ball, from 0; it hides tuple.index
    stiffness: float  # N/m^1.5: Hertz's k = (4/3) E* √R*
    mass: float  # kg: 1/m* = Σ 1/m
    radius: float  # m: 1/R* = Σ 1/R
    modulus: float  # Pa: 1/E* = Σ (1 - ν²)/E


UserLaw: TypeAlias = Callable[[float, float, Pair], float]
ForceLaw: TypeAlias = Callable[[float, float], tuple[float, float]]  # as `Law.forces`


def pair_of(index: int, left: Sphere, right: Sphere) -> Pair:
    modulus = 1 / (left.compliance + right.compliance)
    radius = 1 / (1 / left.radius + 1 / right.radius)
    mass = 1 / (1 / left.mass + 1 / right.mass)
    return Pair(index, 4 / 3 * modulus * sqrt(radius), mass, radius, modulus)


def _imbalance(damping: float, restitution: float) -> float:
    """Zero where a (1 + ε) = ln((1 + a)/(1 - a ε)). It is written to stay finite at a ε = 1."""
    a = damping
    return -math.expm1(math.log1p(a) - a * (1 + restitution)) - a * restitution


def _root(f: Callable[[float], float], low: float, high: float) -> float:
    return find_root(f, low, high, f(low), f(high))


def true_restitution(damping: float) -> float:
    """ε for two balls that meet with a = `damping`: the law's coefficient times their speed."""
    if damping < SERIES_BELOW:
        return 1 / (1 + 2 * damping / 3)
    return _root(lambda restitution: _imbalance(damping, restitution), 0.0, 1.0)


def damping_for(restitution: float, exact: bool) -> float:
    """a at the reference speed: 1.5 (1 - e), or else the value for which ε = e."""
    nominal = 1.5 * (1 - restitution)
    if not exact:
        return nominal
    if nominal < SERIES_BELOW:
        return nominal / restitution
    return _root(lambda damping: _imbalance(damping, restitution), nominal, 1 / restitution)


class Law(ABC):
    """The law of one pair. It is asked only about overlaps above zero."""

    @abstractmethod
    def forces(self, overlap: float, rate: float) -> tuple[float, float]:
        """The force (N), and the power (W) that it dissipates."""

    @abstractmethod
    def energy(self, overlap: float) -> float:
        """What is stored in the contact (J)."""

    @abstractmethod
    def edge_step(self, speed: float, kick: float) -> float:
        """The time h (s) from first touch at `speed` by which F h/m* has grown to `kick` (m/s)."""


class HuntCrossley(Law):
    """F = max(0, k δ^1.5 (1 + a δ'/v_ref))     [N]

    The elastic part is Hertz's: Johnson, Contact Mechanics (1985), sections 4.2 and 11.4. The
    damping is from Hunt and Crossley, Journal of Applied Mechanics 42 (1975) 440.
    """

    def __init__(self, pair: Pair, damping: float) -> None:
        self._stiffness = pair.stiffness
        self._softness = pair.mass / pair.stiffness
        self._damping = damping / REFERENCE_SPEED  # s/m

    def forces(self, overlap: float, rate: float) -> tuple[float, float]:
        elastic = self._stiffness * overlap * sqrt(overlap)
        viscous = elastic * self._damping * rate
        force = elastic + viscous
        if force < 0.0:
            return 0.0, -elastic * rate
        return force, viscous * rate

    def energy(self, overlap: float) -> float:
        return 0.4 * self._stiffness * overlap * overlap * sqrt(overlap)

    def edge_step(self, speed: float, kick: float) -> float:
        step: float = (kick * self._softness) ** 0.4 * speed**-0.6
        return step


class OwnLaw(Law):
    """A user's function. Its value at rate 0 is the elastic part; the rest dissipates."""

    def __init__(self, pair: Pair, function: UserLaw) -> None:
        self._pair = pair
        self._function = function
        try:
            function(PROBED_OVERLAP, REFERENCE_SPEED, pair)
        except TypeError as error:
            if error.__traceback__ and error.__traceback__.tb_next:
                raise  # it came from inside the function, and its traceback shows the line
            raise InputError(
                "{parameter} must take (overlap, rate, pair): {reason}",
                "contact_law",
                reason=str(error),
            ) from error
        self.forces(PROBED_OVERLAP, REFERENCE_SPEED)

    def _force(self, overlap: float, rate: float) -> float:
        force: object = self._function(overlap, rate, self._pair)
        if type(force) is float and math.isfinite(force):
            return force
        number = None if isinstance(force, str) else read_number(force)
        if number is None:
            raise InputError(
                "{parameter} must return a finite force in newtons, not {value} "
                "(at overlap {overlap:.3g} m and rate {rate:.3g} m/s)",
                "contact_law",
                value=quote(force),
                overlap=overlap,
                rate=rate,
            )
        return number

    def forces(self, overlap: float, rate: float) -> tuple[float, float]:
        force = self._force(overlap, rate)
        return force, (force - self._force(overlap, 0.0)) * rate

    def energy(self, overlap: float) -> float:
        # With δ = u², half-integer powers such as Hertz's become polynomials.
        def integrand(u: float) -> float:
            return 2 * u * self._force(u * u, 0.0)

        width = sqrt(overlap) / ENERGY_PANELS
        return sum(gauss(integrand, n * width, (n + 1) * width) for n in range(ENERGY_PANELS))

    def edge_step(self, speed: float, kick: float) -> float:
        # From short to long, so that the function is never asked about an absurd overlap.
        longest = PROBED_STEPS[0]
        for step in PROBED_STEPS:
            if abs(self._force(speed * step, speed)) * step > kick * self._pair.mass:
                break
            longest = step
        return longest
