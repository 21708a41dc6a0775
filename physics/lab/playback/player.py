"""Playing, pausing, stepping, scrubbing and replaying one simulation."""

import math
from collections.abc import Callable, Iterable, Iterator
from time import perf_counter
from typing import NamedTuple

from physics.errors import InputError
from physics.lab.playback.clock import MOST_TICKS, PACE_MEMORY, ROUNDING, Clock
from physics.lab.playback.lookahead import Forecast, Lookahead
from physics.lab.protocol.channels import Slowdown
from physics.models.base import TICK, TICKS_PER_SECOND, Event, Step
from physics.scenes.handling import Replay
from physics.simulation.stepping import AnyMoment
from physics.simulation.timeline import HISTORY_TICKS, AnySimulation

# Python's seconds in a frame. The ticks that are due may take them all. Later ticks get what is
# left when the frame has been described, and on a fast screen only a share of the frame before.
USUAL_WORK, AHEAD_SHARE = 0.009, 0.4
# With this many ticks left over, a frame takes the most, so that a heavy set-up still gets about
# 25 frames a second and catches up before any tick is dropped.
BACKLOG, MOST_WORK = 6, 0.035
SLOW_PACE = 0.9  # below this the page says that the clock has slowed
HEAVY_LOAD = 0.3  # of wall time; if the solver takes less, it is not what slows the clock
SAME_TIME = 2 * ROUNDING * TICK  # s; a seek to an event's time may land this far before it
LONGEST_REST = 30.0  # s of stillness that a full history takes in
STEP_PATIENCE = 0.25  # s for which a single step may hold up the page; a heavier one lands later


class Bookmark(NamedTuple):
    """A replay, and what it goes back to."""

    replay: Replay
    time: float
    scale: float
    playing: bool
    is_over: bool = False  # it then stands at its end, with its numbers, until the user leaves it


