"""A student's part in a lesson: their answer, and the file that they hand in."""

from collections.abc import Mapping

from physics.book.answers import LONGEST_ANSWER, read_answer
from physics.book.files import write_book
from physics.book.homework import ANSWER, LESSON, TypedAnswer, work_on
from physics.book.notes import IN_FILE, OWNER
from physics.book.quantities import asked_for
from physics.book.setups import BOOKMARK, LATEST, stored
from physics.errors import InputError
from physics.lab.protocol.book import Homework
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.language import joined
from physics.scenes.memo import Memo

_NO_ANSWER = TypedAnswer(value="", uncertainty="")


class HomeworkTool(Tool):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._asked_for = Memo(asked_for)

    def do_answer(self, value: str, uncertainty: str) -> None:
        """It is kept as it was typed, also while it cannot be read."""
        if max(len(value), len(uncertainty)) > LONGEST_ANSWER:
            raise InputError("an answer has at most {most} characters", most=LONGEST_ANSWER)
        typed = TypedAnswer(value=value, uncertainty=uncertainty)
        self.session.book.put(
            ANSWER, self.session.subject, "", typed if value or uncertainty else None
        )

    def do_hand_in(self) -> str:
        """A lab book with this lesson alone, which opens at that."""
        book, subject = self.session.book, self.session.subject
        if not book.get(OWNER):
            raise InputError("type your name first")
        part = work_on(book, subject)
        for place in subject, LATEST:
            part.put(BOOKMARK, place, "", stored(self.session.setup))
        text = write_book(part)
        if part.fingerprint == book.fingerprint:
            book.put(IN_FILE, "", "", book.fingerprint)
        return text

    def channels(self) -> Mapping[str, Homework]:
        book, subject, setup = self.session.book, self.session.subject, self.session.setup
        quantity, typed = self._asked_for(setup), book.get(ANSWER, subject)
        label, unit, _ = quantity or ("", "", 1)
        answer, problem = "", ""
        try:
            answer = joined(" ", (read_answer(typed, unit).worded(), unit)) if typed else ""
        except InputError as refusal:
            problem = refusal.text
        is_own = bool(book.get(LESSON, subject))
        homework: Homework = {
            "ownLesson": subject if is_own else "",
            "needsName": bool(setup.assignment.varied and not is_own and not book.get(OWNER)),
            "quantity": label,
            "unit": unit,
            "typed": typed or _NO_ANSWER,
            "answer": answer,
            "problem": problem,
        }
        return {"homework": homework}
