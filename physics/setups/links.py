"""A set-up as the keys of a link."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import TypedDict

from physics.errors import InputError, quote
from physics.models.base import TICKS_PER_SECOND
from physics.parameters.sets import Parameters, find_spec
from physics.parameters.specs import Choice, Number, Spec, Toggle
from physics.scenes import DEFAULT_SCENE, scene_type
from physics.scenes.assignments import Assignment
from physics.setups import assignments
from physics.setups.assignments import ASSIGNMENT_KEYS
from physics.setups.seal import SEALED, seal_values
from physics.setups.setup import Setup, edit, from_defaults, preset_values
from physics.simulation.timeline import HISTORY_TICKS

MOST_VALUES = 100  # in one link; no scene has as many parameters
LONGEST_NAME = 40  # characters that are compared
TIME_SCALE = Number("Speed", "Simulated seconds to each real second.", low=1e-4, high=1)
START_TIME = Number(
    "Start", "Since the release.", unit="s", low=0, high=HISTORY_TICKS / TICKS_PER_SECOND
)
THEME = Choice("Theme", "The colours.", options={"light": "Light", "dark": "Dark"})
# The keys that are no part of a set-up: those that take one checked value, and then all.
PAGE_SPECS: dict[str, Spec] = {
    **{key: Toggle(key, "") for key in ("embed", "bare", "paused", "reset")},
    "theme": THEME,
    "time_scale": TIME_SCALE,
    "t": START_TIME,
}
PAGE_KEYS = ("scene", "controls", "charts", "lang", "student", *PAGE_SPECS)
# Any of these makes a link a lesson's.
LESSON_KEYS = (SEALED, *(key for key in ASSIGNMENT_KEYS if key not in ("controls", "lesson_id")))


class SetupLink(TypedDict):
    scene: str
    values: Mapping[str, str]


def link_of(setup: Setup) -> SetupLink:
    """The fewest values, as text, that give this set-up again; sealed, if any is hidden."""
    setup = setup.unvaried()
    start = Setup.starting(setup.scene, setup.assignment)
    values = {
        **_departures(setup.params, start.params, not setup.assignment.lesson),
        **_departures(setup.options, start.options, not setup.assignment.lesson),
        **assignments.assignment_keys(setup.scene, setup.assignment),
    }
    if setup.assignment.hidden:
        values = {SEALED: seal_values(values)}
    return {"scene": setup.scene, "values": values}


def _departures(values: Parameters, start: Parameters, is_default: bool) -> dict[str, str]:
    saved, defaults = values.saved(), start.saved()
    named = {name: value for name, value in saved.items() if value != defaults[name]}
    # A default that would follow one of those, as a release follows its track, is named too.
    implied = (start.from_values(named) if is_default else start.changed(named)).saved()
    return {
        name: values.specs()[name].write(value)
        for name, value in saved.items()
        if name in named or value != implied[name]
    }


def require_link_keys(scene: str, keys: Iterable[str]) -> None:
    """Refuses a key that means nothing in this scene, and names the one that is most like it."""
    specs = assignments.specs_of(scene)
    known = ["preset", *specs, *ASSIGNMENT_KEYS, SEALED]
    for key in keys:
        if key not in known and not find_spec(specs, key):
            raise unknown_key(key, [*known, *PAGE_KEYS, "until"])


def unknown_key(key: str, known: Iterable[str]) -> InputError:
    from difflib import get_close_matches  # the page starts without it

    [nearest] = get_close_matches(key[:LONGEST_NAME], known, 1, 0)
    return InputError(
        "{name} is not a parameter here; the nearest name is {nearest}",
        name=quote(key),
        nearest=nearest,
    )


def salvage(scene: str, values: Mapping[str, object]) -> tuple[Setup, list[InputError]]:
    """As much of a set-up as is allowed, and why the rest is not."""
    try:
        scene_type(scene)
    except InputError as refusal:
        return Setup.from_values(DEFAULT_SCENE, {}), [refusal]
    if len(values) > MOST_VALUES:
        too_many = InputError("a set-up holds at most {most} values", most=MOST_VALUES)
        return Setup.from_values(scene, {}), [too_many]
    try:
        return Setup.from_link(scene, values), []
    except InputError:
        return _one_by_one(scene, values)


def _one_by_one(scene: str, values: Mapping[str, object]) -> tuple[Setup, list[InputError]]:
    kept: dict[str, object] = {}
    refusals: dict[str, InputError] = {}
    # One misspelt name must not lay bare the others in its list.
    for key in values.keys() & {"lock", "hide"}:
        for name in assignments.names_in(values[key]):
            with suppress(InputError):
                tried = {key: [*assignments.names_in(kept.get(key, "")), name]}
                assignments.read_assignment(scene, tried)
                kept |= tried
    # A value can depend on a later one, as `lifted` does on `balls`, so each has two tries.
    order = sorted(values, key=lambda name: (name != SEALED, name != "lesson", name == "controls"))
    for name in order * 2:
        if name not in kept or kept[name] is not values[name]:
            try:
                require_link_keys(scene, [name])
                Setup.from_link(scene, {**kept, name: values[name]})
            except InputError as refusal:
                refusals[name] = refusal
            else:
                kept[name] = values[name]
                refusals.pop(name, None)
    return Setup.from_link(scene, kept), list(refusals.values())


def on_top(setup: Setup, keys: Mapping[str, object]) -> Setup:
    """What `keys` leave out stays as it is, but a preset or a ready lesson starts afresh."""
    if "lesson" in keys or SEALED in keys:
        return Setup.from_link(setup.scene, keys)
    changes = {key: each for key, each in keys.items() if key not in ASSIGNMENT_KEYS}
    if "preset" in changes:
        setup = from_defaults(setup, preset_values(setup.scene, changes.pop("preset")))
    assignment = assignments.read_assignment(setup.scene, keys, setup.assignment)
    return reassigned(edit(setup, changes).setup, assignment)


def reassigned(setup: Setup, assignment: Assignment) -> Setup:
    """A value that is no longer hidden goes back to its default, so that it is never revealed."""
    setup = setup.unvaried()
    if dropped := set(setup.assignment.hidden) - set(assignment.hidden):
        setup, _ = salvage(setup.scene, setup.without(dropped, setup.values()))
    return setup.assigned(assignment)
