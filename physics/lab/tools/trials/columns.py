"""A table's trials as columns: their inputs, their predictions and their results."""

import math
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeAlias, cast

from physics.book.trials import StoredTrial, setup_of
from physics.errors import InputError
from physics.lab.protocol.trials import ColumnKind
from physics.language import joined, tr, verbatim, with_unit
from physics.models.base import AnyModel, Column
from physics.parameters.comparison import worded
from physics.parameters.sets import overlaps, split_name
from physics.parameters.specs import Number
from physics.scenes.assignments import Assignment
from physics.scenes.disclosure import shows_result
from physics.scenes.results import AnyResults, ResultSpec
from physics.simulation.tables import Cell, as_text, to_csv

Entry: TypeAlias = float | bool | str | None

_GUESS = Number("", "", low=-1e15, high=1e15)


class Row:
    """A stored trial, read. A damaged one raises an InputError."""

    def __init__(self, subject: str, trial: StoredTrial, results: AnyResults, lesson: Assignment):
        self.params = params = setup_of(subject, trial).params
        names = (name for name in params.names() if params.applies(split_name(name)[0]))
        self.inputs = {name: params.value(name) for name in names}
        self.results, stated = trial["results"], lesson.nominal(params)
        self.cautions = {s.name: text for s in results.specs if (text := s.caution(stated))}
        self.guess: Entry = trial["prediction"] or None
        with suppress(InputError):  # one that is plainly a number can be plotted
            self.guess = _GUESS.read("prediction", trial["prediction"])


@dataclass(eq=False)
class TrialColumn:
    kind: ColumnKind
    name: str
    label: str
    unit: str
    entries: Sequence[Entry]  # one for each trial
    featured: bool = False
    micro: bool = False
    restates: Collection[str] = ()  # the columns that it may do no more than repeat
    words: dict[Entry, str] = field(default_factory=dict)  # for an input's entries that are text
    cautions: Sequence[str] = ()  # for a fit to it
    symbol: str = ""  # by which a formula calls it
    spare: bool = False  # a list, or one body's value in it, where the other says the same
    formula: str = ""

    @property
    def is_own(self) -> bool:
        return self.kind in ("entered", "formula")

    @property
    def title(self) -> str:
        names = joined(", ", dict.fromkeys(filter(None, [self.label, self.symbol])))
        return joined(" = ", filter(None, [names, self.formula]))

    @property
    def shown_unit(self) -> str:
        return f"µ{self.unit}" if self.micro else self.unit

    @property
    def heading(self) -> str:
        return with_unit(self.title, self.shown_unit)

    @cached_property
    def numbers(self) -> list[float | None]:
        """In the unit that is shown, with a yes as 1."""
        scale = 1e6 if self.micro else 1.0
        return [None if e is None or isinstance(e, str) else scale * e for e in self.entries]

    @cached_property
    def distinct(self) -> set[Entry]:
        return set(self.entries)

    @cached_property
    def types(self) -> set[type]:
        return set(map(type, self.distinct))

    @property
    def is_plottable(self) -> bool:
        return not self.types.isdisjoint([float, int, bool])

    @cached_property
    def varies(self) -> bool:
        return _differ(self.distinct)

    def varies_in(self, rows: Iterable[int]) -> bool:
        return _differ({self.entries[row] for row in rows})

    def repeats(self, other: "TrialColumn") -> bool:
        """But for their signs, as the coaster's x repeats its release height."""
        if other.name not in self.restates or None in self.numbers or None in other.numbers:
            return False
        sizes = (map(abs, cast(list[float], each.numbers)) for each in (self, other))
        return all(map(math.isclose, *sizes))

    @cached_property
    def cells(self) -> Sequence[float | str | None]:
        """As the page shows them."""
        if self.types.isdisjoint([str, bool]):
            return self.numbers
        words = self.words | {True: tr("Yes"), False: tr("No")}
        pairs = zip(self.entries, self.numbers, strict=True)
        return [words.get(e, e) if isinstance(e, str | bool) else number for e, number in pairs]

    def value_in(self, row: int) -> str:
        """Such as "9.81 m/s²"."""
        if not isinstance(cell := self.cells[row], float):
            return cell or "–"
        pattern = "{value:g} {unit}" if self.unit else "{value:g}"
        return verbatim(pattern, value=cell, unit=self.shown_unit)

    def statement(self, row: int) -> str:
        return joined(" = ", [self.title, self.value_in(row)])


