"""The Trials panel's commands. Each scene has a table of its own, and so has each lesson."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from time import perf_counter
from typing import cast

from physics.book.book import LabBook, digest
from physics.book.instruments import InstrumentName
from physics.book.kinds import AnyKind
from physics.book.notes import LONGEST_NOTE, OWNER, PREDICTION
from physics.book.trials import CELL, COLUMN, TABLE_CHOICES, TRIAL, StoredColumn, TableChoices
from physics.errors import InputError, quote
from physics.lab.playback.lookahead import work_until
from physics.lab.protocol.trials import SweepOffer
from physics.lab.session import Session
from physics.lab.tools.base import Tool, Toolbox
from physics.lab.tools.measuring.tool import MeasuringTool
from physics.lab.tools.trials import sweeps
from physics.lab.tools.trials.columns import Row, trials_csv
from physics.lab.tools.trials.own_columns import new_column
from physics.lab.tools.trials.readings import column_of
from physics.lab.tools.trials.runner import Order, Runner
from physics.lab.tools.trials.symbols import free_symbol
from physics.lab.tools.trials.table import Items, Table, stored_trial
from physics.lab.tools.trials.view import TableView
from physics.language import joined, tr, verbatim
from physics.models.base import Work, finish
from physics.parameters.specs import Number

MOST_TRIALS = 2000  # in one table
MOST_COLUMNS = 40  # that are added to one table
TYPED = Number("", "", low=-1e9, high=1e9, optional=True)
LONGEST_PREDICTION = 200  # characters
# Seconds of a frame for working out the table and its graph: after a change, and at first.
UPDATE_WORK, OPENING_WORK = 0.004, 0.010
VIEWED: Sequence[AnyKind] = TRIAL, COLUMN, CELL, TABLE_CHOICES, OWNER  # the view depends on these


class TrialsTool(Tool):
    """A long table takes several frames to work out. The page keeps the one before meanwhile."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._runner = Runner()
        session.tasks.append(self)
        self._offers: tuple[int, Sequence[SweepOffer]] | None = None
        self._sight = MOST_TRIALS, 0  # the first row that is in sight, and how many are
        self._on_paper = False
        self._owner: object = None  # the table and the assignment that the view is of
        self._rows: dict[str, Row | None] = {}  # that have been read for that owner
        self._source: object = None  # the book's revisions that it was made from
        self._making: Work[TableView] | None = None
        self._view: TableView | None = None
        self._releases: dict[str, int] = {}  # by row, for those that readings were put in

    def join(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox

    @property
    def _table(self) -> Table:
        return Table(self.session.book, self.session.subject)

    @property
    def busy(self) -> bool:
        return bool(self._runner.orders or self._making) or self._source != self._revisions()

    def work(self, deadline: float) -> None:
        self._runner.work(deadline)

    def end_book(self, book: LabBook, successor: LabBook | None) -> None:
        self._runner.leave(book, successor)

    def do_start(self) -> None:
        """The first command makes the tool, and so its channels."""

    def do_predict(self, text: str) -> None:
        """What is being typed. Recording moves it into the row."""
        self.session.book.put(
            PREDICTION, self.session.subject, "", _within(LONGEST_NOTE, text) or None
        )

    def do_record(self) -> None:
        self._require_automatic()
        self._require_room(1)
        self._runner.add([Order(self._table, self.session.setup, {}, self._row_prediction())])
        self.do_predict("")

    def do_sweep(
        self, name: str, first: object, last: object, count: object, logarithmic: bool = False
    ) -> None:
        """`count` trials, with the parameter `name` from `first` to `last`. Each may be text."""
        self._require_automatic()
        table, setup = self._table, self.session.setup
        values = sweeps.values_of(setup, name, (first, last), count, logarithmic)
        self._require_room(len(values))
        self._runner.add([Order(table, setup, {name: value}) for value in values])
        if (table.book.get(TABLE_CHOICES, table.subject) or {}).get("swept") != name:
            self.do_choose({"x": "", "y": "", "swept": name})

    def do_take(self, tool: InstrumentName) -> str:
        """Put what an instrument reads in the first row of this release that has room for it.

        Gives that in words.
        """
        session, table = self.session, self._table
        readings = cast(MeasuringTool, self._toolbox["measure"]).readings(tool)
        latest = session.simulation.latest
        if latest.disturbed or session.simulation.now.released != latest.released:
            raise InputError(
                "the set-up has changed since this release; restart, and measure again"
            )
        named = {digest(each.quantity, str(each.places), each.side): each for each in readings}
        values, known = {name: each.value for name, each in named.items()}, table.own_columns()
        new = {name: column_of(each) for name, each in named.items() if name not in known}
        items = self._new_columns(new) if new else {}
        rows = (row for row in table.trials() if self._releases.get(row) == session.releases)
        fits = (r for r in rows if all(table.cell(r, n) in (None, v) for n, v in values.items()))
        row = next(fits, None) or self._new_row(items)
        self._releases[row] = session.releases
        self._edit(items | {(CELL, f"{row} {name}"): value for name, value in values.items()})
        columns, number = table.own_columns(), [*table.trials()].index(row) + 1
        stated = (verbatim("{symbol} = {v:g} {unit}", v=v, **columns[n]) for n, v in values.items())
        return tr("Trial {number}: {values}", number=number, values=joined("; ", stated))

    def do_add_row(self) -> None:
        """With the values that are set now, for measurements to be typed into."""
        items: Items = {}
        self._new_row(items)
        self._edit(items)

    def do_add_column(self, name: str, unit: str = "", formula: str = "") -> None:
        view = self._whole_view()
        if not view.all_columns:
            raise InputError("add a row before a column")
        column = new_column(name, unit, formula, view.all_columns, view.symbols_in_use())
        key = digest(column["label"], column["unit"], column.get("formula", ""))
        if key in self._table.own_columns():
            raise InputError("the table has that column already")
        self._edit(self._new_columns({key: column}))
        if "formula" in column:
            self.do_choose({"y": key})

    def do_remove_column(self, name: str) -> None:
        for each in self._table.own_columns().values():
            if name in each.get("uses", {}).values():
                formula = quote(each.get("formula"))
                raise InputError("the formula {formula} needs that column", formula=formula)
        self._edit(self._table.removal(COLUMN, {name}))

    def do_enter(self, id: str, column: str, value: object) -> None:
        """A number, or text that is one. Empty text clears the cell."""
        self._table.trial(id)
        stored = self._table.own_columns().get(column)
        if not stored or "formula" in stored:
            raise InputError("only a column of readings or of typed values can be typed in")
        spec = replace(TYPED, unit=stored["unit"])
        self._edit({(CELL, f"{id} {column}"): spec.read(tr("Value"), value)})

    def do_cancel(self) -> None:
        self._runner.cancel()

    def do_open(self, id: str) -> None:
        self.session.open_values(self.session.setup.shown(self._table.trial(id)["values"]))

    def do_remove(self, id: str) -> None:
        self._edit(self._table.removal(TRIAL, {id}))

    def do_clear(self) -> None:
        self._runner.cancel(self._table)
        self._edit(self._table.removal(TRIAL, self._table.trials()))

    def do_choose(self, choices: TableChoices) -> None:
        before = self.session.book.get(TABLE_CHOICES, self.session.subject) or {}
        columns = {**before.get("columns", {}), **choices.get("columns", {})}
        after: TableChoices = {**before, **choices, "columns": columns}
        self.session.book.put(TABLE_CHOICES, self.session.subject, "", after)

    def do_scroll(self, top: int, rows: int) -> None:
        self._sight = top, rows

    def do_paper(self, on: bool) -> None:
        self._on_paper, self._source, self._making = on, None, None

    def do_csv(self, decimal_comma: bool) -> str:
        columns = self._whole_view().all_columns
        if not columns:
            raise InputError("there are no trials to export yet")
        return trials_csv(columns, decimal_comma)

    def _whole_view(self) -> TableView:
        self._follow_table()
        self._source, self._making = self._revisions(), None
        self._view = finish(TableView(self.session).work_out(self._rows, self._on_paper))
        return self._view

    def _edit(self, items: Items) -> None:
        self.session.edit_book(self.session.subject, items)
        self._whole_view()  # at once, since the next key goes to the row or cell that is new

    def _new_row(self, items: Items) -> str:
        """Adds it to `items`, and gives its name."""
        self._require_room(1)
        name = self.session.book.new_name()
        items[TRIAL, name] = stored_trial(self.session.setup, self._row_prediction(), {})
        items[PREDICTION, ""] = None
        return name

    def _new_columns(self, columns: Mapping[str, StoredColumn]) -> Items:
        positions = [each["position"] for each in self._table.own_columns().values()]
        if len(positions) + len(columns) > MOST_COLUMNS:
            raise InputError("at most {most} columns can be added to a table", most=MOST_COLUMNS)
        taken = self._whole_view().symbols_in_use()
        for position, column in enumerate(columns.values(), max(positions, default=0) + 1):
            column["position"] = position
            column["symbol"] = free_symbol(column["symbol"], taken)
            taken.append(column["symbol"])
        return {(COLUMN, name): column for name, column in columns.items()}

    def _row_prediction(self) -> str:
        return _within(LONGEST_PREDICTION, " ".join(self._prediction().split()))

    def _require_automatic(self) -> None:
        if not self.session.setup.assignment.sweep:
            raise InputError("this lesson has no sweeps or recorded results; measure them")

    def _prediction(self) -> str:
        return self.session.book.get(PREDICTION, self.session.subject) or ""

    def _require_room(self, rows: int) -> None:
        if self.session.setup.params.functions():
            raise InputError(
                "a trial cannot keep a force of your own; in Python, a run has the same results"
            )
        table = self._table
        waiting = sum(order.table == table for order in self._runner.orders)
        if len(table.trials()) + waiting + rows > MOST_TRIALS:
            raise InputError(
                "a table holds at most {most} trials; remove some, or export it and clear it",
                most=MOST_TRIALS,
            )

    def channels(self) -> Mapping[str, object]:
        session = self.session
        if not self._offers or self._offers[0] != session.history.revision:
            limits = session.scene.nominal(session.setup.params).limits()
            self._offers = session.history.revision, sweeps.offers(session.setup, limits)
        view = self._latest_view()
        return {
            "trials": view and view.described,
            "trialWindow": view and view.window(*self._sight),
            "prediction": self._prediction(),
            "canRecord": session.setup.assignment.sweep,
            "sweepOffers": self._offers[1],
            "trialProgress": self._runner.progress,
        }

    def _follow_table(self) -> None:
        if self._owner != (owner := (self._table, self.session.setup.assignment)):
            self._owner, self._rows, self._runner.problem = owner, {}, ""
            self._source = self._making = self._view = None

    def _latest_view(self) -> TableView | None:
        """Work that has begun is not begun again, or a sweep would keep it from ever ending."""
        self._follow_table()
        making, self._making = self._making, None  # if it raises, it is spent
        if not making and self._source != self._revisions():
            self._source = self._revisions()
            making = TableView(self.session).work_out(self._rows, self._on_paper)
        if making:
            seconds = UPDATE_WORK if self._view else OPENING_WORK
            if self._on_paper and not (self._view and self._view.described["paper"]):
                seconds = math.inf  # a sheet may be printed as soon as it opens
            view = work_until(making, perf_counter() + seconds)
            self._view, self._making = view or self._view, None if view else making
        return self._view

    def _revisions(self) -> list[int]:
        return [self.session.book.revision(kind) for kind in VIEWED]


def _within(most: int, prediction: str) -> str:
    if len(prediction) > most:
        raise InputError("a prediction has at most {most} characters", most=most)
    return prediction
