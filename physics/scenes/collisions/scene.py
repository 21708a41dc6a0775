"""Carts, pucks and stacked balls, as people see and handle them."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from physics.language import tr
from physics.models.base import TICK, Event
from physics.models.collisions import Collisions, CollisionsState
from physics.models.collisions.params import MOST_BALLS
from physics.models.collisions.state import Hit, ImpactRecord
from physics.parameters.specs import Each
from physics.scenes.base import ENERGY_CHART, Scene
from physics.scenes.collisions import drawing, hand, momentum, paths, scenery, words
from physics.scenes.collisions.checks import CHECKS
from physics.scenes.collisions.frame import FEW, Camera, Frame, Sight, frame_of, is_fixed, sight_of
from physics.scenes.collisions.options import CollisionsOptions
from physics.scenes.collisions.presets import PRESETS
from physics.scenes.collisions.ready_lessons import LESSONS
from physics.scenes.collisions.results import RESULTS
from physics.scenes.collisions.teaching import SCIENCE
from physics.scenes.dashboard import Figure, Readout, TimeChart
from physics.scenes.energy import Part
from physics.scenes.handling import (
    NEXT_EVENT,
    PREVIOUS_EVENT,
    Action,
    Change,
    Handle,
    Move,
    Release,
)
from physics.scenes.instant import Instant
from physics.scenes.memo import Memo
from physics.scenes.shapes import Box, Shape, pair
from physics.simulation.timeline import Simulation

LOUD_IMPULSE = 1.5  # N s
ANNOUNCED_SPEED = 0.01  # m/s
AT_IMPACT = 1e-6  # s

CollisionsInstant: TypeAlias = Instant[Collisions, CollisionsState]


class CollisionsScene(Scene[Collisions, CollisionsState, CollisionsOptions]):
    name = "collisions"
    title = tr("Collisions")
    model_type = Collisions
    options_type = CollisionsOptions
    presets = PRESETS
    lessons = LESSONS
    science = SCIENCE
    checks = CHECKS
    results = RESULTS
    charts = (
        TimeChart("vx", tr("Velocity x"), ("vx",)),
        TimeChart("vy", tr("Velocity y"), ("vy",)),
        TimeChart("momentum", tr("Momentum"), ("momentum_x", "momentum_y")),
        ENERGY_CHART,
    )
    event_names = (("collision", tr("Collision")), ("impact", tr("Bounce")))
    thumbnail_seconds = 1.5

    def __init__(
        self, simulation: Simulation[Collisions, CollisionsState], options: CollisionsOptions
    ) -> None:
        super().__init__(simulation, options)
        self._frame, self._sight = Memo(frame_of), Memo(sight_of)
        self._table, self._figure = Memo(momentum.table), Memo(momentum.figure)
        self._shown = simulation.now, simulation.state  # a moment, and the state last drawn in it

    @property
    def frame(self) -> Frame:
        return self._frame(self.model, self.options)

    @property
    def chosen(self) -> int:
        """The body that was last taken hold of, or else the first."""
        return min(hand.body_of(self.selected), self.model.params.balls - 1) if self.selected else 0

    def sight(self, state: CollisionsState | None = None) -> Sight:
        """Of a state, or else of the one that the picture shows."""
        if state is None:
            moment, drawn = self._shown
            state = drawn if moment is self.simulation.now else self.simulation.state
        return self._sight(self.model, self.options, self.frame, state, self.chosen)

    def _record(self, instant: CollisionsInstant) -> ImpactRecord | None:
        """A collision stays on show through the bounces after it, unless one stops at a bounce."""
        latest = instant.state.latest
        if latest and not instant.real_time and instant.time - latest.time < AT_IMPACT:
            return latest
        return instant.state.latest_collision or latest

    # The picture

    def view(self) -> Box:
        return self.frame.view

    def thumbnail_view(self) -> Box:
        (left, bottom, right, top), room = self.frame.arena, 0.04 * self.frame.unit
        if self.model.params.space == "line":
            return Box(left - room, -3 * room, left + 0.8 * (right - left), 4 * room)
        return Box(left - room, bottom - room, right + room, top + room)

    def scenery(self) -> list[Shape]:
        params, frame = self.model.params, self.frame
        drawn = scenery.backdrop(params, frame)
        if is_fixed(self.model, self.options):
            drawn += scenery.furniture(params, frame, Camera())
        return drawn

    def project(self, x: float, y: float) -> tuple[float, float]:
        return pair(self.sight().camera.see(complex(x, y)))

    def bodies(self, model: Collisions, state: CollisionsState) -> list[Shape]:
        return drawing.bodies(self.sight(), model, state.now())

    def picture(self, instant: CollisionsInstant) -> list[Shape]:
        self._shown = self.simulation.now, instant.state
        model, options, sight = self.model, self.options, self.sight()
        drawn: list[Shape] = []
        if not is_fixed(model, options):
            drawn += scenery.furniture(model.params, sight.frame, sight.camera)
        if options.show_paths and not instant.state.held:
            drawn += paths.paths(sight, self.simulation, instant.time)
        drawn += drawing.shadows(sight)
        drawn += drawing.bodies(sight, model, sight.motion)
        drawn += drawing.labels(sight)
        if options.show_centre or options.centre_frame:
            drawn += drawing.centre_of_mass(sight)
        if options.show_momentum or options.show_change:
            drawn += drawing.momenta(sight, self._record(instant))
        if options.show_velocity:
            drawn += drawing.velocities(sight)
        if options.show_sum:
            drawn += momentum.tip_to_tail(sight)
        return drawn

    def foreground(self, instant: CollisionsInstant) -> list[Shape]:
        if not self.options.show_table:
            return []
        riding = self.options.centre_frame
        return self._table(self.model, self._record(instant), riding, self.frame.table)

    def trail_span(self, instant: CollisionsInstant) -> tuple[float, float] | None:
        if not self.options.show_paths or self.options.centre_frame or instant.state.held:
            return None
        return paths.first_tick(self.simulation) * TICK, instant.time

    def trail_point(
        self, x: float, y: float, time: float, instant: CollisionsInstant
    ) -> tuple[float, float]:
        sight, age = (
            self.sight(instant.state),
            instant.time - time if self.trail_span(instant) else 0,
        )
        return pair(sight.camera.see(complex(x, y)) + age * paths.drift(sight))

    # Words and numbers

    @property
    def phase(self) -> tuple[str, str]:
        return ("y_1", "vy_1") if self.model.has_height else ("x_1", "vx_1")

    def time_charts(self) -> list[TimeChart]:
        return [chart for chart in super().time_charts() if self.model.params.applies(chart.id)]

    def energy_parts(self, state: CollisionsState) -> list[Part]:
        potential, kinetic, heat = super().energy_parts(state)
        params = self.model.params
        if params.space == "plane" and (params.friction or params.stick or any(state.motion.spins)):
            turning = zip(self.model.bodies.moments, state.motion.spins, strict=True)
            spin = sum(moment * rate**2 for moment, rate in turning) / 2
            return [
                kinetic._replace(joules=kinetic.joules - spin),
                Part("spin", tr("Spin"), spin),
                heat,
            ]
        return [potential, kinetic, heat] if self.model.has_height else [kinetic, heat]

    def body_name(self, body: int) -> str:
        return words.body_name(self.model, body)

    def readouts(self, instant: CollisionsInstant) -> list[Readout]:
        return words.readouts(self.sight(instant.state), instant.state, self._record(instant))

    def figures(self, instant: CollisionsInstant) -> Sequence[Figure]:
        return self._figure(self.model, self._record(instant), self.options.centre_frame)

    def caption(self, instant: CollisionsInstant) -> str:
        if self.options.centre_frame and not instant.state.held:
            return tr("Seen from the centre of mass. The bars and charts are the room's.")
        return ""

    def describe(self, state: CollisionsState) -> str:
        return words.describe(self.sight(state), self.chosen)

    def hint(self) -> str:
        return words.HINTS[self.model.params.space] if self.options.show_velocity else ""

    def announce(self, event: Event) -> str:
        """In a crowd, only what happens to the chosen body."""
        assert isinstance(event, Hit)
        is_followed = self.model.params.balls <= FEW or self.chosen in event.bodies
        is_heard = is_followed and event.speed_in > ANNOUNCED_SPEED
        return words.announce(self.model, event) if is_heard else ""

    def loudness(self, event: Event) -> float:
        assert isinstance(event, Hit)
        return math.tanh(math.sqrt(event.impulse / LOUD_IMPULSE))

    # Pointer and keys

    def handles(self, state: CollisionsState) -> Sequence[Handle]:
        return hand.handles(self.sight(state))

    def grab(self, handle: str) -> Move[CollisionsState]:
        return Move(
            hand.grabbed(self.sight(), self.simulation.state, handle, self.assignment.locked)
        )

    def drag(self, handle: str, x: float, y: float) -> Move[CollisionsState]:
        state = self.simulation.state
        return Move(
            hand.dragged(self.sight(state), state, handle, complex(x, y), self.assignment.locked)
        )

    def nudged(self, handle: Handle, right: float, up: float) -> tuple[float, float]:
        if not handle.id.startswith(hand.KNOB):
            return super().nudged(handle, right, up)
        sight, body = self.sight(self.simulation.state), hand.body_of(handle.id)
        return drawing.velocity_arrow(sight, body).nudged(sight.velocity(body), right, up)

    def release(self) -> Release[CollisionsState] | None:
        state = self.simulation.state
        if not state.held:
            return None
        return Release(state._replace(held=False), hand.changes(self.model.params, state.motion))

    def actions(self, state: CollisionsState) -> Sequence[Action]:
        params = self.model.params
        steps = (
            Action(NEXT_EVENT, tr("Next impact"), ">"),
            Action(PREVIOUS_EVENT, tr("Previous impact"), "<"),
        )
        if "balls" in self.assignment.locked:
            return steps
        return (
            *steps,
            Action("add", words.ADD[params.space], "a", params.balls < MOST_BALLS),
            Action("remove", tr("Remove"), "Delete", params.balls > 1),
        )

    def act(self, action: str, state: CollisionsState) -> Change:
        params = self.simulation.latest.model.params
        if action == "add":
            return Change({"balls": params.balls + 1}, dragged=False)
        gone = self.chosen if self.selected else params.balls - 1
        self.selected = None
        lists = {
            n: params.per_body(n) for n, spec in params.specs().items() if isinstance(spec, Each)
        }
        return Change(
            {n: (*each[:gone], *each[gone + 1 :]) for n, each in lists.items()}, dragged=False
        )
