"""Finding impacts in a run's history, and how slowly a replay shows one."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import TypeAlias

from physics.models.base import TICK
from physics.models.cradle import Cradle, CradleState
from physics.models.cradle.impacts import Impact
from physics.scenes.handling import Replay
from physics.simulation.stepping import Moment, release
from physics.simulation.timeline import Simulation

# Seconds of the wall clock that a replay gives its briefest contact, and the whole impact.
CONTACT_SECONDS, LEAST_SECONDS, MOST_SECONDS = 1.0, 4.0, 10.0
SLOWEST, SECONDS_AT_SLOWEST = 1e-4, 2.0  # only an impact that would be over sooner goes slower
PAD = 0.1  # of the impact's length, shown before and after it
# In radians of the swing, and in seconds for when gravity is weak:
SETTLED_PHASE, SETTLED_SECONDS = 1.0, 0.5  # after this, an impact that has not grown is over
LONGEST_WAIT, MOST_SECONDS_WAITED = 2 * math.tau, 10.0  # for the first impact
LOOKED_AHEAD = 30  # ticks past an impact's end, for further contacts of it
SAME_TIME = 1e-7  # s; a seek to the start of an impact may land a little before it

Run: TypeAlias = Simulation[Cradle, CradleState]


@dataclass(frozen=True, kw_only=True)
class ImpactReplay(Replay):
    """The ticks before an impact's end do not know of it yet, so its replay holds it."""

    impact: Impact
    latest: Impact  # at the time that the replay goes back to
    is_first: bool


def replay_of(impact: Impact, latest: Impact, is_first: bool = False) -> ImpactReplay:
    pad = PAD * (impact.end - impact.start)
    start, end = max(impact.start - pad, 0.0), impact.end + pad
    briefest = min(contact.duration for contact in impact.contacts)
    wanted = min(briefest / CONTACT_SECONDS, (end - start) / LEAST_SECONDS)
    slowest = min(SLOWEST, (end - start) / SECONDS_AT_SLOWEST)
    scale = min(max(wanted, (end - start) / MOST_SECONDS, slowest), 1.0)
    return ImpactReplay(start, end, scale, impact=impact, latest=latest, is_first=is_first)


def will_strike(model: Cradle) -> bool:
    """Whether the set-up has a first impact to wait for. The fall takes under 2 rad of a swing."""
    params = model.params
    in_time = params.strike_speed or math.sqrt(model.row.pull) * MOST_SECONDS_WAITED > 2
    return params.balls > 1 and bool(in_time) and not model.is_still(model.start())


def replay_first(simulation: Run, latest: Impact | None) -> ImpactReplay | None:
    """The set-up's first impact. Unless history holds it undisturbed, the run starts again."""
    if moments := simulation.from_release():
        first = first_impact(moments)
        return first and replay_of(first, latest or first, is_first=True)
    first = first_impact(release(simulation.latest.model).onwards())
    return first and replace(replay_of(first, first, is_first=True), restarts=True)


def first_impact(moments: Iterable[Moment[Cradle, CradleState]]) -> Impact | None:
    """An impact may grow over several ticks, so it is followed until it is whole."""
    first: Impact | None = None
    for moment in moments:
        impact, frequency = moment.state.impact, math.sqrt(moment.model.row.pull)  # rad/s
        if first and not (impact and impact.contacts[0] == first.contacts[0]):
            break
        if first := impact:
            quiet = moment.time - first.end
            if quiet * frequency > SETTLED_PHASE or quiet > SETTLED_SECONDS:
                break
        waited = (moment.tick - moment.released) * TICK
        if waited * frequency > LONGEST_WAIT or waited > MOST_SECONDS_WAITED:
            break
    return first


def whole_impact(simulation: Run, tick: int, time: float) -> Impact | None:
    """The last impact to begin by `time`, with all that the history after `tick` knows of it."""
    present = simulation.moment(tick)
    impact, last = present.state.impact, math.ceil(time / TICK) + LOOKED_AHEAD
    while tick < min(last, simulation.latest.tick):
        tick += 1
        moment = simulation.moment(tick)
        later = moment.state.impact
        if moment.model is not present.model or moment.released != present.released:
            break
        if later and later is not impact and later.start <= time + SAME_TIME:
            impact, last = later, max(last, tick + LOOKED_AHEAD)
    return impact
