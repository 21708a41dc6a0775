"""The way that the balls took through one tick, from which any instant can be looked up."""

from bisect import bisect_left
from math import sin
from typing import TypeAlias

from physics.models.cradle.row import Row
from physics.models.cradle.swing import Swing, swing_at
from physics.numerics.hermite import cubic, quintic

# time (s), θ, θ', θ'', and ∫θ'² dt so far, which gives the loss to drag.
Node: TypeAlias = tuple[float, float, float, float, float]
# Every θ, every θ', and the energy dissipated so far in the tick (J).
Snapshot: TypeAlias = tuple[tuple[float, ...], tuple[float, ...], float]


def node_after(last: Node, time: float, angle: float, rate: float, acceleration: float) -> Node:
    """By the corrected trapezoidal rule, ∫f dt = h (f₀ + f₁)/2 + h² (f₀' - f₁')/12, for f = θ'²."""
    start, _, rate0, acceleration0, swept = last
    h = time - start
    ends = rate0 * rate0 + rate * rate
    swept += h * (0.5 * ends + h * (rate0 * acceleration0 - rate * acceleration) / 6.0)
    return time, angle, rate, acceleration, swept


def swung_freely(row: Row, swings: list[Swing], time: float) -> Snapshot:
    """What `Interpolant.at` gives for a tick without contacts, which needs no nodes."""
    restoring, drag, inertias = -row.pull, row.drag, row.inertias
    angles, rates, total = [], [], 0.0
    for ball, swing in enumerate(swings):
        _, angle0, rate0, half_acceleration, _, _, _, _, _ = swing
        angle, rate = swing_at(swing, time)
        first = 0.0, angle0, rate0, 2.0 * half_acceleration, 0.0
        _, _, _, _, swept = node_after(
            first, time, angle, rate, restoring * sin(angle) - drag * rate
        )
        angles.append(angle)
        rates.append(rate)
        total += inertias[ball] * swept
    return tuple(angles), tuple(rates), drag * total


class Interpolant:
    """Each ball has its own nodes: two for a plain swing, one for each substep of a contact."""

    def __init__(self, row: Row, swings: list[Swing]) -> None:
        self._row = row
        self.nodes: list[list[Node]] = [
            [(0.0, angle, rate, 2.0 * half_acceleration, 0.0)]
            for _, angle, rate, half_acceleration, _, _, _, _, _ in swings
        ]
        self.heat = [(0.0, 0.0, 0.0)]  # time (s), loss in the contacts (J), its rate (W)

    def follow(self, ball: int, swing: Swing, time: float) -> tuple[float, float]:
        """θ and θ' of a swinging ball at `time`, up to which its nodes are brought."""
        row, nodes = self._row, self.nodes[ball]
        reached, angle, rate, _, _ = last = nodes[-1]
        if time > reached:
            angle, rate = swing_at(swing, time)
            acceleration = -row.pull * sin(angle) - row.drag * rate
            nodes.append(node_after(last, time, angle, rate, acceleration))
        return angle, rate

    def at(self, time: float) -> Snapshot:
        angles, rates, total = [], [], 0.0
        inertias = self._row.inertias
        for ball, nodes in enumerate(self.nodes):
            reached, angle, rate, _, swept = nodes[-1]
            if time < reached:
                index = bisect_left(nodes, (time,), 1)
                t0, x0, v0, a0, _ = before = nodes[index - 1]
                t1, x1, v1, a1, _ = nodes[index]
                angle, rate, acceleration = quintic(x0, v0, a0, x1, v1, a1, t1 - t0, time - t0)
                _, _, _, _, swept = node_after(before, time, angle, rate, acceleration)
            angles.append(angle)
            rates.append(rate)
            total += inertias[ball] * swept
        # Drag takes the power m L² drag θ'²     [W]
        return tuple(angles), tuple(rates), self._row.drag * total + self._heat_at(time)

    def _heat_at(self, time: float) -> float:
        reached, lost, _ = self.heat[-1]
        if time < reached:
            index = bisect_left(self.heat, (time,), 1)
            (t0, lost, power0), (t1, lost1, power1) = self.heat[index - 1 : index + 1]
            if t1 > t0:
                lost, _ = cubic(lost, power0, lost1, power1, t1 - t0, time - t0)
        return lost
