"""A linear system whose unknowns have bounds, as the impulses of several contacts do."""

import math
from collections.abc import Callable, Sequence
from operator import mul

ROUNDING = 2e-15  # of the largest term in the system; a smaller residual counts as zero
MOST_STEPS = 200  # for each unknown; a few are usual


def solve_bounded(
    times: Callable[[list[float]], list[float]],
    goals: Sequence[float],
    bounds: Sequence[tuple[float, float]],
    diagonal: Sequence[float],
) -> list[float]:
    """The x within `bounds`, which take in 0, that minimises x·Ax/2 - goals·x.

    So (Ax)ᵢ = goalᵢ wherever xᵢ is not at a bound. `times` multiplies by A, which is symmetric and
    may be singular, but has no negative eigenvalue. The method is conjugate gradients over the
    unknowns that are free, begun again whenever one meets or leaves a bound. It treats all the
    unknowns alike, so their order changes no bit of the result.
    """
    x, residual = [0.0] * len(goals), list(goals)
    free: list[bool] = []
    direction, previous = x, math.inf
    for _ in range(MOST_STEPS * len(goals)):
        noise = ROUNDING * max(map(abs, (*goals, *map(mul, diagonal, x))))
        if not any(abs(r) > noise for r, is_free in zip(residual, free, strict=False) if is_free):
            free = [
                (value > low or r > noise) and (value < high or r < -noise)
                for value, r, (low, high) in zip(x, residual, bounds, strict=True)
            ]
            previous = math.inf
        slope = list(map(mul, residual, free))
        if max(map(abs, slope)) <= noise:
            break
        size = math.fsum(map(mul, slope, slope))
        direction = [s + size / previous * d for s, d in zip(slope, direction, strict=True)]
        response = times(direction)
        curvature, previous = math.fsum(map(mul, direction, response)), size
        ends = [high if d > 0 else low for d, (low, high) in zip(direction, bounds, strict=True)]
        rooms = [(e - v) / d if d else math.inf for e, v, d in zip(ends, x, direction, strict=True)]
        step = min(size / curvature if curvature > 0 else math.inf, *rooms)
        if step == math.inf:
            break
        moves = zip(x, direction, ends, rooms, strict=True)
        x = [end if room <= step else value + step * d for value, d, end, room in moves]
        residual = [r - step * change for r, change in zip(residual, response, strict=True)]
        if step in rooms:
            free = [is_free and room > step for is_free, room in zip(free, rooms, strict=True)]
            previous = math.inf
    return x
