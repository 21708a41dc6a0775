"""What a teacher sets with a set-up to make a lesson of it, and the lessons that come ready."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from physics.models.base import P
from physics.parameters.sets import overlaps

USUAL_TOLERANCE = 0.05


class Variation(NamedTuple):
    """A value that each student has their own of."""

    name: str
    low: float
    high: float


@dataclass(frozen=True)
class Assignment:
    """It is false if it sets nothing. Names are those of parameters and view options.

    A name may be one body's, as "mass_2" is, so ask `parameters.sets.overlaps` what is hidden.
    """

    question: str = ""  # plain text
    locked: tuple[str, ...] = ()  # they cannot be changed
    hidden: tuple[str, ...] = ()  # those of the locked ones whose values are not shown either
    controls: tuple[str, ...] | None = None  # those that are shown, or None for the usual ones
    lesson: str = ""  # the id of the ready lesson that it started as
    id: str = ""  # of a teacher's question; it stays when the wording is mended
    varied: tuple[Variation, ...] = ()  # these are among the hidden ones
    answer: str = ""  # the parameter or result whose value is handed in
    tolerance: float = USUAL_TOLERANCE  # the share by which that may be off
    sweep: bool = True  # if not, nothing gives results but the student's own measuring
    scatter: float = 0.0  # the relative standard deviation of a release

    def __bool__(self) -> bool:
        return bool(self.question or self.locked or self.answer or self.scatter or not self.sweep)

    def nominal(self, params: P) -> P:
        """With defaults in the place of the hidden values, so that nothing follows from those."""
        if not self.hidden:
            return params
        names = (name for name in params.values() if overlaps(name, self.hidden))
        return replace(params, **{name: getattr(type(params), name) for name in names})


class ReadyLesson(NamedTuple):
    id: str  # links name it, so it never changes
    title: str
    summary: str  # what there is to find out, in a sentence that does not give it away
    question: str
    values: Mapping[str, object]
    lock: tuple[str, ...]
    controls: tuple[str, ...]
    plot: tuple[str, str]  # the columns of the trials that the question has students plot: x, y
    hide: tuple[str, ...] = ()
    homework: Mapping[str, object] = {}  # a link's keys for it, such as `vary` and `answer`
