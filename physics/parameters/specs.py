"""Kinds of parameter: what each accepts, how it is written in a link, and its control."""

import json
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, SupportsFloat, TypeVar, cast

from physics.errors import InputError, quote
from physics.language import tr, verbatim
from physics.parameters.inputs import ChoiceInput, EachInput, Input, SingleInput, ToggleInput

T = TypeVar("T")

_DECIMAL = re.compile(r"[+-]?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d+)?")
_THOUSANDS = re.compile(r"[+−-]?[1-9]\d{0,2},\d{3}")  # or a decimal comma
_BLANKS = ("", "none", "null")


def read_number(value: object) -> float | None:
    """A finite number from a number or from typed text (decimal comma allowed), else None."""
    if isinstance(value, str):
        text = value.strip().replace("−", "-")
        if not _DECIMAL.fullmatch(text):
            return None
        value = text.replace(",", ".")
    elif isinstance(value, bool | bytes):
        return None
    try:
        number = float(cast(SupportsFloat, value))
    except (TypeError, ValueError, OverflowError):
        return None
    return number if math.isfinite(number) else None


def required_number(name: str, value: object) -> float:
    number = read_number(value)
    if number is None:
        raise InputError("{name} must be a number, not {value}", name=name, value=quote(value))
    return number


def one_of(options: Collection[str], name: str, value: object) -> str:
    """The option that `value` names, in any case, or an InputError."""
    if isinstance(value, str) and (word := value.strip().lower()) in options:
        return word
    slots = {"options": ", ".join(options), "value": quote(value)}
    raise InputError("{parameter} must be one of {options}, not {value}", name, **slots)


@dataclass(frozen=True)
class Spec(ABC):
    """The declaration of one parameter."""

    label: str
    help: str
    _: KW_ONLY
    unit: str = ""
    group: str = ""  # the heading that its control stands under
    featured: bool = False  # its control is on the first screen
    restarts: bool = False  # editing it starts the run again, as for what describes the release
    derived: bool = False  # it shows and sets other parameters, and is not itself stored

    def default(self, value: T) -> T:
        """Its field in a set of `Parameters`, where it starts with this value."""
        return field(default=value, metadata={"spec": self})

    def derived_field(self) -> Any:
        """Its field, if the set works it out from its others."""
        return field(init=False, compare=False, metadata={"spec": self})

    @abstractmethod
    def accepts(self) -> str:
        """What is allowed, in English, for the manual and the command line's help."""

    @abstractmethod
    def read(self, name: str, value: object) -> object:
        """The hashable value that `value` (perhaps text) stands for, or an InputError."""

    @abstractmethod
    def control(self) -> Input | None:
        """What the shell needs to make a control, or None for no control."""

    def write(self, value: object) -> str:
        """Text for a link, which `read` turns back into exactly `value`."""
        return "" if value is None else str(value)


@dataclass(frozen=True, kw_only=True)
class Number(Spec):
    low: float
    high: float
    whole: bool = False
    optional: bool = False  # None, or empty text, is allowed
    log: bool = False  # the slider is logarithmic
    reach: float = math.inf  # the slider keeps this near to zero; any value in range can be typed

    def accepts(self) -> str:
        kind = "a whole number" if self.whole else "a number"
        span = f"{kind} from {self.low:g} to {self.high:g} {self.unit}".rstrip()
        return f"{span}, or empty" if self.optional else span

    def read(self, name: str, value: object) -> float | None:
        blank = value is None or (isinstance(value, str) and value.strip().lower() in _BLANKS)
        if self.optional and blank:
            return None
        number = self._typed(value) if isinstance(value, str) else read_number(value)
        if number is None or not self.low <= number <= self.high or (self.whole and number % 1):
            raise self.refusal(name, value)
        grouped = isinstance(value, str) and _THOUSANDS.fullmatch(value.strip())
        if grouped and self.low <= 1000 * number <= self.high:
            raise InputError(
                "{parameter} is unclear as {value}: write {decimal:g} or {thousands:g}",
                name,
                value=quote(value),
                decimal=number,
                thousands=1000 * number,
            )
        return int(number) if self.whole else number

    def refusal(self, name: str, value: object) -> InputError:
        high = verbatim(
            "{high:g} {unit}" if self.unit else "{high:g}", high=self.high, unit=self.unit
        )
        if self.optional:
            # Translators: after the upper end of a range, as in "from 0 to 10 m/s, or empty".
            high = tr("{high}, or empty", high=high)
        slots = {"low": self.low, "high": high, "value": quote(value)}
        if self.whole:
            return InputError(
                "{parameter} must be a whole number from {low:g} to {high}, not {value}",
                name,
                **slots,
            )
        return InputError(
            "{parameter} must be a number from {low:g} to {high}, not {value}", name, **slots
        )

    def _typed(self, text: str) -> float | None:
        """Text may be a fraction, and may end with this parameter's own unit."""
        top, slash, bottom = text.strip().removesuffix(self.unit).partition("/")
        number, divisor = read_number(top), read_number(bottom) if slash else 1.0
        return number / divisor if number is not None and divisor else None

    def control(self) -> SingleInput:
        return {
            "kind": "number",
            "low": max(self.low, -self.reach),
            "high": min(self.high, self.reach),
            "whole": self.whole,
            "log": self.log,
        }

    def write(self, value: object) -> str:
        return super().write(value).removesuffix(".0")


