"""The mean of values, and the straight line through points by ordinary least squares."""

import math
from collections.abc import Sequence
from typing import NamedTuple

NO_SPREAD = 1e-9  # of the largest x; points that are closer together than this fix no slope


class Line(NamedTuple):
    """The errors are standard errors, from the scatter. Two points have none."""

    slope: float
    intercept: float
    slope_error: float | None
    intercept_error: float | None
    worst_residual: float

    def at(self, x: float) -> float:
        return self.slope * x + self.intercept


def mean_and_error(values: Sequence[float]) -> tuple[float, float | None]:
    """The standard error is s/√n, with s² = Σ (y - ȳ)²/(n - 1). One value has none."""
    count = len(values)
    mean = math.fsum(values) / count
    spread = math.hypot(*(value - mean for value in values))
    return mean, spread / math.sqrt(count * (count - 1)) if count > 1 else None


def fit_line(points: Sequence[tuple[float, float]]) -> Line | None:
    """None unless there are two different x.

    With s² = Σ r²/(n - 2) and Sxx = Σ (x - x̄)²: var(slope) = s²/Sxx, and
    var(intercept) = s² (1/n + x̄²/Sxx).
    """
    if (count := len(points)) < 2:
        return None
    mean_x, mean_y = (math.fsum(each) / count for each in zip(*points, strict=True))
    centred = [(x - mean_x, y - mean_y) for x, y in points]
    sxx = math.fsum(x * x for x, _ in centred)
    if math.sqrt(sxx) <= NO_SPREAD * max(abs(x) for x, _ in points):
        return None
    slope = math.fsum(x * y for x, y in centred) / sxx
    residuals = [y - slope * x for x, y in centred]
    intercept, worst = mean_y - slope * mean_x, max(map(abs, residuals))
    if count == 2:
        return Line(slope, intercept, None, None, worst)
    scatter = math.hypot(*residuals) / math.sqrt(count - 2)
    errors = scatter / math.sqrt(sxx), scatter * math.sqrt(1 / count + mean_x**2 / sxx)
    return Line(slope, intercept, *errors, worst)
