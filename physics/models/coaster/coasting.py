"""Crossing a short piece under gravity alone, so that many short pieces cost little more than few.

With the height as its variable, the equation of motion has a closed form, as a flight has:

    v² = v₀² - 2 g (y - y₀)/(1 + β)     t = ∫ |dr/ds| ds / v
"""

import math

from physics.models.coaster.forces import Forces
from physics.models.tracks.piece import Piece
from physics.numerics.polynomials import evaluate_with_slopes

_INNER = math.sqrt(3 / 7) / 2
# Shares of the way, with their weights in Lobatto's rule of order 8 and Simpson's of order 4
# (Abramowitz and Stegun, Handbook of Mathematical Functions, section 25.4).
_NODES = (
    (0.0, 9 / 180, 1 / 6),
    (0.5 - _INNER, 49 / 180, 0.0),
    (0.5, 64 / 180, 4 / 6),
    (0.5 + _INNER, 49 / 180, 0.0),
    (1.0, 9 / 180, 1 / 6),
)
AGREEMENT = 1e-7  # of the time, between the two rules; the better one's error is about its square


def coast(forces: Forces, piece: Piece, s: float, side: int, speed: float) -> tuple[float, float]:
    """The time to the end of the piece and the speed there.

    The time is infinite unless it is accurate, and the ball is in no danger of stopping or leaving.
    """
    gravity = forces.gravity.imag
    gain, start = 2 * gravity / (1 + forces.inertia), speed * speed
    way = (1 if speed > 0 else -1) - s
    fine = rough = height = 0.0
    square, pushes = start, []
    for share, lobatto, simpson in _NODES:
        point, first, second = evaluate_with_slopes(piece.shape, s + share * way)
        if not share:
            height = point.imag
        square = start + gain * (point.imag - height)
        if not start < 2 * square:
            return math.inf, speed
        stretch = abs(first)
        slowness = stretch / math.sqrt(square)
        fine += lobatto * slowness
        if simpson:
            rough += simpson * slowness
            pushes.append(side * ((second / first).imag * square - gravity * first.real) / stretch)
    least = min(pushes)
    if abs(fine - rough) > AGREEMENT * fine or least < 2 * (max(pushes) - least):
        return math.inf, speed
    return fine * abs(way), math.copysign(math.sqrt(square), speed)
