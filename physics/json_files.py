"""JSON from outside, and the version of a stored format."""

import json
import re
from typing import Any

from physics.errors import InputError, quote
from physics.language import tr

# Far more than any file needs. Under Pyodide, `json.loads` of a few thousand opening brackets
# fills the browser's own stack, which no exception reports and Python does not survive.
DEEPEST = 20

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


class NewerVersionError(InputError):
    pass


def parse(text: str, **hooks: Any) -> object:
    """As `json.loads`, but any fault is an InputError."""
    depth = 0
    for match in _STRING_OR_BRACKET.finditer(text):
        depth += (match[0] in "[{") - (match[0] in "]}")
        if depth > DEEPEST:
            raise InputError("the file is damaged: its brackets are nested too deeply")
    try:
        return json.loads(text, parse_int=_whole, **hooks)
    except json.JSONDecodeError as error:
        raise InputError(
            "the file is cut short, damaged or not JSON, at line {line}, column {column}",
            line=error.lineno,
            column=error.colno,
        ) from None


def _whole(digits: str) -> float:
    """Python refuses a very long integer in words of its own; as a float, its reader does."""
    return int(digits) if len(digits) < 17 else float(digits)


def require_version(version: object, newest: int) -> None:
    if not isinstance(version, int | float) or version % 1 or version < 1:
        raise InputError(
            "the file is damaged: its version must be a whole number, not {value}",
            value=quote(version),
        )
    if version > newest:
        raise NewerVersionError(
            tr(
                "the file has format version {value}, from a newer Contact Lab; "
                "this one reads up to version {newest}",
                value=quote(version),
                newest=newest,
            )
        )
