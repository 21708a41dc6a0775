"""Carts, pucks and stacked balls, as people see and handle them."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from physics.language import joined, tr
from physics.models.base import TICK, Event
from physics.models.collisions import Collisions, CollisionsState
from physics.models.collisions.params import MOST_BALLS
from physics.models.collisions.state import Hit, ImpactRecord
from physics.parameters.sets import overlaps
from physics.parameters.specs import Each
from physics.scenes import handling
from physics.scenes.base import ENERGY_CHART, Scene
from physics.scenes.collisions import hand, momentum, paths, scenery, words
from physics.scenes.collisions.checks import CHECKS
from physics.scenes.collisions.drawing import Sight
from physics.scenes.collisions.frame import Frame
from physics.scenes.collisions.options import CollisionsOptions
from physics.scenes.collisions.ready_lessons import LESSONS
from physics.scenes.collisions.results import RESULTS
from physics.scenes.collisions.teaching import PRESETS, SCIENCE
from physics.scenes.dashboard import Figure, Readout, TimeChart
from physics.scenes.energy import Part
from physics.scenes.handling import Action, Change, Handle, Move, Release
from physics.scenes.instant import Instant
from physics.scenes.memo import Memo
from physics.scenes.shapes import Box, Shape, pair
from physics.simulation.timeline import Simulation

LOUD_IMPULSE = 1.5  # N s
ANNOUNCED_SPEED = 0.01  # m/s
AT_IMPACT = 1e-6  # s
BODY, KNOB = "body", "velocity"  # the ids of handles are these, with a body's number

CollisionsInstant: TypeAlias = Instant[Collisions, CollisionsState]


class CollisionsScene(Scene[Collisions, CollisionsState, CollisionsOptions]):
    name = "collisions"
    title = tr("Collisions")
    body_label = tr("Body")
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
        self._frame, self._sight = Memo(Frame), Memo(Sight)
        self._table, self._figure = Memo(momentum.table), Memo(momentum.figure)

    @property
    def frame(self) -> Frame:
        return self._frame(self.model, self.options)

    def sight(self, state: CollisionsState | None = None) -> Sight:
        chosen = min(_body(self.selected), self.model.params.balls - 1) if self.selected else 0
        return self._sight(self.frame, state or self.simulation.state, chosen)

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
        sight, is_still = self.sight(), self.frame.is_fixed
        return [*scenery.backdrop(sight), *(scenery.furniture(sight) if is_still else ())]

    def project(self, x: float, y: float) -> tuple[float, float]:
        return pair(self.sight().camera.see(complex(x, y)))

    def bodies(self, model: Collisions, state: CollisionsState) -> list[Shape]:
        return list(self.sight().bodies(model, state))

    def picture(self, instant: CollisionsInstant) -> list[Shape]:
        model, options, sight = self.model, self.options, self.sight(instant.state)
        drawn = [] if self.frame.is_fixed else [*scenery.furniture(sight)]
        if options.show_paths and not instant.state.held:
            drawn += paths.paths(sight, self.simulation, instant.time)
        drawn += *sight.shadows(), *sight.bodies(model, instant.state), *sight.labels()
        if options.show_centre or options.centre_frame:
            drawn += sight.centre_of_mass()
        drawn += sight.momentum_arrows(self._record(instant))
        if options.show_velocity:
            drawn += sight.velocity_arrows()
        if options.show_sum:
            drawn += momentum.tip_to_tail(sight)
        return drawn

    def foreground(self, instant: CollisionsInstant) -> list[Shape]:
        return self._table(self.frame, self._record(instant)) if self.options.show_table else []

    def trail_span(self, instant: CollisionsInstant) -> tuple[float, float] | None:
        if not self.options.show_paths or self.options.centre_frame or instant.state.held:
            return None
        return paths.first_tick(self.simulation) * TICK, instant.time

    def trail_point(
        self, x: float, y: float, time: float, instant: CollisionsInstant
    ) -> tuple[float, float]:
        sight, is_past = self.sight(instant.state), self.trail_span(instant) and time < instant.time
        aside = paths.aside(sight, instant.time - time) if is_past else 0
        return pair(sight.camera.see(complex(x, y)) + aside)

    # Words and numbers

    @property
    def phase(self) -> tuple[str, str]:
        return ("y_1", "vy_1") if self.model.has_height else ("x_1", "vx_1")

    def time_charts(self) -> list[TimeChart]:
        return [chart for chart in super().time_charts() if self.model.params.applies(chart.id)]

    def energy_parts(self, state: CollisionsState) -> list[Part]:
        potential, kinetic, heat = super().energy_parts(state)
        turning = zip(self.model.bodies.moments, state.motion.spins, strict=True)
        spin = Part("spin", tr("Spin"), sum(moment * rate**2 for moment, rate in turning) / 2)
        if spin.joules:
            return [Part("kinetic", tr("Travel"), kinetic.joules - spin.joules), spin, heat]
        return [potential, kinetic, heat] if self.model.has_height else [kinetic, heat]

    def body_name(self, body: int) -> str:
        return words.body_name(self.model.params.space, body)

    def readouts(self, instant: CollisionsInstant) -> list[Readout]:
        return [*words.readouts(self.sight(instant.state), self._record(instant))]

    def figures(self, instant: CollisionsInstant) -> Sequence[Figure]:
        return self._figure(self.frame, self._record(instant))

    def caption(self, instant: CollisionsInstant) -> str:
        if self.options.centre_frame and not instant.state.held:
            return tr("Seen from the centre of mass. The bars and charts are the room's.")
        return ""

    def describe(self, state: CollisionsState) -> str:
        return joined(" ", words.describe(self.sight(state)))

    def hint(self) -> str:
        return words.HINTS[self.model.params.space] if self.options.show_velocity else ""

    def announce(self, event: Event) -> str:
        """In a crowd, only what happens to the chosen body."""
        assert isinstance(event, Hit)
        followed, speed = self.sight().detailed, event.speed_in
        if speed < ANNOUNCED_SPEED or not {*followed} & {*event.bodies}:
            return ""
        first, *others = map(self.body_name, event.bodies)
        if others:
            return tr(
                "{first} and {second} collide at {speed:.2f} metres a second.",
                first=first, second=others[0], speed=speed,
            )  # fmt: skip
        return tr("{name} bounces at {speed:.2f} metres a second.", name=first, speed=speed)

    def loudness(self, event: Event) -> float:
        assert isinstance(event, Hit)
        return math.tanh(math.sqrt(event.impulse / LOUD_IMPULSE))

    # Pointer and keys

    def handles(self, state: CollisionsState) -> Sequence[Handle]:
        """The keys come to each body's knob straight after the body."""
        sight, found = self.sight(state), []
        for body, (at, _) in enumerate(sight.outlines):
            name, radius = self.body_name(body), sight.camera.zoom * self.model.radii[body]
            found.append(Handle(f"{BODY}{body + 1}", name, *pair(at), radius))
            if self.options.show_velocity and body in sight.detailed:
                tip = pair(sight.velocity_arrow(body).tip(sight.velocities[body]))
                label = tr("{name}: velocity", name=name)
                found.append(Handle(f"{KNOB}{body + 1}", label, *tip, 0))
        return found

    def _held(self, values: dict[str, float]) -> Move[CollisionsState]:
        params = self.simulation.latest.model.params.changed(values)
        return Move(self.model.rearranged(self.simulation.state, params)._replace(held=True))

    def grab(self, handle: str) -> Move[CollisionsState]:
        """What is taken stays where it is seen. The other bodies go back to their release, so a
        drag changes one body's values alone."""
        sight, body, params = self.sight(), _body(handle), self.simulation.latest.model.params
        place, velocity = sight.motion.places[body], sight.velocities[body]
        moves = []
        if place != params.places()[body]:
            moves.append(hand.placed(params, self.frame, body, sight.camera.see(place)))
        if handle.startswith(KNOB) and velocity != params.velocities()[body]:
            moves.append(hand.thrown(params, body, velocity))
        free = (m for m in moves if not any(overlaps(name, self.assignment.locked) for name in m))
        return self._held({name: value for move in free for name, value in move.items()})

    def drag(self, handle: str, x: float, y: float) -> Move[CollisionsState]:
        sight, body, params = self.sight(), _body(handle), self.model.params
        if handle.startswith(KNOB):
            moved = hand.thrown(params, body, sight.velocity_arrow(body).velocity(x, y))
        else:
            moved = hand.placed(params, self.frame, body, complex(x, y))
        return self._held(hand.changes(params, sight.motion) | moved)

    def nudged(self, handle: Handle, right: float, up: float) -> tuple[float, float]:
        if not handle.id.startswith(KNOB):
            return super().nudged(handle, right, up)
        sight, body = self.sight(), _body(handle.id)
        return sight.velocity_arrow(body).nudged(sight.velocities[body], right, up)

    def release(self) -> Release[CollisionsState] | None:
        state = self.simulation.state
        if not state.held:
            return None
        return Release(state._replace(held=False), hand.changes(self.model.params, state.motion))

    def actions(self, state: CollisionsState) -> Sequence[Action]:
        params = self.model.params
        actions = [
            Action(handling.NEXT_EVENT, tr("Next impact"), ">"),
            Action(handling.PREVIOUS_EVENT, tr("Previous impact"), "<"),
        ]
        if "balls" not in self.assignment.locked:
            actions.append(Action("add", words.ADD[params.space], "a", params.balls < MOST_BALLS))
            if self.selected or params.balls > 2:
                actions.append(Action("remove", tr("Remove"), "Delete", params.balls > 1))
        return actions

    def act(self, action: str, state: CollisionsState) -> Change:
        params = self.simulation.latest.model.params
        if action == "add":
            return Change({"balls": params.balls + 1}, dragged=False)
        gone = min(_body(self.selected), params.balls - 1) if self.selected else params.balls - 1
        self.selected = None
        lists = (name for name, spec in params.specs().items() if isinstance(spec, Each))
        kept = [body for body in range(params.balls) if body != gone]
        return Change({name: [params.per_body(name)[n] for n in kept] for name in lists}, False)


def _body(handle: str) -> int:
    return int(handle.removeprefix(BODY).removeprefix(KNOB)) - 1
