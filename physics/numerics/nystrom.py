"""One adaptive step of x'' = f(x, x'), for a few bodies in plain floats.

The method is Dormand and Prince's embedded pair of orders 5 and 4 in Nyström form: positions use
the square of the Runge-Kutta matrix, so that only accelerations are kept from stage to stage.
"""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

T = TypeVar("T")

Bodies: TypeAlias = list[tuple[float, float]]  # (position, velocity) of each
Slope: TypeAlias = tuple[list[float], T]  # each body's acceleration, and anything else of use

# What the five stages that `nystrom_step` returns weigh in an integral over the step.
STAGE_WEIGHTS = (35 / 384, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84)

SAFETY = 0.9  # aim a little under the tolerance, since a refused step is wasted
MOST_SHRINK, MOST_GROWTH = 0.1, 4.0


def nystrom_step(
    f: Callable[[Bodies], Slope[T]], bodies: Bodies, slope: Slope[T], h: float
) -> tuple[Bodies, Slope[T], float, tuple[T, T, T, T, T]]:
    """Step by `h` from `bodies`, where `f` gives `slope`.

    The results are the new bodies, their slope, the largest estimated error as a velocity, and
    the second value of `f` at the stages that `STAGE_WEIGHTS` belong to.
    """
    a1, extra1 = slope
    each = range(len(bodies))
    stage = []
    for i in each:
        x, v = bodies[i]
        stage.append((x + h * 0.2 * v, v + h * 0.2 * a1[i]))
    a2, _ = f(stage)
    for i in each:
        (x, v), p = bodies[i], a1[i]
        stage[i] = x + h * (0.3 * v + h * (9 / 200) * p), v + h * (3 / 40 * p + 9 / 40 * a2[i])
    a3, extra3 = f(stage)
    for i in each:
        (x, v), p, q = bodies[i], a1[i], a2[i]
        stage[i] = (
            x + h * (0.8 * v + h * (0.8 * q - 12 / 25 * p)),
            v + h * (44 / 45 * p - 56 / 15 * q + 32 / 9 * a3[i]),
        )
    a4, extra4 = f(stage)
    for i in each:
        (x, v), p, q, r = bodies[i], a1[i], a2[i], a3[i]
        stage[i] = (
            x + h * (8 / 9 * v + h * (7208 / 2187 * q - 12248 / 6561 * p - 6784 / 6561 * r)),
            v + h * (19372 / 6561 * p - 25360 / 2187 * q + 64448 / 6561 * r - 212 / 729 * a4[i]),
        )
    a5, extra5 = f(stage)
    for i in each:
        (x, v), p, q, r, s = bodies[i], a1[i], a2[i], a3[i], a4[i]
        pull = 9017 / 3168 * p - 355 / 33 * q + 46732 / 5247 * r + 49 / 176 * s
        stage[i] = (
            x + h * (v + h * (91 / 22 * q - 533 / 264 * p - 56 / 33 * r + 7 / 88 * s)),
            v + h * (pull - 5103 / 18656 * a5[i]),
        )
    a6, extra6 = f(stage)
    for i in each:
        (x, v), p, r, s, t = bodies[i], a1[i], a3[i], a4[i], a5[i]
        pull = 35 / 384 * p + 500 / 1113 * r + 125 / 192 * s - 2187 / 6784 * t
        stage[i] = (
            x + h * (v + h * (35 / 384 * p + 50 / 159 * r + 25 / 192 * s - 243 / 6784 * t)),
            v + h * (pull + 11 / 84 * a6[i]),
        )
    last = f(stage)
    a7, worst = last[0], 0.0
    for i in each:
        p, r, s, t, u = a1[i], a3[i], a4[i], a5[i], a6[i]
        dv = 71 / 57600 * p - 71 / 16695 * r + 71 / 1920 * s - 17253 / 339200 * t + 22 / 525 * u
        dx = 611 / 230400 * p - 514 / 83475 * r + 391 / 38400 * s - 4617 / 1356800 * t
        # The position's error counts as the velocity that would cause it within this step.
        error = abs(dv - a7[i] / 40) + abs(dx - 11 / 3360 * u)
        if not error <= worst:
            worst = error
    return stage, last, h * worst, (extra1, extra3, extra4, extra5, extra6)


def step_factor(error: float, tolerance: float) -> float:
    """By how much to scale a step that gave `error`, so that the next just meets `tolerance`."""
    if error == 0:
        return MOST_GROWTH
    factor: float = SAFETY * (tolerance / error) ** 0.2
    return MOST_GROWTH if factor > MOST_GROWTH else factor if factor > MOST_SHRINK else MOST_SHRINK
