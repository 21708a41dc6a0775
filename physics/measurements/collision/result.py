"""What the fit of a collision gives."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np

from physics.language import joined, tr, verbatim, with_error, with_unit
from physics.measurements.collision.playback import Playback
from physics.measurements.report import Fit, Trace, quantity
from physics.measurements.units import FRAME, FRAMES
from physics.models.base import Column

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure


@dataclass(frozen=True, eq=False, kw_only=True)
class CollisionFit(Fit):
    """A fitted collision, in `units`. Each `_error` is one standard uncertainty."""

    titles = "Fitted collision", "Velocities"

    restitution: float = quantity(tr("Restitution"))  # along the line of centres
    restitution_error: float
    momentum_kept: float | None = quantity(tr("Share of momentum kept"))
    momentum_kept_error: float | None
    energy_kept: float | None = quantity(tr("Share of kinetic energy kept"))  # of translation
    energy_kept_error: float | None
    mass_ratio: float = quantity(tr("m₂/m₁ that would keep the momentum"))
    mass_ratio_error: float
    time: float = quantity(tr("Time of impact"), "s")
    time_error: float
    velocities_before: list[Any]  # for each body a number, or on a plane its vx and vy
    velocities_before_error: list[Any]
    velocities_after: list[Any]
    velocities_after_error: list[Any]
    masses: list[float] | None
    columns: list[str]  # x₁ and x₂, or x₁, y₁, x₂ and y₂
    start_time: float  # in the record, of the release that `params` plays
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
        masses = [verbatim("{mass:g} kg", mass=mass) for mass in self.masses or ()]
        return [*super().findings(), *zip(("m₁", "m₂"), masses, strict=False)]

    def table(self) -> list[list[str]]:
        columns, rows = self._impacts()
        headings = (with_unit(side, columns[-1].unit) for side in (tr("Before"), tr("After")))
        table = [[tr("Velocity"), *headings]]
        for body, axis, *cells in rows:
            name = joined(", ", [tr("Body {number}", number=body), axis][: len(rows) // 2])
            table.append([name, with_error(*cells[:2]), with_error(*cells[2:])])
        return table

    def sources(self) -> list[tuple[str, str]]:
        return [("Time column", self.time_column), ("Columns", "; ".join(self.columns))]

    def _impacts(self) -> tuple[list[Column], list[list[Any]]]:
        names = "before", "before_error", "after", "after_error"
        values = np.dstack([np.reshape(getattr(self, f"velocities_{n}"), (2, -1)) for n in names])
        time = FRAME if self.units[0] == FRAMES else self.units[0]
        unit = verbatim("{length}/{time}", length=self.units[1], time=time)
        columns = [Column(n, n, unit if n in names else "") for n in ("body", "axis", *names)]
        places = np.ndindex(values.shape[:2])
        return columns, [[body + 1, "xy"[n], *values[body, n].tolist()] for body, n in places]
