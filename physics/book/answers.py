"""The quantity that a lesson asks for: its true value, and a student's answer as they typed it."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from physics.book.homework import TypedAnswer
from physics.errors import InputError, quote
from physics.language import joined, number
from physics.models.base import finish
from physics.parameters.specs import read_number
from physics.scenes import scene_type
from physics.setups.setup import Setup

LONGEST_ANSWER = 100  # characters in each box
_PREFIXES = {"": 1.0, "k": 1e3, "c": 1e-2, "m": 1e-3, "μ": 1e-6, "u": 1e-6}
_SYNONYMS = {"N/kg": "m/s2", "Ns": "kgm/s", "deg": "°"}
_AMOUNT = re.compile(r"([+-]?[\d.,]+(?:[eE][+-]?\d\d?)?)([^\d.,eE].*)?")
# Such as "5 4", "5.4(2)" and "10²", which would read as one number once they are made plain.
_RUN_TOGETHER = re.compile(r"\d([\s()^*·⋅]+\d|[⁰¹²³⁴-⁹])")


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


class Answer(NamedTuple):
    value: float
    uncertainty: float | None

    def worded(self) -> str:
        return joined(" ± ", (number(each, ".6g") for each in self if each is not None))


def read_answer(typed: TypedAnswer, unit: str) -> Answer:
    """Such as "g = (5,4 ± 0,2) m/s²", in one box or in two. A unit may have another prefix."""
    text = " ± ".join(filter(str.strip, (typed["value"], typed["uncertainty"])))
    unreadable = InputError("{value} is not one number with its uncertainty", value=quote(text))
    right_side = re.sub(r"\s*[x×*·]\s*10(\^|(?=[⁻⁰¹²³⁴-⁹]))", "e", re.split("[=≈]", text)[-1])
    if not typed["value"].strip() or _RUN_TOGETHER.search(right_side):
        raise unreadable
    amounts = [_AMOUNT.fullmatch(each) for each in re.split(r"(?:±|\+/?-)+", _plain(right_side))]
    numbers = [read_number(each[1]) if each else None for each in amounts]
    units = [each[2] or "" for each in amounts if each]
    match numbers, units:
        case [float(value)], [own]:
            return Answer(value * _factor(own, unit), None)
        case [float(value), float(error)], [own, "%"]:
            value *= _factor(own, unit)
            return Answer(value, abs(value * error) / 100)
        case [float(value), float(error)], [own, last]:
            return Answer(
                value * _factor(own or last, unit), abs(error) * _factor(last or own, unit)
            )
    raise unreadable


def _plain(text: str) -> str:
    """One spelling for m/s², m/s^2 and m·s⁻²."""
    text = re.sub(r"[\s()^*·⋅]", "", unicodedata.normalize("NFKC", text)).replace("−", "-")
    return text.replace("s-1", "/s").replace("s-2", "/s2")


def _factor(typed: str, unit: str) -> float:
    """From a typed unit to the lesson's."""
    given, wanted = (_SYNONYMS.get(each, each) for each in (typed, _plain(unit)))
    if given in ("", wanted):
        return 1.0
    if given == "%" and not wanted:
        return 0.01
    for prefix, size in _PREFIXES.items():
        # A prefix scales the first symbol, unless that is raised to a power.
        if base := re.fullmatch(rf"{prefix}([A-Za-z]+(/.*)?)", wanted):
            for other, other_size in _PREFIXES.items():
                if given == other + base[1]:
                    return other_size / size
    if not unit:
        raise InputError("the answer is a plain number, without {value}", value=quote(typed))
    raise InputError("give the answer in {unit}, not in {value}", unit=unit, value=quote(typed))
