"""The way that the balls took through one step, from which any instant can be looked up."""

from bisect import bisect_left
from collections.abc import Sequence
from math import sin
from typing import TypeAlias

from physics.models.cradle.row import Row
from physics.numerics.hermite import cubic, quintic

# time (s), θ, θ', θ'', and ∫θ'² dt so far, which gives the loss to drag.
Node: TypeAlias = tuple[float, float, float, float, float]


def node_after(last: Node, time: float, angle: float, rate: float, acceleration: float) -> Node:
    """∫f dt = h (f₀ + f₁)/2 + h² (f₀' - f₁')/12, with f = θ'²."""
    start, _, rate0, acceleration0, swept = last
    h = time - start
    ends = rate0 * rate0 + rate * rate
    swept += h * (0.5 * ends + h * (rate0 * acceleration0 - rate * acceleration) / 6.0)
    return time, angle, rate, acceleration, swept


class Path:
    """Each ball has its own nodes: two for a plain swing, one for each substep of a contact."""

    def __init__(self, row: Row, angles: Sequence[float], rates: Sequence[float]) -> None:
        self._row = row
        self.tracks: list[list[Node]] = [
            [(0.0, angle, rate, -row.pull * sin(angle) - row.drag * rate, 0.0)]
            for angle, rate in zip(angles, rates, strict=True)
        ]
        self.heat = [(0.0, 0.0, 0.0)]  # time (s), loss in the contacts (J), its rate (W)

    def at(self, time: float) -> tuple[tuple[float, ...], tuple[float, ...], float]:
        """Every θ, every θ', and the energy dissipated so far (J)."""
        angles, rates, swept = [], [], 0.0
        for track, inertia in zip(self.tracks, self._row.inertias, strict=True):
            node = track[-1]
            if time < node[0]:
                index = bisect_left(track, (time,), 1)
                before = track[index - 1]
                (t0, x0, v0, a0, _), (t1, x1, v1, a1, _) = before, track[index]
                node = node_after(
                    before, time, *quintic(x0, v0, a0, x1, v1, a1, t1 - t0, time - t0)
                )
            angles.append(node[1])
            rates.append(node[2])
            swept += inertia * node[4]
        # Drag takes the power m L² drag θ'²     [W]
        return tuple(angles), tuple(rates), self._row.drag * swept + self._heat_at(time)

    def _heat_at(self, time: float) -> float:
        if time >= self.heat[-1][0]:
            return self.heat[-1][1]
        index = bisect_left(self.heat, (time,), 1)
        (t0, lost0, power0), (t1, lost1, power1) = self.heat[index - 1 : index + 1]
        return cubic(lost0, power0, lost1, power1, t1 - t0, time - t0)[0] if t1 > t0 else lost0
