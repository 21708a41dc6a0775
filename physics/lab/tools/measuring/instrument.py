"""What the tape, the stopwatch and the probe have in common."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Generic, NamedTuple, TypeVar

from physics.book.kinds import C, Kind
from physics.lab.tools.measuring.readings import Reading
from physics.lab.tools.measuring.surface import Point, Surface
from physics.scenes import shapes
from physics.scenes.handling import Handle
from physics.scenes.shapes import Overlaid, Role, Shape

R_co = TypeVar("R_co", covariant=True)

PREFIX = "measure."  # of the handles' ids
GRIP_RADIUS = 10  # px
NO_READING = "–"


class Shown(NamedTuple, Generic[R_co]):
    """An instrument in one frame."""

    shapes: Sequence[Overlaid]
    handles: list[Handle]
    reading: R_co


class Instrument(ABC, Generic[R_co, C]):
    """`handle` is an id without its prefix. The run is only ever read."""

    kind: Kind[C]  # of its item in the lab book

    @abstractmethod
    def stored(self) -> C: ...

    @abstractmethod
    def restore(self, content: C) -> None: ...

    @abstractmethod
    def show(self, surface: Surface, held: str | None) -> Shown[R_co]: ...

    @abstractmethod
    def readings(self, surface: Surface) -> list[Reading]:
        """For the table of trials. There are none while it waits."""

    @abstractmethod
    def point(self, surface: Surface, handle: str) -> Point:
        """What the handle moves. A grip stands beside that, so that a finger does not hide it."""

    @abstractmethod
    def drag(self, surface: Surface, handle: str, to: Point) -> None:
        """Move that point, and let it snap."""

    @abstractmethod
    def nudge(self, surface: Surface, handle: str, right: float, up: float) -> None:
        """Move it by so many presses of the arrow keys, without snapping."""

    def jump(self, surface: Surface, handle: str, by: int) -> None:
        """Go to the next point that it snaps to, or to the one before."""


def handle_at(surface: Surface, name: str, label: str, at: Point, radius_px: float) -> Handle:
    return Handle(PREFIX + name, label, *at, radius_px * surface.pixel)


def grip(role: Role, point: Point, at: Point, is_snapped: bool) -> list[Shape]:
    """A sight on `point`, on a stalk from the grip `at` one side of it."""
    drawn = [
        shapes.line("dial", [point, at]),
        shapes.circle(role, *at, 0, GRIP_RADIUS),
        shapes.marks("dial", [at], "dot", 3),
        shapes.marks("dial", [point], "ring", 6),
    ]
    return [*drawn, shapes.marks(role, [point], "dot", 3.5)] if is_snapped else drawn
