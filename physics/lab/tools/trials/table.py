"""The trials of one scene or lesson in one book."""

from collections.abc import Collection, Mapping, Sequence
from typing import TypeAlias

from physics.book.book import LabBook
from physics.book.kinds import AnyKind
from physics.book.setups import scene_of
from physics.book.trials import (
    CELL,
    COLUMN,
    TABLE_CHOICES,
    TRIAL,
    StoredColumn,
    StoredTrial,
    TableChoices,
    setup_of,
)
from physics.errors import InputError
from physics.lab.protocol.trials import TrialChoices
from physics.lab.tools.trials.columns import Row, row_of
from physics.models.base import Work
from physics.scenes import scene_type
from physics.scenes.results import ResultValue
from physics.setups.setup import Setup

Items: TypeAlias = dict[tuple[AnyKind, str], object]  # contents by kind and name; None removes one

_AT_FIRST = TableChoices(x="", y="", fit="none", logarithmic=False, columns={}, swept="")


class Table:
    def __init__(self, book: LabBook, subject: str) -> None:
        self.book, self.subject = book, subject
        self.results = scene_type(scene_of(subject)).trial_results()
        self.removals: list[Items] = []  # the latest last
        # By the hidden parameters, then by name. A trial never changes, so it is read only once.
        self._rows: dict[Collection[str], dict[str, Row | None]] = {}

    def trials(self) -> dict[str, StoredTrial]:
        return self.book.all(TRIAL, self.subject)

    def trial(self, name: str) -> StoredTrial:
        if not (trial := self.book.get(TRIAL, self.subject, name)):
            raise InputError("that trial is no longer in the table")
        return trial

    def rows(self, hidden: Sequence[str]) -> Work[dict[str, Row | None]]:
        """By name. None stands for a trial that cannot be read."""
        trials, read = self.trials(), self._rows.setdefault(tuple(hidden), {})
        for name in trials.keys() - read.keys():
            yield
            try:
                params = setup_of(self.subject, trials[name]).params
                read[name] = row_of(params, trials[name], self.results, hidden)
            except InputError:
                read[name] = None
        yield
        return {name: read[name] for name in trials}

    def own_columns(self) -> dict[str, StoredColumn]:
        """In the order in which they were added, so a formula comes after those that it uses."""
        columns = self.book.all(COLUMN, self.subject).items()
        return dict(sorted(columns, key=lambda pair: pair[1]["position"]))

    def next_position(self) -> int:
        return max((each["position"] + 1 for each in self.own_columns().values()), default=0)

    def cell(self, trial: str, column: str) -> float | None:
        return self.book.get(CELL, self.subject, f"{trial} {column}")

    def with_cells(self, kind: AnyKind, names: Collection[str]) -> Items:
        """These trials or columns, and the cells in them."""
        found: Items = {(kind, name): self.book.get(kind, self.subject, name) for name in names}
        cells = self.book.all(CELL, self.subject).items()
        return found | {(CELL, n): v for n, v in cells if any(p in names for p in n.split())}

    def choices(self) -> TableChoices:
        return self.book.get(TABLE_CHOICES, self.subject) or _AT_FIRST

    def choose(self, changes: TrialChoices) -> None:
        before = self.choices()
        columns = {**before["columns"], **changes.get("columns", {})}
        after: TableChoices = {**before, **changes, "columns": columns}
        self.book.put(TABLE_CHOICES, self.subject, "", after)


def stored_trial(setup: Setup, prediction: str, results: Mapping[str, ResultValue]) -> StoredTrial:
    usual = type(setup.options)().saved()
    view = {name: each for name, each in setup.options.saved().items() if each != usual[name]}
    return StoredTrial(values=setup.params.saved() | view, prediction=prediction, results=results)
