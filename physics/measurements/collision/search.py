"""When two bodies collide: both velocities jump at once, in opposite ways, and end an approach."""

from collections.abc import Callable, Sequence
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


class Contact(NamedTuple):
    time: float
    margin: float  # so long before and after it, the bodies may still touch
    sign: float  # -1 if the second body's sensor faces the other way


def find_contact(
    bodies: Sequence[Sequence[Track]], rounding: float, moment: Callable[[float], str]
) -> Contact:
    clocks = [times for body in bodies for times, _ in body]
    start, end = max(t[0] for t in clocks), min(t[-1] for t in clocks)
    count = min(int(((t >= start) & (t <= end)).sum()) for t in clocks)
    if count < FEWEST_SAMPLES:
        raise InputError(
            "Both bodies are seen together in {count} samples, and at least {fewest} are needed.",
            count=count,
            fewest=FEWEST_SAMPLES,
        )
    times, step = np.linspace(start, end, min(count, MOST_SAMPLES), retstep=True)
    paths = np.array([[np.interp(times, *track) for track in body] for body in bodies])
    widths = np.unique(np.geomspace(2, max(len(times) / 7, 2), 12).astype(int))
    # On a line, a sensor may face the other way. Readings that stay in step are of one body.
    in_step = np.ptp(paths[1] - paths[0]) < PARTED * np.ptp(paths[0])
    signs = (1, -1) if len(bodies[0]) == 1 and not in_step else (1,)
    hits = [
        (*hit, sign)
        for sign in signs
        for w in widths
        for hit in _hits(paths, int(w), sign, rounding)
    ]
    if not hits:
        raise no_collision()
    # The first impact shows how far apart the bodies are when they touch. At another gap, it is
    # hands or end stops that act on both.
    largest = max(size for _, size, _, _ in hits)
    hits = [hit for hit in hits if hit[1] > LEAST_JUMP * largest]
    hits = sorted([hit for hit in hits if hit[2] and hit[3] > 0] or hits)
    at, _, _, sign = hits[0]
    apart = sign * paths[1] - paths[0]
    gaps = apart[0] if len(apart) == 1 else np.hypot(*apart)
    distances = np.abs(gaps - gaps[at]) / np.ptp(gaps)
    impacts = [[hits[0]]]
    for hit in hits[1:]:
        n, last = hit[0], impacts[-1][-1][0]
        if hit[3] == sign and distances[n] < SAME_GAP:
            if distances[last : n + 1].max() > distances[[last, n]].max() + PARTED:
                impacts.append([])
            impacts[-1].append(hit)
    found = [max(impact, key=lambda hit: hit[1])[0] for impact in impacts]
    if len(found) > 1:
        raise InputError(
            "The record holds several collisions, near {moments}. Choose a start and an end time "
            "around one of them: for the first, end at {end}.",
            moments=joined(", ", [moment(times[n]) for n in found[:6]]),
            end=moment(times[found[0]] * 0.3 + times[found[1]] * 0.7),
        )
    return Contact(float(times[found[0]]), float(step) * _softness(apart, found[0]), sign)


def no_collision() -> InputError:
    return InputError(
        "The record holds no collision: at no time do two bodies approach and then both change "
        "their velocity, more than the noise could. It needs at least five samples of each before "
        "and after the impact."
    )


def _hits(paths: Floats, width: int, sign: int, rounding: float) -> list[tuple[int, float, bool]]:
    """Each jump between mean velocities over `width` samples that could be a collision: its
    sample, its size, and whether the positions too say that the bodies were nearing each other."""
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
    return [
        (n + width, size[n], nearing[n])
        for n in np.flatnonzero(is_hit).tolist()
        if size[n] == size[max(n - width, 0) : n + width + 1].max()
    ]


def _softness(apart: Floats, at: int) -> int:
    """The width, in samples, beyond which a longer mean hardly adds to the jump."""

    def jump(width: int) -> float:
        return float(np.linalg.norm(apart[:, [at - width, at, at + width]] @ [1, -2, 1])) / width

    widths = range(1, min(at, apart.shape[1] - 1 - at) // 2 + 1)
    return next((w for w in widths if jump(w) > 0.85 * jump(2 * w)), len(widths))
