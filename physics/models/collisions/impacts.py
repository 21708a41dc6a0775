"""The law of impact, for one contact or for several that close at once.

With the unit normal n from ball 1 to ball 2, the closing speed c, the slip s of the two surfaces,
w = 1/m₁ + 1/m₂ and β = I/(m r²):

    J = (1 + e) c / w                        along n     [N s]
    T = min(μ J, |s| / (w (1 + 1/β)))        against the slip     [N s]

Contacts that share a ball are solved together. Each parts at e c, or faster with no impulse, since
none can pull. Friction then takes away as much energy as |T| ≤ μ J allows.
"""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from physics.models.base import Momentum
from physics.models.collisions.state import Hit, Motion
from physics.numerics.quadratic import solve_bounded
from physics.numerics.vectors import cross, dot

WALL = -1  # in place of a second ball: a last body, which never moves
ROUNDING_SPEED = 1e-12  # m/s; a contact that closes no faster is not closing
SLOW = 1e-6  # m/s; slower impacts are not followed one by one, since there can be endlessly many
# Where balls rattle at one instant, all rebound has died away to about e^(rounds/2). Once the
# rounds add up to this much of 1 - e, that is below rounding, and what is left is a collapse.
COLLAPSE = 100


class Contact(NamedTuple):
    first: int
    second: int
    normal: complex  # of unit length, from the first to the second
    restitution: float


class _Axis(NamedTuple):
    """A line along which an impulse acts between two bodies."""

    first: int
    second: int
    direction: complex
    first_lever: float = 0.0  # m
    second_lever: float = 0.0  # m


class Bodies(NamedTuple):
    masses: tuple[float, ...]  # kg
    radii: tuple[float, ...]  # m
    moments: tuple[float, ...]  # kg m², of inertia


