"""Newton's cradle, as people see and handle it."""

import math
from collections.abc import Sequence
from typing import TypeAlias

from physics.language import joined, tr, trn
from physics.models.base import TICK, Event
from physics.models.cradle import Cradle, CradleState
from physics.models.cradle.contacts import PairContact
from physics.models.cradle.impacts import Impact
from physics.models.cradle.params import HIGHEST_DEG
from physics.models.cradle.validity import AT_PIVOTS, beyond_hertz
from physics.scenes import shapes
from physics.scenes.base import ENERGY_CHART, Scene
from physics.scenes.cradle import drawing, momentum, readouts, replays
from physics.scenes.cradle.checks import CHECKS
from physics.scenes.cradle.figures import figures
from physics.scenes.cradle.options import CAMERAS, CradleOptions
from physics.scenes.cradle.pulse import Pulse, pulse_of
from physics.scenes.cradle.ready_lessons import LESSONS
from physics.scenes.cradle.replays import ImpactReplay
from physics.scenes.cradle.results import RESULTS
from physics.scenes.cradle.stand import Stand
from physics.scenes.cradle.teaching import PRESETS, SCIENCE
from physics.scenes.dashboard import Figure, Readout, TimeChart
from physics.scenes.energy import Datum
from physics.scenes.handling import Action, CameraMove, Change, Handle, Move, Release, Response
from physics.scenes.instant import Instant
from physics.scenes.memo import Memo
from physics.scenes.shapes import Box, Shape
from physics.simulation.timeline import Simulation

SEARCH_STEPS_DEG = (10, 1, 0.1, 0.01)  # in which the arc is searched for the pointer
LOUD_IMPULSE = 0.06  # N s
ANNOUNCED_JUMP = 0.1  # m/s; a contact that changes the closing speed by less is not mentioned
CLACK_SHARE = 0.1  # of the momentum that all of the energy would give the pair
GHOST_WAIT = 0.1  # s
CAMERA_CAPTIONS = {
    place: tr("Camera {number} of {total}: {name}", number=number, total=len(CAMERAS), name=name)
    for number, (name, place) in enumerate(CAMERAS.items(), 1)
    if number > 1  # the default view needs no remark
}

CradleInstant: TypeAlias = Instant[Cradle, CradleState]


