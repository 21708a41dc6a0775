"""From a file of any kind to the table that it amounts to."""

import os
from collections.abc import Sequence
from pathlib import Path

from physics.errors import InputError
from physics.measurements.media import has_picture, read_sound
from physics.measurements.sound.clicks import click_table, find_clicks
from physics.measurements.tables.files import is_binary, read_table
from physics.measurements.tables.grid import MAX_BYTES
from physics.measurements.tables.table import MeasuredTable
from physics.measurements.video.files import track_file


def open_recording(
    path: str | os.PathLike[str],
    ball: Sequence[float] | str | None = None,
    diameter: float | str | None = None,
) -> MeasuredTable:
    """`ball` and `diameter` are for a video; see `fit_drop`."""
    with open(path, "rb") as file:
        start = file.read(MAX_BYTES + 1)
    is_media = is_binary(start)
    if is_media and has_picture(Path(path)):
        return track_file(Path(path), ball, diameter)
    if ball is not None or diameter is not None:
        raise InputError("The ball's place and diameter can only be given for a video.")
    return click_table(find_clicks(read_sound(Path(path)))) if is_media else read_table(start)
