"""Where brackets are left out: how far an argument, an exponent or a divisor reaches.

The grammar ends each as soon as it can. Nobody means that by `sin pi*x`, and only some by `e^2x`.
Every other reading is the same text with brackets put in, so the grammar stays the one authority.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from itertools import islice, takewhile
from typing import NamedTuple

from physics.errors import InputError
from physics.models.tracks.expression import (
    CHOICES,
    FUNCTIONS,
    PI,
    ROOTS,
    E,
    Node,
    Numeral,
    varies,
    walk,
)
from physics.models.tracks.formula import OpenEnd, Parsed, parse

WAVES = ("sin", "cos")
# People write these of a bare number, as in √2*x. They seldom write sin 2 or exp 2.
OF_NUMBERS = (*ROOTS, "ln", "log", "log2", "log10")
MOST_DOUBTS = 3  # that are told at once


class Doubt(NamedTuple):
    """The whole formula, written so that one place in it has one reading."""

    taken: str
    other: str
    other_tree: Node


class Interpretation(NamedTuple):
    tree: Node
    doubts: list[Doubt]


class _Factor(NamedTuple):
    sign: str  # "*", "/", or "" where it just stands next to the one before
    varies: bool
    is_symbol: bool  # it starts with a variable, pi or e
    end: int


class _Reach(NamedTuple):
    """The token that an open end stops before, as it is taken and as it might be."""

    taken: int
    other: int


def _factors_from(parsed: Parsed, index: int) -> Iterator[_Factor]:
    """Those of a product, up to the next function: `sin x cos x` has only one reading."""
    while True:
        sign = parsed.tokens[index].text if parsed.tokens[index].text in ("*", "/") else ""
        phrase = parsed.factors.get(index + len(sign))
        if phrase is None:
            return
        words = (token.text for token in parsed.tokens[phrase.start : phrase.end])
        first = next(word for word in words if word not in ("+", "-"))
        if first in FUNCTIONS or first in CHOICES:
            return
        yield _Factor(sign, varies(phrase.node), first in parsed.symbols, phrase.end)
        index = phrase.end


def _past(parsed: Parsed, index: int, wanted: Callable[[_Factor], bool]) -> int:
    passed = takewhile(wanted, _factors_from(parsed, index))
    return max((factor.end for factor in passed), default=index)


def _past_constants(parsed: Parsed, index: int) -> int:
    return _past(parsed, index, lambda factor: not factor.varies)


def _past_x(parsed: Parsed, index: int) -> int | None:
    """The end of the first factor with x in it, and of the symbols that stand next to that."""
    found = next((factor for factor in _factors_from(parsed, index) if factor.varies), None)
    return found and _past(parsed, found.end, lambda each: each.is_symbol and not each.sign)


def _argument_reach(parsed: Parsed, open_end: OpenEnd) -> _Reach:
    function, (argument, start, end), _ = open_end
    if varies(argument):
        first = parsed.factors[start]
        if function in ROOTS and not varies(first.node):
            return _Reach(end, first.end)  # √2x
        return _Reach(end, _past_constants(parsed, end))  # sin x/2
    past_x = _past_x(parsed, end)
    if function in OF_NUMBERS:
        return _Reach(end, past_x or end)  # √2*x
    if past_x:
        further = _past_constants(parsed, past_x)  # sin pi*x/2
        return _Reach(past_x, further if further > past_x or function in WAVES else end)
    further = _past_constants(parsed, end)
    return _Reach(further if PI in walk(argument) else end, further)  # sin pi/6


def _exponent_reach(parsed: Parsed, open_end: OpenEnd) -> _Reach:
    _, (exponent, start, end), base = open_end
    after = parsed.tokens[end].text
    if base is None or base == PI or parsed.tokens[start].text == "(":
        return _Reach(end, end)
    if varies(exponent) or (exponent == Numeral(1) and after == "/" and varies(base)):
        return _Reach(end, _past_constants(parsed, end))  # e^-x^2/2, x^1/3
    if varies(base) or (after in ("*", "/") and base != E):
        return _Reach(end, end)  # x^2/4, 10^-3*x
    past_x = _past_x(parsed, end)
    return _Reach(end, _past_constants(parsed, past_x) if past_x else end)  # e^2x


def _reach(parsed: Parsed, open_end: OpenEnd) -> _Reach:
    if open_end.owner == "/":
        end = open_end.phrase.end
        return _Reach(end, _past(parsed, end, lambda factor: not factor.sign))  # 1/2x
    return (_exponent_reach if open_end.owner == "^" else _argument_reach)(parsed, open_end)


def _written(text: str, parsed: Parsed, ends: Mapping[int, int]) -> str:
    """The text, with the open ends of these numbers closed before these tokens."""
    marks = []
    for number, end in ends.items():
        owner, phrase, _ = parsed.open_ends[number]
        last = parsed.tokens[end - 1]
        if owner == "/" and end == phrase.end:
            marks.append((parsed.tokens[end].at, "*"))
        else:
            marks += (parsed.tokens[phrase.start].at, "("), (last.at + len(last.text), ")")
    for at, mark in sorted(marks, reverse=True):
        text = text[:at].rstrip() + mark + text[at:]
    return text


def _doubts(
    text: str, parsed: Parsed, reaches: list[_Reach], ends: Mapping[int, int], tree: Node
) -> Iterator[Doubt]:
    seen = [tree]
    for number, reach in enumerate(reaches):
        if reach.other == reach.taken:
            continue
        other = _written(text, parsed, {**ends, number: reach.other})
        if (other_tree := _tree(other, parsed)) and other_tree not in seen:
            seen.append(other_tree)
            yield Doubt(_written(text, parsed, {**ends, number: reach.taken}), other, other_tree)


def _tree(text: str, like: Parsed) -> Node | None:
    """None if the added brackets nest too deep, or shut in the comma between two arguments."""
    try:
        return parse(text, [name for name, each in like.symbols.items() if each.is_variable]).tree
    except InputError:
        return None


def interpretations(text: str, variables: Collection[str] = ("x",)) -> Iterator[Interpretation]:
    """The likeliest meaning; and then the grammar's own, if that is another."""
    parsed = parse(text, variables)
    likely = [_reach(parsed, open_end) for open_end in parsed.open_ends]
    literal = [open_end.phrase.end for open_end in parsed.open_ends]
    widened = {n: reach.taken for n, reach in enumerate(likely) if reach.taken != literal[n]}
    if widened and (tree := _tree(_written(text, parsed, widened), parsed)):
        doubts = _doubts(text, parsed, likely, widened, tree)
        yield Interpretation(tree, list(islice(doubts, MOST_DOUBTS)))
    narrow = [_Reach(literal[n], widened.get(n, reach.other)) for n, reach in enumerate(likely)]
    doubts = _doubts(text, parsed, narrow, {}, parsed.tree)
    yield Interpretation(parsed.tree, list(islice(doubts, MOST_DOUBTS)))
