"""The bound that spares the search for a take-off."""

import math
from collections import Counter

import numpy as np

from physics.models.coaster import Coaster, CoasterParams
from physics.models.coaster.pressing import stays_pressed
from tests.models.coaster.random_tracks import random_case
from tests.models.coaster.runs import G


def least_push(piece, side, speed):
    """Wherever on the piece the ball has this speed."""
    frames = [piece.frame(s) for s in np.linspace(-1, 1, 21)]
    heights = [point.imag for point, _, _ in frames]
    return min(
        side * (curvature * max(speed**2 + 2 * G * (start - point.imag), 0) + G * tangent.real)
        for point, tangent, curvature in frames
        for start in (min(heights), max(heights))
    )


def test_it_never_passes_a_piece_that_the_ball_could_leave_and_passes_most_others():
    verdicts = Counter()
    for seed in range(30):
        pieces = Coaster(CoasterParams.from_values(random_case(seed)[1])).track.pieces
        for piece in pieces[:: math.ceil(len(pieces) / 20)]:
            for side, speed in (1, 0), (1, 2), (1, 8), (-1, 1), (-1, 8):
                verdicts[
                    stays_pressed(piece, side, speed, G), least_push(piece, side, speed) > 0
                ] += 1
    assert not verdicts[True, False]
    assert verdicts[True, True] > verdicts[False, True]
    assert verdicts[False, False] > 100
