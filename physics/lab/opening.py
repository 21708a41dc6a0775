"""Opening a link in a session: its set-up, and how that is played."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypedDict

from physics.errors import InputError
from physics.lab.session import Session
from physics.language import joined
from physics.scenes import DEFAULT_SCENE
from physics.setups.cues import UNTIL, Cues, read_cues, split_cues
from physics.setups.links import PAGE_SPECS, on_top, require_link_keys, salvage
from physics.setups.setup import Setup

MOST_REFUSALS = 3  # that are told of one link
USUAL_PLAYBACK = {"paused": False, "time_scale": 1.0}


class WrittenLink(TypedDict):
    scene: str
    values: Mapping[str, str]
    page: Mapping[str, str]


class Opened(NamedTuple):
    """What a link stands for."""

    setup: Setup
    cues: Cues
    page: Mapping[str, Any]  # by `PAGE_SPECS`


def open_first_link(session: Session, link: WrittenLink) -> None:
    """Uses all that is allowed, and then refuses the rest."""
    opened, refusals = _read(link)
    session.open_first(opened.setup)
    _play(session, opened)
    if refusals:
        raise InputError(joined("; ", (each.text for each in refusals[:MOST_REFUSALS])))


def open_link(
    session: Session, link: WrittenLink, is_on_top: bool, figure: WrittenLink | None
) -> None:
    """All of it is read before any is used."""
    beneath = Opened(session.setup, session.cues, {})
    if figure and PAGE_SPECS["reset"].read("reset", link["page"].get("reset", False)):
        written, _ = _read(figure)
        beneath = written._replace(page={**USUAL_PLAYBACK, **written.page})
    if UNTIL in link["values"]:  # it asks for the run up to there to be shown
        beneath = beneath._replace(page={**beneath.page, "paused": False})
    opened, refusals = _read(link, beneath if is_on_top else None)
    if refusals:
        raise refusals[0]
    page = opened.page
    if not is_on_top or link["scene"] or link["values"] or "t" in page or page.get("reset"):
        session.open(opened.setup)
    _play(session, opened)


def _read(link: WrittenLink, beneath: Opened | None = None) -> tuple[Opened, list[InputError]]:
    """As much as is allowed, and why the rest is not. What it leaves out is as in `beneath`."""
    (cues, values), refusals = split_cues(link["values"]), list[InputError]()
    page: dict[str, Any] = dict(beneath.page) if beneath else {"time_scale": 1.0}
    if beneath and not link["scene"]:
        require_link_keys(beneath.setup.scene, values)
        setup, kept = on_top(beneath.setup, values), dict(beneath.cues)
    else:
        (setup, refusals), kept = salvage(link["scene"] or DEFAULT_SCENE, values), {}
    for key in filter(PAGE_SPECS.__contains__, link["page"]):
        try:
            page[key] = PAGE_SPECS[key].read(key, link["page"][key])
        except InputError as refusal:
            refusals.append(refusal)
    # The ghost's values may depend on each other, so they stand or fall together.
    for is_until in sorted({key == UNTIL for key in cues}, reverse=True):
        part = {key: each for key, each in (kept | cues).items() if (key == UNTIL) == is_until}
        try:
            kept |= read_cues(setup, part, page.get("t", 0))
        except InputError as refusal:
            refusals.append(refusal)
    return Opened(setup, kept, page), refusals


def _play(session: Session, opened: Opened) -> None:
    player, page = session.player, opened.page
    session.cue(opened.cues)
    if "time_scale" in page:
        player.set_scale(page["time_scale"])
    paused = page.get("paused", not player.playing)
    if page.get("t"):
        player.run_to(page["t"])
    player.pause() if paused else player.play()
