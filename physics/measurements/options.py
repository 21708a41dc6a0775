"""What the user may settle about a fit."""

import math
from typing import Literal, NamedTuple, TypeVar

from numpy.typing import ArrayLike

from physics.errors import InputError, quote
from physics.language import trc
from physics.parameters.specs import read_number

T = TypeVar("T")
Direction = Literal["up", "down"]
ModelName = Literal["plain", "drag", "speed", "drag+speed"]


class DropModel(NamedTuple):
    name: ModelName
    label: str
    drag: bool
    power: bool  # whether restitution depends on speed


MODELS: dict[str, DropModel] = {
    model.name: model
    for model in (
        DropModel("plain", trc("model of a fit", "plain"), False, False),
        DropModel("drag", trc("model of a fit", "air drag"), True, False),
        DropModel("speed", trc("model of a fit", "e by speed"), False, True),
        DropModel("drag+speed", trc("model of a fit", "drag, e by speed"), True, True),
    )
}
SIGNS = {"up": (1,), "down": (-1,)}


class FitOptions(NamedTuple):
    """As typed or passed. None leaves it to the table and the fit."""

    time_column: str | int | None = None
    height_column: str | int | None = None
    time_unit: str | None = None
    length_unit: str | None = None
    direction: str | None = None
    start: float | str | None = None
    end: float | str | None = None
    scale: float | str | None = None
    model: str | None = None
    slow_motion: float | str | None = None
    gravity: float | str | None = None
    sigma: ArrayLike | None = None

    def signs(self) -> tuple[int, ...]:
        """The factors that may turn readings into heights."""
        return _one_of(SIGNS, self.direction, "direction") or (1, -1)

    def wanted_model(self) -> DropModel | None:
        return _one_of(MODELS, self.model, "model")

    def period(self) -> tuple[float, float]:
        return _moment(self.start, "start", -math.inf), _moment(self.end, "end", math.inf)


def _one_of(choices: dict[str, T], value: object, name: str) -> T | None:
    if value is not None and str(value) not in choices:
        slots = {"names": ", ".join(choices), "value": quote(value)}
        raise InputError("{parameter} must be one of {names}, not {value}.", name, **slots)
    return choices.get(str(value))


def _moment(value: object, name: str, default: float) -> float:
    moment = default if value is None else read_number(value)
    if moment is None:
        raise InputError(
            "A start or an end must be a number of seconds, not {value}.", name, value=quote(value)
        )
    return moment


def positive(value: object, name: str) -> float | None:
    """An option that is a size, if it is given."""
    size = None if value is None else read_number(value)
    if value is not None and not (size and 1e-12 < size < 1e12):
        raise InputError(
            "{parameter} must be a number above zero, not {value}.", name, value=quote(value)
        )
    return size
