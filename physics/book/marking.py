"""Marking students' files against a teacher's lesson, for the page and the command line alike."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from physics.book.answers import asked_for, read_answer, true_value
from physics.book.book import LabBook
from physics.book.files import check_size, is_book, read_book
from physics.book.homework import ANSWER
from physics.book.notes import CONCLUSION, PREDICTION
from physics.book.setups import subject_of
from physics.book.trials import TRIAL
from physics.decoding import decode
from physics.errors import InputError
from physics.language import tr
from physics.models.base import Column
from physics.setups.setup import Setup
from physics.setups.variation import for_student, plain_name
from physics.simulation.tables import Cell, as_text, to_csv

ROUNDING = 1e-12  # so that an answer on the very edge of the tolerance is right


class Mark(NamedTuple):
    """A row of the table. None stands for what is not known, and `problem` then says why."""

    name: str = ""
    own_value: float | None = None
    answer: float | None = None
    uncertainty: float | None = None
    right: bool | None = None
    trials: int | None = None  # None unless the file has work on this lesson
    prediction: str = ""
    conclusion: str = ""
    file: str = ""
    problem: str = ""


def mark_file(lesson: Setup, file: str, data: bytes) -> Mark:
    """The true value follows from the lesson and the name. No file has a say in it."""
    mark, subject, book = Mark(file=file), subject_of(lesson), LabBook()
    try:
        check_size(len(data))
        if not is_book(text := decode(data)):
            raise InputError("this is not a lab book")
        name, items = read_book(text)
        mark = mark._replace(name=name)
        book.merge(item for item in items if item.subject == subject)
        if not book.items:
            raise InputError("this is work on another lesson")
        trials = book.all(TRIAL, subject).values()
        predictions = [*(each["prediction"] for each in trials), book.get(PREDICTION, subject)]
        mark = mark._replace(
            trials=len(trials),
            prediction="\n".join(dict.fromkeys(filter(None, predictions))),
            conclusion=book.get(CONCLUSION, subject) or "",
        )
        if not name:
            raise InputError("the file has no name in it")
        if not (quantity := asked_for(lesson)):
            return mark
        truth = true_value(for_student(lesson, name))
        mark = mark._replace(own_value=truth)
        if not (typed := book.get(ANSWER, subject)):
            raise InputError("there is no answer")
        answer, uncertainty = read_answer(typed, quantity.unit)
    except InputError as fault:
        return mark._replace(problem=fault.text)
    right = abs(answer - truth) <= lesson.assignment.tolerance * abs(truth) + ROUNDING
    return mark._replace(answer=answer, uncertainty=uncertainty, right=right)


def without_namesakes(marks: Sequence[Mark]) -> list[Mark]:
    """Of two files with one name neither is judged, since only the teacher knows which counts."""
    names = [plain_name(mark.name) if mark.trials is not None else "" for mark in marks]
    counts, problem = Counter(filter(None, names)), tr("another file has the same name in it")
    return [
        mark._replace(right=None, problem=problem) if counts[name] > 1 else mark
        for mark, name in zip(marks, names, strict=True)
    ]


def marks_csv(lesson: Setup, marks: Sequence[Mark], decimal_comma: bool) -> str:
    unit = quantity.unit if (quantity := asked_for(lesson)) else ""
    units = dict.fromkeys(("own_value", "answer", "uncertainty"), unit)
    header = [Column(name, "", units.get(name, "")) for name in Mark._fields]
    return to_csv(header, ([*map(_cell, mark)] for mark in marks), decimal_comma)


def _cell(value: str | float | None) -> Cell:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return float(f"{value:.12g}")  # without the rounding that a change of unit leaves
    return as_text(value) if isinstance(value, str) else "" if value is None else value
