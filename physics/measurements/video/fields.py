"""Interlaced video, whose even and odd rows are two pictures (fields) taken at different times.

A file's flags often say otherwise, and browsers hide them, so the pictures themselves are asked.
"""

import numpy as np

from physics.measurements.arrays import Bytes, Singles
from physics.measurements.video.images import grown

LEAST_CHANGE, NOISE_FACTOR = 6, 3  # grey levels; times the mean step from one row to the next
LEAST_COMBING = 100  # grey levels, over all pixels
LEAST_SHARE = 0.7  # of the combing between frames, that must be there within them
LEAST_LEAD = 1.2  # by which the wrong order of the fields must comb more


def first_field(pairs: Bytes) -> int | None:
    """0 if the even rows come first, 1 if the odd ones do, and None if they are taken together.

    `pairs` of successive frames have the shape (pairs, 2, rows, columns), and the brightness of
    the rows as stored. Where things move, rows of two times interleave like a comb's teeth.
    """
    combing = np.zeros(4)
    for a, b in pairs.astype(np.float32):
        least = max(LEAST_CHANGE, NOISE_FACTOR * np.abs(np.diff(a, axis=0)).mean())
        moved = grown(np.abs(a - b) > least)[2:-1]
        combing += [_teeth(*rows, least)[moved].sum() for rows in ((a, a), (b, b), (b, a), (a, b))]
    # The second field of one frame is nearer in time to the first of the next, so it combs less.
    within, (near, far) = combing[:2].mean(), sorted(combing[2:])
    if within < max(LEAST_SHARE * near, LEAST_COMBING) or far < LEAST_LEAD * max(near, within):
        return None
    return int(combing[2:].argmin())


def _teeth(even: Singles, odd: Singles, least: float) -> Singles:
    """With the rows of two frames: the size of each zigzag over four rows, if above `least`."""
    woven = even.copy()
    woven[1::2] = odd[1::2]
    steps = np.diff(woven, axis=0)
    zigzag = np.array([steps[:-2], -steps[1:-1], steps[2:]])
    size = np.maximum(zigzag.min(axis=0), -zigzag.max(axis=0))
    return np.where(size > least, size, 0)
