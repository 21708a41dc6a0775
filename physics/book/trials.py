"""Trials in a book, by subject."""

from collections.abc import Mapping, Sequence
from typing import TypedDict

from physics.book.kinds import Kind
from physics.book.setups import scene_of
from physics.setups.setup import Setup


class StoredTrial(TypedDict):
    values: Mapping[str, object]  # every parameter that it ran with
    prediction: str
    results: Mapping[str, float | bool | Sequence[float] | None]


class TableChoices(TypedDict):
    """How a table is shown. An empty axis follows the trials."""

    x: str
    y: str
    fit: str
    logarithmic: bool
    columns: Mapping[str, bool]
    swept: str  # the parameter that the axes were chosen for


def setup_of(subject: str, trial: StoredTrial) -> Setup:
    return Setup.from_values(scene_of(subject), trial["values"])


TRIAL = Kind("trial", StoredTrial, check=setup_of)
TABLE_CHOICES = Kind("table", TableChoices, is_work=False)
