"""The inside of an impact, enlarged until it can be seen."""

import math
from itertools import accumulate
from typing import NamedTuple

from physics.models.cradle import Cradle, CradleState
from physics.models.cradle.impacts import Impact

DEEPEST_DRAWN = 0.5  # of the smallest radius: how large the peak overlap may look
ROUND_FACTORS = tuple(step * 10**power for power in range(7) for step in (1, 2, 5))


class Squeeze(NamedTuple):
    pair: int
    overlap: float  # m, as drawn
    force: float  # N
    share: float  # of the impact's peak force


class Pulse(NamedTuple):
    magnification: int
    angles: tuple[float, ...]  # rad, as drawn
    squeezes: list[Squeeze]


def pulse_of(model: Cradle, state: CradleState, impact: Impact | None) -> Pulse:
    """The scale is that of `impact`, so that it stays the same while the pulse crosses the row."""
    row, pressed = model.row, model.pressed(state)
    deepest, strongest = (impact.peak_overlap, impact.peak_force) if impact else (0.0, 0.0)
    for pair, (overlap, _, force, _) in pressed:
        if overlap > 1.01 * deepest:
            # This impact is not over, so take the most that the row's energy could do by Hertz.
            kinetic, potential, _ = model.energies(state)
            bound = (abs(kinetic + potential) / (0.4 * row.pairs[pair].stiffness)) ** 0.4
            deepest = max(overlap, bound)
            strongest = max(strongest, row.pairs[pair].stiffness * bound**1.5)
        strongest = max(strongest, abs(force))
    room = DEEPEST_DRAWN * min(sphere.radius for sphere in row.spheres)
    factor = max((f for f in ROUND_FACTORS if f * deepest <= room), default=1)

    closer, squeezes = [0.0] * len(state.angles), []
    for pair, (overlap, _, force, _) in pressed:
        closer[pair + 1] = (factor - 1) * overlap / row.length
        squeezes.append(Squeeze(pair, factor * overlap, force, abs(force) / (strongest or 1)))
    shifts = list(accumulate(closer))
    middle = math.fsum(shifts) / len(shifts)
    angles = tuple(a + middle - shift for a, shift in zip(state.angles, shifts, strict=True))
    return Pulse(factor, angles, squeezes)
