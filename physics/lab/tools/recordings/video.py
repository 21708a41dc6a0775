"""A video in the Data panel. The page decodes it, and sends the tracker one frame at a time."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from physics.book.book import LabBook
from physics.book.measurements import Scale, StoredVideo
from physics.errors import InputError
from physics.lab.protocol.recordings import ExampleFilm, Pixel, TrackingPlan, VideoView
from physics.lab.tools.data import EXAMPLE_HASH
from physics.lab.tools.data.drop import DropAnalysis
from physics.lab.tools.data.measurement import Measurement, work_a_slice
from physics.lab.tools.data.media import Video
from physics.lab.tools.recordings.example import RADIUS, example_film
from physics.lab.tools.recordings.source import Source, given
from physics.language import tr
from physics.measurements.arrays import Floats
from physics.measurements.drop.result import DropFit
from physics.measurements.units import read_length
from physics.measurements.video.clip import Clip, check_video
from physics.measurements.video.fields import first_field
from physics.measurements.video.tracker import Click, Tracker
from physics.models.base import Column, Work
from physics.simulation.tables import to_csv

SHORTEST_RULER = 3  # pixels
TOO_FEW_MARKS = tr("Too few frames have a mark. Keep more of the video, or mark the ball.")


@dataclass
class _Tracking:
    book: LabBook  # that it was begun for
    file: str
    hash: str
    tracker: Tracker
    has_seen_all: bool = False


class VideoTool(Source):
    _tracking: _Tracking | None = None
    _work: Work[None] | None = None
    _view: tuple[object, VideoView | None] = (), None  # with all that it was made from

    def do_check(self, size: int, seconds: float) -> None:
        """Refuses a file that is past the limits, before it is decoded."""
        check_video(size, seconds)

    def do_first_field(self, width: int, height: int, pixels: memoryview) -> int | None:
        """From the brightness of pairs of successive frames. None unless it is interlaced."""
        return first_field(np.frombuffer(pixels, np.uint8).reshape(-1, 2, height, width))

    def do_example(self) -> ExampleFilm:
        return example_film()

    def do_reopen(self, hash: str) -> bool:
        return self.data.reopen(f"video-{hash}")

    def do_begin(
        self, hash: str, name: str, width: int, height: int, times: Sequence[float]
    ) -> TrackingPlan:
        """Then come the frames to survey, "prepare", every frame to examine, and "find"."""
        clip = Clip(width, height, np.array(times, float))
        self._tracking, self._work = _Tracking(self.session.book, name, hash, Tracker(clip)), None
        width, height = clip.working_size
        return TrackingPlan(width=width, height=height, surveyed=clip.surveyed)

    def do_survey(self, frame: int, pixels: memoryview) -> None:
        tracker = given(self._tracked()).tracker
        tracker.survey(_rgba(pixels, tracker.clip))

    def do_examine(self, frame: int, pixels: memoryview) -> None:
        tracker = given(self._tracked()).tracker
        tracker.examine(frame, _rgba(pixels, tracker.clip))

    def do_prepare(self) -> bool:
        """The page repeats this, "find" and "follow" until they answer true."""
        return self._work_on(given(self._tracked()).tracker.prepare())

    def do_find(self) -> bool:
        return self._work_on(self._find(given(self._tracked())))

    def do_follow(self, frame: int, place: Pixel | None) -> bool:
        return self._work_on(self._follow(given(self._tracked()), Click(frame, *given(place))))

    def do_cancel(self) -> None:
        self._work = None

    def do_mark(self, frame: int, place: Pixel | None) -> None:
        self._edit({f"mark {frame}": place})

    def do_trim(self, first: int, last: int) -> None:
        self._edit({"trim": sorted((first, last))})

    def do_scale(self, centimetres: str, ends: Sequence[Pixel] | None) -> None:
        """As typed: the length between up to two `ends`, or with None the ball's diameter."""
        metres = read_length(centimetres.strip(), "cm") if centimetres.strip() else None
        if metres and ends is None:  # refused if the ball's size is not known
            given(_video(self.data.shown)).marks.scale_by_diameter(metres)
        if ends and len(ends) == 2 and math.dist(*ends) < SHORTEST_RULER:
            raise InputError("The two ends of the length are at one place. Mark them again.")
        self._edit({"scale": Scale(metres=metres, ruler=ends)})

    def do_csv(self, decimal_comma: bool) -> str:
        table = given(_video(self.data.shown)).table()
        rows = np.column_stack([column.values for column in table])
        columns = [Column(column.name, column.name, column.unit) for column in table]
        return to_csv(columns, rows[np.isfinite(rows).all(axis=1)].round(6).tolist(), decimal_comma)

    def channels(self) -> dict[str, VideoView | None]:
        shown, analysis, tracking = self.data.shown, self.data.analysis, self._tracked()
        is_fitted = shown and not shown.is_pending(self.session.scene.name)
        fit = analysis.fit if is_fitted and isinstance(analysis, DropAnalysis) else None
        can_follow = bool(
            shown and tracking and tracking.has_seen_all and tracking.hash == shown.hash
        )
        if (sources := (shown, shown and shown.edits, fit, can_follow)) != self._view[0]:
            video = _video(shown)
            self._view = (
                sources,
                _describe(shown, video, fit, can_follow) if shown and video else None,
            )
        return {"video": self._view[1]}

    def _edit(self, changes: dict[str, object]) -> None:
        given(_video(self.data.shown))
        self.data.edit(changes)

    def _tracked(self) -> _Tracking | None:
        """What was begun for one owner never ends up in another's book."""
        if self._tracking and self._tracking.book is not self.session.book:
            self._tracking = None
        return self._tracking

    def _work_on(self, work: Work[None]) -> bool:
        """Goes on with the work in hand, or else starts this. Says whether it is done."""
        work, self._work = self._work or work, None
        self._work = None if work_a_slice(work) else work
        return self._work is None

    def _find(self, tracking: _Tracking) -> Work[None]:
        """A video that is refused is still shown, so that the ball can be pointed out."""
        tracking.has_seen_all = True
        try:
            marks, problem = (yield from tracking.tracker.follow()), ""
        except InputError as refusal:
            marks, problem = tracking.tracker.unmarked(), refusal.text
        stored = StoredVideo(
            medium="video",
            file=tracking.file,
            width=marks.clip.width,
            height=marks.clip.height,
            times=marks.clip.times.round(6).tolist(),
            places=_pixels(marks.places),
            poses=marks.poses.round(5).tolist(),
            radius=marks.radius,
            diameter=2 * RADIUS if tracking.hash == EXAMPLE_HASH else None,
        )
        self.data.add(tracking.hash, stored).problem = problem

    def _follow(self, tracking: _Tracking, click: Click) -> Work[None]:
        tracking.has_seen_all = True
        marks = yield from tracking.tracker.follow(click)
        shown = self.data.shown
        video = given(_video(shown) if shown and shown.hash == tracking.hash else None)
        pairs = enumerate(zip(_pixels(video.marks.places), _pixels(marks.places), strict=False))
        changes = {f"mark {frame}": new for frame, (old, new) in pairs if new != old}
        self.data.edit({**changes, "radius": marks.radius})