def _differ(entries: set[Entry]) -> bool:
    """By more than rounding."""
    if len(entries) < 2 or set(map(type, entries)) != {float}:
        return len(entries) > 1
    numbers = cast(set[float], entries)
    return not math.isclose(min(numbers), max(numbers))


def columns_of(
    rows: Sequence[Row], results: AnyResults, assignment: Assignment
) -> Iterator[TrialColumn]:
    """None holds a value that the lesson has `hidden`, or merely restates one."""
    hidden = assignment.hidden
    yield from (column for column in _inputs(rows) if not overlaps(column.name, hidden))
    guesses = [row.guess for row in rows]
    yield TrialColumn("prediction", "prediction", tr("Prediction"), "", guesses, featured=True)
    for spec in results.specs:
        if spec.tabled and shows_result(spec, assignment):
            yield from _results(spec, rows)


def _inputs(rows: Sequence[Row]) -> Iterator[TrialColumn]:
    defaults = type(rows[0].params)()
    derived = [name for name, spec in defaults.specs().items() if spec.derived]
    usual = {name: defaults.value(name) for name in defaults.names()}
    lists = {name for row in rows for name, value in row.inputs.items() if type(value) is tuple}
    for name in dict.fromkeys([*usual, *(name for row in rows for name in row.inputs)]):
        spec, (whole, body) = defaults.spec(name), split_name(name)
        values = [row.inputs.get(name) for row in rows]
        distinct = set(values)
        if not spec.control() or not any(name in row.inputs for row in rows):
            continue
        if spec.derived and None in distinct:  # what it derives from says it for every trial
            continue
        texts: dict[object, str] = {
            v: spec.write(v) for v in distinct if isinstance(v, str | tuple)
        }
        yield TrialColumn(
            "input",
            name,
            spec.label,
            spec.unit,
            cast(list[Entry], [texts.get(value, value) for value in values] if texts else values),
            featured=spec.featured or values[0] != usual.get(name),
            restates=derived,
            words={text: worded(spec, value) for value, text in texts.items()},
            spare=whole not in lists if body else name in lists and f"{name}_1" in usual,
        )


def _results(spec: ResultSpec[AnyModel, object], rows: Sequence[Row]) -> Iterator[TrialColumn]:
    cautions = sorted({row.cautions.get(spec.name, "") for row in rows} - {""})

    def column(name: str, label: str, entries: Sequence[Entry]) -> TrialColumn:
        options = spec.featured or (spec.warning and any(entries)), spec.micro, spec.restates
        return TrialColumn("result", name, label, spec.unit, entries, *options, cautions=cautions)

    values = [row.results.get(spec.name) for row in rows]
    if list not in set(map(type, values)):
        yield column(spec.name, spec.label, cast(list[Entry], values))
        return
    lists = [value if isinstance(value, list) else [] for value in values]
    for n in range(1, max(map(len, lists)) + 1):
        label = verbatim("{label} {n}", label=spec.label, n=n)
        yield column(f"{spec.name}_{n}", label, [r[n - 1] if n <= len(r) else None for r in lists])


def trials_csv(columns: Sequence[TrialColumn], decimal_comma: bool) -> str:
    """Every column, under its English name and in its plain unit."""
    columns = [c for c in columns if not (c.spare and split_name(c.name)[1])]
    header = [Column(as_text(c.title) if c.is_own else c.name, "", c.unit) for c in columns]
    rows = zip(*(column.entries for column in columns), strict=True)
    cells = ([number, *map(_csv_cell, row)] for number, row in enumerate(rows, 1))
    return to_csv([Column("trial", "", ""), *header], cells, decimal_comma)


def _csv_cell(entry: Entry) -> Cell:
    if entry is None or isinstance(entry, str):
        return as_text(entry or "")
    return int(entry) if entry == int(entry) and abs(entry) < 1e15 else entry
