"""Balls on one line, level or upright. Only neighbours can meet."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from operator import attrgetter, itemgetter, sub
from typing import NamedTuple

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


class _Block(NamedTuple):
    """Neighbours that go on as one."""

    balls: list[int]
    mass: float  # kg
    speed: float  # m/s


class Row:
    """Lists along the row have an entry for each ball, in order, and one for each end."""

    def __init__(self, params: CollisionsParams, bodies: Bodies) -> None:
        self.bodies, upright = bodies, params.space == "upright"
        self.axis = 1j if upright else 1 + 0j
        self._part = attrgetter("imag" if upright else "real")
        self.gravity = params.gravity if upright else 0.0
        self.slow = max(SLOW, math.sqrt(2 * self.gravity * TOUCH))  # a bounce that rises by TOUCH
        self.ends = (0.0, params.width) if params.walls else (-math.inf, math.inf)
        if upright:
            self.ends = 0.0, math.inf
        places = params.places()
        self.order = order = sorted(range(params.balls), key=lambda ball: self._part(places[ball]))
        self.reaches = [a + b for a, b in pairwise([0, *(bodies.radii[i] for i in order), 0])]
        self.contacts = [
            Contact(order[0], WALL, -self.axis, params.wall_restitution),
            *(Contact(i, j, self.axis, params.restitution) for i, j in pairwise(order)),
            Contact(order[-1], WALL, self.axis, params.wall_restitution),
        ]

    def _along(self, vectors: Sequence[complex], first: float = 0, last: float = 0) -> list[float]:
        return [first, *map(self._part, map(vectors.__getitem__, self.order)), last]

    def _gaps(self, places: Sequence[complex]) -> list[float]:
        """One for each contact     [m]"""
        along = self._along(places, *self.ends)
        return list(map(sub, map(sub, along[1:], along), self.reaches))

    def launch(self, motion: Motion, _: Sequence[float]) -> tuple[Motion, tuple[float, ...]]:
        """The motion with its accelerations, and the seconds until its next impact."""
        gaps, speeds = self._gaps(motion.places), self._along(motion.velocities)
        closings = list(map(sub, speeds, speeds[1:]))
        waits = [gap / c if c > 0 else math.inf for gap, c in zip(gaps, closings, strict=True)]
        accelerations = [-1j * self.gravity] * len(self.order) if self.gravity else []
        # A stack that stands still on the floor is borne by it. All other balls fall together,
        # so only the lowest of them gains on its neighbour: gap = c t + g t²/2.
        for level, ball in enumerate(self.order if self.gravity else ()):
            gap, c = max(gaps[level], 0.0), closings[level]
            if c or gap > TOUCH:
                speed = math.sqrt(c * c + 2 * self.gravity * gap)
                # Two forms of one root; each avoids subtracting nearly equal numbers.
                waits[level] = 2 * gap / (c + speed) if c > 0 else (speed - c) / self.gravity
                break
            accelerations[ball] = 0j
        return motion._replace(accelerations=tuple(accelerations)), (max(min(waits), 0.0),)

    def resolve(self, impact: Impact, _: Sequence[float]) -> Work[Sequence[float]]:
        for chain in _runs(self.contacts, [gap <= TOUCH for gap in self._gaps(impact.places)]):
            yield from self._resolve_chain(impact, chain)
        return ()

    def _resolve_chain(self, impact: Impact, chain: list[Contact]) -> Work[None]:
        """Round after round, until no contact of these touching balls closes."""
        grounded = self.gravity and chain[0].second == WALL
        lossy = grounded or any(each.restitution < 1 for each in chain)
        slow, faded = self.slow if lossy else ROUNDING_SPEED, 0.0
        while faded < COLLAPSE:
            closing = impact.closing(chain)
            if max(closing.values(), default=0.0) < slow:
                break
            restitutions = [each.restitution for each in closing]
            faded += 1 - min(restitutions)
            if any(restitutions):
                impact.bounce(closing)
            else:
                for run in _runs(chain, [not each.restitution for each in chain]):
                    self._join(impact, run)
            yield
        self._join(impact, chain)

    def _join(self, impact: Impact, chain: list[Contact]) -> None:
        """The end of endlessly many impacts: balls that press on each other share their momentum.

        Neighbours are pooled until none is faster than the one ahead, and a wall stops a pool.
        """
        closing = [impact.closing_speed(each) for each in chain]
        if max(closing) <= 0:
            return
        masses, walls = self.bodies.masses, [each.normal for each in chain if each.second == WALL]

        def allowed(speed: float) -> float:
            return 0.0 if any(speed * self._part(wall) > 0 for wall in walls) else speed

        balls = dict.fromkeys(ball for each in chain for ball in each[:2] if ball != WALL)
        speeds = {ball: self._part(impact.velocities[ball]) for ball in balls}
        blocks: list[_Block] = []
        for ball, speed in speeds.items():
            block = _Block([ball], masses[ball], speed)
            while blocks and allowed(blocks[-1].speed) >= allowed(block.speed):
                behind = blocks.pop()
                mass = behind.mass + block.mass
                speed = block.speed + (behind.speed - block.speed) * behind.mass / mass
                block = _Block(behind.balls + block.balls, mass, speed)
            blocks.append(block)
        impulses: dict[tuple[int, complex], float] = {}  # by ball and side
        for members, mass, pooled in blocks:
            speed = allowed(pooled)
            passed = impulses[members[0], -self.axis] = mass * max(speed - pooled, 0.0)
            for ball in members:
                change = speed - speeds[ball]
                passed = impulses[ball, self.axis] = passed - masses[ball] * change
                impact.velocities[ball] = speed * self.axis + 0j  # + 0j leaves no -0.0
                impact.dissipated += masses[ball] * change**2 / 2  # Carnot's theorem     [J]
        for contact, speed in zip(chain, closing, strict=True):
            impact.book(contact, speed, impulses[contact.first, contact.normal])


def _runs(contacts: list[Contact], chosen: list[bool]) -> Iterator[list[Contact]]:
    """Each unbroken run of the contacts that are chosen."""
    for is_chosen, run in groupby(zip(contacts, chosen, strict=True), key=itemgetter(1)):
        if is_chosen:
            yield [contact for contact, _ in run]
