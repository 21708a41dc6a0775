"""What the page shows of a table: few columns, and axes that suit what was varied."""

from collections.abc import Mapping, Sequence

from physics.book.setups import scene_of
from physics.lab.protocol.trials import FitKind, TrialPaper, TrialsView, TrialWindow
from physics.lab.tools.trials.columns import TrialColumn, columns_of
from physics.lab.tools.trials.graph import graph_of
from physics.lab.tools.trials.table import Table
from physics.language import joined, tr, trn
from physics.models.base import Work
from physics.scenes.assignments import Assignment
from physics.setups.assignments import ready_lesson

FITS: dict[str, FitKind] = {"line": "line", "power": "power"}
MARGIN = 12  # rows that the panel is sent on either side of those in sight


class TableView:
    """It is ready once `work_out` has ended."""

    def __init__(self, table: Table, assignment: Assignment) -> None:
        self._table, self._hidden = table, assignment.hidden
        self._results, self._choices = table.results, table.choices()
        lesson = assignment.lesson
        self._asked = ready_lesson(scene_of(table.subject), lesson).plot if lesson else None
        self.all_columns: list[TrialColumn] = []
        self._columns: list[TrialColumn] = []  # those that are not empty
        self._window: TrialWindow | None = None

    def work_out(self, on_paper: bool = False) -> Work["TableView"]:
        read = yield from self._table.rows(self._hidden)
        self._ids, rows = [name for name in read if read[name]], [*filter(None, read.values())]
        usual = []
        for column in columns_of(rows, self._results, self._hidden) if rows else ():
            self.all_columns.append(column)
            if column.distinct != {None}:
                self._columns.append(column)
                if column.varies if column.kind == "input" else column.featured:
                    usual.append(column)
            yield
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
        self.described: TrialsView = {
            "graph": (yield from graph_of(*axes, fit, logarithmic, self._varied)) if axes else None,
            "count": len(rows),
            "latest": self._ids[-1] if rows else "",
            "columns": [
                {
                    "name": column.name,
                    "heading": column.heading,
                    "shown": column in self._shown,
                    "plottable": column.is_plottable,
                }
                for column in self._columns
            ],
            "constants": self._constants(),
            "notes": self._notes(unread=len(read) - len(rows)),
            "canBringBack": bool(self._table.removals),
            "paper": self._paper() if on_paper and rows else None,
        }
        return self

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
        fixed = [c for c in self._columns if c.kind == "input" and c.featured and not c.varies]
        values = joined("; ", (column.statement(0) for column in _without_repeats(fixed)))
        return tr("In every trial: {values}.", values=values) if values else ""

    def _notes(self, unread: int) -> list[str]:
        empty = tr(
            "An empty result did not occur while the run was followed, for up to {seconds:g} s.",
            seconds=self._results.seconds,
        )
        left_out = trn(
            "{count} stored trial is left out, as damaged or from a newer version.",
            "{count} stored trials are left out, as damaged or from a newer version.",
            unread,
        )
        has_empty = any(None in c.distinct for c in self._shown if c.kind == "result")
        return [note for note, holds in ((empty, has_empty), (left_out, unread)) if holds]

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
        varying = (name for name, column in plottable.items() if column.varies)
        xs = [self._choices["x"], usual_x, changed, *varying, *plottable]
        if not (x := next((plottable[name] for name in xs if name in plottable), None)):
            return None
        results = [c for c in plottable.values() if c.kind == "result" and c is not x]
        results.sort(key=lambda c: (bool(c.restates), not c.varies, not c.featured))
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
