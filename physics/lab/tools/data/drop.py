"""A table in the ball scene: a measured drop, drawn over the model and fitted."""

import numpy as np

from physics.errors import InputError
from physics.lab.protocol.data import DataField, DataReport, MeasuredPoints
from physics.lab.tools.data.analysis import DIRECTIONS, Analysis, PanelContent, found
from physics.lab.tools.data.charts import paper_plot
from physics.lab.tools.data.comparison import Comparison
from physics.lab.tools.data.record import Record, record_of_fit, record_of_samples
from physics.language import tr, trc, verbatim
from physics.measurements.drop.curve import BallLaw, BounceCurve
from physics.measurements.drop.fitting import fit_in_steps, impact_column
from physics.measurements.drop.options import MODELS, FitOptions
from physics.measurements.drop.report import bounce_rows, findings
from physics.measurements.drop.series import Samples, drop_candidates, position_samples
from physics.measurements.tables.clocks import ROW_NUMBER
from physics.measurements.units import FRAMES
from physics.models.ball import HEIGHT, BallParams
from physics.models.base import Work
from physics.scenes.ball import BallScene
from physics.scenes.dashboard import Figure
from physics.scenes.instant import AnyInstant
from physics.scenes.shapes import Shape

HEADROOM, LOWEST_VIEW = 1.2, 0.15  # of the release; m
SLOW_MOTION = tr("Slow motion (times)")


class DropAnalysis(Analysis):
    purpose = tr(
        "Bring the heights of a bouncing ball, or the times of its impacts, to draw them over the "
        "model and find each bounce's restitution, gravity and air drag."
    )
    button_label = tr("Fit a measured drop")

    @staticmethod
    def example() -> str:
        times = np.arange(240) / 60
        law = BallLaw(gravity=9.81, restitution=0.87, drag=0.02, power=0.25)
        curve = BounceCurve.dropped(law, release=0.3, height=1.6, until=4)
        heights = curve.at(times) + np.random.default_rng(1).normal(0.12, 0.002, len(times))
        rows = (f"{t:.4f},{100 * y:.1f}" for t, y in zip(times, heights, strict=True))
        return "\n".join(["Time (s),Height (cm)", *rows])

    def read(self) -> Work[None]:
        # The fit runs at once, since it is what finds the floor and the release to line up with.
        options = FitOptions(**{n: v for n, v in self.choices.items() if n in FitOptions._fields})
        self.fit = None
        self._samples: Samples | None = None
        self._record: Record | None = None
        self._comparison: Comparison | None = None
        self._refusal, self._lists_impacts = "", False
        try:
            self._lists_impacts = bool(impact_column(self.table, options))
            self.fit = yield from fit_in_steps(self.table, options)
            self._samples, self._record = self.fit.samples, record_of_fit(self.fit)
        except InputError as refusal:
            self._refusal = refusal.with_labels({"slow_motion": SLOW_MOTION})
            self._read_unfitted(options)
        self._describe()

    def _read_unfitted(self, options: FitOptions) -> None:
        """What cannot be fitted can still be looked at, to see why."""
        try:
            place, clocks = drop_candidates(self.table, options)[0][0]
            self._samples = position_samples(clocks[0], place, options)
        except InputError:
            return
        self._record = record_of_samples(self._samples, downwards=options.direction == "down")

    def _describe(self) -> None:
        fit, asked = self.fit, self._asked
        notes = [*(fit.notes if fit else ()), *(self._record.notes() if self._record else ())]
        self.content = PanelContent(
            self._fields(),
            [
                ("fit", trc("button: fit a model to the data", "Fit")),
                *([("play", tr("Play the fitted model"))] if fit and asked else []),
            ],
            self._refusal if asked or not self._record else "",
            findings(fit) if fit and asked else (),
            notes,
        )

    def report(self, title: str) -> DataReport:
        return DataReport(
            title=title,
            plot=paper_plot(self._record) if self._record else None,
            bounces=bounce_rows(self.fit) if self.fit and self.fit.bounces else (),
            findings=findings(self.fit) if self.fit else (),
            notes=self.fit.notes if self.fit else [self._refusal],
        )

    def _fields(self) -> list[DataField]:
        fit, samples = self.fit, self._samples
        time, length = (samples.time_unit, samples.length_unit) if samples else (None, None)
        clock = self.column_menu("time_column", tr("Time"), samples.time_column if samples else "")
        if not self._lists_impacts:
            clock["options"] = [*clock["options"], (str(ROW_NUMBER), ROW_NUMBER)]
        direction = found(DIRECTIONS[fit.direction]) if fit and fit.direction else ""
        positions = [
            self.column_menu(
                "height_column", tr("Height"), samples.height_column if samples else ""
            ),
            self.length_menu(
                "length_unit",
                length.name if length and not length.assumed else "",
                believed=not fit or fit.length_unit is not None,
            ),
            self.scale_box(),
            self.menu("direction", tr("Readings grow"), direction, DIRECTIONS.items()),
        ]
        unit = trc("unit: a picture of a video", "frame") if time and time.name == FRAMES else "s"
        offer = fit and fit.slow_motion_offer
        models = [
            (m.name, m.label) for m in MODELS.values() if not (m.drag and self._lists_impacts)
        ]
        return [
            clock,
            self.time_menu(
                time.name if time and not time.assumed else "",
                believed=not fit or fit.time_unit is not None,
            ),
            *([] if self._lists_impacts else positions),
            self.box("slow_motion", SLOW_MOTION, verbatim("{n:g}?", n=offer) if offer else "1"),
            self.box("start", tr("From ({unit})", unit=unit), trc("no limit of time", "all")),
            self.box("end", tr("To ({unit})", unit=unit), trc("no limit of time", "all")),
            self.menu("model", tr("Model"), found(MODELS[fit.model].label) if fit else "", models),
        ]

    def perform(self, action: str) -> None:
        if action == "fit":
            self._asked, self._comparison = True, None
            self._describe()
        elif self.fit:
            view = round(min(max(HEADROOM * self.fit.params["y"], LOWEST_VIEW), HEIGHT), 2)
            place = {"view_height": view, "show_trace": True}
            values = {**self.session.setup.shown_values(), **self.fit.params, **place}
            self.session.open_values(values)
            self.session.player.play()

    def _compared(self) -> Comparison | None:
        scene = self.session.scene
        params: BallParams | None = scene.model.params if scene.shows("model") else None
        if self._record and not (self._comparison and self._comparison.params is params):
            self._comparison = Comparison(self._record, params, with_fit=self._asked)
        return self._comparison

    def figures(self) -> tuple[Figure, ...]:
        comparison = self._compared()
        return comparison.figures if comparison else ()

    def measured(self) -> MeasuredPoints | None:
        comparison = self._compared()
        return comparison.points if comparison else None

    def overlay(self, instant: AnyInstant) -> list[Shape]:
        comparison, scene = self._compared(), self.session.scene
        assert isinstance(scene, BallScene)
        axes = scene.axes(instant)
        return comparison.shapes(axes) if comparison and axes else []
