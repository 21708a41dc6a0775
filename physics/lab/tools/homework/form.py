"""A lesson as its teacher sees it, with nothing hidden."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias, cast

from physics.book.answers import quantities, true_value
from physics.book.book import LabBook
from physics.book.homework import HANDED_OUT, LESSON
from physics.book.setups import subject_of
from physics.errors import InputError
from physics.language import tr, with_unit
from physics.parameters.comparison import worded
from physics.parameters.inputs import Options
from physics.parameters.sets import overlaps, split_name
from physics.parameters.specs import Number
from physics.setups.assignments import all_keys
from physics.setups.links import SetupLink, link_of
from physics.setups.setup import Setup

USUAL_SPREAD = 0.4  # of a range that is first offered, to each side of the value
Status: TypeAlias = Literal["free", "locked", "hidden", "varied"]


class LessonValue(NamedTuple):
    """`numbers` are a number's value, or the ends of its range. Other values have only `words`."""

    name: str
    label: str
    status: Status
    numbers: Sequence[float]
    words: str
    featured: bool


class LessonForm(NamedTuple):
    subject: str  # empty until there is a lesson to keep
    keys: Mapping[str, str]  # a link's
    values: Sequence[LessonValue]
    answers: Options
    remarks: Sequence[str]
    link: SetupLink | None  # once it has been handed out


def form_of(lesson: Setup, book: LabBook) -> LessonForm:
    subject, assignment, locked = subject_of(lesson), lesson.assignment, lesson.assignment.locked
    names = [name for name in lesson.names() if lesson.spec(name).control()]
    names = [name for name in names if lesson.params.shown_as(name) == name]
    # A list and its bodies cannot both be set, so whichever is locked stands for the other.
    names = [name for name in names if name in locked or not overlaps(name, locked)]
    names.sort(key=lambda name: not lesson.spec(split_name(name)[0]).featured)
    idle = {name for name in lesson.params.names() if not lesson.params.applies(name)}
    names.sort(key=idle.__contains__)
    asked = (
        each for each in quantities(lesson).items() if each[0] not in idle - {assignment.answer}
    )
    return LessonForm(
        subject if assignment else "",
        all_keys(assignment) | {"question": assignment.question},
        [_value(lesson, name) for name in names],
        [(name, with_unit(each.label, each.unit)) for name, each in asked],
        [*_remarks(lesson, book)],
        link_of(lesson) if book.get(HANDED_OUT, subject) else None,
    )


def _value(lesson: Setup, name: str) -> LessonValue:
    assignment, spec, value = lesson.assignment, lesson.spec(name), lesson.value(name)
    ends = next((ends for each, *ends in assignment.varied if each == name), None)
    status: Status = "locked" if name in assignment.locked else "free"
    status = "varied" if ends else "hidden" if name in assignment.hidden else status
    is_number = type(value) in (int, float) and lesson.params.has(name)
    words = spec.unit if is_number else worded(spec, value)
    featured = spec.featured and is_number and not split_name(name)[1]
    return LessonValue(name, spec.label, status, ends or [value] * is_number, words, featured)


def _remarks(lesson: Setup, book: LabBook) -> Iterator[str]:
    assignment = lesson.assignment
    given = {i.subject: book.get(LESSON, i.subject) for i in book.of_kind(HANDED_OUT)}
    ids = (content["values"].get("lesson_id") for content in given.values() if content)
    if subject_of(lesson) not in given and assignment.id in ids:
        yield tr(
            "Other locked or hidden values make another lesson, with another link. "
            "The one that you handed out stays under Lessons, to be marked."
        )
    if lesson.params.has(assignment.answer):
        if not overlaps(assignment.answer, assignment.hidden):
            yield tr("Students can read the answer, since its value is not hidden.")
    elif assignment.answer:
        try:
            true_value(lesson)
            yield tr("The answer is that of the set-up as it opens, so lock what it depends on.")
        except InputError:
            yield tr("With this set-up, that result is not one number, so it cannot be marked.")


def usual_range(lesson: Setup, name: str) -> list[float]:
    spec, value = lesson.spec(name), lesson.value(name)
    number = cast(Number, getattr(spec, "item", spec))
    low, high = lesson.params.limits().get(name, (number.low, number.high))
    spread = USUAL_SPREAD * (abs(value) or 1)
    ends = (float(f"{each:.2g}") for each in (value - spread, value + spread))
    return [min(max(round(each) if number.whole else each, low), high) for each in ends]
