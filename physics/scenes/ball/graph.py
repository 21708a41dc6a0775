"""The strobe of the first fall, and the graph of height against time beside it.

The graph has the room's own scale of height, so its pen is level with the ball's underside.
"""

import math
from typing import NamedTuple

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


class Axes(NamedTuple):
    """Times are those of the run's clock, in seconds."""

    frame: Frame
    released: float
    first: float  # at the left edge
    last: float  # at the pen
    span: float  # from edge to edge
    step: float  # between the numbers
    flash_ticks: int

    @property
    def pace(self) -> float:
        """In metres of the picture to a second."""
        return (self.frame.right - self.frame.rule) / self.span

    def x_at(self, time: float) -> float:
        return self.frame.rule + (time - self.first) * self.pace

    def placed(self, points: list[TracePoint]) -> list[tuple[float, float]]:
        origin, pace = self.x_at(0), self.pace
        return [(origin + time * pace, height) for time, height in points]


def axes_of(frame: Frame, params: BallParams, released: float, last: float) -> Axes:
    fall = math.sqrt(2 * params.height / params.gravity) if params.gravity else math.inf
    fall = min(max(fall, SHORTEST_FALL), LONGEST_FALL)
    needed = min(max(last - released, LEAST_FALLS * fall), MOST_FALLS * fall, LONGEST_SPAN)
    step = shapes.round_step_above(needed / MOST_TIMES)
    span = min(math.ceil(needed / step) * step, LONGEST_SPAN)
    every = next(ticks for ticks in FLASH_TICKS if fall <= ticks * TICK * MOST_FLASHES)
    return Axes(frame, released, max(released, last - span), last, span, step, every)


def time_axis(axes: Axes, ruled: bool) -> list[Shape]:
    """Seconds since the release, along the front of the floor."""
    frame, start = axes.frame, axes.first - axes.released
    front, drawn = FLOOR_FRONT * frame.top, list[Shape]()
    for time in shapes.round_numbers(start, start + axes.span, axes.step):
        x, words = round(axes.x_at(axes.released + time), 4), verbatim("{time:g}", time=time)
        drawn.append(shapes.line("axis", [(x, 0), (x, front)]))
        drawn.append(shapes.scale_mark(shapes.text("label", x, front, words, shift_px=LABEL_DROP)))
        if ruled:
            drawn.append(shapes.line("grid", [(x, 0), (x, frame.top)], opacity=GRID_OPACITY))
    return [
        *drawn,
        shapes.text(
            "label", (frame.rule + frame.right) / 2, front, tr("Time (s)"), shift_px=TITLE_DROP
        ),
    ]


def strobe(trace: Trace, axes: Axes, x: float, radius: float) -> list[Shape]:
    """The ball at equal times of its first fall, each with its dot on the graph."""
    interval, frame = axes.flash_ticks * TICK, axes.frame
    landing = trace.landings[0].time if trace.landings else math.inf
    until = min(axes.last, landing, axes.released + 2 * MOST_FLASHES * interval)
    flashes = trace.flashes(axes.first, until, axes.flash_ticks)
    if not flashes:
        return []
    words = tr("Strobe: every {seconds:.3g} s", seconds=interval)
    lane, front = round(frame.rule - frame.left, 4), FLOOR_FRONT * frame.top
    middle = frame.left + 0.44 * lane
    return [
        *(
            shapes.sphere("body", x, round(height + radius, 5), radius, opacity=IMAGE_OPACITY)
            for _, height in flashes
        ),
        shapes.marks("strobe", axes.placed(flashes), "dot", 3.4),
        shapes.scale_mark(shapes.text("axis", middle, front, words, "center", LABEL_DROP, lane)),
    ]


def curve(trace: Trace, axes: Axes, x: float, height: float, labelled: bool) -> list[Shape]:
    """Up to the pen, which a level line joins to the ball at `x`."""
    frame, first, last = axes.frame, axes.first, axes.last
    every = math.ceil(axes.span * TICKS_PER_SECOND / CURVE_POINTS)
    apexes, landings = between(trace.apexes, first, last), between(trace.landings, first, last)
    corners = apexes[: CURVE_POINTS // 3] + landings[: CURVE_POINTS // 3]
    points = [*sorted(trace.flashes(first, last, every) + corners), TracePoint(last, height)]
    path = [(across, up if up < frame.top else frame.top) for across, up in axes.placed(points)]
    lowest = LABEL_HEIGHT * frame.top / 2
    tops = [(at, up) for at, up in axes.placed(apexes[:MOST_APEXES]) if lowest < up <= frame.top]
    _, level = pen = path[-1]
    return [
        shapes.line("guide", [(x, level), pen], opacity=0.6),
        shapes.line("body", path),
        shapes.marks("apex", tops, "diamond", 3.2),
        *(_height_labels(tops, frame) if labelled else ()),
        shapes.marks("body", [pen], "dot", 4.5),
    ]


def _height_labels(apexes: list[tuple[float, float]], frame: Frame) -> list[Shape]:
    """At those apexes that have room for one."""
    pattern = "{height:.2f} m" if frame.top > 0.5 else "{height:.3f} m"
    wide, high = LABEL_WIDTH * frame.top, LABEL_HEIGHT * frame.top
    drawn, (last_x, last_y) = [], (-math.inf, 0.0)
    for x, y in apexes:
        has_room = x - last_x > wide or abs(y - last_y) > high
        if has_room and x + wide < frame.right:
            words, (last_x, last_y) = verbatim(pattern, height=y + HALF_UP), (x, y)
            drawn.append(shapes.text("label", round(x, 4), y, words, "left", (5, 11)))
    return drawn
