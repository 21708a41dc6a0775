"""The commands and channels of sounds and videos, which the Data panel shows."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

from physics.lab.protocol.data import DataCsvCommand

Pixel: TypeAlias = tuple[float, float]  # x and y from a video's top left corner


class CheckRecordingCommand(TypedDict):
    """Refuses a file that is past the limits, before it is decoded."""

    type: Literal["sound.check", "video.check"]
    size: int
    seconds: float


class LoadSoundCommand(TypedDict):
    """One channel of 32-bit floats."""

    type: Literal["sound.load"]
    hash: str
    rate: int
    samples: memoryview


class OpenSoundCommand(TypedDict):
    """Shows the sound that was last loaded, and adds it to the book if it is new."""

    type: Literal["sound.open"]
    name: str


class SetClicksCommand(TypedDict):
    type: Literal["sound.set_clicks"]
    clicks: Sequence[float]


class OutlineCommand(TypedDict):
    """Gives the waveform's greatest size in each column, as a share of the greatest of all."""

    type: Literal["sound.outline"]
    start: float
    end: float
    columns: int


class PlainSoundCommand(TypedDict):
    type: Literal["sound.example", "sound.find"]


SoundCommand: TypeAlias = (
    CheckRecordingCommand
    | LoadSoundCommand
    | OpenSoundCommand
    | SetClicksCommand
    | OutlineCommand
    | PlainSoundCommand
)


class FirstFieldCommand(TypedDict):
    """The brightness of pairs of successive frames. Gives null unless the video is interlaced."""

    type: Literal["video.first_field"]
    width: int
    height: int
    pixels: memoryview


class BeginVideoCommand(TypedDict):
    """Then come the frames to survey, "prepare", every frame to examine, and "find"."""

    type: Literal["video.begin"]
    hash: str
    name: str
    width: int
    height: int
    times: Sequence[float]


class VideoFrameCommand(TypedDict):
    """RGBA, at the size that the plan gave."""

    type: Literal["video.survey", "video.examine"]
    frame: int
    pixels: memoryview


class VideoPlaceCommand(TypedDict):
    """To "follow" the ball that is at `place`; it is repeated until it answers true.
    To "mark" the ball at `place`, or nowhere."""

    type: Literal["video.follow", "video.mark"]
    frame: int
    place: Pixel | None


class TrimCommand(TypedDict):
    type: Literal["video.trim"]
    first: int
    last: int


class ScaleCommand(TypedDict):
    """As typed: the length between up to two `ends`, or with null the ball's diameter."""

    type: Literal["video.scale"]
    centimetres: str
    ends: Sequence[Pixel] | None


class ReopenVideoCommand(TypedDict):
    """Shows the book's measurement of this video. Answers false if it has none."""

    type: Literal["video.reopen"]
    hash: str


class PlainVideoCommand(TypedDict):
    """To "prepare", and to "find" the ball, is repeated until it answers true."""

    type: Literal["video.prepare", "video.find", "video.cancel", "video.example"]


VideoCommand: TypeAlias = (
    CheckRecordingCommand
    | FirstFieldCommand
    | BeginVideoCommand
    | VideoFrameCommand
    | VideoPlaceCommand
    | TrimCommand
    | ScaleCommand
    | ReopenVideoCommand
    | DataCsvCommand
    | PlainVideoCommand
)


class TrackingPlan(TypedDict):
    width: int
    height: int
    surveyed: Sequence[int]


class ExampleFilm(TypedDict):
    """What the page paints as a video."""

    width: int
    height: int
    floor: float
    radius: float
    times: Sequence[float]
    places: Sequence[Pixel]


RecordingAnswers = TypedDict(
    "RecordingAnswers",
    {
        "sound.outline": Sequence[float],
        "video.first_field": int | None,
        "video.begin": TrackingPlan,
        "video.prepare": bool,
        "video.reopen": bool,
        "video.find": bool,
        "video.follow": bool,
        "video.csv": str,
        "video.example": ExampleFilm,
    },
)


class SoundView(TypedDict):
    hash: str
    file: str
    isLoaded: bool
    duration: float
    clicks: Sequence[float]
    problem: str


class VideoView(TypedDict):
    """`marks` and `model` have an entry for each frame. `scale` is in metres a pixel.
    It `canFollow` a ball once the tracker has seen every frame."""

    hash: str
    file: str
    width: int
    height: int
    times: Sequence[float]
    canFollow: bool
    marks: Sequence[Pixel | None]
    model: Sequence[Pixel | None]
    radius: float | None
    first: int
    last: int
    centimetres: float | None
    ruler: Sequence[Pixel] | None
    scale: float | None
    problem: str


class RecordingChannels(TypedDict):
    """Each is null unless the measurement that is shown is such a recording."""

    sound: SoundView | None
    video: VideoView | None
