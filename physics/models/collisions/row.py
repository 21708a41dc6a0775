"""Balls on one line, level or upright. Only neighbours can meet."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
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
from physics.models.collisions.state import TOUCH, Motion, dot


class _Block(NamedTuple):
    """Neighbours that go on as one."""

    balls: list[int]
    mass: float  # kg
    speed: float  # m/s


class Row:
    def __init__(self, params: CollisionsParams, bodies: Bodies) -> None:
        self.params, self.bodies = params, bodies
        upright = params.space == "upright"
        self.axis = 1j if upright else 1 + 0j
        self.gravity = params.gravity if upright else 0.0
        self.slow = max(SLOW, math.sqrt(2 * self.gravity * TOUCH))  # a bounce that rises by TOUCH
        # Every pair that can meet, in order along the axis.
        along = params.per_body("y" if upright else "x")
        order = sorted(range(params.balls), key=along.__getitem__)
        self.contacts = [Contact(i, j, self.axis, params.restitution) for i, j in pairwise(order)]
        if upright or params.walls:
            self.contacts.insert(0, Contact(order[0], WALL, -self.axis, params.wall_restitution))
        if params.walls and not upright:
            self.contacts.append(Contact(order[-1], WALL, self.axis, params.wall_restitution))

    def _gap(self, contact: Contact, places: Sequence[complex]) -> float:
        first, second, normal, _ = contact
        radii = self.bodies.radii
        if second != WALL:
            return dot(places[second] - places[first], normal) - (radii[first] + radii[second])
        wall = self.params.width if normal == self.axis else 0.0
        return wall - dot(places[first], normal) - radii[first]

    def accelerations(self, motion: Motion) -> tuple[complex, ...]:
        """All the balls fall, but for a stack that stands still on the floor."""
        if not self.gravity:
            return ()
        found = [-1j * self.gravity] * self.params.balls
        for contact in self.contacts:
            ball = contact.first if contact.second == WALL else contact.second
            if motion.velocities[ball] or self._gap(contact, motion.places) > TOUCH:
                break
            found[ball] = 0j
        return tuple(found)

    def forecast(self, motion: Motion, _: Sequence[float] = ()) -> tuple[float, ...]:
        """The seconds until the next impact: the least root of gap = c t + a t²/2."""
        velocities, accelerations = (*motion.velocities, 0j), (*motion.accelerations, 0j)
        wait = math.inf
        for contact in self.contacts:
            i, j, normal, _e = contact
            c = dot(velocities[i] - velocities[j], normal)
            a = dot(accelerations[i] - accelerations[j], normal) if self.gravity else 0.0
            if c > 0 or a > 0:
                gap = max(self._gap(contact, motion.places), 0.0)
                speed = math.sqrt(c * c + 2 * a * gap) if a else c
                # Two forms of one root; each avoids subtracting nearly equal numbers.
                wait = min(wait, 2 * gap / (c + speed) if c > 0 else (speed - c) / a)
        return (wait,)

    def resolve(self, impact: Impact, _: Sequence[float]) -> Work[Sequence[float]]:
        touching = [self._gap(each, impact.places) <= TOUCH for each in self.contacts]
        for chain in _runs(self.contacts, touching):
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
        balls = dict.fromkeys(ball for each in chain for ball in each[:2] if ball != WALL)
        speeds = {ball: dot(impact.velocities[ball], self.axis) for ball in balls}
        blocks: list[_Block] = []
        for ball, speed in speeds.items():
            block = _Block([ball], masses[ball], speed)
            while blocks and blocks[-1].speed >= block.speed:
                behind = blocks.pop()
                mass = behind.mass + block.mass
                speed = block.speed + (behind.speed - block.speed) * behind.mass / mass
                block = _Block(behind.balls + block.balls, mass, speed)
            blocks.append(block)
        impulses: dict[tuple[int, complex], float] = {}  # by ball and side
        for members, mass, pooled in blocks:
            stopped = any(pooled * dot(wall, self.axis) > 0 for wall in walls)
            speed = 0.0 if stopped else pooled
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
    for is_chosen, run in groupby(zip(contacts, chosen, strict=True), key=lambda pair: pair[1]):
        if is_chosen:
            yield [contact for contact, _ in run]
