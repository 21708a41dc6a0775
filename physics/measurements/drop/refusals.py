"""Whether a record has earned the name of a drop, and what it seems to be if not."""

from collections.abc import Callable
from itertools import pairwise

import numpy as np

from physics.errors import InputError
from physics.language import tr
from physics.measurements.arrays import Floats
from physics.measurements.drop.law import Law
from physics.measurements.drop.model import CAMERA_TERMS, PRIORS
from physics.measurements.drop.regression import Regression
from physics.measurements.drop.search import NOISE_SPAN, crossings, find_flights, low_points
from physics.measurements.noise import noise_level, running_median, usual_step
from physics.models.base import finish

FEWEST_SAMPLES = 12  # in flight: six go to the fitted numbers, and the rest measure the noise
FEWEST_IN_FALL = 5  # samples, where there is no bounce
STRAY_SHARE = 0.2  # of the samples; any more are not a few slips of the tracker
MOST_NOISE = 0.15  # of the drop
MOST_MISFIT = 0.01  # of the drop: the part of the residuals that neighbours share
MOST_FLAWS = 20.0  # χ² of the instrument's flaws, against their priors
MOST_UNEVENNESS, MOST_DRIFT = 0.05, 0.06  # of the drop, and of the drop in the time of the fall
MOST_BLUR = 0.15  # of the time of the fall; a longer turn is a spring's, and no impact
MOST_UNSEEN = 0.3  # of the drop, below the lowest sample; of the time of the fall, in a contact
FEW_FLIGHTS = 3  # any wandering curve has a stretch that passes for so many
OTHER_MOTION = 0.2  # of the drop
MOST_UNCERTAINTY = 0.1  # of the restitution
SMOOTH_TURN = (0.01, 0.17)  # of the way between two turns, in a fifth of the time at its ends


def refusal(name: str, reason: str) -> InputError:
    return InputError(
        "{name!r} is not a drop that can be fitted: {reason}", name=name, reason=reason
    )


def check_flights(name: str, fit: Regression, times: Floats, readings: Floats) -> None:
    """The samples must follow the model, with flaws of a size that instruments have."""
    p, speeds = fit.parameters, np.abs(fit.speeds[fit.used])
    misses, flying = fit.misses(fit.times, fit.readings)
    misses = misses[fit.used]
    fewest = FEWEST_SAMPLES if len(p.tops) > 1 else FEWEST_IN_FALL
    if len(misses) < max(fewest, (1 - STRAY_SHARE) * flying.sum()):
        raise no_drop(name, times, readings)
    scatter = float(np.sqrt(np.mean(misses**2)))
    misfit = max(np.mean(misses[1:] * misses[:-1]) - scatter**2 / len(misses) ** 0.5, 0) ** 0.5
    flaws = sum((getattr(p, term)[0] / PRIORS[term]) ** 2 for term in CAMERA_TERMS)
    flaws += (2 * min(p.drag[0], 0) / PRIORS["drag"]) ** 2
    # A short excerpt of other motion, or arches that lose no height, must fit more closely.
    smooth = running_median(readings, 5)
    after = smooth[times >= fit.times[-1]]
    moves_on = max(np.max(after - np.minimum.accumulate(after)), -smooth.min()) > OTHER_MOTION
    moves_on |= len(low_points(smooth[times <= fit.times[0]], OTHER_MOTION)) > 0
    doubtful = (moves_on and len(p.tops) <= FEW_FLIGHTS) or p.tops[-1] > 0.95 * p.tops[0]
    strictness = 3 if doubtful else 1
    close = scatter < MOST_NOISE / strictness**2 and misfit < MOST_MISFIT / strictness
    unseen = max(fit.readings[fit.used].min() - p.floor[0], p.contact[0])
    level = fit.unevenness < MOST_UNEVENNESS and abs(p.drift[0]) < MOST_DRIFT
    sharp = fit.blur < max(MOST_BLUR, 3.5 * usual_step(times))
    turns = p.gravity[0] > 0 and speeds.min() < 0.6 * speeds.max()
    if not (close and sharp and turns):
        raise no_drop(name, times, readings)
    if unseen > MOST_UNSEEN or not level:
        reason = tr(
            "its flights are not seen to meet at one level, as on stairs or with a clock that "
            "stops at the impacts. Record a drop onto a level floor, with the floor in view."
        )
        raise no_drop(name, times, readings, reason)
    if not flaws < MOST_FLAWS / strictness:
        raise no_drop(name, times, readings)


