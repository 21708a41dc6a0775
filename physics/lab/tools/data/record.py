"""A measured drop as it is drawn: in its own units, with the factors that lead to the scene's."""

from typing import NamedTuple

import numpy as np

from physics.lab.tools.data.charts import CHART_POINTS, thinned
from physics.language import tr
from physics.measurements.arrays import Floats
from physics.measurements.drop.curve import BallLaw, BounceCurve
from physics.measurements.drop.playback import USUAL_DROP
from physics.measurements.drop.result import DropFit
from physics.measurements.report import Trace
from physics.measurements.series import Samples
from physics.measurements.units import FRAMES, UNNAMED, USUAL_RATE
from physics.models.ball import BallParams

CURVE_POINTS = 500
STILL_SECONDS = 2.0  # of a long wait before or after the drop, no more is drawn


class Record(NamedTuple):
    times: Floats  # on the instrument's clock
    heights: Floats  # above the floor
    release: float
    time_unit: str
    length_unit: str
    second: float  # s of the scene in one unit of time
    metre: float  # m of the scene in one unit of length
    fit: DropFit | None = None

    def labels(self) -> tuple[str, str]:
        time, length = self.time_unit, self.length_unit
        return tr("Time ({unit})", unit=time), tr("Height ({unit})", unit=length)

    def in_scene(self) -> Floats:
        """The times since the release, and the heights."""
        return np.array([(self.times - self.release) * self.second, self.heights * self.metre])

    def trace(self, most: int = CHART_POINTS) -> Trace:
        points, times = np.c_[self.times, self.heights], self._curve_times(most)
        if not (fit := self.fit):
            return Trace("", points)
        metres = fit.heights_at(times) / fit.height_unit * fit.playback.metre
        return Trace("", points, np.c_[times, metres * fit.playback.shrink / self.metre])

    def model(self, p: BallParams) -> Trace:
        """The scene's height above rest."""
        times = self._curve_times(CHART_POINTS)
        since, heights = (times - self.release) * self.second, np.full(len(times), p.y - p.radius)
        if heights[0] > 0 and p.gravity > 1e-12:
            law = BallLaw(p.gravity, p.restitution, p.air_drag, p.restitution_power, p.rest_speed)
            heights = BounceCurve.dropped(law, 0, heights[0], until=since.max()).at(since)
        return Trace(tr("Model"), curve=np.c_[times, heights / self.metre])

    def _curve_times(self, most: int) -> Floats:
        even = np.linspace(min(self.times[0], self.release), self.times[-1], CURVE_POINTS)
        return np.union1d(self.times[thinned(len(self.times), most)], even)

    def notes(self) -> list[str]:
        notes: list[str] = []
        fit = self.fit
        if not fit:
            notes.append(
                tr("No drop was recognised, so it is drawn from its first time and lowest point.")
            )
        elif fit.gravity is None:
            notes.append(tr("The scene plays it under the Earth's gravity."))
        if fit and fit.playback.shrink < 1:
            notes.append(
                tr(
                    "The drop is too large for the scene, which shows its lengths and its gravity "
                    "at 1:{scale:g}. Times are unchanged.",
                    scale=1 / fit.playback.shrink,
                )
            )
        if (total := len(fit.times if fit else self.times)) > CHART_POINTS:
            notes.append(
                tr(
                    "The charts show a selection of the {total:,} samples; a fit uses all.",
                    total=total,
                )
            )
        return notes


def record_of_fit(fit: DropFit) -> Record:
    clock, curve, playback = fit.clock, fit.bouncing.curve, fit.playback
    still = STILL_SECONDS / playback.second
    release = clock.origin + clock.unit * fit.bouncing.values.release
    first = clock.reading(2 * curve.apexes[0] - curve.landings[0] - still)
    last = clock.reading(curve.landings[-1] + still)
    span = slice(*np.searchsorted(fit.times, [first, last]).tolist())
    time_unit, length_unit = (unit or UNNAMED for unit in fit.units)
    ruler = fit.height_unit
    if not fit.height_column:  # impacts have no unit of length, so they borrow the scene's
        length_unit, ruler = "m", playback.metre
    second, metre = playback.second / clock.unit, playback.shrink * playback.metre / ruler
    times, heights = fit.times[span], fit.heights[span]
    return Record(times, heights, release, time_unit, length_unit, second, metre, fit)


def record_of_samples(samples: Samples, downwards: bool) -> Record:
    time, length = samples.time_unit, samples.length_unit
    heights = -samples.positions if downwards else samples.positions
    return Record(
        samples.times,
        heights - heights.min(),
        float(samples.times[0]),
        *samples.units(),
        second=1 / USUAL_RATE if time.name == FRAMES else 1.0,
        metre=1.0 if length.size else USUAL_DROP / (float(np.ptp(heights)) or 1),
    )
