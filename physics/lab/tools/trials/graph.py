"""One column against another, with the means of repeats, and a fit to the points."""

import math
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple, TypeAlias, cast

from physics.book.trials import FitKind
from physics.lab.protocol.trials import (
    Coefficient,
    GraphAxis,
    Mean,
    TrialGraph,
    TrialSeries,
)
from physics.lab.tools.trials.columns import TrialColumn
from physics.lab.tools.trials.series import FairTest, fair_tests, repeats
from physics.lab.tools.trials.units import product
from physics.language import joined, tr, trn, with_error
from physics.models.base import Work
from physics.numerics.regression import Line, fit_line, mean_and_error

Points: TypeAlias = Sequence[tuple[float, float]]
ByRow: TypeAlias = Mapping[int, tuple[float, float]]

EXACT = 1e-7  # of y; smaller residuals are the solver's error or rounding, and say nothing
EQUATIONS = {"line": "y = a · x + b", "power": "y = a · xⁿ"}
CURVE_STEPS = 48
CROWD = 200  # points; of more than these, those that would hide each other are not all drawn
GRID = 100, 40  # cells across and up
LARGEST_LOGARITHM = 200  # of a power law's factor; a steeper law cannot be written down


class _Fit(NamedTuple):
    note: str = ""
    coefficients: Sequence[Coefficient] = ()
    law: Callable[[float], float] | None = None


def graph_of(
    x: TrialColumn,
    y: TrialColumn,
    kind: FitKind,
    logarithmic: bool,
    varied: Sequence[TrialColumn] = (),
) -> Work[TrialGraph]:
    """Each fair test among the trials has its own fit. `varied` are the inputs that vary."""
    pairs = enumerate(zip(x.numbers, y.numbers, strict=True))
    points = {row: (a, b) for row, (a, b) in pairs if a is not None and b is not None}
    yield
    positive = {row: point for row, point in points.items() if point[0] > 0 < point[1]}
    shown = positive if logarithmic else points
    fitted = positive if kind == "power" else shown
    yield
    tests = (yield from fair_tests(x, varied)) if len(varied) > 1 else []
    tested = {row: number for number, test in enumerate(tests) for row in test.rows}
    drawn = yield from _thinned(shown, tested, logarithmic)

    series: list[TrialSeries] = []
    notes: list[str] = []
    for label, rows in tests or [FairTest("", list(points))]:
        used = [fitted[row] for row in rows if row in fitted]
        if len(set(used)) == len(dict(used)):  # a repeat that cannot differ is no further evidence
            used = list(dict.fromkeys(used))
        means = _means(x, y, varied, [row for row in rows if row in shown])
        yield
        fit = _FITS[kind](used, x.shown_unit, y.shown_unit) if kind in _FITS else _Fit()
        yield
        curve = [(at, fit.law(at)) for at in _across(used, logarithmic)] if fit.law else []
        notes.append(fit.note)
        series.append(
            {
                "label": label,
                "points": [drawn[row] for row in rows if row in drawn],
                "means": means,
                "coefficients": fit.coefficients,
                "curve": [point for point in curve if min(point) > 0 or not logarithmic],
            }
        )

    has_fit = any(each["coefficients"] for each in series)
    if has_fit:
        notes = [*y.cautions, *notes]
    if any(each["means"] for each in series):
        notes.append(tr("A bar is the mean of repeats ± its standard error."))
    if has_fit and len(varied) > 1 and not tests:
        inputs = joined(", ", (column.label for column in varied))
        notes.append(tr("More than one input varies in these trials: {inputs}.", inputs=inputs))
    if lost := len(points) - len(fitted):
        notes.append(
            trn(
                "{count} point is left out: zero and negative values have no logarithm.",
                "{count} points are left out: zero and negative values have no logarithm.",
                lost,
            )
        )
    return {
        "x": _axis(x),
        "y": _axis(y),
        "logarithmic": logarithmic,
        "fit": kind,
        "equation": EQUATIONS.get(kind, "") if has_fit else "",
        "series": series,
        "others": [point for row, point in drawn.items() if tests and row not in tested],
        "notes": [note for note in dict.fromkeys(notes) if note],
    }


def _means(
    x: TrialColumn, y: TrialColumn, varied: Sequence[TrialColumn], rows: Sequence[int]
) -> list[Mean]:
    """Of y where x was repeated; or of x, if that was measured and y was set."""
    is_level = y.kind == "input" and x.kind != "input"
    held, measured = (y, x) if is_level else (x, y)
    means: list[Mean] = []
    for group in repeats(rows, held, measured, varied)[:CROWD]:
        at = cast(float, held.numbers[group[0]])
        mean, error = mean_and_error(cast(list[float], [measured.numbers[row] for row in group]))
        ends = [mean + sign * (error or 0) for sign in (-1, 0, 1)]
        text = tr(
            "At {place}: {mean}, from {count} trials",
            place=held.value_in(group[0]),
            mean=_stated(mean, error, measured.shown_unit),
            count=len(group),
        )
        means.append({"bar": [(end, at) if is_level else (at, end) for end in ends], "text": text})
    return means


