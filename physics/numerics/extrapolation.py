"""One step of a' = f(a, b), b' = g(a, b), with the integral of a third rate carried along.

The method is Gragg, Bulirsch and Stoer's: midpoint rules of 2, 4, 6, ... substeps, extrapolated to
a substep of zero. It stops at the first order that is accurate enough, so a short step is cheap.
Complex numbers let each of the three stand for a pair.
"""

from collections.abc import Callable
from typing import TypeAlias, TypeVar

N = TypeVar("N", float, complex)

Rates: TypeAlias = Callable[[N, N], tuple[N, N, complex]]

_SUBSTEPS = (2, 4, 6, 8, 10, 12)
# For each rule, Neville's factors against the coarser rules, the nearest first.
_FACTORS = [[m * m / (n * n - m * m) for m in range(n - 2, 0, -2)] for n in _SUBSTEPS]
_RULES = tuple(zip(_SUBSTEPS, _FACTORS, strict=True))


def extrapolated_step(
    rates: Rates[N], a: N, b: N, h: float, weight: float, tolerance: float, hasty: bool = True
) -> tuple[N, N, complex, bool]:
    """The changes in a and b over a step of h, the integral, and whether they can be trusted.

    They can if the errors of b, of the integral and of `weight` times a add up to `tolerance`.
    A `hasty` step gives up as soon as a shorter one looks cheaper.
    """
    a_rate, b_rate, c_rate = rates(a, b)
    row: list[tuple[N, N, complex]] = []
    last_error = float("inf")
    for count, factors in _RULES:
        small = h / count
        double = small + small
        # Changes are summed, not values, so that a short step keeps its relative precision.
        a0 = b0 = 0.0 * a_rate
        c0: complex = 0.0
        a1, b1, c1 = small * a_rate, small * b_rate, small * c_rate
        for _ in range(count // 2 - 1):
            p, q, r = rates(a + a1, b + b1)
            a0, b0, c0 = a0 + double * p, b0 + double * q, c0 + double * r
            p, q, r = rates(a + a0, b + b0)
            a1, b1, c1 = a1 + double * p, b1 + double * q, c1 + double * r
        p, q, r = rates(a + a1, b + b1)
        a0, b0, c0 = a0 + double * p, b0 + double * q, c0 + double * r
        # Gragg's closing average looks at the very end, so a jump in the rates cannot hide there.
        p, q, r = rates(a + a0, b + b0)
        da = 0.5 * (a0 + a1 + small * p)
        db = 0.5 * (b0 + b1 + small * q)
        dc = 0.5 * (c0 + c1 + small * r)
        coarser, row = row, [(da, db, dc)]
        if not coarser:
            continue
        for (p, q, r), factor in zip(coarser, factors, strict=True):
            p, q, r = (da - p) * factor, (db - q) * factor, (dc - r) * factor
            da, db, dc = da + p, db + q, dc + r
            row.append((da, db, dc))
        error = weight * abs(p) + abs(q) + abs(r)
        if error <= tolerance:
            return da, db, dc, True
        if hasty and not error < last_error / 8:
            break
        last_error = error
    return da, db, dc, False
