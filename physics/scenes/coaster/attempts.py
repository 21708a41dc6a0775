"""Whether the ball rides over the top of a loop, or drops out of it."""

import cmath
import math
from functools import lru_cache
from itertools import accumulate, pairwise

from physics.language import tr
from physics.models.coaster import Coaster
from physics.models.coaster.state import CoasterState, Flying, Riding
from physics.models.tracks.track import Track
from physics.simulation.timeline import Simulation

LOOP_TURN = 1.5 * math.pi  # rad; a track whose direction turns further than this has a loop


@lru_cache(maxsize=4)
def has_loop(track: Track) -> bool:
    for strand in track.strands:
        tangents = [piece.tangent(s) for piece in strand for s in (-1, 0, 1)]
        headings = [0.0, *accumulate(cmath.phase(b / a) for a, b in pairwise(tangents))]
        if max(headings) - min(headings) > LOOP_TURN:
            return True
    return False


def from_overhead(track: Track, state: CoasterState) -> float | None:
    """The angle (rad) by which a riding ball is short of, or past, hanging upside down."""
    mode = state.mode
    return cmath.phase(1j * track.normal(mode.place)) if isinstance(mode, Riding) else None


def passes_top(track: Track, before: CoasterState, after: CoasterState) -> bool:
    early, late = from_overhead(track, before), from_overhead(track, after)
    if early is None or late is None:
        return False
    return (early < 0) != (late < 0) and abs(early - late) < math.pi


def drops_out(track: Track, before: CoasterState, after: CoasterState) -> bool:
    angle = from_overhead(track, before) if isinstance(after.mode, Flying) else None
    return angle is not None and abs(angle) < math.pi / 2


class LoopVerdict:
    """In words, since a ball that only just falls short seems to clear the loop."""

    def __init__(self, simulation: Simulation[Coaster, CoasterState]) -> None:
        self._simulation = simulation
        self._seen = simulation.history[0]
        self._cleared = self._left = math.inf  # s; when each first happened

    def at(self, time: float) -> str:
        simulation, seen = self._simulation, self._seen
        now, track = simulation.now, simulation.model.track
        if seen.released != now.released or simulation.moment(seen.tick) is not seen:
            seen, self._cleared, self._left = simulation.moment(now.released), math.inf, math.inf
        for moment in map(simulation.moment, range(seen.tick + 1, now.tick + 1)):
            if moment.model is seen.model is now.model and has_loop(track):
                states = (seen.time, seen.state), *moment.knots, (moment.time, moment.state)
                for (_, before), (when, after) in pairwise(states):
                    if passes_top(track, before, after):
                        self._cleared = min(self._cleared, when)
                    if drops_out(track, before, after):
                        self._left = min(self._left, when)
            seen = moment
        self._seen = seen
        if time >= self._left:
            return tr("Left the track in the loop.")
        return tr("Cleared the loop.") if time >= self._cleared else ""
