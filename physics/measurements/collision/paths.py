"""The bodies' free paths before and after a contact, each followed in to the moment of impact."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from physics.errors import InputError
from physics.measurements.arrays import Floats
from physics.measurements.collision.search import Track
from physics.measurements.inference import Mixture, inverse
from physics.measurements.noise import noise_level, usual_step
from physics.models.base import Work

FEWEST_SAMPLES, MOST_BINS = 3, 28  # of one path
LEAST_STRAY = 0.005  # of the distance travelled
ASTRAY = 0.1  # of the fastest speed: a path that leaves its line so fast has met something else
PASSES = 3
SLOWING = 0.9  # the chance that an acceleration is against the motion, as friction is
PRIOR_SAMPLES = 3  # that the noise of a whole track counts as, in one of its paths
WANDER = 6.0 * 32.0 ** np.arange(8)  # variances of a departure from the parabola, over the noise's
# The odds of an acceleration that would change the velocity by these shares of the fastest, over
# the record. One of the whole of it has the odds 1.
ACCELERATIONS = {0.2: 4.0, 0.01: 2.0}


class Paths(NamedTuple):
    """The arrays are by side (before, after), body and axis."""

    time: float
    duration: float  # of the contact; 0 if no sample shows it
    states: Floats  # the position, the velocity and the acceleration at `time`
    covariances: Floats
    reaches: Floats  # for how long, from `time`, a path keeps to its parabola


def without_strays(times: Floats, positions: Floats, size: float) -> Track:
    """A stray is far from each line through two of its neighbours; a corner lies on one."""
    t, x = (np.pad(each, 2, constant_values=np.nan) for each in (times, positions))
    at = np.arange(len(times)) + 2
    lines = [
        x[at + a] + (x[at + b] - x[at + a]) * (times - t[at + a]) / (t[at + b] - t[at + a])
        for a, b in ((-2, -1), (-1, 1), (1, 2))
    ]
    misses = np.fmin.reduce(np.abs(positions - lines))
    kept = ~(misses > max(6 * noise_level(positions), LEAST_STRAY * size))
    return (times[kept], positions[kept]) if kept.mean() > 0.5 else (times, positions)


def fit_paths(tracks: Sequence[Track], time: float, size: float, rounding: float) -> Work[Paths]:
    """`size` is the distance travelled. The contact's time and length are refined in turn."""
    margin = step = max(usual_step(t) for t, _ in tracks)
    span = max(np.ptp(t) for t, _ in tracks)
    noises = np.array([max(noise_level(x), rounding / 12**0.5) for _, x in tracks])
    paths = None
    for _ in range(PASSES):
        found = []
        for side, (n, (t, x)) in product((0, 1), enumerate(tracks)):
            yield
            free = np.flatnonzero((t - time) * (2 * side - 1) > margin)[:: 2 * side - 1]
            since, positions = t[free] - time, x[free]
            if paths:
                start, speed, _ = paths.states.reshape(2, -1, 3)[side, n]
                slack = 6 * noises[n] + ASTRAY * np.abs(paths.states[..., 1]).max() * np.abs(since)
                astray = np.abs(positions - start - speed * (t[free] - paths.time)) > slack
                kept = np.cumsum(astray) < FEWEST_SAMPLES + 1
                since, positions = since[kept], positions[kept]
            found.append(_free_path(since, positions, noises[n], size / span**2))
        parts = [np.array(part) for part in zip(*found, strict=True)]
        paths = Paths(time, 0, *(p.reshape(2, 2, -1, *p.shape[1:]) for p in parts))
        before, after = paths.states.reshape(2, -1, 3)
        time += (delay := meeting(paths.states))
        # A force that acts for the time T rounds the corner by at most |Δv| T/8, and at least by
        # |Δv| T/12. So the sample nearest to the corner tells how long the contact lasted.
        change = after[:, 1] - before[:, 1]
        nearest = [np.c_[t - paths.time, x][np.abs(t - time).argmin()] for t, x in tracks]
        since, seen = np.transpose(nearest)
        start, speed, _ = np.where((since < delay)[:, None], before, after).T
        depth = (seen - start - speed * since) @ change - np.linalg.norm(noises * change)
        lasting = np.abs(since - delay).min() + 8 * depth / (change @ change)
        most = min(min(time - t[0], t[-1] - time) for t, _ in tracks) / 2
        duration = min(lasting * (depth > 0), most)
        margin = max(duration, step / 3)
    assert paths
    # Friction acts for a contact time that is only roughly known. It may also stop a slow body
    # before that has moved further than the noise: v² = 2 a x.
    speeds, slowing = (np.linalg.norm(paths.states[..., n], axis=2, keepdims=True) for n in (1, 2))
    unseen = 3 * slowing[0] * noises.reshape(2, -1)
    paths.covariances[..., 1, 1] += (paths.states[..., 2] * margin / 4) ** 2
    paths.covariances[1, ..., 1, 1] += unseen * (speeds[1] ** 2 < 4 * unseen)
    return paths._replace(duration=duration)


