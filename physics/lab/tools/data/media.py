"""A recording of the book with its owner's edits, as marks or clicks."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from physics.book.measurements import Scale, StoredSound, StoredVideo
from physics.measurements.tables.table import MeasuredTable
from physics.measurements.video.clip import Clip
from physics.measurements.video.marks import Marks
from physics.measurements.video.tracker import FEWEST_MARKS

FEWEST_CLICKS = 3


class Video(NamedTuple):
    marks: Marks
    first: int
    last: int
    given: Scale

    @classmethod
    def of(cls, stored: StoredVideo, edits: Mapping[str, Any]) -> "Video":
        clip = Clip(stored["width"], stored["height"], np.array(stored["times"], float))
        places = [edits.get(f"mark {n}", found) for n, found in enumerate(stored["places"])]
        array = np.array([place or (math.nan, math.nan) for place in places], float)
        radius = edits.get("radius", stored["radius"])
        marks = Marks(clip, array, np.array(stored["poses"], float), radius)
        first, last = edits.get("trim", (0, len(places) - 1))
        given = edits.get("scale", Scale(metres=stored["diameter"], ruler=None))
        return cls(marks, first, last, given)

    @property
    def span(self) -> float:
        """The pixels of the given length; 0 while they are not known."""
        if (ruler := self.given["ruler"]) is None:
            return 2 * (self.marks.radius or 0)
        return math.dist(*ruler) if len(ruler) == 2 else 0

    @property
    def scale(self) -> float | None:
        """In m a pixel."""
        metres = self.given["metres"]
        return metres / self.span if metres and self.span >= 1 else None

    def table(self) -> MeasuredTable:
        return self.marks.between(self.first, self.last).table(self.scale, self.span)

    def has_enough_marks(self) -> bool:
        kept = self.marks.places[self.first : self.last + 1, 0]
        return bool(np.isfinite(kept).sum() >= FEWEST_MARKS)


def click_key(seconds: float) -> str:
    return f"click {round(seconds * 1e6)}"


def clicks_of(stored: StoredSound, edits: Mapping[str, Any]) -> list[float]:
    heard = {**dict.fromkeys(map(click_key, stored["clicks"]), True), **edits}
    kept = (key for key, is_kept in heard.items() if key.startswith("click ") and is_kept)
    return sorted(int(key.removeprefix("click ")) / 1e6 for key in kept)
