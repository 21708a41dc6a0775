"""From the times of impacts to the bounces between them.

A flight that lasts D starts and ends at the speed g D/2, so each restitution is the ratio of two
intervals. The first and the last impact have only one. The unit of time is the first interval.
"""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from physics.errors import InputError
from physics.language import tr
from physics.measurements.arrays import Floats
from physics.measurements.drop.bouncing import Axis, Bouncing, Summary
from physics.measurements.drop.curve import BounceCurve
from physics.measurements.drop.law import fit_law
from physics.measurements.drop.search import MOST_FLIGHTS
from physics.measurements.options import DropModel
from physics.measurements.series import Samples
from physics.models.flight import restitution_at

GRAVITY = 2.0  # makes each flight's speed equal to its duration
FEWEST_IMPACTS = 3
MOST_RESTITUTION, MOST_ERROR = 0.985, 0.15
TIMINGS = (0.002, 0.015, 0.06)  # of the first interval: a microphone's, a video's and a hand's
WORST_TIMING = 0.07  # of the first interval
MOST_IRREGULAR = 0.25  # the intervals' relative scatter about their trend
STRAYS, MISSED = 0.1, 0.05  # expected in the first interval, and the chance that an impact is
REACH, BEAM = 5, 12  # times that are tried as the next impact, and runs that are kept at each step
CLOCK_RATES = (10, 24, 25, 30, 29.97, 50, 60, 59.94, 100, 120, 240, 1000)  # ticks a second
CONTACT, DRAG = 0.01, 0.05  # usual sizes: of the first interval, and over the first flight's height


class _Run(NamedTuple):
    """Listed times that may be one ball's impacts."""

    evidence: float  # ln of the odds that they are, against their being strays
    times: tuple[float, ...]  # with an estimate for each impact that was missed
    timing: float


def fit_impacts(samples: Samples, wanted: DropModel | None) -> Bouncing:
    listed, name = np.unique(samples.times), samples.time_column
    if len(listed) < FEWEST_IMPACTS:
        raise InputError(
            "{name!r} has {count} times, and a restitution needs at least {fewest} impacts.",
            name=name,
            count=len(listed),
            fewest=FEWEST_IMPACTS,
        )
    if wanted and wanted.drag:
        raise InputError("The times of impacts cannot show air drag. Choose a model without it.")
    runs = _likely_runs(listed)
    if not (runs and _is_vouched_for(runs[0], listed)):
        raise _no_bounces(name)
    runs = [run for run in runs if _is_vouched_for(run, listed)]
    run = np.array(runs[0].times)
    heard, strays = np.isin(run, listed), ~np.isin(listed, run)
    if len(listed) > 4 and _speeds_up_steadily(listed):
        raise InputError(
            "The times in {name!r} are those of a steady acceleration past evenly spaced marks, as "
            "at a light gate. Give each time with its distance.",
            name=name,
        )

    clock = Axis(float(run[0]), float(run[1] - run[0]))
    times = clock.value(run)
    flights = np.diff(times)
    known = np.flatnonzero(heard[:-2] & heard[1:-1] & heard[2:])
    # Weights and speeds come from a smooth trend, or they would share the intervals' noise.
    smooth = _trend(flights, 1 + (len(flights) > 6))
    if not len(known) or np.std(np.log(flights / smooth)) > MOST_IRREGULAR:
        raise _no_bounces(name)
    usual = (smooth[1:] / smooth[:-1])[known]
    by_times = np.diff(np.diff(np.eye(len(times)), axis=0) / smooth[:, None], axis=0)
    slopes = usual[:, None] * by_times[known]
    stated = float(np.fmax(_rounding(listed), np.max(samples.sigmas))) / clock.unit
    timings = np.geomspace(stated, max(WORST_TIMING, stated), 14)
    measured = (flights[1:] / flights[:-1])[known]
    biases = np.array([CONTACT * (1 - usual) / smooth[known], -DRAG * usual * smooth[known] ** 2])
    covariances = timings[:, None, None] ** 2 * (slopes @ slopes.T)
    law = fit_law(smooth[known], measured, covariances, wanted and wanted.power, biases)
    # Which times are strays, and where one was missed, may be in doubt too.
    odds = np.exp([other.evidence - runs[0].evidence for other in runs])
    ratios = np.array([np.divide(*_trend(np.diff(other.times), 1)[1::-1]) for other in runs])
    doubt = np.average((ratios - ratios[0]) ** 2, weights=odds)
    law = law._replace(mean_error=math.sqrt(law.mean_error**2 + doubt))
    if not (law.mean < MOST_RESTITUTION and law.mean_error < MOST_ERROR):
        raise _no_bounces(name)

    notes: list[str] = []
    if missed := int((~heard).sum()):
        notes.append(tr("Impacts that seem to be missing from the list: {count}.", count=missed))
    if extra := int(strays.sum()):
        notes.append(tr("Times left out, as they fit no bounce: {count}.", count=extra))
    speed = 1.0
    for _ in range(20):  # the fall that would have given the first flight
        speed = 1 / max(restitution_at(speed, 1 - law.loss, law.power), 0.1)
    durations = np.r_[speed, flights]
    curve = BounceCurve(GRAVITY, 0, times - durations / 2, durations**2 / 4, times)
    bounces = np.column_stack([known + 2, times[known + 1], flights[known], flights[known + 1]])
    values, errors = Summary(GRAVITY, 0, -speed / 2, speed**2 / 4, 0), Summary(*[math.nan] * 5)
    record = curve, lambda t: (curve.at(t), 0 * t), clock.value(listed), 0 * listed, strays, notes
    return Bouncing(clock, Axis(0, 1), values, errors, law, bounces, *record)


