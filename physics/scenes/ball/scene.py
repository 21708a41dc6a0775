"""The bouncing ball, as people see and handle it."""

import math
from collections.abc import Mapping, Sequence

from physics.language import tr, trc
from physics.models.ball import HEIGHT, Ball, BallParams, BallState, Contact, Mode
from physics.models.base import Event
from physics.parameters.sets import Parameters
from physics.scenes import shapes
from physics.scenes.ball.checks import CHECKS
from physics.scenes.ball.frame import FLOOR_BACK, BallOptions, Frame, frame_of, surroundings
from physics.scenes.ball.graph import Graph
from physics.scenes.ball.ready_lessons import LESSONS
from physics.scenes.ball.results import RESULTS
from physics.scenes.ball.teaching import PRESETS, SCIENCE
from physics.scenes.ball.trace import Trace
from physics.scenes.base import ENERGY_CHART, Scene
from physics.scenes.dashboard import Readout, TimeChart
from physics.scenes.energy import Datum
from physics.scenes.handling import Consequences, Handle, Move, Release
from physics.scenes.instant import Instant
from physics.scenes.memo import Memo
from physics.scenes.shapes import Box, Role, Shape
from physics.simulation.stepping import Moment
from physics.simulation.timeline import Simulation

ARROW_SECONDS = 0.12  # in the full frame, the velocity arrow is the way covered in this time
FALL_ARROW = 0.016  # s²/m: the acceleration arrow, in heights of the frame
LOUD_IMPULSE = 12.0  # N s
# Translators: what the ball is doing; each stands alone, and after "It is" or "The ball is".
MODE_NAMES = {Mode.HELD: tr("held"), Mode.FLYING: tr("flying"), Mode.RESTING: tr("resting")}
READY = tr("ready")  # Translators: as those: it is at its release, and has not moved yet.


