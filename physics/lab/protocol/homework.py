"""What a teacher sees: the form of a lesson, and the table of marks."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypeAlias, TypedDict

from physics.parameters.inputs import Options
from physics.setups.links import SetupLink

Status: TypeAlias = Literal["free", "locked", "hidden", "varied"]


class LessonValue(TypedDict):
    """`numbers` are a number's value, or the ends of its range. Other values have only `words`."""

    name: str
    label: str
    status: Status
    featured: bool
    numbers: Sequence[float]
    words: str


class LessonForm(TypedDict):
    """`keys` are a link's. `subject` is empty until there is a lesson to keep."""

    subject: str
    keys: Mapping[str, str]
    values: Sequence[LessonValue]
    answers: Options
    remarks: Sequence[str]
    link: SetupLink | None  # once it has been handed out


class MarkRow(TypedDict):
    cells: Sequence[str]
    hasSheet: bool


class MarksTable(TypedDict):
    summary: str
    headings: Sequence[str]
    rows: Sequence[MarkRow]
