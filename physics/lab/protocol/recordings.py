"""The commands and channels of sounds and videos, which the Data panel shows."""

from collections.abc import Sequence
from typing import Literal, TypeAlias, TypedDict

Pixel: TypeAlias = tuple[float, float]  # x and y from a video's top left corner


class CheckRecordingCommand(TypedDict):
    """Refuses a file that is past the limits, before it is decoded."""

    type: Literal["sound.check", "video.check"]
    size: int
    seconds: float


class OpenSoundCommand(TypedDict):
    """One channel of 32-bit floats."""

    type: Literal["sound.open"]
    name: str
    rate: int
    samples: memoryview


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
    CheckRecordingCommand | OpenSoundCommand | SetClicksCommand | OutlineCommand | PlainSoundCommand
)


class FirstFieldCommand(TypedDict):
    """The brightness of pairs of successive frames. Gives null unless the video is interlaced."""

    type: Literal["video.first_field"]
    width: int
    height: int
    pixels: memoryview


class BeginVideoCommand(TypedDict):
    """Then come the frames to survey, "prepare", every frame to examine, and "follow"."""

    type: Literal["video.begin"]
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
    """To "follow" the ball that is at `place`, or any; it is repeated until it answers true.
    To "mark" the ball at `place`, or nowhere."""

    type: Literal["video.follow", "video.mark"]
    frame: int
    place: Pixel | None


class TrimCommand(TypedDict):
    type: Literal["video.trim"]
    first: int
    last: int


class ScaleCommand(TypedDict):
    """The length between `ends`, or without them the ball's diameter, as typed. "" is no scale."""

    type: Literal["video.scale"]
    centimetres: str
    ends: tuple[Pixel, Pixel] | None


class TrackCsvCommand(TypedDict):
    type: Literal["video.csv"]
    decimalComma: bool


class PlainVideoCommand(TypedDict):
    """To "prepare" is repeated until it answers true."""

    type: Literal["video.prepare", "video.cancel", "video.example"]


VideoCommand: TypeAlias = (
    CheckRecordingCommand
    | FirstFieldCommand
    | BeginVideoCommand
    | VideoFrameCommand
    | VideoPlaceCommand
    | TrimCommand
    | ScaleCommand
    | TrackCsvCommand
    | PlainVideoCommand
)


class TrackingPlan(TypedDict):
    width: int
    height: int
    surveyed: Sequence[int]


class ExampleFilm(TypedDict):
    """What the page paints as a video. `centimetres` is the ball's diameter."""

    name: str
    width: int
    height: int
    floor: float
    radius: float
    centimetres: float
    times: Sequence[float]
    places: Sequence[Pixel]


RecordingAnswers = TypedDict(
    "RecordingAnswers",
    {
        "sound.outline": Sequence[float],
        "video.first_field": int | None,
        "video.begin": TrackingPlan,
        "video.prepare": bool,
        "video.follow": bool,
        "video.csv": str,
        "video.example": ExampleFilm,
    },
)


class SoundView(TypedDict):
    duration: float
    clicks: Sequence[float]
    problem: str


class VideoView(TypedDict):
    """`marks` and `model` have an entry for each frame. `scale` is in metres a pixel."""

    marks: Sequence[Pixel | None]
    model: Sequence[Pixel | None]
    radius: float | None
    first: int
    last: int
    scale: float | None
    problem: str


class RecordingChannels(TypedDict):
    """Each is null unless the Data panel's table comes from such a recording."""

    sound: SoundView | None
    video: VideoView | None
