"""The channels of sounds and videos, which the Data panel shows."""

from collections.abc import Sequence
from typing import TypeAlias, TypedDict

Pixel: TypeAlias = tuple[float, float]  # x and y from a video's top left corner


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
