"""Opening a link in a session: its set-up, and how that is played."""

from collections.abc import Mapping
from typing import Any

from physics.errors import InputError
from physics.lab.session import Session
from physics.language import joined
from physics.scenes import DEFAULT_SCENE
from physics.setups.links import PAGE_SPECS, on_top, require_link_keys, salvage
from physics.setups.setup import Setup

MOST_REFUSALS = 3  # that are told of one link


def open_link(
    session: Session,
    scene: str,
    values: Mapping[str, str],
    page: Mapping[str, str],
    opening: bool,
    is_on_top: bool,
) -> None:
    """All of the link is read before any of it is used."""
    refusals: list[InputError] = []
    given: dict[str, Any] = {}
    for key in filter(PAGE_SPECS.__contains__, page):
        try:
            given[key] = PAGE_SPECS[key].read(key, page[key])
        except InputError as refusal:
            if not opening:
                raise
            refusals.append(refusal)
    speed, start = given.get("time_scale"), given.get("t")
    if opening:
        usable, refused = salvage(scene or DEFAULT_SCENE, values)
        refusals += refused
        session.open_first(usable)
    elif not is_on_top or scene or values or start is not None:
        session.open(_setup_of(scene, values, session.setup if is_on_top else None))

    player = session.player
    if speed or not is_on_top:
        player.set_scale(speed or 1.0)
    playing = not given.get("paused", not player.playing)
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
