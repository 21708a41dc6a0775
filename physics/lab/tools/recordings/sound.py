"""A sound in the Data panel: its waveform, and the clicks that the user can correct."""

from collections.abc import Sequence

import numpy as np

from physics.errors import InputError
from physics.lab.protocol.recordings import SoundCommand, SoundView
from physics.lab.tools.recordings.source import EXAMPLE_NAME, Source, none_open
from physics.language import tr
from physics.measurements.sound.clicks import click_table, find_clicks
from physics.measurements.sound.example import example_sound
from physics.measurements.sound.samples import Sound, check_sound

FEWEST_CLICKS = 3


class SoundTool(Source[SoundCommand]):
    _name = ""
    _sound: Sound | None = None
    _view: SoundView | None = None

    def carry_out(self, command: SoundCommand) -> Sequence[float] | None:
        self.check_kept()
        match command["type"]:
            case "sound.check":
                check_sound(command["size"], command["seconds"])
            case "sound.open":
                sound = Sound(np.frombuffer(command["samples"], np.float32), command["rate"])
                check_sound(0, sound.duration)
                self._open(command["name"], sound)
            case "sound.example":
                self._open(EXAMPLE_NAME, example_sound())
            case "sound.find":
                self._find(corrected=True)
            case "sound.set_clicks":
                self._show(command["clicks"], "", corrected=True)
            case "sound.outline":
                return self._heard().outline(command["start"], command["end"], command["columns"])
        return None

    def channels(self) -> dict[str, SoundView | None]:
        self.check_kept()
        return {"sound": self._view}

    def forget(self) -> None:
        self._sound = self._view = None

    def _heard(self) -> Sound:
        if not self._sound:
            raise none_open()
        return self._sound

    def _open(self, name: str, sound: Sound) -> None:
        if not len(sound.samples):
            raise InputError("The recording is empty.")
        self._name, self._sound = name, sound
        self._find(corrected=False)

    def _find(self, corrected: bool) -> None:
        """A sound that is refused is still shown, so that its clicks can be marked."""
        sound = self._heard()
        try:
            clicks, problem = find_clicks(sound), ""
        except InputError as refusal:
            clicks, problem = [], refusal.text
        self._show(clicks, problem, corrected)

    def _show(self, clicks: Sequence[float], problem: str, corrected: bool) -> None:
        duration = self._heard().duration
        clicks = sorted({min(max(click, 0.0), duration) for click in clicks})
        enough = len(clicks) >= FEWEST_CLICKS
        if not (enough or problem):
            problem = tr("A restitution needs at least three clicks.")
        self._view = SoundView(duration=duration, clicks=clicks, problem=problem)
        self.hand_over(self._name, click_table(clicks) if enough else (), corrected)
