"""How the tape, the stopwatch and the probe were left. Lengths are in metres, times in seconds."""

from typing import Literal, NotRequired, TypeAlias, TypedDict, final

from physics.book.kinds import Kind
from physics.parameters.specs import Number


@final
class OnBody(TypedDict):
    body: int  # from 0


@final
class OnTrail(TypedDict):
    body: int
    age: float  # since the release


@final
class AtKeyEvent(TypedDict):
    kind: str
    number: int  # from 1
    party: NotRequired[int]  # which of the bodies that it names, from 0


@final
class OnLevel(TypedDict):
    """On the zero of height, or of potential energy. With no `x`, plumb with the other end."""

    of_energy: bool
    x: float | None


@final
class AtSpot(TypedDict):
    x: float
    y: float


Anchor: TypeAlias = OnBody | OnTrail | AtKeyEvent
Fixing: TypeAlias = Anchor | OnLevel | AtSpot
InstrumentName: TypeAlias = Literal["tape", "stopwatch", "probe"]


class StoredTape(TypedDict):
    start: Fixing
    end: Fixing


class StoredProbe(TypedDict):
    anchor: Anchor


class StoredStopwatch(TypedDict):
    start: AtKeyEvent
    stop: AtKeyEvent
    place: AtSpot  # in shares of the view's width and height
    reading: float | None  # one that a hand had a part in, which no new run would repeat


_LIMIT = 1e9
_LEAST = {"body": 0, "party": 0, "number": 1, "reading": 0}


def _check(subject: str, content: object) -> None:
    for name, value in content.items() if isinstance(content, dict) else ():
        if type(value) in (int, float):
            Number(name, "", low=_LEAST.get(name, -_LIMIT), high=_LIMIT).read(name, value)
        _check(subject, value)


# For the whole book, as they follow the user from scene to scene.
OUT = Kind("instruments", list[InstrumentName], is_work=False)
# By scene.
TAPE = Kind("tape", StoredTape, is_work=False, check=_check)
STOPWATCH = Kind("stopwatch", StoredStopwatch, is_work=False, check=_check)
PROBE = Kind("probe", StoredProbe, is_work=False, check=_check)
