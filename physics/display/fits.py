"""Fits as charts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from physics.language import with_unit

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

Floats = NDArray[np.float64]
ShownFit: TypeAlias = Any  # a DropFit, whose module imports this one

CURVE_POINTS = 2000


class Trace(NamedTuple):
    """Each row of its arrays is an x and a y."""

    label: str
    points: Floats = np.empty((0, 2))
    curve: Floats = np.empty((0, 2))


def traces_figure(traces: Sequence[Trace], labels: tuple[str, str], ax: "Axes | None") -> "Figure":
    from physics.display.figures import panel_column

    ax = ax or panel_column([1.6], share_x=False)[0]
    for label, points, curve in traces:
        (dots,) = ax.plot(*points.T, ".", markersize=3, label=label)
        ax.plot(*curve.T, linewidth=1, color=dots.get_color())
    ax.set(xlabel=labels[0], ylabel=labels[1])
    ax.legend(frameon=False)
    return cast("Figure", ax.figure)


def drop_figure(fit: ShownFit, ax: "Axes | None") -> "Figure":
    from physics.display.figures import add_legend, panel_column

    path, units = fit.height_column and fit.heights_at, fit.units  # a list of impacts has none
    sizes = [1.6, 0.7, 1][: 2 + bool(fit.bounces)] if path else [1.6]
    panels = [ax] if ax else panel_column(sizes, share_x=False)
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
