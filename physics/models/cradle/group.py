"""The balls that are in contact at one time, and so are stepped together."""

from collections.abc import Iterable
from math import cos, inf, sin

from physics.models.cradle.row import Gauge, Row
from physics.numerics.nystrom import Bodies, Slope

# δ^1.5 is not smooth where a contact starts and ends, and there an error estimate is not to be
# trusted. So steps shrink towards such an edge, in geometric progression.
EDGE_APPROACH = 0.72  # the share of the way to an edge that a step may cover
EDGE_RETREAT = 1.3  # a step may be this many times as long as the way back to an edge
EDGE_OVERSHOOT = 0.02  # of the shortest step, so that the last one is sure to end the contact

APART: Gauge = (-inf, 0.0, 0.0, 0.0, 0.0, 0.0)  # stands for a left neighbour outside the group


class Group:
    """A ball's *place* is its index in `balls`, which need not all be neighbours."""

    def __init__(self, row: Row, pairs: Iterable[int]) -> None:
        self._row = row
        self.balls = balls = sorted({ball for pair in pairs for ball in (pair, pair + 1)})
        self.pairs = [ball for ball in balls if ball + 1 in balls]
        self._presses = [row.presses[ball - 1] if ball - 1 in balls else None for ball in balls]
        # Where a ball has a neighbour outside the group: its place, and that neighbour.
        self.borders = [
            (place, other)
            for place, ball in enumerate(balls)
            for other in (ball - 1, ball + 1)
            if 0 <= other < len(row.masses) and other not in balls
        ]

    def accelerate(self, bodies: Bodies) -> Slope[list[Gauge]]:
        """θ'' of each ball, and the gauge of the pair on its left."""
        pull, drag, presses = self._row.pull, self._row.drag, self._presses
        if len(bodies) == 2 and (press := presses[1]):
            # Nearly every contact is of two balls alone, and is much quicker without the loop.
            (angle0, rate0), (angle, rate) = bodies
            s0, s = sin(angle0), sin(angle)
            gauge = press(s0, cos(angle0), rate0, s, cos(angle), rate)
            left, right = gauge[4] - pull * s0 - drag * rate0, gauge[5] - pull * s - drag * rate
            return [left, right], [APART, gauge]
        accelerations, gauges = [0.0] * len(bodies), [APART] * len(bodies)
        s0 = c0 = rate0 = 0.0
        for place, (angle, rate) in enumerate(bodies):
            s, c, press = sin(angle), cos(angle), presses[place]
            if press is None:
                accelerations[place] = -pull * s - drag * rate
            else:
                gauges[place] = gauge = press(s0, c0, rate0, s, c, rate)
                accelerations[place - 1] += gauge[4]
                accelerations[place] = gauge[5] - pull * s - drag * rate
            s0, c0, rate0 = s, c, rate
        return accelerations, gauges

    def graded(self, gauges: list[Gauge], step: float, kick: float) -> float:
        """`step`, or less where a contact is about to start or end, or has just started.

        The step that touches an edge changes the closing speed by about `kick` (m/s).
        """
        for place, (overlap, rate, _, _, _, _) in enumerate(gauges):
            if not rate or (overlap <= 0.0 and rate < 0.0):
                continue
            way = abs(overlap / rate)  # s to or from the edge
            if step <= EDGE_APPROACH * way:
                continue
            edge = self._row.laws[self.balls[place] - 1].edge_step(abs(rate), kick)
            if overlap <= 0.0:
                limit = way if way > edge else way + edge
            elif rate > 0.0:
                limit = max(EDGE_RETREAT * way, edge)
            else:
                limit = EDGE_APPROACH * way if way > edge else way + EDGE_OVERSHOOT * edge
            if limit < step:
                step = limit
        return step
