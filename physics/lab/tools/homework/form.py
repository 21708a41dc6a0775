"""A lesson as its teacher sees it, with nothing hidden."""

from collections.abc import Iterator
from typing import cast

from physics.book.book import LabBook
from physics.book.homework import HANDED_OUT, LESSON, own_lessons
from physics.book.quantities import quantities, true_value
from physics.book.setups import subject_of
from physics.errors import InputError
from physics.lab.protocol.homework import LessonForm, LessonValue, Status
from physics.language import tr, with_unit
from physics.parameters.comparison import worded
from physics.parameters.sets import overlaps, split_name
from physics.parameters.specs import Number
from physics.setups.assignments import all_keys
from physics.setups.links import link_of
from physics.setups.setup import Setup

USUAL_SPREAD = 0.4  # of a range that is first offered, to each side of the value


def form_of(lesson: Setup, book: LabBook) -> LessonForm:
    subject, params = subject_of(lesson), lesson.params
    names = [name for name in lesson.names() if lesson.spec(name).control()]
    names = [name for name in names if params.shown_as(name) == name]
    # A list and its bodies cannot both be set, so whichever is locked stands for the other.
    locked = lesson.assignment.locked
    names = [name for name in names if name in locked or not overlaps(name, locked)]
    names.sort(key=lambda name: not lesson.spec(split_name(name)[0]).featured)
    asked = quantities(lesson)
    return {
        "subject": subject if lesson.assignment else "",
        "keys": all_keys(lesson.assignment) | {"question": lesson.assignment.question},
        "values": [_value(lesson, name) for name in names],
        "answers": [(name, with_unit(each.label, each.unit)) for name, each in asked.items()],
        "remarks": [*_remarks(lesson, book)],
        "link": link_of(lesson) if book.get(HANDED_OUT, subject) else None,
    }


def _value(lesson: Setup, name: str) -> LessonValue:
    assignment, spec, value = lesson.assignment, lesson.spec(name), lesson.value(name)
    ends = next((ends for each, *ends in assignment.varied if each == name), None)
    status: Status = "locked" if name in assignment.locked else "free"
    status = "varied" if ends else "hidden" if name in assignment.hidden else status
    is_number = type(value) in (int, float) and lesson.params.has(name)
    return {
        "name": name,
        "label": spec.label,
        "status": status,
        "featured": spec.featured and is_number and not split_name(name)[1],
        "numbers": ends or ([value] if is_number else []),
        "words": spec.unit if is_number else worded(spec, value),
    }


def _remarks(lesson: Setup, book: LabBook) -> Iterator[str]:
    assignment = lesson.assignment
    same_id = (s for s in own_lessons(book) if _id_of(book, s) == assignment.id)
    if not book.get(HANDED_OUT, subject_of(lesson)) and any(
        book.get(HANDED_OUT, s) for s in same_id
    ):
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


def _id_of(book: LabBook, subject: str) -> object:
    return content["values"].get("lesson_id") if (content := book.get(LESSON, subject)) else None


def usual_range(lesson: Setup, name: str) -> list[float]:
    spec, value = lesson.spec(name), lesson.value(name)
    number = cast(Number, getattr(spec, "item", spec))
    low, high = lesson.params.limits().get(name, (number.low, number.high))
    spread = USUAL_SPREAD * (abs(value) or 1)
    ends = (float(f"{each:.2g}") for each in (value - spread, value + spread))
    return [min(max(round(each) if number.whole else each, low), high) for each in ends]
