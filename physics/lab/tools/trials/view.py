"""What the page shows of a table: few columns, and axes that suit what was varied."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from physics.book.trials import TABLE_CHOICES, setup_of
from physics.errors import InputError
from physics.lab.protocol.trials import TrialGraph, TrialPaper, TrialsView, TrialWindow
from physics.lab.session import Session
from physics.lab.tools.trials.columns import Row, TrialColumn, columns_of, row_of
from physics.lab.tools.trials.graph import graph_of
from physics.lab.tools.trials.own_columns import own_column
from physics.lab.tools.trials.readings import label_of
from physics.lab.tools.trials.table import Table
from physics.language import joined, tr, trn
from physics.models.base import Work
from physics.setups.assignments import ready_lesson

MARGIN = 12  # rows that the panel is sent on either side of those in sight


class TableView:
    """It is ready once `work_out` has ended."""

    def __init__(self, session: Session) -> None:
        self._table = table = Table(session.book, session.subject)
        self._setup, self._scene = session.setup, session.scene
        self._own = table.own_columns()
        self._results = self._scene.trial_results()
        self._choices = table.book.get(TABLE_CHOICES, table.subject) or {}
        lesson = self._setup.assignment.lesson
        self._asked = ready_lesson(self._scene.name, lesson).plot if lesson else None
        self.all_columns: list[TrialColumn] = []
        self._columns: list[TrialColumn] = []  # those that are not empty
        self._window: TrialWindow | None = None

    def work_out(self, read: dict[str, Row | None], on_paper: bool = False) -> Work["TableView"]:
        """A trial never changes, so `read` keeps each one's row, or None if it is damaged."""
        trials, hidden = self._table.trials(), self._setup.assignment.hidden
        for name in trials.keys() - read.keys():
            yield
            try:
                params = setup_of(self._table.subject, trials[name]).params
                read[name] = row_of(params, trials[name], self._results, hidden)
            except InputError:
                read[name] = None
        yield
        self._ids = [name for name in trials if read[name]]
        rows = [row for name in trials if (row := read[name])]
        for column in self._each_column(rows) if rows else ():
            self.all_columns.append(column)
            if column.distinct != {None} or column.is_own:
                self._columns.append(column)
            yield
        self._columns.sort(key=lambda c: c.kind == "prediction")  # a long one would hide results
        usual = _without_repeats([column for column in self._columns if _is_usual(column)])
        self._varied = [column for column in usual if column.kind == "input"]
        yield
        axes, ticked = self._chosen_axes(), self._choices.get("columns", {})
        usual += axes or ()
        self._shown = [
            column for column in self._columns if ticked.get(column.name, column in usual)
        ]
        self._foreign = [n for n, row in enumerate(rows) if self._is_foreign(row)]
        self.described: TrialsView = {
            "graph": (yield from self._graph(*axes)) if axes else None,
            "count": len(rows),
            "latest": self._ids[-1] if rows else "",
            "columns": [
                {
                    "name": column.name,
                    "heading": column.heading,
                    "shown": column in self._shown,
                    "plottable": column.is_plottable,
                    "editable": column.kind == "entered",
                    "removable": column.is_own,
                }
                for column in self._columns
            ],
            "constants": self._constants(),
            "notes": self._notes(rows, unread=len(trials) - len(rows)),
            "paper": self._paper() if on_paper and rows else None,
        }
        return self

    def _each_column(self, rows: Sequence[Row]) -> Iterator[TrialColumn]:
        symbols = {stored["symbol"] for stored in self._own.values()}
        yield from columns_of(rows, self._results, self._setup.assignment, symbols)
        for name, stored in self._own.items():
            cells = (self._table.cell(trial, name) for trial in self._ids)
            values = [math.nan if cell is None else cell for cell in cells]
            yield own_column(name, stored, label_of(stored, self._scene), values, self.all_columns)

    def _is_foreign(self, row: Row) -> bool:
        """Whether it ran with the own values of another name than the book has now."""
        varied = self._setup.assignment.varied
        return any(row.params.value(name) != self._setup.value(name) for name, *_ in varied)

    def _graph(self, x: TrialColumn, y: TrialColumn) -> Work[TrialGraph]:
        foreign, fit = set(self._foreign), self._choices.get("fit", "none")
        y = replace(y, entries=[None if n in foreign else each for n, each in enumerate(y.entries)])
        return graph_of(x, y, fit, self._choices.get("logarithmic", False), self._varied)

    def symbols_in_use(self) -> list[str]:
        """Those of the columns that are shown, are the student's own, or are in a formula."""
        used = {name for stored in self._own.values() for name in stored.get("uses", {}).values()}
        in_use = (c for c in self._columns if c in self._shown or c.is_own or c.name in used)
        return [column.symbol for column in in_use if column.symbol]

    def window(self, top: int, in_sight: int) -> TrialWindow:
        size = in_sight + 2 * MARGIN
        first = max(min(top - MARGIN, len(self._ids) - size), 0)
        ids = self._ids[first : first + size]
        if not self._window or self._window["ids"] != ids:
            rows = [[column.cell(first + n) for column in self._shown] for n in range(len(ids))]
            self._window = {"first": first, "ids": ids, "rows": rows}
        return self._window

    def _paper(self) -> TrialPaper:
        """Each input that varies has a column, whichever were chosen."""
        columns = [c for c in self._columns if c in self._shown or c in self._varied]
        return {
            "headings": [column.heading for column in columns],
            "rows": [[column.cell(row) for column in columns] for row in range(len(self._ids))],
        }

    def _constants(self) -> str:
        inputs = (c for c in self._columns if c.kind == "input" and not c.spare)
        fixed = [column for column in inputs if column.featured and not column.varies]
        values = joined("; ", (column.statement(0) for column in _without_repeats(fixed)))
        return tr("In every trial: {values}.", values=values) if values else ""

    def _notes(self, rows: Sequence[Row], unread: int) -> list[str]:
        empty = tr(
            "An empty result did not occur while the run was followed, for up to {seconds:g} s.",
            seconds=self._results.seconds,
        )
        left_out = trn(
            "{count} stored trial is left out, as damaged or from a newer version.",
            "{count} stored trials are left out, as damaged or from a newer version.",
            unread,
        )
        foreign = tr(
            "These trials were made under another name, with other hidden values, "
            "and are not in the graph: {numbers}.",
            numbers=", ".join(str(row + 1) for row in self._foreign),
        )
        ran = [n for n, row in enumerate(rows) if row.results]
        results = (column for column in self._shown if column.kind == "result")
        has_empty = any(column.entries[n] is None for column in results for n in ran)
        notes = (empty, has_empty), (left_out, unread), (foreign, self._foreign)
        return [note for note, holds in notes if holds]

    def _chosen_axes(self) -> tuple[TrialColumn, TrialColumn] | None:
        """The user's, or the lesson's, or the scene's for the input that changed last, or any."""
        plottable = {column.name: column for column in self._columns if column.is_plottable}
        plots = self._results.plots
        changed = self._latest_change(plots) or next(iter(plots), "")
        usual_x, usual_y = plots.get(changed, ("", ""))
        if self._asked:
            asked_x, usual_y = self._asked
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
