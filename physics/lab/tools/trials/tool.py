"""The Trials panel's commands. Each scene has a table of its own, and so has each lesson."""

import math
from collections.abc import Mapping, Sequence
from time import perf_counter

from physics.book.book import LabBook
from physics.book.notes import LONGEST_NOTE, PREDICTION
from physics.book.trials import TABLE_CHOICES, TRIAL
from physics.errors import InputError
from physics.lab.frames.description import describe_settings
from physics.lab.playback.lookahead import work_until
from physics.lab.protocol.trials import SweepOffer, TrialChoices
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.lab.tools.trials import sweeps
from physics.lab.tools.trials.columns import trials_csv
from physics.lab.tools.trials.runner import Order, Runner
from physics.lab.tools.trials.table import Table
from physics.lab.tools.trials.view import TableView
from physics.models.base import Work, finish

MOST_TRIALS = 2000  # in one table
LONGEST_PREDICTION = 200  # characters
# Seconds of a frame for working out the table and its graph: after a change, and at first.
UPDATE_WORK, OPENING_WORK = 0.004, 0.010


class TrialsTool(Tool):
    """A long table takes several frames to work out. The page keeps the one before meanwhile."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._tables: dict[LabBook, dict[str, Table]] = {}
        self._runner = Runner()
        session.tasks.append(self)
        self._offers: tuple[int, Sequence[SweepOffer]] | None = None
        self._sight = MOST_TRIALS, 0  # the first row that is in sight, and how many are
        self._on_paper = False
        self._owner: object = None  # the table and the assignment that the view is of
        self._source: object = None  # the book's revisions that it was made from
        self._making: Work[TableView] | None = None
        self._view: TableView | None = None

    @property
    def _table(self) -> Table:
        return self._table_in(self.session.book, self.session.subject)

    def _table_in(self, book: LabBook, subject: str) -> Table:
        tables = self._tables.setdefault(book, {})
        return tables.get(subject) or tables.setdefault(subject, Table(book, subject))

    @property
    def busy(self) -> bool:
        return bool(self._runner.orders or self._making) or self._source != self._revisions()

    def work(self, deadline: float) -> None:
        self._runner.work(deadline)

    def end_book(self, book: LabBook, successor: LabBook | None) -> None:
        for table in {order.table for order in self._runner.orders if order.table.book is book}:
            if successor:
                self._runner.redirect(table, self._table_in(successor, table.subject))
            else:
                self._runner.cancel(table)
        self._tables.pop(book, None)

    def do_start(self) -> None:
        """The first command makes the tool, and so its channels."""

    def do_predict(self, text: str) -> None:
        """What is being typed. Recording moves it into the row."""
        self.session.book.put(
            PREDICTION, self.session.subject, "", _within(LONGEST_NOTE, text) or None
        )

    def do_record(self) -> None:
        prediction = _within(LONGEST_PREDICTION, " ".join(self._prediction().split()))
        self._start([Order(self._table, self.session.setup, {}, prediction)])
        self.do_predict("")

    def do_sweep(
        self, name: str, first: object, last: object, count: object, logarithmic: bool = False
    ) -> None:
        """`count` trials, with the parameter `name` from `first` to `last`. Each may be text."""
        table, setup = self._table, self.session.setup
        values = sweeps.values_of(setup, name, (first, last), count, logarithmic)
        self._start([Order(table, setup, {name: value}) for value in values])
        if table.choices()["swept"] != name:
            table.choose({"x": "", "y": "", "swept": name})

    def do_cancel(self) -> None:
        self._runner.cancel()

    def do_open(self, id: str) -> None:
        self.session.open_values(self.session.setup.shown(self._table.trial(id)["values"]))

    def do_remove(self, id: str) -> None:
        self._table.remove({id: self._table.trial(id)})

    def do_clear(self) -> None:
        self._runner.cancel(self._table)
        self._table.remove(self._table.trials())

    def do_bring_back(self) -> None:
        self._table.bring_back()

    def do_choose(self, choices: TrialChoices) -> None:
        self._table.choose(choices)

    def do_scroll(self, top: int, rows: int) -> None:
        self._sight = top, rows

    def do_paper(self, on: bool) -> None:
        self._on_paper, self._source, self._making = on, None, None

    def do_csv(self, decimal_comma: bool) -> str:
        view = finish(TableView(self._table, self.session.setup.assignment).work_out())
        if not view.all_columns:
            raise InputError("there are no trials to export yet")
        return trials_csv(view.all_columns, decimal_comma)

    def _prediction(self) -> str:
        return self.session.book.get(PREDICTION, self.session.subject) or ""

    def _start(self, orders: Sequence[Order]) -> None:
        if self.session.setup.params.functions():
            raise InputError(
                "a trial cannot keep a force of your own; in Python, a run has the same results"
            )
        table = self._table
        waiting = sum(order.table is table for order in self._runner.orders)
        if len(table.trials()) + waiting + len(orders) > MOST_TRIALS:
            raise InputError(
                "a table holds at most {most} trials; remove some, or export it and clear it",
                most=MOST_TRIALS,
            )
        self._runner.add(orders)

    def channels(self) -> Mapping[str, object]:
        session = self.session
        if not self._offers or self._offers[0] != session.history.revision:
            limits = dict(describe_settings(session)["limits"])
            self._offers = session.history.revision, sweeps.offers(session.setup, limits)
        view = self._latest_view()
        return {
            "trials": view and view.described,
            "trialWindow": view and view.window(*self._sight),
            "prediction": self._prediction(),
            "sweepOffers": self._offers[1],
            "trialProgress": self._runner.progress,
        }

    def _latest_view(self) -> TableView | None:
        """Work that has begun is not begun again, or a sweep would keep it from ever ending."""
        table, assignment = self._table, self.session.setup.assignment
        if self._owner != (table, assignment):
            self._owner = table, assignment
            self._source = self._making = self._view = None
            self._runner.progress = {**self._runner.progress, "problem": ""}
        making, self._making = self._making, None  # if it raises, it is spent
        if not making and self._source != self._revisions():
            self._source = self._revisions()
            making = TableView(table, assignment).work_out(self._on_paper)
        if making:
            seconds = UPDATE_WORK if self._view else OPENING_WORK
            if self._on_paper and not (self._view and self._view.described["paper"]):
                seconds = math.inf  # a sheet may be printed as soon as it opens
            view = work_until(making, perf_counter() + seconds)
            self._view, self._making = view or self._view, None if view else making
        return self._view

    def _revisions(self) -> tuple[int, int]:
        return self.session.book.revision(TRIAL), self.session.book.revision(TABLE_CHOICES)


def _within(most: int, prediction: str) -> str:
    if len(prediction) > most:
        raise InputError("a prediction has at most {most} characters", most=most)
    return prediction
