"""A sound in the Data panel: its waveform, and the clicks that the user can correct."""

from collections.abc import Sequence

import numpy as np

from physics.book.measurements import StoredSound
from physics.errors import InputError
from physics.lab.protocol.recordings import SoundView
from physics.lab.tools.data import EXAMPLE_HASH
from physics.lab.tools.data.media import FEWEST_CLICKS, click_key, clicks_of
from physics.lab.tools.recordings.source import Source, given
from physics.language import tr
from physics.measurements.sound.clicks import find_clicks
from physics.measurements.sound.example import example_sound
from physics.measurements.sound.samples import Sound, check_sound


class SoundTool(Source):
    _loaded: tuple[str, Sound] | None = None  # the last that was decoded, with its file's hash

    def do_check(self, size: int, seconds: float) -> None:
        """Refuses a file that is past the limits, before it is decoded."""
        check_sound(size, seconds)

    def do_load(self, hash: str, rate: int, samples: memoryview) -> None:
        """One channel of 32-bit floats."""
        sound = Sound(np.frombuffer(samples, np.float32), rate)
        check_sound(0, sound.duration)
        if not len(sound.samples):
            raise InputError("The recording is empty.")
        self._loaded = hash, sound

    def do_open(self, name: str) -> None:
        """Shows the one that was last loaded, even if it is refused: its clicks can be marked."""
        file_hash, sound = given(self._loaded)
        try:
            clicks, problem = find_clicks(sound), ""
        except InputError as refusal:
            clicks, problem = [], refusal.text
        stored = StoredSound(medium="sound", file=name, duration=sound.duration, clicks=clicks)
        self.data.add(file_hash, stored).problem = problem

    def do_example(self) -> None:
        self._loaded = EXAMPLE_HASH, example_sound()
        self.do_open("")

    def do_find(self) -> None:
        self.do_set_clicks(find_clicks(given(self._sound())))

    def do_set_clicks(self, clicks: Sequence[float]) -> None:
        view = given(self._view())
        old = {click_key(click) for click in view["clicks"]}
        new = {click_key(min(max(click, 0), view["duration"])) for click in clicks}
        self.data.edit({key: key in new for key in sorted(old ^ new)})

    def do_outline(self, start: float, end: float, columns: int) -> Sequence[float]:
        return given(self._sound()).outline(start, end, columns)

    def channels(self) -> dict[str, SoundView | None]:
        return {"sound": self._view()}

    def _sound(self) -> Sound | None:
        shown, loaded = self.data.shown, self._loaded
        return loaded[1] if shown and loaded and loaded[0] == shown.hash else None

    def _view(self) -> SoundView | None:
        if not (shown := self.data.shown) or shown.stored["medium"] != "sound":
            return None
        clicks = clicks_of(shown.stored, shown.edits)
        problem = shown.problem or tr("A restitution needs at least three clicks.")
        return SoundView(
            hash=shown.hash,
            file=shown.stored["file"],
            isLoaded=self._sound() is not None,
            duration=shown.stored["duration"],
            clicks=clicks,
            problem=problem if len(clicks) < FEWEST_CLICKS else "",
        )
