"""Restitution, gravity and air drag from a measured drop."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from physics.errors import InputError
from physics.language import tr
from physics.measurements.arrays import Floats
from physics.measurements.drop.bouncing import Bouncing
from physics.measurements.drop.impacts import fit_impacts
from physics.measurements.drop.options import Direction, FitOptions, ModelName
from physics.measurements.drop.positions import fit_positions
from physics.measurements.drop.result import DropFit, result_of
from physics.measurements.drop.series import (
    Candidate,
    Samples,
    drop_candidates,
    impact_samples,
    position_samples,
)
from physics.measurements.recordings import open_recording
from physics.measurements.tables.clocks import is_counter, named_times, rises
from physics.measurements.tables.columns import TIME_ROLE, find_column, listed
from physics.measurements.tables.grid import check_rows
from physics.measurements.tables.headings import Quantity
from physics.measurements.tables.table import MeasuredColumn, MeasuredTable, table_from
from physics.models.base import Work, finish

MOST_CANDIDATES = 12  # columns that are each tried as the height
MOST_LISTED = 500  # a longer column of times alone is a clock, and no list of impacts
BETTER_CLOCK = 0.7  # a less likely clock must leave this share of the residuals, or less
SAME_DROP = 0.01  # of the drop: columns that differ by less measure one ball in two ways


def fit_drop(
    source: str | os.PathLike[str] | Mapping[str, ArrayLike] | ArrayLike,
    heights: ArrayLike | None = None,
    *,
    time_column: str | int | None = None,
    height_column: str | int | None = None,
    time_unit: str | None = None,
    length_unit: str | None = None,
    direction: Direction | None = None,
    start: float | None = None,
    end: float | None = None,
    scale: float | None = None,
    model: ModelName | None = None,
    ball: Sequence[float] | None = None,
    diameter: float | None = None,
    slow_motion: float | None = None,
    gravity: float | None = None,
    sigma: ArrayLike | None = None,
) -> DropFit:
    """Fit a bouncing ball to a file, a data frame, times and heights, or the times of impacts.

    Columns (names, or numbers from 1), units, the direction in which the readings grow and the
    model are found from the data unless they are given. `start` and `end`, in seconds, choose a
    part of the record. `scale` is the metres in one pixel or other unit of the record. Data that
    is not a drop, or is ambiguous, raises an InputError that gives the reason.

    The times are divided by `slow_motion`. A known `gravity` takes the place of a scale. `sigma` is
    the least uncertainty of the heights or impacts, in their own unit: one number, or one a row.

    The file may be a table, a sound (.wav) or a video. In a video, `ball` points the ball out, as
    (seconds, x, y) with pixels from the top left, and its `diameter` in metres gives the scale.
    """
    if isinstance(source, str | os.PathLike) and heights is None:
        table = open_recording(source, ball, diameter)
    elif heights is None and (isinstance(source, Mapping) or hasattr(source, "columns")):
        table = _table_of_columns(source)
    else:
        table = _table_of(source, heights)
    columns = time_column, height_column, time_unit, length_unit, direction
    options = FitOptions(*columns, start, end, scale, model, slow_motion, gravity, sigma)
    return fit_table(table, options)


def fit_table(table: MeasuredTable, options: FitOptions) -> DropFit:
    return finish(fit_in_steps(table, options))


def fit_in_steps(table: MeasuredTable, options: FitOptions) -> Work[DropFit]:
    """With a break after each step of the work, in which the page can answer its user."""
    steps = _fit(table, options)
    while True:
        try:
            # A hopeless trial may overflow; its cost is then not finite, and it is passed over.
            with np.errstate(all="ignore"):
                next(steps)
        except StopIteration as end:
            fit: DropFit = end.value
            return fit
        yield


def _fit(table: MeasuredTable, options: FitOptions) -> Work[DropFit]:
    options.signs(), options.wanted_model()  # a bad option is refused before any column is
    if clock := impact_column(table, options):
        samples = impact_samples(clock, options)
        return result_of(samples, fit_impacts(samples, options.wanted_model()), options)
    refusals: list[InputError] = []
    for rank, group in enumerate(drop_candidates(table, options)):
        if len(group) > MOST_CANDIDATES:
            raise (refusals or [_too_many(group)])[0]
        drops: dict[MeasuredColumn, tuple[Samples, Bouncing]] = {}
        for candidate in group:
            try:
                drops[candidate.place] = yield from _with_best_clock(candidate, options, table)
            except InputError as refusal:
                refusals.append(refusal)
        # Much else speeds up steadily, so only a likely column may be a fall with no bounce.
        bouncing = {place: drop for place, drop in drops.items() if drop[1].law}
        if bouncing or (drops and not rank):
            return result_of(*_only_drop(bouncing or drops, passed_over=bool(refusals)), options)
    raise refusals[0]


def impact_column(table: MeasuredTable, options: FitOptions) -> MeasuredColumn | None:
    """The column that lists impacts, if the table is such a list."""
    named = options.time_column is not None
    unnamed = (Quantity.UNKNOWN, Quantity.COUNTER)
    has_readings = any(c.quantity not in (*unnamed, Quantity.TIME) for c in table)
    if options.height_column is not None or (has_readings and not named):
        return None
    columns = [column for column in table if not is_counter(column)] or list(table)
    if options.time_column is not None and len(table) > 1:
        times = [c for c in table if c.name == options.time_column]
    elif options.time_column is not None:
        times = [find_column(table, options.time_column, TIME_ROLE)]
    else:
        times = named_times(columns) or [c for c in columns if c.quantity in unnamed and rises(c)]
    only_times = len(columns) == 1 or all(c.quantity is Quantity.TIME for c in columns)
    for column in sorted(times, key=lambda column: not rises(column)):
        values = column.values[np.isfinite(column.values)]
        # The intervals between impacts shrink, and those between samples do not.
        shrinking = np.diff(values[1:13]) < 0.985 * np.diff(values[:-1][:12])
        if len(values) <= MOST_LISTED and (only_times or shrinking.sum() > 0.7 * len(shrinking)):
            return column
    return None


def _too_many(group: list[Candidate]) -> InputError:
    return InputError(
        "The columns {names} could each be the height. Choose the height column.",
        names=listed([candidate.place for candidate in group]),
    )


def _with_best_clock(
    candidate: Candidate, options: FitOptions, table: MeasuredTable
) -> Work[tuple[Samples, Bouncing]]:
    fits, refusals = [], []
    for clock in candidate.clocks:
        samples = position_samples(clock, candidate.place, options, table)
        try:
            fits.append((samples, (yield from fit_positions(samples, options))))
        except InputError as refusal:
            refusals.append(refusal)
    if not fits:
        raise refusals[0]
    likeliest, other = (_scatter(found) for _, found in (fits[0], fits[-1]))
    return fits[-1] if other < BETTER_CLOCK * likeliest else fits[0]


def _scatter(found: Bouncing) -> float:
    misses = found.readings - sum(found.seen(found.times))
    return float(np.median(np.abs(misses)[found.readings > 0.05]))


def _only_drop(
    drops: dict[MeasuredColumn, tuple[Samples, Bouncing]], passed_over: bool
) -> tuple[Samples, Bouncing]:
    (place, (samples, found)), *others = drops.items()
    notes: list[str] = (
        [tr("Of the likely columns, only this one holds a drop.")] if passed_over else []
    )
    for column, (_, other) in others:
        same = column.lines is place.lines and len(other.times) == len(found.times)
        if not (same and np.std(other.readings - found.readings) < SAME_DROP):
            raise InputError(
                "The columns {names} each hold a drop. Choose the height column.",
                names=listed(list(drops)),
            )
        notes = [
            tr(
                "The columns {names} hold the same drop, so the first was taken.",
                names=listed(list(drops)),
            )
        ]
    return samples._replace(notes=(*notes, *samples.notes)), found


def _floats(values: object) -> Floats:
    """With NaN for whatever is masked or infinite."""
    array: Floats = np.ma.filled(np.ma.asarray(values, dtype=float), np.nan)
    return np.where(np.isfinite(array), array, np.nan)


def _table_of_columns(frame: Any) -> MeasuredTable:
    """From a data frame or a mapping. Columns of text are passed over."""
    columns = {}
    for name in getattr(frame, "columns", frame):
        with suppress(TypeError, ValueError, OverflowError):
            columns[str(name)] = _floats(frame[name])
    columns = {name: v for name, v in columns.items() if v.ndim == 1 and np.isfinite(v).any()}
    if len({len(values) for values in columns.values()}) != 1:
        raise InputError("The columns must be equally long lists of numbers.")
    check_rows(max(map(len, columns.values())))
    return table_from(columns)


def _table_of(times: object, heights: object) -> MeasuredTable:
    try:
        t = _floats(times)
        y = t if heights is None else _floats(heights)
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            "fit_drop takes the path of a table, or times and heights as two equally long lists "
            "of numbers, or one list of the times of impacts."
        ) from None
    if t.ndim != 1 or t.shape != y.shape:
        raise InputError(
            "fit_drop takes the path of a table, or times and heights as two equally long lists, "
            "not shapes {first} and {second}.",
            first=t.shape,
            second=y.shape,
        )
    check_rows(len(t))
    if (np.isnan(t) | np.isnan(y)).all():
        raise InputError("The times and heights hold no pair of numbers.")
    return table_from({"times": t} if heights is None else {"times": t, "heights": y})
