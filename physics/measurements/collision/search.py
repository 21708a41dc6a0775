"""When two bodies collide: both velocities jump at once, in opposite ways, and end an approach."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from physics.errors import InputError
from physics.language import joined
from physics.measurements.arrays import Floats

FEWEST_SAMPLES, MOST_SAMPLES = 10, 2_000  # in which both bodies are seen; more are thinned
# Times the lower third of a body's jumps, by the number of axes: about 4 σ, where noise makes them.
CLEAR_JUMP = {1: 9.0, 2: 4.5}
LEAST_JUMP = 0.15  # of the largest
RESTITUTIONS = -0.35, 2.5  # a dropped frame would give -0.5, and a push from rest no limit
SAME_GAP, PARTED = 0.15, 0.03  # of the range of the gap between the bodies

Track = tuple[Floats, Floats]  # the times and the positions along one axis


def no_collision() -> InputError:
    return InputError(
        "The record holds no collision: at no time do two bodies approach and then both change "
        "their velocity, more than the noise could. It needs at least five samples of each before "
        "and after the impact."
    )


class _Hit(NamedTuple):
    at: int  # the sample
    size: float  # of the jump
    nearing: bool  # whether the positions too say that the bodies were nearing each other
    sign: int


def find_contact(
    tracks: Sequence[Track], rounding: float, moment: Callable[[float], str]
) -> tuple[float, int]:
    """Its rough time, and -1 if the second body's sensor faces the other way, or else 1."""
    clocks = [times for times, _ in tracks]
    start, end = max(t[0] for t in clocks), min(t[-1] for t in clocks)
    count = min(int(((t >= start) & (t <= end)).sum()) for t in clocks)
    if count < FEWEST_SAMPLES:
        raise InputError(
            "Both bodies are seen together in {count} samples, and at least {fewest} are needed.",
            count=count,
            fewest=FEWEST_SAMPLES,
        )
    times = np.linspace(start, end, min(count, MOST_SAMPLES))
    paths = np.reshape([np.interp(times, *track) for track in tracks], (2, -1, len(times)))
    widths = np.unique(np.geomspace(2, max(len(times) / 7, 2), 12).astype(int)).tolist()
    # On a line, a sensor may face the other way. Readings that stay in step are of one body.
    in_step = np.ptp(paths[1] - paths[0]) < PARTED * np.ptp(paths[0])
    signs = (1, -1) if len(tracks) == 2 and not in_step else (1,)
    hits = [
        hit for sign in signs for width in widths for hit in _hits(paths, width, sign, rounding)
    ]
    if not hits:
        raise no_collision()
    # The first impact shows how far apart the bodies are when they touch. At another gap, it is
    # hands or end stops that act on both.
    least = LEAST_JUMP * max(hit.size for hit in hits)
    hits = [hit for hit in hits if hit.size > least]
    hits = sorted([hit for hit in hits if hit.nearing and hit.sign > 0] or hits)
    at, _, _, sign = hits[0]
    apart = sign * paths[1] - paths[0]
    gaps = apart[0] if len(apart) == 1 else np.hypot(*apart)
    distances = np.abs(gaps - gaps[at]) / np.ptp(gaps)
    found, last = [hits[0]], at  # the largest jump of each impact
    for hit in hits:
        if hit.sign == sign and distances[hit.at] < SAME_GAP:
            if distances[last : hit.at + 1].max() > distances[[last, hit.at]].max() + PARTED:
                found.append(hit)
            found[-1], last = max(found[-1], hit, key=lambda hit: hit.size), hit.at
    first, *others = moments = [float(times[hit.at]) for hit in found]
    if others:
        raise InputError(
            "The record holds several collisions, near {moments}. Choose a start and an end time "
            "around one of them: for the first, end at {end}.",
            moments=joined(", ", map(moment, moments[:6])),
            end=moment(0.3 * first + 0.7 * others[0]),
        )
    return first, sign


def _hits(paths: Floats, width: int, sign: int, rounding: float) -> Iterator[_Hit]:
    """Each jump between mean velocities over `width` samples that could be a collision."""
    paths = paths * np.array([1, sign])[:, None, None]
    velocities = (paths[..., width:] - paths[..., :-width]) / width
    jumps = velocities[..., width:] - velocities[..., :-width]
    sizes = np.linalg.norm(jumps, axis=1)
    usual = np.maximum(np.quantile(sizes, 1 / 3, axis=1), 0.7 * rounding / width)
    change = jumps[1] - jumps[0]
    size = np.linalg.norm(change, axis=0)
    closing = np.sum((velocities[0] - velocities[1])[:, :-width] * change, axis=0)
    least, most = RESTITUTIONS
    is_hit = (size**2 > (1 + least) * closing) & (size**2 < (1 + most) * closing)
    is_hit &= (sizes > CLEAR_JUMP[paths.shape[1]] * usual[:, None]).all(axis=0)
    is_hit &= np.sum(jumps[0] * jumps[1], axis=0) < -0.7 * sizes[0] * sizes[1]
    nearing = np.sum((paths[1] - paths[0])[:, width:-width] * change, axis=0) > 0
    for n in np.flatnonzero(is_hit).tolist():
        if size[n] == size[max(n - width, 0) : n + width + 1].max():
            yield _Hit(n + width, size[n], nearing[n], sign)
