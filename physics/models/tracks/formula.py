"""Reading a formula. Only what is listed here can appear in one; it is never run as code.

sum     = product {("+" | "-") product}
product = signed {("*" | "/") signed | power}
signed  = {"+" | "-"} power
power   = atom ["^" signed]
atom    = number | variable | constant | "(" sum ")" | "|" sum "|" | function argument
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from physics.errors import InputError, quote
from physics.language import any_of, trc
from physics.models.tracks.expression import (
    CHOICES,
    FUNCTIONS,
    PI,
    Call,
    Chain,
    E,
    Node,
    Numeral,
    Symbol,
)
from physics.models.tracks.formula_tokens import Token, settle_comma, tokenize

LONGEST_FORMULA = 1000  # characters
DEEPEST = 40  # brackets and powers within one another, well inside Python's limit on recursion

CONSTANTS = {"pi": PI, "π": PI, "e": E}
NAMES = (*CONSTANTS, *FUNCTIONS, *CHOICES)


class Phrase(NamedTuple):
    """A part of the formula, which is the tokens from `start` up to `end`."""

    node: Node
    start: int
    end: int


class OpenEnd(NamedTuple):
    """An argument, an exponent or a divisor, where a reader might take in more of what follows."""

    owner: str  # the function's name, "^" or "/"
    phrase: Phrase
    base: Node | None = None  # of an exponent


class Parsed(NamedTuple):
    tree: Node
    tokens: list[Token]
    factors: dict[int, Phrase]  # by the token that each starts at
    open_ends: list[OpenEnd]
    symbols: Mapping[str, Symbol]


def _chain(first: Node, rest: list[tuple[str, Node]]) -> Node:
    return Chain(first, tuple(rest)) if rest else first


class _Parser:
    def __init__(self, formula: str, variables: Collection[str]) -> None:
        self.symbols = CONSTANTS | {name: Symbol(name, is_variable=True) for name in variables}
        self.names = dict.fromkeys([*variables, *NAMES])
        self.tokens = tokenize(formula, self.names)
        self.index = self.depth = 0
        self.in_bars = False  # whether the next "|" after a value closes, rather than opens
        self.factors: dict[int, Phrase] = {}
        self.open_ends: list[OpenEnd] = []

    @property
    def next(self) -> Token:
        return self.tokens[self.index]

    def accept(self, *texts: str) -> str:
        """Pass over the next token and give its text, if it is one of `texts`."""
        text = self.next.text
        if text not in texts:
            return ""
        self.index += 1
        return text

    def lacks(self, wanted: str) -> InputError:
        slots = {"wanted": wanted, "character": self.next.at + 1}
        if not self.next.text:
            return InputError(
                "{parameter} formula needs {wanted}, but has its end at character {character}",
                "track",
                **slots,
            )
        return InputError(
            "{parameter} formula needs {wanted}, but has {found} at character {character}",
            "track",
            found=quote(self.next.text),
            **slots,
        )

    def sum(self) -> Node:
        first, rest = self.product(), []
        while sign := self.accept("+", "-"):
            rest.append((sign, self.product()))
        return _chain(first, rest)

    def product(self) -> Node:
        first, rest = self.signed().node, []
        while True:
            text = self.next.text
            if sign := self.accept("*", "/"):
                factor = self.signed()
                rest.append((sign, factor.node))
                if sign == "/":
                    self.open_ends.append(OpenEnd(sign, factor))
            elif text in self.names or text == "(" or (text == "|" and not self.in_bars):
                rest.append(("*", self.signed().node))
            elif self.next.number is not None:
                # "x2" could mean either.
                raise self.lacks(trc("what a formula needs", "* or ^ before a number"))
            else:
                return _chain(first, rest)

    def signed(self) -> Phrase:
        self.depth += 1
        if self.depth > DEEPEST:
            raise InputError(
                "{parameter} formula is nested more than {deepest} deep at character {character}",
                "track",
                character=self.next.at + 1,
                deepest=DEEPEST,
            )
        start, negative = self.index, False
        while sign := self.accept("+", "-"):
            negative ^= sign == "-"
        node, caret = self.atom(), self.next
        if self.accept("^"):
            is_raised, exponent = self.next.at == caret.at, self.signed()
            if not is_raised:  # it is plain where the exponent of x² ends
                self.open_ends.append(OpenEnd("^", exponent, node))
            node = _chain(node, [("^", exponent.node)])
        self.depth -= 1
        self.factors[start] = Phrase(Call("-", node) if negative else node, start, self.index)
        return self.factors[start]

    def atom(self) -> Node:
        token = self.next
        if token.number is not None:
            self.index += 1
            return Numeral(token.number)
        if self.accept(*self.symbols):
            return self.symbols[token.text]
        if self.accept("("):
            return self.enclosed(")")
        if self.accept("|"):
            return Call("abs", self.enclosed("|"))
        if self.accept(*FUNCTIONS):
            return self.call(token.text)
        if self.accept(*CHOICES):
            return self.choice(token.text)
        raise self.lacks(trc("what a formula needs", "a number, a variable or a function"))

    def enclosed(self, *closers: str) -> Node:
        outer, self.in_bars = self.in_bars, closers == ("|",)
        inner = self.sum()
        self.in_bars = outer
        if not self.accept(*closers):
            raise self.lacks(any_of(map(quote, closers)))
        return inner

    def call(self, function: str) -> Node:
        powers: list[tuple[str, Node]] = []
        if self.accept("^"):  # sin²x
            power = self.next.number
            if power is None or power <= 0:  # sin⁻¹ could be the inverse or the reciprocal
                raise self.lacks(
                    trc("what a formula needs", "a positive power after a function's name")
                )
            powers.append(("^", Numeral(power)))
            self.index += 1
        if self.accept("("):
            argument = self.enclosed(")")
        else:  # sin 2x
            first, rest = self.signed(), []
            while self.next.text in self.symbols:
                rest.append(("*", self.signed().node))
            argument = _chain(first.node, rest)
            self.open_ends.append(OpenEnd(function, Phrase(argument, first.start, self.index)))
        return _chain(Call(function, argument), powers)

    def choice(self, name: str) -> Node:
        if not self.accept("("):
            raise self.lacks("'('")
        settle_comma(self.tokens, self.index)
        first, rest = self.enclosed(",", ";"), []
        while self.tokens[self.index - 1].text != ")":
            rest.append((name, self.enclosed(")", ",", ";")))
        return _chain(first, rest)


def parse(formula: str, variables: Collection[str] = ("x",)) -> Parsed:
    """The text by the grammar alone, or an InputError that says where it goes wrong."""
    parser = _Parser(formula, variables)
    tree = parser.sum()
    if parser.next.text:
        raise parser.lacks(trc("what a formula needs", "an operator"))
    return Parsed(tree, parser.tokens, parser.factors, parser.open_ends, parser.symbols)
