"""The Trials panel's channels."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from physics.book.trials import FitKind


class TrialHeading(TypedDict):
    name: str
    heading: str
    shown: bool
    plottable: bool
    editable: bool  # its cells can be typed in
    removable: bool


class TrialWindow(TypedDict):
    """The rows in and near sight, with a cell for each column that is shown."""

    first: int
    ids: Sequence[str]
    rows: Sequence[Sequence[float | str | None]]


class TrialPaper(TypedDict):
    headings: Sequence[str]
    rows: Sequence[Sequence[float | str | None]]


class GraphAxis(TypedDict):
    """On an axis of `yesOrNo`, 1 is yes."""

    name: str
    heading: str
    yesOrNo: bool


class Coefficient(TypedDict):
    """The `uncertainty` is 0 if the points have no scatter, and null if they are too few."""

    label: str
    value: float
    uncertainty: float | None
    text: str  # both of them, with their unit


class Mean(TypedDict):
    """Of repeats. The `bar` is the mean less its standard error, the mean, and the mean plus it."""

    bar: Sequence[tuple[float, float]]
    text: str


class TrialSeries(TypedDict):
    """Points, and the fit to them. The `label` is empty if they are all that there are."""

    label: str
    points: Sequence[tuple[float, float]]
    means: NotRequired[Sequence[Mean]]
    coefficients: Sequence[Coefficient]
    curve: Sequence[tuple[float, float]]


class TrialGraph(TypedDict):
    """`others` are the points that belong to no series."""

    x: GraphAxis
    y: GraphAxis
    logarithmic: bool
    fit: FitKind
    equation: str
    series: Sequence[TrialSeries]
    others: Sequence[tuple[float, float]]
    notes: Sequence[str]


class TrialsView(TypedDict):
    """The table of the present scene and lesson."""

    count: int
    latest: str  # the last row's id
    columns: Sequence[TrialHeading]
    constants: str
    notes: Sequence[str]
    graph: TrialGraph | None
    paper: TrialPaper | None  # while "trials.paper" is on


class SweepOffer(TypedDict):
    """A parameter that can be varied, with a range to start from."""

    name: str
    heading: str
    first: float
    last: float
    count: int
    logarithmic: bool


class TrialProgress(TypedDict):
    """Of the trials that were last asked for. `problem` says why one was left out."""

    done: int
    total: int
    problem: str


class TrialsChannels(TypedDict):
    """The first two are null while a long table is being opened."""

    trials: TrialsView | None
    trialWindow: TrialWindow | None
    prediction: str
    canRecord: bool  # if not, the lesson has students measure
    sweepOffers: Sequence[SweepOffer]
    trialProgress: TrialProgress