class Player:
    def __init__(self, simulation: AnySimulation, playing: bool) -> None:
        self.simulation = simulation
        self.clock = Clock()
        self.playing = playing
        self._bookmark: Bookmark | None = None
        self.happened: list[Event] = []  # since the page was last told
        self.last_motion = 0.0  # s
        self._forecast = Forecast()
        self._load = 0.0  # the share of recent wall time that went on ticks
        self._spare_until = 0.0  # by `perf_counter`
        # Gives the times in a step at which to pause. Only the first of a run is obeyed.
        self.stops: Callable[[AnyMoment, Step[object]], Iterable[float]] | None = None
        self._played_from = 0.0  # s
        self._stopped_at = math.inf  # s, in this run
        self.is_at_stop = False

    @property
    def replay(self) -> Replay | None:
        return self._bookmark.replay if self._bookmark else None

    @property
    def _ahead(self) -> Lookahead:
        return self._forecast.tick_after(self.simulation.now)

    @property
    def real_time(self) -> bool:
        return self.playing and self.clock.scale == 1

    @property
    def offset(self) -> float:
        """Seconds from the latest tick to the reported instant. In real time, that is the tick."""
        return 0.0 if self.real_time or self.clock.owed else self.clock.offset

    @property
    def time(self) -> float:
        return self.simulation.now.time + self.offset

    @property
    def awaits_input(self) -> bool:
        """Whether the clock waits for the user, lest a long rest push the motion out of history."""
        simulation = self.simulation
        return (
            simulation.now is simulation.latest
            and len(simulation.history) > HISTORY_TICKS - MOST_TICKS
            and simulation.now.time - self.last_motion >= LONGEST_REST
        )

    def slowdown(self) -> Slowdown | None:
        if not self.playing or self.clock.pace >= SLOW_PACE:
            return None
        return round(self.clock.pace, 2), "setup" if self._load > HEAVY_LOAD else "computer"

    def play(self) -> None:
        if self._bookmark and self._bookmark.is_over:
            self.end_replay()
        if not self.playing:
            self._played_from = self.time
        self.playing, self.is_at_stop = True, False

    def forget_budget(self) -> None:
        """Drop the time that has passed but has not yet been shown."""
        self.clock.forget(self.offset / TICK)

    def pause(self) -> None:
        self.forget_budget()
        self.playing = self.is_at_stop = False
        if self._bookmark:
            self._bookmark = self._bookmark._replace(playing=False)

    def set_scale(self, scale: float) -> None:
        self.forget_budget()
        self.clock.scale, self._bookmark = scale, None

    def step(self) -> None:
        """Pause, and go on by one tick, or in slow motion by that share of one."""
        if self.playing:
            self.pause()
        if self.clock.scale == 1:
            self.clock.fraction = 0.0
        self.clock.add(TICK * self.clock.scale)
        self._run_owed(perf_counter() + STEP_PATIENCE)

    def seek(self, time: float) -> None:
        ticks = time * TICKS_PER_SECOND
        tick = math.floor(ticks + ROUNDING)
        self.simulation.seek(tick)
        inside = ticks - tick if self.simulation.now.tick == tick else 0.0
        self.clock.forget(inside if inside > ROUNDING else 0.0)
        self.last_motion = self.time

    def scrub(self, time: float) -> None:
        """Pause at the time in history that is nearest to `time`."""
        self.end_replay()
        self.pause()
        self.seek(min(max(time, 0.0), self.simulation.latest.time))

    def run_to(self, time: float) -> None:
        """Pause at `time`, first working out what history lacks, up to as much as it can hold."""
        furthest = self.simulation.latest.time + HISTORY_TICKS * TICK
        if not 0 <= time <= furthest:
            raise InputError(
                "{parameter} must be from 0 to {furthest:g} s, not {value:g}",
                "time",
                furthest=furthest,
                value=time,
            )
        self.scrub(time)
        if time > self.simulation.latest.time:
            self.simulation.run_to(math.ceil(time / TICK - ROUNDING))
            self.seek(time)

    def start_replay(self, replay: Replay) -> None:
        self.end_replay()
        time = replay.end if replay.restarts else self.time
        self.simulation.run_to(math.ceil(replay.end / TICK))
        self._bookmark = Bookmark(replay, time, self.clock.scale, self.playing)
        self.clock.scale, self.playing = replay.scale, True
        self.seek(replay.start)

    def end_replay(self) -> None:
        if mark := self._leave_replay():
            self.playing = mark.playing
            self.seek(mark.time)

    def _leave_replay(self) -> Bookmark | None:
        if mark := self._bookmark:
            self._bookmark, self.clock.scale = None, mark.scale
            if mark.is_over:
                self.playing = mark.playing
        return mark

    def interrupted(self) -> None:
        """The user has changed the state at the latest tick, so that is the instant to show."""
        self._leave_replay()
        if not self.real_time:
            self.clock.forget()
        now = self.simulation.now
        self.last_motion = now.time
        if now.tick == now.released:
            # A pause at a stop was not the user's, so the new run plays up to its own.
            self.playing, self.is_at_stop = self.playing or self.is_at_stop, False
            self._played_from, self._stopped_at = now.time, math.inf
        elif self._stopped_at < math.inf:
            self._stopped_at = -math.inf  # an edit moves the event, which has had its pause

    def restarted(self) -> None:
        self.happened = []
        self.clock.forget()
        self.interrupted()

    def halt(self) -> None:
        """Stop at the latest whole tick, after the next one failed."""
        self.pause()
        self._forecast = Forecast()
        self.interrupted()

    def advance(self, elapsed: float) -> None:
        """Let `elapsed` seconds of wall time pass."""
        began = perf_counter()
        allowance = MOST_WORK if self.clock.owed >= BACKLOG else USUAL_WORK
        if self.playing and not self.awaits_input:
            self.clock.take_in(elapsed)
        self._run_owed(began + allowance)
        self._spare_until = began + min(AHEAD_SHARE * elapsed, USUAL_WORK)
        self._load *= math.exp(-max(elapsed, 0.0) / PACE_MEMORY)
        self._load += (perf_counter() - began) / PACE_MEMORY
        if (mark := self._bookmark) and self.playing and self.time >= mark.replay.end:
            self._bookmark, self.playing = mark._replace(is_over=True), False
            self.seek(mark.replay.end)

    def state_at(self, offset: float, deadline: float) -> object | None:
        """The state `offset` seconds after the latest tick, or None while that is worked out."""
        state = self._ahead.state(offset, deadline) if offset else self.simulation.state
        if offset and self.playing:
            self.happened += self._ahead.announce(self.simulation.now.time + offset)
        return state

    def next_step(self) -> Step[object] | None:
        """The one that `state_at` looks into."""
        return self._ahead.step(math.inf)

    def events_until(self, time: float) -> Iterator[Event]:
        """Since the release, the latest first; with those of a tick that is not yet history."""
        time += SAME_TIME
        if self.simulation.now is self.simulation.latest:
            yield from (event for event in reversed(self._ahead.events) if event.time <= time)
        yield from self.simulation.events_until(time)

    def work_ahead(self) -> None:
        """With the time that this frame has to spare."""
        now = self.simulation.now
        if self.real_time and now is self.simulation.latest and not now.model.is_still(now.state):
            self._forecast.extend(now, self._spare_until)

    def _run_owed(self, deadline: float) -> None:
        simulation = self.simulation
        while self.clock.owed or (self.stops and self.playing):
            step = (ahead := self._ahead).step(deadline)
            if step is None or self._pause_at_stop(ahead, step) or not self.clock.owed:
                return
            moved = not simulation.model.is_still(simulation.state)
            simulation.commit(step)
            self._forecast.move_on(simulation.now)
            self.clock.owed -= 1
            self.happened += ahead.announce(math.inf)
            if moved:
                self.last_motion = simulation.now.time
            if perf_counter() > deadline:
                return

    def _pause_at_stop(self, ahead: Lookahead, step: Step[object]) -> bool:
        """If the time that is due reaches one in this step."""
        if not (self.stops and self.playing) or self._bookmark:
            return False
        due = ahead.moment.time + self.clock.owed * TICK + self.clock.offset
        earliest, latest = self._played_from + SAME_TIME, min(due, self._stopped_at) + SAME_TIME
        times = [time for time in self.stops(ahead.moment, step) if earliest < time <= latest]
        if times:
            self.playing, self.is_at_stop, self._stopped_at = False, True, min(times)
            self.happened += ahead.announce(self._stopped_at + SAME_TIME)
            self.simulation.run_to(math.floor(self._stopped_at * TICKS_PER_SECOND + ROUNDING))
            self.seek(self._stopped_at)
        return bool(times)
