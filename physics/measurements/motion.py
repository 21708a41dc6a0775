"""How a ball that was filmed on a track moved along it."""

from typing import NamedTuple

import numpy as np

from physics.errors import InputError
from physics.measurements.arrays import Floats
from physics.measurements.noise import running_median
from physics.measurements.track import Points, extent

SETTING_OFF = (0.01, 0.15)  # of the track's size: the stretch over which the start is judged
LEAST_DESCENT = 0.02  # of the track's size, for the speed to tell anything about rolling
LEAST_INERTIA = -0.5  # with less, the ball would gain twice the energy that its descent gives
STRETCHES = 12  # into which the first descent is cut, each giving one speed


class Motion(NamedTuple):
    times: Floats  # s since the release
    points: Points
    start: complex
    speed: float  # m/s at the release, positive towards +x

    def at(self, time: float) -> complex:
        return complex(np.interp(time, self.times, self.points))


def motion_of(times: Floats, points: Points) -> Motion | None:
    """None if the samples are too few to show how the ball set off."""
    order = np.argsort(times, kind="stable")
    times, points = times[order] - times.min(), points[order]
    steady = running_median(points.real, 3) + 1j * running_median(points.imag, 3)
    is_stray = abs(points[0] - steady[0]) >= SETTING_OFF[1] * extent(steady)
    start = complex(steady[0] if is_stray else points[0])
    away = np.abs(steady - start) / (extent(steady) or np.inf)
    if not (away > SETTING_OFF[1]).any():
        return None
    last = max(int(np.argmax(away > SETTING_OFF[1])), 4)
    first = min(int(np.flatnonzero(away[: last + 1] <= SETTING_OFF[0]).max(initial=0)), last - 4)
    t, distances = times[first : last + 1], np.abs(points[first : last + 1] - start)
    if len(np.unique(t)) < 5:
        return None
    # distance = a + b t + c t², which has its vertex at a release from rest.
    c, b, _ = np.polyfit(t - t[0], distances, 2)
    release = t[0] - b / (2 * c) if c > 0 else -np.inf
    if release > -0.1 * (t[-1] - t[0]):
        return Motion(times - release, points, start, 0.0)
    speed = (b - 2 * c * t[0]) * np.sign((steady[last] - start).real)
    return Motion(times, points, start, float(speed))


def check_metres(motion: Motion, gravity: float) -> None:
    """Refuse a motion that is too fast for lengths which were only assumed to be metres."""
    if (apparent_inertia(motion, gravity) or 0) < LEAST_INERTIA:
        raise InputError(
            "Read in metres, the track is {size:.3g} m across, and the ball gains more speed than "
            "a free fall gives. Choose the length unit.",
            size=extent(motion.points),
        )


def apparent_inertia(motion: Motion, gravity: float) -> float | None:
    """The β = I/(m r²) for which (1 + β) v²/2 + g y stays the same on the first descent.

    Friction and drag make it seem larger.
    """
    moving = motion.times >= 0
    times, points = motion.times[moving], motion.points[moving]
    y = running_median(points.imag, 5)
    least = LEAST_DESCENT * extent(points)
    climbs = np.flatnonzero(y - np.minimum.accumulate(y) > least)
    end = int(np.argmin(y[: climbs[0] + 1 if len(climbs) else None]))
    if end < STRETCHES or y[0] - y[end] < least:
        return None
    edges = np.linspace(0, end, STRETCHES + 1).round().astype(int)
    durations = np.diff(times[edges])
    if not durations.all():
        return None
    speeds = np.abs(np.diff(points[edges])) / durations
    heights = np.interp(times[edges[:-1]] + durations / 2, times, points.imag)
    slope = float(np.polyfit(heights, speeds**2, 1)[0])
    return -2 * gravity / slope - 1 if slope < 0 else None
