"""A table in the collisions scene: two tracked bodies, fitted and played beside the model."""

from typing import Any

import numpy as np

from physics.api import simulate
from physics.lab.protocol.data import Widget
from physics.lab.tools.data.analysis import Analysis, measured_ring
from physics.lab.tools.data.charts import FEW_POINTS, paper_plot, plot_figure, thinned
from physics.language import tr, trc, with_unit
from physics.measurements.collision.bodies import body_series, side_by_side
from physics.measurements.collision.fitting import fit_series
from physics.measurements.collision.result import CollisionFit
from physics.measurements.options import FitOptions
from physics.measurements.report import Trace
from physics.measurements.series import Samples
from physics.models.base import TICK, Work
from physics.scenes import shapes
from physics.scenes.dashboard import Figure, TableFigure
from physics.scenes.instant import AnyInstant
from physics.scenes.shapes import Shape

COLUMNS = {"x1": "x₁", "y1": "y₁", "x2": "x₂", "y2": "y₂"}
MASSES = {"mass_1": "m₁ (kg)", "mass_2": "m₂ (kg)"}


class CollisionAnalysis(Analysis[CollisionFit]):
    purpose = tr(
        "Bring the positions of two carts or pucks that collide, to find their velocities, the "
        "restitution, and how much momentum and energy were kept."
    )
    button_label = tr("Fit a measured collision")
    _series: list[Samples]

    @staticmethod
    def example() -> str:
        """Carts of 0.25 and 0.5 kg, filmed at 30 frames a second."""
        carts: dict[str, Any] = {"mass": (0.25, 0.5), "x": (0.2, 1.1), "vx": (0.6, -0.1)}
        run = simulate("collisions", 2, dt=1 / 30, restitution=0.8, walls=False, **carts)
        x = 100 * run["x"] + np.random.default_rng(1).normal(0, 0.1, run["x"].shape)
        rows = (f"{t:.4f},{a:.1f},{b:.1f}" for t, (a, b) in zip(run["time"], x, strict=True))
        return "\n".join(["t (s),x1 (cm),x2 (cm)", *rows])

    def analyse(self, options: FitOptions) -> Work[None]:
        self.table, self._series = side_by_side(self.table), []
        self._series = body_series(self.table, [*map(self.choices.get, COLUMNS)], options)
        self.samples = self._series[0]
        masses = [*map(self.choices.get, MASSES)]
        self.fit = yield from fit_series(self._series, masses if all(masses) else None)

    def fields(self) -> list[Widget]:
        slots = [*COLUMNS][:: 1 if len(self._series) > 2 else 2]
        taken = dict(zip(slots, (each.height_column for each in self._series), strict=False))
        units = self.fit.units if self.fit else ("s", "m")
        return [
            *(Widget("box", n, label, hint=trc("no scale", "none")) for n, label in MASSES.items()),
            *(self.column_menu(n, label, taken.get(n, "")) for n, label in COLUMNS.items()),
            *self.time_fields(believed=units[0] == "s"),
            *self.scale_fields(believed=units[1] == "m"),
            *self.period_fields(),
        ]

    def _plot(self) -> tuple[tuple[str, str], list[Trace]]:
        if self.fit:
            return self.fit.axis_labels(), self.fit.traces
        # What cannot be fitted can still be looked at, to see why and where to trim it.
        time, length = self._series[0].units()
        labels = with_unit(tr("Time"), time), with_unit(tr("Position"), length)
        return labels, [Trace(s.height_column, np.c_[s.times, s.positions]) for s in self._series]

    def paper(self) -> str | None:
        return paper_plot(*self._plot()) if self._series else None

    def draw(self) -> list[Figure]:
        if not self._series:
            return []
        labels, traces = self._plot()
        drawn = [Trace(label, points) for label, points, _ in traces]
        if not (self.fit and self.asked):
            return [plot_figure("positions", tr("Position"), labels, drawn)]
        drawn += [Trace("", curve=each.curve) for each in traces]
        chart = plot_figure("positions", tr("Position along the line of impact"), labels, drawn)
        header, *rows = self.fit.table()
        return [TableFigure(tr("Velocities"), header, rows), chart]

    def played(self, action: str) -> dict[str, object]:
        assert self.fit
        return {**self.session.setup.options.saved(), **self.fit.params}

    def overlay(self, instant: AnyInstant) -> list[Shape]:
        """The measured bodies, for as long as the model's start where they did."""
        scene = self.session.scene
        if not self.fit or scene.model.params.x != tuple(self.fit.params["x"]):
            return []
        since = instant.time - self.session.simulation.now.released * TICK
        drawn: list[Shape] = []
        for body, (times, places) in enumerate(self.fit.playback.tracks):
            if is_plane := places.imag.any():
                dots = map(shapes.pair, places[thinned(len(places), FEW_POINTS)].tolist())
                drawn.append(shapes.marks("data", [scene.project(*at) for at in dots], "dot", 2))
            if since <= times[-1]:
                now = complex(np.interp(since, times, places))
                label_px = 22 if is_plane else -44 - 14 * body  # carts may touch
                drawn += measured_ring(*scene.project(now.real, now.imag), label_px)
        return drawn
