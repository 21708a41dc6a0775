"""The size of the fit's units, where the record's own can be believed by the gravity they give."""

import math
from itertools import product
from typing import NamedTuple

from physics.errors import InputError
from physics.language import joined, tr
from physics.measurements.drop.bouncing import Bouncing
from physics.measurements.options import FitOptions, positive
from physics.measurements.series import Samples
from physics.measurements.units import FRAMES, METRES, SECONDS

EARTH = 9.81  # m/s²
NEAR_EARTH = 0.1  # relative; a gravity further off earns a note
# Seconds and metres are believed unasked from the Moon's gravity to Jupiter's. Feet give 32.
LIKELY_GRAVITY = (1.0, 30.0)  # m/s²
POSSIBLE_GRAVITY = (0.005, 100.0)  # m/s²; outside this, even a stated unit must be wrong
LIKELY_FALL = (0.05, 5.0)  # s, for a time with no unit and no gravity to judge it by
SLOW_MOTIONS = (2, 4, 5, 8, 10, 16, 32)  # that cameras offer


class Scales(NamedTuple):
    """Each size is NaN if it is not known, and each error is relative."""

    second: float  # s in the fit's unit of time
    metre: float  # m in its unit of length
    notes: list[str]
    second_error: float = 0.0
    metre_error: float = 0.0
    slow_motion: float | None = None  # the factor that would give the Earth's gravity


def settled_scales(samples: Samples, found: Bouncing, options: FitOptions) -> Scales:
    time, length = samples.time_unit, samples.length_unit
    second = found.clock.unit if time.size else math.nan
    metre = abs(found.ruler.unit) if length.size else math.nan
    gravity = found.values.gravity * metre / second**2
    assumed, offer = time.assumed or length.assumed, None
    low, high = LIKELY_GRAVITY if assumed else POSSIBLE_GRAVITY
    notes: list[str] = []
    if not low <= gravity <= high:
        if gravity > 0:
            notes.append(_unlikely(samples, gravity))
        if length.assumed:
            metre = math.nan
        if time.assumed and (metre > 0 or not LIKELY_FALL[0] < second < LIKELY_FALL[1]):
            second = math.nan
    if time.assumed and second > 0:
        notes.append(tr("No unit of time is stated, so it took seconds."))
    if length.assumed and metre > 0:
        notes.append(tr("No unit of length is stated, so it took metres."))
    given = positive(options.gravity, "gravity")
    if given and len(samples.positions) and (second > 0 or metre > 0):
        return _by_gravity(found, given, second, metre)

    if second * metre > 0 and abs(gravity / EARTH - 1) > NEAR_EARTH:
        factor = math.sqrt(EARTH / gravity)
        offer = next((n for n in SLOW_MOTIONS if abs(factor / n - 1) < NEAR_EARTH / 3), None)
        if offer and options.slow_motion is None:
            note = tr(
                "As timed, gravity is {gravity:.3g} m/s². Slow motion at {factor} times would make "
                "it the Earth's. Set the slow motion to {factor}, or to 1 if the times are true.",
                gravity=gravity,
                factor=offer,
            )
            return Scales(math.nan, metre, [note], 0, samples.scale_error, offer)
        notes.append(
            tr("This is not the Earth's gravity. Check the length scale and the frame rate.")
        )
    for unit in time, length:
        if unit.size is None and unit.name not in ("", FRAMES, "px"):
            notes.append(tr("The unit {unit!r} is not known.", unit=unit.name))
    if len(samples.positions) and math.isnan(metre):
        notes.append(tr("For gravity, speeds and heights, give the length unit or the scale."))
    if math.isnan(second):
        notes.append(tr("For gravity, speeds and times, give the time unit or the frame rate."))
    return Scales(second, metre, notes, 0, math.hypot(samples.scale_error, found.scale_error))


def _by_gravity(found: Bouncing, gravity: float, second: float, metre: float) -> Scales:
    """A known gravity gives the length scale, or else the time scale."""
    error = found.errors.gravity / found.values.gravity
    if math.isnan(second):
        return Scales(math.sqrt(found.values.gravity * metre / gravity), metre, [], error / 2)
    size = gravity * second**2 / found.values.gravity
    if abs(metre / size - 1) > NEAR_EARTH + 3 * error:
        raise InputError(
            "The record's own scales give a gravity of {found:.3g} m/s², far from the {given:.3g} "
            "m/s² that was given. Check the length scale and the frame rate.",
            found=gravity * metre / size,
            given=gravity,
        )
    return Scales(second, size, [tr("The lengths are scaled to the given gravity.")], 0, error)


def _unlikely(samples: Samples, gravity: float) -> str:
    """A note, where a unit was only assumed. Where both were stated, it is a refusal."""
    time, length = samples.time_unit, samples.length_unit
    raw = gravity * (time.size or 1) ** 2 / (length.size or 1)
    read = tr(
        "Read in {time} and {length}, the drop gives a gravity of {gravity:.3g} m/s².",
        time=time.name,
        length=length.name,
        gravity=gravity,
    )
    hints = []
    for (second, seconds), (metre, metres) in product(SECONDS.items(), METRES.items()):
        if abs((g := raw * metres / seconds**2) / EARTH - 1) < NEAR_EARTH:
            slots = {"time": second, "length": metre, "gravity": g}
            hints.append(tr("With {time} and {length} it would be {gravity:.3g} m/s².", **slots))
    if time.assumed or length.assumed:
        return joined(" ", [read, *hints[:1]])
    advice = tr("Choose the time unit and the length unit.")
    raise InputError(joined(" ", [read, *hints[:1], advice]))
