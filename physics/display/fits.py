"""A fitted drop as tables and as charts."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from physics.display.tables import remarks, table
from physics.language import with_unit

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Floats = NDArray[np.float64]
ShownFit: TypeAlias = Any  # a DropFit, whose module imports this one

# Attributes of a fit, each with an `_error`, and their units.
QUANTITIES = {
    "gravity": "m/s²",
    "restitution": "",
    "air_drag": "1/m",
    "restitution_power": "",
    "release_time": "s",
    "height": "m",
    "floor": "m",
}
BOUNCE_FIELDS = {"time": "s", "speed_in": "m/s", "speed_out": "m/s", "restitution": ""}
CURVE_POINTS = 2000


def fit_html(fit: ShownFit) -> str:
    """Under the names that a script would use. What the record cannot measure is left out."""
    numbers = [
        (with_unit(name, unit), value, f"{getattr(fit, f'{name}_error'):.2g}")
        for name, unit in QUANTITIES.items()
        if (value := getattr(fit, name)) is not None
    ]
    header = [*(with_unit(*field) for field in BOUNCE_FIELDS.items()), "restitution_error"]
    bounces = [
        [*(getattr(bounce, name) for name in BOUNCE_FIELDS), f"{bounce.restitution_error:.2g}"]
        for bounce in fit.bounces
    ]
    return (
        table("Fitted drop", ["", "value", "standard uncertainty"], numbers)
        + remarks([fit.model_reason, *fit.notes])
        + table("Bounces", header, bounces)
    )


def fit_figure(
    fit: ShownFit,
    path: Callable[[Floats], Floats] | None,
    units: tuple[str, str],
    ax: "Axes | None",
) -> "Figure":
    """`path` gives the fitted height at any times. A list of impacts has none."""
    from physics.display.figures import add_legend, panel_column

    sizes = [1.6, 0.7, 1][: 2 + bool(fit.bounces)] if path else [1.6]
    panels = [ax] if ax else panel_column(sizes, share_x=False)[1]
    time, kept = with_unit("Time", units[0]), ~fit.outliers
    if path:
        heights, times = panels[0], np.linspace(fit.times[0], fit.times[-1], CURVE_POINTS)
        heights.plot(fit.times[kept], fit.heights[kept], ".", markersize=3, label="Measured")
        heights.plot(times, path(times), linewidth=1, label="Fitted")
        if fit.outliers.any():
            heights.plot(fit.times[~kept], fit.heights[~kept], "x", label="Left out")
        heights.set(xlabel=time if ax else "", ylabel=with_unit("Height", units[1]))
    if path and not ax:
        add_legend(panels[0])
        panels[1].sharex(panels[0])
        panels[1].plot(fit.times[kept], fit.residuals[kept], ".", markersize=3)
        panels[1].set(xlabel=time, ylabel=with_unit("Residual", units[1]))
    if fit.bounces and not (path and ax):
        speeds = [bounce.speed_in for bounce in fit.bounces if bounce.speed_in is not None]
        panels[-1].errorbar(
            speeds or range(1, len(fit.bounces) + 1),
            [bounce.restitution for bounce in fit.bounces],
            [bounce.restitution_error for bounce in fit.bounces],
            fmt="o",
            markersize=4,
        )
        panels[-1].set(xlabel="Speed in (m/s)" if speeds else "Bounce", ylabel="Restitution")
    return cast("Figure", panels[0].figure)
