"""What every model is: parameters, an immutable state, and a pure step from state to state."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Generator, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from physics.parameters.sets import Parameters

TICKS_PER_SECOND = 120
TICK = 1 / TICKS_PER_SECOND  # s of simulated time, in every scene

P = TypeVar("P", bound=Parameters)
S = TypeVar("S")
T = TypeVar("T")

# Long work that yields every millisecond or so, where its caller may stop to draw a frame.
Work: TypeAlias = Generator[None, None, T]
Value: TypeAlias = float | tuple[float, ...]


def finish(work: Work[T]) -> T:
    """Do all of `work` now, and give its result."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result


class Column(NamedTuple):
    name: str
    label: str
    unit: str


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened at one instant. Each model adds the fields in its `event_columns`."""

    kind: str
    time: float  # s

    @property
    def bodies(self) -> tuple[int, ...]:
        """Those that it happened to, as indices of `Model.centres`."""
        return (0,)


class Energies(NamedTuple):
    """Joules. `dissipated` is integrated from forces and impulses, never found by subtraction."""

    kinetic: float
    potential: float
    dissipated: float


class Momentum(NamedTuple):
    """A momentum or an impulse."""

    x: float = 0.0  # kg m/s
    y: float = 0.0  # kg m/s
    angular: float = 0.0  # kg m²/s, anticlockwise about the origin


class Centre(NamedTuple):
    """The point of a body that is measured, in the plane of its motion."""

    x: float  # m
    y: float  # m
    vx: float  # m/s
    vy: float  # m/s
    spin: float = 0.0  # rad/s, anticlockwise


class Step(NamedTuple, Generic[S]):
    """What one step gave."""

    state: S
    events: Sequence[Event] = ()
    # (time in s, state) on both sides of each kink in the motion, in order, for exact charts.
    knots: Sequence[tuple[float, S]] = ()
    # The state a given number of seconds into the step. None if a shorter step is as cheap.
    record: Callable[[float], S] | None = None


class Model(ABC, Generic[P, S]):
    """A model never changes once it is made, and nor does a state: history holds them as they are.

    The constructor raises an InputError for a set-up that cannot be built.
    """

    parameters: ClassVar[type[Parameters]]
    columns: ClassVar[tuple[Column, ...]]
    event_columns: ClassVar[tuple[Column, ...]] = ()
    books_momentum: ClassVar[bool] = False  # whether it gives `momentum` and `outside_impulse`
    has_height: bool = True  # whether y points up; on a level track or table it does not

    def __init__(self, params: P) -> None:
        self.params = params

    @abstractmethod
    def start(self) -> S:
        """The state at release."""

    @abstractmethod
    def advance(self, state: S, time: float, duration: float) -> Step[S]:
        """Move `state` on by `duration` seconds. `time` serves only to date the events."""

    def advance_in_parts(self, state: S, time: float, duration: float) -> Work[Step[S]]:
        """The same result as `advance`. A model whose steps can outlast a frame overrides it."""
        yield from ()
        return self.advance(state, time, duration)

    def state_inside(self, step: Step[S], state: S, time: float, offset: float) -> S:
        """`offset` seconds into `step`, which was taken from `state` at `time`."""
        return step.record(offset) if step.record else self.advance(state, time, offset).state

    def cautions(self, step: Step[S]) -> Iterable[str]:
        """Sentences on where a real system would part from the model in this step."""
        return ()

    @abstractmethod
    def energies(self, state: S) -> Energies: ...

    def momentum(self, state: S) -> Momentum:
        """Of all the bodies together."""
        return Momentum()

    def outside_impulse(self, state: S) -> Momentum:
        """What walls and gravity have given so far: summed, never found by subtraction."""
        return Momentum()

    @abstractmethod
    def values(self, state: S) -> tuple[Value, ...]:
        """One value for each of `columns`; a tuple where there is one for each body."""

    def centres(self, state: S) -> Sequence[Centre]:
        """One for each body. This reads the columns x, y, vx and vy, of which y and vy are needed.

        Apexes, and all that the tape and the probe read, come from these.
        """
        named = zip(self.columns, self.values(state), strict=True)
        found = {column.name: value for column, value in named if not isinstance(value, tuple)}
        if not found.keys() >= {"y", "vy"}:
            return ()
        return (Centre(found.get("x", 0.0), found["y"], found.get("vx", 0.0), found["vy"]),)

    def adopt(self, state: S, previous: "Model[P, S]") -> S:
        """Carry a state of `previous` over an edit. The ledger books what that changes."""
        return state

    def is_still(self, state: S) -> bool:
        """Whether nothing will move until the user acts, so that the page may idle."""
        return False


AnyModel: TypeAlias = Model[Any, Any]
M = TypeVar("M", bound=AnyModel)
