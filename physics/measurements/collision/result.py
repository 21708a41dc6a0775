"""What the fit of a collision gives."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from physics.language import joined, tr, verbatim, with_error, with_unit
from physics.measurements.collision.playback import Playback
from physics.measurements.report import Fit, Fitted, Trace
from physics.measurements.units import FRAME, FRAMES
from physics.models.base import Column

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Velocities: TypeAlias = list[Any]  # for each body a number, or on a plane its vx and vy
LABELS = {
    "restitution": tr("Restitution"),
    "momentum_kept": tr("Share of momentum kept"),
    "energy_kept": tr("Share of kinetic energy kept"),
    "mass_ratio": tr("m₂/m₁ that would keep the momentum"),
    "time": tr("Time of impact"),
}


@dataclass(frozen=True, eq=False)
class CollisionFit(Fit):
    """A fitted collision, in `units`. Each `_error` is one standard uncertainty."""

    titles = "Fitted collision", "Velocities"

    time: float
    time_error: float
    velocities_before: Velocities
    velocities_before_error: Velocities
    velocities_after: Velocities
    velocities_after_error: Velocities
    restitution: float  # along the line of centres
    restitution_error: float
    momentum_kept: float | None  # None without masses, or if the total is too near to zero
    momentum_kept_error: float | None
    energy_kept: float | None  # of translation
    energy_kept_error: float | None
    mass_ratio: float  # m₂/m₁, from the changes of velocity
    mass_ratio_error: float
    masses: list[float] | None
    time_column: str
    columns: list[str]  # x₁ and x₂, or x₁, y₁, x₂ and y₂
    units: tuple[str, str]  # seconds and metres, or the record's own where it has no scale
    notes: tuple[str, ...]  # what was assumed or left out
    params: dict[str, Any]  # for `simulate("collisions", ..., **params)`
    start_time: float  # in the record, of that run's release
    # The rest is for the lab's own use.
    traces: list[Trace] = field(repr=False)  # each body's position along the line of centres
    playback: Playback = field(repr=False)

    def plot(self, ax: "Axes | None" = None) -> "Figure":
        """A matplotlib figure of each body's position along the line of centres, and its fit."""
        from physics.display.figures import traces_figure  # it needs matplotlib

        return traces_figure(self.traces, self.axis_labels(), ax)

    def axis_labels(self) -> tuple[str, str]:
        time, length = self.units
        return with_unit(tr("Time"), time), with_unit(tr("Position"), length)

    def findings(self) -> list[tuple[str, str]]:
        rows: list[tuple[str, str]] = [
            (LABELS[name], joined(" ", filter(None, [with_error(value, error), unit])))
            for name, value, error, unit in self._numbers()
        ]
        masses = [verbatim("{mass:g} kg", mass=mass) for mass in self.masses or ()]
        return [*rows, *zip(("m₁", "m₂"), masses, strict=False)]

    def table(self) -> list[list[str]]:
        unit, rows = self._speed_unit(), self._impacts()[1]
        header = [tr("Velocity"), with_unit(tr("Before"), unit), with_unit(tr("After"), unit)]
        names = [tr("Body {number}", number=row[0]) for row in rows]
        if len(rows) > 2:
            names = [joined(", ", [name, row[1]]) for name, row in zip(names, rows, strict=True)]
        cells: list[list[str]] = [[with_error(*row[2:4]), with_error(*row[4:])] for row in rows]
        return [header, *([name, *row] for name, row in zip(names, cells, strict=True))]

    def sources(self) -> list[tuple[str, str]]:
        return [("Time column", self.time_column), ("Columns", "; ".join(self.columns))]

    def _numbers(self) -> list[Fitted]:
        return [
            Fitted(
                name, value, getattr(self, f"{name}_error"), self.units[0] if name == "time" else ""
            )
            for name in LABELS
            if (value := getattr(self, name)) is not None
        ]

    def _impacts(self) -> tuple[list[Column], list[list[Any]]]:
        names = "before", "before_error", "after", "after_error"
        values = np.dstack([np.reshape(getattr(self, f"velocities_{n}"), (2, -1)) for n in names])
        columns = [Column(name, name, "") for name in ("body", "axis")]
        columns += [Column(name, name, self._speed_unit()) for name in names]
        places = np.ndindex(values.shape[:2])
        return columns, [[body + 1, "xy"[n], *values[body, n].tolist()] for body, n in places]

    def _speed_unit(self) -> str:
        time = FRAME if self.units[0] == FRAMES else self.units[0]
        return verbatim("{length}/{time}", length=self.units[1], time=time)
