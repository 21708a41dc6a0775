"""Finding the flights in a record, with no starting guess.

The fall and the rise at one low point give gravity and an impact. From there the ball is followed
flight by flight, forwards and backwards in time, for as long as a parabola from the last impact
matches the samples. Nothing is assumed about the restitution, and little about the floor.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from physics.measurements.arrays import Floats
from physics.measurements.noise import noise_level, running_median
from physics.models.base import Work

# The samples in a running median. The first nearly always does; the others are for low rates and
# much noise.
WIDTHS = (3, 1, 5, 13, 31, 101)
LEAST_BOUNCE = 0.02  # of the record's range, for a low point to start from
NOISE_SPAN = 8  # standard deviations; noise alone seldom rises so far from a dip
LOWEST_FLIGHT = 5  # standard deviations of noise
FEWEST_IN_FLIGHT = 4  # samples; of fewer, one may belong to the next flight and not show it
TOLERANCE = 0.02  # of the range: a sample further than this from the flights counts against it
SLACK = 0.1  # of a flight's height, for drag and for a rough gravity
SEARCH_POINTS = 400  # at most so many take part in finding a flight
MOST_VALLEYS, MOST_FLIGHTS = 40, 40
SEEDS = 4  # low points to start from; a tracker that loses the ball spoils two
# Launch speeds to try, as shares of the last speed. They pass 1, so that growth is seen.
LATER, EARLIER = np.geomspace(0.05, 1.35, 110), np.geomspace(0.7, 10, 90)


class Landing(NamedTuple):
    time: float
    floor: float
    speed: float


class Flights(NamedTuple):
    """Flights in a row, through `sign * positions` between the times `start` and `end`."""

    sign: int
    gravity: float
    apexes: Floats
    tops: Floats
    start: float
    end: float

    def misses(self, times: Floats, heights: Floats) -> Floats:
        """Of the samples between `start` and `end`."""
        inside = (times >= self.start) & (times <= self.end)
        flight = np.searchsorted(crossings(self.gravity, self.apexes, self.tops), times[inside])
        fallen = self.gravity * (times[inside] - self.apexes[flight]) ** 2 / 2
        return heights[inside] - self.tops[flight] + fallen


def find_flights(times: Floats, positions: Floats, signs: Sequence[int]) -> Work[Flights | None]:
    """The flights that match most samples, or None if nothing falls and rises again."""
    span = float(np.ptp(running_median(positions, 5)))
    noise = max(noise_level(positions), 1e-6 * span)
    tolerance = max(TOLERANCE * span, 3 * noise)
    best, most, miss = None, -math.inf, math.inf
    for width in WIDTHS if span else ():
        for sign in signs if 4 * width < len(times) or width < 5 else ():
            heights = sign * positions
            smooth = running_median(heights, width)
            quiet = noise / math.sqrt(width)
            followed = (heights, noise) if width < 5 else (smooth, 1.25 * quiet)
            least = max(LEAST_BOUNCE * span, NOISE_SPAN * quiet)
            for gravity, impact in _seeds(times, smooth, least):
                yield
                if flights := _followed(times, *followed, sign, gravity, impact):
                    misses = flights.misses(times, heights)
                    if (match := _matches(misses, tolerance).sum()) > most:
                        best, most, miss = flights, match, float(np.median(np.abs(misses)))
        if best and noise < span / 100 and miss < tolerance / 2 and len(best.apexes) > 2:
            break
    return best


def find_fall(times: Floats, positions: Floats, signs: Sequence[int]) -> Flights | None:
    """One flight that ends at the lowest reading, after which the ball stays down."""
    for sign in signs:
        heights = sign * positions
        smooth = np.r_[heights[0], running_median(heights, 3)[1:-1], heights[-1]]
        margin = max(TOLERANCE * float(np.ptp(smooth)), 4 * noise_level(heights))
        top = int(np.argmax(smooth))
        low = top + int(np.argmax(smooth[top:] <= smooth[top:].min() + margin))
        start = int(np.flatnonzero(smooth[: low + 1] >= smooth[top] - margin)[-1])
        end = low + (low == len(times) - 1)
        if len(np.unique(times[start:end])) < 4 or np.ptp(smooth[low:]) > 3 * margin:
            continue
        a, b, c = _polynomial(times[start:end] - times[start], smooth[start:end], 2)
        if c < 0:
            apex, height = np.array([[times[start] - b / (2 * c)], [a - b * b / (4 * c)]])
            on_arc = np.abs(smooth - height - c * (times - apex) ** 2) < 3 * margin
            return Flights(sign, -2 * c, apex, height, times[np.argmax(on_arc)], times[end - 1])
    return None


def low_points(smooth: Floats, least: float) -> list[int]:
    """Those that are reached by a fall, and left by a rise, of more than `least`."""
    valleys: list[int] = []
    at = 0
    while len(valleys) < MOST_VALLEYS:
        falls = np.maximum.accumulate(smooth[at:]) - smooth[at:] > least
        if not falls.any():
            break
        at += int(np.argmax(falls))
        rises = smooth[at:] - np.minimum.accumulate(smooth[at:]) > least
        if not rises.any():
            break
        end = at + int(np.argmax(rises))
        valleys.append(at + int(np.argmin(smooth[at:end])))
        at = end
    return valleys


def _seeds(times: Floats, smooth: Floats, least: float) -> Iterator[tuple[float, Landing]]:
    """Gravity and an impact, from the first low points and from that with the longest fall."""
    valleys = low_points(smooth, least)
    edges = [0, *valleys, len(times)]
    falls = [smooth[edges[n] : at + 1].max() - smooth[at] for n, at in enumerate(valleys)]
    for n in sorted({*range(len(falls))[:SEEDS], int(np.argmax(falls))}) if falls else ():
        valley = valleys[n]
        before, after = smooth[edges[n] : valley + 1], smooth[valley + 1 : edges[n + 2]]
        # Neither the wait before a release nor the rest after a last bounce is part of a flight.
        start = edges[n] + np.flatnonzero(before >= before.max() - 0.1 * np.ptp(before))[-1]
        peak = int(np.argmax(after))
        end = valley + 1 + min(len(after), max(2 * peak, 4))
        parts = np.s_[start:valley, valley + 1 : end]
        arcs = [(times[part] - times[valley], smooth[part]) for part in parts]
        counts = [len(np.unique(t)) for t, _ in arcs]
        for count, arc in zip(counts, arcs, strict=True) if min(counts) > 1 else ():
            if count < 4 or not 1e-30 < (g := -2 * _polynomial(*arc, 2)[2]) < 1e30:
                continue
            # The fall and the rise are each y = a + b t - g t²/2.
            (a, b), (a_out, b_out) = (_polynomial(t, y + g * t * t / 2, 1) for t, y in arcs)
            if b_out > b and (speed := g * (time := (a - a_out) / (b_out - b)) - b) > 0:
                yield g, Landing(times[valley] + time, a + (b - g * time / 2) * time, speed)


def _polynomial(t: Floats, y: Floats, degree: int) -> list[float]:
    """Least-squares coefficients, from the constant upwards. On tiny times, np.polyfit hangs."""
    span, powers = np.abs(t).max(), np.arange(degree + 1)
    scaled = np.linalg.lstsq((t[:, None] / span) ** powers, y, rcond=None)[0]
    return [float(coefficient) for coefficient in scaled / span**powers]


def _followed(
    times: Floats, heights: Floats, noise: float, sign: int, gravity: float, impact: Landing
) -> Flights | None:
    later = list(_arcs(times, heights, noise, gravity, impact, LATER))
    mirrored = impact._replace(time=-impact.time)
    earlier = list(_arcs(-times[::-1], heights[::-1], noise, gravity, mirrored, EARLIER))
    if not later or not earlier:
        return None
    apexes, tops, ends = np.vstack([np.array(earlier[::-1]) * [-1, 1, -1], later]).T
    return Flights(sign, gravity, apexes, tops, ends[0], ends[-1])


def _arcs(
    times: Floats, heights: Floats, noise: float, g: float, impact: Landing, shares: Floats
) -> Iterator[tuple[float, float, float]]:
    """The time and height of each apex after an impact, and until when the samples follow it."""
    floor, before = impact.floor, None
    for _ in range(MOST_FLIGHTS):
        if not (found := _next_arc(times, heights, noise, g, impact, shares)):
            return
        apex, top, end, whole = found
        if before:
            # The floor is where two flights meet, so it may drift.
            meeting = crossings(g, *np.array([before, (apex, top)]).T)[0]
            level = top - g * (meeting - apex) ** 2 / 2
            if not before[0] < meeting < apex or abs(level - floor) > (before[1] - floor) / 2:
                return
            floor = level
        yield apex, top, end
        if not whole:
            return
        fall = math.sqrt(2 * max(top - floor, 0) / g)
        impact, before = Landing(apex + fall, floor, g * fall), (apex, top)


def _next_arc(
    times: Floats, heights: Floats, noise: float, g: float, impact: Landing, shares: Floats
) -> tuple[float, float, float, bool] | None:
    """The flight after an impact, and whether the samples follow it all the way down."""

    def window(duration: float) -> tuple[Floats, Floats]:
        first, last = np.searchsorted(times, [impact.time, impact.time + duration]).tolist()
        part = slice(first, last, max(last - first, 0) // SEARCH_POINTS + 1)
        age = times[part] - impact.time
        return age, heights[part] - impact.floor + g * age**2 / 2  # a line, along any one flight

    def tolerance(speed: Floats | float) -> Floats:
        return np.asarray(3 * noise + (SLACK * speed**2 + TOLERANCE * impact.speed**2) / (2 * g))

    speeds = impact.speed * shares[:, None]
    age, lifted = window(2 * speeds.max() / g)
    if not len(age):
        return None
    in_air = age < 2 * speeds / g
    scores = np.cumsum(_matches(lifted - speeds * age, tolerance(speeds)) * in_air, axis=1)
    speed, offset = float(speeds[np.argmax(scores.max(axis=1)), 0]), 0.0

    for _ in range(3):
        age, lifted = window((speed + math.sqrt(max(speed**2 + 2 * g * offset, 0))) / g)
        if len(age) < 2:
            return None
        misses = lifted - offset - speed * age
        count = int(np.argmax(np.cumsum(_matches(misses, tolerance(speed))))) + 1
        t, z = age[:count], lifted[:count]
        weights = 1 / (1 + (2 * misses[:count] / tolerance(speed)) ** 2) ** 2
        middle = weights @ t / weights.sum()
        if not (spread := weights @ (t - middle) ** 2) > 0:
            return None
        speed = float(weights @ ((t - middle) * z) / spread)
        offset = float(weights @ (z - speed * t) / weights.sum())

    height = offset + speed**2 / (2 * g)
    level = z - g * t**2 / 2  # a ball at rest is no flight
    flat = np.abs(level - np.median(level)).mean() < 1.5 * np.median(np.abs(z - offset - speed * t))
    too_few = count < (FEWEST_IN_FLIGHT if shares is LATER else 2)
    if speed <= 0 or height < LOWEST_FLIGHT * noise or flat or too_few:
        return None
    whole = len(age) - count <= max(2, len(age) / 4)
    return impact.time + speed / g, impact.floor + height, impact.time + t[-1], whole


def crossings(g: Floats | float, apexes: Floats, tops: Floats) -> Floats:
    """When each parabola meets the next."""
    return (apexes[..., :-1] + apexes[..., 1:]) / 2 - np.diff(tops) / (g * np.diff(apexes))


def _matches(misses: Floats, tolerance: Floats | float) -> Floats:
    """From 1 for a sample on the curve to -1 for one far from it."""
    return np.maximum(1 - (misses / tolerance) ** 2, -1)
