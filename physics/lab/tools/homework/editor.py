"""Setting a lesson. Each change goes into the teacher's lab book at once."""

import json
from collections.abc import Mapping, Sequence
from os import urandom

from physics.book.homework import HANDED_OUT, LESSON, own_lesson
from physics.book.setups import stored, subject_of
from physics.decoding import decode
from physics.errors import InputError
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.lab.tools.homework.form import LessonForm, Status, form_of, usual_range
from physics.scenes import DEFAULT_SCENE
from physics.scenes.assignments import Assignment
from physics.setups.assignments import wording_id
from physics.setups.files import read_file, write_file
from physics.setups.links import reassigned, require_link_keys
from physics.setups.seal import SEALED
from physics.setups.setup import Setup, edit


class LessonEditor(Tool):
    """It never takes up a lesson that hides a value from its user."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lesson, self._id = session.setup, ""

    def do_edit(self, subject: str) -> LessonForm:
        self._lesson = own_lesson(self.session.book, subject)
        self._id = self._lesson.assignment.id
        return form_of(self._lesson, self.session.book)

    def do_from_present(self) -> LessonForm:
        """As if any lesson that is open had been left."""
        return self._begin(reassigned(self.session.setup, Assignment()))

    def do_from_link(self, scene: str, values: Mapping[str, str]) -> LessonForm:
        _refuse_sealed(SEALED in values)
        require_link_keys(scene := scene or DEFAULT_SCENE, values)
        return self._begin(Setup.from_link(scene, values))

    def do_from_file(self, bytes: memoryview) -> LessonForm:
        setup = read_file(data := bytes.tobytes())
        _refuse_sealed(SEALED in map(str.lower, map(str.strip, json.loads(decode(data)))))
        return self._begin(setup)

    def _begin(self, setup: Setup) -> LessonForm:
        """A ready lesson gets a new id, or a student could set it too and mark their own work.
        One that was written by hand keeps its id, since students may already have it."""
        if self.session.book.get(LESSON, subject_of(setup)):
            return self.do_edit(subject_of(setup))
        self._lesson, self._id = setup._replace(assignment=Assignment()), urandom(4).hex()
        if setup.assignment and not setup.assignment.lesson:
            self._id = setup.assignment.id or wording_id(setup.scene, "")
        return self._keep(setup, {})

    def do_change(self, keys: Mapping[str, str]) -> LessonForm:
        """`keys` are a link's. Those that are left out stay."""
        return self._keep(self._lesson, keys)

    def do_set(self, name: str, status: Status, numbers: Sequence[str] = ()) -> LessonForm:
        """`numbers` are as typed: the value, or the ends of its range."""
        lesson, assignment = self._lesson, self._lesson.assignment
        pairs = (pair for pair in lesson.params.stands_for.items() if name in pair)
        same = next(pairs, (name,))
        locked, hidden = ({*each} - {*same} for each in (assignment.locked, assignment.hidden))
        ranges: dict[str, Sequence[object]] = {
            n: ends for n, *ends in assignment.varied if n not in same
        }
        keys = {}
        if status == "varied":
            typed = [lesson.spec(name).read(name, each) for each in numbers]
            ranges[name] = typed or usual_range(lesson, name)
            keys["answer"] = assignment.answer or name
        elif numbers:
            free = edit(lesson._replace(assignment=Assignment()), {name: numbers[0]}).setup
            lesson = free._replace(assignment=assignment)
        keys["lock"] = ",".join(locked | {name} if status == "locked" else locked)
        keys["hide"] = ",".join(hidden | {name} if status == "hidden" else hidden)
        keys["vary"] = ",".join(f"{n}:{low}..{high}" for n, (low, high) in ranges.items())
        return self._keep(lesson, keys)

    def _keep(self, setup: Setup, changes: Mapping[str, str]) -> LessonForm:
        """Other locked or hidden values make another lesson. One that was handed out then stays
        beside it, so that its files can still be marked."""
        session, book, before = self.session, self.session.book, subject_of(self._lesson)
        keys = {**stored(setup)["values"], **changes, "lesson_id": self._id}
        self._lesson = lesson = Setup.from_link(setup.scene, keys)
        was_previewed = book.get(LESSON, before) and session.subject == before
        if before != subject_of(lesson) and not book.get(HANDED_OUT, before):
            book.put(LESSON, before, "", None)
        if lesson.assignment:
            book.put(LESSON, subject_of(lesson), "", stored(lesson))
        if was_previewed:
            self.do_preview()
        return form_of(lesson, book)

    def do_preview(self) -> None:
        self.session.open(self._lesson)
        self.session.player.pause()

    def do_hand_out(self) -> LessonForm:
        self.session.book.put(HANDED_OUT, subject_of(self._lesson), "", True)
        return form_of(self._lesson, self.session.book)

    def do_save(self) -> str:
        return write_file(self._lesson)

    def do_delete(self) -> None:
        """Undo brings it back."""
        subject = subject_of(self._lesson)
        if self.session.subject == subject:
            self.session.leave_lesson()
        self.session.edit_items(subject, "", {LESSON: None, HANDED_OUT: None})


def _refuse_sealed(is_sealed: bool) -> None:
    if is_sealed:
        raise InputError("this lesson is sealed; only the lab book that set it can change it")
