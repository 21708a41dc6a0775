"""A measured drop beside the ball's present set-up: in charts, and on the scene's graph."""

import numpy as np

from physics.lab.protocol.data import MeasuredPoints
from physics.lab.tools.data.charts import drop_figures, thinned
from physics.lab.tools.data.record import CHART_POINTS, Record
from physics.language import tr
from physics.models.ball import BallParams
from physics.scenes import shapes
from physics.scenes.ball.graph import Axes
from physics.scenes.shapes import Shape

SCENE_POINTS = 300


class Comparison:
    def __init__(self, record: Record, params: BallParams | None, with_fit: bool) -> None:
        self.params = params
        self.figures = drop_figures(record, params, with_fit)
        shown = thinned(len(record.times), CHART_POINTS)
        self._since = (record.times[shown] - record.release) * record.second
        self._heights = record.heights[shown] * record.metre
        self.points: MeasuredPoints = {
            "column": "height",
            "label": tr("Measured"),
            "time": self._since.tolist(),
            "value": self._heights.tolist(),
        }
        self._has_heights = not record.fit or bool(record.fit.height_column)

    def shapes(self, axes: Axes) -> list[Shape]:
        """As much of the record as the graph has room for, timed from the release."""
        times, frame = axes.released + self._since, axes.frame
        in_span = (times >= axes.first) & (times <= axes.first + axes.span)
        inside = np.flatnonzero(in_span & (self._heights <= frame.top))
        inside = inside[thinned(len(inside), SCENE_POINTS)]
        across = map(axes.x_at, times[inside].tolist())
        dots = zip(across, self._heights[inside].tolist(), strict=True)
        return [
            shapes.marks("data", dots, "dot", 2 if self._has_heights else 4),
            shapes.text("data", (frame.rule + frame.right) / 2, 0.9 * frame.top, tr("Measured")),
        ]
