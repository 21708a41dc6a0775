"""What the tape, the stopwatch and the probe have in common."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

from physics.book.kinds import AnyKind
from physics.lab.tools.measuring.readings import Reading
from physics.lab.tools.measuring.surface import Surface
from physics.scenes import shapes
from physics.scenes.handling import Handle
from physics.scenes.shapes import Overlaid, Role, Shape, pair

T = TypeVar("T")

GRIP_RADIUS = 10  # px
NO_READING = "–"


class Instrument(ABC):
    """It only ever reads the run. Its handle "measure.NAME-PART" comes to it as `part`."""

    kind: AnyKind  # of its item in the lab book, which is its NAME too
    words = ""  # what it read when it was last drawn, for a screen reader

    def __init__(self, surface: Surface, saved: Any) -> None:
        self.surface, self.saved = surface, saved
        self.content: Any = dict(saved or self.fresh())  # which the book gets after any drag
        self.handles: list[Handle] = []

    @abstractmethod
    def fresh(self) -> Any:
        """The `content` that it is taken out with."""

    @abstractmethod
    def measure(self) -> None:
        """Called with each new `surface`, before any of the methods below."""

    @abstractmethod
    def draw(self, held: str | None) -> Iterator[Overlaid]:
        """It adds its `handles` on the way."""

    @abstractmethod
    def readings(self) -> list[Reading]:
        """For the table of trials. There are none while it waits."""

    @abstractmethod
    def drag(self, part: str, to: complex) -> None:
        """Move a handle, and let it snap."""

    @abstractmethod
    def nudge(self, part: str, presses: complex) -> None:
        """Move it by so many presses of the arrow keys, without snapping."""

    def jump(self, part: str, by: int) -> None:  # noqa: B027
        """Go to the next point that it snaps to, or to the one before."""

    def add_handle(self, part: str, label: str, at: complex, radius: float = GRIP_RADIUS) -> None:
        name = f"measure.{self.kind.name}-{part}".removesuffix("-")
        self.handles.append(Handle(name, label, *pair(at), radius * self.surface.pixel))

    def grip(
        self, role: Role, part: str, label: str, point: complex, beside: complex, is_snapped: bool
    ) -> list[Shape]:
        """A sight on `point`, with its handle so many pixels `beside` it, clear of a finger."""
        self.add_handle(part, label, at := self.surface.inside(point + beside * self.surface.pixel))
        drawn = [
            shapes.line("dial", [pair(point), pair(at)]),
            shapes.circle(role, *pair(at), 0, GRIP_RADIUS),
            shapes.marks("dial", [pair(at)], "dot", 3),
            shapes.marks("dial", [pair(point)], "ring", 6),
        ]
        return [*drawn, shapes.marks(role, [pair(point)], "dot", 3.5)] if is_snapped else drawn

    def snap_marks(self) -> Shape:
        points = (pair(self.surface.place(spot)) for _, spot in self.surface.snaps)
        return shapes.marks("tool", points, "ring", 4)


def neighbour(stops: Sequence[T], present: T, by: int) -> T:
    """The next stop or the one before, going round."""
    if present in stops:
        return stops[(stops.index(present) + by) % len(stops)]
    return stops[0 if by > 0 else -1] if stops else present
