"""The coaster: each tick, the ball rides or flies from one event to the next until time is up."""

import weakref

from physics.errors import InputError
from physics.language import tr
from physics.models.base import Column, Energies, Model, Step, Value, Work, finish
from physics.models.coaster.contact import at_rest, track_force
from physics.models.coaster.corners import spin_down
from physics.models.coaster.flight import cannot_return, fly
from physics.models.coaster.forces import Forces
from physics.models.coaster.impacts import stopped
from physics.models.coaster.params import CoasterParams
from physics.models.coaster.placing import carried, released
from physics.models.coaster.riding import ride
from physics.models.coaster.state import CoasterState, Flying, Held, Lost, Resting, Riding, Spinning
from physics.models.coaster.tick import TickWorkspace
from physics.models.tracks.source import build
from physics.models.tracks.track import Track

MOST_EFFORT = 20_000  # steps in one tick; the ball is jammed if it needs more
EFFORT_PER_YIELD = 8  # about a millisecond


class Coaster(Model[CoasterParams, CoasterState]):
    parameters = CoasterParams
    columns = (
        Column("x", tr("Position"), "m"),
        Column("y", tr("Height"), "m"),
        Column("vx", tr("Velocity x"), "m/s"),
        Column("vy", tr("Velocity y"), "m/s"),
        Column("on_track", tr("On track"), ""),
        Column("normal_force", tr("Track's push"), "N"),
        Column("speed", tr("Speed"), "m/s"),
        Column("spin_energy", tr("Spin (part of kinetic)"), "J"),
        Column("lost", tr("Lost"), ""),
        Column("slip", tr("Slip"), "m/s"),
        Column("ax", tr("Acceleration x"), "m/s²"),
        Column("ay", tr("Acceleration y"), "m/s²"),
    )
    event_columns = (
        Column("x", "x", "m"),
        Column("y", "y", "m"),
        Column("speed_in", tr("Speed in"), "m/s"),
        Column("speed_out", tr("Speed out"), "m/s"),
        Column("impulse", tr("Impulse"), "N s"),
    )

    def __init__(self, params: CoasterParams) -> None:
        super().__init__(params)
        self.forces = Forces(params)
        self.source = params.source()
        track = build(self.source)
        self.floor = track.lowest.imag  # m; potential energy is zero here
        # History keeps a model for each frame of a drag. Holding every track would fill memory.
        self._track = weakref.ref(track)

    @property
    def track(self) -> Track:
        track = self._track()
        if track is None:
            track = build(self.source)
            self._track = weakref.ref(track)
        return track

    def start(self) -> CoasterState:
        return released(self.params, self.forces, self.track)

    def held(self, state: CoasterState, point: complex) -> CoasterState:
        return CoasterState(Held(), point, dissipated=state.dissipated, turned=state.turned)

    def advance(self, state: CoasterState, time: float, duration: float) -> Step[CoasterState]:
        return finish(self.advance_in_parts(state, time, duration))

    def advance_in_parts(
        self, state: CoasterState, time: float, duration: float
    ) -> Work[Step[CoasterState]]:
        tick = TickWorkspace(self.params, self.forces, self.track, time, duration)
        start, pause = state, EFFORT_PER_YIELD
        while tick.left > 0:
            if tick.effort > pause:
                pause = tick.effort + EFFORT_PER_YIELD
                yield
            mode = state.mode
            if isinstance(mode, Riding):
                state = ride(tick, state, mode)
            elif isinstance(mode, Flying):
                state = fly(tick, state, mode)
            elif isinstance(mode, Spinning):
                state = spin_down(tick, state, mode)
            else:
                break
            if tick.effort > MOST_EFFORT:
                state = self._jammed(tick, state)
        *motion, turned, age = state
        if not isinstance(start.mode, Lost):
            turned += (start.spin + state.spin) * duration / 2
        return Step(CoasterState._make((*motion, turned, age + duration)), tick.events, tick.knots)

    def _jammed(self, tick: TickWorkspace, state: CoasterState) -> CoasterState:
        """The ball rattles in a space too small to follow, so it is stopped there."""
        if self.params.extra_force is not None:
            raise InputError(
                "{parameter} changes too abruptly to follow near x = {x:.4g}, y = {y:.4g}; "
                "smooth it, with tanh in place of a sign, say",
                "extra_force",
                x=state.position.real,
                y=state.position.imag,
            )
        mode = state.mode
        if isinstance(mode, Riding | Resting):
            place = mode.place
        elif isinstance(mode, Flying) and mode.touching:
            place = mode.touching[0]
        else:
            return state
        return tick.record(
            "attach", state, at_rest(self.forces, tick.track, stopped(tick, state), place)
        )

    def spin_energy(self, state: CoasterState) -> float:
        """I ω²/2 = β m (r ω)²/2     [J]"""
        return 0.5 * self.params.mass * self.params.inertia * state.spin**2

    def energies(self, state: CoasterState) -> Energies:
        p = self.params
        kinetic = 0.5 * p.mass * abs(state.velocity) ** 2 + self.spin_energy(state)
        potential = p.mass * p.gravity * (state.position.imag - self.floor)
        if p.spring_stiffness:
            potential += self.forces.spring_energy(state.position)
        return Energies(kinetic, potential, state.dissipated)

    def values(self, state: CoasterState) -> tuple[Value, ...]:
        at, velocity, acceleration = state.position, state.velocity, self.acceleration(state)
        return (
            at.real,
            at.imag,
            velocity.real,
            velocity.imag,
            float(isinstance(state.mode, Riding | Resting)),
            abs(state.push),
            abs(velocity),
            self.spin_energy(state),
            float(isinstance(state.mode, Lost)),
            abs(self.slip(state)),
            acceleration.real,
            acceleration.imag,
        )

    def acceleration(self, state: CoasterState) -> complex:
        """Between impacts, from the forces     [m/s²]"""
        if isinstance(state.mode, Held):
            return 0j
        pull = self.forces.acceleration(state.position, state.velocity)
        return pull + track_force(self.forces, self.track, state)

    def slip(self, state: CoasterState) -> float:
        """v - u, in m/s: how fast the ball's surface moves over the track, if it touches that."""
        mode = state.mode
        if isinstance(mode, Riding):
            return mode.speed + mode.place.side * state.spin
        return mode.place.side * state.spin if isinstance(mode, Spinning) else 0.0

    def adopt(
        self, state: CoasterState, previous: Model[CoasterParams, CoasterState]
    ) -> CoasterState:
        assert isinstance(previous, Coaster)
        if not self.params.inertia:
            state = state._replace(spin=0.0)
        if isinstance(state.mode, Lost):  # a new spring or a new track may reach it
            gone = cannot_return(self.forces, self.track, state.position, state.velocity)
            return state if gone else state._replace(mode=Flying())
        old = self.track if previous.source == self.source else previous.track
        return carried(self.forces, state, old, self.track)

    def is_still(self, state: CoasterState) -> bool:
        if isinstance(state.mode, Flying):
            return not state.velocity and not self.forces.acceleration(state.position, 0j)
        return not isinstance(state.mode, Riding | Spinning)
