"""Pucks on a level table.

Each puck has a wait: the seconds to its next impact, as foreseen when it was last struck. Of any
two pucks, the one that was struck later has allowed for the other, so the least wait misses no
impact. A wait for a puck that has since been turned aside is only a false alarm.
"""

import math
from collections.abc import Iterator, Sequence

from physics.models.base import Work
from physics.models.collisions.impacts import (
    COLLAPSE,
    ROUNDING_SPEED,
    SLOW,
    WALL,
    Bodies,
    Contact,
    Impact,
)
from physics.models.collisions.params import CollisionsParams
from physics.models.collisions.state import TOUCH, Motion
from physics.numerics.vectors import cross, dot

GRAZE = 1e-13  # m; pucks whose paths overlap by less than this pass each other
SAME_INSTANT = 1e-12  # s
JAMMED = 5000  # rounds at one instant; pucks that are wedged between walls would rattle for ever
_CLOSING = 2 * ROUNDING_SPEED  # so that what is foreseen is sure to count as closing


class Table:
    def __init__(self, params: CollisionsParams, bodies: Bodies) -> None:
        self.params, self.bodies = params, bodies
        # Each wall's outward normal, and its distance from the origin that way.
        walls = (-1 + 0j, 0.0), (1 + 0j, params.width), (-1j, 0.0), (1j, params.depth)
        self.walls = walls if params.walls else ()

    def launch(self, motion: Motion, waits: Sequence[float]) -> tuple[Motion, tuple[float, ...]]:
        """The motion, and each puck's wait. Those of `waits` that are above zero still hold."""
        if motion.arms:
            return motion, (math.inf,)
        known = enumerate(waits or [0.0] * self.params.balls)
        return motion, tuple([wait or self._wait(puck, motion) for puck, wait in known])

    def _wait(self, puck: int, motion: Motion) -> float:
        radii, wait = self.bodies.radii, math.inf
        place, velocity, radius = motion.places[puck], motion.velocities[puck], radii[puck]
        for normal, distance in self.walls:
            if (speed := dot(velocity, normal)) > _CLOSING:
                wait = min(wait, (distance - dot(place, normal) - radius) / speed)
        for p, v, r in zip(motion.places, motion.velocities, radii, strict=True):
            # With d to the other puck and u past it, the first root of |d - u t| = R     [s]
            d, u = p - place, velocity - v
            approach = d.real * u.real + d.imag * u.imag
            if approach > 0:
                reach, speed, apart = radius + r, abs(u), abs(d)
                miss = abs(d.real * u.imag - d.imag * u.real) / speed
                if miss < reach - GRAZE and approach > _CLOSING * apart:
                    root = speed * math.sqrt((reach - miss) * (reach + miss))
                    wait = min(wait, (apart - reach) * (apart + reach) / (approach + root))
        return max(wait, 0.0)

    def resolve(self, impact: Impact, waits: Sequence[float]) -> Work[Sequence[float]]:
        """Gives the waits from this instant on, with 0 for those that no longer hold."""
        first = min(waits)
        left = [wait - first for wait in waits]
        seen: set[int] = set()
        for puck, wait in enumerate(left):
            if wait <= SAME_INSTANT and puck not in seen:
                cluster = sorted(self._cluster(puck, impact.places, seen), key=lambda c: c[:2])
                yield from self._resolve_cluster(impact, cluster)
        return [0.0 if puck in seen else wait for puck, wait in enumerate(left)]

    def _cluster(self, puck: int, places: Sequence[complex], seen: set[int]) -> Iterator[Contact]:
        """The contacts of `puck`, of the pucks that it touches, and so on. All join `seen`."""
        radii, p = self.bodies.radii, self.params
        seen.add(puck)
        place, radius = places[puck], radii[puck]
        for normal, distance in self.walls:
            if distance - dot(place, normal) - radius <= TOUCH:
                yield Contact(puck, WALL, normal, p.wall_restitution)
        for other, there in enumerate(places):
            if (apart := abs(there - place)) <= radius + radii[other] + TOUCH:
                if puck < other:
                    yield Contact(puck, other, (there - place) / apart, p.restitution)
                if other not in seen:
                    yield from self._cluster(other, places, seen)

    def _resolve_cluster(self, impact: Impact, cluster: list[Contact]) -> Work[None]:
        """Round after round, until none of these contacts closes."""
        faded = 0.0
        while closing := impact.closing(cluster):
            if self.params.stick:
                return self._stick(impact, *closing)
            if faded >= COLLAPSE:
                plastic = [each._replace(restitution=0.0) for each in cluster]
                return impact.bounce({each: impact.closing_speed(each) for each in plastic})
            if min(closing.values()) < SLOW:
                closing = {
                    each._replace(restitution=1.0) if speed < SLOW else each: speed
                    for each, speed in closing.items()
                }
            faded += max(1 - min(each.restitution for each in closing), COLLAPSE / JAMMED)
            impact.bounce(closing, self.params.friction)
            yield

    def _stick(self, impact: Impact, contact: Contact) -> None:
        """Two pucks become one rigid body, with their momentum and their angular momentum.

        Ω = (I₁ ω₁ + I₂ ω₂ + μ d × u) / (I₁ + I₂ + μ |d|²)     [rad/s]
        where μ is the reduced mass, and d and u are the second puck's place and velocity from
        the first.
        """
        (m1, m2), (i1, i2) = self.bodies.masses, self.bodies.moments
        (v1, v2, _), (w1, w2, _) = impact.velocities, impact.spins
        d, u, reduced = impact.places[1] - impact.places[0], v2 - v1, m1 * m2 / (m1 + m2)
        spin = (i1 * w1 + i2 * w2 + reduced * cross(d, u)) / (i1 + i2 + reduced * dot(d, d))
        impulse = reduced * (1j * spin * d - u)  # on the second
        speed = impact.closing_speed(contact)
        impact.velocities[:2] = v1 - impulse / m1, v2 + impulse / m2
        impact.spins[:2] = spin, spin
        impact.arms = -d * m2 / (m1 + m2), d * m1 / (m1 + m2)
        # Carnot's theorem: the loss is the kinetic energy of the changes in velocity.     [J]
        turning = i1 * (spin - w1) ** 2 + i2 * (spin - w2) ** 2
        impact.dissipated += (dot(impulse, impulse) / reduced + turning) / 2
        impact.book(contact, speed, dot(impulse, contact.normal), cross(contact.normal, impulse))
