"""Measured points and their curves, as a chart in the panel and as a plot on the sheet."""

import math
from collections.abc import Sequence

import numpy as np

from physics.lab.protocol.data import MeasuredPoints
from physics.language import tr
from physics.measurements.arrays import Floats
from physics.measurements.report import Trace
from physics.pictures.plots import Curve, Marks, Plot, page_picture
from physics.scenes.dashboard import PlotFigure, Series

CHART_POINTS, FEW_POINTS = 2_000, 400  # the latter on paper and in a scene
PAPER_SIZE, INK_PEN = (42, 17), 2  # the size is in ems


def thinned(count: int, most: int = CHART_POINTS) -> slice:
    return slice(None, None, max(math.ceil(count / most), 1))


def chart_points(column: str, times: Floats, values: Floats) -> MeasuredPoints:
    every = thinned(len(times))
    return MeasuredPoints(column, tr("Measured"), times[every].tolist(), values[every].tolist())


def plot_figure(id: str, title: str, labels: Sequence[str], traces: Sequence[Trace]) -> PlotFigure:
    """A chart has one x for all of its series, so each has gaps at the points of the others."""
    traces = [each._replace(points=each.points[thinned(len(each.points))]) for each in traces]
    axis = np.unique(np.concatenate([part[:, 0] for each in traces for part in each[1:]])).tolist()
    series: list[Series] = []
    for label, points, curve in traces:
        if len(points):
            y = [*map(dict(points.tolist()).get, axis)]
            series.append(Series(label or tr("Measured"), y, len(series), "points"))
        if len(curve):
            values = np.interp(axis, curve[:, 0], curve[:, 1], np.nan, np.nan).tolist()
            y = [None if math.isnan(each) else each for each in values]
            series.append(Series(label or tr("Fitted"), y, len(series)))
    return PlotFigure(title, labels[0], labels[1], series, axis, id)


def paper_plot(labels: Sequence[str], traces: Sequence[Trace]) -> str:
    curves = [Curve("", x, y, INK_PEN) for x, y in (each.curve.T.tolist() for each in traces)]
    marks = [
        Marks(label, points[thinned(len(points), FEW_POINTS)].tolist(), pen)
        for pen, (label, points, _) in enumerate(traces)
    ]
    plot = Plot(labels[1], labels[0], "", curves, marks, ("measured", "measured"))
    return page_picture(plot, PAPER_SIZE)