class Impact:
    """One instant, while it is worked out: the velocities so far, and what to book."""

    def __init__(self, bodies: Bodies, motion: Motion, time: float) -> None:
        self.radii, self.places, self.time = bodies.radii, motion.places, time
        self.masses, self.moments = (*bodies.masses, math.inf), (*bodies.moments, math.inf)
        self.velocities, self.spins = [*motion.velocities, 0j], [*motion.spins, 0.0]
        self.arms = motion.arms
        self.hits: list[Hit] = []
        self.dissipated = 0.0  # J
        self.given = Momentum()  # by walls

    def closing_speed(self, contact: Contact) -> float:
        return dot(self.velocities[contact.first] - self.velocities[contact.second], contact.normal)

    def closing(self, contacts: Sequence[Contact]) -> dict[Contact, float]:
        """Those that close, each with its speed."""
        return {each: c for each in contacts if (c := self.closing_speed(each)) > ROUNDING_SPEED}

    def bounce(self, closing: dict[Contact, float], friction: float = 0.0) -> None:
        """One round: all these contacts at once, each with its closing speed."""
        balls = [ball for each in closing for ball in each[:2] if ball != WALL]
        tied = {}
        for each, speed in closing.items():
            if balls.count(each.first) > 1 or balls.count(each.second) > 1:
                tied[each] = speed
            else:
                self._bounce_alone(each, speed, friction)
        if tied:
            self._bounce_together(tied, friction)

    def _bounce_alone(self, contact: Contact, speed: float, friction: float) -> None:
        first, second, normal, e = contact
        m1, m2 = self.masses[first], self.masses[second]
        # c/w is written so that it rounds afresh each time. One rounded w would act as an error
        # in e, which adds up over many impacts.
        impulse = (1 + e) * speed * (speed / (speed / m1 + speed / m2))
        self.velocities[first] -= impulse / m1 * normal
        self.velocities[second] += impulse / m2 * normal
        # An impulse works at the mean of the speeds before and after it.     [J]
        self.dissipated += impulse * speed * (1 - e) / 2
        (rub,) = self._rub([contact], [friction * impulse]) if friction else (0.0,)
        self.book(contact, speed, impulse, rub)

    def _bounce_together(self, closing: dict[Contact, float], friction: float) -> None:
        axes = [_Axis(*contact[:3]) for contact in closing]
        goals = [(1 + contact.restitution) * speed for contact, speed in closing.items()]
        impulses = self._push(axes, goals, [(0.0, math.inf)] * len(axes))
        limits = [friction * impulse for impulse in impulses]
        rubs = self._rub(list(closing), limits) if friction else limits
        for (contact, speed), impulse, rub in zip(closing.items(), impulses, rubs, strict=True):
            self.book(contact, speed, impulse, rub)

    def _rub(self, contacts: Sequence[Contact], limits: Sequence[float]) -> list[float]:
        """The friction impulses, each within its limit."""
        radii, axes = self.radii, []
        for i, j, normal, _ in contacts:
            if j == WALL:
                axes.append(_Axis(i, j, 1j * normal, radii[i]))
            else:  # the levers meet in one point, across any gap that is left
                scale = abs(self.places[j] - self.places[i]) / (radii[i] + radii[j])
                axes.append(_Axis(i, j, 1j * normal, scale * radii[i], scale * radii[j]))
        slips = _speeds(axes, self.velocities, self.spins)
        return self._push(axes, slips, [(-limit, limit) for limit in limits])

    def _push(
        self, axes: list[_Axis], goals: list[float], bounds: list[tuple[float, float]]
    ) -> list[float]:
        """Finds and applies the impulses that take `goals` off the speeds along `axes`."""
        diagonal = [1 / self.masses[axis.first] + 1 / self.masses[axis.second] for axis in axes]
        impulses = solve_bounded(
            lambda trial: _speeds(axes, *self._losses(axes, trial)), goals, bounds, diagonal
        )
        before = _speeds(axes, self.velocities, self.spins)
        velocities, spins = self._losses(axes, impulses)
        for body in velocities:
            self.velocities[body] -= velocities[body]
            self.spins[body] -= spins[body]
        after = _speeds(axes, self.velocities, self.spins)
        works = zip(impulses, before, after, strict=True)
        self.dissipated += math.fsum(j * (early + late) / 2 for j, early, late in works)
        return impulses

    def _losses(
        self, axes: list[_Axis], impulses: list[float]
    ) -> tuple[dict[int, complex], dict[int, float]]:
        """The velocity and the spin that these impulses take from each body."""
        terms: dict[int, list[tuple[float, float, float]]] = defaultdict(list)
        for (first, second, direction, a, b), j in zip(axes, impulses, strict=True):
            x, y = j * direction.real, j * direction.imag
            terms[first].append((x, y, j * a))
            terms[second].append((-x, -y, j * b))
        velocities, spins = {}, {}
        for body, own in terms.items():
            # Exact sums, so that the order of the balls changes nothing.
            x, y, moment = map(math.fsum, zip(*own, strict=True))
            velocities[body] = complex(x / self.masses[body], y / self.masses[body])
            spins[body] = moment / self.moments[body]
        return velocities, spins

    def book(self, contact: Contact, speed: float, impulse: float, rub: float = 0.0) -> None:
        """Notes the hit, and what a wall gave in it."""
        first, second, normal, _ = contact
        if second == WALL:
            push = -complex(impulse, rub) * normal
            moment = cross(self.places[first] + self.radii[first] * normal, push)
            x, y, angular = self.given
            self.given = Momentum(x + push.real, y + push.imag, angular + moment)
        if impulse / min(self.masses[first], self.masses[second]) > ROUNDING_SPEED:
            kind, balls = "impact", (first + 1, 0)
            if second != WALL:
                kind, balls = "collision", (min(first, second) + 1, max(first, second) + 1)
            self.hits.append(Hit(kind, self.time, *balls, impulse, abs(rub), max(speed, 0.0)))


def _speeds(
    axes: list[_Axis],
    velocities: Sequence[complex] | dict[int, complex],
    spins: Sequence[float] | dict[int, float],
) -> list[float]:
    """Of the first body's surface past the second's, along each axis     [m/s]"""
    return [
        dot(velocities[i] - velocities[j], direction) + (spins[i] * a + spins[j] * b)
        for i, j, direction, a, b in axes
    ]