def check_law(name: str, law: Law | None) -> None:
    if law and not (law.mean > 0 and law.mean_error < MOST_UNCERTAINTY):
        raise refusal(name, tr("it is too short or too noisy to give the restitution to 0.1."))
    if law and law.mean > 1 + 3 * law.mean_error + 1e-6:
        reason = tr("its bounces grow higher, as if it ran backwards or the ball were struck.")
        raise refusal(name, reason)


def check_alone(
    name: str, fit: Regression, t: Floats, y: Floats, moment: Callable[[float], str]
) -> None:
    """Which of two drops is meant is not for the fit to guess."""
    p = fit.parameters
    for outside, least in (t < fit.times[0], 0), (t > fit.times[-1], 1.2 * p.tops[-1]):
        least = max(least, OTHER_MOTION)
        if outside.sum() < FEWEST_SAMPLES or np.ptp(running_median(y[outside], 5)) < least:
            continue
        other = finish(find_flights(t[outside], y[outside], [1]))
        if other and other.tops[0] > least and abs(other.gravity / p.gravity[0] - 1) < 0.2:
            landings = [crossings(*f)[0] for f in (other[1:4], (p.gravity, p.apexes, p.tops))]
            reason = tr(
                "it holds several, which land at {first} and {second}. Choose a start and an end "
                "time around one of them.",
                first=moment(min(landings)),
                second=moment(max(landings)),
            )
            raise refusal(name, reason)


def no_drop(name: str, times: Floats, positions: Floats, reason: str = "") -> InputError:
    """What a record that does not follow free flights seems to be. A swing overrules a `reason`."""
    smooth = running_median(positions, 5)
    least = max(0.1 * float(np.ptp(smooth)), NOISE_SPAN * noise_level(positions))
    turns = sorted(low_points(smooth, least) + low_points(-smooth, least))
    if len(times) < FEWEST_SAMPLES:
        reason = tr(
            "it has {count} samples, and at least {fewest} are needed.",
            count=len(times),
            fewest=FEWEST_SAMPLES,
        )
    elif _turns_smoothly(times, smooth, turns[:7]):
        reason = tr(
            "it slows down before it turns, at the bottom as at the top, as a pendulum, a spring "
            "or a ball in a bowl does. A bouncing ball is fastest as it hits the floor."
        )
    elif not reason and len(turns) < 2:
        reason = tr(
            "it neither bounces nor falls freely, and seems to roll, slide or collide. Record the "
            "ball's height from its release to the top of a bounce."
        )
    elif not reason:
        reason = tr(
            "between its low points it does not follow free flights under one gravity. If only a "
            "part of the record is the drop, choose a start and an end time."
        )
    return refusal(name, reason)


def _turns_smoothly(times: Floats, smooth: Floats, turns: list[int]) -> bool:
    """Whether the motion from each turning point to the next is slow at both of its ends.

    A cosine covers 10% of its way in the first and in the last fifth of the time. A fall covers 4%
    in the first and 36% in the last.
    """
    slow, (least, most) = [], SMOOTH_TURN
    for first, last in pairwise(turns):
        moments = times[first] + np.array([0, 0.2, 0.8, 1]) * (times[last] - times[first])
        steps = np.abs(np.diff(np.interp(moments, times, smooth)))
        shares = steps[[0, -1]] / steps.sum()
        slow.append(last - first >= 6 and least < shares.min() and shares.max() < most)
    return len(slow) > 1 and 2 * sum(slow) > len(slow)
