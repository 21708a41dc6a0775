"""The geometry of finding a free place."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations, product

from physics.models.collisions.state import TOUCH

CLEARANCE = 0.02  # m, left around a ball that had to be moved, where there is room
DECIMALS = 12  # a place is rounded, so that 0.1 + 0.2 is the 0.3 that a person types

Disc = tuple[complex, float]  # centre and radius


def clamped(point: complex, low: complex, high: complex) -> complex:
    """The nearest point of the box that has these corners."""
    x, y = min(max(point.real, low.real), high.real), min(max(point.imag, low.imag), high.imag)
    return complex(round(x, DECIMALS), round(y, DECIMALS))


def nearest_free(wanted: complex, low: complex, high: complex, discs: list[Disc]) -> complex | None:
    """The point of a box that is nearest to `wanted` and inside no disc, if there is one."""
    if low.real > high.real or low.imag > high.imag:
        return None

    def is_free(point: complex) -> bool:
        return all(abs(point - centre) >= radius - TOUCH for centre, radius in discs)

    if is_free(direct := clamped(wanted, low, high)):
        return direct
    points = (clamped(point, low, high) for point in _rim_points(wanted, low, high, discs))
    return next(filter(is_free, sorted(points, key=lambda point: abs(point - wanted))), None)


def _rim_points(
    wanted: complex, low: complex, high: complex, discs: list[Disc]
) -> Iterator[complex]:
    """The nearest point of each circle, and those where it crosses an edge or another circle."""
    chords = []  # each with its middle, its direction and the square of half its length
    for centre, radius in discs:
        away = wanted - centre or 1
        yield centre + radius * away / abs(away)
        for corner, along in product((low, high), (1, 1j)):
            foot = corner + along * ((centre - corner) / along).real
            chords.append((foot, along, radius**2 - abs(foot - centre) ** 2))
    for (a, ra), (b, rb) in combinations(discs, 2):
        if apart := abs(b - a):
            reach, towards = (apart**2 + ra**2 - rb**2) / (2 * apart), (b - a) / apart
            chords.append((a + reach * towards, 1j * towards, ra**2 - reach**2))
    for middle, along, square in chords:
        if square >= 0:
            yield from (middle + side * math.sqrt(square) * along for side in (1, -1))


def spread(places: Sequence[float], radii: Sequence[float], low: float, high: float) -> list[float]:
    """Balls on a line, pushed apart and in between the ends. They keep their order."""
    found, order = list(places), sorted(range(len(places)), key=places.__getitem__)
    clearance = min(CLEARANCE, (high - low - 2 * sum(radii)) / (len(radii) + 1))
    for sign, edge, balls in (1, low, order), (-1, high, order[::-1]):
        for ball in balls:
            if sign * (found[ball] - edge) < radii[ball] - TOUCH:
                found[ball] = round(edge + sign * (clearance + radii[ball]), DECIMALS)
            edge = found[ball] + sign * radii[ball]
    return found
