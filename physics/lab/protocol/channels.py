"""What a session tells the page. A channel is sent only when it has changed."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypeAlias, TypedDict

from physics.parameters.inputs import Input, Options
from physics.parameters.readings import Reading
from physics.scenes.assignments import Assignment
from physics.scenes.dashboard import Figure, Gauge, Readout, TimeChart
from physics.scenes.energy import EnergyBars
from physics.scenes.handling import Action, Handle
from physics.scenes.shapes import Box, Shape
from physics.scenes.teaching import Finding, Science


class Control(TypedDict):
    """A derived parameter and the one that it stands for are each other's `partner`."""

    name: str
    label: str
    help: str
    unit: str
    group: str
    featured: bool
    input: Input
    partner: str | None


class SceneInfo(TypedDict):
    """All that stays the same while a scene is open. A question puts its theory away."""

    name: str
    title: str
    controls: Sequence[Control]
    presets: Options  # ids and titles
    lessons: Sequence[tuple[str, str, str]]  # ids, titles and summaries
    isRecorded: bool  # in charts and a table of events, or else left to the student to measure
    charts: Sequence[TimeChart]
    phase: tuple[str, str]
    exportedPlots: Sequence[tuple[str, str]]
    eventHeadings: Sequence[str]
    science: Science
    checks: Sequence[tuple[str, str]]  # titles and methods


class Settings(TypedDict):
    """The set-up, wherever the timeline stands.

    `opening` changes when a whole set-up is opened rather than edited, and `revision` whenever the
    undo history does. `functions` are the parameters that hold a user's Python function. `preset`
    is the one that these values are, and `lesson` is its lesson while that is true of the run
    shown. If that run is not the set-up's own, `remark` says how. A control that does not apply
    to the set-up has no entry in `values`, and one whose value is hidden has null. A list has an
    entry NAME_K for each body, and NAME if one control can set them all. `own` has the last
    value, such as a track, that the user typed or drew for a control.
    """

    opening: int
    revision: int
    canUndo: bool
    canRedo: bool
    values: Mapping[str, object]
    locks: Mapping[str, Literal["locked", "hidden"]]
    limits: Mapping[str, tuple[float, float]]
    readings: Mapping[str, Reading]
    own: Mapping[str, str]
    functions: Sequence[str]
    preset: str | None
    takeaway: str
    remark: str
    assignment: Assignment | None
    lessonTitle: str  # a ready lesson's


# How soon the page should call again: every frame, now and then, or only on input.
Activity: TypeAlias = Literal["running", "resting", "stopped"]
# The share of the asked speed that is reached, and what is to blame.
Slowdown: TypeAlias = tuple[float, Literal["setup", "computer"]]


class Status(TypedDict):
    activity: Activity
    playing: bool
    scale: float
    slowdown: Slowdown | None
    replaying: bool
    held: str | None
    selected: str | None
    camera: bool
    drawing: bool


class Timeline(TypedDict):
    """Seconds. `time` is that of the picture."""

    time: float
    start: float
    end: float
    released: float
    lastMotion: float


class Ledger(TypedDict):
    """Joules. Each bar has its label."""

    bars: Sequence[tuple[str, float]]
    supplied: float
    error: float


class CheckResult(TypedDict):
    status: Literal["idle", "running", "pass", "fail"]
    # Each with its error, which is null if no number was measured, and whether it passed.
    findings: Sequence[tuple[Finding, float | None, bool]]


class FlatColumn(TypedDict):
    """One series of numbers. `family` is the model's column, which may have one for each body."""

    name: str
    label: str
    unit: str
    family: str


class EventRow(TypedDict):
    """`kind` is in words. `cells` stand under the scene's `eventHeadings`."""

    time: float
    kind: str
    cells: Sequence[float | str]


class HistoryNews(TypedDict):
    """Rows and events to add. With `columns`, they replace all that came before."""

    columns: NotRequired[Sequence[FlatColumn]]
    rows: Sequence[Sequence[float]]
    events: Sequence[EventRow]


class Happening(TypedDict):
    """An event that has just been played, with its public fields."""

    event: Mapping[str, float | str]
    words: str
    loudness: float


class SessionChannels(TypedDict):
    """`ghost` says how the ghost's set-up differs, and is null without one."""

    scene: SceneInfo
    settings: Settings
    status: Status
    timeline: Timeline
    view: Box
    scenery: Sequence[Shape]
    foreground: Sequence[Shape]
    picture: Sequence[Shape]
    ghostPicture: Sequence[Shape]
    overlay: Sequence[Shape]
    handles: Sequence[Handle]
    actions: Sequence[Action]
    gauges: Sequence[Gauge]
    energy: EnergyBars | None
    readouts: Sequence[Readout]
    caption: str
    description: str
    hint: str
    ghost: str | None
    ledger: Ledger | None
    figures: Sequence[Figure]
    checks: Sequence[CheckResult]
    history: HistoryNews
    ghostHistory: HistoryNews
    happened: Sequence[Happening]
