"""Restitution, gravity and air drag from a measured drop."""

import os
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from physics.errors import InputError
from physics.language import tr
from physics.measurements.drop.bouncing import Bouncing
from physics.measurements.drop.impacts import fit_impacts
from physics.measurements.drop.positions import fit_positions
from physics.measurements.drop.result import DropFit, result_of
from physics.measurements.options import Direction, FitOptions, ModelName
from physics.measurements.recordings import frame_table, is_table, open_table
from physics.measurements.report import quietly
from physics.measurements.series import Samples, impact_samples, position_samples
from physics.measurements.tables.clocks import (
    ROW_NUMBER,
    clocks_beside,
    is_counter,
    named_clock,
    named_times,
    rises,
)
from physics.measurements.tables.columns import (
    HEIGHT_ROLE,
    TIME_ROLE,
    UPRIGHT,
    find_column,
    listed,
    place_columns,
)
from physics.measurements.tables.headings import Quantity
from physics.measurements.tables.table import MeasuredColumn, MeasuredTable
from physics.models.base import Work, finish

MOST_CANDIDATES = 12  # columns that are each tried as the height
MOST_LISTED = 500  # a longer column of times alone is a clock, and no list of impacts
BETTER_CLOCK = 0.7  # a less likely clock must leave this share of the residuals, or less
SAME_DROP = 0.01  # of the drop: columns that differ by less measure one ball in two ways

Candidate = tuple[MeasuredColumn, list[MeasuredColumn]]
Drops = dict[MeasuredColumn, tuple[Samples, Bouncing]]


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

    The file may be a table, a sound or a video. In a video, `ball` points the ball out, as
    (seconds, x, y) with pixels from the top left, and its `diameter` in metres gives the scale.
    """
    if heights is None and is_table(source):
        table = open_table(source, ball, diameter)
    else:
        lists = {"times": source} | ({} if heights is None else {"heights": heights})
        if len(table := frame_table(lists)) < len(lists):
            raise InputError(
                "fit_drop takes the path of a table, or times and heights as two equally long "
                "lists of numbers, or one list of the times of impacts."
            )
    columns = time_column, height_column, time_unit, length_unit, direction
    options = FitOptions(*columns, start, end, scale, model, slow_motion, gravity, sigma)
    return fit_table(table, options)


def fit_table(table: MeasuredTable, options: FitOptions) -> DropFit:
    return finish(fit_in_steps(table, options))


@quietly
def fit_in_steps(table: MeasuredTable, options: FitOptions) -> Work[DropFit]:
    options.signs(), options.wanted_model()  # a bad option is refused before any column is
    if clock := impact_column(table, options):
        samples = impact_samples(clock, options)
        return result_of(samples, fit_impacts(samples, options.wanted_model()), options)
    refusals: list[InputError] = []
    for rank, group in enumerate(drop_candidates(table, options)):
        if len(group) > MOST_CANDIDATES:
            if refusals:
                break
            raise InputError(
                "The columns {names} could each be the height. Choose the height column.",
                names=listed([place for place, _ in group]),
            )
        drops: Drops = {}
        for place, clocks in group:
            for clock in clocks:
                try:
                    samples = position_samples(clock, place, options, table)
                    found = yield from fit_positions(samples, options)
                except InputError as refusal:
                    refusals.append(refusal)
                    continue
                if place not in drops or found.noise < BETTER_CLOCK * drops[place][1].noise:
                    drops[place] = samples, found
        # Much else speeds up steadily, so only a likely column may be a fall with no bounce.
        bouncing = {place: drop for place, drop in drops.items() if drop[1].law}
        if drops := bouncing or ({} if rank else drops):
            return result_of(*_only_drop(drops, bool(rank) or len(drops) < len(group)), options)
    raise refusals[0]


def drop_candidates(table: MeasuredTable, options: FitOptions) -> list[list[Candidate]]:
    """The columns that may hold the height, with their clocks, from likely groups to less."""
    if options.height_column is not None:
        groups = [[find_column(table, options.height_column, HEIGHT_ROLE)]]
    else:
        places = [column for column in place_columns(table) if not is_counter(column)]
        groups = [
            [column for column in places if column.quantity in UPRIGHT],
            [column for column in places if column.quantity not in UPRIGHT],
        ]

    def clocks(place: MeasuredColumn) -> list[MeasuredColumn]:
        if options.time_column is None:
            return clocks_beside(table, place)
        clock = named_clock(table, options.time_column, place)
        return [clock] if clock.lines is place.lines and clock is not place else []

    # A refusal speaks of the first, which should be neither a clock nor a summary below the table.
    groups = [sorted(group, key=lambda c: (rises(c), -len(c.values))) for group in groups]
    found = [[(c, beside) for c in group if (beside := clocks(c))] for group in groups]
    if any(found):
        return [group for group in found if group]
    if any(groups) and options.time_column is not None and len(table) > 2:
        raise InputError(
            "No column of times was found beside the heights. "
            "Choose two different columns from {names}.",
            names=listed(table),
        )
    raise InputError(
        "None of the columns {names} holds a height or position that changes. "
        "A drop is fitted to positions, not to velocities, accelerations or sound.",
        names=listed(table),
    )


def impact_column(table: MeasuredTable, options: FitOptions) -> MeasuredColumn | None:
    """The column that lists impacts, if the table is such a list."""
    named = options.time_column is not None
    unnamed = (Quantity.UNKNOWN, Quantity.COUNTER)
    has_readings = any(c.quantity not in (*unnamed, Quantity.TIME) for c in table)
    if options.height_column is not None or (has_readings and not named):
        return None
    columns = [column for column in table if not is_counter(column)] or list(table)
    times = named_times(columns) or [c for c in columns if c.quantity in unnamed and rises(c)]
    if options.time_column not in (None, ROW_NUMBER):
        times = [find_column(table, str(options.time_column), TIME_ROLE)]
    only_times = len(columns) == 1 or all(c.quantity is Quantity.TIME for c in columns)
    for column in sorted(times, key=lambda column: not rises(column)):
        values = column.values[np.isfinite(column.values)]
        # The intervals between impacts shrink, and those between samples do not.
        shrinking = np.diff(values[1:13]) < 0.985 * np.diff(values[:-1][:12])
        if len(values) <= MOST_LISTED and (only_times or shrinking.sum() > 0.7 * len(shrinking)):
            return column
    return None


def _only_drop(drops: Drops, passed_over: bool) -> tuple[Samples, Bouncing]:
    (place, (samples, found)), *others = drops.items()
    names, note = listed(list(drops)), tr("Of the likely columns, only this one holds a drop.")
    for column, (_, other) in others:
        same = column.lines is place.lines and len(other.times) == len(found.times)
        if not (same and np.std(other.readings - found.readings) < SAME_DROP):
            raise InputError(
                "The columns {names} each hold a drop. Choose the height column.", names=names
            )
        note = tr("The columns {names} hold the same drop, so the first was taken.", names=names)
    notes = (note, *samples.notes) if others or passed_over else samples.notes
    return samples._replace(notes=notes), found
