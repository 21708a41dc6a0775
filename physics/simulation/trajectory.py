"""One undisturbed run from its release, kept whole so that results can be read off it."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Generic, NamedTuple

from physics.models.base import TICKS_PER_SECOND, Event, M, S, Work
from physics.simulation.apexes import Apex, apexes_between
from physics.simulation.stepping import Moment, release

# Effort is counted and not timed, so that a heavy run is cut at the same place on every machine.
MOST_EFFORT = 20_000  # events, and pauses inside ticks, of which there is about one a millisecond
HALVINGS = 40  # of a tick, to 1e-14 s


class TimedState(NamedTuple, Generic[S]):
    time: float  # s
    state: S


class Trajectory(Generic[M, S]):
    def __init__(self, model: M) -> None:
        self.model = model
        self.moments: list[Moment[M, S]] = [release(model)]
        self.events: list[Event] = []  # in the order in which the model reports them
        self.complete = False  # nothing new can happen, as against having run out of time

    @property
    def start(self) -> S:
        return self.moments[0].state

    @property
    def end(self) -> S:
        return self.moments[-1].state

    def follow(self, seconds: float, enough: Callable[["Trajectory[M, S]"], bool]) -> Work[None]:
        """Run until all is still or there is `enough`, for at most `seconds` and `MOST_EFFORT`."""
        last, next_question, effort = round(seconds * TICKS_PER_SECOND), 1, 0
        for tick in self.moments[-1].ticks():
            if tick:
                moment, step = tick
                self.moments.append(moment)
                self.events += step.events
                self.complete = self.model.is_still(step.state)
                if moment.tick == next_question:  # ever more seldom: `enough` may read all of it
                    self.complete = self.complete or enough(self)
                    next_question += moment.tick // 4 + 1
            effort += len(step.events) if tick else 1
            if self.complete or effort > MOST_EFFORT or self.moments[-1].tick >= last:
                return
            yield

    def first(self, field: str, *kinds: str, body: int | None = None) -> float | None:
        """A field of the first event of one of these kinds (or of any) that happens to `body`."""
        matching = (
            event
            for event in self.events
            if (not kinds or event.kind in kinds) and (body is None or body in event.bodies)
        )
        return next((getattr(event, field) for event in matching), None)

    def apexes(self, body: int = 0) -> Iterator[Apex[S]]:
        for before, after in pairwise(self.moments):
            yield from apexes_between(before, after, body)

    def timed_states(self) -> Iterator[TimedState[S]]:
        """Each tick's state, and those on both sides of each kink."""
        for moment in self.moments:
            for time, state in moment.knots:
                yield TimedState(time, state)
            yield TimedState(moment.time, moment.state)

    def when(self, between: Callable[[S, S], bool]) -> TimedState[S] | None:
        """The instant just before something first happens, found by bisection with the model.

        `between` says whether it has happened from one state to another, at most a tick later.
        """
        for early, late in pairwise(self.timed_states()):
            if between(early.state, late.state):
                span = late.time - early.time
                for _ in range(HALVINGS if span > 0 else 0):
                    span /= 2
                    middle = self.model.advance(early.state, early.time, span).state
                    if not between(early.state, middle):
                        early = TimedState(early.time + span, middle)
                return early
        return None
