"""The strobe of the first fall, and the graph of height against time beside it.

The graph has the room's own scale of height, so its pen is level with the ball's underside.
"""

import math
from collections.abc import Iterator

from physics.language import tr, verbatim
from physics.models.ball import BallParams
from physics.models.base import TICK, TICKS_PER_SECOND
from physics.scenes import shapes
from physics.scenes.ball.frame import FLOOR_FRONT, LABEL_DROP, Frame
from physics.scenes.ball.trace import LONGEST_SPAN, Trace, TracePoint, between
from physics.scenes.shapes import GRID_OPACITY, Shape

# The time axis is between so many times of the first fall long. It grows in steps to hold the
# whole run, and at the most it scrolls.
LEAST_FALLS, MOST_FALLS = 4.6, 45
SHORTEST_FALL, LONGEST_FALL = 0.05, 3.0  # s
MOST_TIMES = 6  # steps between the numbers on the time axis
CURVE_POINTS = 150  # at equal times; landings and apexes come on top
FLASH_TICKS = (1, 3, 6, 12, 24, 60)  # the times between flashes to choose from
MOST_FLASHES = 10
IMAGE_OPACITY = 0.26
MOST_APEXES = 24  # that are marked
TITLE_DROP = (0.0, -25.0)  # px, from the floor's front edge
HALF_UP = 1e-9  # m, so that 0.845 is rounded as by hand
LABEL_HEIGHT, LABEL_WIDTH = 0.055, 0.2  # of the frame's height: the room that an apex's label has


class Graph:
    """Times are those of the run's clock, in seconds. The pen is at `last`."""

    def __init__(self, frame: Frame, params: BallParams, released: float, last: float) -> None:
        fall = math.sqrt(2 * params.height / params.gravity) if params.gravity else math.inf
        fall = min(max(fall, SHORTEST_FALL), LONGEST_FALL)
        needed = min(max(last - released, LEAST_FALLS * fall), MOST_FALLS * fall, LONGEST_SPAN)
        self.frame, self.released, self.last = frame, released, last
        self.step = shapes.round_step_above(needed / MOST_TIMES)  # between the numbers
        self.span = min(math.ceil(needed / self.step) * self.step, LONGEST_SPAN)
        self.first = max(released, last - self.span)  # at the left edge
        self.pace = (frame.right - frame.rule) / self.span  # m of the picture to a second
        self._flash_ticks = next(n for n in FLASH_TICKS if fall <= n * TICK * MOST_FLASHES)

    def x_at(self, time: float) -> float:
        return self.frame.rule + (time - self.first) * self.pace

    def placed(self, points: list[TracePoint]) -> list[tuple[float, float]]:
        origin, pace = self.x_at(0), self.pace
        return [(origin + time * pace, height) for time, height in points]

    def time_axis(self, ruled: bool) -> Iterator[Shape]:
        """Seconds since the release, along the front of the floor."""
        _, _, left, right, top = self.frame
        start, front = self.first - self.released, FLOOR_FRONT * top
        for time in shapes.round_numbers(start, start + self.span, self.step):
            x, words = round(self.x_at(self.released + time), 4), verbatim("{time:g}", time=time)
            yield shapes.line("axis", [(x, 0), (x, front)])
            yield shapes.scale_mark(shapes.text("label", x, front, words, shift_px=LABEL_DROP))
            if ruled:
                yield shapes.line("grid", [(x, 0), (x, top)], opacity=GRID_OPACITY)
        yield shapes.text("label", (left + right) / 2, front, tr("Time (s)"), shift_px=TITLE_DROP)

    def strobe(self, trace: Trace, x: float, radius: float) -> Iterator[Shape]:
        """The ball at equal times of its first fall, each with its dot on the graph."""
        interval, frame = self._flash_ticks * TICK, self.frame
        landing = trace.landings[0].time if trace.landings else math.inf
        until = min(self.last, landing, self.released + 2 * MOST_FLASHES * interval)
        if not (flashes := trace.flashes(self.first, until, self._flash_ticks)):
            return
        for _, height in flashes:
            yield shapes.sphere("body", x, round(height + radius, 5), radius, opacity=IMAGE_OPACITY)
        yield shapes.marks("strobe", self.placed(flashes), "dot", 3.4)
        words = tr("Strobe: every {seconds:.3g} s", seconds=interval)
        lane = round(frame.rule - frame.left, 4)
        at = frame.left + 0.44 * lane, FLOOR_FRONT * frame.top
        yield shapes.scale_mark(shapes.text("axis", *at, words, "center", LABEL_DROP, lane))

    def curve(self, trace: Trace, x: float, height: float, labelled: bool) -> Iterator[Shape]:
        """Up to the pen, which a level line joins to the ball at `x`."""
        top, first, last = self.frame.top, self.first, self.last
        every = math.ceil(self.span * TICKS_PER_SECOND / CURVE_POINTS)
        apexes, landings = between(trace.apexes, first, last), between(trace.landings, first, last)
        corners = apexes[: CURVE_POINTS // 3] + landings[: CURVE_POINTS // 3]
        points = [*sorted(trace.flashes(first, last, every) + corners), TracePoint(last, height)]
        path = [(across, up if up < top else top) for across, up in self.placed(points)]
        lowest, pen = LABEL_HEIGHT * top / 2, path[-1]
        tops = [(at, up) for at, up in self.placed(apexes[:MOST_APEXES]) if lowest < up <= top]
        yield shapes.line("guide", [(x, pen[1]), pen], opacity=0.6)
        yield shapes.line("body", path)
        yield shapes.marks("apex", tops, "diamond", 3.2)
        yield from _height_labels(tops, self.frame) if labelled else ()
        yield shapes.marks("body", [pen], "dot", 4.5)


def _height_labels(apexes: list[tuple[float, float]], frame: Frame) -> Iterator[Shape]:
    """At those apexes that have room for one."""
    pattern = "{height:.2f} m" if frame.top > 0.5 else "{height:.3f} m"
    wide, high = LABEL_WIDTH * frame.top, LABEL_HEIGHT * frame.top
    last_x, last_y = -math.inf, 0.0
    for x, y in apexes:
        has_room = x - last_x > wide or abs(y - last_y) > high
        if has_room and x + wide < frame.right:
            words, (last_x, last_y) = verbatim(pattern, height=y + HALF_UP), (x, y)
            yield shapes.text("label", round(x, 4), y, words, "left", (5, 11))
