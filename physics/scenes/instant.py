"""The one instant that a frame's picture and all of its numbers are of."""

from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple, TypeAlias

from physics.models.base import Event, M, S
from physics.simulation.timeline import Simulation


class GhostInstant(NamedTuple, Generic[M, S]):
    """The ghost, at the same time since its release."""

    simulation: Simulation[M, S]  # its undisturbed run from t = 0, a few seconds ahead of this
    state: S
    label: str  # how its set-up differs


class Instant(NamedTuple, Generic[M, S]):
    time: float  # s; it may lie inside the tick after `Simulation.now`
    state: S
    events: Callable[[], Iterator[Event]]  # from the release up to `time`, the latest first
    real_time: bool = False  # whether the scene is playing at full speed
    ghost: GhostInstant[M, S] | None = None


AnyInstant: TypeAlias = Instant[Any, Any]
