"""The short symbols by which a formula calls a table's columns."""

import re
from collections.abc import Collection

from physics.models.tracks.formula import NAMES

_SYMBOL = re.compile(r"(?:[^\W\d²³]){1,12}[0-9]{0,2}'{0,3}")
_LETTERS = {
    "duration": "t",
    "force": "F",
    "gravity": "g",
    "height": "h",
    "length": "L",
    "mass": "m",
    "radius": "r",
    "restitution": "e",
    "speed": "v",
    "stiffness": "k",
    "time": "t",
    "vx": "ux",  # at the start; the probe's readings are vx and vy
    "vy": "uy",
}


def symbol_of(name: str) -> str:
    """Of a parameter or a result: height is h, fall_time is t_f, and mass_2 is m2."""
    words = name.removesuffix("_deg").split("_")
    body = words.pop() if words[-1].isdigit() else ""
    noun = words.pop(0 if len(words[0]) < 3 else -1)
    initials = "".join(word[0] for word in words)
    return _LETTERS.get(noun, noun) + (f"_{initials}" if initials else "") + body


def is_symbol(text: str) -> bool:
    return bool(_SYMBOL.fullmatch(text)) and (text == "e" or text.lower() not in NAMES)


def free_symbol(wanted: str, taken: Collection[str]) -> str:
    while wanted in taken:
        wanted += "'"
    return wanted
