"""The ball's strobe trace. The ball only rises and falls, so the trace is drawn out sideways in
time, like a recorder's paper: the present is at the ball, and the paper stops when the ball does.
"""

import math
from bisect import bisect_left, bisect_right
from collections import deque
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from physics.language import tr, verbatim
from physics.models.ball import Ball, BallState, Mode
from physics.models.base import TICK, TICKS_PER_SECOND
from physics.scenes import shapes
from physics.scenes.ball.frame import FLOOR_FRONT, LABEL_DROP
from physics.scenes.shapes import Align, Box, Shape
from physics.simulation.apexes import apexes_between
from physics.simulation.stepping import Moment
from physics.simulation.timeline import HISTORY_TICKS, Simulation

# The paper holds between so many times of the first fall. Up to the most, a longer run is drawn
# closer together, so that its release stays in view; after that, the past runs off the edge.
LEAST_FALLS, MOST_FALLS = 4.7, 20
SHORTEST_FALL, LONGEST_FALL = 0.05, 3.0  # s
FLASH_TICKS = (1, 3, 6, 12, 24, 60, 120)  # the times between flashes to choose from
MOST_FLASHES = 100
# Enough for a full paper at the oldest time that can be gone back to.
KEPT_TICKS = HISTORY_TICKS + round(MOST_FALLS * LONGEST_FALL * TICKS_PER_SECOND) + 2
KEPT_BOUNCES = 2000
LEFTMOST = 0.35  # of the frame's width; a ball further left than this draws to its right
MOST_TIMES = 4  # numbers on the time scale
MOST_APEXES = 12
LABEL_ROOM = 0.075  # of the frame's height: how far apart two apexes' labels must be, upwards
LABEL_WIDTH = 0.2  # and sideways
APEX_OPACITY = 0.38

BallMoment: TypeAlias = Moment[Ball, BallState]


class TracePoint(NamedTuple):
    time: float  # s
    y: float  # m


class Paper(NamedTuple):
    """Where times lie in the picture."""

    first: float  # s
    last: float  # s; it lies at the ball
    x: float  # m, of the ball
    pace: float  # m/s, negative if the past lies to the right
    span: float  # s that the paper has room for

    def x_at(self, time: float) -> float:
        return self.x - (self.last - time) * self.pace


