"""Turning wall-clock time into whole ticks."""

import math

from physics.models.base import TICK

LONGEST_FRAME = 0.1  # s of wall time that one frame may take in
MOST_TICKS = 16  # that one frame may run; more are dropped, so a slow frame only slows playback
# s. After a longer frame, what was owed is given up, and no more than this counts against the pace:
# one stall is not a trend.
LONGEST_STALL = 0.25
PACE_MEMORY = 2.0  # s of wall time over which the pace is averaged
ROUNDING = 1e-9  # ticks: 1/60 s makes two of them, though neither length is exact in binary


class Clock:
    def __init__(self) -> None:
        self.scale = 1.0
        self.owed = 0  # whole ticks that are due and not yet run
        self.fraction = 0.0  # of the next tick
        self.pace = 1.0  # the share of recent ticks that was run rather than dropped

    @property
    def offset(self) -> float:
        """Seconds into the tick after those that are owed."""
        return self.fraction * TICK

    def take_in(self, elapsed: float) -> None:
        dropped = max(min(elapsed, LONGEST_STALL) - LONGEST_FRAME, 0.0) * self.scale / TICK  # ticks
        if elapsed > LONGEST_STALL:
            dropped, self.owed = dropped + self.owed, 0
        self.add(min(max(elapsed, 0.0), LONGEST_FRAME) * self.scale)
        dropped += max(self.owed - MOST_TICKS, 0)
        self.owed = min(self.owed, MOST_TICKS)
        # An average over wall time, from which each dropped tick takes its own wall time.
        kept = math.exp(-min(max(elapsed, 0.0), LONGEST_STALL) / PACE_MEMORY)
        lost = (1 - self.pace) * kept + dropped * TICK / self.scale / PACE_MEMORY
        self.pace = max(1 - lost, 0.0)

    def add(self, simulated: float) -> None:
        """Make `simulated` more seconds due."""
        ticks = self.fraction + simulated / TICK
        whole = int(ticks + ROUNDING)
        self.fraction = ticks - whole if ticks - whole > ROUNDING else 0.0
        self.owed += whole

    def forget(self, fraction: float = 0.0) -> None:
        self.owed, self.fraction, self.pace = 0, fraction, 1.0
