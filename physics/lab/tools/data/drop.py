"""A table in the ball scene: a measured drop, drawn over the model and fitted."""

from contextlib import suppress

import numpy as np

from physics.errors import InputError
from physics.lab.protocol.data import Widget
from physics.lab.tools.data.analysis import DIRECTIONS, Analysis, found
from physics.lab.tools.data.charts import FEW_POINTS, chart_points, paper_plot, plot_figure, thinned
from physics.lab.tools.data.record import Record, record_of_fit, record_of_samples
from physics.language import tr, verbatim
from physics.measurements.drop.curve import BallLaw, BounceCurve
from physics.measurements.drop.fitting import drop_candidates, fit_in_steps, impact_column
from physics.measurements.drop.result import DropFit
from physics.measurements.options import MODELS, FitOptions
from physics.measurements.report import Trace
from physics.measurements.series import position_samples
from physics.models.ball import HEIGHT
from physics.models.base import Work
from physics.models.flight import restitution_at
from physics.scenes import shapes
from physics.scenes.ball import BallScene
from physics.scenes.dashboard import Figure, TableFigure
from physics.scenes.instant import AnyInstant
from physics.scenes.shapes import Shape

HEADROOM, LOWEST_VIEW = 1.2, 0.15  # of the release; m
LAW_POINTS = 30


class DropAnalysis(Analysis[DropFit]):
    purpose = tr(
        "Bring the heights of a bouncing ball, or the times of its impacts, to draw them over the "
        "model and find each bounce's restitution, gravity and air drag."
    )
    button_label = tr("Fit a measured drop")
    _record: Record | None = None
    _lists_impacts = False

    @staticmethod
    def example() -> str:
        times = np.arange(240) / 60
        law = BallLaw(gravity=9.81, restitution=0.87, drag=0.02, power=0.25)
        curve = BounceCurve.dropped(law, release=0.3, height=1.6, until=4)
        heights = curve.at(times) + np.random.default_rng(1).normal(0.12, 0.002, len(times))
        rows = (f"{t:.4f},{100 * y:.1f}" for t, y in zip(times, heights, strict=True))
        return "\n".join(["Time (s),Height (cm)", *rows])

    def analyse(self, options: FitOptions) -> Work[None]:
        self._lists_impacts = bool(impact_column(self.table, options))
        with suppress(InputError):  # what cannot be fitted can still be looked at, to see why
            place, clocks = drop_candidates(self.table, options)[0][0]
            self.samples = position_samples(clocks[0], place, options)
            self._show(record_of_samples(self.samples, options.direction == "down"))
        self.fit = yield from fit_in_steps(self.table, options)
        self.samples = self.fit.samples
        self._show(record_of_fit(self.fit))

    def _show(self, record: Record) -> None:
        self._record, self.points = record, chart_points("height", *record.in_scene())

    def notes(self) -> list[str]:
        return [*super().notes(), *(self._record.notes() if self._record else ())]

    def fields(self) -> list[Widget]:
        fit, samples, impacts = self.fit, self.samples, self._lists_impacts
        direction = found(DIRECTIONS[fit.direction]) if fit and fit.direction else ""
        height = samples.height_column if samples else ""
        positions = [
            self.column_menu("height_column", tr("Height"), height),
            *self.scale_fields(believed=not fit or fit.length_unit is not None),
            self.menu("direction", tr("Readings grow"), direction, *DIRECTIONS.items()),
        ]
        offer = fit and fit.slow_motion_offer
        models = [(m.name, m.label) for m in MODELS.values() if not (m.drag and impacts)]
        return [
            *self.time_fields(not fit or fit.time_unit is not None, has_rows=not impacts),
            *([] if impacts else positions),
            *self.period_fields(verbatim("{n:g}?", n=offer) if offer else "1"),
            self.menu("model", tr("Model"), found(MODELS[fit.model].label) if fit else "", *models),
        ]

    def played(self, action: str) -> dict[str, object]:
        assert self.fit
        view = round(min(max(HEADROOM * self.fit.params["y"], LOWEST_VIEW), HEIGHT), 2)
        place = {"view_height": view, "show_trace": True}
        return {**self.session.setup.shown_values(), **self.fit.params, **place}

    def paper(self) -> str | None:
        if not (record := self._record):
            return None
        (across, up), trace = record.labels(), record.trace(FEW_POINTS)
        if self.fit and not self.fit.height_column:  # impacts alone give no height in metres
            trace.curve[:, 1] /= trace.curve[:, 1].max()
            up = tr("Height (share of the first)")
        return paper_plot((across, up), [trace])

    def draw(self) -> list[Figure]:
        if not (record := self._record):
            return []
        fit, trace = self.fit if self.asked else None, record.trace()
        traces, scene = [trace if fit else Trace("", trace.points)], self.session.scene
        if scene.shows("model"):
            traces.insert(0, record.model(scene.model.params))
        figures: list[Figure] = [
            plot_figure("heights", tr("Height above the floor"), record.labels(), traces)
        ]
        if fit and fit.bounces:
            header, *rows = fit.table()
            figures += [_restitutions(fit), TableFigure(tr("Bounces"), header, rows)]
        return [*figures, _residuals(record, fit)] if fit and fit.height_column else figures

    def overlay(self, instant: AnyInstant) -> list[Shape]:
        """As much of the record as the scene's graph has room for, timed from the release."""
        scene = self.session.scene
        assert isinstance(scene, BallScene)
        if not (self._record and (axes := scene.axes(instant))):
            return []
        (times, heights), frame = self._record.in_scene() + np.c_[[axes.released, 0]], axes.frame
        in_span = (times >= axes.first) & (times <= axes.first + axes.span)
        inside = np.flatnonzero(in_span & (heights <= frame.top))
        inside = inside[thinned(len(inside), FEW_POINTS)]
        dots = zip(map(axes.x_at, times[inside].tolist()), heights[inside].tolist(), strict=True)
        return [
            shapes.marks("data", dots, "dot", 4 if self._lists_impacts else 2),
            shapes.text("data", (frame.rule + frame.right) / 2, 0.9 * frame.top, tr("Measured")),
        ]


def _restitutions(fit: DropFit) -> Figure:
    law, arrivals, first = fit.bouncing.law, fit.bouncing.bounces[:, 2], fit.bounces[0].speed_in
    assert law
    speeds = np.linspace(arrivals.min(), arrivals.max(), LAW_POINTS)
    unit = (first or 1) / arrivals[0]
    points = np.c_[unit * arrivals, [bounce.restitution for bounce in fit.bounces]]
    curve = np.c_[unit * speeds, restitution_at(speeds, 1 - law.loss, law.power)]
    across = tr("Speed in (m/s)") if first else tr("Speed in (share of the first)")
    title, labels = tr("Restitution against speed"), (across, tr("Restitution"))
    return plot_figure("restitution", title, labels, [Trace("", points, curve)])


def _residuals(record: Record, fit: DropFit) -> Figure:
    """Without the outliers, which would flatten the rest."""
    factor, unit = (1000, "mm") if record.length_unit == "m" else (1, record.length_unit)
    shown = (fit.times >= record.times[0]) & (fit.times <= record.times[-1]) & ~fit.outliers
    trace = Trace(tr("Residual"), np.c_[fit.times, factor * fit.residuals][shown])
    labels = record.labels()[0], tr("Residual ({unit})", unit=unit)
    return plot_figure("residuals", tr("Measured less fitted"), labels, [trace])
