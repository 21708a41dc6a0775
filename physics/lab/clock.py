"""Turning wall-clock time into whole ticks."""

import math

from physics.models.base import TICK
from physics.specs import Number

LONGEST_FRAME = 0.1  # s of wall time that one frame may take in
MOST_TICKS = 16  # that one frame may run; more are dropped, so a slow frame only slows playback
PACE_MEMORY = 2.0  # s of wall time over which the pace is averaged
ROUNDING = 1e-9  # ticks: 1/60 s buys two of them, though neither length is exact in binary

TIME_SCALE = Number("Speed", "Simulated seconds to each real second.", low=1e-4, high=1)


class Clock:
    def __init__(self) -> None:
        self.scale = 1.0
        self.owed = 0  # whole ticks bought and not yet run
        self.fraction = 0.0  # of the next tick
        self.pace = 1.0  # the share of recent ticks that was run rather than dropped

    @property
    def offset(self) -> float:
        """Seconds into the tick after those that are owed."""
        return self.fraction * TICK

    def take_in(self, elapsed: float) -> None:
        if elapsed > LONGEST_FRAME:
            elapsed, self.owed = LONGEST_FRAME, 0
        bought = self.spend(max(elapsed, 0.0) * self.scale)
        dropped = max(self.owed - MOST_TICKS, 0)
        self.owed -= dropped
        if bought:
            weight = 1 - math.exp(-bought * TICK / self.scale / PACE_MEMORY)
            self.pace += weight * (max(1 - dropped / bought, 0.0) - self.pace)

    def spend(self, simulated: float) -> int:
        """Buy `simulated` seconds, and give the number of whole ticks that this completes."""
        ticks = self.fraction + simulated / TICK
        whole = int(ticks + ROUNDING)
        self.fraction = ticks - whole if ticks - whole > ROUNDING else 0.0
        self.owed += whole
        return whole

    def forget(self, fraction: float = 0.0) -> None:
        self.owed, self.fraction, self.pace = 0, fraction, 1.0
