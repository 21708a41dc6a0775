"""The tops of a body's path, where it turns from rising to falling."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Generic, NamedTuple

from physics.models.base import TICK, M, S
from physics.numerics.roots import find_root
from physics.simulation.stepping import Moment

LEVEL = 1e-12  # m/s; a slower rise is rounding, as along a level track
TIME_TOLERANCE = 1e-14  # s


class Apex(NamedTuple, Generic[S]):
    time: float  # s
    state: S
    x: float  # m
    y: float  # m


def apexes_between(before: Moment[M, S], after: Moment[M, S], body: int = 0) -> Iterator[Apex[S]]:
    """Those in the tick from one moment to the next. A tick that has none costs next to nothing.

    Each is the root of the model's own vertical velocity. A rise that a blow ends is no apex.
    """
    model = before.model
    if not model.has_height:
        return
    if not after.knots and not (
        model.centres(before.state)[body].vy > LEVEL >= after.model.centres(after.state)[body].vy
    ):
        return
    # The step is taken again, since a moment keeps only its first knots, and may have been edited.
    step = before.step()

    def rise_at(offset: float) -> float:
        return model.centres(before.state_at(offset, step))[body].vy

    knots = ((time - before.time, state) for time, state in step.knots)
    known = (0.0, before.state), *knots, (TICK, step.state)
    rises = [(offset, model.centres(state)[body].vy) for offset, state in known]
    for (early, rising), (late, falling) in pairwise(rises):
        if early < late and rising > LEVEL >= falling:
            offset = find_root(rise_at, early, late, rising, min(falling, 0.0), TIME_TOLERANCE)
            state = before.state_at(offset, step)
            top = model.centres(state)[body]
            yield Apex(before.time + offset, state, top.x, top.y)
