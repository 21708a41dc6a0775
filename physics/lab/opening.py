"""Opening a link in a session: its set-up, and how that is played."""

from collections.abc import Mapping
from typing import NamedTuple

from physics.errors import InputError
from physics.lab.session import Session
from physics.language import joined
from physics.parameters.specs import Number
from physics.scenes import DEFAULT_SCENE
from physics.setups.links import START_TIME, TIME_SCALE, on_top, require_link_keys, salvage
from physics.setups.setup import Setup

MOST_REFUSALS = 3  # that are told of one link


class Playback(NamedTuple):
    """As the link has it. None is for a key that it lacks."""

    paused: bool | None
    speed: str | None
    start: str | None


def open_link(
    session: Session,
    scene: str,
    values: Mapping[str, str],
    playback: Playback,
    opening: bool,
    is_on_top: bool,
) -> None:
    """All of the link is read before any of it is used."""
    refusals: list[InputError] = []

    def read(spec: Number, key: str, text: str | None) -> float | None:
        try:
            return None if text is None else spec.read(key, text)
        except InputError as refusal:
            if not opening:
                raise
            refusals.append(refusal)
            return None

    speed = read(TIME_SCALE, "time_scale", playback.speed)
    start = read(START_TIME, "t", playback.start)
    if opening:
        usable, refused = salvage(scene or DEFAULT_SCENE, values)
        refusals += refused
        session.open_first(usable)
    elif not is_on_top or scene or values or start is not None:
        session.open(_setup_of(scene, values, session.setup if is_on_top else None))

    player = session.player
    if speed or not is_on_top:
        player.set_scale(speed or 1.0)
    playing = player.playing if playback.paused is None else not playback.paused
    if start:
        player.run_to(start)
    player.play() if playing else player.pause()
    if refusals:
        raise InputError(joined("; ", (each.text for each in refusals[:MOST_REFUSALS])))


def _setup_of(named: str, values: Mapping[str, str], beneath: Setup | None) -> Setup:
    scene = named or (beneath.scene if beneath else DEFAULT_SCENE)
    require_link_keys(scene, values)
    if beneath is None or named:
        return Setup.from_link(scene, values)
    return on_top(beneath, values)
