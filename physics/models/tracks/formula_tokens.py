"""Splitting a formula, as people type it, into numbers, known names and signs."""

import re
from collections.abc import Collection
from typing import NamedTuple

from physics.errors import InputError, quote

_SIGNS = str.maketrans("−–×·⋅∗÷[]{}’′", "--****/()()''")
_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_HEAD = re.compile(r"\s*(y|[fhy]\s*\(\s*x\s*\))\s*=", re.IGNORECASE)
_LETTER = r"[^\W\d⁰¹²³⁴⁵⁶⁷⁸⁹]"
# MARKED stands for the variables that have a digit or a prime in their names, such as v1'.
_TOKEN = (
    r"(?P<number>(?:[0-9]+(?:[.,][0-9]+|\.)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?)"
    r"|(?P<raised>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+)"
    rf"|(?P<word>(?i:log10|log2(?=\s*\()|{_LETTER}*?(?:MARKED)(?![0-9']))|{_LETTER}+)"
    r"|(?P<sign>\*\*|[-+*/^(),;|√])"
    r"|\S"
)


class Token(NamedTuple):
    text: str  # "" at the end of the formula
    at: int  # the index of its first character
    number: float | None = None


def _names(word: str, at: int, known: Collection[str]) -> list[Token]:
    """Names may be run together, as in "xsinx". Case matters only where it tells two apart."""
    found, done = [], 0
    while done < len(word):
        fitting = (n for n in known if word.startswith(n, done) or word.lower().startswith(n, done))
        name = max(fitting, key=lambda n: (len(n), word.startswith(n, done)), default="")
        if not name:
            raise InputError(
                "{parameter} formula has the unknown name {name} at character {character}; "
                "it may use {known}",
                "track",
                character=at + 1,
                name=quote(word),
                known=", ".join(known),
            )
        found.append(Token(name, at + done))
        done += len(name)
    return found


def tokenize(formula: str, known: Collection[str]) -> list[Token]:
    head = _HEAD.match(formula)
    tokens: list[Token] = []
    marked = [re.escape(n) for n in known if re.search(r"[\d']", n) and not n.startswith("log")]
    pattern = re.compile(_TOKEN.replace("MARKED", "|".join(marked) or "(?!)"))
    for match in pattern.finditer(formula.translate(_SIGNS), head.end() if head else 0):
        text, at = match.group(), match.start()
        if match.lastgroup == "number":
            tokens.append(Token(text, at, float(text.replace(",", "."))))
        elif match.lastgroup == "raised":
            tokens += Token("^", at), Token(text, at, float(text.translate(_RAISED)))
        elif match.lastgroup == "word":
            tokens += _names(text, at, known)
        elif match.lastgroup == "sign":
            tokens.append(Token({"**": "^", "√": "sqrt"}.get(text, text), at))
        else:
            raise InputError(
                "{parameter} formula cannot use {sign} at character {character}",
                "track",
                character=at + 1,
                sign=quote(text),
            )
    return [*tokens, Token("", len(formula))]


def settle_comma(tokens: list[Token], start: int) -> None:
    """Decide whether "1,2" is one number or two, among arguments that begin at `start`.

    It is one if something else separates the arguments, and two if nothing else could.
    """
    depth, doubtful = 0, []
    for index in range(start, len(tokens)):
        text = tokens[index].text
        depth += (text == "(") - (text == ")")
        if depth < 0:
            break
        if depth == 0 and text in (",", ";"):
            return
        if depth == 0 and "," in text:
            doubtful.append(index)
    if len(doubtful) > 1:
        raise InputError(
            "{parameter} formula has an ambiguous comma at character {character}; "
            "put a semicolon between the arguments",
            "track",
            character=tokens[doubtful[0]].at + 1,
        )
    for index in doubtful:
        text, at, _ = tokens[index]
        a, b = text.split(",")
        comma = at + len(a)
        parts = Token(a, at, float(a)), Token(",", comma), Token(b, comma + 1, float(b))
        tokens[index : index + 1] = parts
