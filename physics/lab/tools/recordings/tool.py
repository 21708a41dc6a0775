"""Adds the page's sounds and videos to the book, and passes its input to their editor."""

from collections.abc import Sequence
from typing import Any, Literal, cast

import numpy as np

from physics.api import simulate
from physics.book.book import LabBook
from physics.book.measurements import StoredSound
from physics.errors import InputError
from physics.lab.protocol.data import EditorView, Sequel
from physics.lab.tools.base import Tool
from physics.lab.tools.data import EXAMPLE_HASH, DataTool, needed
from physics.lab.tools.recordings.editor import Editor
from physics.lab.tools.recordings.sound import SoundEditor
from physics.lab.tools.recordings.tracking import EXAMPLE_RADIUS, Tracking
from physics.lab.tools.recordings.video import VideoEditor
from physics.measurements.sound.clicks import find_clicks
from physics.measurements.sound.example import example_sound
from physics.measurements.sound.samples import Sound, check_sound
from physics.measurements.tables.grid import check_size
from physics.measurements.video.clip import Clip, check_video
from physics.measurements.video.fields import first_field
from physics.models.base import Column
from physics.simulation.tables import to_csv

EDITORS: dict[str, type[Editor[Any]]] = {"sound": SoundEditor, "video": VideoEditor}


class RecordingTool(Tool):
    companions = ("data",)
    _book: LabBook | None = None
    _sources: dict[str, Any]
    _editor: Editor[Any] | None = None
    _size = 300, 150  # of the canvas

    @property
    def data(self) -> DataTool:
        return cast(DataTool, self.toolbox["data"])

    @property
    def sources(self) -> dict[str, Any]:
        """The `Sound` or `Tracking` of each measurement whose file this owner has opened."""
        if self._book is not self.session.book:
            self._book, self._sources = self.session.book, {}
        return self._sources

    @property
    def editor(self) -> Editor[Any] | None:
        if not (shown := self.data.shown) or shown.stored["medium"] not in EDITORS:
            return None
        if not self._editor or self._editor.shown is not shown:
            self._editor = EDITORS[shown.stored["medium"]](self.data, shown)
        self._editor.follow(self.sources.get(shown.name), self._size)
        return self._editor

    def channels(self) -> dict[str, EditorView | None]:
        return {"recording": editor.view if (editor := self.editor) else None}

    def do_check(
        self, medium: Literal["table", "sound", "video"], size: int, seconds: float = 0
    ) -> None:
        """Refuses a file that is past the limits, before it is decoded."""
        check = check_sound if medium == "sound" else check_video
        check_size(size) if medium == "table" else check(size, seconds)

    def do_sound(self, hash: str, name: str, rate: int, samples: memoryview) -> None:
        """One channel of 32-bit floats. Even if no impacts are found, they can be marked."""
        sound = Sound(np.frombuffer(samples, np.float32), rate)
        check_sound(0, sound.duration)
        if not len(sound.samples):
            raise InputError("The recording is empty.")
        try:
            clicks, problem = find_clicks(sound), ""
        except InputError as refusal:
            clicks, problem = [], refusal.text
        stored = StoredSound(medium="sound", file=name, duration=sound.duration, clicks=clicks)
        self.sources[self.data.add(hash, stored, problem)] = sound

    def do_example_sound(self) -> None:
        samples, rate = example_sound()
        self.do_sound(EXAMPLE_HASH, "", rate, samples.data)

    def do_example_drop(self) -> tuple[float, list[float], list[float]]:
        """The ball's radius, times and heights, for the page to paint as a video."""
        run = simulate("ball", 2.6, dt=1 / 60, y=1.05, radius=EXAMPLE_RADIUS, restitution=0.78)
        return EXAMPLE_RADIUS, run["time"].tolist(), run["y"].tolist()

    def do_first_field(self, width: int, height: int, pixels: memoryview) -> int | None:
        """From the brightness of pairs of successive frames. None unless it is interlaced."""
        return first_field(np.frombuffer(pixels, np.uint8).reshape(-1, 2, height, width))

    def do_video(
        self, hash: str, name: str, width: int, height: int, times: Sequence[float]
    ) -> None:
        """One that the book has is shown. Any other needs tracking first."""
        clip = Clip(width, height, np.array(times, float))
        tracking = self.sources[known := f"video-{hash}"] = Tracking(clip)
        if known in self.data.measurements:
            self.data.do_show(known)
            self.data.note_use()
        else:
            tracking.work = tracking.find(self.data, hash, name)

    def do_track(self, hash: str) -> tuple[int, int, list[int]] | None:
        """The size and numbers of the frames to "see" next. It is repeated until it gives None."""
        return self._tracking(hash).go_on()

    def do_see(self, hash: str, frame: int, pixels: memoryview, turn: int = 0) -> int:
        """RGBA, upright after `turn` degrees clockwise. Gives the percentage that is done."""
        return self._tracking(hash).see(frame, pixels, turn)

    def _tracking(self, hash: str) -> Tracking:
        return cast(Tracking, needed(self.sources.get(f"video-{hash}")))

    def do_resize(self, width: int, height: int) -> None:
        self._size = width, height

    def do_input(
        self, name: str, value: str = "", at: tuple[float, float] = (0, 0), is_coarse: bool = False
    ) -> Sequel:
        """`name` is a control's, a key's or an event's. A finger `is_coarse`, and so is Shift."""
        return needed(self.editor).take(name, value, at, is_coarse)

    def do_csv(self, decimal_comma: bool) -> str:
        table = cast(VideoEditor, needed(self.editor)).video.table()
        rows = np.column_stack([column.values for column in table])
        columns = [Column(column.name, column.name, column.unit) for column in table]
        return to_csv(columns, rows[np.isfinite(rows).all(axis=1)].round(6).tolist(), decimal_comma)
