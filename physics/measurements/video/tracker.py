"""The tracker. It is given a few frames to survey, then every frame, and then finds the ball.

Work that takes more than a frame's time is a generator, so that the page can draw in between.
"""

import math
from typing import NamedTuple

import numpy as np

from physics.errors import InputError
from physics.measurements.arrays import Bytes, Floats
from physics.measurements.video.background import Background, make_background
from physics.measurements.video.blobs import Blob, find_blobs
from physics.measurements.video.clip import Clip, check_clip
from physics.measurements.video.linking import Anchor, Path, best_path
from physics.measurements.video.marks import Marks
from physics.measurements.video.shake import STILL, Pose
from physics.models.base import Work

FEWEST_MARKS = 8
LEAST_TRAVEL = 3.0  # radii
LEAST_MERIT = 0.2
SMOOTH_JERK, LEAST_SMOOTH = 0.5, 0.25  # of a step; the share of steps that change by less
CLICK_REACH = 0.03  # of the frame's longer side, beyond the blob's edge
CLICK_SECONDS = 1.0  # a ball in the hand is taken up this long before or after the click


class Click(NamedTuple):
    """Where the user says that the ball is, in the video's pixels."""

    frame: int
    x: float
    y: float


class Tracker:
    """A frame is an array of bytes, (rows, columns, RGB or RGBA), of the clip's working size."""

    def __init__(self, clip: Clip) -> None:
        check_clip(clip)
        self.clip = clip
        self._surveyed: list[Bytes] = []
        self._background: Background | None = None
        self._blobs: list[list[Blob]] = [[] for _ in clip.times]
        self._poses: list[Pose] = [STILL] * len(clip.times)
        # The video's pixels in a working pixel, across and down.
        self._zoom = np.divide((clip.width, clip.height), clip.working_size)

    def survey(self, frame: Bytes) -> None:
        self._surveyed.append(_planes(frame))

    def prepare(self) -> Work[None]:
        self._background = yield from make_background(self._surveyed)
        self._surveyed = []

    def examine(self, number: int, frame: Bytes) -> None:
        assert self._background, "prepare() comes first"
        difference = self._background.compare(_planes(frame))
        self._blobs[number], self._poses[number] = find_blobs(difference), difference.pose

    def unmarked(self) -> Marks:
        places = np.full((len(self.clip.times), 2), np.nan)
        poses = np.array(self._poses)
        poses[:, :2] *= self._zoom
        return Marks(self.clip, places, poses, radius=None)

    def follow(self, click: Click | None = None) -> Work[Marks]:
        anchor = self._anchor(click) if click else None
        look = anchor.blob if anchor else None
        path = yield from best_path(self._blobs, self.clip.times, look, anchor)
        if path:
            look = _typical(_moving(path) or list(path.values()))
            path = yield from best_path(self._blobs, self.clip.times, look, anchor)
        if not _is_ball(path):
            raise InputError(
                "No moving ball was found in the video. Film it with the camera held still, "
                "against a background of another colour."
            )
        marks = self.unmarked()
        marks.places[list(path)] = self._zoom * [(blob.x, blob.y) for blob in path.values()]
        return marks._replace(radius=_radius(path) * float(self._zoom.mean()))

    def _anchor(self, click: Click) -> Anchor:
        x, y = (click.x, click.y) / self._zoom
        reach, times = CLICK_REACH * max(self.clip.working_size), self.clip.times
        delays = np.abs(times - times[click.frame]) / CLICK_SECONDS
        near = [
            (max(distance, 0) / reach + 4 * delays[frame], Anchor(frame, blob))
            for frame in np.flatnonzero(delays < 1).tolist()
            for blob in self._blobs[frame]
            if (distance := math.hypot(blob.x - x, blob.y - y) - blob.length) < reach
        ]
        if not near:
            raise InputError(
                "Nothing that moves was seen at that place. "
                "Point at the ball in a frame where it is in the open."
            )
        return min(near)[1]


def _planes(frame: Bytes) -> Bytes:
    return np.ascontiguousarray(frame[..., :3].transpose(2, 0, 1))


def _places(path: Path) -> Floats:
    return np.array([(blob.x, blob.y) for blob in path.values()])


def _typical(blobs: list[Blob]) -> Blob:
    return Blob(*np.median(blobs, axis=0).tolist())


def _moving(path: Path) -> list[Blob]:
    steps = np.hypot(*np.diff(_places(path), axis=0).T)
    return [b for b, step in zip(path.values(), steps, strict=False) if step > b.radius / 10]


def _is_ball(path: Path) -> bool:
    """It is round, goes somewhere, and goes there smoothly, as noise and flicker do not."""
    if len(path) < FEWEST_MARKS or len(moving := _moving(path)) < FEWEST_MARKS:
        return False
    usual, places = _typical(moving), _places(path)
    steps = np.diff(places, axis=0)
    steps = steps[np.hypot(*steps.T) > usual.radius / 10]
    # In a few coarse frames of free flight, it is the change of the step that stays the same.
    changes = np.hypot(*np.diff(steps, axis=0)[1:].T), np.hypot(*np.diff(steps, 2, axis=0).T)
    jerks = np.minimum(*changes) / np.hypot(*steps[2:].T)
    return bool(
        usual.merit > LEAST_MERIT
        and np.hypot(*np.ptp(places, axis=0)) > LEAST_TRAVEL * usual.radius
        and np.count_nonzero(jerks < SMOOTH_JERK) > max(LEAST_SMOOTH * len(jerks), 3)
    )


def _radius(path: Path) -> float:
    """From its area in the frames where it is least blurred."""
    blobs = sorted(_moving(path), key=lambda blob: blob.length / blob.radius)
    return math.sqrt(np.median([blob.area for blob in blobs[: len(blobs) // 3 + 1]]) / math.pi)
