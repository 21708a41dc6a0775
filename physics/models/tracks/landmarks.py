"""The places where a formula may do something that samples of its value would not show.

A spike, a step or a join comes from a function whose argument passes zero or turns back there:
exp(-10⁵(x - 1)²) is narrow, but its argument is a plain parabola. So the arguments are searched,
from the innermost outwards, each on samples that include the places found so far.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from physics.models.tracks import expression
from physics.models.tracks.expression import CHOICES, ROOTS, Call, Chain, Formula, Node, Numeral
from physics.numerics.roots import find_minimum, find_root

TOUCH = 1e-14  # an argument that turns back this near to zero has reached it
FLAT = 1e-12  # of a value; a smaller dip between samples is rounding
CLOSEST = 1e-13  # m; how closely a turn is located
MOST_WORK = 1_000_000  # evaluations of one part of a formula, which is under a second


class Landmarks(NamedTuple):
    places: list[float]  # m
    joins: list[float]  # m; those of the places where it changes from one smooth curve to another


class _OutOfWorkError(Exception):
    pass


def _rounded(x: float, miss: Formula) -> float:
    """People put joins at round numbers."""
    return min(round(x, 9) + 0.0, round(x, 12) + 0.0, x, key=lambda near: abs(miss(near)))


def _zero(function: Formula, a: float, b: float) -> float:
    return _rounded(find_root(function, a, b, function(a), function(b), 1e-17), function)


def _zeros(function: Formula, xs: Sequence[float]) -> Iterator[float]:
    for (a, first), (b, last) in pairwise((x, function(x)) for x in xs):
        if (first < 0 <= last or last < 0 <= first) and math.isfinite(first - last):
            yield _zero(function, a, b)


def _turns(function: Formula, xs: Sequence[float]) -> Iterator[float]:
    """Its least and greatest values. One in the first or last interval shows in no sample."""
    values = list(map(function, xs))
    for sign in (1, -1):

        def signed(x: float, sign: int = sign) -> float:
            return sign * function(x)

        heights = [math.inf, *[sign * value for value in values], math.inf]
        for n in range(len(xs)):
            before, here, after = heights[n : n + 3]
            if before > here <= after and max(before, after) - here > FLAT * abs(here):
                a, b = xs[max(n - 1, 0)], xs[min(n + 1, len(xs) - 1)]
                x = _rounded(find_minimum(signed, a, b, CLOSEST), function)
                if signed(x) <= here and xs[0] + 1e3 * CLOSEST < x < xs[-1] - 1e3 * CLOSEST:
                    yield x


def _switches(
    options: list[Formula], choose: Callable[[list[float]], float], xs: Sequence[float]
) -> Iterator[float]:
    """Where min or max passes from one of its arguments to another."""

    def chosen(x: float) -> Formula:
        values = [option(x) for option in options]
        return options[values.index(choose(values))]

    for (a, first), (b, last) in pairwise((x, chosen(x)) for x in xs):
        if first is not last:

            def lead(x: float, first: Formula = first, last: Formula = last) -> float:
                return first(x) - last(x)

            if lead(a) * lead(b) <= 0:
                yield _zero(lead, a, b)


def _arguments(node: Node) -> list[tuple[Node, bool]]:
    """What the node bends, each with whether the node has a corner or a cusp where that is zero."""
    if isinstance(node, Call) and node.function != "-":
        return [(node.argument, node.function in ("abs", *ROOTS))]
    if not isinstance(node, Chain):
        return []
    if node.operation == "^":
        base, exponent = node.operands
        is_whole = isinstance(exponent, Numeral) and exponent.value.is_integer()
        return [(base, not is_whole), (exponent, False)]
    if node.operation in CHOICES:
        return [(Chain(a, (("-", b),)), False) for a, b in pairwise(node.operands)]
    return [(operand, False) for sign, operand in node.rest if sign == "/"]


def landmarks(tree: Node, samples: Sequence[float]) -> Landmarks:
    """Those between the first and the last of `samples`; or as many as `MOST_WORK` finds."""
    places, joins, work = set[float](), set[float](), 0

    def metered(node: Node) -> Formula:
        function, size = expression.in_floats(node), len(list(expression.walk(node)))

        def counted(x: float) -> float:
            nonlocal work
            work += size
            if work > MOST_WORK:
                raise _OutOfWorkError
            return function(x)

        return counted

    def known() -> list[float]:
        return sorted({*samples, *places, *joins})

    try:
        for node in dict.fromkeys(expression.walk(tree)):
            for argument, breaks in _arguments(node):
                if expression.varies(argument):
                    function = metered(argument)
                    turns = list(_turns(function, known()))
                    places.update(turns)
                    (joins if breaks else places).update(_zeros(function, known()))
                    joins.update(x for x in turns if breaks and abs(function(x)) < TOUCH)
            if isinstance(node, Chain) and node.operation in CHOICES:
                options = list(map(metered, node.operands))
                joins.update(_switches(options, min if node.operation == "min" else max, known()))
    except _OutOfWorkError:
        pass
    return Landmarks(sorted(places | joins), sorted(joins))
