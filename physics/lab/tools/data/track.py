"""A table in the coaster scene: points that become its track, and a ball filmed on it."""

import math

import numpy as np

from physics.api import simulate
from physics.errors import InputError
from physics.lab.protocol.data import DataPanelView, MeasuredPoints
from physics.lab.tools.data.analysis import DIRECTIONS, Analysis, measured_ring
from physics.lab.tools.data.charts import FEW_POINTS, paper_plot, thinned
from physics.language import tr, verbatim
from physics.measurements.arrays import Floats
from physics.measurements.drop.scales import EARTH
from physics.measurements.motion import Motion, apparent_inertia, check_metres, motion_of
from physics.measurements.report import Trace
from physics.measurements.tables.table import MeasuredColumn
from physics.measurements.track import (
    MeasuredTrack,
    Points,
    grows_downwards,
    points_to_track,
    read_points,
    read_times,
    track_clock,
    track_columns,
)
from physics.models.base import TICK, Work
from physics.models.coaster.params import RELEASE, SOLID_BALL, CoasterParams
from physics.models.coaster.placing import drop_point
from physics.models.tracks.source import build
from physics.scenes import shapes
from physics.scenes.instant import AnyInstant
from physics.scenes.shapes import Shape

INERTIAS = {"slide": 0.0, "roll": SOLID_BALL}
FASTEST = 50.0  # m/s, the most that the scene takes at a release


class TrackAnalysis(Analysis):
    purpose = tr(
        "Bring measured x, y points, to make them the track. With times beside them, the measured "
        "ball plays beside the model."
    )
    button_label = tr("Make a track from points")

    @staticmethod
    def example() -> str:
        """A solid ball that rolls to and fro in a bowl, filmed at 60 frames a second."""
        run = simulate("coaster", 4, track="x^2/2", x=-1, inertia=SOLID_BALL, damping=0.01)
        rows = np.column_stack([run["time"], 100 * run["x"], 100 * run["y"]])[::2]
        rows[:, 1:] += np.random.default_rng(1).normal(0, 0.1, (len(rows), 2))
        return "\n".join(["t (s),x (cm),y (cm)", *(f"{t:.4f},{x:.2f},{y:.2f}" for t, x, y in rows)])

    def read(self, asked: bool) -> Work[None]:
        self._track: MeasuredTrack | None = None
        self._motion: Motion | None = None
        self._chart: MeasuredPoints | None = None
        self._laid: object = None  # the `track` parameter that these points become
        columns: tuple[MeasuredColumn, ...] = ()
        clock = None
        notes: list[str] = []
        try:
            columns = across, up = track_columns(self.table, *map(self.choices.get, ("x", "y")))
            clock = track_clock(self.table, across, up)
            units = self.choices.get("unit"), self.choices.get("scale")
            points, notes = read_points(across, up, *units, self.choices.get("direction"))
            time_unit = self.choices.get("time_unit")
            times = read_times(clock, across, up, time_unit) if clock else None
            yield
            self._analyse(points, times)
            if self._motion and not any([*units, across.unit, up.unit]):
                check_metres(self._motion, EARTH)
        except InputError as refusal:
            self._track = self._motion = self._chart = None
            self.refusal = refusal.text
        if self._track and clock and not self._motion:
            notes.append(
                tr("To play the measured motion too, it needs more samples or a time unit.")
            )

        stated = next((column.unit for column in columns if column.unit), "")
        downwards = bool(columns) and grows_downwards(columns[1], None)
        x_name, y_name = [column.name for column in columns] or ("", "")
        taken = tr("{choice} (assumed)", choice=DIRECTIONS["down" if downwards else "up"])
        fields = [
            self.column_menu("x", "x", x_name),
            self.column_menu("y", "y", y_name),
            *self.length_fields("unit", stated),
            self.menu("direction", tr("y grows"), taken, *DIRECTIONS.items()),
            *([self.time_menu(clock.unit)] if clock else []),
        ]
        actions: list[tuple[str, str]] = [("lay", tr("Use as the track"))] if self._track else []
        if self._motion:
            actions = [("slide", tr("Play it sliding")), ("roll", tr("Play it rolling")), *actions]
        notes += self._track.notes if self._track else ()
        self.content = DataPanelView(fields, actions, self.refusal, self._findings(), notes)

    def _analyse(self, points: Points, times: Floats | None) -> None:
        self._track = points_to_track(points, filmed=times is not None)
        self._laid = CoasterParams.from_values({"track": self._track.points}).track
        shown = points[thinned(len(points), FEW_POINTS)].tolist()
        self._points = [(point.real, point.imag) for point in shown]
        self._marks = shapes.marks("data", self._points, "cross", 3)
        if times is not None and np.isfinite(times).any():
            timed = np.isfinite(times)
            self._motion = motion_of(times[timed], points[timed])
        if motion := self._motion:
            every = thinned(len(motion.times))
            time, x = motion.times[every].tolist(), motion.points.real[every].tolist()
            self._chart = {"column": "x", "label": tr("Measured"), "time": time, "value": x}

    def paper(self) -> str | None:
        traces = self._track and [Trace("", np.array(self._points), np.array(self._track.points))]
        return paper_plot(("x (m)", "y (m)"), traces) if traces else None

    def _findings(self) -> list[tuple[str, str]]:
        if not self._track:
            return []
        width, height = np.ptp(self._track.points, axis=0)
        findings: list[tuple[str, str]] = [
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
        return findings

    def perform(self, action: str) -> None:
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
        values = {**kept, **shape, **release, **ball}
        self.session.open_values(values)
        if ball:
            self.session.player.play()

    def _is_laid(self) -> bool:
        return bool(self._laid == self.session.scene.model.params.track)

    def measured(self) -> MeasuredPoints | None:
        return self._chart if self._is_laid() else None

    def overlay(self, instant: AnyInstant) -> list[Shape]:
        """The measured points, for as long as the track is the one made from them."""
        if not self._is_laid():
            return []
        since = instant.time - self.session.simulation.now.released * TICK
        if not (self._motion and since <= self._motion.times[-1]):
            return [self._marks]
        ball = self._motion.at(since)
        return [self._marks, *measured_ring(ball.real, ball.imag)]
