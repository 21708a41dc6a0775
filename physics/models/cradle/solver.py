"""One tick of the whole row.

A ball that touches nothing follows a Taylor series, which lasts the tick. When two meet, those two
alone form a group that is stepped under error control. A neighbour joins the group when it is
reached, and a ball leaves it, on a new series, once it is clear on both sides.
"""

from collections.abc import Callable, Sequence
from math import inf, sqrt

from physics.errors import InputError
from physics.models.base import Work
from physics.models.cradle.contacts import ContactLog, OpenContact
from physics.models.cradle.group import Group, GroupSlope
from physics.models.cradle.interpolant import Interpolant, node_after
from physics.models.cradle.row import BELOW_LEVEL, Compression, Row
from physics.models.cradle.swing import Swing, angle_at, meeting, swing_at, swing_from
from physics.numerics.nystrom import STAGE_WEIGHTS, Bodies, step_factor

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
BALL_STEPS_PER_YIELD = 16  # about half a millisecond in a browser

_W1, _W2, _W3, _W4, _W5, _W6 = STAGE_WEIGHTS


def _tolerance(row: Row, swings: list[Swing]) -> float:
    """In rad/s."""
    _, angles, rates, *_ = zip(*swings, strict=True)
    speed = sqrt(2 * sum(row.swing_energies(angles, rates)) / max(row.inertias))
    slack = 1 + (LOSSY_SLACK - 1) * min(row.damping / LOSSY_DAMPING, 1.0)
    return TOLERANCE * slack * max(speed, QUIETEST)


