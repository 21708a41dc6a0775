"""Which columns of a table hold the time and the position, and in which units."""

from typing import NamedTuple

import numpy as np

from physics.measurements.cells import Floats
from physics.measurements.headings import Quantity
from physics.measurements.table import Column, Table, find_column, listed
from physics.measurements.units import FRAMES, length_scale, time_scale

LARGEST_VALUE = 1e20  # time stamps in nanoseconds stay below it, and no square of it overflows
_UPRIGHT = (Quantity.VERTICAL, Quantity.POSITION)
_PLACES = (*_UPRIGHT, Quantity.HORIZONTAL, Quantity.UNKNOWN)


class Samples(NamedTuple):
    """Positions in order of time, in seconds and metres."""

    times: Floats
    positions: Floats
    time_column: str
    height_column: str
    time_unit: str
    length_unit: str
    assumed: tuple[str, ...]  # "time" and "length", where neither table nor user gave the unit
    notes: tuple[str, ...]


def drop_candidates(
    table: Table, time: str | int | None, height: str | int | None
) -> list[list[tuple[Column, Column]]]:
    """Pairs of columns that may be a time and a height, in groups from likely to less likely."""
    clocks = [find_column(table, time, "time")] if time is not None else _clocks(table)
    if height is not None:
        groups = [[find_column(table, height, "height")]]
    else:
        places = [c for c in place_columns(table) if c not in clocks]
        upright = [c for c in places if c.quantity in _UPRIGHT]
        groups = [upright, [c for c in places if c not in upright]]
        if not places:
            raise ValueError(
                f"None of the columns {listed(table)} holds a height or position that changes. "
                "A drop is fitted to positions, not to velocities, accelerations or sound."
            )

    def clock_for(place: Column) -> Column | None:
        """Tracks side by side each have their time on their left."""
        beside = [c for c in clocks if c.lines is place.lines and c is not place]
        left = [c for c in beside if table.index(c) < table.index(place)]
        return left[-1] if left else next(iter(beside), None)

    pairs = [[(clock, c) for c in group if (clock := clock_for(c))] for group in groups]
    if not any(pairs):
        raise ValueError(
            "No column of times was found beside the heights. "
            f"Choose two different columns from {listed(table)}."
        )
    return [group for group in pairs if group]


def place_columns(table: Table) -> list[Column]:
    """The columns that change, and that may hold a position."""
    return [c for c in table if c.quantity in _PLACES and np.nanmin(c.values) < np.nanmax(c.values)]


def paired(first: Column, second: Column) -> tuple[Floats, Floats, list[str]]:
    """The rows in which both columns have a number, and what the user should know of them."""
    if first is second or first.lines is not second.lines:
        raise ValueError("Choose two different columns that stand side by side.")
    for column in first, second:
        if column.fault:
            raise ValueError(column.fault)
        if (np.abs(column.values) > LARGEST_VALUE).any():
            raise ValueError(f"{column.name!r} holds numbers too large to be measurements.")
    has_first, has_second = np.isfinite(first.values), np.isfinite(second.values)
    both = has_first & has_second
    if not both.any():
        raise ValueError(f"No row has a number in both {first.name!r} and {second.name!r}.")
    notes = [*first.remarks, *second.remarks]
    if gaps := int((has_first ^ has_second).sum()):
        notes.append(f"Rows left out for a missing value: {gaps}.")
    return first.values[both], second.values[both], notes


def take_samples(
    clock: Column, place: Column, time_unit: str | None, length_unit: str | None
) -> Samples:
    times, positions, notes = paired(clock, place)
    counts_frames = clock.quantity is Quantity.COUNTER
    time_unit = time_unit or clock.unit or (FRAMES if counts_frames else "")
    length_unit = length_unit or place.unit
    assumed = tuple(n for n, unit in (("time", time_unit), ("length", length_unit)) if not unit)
    time_unit, length_unit = time_unit or "s", length_unit or "m"

    steps = np.diff(times)
    if (steps < 0).any():
        # Sorted rows are the same measurement. A clock that starts again is another one.
        rows = np.unique(np.column_stack([times, positions]), axis=0)
        if (steps > 0).any() and (np.diff(rows[:, 0]) == 0).sum() > 1:
            lines = clock.lines[np.isfinite(clock.values + place.values)]
            raise ValueError(
                f"The time goes back at row {lines[np.argmax(steps < 0) + 1]} and then repeats, "
                "so the table seems to hold several runs. Keep only one of them."
            )
        times, positions = rows.T
        notes.append("The rows were put in order of time.")
    # A row written twice is still one measurement, and must not shrink the uncertainties.
    fresh = np.r_[True, (np.diff(times) != 0) | (np.diff(positions) != 0)]
    return Samples(
        times[fresh] * time_scale(time_unit),
        positions[fresh] * length_scale(length_unit),
        clock.name,
        place.name,
        time_unit,
        length_unit,
        assumed,
        tuple(notes),
    )


def _clocks(table: Table) -> list[Column]:
    if named := [c for c in table if c.quantity is Quantity.TIME]:
        # A date or a start time beside the stopwatch hardly changes.
        ticking = [c for c in named if np.count_nonzero(_steps(c)) > len(_steps(c)) / 4]
        return ticking or named
    rising = [c for c in table if c.quantity in (Quantity.UNKNOWN, Quantity.COUNTER) and _rises(c)]
    # Row numbers rise too, but in steps of exactly 1.
    timed = [c for c in rising if c.quantity is Quantity.UNKNOWN and np.median(_steps(c)) != 1]
    if found := timed or rising:
        return found[:1]
    if table[0].quantity is Quantity.HORIZONTAL and _rises(table[0]):
        return [table[0]]  # a graphing program's "x" and "y"
    return []


def _steps(column: Column) -> Floats:
    return np.diff(np.clip(column.values[np.isfinite(column.values)], -1e300, 1e300))


def _rises(column: Column) -> bool:
    """All but always: a column of times may start again, or have a slip in it."""
    steps = _steps(column)
    return bool((steps > 0).sum() > len(steps) / 3 and (steps < 0).sum() <= len(steps) / 50)