class CradleScene(Scene[Cradle, CradleState, CradleOptions]):
    name = "cradle"
    title = tr("Newton's cradle")
    model_type = Cradle
    options_type = CradleOptions
    presets = PRESETS
    lessons = LESSONS
    science = SCIENCE
    checks = CHECKS
    results = RESULTS
    charts = (ENERGY_CHART, TimeChart("speed", tr("Velocity"), ("speed",)))
    # A pulse falls between two ticks. An event's `pair` counts from 0, and `balls` says the same.
    uncharted = ("force", "overlap", "momentum", "lost", "pair", "x", "y")
    exported_plots = (("force", tr("Pulse as CSV")),)
    event_names = (("contact", tr("Clack")),)
    event_gap = 0.03
    phase = ("angle_1", "speed_1")
    replay: ImpactReplay | None

    def __init__(self, simulation: Simulation[Cradle, CradleState], options: CradleOptions) -> None:
        super().__init__(simulation, options)
        self._stand = Memo(Stand)
        self._placed = Memo(drawing.place)
        self._picture = Memo(drawing.picture)
        self._board, self._with_board = Memo(momentum.board), Memo(momentum.with_board)
        self._pulse_of = Memo(pulse_of)
        self._readouts = Memo(readouts.readouts)
        self._figures = Memo(figures)

    @property
    def stand(self) -> Stand:
        return self._stand(self.model.row, self.options)

    # The picture

    def view(self) -> Box:
        view = self._cradle_view()
        return self._with_board(view) if self.options.show_momentum else view

    def _cradle_view(self) -> Box:
        return self.stand.close_up if self.replay else self.stand.view

    def thumbnail_view(self) -> Box:
        """The balls, which are what tells one set-up from another."""
        placed = drawing.place(self.stand, self.model.row, self.simulation.state.angles)
        xs, ys, _ = zip(*(each.seen for each in placed), strict=True)
        room = 2 * self.stand.largest
        return Box(min(xs) - room, min(ys) - room, max(xs) + room, max(ys) + 2 * room)

    def scenery(self) -> list[Shape]:
        _, bottom, _, top = self.stand.view
        return [shapes.wash("wall", top, bottom, behind=True), *self.stand.behind]

    def foreground(self, instant: CradleInstant) -> list[Shape]:
        if not self.options.show_momentum:
            return self.stand.in_front
        shown = self.model.row, self._impact(instant), self._cradle_view(), bool(self.replay)
        return self.stand.in_front + self._board(*shown)

    def project(self, x: float, y: float) -> tuple[float, float]:
        """x is from the middle of the row, and y is up from the resting balls' centres."""
        return self.stand.camera.see(x, y)[:2]

    def bodies(self, model: Cradle, state: CradleState) -> list[Shape]:
        stand = self.stand
        return drawing.balls(stand, model.row, drawing.place(stand, model.row, state.angles))

    def picture(self, instant: CradleInstant) -> list[Shape]:
        stand, state, pulse = self.stand, instant.state, self._pulse(instant)
        placed = self._placed(stand, stand.row, pulse.angles if pulse else state.angles)
        return self._picture(stand, state, placed, pulse)

    def _impact(self, instant: CradleInstant) -> Impact | None:
        """The one that is replayed, or else the last to have begun."""
        if self.replay:
            return self.replay.impact
        simulation = self.simulation
        if instant.real_time or simulation.now is simulation.latest:
            return instant.state.impact
        return replays.whole_impact(simulation, simulation.now.tick, instant.time)

    def _ghost_impact(self, instant: CradleInstant) -> Impact | None:
        """A replay is too brief to wait for the ghost, so it looks a little ahead in its run."""
        if (ghost := instant.ghost) is None:
            return None
        if (replay := self.replay) and replay.is_first:
            return replays.first_impact(ghost.simulation.history)
        if instant.real_time:
            return ghost.state.impact
        now = self.simulation.now
        age = instant.time - now.released * TICK + (GHOST_WAIT if replay else 0.0)
        return replays.whole_impact(ghost.simulation, now.tick - now.released, age)

    def _pulse(self, instant: CradleInstant) -> Pulse | None:
        """In real time a contact would show for one frame, as a flicker, so it is left alone."""
        state = instant.state
        if instant.real_time or not (self.replay or self.model.pressed(state)):
            return None
        return self._pulse_of(self.model, state, self._impact(instant))

    # Energy

    def datum(self, model: Cradle) -> Datum:
        return Datum(0.0, sum(model.row.masses) * model.params.gravity)

    def zero_ends(self) -> tuple[float, float]:
        reach = self.stand.base_reach + 0.4 * self.model.row.length
        return -reach, reach

    # Words and numbers

    def caption(self, instant: CradleInstant) -> str:
        state = instant.state
        if state.lost:
            return AT_PIVOTS
        if (pulse := self._pulse(instant)) and pulse.magnification > 1:
            return tr("Overlap magnified {factor:,} times", factor=pulse.magnification)
        impact, options = self._impact(instant), self.options
        if impact and beyond_hertz(self.model.row, impact.contacts):
            return tr("This impact's overlap is too deep for Hertz's law")
        if self.stand.balls_are_specks and not self.replay:
            return tr("The balls are to scale: zoom in to see them")
        return "" if options.view == "side" else CAMERA_CAPTIONS.get(options.camera, "")

    def readouts(self, instant: CradleInstant) -> list[Readout]:
        contact = None if instant.real_time else readouts.contact_under_way(self.model, instant)
        return self._readouts(self.model, self._impact(instant), contact)

    def figures(self, instant: CradleInstant) -> Sequence[Figure]:
        replayed, ghost = bool(self.replay), instant.ghost
        ghost_row, label = (ghost.simulation.model.row, ghost.label) if ghost else (None, "")
        impact, ghost_impact = self._impact(instant), self._ghost_impact(instant)
        return self._figures(self.model.row, impact, replayed, ghost_row, ghost_impact, label)

    def event_name(self, event: Event, model: Cradle, state: CradleState) -> str:
        # Translators: a noun: a slight contact of two balls, as against a clack.
        return tr("Clack") if self.is_notable(event, model, state) else tr("Touch")

    def describe(self, state: CradleState) -> str:
        count = len(state.angles)
        opening = trn(
            "Newton's cradle with {count} ball on strings.",
            "Newton's cradle with {count} balls on strings.",
            count,
        )
        return joined(" ", (opening, readouts.whereabouts(self.model, state)))

    def hint(self) -> str:
        if self.simulation.state.lost:
            return tr("Start more gently, or lengthen the strings.")
        if self.options.view == "side":
            return tr("Pull a ball aside and let go.")
        return tr("Pull a ball aside, or drag to look around.")

    def announce(self, event: Event) -> str:
        assert isinstance(event, PairContact)
        pairs = self.model.row.pairs
        if event.pair >= len(pairs) or event.impulse < ANNOUNCED_JUMP * pairs[event.pair].mass:
            return ""
        slots = {"left": event.pair + 1, "right": event.pair + 2, "force": event.peak_force}
        return tr("Balls {left} and {right} hit, {force:.0f} newtons.", **slots)

    def is_notable(self, event: Event, model: Cradle, state: CradleState) -> bool:
        """Balls that swing side by side touch now and then, which is no clack."""
        assert isinstance(event, PairContact)
        kinetic, potential, _ = model.energies(state)
        momentum = math.sqrt(2 * model.row.pairs[event.pair].mass * (kinetic + potential))
        return event.impulse > CLACK_SHARE * momentum

    def loudness(self, event: Event) -> float:
        assert isinstance(event, PairContact)
        return math.tanh(abs(event.impulse) / LOUD_IMPULSE)

    # Pointer and keys

    def handles(self, state: CradleState) -> Sequence[Handle]:
        return [
            Handle(f"ball{p.ball + 1}", self.body_name(p.ball), *p.seen)
            for p in self._placed(self.stand, self.model.row, state.angles)
        ]

    def grab(self, handle: str) -> Move[CradleState]:
        state, ball = self.simulation.state, _ball(handle)
        return Move(self.model.held(state, ball, state.angles[ball]))

    def drag(self, handle: str, x: float, y: float) -> Move[CradleState]:
        """Searching the arc as it is seen works from any side, even along the row."""
        row, ball = self.model.row, _ball(handle)

        def miss(degrees: float) -> float:
            angle = math.radians(degrees)
            across, up = row.length * math.sin(angle), row.length * (1 - math.cos(angle))
            return math.dist(self.project(row.pivots[ball] + across, up), (x, y))

        best = 0.0
        for step in SEARCH_STEPS_DEG:
            near = (best + step * n for n in range(-10, 11))
            best = min((degrees for degrees in near if abs(degrees) <= HIGHEST_DEG), key=miss)
        return Move(self.model.held(self.simulation.state, ball, math.radians(best)))

    def release(self) -> Release[CradleState] | Move[CradleState] | None:
        state = self.simulation.state
        if not state.hold:
            return None
        # As in a run from a link, no earlier impact overshadows the first one.
        free = state._replace(hold=None, impact=None)
        if not state.hold.degrees:  # nothing is lifted, so a restart repeats the lift before
            return Move(free)
        return Release(free, self.model.lift_of(state.hold))

    def has_camera(self) -> bool:
        return True

    def orbit(self, move: CameraMove) -> Change:
        return Change(self.options.orbited(move))

    def actions(self, state: CradleState) -> Sequence[Action]:
        impact = self.replay.latest if self.replay else state.impact
        strikes = replays.will_strike(self.simulation.latest.model)
        kept = impact is not None and impact.start >= self.simulation.history[0].time
        return (
            Action("replay_first", tr("Replay first"), "f", enabled=strikes),
            Action("replay", tr("Replay latest"), "r", enabled=kept),
            Action("side", tr("Side view"), "v", pressed=self.options.view == "side"),
            Action("camera", tr("Camera"), "c"),
        )

    def act(self, action: str, state: CradleState) -> Response[CradleState]:
        options, latest = self.options, self.replay.latest if self.replay else state.impact
        if action == "side":
            return Change({"view": "perspective" if options.view == "side" else "side"})
        if action == "camera":
            cameras = list(CAMERAS.values())
            following = cameras.index(options.camera) + 1 if options.camera in cameras else 0
            turn, tilt, zoom = cameras[following % len(cameras)]
            return Change({"view": "perspective", "turn_deg": turn, "tilt_deg": tilt, "zoom": zoom})
        if action == "replay_first":
            return replays.replay_first(self.simulation, latest)
        return replays.replay_of(latest, latest) if latest else None


def _ball(handle: str) -> int:
    return int(handle.removeprefix("ball")) - 1
