"""What a new track does to the release, and to a run that is under way."""

import math
from collections.abc import Mapping
from dataclasses import replace
from itertools import islice

from physics.models.base import TICKS_PER_SECOND
from physics.models.coaster import Coaster, CoasterParams
from physics.models.coaster.params import RELEASE, SHAPE
from physics.models.coaster.state import CoasterState, Held, Lost
from physics.models.tracks.builtin import BUILT_IN
from physics.models.tracks.source import build
from physics.parameters.sets import Parameters
from physics.scenes.handling import Consequences
from physics.simulation.stepping import Moment

# How long the ball must stay, in times of a fall through the track's size on Earth.
RELEASED_FALLS, CARRIED_FALLS = 1, 3
OVERHANG = 0.01  # of the track's size


def consequences(
    params: Parameters, changes: Mapping[str, object], now: Moment[Coaster, CoasterState] | None
) -> Consequences:
    """A named track starts from its own release. Any other keeps the release, and takes the moving
    ball along, unless the ball would be lost at once. A release that the edit names is kept."""
    assert isinstance(params, CoasterParams)
    if "track" not in changes or (after := params.changed(changes)).track == params.track:
        return Consequences()
    if changes.keys() & {*RELEASE, "height"}:
        return Consequences(restarts=True)
    plain = {name: getattr(CoasterParams, name) for name in RELEASE}
    usual = plain | after.usual_release(build(after.source()))
    if after.track in BUILT_IN:
        return Consequences(usual, restarts=True)
    return Consequences({} if _release_suits(after) else usual, not _can_carry(after, now))


def _release_suits(params: CoasterParams) -> bool:
    """Judged by a plain sliding ball, so that it depends on the track and the release alone."""
    values = params.values()
    model = Coaster(CoasterParams.from_values({name: values[name] for name in SHAPE + RELEASE}))
    return _stays(model, model.start(), RELEASED_FALLS)


def _can_carry(params: CoasterParams, now: Moment[Coaster, CoasterState] | None) -> bool:
    if now is None:
        return False
    if isinstance(now.state.mode, Held):
        return True
    if not now.state.age or now.model.is_still(now.state):
        return False  # there is no run under way to keep
    model = Coaster(replace(params, extra_force=None))
    return _stays(model, model.adopt(now.state, now.model), CARRIED_FALLS)


def _stays(model: Coaster, state: CoasterState, falls: int) -> bool:
    """Whether the ball is neither lost nor on its way to that, beyond either end of the track."""
    track = model.track
    left, _, right, _ = track.extent
    reach = math.inf if model.params.spring_stiffness else OVERHANG * track.size
    seconds = falls * math.sqrt(2 * track.size / CoasterParams.gravity)
    moments = islice(Moment(0, model, state).onwards(), int(seconds * TICKS_PER_SECOND))
    return all(
        left - reach <= state.position.real <= right + reach and not isinstance(state.mode, Lost)
        for state in (moment.state for moment in moments)
    )
