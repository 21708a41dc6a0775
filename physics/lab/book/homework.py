"""A student's part in a lesson: their answer, and the file that they hand in."""

from collections.abc import Mapping

from physics.book.answers import LONGEST_ANSWER, Quantity, asked_for, read_answer
from physics.book.files import write_book
from physics.book.homework import ANSWER, TypedAnswer, work_on
from physics.book.notes import CONCLUSION, IN_FILE, OWNER, PREDICTION
from physics.book.setups import BOOKMARK, LATEST, stored
from physics.errors import InputError
from physics.lab.protocol.book import AnswerBoxes
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.language import joined
from physics.scenes.memo import Memo


class HomeworkTool(Tool):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._asked_for = Memo(asked_for)

    def do_answer(self, value: str, uncertainty: str) -> None:
        """It is kept as it was typed, also while it cannot be read."""
        if max(len(value), len(uncertainty)) > LONGEST_ANSWER:
            raise InputError("an answer has at most {most} characters", most=LONGEST_ANSWER)
        typed = TypedAnswer(value=value, uncertainty=uncertainty) if value or uncertainty else None
        self.session.book.put(ANSWER, self.session.subject, "", typed)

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

    def channels(self) -> Mapping[str, object]:
        book, subject = self.session.book, self.session.subject
        notes = {kind.name: book.get(kind, subject) or "" for kind in (PREDICTION, CONCLUSION)}
        asked = self._asked_for(self.session.setup)
        return {"notes": notes, "answer": asked and _boxes(asked, book.get(ANSWER, subject))}


def _boxes(asked: Quantity, typed: TypedAnswer | None) -> AnswerBoxes:
    texts = (typed["value"], typed["uncertainty"]) if typed else ("", "")
    reading = problem = ""
    try:
        if typed:
            reading = joined(" ", (read_answer(typed, asked.unit).worded(), asked.unit))
    except InputError as refusal:
        problem = refusal.text
    return AnswerBoxes(asked.label, asked.unit, texts, reading, problem)
