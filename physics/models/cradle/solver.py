"""One tick of the whole row.

A ball that touches nothing follows a Taylor series, which lasts the tick. When two meet, those two
alone become *active* and are stepped under error control. A neighbour joins them when it is
reached, and a ball leaves, on a new series, once it is clear on both sides.
"""

from collections.abc import Sequence
from math import cos, inf, sin, sqrt

from physics.models.base import Work
from physics.models.cradle.path import Path, node_after
from physics.models.cradle.row import BELOW_LEVEL, Gauge, Press, Row
from physics.models.cradle.swing import Swing, meeting, swing_at, swing_from
from physics.models.cradle.touches import Sample, Touch, crossing
from physics.numerics.nystrom import STAGE_WEIGHTS, Bodies, Slope, nystrom_step, step_factor

# The error allowed in a substep, as a share of the speed that all the row's energy would give its
# heaviest ball. The estimate is that of the fourth-order formula, so the true error is far less.
TOLERANCE = 5e-8
# Without loss, hard impacts go on for ever and their errors pile up. With it they soon die out, so
# each may err more: up to this many times, which is reached at this much damping (e = 0.95).
LOSSY_SLACK, LOSSY_DAMPING = 6.0, 0.075
QUIETEST = 1e-9  # rad/s; slower motion than this does not tighten the tolerance any further
# δ^1.5 is not smooth where a contact starts and ends, and there the estimate is not to be trusted.
# So steps shrink towards such an edge, and one that touches it is so short that its whole
# impulse is at most this many tolerances; the rule gets about a thousandth of that wrong.
EDGE_KICK = 40.0
EDGE_APPROACH = 0.72  # the share of the way to an edge that a step may cover
EDGE_RETREAT = 1.3  # a step may be this many times as long as the way back to an edge
FIRST_STEP = 2e-4  # s; the longest that is tried before there is an error to go by
SHORTEST_STEP = 1e-15  # s; at this, a tick's clock has only three digits left
MOST_STEPS = 200_000  # in one tick: a force that needs more is chattering
BALL_STEPS_PER_YIELD = 32  # about a millisecond in a browser

_APART: Gauge = (-inf, 0.0, 0.0, 0.0, 0.0, 0.0)
_W1, _W2, _W3, _W4, _W5, _W6 = STAGE_WEIGHTS


