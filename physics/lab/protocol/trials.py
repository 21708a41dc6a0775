"""The Trials panel's channels."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, TypedDict

from physics.book.trials import FitKind

ColumnKind: TypeAlias = Literal["input", "prediction", "result", "entered", "formula"]


@dataclass
class ColumnView:
    """It has `cells` if it is `shown`, or is an input that varies, which the sheet must show."""

    name: str
    kind: ColumnKind
    heading: str
    shown: bool
    plottable: bool
    cells: Sequence[float | str | None]


class Coefficient(NamedTuple):
    """`text` has both numbers. The `uncertainty` is 0 without scatter, or null if unknown."""

    label: str
    text: str
    value: float
    uncertainty: float | None


class TrialSeries(NamedTuple):
    """The `label` is empty if it has all points. `sign` and `colour` are those of its marks."""

    label: str
    sign: str
    colour: str
    coefficients: Sequence[Coefficient] = ()
    means: Sequence[str] = ()


@dataclass
class TrialGraph:
    x: str
    y: str
    logarithmic: bool
    fit: FitKind
    equation: str
    series: Sequence[TrialSeries]
    notes: Sequence[str]
    pictures: Mapping[str, str]  # as SVG, for each place that "trials.resize" gave a size


@dataclass
class TrialsView:
    ids: Sequence[str]
    columns: Sequence[ColumnView]
    constants: str
    notes: Sequence[str]
    graph: TrialGraph | None


class SweepOffer(NamedTuple):
    """A parameter that can be varied, with a range to start from."""

    name: str
    heading: str
    first: float
    last: float
    trials: int
    logarithmic: bool


class TrialsChannels(TypedDict):
    trials: TrialsView | None  # of the present scene and lesson; None while a long one is opened
    prediction: str
    sweepOffers: Sequence[SweepOffer]
    trialProgress: tuple[int, int, str]  # done, asked for, and why one was left out
