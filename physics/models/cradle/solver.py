"""One tick of the whole row.

A ball that touches nothing follows a Taylor series, which lasts the tick. When two meet, those two
alone form a group that is stepped under error control. A neighbour joins the group when it is
reached, and a ball leaves it, on a new series, once it is clear on both sides.
"""

from collections.abc import Sequence
from math import cos, inf, sin, sqrt

from physics.models.base import Work
from physics.models.cradle.group import APART, Group
from physics.models.cradle.path import Path, node_after
from physics.models.cradle.row import BELOW_LEVEL, Gauge, Row
from physics.models.cradle.swing import meeting, swing_at, swing_from
from physics.models.cradle.touches import Touch, TouchLog
from physics.numerics.nystrom import STAGE_WEIGHTS, Bodies, Slope, nystrom_step, step_factor

# The error allowed in a substep, as a share of the speed that all the row's energy would give its
# heaviest ball. The estimate is that of the fourth-order formula, so the true error is far less.
TOLERANCE = 2.5e-8
# Without loss, hard impacts go on for ever and their errors pile up. With it they soon die out, so
# each may err more: up to this many times, which is reached at this much damping (e = 0.95).
LOSSY_SLACK, LOSSY_DAMPING = 12.0, 0.075
QUIETEST = 1e-9  # rad/s; slower motion than this does not tighten the tolerance any further
# The first or last step of a contact changes the closing speed by at most this many tolerances,
# and gets about a thousandth of that change wrong.
EDGE_KICK = 40.0
FIRST_STEP = 2e-4  # s; the longest that is tried before there is an error to go by
SHORTEST_STEP = 1e-15  # s; at this, a tick's clock has only three digits left
# In one tick. A force that needs more is chattering, and the tick's record would fill the memory.
MOST_STEPS, MOST_BALL_STEPS = 100_000, 1_000_000
BALL_STEPS_PER_YIELD = 32  # about a millisecond in a browser

_W1, _W2, _W3, _W4, _W5, _W6 = STAGE_WEIGHTS


