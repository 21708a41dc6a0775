"""Video files on the desktop, through PyAV. The page has the browser decode them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from physics.errors import InputError, quote
from physics.measurements.arrays import Bytes
from physics.measurements.tables.table import MeasuredTable
from physics.measurements.video.clip import Clip, check_video
from physics.measurements.video.marks import positive_length
from physics.measurements.video.tracker import Click, Tracker
from physics.models.base import finish
from physics.parameters.specs import read_number

if TYPE_CHECKING:
    from av import VideoFrame
    from av.container import InputContainer

QUICKTIME_BOXES = (b"ftyp", b"moov", b"mdat", b"wide")  # with which .mp4 and .mov start
MATROSKA = b"\x1a\x45\xdf\xa3"  # and so .webm


def is_video(start: bytes) -> bool:
    return start[4:8] in QUICKTIME_BOXES or start.startswith(MATROSKA)


def track_file(
    path: Path, ball: Sequence[float] | str | None, diameter: float | str | None
) -> MeasuredTable:
    metres = None if diameter is None else positive_length(diameter)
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
    tracker = Tracker(clip := _clip(path))
    surveyed = set(clip.surveyed)
    for number, frame in _frames(path, clip):
        if number in surveyed:
            tracker.survey(_pixels(frame, clip))
    finish(tracker.prepare())
    for number, frame in _frames(path, clip):
        tracker.examine(number, _pixels(frame, clip))
    return tracker


@contextmanager
def _opened(path: Path) -> Iterator["InputContainer"]:
    try:
        import av
    except ImportError:
        raise InputError(
            "Reading a video needs PyAV, which the extra `video` installs: pip install av. "
            "The lab's page reads videos without it."
        ) from None
    try:
        # As an open file, so that no name is taken for an address or a protocol.
        with path.open("rb") as file, av.open(file, "r") as container:
            if not container.streams.video:
                raise InputError(
                    "This file has no picture. Save its sound as .wav, or open it in the page."
                )
            container.streams.video[0].thread_type = "AUTO"
            yield container
    except av.FFmpegError as error:
        raise InputError(
            "The video cannot be decoded ({reason}). Copy it again, or save it as H.264 in .mp4.",
            reason=error.strerror,
        ) from None


def _clip(path: Path) -> Clip:
    size = path.stat().st_size
    with _opened(path) as container:
        stream = container.streams.video[0]
        check_video(size, (container.duration or 0) / 1e6, stream.frames)
        stamps = {
            float(packet.pts * packet.time_base)
            for packet in container.demux(stream)
            if packet.pts is not None and packet.time_base and not packet.is_discard
        }
    with _opened(path) as container:
        stream = container.streams.video[0]
        first = next(container.decode(stream), None)
        if first is None:
            raise InputError("The video has no frames. Copy it again.")
        width, height = round(first.width * (stream.sample_aspect_ratio or 1)), first.height
    if _quarter_turns(first) % 2:
        width, height = height, width
    return Clip(width, height, np.array(sorted(stamps)))


def _frames(path: Path, clip: Clip) -> Iterator[tuple[int, "VideoFrame"]]:
    with _opened(path) as container:
        for frame in container.decode(video=0):
            yield int(np.abs(clip.times - frame.time).argmin()), frame


def _quarter_turns(frame: "VideoFrame") -> int:
    """Anticlockwise, to stand it upright."""
    return round(frame.rotation / 90)


def _pixels(frame: "VideoFrame", clip: Clip) -> Bytes:
    turns = _quarter_turns(frame)
    width, height = clip.working_size[:: -1 if turns % 2 else 1]
    small = frame.reformat(width, height, "rgb24", interpolation="AREA")
    return np.rot90(small.to_ndarray().astype(np.uint8, copy=False), turns)
