"""Finding free places for balls."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from physics.models.collisions.state import TOUCH

CLEARANCE = 0.02  # m, left around a ball that had to be moved, where there is room
DECIMALS = 12  # a place is rounded, so that 0.1 + 0.2 is the 0.3 that a person types


class Disc(NamedTuple):
    centre: complex  # m
    radius: float  # m


class Region(NamedTuple):
    """Where a centre may lie. It is flat for a line."""

    left: float
    right: float
    bottom: float
    top: float

    def nearest(self, point: complex) -> complex:
        x = min(max(point.real, self.left), self.right)
        return complex(x, min(max(point.imag, self.bottom), self.top))


def nearest_free(wanted: complex, region: Region, obstacles: Sequence[Disc]) -> complex | None:
    """The point of `region` that is nearest to `wanted` and inside no obstacle, if there is one."""
    if region.left > region.right or region.bottom > region.top:
        return None

    def is_free(point: complex) -> bool:
        return all(abs(point - centre) >= radius - TOUCH / 10 for centre, radius in obstacles)

    if is_free(direct := region.nearest(wanted)):
        return direct
    points = map(region.nearest, _boundary_points(wanted, region, obstacles))
    found = next(filter(is_free, sorted(points, key=lambda point: abs(point - wanted))), None)
    return found and complex(round(found.real, DECIMALS), round(found.imag, DECIMALS))


def _boundary_points(wanted: complex, region: Region, discs: Sequence[Disc]) -> Iterator[complex]:
    """The nearest point of each edge and each circle, and the points where two of them cross."""
    left, right, bottom, top = region
    for x in left, wanted.real, right:
        yield from (complex(x, y) for y in (bottom, wanted.imag, top))
    for centre, radius in discs:
        away = wanted - centre or 1
        yield centre + radius * away / abs(away)
        feet = [(complex(x, centre.imag), 1j) for x in (left, right)]
        for foot, along in feet + [(complex(centre.real, y), 1) for y in (bottom, top)]:
            yield from _chord_ends(foot, along, radius**2 - abs(foot - centre) ** 2)
    for (a, ra), (b, rb) in combinations(discs, 2):
        if apart := abs(b - a):
            reach, towards = (apart**2 + ra**2 - rb**2) / (2 * apart), (b - a) / apart
            yield from _chord_ends(a + reach * towards, 1j * towards, ra**2 - reach**2)


def _chord_ends(middle: complex, along: complex, half_squared: float) -> Iterator[complex]:
    if half_squared >= 0:
        yield from (middle + side * math.sqrt(half_squared) * along for side in (1, -1))


def spread(places: Sequence[float], radii: Sequence[float], low: float, high: float) -> list[float]:
    """Balls on a line, pushed apart and in between the ends. They keep their order."""
    found, order = list(places), sorted(range(len(places)), key=places.__getitem__)
    clearance = max(min(CLEARANCE, (high - low - 2 * sum(radii)) / (len(radii) + 1)), 0.0)
    for sign, edge, balls in (1, low, order), (-1, high, order[::-1]):
        for ball in balls:
            if sign * (found[ball] - edge) < radii[ball] - TOUCH:
                found[ball] = round(edge + sign * (clearance + radii[ball]), DECIMALS)
            edge = found[ball] + sign * radii[ball]
    return found
