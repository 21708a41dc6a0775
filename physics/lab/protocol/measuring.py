"""The channel of the stopwatch's controls."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias, TypedDict

# "waiting" is for the key event that starts it, and "finished" is at the one that stops it.
StopwatchPhase: TypeAlias = Literal["waiting", "running", "stopped", "finished"]


class Trigger(NamedTuple):
    """The `nth` of a kind of key event: to start, from the release; to stop, from the start."""

    kind: str
    nth: int


class StopwatchControls(TypedDict):
    phase: StopwatchPhase
    start: Trigger
    stop: Trigger
    kinds: Sequence[tuple[str, str]]  # that a trigger can have, with their names
