"""A second set-up, run from its release beside the live one."""

from time import perf_counter

from physics.errors import InputError
from physics.lab.playback.lookahead import Forecast
from physics.models.base import TICKS_PER_SECOND
from physics.setups.cues import Cues, ghost_of
from physics.setups.setup import Setup
from physics.simulation.timeline import HISTORY_TICKS, AnySimulation, Simulation

LEAD_TICKS = 5 * TICKS_PER_SECOND  # so that the charts show where the ghost is going


class Ghost:
    """It is never disturbed, so it is what `physics.simulate` gives for its parameters."""

    def __init__(self, live: AnySimulation) -> None:
        latest = live.latest
        self.params = latest.model.params
        # An untouched run from t = 0 need not be worked out again.
        untouched = not (live.history[0].tick or latest.released or latest.hand_work)
        self.simulation = live.copy() if untouched else Simulation(latest.model)
        self.simulation.seek(self.simulation.latest.tick)
        self._next, self._shown = Forecast(), Forecast()

    def is_behind(self, live: AnySimulation) -> bool:
        wanted = live.now.tick - live.now.released + LEAD_TICKS
        return self.simulation.latest.tick < min(wanted, HISTORY_TICKS)

    def keep_ahead(self, live: AnySimulation, deadline: float) -> None:
        while self.is_behind(live):
            if (step := self._next.tick_after(self.simulation.now).step(deadline)) is None:
                return
            self.simulation.commit(step)
            if perf_counter() > deadline:
                return

    def state_at(self, ticks: int, offset: float, deadline: float) -> object | None:
        """`ticks` and `offset` seconds after its release, or None if that is not worked out."""
        moment = self.simulation.moment(ticks)
        if moment.tick < ticks:
            return moment.state if moment.model.is_still(moment.state) else None
        return self._shown.tick_after(moment).state(offset, deadline) if offset else moment.state


def cued_ghost(setup: Setup, cues: Cues) -> Ghost | None:
    """The one that a link asks for. None too if the link's values do not go with this set-up."""
    try:
        params = ghost_of(setup, cues)
    except InputError:
        return None
    return Ghost(Simulation(setup._replace(params=params).model())) if params else None
