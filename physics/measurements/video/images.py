"""Small operations on images. A colour image has the shape (3, rows, columns)."""

import numpy as np

from physics.measurements.arrays import Bytes, Floats, Indices, Mask, Singles

SPARSE = np.s_[..., ::6, ::6]  # enough pixels for a median


def halved(image: Singles | Bytes) -> Singles:
    """The mean of each two by two pixels."""
    rows, columns = image.shape[-2] // 2 * 2, image.shape[-1] // 2 * 2
    pairs = np.add(image[..., 0:rows:2, :columns], image[..., 1:rows:2, :columns], dtype=np.float32)
    means: Singles = pairs[..., 0::2] + pairs[..., 1::2]
    means *= 0.25
    return means


def middle(values: Singles | Floats) -> float:
    """Nearly the median, in a tenth of the time that numpy's takes on a few hundred values."""
    return float(np.partition(values, values.size // 2, axis=None)[values.size // 2])


def exposure(image: Singles, reference: Singles) -> Singles:
    """The factor for each colour that undoes a change of exposure, or the flicker of a lamp."""
    ratios = (reference[SPARSE] + 1) / (image[SPARSE] + 1)
    return np.array([middle(colour) for colour in ratios], np.float32)[:, None, None]


def box_sum(image: Singles, reach: int = 1) -> Singles:
    """Of nine pixels, `reach` apart, about each. There is nothing beyond the edge."""
    rows = image.copy()
    rows[reach:] += image[:-reach]
    rows[:-reach] += image[reach:]
    total = rows.copy()
    total[:, reach:] += rows[:, :-reach]
    total[:, :-reach] += rows[:, reach:]
    return total


def grown(mask: Mask) -> Mask:
    """By one pixel each way."""
    rows = mask.copy()
    rows[1:] |= mask[:-1]
    rows[:-1] |= mask[1:]
    wider = rows.copy()
    wider[:, 1:] |= rows[:, :-1]
    wider[:, :-1] |= rows[:, 1:]
    return wider


def connected(mask: Mask, seeds: Mask) -> Mask:
    """The parts of `mask` that hold a seed. Whole runs are filled, by rows and columns in turn."""
    along, down = _run_numbers(mask), _run_numbers(mask.T).T
    reached, count = seeds & mask, -1
    while count != (count := int(np.count_nonzero(reached))):
        for runs in (along, down):
            filled = np.zeros(mask.size + 1, bool)
            filled[runs[reached]] = True
            reached = filled[runs] & mask
    return reached


def _run_numbers(mask: Mask) -> Indices:
    """Along the rows. Each gap starts a new number, and so does each row."""
    starts = ~mask
    starts[:, 0] = True
    return starts.cumsum().reshape(mask.shape)


def steepness(image: Singles) -> Singles:
    """The greatest change of any colour from one pixel to the next."""
    down, across = np.gradient(image, axis=(1, 2))
    slopes: Singles = np.hypot(down, across).max(axis=0)
    return slopes
