"""From a file of any kind, or a data frame, to the table that it amounts to."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from physics.errors import InputError
from physics.measurements.arrays import Floats
from physics.measurements.media import has_picture, read_sound
from physics.measurements.sound.clicks import click_table, find_clicks
from physics.measurements.tables.files import is_binary, read_table
from physics.measurements.tables.grid import MAX_BYTES, check_rows
from physics.measurements.tables.table import MeasuredTable, table_from
from physics.measurements.video.files import track_file


def is_table(source: object) -> bool:
    return isinstance(source, str | os.PathLike | Mapping) or hasattr(source, "columns")


def open_table(
    source: Any, ball: Sequence[float] | str | None = None, diameter: float | str | None = None
) -> MeasuredTable:
    """`ball` and `diameter` are for a video; see `fit_drop`."""
    if not isinstance(source, str | os.PathLike):
        if is_table(source) and (table := frame_table(source)):
            return table
        raise InputError(
            "A fit takes the path of a table, a data frame, or a mapping from headings to equally "
            "long lists of numbers."
        )
    path = Path(source)
    with path.open("rb") as file:
        start = file.read(MAX_BYTES + 1)
    is_media = is_binary(start)
    if is_media and has_picture(path):
        return track_file(path, ball, diameter)
    if ball is not None or diameter is not None:
        raise InputError("The ball's place and diameter can only be given for a video.")
    return click_table(find_clicks(read_sound(path))) if is_media else read_table(start)


def frame_table(frame: Any) -> MeasuredTable:
    """With NaN for whatever is masked or infinite. Empty unless the columns are equally long."""
    numbers, texts = {}, []
    for name in getattr(frame, "columns", frame):
        try:
            values: Floats = np.ma.filled(np.ma.asarray(frame[name], dtype=float), np.nan)
            if values.ndim == 1 and np.isfinite(values).any():
                numbers[str(name)] = np.where(np.isfinite(values), values, np.nan)
        except (TypeError, ValueError, OverflowError):
            with suppress(TypeError):
                texts.append([str(cell) for cell in frame[name]])
    if len(lengths := {len(values) for values in numbers.values()}) != 1:
        return ()
    check_rows(rows := lengths.pop())
    texts = [cells for cells in texts if len(cells) == rows]
    return [replace(column, texts=texts) for column in table_from(numbers)]
