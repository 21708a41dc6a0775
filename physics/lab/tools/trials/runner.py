"""Running the trials that were asked for, a little in each frame."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from physics.book.book import LabBook, new_id
from physics.book.notes import PREDICTION
from physics.book.trials import TRIAL
from physics.errors import InputError
from physics.lab.playback.lookahead import work_until
from physics.lab.protocol.trials import TrialProgress
from physics.lab.tools.trials.table import Table, stored_trial
from physics.models.base import Work
from physics.scenes import scene_type
from physics.setups.setup import Setup, edit
from physics.setups.variation import scattered


class Order(NamedTuple):
    """The `changes` are made when its turn comes, since even one may have a track to build."""

    table: Table  # of the book, and the scene or lesson, that were open when it was given
    setup: Setup
    changes: Mapping[str, object]
    prediction: str = ""


class Runner:
    def __init__(self) -> None:
        self.orders: deque[Order] = deque()
        self._work: Work[bool] | None = None
        self._done = 0
        self.problem = ""  # why a trial was left out

    @property
    def progress(self) -> TrialProgress:
        return {"done": self._done, "total": self._done + len(self.orders), "problem": self.problem}

    def add(self, orders: Iterable[Order]) -> None:
        if not self.orders:
            self._done, self.problem = 0, ""
        self.orders += orders

    def cancel(self, table: Table | None = None) -> None:
        """The orders for one table, or for all."""
        for order in [each for each in self.orders if table in (None, each.table)]:
            if order is self.orders[0]:
                self._work = None
            self.orders.remove(order)
            _give_back_prediction(order)

    def leave(self, book: LabBook, successor: LabBook | None) -> None:
        """The orders for a book that ends go on in its `successor`, if it has one."""
        orders, self.orders, self._work = self.orders, deque(), None
        for order in orders:
            if to := successor if order.table.book is book else order.table.book:
                self.orders.append(order._replace(table=order.table._replace(book=to)))

    def work(self, deadline: float) -> None:
        """At most one trial ends in a frame, since the page then has a row to draw."""
        if not self.orders:
            return
        order = self.orders[0]
        self._work = self._work or _run(order)
        try:
            if not work_until(self._work, deadline):
                return
        except InputError as refusal:
            self.problem = refusal.with_labels(order.setup.labels())
            _give_back_prediction(order)
        except BaseException:
            self.cancel()
            raise
        self.orders.popleft()
        self._work = None
        self._done += 1


def _run(order: Order) -> Work[bool]:
    setup = edit(order.setup, order.changes).setup
    results = (
        yield from scene_type(setup.scene).trial_results().find(scattered(setup, new_id()).model())
    )
    order.table.book.add(TRIAL, order.table.subject, stored_trial(setup, order.prediction, results))
    return True


def _give_back_prediction(order: Order) -> None:
    """It goes back in its box, unless another has been typed there."""
    book, subject = order.table
    if order.prediction and not book.get(PREDICTION, subject):
        book.put(PREDICTION, subject, "", order.prediction)
