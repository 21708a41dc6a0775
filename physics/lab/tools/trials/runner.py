"""Running the trials that were asked for, a little in each frame."""

from collections.abc import Iterable, Mapping

from physics.book.book import LabBook, new_id
from physics.book.notes import PREDICTION
from physics.book.trials import TRIAL
from physics.errors import InputError
from physics.lab.playback.lookahead import work_until
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.lab.tools.trials.table import Table, stored_trial
from physics.models.base import Work
from physics.scenes import scene_type
from physics.setups.setup import edit
from physics.setups.variation import scattered


class Order:
    """One trial of the present set-up, for the present table, whatever is opened meanwhile."""

    def __init__(self, session: Session, changes: Mapping[str, object], prediction: str = ""):
        self.table, self.setup = Table(session.book, session.subject), session.setup
        self.prediction = prediction
        self.work = self._run(changes)

    def _run(self, changes: Mapping[str, object]) -> Work[bool]:
        setup = edit(self.setup, changes).setup  # only now, since it may have a track to build
        model = scattered(setup, new_id()).model()
        results = yield from scene_type(setup.scene).results.find(model)
        book, subject = self.table
        book.add(TRIAL, subject, stored_trial(setup, self.prediction, results))
        return True


class Runner(Tool):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._orders: list[Order] = []
        self._done = 0
        self._problem = ""  # why a trial was left out

    def work(self, deadline: float) -> None:
        """At most one trial ends in a frame, since the page then has a row to draw."""
        for order in self._orders[:1]:
            try:
                if not work_until(order.work, deadline):
                    return
                self._orders.remove(order)
            except InputError as refusal:
                self._problem = refusal.with_labels(order.setup.labels())
                self._cancel([order])
            except BaseException:
                self.do_cancel()
                raise
            self._done += 1

    def end_book(self, book: LabBook, successor: LabBook | None) -> None:
        for order in [each for each in self._orders if each.table.book is book]:
            if successor:
                order.table = order.table._replace(book=successor)
            else:
                self._orders.remove(order)

    def do_cancel(self) -> None:
        self._cancel(self._orders)

    def _order(self, orders: Iterable[Order]) -> None:
        if not self._orders:
            self._done, self._problem = 0, ""
        self._orders += orders

    def _cancel(self, orders: Iterable[Order]) -> None:
        """A prediction goes back in its box, unless another has been typed there."""
        for order in list(orders):
            self._orders.remove(order)
            book, subject = order.table
            if order.prediction and not book.get(PREDICTION, subject):
                book.put(PREDICTION, subject, "", order.prediction)
