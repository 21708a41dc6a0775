"""A link's cues, `until` and `ghost_NAME`: how a set-up is shown, which is no part of it."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

from physics.errors import InputError, quote
from physics.language import tr
from physics.models.base import TICK, TICKS_PER_SECOND, Step
from physics.parameters.comparison import differences
from physics.parameters.sets import Parameters
from physics.scenes import scene_type
from physics.scenes.base import AnyScene
from physics.setups.links import START_TIME, unknown_key
from physics.setups.setup import Setup, edit
from physics.simulation.apexes import apexes_between
from physics.simulation.stepping import AnyMoment
from physics.simulation.timeline import Simulation

UNTIL, GHOST, APEX = "until", "ghost_", "apex"

Cues: TypeAlias = Mapping[str, str]  # as a link writes them
Until: TypeAlias = float | str  # seconds since the release, or a kind of event


def split_cues(keys: Mapping[str, object]) -> tuple[dict[str, object], dict[str, object]]:
    """The cues among a link's keys, and the other keys."""
    cues = {key: each for key, each in keys.items() if key == UNTIL or key.startswith(GHOST)}
    return cues, {key: each for key, each in keys.items() if key not in cues}


def read_cues(setup: Setup, cues: Mapping[str, object], start: float = 0) -> Cues:
    """As text, or an InputError. `start` is the link's `t`."""
    until = until_of(setup, cues)
    if isinstance(until, float) and until <= start:
        raise InputError("until must be later than t, which is {start:g} s", start=start)
    written = {UNTIL: START_TIME.write(until) or "none"} if UNTIL in cues else {}
    if ghost := ghost_of(setup, cues):
        for name in _ghost_values(cues):
            written[GHOST + name] = ghost.spec(name).write(ghost.value(name))
    return written


def until_of(setup: Setup, cues: Mapping[str, object]) -> Until | None:
    word = str(cues.get(UNTIL)).strip().lower()
    if word in ("", "none"):
        return None
    kinds, model = [kind for kind, _ in scene_type(setup.scene).event_names], setup.model()
    if model.has_height and len(model.centres(model.start())) == 1:
        kinds.append(APEX)
    try:
        return word if word in kinds else START_TIME.read(UNTIL, word)
    except InputError:
        raise InputError(
            "until must be a time from 0 to {latest:g} s, or one of {kinds}, not {value}",
            latest=START_TIME.high,
            kinds=", ".join(kinds),
            value=quote(cues[UNTIL]),
        ) from None


def stops_in(scene: AnyScene, until: Until, moment: AnyMoment, step: Step[Any]) -> Iterator[float]:
    """The times that `until` names in one step. Events count as they do for the stopwatch."""
    if scene.held:
        return
    if isinstance(until, float):
        time = until + moment.released / TICKS_PER_SECOND
        if moment.time - TICK < time <= (moment.tick + 1) / TICKS_PER_SECOND:
            yield time
    elif until == APEX:
        yield from (apex.time for apex in apexes_between(moment, moment.after(step)))
    for event in step.events:
        after = (state for time, state in reversed(step.knots) if time == event.time)
        kinds = event.kind, *scene.also_counts_as(event, next(after, step.state))
        if until in kinds and scene.is_notable(event, moment.model, moment.state):
            yield event.time


def stop_time(setup: Setup, cues: Cues, start: float) -> float:
    """Where a run that is played from `start` pauses. Without `until`, that is `start`."""
    if not isinstance(until := until_of(setup, cues), str):
        return until or start
    scene = scene_type(setup.scene)(Simulation(setup.model()), setup.options)
    moment = scene.simulation.now
    while moment.time < start + START_TIME.high:
        step = moment.step()
        if times := [time for time in stops_in(scene, until, moment, step) if time > start]:
            return min(times)
        if (moment := moment.after(step)).model.is_still(moment.state):
            break
    raise InputError("until is {kind}, but this run has no such event", kind=until)


def _ghost_values(cues: Mapping[str, object]) -> dict[str, object]:
    return {key.removeprefix(GHOST): each for key, each in cues.items() if key != UNTIL}


def ghost_of(setup: Setup, cues: Mapping[str, object]) -> Parameters | None:
    """The ghost is an edit of `setup`, so a lesson refuses it whatever it refuses a student."""
    if not (values := _ghost_values(cues)):
        return None
    for name in values:
        if not setup.params.has(name):
            raise unknown_key(GHOST + name, [GHOST + each for each in setup.params.names()])
    try:
        ghost = edit(setup, values).setup
        ghost.model()  # it may refuse what the parameters allow
    except InputError as refusal:
        raise InputError("for the ghost, {problem}", problem=refusal.text) from None
    return ghost.params


def ghost_label(ghost: Parameters, live: Setup) -> str:
    return differences(ghost, live.params, live.assignment.hidden) or tr("same set-up")
