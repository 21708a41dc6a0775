"""A sound as numbers, and how much of it is taken."""

from typing import NamedTuple

import numpy as np

from physics.errors import InputError
from physics.measurements.arrays import Singles

MAX_SECONDS = 300
MAX_BYTES = 500_000_000


class Sound(NamedTuple):
    samples: Singles  # one channel; full scale is 1
    rate: int  # Hz

    @property
    def duration(self) -> float:
        return len(self.samples) / self.rate

    def outline(self, start: float, end: float, columns: int) -> list[float]:
        """The greatest size in each of these equal spans, as a share of the greatest of all."""
        edges = (np.linspace(start, end, columns + 1) * self.rate).astype(np.intp)
        edges = edges.clip(0, len(self.samples) - 1)
        sizes = np.maximum.reduceat(
            np.abs(self.samples[edges[0] : edges[-1] + 1]), edges[:-1] - edges[0]
        )
        shares: list[float] = (sizes.astype(float) / (sizes.max() or 1)).round(3).tolist()
        return shares


def check_sound(size: int, seconds: float) -> None:
    """Before a file of `size` bytes is decoded."""
    if size > MAX_BYTES or seconds > MAX_SECONDS:
        raise InputError(
            "Sound is read from files of up to {minutes} minutes and {megabytes} MB. "
            "Cut this one down to the drop, and open it again.",
            minutes=MAX_SECONDS // 60,
            megabytes=MAX_BYTES // 1_000_000,
        )
