"""What the page shows of a table: few columns, and axes that suit what was varied."""

import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from time import perf_counter

from physics.book.kinds import AnyKind
from physics.book.notes import OWNER
from physics.book.trials import CELL, COLUMN, TABLE_CHOICES, TRIAL
from physics.errors import InputError
from physics.lab.playback.lookahead import work_until
from physics.lab.protocol.trials import ColumnView, TrialsView
from physics.lab.session import Session
from physics.lab.tools.trials.columns import Row, TrialColumn, columns_of
from physics.lab.tools.trials.graph import graph_of
from physics.lab.tools.trials.own_columns import own_column
from physics.lab.tools.trials.symbols import free_symbol, symbol_of
from physics.lab.tools.trials.table import Table
from physics.language import joined, tr, trn
from physics.models.base import Work
from physics.pictures.plots import Point
from physics.setups.assignments import ready_lesson

# Seconds of a frame for working out the table and its graph: after a change, and at first.
UPDATE_WORK, OPENING_WORK = 0.004, 0.010
VIEWED: Sequence[AnyKind] = TRIAL, COLUMN, CELL, TABLE_CHOICES, OWNER  # the view depends on these


class TableView:
    """Of one table in one lesson. A long one takes several frames to work out, and `described`
    is the one before meanwhile."""

    def __init__(self, session: Session, sizes: Mapping[str, Point | None]) -> None:
        self._session, self._sizes = session, sizes
        self.table = Table(session.book, session.subject)
        self.assignment = session.setup.assignment
        self._results = session.scene.results
        self._rows: dict[str, Row | None] = {}  # a trial never changes; None if it is damaged
        self._source: object = None  # what the latest work began from
        self._making: Work[TrialsView] | None = None
        self.described: TrialsView | None = None

    @property
    def is_behind(self) -> bool:
        return bool(self._making) or self._source != self._present()

    def update(self, at_once: bool) -> None:
        """Work that has begun is not begun again, or a sweep would keep it from ever ending."""
        making, self._making = self._making, None  # if it raises, it is spent
        if at_once or (not making and self.is_behind):
            self._source, making = self._present(), self._work_out()
        if making:
            seconds = math.inf if at_once else UPDATE_WORK if self.described else OPENING_WORK
            done = work_until(making, perf_counter() + seconds)
            self.described, self._making = done or self.described, None if done else making

    def _present(self) -> object:
        return [*map(self.table.book.revision, VIEWED)], dict(self._sizes)

    def _work_out(self) -> Work[TrialsView]:
        (book, subject), trials = self.table, self.table.trials()
        self._choices = book.get(TABLE_CHOICES, subject) or {}
        for name in trials.keys() - self._rows.keys():
            yield
            self._rows[name] = None
            with suppress(InputError):
                self._rows[name] = Row(subject, trials[name], self._results, self.assignment)
        yield
        read = {name: row for name in trials if (row := self._rows[name])}
        rows = [*read.values()]
        self.all_columns: list[TrialColumn] = []
        for column in self._each_column(read) if read else ():
            self.all_columns.append(column)
            yield
        self._columns = [c for c in self.all_columns if c.distinct != {None} or c.is_own]
        self._columns.sort(key=lambda c: c.kind == "prediction")  # a long one would hide results
        usual = _without_repeats([column for column in self._columns if _is_usual(column)])
        self._varied = [column for column in usual if column.kind == "input"]
        yield
        self._foreign = {n for n, row in enumerate(rows) if self._is_foreign(row)}
        graph = None
        if axes := self._chosen_axes():
            (x, y), usual = axes, [*usual, *axes]
            own = [None if n in self._foreign else each for n, each in enumerate(y.entries)]
            y = replace(y, entries=own)
            graph = yield from graph_of(x, y, self._varied, self._choices, self._sizes)
        ticked = self._choices.get("columns", {})
        self._shown = [c for c in self._columns if ticked.get(c.name, c in usual)]
        columns, notes = [*map(self._column_view, self._columns)], self._notes(rows, len(trials))
        return TrialsView([*read], columns, self._constants(), notes, graph)

    def _column_view(self, column: TrialColumn) -> ColumnView:
        name, shown = column.name, column in self._shown
        cells = column.cells if shown or column in self._varied else ()
        return ColumnView(name, column.kind, column.heading, shown, column.is_plottable, cells)

    def _each_column(self, rows: Mapping[str, Row]) -> Iterator[TrialColumn]:
        """Each one of numbers has a symbol, and the student's own have the first choice."""
        own = self.table.own_columns()
        taken = {stored["symbol"] for stored in own.values()}
        for column in columns_of([*rows.values()], self._results, self.assignment):
            if column.types & {float, int} and column.kind != "prediction":
                column.symbol = free_symbol(symbol_of(column.name), taken)
                taken.add(column.symbol)
            yield column
        for name, stored in own.items():
            cells = [self.table.cell(trial, name) for trial in rows]
            yield own_column(name, stored, self._session.scene, cells, self.all_columns)

    def _is_foreign(self, row: Row) -> bool:
        """Whether it ran with the own values of another name than the book has now."""
        varied, setup = self.assignment.varied, self._session.setup
        return any(row.params.value(name) != setup.value(name) for name, *_ in varied)

    def symbols_in_use(self) -> list[str]:
        """Those of the columns that are shown, are the student's own, or are in a formula."""
        own = self.table.own_columns().values()
        used = {name for stored in own for name in stored.get("uses", {}).values()}
        in_use = (c for c in self._columns if c in self._shown or c.is_own or c.name in used)
        return [column.symbol for column in in_use if column.symbol]

    def _constants(self) -> str:
        inputs = (c for c in self._columns if c.kind == "input" and not c.spare)
        fixed = [column for column in inputs if column.featured and not column.varies]
        values = joined("; ", (column.statement(0) for column in _without_repeats(fixed)))
        return tr("In every trial: {values}.", values=values) if values else ""

    def _notes(self, rows: Sequence[Row], stored: int) -> list[str]:
        empty = tr(
            "An empty result did not occur while the run was followed, for up to {seconds:g} s.",
            seconds=self._results.seconds,
        )
        left_out = trn(
            "{count} stored trial is left out, as damaged or from a newer version.",
            "{count} stored trials are left out, as damaged or from a newer version.",
            stored - len(rows),
        )
        foreign = tr(
            "These trials were made under another name, with other hidden values, "
            "and are not in the graph: {numbers}.",
            numbers=", ".join(str(row + 1) for row in sorted(self._foreign)),
        )
        ran = [n for n, row in enumerate(rows) if row.results]
        results = (column for column in self._shown if column.kind == "result")
        has_empty = any(column.entries[n] is None for column in results for n in ran)
        notes = (empty, has_empty), (left_out, stored > len(rows)), (foreign, self._foreign)
        return [note for note, holds in notes if holds]

    def _chosen_axes(self) -> tuple[TrialColumn, TrialColumn] | None:
        """The user's, or the lesson's, or the scene's for the input that changed last, or any."""
        plottable = {column.name: column for column in self._columns if column.is_plottable}
        plots = self._results.plots
        changed = self._latest_change(plots) or next(iter(plots), "")
        usual_x, usual_y = plots.get(changed, ("", ""))
        lesson = self.assignment.lesson
        if asked := lesson and ready_lesson(self._session.setup.scene, lesson).plot:
            asked_x, usual_y = asked
            if asked_x in plottable and (plottable[asked_x].varies or not self._varied):
                usual_x = asked_x
        own = [name for name, c in plottable.items() if c.is_own and c.featured and c.varies]
        if len(own) > 1 and not self._varied:  # as for typed data, or a probe moved along one run
            usual_x = own[0]
        varying = (name for name, column in plottable.items() if column.varies)
        xs = [self._choices.get("x", ""), usual_x, changed, *varying, *plottable]
        if not (x := next((plottable[name] for name in xs if name in plottable), None)):
            return None
        results = [c for c in plottable.values() if (c.kind == "result" or c.is_own) and c is not x]
        results.sort(key=lambda c: (not c.is_own, bool(c.restates), not c.varies, not c.featured))
        ys = [self._choices.get("y", ""), usual_y, *(column.name for column in results), x.name]
        return x, next(plottable[name] for name in ys if name in plottable)

    def _latest_change(self, preferred: Mapping[str, object]) -> str | None:
        def rank(column: TrialColumn) -> tuple[int, bool]:
            entries = column.entries
            row = next(n for n in reversed(range(len(entries))) if entries[n] != entries[-1])
            return row, column.name in preferred

        latest = max((c for c in self._varied if c.is_plottable), key=rank, default=None)
        return latest.name if latest else None


def _is_usual(column: TrialColumn) -> bool:
    return column.varies and not column.spare if column.kind == "input" else column.featured


def _without_repeats(columns: Sequence[TrialColumn]) -> list[TrialColumn]:
    return [c for n, c in enumerate(columns) if not any(map(c.repeats, columns[:n]))]
