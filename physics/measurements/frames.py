"""Frames that a video holds twice, which are one measurement."""

import numpy as np

from physics.measurements.arrays import Floats, Mask
from physics.measurements.noise import running_median

LONGEST_CADENCE = 12  # frames; 25 played at 30 a second doubles every sixth
REACH = 3  # steps to either side that say how fast the ball moves
FAST = 0.004  # of the range, in one step: only then does a still frame stand out
STILL = 0.15  # of the usual step


def without_doubled(times: Floats, positions: Floats) -> tuple[Floats, Mask]:
    """The times of the frames that do not repeat the one before, and which frames those are."""
    steps = np.abs(np.diff(positions))
    if len(steps) < 4 * REACH or not steps.any():
        return times, np.full(len(times), True)
    padded = np.pad(positions, REACH, mode="edge")
    usual = np.abs(padded[2 * REACH + 1 :] - padded[: -2 * REACH - 1]) / (2 * REACH + 1)
    fast = usual > FAST * np.ptp(running_median(positions, 5))
    still = steps < STILL * usual
    step = frame_time(times) or np.median(np.diff(times)) or np.inf
    cadence = _cadence(np.round((times[1:] - times[0]) / step), fast, still)
    if cadence is None:
        # Whole pixels also repeat, but only where the ball moves by about one in a step.
        repeats = fast & (steps == 0) & (usual > 10 * steps[steps > 0].min())
        kept = np.r_[True, ~repeats] if repeats.sum() > 2 else np.full(len(times), True)
        return times[kept], kept
    kept = np.r_[True, ~cadence]
    if frame_time(times) is None:
        return times[kept], kept
    # The video was made up to a higher rate, so the frames that differ are evenly spaced.
    count = np.arange(kept.sum())
    slope, start = np.polyfit(count, times[kept] - times[0], 1)
    return times[0] + start + slope * count, kept


def _cadence(frames: Floats, fast: Mask, still: Mask) -> Mask | None:
    """The steps that double a frame, if they come in a fixed pattern."""
    for period in range(2, LONGEST_CADENCE + 1):
        phases = (frames % period).astype(int)
        counts = np.bincount(phases[fast], minlength=period)
        shares = np.bincount(phases[fast], still[fast], period) / np.maximum(counts, 1)
        doubled = shares > 0.75
        if counts.min() >= 4 and 0 < doubled.sum() < period and shares[~doubled].max() < 0.25:
            repeats: Mask = doubled[phases]
            return repeats
    return None


def frame_time(times: Floats, slack: float = 0.7) -> float | None:
    """The step of evenly numbered times, however they were rounded."""
    step = float(times[-1] - times[0]) / (len(times) - 1)
    return step if (np.abs(np.diff(times) - step) < slack * step).all() else None