def meeting(states: Floats) -> float:
    """The delay after which the paths before and after are nearest to each other."""
    apart, change, _ = (states[1] - states[0]).reshape(-1, 3).T
    return float(-(apart @ change) / (change @ change))


def _free_path(
    since: Floats, positions: Floats, noise: float, acceleration: float
) -> tuple[Floats, Floats, float]:
    """x, v and a in x + v t + a t²/2 + w(t), their covariance, and when w sets in.

    Generalised least squares, on samples in order of their distance from the impact. The departure
    w is a Gaussian process: from some time on, the velocity or the acceleration walks at random,
    as on a bumpy track, at an end stop or in a hand. Or neighbouring samples share their noise.
    Every such model is weighed by its restricted likelihood, so no window has to be chosen.
    """
    if len(since) < FEWEST_SAMPLES:
        raise InputError(
            "The collision is too near to an end of the record. It needs at least five samples of "
            "each body before and after the impact."
        )
    firsts = np.unique(np.geomspace(4, len(since) + 3, MOST_BINS).round().astype(int)) - 4
    counts, span = np.diff(firsts, append=len(since)), since[-1]
    u, x = (np.add.reduceat(v, firsts) / counts for v in (since / span, positions - positions[0]))
    onsets = np.r_[0, u[3:-1:3]]
    age = np.maximum(u - onsets[:, None], 0)
    low, high = (f(age[:, None, :], age[:, :, None]) for f in (np.minimum, np.maximum))
    shapes = [
        low**2 * (3 * high - low) / 2,  # a random walk, integrated once and twice
        low**3 * (10 * high**2 - 5 * high * low + low**2) / 6,
    ]
    wander = np.kron(WANDER[:, None, None, None], np.concatenate(shapes))
    shared = 0.7 ** np.abs(firsts - firsts[:, None]) / np.sqrt(np.outer(counts, counts)).clip(4)
    extras = [np.kron([[[0]], [[4]], [[40]], [[400]]], shared), wander.reshape(-1, *shared.shape)]
    kernels = np.diag(1 / counts) + np.concatenate(extras)
    onsets = np.r_[np.zeros(4), np.tile(onsets, len(shapes) * len(WANDER))]

    lower = np.linalg.cholesky(kernels)
    white = np.linalg.solve(lower, np.column_stack([u**0, u, u**2 / 2, x])[None])
    products = white.swapaxes(1, 2) @ white
    covariances = inverse(products[:, :3, :3])
    means = covariances @ products[:, :3, 3:]
    squares = np.sum((white[..., 3:] - white[..., :3] @ means) ** 2, axis=(1, 2))
    squares, freedom = squares + PRIOR_SAMPLES * noise**2, len(u) - 3 + PRIOR_SAMPLES
    evidence = np.linalg.slogdet(covariances)[1] / 2 - freedom / 2 * np.log(squares)
    evidence -= np.log(np.diagonal(lower, axis1=1, axis2=2)).sum(axis=1)
    evidence[:4] += np.log(len(evidence) / np.array([1, 10, 10, 10]))  # the prior odds
    variances = squares[:, None, None] / (freedom - 2)  # Student's t
    models = Mixture(means[..., 0], covariances * variances, evidence)
    typical = acceleration * span**2
    odds = {share * typical: odds for share, odds in ACCELERATIONS.items()}
    models = models.with_smaller(2, typical, odds)
    models = models.with_sign(2, SLOWING if models.mean()[1] / span < 0 else 1 - SLOWING)
    mean, units = models.mean(), span ** -np.arange(3.0)
    reach = abs(span) * (onsets[evidence.argmax()] or 1)
    covariance = models.covariance(mean) * np.outer(units, units)
    return mean * units + [positions[0], 0, 0], covariance, reach
