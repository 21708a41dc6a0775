"""Units of time and length, and how headings spell them."""

import re
import unicodedata
from typing import NamedTuple

from physics.errors import InputError, quote
from physics.language import trc, verbatim
from physics.parameters.specs import read_number

SECONDS = {"s": 1.0, "ms": 1e-3, "µs": 1e-6, "ns": 1e-9, "min": 60.0}
METRES = {
    "m": 1.0,
    "dm": 0.1,
    "cm": 0.01,
    "mm": 1e-3,
    "in": 0.0254,
    "ft": 0.3048,
    "yd": 0.9144,
    "km": 1e3,
    "µm": 1e-6,
    "mi": 1609.344,
}
# Units that need a scale before they mean anything.
FRAMES, PIXELS = trc("unit: pictures of a video", "frames"), "px"
FRAME = trc("unit: a picture of a video", "frame")
USUAL_RATE = 30  # frames a second, at which a record with no rate is played
UNNAMED = trc("unit: one that has no name", "units")

_METRE = "(meter|metre|metro)s?"
_SECOND = "(sec|second[eio]?n?|sek|sekund[eya]?[nr]?|seg|segundo|saniye|detik|сек)s?"
_SPELLINGS = {
    "s": f"s|с|秒|{_SECOND}",
    "ms": f"ms|мс|millis|m(illi)?{_SECOND}",
    "µs": f"[uμ]s|micros|([uμ]|mi[ck]ro){_SECOND}",
    "ns": f"ns|nanos|n(ano)?{_SECOND}",
    "min": "mins?|minute[sn]?",
    "m": f"m|м|米|{_METRE}",
    "dm": f"dm|de[cz]i{_METRE}",
    "cm": f"cm|см|[cz]enti{_METRE}",
    "mm": f"mm|мм|mill?i{_METRE}",
    "in": "in|inch(es)?",
    "ft": "ft|feet|foot",
    "yd": "yds?|yards?",
    "km": f"km|км|kilo{_METRE}",
    "µm": f"[uμ]m|microns?|mi[ck]ro{_METRE}",
    "mi": "mi|miles?",
    FRAMES: "frames?",
    PIXELS: "px|pixels?",
}
_UNIT = re.compile("|".join(f"(?P<u{n}>{words})" for n, words in enumerate(_SPELLINGS.values())))
_COMPOUND = re.compile(
    r"[^\W\d]{1,3}(/[^\W\d]{1,3}\^?\d?|[ ·*.]s\^?[-−⁻][12¹²])|[NJV°%]|kg|rad|deg|dB\w*|k?(Pa|Hz)"
)
_BRACKETS = re.compile(r"[(\[{]([^()\[\]{}]*)[)\]}]")
_LENGTH = re.compile(r"(.{0,40}\d) ?([^\W\d]+)(?: ?/ ?(?:px|pixel))? *")
_ENDING = re.compile(r"(.+?)(?: in | en |\s*[/,]\s*|[_ ](?!min$))(\S+)")  # y_min is no time


class ChosenUnit(NamedTuple):
    """The unit in which a column is read."""

    name: str
    size: float | None  # in seconds or metres; None for pixels, frames and what is not known
    assumed: bool = False  # neither the table nor the user gave it

    def shown(self, believed: bool) -> str | None:
        return self.name if self.name and (believed or not self.assumed) else None


def folded(text: str) -> str:
    """Without case or accents, for comparing words."""
    letters = unicodedata.normalize("NFKD", text.strip().lower())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def known_unit(text: str) -> str:
    """The symbol of a unit of time or length, however it is spelled, or ""."""
    found = _UNIT.fullmatch(folded(text).rstrip(".")) if text else None
    return list(_SPELLINGS)[int((found.lastgroup or "")[1:])] if found else ""


def any_unit(text: str) -> str:
    """As `known_unit`, but other quantities' units, such as m/s, are kept as they are."""
    text = text.strip("()[]{} ").removeprefix("in ")
    return known_unit(text) or (text if _COMPOUND.fullmatch(text) else "")


def split_heading(heading: str) -> tuple[str, str]:
    """The name and unit in "Time (s)", "t [s]", "t/s", "t_s", "t, s" or "Zeit in s"."""
    brackets = list(_BRACKETS.finditer(heading))
    for found in reversed(brackets):
        if unit := any_unit(found[1]):
            return " ".join(f"{heading[: found.start()]} {heading[found.end() :]}".split()), unit
    if (ending := _ENDING.fullmatch(heading)) and (unit := any_unit(ending[2])):
        return ending[1], unit
    return heading, ""


def strange_unit(name: str) -> str:
    """The word in "Height (furlongs)", which stands where a unit would and is not known as one."""
    found = re.search(r"[(\[]([^\W\d_][^\W\d_]*(?:\.[^\W\d_]*)*)[)\]]$", name)
    return found[1] if found and not re.fullmatch("[A-Z]", found[1]) else ""


def chosen_time(written: str, wanted: str | None) -> ChosenUnit:
    """A column that counts frames may be given a unit such as "60 fps"."""
    if not wanted:
        return ChosenUnit(written, SECONDS.get(written)) if written else ChosenUnit("s", 1.0, True)
    if size := SECONDS.get(known_unit(name := str(wanted))):
        return ChosenUnit(name, size)
    if name.lower().endswith("fps") and 1e-3 <= (rate := read_number(name[:-3]) or 0) <= 1e9:
        return ChosenUnit(name, 1 / rate)
    raise InputError(
        "The time unit must be one of {units}, or for frame numbers a rate such as '60 fps', "
        "not {unit}.",
        units=", ".join(SECONDS),
        unit=quote(name),
    )


def chosen_length(written: str, wanted: str | None, scale: float | str | None) -> ChosenUnit:
    """`scale` is the metres in one unit of the record, whatever that is called."""
    symbol = known_unit(name := str(wanted))
    if scale is not None:
        if wanted and symbol != PIXELS:
            raise InputError("Give the length unit or the scale, not both.")
        return ChosenUnit(verbatim("{size:g} m", size=(size := read_length(scale))), size)
    if not wanted:
        return ChosenUnit(written, METRES.get(written)) if written else ChosenUnit("m", 1.0, True)
    if symbol == PIXELS or symbol in METRES:
        return ChosenUnit(name if symbol in METRES else PIXELS, METRES.get(symbol))
    raise InputError(
        "The length unit must be one of {units}, not {unit}. For any other, give the scale.",
        units=", ".join(METRES),
        unit=quote(name),
    )


def read_length(value: object, unit: str = "m") -> float:
    """Metres, from a number in `unit`, or from text that has its own, such as "4 cm"."""
    number = value
    if isinstance(value, str) and (found := _LENGTH.fullmatch(value)):
        number, unit = found[1], known_unit(found[2])
    metres = (read_number(number) or 0) * METRES.get(unit, 0)
    if not 1e-12 <= metres <= 1e12:
        raise InputError(
            "A length or a scale must be a number above zero, which may have a unit as in "
            "'4 cm', not {value}.",
            value=quote(value),
        )
    return metres
