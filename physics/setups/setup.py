"""A set-up is a value. One function edits it, for the page, scripts and the command line alike."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from enum import Enum, auto
from typing import Any, NamedTuple
from zlib import crc32

from physics.errors import InputError
from physics.models.base import AnyModel
from physics.parameters.sets import Parameters, overlaps, require_known, split_name
from physics.parameters.specs import Each, Spec, one_of
from physics.scenes import scene_type
from physics.scenes.assignments import Assignment
from physics.scenes.energy import ViewOptions
from physics.setups.assignments import (
    ASSIGNMENT_KEYS,
    read_assignment,
    ready_lesson,
    specs_of,
    wording_id,
)
from physics.setups.seal import SEALED, unseal_values
from physics.simulation.stepping import AnyMoment

# Derived parameters that are locked with another, but are younger than the keys of stored work.
LATER_SYNONYMS = {"ball": ("height",)}


class Setup(NamedTuple):
    scene: str
    params: Parameters
    options: ViewOptions  # of the view, with no effect on the physics
    assignment: Assignment = Assignment()

    @classmethod
    def from_values(cls, scene: object, values: Mapping[str, object]) -> "Setup":
        """The defaults for all but `values`, which holds parameters and view options alike."""
        found = scene_type(scene)
        params, options = split_values(found.name, values)
        return cls(
            found.name,
            found.model_type.parameters.from_values(params),
            found.options_type.from_values(options),
        )

    @classmethod
    def from_preset(cls, scene: object, preset: object) -> "Setup":
        return cls.from_values(scene, preset_values(scene, preset))

    @classmethod
    def from_link(cls, scene: object, values: Mapping[str, object]) -> "Setup":
        """As `from_values`, but with an assignment's keys too. The values apply on top of the
        `preset` or the ready `lesson`, if one is named."""
        name = scene_type(scene).name
        if SEALED in values:
            return _unsealed(name, values)
        assignment = read_assignment(name, values)
        others = {key: each for key, each in values.items() if key not in ASSIGNMENT_KEYS}
        preset = others.pop("preset", None)

        def build(given: Mapping[str, object]) -> Setup:
            if preset is not None:
                return edit(cls.from_preset(name, preset), given).setup
            if not assignment.lesson:
                return cls.from_values(name, given)
            start = cls.starting(name, assignment)
            params, options = split_values(name, given)
            return cls(name, start.params.changed(params), start.options.changed(options))

        shown = {key: each for key, each in others.items() if not overlaps(key, assignment.hidden)}
        with _keeping_secrets(assignment, lambda: build(shown), given=others):
            setup = build(others)
        return setup.assigned(assignment)

    def assigned(self, assignment: Assignment) -> "Setup":
        """With this assignment, or an InputError if that names a body or a range that cannot be."""
        for name in *assignment.locked, *(assignment.controls or ()), assignment.answer:
            if self.params.has(name):
                self.params.require_body(name)
        for name, *ends in assignment.varied:
            moved = name, self.params.stands_for.get(name, "")
            at_ends = (self.without(moved, self.params.changed({name: e}).values()) for e in ends)
            if any(others != self.without(moved, self.params.values()) for others in at_ends):
                raise InputError("{parameter} cannot vary so far without moving other values", name)
        return self._replace(assignment=assignment).unvaried()

    def unvaried(self) -> "Setup":
        """With no student's own values, as links and books hold it: each is at its lowest."""
        lowest = {name: low for name, low, _ in self.assignment.varied}
        return self._replace(params=self.params.changed(lowest)) if lowest else self

    @classmethod
    def starting(cls, scene: str, assignment: Assignment) -> "Setup":
        """With the values of the assignment's ready lesson, or else with the defaults."""
        values = ready_lesson(scene, assignment.lesson).values if assignment.lesson else {}
        return cls.from_values(scene, values)._replace(assignment=assignment)

    def specs(self) -> dict[str, Spec]:
        return specs_of(self.scene)

    def _owner(self, name: str) -> Parameters:
        return self.params if self.params.has(name) else self.options

    def spec(self, name: str) -> Spec:
        return self._owner(name).spec(name)

    def names(self) -> list[str]:
        """All that can be set now, each body's values included."""
        return [*self.params.names(), *self.options.names()]

    def labels(self) -> dict[str, str]:
        """What each control is called."""
        return {name: self.spec(name).label for name in self.names()}

    def values(self) -> dict[str, object]:
        """Every parameter and view option, a user's own functions included."""
        return {**self.params.values(), **self.options.values()}

    def value(self, name: str) -> Any:
        """Of a parameter or a view option, which may be a derived one."""
        return self._owner(name).value(name)

    def without(self, names: Collection[str], values: Mapping[str, Any]) -> dict[str, Any]:
        """The rest of `values`. Where one body's is taken from a list, the others' remain."""
        rest = {}
        for name, value in values.items():
            if not overlaps(name, names):
                rest[name] = value
            elif name not in names and (bodies := self.params.body_names(name)):
                items = value if isinstance(value, list | tuple) else [value] * len(bodies)
                rest |= self.without(names, dict(zip(bodies, items, strict=False)))
        return rest

    def shown(self, values: Mapping[str, Any]) -> dict[str, Any]:
        return self.without(self.assignment.hidden, values)

    def stated(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """As `shown`. The ball's y less its height is its radius, so with a length hidden, a value
        that another's control stands for is left out too."""
        hides_length = any(self.spec(name).unit == "m" for name in self.assignment.hidden)
        replaced = self.params.stands_for.values() if hides_length else ()
        return self.shown({name: each for name, each in values.items() if name not in replaced})

    def shown_values(self) -> dict[str, object]:
        return self.shown(self.values())

    def locked_values(self) -> dict[str, object]:
        return {name: self.value(name) for name in self.assignment.locked}

    def assignment_key(self) -> str:
        """Tells one lesson from another, for filing a student's work. Empty without one.

        It goes on from the lesson's id over what is locked and hidden, since other values make
        another lesson. Stored work is found by it, so the way that it is made never changes.
        """
        if not (assignment := self.assignment):
            return ""
        start = int(assignment.id or wording_id(self.scene, assignment.lesson), 16)
        unkeyed = LATER_SYNONYMS.get(self.scene, ())
        hidden = tuple(name for name in assignment.hidden if name not in unkeyed)
        values = self.unvaried().locked_values() | {n: ends for n, *ends in assignment.varied}
        locked = {name: each for name, each in values.items() if name not in unkeyed}
        return f"{crc32(f'{hidden!a}, {locked!a})'.encode(), start):08x}"

    def model(self) -> AnyModel:
        return scene_type(self.scene).model_type(self.params)


def _unsealed(scene: str, keys: Mapping[str, object]) -> Setup:
    """The keys beside the seal are edits, which its locks hold for."""
    beside = {key: each for key, each in keys.items() if key != SEALED and each is not None}
    controls = {"controls": beside.pop("controls")} if "controls" in beside else {}
    if refused := beside.keys() & {*ASSIGNMENT_KEYS, "preset"}:
        raise _locked(min(refused))
    return edit(Setup.from_link(scene, unseal_values(keys[SEALED]) | controls), beside).setup


def preset_values(scene: object, preset: object) -> Mapping[str, object]:
    presets = {each.id: each for each in scene_type(scene).presets}
    return presets[one_of(presets, "preset", preset)].values


def split_values(
    scene: str, values: Mapping[str, object]
) -> tuple[dict[str, object], dict[str, object]]:
    """The parameters and the view options among `values`. Any other name is refused."""
    require_known(values, specs_of(scene))
    options = scene_type(scene).options_type.specs()
    return (
        {name: value for name, value in values.items() if name not in options},
        {name: value for name, value in values.items() if name in options},
    )


class Effect(Enum):
    """What an edit does to a run that is under way."""

    NONE = auto()  # only the view changes
    MID_RUN = auto()  # it goes on under the new parameters
    RESTART = auto()


class Edited(NamedTuple):
    setup: Setup
    effect: Effect


def edit(
    setup: Setup,
    changes: Mapping[str, object],
    now: AnyMoment | None = None,
    *,
    dragged: bool = False,
) -> Edited:
    """`setup` with `changes`, or an InputError. `now` is where a run of it stands, if one does.

    An edit of the release or of a law restarts the run, and the scene may add consequences, as a
    new track brings its release. What is `dragged` on the scene has none, and never restarts.
    No edit changes a value that the assignment locks, by name or as a consequence.
    """
    _refuse_hidden(setup, changes)
    with _keeping_secrets(
        setup.assignment,
        lambda: _edit(Setup.from_values(setup.scene, setup.shown_values()), changes),
    ):
        edited = _edit(setup, changes, now, dragged)
    _refuse_locked(setup, edited.setup, changes)
    return edited


def from_defaults(setup: Setup, values: Mapping[str, object]) -> Setup:
    """The defaults for all but `values`, as for a preset. The assignment and what it locks stay."""
    _refuse_hidden(setup, values)
    locked = {n: each for n, each in setup.locked_values().items() if not setup.spec(n).derived}
    lists = (setup.spec(whole) for whole, number in map(split_name, locked) if number)
    locked |= {each.count: setup.value(each.count) for each in lists if isinstance(each, Each)}
    shown = {**setup.shown(locked), **values}
    with _keeping_secrets(setup.assignment, lambda: Setup.from_values(setup.scene, shown)):
        fresh = Setup.from_values(setup.scene, {**locked, **values})
    _refuse_locked(setup, fresh, values)
    return fresh._replace(assignment=setup.assignment)


def _edit(
    setup: Setup, changes: Mapping[str, object], now: AnyMoment | None = None, dragged: bool = False
) -> Edited:
    physical, visual = split_values(setup.scene, changes)
    options = setup.options.changed(visual)
    if not physical:
        return Edited(setup._replace(options=options), Effect.NONE)
    restarts = False
    if not dragged:
        further, restarts = scene_type(setup.scene).consequences(setup.params, physical, now)
        restarts |= any(setup.spec(name).restarts for name in physical)
        physical = {**further, **physical}
    edited = setup._replace(params=setup.params.changed(physical), options=options)
    return Edited(edited, Effect.RESTART if restarts else Effect.MID_RUN)


def _locked(name: str) -> InputError:
    return InputError("{parameter} is locked in this lesson", name)


def _refuse_hidden(setup: Setup, named: Mapping[str, object]) -> None:
    """Even at the value that it has, or a lucky guess would be told from a wrong one."""
    hidden = setup.assignment.hidden
    for name, value in named.items():
        # A user's function would be handed the bodies' constants.
        if overlaps(name, hidden) or (hidden and callable(value)):
            raise _locked(name)


def _refuse_locked(before: Setup, after: Setup, named: Collection[str]) -> None:
    locked, left = before.assignment.locked, after.names()
    if changed := [n for n in locked if n not in left or before.value(n) != after.value(n)]:
        raise _locked(next((name for name in changed if name in named), changed[0]))


@contextmanager
def _keeping_secrets(
    assignment: Assignment, without_hidden: Callable[[], object], given: Collection[str] = ()
) -> Iterator[None]:
    """A refusal may quote a hidden value, or a range that follows from one. It is safe only if the
    same attempt gets the same message with the defaults in place of the hidden values."""
    try:
        yield
    except InputError as refusal:
        at_fault = refusal.parameter or ""
        if not assignment.hidden or (at_fault in given and overlaps(at_fault, assignment.hidden)):
            raise  # a value that is refused is not the secret
        try:
            without_hidden()
        except InputError as other:
            if str(other) == str(refusal):
                raise
        raise InputError(
            "that does not go with a value that this lesson hides", refusal.parameter
        ) from None
