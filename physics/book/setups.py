"""Set-ups in a book. Each has all of its values, so that a new default cannot change it."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from physics.book.book import LabBook
from physics.book.kinds import Kind
from physics.errors import InputError
from physics.setups.assignments import assignment_keys
from physics.setups.setup import Setup


class StoredSetup(TypedDict):
    scene: str
    values: Mapping[str, object]  # parameters, view options and the assignment's keys


def stored(setup: Setup) -> StoredSetup:
    """Like a link, it leaves a user's functions out."""
    keys = assignment_keys(setup.scene, setup.assignment)
    params = setup.unvaried().params.saved()
    return {"scene": setup.scene, "values": params | setup.options.saved() | keys}


def restored(content: StoredSetup) -> Setup:
    return Setup.from_link(content["scene"], content["values"])


def subject_of(setup: Setup) -> str:
    """What work on this set-up is filed under: "SCENE:LESSON", or "SCENE:" outside a lesson."""
    return f"{setup.scene}:{setup.assignment_key()}"


def scene_of(subject: str) -> str:
    return subject.partition(":")[0]


def check_setup(_subject: str, content: StoredSetup) -> Setup:
    return restored(content)


LATEST = ""  # the subject of the bookmark at which the whole book was left
# By subject: the set-up that it was left at.
BOOKMARK = Kind("bookmark", StoredSetup, is_work=False, check=check_setup)
# By scene, as are all below.
NAMED_SETUP = Kind("setup", StoredSetup, keeps_copies=True, check=check_setup)
GHOST = Kind("ghost", StoredSetup, is_work=False, check=check_setup)
# Under a parameter's name: the last value, such as a track, that was typed or drawn for it.
OWN_VALUE = Kind("own", str)
# The model checks that were run, by their numbers.
CHECKS: Kind[Sequence[int]] = Kind("checks", list[int], is_work=False)


def recalled(book: LabBook, kind: Kind[StoredSetup], subject: str) -> Setup | None:
    """None for a damaged one too, since it only says how the lab was left."""
    try:
        return restored(content) if (content := book.get(kind, subject)) else None
    except InputError:
        return None
