"""What a fit finds in a record, before it is given units."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from physics.measurements.arrays import Floats, Mask
from physics.measurements.drop.curve import BounceCurve
from physics.measurements.drop.law import Law


class Axis(NamedTuple):
    """reading = origin + unit · value. The fit works with values near 1, in any record's units."""

    origin: float
    unit: float

    def reading(self, values: Floats) -> Floats:
        return self.origin + self.unit * values

    def value(self, readings: Floats) -> Floats:
        return (readings - self.origin) / self.unit


class Summary(NamedTuple):
    """The numbers that a fit reports, or their uncertainties: NaN for what is not seen."""

    gravity: float
    drag: float
    release: float
    height: float
    floor: float


class Bouncing(NamedTuple):
    clock: Axis
    ruler: Axis  # its unit is negative where the readings grow downwards
    values: Summary
    errors: Summary
    law: Law | None  # None for a fall with no bounce
    bounces: Floats  # a row for each: the impact's number, its time, the speeds in and out
    curve: BounceCurve  # the ball's true path above the floor
    # For any recorded times: the fitted heights as the instrument sees them, and the floor's.
    seen: Callable[[Floats], tuple[Floats, Floats]]
    times: Floats
    readings: Floats
    outliers: Mask
    notes: Sequence[str]
    noise: float = 0.0  # of the readings
    scale_error: float = 0.0  # relative; under perspective, it depends on where the ruler stood