def _video(shown: Measurement | None) -> Video | None:
    if shown and shown.stored["medium"] == "video":
        return Video.of(shown.stored, shown.edits)
    return None


def _rgba(pixels: memoryview, clip: Clip) -> NDArray[np.uint8]:
    width, height = clip.working_size
    return np.frombuffer(pixels, np.uint8).reshape(height, width, 4)


def _describe(shown: Measurement, video: Video, fit: DropFit | None, can_follow: bool) -> VideoView:
    clip, metres = video.marks.clip, video.given["metres"]
    return VideoView(
        hash=shown.hash,
        file=shown.stored["file"],
        width=clip.width,
        height=clip.height,
        times=clip.times.tolist(),
        canFollow=can_follow,
        marks=_pixels(video.marks.places),
        model=_pixels(_modelled(video, fit)) if fit else (),
        radius=video.marks.radius,
        first=video.first,
        last=video.last,
        centimetres=metres and round(100 * metres, 9),
        ruler=None if (ends := video.given["ruler"]) is None else [(x, y) for x, y in ends],
        scale=video.scale,
        problem="" if video.has_enough_marks() else shown.problem or TOO_FEW_MARKS,
    )


def _modelled(video: Video, fit: DropFit) -> Floats:
    """Where the fit puts the ball in each frame. Sideways it follows the marks."""
    columns = {column.name: column.values for column in video.table()}
    clock, marked = columns["t"], np.isfinite(columns["x"])
    if fit.height_column not in ("x", "y") or fit.time_column not in columns:
        return np.empty((0, 2))
    readings = {n: np.interp(clock, clock[marked], columns[n][marked]) for n in ("x", "y")}
    readings[fit.height_column] = fit.reading_at(columns[fit.time_column])
    places = video.marks.places_of(np.column_stack([readings["x"], readings["y"]]), video.scale)
    places[(clock < clock[marked][0]) | (clock > clock[marked][-1])] = np.nan
    return places


def _pixels(places: Floats) -> list[Pixel | None]:
    return [None if math.isnan(x + y) else (x, y) for x, y in places.round(2).tolist()]