class Solver:
    """Times are counted from the start of the tick, whose own time is `date`."""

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
        self.log = TouchLog(row.laws, touches)
        self._time = 0.0
        self._steps = self._ball_steps = self._yielded_at = 0
        self._grouped: list[int] = []
        self._swings = [swing_from(row, *track[0][:3]) for track in self.path.tracks]
        # When each pair of swinging balls will meet. The last entry ends the tick.
        self._meetings = [*map(self._meeting, range(len(angles) - 1)), end]

    def run(self) -> Work[None]:
        while (first := min(self._meetings)) < self._end:
            self._time = first
            yield from self._press_on()
        self._time = self._end
        for ball in range(len(self._swings)):
            self._land(ball)
        self.log.gather()

    def _meeting(self, pair: int) -> float:
        left, right = self._swings[pair], self._swings[pair + 1]
        return meeting(self._row, pair, left, right, self._time, self._end)

    def _land(self, ball: int) -> None:
        """Follow a ball's swing up to now, unless its track is there already."""
        row, track = self._row, self.path.tracks[ball]
        if self._time > track[-1][0]:
            angle, rate = swing_at(self._swings[ball], self._time)
            acceleration = -row.pull * sin(angle) - row.drag * rate
            track.append(node_after(track[-1], self._time, angle, rate, acceleration))

    def _press_on(self) -> Work[None]:
        """Step the balls that meet now, and any that they reach, until all are clear."""
        meetings, tolerance = self._meetings, self._tolerance()
        kick = EDGE_KICK * tolerance * self._row.length
        self.path.heat.append((self._time, self.path.heat[-1][1], 0.0))
        pairs: list[int] = []
        wanted: list[int] = []
        proposal = FIRST_STEP
        while (time := self._time) < self._end:
            if (due := min(meetings)) <= time:
                wanted = wanted + [pair for pair, when in enumerate(meetings) if when <= time]
            if wanted != pairs:
                if not wanted:
                    self._regroup([])
                    return
                group = Group(self._row, wanted)
                bodies, slope = self._enter(group)
                wanted = pairs = group.pairs
                continue
            self._steps += 1
            self._ball_steps += len(bodies)
            if self._ball_steps > self._yielded_at + BALL_STEPS_PER_YIELD:
                self._yielded_at = self._ball_steps
                if self._steps > MOST_STEPS or self._ball_steps > MOST_BALL_STEPS:
                    raise self._too_stiff()
                yield
            allowed = group.graded(slope[1], proposal, kick)
            if allowed < SHORTEST_STEP:
                raise self._too_stiff()
            later = min(time + allowed, due)
            h = later - time
            moved, new_slope, error, stages = nystrom_step(group.accelerate, bodies, slope, h)
            scaled = h * step_factor(error, tolerance)
            if not error <= tolerance:
                proposal = scaled
            elif reached := self._reached(group, moved, later):
                wanted = pairs + reached  # take the step again, with them
            else:
                # A step that was cut short, and was easy, says nothing against the longer one.
                proposal = max(scaled, proposal) if scaled > 2.0 * h else scaled
                wanted = self._commit(moved, new_slope, stages, later, proposal)
                bodies, slope = moved, new_slope

    def _too_stiff(self) -> ValueError:
        return ValueError(
            f"the contact force at {self._date + self._time:.6f} s is too stiff or too abrupt to "
            "follow; try a smoother contact_law, softer balls, or balls more alike in mass"
        )

    def _tolerance(self) -> float:
        """In rad/s."""
        row = self._row
        speed = sqrt(2 * sum(row.swing_energies(*self._initial)) / max(row.inertias))
        slack = 1 + (LOSSY_SLACK - 1) * min(row.damping / LOSSY_DAMPING, 1.0)
        return TOLERANCE * slack * max(speed, QUIETEST)

    def _enter(self, group: Group) -> tuple[Bodies, Slope[list[Gauge]]]:
        self._regroup(group.balls)
        tracks = [self.path.tracks[ball] for ball in group.balls]
        bodies = [track[-1][1:3] for track in tracks]
        accelerations, gauges = slope = group.accelerate(bodies)
        if self._time == 0:
            # The tick began in the middle of a contact, which its first nodes must know of.
            for track, acceleration in zip(tracks, accelerations, strict=True):
                track[0] = (*track[0][:3], acceleration, 0.0)
            self.path.heat[:] = [(0.0, 0.0, sum(gauge[3] for gauge in gauges))]
        return bodies, slope

    def _regroup(self, balls: list[int]) -> None:
        """Stop the swings of the balls that join the group, and start those of any that leave."""
        was, self._grouped, last = self._grouped, balls, len(self._swings) - 1
        for ball in balls:
            if ball not in was:
                self._land(ball)
                for pair in range(max(ball - 1, 0), min(ball + 1, last)):
                    self._meetings[pair] = inf
        freed = [ball for ball in was if ball not in balls]
        for ball in freed:
            self._swings[ball] = swing_from(self._row, *self.path.tracks[ball][-1][:3])
        for pair in {*freed, *[ball - 1 for ball in freed]}:
            if 0 <= pair < last and pair not in balls and pair + 1 not in balls:
                self._meetings[pair] = self._meeting(pair)

    def _reached(self, group: Group, bodies: Bodies, time: float) -> list[int]:
        """The pairs in which a ball of the group has run into a swinging one."""
        pairs = []
        for place, other in group.borders:
            pair, left = group.balls[place], bodies[place]
            right = swing_at(self._swings[other], time)
            if other < pair:
                pair, left, right = other, right, left
            (angle0, rate0), (angle1, rate1) = left, right
            if not -BELOW_LEVEL < angle0 <= angle1 < BELOW_LEVEL:
                press = self._row.presses[pair]
                if press(sin(angle0), cos(angle0), rate0, sin(angle1), cos(angle1), rate1)[0] > 0.0:
                    pairs.append(pair)
        return pairs

    def _commit(
        self,
        bodies: Bodies,
        slope: Slope[list[Gauge]],
        stages: Sequence[list[Gauge]],
        time: float,
        outlook: float,
    ) -> list[int]:
        """Keep a step that ended at `time`. Give the pairs that press, or will within `outlook`."""
        tracks, h = self.path.tracks, time - self._time
        (accelerations, gauges), (first, second, third, fourth, fifth, sixth) = slope, stages
        lost = power = 0.0
        near = []
        for place, ball in enumerate(self._grouped):
            track, (angle, rate), now = tracks[ball], bodies[place], gauges[place]
            track.append(node_after(track[-1], time, angle, rate, accelerations[place]))
            if now is APART:
                continue
            a, b, c = first[place], second[place], third[place]
            d, e, f = fourth[place], fifth[place], sixth[place]
            lost += _W1 * a[3] + _W2 * b[3] + _W3 * c[3] + _W4 * d[3] + _W5 * e[3] + _W6 * f[3]
            power += now[3]
            if now[0] > 0.0 or now[0] + outlook * now[1] > 0.0:
                near.append(ball - 1)
            if now[0] > 0.0 or a[0] > 0.0:
                force = _W1 * a[2] + _W2 * b[2] + _W3 * c[2] + _W4 * d[2] + _W5 * e[2] + _W6 * f[2]
                self.log.note(ball - 1, self._date + self._time, h, a, now, h * force)
        heat = self.path.heat
        heat.append((time, heat[-1][1] + h * lost, power))
        self._time = time
        return near