def _thinned(points: ByRow, series: Mapping[int, int], logarithmic: bool) -> Work[ByRow]:
    """Of a crowd, one point of each series in each cell of a grid that is finer than the marks."""
    if len(points) <= CROWD:
        return points
    cells = []
    for values, count in zip(zip(*points.values(), strict=True), GRID, strict=True):
        places = list(map(math.log, values)) if logarithmic else values
        low = min(places)
        step = (max(places) - low) / count or 1
        cells.append([round((place - low) / step) for place in places])
        yield
    kept = dict(zip(zip(map(series.get, points), *cells, strict=True), points, strict=True))
    return {row: points[row] for row in kept.values()}


def _axis(column: TrialColumn) -> GraphAxis:
    yes_or_no = bool in set(map(type, column.entries))
    return {"name": column.name, "heading": column.heading, "yesOrNo": yes_or_no}


def _constant(points: Points, x_unit: str, y_unit: str) -> _Fit:
    if not points:
        return _Fit()
    mean, error = mean_and_error([y for _, y in points])
    if error and error > EXACT * abs(mean):
        note = tr("± is the standard error of the mean of {count} values.", count=len(points))
    else:
        note, error = tr("An uncertainty needs values that differ."), error and 0.0
    return _Fit(note, [_coefficient(tr("Mean"), mean, error, y_unit)], lambda _: mean)


def _straight_line(points: Points, x_unit: str, y_unit: str) -> _Fit:
    line = _tidy_line(points, rounding=EXACT * max((abs(y) for _, y in points), default=0.0))
    if not line:
        return _Fit(_note(line))
    coefficients = [
        _coefficient(
            tr("Slope a"), line.slope, line.slope_error, product((y_unit, 1), (x_unit, -1))
        ),
        _coefficient(tr("Intercept b"), line.intercept, line.intercept_error, y_unit),
    ]
    return _Fit(_note(line), coefficients, line.at)


def _power_law(points: Points, x_unit: str, y_unit: str) -> _Fit:
    """y = a xⁿ is the line ln y = n ln x + ln a, so the error of a is a times that of ln a."""
    line = _tidy_line([(math.log(x), math.log(y)) for x, y in points], rounding=EXACT)
    if not line:
        return _Fit(_note(line))
    if abs(line.intercept) > LARGEST_LOGARITHM:
        return _Fit(tr("These points are too steep for a power law."))
    factor, share = math.exp(line.intercept), line.intercept_error
    unit = product((y_unit, 1), (x_unit, -float(f"{line.slope:.3g}")))
    coefficients = [
        # Translators: the exponent of a power law.
        _coefficient(tr("Power n"), line.slope, line.slope_error, ""),
        _coefficient(tr("Factor a"), factor, share and factor * share, unit),
    ]
    return _Fit(_note(line), coefficients, lambda x: math.exp(line.at(math.log(x))))


_FITS = {"mean": _constant, "line": _straight_line, "power": _power_law}


def _tidy_line(points: Points, rounding: float) -> Line | None:
    """Through exact points, a coefficient or an error that is only `rounding` is zero."""
    line = fit_line(points)
    if not line or line.worst_residual > rounding:
        return line
    span = max(x for x, _ in points) - min(x for x, _ in points)
    error = None if line.slope_error is None else 0.0
    return line._replace(
        slope=line.slope if abs(line.slope) * span > rounding else 0.0,
        intercept=line.intercept if abs(line.intercept) > rounding else 0.0,
        slope_error=error,
        intercept_error=error,
    )


def _note(line: Line | None) -> str:
    if not line:
        return tr("A fit needs points at two or more places along the horizontal axis.")
    if line.slope_error is None:
        return tr("An uncertainty needs three or more points.")
    if not line.slope_error:
        return tr("Every point lies on the fit, to within rounding.")
    return tr("± is the standard error, from the scatter of the points about the fit.")


def _coefficient(label: str, value: float, uncertainty: float | None, unit: str) -> Coefficient:
    text = _stated(value, uncertainty, unit)
    return {"label": label, "value": value, "uncertainty": uncertainty, "text": text}


def _across(points: Points, logarithmic: bool) -> list[float]:
    """Evenly spaced on the horizontal axis, from the first point to the last."""
    first, last = min(x for x, _ in points), max(x for x, _ in points)
    shares = [step / CURVE_STEPS for step in range(CURVE_STEPS + 1)]
    if logarithmic:
        return [first ** (1 - share) * last**share for share in shares]
    return [first * (1 - share) + last * share for share in shares]


def _stated(value: float, uncertainty: float | None, unit: str) -> str:
    return joined(" ", filter(None, [with_error(value, uncertainty), unit]))
