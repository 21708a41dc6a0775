"""What a scene shows beside its picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from physics.language import number, tr, verbatim
from physics.parameters.specs import Number, Toggle


def layer(label: str, help: str) -> Toggle:
    """The view option that shows or hides one part of the picture."""
    return Toggle(label, help, group=tr("Layers"))


def view_number(label: str, help: str, low: float, high: float, unit: str = "m") -> Number:
    """The view option that says where one looks, or how closely."""
    return Number(label, help, unit=unit, low=low, high=high, log=low > 0, group=tr("View"))


def signed(value: float, spec: str) -> str:
    """A number with a true minus sign, which it has only if it does not round to zero."""
    digits = number(abs(value), spec)
    return verbatim("−{digits}", digits=digits) if value < 0 and float(digits) else digits


class Readout(NamedTuple):
    label: str
    value: float | str
    unit: str = ""
    decimals: int = 3  # very small and very large numbers are shown with an exponent
    featured: bool = False


class Gauge(NamedTuple):
    """A bar beside the picture, from zero to `full`."""

    label: str
    value: float
    full: float
    unit: str


@dataclass(frozen=True)
class TimeChart:
    """Columns of one unit against time, or against the column that is `across`."""

    id: str
    title: str
    columns: tuple[str, ...]
    across: str = "time"
    quantity: str = ""  # on its upright axis, if that is not the title


@dataclass(frozen=True)
class Series:
    label: str
    y: Sequence[float | None]
    pen: int  # which of the colours and dashes it takes
    style: Literal["line", "points", "ghost"] = "line"
    x: Sequence[float | None] | None = None  # without its own, the figure's
    rising: bool = True  # whether x ascends without gaps, so that the cursor can read it


@dataclass(frozen=True)
class PlotFigure:
    """A finished figure. `x` never decreases, and the axis labels include their units."""

    title: str
    x_label: str = "x"
    y_label: str = "y"
    series: Sequence[Series] = ()
    x: Sequence[float] = ()
    id: str = ""
    kind: Literal["plot"] = "plot"


@dataclass(frozen=True)
class TableFigure:
    title: str
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    kind: Literal["table"] = "table"


Figure: TypeAlias = PlotFigure | TableFigure
