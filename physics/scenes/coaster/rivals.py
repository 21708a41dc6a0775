"""Balls that race the real one from lower down, each moved by the same solver."""

from dataclasses import replace
from itertools import islice

from physics.models.base import TICK, TICKS_PER_SECOND
from physics.models.coaster import Coaster
from physics.models.coaster.state import CoasterState
from physics.simulation.stepping import release

SHARES = (0.25, 0.5, 0.75)  # of the way from the lowest point to the release, in x
LONGEST_RACE = 90 * TICKS_PER_SECOND  # ticks, which bounds the memory
CATCH_UP = 24  # ticks in one frame, when the layer is switched on late


class Rivals:
    def __init__(self, model: Coaster) -> None:
        low = model.track.lowest.real
        starts = [low + share * (model.params.x - low) for share in SHARES]
        self._runs = [
            [release(Coaster(replace(model.params, x=x, y=None, speed=0.0)))]
            for x in starts
            if model.track.places_at(x)
        ]

    def at(self, age: float) -> list[CoasterState]:
        """Their states this long after the release; none, until they have caught up."""
        tick = int(age * TICKS_PER_SECOND)
        if tick > LONGEST_RACE:
            return []
        for run in self._runs:
            run += islice(run[-1].onwards(), min(max(tick + 1 - len(run), 0), CATCH_UP))
        return [run[tick].state_at(age - tick * TICK) for run in self._runs if tick < len(run)]
