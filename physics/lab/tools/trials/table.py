"""The trials of one scene or lesson in one book."""

from collections.abc import Collection, Mapping
from typing import NamedTuple, TypeAlias

from physics.book.book import LabBook
from physics.book.kinds import AnyKind
from physics.book.trials import CELL, COLUMN, TRIAL, StoredColumn, StoredTrial
from physics.errors import InputError
from physics.scenes.results import ResultValue
from physics.setups.setup import Setup

# Contents by kind and name, as `Session.edit_book` takes them. None removes an item.
Items: TypeAlias = dict[tuple[AnyKind, str], object]


class Table(NamedTuple):
    book: LabBook
    subject: str

    def trials(self) -> dict[str, StoredTrial]:
        return self.book.all(TRIAL, self.subject)

    def trial(self, name: str) -> StoredTrial:
        if not (trial := self.book.get(TRIAL, self.subject, name)):
            raise InputError("that trial is no longer in the table")
        return trial

    def own_columns(self) -> dict[str, StoredColumn]:
        """In the order in which they were added, so a formula comes after those that it uses."""
        columns = self.book.all(COLUMN, self.subject).items()
        return dict(sorted(columns, key=lambda pair: pair[1]["position"]))

    def cell(self, trial: str, column: str) -> float | None:
        return self.book.get(CELL, self.subject, f"{trial} {column}")

    def removal(self, kind: AnyKind, names: Collection[str]) -> Items:
        """Of these trials or columns, and of the cells in them."""
        cells = (n for n in self.book.all(CELL, self.subject) if any(p in names for p in n.split()))
        return {(kind, name): None for name in names} | {(CELL, name): None for name in cells}


def stored_trial(setup: Setup, prediction: str, results: Mapping[str, ResultValue]) -> StoredTrial:
    usual = type(setup.options)().saved()
    view = {name: each for name, each in setup.options.saved().items() if each != usual[name]}
    return StoredTrial(values=setup.params.saved() | view, prediction=prediction, results=results)
