"""Turning clicks and strokes in the track editor into points of the track.

One click alone goes where it lengthens the track least, which makes a zigzag of a loop. So the
clicks are remembered, and are put in the order they were made once they have gone round.
"""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from physics.models.tracks.spline import distinct
from physics.models.tracks.track import Track
from physics.numerics.vectors import cross, dot
from physics.scenes.coaster.rail import Path, evenly, length_of

FEWEST_CLICKS, MOST_CLICKS = 4, 24
LEAST_TURN = math.radians(130)  # of the clicks in all; four corners of a pentagon turn by 144°
SHARPEST = math.radians(150)  # at one click; a sharper turn is a return along the track
WOBBLE = math.radians(15)  # that a hand may turn the wrong way
UNEVEN = 4  # the most that one step is longer than the next, or shorter
CLEARANCE = 0.3  # of its size: how far from the track a loop must reach
ON_TRACK = 0.1  # of the step to it: a click this near the track has not yet left it
# A curve gets a point after each so much of length or of turning.
POINT_SPACING = 0.25  # of the track's size
POINT_TURN = 1.0  # rad
FEWEST_SPANS, MOST_SPANS = 4, 200
# A stroke is resampled at even steps, and smoothed over a few of them.
STROKE_STEP = 0.008  # of the view's size
FEWEST_STEPS, MOST_STEPS = 6, 1000
SMOOTHINGS = 6
STROKE_TURN = math.radians(240)  # a stroke that turns further, with no cusp, is a loop


class Click(NamedTuple):
    point: complex
    before: Path  # the track's points


def _spans(points: Path, closed: bool) -> list[tuple[complex, complex]]:
    return list(pairwise([*points, points[0]] if closed else points))


def _turns(path: Path) -> list[float]:
    """Radians to the left, at each point but the ends."""
    steps = [b - a for a, b in pairwise(path)]
    return [cmath.phase(b * a.conjugate()) for a, b in pairwise(steps)]


def _size(path: Path) -> float:
    xs, ys = [point.real for point in path], [point.imag for point in path]
    return max(max(xs) - min(xs), max(ys) - min(ys))


def _gap(points: Path, closed: bool, point: complex) -> float:
    def distance(a: complex, b: complex) -> float:
        share = min(max(dot(point - a, b - a) / abs(b - a) ** 2, 0), 1) if a != b else 0
        return abs(a + share * (b - a) - point)

    return min(distance(a, b) for a, b in _spans(points, closed))


def thinned(path: Path, size: float) -> Path:
    """A few points from end to end of a fine path, whose spline is close to it."""
    bends = pairwise([0.0, *map(abs, _turns(path)), 0.0])
    shares = [
        abs(b - a) / (POINT_SPACING * size) + sum(bend) / 2 / POINT_TURN
        for (a, b), bend in zip(pairwise(path), bends, strict=True)
    ]
    # An even number of spans puts a point in the middle of a symmetric track.
    count = min(max(2 * math.ceil(sum(shares) / 2), FEWEST_SPANS), MOST_SPANS)
    return [*evenly(path, sum(shares) / count, shares)[:count], path[-1]]


def cheapest_index(points: Path, closed: bool, point: complex) -> int:
    """Where among `points` a new one lengthens the track least."""
    costs = {
        index: abs(point - a) + abs(b - point) - abs(b - a)
        for index, (a, b) in enumerate(_spans(points, closed), 1)
    }
    if not closed:
        costs |= {0: abs(point - points[0]), len(points): abs(point - points[-1])}
    return min(costs, key=costs.__getitem__)


