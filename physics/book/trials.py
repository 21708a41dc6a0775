"""Trials in a book, by subject, and the columns and cells that their owner adds."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypeAlias, TypedDict

from physics.book.instruments import AtKeyEvent
from physics.book.kinds import Kind
from physics.book.setups import scene_of
from physics.errors import InputError, quote
from physics.setups.setup import Setup

FitKind: TypeAlias = Literal["none", "mean", "line", "power"]

LARGEST_RESULT = 1e50  # only a damaged trial has more, and a fit could overflow on it


class StoredTrial(TypedDict):
    values: Mapping[str, object]  # every parameter that it ran with, and view options that were set
    prediction: str
    results: Mapping[str, float | bool | Sequence[float] | None]  # none if it is measured by hand


class StoredColumn(TypedDict):
    """Of typed values, of a `formula`, or of an instrument's readings of a `quantity`."""

    position: int
    symbol: str
    unit: str
    label: NotRequired[str]
    formula: NotRequired[str]
    uses: NotRequired[Mapping[str, str]]  # the column that each of the formula's symbols stands for
    quantity: NotRequired[str]
    places: NotRequired[Sequence[AtKeyEvent]]  # where it was read
    side: NotRequired[str]  # "before" or "after" the last of those


class TableChoices(TypedDict):
    """How a table is shown. An axis that is left out or empty follows the trials."""

    x: NotRequired[str]
    y: NotRequired[str]
    fit: NotRequired[FitKind]
    logarithmic: NotRequired[bool]
    columns: NotRequired[Mapping[str, bool]]  # those that were switched on or off
    swept: NotRequired[str]  # the parameter that the axes were chosen for


def setup_of(subject: str, trial: StoredTrial) -> Setup:
    for name, result in trial["results"].items():
        numbers = result if isinstance(result, Sequence) else [result or 0]
        if not all(abs(each) < LARGEST_RESULT for each in numbers):
            raise InputError("the result {name} is too large", name=quote(name))
    return Setup.from_values(scene_of(subject), trial["values"])


TRIAL = Kind("trial", StoredTrial, check=setup_of)
COLUMN = Kind("column", StoredColumn)
CELL = Kind("cell", float)  # named "TRIAL COLUMN", so that two tabs can fill one row
TABLE_CHOICES = Kind("table", TableChoices, is_work=False)
