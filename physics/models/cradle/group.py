"""The balls that are in contact at one time, and so are stepped together."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from math import cos, sin, sqrt
from typing import TypeAlias

from physics.models.cradle.row import LEAST_OVERLAP, Compression, Row
from physics.numerics.nystrom import Bodies, Slope, nystrom_step, nystrom_step_of_two

# δ^1.5 is not smooth where a contact starts and ends, and there an error estimate is not to be
# trusted. So steps shrink towards such an edge, in geometric progression.
EDGE_APPROACH = 0.72  # the share of the way to an edge that a step may cover
EDGE_RETREAT = 1.3  # a step may be this many times as long as the way back to an edge
EDGE_OVERSHOOT = 0.02  # of the shortest step, so that the last one is sure to end the contact
KEPT_GROUPS = 64

# θ'' of each ball, and the compression of each pair.
GroupSlope: TypeAlias = Slope[Sequence[Compression]]
# Each ball's θ and θ' after a step, their slope, the estimated error (rad/s), and the compressions
# at each of the six stages.
Substep: TypeAlias = tuple[Bodies, GroupSlope, float, tuple[Sequence[Compression], ...]]


def _chain_dynamics(row: Row, balls: list[int]) -> Callable[[Bodies], GroupSlope]:
    """`Row.dynamics` along a chain, where a ball's sine and cosine serve both of its pairs."""
    length, pull, drag = row.length, row.pull, row.drag
    restoring, unpressed, zeros = -pull, -LEAST_OVERLAP, [0.0] * len(balls)
    # Each place, with its coupling to the ball on its left if that is in the group.
    couplings = [
        (place, row.couplings[ball - 1] if ball - 1 in balls else None)
        for place, ball in enumerate(balls)
    ]

    def dynamics(bodies: Bodies) -> GroupSlope:
        accelerations, compressions = [*zeros], []
        s0 = c0 = rate0 = 0.0
        for place, coupling in couplings:
            angle1, rate1 = bodies[place]
            s1, c1 = sin(angle1), cos(angle1)
            if coupling is None:
                accelerations[place] = restoring * s1 - drag * rate1
            else:
                forces, reach, spacing, clearance, per_left, per_right = coupling
                shift, dy = length * (s1 - s0), length * (c0 - c1)
                dx, dy_squared = spacing + shift, dy * dy
                distance = sqrt(dx * dx + dy_squared)
                excess = clearance + shift * (spacing + dx) + dy_squared
                overlap = unpressed - excess / (reach + distance)
                lever0, lever1 = (dx * c0 + dy * s0) / distance, (dx * c1 + dy * s1) / distance
                closing = length * (rate0 * lever0 - rate1 * lever1)
                force, power = forces(overlap, closing) if overlap > 0.0 else (0.0, 0.0)
                accelerations[place - 1] += force * lever0 * per_left
                accelerations[place] = force * lever1 * per_right - pull * s1 - drag * rate1
                compressions.append((overlap, closing, force, power))
            s0, c0, rate0 = s1, c1, rate1
        return accelerations, compressions

    return dynamics


class Group:
    """A ball's *place* is its index in `balls`, which need not all be neighbours."""

    def __init__(self, row: Row, pairs: Iterable[int]) -> None:
        members = {ball for pair in pairs for ball in (pair, pair + 1)}
        self.balls = balls = sorted(members)
        self.pairs = [ball for ball in balls if ball + 1 in members]
        # Loops that run in every substep go over these, as `enumerate` is slow to start.
        self.numbered_balls = list(enumerate(balls))
        self.numbered_pairs = list(enumerate(self.pairs))
        # Where a ball has a neighbour outside the group: its place, the pair, and that neighbour.
        last = len(row.masses) - 1
        self.borders = [
            (place, pair, other)
            for place, ball in self.numbered_balls
            for pair, other in ((ball - 1, ball - 1), (ball, ball + 1))
            if 0 <= other <= last and other not in members
        ]
        self._laws = row.laws
        self._dynamics = _chain_dynamics(row, balls)

    def slope(self, bodies: Bodies) -> GroupSlope:
        return self._dynamics(bodies)

    def step(self, bodies: Bodies, slope: GroupSlope, h: float) -> Substep:
        return nystrom_step(self._dynamics, bodies, slope, h)

    def limit_step(self, compressions: Sequence[Compression], step: float, kick: float) -> float:
        """`step`, or less where a contact is about to start or end, or has just started.

        The step that touches an edge changes the closing speed by about `kick` (m/s).
        """
        for index, pair in self.numbered_pairs:
            overlap, rate, _, _ = compressions[index]
            if not rate or (overlap <= 0.0 and rate < 0.0):
                continue
            way = overlap / rate  # s from the edge, or to it if negative
            if way < 0.0:
                way = -way
            if step <= EDGE_APPROACH * way:
                continue
            edge = self._laws[pair].edge_step(rate if rate > 0.0 else -rate, kick)
            if overlap <= 0.0:
                limit = way if way > edge else way + edge
            elif rate > 0.0:
                limit = EDGE_RETREAT * way if EDGE_RETREAT * way > edge else edge
            else:
                limit = EDGE_APPROACH * way if way > edge else way + EDGE_OVERSHOOT * edge
            if limit < step:
                step = limit
        return step


class GroupOfTwo(Group):
    """Nearly every contact is of two balls alone, which are much quicker without loops."""

    def __init__(self, row: Row, pair: int) -> None:
        super().__init__(row, [pair])
        self._pair_dynamics = row.dynamics[pair]

    def slope(self, bodies: Bodies) -> GroupSlope:
        (angle0, rate0), (angle1, rate1) = bodies
        left, right, compressions = self._pair_dynamics(angle0, rate0, angle1, rate1)
        return [left, right], compressions

    def step(self, bodies: Bodies, slope: GroupSlope, h: float) -> Substep:
        return nystrom_step_of_two(self._pair_dynamics, bodies, slope, h)


def group_maker(row: Row) -> Callable[[tuple[int, ...]], Group]:
    """From pairs to their group. The same few form again and again, and none holds any state."""

    @lru_cache(maxsize=KEPT_GROUPS)
    def group_of(pairs: tuple[int, ...]) -> Group:
        return GroupOfTwo(row, *pairs) if len(pairs) == 1 else Group(row, pairs)

    return group_of
