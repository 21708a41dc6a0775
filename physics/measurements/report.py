"""What every fit offers to the page, the command line and notebooks."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, NamedTuple, ParamSpec, TypeVar, cast

import numpy as np

from physics.display.tables import table
from physics.language import joined, trc, with_error, with_unit
from physics.measurements.arrays import Floats
from physics.models.base import Column, Work
from physics.pictures.markup import escape
from physics.simulation.tables import to_csv

P = ParamSpec("P")
T = TypeVar("T")
SPOKEN = {"1/m": trc("unit", "per m")}


def quietly(fit: Callable[P, Work[T]]) -> Callable[P, Work[T]]:
    """Without numpy's warnings: a hopeless trial may overflow, and is then passed over.

    The page answers its user between the steps, so each step sets this anew.
    """

    def steps(*args: P.args, **kwargs: P.kwargs) -> Work[T]:
        work = fit(*args, **kwargs)
        while True:
            try:
                with np.errstate(all="ignore"):
                    next(work)
            except StopIteration as end:
                return cast(T, end.value)
            yield

    return steps


class Trace(NamedTuple):
    """Each row of its arrays is an x and a y."""

    label: str
    points: Floats = np.empty((0, 2))
    curve: Floats = np.empty((0, 2))


def quantity(label: str = "", unit: str = "") -> Any:
    """A field that the reports list. Without a label, it is left out of the findings."""
    return field(metadata={"label": label, "unit": unit})


def quantities(record: Any) -> list[Column]:
    return [Column(each.name, **each.metadata) for each in fields(record) if each.metadata]


@dataclass(frozen=True, eq=False)
class Fit(ABC):
    """The field `NAME_error` is the standard uncertainty of the quantity `NAME`."""

    titles: ClassVar[tuple[str, str]]  # of the fit and of its impacts, in a notebook
    time_column: str
    notes: tuple[str, ...]  # what was assumed or left out
    params: dict[str, Any]  # with which `simulate` plays the fit
    units: tuple[str, str]  # seconds and metres, or the record's own where it has no scale

    def findings(self) -> list[tuple[str, str]]:
        """The results in words, each with its label. Those that the record lacks are left out."""
        return [
            (label, joined(" ", filter(None, [with_error(value, error), SPOKEN.get(unit, unit)])))
            for label, _, value, error, unit in self._numbers()
            if label and (value or error)
        ]

    def _numbers(self) -> list[tuple[str, str, float, float, str]]:
        units = {"s": self.units[0]}
        return [
            (label, name, value, getattr(self, f"{name}_error"), units.get(unit, unit))
            for name, label, unit in quantities(self)
            if (value := getattr(self, name)) is not None
        ]

    @abstractmethod
    def table(self) -> list[list[str]]:
        """Headings, and then rows, to show under the findings. It may be empty."""

    @abstractmethod
    def sources(self) -> list[tuple[str, str]]:
        """The columns and units that were taken, for the command line."""

    @abstractmethod
    def _impacts(self) -> tuple[list[Column], Sequence[Sequence[float | str | None]]]:
        """The numbers of `table`, with every digit."""

    def to_csv(self, decimal_comma: bool = False) -> str:
        """The table, an empty line, and those numbers that were fitted."""
        columns, rows = self._impacts()
        cells = [["" if cell is None else cell for cell in row] for row in rows]
        header = [Column(name, name, "") for name in ("quantity", "value", "error", "unit")]
        fitted = [(n, value, error, u) for _, n, value, error, u in self._numbers() if error]
        return f"{to_csv(columns, cells, decimal_comma)}\n{to_csv(header, fitted, decimal_comma)}"

    def _repr_html_(self) -> str:
        columns, rows = self._impacts()
        numbers = [(with_unit(n, u), value, f"{e:.2g}") for _, n, value, e, u in self._numbers()]
        remarks = getattr(self, "model_reason", ""), *self.notes
        return (
            table(self.titles[0], ["", "value", "standard uncertainty"], numbers)
            + "".join(f"<p>{escape(remark)}</p>" for remark in remarks if remark)
            + table(self.titles[1], [with_unit(name, unit) for name, _, unit in columns], rows)
        )
