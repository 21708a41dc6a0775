"""What a user can do with a scene, and what the scene then asks the lab to do."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeAlias

from physics.models.base import S

PEN = "pen"  # what a drag on the background holds, in a scene that can be drawn on
# Ids of actions that the lab does itself, in any scene that offers them.
PREVIOUS_EVENT, NEXT_EVENT = "previous_event", "next_event"


class Handle(NamedTuple):
    """Something that a pointer or the keyboard can take hold of."""

    id: str
    label: str
    x: float
    y: float
    radius: float  # m; the shell widens it to suit a finger


class VelocityArrow(NamedTuple):
    """An arrow whose tip is a handle that sets a body's velocity.

    It starts at the body's rim, so that a slow body and its arrow can each be taken.
    """

    centre: complex  # in the picture
    rim: float  # m from the centre
    scale: float  # m of arrow for 1 m/s
    step: float = 0.1  # m/s for a press of an arrow key; a drag is rounded to a tenth of it

    def tail(self, velocity: complex) -> complex:
        return self.centre + self.rim * (velocity / abs(velocity) if velocity else 1)

    def tip(self, velocity: complex) -> complex:
        return self.tail(velocity) + self.scale * velocity

    def velocity(self, x: float, y: float) -> complex:
        """With the tip dragged to a point. Inside the rim, the body is at rest."""
        reach = complex(x, y) - self.centre
        if abs(reach) <= self.rim:
            return 0j
        exact = reach * (1 - self.rim / abs(reach)) / self.scale
        stops = 10 / self.step
        return complex(round(exact.real * stops) / stops, round(exact.imag * stops) / stops)

    def nudged(self, velocity: complex, right: float, up: float) -> tuple[float, float]:
        """The tip after so many presses of the arrow keys."""
        tip = self.tip(velocity + self.step * complex(right, up))
        return tip.real, tip.imag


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
    dragged: bool = True  # if not, it is as from a control, and may restart the run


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
