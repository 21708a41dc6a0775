"""Which parameters a sweep can vary, and the values that it gives one."""

import math
from collections.abc import Sequence
from dataclasses import replace

from physics.errors import InputError, quote
from physics.lab.protocol.trials import SweepOffer
from physics.language import with_unit
from physics.parameters.sets import Limits, overlaps, split_name
from physics.parameters.specs import Each, Number, read_number
from physics.scenes import scene_type
from physics.setups.setup import Setup, edit

USUAL_COUNT, MOST_COUNT = 10, 50  # trials in a sweep
STEP_DIGITS = 3  # a value is rounded to this many digits of the step to its neighbour


def _variables(setup: Setup) -> dict[str, Number]:
    """The numbers that the user could set by hand, with those that the scene suggests first."""
    params, assignment = setup.params, setup.assignment
    names = params.names() if assignment.sweep else []
    suggested = [name for name in scene_type(setup.scene).results.plots if name in names]
    controls = assignment.controls and [*map(params.shown_as, assignment.controls)]
    found = {}
    for name in dict.fromkeys([*suggested, *names]):
        spec, (whole, _) = params.spec(name), split_name(name)
        item = spec.item if isinstance(spec, Each) else spec
        offered = controls is None or name in controls or whole in controls
        free = offered and not overlaps(name, assignment.locked) and params.applies(whole)
        if free and isinstance(item, Number):
            found[name] = item
    return found


def offers(setup: Setup, limits: Limits) -> list[SweepOffer]:
    """`limits` are those that the controls show."""
    found: list[SweepOffer] = []
    usual = scene_type(setup.scene).results.sweeps
    for name, spec in _variables(setup).items():
        if isinstance(own := setup.value(name), tuple) and len(set(own)) > 1:
            continue  # one value for all of the bodies would be another set-up
        first, last = limits.get(name, (spec.low, spec.high))
        count = USUAL_COUNT
        if ends := usual.get(name) or usual.get(split_name(name)[0]):
            first, last = ends
        elif spec.whole:
            first = min(max(first, 1), last)
            count = min(max(int(last - first) + 1, 2), MOST_COUNT)
        elif first < 0 and spec.unit in ("m", "m/s"):  # most of its range is far from the scene
            first = min(read_number(setup.value(name)) or 0.0, last - 1)
            last = first + 1
            count += 1
        elif not spec.log:  # at the low end there is often nothing to see
            first = 0 if first < 0 < last else first  # the other side, as of an angle, mirrors it
            first += (last - first) / count
        first, last = float(f"{first:.12g}"), float(f"{last:.12g}")
        heading = with_unit(spec.label, spec.unit)
        found.append(SweepOffer(name, heading, first, last, count, spec.log))
    return found


def values_of(
    setup: Setup, name: str, typed_ends: Sequence[object], typed_count: object, logarithmic: bool
) -> list[float]:
    """Or an InputError. Whole numbers may be fewer than were asked for, as none comes twice."""
    if (spec := _variables(setup).get(name)) is None:
        raise InputError("a sweep cannot vary {name} here", name=quote(name))
    count = read_number(typed_count)
    if count is None or count % 1 or not 2 <= count <= MOST_COUNT:
        raise InputError(
            "a sweep has from 2 to {most} trials, not {value}",
            most=MOST_COUNT,
            value=quote(typed_count),
        )
    ends = []
    for typed in typed_ends:
        edit(setup, {name: typed})  # refuses with the range that holds in this set-up
        ends.append(replace(spec, optional=False).read(name, typed) or 0.0)
    first, last = ends
    if first == last:
        raise InputError("a sweep needs two different ends")
    if logarithmic and min(first, last) <= 0:
        raise InputError("a logarithmic sweep needs both ends above zero")
    values = _spaced(first, last, int(count), logarithmic)
    return list(dict.fromkeys(map(round, values) if spec.whole else values))


def between(first: float, last: float, share: float, logarithmic: bool) -> float:
    return first ** (1 - share) * last**share if logarithmic else first + share * (last - first)


def _spaced(first: float, last: float, count: int, logarithmic: bool) -> list[float]:
    """Those between the ends are rounded, so that the table shows the value that was run."""
    values, before = [first], first
    for index in range(1, count - 1):
        value = between(first, last, index / (count - 1), logarithmic)
        if step := min(abs(value - before), abs(last - value)):
            values.append(round(value, STEP_DIGITS - 1 - math.floor(math.log10(step))) + 0.0)
        before = value
    return [*values, last]
