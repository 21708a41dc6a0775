"""Tracking a video in the page, which decodes the frames that are wanted and sends each in turn."""

import math
from collections.abc import Generator, Iterator, Sequence
from time import perf_counter
from typing import TypeAlias

import numpy as np

from physics.book.measurements import StoredVideo
from physics.errors import InputError
from physics.lab.tools.data import EXAMPLE_HASH, DataTool
from physics.lab.tools.data.measurement import SLICE
from physics.measurements.arrays import Floats
from physics.measurements.video.clip import Clip
from physics.measurements.video.marks import Marks
from physics.measurements.video.tracker import Click, Tracker

EXAMPLE_RADIUS = 0.033  # m, a tennis ball's
SURVEYED, EXAMINED = 15, 97  # the percentages of the whole wait at which each is done

Wants: TypeAlias = Sequence[int] | None  # the frames that the work needs before it goes on


class Tracking:
    def __init__(self, clip: Clip) -> None:
        self.clip, self._tracker = clip, Tracker(clip)
        self.work: Iterator[Wants] = iter(())
        self._is_prepared = self._has_seen_all = False

    def go_on(self) -> tuple[int, int, list[int]] | None:
        end = perf_counter() + SLICE
        for frames in self.work:
            if frames or perf_counter() > end:
                return *self.clip.working_size, [*(frames or ())]
        return None

    def see(self, frame: int, pixels: memoryview, turn: int) -> int:
        (width, height), share = self.clip.working_size, frame / len(self.clip.times)
        picture = np.frombuffer(pixels, np.uint8)
        picture = np.rot90(picture.reshape(width if turn % 180 else height, -1, 4), -turn // 90)
        if not self._is_prepared:
            self._tracker.survey(picture)
            return round(SURVEYED * share)
        self._tracker.examine(frame, picture)
        return round(SURVEYED + (EXAMINED - SURVEYED) * share)

    def marks(self, click: Click | None = None) -> Generator[Wants, None, Marks]:
        if not self._has_seen_all:  # a try that was cancelled starts again
            self._tracker, self._is_prepared = Tracker(self.clip), False
            yield self.clip.surveyed
            yield from self._tracker.prepare()
            self._is_prepared = True
            yield range(len(self.clip.times))
            self._has_seen_all = True
        return (yield from self._tracker.follow(click))

    def find(self, data: DataTool, file_hash: str, file: str) -> Iterator[Wants]:
        """A video that is refused is still added, so that the ball can be pointed out."""
        try:
            marks, problem = (yield from self.marks()), ""
        except InputError as refusal:
            marks, problem = self._tracker.unmarked(), refusal.text
        stored = StoredVideo(
            medium="video",
            file=file,
            width=self.clip.width,
            height=self.clip.height,
            times=self.clip.times.round(6).tolist(),
            places=stored_places(marks.places),
            poses=marks.poses.round(5).tolist(),
            radius=marks.radius,
            diameter=2 * EXAMPLE_RADIUS if file_hash == EXAMPLE_HASH else None,
        )
        data.add(file_hash, stored, problem)


def stored_places(places: Floats) -> list[list[float] | None]:
    return [None if math.isnan(x + y) else [x, y] for x, y in places.round(2).tolist()]
