"""One running model, with the recent past that can be gone back to."""

from collections import deque
from collections.abc import Iterator
from copy import copy
from itertools import chain, islice
from typing import Any, Generic, NamedTuple, Self, TypeAlias

from physics.models.base import TICKS_PER_SECOND, Event, M, S, Step, Value
from physics.simulation.ledger import Ledger, after_change
from physics.simulation.stepping import Moment

HISTORY_TICKS = 90 * TICKS_PER_SECOND
KEPT_EVENTS = 5000


class Logged(NamedTuple):
    tick: int  # the event is known from this tick on
    event: Event


class Simulation(Generic[M, S]):
    """Going back and playing on retraces the history. A change made in the past replaces it."""

    def __init__(self, model: M) -> None:
        self.edition = 0  # counts the times that history was discarded
        self.restart(model)

    def restart(self, model: M) -> None:
        self.now: Moment[M, S] = Moment(0, model, model.start())
        self.ledger = Ledger(self.now)
        self.initial_model, self.initial_energy = model, self.ledger.energy
        self.history = deque([self.now], maxlen=HISTORY_TICKS + 1)
        self.log: deque[Logged] = deque(maxlen=KEPT_EVENTS)
        self.edition += 1

    @property
    def model(self) -> M:
        return self.now.model

    @property
    def state(self) -> S:
        return self.now.state

    @property
    def latest(self) -> Moment[M, S]:
        """The end of history. Its model is the one that the user last chose."""
        return self.history[-1]

    # Reading

    def moment(self, tick: int) -> Moment[M, S]:
        """The moment in history nearest to `tick`."""
        return self.history[min(max(tick - self.history[0].tick, 0), len(self.history) - 1)]

    def from_release(self) -> Iterator[Moment[M, S]] | None:
        """The latest model's endless run from its release, if history holds that undisturbed."""
        latest = self.latest
        before_release = latest.released - self.history[0].tick
        if latest.disturbed or before_release < 0:
            return None
        return chain(islice(self.history, before_release, None), latest.onwards())

    def samples(self) -> list[tuple[Value, ...]]:
        """One row of `all_columns` for each tick in history."""
        return [(each.time, *self.ledger.sample(each, each.state)) for each in self.history]

    def events(self) -> list[Event]:
        """Those that history reaches back to, in order of time."""
        first = self.history[0].tick
        logged = (entry.event for entry in self.log if entry.tick > first)
        return sorted(logged, key=lambda event: event.time)

    def events_until(self, time: float) -> Iterator[Event]:
        """Those between the release of `now` and `time`, the latest to be logged first."""
        released = self.now.released
        for tick, event in reversed(self.log):
            if tick <= released:
                return
            if event.time <= time:
                yield event

    # Moving in time

    def commit(self, step: Step[S]) -> None:
        """Go on by one tick, given the step that the model took from `now`."""
        now = self.now
        if now is not self.history[-1]:
            self.now = self.moment(now.tick + 1)
            return
        self.now = now.after(step)
        self.history.append(self.now)
        for event in step.events:
            self.log.append(Logged(self.now.tick, event))

    def seek(self, tick: int) -> None:
        self.now = self.moment(tick)

    def run_to(self, tick: int) -> None:
        """Seek, first working out any ticks up to there that history lacks."""
        self.seek(tick)
        while (now := self.now).tick < tick:
            self.commit(now.step())

    # Changing the run

    def change(self, model: M, state: S, *, release: bool = False) -> None:
        """Go on from `state`, a state of the present model, under `model`.

        With `release`, it is `model`'s own release. The ledger books any difference.
        """
        now = self.now
        if not release and model is not now.model:
            state = model.adopt(state, now.model)
        unchanged = not now.disturbed and (model.params, state) == (now.model.params, now.state)
        # An edit at the very instant of release may leave a run that is still the model's own.
        undisturbed = release or unchanged or (now.tick == now.released and state == model.start())
        released = now.tick if release else now.released
        if now is not self.latest:  # a change in the past discards what came after it
            self.edition += 1
            for entries in self.history, self.log:
                while entries and entries[-1].tick > now.tick:
                    entries.pop()
        changed = after_change(now, model, state)
        self.now = self.history[-1] = changed._replace(released=released, disturbed=not undisturbed)

    def copy(self) -> Self:
        twin = copy(self)
        twin.history, twin.log = self.history.copy(), self.log.copy()
        return twin

    def revert(self, earlier: Self) -> None:
        """Become as `earlier`, a copy that was made since the latest restart."""
        self.now, self.history, self.log = earlier.now, earlier.history, earlier.log
        self.edition += 1


AnySimulation: TypeAlias = Simulation[Any, Any]
