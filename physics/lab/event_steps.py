"""Going to the next event of a run, or to the one before."""

from collections.abc import Iterator
from itertools import takewhile
from time import perf_counter

from physics.errors import InputError
from physics.lab.playback.player import SAME_TIME, Player
from physics.models.base import TICK, TICKS_PER_SECOND, Event
from physics.scenes.base import AnyScene
from physics.simulation.stepping import AnyMoment
from physics.simulation.timeline import AnySimulation

FURTHEST = 60 * TICKS_PER_SECOND  # ticks past the end of history
PATIENCE = 1.0  # s for which the search may hold up the page


def go_to_event(scene: AnyScene, player: Player, forwards: bool) -> None:
    """Pause just after it. Before the first event comes the release."""
    now, simulation = player.time, scene.simulation
    if forwards:
        times = _counted(scene, _past(simulation), _coming(simulation.latest))
        time = next((time for time in times if time > now + SAME_TIME), None)
        if time is None:
            raise InputError("nothing more happens soon in this run")
    else:
        times = _counted(scene, _past(simulation))
        time = max(takewhile(lambda time: time < now - 2 * SAME_TIME, times), default=None)
    # Rounding must not put the picture before the blow.
    player.run_to(simulation.now.released * TICK if time is None else time + SAME_TIME)


def _counted(scene: AnyScene, *stretches: Iterator[tuple[Event, AnyMoment]]) -> Iterator[float]:
    """The times of the events that the measuring tools count."""
    latest = None
    for stretch in stretches:
        for event, before in stretch:
            is_apart = latest is None or event.time >= latest + scene.event_gap
            if is_apart and scene.is_notable(event, before.model, before.state):
                yield (latest := event.time)


def _past(simulation: AnySimulation) -> Iterator[tuple[Event, AnyMoment]]:
    first = max(simulation.now.released, simulation.history[0].tick)
    for _, tick, event in sorted(simulation.log, key=lambda entry: entry.event.time):
        if tick > first:
            yield event, simulation.moment(tick - 1)


def _coming(before: AnyMoment) -> Iterator[tuple[Event, AnyMoment]]:
    last, deadline = before.tick + FURTHEST, perf_counter() + PATIENCE
    for after, step in filter(None, before.ticks()):
        yield from ((event, before) for event in sorted(step.events, key=lambda each: each.time))
        if after.model.is_still(after.state) or after.tick >= last or perf_counter() > deadline:
            return
        before = after
