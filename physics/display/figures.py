"""Runs and fits as matplotlib figures. Their classes lie in a later layer, hence `Any`."""

from collections.abc import Sequence
from typing import Any, cast

import numpy as np

from physics.errors import InputError, quote
from physics.language import with_unit
from physics.models.base import Column
from physics.pictures.looks import COLOURS
from physics.scenes import scene_type
from physics.scenes.dashboard import TimeChart
from physics.simulation.tables import flat_columns

try:
    import matplotlib
    from matplotlib import pyplot
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ModuleNotFoundError as error:
    raise ImportError("plot needs matplotlib: install contact-lab[notebook]") from error

WIDTH, PANEL_HEIGHT, MARGINS = 7.5, 1.9, 0.8  # inches
CURVE_POINTS = 2000
PENS = ("blue", "amber", "green", "red", "violet", "muted")


class NotebookFigure(Figure):
    def _repr_mimebundle_(self, **_: object) -> None:
        """A notebook shows a cell's value and then all open figures, which would be this twice."""
        if "inline" in matplotlib.get_backend():
            pyplot.close(self)


def _panels(heights: Sequence[float], share_x: bool) -> list[Axes]:
    """Panels of these relative heights."""
    size = WIDTH, PANEL_HEIGHT * sum(heights) + MARGINS
    figure = pyplot.figure(FigureClass=NotebookFigure, figsize=size, layout="constrained")
    grid = figure.subplots(len(heights), sharex=share_x, squeeze=False, height_ratios=heights)
    panels: list[Axes] = list(grid[:, 0])
    for panel in panels:
        panel.set_prop_cycle(color=[COLOURS[pen].light for pen in PENS])
        panel.spines[["top", "right"]].set_visible(False)
        panel.grid(alpha=0.25)
    return panels


def _add_legend(panel: Axes) -> None:
    """Beside the panel, where it covers no curve."""
    columns = 1 + len(panel.lines) // 11
    panel.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False, ncols=columns, fontsize=8)


def run_figure(
    run: Any, columns: Sequence[Column], names: Sequence[str], ax: Axes | None
) -> Figure:
    """A panel for each column that is named; with no names, the scene's own charts."""
    offered = {name: TimeChart(name, label, (name,)) for name, label, _ in columns}
    for name in names:
        if not isinstance(name, str) or name not in offered:
            raise InputError(
                "plot takes the names {known}, not {value}",
                known=", ".join(offered),
                value=quote(name),
            )
    charts = [offered[name] for name in names] or scene_type(run.scene).charts
    if ax:
        charts, panels = charts if names else charts[:1], [ax] * len(charts)
    else:
        panels = _panels([1] * len(charts), share_x=True)
    by_name = {column.name: column for column in columns}
    labels = [with_unit(chart.title, by_name[chart.columns[0]].unit) for chart in charts]
    for chart, panel, label in zip(charts, panels, labels, strict=False):
        for name in chart.columns:
            flat = flat_columns([by_name[name]], [run[name][0].tolist()])
            for line, column in zip(panel.plot(run["time"], run[name]), flat, strict=True):
                line.set_label(column.label)
        if len(panel.lines) > 1 and not ax:
            _add_legend(panel)
        panel.set_ylabel(", ".join(labels) if ax else label)
    panels[-1].set_xlabel("Time (s)")
    return cast(Figure, panels[0].figure)


def traces_figure(traces: Sequence[Any], labels: tuple[str, str], ax: Axes | None) -> Figure:
    ax = ax or _panels([1.6], share_x=False)[0]
    for label, points, curve in traces:
        (dots,) = ax.plot(*points.T, ".", markersize=3, label=label)
        ax.plot(*curve.T, linewidth=1, color=dots.get_color())
    ax.set(xlabel=labels[0], ylabel=labels[1])
    ax.legend(frameon=False)
    return cast(Figure, ax.figure)


def drop_figure(fit: Any, ax: Axes | None) -> Figure:
    path, units = fit.height_column and fit.heights_at, fit.units  # a list of impacts has none
    sizes = [1.6, 0.7, 1][: 2 + bool(fit.bounces)] if path else [1.6]
    panels = [ax] if ax else _panels(sizes, share_x=False)
    time, kept = with_unit("Time", units[0]), ~fit.outliers
    if path:
        heights, times = panels[0], np.linspace(fit.times[0], fit.times[-1], CURVE_POINTS)
        heights.plot(fit.times[kept], fit.heights[kept], ".", markersize=3, label="Measured")
        heights.plot(times, path(times), linewidth=1, label="Fitted")
        if fit.outliers.any():
            heights.plot(fit.times[~kept], fit.heights[~kept], "x", label="Left out")
        heights.set(xlabel=time if ax else "", ylabel=with_unit("Height", units[1]))
    if path and not ax:
        _add_legend(panels[0])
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
    return cast(Figure, panels[0].figure)