def _no_bounces(name: str) -> InputError:
    return InputError(
        "The times in {name!r} are not those of a bouncing ball, whose impacts come steadily "
        "closer together. Give the time of each impact, or a table of times and heights.",
        name=name,
    )


def _is_vouched_for(run: _Run, listed: Floats) -> bool:
    """Any three times fit some restitution, so each that is left out or added needs others."""
    heard, strays = np.isin(run.times, listed), ~np.isin(listed, run.times)
    doubts = strays[listed < run.times[-1]].sum() + strays[-1] + (~heard).sum()
    return bool(heard.sum() >= FEWEST_IMPACTS + 1.5 * doubts)


def _trend(flights: Floats, degree: int) -> Floats:
    order = np.arange(len(flights))
    logarithms = np.polyval(np.polyfit(order, np.log(flights), degree, w=flights), order)
    return np.asarray(np.exp(logarithms))


def _speeds_up_steadily(times: Floats) -> bool:
    """Whether the rate of events is far more nearly linear in time than a ball's intervals are."""
    intervals, middles = np.diff(times), (times[1:] + times[:-1]) / 2 - times[0]
    rate = np.polyval(np.polyfit(middles, 1 / intervals, 1), middles)
    bouncing = np.polyval(np.polyfit(middles, intervals, 1), middles)
    return bool(np.std(1 / rate - intervals) + 1e-12 < 0.15 * np.std(bouncing - intervals))


def _likely_runs(listed: Floats) -> list[_Run]:
    """By a beam search from each pair of early times, for each precision of timing."""
    listed, found = listed[: MOST_FLIGHTS + 1], []
    for timing in TIMINGS:
        ending: dict[float, list[_Run]] = {time: [] for time in listed.tolist()}
        for pair in combinations(listed[: REACH + 2].tolist(), 2):
            ending[pair[1]].append(_Run(0, pair, timing))
        for runs in ending.values():
            for run in sorted(runs, key=lambda run: (len(run.times) > 2, -run.evidence))[:BEAM]:
                found.append(run)
                for longer in _longer(run, listed):
                    ending[longer.times[-1]].append(longer)
    return sorted((run for run in found if len(run.times) > 2), reverse=True)[:BEAM]


def _longer(run: _Run, listed: Floats) -> Iterator[_Run]:
    """The run with each time that may be its next impact, or the one after a missed one."""
    times = run.times
    first, last, back = times[1] - times[0], times[-1] - times[-2], min(len(times) - 2, 3)
    usual = (times[-1] - times[0]) / (len(times) - 1)
    for time in listed[listed > times[-1]][:REACH].tolist():
        gap = time - times[-1]
        if not back:  # the third impact may come at any time, and gives the first ratio
            if gap < (1 + 5 * run.timing) * last:
                yield _Run(-math.log(STRAYS), (*times, time), run.timing)
            # With the second impact missed, gap/last = e²/(1 + e); with the third, e (1 + e).
            share, odds = gap / last, math.log(MISSED / STRAYS)
            if (e := (share + math.sqrt(share**2 + 4 * share)) / 2) < 1:
                yield _Run(odds, (times[0], times[0] + last / (1 + e), times[1], time), run.timing)
            if (e := math.sqrt(0.25 + share) - 0.5) < 1:
                yield _Run(odds, (*times, times[1] + e * last, time), run.timing)
            continue
        ratio = min((last / (times[-1 - back] - times[-2 - back])) ** (1 / back), 1)
        for steps, chance in (1, 1), (1 + ratio, MISSED):
            width = steps * math.hypot(3 * run.timing * first, 0.1 * (1.1 - ratio) * last)
            miss = (gap - last * ratio * steps) / width
            density = chance * 0.38 * (1 + miss**2 / 6) ** -3.5 / width  # Student's t
            if abs(miss) < 5:
                added = (times[-1] + gap / steps, time) if steps > 1 else (time,)
                evidence = run.evidence + math.log(density * usual / STRAYS)
                yield _Run(evidence, times + added, run.timing)


def _rounding(times: Floats) -> float:
    """The standard deviation that the coarsest clock leaves on whose ticks all the times lie."""
    decimals = next((n for n in range(6) if np.abs(times - times.round(n)).max() < 1e-9), 6)
    tick, elapsed = 10.0**-decimals, times - times[0]
    ticks = 1 / np.array(CLOCK_RATES)
    misses = np.abs((elapsed[:, None] + ticks / 2) % ticks - ticks / 2).max(axis=0)
    return float(ticks[misses < np.minimum(tick, ticks / 10)].max(initial=tick)) / math.sqrt(12)
