"""Going to the next event of a run, or to the one before."""

from collections.abc import Iterator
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
    """Pause just after one that the instruments count. Before the first comes the release."""
    now, latest = player.time, None
    for event, before in _events(scene.simulation, forwards):
        if not forwards and event.time >= now - 2 * SAME_TIME:
            break
        is_apart = latest is None or event.time >= latest + scene.event_gap
        is_counted = is_apart and scene.is_notable(event, before.model, before.state)
        if is_counted and (latest := event.time) > now + SAME_TIME:
            break
    else:
        if forwards:
            raise InputError("nothing more happens soon in this run")
    # Rounding must not put the picture before the blow.
    player.run_to(scene.simulation.now.released * TICK if latest is None else latest + SAME_TIME)


def _events(simulation: AnySimulation, ahead: bool) -> Iterator[tuple[Event, AnyMoment]]:
    """Each with the moment before it: those since the release, and then those `ahead`."""
    first, before = max(simulation.now.released, simulation.history[0].tick), simulation.latest
    for tick, event in sorted(simulation.log, key=lambda entry: entry.event.time):
        if tick > first:
            yield event, simulation.moment(tick - 1)
    last, deadline = before.tick + FURTHEST, perf_counter() + PATIENCE
    for after, step in filter(None, before.ticks() if ahead else ()):
        yield from ((event, before) for event in sorted(step.events, key=lambda each: each.time))
        if after.model.is_still(after.state) or after.tick >= last or perf_counter() > deadline:
            return
        before = after
