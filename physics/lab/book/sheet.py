"""The set-up that the sheet to hand in shows."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from physics.book.trials import TRIAL
from physics.errors import InputError
from physics.lab.session import Session
from physics.language import tr, trc
from physics.parameters.comparison import worded
from physics.parameters.sets import overlaps
from physics.setups.files import write_file
from physics.setups.links import SetupLink, link_of
from physics.setups.setup import Setup


class SheetSetup(NamedTuple):
    """What the trials ran with. If that is not the present set-up, `other` is its file."""

    conditions: Sequence[tuple[str, str]]
    link: SetupLink
    other: str


def sheet_setup(session: Session) -> SheetSetup:
    shown, *_ = setups = _setups(session)
    other = "" if shown is session.setup else write_file(shown)
    return SheetSetup(_conditions(setups), link_of(shown), other)


def _setups(session: Session) -> list[Setup]:
    """One that is true of the trials, and then one for each value that varies among them.

    The first is the present one, unless that differs from what all the trials share.
    """
    setup, trials = session.setup, session.book.all(TRIAL, session.subject).values()
    runs = [trial["values"] for trial in reversed(trials)]
    examples: dict[str, Mapping[str, object]] = {"": runs[0]} if runs else {}
    for values in runs:
        for name, value in values.items():
            if value != runs[0].get(name):
                examples.setdefault(name, values)
    found = []
    for values in examples.values():
        with suppress(InputError):  # the table says that it leaves a damaged trial out
            found.append(setup._replace(params=Setup.from_values(setup.scene, values).params))
    shared = setup.params.values().keys() - examples.keys()
    if not found or all(setup.value(name) == found[0].value(name) for name in shared):
        return [setup, *found]
    return [found[0], *found]


def _conditions(setups: Sequence[Setup]) -> list[tuple[str, str]]:
    """The label and the value of each parameter that matters: those on the first screen, those
    that the lesson shows or hides, and those that vary or are not at their defaults."""
    shown, *trials = setups
    params, assignment = shown.params, shown.assignment
    defaults, chosen = type(params)(), assignment.controls or ()
    rows: list[tuple[str, str]] = []
    for whole, declared in params.specs().items():
        if not params.applies(whole) or params.shown_as(whole) != whole:
            continue
        is_partly_hidden = whole not in assignment.hidden and overlaps(whole, assignment.hidden)
        matters = declared.featured or whole in chosen or is_partly_hidden
        for name in params.body_names(whole) if is_partly_hidden else [whole]:
            spec = params.spec(name)
            value, *others = (each.value(name) for each in trials or setups)
            if name in assignment.hidden:
                rows.append((spec.label, trc("value", "hidden")))
            elif any(other != value for other in others):
                rows.append((spec.label, tr("varies between trials")))
            elif matters or value != getattr(defaults, name):
                rows.append((spec.label, worded(spec, value)))
    return rows
