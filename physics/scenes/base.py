"""What every scene is: a model, and how people see and handle it."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import compress
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from physics.language import tr
from physics.models.base import AnyModel, Column, Energies, Event, M, S, Value
from physics.parameters.sets import Parameters
from physics.scenes.assignments import Assignment, ReadyLesson
from physics.scenes.dashboard import Figure, Gauge, Readout, TimeChart
from physics.scenes.energy import Datum, EnergyBars, Part, ViewOptions, stacked
from physics.scenes.handling import (
    Action,
    CameraMove,
    Consequences,
    Handle,
    Move,
    Release,
    Replay,
    Response,
)
from physics.scenes.instant import Instant
from physics.scenes.memo import Memo
from physics.scenes.results import AnyResults
from physics.scenes.shapes import Box, Shape, round_step_above
from physics.scenes.teaching import Check, Preset, Science
from physics.scenes.zero_line import ZeroLine
from physics.simulation.ledger import all_columns
from physics.simulation.stepping import Moment
from physics.simulation.timeline import Simulation

V = TypeVar("V", bound=ViewOptions)

NUDGE = 0.01  # of the view's height: the least that an arrow key moves a handle
ENERGY_CHART = TimeChart("energy", tr("Energy"), ("kinetic", "potential", "total", "dissipated"))


@cache  # each handle is named in every frame
def _ball_name(body: int) -> str:
    return tr("Ball {number}", number=body + 1)


class Scene(ABC, Generic[M, S, V]):
    """A scene only reads its simulation and its set-up. To change either, it gives a `Response`.

    A `state` may be from inside a tick. Points from and to the shell lie in the plane of the
    picture; see `project`.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    body_label: ClassVar[str] = tr("Ball")  # what its one body is called
    model_type: ClassVar[type[AnyModel]]
    # Layers, camera and the like: declared as parameters are, with no effect on the physics.
    options_type: ClassVar[type[ViewOptions]] = ViewOptions
    presets: ClassVar[Sequence[Preset]]
    lessons: ClassVar[Sequence[ReadyLesson]] = ()
    science: ClassVar[Science]
    checks: ClassVar[Sequence[Check]]
    results: ClassVar[AnyResults]
    charts: ClassVar[Sequence[TimeChart]] = (ENERGY_CHART,)
    uncharted: ClassVar[Sequence[str]] = ()  # columns that charts and the event table leave out
    exported_plots: ClassVar[Sequence[tuple[str, str]]] = ()  # a figure's id, and its button's text
    # Each kind of event that the stopwatch offers, with what the measuring tools call it.
    event_names: ClassVar[Sequence[tuple[str, str]]]
    event_gap: ClassVar[float] = 0.0  # s; they count events that are closer than this as one
    thumbnail_seconds: ClassVar[float] = 0.0  # how far into its run a preset's card shows it
    shown_quantities: ClassVar[Collection[str] | None] = None  # None for all; see `disclosure`

    def __init__(self, simulation: Simulation[M, S], options: V) -> None:
        self.simulation = simulation
        self.selected: str | None = None  # the handle that was last taken, or chosen by keyboard
        self._zero_line = Memo(self._make_zero_line)
        _, *sampled = all_columns(simulation.model)
        self._charted = [column in self.chart_columns(simulation.model) for column in sampled]
        # The lab keeps these up to date.
        self.options = options
        self.assignment = Assignment()  # for its question and locks; `disclosure` hides values
        self.held: str | None = None  # a handle
        self.replay: Replay | None = None  # the one that is being shown

    @property
    def model(self) -> M:
        """At the instant shown, which in the past may be from before an edit."""
        return self.simulation.model

    @classmethod
    def consequences(
        cls, params: Parameters, changes: Mapping[str, object], now: Moment[M, S] | None
    ) -> Consequences:
        """Of an edit that is made at `now`, or with no run under way. It changes nothing itself."""
        return Consequences()

    @classmethod
    def chart_columns(cls, model: M) -> list[Column]:
        return [each for each in cls.shown(all_columns(model)) if each.name not in cls.uncharted]

    # What a lesson with a hidden value changes

    @classmethod
    def shows(cls, quantity: str) -> bool:
        """Whether a column or an event's field may be given out, other than by an instrument."""
        return cls.shown_quantities is None or quantity in cls.shown_quantities

    @classmethod
    def shown(cls, columns: Sequence[Column]) -> list[Column]:
        return [column for column in columns if cls.shows(column.name)]

    def offers(self, option: str) -> bool:
        return True

    @property
    @abstractmethod
    def phase(self) -> tuple[str, str]:
        """The columns that the phase plot starts with: a position, and its velocity."""

    def time_charts(self) -> list[TimeChart]:
        """`charts` and the energies against position, as far as this set-up and lesson has them."""
        own = (name for name, _, unit in self.model.columns if unit == "J")
        title, columns = tr("Energy against position"), (*ENERGY_CHART.columns, *own)
        energies = TimeChart("energy_position", title, columns, self.phase[0], ENERGY_CHART.title)
        return [chart for chart in (*self.charts, energies) if all(map(self.shows, chart.columns))]

    # The picture

    @abstractmethod
    def view(self) -> Box:
        """The part of the picture that is always on screen. More shows on two of its sides."""

    def thumbnail_view(self) -> Box:
        """What a preset's card shows."""
        return self.view()

    @abstractmethod
    def scenery(self) -> list[Shape]:
        """What stands still, behind the rest. Asked for again when `scenery_key` changes."""

    def backdrop(self) -> list[Shape]:
        """The scenery, with the zero of potential energy."""
        zero = self.zero_line()
        return [*self.scenery(), *(zero.draw() if zero else ())]

    def foreground(self, instant: Instant[M, S]) -> list[Shape]:
        """What lies in front and seldom changes. It is sent and painted only when it does."""
        return []

    def scenery_key(self) -> object:
        return self.model, self.options

    @abstractmethod
    def bodies(self, model: M, state: S) -> list[Shape]:
        """The moving bodies alone, which is how a ghost is drawn."""

    def picture(self, instant: Instant[M, S]) -> list[Shape]:
        """Everything that moves, from back to front."""
        return self.bodies(self.model, instant.state)

    def project(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the model appears in the plane of the picture."""
        return x, y

    def trail_span(self, instant: Instant[M, S]) -> tuple[float, float] | None:
        """The first and last time (s) of a trail that `trail_point` spreads out, if any."""
        return None

    def trail_point(
        self, x: float, y: float, time: float, instant: Instant[M, S]
    ) -> tuple[float, float]:
        """Where a centre that was at (x, y) at `time` lies on the trail drawn at `instant`."""
        return self.project(x, y)

    # Energy

    def datum(self, model: M) -> Datum | None:
        """With one, the zero of potential energy is drawn and can be moved."""
        return None

    def zero_ends(self) -> tuple[float, float]:
        """The model's x at the two ends of the zero's line."""
        left, _, right, _ = self.view()
        return left, right

    def zero_line(self) -> ZeroLine | None:
        return self._zero_line(self.model, self.options, self.view())

    def _make_zero_line(self, model: M, options: V, view: Box) -> ZeroLine | None:
        if not options.show_energy or (datum := self.datum(model)) is None:
            return None
        height = datum.height if options.potential_zero is None else options.potential_zero
        return ZeroLine(*self.zero_ends(), height, datum.height, view, self.project)

    def potential_shift(self, model: M) -> float:
        """What the moved zero takes off the model's potential energy: m g (h - h₀)     [J]"""
        chosen = self.options.potential_zero
        if chosen is None or (datum := self.datum(model)) is None:
            return 0.0
        return datum.weight * (chosen - datum.height)

    def energies(self, model: M, state: S) -> Energies:
        """As the page shows them."""
        kinetic, potential, dissipated = model.energies(state)
        return Energies(kinetic, potential - self.potential_shift(model), dissipated)

    def sample(self, simulation: Simulation[M, S], moment: Moment[M, S], state: S) -> list[Value]:
        """A value for each of `chart_columns` but the time, with energies from the moved zero."""
        shifts = map(self.potential_shift, (moment.model, simulation.initial_model))
        return list(compress(simulation.ledger.sample(moment, state, *shifts), self._charted))

    def energy_parts(self, state: S) -> list[Part]:
        """The bars, from the bottom of the stack."""
        kinetic, potential, dissipated = self.energies(self.model, state)
        return [
            Part("potential", tr("Potential"), potential),
            Part("kinetic", tr("Kinetic"), kinetic),
            Part("heat", tr("Dissipated"), dissipated),
        ]

    def energy_stack(self, state: S) -> EnergyBars | None:
        if not self.options.show_energy:
            return None
        initial, shift = self.simulation.initial_energy, self.potential_shift(self.model)
        return stacked(self.energy_parts(state), initial, shift)

    # Words and numbers

    def body_name(self, body: int) -> str:
        """What one of several bodies is called. `body` counts from 0."""
        return _ball_name(body)

    @abstractmethod
    def readouts(self, instant: Instant[M, S]) -> list[Readout]:
        """Asked for in every frame."""

    @abstractmethod
    def describe(self, state: S) -> str:
        """The scene in a sentence or two, for a screen reader."""

    @abstractmethod
    def hint(self) -> str:
        """What the user can do now, in a short sentence."""

    def caption(self, instant: Instant[M, S]) -> str:
        """A remark to show beside the picture, such as a magnification."""
        return ""

    def gauges(self, state: S) -> list[Gauge]:
        return []

    def figures(self, instant: Instant[M, S]) -> Sequence[Figure]:
        """Figures beside the time charts. Give the same objects while they have not changed."""
        return ()

    @classmethod
    def event_columns(cls) -> list[Column]:
        """Of the page's event table, after the time and the kind."""
        shown = cls.shown(cls.model_type.event_columns)
        return [column for column in shown if column.name not in cls.uncharted]

    def event_name(self, event: Event, model: M, state: S) -> str:
        """In the page's event table. `state` is from just before it."""
        return dict(self.event_names).get(event.kind, event.kind)

    @abstractmethod
    def announce(self, event: Event) -> str:
        """Words for a screen reader, or "" for an event too small to mention."""

    def is_notable(self, event: Event, model: M, state: S) -> bool:
        """Whether the measuring tools count it. `state` is from just before it."""
        return True

    def also_counts_as(self, event: Event, state: S) -> Sequence[str]:
        """Other kinds of event that the stopwatch takes it for. `state` is from just after it."""
        return ()

    def loudness(self, event: Event) -> float:
        """From 0 (silent) to 1, rising with the event's impulse."""
        return 0.0

    # Pointer and keys

    @abstractmethod
    def handles(self, state: S) -> Sequence[Handle]:
        """Of those under a pointer the nearest is taken; the keyboard starts with the first."""

    def all_handles(self, state: S) -> Sequence[Handle]:
        """The scene's own, and then that of the zero of potential energy."""
        zero = self.zero_line()
        return [*self.handles(state), zero.handle] if zero else self.handles(state)

    @abstractmethod
    def grab(self, handle: str) -> Move[S] | None:
        """Take hold of a handle where it is."""

    @abstractmethod
    def drag(self, handle: str, x: float, y: float) -> Response[S]:
        """Move the held handle as near to a point as it can go."""

    def nudged(self, handle: Handle, right: float, up: float) -> tuple[float, float]:
        """The point that so many presses of the arrow keys drag a handle to."""
        _, bottom, _, top = self.view()
        step = round_step_above((top - bottom) * NUDGE)
        return handle.x + right * step, handle.y + up * step

    @abstractmethod
    def release(self) -> Release[S] | Move[S] | None:
        """Let go of whatever the state holds. It is also called when nothing is held."""

    def drop(self, handle: str) -> Response[S]:
        """The end of a drag."""
        return self.release()

    def can_draw(self) -> bool:
        """Whether a drag on the background holds the `PEN`."""
        return False

    def click(self, handle: str) -> Response[S]:
        """A grab and a release with no drag between them."""
        return None

    def tap(self, x: float, y: float) -> Response[S]:
        """A click or a tap away from every handle."""
        return None

    def has_camera(self) -> bool:
        """Whether drags on the background, arrow keys and the wheel go to `orbit`."""
        return False

    def orbit(self, move: CameraMove) -> Response[S]:
        """Turn or pan the view, and zoom it."""
        return None

    def actions(self, state: S) -> Sequence[Action]:
        return ()

    def act(self, action: str, state: S) -> Response[S]:
        """Do one of the enabled `actions`."""
        return None


AnyScene: TypeAlias = Scene[Any, Any, Any]
