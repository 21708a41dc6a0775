"""What a user can do with a scene, and what the scene then asks the lab to do."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeAlias, TypeVar

S = TypeVar("S")

PEN = "pen"  # what a drag on the background holds, in a scene that can be drawn on


class Handle(NamedTuple):
    """Something that a pointer or the keyboard can take hold of."""

    id: str
    label: str
    x: float
    y: float
    radius: float  # m; the shell widens it to suit a finger


class Action(NamedTuple):
    """A button beside the picture."""

    id: str
    label: str
    key: str = ""  # a KeyboardEvent.key
    enabled: bool = True
    pressed: bool | None = None  # for a button that stays down


class Pointer(NamedTuple):
    """Where a pointer is, in heights of the canvas from its centre."""

    right: float
    up: float
    aspect: float  # the canvas's width over its height


class CameraMove(NamedTuple):
    """A drag, in heights of the canvas, and a factor to zoom by."""

    right: float
    up: float
    zoom: float
    pointer: Pointer | None  # None from the keys


class Consequences(NamedTuple):
    """What an edit brings with it, beyond what its parameters declare."""

    values: Mapping[str, object] = {}  # further changes
    restarts: bool = False


class Move(NamedTuple, Generic[S]):
    """Put the bodies into a state. The set-up stays as it is."""

    state: S


class Release(NamedTuple, Generic[S]):
    """Let the bodies go in a state, and note the parameters that repeat this release."""

    state: S
    values: Mapping[str, object]


class Change(NamedTuple):
    """Edit the set-up under the moving bodies."""

    values: Mapping[str, object]


class Restart:
    """Run the set-up again from its release."""


@dataclass(frozen=True)
class Replay:
    """Show a stretch of the run in slow motion. A scene's subclass may note what it is of."""

    start: float  # s
    end: float  # s
    scale: float  # simulated seconds to one of the wall clock
    restarts: bool = False  # the times are those of the run after a restart


Response: TypeAlias = Move[S] | Release[S] | Change | Restart | Replay | None
