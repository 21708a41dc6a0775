"""The quantity that a lesson asks for, and its true value."""

from functools import lru_cache
from typing import NamedTuple

from physics.errors import InputError
from physics.models.base import finish
from physics.scenes import scene_type
from physics.setups.setup import Setup


class Quantity(NamedTuple):
    label: str
    unit: str  # as the page shows it
    scale: float = 1.0  # how many of those make the model's unit


def quantities(setup: Setup) -> dict[str, Quantity]:
    """All that could be asked for, by name: the parameters that are numbers, and the results."""
    params = setup.params
    numbers = (name for name in params.names() if type(params.value(name)) in (int, float))
    found = {name: Quantity(params.spec(name).label, params.spec(name).unit) for name in numbers}
    for each in scene_type(setup.scene).results.specs:
        prefix, scale = ("µ", 1e6) if each.micro else ("", 1.0)
        found[each.name] = Quantity(each.label, prefix + each.unit, scale)
    return found


def asked_for(lesson: Setup) -> Quantity | None:
    return quantities(lesson).get(name) if (name := lesson.assignment.answer) else None


@lru_cache(maxsize=1)  # a result takes a run, which a class without own values shares
def true_value(setup: Setup) -> float:
    """Of the lesson's answer. A result is that of the exact release, with no scatter."""
    name = setup.assignment.answer
    if setup.params.has(name):
        value = setup.value(name)
    else:
        value = finish(scene_type(setup.scene).results.find(setup.model()))[name]
    if type(value) not in (int, float):
        raise InputError("with this set-up, the quantity to hand in is not one number")
    return float(value) * quantities(setup)[name].scale
