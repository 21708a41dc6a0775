"""Telling noise and stray points from the signal under them."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from physics.measurements.arrays import Floats

MEDIAN_TO_SIGMA = 1.4826  # for Gaussian noise, σ over the median of the absolute values
COARSEST = 0.004  # resolution, as a share of the readings' range


def spread(values: Floats) -> float:
    """The standard deviation about zero, unmoved by a few stray values."""
    return MEDIAN_TO_SIGMA * float(np.median(np.abs(values)))


def noise_level(values: Floats) -> float:
    """Third differences remove any parabola, and multiply the noise's variance by 20."""
    return spread(np.diff(values, 3)) / 20**0.5 if len(values) > 3 else 0.0


def resolution(values: Floats, size: float) -> float:
    """The step to which readings that span `size` were rounded: the least bend among them."""
    bends = np.abs(np.diff(values, 2))
    bends = bends[bends > 1e-9 * size]  # of exact values, only a corner's two are left
    return float(bends.min(initial=COARSEST * size)) if len(bends) > 2 else 0.0


def usual_step(times: Floats) -> float:
    """Between the times that differ, as a coarse clock repeats some."""
    return float(np.median(np.diff(np.unique(times))))


def running_median(values: Floats, width: int) -> Floats:
    """Over an odd `width`. The ends are mirrored, so that a stray first or last value goes too."""
    padded = np.pad(values, width // 2, mode="reflect")
    return np.sort(sliding_window_view(padded, width), axis=1)[:, width // 2]
