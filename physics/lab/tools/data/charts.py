"""The charts of a measured drop."""

import math

import numpy as np

from physics.lab.protocol.data import PaperPlot
from physics.lab.tools.data.record import CHART_POINTS, Record
from physics.language import tr
from physics.measurements.arrays import Floats
from physics.measurements.drop.curve import BallLaw, BounceCurve
from physics.measurements.drop.law import Law
from physics.measurements.drop.report import bounce_rows
from physics.measurements.drop.result import DropFit
from physics.models.ball import BallParams
from physics.models.flight import restitution_at
from physics.scenes.dashboard import Figure, PlotFigure, Series, TableFigure

CURVE_POINTS, LAW_POINTS = 500, 30
PAPER_POINTS = 400


def drop_figures(record: Record, params: BallParams | None, with_fit: bool) -> tuple[Figure, ...]:
    """With no `params`, the scene's own curve is left out."""
    fit = record.fit if with_fit else None
    heights = _heights(record, params, fit)
    if not fit:
        return (heights,)
    residuals = [_residuals(record, fit)] if fit.height_column else []
    if not (law := fit.bouncing.law):
        return heights, *residuals
    header, *rows = bounce_rows(fit)
    return heights, _restitutions(fit, law), TableFigure(tr("Bounces"), header, rows), *residuals


def model_heights(params: BallParams, since_release: Floats) -> Floats:
    """The scene's height above rest."""
    height = params.y - params.radius
    if height <= 0 or params.gravity < 1e-12:
        return np.full(len(since_release), height)
    law = BallLaw(
        params.gravity,
        params.restitution,
        params.air_drag,
        params.restitution_power,
        params.rest_speed,
    )
    return BounceCurve.dropped(law, 0, height, until=since_release.max()).at(since_release)


def thinned(count: int, most: int) -> slice:
    return slice(None, None, max(math.ceil(count / most), 1))


def _heights(record: Record, params: BallParams | None, fit: DropFit | None) -> PlotFigure:
    shown = thinned(len(record.times), CHART_POINTS)
    times = record.times[shown]
    both = np.union1d(times, np.linspace(min(times[0], record.release), times[-1], CURVE_POINTS))
    series = [_points(tr("Measured"), both, times, record.heights[shown])]
    if params:
        model = model_heights(params, (both - record.release) * record.second) / record.metre
        series.insert(0, Series(tr("Model"), model.tolist()))
    if fit:
        series.append(Series(tr("Fitted"), _fitted(record, fit, both).tolist()))
    title = tr("Height above the floor")
    return PlotFigure("heights", title, *_labels(record), both.tolist(), series)


def paper_plot(record: Record) -> PaperPlot:
    fit, (across, up) = record.fit, _labels(record)
    points = np.column_stack([record.times, record.heights])
    times = np.linspace(record.times[0], record.times[-1], CURVE_POINTS)
    curve: Floats = np.empty((0, 2))
    if fit:
        curve = np.column_stack([times, _fitted(record, fit, times)])
    if fit and not fit.height_column:  # impacts alone give no height in metres
        curve[:, 1] /= curve[:, 1].max()
        up = tr("Height (share of the first)")
    shown = points[thinned(len(points), PAPER_POINTS)]
    return PaperPlot(
        labels=(across, up), points=shown.tolist(), curve=[(x, y) for x, y in curve.tolist()]
    )


def _fitted(record: Record, fit: DropFit, times: Floats) -> Floats:
    metres = fit.heights_at(times) / fit.height_unit * fit.playback.metre
    return metres * fit.playback.shrink / record.metre


def _labels(record: Record) -> tuple[str, str]:
    time, length = record.time_unit, record.length_unit
    return tr("Time ({unit})", unit=time), tr("Height ({unit})", unit=length)


def _restitutions(fit: DropFit, law: Law) -> PlotFigure:
    arrivals = fit.bouncing.bounces[:, 2]
    speeds = np.union1d(arrivals, np.linspace(arrivals.min(), arrivals.max(), LAW_POINTS))
    fitted = restitution_at(speeds, 1 - law.loss, law.power)
    measured = np.array([bounce.restitution for bounce in fit.bounces])
    series = [
        Series(tr("Fitted"), fitted.tolist()),
        _points(tr("Measured"), speeds, arrivals, measured),
    ]
    first = fit.bounces[0].speed_in
    label = tr("Speed in (m/s)") if first else tr("Speed in (share of the first)")
    x = (speeds * (first or 1) / arrivals[0]).tolist()
    return PlotFigure(
        "restitution", tr("Restitution against speed"), label, tr("Restitution"), x, series
    )


def _residuals(record: Record, fit: DropFit) -> PlotFigure:
    shown = thinned(len(record.times), CHART_POINTS)
    times = record.times[shown]
    factor, unit = (1000, "mm") if record.length_unit == "m" else (1, record.length_unit)
    residuals = factor * fit.residuals[record.span][shown]
    residuals[fit.outliers[record.span][shown]] = np.nan  # they would flatten the rest
    series = [Series(tr("Residual"), _with_gaps(residuals), "points")]
    labels = tr("Time ({unit})", unit=record.time_unit), tr("Residual ({unit})", unit=unit)
    return PlotFigure("residuals", tr("Measured less fitted"), *labels, times.tolist(), series)


def _points(label: str, axis: Floats, x: Floats, y: Floats) -> Series:
    """Points at `x`, among all the values of a chart's `axis`."""
    values = np.full(len(axis), np.nan)
    values[np.searchsorted(axis, x)] = y
    return Series(label, _with_gaps(values), "points")


def _with_gaps(values: Floats) -> list[float | None]:
    return [None if math.isnan(value) else value for value in values.tolist()]
