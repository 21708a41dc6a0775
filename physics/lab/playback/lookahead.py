"""Ticks that are worked out ahead, over as many frames as they take."""

import math
from collections import deque
from collections.abc import Sequence
from time import perf_counter

from physics.models.base import Event, Step, T, Work
from physics.simulation.stepping import AnyMoment

FORECAST_TICKS = 120


def work_until(work: Work[T], deadline: float) -> T | None:
    """The result, or None if `perf_counter` reaches `deadline` first. Some work is always done."""
    try:
        next(work)
        while perf_counter() < deadline:
            next(work)
    except StopIteration as done:
        result: T = done.value
        return result
    return None


class Lookahead:
    """The tick after one moment."""

    def __init__(self, moment: AnyMoment) -> None:
        self.moment = moment
        self._work = moment.step_in_parts()
        self._step: Step[object] | None = None
        self._announced = -math.inf  # s

    def step(self, deadline: float) -> Step[object] | None:
        self._step = self._step or work_until(self._work, deadline)
        return self._step

    @property
    def events(self) -> Sequence[Event]:
        return self._step.events if self._step else ()

    def state(self, offset: float, deadline: float) -> object | None:
        """The state `offset` seconds into the tick. It is only shown, and never built upon."""
        step = self.step(deadline)
        return self.moment.state_at(offset, step) if step else None

    def announce(self, until: float) -> list[Event]:
        """The tick's events up to a time, each of them once."""
        if due := [event for event in self.events if self._announced < event.time <= until]:
            self._announced = until
        return due


class Forecast:
    """The ticks that come next if nothing disturbs the run.

    They are worked out in each frame's spare time, which spreads a clack over many frames.
    """

    def __init__(self) -> None:
        self._ticks: deque[Lookahead] = deque()

    def tick_after(self, moment: AnyMoment) -> Lookahead:
        if not self._ticks or self._ticks[0].moment is not moment:
            self._ticks = deque([Lookahead(moment)])
        return self._ticks[0]

    def move_on(self, moment: AnyMoment) -> None:
        """The first tick has become history, and has led to `moment`."""
        self._ticks.popleft()
        if self._ticks and self._ticks[0].moment.state is moment.state:
            self._ticks[0].moment = moment

    def extend(self, moment: AnyMoment, deadline: float) -> None:
        self.tick_after(moment)
        while len(self._ticks) < FORECAST_TICKS and perf_counter() < deadline:
            last = self._ticks[-1]
            if (step := last.step(deadline)) is None:
                return
            self._ticks.append(Lookahead(last.moment.after(step)))
