"""The table of marks. A student's file is read, and never goes into the teacher's book."""

from physics.book.answers import Answer, asked_for, true_value
from physics.book.homework import own_lesson
from physics.book.marking import Mark, mark_file, marks_csv, without_namesakes
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.language import number, tr, verbatim, with_unit
from physics.setups.links import SetupLink, link_of
from physics.setups.variation import for_student


class MarksTool(Tool):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._lesson = session.setup
        self._marks: list[Mark] = []

    def do_begin(self, subject: str) -> SetupLink:
        """With an empty table. Gives the link at which a student's sheet opens."""
        self._lesson, self._marks = own_lesson(self.session.book, subject), []
        return link_of(self._lesson)

    def do_add(self, file: str, bytes: memoryview) -> None:
        self._marks.append(mark_file(self._lesson, file, bytes.tobytes()))

    def do_look_up(self, name: str) -> str:
        """The true value, for a sheet that was handed in on paper."""
        if not (name.strip() and (quantity := asked_for(self._lesson))):
            return ""
        value = true_value(for_student(self._lesson, name))
        return verbatim("{value:.4g} {unit}", value=value, unit=quantity.unit)

    def do_csv(self, decimal_comma: bool) -> str:
        return marks_csv(self._lesson, without_namesakes(self._marks), decimal_comma)

    def do_table(self) -> tuple[str, list[str], list[tuple[list[str], bool]]]:
        """A summary, the headings, and each row's cells with whether its file has a sheet."""
        marks, quantity = without_namesakes(self._marks), asked_for(self._lesson)
        unit, verdicts = quantity.unit if quantity else "", [mark.right for mark in marks]
        summary = tr(
            "Right: {right}. Wrong: {wrong}. Not marked: {others}.",
            right=verdicts.count(True),
            wrong=verdicts.count(False),
            others=verdicts.count(None),
        )
        headings = [tr("Name"), with_unit(tr("Own value"), unit), with_unit(tr("Answer"), unit)]
        headings += tr("Verdict"), tr("Trials"), tr("Prediction"), tr("Conclusion")
        return summary, headings, [(_cells(mark), mark.trials is not None) for mark in marks]


def _cells(mark: Mark) -> list[str]:
    verdict = {True: tr("✓ right"), False: tr("✗ wrong"), None: mark.problem}[mark.right]
    return [
        mark.name or mark.file,
        "" if mark.own_value is None else number(mark.own_value, ".4g"),
        "" if mark.answer is None else Answer(mark.answer, mark.uncertainty).worded(),
        verdict,
        "" if mark.trials is None else str(mark.trials),
        mark.prediction,
        mark.conclusion,
    ]
