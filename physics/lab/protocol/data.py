"""The Data panel's channels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, TypedDict

from physics.parameters.inputs import Options
from physics.scenes.dashboard import Figure
from physics.scenes.shapes import Shape

# An "idle" button has nothing to act on. A "swatch" is named by its colour.
WidgetKind: TypeAlias = Literal["menu", "box", "slider", "button", "idle", "status", "swatch"]
Sequel: TypeAlias = Literal["track", "type"] | None  # what the page does next, after an input


class Widget(NamedTuple):
    """`hint` is a box's placeholder, a slider's value in words, or a button's icon."""

    kind: WidgetKind
    name: str
    label: str
    value: str = ""
    options: Options = ()
    hint: str = ""
    most: int = 0  # a slider counts from 0 to this


@dataclass(frozen=True)
class DataPanelView:
    """`shownName` is that of one of `measurements`, or empty.
    `elsewhere` lists the scenes that can use a table, when this one cannot."""

    fields: Sequence[Widget] = ()
    actions: Options = ()  # the last is the next step
    problem: str = ""
    findings: Options = ()
    notes: Sequence[str] = ()
    has_csv: bool = False
    purpose: str = ""
    advice: str = ""
    elsewhere: Options = ()
    measurements: Options = ()
    shown_name: str = ""
    source: str = ""
    pending: bool = False


class DataReport(NamedTuple):
    title: str
    notes: Sequence[str]
    findings: Options = ()
    plot: str | None = None  # as SVG
    table: Sequence[Sequence[str]] = ()  # its first row has the headings


class MeasuredPoints(NamedTuple):
    """To draw over one column's time chart, with times counted from the release."""

    column: str
    label: str
    time: Sequence[float]
    value: Sequence[float]


@dataclass(frozen=True)
class EditorView:
    """A video's `film` is its width, its height, the frame to show, and whether it plays."""

    file: str
    has_source: bool
    label: str
    hint: str
    keys: Sequence[str]
    problem: str
    rows: Sequence[Sequence[Widget]]
    shapes: Sequence[Shape]
    film: tuple[int, int, int, bool] | None = None
    aim: tuple[float, float] | None = None  # the pixel of the video that is shown enlarged


class DataChannels(TypedDict):
    data: DataPanelView
    dataReports: Sequence[DataReport]
    dataFigures: Sequence[Figure]
    measured: MeasuredPoints | None
