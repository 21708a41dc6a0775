"""The Data panel's channels."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NotRequired, TypedDict

from physics.scenes.dashboard import Figure


class DataField(TypedDict):
    """A menu or, with no options, a box to type in."""

    name: str
    label: str
    value: str
    options: Sequence[tuple[str, str]]
    placeholder: NotRequired[str]


class DataPanelView(TypedDict):
    """`shownName` is that of one of `measurements`, or empty.
    `elsewhere` lists the scenes that can use a table, when this one cannot."""

    purpose: str
    formats: str
    mostBytes: int
    elsewhere: Sequence[tuple[str, str]]
    measurements: Sequence[tuple[str, str]]
    shownName: str
    source: str
    pending: bool
    fields: Sequence[DataField]
    actions: Sequence[tuple[str, str]]
    problem: str
    findings: Sequence[tuple[str, str]]
    notes: Sequence[str]
    hasCsv: bool


@dataclass(frozen=True)
class DataReport:
    """The first row of `table` has the headings."""

    title: str
    plot: str | None = None  # as SVG
    table: Sequence[Sequence[str]] = ()
    findings: Sequence[tuple[str, str]] = ()
    notes: Sequence[str] = ()


class MeasuredPoints(TypedDict):
    """To draw over one column's time chart, with times counted from the release."""

    column: str
    label: str
    time: Sequence[float]
    value: Sequence[float]


class DataChannels(TypedDict):
    data: DataPanelView
    dataReports: Sequence[DataReport]
    dataFigures: Sequence[Figure]
    measured: MeasuredPoints | None
