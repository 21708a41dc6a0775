"""Homework in a book, by subject: the lesson that a teacher set, and what a student hands in."""

from typing import TypedDict

from physics.book.book import LabBook
from physics.book.kinds import Kind
from physics.book.measurements import MEASUREMENT_USE
from physics.book.notes import OWNER
from physics.book.setups import BOOKMARK, StoredSetup, check_setup, recalled, restored, subject_of
from physics.errors import InputError
from physics.setups.assignments import ready_lesson
from physics.setups.setup import Setup


class TypedAnswer(TypedDict):
    value: str
    uncertainty: str


# Only its teacher's book has it, so only they can edit the lesson or mark it.
LESSON = Kind("lesson", StoredSetup, check=check_setup)
HANDED_OUT = Kind("handed-out", bool, is_work=False)  # students may have the lesson's link
ANSWER = Kind("answer", TypedAnswer)


def own_lesson(book: LabBook, subject: str) -> Setup:
    if not (content := book.get(LESSON, subject)):
        raise InputError("that lesson was not set in this lab book")
    return restored(content)


def own_lessons(book: LabBook) -> list[str]:
    """Their subjects, with the one that was changed last first."""
    return list(dict.fromkeys(item.subject for item in reversed(book.of_kind(LESSON))))


def work_on(book: LabBook, subject: str) -> LabBook:
    """A book with the owner's name, the work on this lesson and the measurements that it used."""
    measurements, part = book.all(MEASUREMENT_USE, subject), LabBook()
    part.merge(
        item
        for item in book.items.values()
        if item.kind not in (LESSON, HANDED_OUT)
        if item.subject in (subject, "")
        if item.subject or item.kind is OWNER or item.name in measurements
    )
    return part


def _subjects_with_work(book: LabBook) -> set[str]:
    return {item.subject for item in book.items.values() if item.kind.is_work} - {""}


def has_own_values(book: LabBook) -> bool:
    """Whether it has work that ran with values which follow from its owner's name."""
    lessons = _subjects_with_work(book) - {*own_lessons(book)}
    setups = (recalled(book, BOOKMARK, subject) for subject in lessons)
    return any(setup and setup.assignment.varied for setup in setups)


def resumed(book: LabBook, setup: Setup) -> Setup:
    """Whoever began a ready lesson before it gave each student their own values goes on with it."""
    assignment, begun = setup.assignment, _subjects_with_work(book)
    is_ready_homework = assignment.varied and assignment.lesson and not assignment.id
    if not is_ready_homework or subject_of(setup) in begun:
        return setup
    values = ready_lesson(setup.scene, assignment.lesson).values
    earlier = subject_of(Setup.from_link(setup.scene, {"lesson": assignment.lesson, **values}))
    return (earlier in begun and recalled(book, BOOKMARK, earlier)) or setup
