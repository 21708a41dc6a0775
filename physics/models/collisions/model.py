"""The event loop: find the next impact, move every ball to it, and resolve it."""

import math
from bisect import bisect_right
from collections.abc import Sequence
from operator import add, itemgetter, mul

from physics.language import tr
from physics.models.base import (
    Centre,
    Column,
    Energies,
    Model,
    Momentum,
    Step,
    Value,
    Work,
    finish,
)
from physics.models.collisions.impacts import Bodies, Impact
from physics.models.collisions.params import CollisionsParams
from physics.models.collisions.row import Row
from physics.models.collisions.state import CollisionsState, Hit, ImpactRecord, Motion
from physics.models.collisions.table import SAME_INSTANT, Table
from physics.numerics.vectors import cross, dot

MOST_KNOTS = 1000  # in a tick; each is a whole state, and a tall stack can have many more impacts


class Collisions(Model[CollisionsParams, CollisionsState]):
    parameters = CollisionsParams
    books_momentum = True
    columns = (
        Column("x", "x", "m"),
        Column("y", "y", "m"),
        Column("vx", tr("Velocity x"), "m/s"),
        Column("vy", tr("Velocity y"), "m/s"),
        Column("spin", tr("Spin"), "rad/s"),
        Column("centre_x", tr("Centre of mass x"), "m"),
        Column("centre_y", tr("Centre of mass y"), "m"),
    )
    event_columns = (
        Column("ball", tr("Body"), ""),
        Column("other", tr("Other body"), ""),
        Column("impulse", tr("Impulse"), "N s"),
        Column("friction_impulse", tr("Friction impulse"), "N s"),
        Column("speed_in", tr("Speed of impact"), "m/s"),
    )

    def __init__(self, params: CollisionsParams) -> None:
        super().__init__(params)
        self.has_height = params.space == "upright"
        self.masses: tuple[float, ...] = params.per_body("mass")
        self.radii: tuple[float, ...] = params.per_body("radius")
        moments = (params.inertia * m * r * r for m, r in zip(self.masses, self.radii, strict=True))
        self.bodies = Bodies(self.masses, self.radii, tuple(moments))
        self._space = (Table if params.space == "plane" else Row)(params, self.bodies)

    def start(self) -> CollisionsState:
        p = self.params
        zeros = (0.0,) * p.balls
        spins = p.per_body("spin") if p.applies("spin") else zeros
        motion = Motion(p.places(), p.velocities(), spins, zeros)
        return CollisionsState(*self._space.launch(motion, ()))

    def rearranged(self, state: CollisionsState, params: CollisionsParams) -> CollisionsState:
        """The start of `params`, with the books of `state`."""
        start = Collisions(params).start()
        return start._replace(dissipated=state.dissipated, given=self.outside_impulse(state))

    def adopt(
        self, state: CollisionsState, previous: Model[CollisionsParams, CollisionsState]
    ) -> CollisionsState:
        motion, waits = self._space.launch(state.now(), ())
        if motion.accelerations == state.motion.accelerations:
            return state
        given = previous.outside_impulse(state)
        return state._replace(motion=motion, waits=waits, age=0.0, given=given)

    # Time

    def advance(
        self, state: CollisionsState, time: float, duration: float
    ) -> Step[CollisionsState]:
        return finish(self.advance_in_parts(state, time, duration))

    def advance_in_parts(
        self, state: CollisionsState, time: float, duration: float
    ) -> Work[Step[CollisionsState]]:
        if state.held or duration <= 0:
            return Step(state)
        hits: list[Hit] = []
        knots: list[tuple[float, CollisionsState]] = []
        first, elapsed = state, 0.0
        # Detect. An impact on the end of the step belongs to it, whichever way the sum rounds.
        while (wait := min(state.waits)) - state.age <= duration - elapsed + SAME_INSTANT:
            # Evolve.
            elapsed = min(elapsed + (wait - state.age), duration)
            before = state._replace(age=wait)
            # Resolve.
            state, new = yield from self._resolve(before, time + elapsed)
            hits += new
            if new and len(knots) < MOST_KNOTS:
                knots += (time + elapsed, before), (time + elapsed, state)

        def record(offset: float) -> CollisionsState:
            passed = bisect_right(knots, time + offset, key=itemgetter(0))
            if not passed:
                return self.advance(first, time, offset).state
            since, last = knots[passed - 1]
            return self.advance(last, since, time + offset - since).state

        return Step(state._replace(age=state.age + (duration - elapsed)), hits, knots, record)

    def _resolve(
        self, state: CollisionsState, time: float
    ) -> Work[tuple[CollisionsState, list[Hit]]]:
        """All that happens at the instant that `state` has reached."""
        before = state.now()
        impact = Impact(self.bodies, before, time)
        waits = yield from self._space.resolve(impact, state.waits)
        velocities, spins = tuple(impact.velocities[:-1]), tuple(impact.spins[:-1])
        after = Motion(before.places, velocities, spins, before.angles, (), impact.arms)
        after, waits = self._space.launch(after, waits)
        hits, latest, collision = impact.hits, state.latest, state.latest_collision
        if hits:
            struck = tuple(sorted({body for hit in hits for body in hit.bodies}))
            latest = ImpactRecord(time, struck, before, after)
            collision = latest if any(hit.other for hit in hits) else collision
        dissipated = state.dissipated + impact.dissipated
        given = Momentum(*map(add, self.outside_impulse(state), impact.given))
        count = state.hits + len(hits)
        return CollisionsState(after, waits, 0.0, dissipated, given, count, latest, collision), hits

    def is_still(self, state: CollisionsState) -> bool:
        motion = state.motion
        return state.held or not any((*motion.velocities, *motion.spins, *motion.accelerations))

    # What a state amounts to

    def energies(self, state: CollisionsState) -> Energies:
        """A ball's potential energy is zero when it lies on the floor."""
        motion, potential = state.now() if self.has_height else state.motion, 0.0
        kinetic = sum(map(mul, self.masses, map(dot, motion.velocities, motion.velocities)))
        kinetic += sum(map(mul, self.bodies.moments, map(mul, motion.spins, motion.spins)))
        if self.has_height:
            balls = zip(self.masses, motion.places, self.radii, strict=True)
            potential = self.params.gravity * sum(m * (p.imag - r) for m, p, r in balls)
        return Energies(kinetic / 2, potential, state.dissipated)

    def momentum(self, state: CollisionsState) -> Momentum:
        motion = state.now()
        momenta = list(map(mul, self.masses, motion.velocities))
        total, spins = sum(momenta), sum(map(mul, self.bodies.moments, motion.spins))
        return Momentum(total.real, total.imag, sum(map(cross, motion.places, momenta)) + spins)

    def outside_impulse(self, state: CollisionsState) -> Momentum:
        """The floor bears the weight of a stack that rests, so only falling balls count."""
        x, y, angular = state.given
        weight = sum(map(mul, self.masses, state.motion.accelerations))
        return Momentum(x, y + weight.imag * state.age, angular)

    def mean(self, vectors: Sequence[complex]) -> complex:
        """Weighted by mass: of the places it is the centre of mass."""
        return complex(sum(map(mul, self.masses, vectors)) / math.fsum(self.masses))

    def values(self, state: CollisionsState) -> tuple[Value, ...]:
        places, velocities, spins, *_ = state.now()
        centre = self.mean(places)
        return *_parts(places), *_parts(velocities), spins, centre.real, centre.imag

    def centres(self, state: CollisionsState) -> Sequence[Centre]:
        places, velocities, spins, *_ = state.now()
        return list(map(Centre, *_parts(places), *_parts(velocities), spins))


def _parts(vectors: Sequence[complex]) -> tuple[tuple[float, ...], tuple[float, ...]]:
    return tuple([each.real for each in vectors]), tuple([each.imag for each in vectors])