class Toggle(Spec):
    def accepts(self) -> str:
        return "true or false (1 or 0)"

    def read(self, name: str, value: object) -> bool:
        word = (value if isinstance(value, str) else quote(value)).strip().lower()
        if word in ("1", "true", "on", "yes", "np.true_"):
            return True
        if word in ("0", "false", "off", "no", "np.false_"):
            return False
        raise InputError(
            "{parameter} must be true or false (1 or 0), not {value}", name, value=quote(value)
        )

    def control(self) -> ToggleInput:
        return {"kind": "toggle"}

    def write(self, value: object) -> str:
        return "1" if value else "0"


@dataclass(frozen=True, kw_only=True)
class Choice(Spec):
    options: Mapping[str, str]  # value: label

    def accepts(self) -> str:
        return "one of " + ", ".join(self.options)

    def read(self, name: str, value: object) -> str:
        return one_of(self.options, name, value)

    def control(self) -> ChoiceInput:
        return {"kind": "choice", "options": list(self.options.items())}


@dataclass(frozen=True, kw_only=True)
class Each(Spec):
    """One value for all of several things, or a list with a value for each."""

    item: Number | Choice
    count: str  # the parameter that says how many things there are
    thing: str  # what one of them is called, such as "Ball"
    between: bool = False  # they lie between those that are counted, so there is one fewer

    @classmethod
    def ball(cls, item: Number | Choice, **options: Any) -> "Each":
        """`item` for each of a scene's `balls`."""
        usual: dict[str, Any] = {"group": tr("Balls"), "count": "balls", "thing": tr("Ball")}
        return cls(item.label, item.help, unit=item.unit, item=item, **usual | options)

    def accepts(self) -> str:
        return f"{self.item.accepts()}; or a list of those, one for each {self.thing.lower()}"

    def of_one(self, number: int) -> Number | Choice:
        """The declaration of one thing's value, counted from 1."""
        label = verbatim("{label} {n}", label=self.label, n=number)
        return replace(self.item, label=label, group=self.group, restarts=self.restarts)

    def read(self, name: str, value: object) -> object:
        if isinstance(value, str):
            # A comma can be a decimal comma, so it separates items only inside brackets.
            text = value.strip()
            if ";" in text or (text.startswith("[") and text.endswith("]")):
                parts = text.removeprefix("[").removesuffix("]").split(";" if ";" in text else ",")
                value = [part.strip(" '\"") for part in parts]
        if hasattr(value, "tolist"):
            value = value.tolist()
        if isinstance(value, list | tuple):
            return tuple(self.item.read(name, part) for part in value)
        return self.item.read(name, value)

    def control(self) -> EachInput:
        return {"kind": "each", "item": self.item.control(), "thing": self.thing}

    def write(self, value: object) -> str:
        if isinstance(value, tuple):
            return json.dumps(value, separators=(",", ":"))
        return self.item.write(value)


@dataclass(frozen=True, kw_only=True)
class Function(Spec):
    """A user's own Python function. Text never becomes one, and no link or file holds one."""

    signature: str
    restarts: bool = True  # so that one law holds throughout a run

    def accepts(self) -> str:
        return f"a Python function {self.signature}, or None"

    def read(self, name: str, value: object) -> object:
        if value is None or callable(value):
            return value
        raise InputError(
            "{parameter} must be a Python function {signature}, or None, not {value}",
            name,
            signature=self.signature,
            value=quote(value),
        )

    def control(self) -> None:
        return None
