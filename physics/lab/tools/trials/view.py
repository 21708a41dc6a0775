"""What the page shows of a table: few columns, and axes that suit what was varied."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from physics.book.setups import scene_of
from physics.lab.protocol.trials import FitKind, TrialPaper, TrialsView, TrialWindow
from physics.lab.tools.trials.columns import Row, TrialColumn, columns_of
from physics.lab.tools.trials.graph import graph_of
from physics.lab.tools.trials.own_columns import own_column
from physics.lab.tools.trials.readings import label_of
from physics.lab.tools.trials.table import Table
from physics.language import joined, tr, trn
from physics.models.base import Work
from physics.scenes.base import AnyScene
from physics.setups.assignments import ready_lesson
from physics.setups.setup import Setup

FITS: dict[str, FitKind] = {"mean": "mean", "line": "line", "power": "power"}
MARGIN = 12  # rows that the panel is sent on either side of those in sight


class TableView:
    """It is ready once `work_out` has ended."""

    def __init__(self, table: Table, setup: Setup, scene: AnyScene) -> None:
        self._table, self._setup, self._scene = table, setup, scene
        self._own = table.own_columns()
        self._results, self._choices = table.results, table.choices()
        lesson = setup.assignment.lesson
        self._asked = ready_lesson(scene_of(table.subject), lesson).plot if lesson else None
        self.all_columns: list[TrialColumn] = []
        self._columns: list[TrialColumn] = []  # those that are not empty
        self._window: TrialWindow | None = None

    def work_out(self, on_paper: bool = False) -> Work["TableView"]:
        read = yield from self._table.rows(self._setup.assignment.hidden)
        self._ids, rows = [name for name in read if read[name]], [*filter(None, read.values())]
        usual = []
        for column in self._each_column(rows) if rows else ():
            self.all_columns.append(column)
            if column.distinct != {None} or column.is_own:
                self._columns.append(column)
                if (
                    column.varies and not column.spare
                    if column.kind == "input"
                    else column.featured
                ):
                    usual.append(column)
            yield
        own_values = {name: self._setup.value(name) for name, *_ in self._setup.assignment.varied}
        self._foreign = {
            n
            for n, row in enumerate(rows)
            if any(row.params.value(name) != value for name, value in own_values.items())
        }
        self._columns.sort(key=lambda c: c.kind == "prediction")  # a long one would hide results
        usual = _without_repeats(usual)
        self._varied = [column for column in usual if column.kind == "input"]
        yield
        axes, ticked = self._chosen_axes(), self._choices["columns"]
        usual += axes or ()
        self._shown = [
            column for column in self._columns if ticked.get(column.name, column in usual)
        ]
        fit, logarithmic = FITS.get(self._choices["fit"], "none"), self._choices["logarithmic"]
        graph = None
        if axes:
            x, y = axes
            if self._foreign:
                y = replace(
                    y, entries=[None if n in self._foreign else e for n, e in enumerate(y.entries)]
                )
            graph = yield from graph_of(x, y, fit, logarithmic, self._varied)
        self.described: TrialsView = {
            "graph": graph,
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
            "notes": self._notes(rows, unread=len(read) - len(rows)),
            "canBringBack": bool(self._table.removals),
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
        fixed = [
            c
            for c in self._columns
            if c.kind == "input" and c.featured and not (c.varies or c.spare)
        ]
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
            numbers=", ".join(str(row + 1) for row in sorted(self._foreign)),
        )
        ran = [n for n, row in enumerate(rows) if row.results]
        has_empty = any(
            c.entries[n] is None for c in self._shown if c.kind == "result" for n in ran
        )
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
        own = [name for name, column in plottable.items() if column.is_own and column.varies]
        if len(own) > 1 and not self._varied:  # as for typed data, or a probe moved along one run
            usual_x = own[0]
        varying = (name for name, column in plottable.items() if column.varies)
        xs = [self._choices["x"], usual_x, changed, *varying, *plottable]
        if not (x := next((plottable[name] for name in xs if name in plottable), None)):
            return None
        results = [c for c in plottable.values() if (c.kind == "result" or c.is_own) and c is not x]
        results.sort(key=lambda c: (not c.is_own, bool(c.restates), not c.varies, not c.featured))
        ys = [self._choices["y"], usual_y, *(column.name for column in results), x.name]
        return x, next(plottable[name] for name in ys if name in plottable)

    def _latest_change(self, preferred: Mapping[str, object]) -> str | None:
        def rank(column: TrialColumn) -> tuple[int, bool]:
            entries = column.entries
            row = next(n for n in reversed(range(len(entries))) if entries[n] != entries[-1])
            return row, column.name in preferred

        latest = max((c for c in self._varied if c.is_plottable), key=rank, default=None)
        return latest.name if latest else None


def _without_repeats(columns: Sequence[TrialColumn]) -> list[TrialColumn]:
    return [c for n, c in enumerate(columns) if not any(map(c.repeats, columns[:n]))]
