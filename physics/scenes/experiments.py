"""Running a model inside a model check, a little at a time."""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, TypeAlias

from physics.models.base import TICKS_PER_SECOND, Event, Model, S, Work
from physics.simulation.ledger import total_energy
from physics.simulation.stepping import release

Until: TypeAlias = Callable[[list[Event]], bool] | None  # of the events so far


class Outcome(NamedTuple, Generic[S]):
    state: S
    events: list[Event]  # in order of time
    initial_energy: float  # J
    worst_books: float  # J: the value of energy + dissipated that strayed furthest from it


def observe(model: Model[Any, S], seconds: float, until: Until = None) -> Work[Outcome[S]]:
    """Run from the release, tick by tick as the scene does, for `seconds` or `until` satisfied."""
    start = release(model)
    initial = worst = total_energy(model, start.state)
    events: list[Event] = []
    for tick in start.ticks():
        if tick:
            moment, step = tick
            events += step.events
            books = sum(model.energies(step.state))
            if not abs(books - initial) <= abs(worst - initial):  # also if it is NaN
                worst = books
            if moment.tick >= round(seconds * TICKS_PER_SECOND) or (until and until(events)):
                break
        yield
    return Outcome(step.state, sorted(events, key=lambda event: event.time), initial, worst)
