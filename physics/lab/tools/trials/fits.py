"""A mean, a straight line or a power law through points, by ordinary least squares."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from physics.book.trials import FitKind
from physics.lab.protocol.trials import Coefficient
from physics.lab.tools.trials.units import product
from physics.language import joined, tr, with_error
from physics.pictures.plots import Point

EQUATIONS = {"line": "y = a · x + b", "power": "y = a · xⁿ"}
EXACT = 1e-7  # of y; smaller residuals are the solver's error or rounding, and say nothing
NO_SPREAD = 1e-9  # of the largest x; points that are closer together than this fix no slope
LARGEST_LOGARITHM = 200  # of a power law's factor; a steeper law cannot be written down
TOO_FEW = tr("A fit needs points at two or more places along the horizontal axis.")


class Fit(NamedTuple):
    note: str = ""
    coefficients: Sequence[Coefficient] = ()
    law: Callable[[float], float] | None = None


def fit(kind: FitKind, points: Sequence[Point], x_unit: str, y_unit: str) -> Fit:
    """y = a xⁿ is the line ln y = n ln x + ln a, so the error of a is a times that of ln a."""
    if len(set(points)) == len(dict(points)):  # a repeat that cannot differ is no further evidence
        points = list(dict.fromkeys(points))
    if kind in ("none", "mean"):
        return _constant([y for _, y in points], y_unit) if points and kind == "mean" else Fit()
    if kind == "power":
        points = [(math.log(x), math.log(y)) for x, y in points]
    size = 1 if kind == "power" else max((abs(y) for _, y in points), default=0)
    if not (line := _line(points, rounding=EXACT * size)):
        return Fit(TOO_FEW)
    note, slope, intercept, slope_error, intercept_error = line
    if kind == "line":
        a = _coefficient(tr("Slope a"), slope, slope_error, product((y_unit, 1), (x_unit, -1)))
        b = _coefficient(tr("Intercept b"), intercept, intercept_error, y_unit)
        return Fit(note, [a, b], lambda x: slope * x + intercept)
    if abs(intercept) > LARGEST_LOGARITHM:
        return Fit(tr("These points are too steep for a power law."))
    factor, unit = math.exp(intercept), product((y_unit, 1), (x_unit, -float(f"{slope:.3g}")))
    # Translators: the exponent of a power law.
    n = _coefficient(tr("Power n"), slope, slope_error, "")
    a = _coefficient(tr("Factor a"), factor, intercept_error and factor * intercept_error, unit)
    return Fit(note, [n, a], lambda x: math.exp(slope * math.log(x) + intercept))


def mean_of(values: Sequence[float]) -> tuple[float, float | None]:
    """With its standard error s/√n, where s² = Σ (y - ȳ)²/(n - 1). One value has none."""
    count = len(values)
    mean = math.fsum(values) / count
    spread = math.hypot(*(value - mean for value in values))
    return mean, spread / math.sqrt(count * (count - 1)) if count > 1 else None


def _constant(values: Sequence[float], unit: str) -> Fit:
    mean, error = mean_of(values)
    if error and error > EXACT * abs(mean):
        note = tr("± is the standard error of the mean of {count} values.", count=len(values))
    else:
        note, error = tr("An uncertainty needs values that differ."), error and 0.0
    return Fit(note, [_coefficient(tr("Mean"), mean, error, unit)], lambda _: mean)


def _line(
    points: Sequence[Point], rounding: float
) -> tuple[str, float, float, float | None, float | None] | None:
    """A note, the slope, the intercept and their standard errors; None without two different x.

    With s² = Σ r²/(n - 2) and Sxx = Σ (x - x̄)²: var(slope) = s²/Sxx, and
    var(intercept) = s² (1/n + x̄²/Sxx). Through exact points, what is only `rounding` is zero.
    """
    if (count := len(points)) < 2:
        return None
    xs, ys = zip(*points, strict=True)
    mean_x, mean_y = math.fsum(xs) / count, math.fsum(ys) / count
    centred = [(x - mean_x, y - mean_y) for x, y in points]
    sxx = math.fsum(x * x for x, _ in centred)
    if math.sqrt(sxx) <= NO_SPREAD * max(map(abs, xs)):
        return None
    slope = math.fsum(x * y for x, y in centred) / sxx
    intercept, residuals = mean_y - slope * mean_x, [y - slope * x for x, y in centred]
    if is_exact := max(map(abs, residuals)) <= rounding:
        slope = slope if abs(slope) * (max(xs) - min(xs)) > rounding else 0.0
        intercept = intercept if abs(intercept) > rounding else 0.0
    if count == 2:
        return tr("An uncertainty needs three or more points."), slope, intercept, None, None
    if is_exact:
        return tr("Every point lies on the fit, to within rounding."), slope, intercept, 0.0, 0.0
    note = tr("± is the standard error, from the scatter of the points about the fit.")
    s = math.hypot(*residuals) / math.sqrt(count - 2)
    return note, slope, intercept, s / math.sqrt(sxx), s * math.sqrt(1 / count + mean_x**2 / sxx)


def _coefficient(label: str, value: float, uncertainty: float | None, unit: str) -> Coefficient:
    return Coefficient(label, stated(value, uncertainty, unit), value, uncertainty)


def stated(value: float, uncertainty: float | None, unit: str) -> str:
    return joined(" ", filter(None, [with_error(value, uncertainty), unit]))
