"""The Trials panel's commands. Each scene has a table of its own, and so has each lesson."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Literal, cast

from physics.book.book import digest
from physics.book.instruments import InstrumentName
from physics.book.notes import LONGEST_NOTE, PREDICTION
from physics.book.trials import CELL, COLUMN, TABLE_CHOICES, TRIAL, StoredColumn, TableChoices
from physics.errors import InputError, quote
from physics.lab.protocol.trials import SweepOffer
from physics.lab.session import Session
from physics.lab.tools.measuring.tool import MeasuringTool
from physics.lab.tools.trials import sweeps
from physics.lab.tools.trials.columns import trials_csv
from physics.lab.tools.trials.own_columns import new_column, reading_column
from physics.lab.tools.trials.runner import Order, Runner
from physics.lab.tools.trials.symbols import free_symbol
from physics.lab.tools.trials.table import Items, Table, stored_trial
from physics.lab.tools.trials.view import TableView
from physics.language import joined, tr, verbatim
from physics.parameters.specs import Number
from physics.pictures.plots import Point

MOST_TRIALS = 2000  # in one table
MOST_COLUMNS = 40  # that are added to one table
TYPED = Number("", "", low=-1e9, high=1e9, optional=True)
LONGEST_PREDICTION = 200  # characters


class TrialsTool(Runner):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        session.tasks.append(self)
        self._offers: tuple[int, Sequence[SweepOffer]] = -1, ()  # after the set-up's revision
        self._sizes: dict[str, Point | None] = {}  # of the graph
        self._latest = TableView(session, self._sizes)
        self._releases: dict[str, int] = {}  # by row, for those that readings were put in

    @property
    def _table(self) -> Table:
        return Table(self.session.book, self.session.subject)

    @property
    def busy(self) -> bool:
        return bool(self._orders) or self._latest.is_behind

    def do_start(self) -> None:
        """The first command makes the tool, and so its channels."""

    def do_predict(self, text: str) -> None:
        """What is being typed. Recording moves it into the row."""
        book, subject = self._table
        book.put(PREDICTION, subject, "", _within(LONGEST_NOTE, text) or None)

    def do_record(self) -> None:
        self._require_automatic()
        self._require_room(1)
        self._order([Order(self.session, {}, self._row_prediction())])
        self.do_predict("")

    def do_sweep(
        self, name: str, first: object, last: object, count: object, logarithmic: bool = False
    ) -> None:
        """`count` trials, with the parameter `name` from `first` to `last`. Each may be text."""
        self._require_automatic()
        values = sweeps.values_of(self.session.setup, name, (first, last), count, logarithmic)
        self._require_room(len(values))
        self._order(Order(self.session, {name: value}) for value in values)
        if self._choices().get("swept") != name:
            self.do_choose({"x": "", "y": "", "swept": name})

    def do_take(self, tool: InstrumentName) -> str:
        """A reading goes in the first row of this release with room for it. Gives that in words."""
        session, table = self.session, self._table
        readings = cast(MeasuringTool, self.toolbox["measure"]).readings(tool)
        latest = session.simulation.latest
        if latest.disturbed or session.simulation.now.released != latest.released:
            raise InputError(
                "the set-up has changed since this release; restart, and measure again"
            )
        named = {digest(each.quantity, str(each.places), each.side): each for each in readings}
        values, known = {name: each.value for name, each in named.items()}, table.own_columns()
        new = {name: reading_column(each) for name, each in named.items() if name not in known}
        items = self._new_columns(new) if new else {}
        rows = (row for row in table.trials() if self._releases.get(row) == session.releases)
        fits = (r for r in rows if all(table.cell(r, n) in (None, v) for n, v in values.items()))
        if not (row := next(fits, None)):
            items |= self._new_row(row := session.book.new_name())
        self._releases[row] = session.releases
        self._edit(items | {(CELL, f"{row} {name}"): value for name, value in values.items()})
        columns, number = table.own_columns(), [*table.trials()].index(row) + 1
        stated = (verbatim("{symbol} = {v:g} {unit}", v=v, **columns[n]) for n, v in values.items())
        return tr("Trial {number}: {values}", number=number, values=joined("; ", stated))

    def do_add_row(self) -> None:
        """With the values that are set now, for measurements to be typed into."""
        self._edit(self._new_row(self.session.book.new_name()))

    def do_add_column(self, name: str, unit: str = "", formula: str = "") -> None:
        view = self._view()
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

    def do_open(self, id: str) -> None:
        self.session.open_values(self.session.setup.shown(self._table.trial(id)["values"]))

    def do_remove(self, id: str) -> None:
        self._edit(self._table.removal(TRIAL, {id}))

    def do_clear(self) -> None:
        self._cancel(order for order in self._orders if order.table == self._table)
        self._edit(self._table.removal(TRIAL, self._table.trials()))

    def do_choose(self, choices: TableChoices) -> None:
        before = self._choices()
        columns = {**before.get("columns", {}), **choices.get("columns", {})}
        after: TableChoices = {**before, **choices, "columns": columns}
        self.session.book.put(TABLE_CHOICES, self.session.subject, "", after)

    def do_resize(self, place: Literal["panel", "sheet"], size: Point | None) -> None:
        """The room for the graph in one place, in ems; None while it is not shown there."""
        self._sizes[place] = size
        self._view(at_once=bool(size) and place == "sheet")  # it may be printed as it opens

    def do_csv(self, decimal_comma: bool) -> str:
        if not (columns := self._view().all_columns):
            raise InputError("there are no trials to export yet")
        return trials_csv(columns, decimal_comma)

    def _view(self, at_once: bool = True) -> TableView:
        view = self._latest
        if (view.table, view.assignment) != (self._table, self.session.setup.assignment):
            self._latest, self._problem = TableView(self.session, self._sizes), ""
        self._latest.update(at_once)
        return self._latest

    def _edit(self, items: Items) -> None:
        self.session.edit_book(self.session.subject, items)
        self._view()  # at once, since the next key goes to the row or cell that is new

    def _new_row(self, name: str) -> Items:
        self._require_room(1)
        trial = stored_trial(self.session.setup, self._row_prediction(), {})
        return {(TRIAL, name): trial, (PREDICTION, ""): None}

    def _new_columns(self, columns: Mapping[str, StoredColumn]) -> Items:
        positions = [each["position"] for each in self._table.own_columns().values()]
        if len(positions) + len(columns) > MOST_COLUMNS:
            raise InputError("at most {most} columns can be added to a table", most=MOST_COLUMNS)
        taken = self._view().symbols_in_use()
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

    def _choices(self) -> TableChoices:
        return self.session.book.get(TABLE_CHOICES, self.session.subject) or {}

    def _prediction(self) -> str:
        return self.session.book.get(PREDICTION, self.session.subject) or ""

    def _require_room(self, rows: int) -> None:
        if self.session.setup.params.functions():
            raise InputError(
                "a trial cannot keep a force of your own; in Python, a run has the same results"
            )
        waiting = sum(order.table == self._table for order in self._orders)
        if len(self._table.trials()) + waiting + rows > MOST_TRIALS:
            raise InputError(
                "a table holds at most {most} trials; remove some, or export it and clear it",
                most=MOST_TRIALS,
            )

    def channels(self) -> Mapping[str, object]:
        session = self.session
        if self._offers[0] != session.history.revision:
            limits = session.setup.assignment.nominal(session.setup.params).limits()
            self._offers = session.history.revision, sweeps.offers(session.setup, limits)
        return {
            "trials": self._view(at_once=False).described,
            "prediction": self._prediction(),
            "sweepOffers": self._offers[1],
            "trialProgress": (self._done, self._done + len(self._orders), self._problem),
        }


def _within(most: int, prediction: str) -> str:
    if len(prediction) > most:
        raise InputError("a prediction has at most {most} characters", most=most)
    return prediction
