"""Measured points and their curves, as a chart in the panel and as a plot on the sheet."""

import math
from collections.abc import Sequence

import numpy as np

from physics.display.fits import Trace
from physics.lab.protocol.trials import GraphAxis, TrialGraph, TrialSeries
from physics.language import tr
from physics.scenes.dashboard import PlotFigure, Series

CHART_POINTS, FEW_POINTS = 2_000, 400  # the latter on paper and in a scene


def thinned(count: int, most: int = CHART_POINTS) -> slice:
    return slice(None, None, max(math.ceil(count / most), 1))


def plot_figure(id: str, title: str, labels: Sequence[str], traces: Sequence[Trace]) -> PlotFigure:
    """A chart has one x for all of its series, so each has gaps at the points of the others."""
    traces = [each._replace(points=each.points[thinned(len(each.points))]) for each in traces]
    axis = np.unique(np.concatenate([part[:, 0] for each in traces for part in each[1:]]))
    series = []
    for label, points, curve in traces:
        if len(points):
            y = np.full(len(axis), np.nan)
            y[np.searchsorted(axis, points[:, 0])] = points[:, 1]
            series.append(Series(label or tr("Measured"), _with_gaps(y), "points"))
        if len(curve):
            y = np.interp(axis, curve[:, 0], curve[:, 1], np.nan, np.nan)
            series.append(Series(label or tr("Fitted"), _with_gaps(y)))
    return PlotFigure(id, title, labels[0], labels[1], axis.tolist(), series)


def paper_plot(labels: Sequence[str], traces: Sequence[Trace]) -> TrialGraph:
    x, y = (GraphAxis(name="", heading=label, yesOrNo=False) for label in labels)
    series = [
        TrialSeries(label=label, points=few.tolist(), curve=curve.tolist(), coefficients=())
        for label, points, curve in traces
        for few in [points[thinned(len(points), FEW_POINTS)]]
    ]
    return TrialGraph(
        x=x, y=y, logarithmic=False, fit="none", equation="", series=series, others=(), notes=()
    )


def _with_gaps(values: np.ndarray) -> list[float | None]:
    return [None if math.isnan(value) else value for value in values.tolist()]
