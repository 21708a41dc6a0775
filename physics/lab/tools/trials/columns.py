"""A table's trials as columns: their inputs, their predictions and their results."""

import math
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, TypeAlias

from physics.errors import InputError
from physics.lab.tools.trials.logbook import Trial
from physics.language import tr, verbatim, with_unit
from physics.models.base import AnyModel, Column
from physics.parameters.comparison import worded
from physics.parameters.sets import Parameters
from physics.parameters.specs import Number, Spec
from physics.scenes.results import AnyResults, ResultSpec
from physics.simulation.tables import Cell, to_csv

Entry: TypeAlias = float | bool | str | None

SAME = 1e-9  # numbers that differ by a smaller share differ only by rounding
_GUESS = Number("", "", low=-1e15, high=1e15)
_FORMULA = re.compile(r"\s*[=+\-@]")  # a spreadsheet would run a cell that starts so


@dataclass(frozen=True)
class TrialColumn:
    kind: Literal["input", "prediction", "result"]
    name: str
    label: str
    unit: str
    entries: Sequence[Entry]  # one for each trial
    featured: bool = False
    micro: bool = False
    restates: Collection[str] = ()  # the columns that it may do no more than repeat
    words: Mapping[str, str] = field(default_factory=dict)  # for an input's entries that are text
    cautions: Sequence[str] = ()  # for a fit to it

    @property
    def shown_unit(self) -> str:
        return f"µ{self.unit}" if self.micro else self.unit

    @property
    def heading(self) -> str:
        return with_unit(self.label, self.shown_unit)

    @cached_property
    def numbers(self) -> list[float | None]:
        """In the unit that is shown, with a yes as 1."""
        scale = 1e6 if self.micro else 1.0
        return [None if e is None or isinstance(e, str) else scale * e for e in self.entries]

    @property
    def is_empty(self) -> bool:
        return all(entry is None for entry in self.entries)

    @property
    def is_plottable(self) -> bool:
        return any(number is not None for number in self.numbers)

    @property
    def varies(self) -> bool:
        return self.varies_in(range(len(self.entries)))

    def varies_in(self, rows: Sequence[int]) -> bool:
        return not all(_same(self.entries[rows[0]], self.entries[row]) for row in rows)

    def repeats(self, other: "TrialColumn") -> bool:
        """But for their signs, as the coaster's x repeats its release height."""
        return other.name in self.restates and all(
            a is not None and b is not None and _same(abs(a), abs(b))
            for a, b in zip(self.numbers, other.numbers, strict=True)
        )

    def cell(self, row: int) -> float | str | None:
        """As the page shows it."""
        entry = self.entries[row]
        if isinstance(entry, bool):
            return tr("Yes") if entry else tr("No")
        if not isinstance(entry, str):
            return self.numbers[row]
        return self.words.get(entry, entry)

    def statement(self, row: int) -> str:
        """Such as "Gravity = 9.81 m/s²"."""
        value = "–" if (cell := self.cell(row)) is None else cell
        if isinstance(value, float):
            pattern = "{value:g} {unit}" if self.unit else "{value:g}"
            value = verbatim(pattern, value=value, unit=self.shown_unit)
        return verbatim("{label} = {value}", label=self.label, value=value)


def _same(one: Entry, other: Entry) -> bool:
    if isinstance(one, float) and isinstance(other, float):
        return math.isclose(one, other, rel_tol=SAME)
    return one == other


def columns_of(
    trials: Sequence[Trial], results: AnyResults, hidden: Collection[str]
) -> list[TrialColumn]:
    """None holds a value that the lesson has `hidden`, or merely restates one."""
    inputs = _inputs([trial.setup.params for trial in trials])
    guesses = [_guess(trial.prediction) for trial in trials]
    columns = [
        *(column for column in inputs if column.name not in hidden),
        TrialColumn("prediction", "prediction", tr("Prediction"), "", guesses, featured=True),
    ]
    for spec in results.specs:
        if spec.tabled and not any(name in hidden for name in spec.restates):
            cautions = {spec.caution(trial.setup.params, hidden) for trial in trials}
            columns += _results(spec, trials, sorted(cautions - {""}))
    return columns


def _inputs(sets: Sequence[Parameters]) -> Iterator[TrialColumn]:
    specs, defaults = sets[0].specs(), type(sets[0])()
    derived = [name for name, spec in specs.items() if spec.derived]
    for name, spec in specs.items():
        if spec.control():
            values = [getattr(each, name) if each.applies(name) else None for each in sets]
            if spec.derived and None in values:  # what it derives from says it for every trial
                values = [None] * len(values)
            entry_of = {value: _input(spec, value) for value in set(values)}
            yield TrialColumn(
                "input",
                name,
                spec.label,
                spec.unit,
                [entry_of[value] for value in values],
                featured=spec.featured or values[0] != getattr(defaults, name),
                restates=derived,
                words={e: worded(spec, v) for v, e in entry_of.items() if isinstance(e, str)},
            )


def _input(spec: Spec, value: object) -> Entry:
    return value if value is None or isinstance(value, float | int) else spec.write(value)


def _guess(prediction: str) -> Entry:
    """One that is plainly a number can be plotted."""
    try:
        return _GUESS.read("prediction", prediction)
    except InputError:
        return prediction or None


def _results(
    spec: ResultSpec[AnyModel, object], trials: Sequence[Trial], cautions: Sequence[str]
) -> Iterator[TrialColumn]:
    def column(name: str, label: str, entries: Sequence[Entry]) -> TrialColumn:
        options = spec.featured or (spec.warning and any(entries)), spec.micro, spec.restates
        return TrialColumn("result", name, label, spec.unit, entries, *options, cautions=cautions)

    values = [trial.results.get(spec.name) for trial in trials]
    if not any(isinstance(value, tuple) for value in values):
        yield column(spec.name, spec.label, [v for v in values if not isinstance(v, tuple)])
        return
    rows = [value if isinstance(value, tuple) else () for value in values]
    for n in range(1, max(map(len, rows)) + 1):
        label = verbatim("{label} {n}", label=spec.label, n=n)
        yield column(f"{spec.name}_{n}", label, [r[n - 1] if n <= len(r) else None for r in rows])


def trials_csv(columns: Sequence[TrialColumn], decimal_comma: bool) -> str:
    """Every column, under its English name and in its plain unit."""
    header = [Column("trial", "", ""), *(Column(c.name, c.label, c.unit) for c in columns)]
    rows = zip(*(column.entries for column in columns), strict=True)
    cells = ([number, *map(_csv_cell, row)] for number, row in enumerate(rows, 1))
    return to_csv(header, cells, decimal_comma)


def _csv_cell(entry: Entry) -> Cell:
    if entry is None:
        return ""
    if isinstance(entry, str):
        return f"'{entry}" if _FORMULA.match(entry) else entry
    return int(entry) if entry == int(entry) and abs(entry) < 1e15 else entry