class Solver:
    """Times are counted from the start of the tick, but for those in `Touch`es."""

    def __init__(
        self,
        row: Row,
        angles: Sequence[float],
        rates: Sequence[float],
        touches: Sequence[Touch],
        date: float,
        end: float,
    ) -> None:
        self._row, self._date, self._end = row, date, end
        self._initial = angles, rates
        self.path = Path(row, angles, rates)
        self.touches = {touch.pair: touch for touch in touches}  # those that are still on
        self.parted: list[tuple[Touch, float]] = []  # each with the time at which it ended
        self.steps = 0

        self._time = 0.0
        self._swings: list[Swing] = [
            swing_from(row, 0.0, angle, rate) for angle, rate in zip(angles, rates, strict=True)
        ]
        # When each pair of swinging balls will meet. The last entry ends the tick.
        self._meetings = [self._meeting(pair) for pair in range(len(angles) - 1)] + [end]
        self._active: list[int] = []

    def run(self) -> Work[None]:
        while (first := min(self._meetings)) < self._end:
            self._time = first
            yield from self._press_on()
        self._time = self._end
        for ball in range(len(self._swings)):
            if ball not in self._active:
                self._land(ball)

    # Swinging

    def _meeting(self, pair: int) -> float:
        left, right = self._swings[pair], self._swings[pair + 1]
        return meeting(self._row, pair, left, right, self._time, self._end)

    def _land(self, ball: int) -> None:
        """Follow a ball's swing up to now."""
        row, track = self._row, self.path.tracks[ball]
        if self._time > track[-1][0]:
            angle, rate = swing_at(self._swings[ball], self._time)
            acceleration = -row.pull * sin(angle) - row.drag * rate
            track.append(node_after(track[-1], self._time, angle, rate, acceleration))

    # Who is active

    def _regroup(self, pairs: Sequence[int]) -> None:
        """Make the balls of `pairs` the active ones."""
        was, tracks, last = self._active, self.path.tracks, len(self._swings) - 1
        self._active = active = sorted({*pairs, *[pair + 1 for pair in pairs]})
        for ball in active:
            if ball not in was:
                self._land(ball)
                for pair in range(max(ball - 1, 0), min(ball + 1, last)):
                    self._meetings[pair] = inf
        freed = [ball for ball in was if ball not in active]
        for ball in freed:
            self._swings[ball] = swing_from(self._row, *tracks[ball][-1][:3])
        for pair in {*freed, *[ball - 1 for ball in freed]}:
            if 0 <= pair < last and pair not in active and pair + 1 not in active:
                self._meetings[pair] = self._meeting(pair)
        self._links: list[Press | None] = [
            self._row.presses[ball - 1] if ball - 1 in active else None for ball in active
        ]
        # Where an active ball has a swinging neighbour: its place among the active, and that ball.
        self._borders = [
            (place, other)
            for place, ball in enumerate(active)
            for other in (ball - 1, ball + 1)
            if 0 <= other <= last and other not in active
        ]

    def _reached(self, bodies: Bodies, time: float) -> list[int]:
        """The pairs in which an active ball has run into a swinging one."""
        pairs = []
        for place, other in self._borders:
            ball, left, right = (
                self._active[place],
                bodies[place],
                swing_at(self._swings[other], time),
            )
            if other < ball:
                ball, left, right = other, right, left
            (angle0, rate0), (angle1, rate1) = left, right
            if -BELOW_LEVEL < angle0 <= angle1 < BELOW_LEVEL:
                continue  # further apart than their pivots
            press = self._row.presses[ball]
            if press(sin(angle0), cos(angle0), rate0, sin(angle1), cos(angle1), rate1)[0] > 0.0:
                pairs.append(ball)
        return pairs

    # Pressing

    def _accelerate(self, bodies: Bodies) -> Slope[list[Gauge]]:
        """θ'' of each active ball, and the gauge of the pair on its left."""
        pull, drag, links = -self._row.pull, self._row.drag, self._links
        accelerations: list[float] = []
        gauges = []
        s0 = c0 = rate0 = 0.0
        for place, (angle, rate) in enumerate(bodies):
            s, c, press = sin(angle), cos(angle), links[place]
            if press is None:
                gauges.append(_APART)
                accelerations.append(pull * s - drag * rate)
            else:
                gauge = press(s0, c0, rate0, s, c, rate)
                gauges.append(gauge)
                accelerations[place - 1] += gauge[4]
                accelerations.append(pull * s - drag * rate + gauge[5])
            s0, c0, rate0 = s, c, rate
        return accelerations, gauges

    def _accelerate_two(self, bodies: Bodies) -> Slope[list[Gauge]]:
        """The same without a loop, for nine contacts in ten."""
        pull, drag = self._row.pull, self._row.drag
        (angle0, rate0), (angle1, rate1) = bodies
        s0, s1 = sin(angle0), sin(angle1)
        gauge = self._first_press(s0, cos(angle0), rate0, s1, cos(angle1), rate1)
        accelerations = [gauge[4] - pull * s0 - drag * rate0, gauge[5] - pull * s1 - drag * rate1]
        return accelerations, [_APART, gauge]

    def _tolerance(self) -> float:
        """In rad/s."""
        row = self._row
        speed = sqrt(2 * sum(row.swing_energies(*self._initial)) / max(row.inertias))
        slack = 1 + (LOSSY_SLACK - 1) * min(row.damping / LOSSY_DAMPING, 1.0)
        return TOLERANCE * slack * max(speed, QUIETEST)

    def _press_on(self) -> Work[None]:
        """Step the active balls until all are clear, or the tick ends."""
        row, tracks, meetings, end = self._row, self.path.tracks, self._meetings, self._end
        tolerance = self._tolerance()
        self._samples: dict[int, list[Sample]] = {}
        self._impulses: dict[int, float] = {}
        self.path.heat.append((self._time, self.path.heat[-1][1], 0.0))
        pairs: list[int] = []
        wanted: list[int] = []
        proposal, work = FIRST_STEP, 0
        while self._time < end:
            time, due = self._time, min(meetings)
            if due <= time:
                wanted += [pair for pair, when in enumerate(meetings) if when <= time]
            if wanted != pairs:
                self._regroup(wanted)
                if not wanted:
                    break
                pairs = [ball - 1 for ball in self._active if ball - 1 in self._active]
                wanted = pairs[:]
                bodies = [tracks[ball][-1][1:3] for ball in self._active]
                self._first_press = row.presses[pairs[0]]
                accelerate = self._accelerate_two if len(bodies) == 2 else self._accelerate
                slope = accelerate(bodies)
                if time == 0:
                    self._note_start(slope)
                continue
            work += len(bodies)
            if work > BALL_STEPS_PER_YIELD:
                work = 0
                yield
            allowed = self._graded(slope[1], proposal, EDGE_KICK * tolerance * row.length)
            later = min(time + allowed, due)
            h = later - time
            self.steps += 1
            if allowed < SHORTEST_STEP or self.steps > MOST_STEPS:
                raise ValueError(
                    "the contact force is too stiff or too abrupt to follow at "
                    f"{self._date + time:.6f} s; try a softer or smoother contact_law or material"
                )
            moved, new_slope, error, stages = nystrom_step(accelerate, bodies, slope, h)
            scaled = h * step_factor(error, tolerance)
            if not error <= tolerance:
                proposal = scaled
            elif reached := self._reached(moved, later):
                wanted = pairs + reached  # take the step again, with them
            else:
                # A step that was cut short, and was easy, says nothing against the longer one.
                proposal = max(scaled, proposal) if scaled > 2.0 * h else scaled
                wanted = self._commit(moved, new_slope, stages, later, proposal)
                bodies, slope = moved, new_slope
        for pair in list(self._samples):
            self.touches[pair] = self._gathered(pair)

    def _note_start(self, slope: Slope[list[Gauge]]) -> None:
        """The tick began in the middle of a contact, which its first nodes must know of."""
        for ball, acceleration in zip(self._active, slope[0], strict=True):
            track = self.path.tracks[ball]
            track[0] = (*track[0][:3], acceleration, 0.0)
        self.path.heat[:] = [(0.0, 0.0, sum(gauge[3] for gauge in slope[1]))]

    def _graded(self, gauges: list[Gauge], step: float, kick: float) -> float:
        """`step`, or less where a contact is about to start or end, or has just started."""
        for place, (overlap, rate, _, _, _, _) in enumerate(gauges):
            if not rate or (overlap <= 0.0 and rate < 0.0):
                continue
            way = abs(overlap / rate)  # s to or from the edge
            if step <= EDGE_APPROACH * way:
                continue
            edge = self._row.laws[self._active[place] - 1].edge_step(abs(rate), kick)
            if overlap <= 0.0:
                limit = way if way > edge else way + edge
            elif rate > 0.0:
                limit = max(EDGE_RETREAT * way, edge)
            else:
                limit = EDGE_APPROACH * way if way > edge else way + 0.02 * edge
            if limit < step:
                step = limit
        return step

    def _commit(
        self,
        bodies: Bodies,
        slope: Slope[list[Gauge]],
        stages: Sequence[list[Gauge]],
        time: float,
        outlook: float,
    ) -> list[int]:
        """Keep a step that ended at `time`. Give the pairs that press, or will within `outlook`."""
        tracks, samples, h = self.path.tracks, self._samples, time - self._time
        (accelerations, gauges), (first, second, third, fourth, fifth, sixth) = slope, stages
        lost = power = 0.0
        near = []
        for place, ball in enumerate(self._active):
            track, (angle, rate), now = tracks[ball], bodies[place], gauges[place]
            track.append(node_after(track[-1], time, angle, rate, accelerations[place]))
            if now is _APART:
                continue
            pair, overlap = ball - 1, now[0]
            a, b, c = first[place], second[place], third[place]
            d, e, f = fourth[place], fifth[place], sixth[place]
            lost += _W1 * a[3] + _W2 * b[3] + _W3 * c[3] + _W4 * d[3] + _W5 * e[3] + _W6 * f[3]
            power += now[3]
            if overlap > 0.0 or overlap + outlook * now[1] > 0.0:
                near.append(pair)
            if overlap <= 0.0 and a[0] <= 0.0:
                continue
            if pair not in samples:
                began = self._date + self._time
                samples[pair], self._impulses[pair] = [(began, *a[:3])], 0.0
                if pair not in self.touches:
                    offset = crossing(a, now, h) if a[0] <= 0.0 else 0.0
                    self.touches[pair] = Touch(pair, began + offset)
            samples[pair].append((self._date + time, overlap, now[1], now[2]))
            force = _W1 * a[2] + _W2 * b[2] + _W3 * c[2] + _W4 * d[2] + _W5 * e[2] + _W6 * f[2]
            self._impulses[pair] += h * force
            if overlap <= 0.0:
                ended = self._date + self._time + crossing(a, now, h)
                self.parted.append((self._gathered(pair), ended))
        heat = self.path.heat
        heat.append((time, heat[-1][1] + h * lost, power))
        self._time = time
        return near

    def _gathered(self, pair: int) -> Touch:
        law = self._row.laws[pair]
        return self.touches.pop(pair).extended(law, self._samples.pop(pair), self._impulses[pair])
