"""The channel of the tape, the stopwatch and the probe."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, NotRequired, TypeAlias, TypedDict

InstrumentName: TypeAlias = Literal["tape", "stopwatch", "probe"]
# "waiting" is for the key event that starts it, and "finished" is at the one that stops it.
StopwatchPhase: TypeAlias = Literal["waiting", "running", "stopped", "finished"]


class Trigger(NamedTuple):
    """The `nth` of a kind of key event: to start, from the release; to stop, from the start."""

    kind: str
    nth: int


class TapeReading(TypedDict):
    """In metres. There is none while the run has not reached what an end is fastened to."""

    length: float | None
    words: str


class StopwatchReading(TypedDict):
    """In seconds. `kinds` are those that a trigger can have, with their names."""

    phase: StopwatchPhase
    elapsed: float | None
    words: str
    start: Trigger
    stop: Trigger
    kinds: Sequence[tuple[str, str]]


class ProbeValues(TypedDict):
    """In SI units. At a blow, a list has the values before it and after it."""

    time: float
    x: float
    height: float  # or y, where that is no height
    vx: Sequence[float]
    vy: Sequence[float]
    spin: Sequence[float]
    speed: Sequence[float]
    kinetic: NotRequired[Sequence[float]]
    potential: NotRequired[float]


class ProbeReading(TypedDict):
    values: ProbeValues | None
    words: str


class InstrumentReadings(TypedDict):
    """Of those that are out. `words` are for a screen reader."""

    tape: NotRequired[TapeReading]
    stopwatch: NotRequired[StopwatchReading]
    probe: NotRequired[ProbeReading]
