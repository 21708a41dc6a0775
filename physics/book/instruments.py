"""How the tape, the stopwatch and the probe were left. Lengths are in metres, times in seconds."""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypeAlias, TypedDict

from physics.book.kinds import Kind
from physics.parameters.specs import Number


class StoredBody(TypedDict):
    body: int  # from 0


class StoredTrailPoint(StoredBody):
    age: float


class StoredKeyEvent(TypedDict):
    kind: str
    number: int  # from 1
    party: NotRequired[int]  # which of the bodies that it names, from 0


class StoredLevel(TypedDict):
    of_energy: bool
    x: float | None


class StoredSpot(TypedDict):
    x: float
    y: float


StoredFixing: TypeAlias = StoredBody | StoredTrailPoint | StoredKeyEvent | StoredLevel | StoredSpot


class StoredTape(TypedDict):
    start: StoredFixing
    end: StoredFixing


class StoredProbe(TypedDict):
    anchor: StoredBody | StoredTrailPoint | StoredKeyEvent


class StoredStopwatch(TypedDict):
    start: StoredKeyEvent
    stop: StoredKeyEvent
    place: StoredSpot  # in shares of the view's width and height
    reading: float | None  # one that a hand had a part in, which no new run would repeat


_LIMIT = 1e9
_LEAST = {"body": 0, "party": 0, "number": 1, "reading": 0}


def _check(subject: str, content: object) -> None:
    for name, value in content.items() if isinstance(content, dict) else ():
        if type(value) in (int, float):
            Number(name, "", low=_LEAST.get(name, -_LIMIT), high=_LIMIT).read(name, value)
        _check(subject, value)


# For the whole book, as they follow the user from scene to scene.
OUT: Kind[Sequence[str]] = Kind(
    "instruments", list[Literal["tape", "stopwatch", "probe"]], is_work=False
)
# By scene.
TAPE = Kind("tape", StoredTape, is_work=False, check=_check)
STOPWATCH = Kind("stopwatch", StoredStopwatch, is_work=False, check=_check)
PROBE = Kind("probe", StoredProbe, is_work=False, check=_check)
