"""The ball's place in each frame of a video, and the table that it amounts to."""

import math
from typing import NamedTuple

import numpy as np

from physics.errors import InputError
from physics.language import tr
from physics.measurements.arrays import Floats
from physics.measurements.tables.table import MeasuredTable, table_from
from physics.measurements.video.clip import Clip
from physics.measurements.video.shake import Pose

SHAKEN = 0.002  # of the picture's height: less is not worth a note
SPAN_ERROR = 0.5  # pixels, in a length that gives the scale
DEPTH_ERROR = 0.01  # of the scale, since that length is not quite as far away as the ball


class Marks(NamedTuple):
    """Lengths are in the video's pixels, from its top left corner. A `scale` is in m a pixel."""

    clip: Clip
    places: Floats  # x and y in each frame; NaN where there is no mark
    poses: Floats  # the camera's, a row for each frame
    radius: float | None

    def between(self, first: int, last: int) -> "Marks":
        places = np.full_like(self.places, np.nan)
        places[first : last + 1] = self.places[first : last + 1]
        return self._replace(places=places)

    def steadied(self) -> Floats:
        """The places as a camera that stood still would have seen them."""
        return self.places - self._shake_at(self.places)

    def scale_by_diameter(self, metres: float) -> float:
        if not self.radius:
            raise InputError("The ball's size in the video is not known. Mark a length instead.")
        return metres / (2 * self.radius)

    def table(self, scale: float | None = None, span: float | None = None) -> MeasuredTable:
        """In pixels, as image tools count them; or with a scale in metres, from the bottom left.
        `span` is the pixels that gave the scale, if the ball's diameter did not."""
        x, y = self.steadied().T
        columns = {"t (s)": self.clip.times - self.clip.times[0]}
        if scale:
            columns |= {"x (m)": x * scale, "y (m)": (self.clip.height - y) * scale}
        else:
            columns |= {"x (px)": x, "y (px)": y}
        columns["frame"] = np.arange(len(x), dtype=float)
        scale_error = math.hypot(SPAN_ERROR / (span or 2 * (self.radius or math.inf)), DEPTH_ERROR)
        shake = float(np.ptp(self.poses[:, :2], axis=0).max())
        note = tr(
            "The camera's movement, of up to {pixels:.0f} pixels, was taken out.", pixels=shake
        )
        notes = [note] if shake > max(SHAKEN * self.clip.height, 1) else []
        return table_from(columns, notes, scale_error if scale else 0)

    def places_of(self, readings: Floats, scale: float | None) -> Floats:
        """From an x and a y in the table's units for each frame, back to the video's pixels."""
        steady = readings / (scale, -scale) + (0, self.clip.height) if scale else readings
        return steady + self._shake_at(steady)

    def _shake_at(self, places: Floats) -> Floats:
        x, y = (places - (self.clip.width / 2, self.clip.height / 2)).T
        return np.column_stack(Pose(*self.poses.T).offsets(x, y))
