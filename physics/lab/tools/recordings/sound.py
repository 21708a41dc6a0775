"""A sound in the Data panel: its waveform, and the clicks that the user can correct."""

from collections.abc import Sequence

import numpy as np

from physics.book.measurements import StoredSound
from physics.errors import InputError
from physics.lab.protocol.recordings import SoundCommand, SoundView
from physics.lab.tools.data import EXAMPLE_HASH
from physics.lab.tools.data.media import FEWEST_CLICKS, click_key, clicks_of
from physics.lab.tools.recordings.source import Source, given
from physics.language import tr
from physics.measurements.sound.clicks import find_clicks
from physics.measurements.sound.example import example_sound
from physics.measurements.sound.samples import Sound, check_sound


class SoundTool(Source[SoundCommand]):
    _loaded: tuple[str, Sound] | None = None  # the last that was decoded, with its file's hash

    def carry_out(self, command: SoundCommand) -> Sequence[float] | None:
        match command["type"]:
            case "sound.check":
                check_sound(command["size"], command["seconds"])
            case "sound.load":
                sound = Sound(np.frombuffer(command["samples"], np.float32), command["rate"])
                check_sound(0, sound.duration)
                if not len(sound.samples):
                    raise InputError("The recording is empty.")
                self._loaded = command["hash"], sound
            case "sound.open":
                self._open(command["name"], *given(self._loaded))
            case "sound.example":
                self._loaded = EXAMPLE_HASH, example_sound()
                self._open("", *self._loaded)
            case "sound.find":
                self._set_clicks(find_clicks(given(self._sound())))
            case "sound.set_clicks":
                self._set_clicks(command["clicks"])
            case "sound.outline":
                sound = given(self._sound())
                return sound.outline(command["start"], command["end"], command["columns"])
        return None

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

    def _open(self, file: str, file_hash: str, sound: Sound) -> None:
        """A sound that is refused is still shown, so that its clicks can be marked."""
        try:
            clicks, problem = find_clicks(sound), ""
        except InputError as refusal:
            clicks, problem = [], refusal.text
        stored = StoredSound(medium="sound", file=file, duration=sound.duration, clicks=clicks)
        self.data.add(file_hash, stored).problem = problem

    def _set_clicks(self, clicks: Sequence[float]) -> None:
        view = given(self._view())
        old = {click_key(click) for click in view["clicks"]}
        new = {click_key(min(max(click, 0), view["duration"])) for click in clicks}
        self.data.edit({key: key in new for key in sorted(old ^ new)})
