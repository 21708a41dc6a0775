"""The plain records in which a scene describes itself to the shell."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

from physics.models.base import Work
from physics.specs import Toggle


def layer(label: str, help: str) -> Toggle:
    """The view option that shows or hides one part of the picture."""
    return Toggle(label, help, group="Layers")


class Preset(NamedTuple):
    title: str
    lesson: str  # the one thing that it teaches, in a sentence
    values: Mapping[str, Any]  # parameters and view options that differ from the defaults


class Handle(NamedTuple):
    """Something that a pointer or the keyboard can take hold of."""

    id: str
    label: str
    x: float
    y: float
    radius: float  # m; the shell widens it to suit a finger


class Action(NamedTuple):
    """A button on the scene."""

    id: str
    label: str
    key: str = ""  # a KeyboardEvent.key, perhaps after "Ctrl+" or "Ctrl+Shift+"
    enabled: bool = True
    pressed: bool | None = None  # for a button that stays down


class Replay(NamedTuple):
    """An action's request to show a stretch of history in slow motion."""

    start: float  # s
    end: float  # s
    scale: float  # simulated seconds to one of the wall clock


class Readout(NamedTuple):
    label: str
    value: float | str
    unit: str = ""
    decimals: int = 3  # very small and very large numbers are shown with an exponent
    featured: bool = False  # shown over the scene as well as in the table


class Gauge(NamedTuple):
    """A bar over the scene, from zero to `full`."""

    label: str
    value: float
    full: float
    unit: str


class Chart(NamedTuple):
    """Columns of one unit against time."""

    id: str
    title: str
    columns: tuple[str, ...]


class Series(NamedTuple):
    label: str
    y: Sequence[float | None]
    style: Literal["line", "points"] = "line"


class Plot(NamedTuple):
    """A finished figure. `x` never decreases, and the axis labels include their units."""

    id: str
    title: str
    x_label: str
    y_label: str
    x: Sequence[float]
    series: Sequence[Series]


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]


class Equation(NamedTuple):
    tex: str
    meaning: str


class Science(NamedTuple):
    simulated: Sequence[str]  # paragraphs
    equations: Sequence[Equation]
    left_out: Sequence[str]
    to_try: tuple[str, str, str]


class Finding(NamedTuple):
    """One comparison made by a model check."""

    label: str
    measured: float
    expected: float
    unit: str
    tolerance: float
    relative: bool = True

    @property
    def error(self) -> float:
        difference = abs(self.measured - self.expected)
        return difference / abs(self.expected) if self.relative else difference

    @property
    def passed(self) -> bool:
        return self.error <= self.tolerance


class Check(NamedTuple):
    """An experiment, run by the solver that moves the scene, against a known result."""

    title: str
    method: str
    run: Callable[[], Work[Sequence[Finding]]]
