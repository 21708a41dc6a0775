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
    opened, refusals = _salvaged(link)
    session.open_first(opened.setup)
    _play(session, opened)
    if refusals:
        raise InputError(joined("; ", (each.text for each in refusals[:MOST_REFUSALS])))


def open_link(
    session: Session, link: WrittenLink, is_on_top: bool, figure: WrittenLink | None
) -> None:
    """All of it is read before any is used."""
    scene, (cues, values), page = (
        link["scene"],
        split_cues(link["values"]),
        _read_page(link["page"]),
    )
    beneath = Opened(session.setup, session.cues, {} if is_on_top else {"time_scale": 1.0})
    if figure and page.get("reset"):
        written, _ = _salvaged(figure)
        beneath = written._replace(page={**USUAL_PLAYBACK, **written.page})
    if is_on_top and UNTIL in cues:
        page.setdefault("paused", False)  # it asks for the run up to there to be shown
    page = {**beneath.page, **page}
    if is_on_top and not scene:
        require_link_keys(beneath.setup.scene, values)
        setup, kept = on_top(beneath.setup, values), beneath.cues
    else:
        require_link_keys(scene or DEFAULT_SCENE, values)
        setup, kept = Setup.from_link(scene or DEFAULT_SCENE, values), {}
    if cues:
        kept = read_cues(setup, {**kept, **cues}, page.get("t", 0) if UNTIL in cues else 0)
    if not is_on_top or scene or link["values"] or "t" in page or page.get("reset"):
        session.open(setup)
    _play(session, Opened(setup, kept, page))


def _read_page(page: Mapping[str, str]) -> dict[str, Any]:
    return {key: PAGE_SPECS[key].read(key, page[key]) for key in page if key in PAGE_SPECS}


def _salvaged(link: WrittenLink) -> tuple[Opened, list[InputError]]:
    cues, values = split_cues(link["values"])
    setup, refusals = salvage(link["scene"] or DEFAULT_SCENE, values)
    page: dict[str, Any] = {}
    kept: dict[str, str] = {}
    for key, text in link["page"].items():
        try:
            page |= _read_page({key: text})
        except InputError as refusal:
            refusals.append(refusal)
    # The ghost's values may depend on each other, so they stand or fall together.
    for part in {UNTIL: cues.pop(UNTIL)} if UNTIL in cues else {}, cues:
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
