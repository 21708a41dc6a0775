"""The ball's heights since its release, for the strobe and the graph."""

import math
from bisect import bisect_left, bisect_right
from collections import deque
from itertools import pairwise
from typing import NamedTuple

from physics.models.ball import Ball, BallState, Mode
from physics.models.base import TICK, TICKS_PER_SECOND
from physics.simulation.apexes import apexes_between
from physics.simulation.stepping import Moment
from physics.simulation.timeline import HISTORY_TICKS, Simulation

LONGEST_SPAN = 90  # s of the graph
# Enough for a full graph at the oldest time that can be gone back to.
KEPT_TICKS = HISTORY_TICKS + LONGEST_SPAN * TICKS_PER_SECOND + 2
KEPT_BOUNCES = 2000


class TracePoint(NamedTuple):
    time: float  # s
    height: float  # m


class Trace:
    """It reads each tick of history once. It keeps what it has read until an edit or a new drop
    replaces that, so the graph of a resting ball outlasts the history."""

    def __init__(self, simulation: Simulation[Ball, BallState]) -> None:
        self._simulation = simulation
        self._edition = self._released = -1
        self._begin(simulation.now)

    def _begin(self, moment: Moment[Ball, BallState]) -> None:
        self._origin = self._seen = moment
        self._start = self._last = moment.tick  # of the first height, and of the last
        self._heights = deque([_height(moment)], KEPT_TICKS)  # one for each tick of flight
        self.landings: list[TracePoint] = []
        self.apexes = [] if moment.state.vy else [TracePoint(moment.time, _height(moment))]
        self._end = moment.time if moment.state.mode is not Mode.FLYING else math.inf

    def _still_holds(self) -> bool:
        """Whether what has been read is of the run that is shown."""
        simulation, seen = self._simulation, self._seen
        now, oldest = simulation.now, simulation.history[0]
        if self._released != now.released or now.tick < self._start:
            return False
        if self._end < oldest.time and now.state.mode is Mode.RESTING:
            return True  # history no longer reaches the drop
        # A hand or an edit replaces the moment that it acts in.
        same_start = self._start < oldest.tick or self._origin is simulation.moment(self._start)
        unhandled = simulation.moment(seen.tick).state.mode is seen.state.mode
        return same_start and unhandled and self._edition == simulation.edition

    def _catch_up(self) -> None:
        simulation = self._simulation
        now = simulation.now
        if not self._still_holds():
            self._begin(simulation.moment(now.released))
        self._edition, self._released = simulation.edition, now.released
        unread = range(max(self._seen.tick, simulation.history[0].tick), now.tick + 1)
        for before, after in pairwise(map(simulation.moment, unread)):
            self._follow(before, after)

    def _follow(self, before: Moment[Ball, BallState], after: Moment[Ball, BallState]) -> None:
        was, mode = before.state.mode, after.state.mode
        if mode is not was and not after.knots:  # a grab or a release
            self._begin(after)
        elif was is Mode.FLYING:
            if before.state.vy > 0 or after.knots:
                tops = apexes_between(before, after)
                self.apexes += [TracePoint(top.time, round(top.y, 5)) for top in tops]
                self.landings += [TracePoint(time, 0.0) for time, _ in after.knots[::2]]
                del self.apexes[:-KEPT_BOUNCES], self.landings[:-KEPT_BOUNCES]
            self._heights.append(_height(after))
            self._last = after.tick
            if mode is not Mode.FLYING:
                self._end = after.knots[-1][0]
        self._seen = after

    def span(self, time: float, state: BallState) -> tuple[float, float]:
        """When the drop that is shown began, and how far its motion has got by `time`     [s]"""
        if state.mode is Mode.HELD:
            return time, time
        self._catch_up()
        return self._start * TICK, min(time, self._end)

    def flashes(self, first: float, last: float, every: int) -> list[TracePoint]:
        """Between two times, at each `every`th tick since the release."""
        start, heights, after = self._start, self._heights, self._last + 1
        skipped = math.ceil((first * TICKS_PER_SECOND - start) / every - 1e-9) * every
        ticks = range(start + skipped, min(int(last * TICKS_PER_SECOND + 1e-9) + 1, after), every)
        return [TracePoint(tick * TICK, heights[tick - after]) for tick in ticks]


def _height(moment: Moment[Ball, BallState]) -> float:
    return round(moment.model.height(moment.state), 5)


def between(points: list[TracePoint], first: float, last: float) -> list[TracePoint]:
    return points[bisect_left(points, (first - 1e-9,)) : bisect_right(points, (last, math.inf))]
