"""How a scene declares the results of a run: for the table of trials, and for `Run.results`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import chain
from typing import Any, Generic, TypeAlias

from physics.models.base import M, S, Value, Work
from physics.parameters.sets import Parameters
from physics.simulation.trajectory import Trajectory

# A bool is a yes or a no, a tuple has a number for each body, and None did not occur in the run.
ResultValue: TypeAlias = Value | bool | None
Found: TypeAlias = Iterator[tuple[str, ResultValue]]  # by name, those that occurred


@dataclass(frozen=True)
class ResultSpec(Generic[M, S]):
    name: str  # not that of a parameter, since both head columns of one table
    label: str
    unit: str
    find: Callable[[Trajectory[M, S]], ResultValue] | None = None  # None: `Results.together` does
    _: KW_ONLY
    featured: bool = False  # the table shows it without being asked
    micro: bool = False  # the page shows it in millionths of its unit
    restates: tuple[str, ...] = ()  # parameters that it would give away, if a lesson hid them
    tabled: bool = True  # if not, it is for Python alone, since an input's column has it
    warning: bool = False  # the table shows it as soon as it is true of a trial
    # A sentence on why, with these parameters, a fit will not find the textbook's law.
    caution: Callable[[Parameters], str] = lambda _: ""


class Measurement(ResultSpec[M, S]):
    """A result that a student could take too, so a lesson with a hidden value keeps it."""


@dataclass(frozen=True)
class Results(Generic[M, S]):
    specs: Sequence[ResultSpec[M, S]]
    seconds: float  # the longest that a run is followed for
    # Whether every result that will ever be known is known by now.
    enough: Callable[[Trajectory[M, S]], bool] = lambda _: False
    # The (x, y) to plot when a parameter varies. The first parameter is offered for a sweep.
    plots: Mapping[str, tuple[str, str]] = field(default_factory=dict)
    # The ends that a parameter's sweep starts with, where its whole range would be a poor choice.
    sweeps: Mapping[str, tuple[float, float]] = field(default_factory=dict)
    # Finds the results that have no `find` of their own, since they share a search.
    together: Callable[[Trajectory[M, S]], Found] = lambda _: iter(())

    def find(self, model: M) -> Work[dict[str, ResultValue]]:
        trajectory: Trajectory[M, S] = Trajectory(model)
        yield from trajectory.follow(self.seconds, self.enough)
        found = dict.fromkeys(spec.name for spec in self.specs)
        alone = ((spec.name, spec.find(trajectory)) for spec in self.specs if spec.find)
        for name, value in chain(self.together(trajectory), alone):
            found[name] = value
            yield
        return found


AnyResults: TypeAlias = Results[Any, Any]


def of_first(field: str, *kinds: str) -> Callable[[Trajectory[Any, Any]], ResultValue]:
    """Finds a field of the first event of one of these kinds, or of any kind."""
    return lambda trajectory: trajectory.first(field, *kinds)
