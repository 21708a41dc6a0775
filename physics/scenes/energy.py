"""Energy as the page shows it: from a zero that can be moved, and as stacked bars."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal, NamedTuple, TypeAlias

from physics.language import tr
from physics.parameters.sets import Parameters
from physics.parameters.specs import Number, Toggle
from physics.scenes.dashboard import Readout

FARTHEST_ZERO = 1000.0  # m
HEADROOM = 1.12  # the scale's length, in energies at the start, until a hand adds more than that

Form: TypeAlias = Literal["kinetic", "spin", "potential", "heat"]


@dataclass(frozen=True)
class ViewOptions(Parameters):
    """Those that every scene has. A scene's own options derive from it."""

    # Those that only say where one looks. Changing them is no step for Undo.
    viewpoint: ClassVar[tuple[str, ...]] = ()
    # The switches that a lesson with a hidden value keeps, since they show only the motion.
    kinematic: ClassVar[tuple[str, ...]] = ()

    show_energy: bool = Toggle(
        tr("Energy bars"),
        tr("The energy's forms, stacked, and the line at which potential energy is zero."),
        group=tr("Energy"),
    ).default(True)
    potential_zero: float | None = Number(
        tr("Zero of potential energy"),
        tr("The height from which the page counts it. Leave it empty for the lowest point."),
        unit="m",
        low=-FARTHEST_ZERO,
        high=FARTHEST_ZERO,
        reach=8,
        optional=True,
        group=tr("Energy"),
    ).default(None)


class Datum(NamedTuple):
    """How a model counts the potential energy of gravity."""

    height: float  # m, at which it is zero
    weight: float  # N, of all that moves


class Part(NamedTuple):
    form: Form
    label: str
    joules: float


class Bar(NamedTuple):
    """`start` and `end` are shares of the scale. Where bars would overlap, each has a `lane` of
    half the width: the first for what is negative, and the second for what climbs back from it."""

    form: Form
    start: float
    end: float
    lane: Literal["whole", "first", "second"]


class EnergyBars(NamedTuple):
    bars: Sequence[Bar]
    zero: float  # share of the scale
    total: float
    readouts: Sequence[Readout]  # one for each bar, and then their total


def stacked(parts: Sequence[Part], initial: float, shift: float) -> EnergyBars:
    """`initial` is the model's energy at the start, and `shift` what the moved zero takes off its
    potential energy, both in J. The scale rests on those, so it stands still during a run."""
    total = sum(part.joules for part in parts)
    debt = sum(part.joules for part in parts if part.joules < 0)
    low = min(0.0, -shift, debt)
    high = max(0.0, HEADROOM * initial - shift, total)
    span = high - low or 1.0
    reach = max(high, -low, 1e-9) if high or low else 1.0
    decimals = max(2 - math.floor(math.log10(reach)), 2 if reach < 100 else 1)

    def share(joules: float) -> float:
        return round(1000 * (joules - low) / span) / 1000

    bars, level, split = [], debt, share(debt) < share(0)
    for form, _, joules in parts:
        if joules < 0:
            bars.append(Bar(form, share(joules), share(0), "first"))
        else:
            start, level = level, level + joules
            bars.append(Bar(form, share(start), share(level), "second" if split else "whole"))
    named = [*((label, joules) for _, label, joules in parts), (tr("Total"), total)]
    readouts = [Readout(label, round(each, decimals) + 0.0, "J", decimals) for label, each in named]
    return EnergyBars(bars, share(0), share(total), readouts)
