"""A quick proof that the ball stays on a piece, which spares most steps the search for a take-off.

Under gravity and forces along the track, N/m = κ v² + g n_y. Each of κ, v² and n_y is bounded over
the whole piece, since no power of s exceeds 1 there.
"""

from functools import lru_cache
from typing import NamedTuple

from physics.models.tracks.piece import Piece
from physics.numerics.polynomials import derivative
from physics.numerics.vectors import cross

KEPT_FACES = 64
CHORD = 1.03  # a gentle piece's tangent strays by less than this, times the share that dr/ds does


class _FaceBounds(NamedTuple):
    upward: float  # the least n_y
    falling_away: float  # 1/m: the most curvature away from the ball, or 0
    height: float  # m, from its lowest point to its highest


@lru_cache(maxsize=KEPT_FACES)
def _bounds(piece: Piece, side: int) -> _FaceBounds:
    *first_rest, first = piece.slope
    *second_rest, second = derivative(piece.slope) or (0j,)
    first_stray, second_stray = sum(map(abs, first_rest)), sum(map(abs, second_rest))
    # κ = (r' × r'')/|r'|³
    doubt = piece.half * second_stray + first_stray * (abs(second) + second_stray)
    turn = max(doubt - side * cross(first, second), 0.0)
    _, bottom, _, top = piece.box
    upward = side * piece.axis.real - CHORD * first_stray / piece.half
    return _FaceBounds(upward, turn / (piece.half - first_stray) ** 3, top - bottom)


def stays_pressed(piece: Piece, side: int, speed: float, gravity: float) -> bool:
    """Whether the push is surely positive all over the piece, if nothing but gravity adds speed."""
    upward, falling_away, height = _bounds(piece, side)
    return gravity * upward > falling_away * (speed * speed + 2 * gravity * height)
