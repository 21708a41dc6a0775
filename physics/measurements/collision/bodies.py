"""Which columns of a table hold the two bodies, whether they stand side by side or share rows."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from physics.errors import InputError
from physics.language import trc, verbatim
from physics.measurements.options import FitOptions
from physics.measurements.series import Samples, position_samples
from physics.measurements.tables.clocks import clocks_beside, is_counter, named_clock, row_numbers
from physics.measurements.tables.columns import find_column, listed, place_columns
from physics.measurements.tables.grid import FEWEST_ROWS
from physics.measurements.tables.headings import FRAME_WORDS, Quantity
from physics.measurements.tables.table import MeasuredColumn, MeasuredTable
from physics.measurements.units import METRES, folded

MOST_BODIES = 12
SIDEWAYS = 0.05  # of the motion along the main axis
NUMBERED = re.compile(r"^[xyz][ _]?([12])$", re.I)
POSITION_ROLE = trc("the … column", "position")


def side_by_side(table: MeasuredTable) -> MeasuredTable:
    """A table with a row for each body and time gets a set of columns for each body, as "2: x".

    The bodies' names are in the column that parts the rows into tracks with the same times.
    """
    columns = [column for column in table if column.lines is table[0].lines]
    whole = [c.values for c in columns if not (c.values % 1 > 0).any()]
    for key in [*map(np.array, table[0].texts), *whole]:
        names, counts = np.unique(key, return_counts=True)
        # A tracker also links specks, into short tracks.
        names = names[(counts >= max(FEWEST_ROWS, counts.max() / 4)) & (names == names)]
        others = [column for column in columns if column.values is not key]
        if not (others and 2 <= len(names) <= MOST_BODIES):
            continue
        tracks = [_track(others, np.flatnonzero(key == name), name) for name in names]
        first, second = (_first_clock(track) for track in tracks[:2])
        shared = len(np.intersect1d(first.values, second.values))
        if first in tracks[0] and 2 * shared > min(len(first.values), len(second.values)):
            return [c for track in tracks for c in track if np.isfinite(c.values).any()]
    return table


def _track(columns: MeasuredTable, rows: np.ndarray, name: str | float) -> MeasuredTable:
    lines, body = columns[0].lines[rows], name if isinstance(name, str) else f"{name:g}"
    named = [verbatim("{body}: {name}", body=str(body), name=column.name) for column in columns]
    return [
        replace(column, name=name, values=column.values[rows], lines=lines, texts=())
        for column, name in zip(columns, named, strict=True)
    ]


def _clock(
    table: MeasuredTable, place: MeasuredColumn, wanted: str | int | None = None
) -> MeasuredColumn:
    """The column named as the time or the frame, or else the first that rises."""
    beside = [column for column in table if column.lines is place.lines]
    if wanted is not None:
        return named_clock(table if len(beside) == len(table) else beside, wanted, place)
    if any(c.quantity is Quantity.TIME or re.search(FRAME_WORDS, folded(c.name)) for c in beside):
        named = [c for c in beside if c.quantity is not Quantity.UNKNOWN or c is place]
        return clocks_beside(named, place)[-1]
    clocks = [c for c in clocks_beside(beside, place) if c.quantity is not Quantity.HORIZONTAL]
    return next((column for column in beside if column in clocks), row_numbers(place))


def _first_clock(table: MeasuredTable) -> MeasuredColumn:
    beside = [column for column in table if column.lines is table[0].lines]
    return _clock(table, (place_columns(beside) or beside)[-1])


def body_series(
    table: MeasuredTable, wanted: Sequence[str | int | None], options: FitOptions
) -> list[Samples]:
    """`wanted` names x₁, y₁, x₂ and y₂. None leaves a column to be found, and "" leaves it out."""
    places = [
        find_column(table, name, POSITION_ROLE) if name else found if name is None else None
        for name, found in zip(wanted, _likely_columns(table), strict=True)
    ]
    x1, y1, x2, y2 = places
    taken = [place for place in places if place]
    if not (x1 and x2) or bool(y1) != bool(y2) or len(set(taken)) < len(taken):
        raise InputError(
            "A collision needs the positions of two bodies: one column for each on a line, or an "
            "x and a y for each on a plane. Choose them from {names}.",
            names=listed(table),
        )
    return [position_samples(_clock(table, p, options.time_column), p, options) for p in taken]


def _likely_columns(table: MeasuredTable) -> list[MeasuredColumn | None]:
    longest = max(len(column.values) for column in table)  # and so not a summary below the table
    clock = _first_clock(table)
    columns = [c for c in table if 4 * len(c.values) >= longest and not is_counter(c)]
    columns = [c for c in columns if not np.array_equal(c.values, clock.values, equal_nan=True)]

    def of(quantity: Quantity) -> list[MeasuredColumn]:
        found = [column for column in columns if column.quantity is quantity]
        scaled = [column for column in found if column.unit in METRES]
        # The numbers in x2 and x1 say which body is the first.
        return sorted(scaled if len(scaled) > 1 else found, key=lambda c: NUMBERED.findall(c.name))

    xs, ys, unknown = of(Quantity.HORIZONTAL), of(Quantity.VERTICAL), of(Quantity.UNKNOWN)
    axes = [xs, ys[::2], ys[1::2]] if len(ys) == 4 else [xs, ys]  # a z counts as vertical too
    if len(xs) < 2 and len(ys) < 2:
        unnamed = [unknown[::2], unknown[1::2]] if len(unknown) == 4 else [unknown]
        axes = [of(Quantity.POSITION)] if of(Quantity.POSITION) else unnamed

    def travel(axis: MeasuredTable) -> float:
        return float(sum(np.nanstd(column.values) for column in axis))

    # An axis that only one body has may be left out, unless the body moves along it.
    least = SIDEWAYS * max(map(travel, axes))
    axes = [axis for axis in axes if len(axis) == 2 or travel(axis) > least]
    if len(axes) > 2:
        axes.remove(min(axes, key=travel))
    if any(len(axis) != 2 for axis in axes):
        return [None] * 4
    x, y, *_ = *axes, [None, None], [None, None]
    return [x[0], y[0], x[1], y[1]]