class Strobe:
    """It reads each tick of history once, and keeps what it has read for as long as that is true,
    so the trace outlasts the history of a ball that has lain still for long."""

    def __init__(self, simulation: Simulation[Ball, BallState]) -> None:
        self._simulation = simulation
        self._edition = self._released = -1
        self._drawn: tuple[object, list[Shape]] = None, []
        self._begin(simulation.now)

    def _begin(self, moment: BallMoment) -> None:
        p, self._seen = moment.model.params, moment
        self._origin, self._start = moment, moment.tick
        self._heights = deque([round(moment.state.y, 4)], KEPT_TICKS)  # one for each tick of flight
        self._last = moment.tick  # that of the last height
        self._contacts: list[TracePoint] = []
        self._apexes = [] if moment.state.vy else [TracePoint(moment.time, moment.state.y)]
        self._end = moment.time if moment.state.mode is not Mode.FLYING else math.inf
        fall = math.sqrt(2 * (moment.state.y - p.radius) / p.gravity) if p.gravity else math.inf
        self._fall = min(max(fall, SHORTEST_FALL), LONGEST_FALL)

    def _still_holds(self) -> bool:
        """Whether what has been read is of the run that is shown."""
        simulation, seen = self._simulation, self._seen
        now, oldest = simulation.now, simulation.history[0]
        if self._released != now.released or now.tick < self._start:
            return False
        if self._end < oldest.time and now.state.mode is Mode.RESTING:
            return True  # and history could not tell it again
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

    def _follow(self, before: BallMoment, after: BallMoment) -> None:
        was, mode = before.state.mode, after.state.mode
        if mode is not was and not after.knots:  # no bounce did that, but a hand
            self._begin(after)
        elif was is Mode.FLYING:
            if before.state.vy > 0 or after.knots:
                self._apexes += [
                    TracePoint(top.time, round(top.y, 5)) for top in apexes_between(before, after)
                ]
                self._contacts += [TracePoint(time, state.y) for time, state in after.knots[::2]]
                del self._apexes[:-KEPT_BOUNCES], self._contacts[:-KEPT_BOUNCES]
            self._heights.append(round(after.state.y, 4))
            self._last = after.tick
            if mode is not Mode.FLYING:
                self._end = after.knots[-1][0]
        self._seen = after

    def paper(self, time: float, state: BallState, frame: Box) -> Paper | None:
        """None while the ball is held, or has not moved since its release."""
        if state.mode is Mode.HELD:
            return None
        self._catch_up()
        start, last = self._start * TICK, min(time, self._end)
        if last <= start:
            return None
        span = min(max(last - start, LEAST_FALLS * self._fall), MOST_FALLS * self._fall)
        room = state.x if state.x >= LEFTMOST * frame.right else state.x - 0.92 * frame.right
        return Paper(max(start, last - span), last, state.x, room / span, span)

    def draw(
        self, time: float, state: BallState, frame: Box, radius: float, labelled: bool
    ) -> list[Shape]:
        paper = self.paper(time, state, frame)
        if paper is None:
            return []
        key = paper, state.y, frame, radius, labelled, self._origin, self._last
        if key != self._drawn[0]:
            every = next(n for n in FLASH_TICKS if paper.span <= n * TICK * MOST_FLASHES)
            drawn = [
                *_time_scale(paper, self._start * TICK, every * TICK, frame),
                *self._flashes(paper, every, state.y),
                *_apex_marks(paper, _within(self._apexes, paper), frame, radius, labelled),
            ]
            self._drawn = key, drawn
        return self._drawn[1]

    def _flashes(self, paper: Paper, every: int, present_y: float) -> list[Shape]:
        start, heights = self._start, self._heights
        first = math.ceil((paper.first * TICKS_PER_SECOND - start) / every - 1e-9) * every
        last = min(int(paper.last * TICKS_PER_SECOND + 1e-9) - start, self._last - start)
        ticks, latest = range(first, last + 1, every), self._last - start + 1
        # To a tenth of a millimetre; `round` to digits is several times slower.
        origin, pace = 1e4 * paper.x_at(start * TICK) + 0.5, 1e4 * paper.pace * TICK
        flashes = [0.0] * (2 * len(ticks))
        flashes[::2] = [(origin + n * pace) // 1 / 1e4 for n in ticks]
        flashes[1::2] = [heights[n - latest] for n in ticks]
        path = [*flashes, paper.x, round(present_y, 4)]
        for time, y in reversed(_within(self._contacts, paper)[-MOST_FLASHES:]):
            before = 2 * bisect_right(ticks, time * TICKS_PER_SECOND - start)
            path[before:before] = round(paper.x_at(time), 4), y
        return [{**_PATH, "points": path}, {**_FLASHES, "points": flashes}]


_PATH = shapes.line("strobe", (), opacity=0.55)
_FLASHES = shapes.marks("strobe", (), "dot", 3.6)


def _within(points: list[TracePoint], paper: Paper) -> list[TracePoint]:
    first, last = (paper.first, -math.inf), (paper.last, math.inf)
    return points[bisect_left(points, first) : bisect_right(points, last)]


def _apex_marks(
    paper: Paper, apexes: list[TracePoint], frame: Box, radius: float, labelled: bool
) -> list[Shape]:
    """A faint ball and a height at those apexes that have room for them, and a mark at each."""
    places = [(round(paper.x_at(time), 4), y) for time, y in apexes[:MOST_APEXES]]
    drawn: list[Shape] = []
    pictured = named = math.inf, math.inf
    for x, y in places:
        if min(math.dist((x, y), pictured), abs(x - paper.x) + y - radius) < 1.7 * radius:
            continue
        pictured = x, y
        drawn.append(shapes.sphere("body", x, y, radius, opacity=APEX_OPACITY))
        last_x, last_y = named
        apart = max(abs(x - last_x) / LABEL_WIDTH, abs(y - last_y) / LABEL_ROOM) > frame.top
        if labelled and apart:
            named = x, y
            drawn.append(_height_label(x, y, radius, frame, math.copysign(1, paper.pace)))
            if y < last_y - LABEL_ROOM * frame.top:
                drawn.append(shapes.line("strobe", [(x, y), (frame.right, y)], opacity=0.3))
    return [*drawn, shapes.marks("apex", places, "diamond", 4)] if places else []


def _height_label(x: float, y: float, radius: float, frame: Box, onward: float) -> Shape:
    """Over the faint ball, or beside it at the top. `onward` is 1 if time runs right, else -1."""
    words = verbatim("{height:.2f} m" if frame.top > 0.5 else "{height:.3f} m", height=y)
    align: Align = "left" if onward > 0 else "right"
    room = round(1.2 * LABEL_WIDTH * frame.top, 4)
    if y + radius > (1 - LABEL_ROOM / 2) * frame.top:
        return shapes.text("label", x + onward * radius, y, words, align, (5 * onward, 9), room)
    return shapes.text("label", x, round(y + radius, 4), words, align, (-10 * onward, 11), room)


def _time_scale(paper: Paper, start: float, interval: float, frame: Box) -> list[Shape]:
    """Seconds since the release, along the front of the floor, and what the trace is."""
    step, y = shapes.round_step_above(paper.span / MOST_TIMES), FLOOR_FRONT * frame.top
    first, last = ((time - start) / step for time in (paper.first, paper.last))
    times = [n * step for n in range(math.ceil(first - 1e-9), math.floor(last) + 1)]
    places = [(round(paper.x_at(start + time), 4), y) for time in times]
    words = tr("Strobe: every {seconds:.3g} s", seconds=interval)
    numbers = (
        shapes.text("axis", *place, verbatim("{time:g} s", time=time), shift_px=LABEL_DROP)
        for place, time in zip(places, times, strict=True)
    )
    clear = round(frame.right - paper.x - 0.08 * frame.top, 4)  # m, beyond the last number
    if paper.pace > 0 and clear > 0.4 * frame.right:
        legend = shapes.text("axis", frame.right, y, words, "right", LABEL_DROP, clear)
    else:
        middle = frame.right / 2
        legend = shapes.text("axis", 0.9 * middle, 0.97 * frame.top, words, room=1.1 * middle)
    return [shapes.marks("axis", places, "triangle", 2.5), *numbers, legend]
