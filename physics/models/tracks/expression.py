"""A formula as a tree, and the function that a tree stands for in a given arithmetic."""

import math
import operator
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar

N = TypeVar("N")  # a kind of number
Formula: TypeAlias = Callable[[float], float]


@dataclass(frozen=True)
class Numeral:
    value: float


@dataclass(frozen=True)
class Symbol:
    name: str
    is_variable: bool = False  # or else it is "pi" or "e"


@dataclass(frozen=True)
class Call:
    function: str  # "-" negates
    argument: "Node"


@dataclass(frozen=True)
class Chain:
    """Operations of one rank, done from left to right: + and -, * and /, ^, min, or max."""

    first: "Node"
    rest: tuple[tuple[str, "Node"], ...]

    @property
    def operation(self) -> str:
        """The first, which tells the rank."""
        name, _ = self.rest[0]
        return name

    @property
    def operands(self) -> list["Node"]:
        return [self.first, *[operand for _, operand in self.rest]]


Node: TypeAlias = Numeral | Symbol | Call | Chain
X, PI, E = Symbol("x", is_variable=True), Symbol("pi"), Symbol("e")


def walk(node: Node) -> Iterator[Node]:
    """Every part of a formula, each after its own parts."""
    if isinstance(node, Call):
        yield from walk(node.argument)
    elif isinstance(node, Chain):
        for operand in node.operands:
            yield from walk(operand)
    yield node


def varies(node: Node) -> bool:
    return any(isinstance(part, Symbol) and part.is_variable for part in walk(node))


@dataclass(frozen=True)
class Arithmetic(Generic[N]):
    number: Callable[[float], N]
    constants: Mapping[str, N]
    functions: Mapping[str, Callable[[N], N]]
    operations: Mapping[str, Callable[[N, N], N]]

    def function_of(self, node: Node) -> Callable[[N], N]:
        """Of x. Any other variable has its value among the `constants`."""
        if node == X:
            return lambda x: x
        if isinstance(node, Numeral | Symbol):
            value = (
                self.constants[node.name] if isinstance(node, Symbol) else self.number(node.value)
            )
            return lambda _: value
        if isinstance(node, Call):
            outer, inner = self.functions[node.function], self.function_of(node.argument)
            return lambda x: outer(inner(x))
        first = self.function_of(node.first)
        rest = [(self.operations[name], self.function_of(each)) for name, each in node.rest]

        def chained(x: N) -> N:
            value = first(x)
            for operation, operand in rest:
                value = operation(value, operand(x))
            return value

        return chained


# Python raises an error where IEEE 754 overflows to an infinity, which 1/cosh(x) needs.


def _overflowing(function: Formula, odd: bool = False) -> Formula:
    def extended(x: float) -> float:
        try:
            return function(x)
        except OverflowError:
            return -math.inf if odd and x < 0 else math.inf

    return extended


def _power(base: float, exponent: float) -> float:
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return -math.inf if base < 0 and exponent % 2 else math.inf


FUNCTIONS: dict[str, Formula] = {
    "sin": math.sin,
    "cos": math.cos,
    "tan": math.tan,
    "asin": math.asin,
    "acos": math.acos,
    "atan": math.atan,
    "arcsin": math.asin,
    "arccos": math.acos,
    "arctan": math.atan,
    "sinh": _overflowing(math.sinh, odd=True),
    "cosh": _overflowing(math.cosh),
    "tanh": math.tanh,
    "exp": _overflowing(math.exp),
    "ln": math.log,
    "log": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "sqrt": math.sqrt,
    "cbrt": math.cbrt,
    "abs": abs,
}
FOUR_OPERATIONS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
CHOICES = ("min", "max")
ROOTS = ("sqrt", "cbrt")
FLOATS = Arithmetic[float](
    float,
    {"pi": math.pi, "e": math.e},
    {**FUNCTIONS, "-": operator.neg},
    {**FOUR_OPERATIONS, "^": _power, "min": min, "max": max},
)


def in_floats(node: Node) -> Formula:
    """The function, which gives NaN where it is undefined."""
    function = FLOATS.function_of(node)

    def total(x: float) -> float:
        try:
            return function(x)
        except (ValueError, ZeroDivisionError):
            return math.nan

    return total
