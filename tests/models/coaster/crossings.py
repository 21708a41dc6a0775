"""Finding where a ball passed through a track, by methods that the solver does not use.

A graph is compared with its own function. Any other curve becomes a fine polygon, and the angle
that it subtends at the ball is followed: that jumps by a whole turn only across the curve.
"""

from itertools import pairwise

import numpy as np

SUBSAMPLES = 6  # along each stretch of a flight
ROUNDING = 1e-9  # m
TIP = 1e-5  # m


def flight_points(timeline):
    """(point, normal) along a run. The normal is None in flight, where points are filled in."""
    u = np.arange(1, SUBSAMPLES) / SUBSAMPLES
    found = [timeline[0][2:]]
    for (t0, v0, p0, n0), (t1, v1, p1, n1) in pairwise(timeline):
        if n0 is None and n1 is None and t1 > t0:
            bulge = (t1 - t0) * ((1 - u) * v0 - u * v1) - (1 - 2 * u) * (p1 - p0)
            found += [(point, None) for point in p0 + u * (p1 - p0) + u * (1 - u) * bulge]
        found.append((p1, n1))
    return found


def through_graph(function, span, points, slack):
    """The first point on the wrong side, or None. Only going round an end changes sides."""
    side = 0
    for point, normal in points:
        x, y = point.real, point.imag
        if not span[0] + ROUNDING < x < span[1] - ROUNDING:
            side = 0
            continue
        heights = [function(x + n * slack) for n in (-2, -1, 0, 1, 2)]
        doubt = slack + 2 * (max(heights) - min(heights))  # the tip of a cusp can lie between them
        # The last 10 µm of a cusp are straight, as the manual says; elsewhere this adds little.
        doubt += abs(function(x - TIP) - 2 * heights[2] + function(x + TIP)) / 4
        now = 1 if y > heights[2] + doubt else -1 if y < heights[2] - doubt else 0
        if normal is not None:
            if now:
                return point  # it rides on nothing
            now = int(np.sign(normal.imag))
        if now * side < 0:
            return point
        side = now or side
    return None


def spline_polygon(points, closed, sag):
    """The chord-length cubic spline through the points, from a dense linear solve."""
    z = np.array([complex(*point) for point in [*points, *points[:closed]]])
    h = np.abs(np.diff(z))
    slope, count = np.diff(z) / h, len(points)
    matrix, turn = np.eye(count), np.zeros(count, complex)
    for n in range(count) if closed else range(1, count - 1):
        matrix[n, n] = 2 * (h[n - 1] + h[n])
        matrix[n, n - 1] += h[n - 1]
        matrix[n, (n + 1) % count] += h[n]
        turn[n] = 6 * (slope[n] - slope[n - 1])
    bend = np.linalg.solve(matrix, turn)
    parts = []
    for n, chord in enumerate(h):
        a, b = bend[n] * chord**2 / 6, bend[(n + 1) % count] * chord**2 / 6
        u = np.linspace(0, 1, 2 + int(np.sqrt(max(abs(a), abs(b)) / sag)), endpoint=False)
        parts.append((1 - u) * z[n] + u * z[n + 1] + ((1 - u) ** 3 - 1 + u) * a + (u**3 - u) * b)
    return np.concatenate([*parts, z[-1:]])


def through_polygon(polygon, points, sag):
    """The first point that is across the polygon from the one before, or None."""
    edges = np.diff(polygon)
    inverse = 1 / edges
    lengths = np.abs(edges)
    expected = ends = None
    riding = False
    for point, normal in points:
        at = point if normal is None else point + 3 * sag * normal
        spokes = polygon - at
        if not spokes.all():
            continue
        local = -spokes[:-1] * inverse
        distances = np.abs(local - local.real.clip(0, 1)) * lengths
        clear = distances.min() > 1.5 * sag
        near = np.flatnonzero(distances < 5 * sag)
        if normal is not None and len(near):  # the step off its face must not have crossed another
            clear &= np.ptp(near) < len(near) and len({*((edges[near] / normal).imag > 0)}) == 1
        # Seen from the ball, the two ends turn steadily, and take the subtended angle with them.
        before, ends = ends, spokes[[0, -1]]
        if expected is not None:
            first, last = np.angle(ends / before)
            steady = max(abs(first), abs(last)) < 2 and np.abs(ends).min() > 5 * sag
            expected = expected + last - first if steady else None
        subtended = np.angle(spokes[1:] / spokes[:-1]).sum() if clear else None
        # Only a riding ball may cross the track, where the track crosses itself.
        judged = clear and expected is not None and not (riding and normal is not None)
        if judged and abs(subtended - expected) > np.pi:
            return point
        riding = normal is not None
        expected = subtended if clear or riding else expected
    return None
