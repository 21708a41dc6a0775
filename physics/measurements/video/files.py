"""Tracking a video file on the desktop."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from physics.errors import InputError, quote
from physics.measurements.arrays import Bytes, Indices
from physics.measurements.media import open_media
from physics.measurements.tables.table import MeasuredTable
from physics.measurements.units import read_length
from physics.measurements.video.clip import MAX_FRAMES, Clip, check_clip, check_video
from physics.measurements.video.fields import first_field
from physics.measurements.video.tracker import Click, Tracker
from physics.models.base import finish
from physics.parameters.specs import read_number

if TYPE_CHECKING:
    from av import VideoFrame

COLUMNS = 240  # enough to tell whether the rows are interlaced


def track_file(
    path: Path, ball: Sequence[float] | str | None, diameter: float | str | None
) -> MeasuredTable:
    metres = None if diameter is None else read_length(diameter)
    pointed = None if ball is None else _pointed(ball)
    tracker, click = examine_file(path), None
    if pointed:
        time, x, y = pointed
        times = tracker.clip.times
        click = Click(int(np.abs(times - times[0] - time).argmin()), x, y)
    marks = finish(tracker.follow(click))
    return marks.table(marks.scale_by_diameter(metres) if metres else None)


def _pointed(ball: Sequence[float] | str) -> list[float]:
    parts = ball.split(",") if isinstance(ball, str) else np.atleast_1d(ball).tolist()
    numbers = [number for number in map(read_number, parts) if number is not None]
    if not len(parts) == len(numbers) == 3:
        raise InputError(
            "The ball is pointed out by a time in seconds, and x and y in pixels from the top "
            "left corner, not {value}.",
            value=quote(ball),
        )
    return numbers


def examine_file(path: Path) -> Tracker:
    """A tracker that has seen every frame."""
    clip, matrix = _outline(path)

    def upright(frame: "VideoFrame") -> Bytes:
        small = _reduced(frame, "rgb24", *np.abs(matrix.T @ clip.working_size))
        across, down = matrix.sum(axis=1)
        return (small if matrix[0, 0] else small.swapaxes(0, 1))[::down, ::across]

    # A packet may hold a frame or a field, so only decoding tells the frames' own times.
    times, survey, pairs, due, before = [], [], [], clip.times[clip.surveyed].tolist(), None
    for frame in _frames(path):
        times.append(frame.time)
        if due and frame.time >= due[0]:
            survey.append(upright(frame))
            pairs.append([_reduced(f, "gray", COLUMNS, f.height) for f in (before or frame, frame)])
            del due[0]
        before = frame
    if (first := first_field(np.array(pairs))) is not None:
        times += list(times + np.median(np.diff(np.sort(times))) / 2)

    tracker = Tracker(clip._replace(times=np.sort(times)))
    for pixels in survey:
        tracker.survey(pixels)
    finish(tracker.prepare())
    for number, frame in enumerate(_frames(path, first)):
        tracker.examine(number, upright(frame))
    return tracker


def _outline(path: Path) -> tuple[Clip, Indices]:
    """With its packets' times, and the matrix that turns and mirrors stored (x, y) into shown."""
    check_video(path.stat().st_size, 0)
    with open_media(path) as container:
        stream = container.streams.video[0]
        shown = (p for p in container.demux(stream) if p.size and not p.is_discard)
        stamps = [float((p.pts or p.dts or 0) * p.time_base) for p in islice(shown, MAX_FRAMES + 1)]
        pixel_aspect = stream.sample_aspect_ratio or 1
    if not stamps or not (frame := next(_frames(path), None)):
        raise InputError("The video has no frames. Copy it again.")
    stored = frame.side_data.get("DISPLAYMATRIX")
    a, b, _, c, d = np.frombuffer(stored, np.int32, 5) if stored else (1, 0, 0, 0, 1)
    matrix = np.sign([[a, 0], [0, d]] if abs(a) > abs(b) else [[0, c], [b, 0]])
    width, height = np.abs(matrix @ (round(frame.width * pixel_aspect), frame.height)).tolist()
    check_clip(clip := Clip(width, height, np.sort(stamps)))
    return clip, matrix


def _frames(path: Path, first_field: int | None = None) -> Iterator["VideoFrame"]:
    """Given its `first_field`, each field of an interlaced video becomes a frame."""
    from av.filter import Graph

    with open_media(path) as container:
        stream, graph = container.streams.video[0], Graph()
        stream.thread_type = "AUTO"
        step = ["null"] if first_field is None else ["yadif", f"send_field:{first_field}"]
        graph.link_nodes(graph.add_buffer(stream), graph.add(*step), graph.add("buffersink"))
        for frame in chain(container.decode(stream), [None]):
            graph.vpush(frame)
            with suppress(BlockingIOError, EOFError):
                while True:
                    yield graph.vpull()


def _reduced(frame: "VideoFrame", form: str, width: int, height: int) -> Bytes:
    return np.asarray(frame.reformat(width, height, form, interpolation="AREA").to_ndarray())