class Solver:
    """Times are counted from the start of the tick, whose own time is `date`."""

    def __init__(
        self,
        row: Row,
        group_of: Callable[[tuple[int, ...]], Group],
        swings: list[Swing],
        meetings: list[float],
        contacts: Sequence[OpenContact],
        date: float,
        end: float,
    ) -> None:
        self._row, self._group_of, self._date, self._end = row, group_of, date, end
        self._swings = swings
        # When each pair of swinging balls will meet. The last entry ends the tick.
        self._meetings = [*meetings, end]
        self._tolerance = _tolerance(row, swings)
        self._time = 0.0
        self._steps = self._ball_steps = self._yielded_at = 0
        self._grouped: list[int] = []
        self.interpolant = Interpolant(row, swings)
        self.log = ContactLog(row.laws, contacts)

    def run(self) -> Work[None]:
        while (first := min(self._meetings)) < self._end:
            self._time = first
            yield from self._step_until_clear()
        for ball, swing in enumerate(self._swings):
            self.interpolant.follow(ball, swing, self._end)
        self.log.close()

    def _step_until_clear(self) -> Work[None]:
        """Step the balls that meet now, and any that they reach, until none presses on another."""
        meetings, end, tolerance = self._meetings, self._end, self._tolerance
        kick = EDGE_KICK * tolerance * self._row.length
        _, lost, _ = self.interpolant.heat[-1]
        self.interpolant.heat.append((self._time, lost, 0.0))
        pairs: list[int] = []
        wanted: list[int] = []
        proposal, due = FIRST_STEP, self._time
        while (time := self._time) < end:
            # 1. Form the group: the pairs that press, and those whose meeting is due.
            if due <= time:
                wanted = wanted + [pair for pair, when in enumerate(meetings) if when <= time]
            if wanted != pairs:
                if not wanted:
                    self._regroup([])
                    return
                group, bodies, slope = self._form_group(wanted)
                wanted = pairs = group.pairs
                due, size = min(meetings), len(bodies)
                continue

            # 2. Count the work, and let the caller draw a frame.
            self._steps += 1
            self._ball_steps += size
            if self._ball_steps > self._yielded_at + BALL_STEPS_PER_YIELD:
                self._yielded_at = self._ball_steps
                if self._steps > MOST_STEPS or self._ball_steps > MOST_BALL_STEPS:
                    raise self._too_stiff()
                yield

            # 3. Try a step that stops short of any contact's edge, and at the next meeting.
            _, compressions = slope
            allowed = group.limit_step(compressions, proposal, kick)
            if allowed < SHORTEST_STEP:
                raise self._too_stiff()
            later = time + allowed if time + allowed < due else due
            h = later - time
            moved, new_slope, error, stages = group.step(bodies, slope, h)
            scaled = h * step_factor(error, tolerance)

            # 4. Try again if it erred too much, or ran into a ball outside the group. Or keep it.
            if not error <= tolerance:
                proposal = scaled
            elif reached := self._reached(group, moved, later):
                wanted = pairs + reached
            else:
                # A step that was cut short, and was easy, says nothing against the longer one.
                if scaled <= 2.0 * h or scaled > proposal:
                    proposal = scaled
                wanted = self._keep(group, moved, new_slope, stages, later, proposal)
                bodies, slope = moved, new_slope

    def _too_stiff(self) -> InputError:
        return InputError(
            "the contact force at {time:.6f} s is too stiff or too abrupt to follow; "
            "try a smoother contact_law, softer balls, or balls more alike in mass",
            time=self._date + self._time,
        )

    def _form_group(self, pairs: list[int]) -> tuple[Group, Bodies, GroupSlope]:
        group = self._group_of(tuple(pairs))
        self._regroup(group.balls)
        interpolant, swings = self.interpolant, self._swings
        bodies = [interpolant.follow(ball, swings[ball], self._time) for ball in group.balls]
        accelerations, compressions = slope = group.slope(bodies)
        if self._time == 0:
            # The tick began in the middle of a contact, which its first nodes must know of.
            for place, (angle, rate) in enumerate(bodies):
                first = 0.0, angle, rate, accelerations[place], 0.0
                interpolant.nodes[group.balls[place]] = [first]
            interpolant.heat[:] = [(0.0, 0.0, sum(power for _, _, _, power in compressions))]
        return group, bodies, slope

    def _regroup(self, balls: list[int]) -> None:
        """Cancel the meetings of the balls in the group, and start a swing for any that leave."""
        row, swings, meetings = self._row, self._swings, self._meetings
        freed = [ball for ball in self._grouped if ball not in balls]
        self._grouped, last = balls, len(swings) - 1
        for ball in balls:
            if ball > 0:
                meetings[ball - 1] = inf
            if ball < last:
                meetings[ball] = inf
        for ball in freed:
            time, angle, rate, _, _ = self.interpolant.nodes[ball][-1]
            swings[ball] = swing_from(row, time, angle, rate)
        for pair in {*freed, *[ball - 1 for ball in freed]}:
            if 0 <= pair < last and pair not in balls and pair + 1 not in balls:
                left, right = swings[pair], swings[pair + 1]
                meetings[pair] = meeting(row, pair, left, right, self._time, self._end)

    def _reached(self, group: Group, bodies: Bodies, time: float) -> list[int]:
        """The pairs in which a ball of the group has run into a swinging one."""
        pairs = []
        for place, pair, other in group.borders:
            angle, _ = body = bodies[place]
            swing = self._swings[other]
            if other == pair:
                if -BELOW_LEVEL < angle_at(swing, time) <= angle < BELOW_LEVEL:
                    continue
                left, right = swing_at(swing, time), body
            else:
                if -BELOW_LEVEL < angle <= angle_at(swing, time) < BELOW_LEVEL:
                    continue
                left, right = body, swing_at(swing, time)
            _, _, ((overlap, _, _, _),) = self._row.dynamics[pair](*left, *right)
            if overlap > 0.0:
                pairs.append(pair)
        return pairs

    def _keep(
        self,
        group: Group,
        bodies: Bodies,
        slope: GroupSlope,
        stages: Sequence[Sequence[Compression]],
        time: float,
        outlook: float,
    ) -> list[int]:
        """Keep a step that ended at `time`. Give the pairs that press, or will within `outlook`."""
        interpolant, (accelerations, compressions) = self.interpolant, slope
        start, h = self._date + self._time, time - self._time
        self._time = time

        # Each ball gets a node.
        for place, ball in group.numbered_balls:
            nodes, (angle, rate) = interpolant.nodes[ball], bodies[place]
            nodes.append(node_after(nodes[-1], time, angle, rate, accelerations[place]))

        # Each pair's force f and power p are integrated over the stages, to impulse and heat.
        mean_power = last_power = 0.0
        near = []
        first, second, third, fourth, fifth, sixth = stages
        for index, pair in group.numbered_pairs:
            old_overlap, _, f1, p1 = before = first[index]
            _, _, f2, p2 = second[index]
            _, _, f3, p3 = third[index]
            _, _, f4, p4 = fourth[index]
            _, _, f5, p5 = fifth[index]
            _, _, f6, p6 = sixth[index]
            overlap, rate, _, power = after = compressions[index]
            mean_power += _W1 * p1 + _W2 * p2 + _W3 * p3 + _W4 * p4 + _W5 * p5 + _W6 * p6
            last_power += power
            if overlap > 0.0 or overlap + outlook * rate > 0.0:
                near.append(pair)
            if overlap > 0.0 or old_overlap > 0.0:
                mean_force = _W1 * f1 + _W2 * f2 + _W3 * f3 + _W4 * f4 + _W5 * f5 + _W6 * f6
                _, angle, _, _, _ = interpolant.nodes[pair][-1]
                self.log.note(pair, angle, start, h, before, after, h * mean_force)
        _, lost, _ = interpolant.heat[-1]
        interpolant.heat.append((time, lost + h * mean_power, last_power))
        return near
