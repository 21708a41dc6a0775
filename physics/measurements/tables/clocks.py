"""Which column of a table tells the time, and what stands in for it where none does."""

import re

import numpy as np

from physics.language import tr
from physics.measurements.arrays import Floats
from physics.measurements.tables.columns import LARGEST_VALUE, TIME_ROLE, find_column
from physics.measurements.tables.headings import FRAME_WORDS, Quantity
from physics.measurements.tables.table import MeasuredColumn, MeasuredTable
from physics.measurements.units import FRAMES, folded

ROW_NUMBER = tr("row number")
IN_STEP = 0.1  # of a step: a column so near to a multiple of a counter is the same clock


def clocks_beside(table: MeasuredTable, place: MeasuredColumn) -> list[MeasuredColumn]:
    """One clock, or two where only a fit can tell whether a rising column is the ball's x."""
    beside = [column for column in table if column.lines is place.lines and column is not place]
    if named := named_times(beside):
        # Tracks side by side each have their time on their left.
        left = [column for column in named if table.index(column) < table.index(place)]
        return [left[-1] if left else named[0]]
    counters = [column for column in beside if is_counter(column) and rises(column)]
    # A video's own count shows the frames that were missed, and a count of rows does not.
    counters.sort(key=lambda c: (not re.search(FRAME_WORDS, folded(c.name)), -_steps(c).max()))
    counter = counters[0] if counters else row_numbers(place)
    # A graphing program calls its columns "x" and "y", whatever they hold.
    unnamed = [
        c for c in beside if c.quantity is Quantity.UNKNOWN or _is_bare_x(c, table, counters)
    ]
    rising = next((column for column in unnamed if rises(column) and not is_counter(column)), None)
    if rising is None:
        return [counter]
    return [rising] if _in_step(rising, counter) else [rising, counter]


def named_clock(table: MeasuredTable, wanted: str | int, place: MeasuredColumn) -> MeasuredColumn:
    return row_numbers(place) if wanted == ROW_NUMBER else find_column(table, wanted, TIME_ROLE)


def named_times(columns: MeasuredTable) -> list[MeasuredColumn]:
    named = [column for column in columns if column.quantity is Quantity.TIME]
    # A date or a start time beside the stopwatch hardly changes.
    return [c for c in named if np.count_nonzero(_steps(c)) > len(_steps(c)) / 4] or named


def row_numbers(beside: MeasuredColumn) -> MeasuredColumn:
    """From 0. An empty line among the rows counts as a frame in which nothing was found."""
    lines = beside.lines
    rows = (
        (lines - lines[0]) / (np.median(np.diff(lines)) or 1)
        if np.ptp(lines)
        else np.arange(len(lines), dtype=float)
    )
    remark = tr(
        "No column gives the time, so the rows were taken as evenly spaced frames. Rows that are "
        "missing at an impact may go unnoticed."
    )
    return MeasuredColumn(ROW_NUMBER, FRAMES, Quantity.COUNTER, rows, lines, (remark,))


def is_counter(column: MeasuredColumn) -> bool:
    if column.quantity is not Quantity.UNKNOWN:
        return column.quantity is Quantity.COUNTER
    steps = _steps(column)
    return rises(column) and bool(np.median(steps) == 1 and (steps % 1 == 0).all())


def rises(column: MeasuredColumn) -> bool:
    """All but always: a column of times may start again, or have a slip in it."""
    steps = _steps(column)
    return bool((steps > 0).sum() > len(steps) / 3 and (steps < 0).sum() <= len(steps) / 50)


def _is_bare_x(column: MeasuredColumn, table: MeasuredTable, counters: MeasuredTable) -> bool:
    is_x = column.quantity is Quantity.HORIZONTAL and not column.unit
    return is_x and column is table[0] and not counters


def _in_step(column: MeasuredColumn, counter: MeasuredColumn) -> bool:
    values, counts = column.values, counter.values
    both = np.maximum(np.abs(values), np.abs(counts)) < LARGEST_VALUE
    if both.sum() < 3 or not np.ptp(counts[both]):
        return False
    values, counts = values[both] - values[both][0], counts[both] - counts[both][0]
    step = np.ptp(values) / np.ptp(counts)
    return bool(np.abs(values - step * counts).max() < IN_STEP * step)


def _steps(column: MeasuredColumn) -> Floats:
    return np.diff(column.values[np.abs(column.values) < LARGEST_VALUE])
