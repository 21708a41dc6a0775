"""The short symbols by which a formula calls a table's columns."""

import re
from collections.abc import Collection

from physics.models.tracks.formula import NAMES

_SYMBOL = re.compile(r"(?:[^\W\d²³]){1,12}[0-9]{0,2}'{0,3}")
# Where the usual letter is not the word's first. At the start vx is ux, since the probe reads vx.
_LETTERS = {
    "duration": "t",
    "force": "F",
    "length": "L",
    "momentum": "p",
    "restitution": "e",
    "balls": "n",
    "impulse": "J",
    "speed": "v",
    "stiffness": "k",
    "vx": "ux",
    "vy": "uy",
}


def symbol_of(name: str) -> str:
    """Of a parameter or a result: height is h, fall_time is t_f, and mass_2 is m2."""
    words = name.removesuffix("_deg").split("_")
    body = words.pop() if words[-1].isdigit() else ""
    noun = words.pop(0 if len(words[0]) < 3 else -1)
    return _LETTERS.get(noun, noun[0]) + (f"_{words[0][0]}" if words else "") + body


def is_symbol(text: str) -> bool:
    return bool(_SYMBOL.fullmatch(text)) and (text == "e" or text.lower() not in NAMES)


def free_symbol(wanted: str, taken: Collection[str]) -> str:
    while wanted in taken:
        wanted += "'"
    return wanted
