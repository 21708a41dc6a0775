"""Running the trials that were asked for, a little in each frame."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from physics.book.book import new_id
from physics.book.notes import PREDICTION
from physics.book.trials import TRIAL
from physics.errors import InputError
from physics.lab.playback.lookahead import work_until
from physics.lab.protocol.trials import TrialProgress
from physics.lab.tools.trials.table import Table, stored_trial
from physics.models.base import Work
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
        self.progress: TrialProgress = {"done": 0, "total": 0, "problem": ""}

    def add(self, orders: Iterable[Order]) -> None:
        if not self.orders:
            self.progress = {"done": 0, "total": 0, "problem": ""}
        self.orders += orders
        self.progress = {**self.progress, "total": self.progress["done"] + len(self.orders)}

    def cancel(self, table: Table | None = None) -> None:
        """The orders for one table, or for all."""
        for order in [each for each in self.orders if table in (None, each.table)]:
            if order is self.orders[0]:
                self._work = None
            self.orders.remove(order)
            _give_back_prediction(order)
        self.progress = {**self.progress, "total": self.progress["done"] + len(self.orders)}

    def redirect(self, table: Table, to: Table) -> None:
        self.orders = deque(o._replace(table=to) if o.table is table else o for o in self.orders)
        self._work = None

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
            self.progress = {**self.progress, "problem": refusal.with_labels(order.setup.labels())}
            _give_back_prediction(order)
        except BaseException:
            self.cancel()
            raise
        self.orders.popleft()
        self._work = None
        self.progress = {**self.progress, "done": self.progress["done"] + 1}


def _run(order: Order) -> Work[bool]:
    setup = edit(order.setup, order.changes).setup
    table = order.table
    results = yield from table.results.find(scattered(setup, new_id()).model())
    table.book.add(TRIAL, table.subject, stored_trial(setup, order.prediction, results))
    return True


def _give_back_prediction(order: Order) -> None:
    """It goes back in its box, unless another has been typed there."""
    book, subject = order.table.book, order.table.subject
    if order.prediction and not book.get(PREDICTION, subject):
        book.put(PREDICTION, subject, "", order.prediction)
