"""What the page can ask of a session. A field typed `object` may come from a user's script."""

from collections.abc import Mapping
from typing import Literal, NotRequired, TypeAlias, TypedDict

from physics.models.base import Value
from physics.scenes.handling import Pointer
from physics.scenes.teaching import Diagram
from physics.setups.links import SetupLink


class PlainCommand(TypedDict):
    type: Literal[
        "restart",
        "reset",
        "leave_lesson",
        "undo",
        "redo",
        "play",
        "pause",
        "step",
        "end_replay",
        "page_suspended",
        "release",
        "state",
        "link",
        "save",
        "store",
    ]


class OpenLinkCommand(TypedDict):
    """A bad link changes nothing, unless the lab is `opening` with it: then the rest is used.

    With `onTop`, what the link leaves out stays as it is; but a scene or a preset starts afresh.
    """

    type: Literal["open_link"]
    scene: str
    values: Mapping[str, str]
    paused: NotRequired[bool]
    speed: NotRequired[str]
    start: NotRequired[str]
    opening: NotRequired[bool]
    onTop: NotRequired[bool]


class RestoreCommand(TypedDict):
    """Takes back what "store" gave."""

    type: Literal["restore"]
    text: str


class SceneCommand(TypedDict):
    type: Literal["scene"]
    scene: NotRequired[object]


class PresetCommand(TypedDict):
    type: Literal["preset"]
    preset: NotRequired[object]


class SetCommand(TypedDict):
    """One `value` by `name`, or several `values`. A `gesture`'s edits are one step to undo."""

    type: Literal["set"]
    name: NotRequired[object]
    value: NotRequired[object]
    values: NotRequired[Mapping[str, object]]
    gesture: NotRequired[str]


class AssignCommand(TypedDict):
    """`keys` are a link's: "question", "lock", "hide" and "controls". Those left out stay.

    Each command of one `gesture` takes the place of the one before.
    """

    type: Literal["assign"]
    keys: Mapping[str, str]
    gesture: NotRequired[str]


class SeekCommand(TypedDict):
    """It stops at the end of history, unless it may work `ahead`."""

    type: Literal["seek"]
    ahead: NotRequired[bool]
    time: NotRequired[object]


class SpeedCommand(TypedDict):
    type: Literal["speed"]
    scale: NotRequired[object]


class HandleCommand(TypedDict):
    type: Literal["select", "grab"]
    handle: str


class PointCommand(TypedDict):
    """In metres."""

    type: Literal["drag", "tap", "project"]
    x: object
    y: object


class OrbitCommand(TypedDict):
    type: Literal["orbit"]
    right: float
    up: float
    zoom: float
    pointer: NotRequired[Pointer]
    gesture: NotRequired[str]


class ActCommand(TypedDict):
    type: Literal["act"]
    action: str


class GhostCommand(TypedDict):
    type: Literal["ghost"]
    keep: bool


class WatchCommand(TypedDict):
    """Whether the page shows charts or events, and so wants history."""

    type: Literal["watch"]
    on: bool


class CheckCommand(TypedDict):
    type: Literal["check"]
    index: int


class CsvCommand(TypedDict):
    type: Literal["csv"]
    table: Literal["samples", "events"]
    decimalComma: bool


class PlotCsvCommand(TypedDict):
    """The numbers behind one of the scene's plots, which is named by its id."""

    type: Literal["plot_csv"]
    plot: str
    decimalComma: bool


class PictureCommand(TypedDict):
    """The instant drawn, as SVG. `size` is its width and height in pixels; the `energy` bars
    make it taller. With the `text` of a set-up file, it shows that at its release instead."""

    type: Literal["picture"]
    text: NotRequired[str]
    theme: NotRequired[Literal["light", "dark"]]
    size: NotRequired[tuple[float, float]]
    energy: NotRequired[bool]


class ThumbnailCommand(TypedDict):
    """A picture of a preset, or of the set-up file `text`. Repeat it while its answer is null."""

    type: Literal["thumbnail"]
    scene: str
    preset: NotRequired[str]
    text: NotRequired[str]


class LanguageCommand(TypedDict):
    """`catalogue` is a compiled one; English has none. The reply holds every channel anew."""

    type: Literal["language"]
    catalogue: NotRequired[memoryview]
    decimalSign: NotRequired[str]  # of the reader's region


SessionCommand: TypeAlias = (
    PlainCommand
    | OpenLinkCommand
    | RestoreCommand
    | SceneCommand
    | PresetCommand
    | SetCommand
    | AssignCommand
    | SeekCommand
    | SpeedCommand
    | HandleCommand
    | PointCommand
    | OrbitCommand
    | ActCommand
    | GhostCommand
    | WatchCommand
    | CheckCommand
    | CsvCommand
)


class LabState(TypedDict):
    """`params` are the set-up's but for hidden ones, and `values` are the columns at `time`."""

    scene: str
    time: float
    params: Mapping[str, object]
    values: Mapping[str, Value]


class SessionAnswers(TypedDict):
    """The value of each command that gives one."""

    state: LabState
    thumbnail: Diagram | None
    project: tuple[float, float]
    link: SetupLink
    save: str
    store: str
    csv: str
    plot_csv: str
    picture: str
