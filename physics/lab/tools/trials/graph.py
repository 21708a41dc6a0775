"""One column against another: sorted into fair tests, each with its fit and means of repeats."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import cast

from physics.book.trials import TableChoices
from physics.lab.protocol.trials import TrialGraph, TrialSeries
from physics.lab.tools.trials.columns import Entry, TrialColumn
from physics.lab.tools.trials.fits import EQUATIONS, fit, mean_of, stated
from physics.lab.tools.trials.sweeps import between
from physics.language import joined, tr, trn
from physics.models.base import Work
from physics.pictures.plots import HOLLOW, SIGNS, Curve, Marks, Plot, Point, page_picture, pen_key
from physics.pictures.scales import ScaleKind

CURVE_STEPS = 48
MOST_MEANS = 200


def graph_of(
    x: TrialColumn,
    y: TrialColumn,
    varied: Sequence[TrialColumn],
    choices: TableChoices,
    sizes: Mapping[str, Point | None],
) -> Work[TrialGraph]:
    """`varied` are the inputs that vary. It is drawn in each of the `sizes`."""
    kind, is_log = choices.get("fit", "none"), choices.get("logarithmic", False)
    pairs = enumerate(zip(x.numbers, y.numbers, strict=True))
    points = {row: (a, b) for row, (a, b) in pairs if a is not None and b is not None}
    positive = {row: point for row, point in points.items() if point[0] > 0 < point[1]}
    shown = positive if is_log else points
    fitted = positive if kind == "power" else shown
    yield
    tests = (yield from _fair_tests(x, varied)) if len(varied) > 1 else []
    series, marks, curves, notes, others = [], [], [], [], dict(shown)
    for pen, (label, rows) in enumerate(tests or [("", list(points))]):
        used = [fitted[row] for row in rows if row in fitted]
        note, coefficients, law = fit(kind, used, x.shown_unit, y.shown_unit)
        notes.append(note)
        yield
        if law:
            across = [at for at in _across(used, is_log) if law(at) > 0 or not is_log]
            curves.append(Curve("", across, [*map(law, across)], pen))
        rows = [row for row in rows if row in shown]
        bars = dict(islice(_means(x, y, varied, rows), MOST_MEANS))
        marks.append(Marks("", [others.pop(row) for row in rows], pen, [*bars]))
        series.append(TrialSeries(label, *pen_key(pen), coefficients, [*bars.values()]))
        yield
    if others:
        marks.insert(0, Marks("", [*others.values()], HOLLOW))
        series.append(TrialSeries(tr("Other trials, not fitted"), *pen_key(HOLLOW)))

    if has_fit := any(each.coefficients for each in series):
        notes = [*y.cautions, *notes]
    if any(each.means for each in series):
        notes.append(tr("A bar is the mean of repeats ± its standard error."))
    if has_fit and len(varied) > 1 and not tests:
        inputs = joined(", ", (column.label for column in varied))
        notes.append(tr("More than one input varies in these trials: {inputs}.", inputs=inputs))
    left_out = trn(
        "{count} point is left out: zero and negative values have no logarithm.",
        "{count} points are left out: zero and negative values have no logarithm.",
        len(points) - len(fitted),
    )
    notes += [left_out] if len(fitted) < len(points) else []
    plot = Plot(y.heading, x.heading, "", curves, marks, (_scale(x, is_log), _scale(y, is_log)))
    pictures = {place: page_picture(plot, size) for place, size in sizes.items() if size and shown}
    yield
    equation = EQUATIONS.get(kind, "") if has_fit else ""
    notes = [note for note in dict.fromkeys(notes) if note]
    return TrialGraph(x.name, y.name, is_log, kind, equation, series, notes, pictures)


def _fair_tests(x: TrialColumn, varied: Sequence[TrialColumn]) -> Work[list[tuple[str, list[int]]]]:
    """The rows within which only one input varies and `x` spreads, each with the values that set
    them apart. None at all, unless a few such tests hold at least half of the trials."""
    tests: list[tuple[str, list[int]]] = []
    most = (len(x.entries) - 1) // 2
    for free in varied:
        fixed = [column for column in varied if column is not free]
        groups = _spreading(x, range(len(x.entries)), fixed)
        if len(found := [*islice(groups, len(SIGNS) + 1)]) <= len(SIGNS):
            telling = [c for c in fixed if c.varies_in(rows[0] for rows in found)] or fixed
            labels = (joined("; ", (c.statement(rows[0]) for c in telling)) for rows in found)
            if (size := sum(map(len, found))) > most:
                tests, most = [*zip(labels, found, strict=True)], size
        yield
    return tests


def _spreading(
    column: TrialColumn, rows: Iterable[int], fixed: Sequence[TrialColumn]
) -> Iterator[list[int]]:
    """Groups of rows that agree in all that is `fixed`, and differ in `column`."""
    groups: dict[tuple[Entry, ...], list[int]] = {}
    keys = [*zip(*(each.entries for each in fixed), strict=True)]
    for row in rows:
        groups.setdefault(keys[row], []).append(row)
    return (group for group in groups.values() if len(group) > 1 and column.varies_in(group))


def _means(
    x: TrialColumn, y: TrialColumn, varied: Sequence[TrialColumn], rows: Sequence[int]
) -> Iterator[tuple[tuple[Point, Point], str]]:
    """Error bars and their words: of y where x was repeated, or of a measured x for a set y."""
    is_level = y.kind == "input" and x.kind != "input"
    held, measured = (y, x) if is_level else (x, y)
    for group in _spreading(measured, rows, [held, *varied]):
        at = cast(float, held.numbers[group[0]])
        mean, error = mean_of(cast(list[float], [measured.numbers[row] for row in group]))
        low, high = mean - (error or 0), mean + (error or 0)
        text = tr(
            "At {place}: {mean}, from {count} trials",
            place=held.value_in(group[0]),
            mean=stated(mean, error, measured.shown_unit),
            count=len(group),
        )
        yield ((low, at), (high, at)) if is_level else ((at, low), (at, high)), text


def _scale(column: TrialColumn, is_log: bool) -> ScaleKind:
    return "yes or no" if bool in column.types else "logarithmic" if is_log else "measured"


def _across(points: Sequence[Point], is_log: bool) -> list[float]:
    """Evenly spaced on the horizontal axis, from the first point to the last."""
    (first, _), (last, _) = min(points), max(points)
    return [between(first, last, step / CURVE_STEPS, is_log) for step in range(CURVE_STEPS + 1)]