def _spliced(points: Path, closed: bool, drawn: Path, sense: float) -> Path:
    """The track's points with `drawn` in place of those between its two ends.

    `sense` is positive for a loop to the left, negative for one to the right, and otherwise 0.
    """
    spans = _spans(points, closed)
    entry, leaving = (cheapest_index(points, closed, drawn[end]) for end in (0, -1))
    a, b = spans[min(max(entry - 1, 0), len(spans) - 1)]
    if not sense:
        forwards = (leaving - entry or dot(drawn[-1] - drawn[0], b - a)) > 0
    elif 0 < entry <= len(spans):  # a loop turns towards the side of the track that it stands on
        forwards = sense * cross(b - a, sum(drawn) / len(drawn) - a) > 0
    else:  # it is drawn on from an end
        forwards = entry > 0
    first, last = (entry, leaving) if forwards else (leaving, entry)
    feet, drawn = (drawn[0], drawn[-1]), drawn if forwards else drawn[::-1]
    # A loop stands on one stretch, though its second foot may be nearer to another.
    strays = (abs(p - foot) > abs(feet[1] - feet[0]) for p in points[first:last] for foot in feet)
    if first > last or (sense and any(strays)):
        first = last = entry

    def clear(kept: Path, end: complex, beside: complex) -> Path:
        """A point close to a foot would put a kink there."""
        crowds = len(kept) > 1 and abs(kept[-1] - end) < abs(beside - end) / 2
        return clear(kept[:-1], end, beside) if crowds else kept

    before, after = clear(points[:first], *drawn[:2]), clear(points[last:][::-1], *drawn[:-3:-1])
    return distinct([*before, *drawn, *after[::-1]], closed)


def _clicked_loop(points: Path, closed: bool, clicks: Path) -> Path | None:
    steps, turns = [abs(b - a) for a, b in pairwise(clicks)], _turns(clicks)
    across = [(b - a).real for a, b in pairwise(clicks)]
    sense = math.copysign(1, sum(turns))
    is_loop = (
        len(clicks) >= FEWEST_CLICKS
        and all(0 < a < UNEVEN * b < UNEVEN**2 * a for a, b in pairwise(steps))
        and all(-WOBBLE < sense * turn < SHARPEST for turn in turns)
        and abs(sum(turns)) > LEAST_TURN
        and min(across) < 0 < max(across)
        and any(_gap(points, closed, click) > CLEARANCE * _size(clicks) for click in clicks)
    )
    return _spliced(points, closed, clicks, sense) if is_loop else None


def looped(clicks: Sequence[Click], closed: bool) -> Path | None:
    """The track's points, if the latest clicks go round. The loop starts where they left it."""
    clicked, found = [click.point for click in clicks], None
    for n, (point, before) in enumerate(clicks):
        if found:
            earlier = clicks[n - 1]
            if _gap(earlier.before, closed, point) > ON_TRACK * abs(point - earlier.point):
                break
        found = _clicked_loop(before, closed, clicked[n:]) or found
    return found


def stroked(points: Path, track: Track, stroke: Path, size: float, loop_only: bool) -> Path | None:
    """The track's points with a stroke of the hand in it. `size` is the view's."""
    path = evenly(stroke, max(STROKE_STEP * size, length_of(stroke) / MOST_STEPS))
    if len(path) < FEWEST_STEPS or _size(path) < STROKE_STEP * size:
        return None
    for _ in range(SMOOTHINGS):
        middles = [(a + b) / 2 for a, b in pairwise(path)]
        path = [stroke[0], *((a + b) / 2 for a, b in pairwise(middles)), stroke[-1]]
    turns = _turns(path)
    is_loop = abs(sum(turns)) > STROKE_TURN and max(map(abs, turns)) < math.pi / 2
    if loop_only and not is_loop:
        return None
    if is_loop and any(abs(p - path[0]) < CLEARANCE * _size(path) for p in path[-len(path) // 6 :]):
        path = _stood_on(track, path)
    return _spliced(points, track.closed, thinned(path, size), sum(turns) if is_loop else 0)


def _stood_on(track: Track, ring: Path) -> Path:
    """A closed stroke, moved to touch the track and opened there, so that they join smoothly."""
    ring = ring[: min(range(len(ring) // 2, len(ring)), key=lambda n: abs(ring[n] - ring[0]))]
    centre = sum(ring) / len(ring)
    seat = track.point(track.nearest(centre))
    foot = min(range(len(ring)), key=lambda n: dot(ring[n], centre - seat))
    shift = track.point(track.nearest(ring[foot])) - ring[foot]
    return [point + shift for point in ring[foot:] + ring[: foot + 1]]