class BallScene(Scene[Ball, BallState, BallOptions]):
    name = "ball"
    title = tr("Bouncing ball")
    body_label = trc("bouncing ball", "Ball")
    model_type = Ball
    options_type = BallOptions
    presets = PRESETS
    lessons = LESSONS
    science = SCIENCE
    checks = CHECKS
    results = RESULTS
    charts = (
        TimeChart("y", tr("Height"), ("height",)),
        TimeChart("vy", tr("Velocity"), ("vy",)),
        ENERGY_CHART,
    )
    event_names = (("impact", tr("Bounce")), ("rest", tr("Coming to rest")))
    phase = ("height", "vy")
    uncharted = ("y",)
    thumbnail_seconds = 5.0

    def __init__(self, simulation: Simulation[Ball, BallState], options: BallOptions) -> None:
        super().__init__(simulation, options)
        self._trace = Trace(simulation)
        self._frame = Memo(frame_of)

    @classmethod
    def consequences(
        cls, params: Parameters, changes: Mapping[str, object], now: Moment[Ball, BallState] | None
    ) -> Consequences:
        """A new radius keeps the release height, so that trials of the radius are a fair test."""
        assert isinstance(params, BallParams)
        if "radius" not in changes or changes.keys() & {"y", "height"}:
            return Consequences()
        _, highest = params.changed(changes).limits()["height"]
        return Consequences({"height": min(params.height, highest)})

    @property
    def frame(self) -> Frame:
        return self._frame(self.model.params, self.options)

    def view(self) -> Box:
        return self.frame.view

    def thumbnail_view(self) -> Box:
        left, _, _, right, top = self.frame
        return Box(left, -0.06 * top, right, self.model.params.y + 0.1 * top)

    def scenery_key(self) -> object:
        return self.frame, self.options

    def scenery(self) -> list[Shape]:
        return [*surroundings(self.frame, self.options)]

    def bodies(self, model: Ball, state: BallState) -> list[Shape]:
        return [shapes.sphere("body", state.x, state.y, model.params.radius)]

    def picture(self, instant: Instant[Ball, BallState]) -> list[Shape]:
        state, radius, top = instant.state, self.model.params.radius, self.frame.top
        drawn = [shapes.shadow_below(state.x, 0.0, radius, state.y - radius, FLOOR_BACK * top)]
        if axes := self.axes(instant):
            drawn += axes.time_axis(self.options.show_grid)
        if axes and state.mode is not Mode.HELD:
            # In a lesson, the heights are the student's to measure.
            labelled = not self.assignment.question
            drawn += axes.curve(self._trace, state.x, state.y - radius, labelled)
            drawn += axes.strobe(self._trace, state.x, radius)
        if state.mode is not Mode.FLYING:
            ring: Role = "selected" if state.mode is Mode.HELD else "grip"
            drawn.append(shapes.circle(ring, state.x, state.y, radius, pad_px=6))
        drawn += self.bodies(self.model, state)
        if state.y - radius > top:  # weaker gravity in mid-flight can send it out of view
            drawn.append(shapes.marks("body", [(state.x, top)], "triangle", 7))
        if self.options.show_velocity:
            length = state.vy * ARROW_SECONDS * math.sqrt(top / HEIGHT)
            drawn.append(shapes.arrow("velocity", state.x, state.y, 0, length, "v"))
        if self.options.show_acceleration:  # beside the ball, or the two arrows would coincide
            length = self.model.acceleration(state) * FALL_ARROW * top
            beside = state.x - radius - 0.03 * top
            drawn.append(shapes.arrow("impulse", beside, state.y, 0, length, "a"))
        return drawn

    def axes(self, instant: Instant[Ball, BallState]) -> Graph | None:
        if not self.options.show_trace:
            return None
        span = self._trace.span(instant.time, instant.state)
        return Graph(self.frame, self.assignment.nominal(self.model.params), *span)

    def trail_span(self, instant: Instant[Ball, BallState]) -> tuple[float, float] | None:
        axes = self.axes(instant)
        return (axes.first, axes.last) if axes else None

    def trail_point(
        self, x: float, y: float, time: float, instant: Instant[Ball, BallState]
    ) -> tuple[float, float]:
        """The past is on the graph, and the present at the ball."""
        axes = self.axes(instant) if time < instant.time else None
        return axes.x_at(min(time, axes.last)) if axes else x, y

    def datum(self, model: Ball) -> Datum:
        return Datum(0.0, model.params.mass * model.params.gravity)

    def zero_ends(self) -> tuple[float, float]:
        return self.frame.left, self.frame.rule - 0.05 * self.frame.top

    def readouts(self, instant: Instant[Ball, BallState]) -> list[Readout]:
        state = instant.state
        bounce = next((event for event in instant.events() if isinstance(event, Contact)), None)
        readouts = [
            Readout(tr("State"), _doing(state), featured=True),
            Readout(tr("Height"), self.model.height(state), "m", 2 + (self.frame.top <= 0.5), True),
            Readout(tr("Velocity"), round(state.vy, 12), "m/s", 2, featured=True),  # 0 at an apex
        ]
        for name, label, unit in self.model.event_columns:
            readouts.append(Readout(label, getattr(bounce, name, "–"), unit))
        # Without a power it would repeat its control.
        if self.model.params.restitution_power:
            kept = bounce.speed_out / bounce.speed_in if bounce and bounce.speed_out else "–"
            readouts.append(Readout(tr("Restitution at that speed"), kept))
        return readouts

    def describe(self, state: BallState) -> str:
        return tr(
            "An orange ball above a level floor. It is {state}, {height:.2f} metres up.",
            state=_doing(state),
            height=self.model.height(state),
        )

    def hint(self) -> str:
        if self.simulation.state.mode is Mode.RESTING:
            return tr("Lift the ball, or press Restart, to drop it again.")
        return tr("Lift the ball and let go.")

    def announce(self, event: Event) -> str:
        assert isinstance(event, Contact)
        if event.kind == "rest":
            return tr("At rest after {time:.2f} seconds.", time=event.time)
        return tr("Bounce at {speed:.1f} metres a second.", speed=event.speed_in)

    def also_counts_as(self, event: Event, state: BallState) -> Sequence[str]:
        return ("impact",) if event.kind == "rest" else ()

    def loudness(self, event: Event) -> float:
        assert isinstance(event, Contact)
        return math.tanh(event.impulse / LOUD_IMPULSE)

    def handles(self, state: BallState) -> Sequence[Handle]:
        y = min(state.y, self.frame.top)
        return [Handle("ball", self.body_label, state.x, y, self.model.params.radius)]

    def grab(self, handle: str) -> Move[BallState]:
        return self._held_at(self.simulation.state.x, self.simulation.state.y)

    def drag(self, handle: str, x: float, y: float) -> Move[BallState]:
        return self._held_at(x, round(y, 4))

    def _held_at(self, x: float, y: float) -> Move[BallState]:
        frame, radius = self.frame, self.model.params.radius
        x = round(max(min(x, frame.lane_end - radius), frame.left + radius), 4)
        x = self.model.params.x if "x" in self.assignment.locked else x
        y = min(y, round(frame.top - radius, 12))
        return Move(self.model.held(self.simulation.state, x, y))

    def release(self) -> Release[BallState] | Move[BallState] | None:
        state = self.simulation.state
        if state.mode is not Mode.HELD:
            return None
        free = self.model.released(state)
        if free.mode is Mode.RESTING:  # no drop has begun, so a restart repeats the one before
            return Move(free)
        _, highest = self.model.params.limits()["height"]
        return Release(free, {"x": state.x, "height": min(self.model.height(state), highest)})


def _doing(state: BallState) -> str:
    unmoved = state.mode is Mode.FLYING and not (state.vy or state.launch)
    return READY if unmoved else MODE_NAMES[state.mode]
