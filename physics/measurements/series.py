"""The series that a fit takes from a table: positions against time, or the times of impacts."""

from typing import NamedTuple

import numpy as np

from physics.errors import InputError
from physics.language import tr, verbatim
from physics.measurements.arrays import Floats, Mask
from physics.measurements.options import FitOptions, positive
from physics.measurements.tables.clocks import is_counter
from physics.measurements.tables.columns import UPRIGHT, paired, readings
from physics.measurements.tables.headings import Quantity
from physics.measurements.tables.table import MeasuredColumn, MeasuredTable
from physics.measurements.units import FRAMES, ChosenUnit, chosen_length, chosen_time


class Samples(NamedTuple):
    """In order of time. Seconds and metres, but for a unit that has no known size."""

    times: Floats
    positions: Floats  # empty for a list of impacts
    sideways: Floats  # the horizontal positions; NaN where they are not known
    sigmas: Floats  # the stated uncertainty of each position or impact, or NaN
    time_column: str
    height_column: str
    time_unit: ChosenUnit
    length_unit: ChosenUnit
    notes: tuple[str, ...]
    scale_error: float = 0.0  # relative

    def units(self) -> tuple[str, str]:
        """Of the times and the positions."""
        time, length = self.time_unit, self.length_unit
        return "s" if time.size else time.name, "m" if length.size else length.name

    def moment(self, time: float) -> str:
        return (
            tr("frame {number:.0f}", number=time)
            if self.time_unit.name == FRAMES
            else verbatim("{time:.2f} s", time=time)
        )


def position_samples(
    clock: MeasuredColumn, place: MeasuredColumn, options: FitOptions, table: MeasuredTable = ()
) -> Samples:
    """`table` may hold the ball's horizontal position too."""
    times, positions, notes = paired(clock, place)
    both = np.isfinite(clock.values + place.values)
    beside = (c for c in table if c.lines is place.lines and c not in (clock, place))
    across = (c for c in beside if c.quantity is Quantity.HORIZONTAL and c.unit == place.unit)
    sideways = next((c.values for c in across if place.quantity in UPRIGHT), np.nan * both)
    rows = np.column_stack([times, positions, sideways[both], _sigmas(options, len(both))[both]])
    # A row written twice is still one measurement, and must not shrink the uncertainties.
    rows = rows[np.unique(times + 1j * positions, return_index=True)[1]]
    if ((steps := np.diff(times)) < 0).any():
        # Sorted rows are the same measurement. A clock that starts again is another one.
        if (steps > 0).any() and (np.diff(rows[:, 0]) == 0).sum() > 1:
            raise InputError(
                "The time goes back at row {line} and then repeats, "
                "so the table seems to hold several runs. Keep only one of them.",
                line=clock.lines[both][np.argmax(steps < 0) + 1],
            )
        notes.append(tr("The rows were put in order of time."))
    time_unit = _time_unit(clock, options)
    length_unit = chosen_length(place.written_unit, options.length_unit, options.scale)
    rows = rows * [time_unit.size or 1, *[length_unit.size or 1] * 3]
    times, positions, sideways, sigmas = rows[_within(rows[:, 0], options)].T
    described = clock.name, place.name, time_unit, length_unit, tuple(notes)
    return Samples(times, positions, sideways, sigmas, *described, place.scale_error)


def impact_samples(clock: MeasuredColumn, options: FitOptions) -> Samples:
    unit = _time_unit(clock, options)
    times = np.sort(readings(clock)[np.isfinite(clock.values)]) * (unit.size or 1)
    sigmas = _sigmas(options, len(clock.values)) * (unit.size or 1)
    times, none = times[_within(times, options)], times[:0]
    return Samples(
        times, none, none, sigmas, clock.name, "", unit, ChosenUnit("", None), clock.remarks
    )


def _sigmas(options: FitOptions, count: int) -> Floats:
    if options.sigma is None or np.ndim(options.sigma) == 0:
        return np.full(count, positive(options.sigma, "sigma") or np.nan)
    sigmas = np.array(
        [positive(sigma, "sigma") for sigma in np.ravel(options.sigma).tolist()], float
    )
    if len(sigmas) != count:
        raise InputError(
            "sigma must be one number, or one for each of the {count} rows.", count=count
        )
    return sigmas


def _time_unit(clock: MeasuredColumn, options: FitOptions) -> ChosenUnit:
    unit = chosen_time(
        clock.written_unit or (FRAMES if is_counter(clock) else ""), options.time_unit
    )
    if clock.quantity is Quantity.HORIZONTAL and unit.assumed and options.time_column is None:
        return ChosenUnit("", None)  # an x that grows steadily keeps time, at an unknown rate
    return unit._replace(
        size=unit.size and unit.size / (positive(options.slow_motion, "slow_motion") or 1)
    )


def _within(times: Floats, options: FitOptions) -> Mask:
    start, end = options.period()
    inside = (times >= start) & (times <= end)
    if not inside.any():
        raise InputError(
            "No samples lie between the start and the end time. The record runs from "
            "{first:g} to {last:g} s.",
            first=times[0],
            last=times[-1],
        )
    return inside
