"""The least-squares drop through a record, its uncertainties, and whether it is a drop at all."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from physics.measurements.bounces import Path, refine
from physics.measurements.cells import Floats, Mask
from physics.measurements.noise import correlation, running_median, spread
from physics.measurements.search import find_drop

FEWEST_SAMPLES = 12  # in motion: five go to the fitted numbers, and the rest measure the noise
FEWEST_IN_FLIGHT = 4  # samples in the first bounce; any three lie on some parabola
STRAY_SIGMAS = 4.5  # Gaussian noise passes this once in 150,000 samples
STRAY_HEIGHT = 0.005  # of the drop; a point closer than this is never stray, however clean the rest
STRAY_SHARE = 0.15  # of the samples; any more are not a few slips of the tracker
NEIGHBOURS = 7  # a stray point stands out from the median of so many; a misfit does not
LONGEST_LAPSE = 0.5  # of the time of the fall, for a run of stray points
LEAST_MOTION = 0.01  # of the drop; lower bounces count as rest
# Misfit is the part of the residuals that is not noise, over the spread of the heights. Air drag
# and a restitution that varies with speed give 6 to 8%; swings and waves give over 20%. Less is
# allowed where a path could pass for something else: a dying swing at a low restitution, and
# arches of a sine (5%), which keep their height as no real ball does.
MOST_MISFIT = ((0.5, 0.06), (0.97, 0.1), (math.inf, 0.02))  # (up to this restitution, misfit)
MOST_DEPARTURE = 0.15  # of the drop, for any stretch of the record
MOST_NOISE = 0.5  # of the spread of the heights
MOST_UNCERTAINTY = 0.1  # relative in gravity, absolute in restitution


class Estimate(NamedTuple):
    path: Path  # of `sign * positions`
    sign: int
    errors: Path  # the standard uncertainty of each number
    gravity_error: float
    residuals: Floats  # m, upwards
    strays: Mask
    widening: float  # the factor by which a misfit has widened the uncertainties


class NotADropError(ValueError):
    """Its message completes the sentence "This is not a drop that can be fitted: …"."""


def estimate_drop(times: Floats, positions: Floats, signs: Sequence[int]) -> Estimate:
    if len(times) < FEWEST_SAMPLES:
        raise NotADropError(
            f"it has {len(times)} samples, and at least {FEWEST_SAMPLES} are needed"
        )
    origin = float(times[0])
    elapsed = times - origin  # a time stamp since 1970 leaves too few digits for small steps
    # A hopeless trial may overflow; its cost is then not finite, and it is passed over.
    with np.errstate(all="ignore"):
        try:
            found = find_drop(elapsed, positions, signs)
            if found is None:
                raise NotADropError(
                    "no bounce was found. The ball must fall, hit the floor and be seen to rise "
                    "again, by clearly more than the noise"
                )
            estimate = _estimate(found.path, found.sign, elapsed, found.sign * positions, origin)
        except np.linalg.LinAlgError:
            raise NotADropError("its samples do not settle gravity and restitution") from None
    path = estimate.path._replace(release=estimate.path.release + origin)
    return estimate._replace(path=path)


def _estimate(path: Path, sign: int, times: Floats, heights: Floats, origin: float) -> Estimate:
    strays = _strays(path, times, heights)
    for _ in range(4):
        path = refine(path, times[~strays], heights[~strays])
        before, strays = strays, _strays(path, times, heights)
        if (before == strays).all():
            break
    residuals = heights - path.at(times)
    t, y, r = times[~strays], heights[~strays], residuals[~strays]
    moving = _moving(path, t)
    _check_shape(path, t + origin, y, r, moving)
    flights = path.flights(t)
    if (flights <= 0).sum() < 1 or (flights == 1).sum() < FEWEST_IN_FLIGHT:
        raise NotADropError(f"its first bounce has fewer than {FEWEST_IN_FLIGHT} samples")
    if strays.mean() > STRAY_SHARE:
        raise NotADropError(f"{strays.sum()} of its {len(times)} samples lie far from any one path")

    # Covariance = σ² (JᵀJ)⁻¹. σ comes from the ball in motion, since a still one is often measured
    # far better; each residual is short of the true noise by its leverage.
    slopes = path.slopes(t)
    inverse = np.linalg.inv(slopes.T @ slopes)
    leverage = ((slopes[moving] @ inverse) * slopes[moving]).sum(axis=1)
    variance = float(r[moving] @ r[moving] / (1 - leverage).sum())
    # Residuals that run together hold fewer independent samples: N (1 - ρ)/(1 + ρ).
    rho, count = correlation(r[moving]), int(moving.sum())
    widening = math.sqrt((1 + rho) / (1 - rho)) if rho > 3 / math.sqrt(count) else 1.0
    covariance = variance * widening**2 * inverse
    errors = Path(*np.sqrt(np.diag(covariance)).tolist())
    gradient = path.gravity * np.array([0, -2 / path.fall, 1 / path.height, 0, 0])  # g = 2h/τ²
    gravity_error = float(np.sqrt(gradient @ covariance @ gradient))

    worst = np.max([gravity_error / path.gravity, errors.restitution, 0 * sum(errors)])
    if not worst <= MOST_UNCERTAINTY:
        raise NotADropError("it is too short or too noisy to give gravity and restitution to 10%")
    if path.restitution > 1 + max(3 * errors.restitution, 1e-6):
        raise NotADropError("its bounces grow higher, which a dropped ball's cannot")
    return Estimate(path, sign, errors, gravity_error, residuals, strays, widening)


def _moving(path: Path, times: Floats) -> Mask:
    """From the release until the bounces are too low to matter."""
    flights = path.flights(times)
    in_air = path.restitution ** (2 * flights) > LEAST_MOTION
    moving: Mask = in_air & ((times > path.release) | (path.earliest < 0))
    if moving.sum() < FEWEST_SAMPLES:
        raise NotADropError(f"fewer than {FEWEST_SAMPLES} of its samples follow a bouncing ball")
    return moving


def _strays(path: Path, times: Floats, heights: Floats) -> Mask:
    residuals = heights - path.at(times)
    noise = max(spread(residuals), spread(residuals[_moving(path, times)]))
    limit = max(STRAY_SIGMAS * noise, STRAY_HEIGHT * path.height)
    alone = np.abs(residuals - running_median(residuals, NEIGHBOURS)) > np.abs(residuals) / 2
    far = np.abs(residuals) > limit
    strays: Mask = alone & far
    # A sensor that loses its echo jumps away and soon jumps back; a misfit comes on gradually.
    firsts, ends = np.flatnonzero(np.diff(far, prepend=False, append=False)).reshape(-1, 2).T
    jumps = np.minimum(np.abs(residuals[firsts]), np.abs(residuals[ends - 1]))
    brief = times[ends - 1] - times[firsts] < LONGEST_LAPSE * path.fall
    lapses = brief & (jumps > max(MOST_DEPARTURE * path.height, 3 * limit))
    for first, end in zip(firsts[lapses], ends[lapses], strict=True):
        strays[first:end] = True
    return strays


def _check_shape(path: Path, times: Floats, heights: Floats, r: Floats, moving: Mask) -> None:
    signal = float(np.std(heights[moving]))
    scatter = float(np.sqrt(np.mean(r[moving] ** 2)))
    if not scatter < MOST_NOISE * signal:
        raise NotADropError("no path of a bouncing ball comes near its samples")
    # Noise is unrelated from one sample to the next, so what neighbours share is misfit.
    shared = correlation(r[moving]) - 2 / math.sqrt(moving.sum())
    misfit = scatter * math.sqrt(max(shared, 0)) / signal
    departure = np.abs(running_median(r, NEIGHBOURS))
    if (
        misfit > next(most for e, most in MOST_MISFIT if path.restitution < e)
        or departure.max() > MOST_DEPARTURE * path.height + 2 * scatter
    ):
        raise NotADropError(
            "it does not follow parabolas that shrink by the same share at each bounce. The best "
            f"path misses it by {departure.max() / path.height:.0%} of the drop near "
            f"{times[np.argmax(departure)]:.2f} s. If only a part of the record is the drop, or "
            "the late bounces are irregular, choose a start and an end time"
        )
