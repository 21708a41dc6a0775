"""A formula's value in each row of a table, and its unit."""

import math
from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from physics.book.trials import StoredColumn
from physics.errors import InputError, quote
from physics.lab.tools.trials.columns import TrialColumn
from physics.lab.tools.trials.units import product
from physics.models.tracks.ambiguity import interpretations
from physics.models.tracks.expression import FLOATS, Arithmetic, Node, Symbol, walk

LONGEST_FORMULA = 200  # characters
# The power to which a function raises its argument's unit. The others give a pure number.
UNIT_POWERS = {"-": 1, "abs": 1, "sqrt": 1 / 2, "cbrt": 1 / 3}


class Quantity(NamedTuple):
    """An empty cell is NaN. One more ends every column, so only a constant ends in a number."""

    values: Sequence[float]
    unit: str = ""

    @property
    def is_constant(self) -> bool:
        return not math.isnan(self.values[-1])


def read_formula(text: str, symbols: Collection[str]) -> tuple[Node, set[str]]:
    """With the symbols that it uses. One that people read in two ways, as v^2/2g, is refused."""
    if len(text) > LONGEST_FORMULA:
        raise InputError("a formula has at most {most} characters", most=LONGEST_FORMULA)
    tree, doubts = next(interpretations(text, symbols))
    for taken, other, _ in doubts:
        raise InputError(
            "the formula can be read in two ways: write {one} or {other}", one=other, other=taken
        )
    return tree, {part.name for part in walk(tree) if isinstance(part, Symbol) and part.is_variable}


def evaluate(stored: StoredColumn, columns: Sequence[TrialColumn]) -> Quantity:
    def constant(value: float) -> Quantity:
        return Quantity([value] * (len(columns[0].entries) + 1))

    symbols = {name: constant(value) for name, value in FLOATS.constants.items()}
    by_name, uses = {each.name: each for each in columns}, stored.get("uses", {})
    for symbol, name in uses.items():
        symbols[symbol] = constant(math.nan)  # if its column has gone; e must not turn into 2.718
        if column := by_name.get(name):
            values = [math.nan if each is None else each for each in [*column.numbers, None]]
            symbols[symbol] = Quantity(values, column.shown_unit)
    tree, _ = read_formula(stored["formula"], uses)
    functions = {name: partial(_call, name) for name in FLOATS.functions}
    operations = {name: partial(_operate, name) for name in FLOATS.operations}
    function = Arithmetic(constant, symbols, functions, operations).function_of(tree)
    result = function(symbols.get("x", constant(math.nan)))
    return Quantity(result.values[:-1], result.unit)


def _call(name: str, argument: Quantity) -> Quantity:
    values, unit = argument
    if unit == "°" and name in ("sin", "cos", "tan"):
        values = [*map(math.radians, values)]
    unit = product((unit, UNIT_POWERS.get(name, 0)))
    return Quantity(_by_row(FLOATS.functions[name], values), unit)


def _operate(name: str, left: Quantity, right: Quantity) -> Quantity:
    if name in ("*", "/"):
        unit = product((left.unit, 1), (right.unit, 1 if name == "*" else -1))
    elif name == "^":
        if left.unit and not abs(right.values[-1]) < 100:
            raise InputError(
                "the power of a value in {unit} must be a plain number", unit=left.unit
            )
        unit = left.unit and product((left.unit, right.values[-1]))
    elif left.is_constant or right.is_constant or not product((left.unit, 1), (right.unit, -1)):
        unit = left.unit or right.unit  # a constant, as in h + 0.2, is in the other's unit
    else:
        raise InputError(
            "the formula adds or compares values in different units: {one} and {other}",
            one=quote(left.unit or "1"),
            other=quote(right.unit or "1"),
        )
    return Quantity(_by_row(FLOATS.operations[name], left.values, right.values), unit)


def _by_row(function: Callable[..., float], *columns: Sequence[float]) -> list[float]:
    def value(*arguments: float) -> float:
        try:
            return math.nan if any(map(math.isnan, arguments)) else function(*arguments)
        except (ValueError, ZeroDivisionError):
            return math.nan

    return [*map(value, *columns)]
