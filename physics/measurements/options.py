"""What the user may settle about a fit."""

import math
from typing import Literal, NamedTuple

from numpy.typing import ArrayLike

from physics.errors import InputError, quote
from physics.language import trc
from physics.parameters.specs import one_of, read_number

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
        return SIGNS[one_of(SIGNS, "direction", self.direction)] if self.direction else (1, -1)

    def wanted_model(self) -> DropModel | None:
        return MODELS[one_of(MODELS, "model", self.model)] if self.model else None

    def period(self) -> tuple[float, float]:
        return _moment(self.start, "start", -math.inf), _moment(self.end, "end", math.inf)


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
