"""A video in the Data panel. The page decodes it, and sends the tracker one frame at a time."""

import math
from collections.abc import Generator
from dataclasses import dataclass
from time import perf_counter

import numpy as np

from physics.errors import InputError
from physics.lab.protocol.recordings import (
    BeginVideoCommand,
    Pixel,
    ScaleCommand,
    TrackingPlan,
    VideoCommand,
    VideoFrameCommand,
    VideoPlaceCommand,
    VideoView,
)
from physics.lab.tools.recordings.example import example_film
from physics.lab.tools.recordings.source import Source, none_open
from physics.language import tr
from physics.measurements.arrays import Floats
from physics.measurements.drop.result import DropFit
from physics.measurements.units import read_length
from physics.measurements.video.clip import Clip, check_video
from physics.measurements.video.fields import first_field
from physics.measurements.video.marks import Marks
from physics.measurements.video.tracker import FEWEST_MARKS, Click, Tracker
from physics.models.base import Column
from physics.simulation.tables import to_csv

SLICE = 0.012  # s of long work in one command
SHORTEST_RULER = 3  # pixels


@dataclass
class _Video:
    name: str
    tracker: Tracker
    marks: Marks
    first: int
    last: int
    scale: float | None = None  # m a pixel
    problem: str = ""

    def trimmed(self) -> Marks:
        return self.marks.between(self.first, self.last)


class VideoTool(Source[VideoCommand]):
    _coming: _Video | None = None  # while it is tracked, and can be cancelled
    _shown: _Video | None = None
    _work: Generator[None, None, None] | None = None
    _view: tuple[DropFit | None, VideoView] | None = None

    def carry_out(self, command: VideoCommand) -> object:
        self.check_kept()
        match command["type"]:
            case "video.check":
                check_video(command["size"], command["seconds"])
            case "video.first_field":
                shape = -1, 2, command["height"], command["width"]
                return first_field(np.frombuffer(command["pixels"], np.uint8).reshape(shape))
            case "video.example":
                return example_film()
            case "video.begin":
                return self._begin(command)
            case "video.survey" | "video.examine":
                self._take(command)
            case "video.prepare":
                return self._work_on(_given(self._coming).tracker.prepare())
            case "video.follow":
                return self._work_on(self._follow(command))
            case "video.cancel":
                self._coming = self._work = None
            case "video.mark":
                video = _given(self._shown)
                video.marks.places[command["frame"]] = command["place"] or math.nan
                self._show(video)
            case "video.trim":
                video = _given(self._shown)
                video.first, video.last = sorted((command["first"], command["last"]))
                self._show(video)
            case "video.scale":
                video = _given(self._shown)
                video.scale = _scale(command, video.marks)
                self._show(video)
            case "video.csv":
                return _csv(_given(self._shown), command["decimalComma"])
        return None

    def channels(self) -> dict[str, VideoView | None]:
        self.check_kept()
        video, fit = self._shown, self.data.fit
        if video and not (self._view and self._view[0] is fit):
            self._view = fit, _describe(video, fit)
        return {"video": self._view[1] if self._view else None}

    def forget(self) -> None:
        self._shown = self._view = None

    def _begin(self, command: BeginVideoCommand) -> TrackingPlan:
        clip = Clip(command["width"], command["height"], np.array(command["times"], float))
        tracker = Tracker(clip)
        self._coming = _Video(command["name"], tracker, tracker.unmarked(), 0, len(clip.times) - 1)
        self._work = None
        width, height = clip.working_size
        return TrackingPlan(width=width, height=height, surveyed=clip.surveyed)

    def _take(self, command: VideoFrameCommand) -> None:
        tracker = _given(self._coming).tracker
        width, height = tracker.clip.working_size
        pixels = np.frombuffer(command["pixels"], np.uint8).reshape(height, width, 4)
        if command["type"] == "video.survey":
            tracker.survey(pixels)
        else:
            tracker.examine(command["frame"], pixels)

    def _work_on(self, work: Generator[None, None, None]) -> bool:
        """Goes on with the work in hand, or else starts this. Says whether it is done."""
        work, self._work, end = self._work or work, None, perf_counter() + SLICE
        for _ in work:
            if perf_counter() > end:
                self._work = work
                return False
        return True

    def _follow(self, command: VideoPlaceCommand) -> Generator[None, None, None]:
        """A new video that is refused is still shown, so that the ball can be pointed out."""
        video, place = _given(self._coming or self._shown), command["place"]
        click = Click(command["frame"], *place) if place else None
        try:
            video.marks = yield from video.tracker.follow(click)
        except InputError as refusal:
            if not self._coming:
                raise
            video.marks, video.problem = video.tracker.unmarked(), refusal.text
        yield
        self._coming = None
        self._show(video)

    def _show(self, video: _Video) -> None:
        marks, corrected = video.trimmed(), video is self._shown
        enough = np.isfinite(marks.places[:, 0]).sum() >= FEWEST_MARKS
        if enough:
            video.problem = ""
        elif not video.problem:
            video.problem = tr(
                "Too few frames have a mark. Keep more of the video, or mark the ball."
            )
        self._shown, self._view = video, None
        self.hand_over(video.name, marks.table(video.scale) if enough else (), corrected)


def _given(video: _Video | None) -> _Video:
    if not video:
        raise none_open()
    return video


def _scale(command: ScaleCommand, marks: Marks) -> float | None:
    if not command["centimetres"].strip():
        return None
    metres = read_length(command["centimetres"], "cm")
    if not command["ends"]:
        return marks.scale_by_diameter(metres)
    if (pixels := math.dist(*command["ends"])) < SHORTEST_RULER:
        raise InputError("The two ends of the length are at one place. Mark them again.")
    return metres / pixels


def _csv(video: _Video, decimal_comma: bool) -> str:
    table = video.trimmed().table(video.scale)
    rows = np.column_stack([column.values for column in table])
    columns = [Column(column.name, column.name, column.unit) for column in table]
    return to_csv(columns, rows[np.isfinite(rows).all(axis=1)].round(6).tolist(), decimal_comma)


def _describe(video: _Video, fit: DropFit | None) -> VideoView:
    return VideoView(
        marks=_pixels(video.marks.places),
        model=_pixels(_modelled(video.trimmed(), video.scale, fit)) if fit else (),
        radius=video.marks.radius,
        first=video.first,
        last=video.last,
        scale=video.scale,
        problem=video.problem,
    )


def _modelled(marks: Marks, scale: float | None, fit: DropFit) -> Floats:
    """Where the fit puts the ball in each frame. Sideways it follows the marks."""
    columns = {column.name: column.values for column in marks.table(scale)}
    clock, marked = columns["t"], np.isfinite(columns["x"])
    if fit.height_column not in ("x", "y") or fit.time_column not in columns:
        return np.empty((0, 2))
    readings = {n: np.interp(clock, clock[marked], columns[n][marked]) for n in ("x", "y")}
    readings[fit.height_column] = fit.reading_at(columns[fit.time_column])
    places = marks.places_of(np.column_stack([readings["x"], readings["y"]]), scale)
    places[(clock < clock[marked][0]) | (clock > clock[marked][-1])] = np.nan
    return places


def _pixels(places: Floats) -> list[Pixel | None]:
    return [None if math.isnan(x + y) else (x, y) for x, y in places.round(2).tolist()]
