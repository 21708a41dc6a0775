"""A table in the coaster scene: points that become its track, and a ball filmed on it."""

import math

import numpy as np

from physics.api import simulate
from physics.lab.protocol.data import DataPanelView, MeasuredPoints, Widget
from physics.lab.tools.data.analysis import DIRECTIONS, Analysis, measured_ring
from physics.lab.tools.data.charts import FEW_POINTS, chart_points, paper_plot, thinned
from physics.language import tr, verbatim
from physics.measurements import track as measured
from physics.measurements.drop.scales import EARTH
from physics.measurements.motion import apparent_inertia, check_metres, motion_of
from physics.measurements.options import FitOptions
from physics.measurements.report import Fit, Trace
from physics.measurements.tables.table import MeasuredColumn
from physics.models.base import TICK, Work
from physics.models.coaster.params import RELEASE, SOLID_BALL, CoasterParams
from physics.models.coaster.placing import drop_point
from physics.models.tracks.source import build
from physics.scenes import shapes
from physics.scenes.instant import AnyInstant
from physics.scenes.shapes import Shape

INERTIAS = {"slide": 0.0, "roll": SOLID_BALL}
FASTEST = 50.0  # m/s, the most that the scene takes at a release
NO_MOTION = tr("To play the measured motion too, it needs more samples or a time unit.")


class TrackAnalysis(Analysis[Fit]):
    purpose = tr(
        "Bring measured x, y points, to make them the track. With times beside them, the measured "
        "ball plays beside the model."
    )
    button_label = tr("Make a track from points")
    _columns: tuple[MeasuredColumn, ...] = ()
    _clock: MeasuredColumn | None = None
    _track: measured.MeasuredTrack | None = None
    _laid: object = None  # the `track` parameter that these points become

    @staticmethod
    def example() -> str:
        """A solid ball that rolls to and fro in a bowl, filmed at 60 frames a second."""
        run = simulate("coaster", 4, track="x^2/2", x=-1, inertia=SOLID_BALL, damping=0.01)
        rows = np.column_stack([run["time"], 100 * run["x"], 100 * run["y"]])[::2]
        rows[:, 1:] += np.random.default_rng(1).normal(0, 0.1, (len(rows), 2))
        return "\n".join(["t (s),x (cm),y (cm)", *(f"{t:.4f},{x:.2f},{y:.2f}" for t, x, y in rows)])

    def analyse(self, options: FitOptions) -> Work[None]:
        chosen = self.choices.get
        self._columns = across, up = measured.track_columns(self.table, chosen("x"), chosen("y"))
        self._clock = clock = measured.track_clock(self.table, across, up)
        units = chosen("unit"), chosen("scale")
        points, self._notes = measured.read_points(across, up, *units, chosen("direction"))
        times = measured.read_times(clock, across, up, chosen("time_unit")) if clock else None
        yield
        track, motion = measured.points_to_track(points, filmed=bool(clock)), None
        if times is not None and (timed := np.isfinite(times)).any():
            motion = motion_of(times[timed], points[timed])
        if motion and not any([*units, across.unit, up.unit]):
            check_metres(motion, EARTH)
        self._laid = CoasterParams.from_values({"track": track.points}).track
        self._track, self._motion = track, motion
        self._places = [*map(shapes.pair, points[thinned(len(points), FEW_POINTS)].tolist())]
        self._marks = shapes.marks("data", self._places, "cross", 3)
        self.points = motion and chart_points("x", motion.times, motion.points.real)

    def fields(self) -> list[Widget]:
        stated = next((column.unit for column in self._columns if column.unit), "")
        downwards = self._columns and measured.grows_downwards(self._columns[1], None)
        x_name, y_name = [column.name for column in self._columns] or ("", "")
        taken = tr("{choice} (assumed)", choice=DIRECTIONS["down" if downwards else "up"])
        return [
            self.column_menu("x", "x", x_name),
            self.column_menu("y", "y", y_name),
            *self.length_fields("unit", stated),
            self.menu("direction", tr("y grows"), taken, *DIRECTIONS.items()),
            *([self.time_menu(self._clock.unit)] if self._clock else []),
        ]

    def paper(self) -> str | None:
        traces = self._track and [Trace("", np.array(self._places), np.array(self._track.points))]
        return paper_plot(("x (m)", "y (m)"), traces) if traces else None

    def describe(self) -> DataPanelView:
        if not self._track:
            return DataPanelView(self.fields(), problem=self.refusal)
        actions, notes = [("lay", tr("Use as the track"))], [*self._notes, *self._track.notes]
        if self._motion:
            actions = [("slide", tr("Play it sliding")), ("roll", tr("Play it rolling")), *actions]
        elif self._clock:
            notes.append(NO_MOTION)
        width, height = np.ptp(self._track.points, axis=0)
        findings = [
            (tr("Width"), verbatim("{length:.4g} m", length=width)),
            (tr("Height"), verbatim("{length:.4g} m", length=height)),
        ]
        inertia = apparent_inertia(self._motion, EARTH) if self._motion else None
        if inertia is not None:
            words = tr(
                "as for I/(m r²) = {inertia:z.2f}. A sliding ball has 0, a solid one that rolls "
                "0.4 and a hollow one 0.67; friction adds to each.",
                inertia=inertia,
            )
            findings.append((tr("First descent"), words))
        return DataPanelView(self.fields(), actions, "", findings, notes)

    def played(self, action: str) -> dict[str, object]:
        assert self._track is not None
        shape = {"track": self._track.points, "closed": self._track.closed}
        params = CoasterParams.from_values(shape)
        track = build(params.source())
        release = params.usual_release(track)
        if motion := self._motion:
            seat = track.point(track.nearest(motion.start))
            speed = round(min(max(motion.speed, -FASTEST), FASTEST), 4)
            x, y = drop_point(track, seat, reach=math.inf)
            release = {"x": x, "speed": speed, **({} if y is None else {"y": y})}
        kept = {n: v for n, v in self.session.setup.shown_values().items() if n not in RELEASE}
        ball = {"inertia": INERTIAS[action]} if action in INERTIAS else {}
        return {**kept, **shape, **release, **ball}

    def _is_laid(self) -> bool:
        return bool(self._laid == self.session.scene.model.params.track)

    def measured(self) -> MeasuredPoints | None:
        return self.points if self._is_laid() else None

    def overlay(self, instant: AnyInstant) -> list[Shape]:
        """The measured points, for as long as the track is the one made from them."""
        if not self._is_laid():
            return []
        since = instant.time - self.session.simulation.now.released * TICK
        if not (self._motion and since <= self._motion.times[-1]):
            return [self._marks]
        ball = self._motion.at(since)
        return [self._marks, *measured_ring(ball.real, ball.imag)]
