"""A table of measurements, found among the titles, headings and notes of a file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, zip_longest
from typing import NamedTuple

import numpy as np

from physics.errors import InputError, quote
from physics.language import joined, tr, verbatim, with_unit
from physics.measurements.arrays import Floats, Indices
from physics.measurements.tables.cells import Numbers, decimal_mark, read_numbers
from physics.measurements.tables.grid import FEWEST_ROWS, MAX_COLUMNS, UNSTORED, Grid, check_rows
from physics.measurements.tables.headings import Heading, Quantity, quantity, rate_in, read_headings
from physics.measurements.units import split_heading, strange_unit

UNREADABLE_SHARE = 0.05  # of a column's cells; more than that is not a slip of the hand
TIME, VERTICAL = Quantity.TIME, Quantity.VERTICAL


@dataclass(frozen=True, eq=False)
class MeasuredColumn:
    name: str  # no other column of the table has it
    unit: str  # "" where the table states none
    quantity: Quantity
    values: Floats  # NaN where a cell holds no number
    lines: Indices  # each value's line in the file; one array for columns that stand side by side
    remarks: tuple[str, ...] = ()  # for whoever uses this column
    refusal: InputError | None = None  # why it cannot be used
    scale_error: float = 0.0  # the relative standard uncertainty of its length scale
    texts: Sequence[Sequence[str]] = ()  # the columns of words beside it, which may name bodies

    @property
    def heading(self) -> str:
        return with_unit(self.name, self.unit)

    @property
    def written_unit(self) -> str:
        """Its unit, or the word that stands where a unit would."""
        return self.unit or strange_unit(self.name)


MeasuredTable = Sequence[MeasuredColumn]


class _Block(NamedTuple):
    """Rows of numbers under one set of headings."""

    headings: list[Heading]
    rows: Indices
    above: list[list[str]]  # its titles and headings


def table_from(
    columns: Mapping[str, Floats], notes: Sequence[str] = (), scale_error: float = 0.0
) -> MeasuredTable:
    """From equally long arrays under headings such as "t (s)". A fit passes the `notes` on."""
    lines, remarks = np.arange(1, max(map(len, columns.values())) + 1), tuple(notes)
    return [
        MeasuredColumn(name, unit, quantity(name, unit), values, lines, remarks, None, scale_error)
        for heading, values in columns.items()
        for name, unit in [split_heading(heading)]
    ]


def table_of(grid: Grid) -> MeasuredTable:
    """The columns of numbers in a grid."""
    cells = list(zip_longest(*grid.rows, fillvalue=""))
    marks = [decimal_mark(column) for column in cells]
    usual = next((mark for mark, _ in Counter(marks).most_common() if mark), "")
    read = [read_numbers(column, mark, usual) for column, mark in zip(cells, marks, strict=True)]

    counts = [int(np.isfinite(column.values).sum()) for column in read]
    numeric = [n for n, count in enumerate(counts) if count > read[n].words.sum() / 2 and count > 1]
    if len(numeric) < 2:
        _check_stored(cells)
    if not numeric:
        raise InputError("The table needs a column of numbers, and several rows.")
    numbers = np.sum([np.isfinite(read[n].values) for n in numeric], axis=0)
    words = np.sum([read[n].words for n in numeric], axis=0)
    blocks = _blocks(grid, numeric, numbers, words, read[numeric[0]].values)
    check_rows(sum(len(block.rows) for block in blocks))
    if len(blocks) * len(numeric) > MAX_COLUMNS:
        raise InputError(
            "The file holds {count} tables. Keep only the one that you need.", count=len(blocks)
        )

    columns: list[MeasuredColumn] = []
    tracks: list[str] = []
    for count, block in enumerate(blocks, 1):
        lines = np.array(grid.lines)[block.rows]
        span = slice(block.rows[0], block.rows[-1] + 1)
        texts = [column[span] for n, column in enumerate(cells) if n not in numeric]
        numbered = tr("table {number}", number=count) if len(blocks) > 1 else ""
        for n, heading in zip(numeric, block.headings, strict=True):
            if np.isfinite(read[n].values[block.rows]).any():
                name = heading.name or tr("column {number}", number=len(columns) + 1)
                column = _column(name, heading.unit, read[n], cells[n], block.rows, lines)
                columns.append(replace(column, texts=texts))
                tracks.append(heading.track or numbered)
    _check_none_lost(grid, blocks[0], cells[: numeric[-1] + 2], columns)
    if (rate := rate_in(blocks[0].above)) and all(c.quantity is not TIME for c in columns):
        columns, tracks = [*columns, _clock(columns, rate)], [*tracks, ""]
    return named_apart(columns, tracks)


def _check_none_lost(
    grid: Grid, block: _Block, cells: list[tuple[str, ...]], columns: MeasuredTable
) -> None:
    """If the column named as the time or the height has no numbers, no other may stand in."""
    found = {VERTICAL if c.quantity is Quantity.POSITION else c.quantity for c in columns}
    for n, heading in enumerate(read_headings(block.above, range(len(cells)))):
        if quantity(heading.name, heading.unit) in {TIME, VERTICAL} - found:
            _check_stored([cells[n]])
            raise InputError(
                "The column {name!r} holds no numbers: line {line} has {cell}. Mend or remove it.",
                name=heading.name,
                line=grid.lines[block.rows[-1]],
                cell=quote(cells[n][block.rows[-1]]),
            )


def _check_stored(cells: list[tuple[str, ...]]) -> None:
    if any(column.count(UNSTORED) >= FEWEST_ROWS for column in cells):
        raise InputError(
            "The workbook holds formulas without their values. Open it in a spreadsheet program "
            "and save it again."
        )


def _clock(columns: MeasuredTable, rate: float) -> MeasuredColumn:
    lines = columns[0].lines
    frames = next((c.values for c in columns if c.quantity is Quantity.COUNTER), lines - lines[0])
    remark = tr("The times come from the rate above the rows, {rate:g} Hz.", rate=rate)
    return MeasuredColumn("t", "s", TIME, frames / rate, lines, (remark,))


def _blocks(
    grid: Grid, numeric: list[int], numbers: Indices, words: Indices, first: Floats
) -> list[_Block]:
    """Logger Pro writes each run as a table of its own, one below the other.

    `numbers` and `words` count each row's cells of those kinds in the `numeric` columns.
    `first` holds the first of those columns.
    """
    clean, worded = (numbers > 0) & (words == 0), words > numbers
    blocks: list[_Block] = []
    top = 0  # the first row since the latest numbers
    edges = [-1, *np.flatnonzero(worded).tolist(), len(worded)]
    for before, end in pairwise(edges):
        if end - before <= FEWEST_ROWS and not blocks:
            continue
        rows = before + 1 + np.flatnonzero(clean[before + 1 : end])
        if not len(rows):
            continue
        start = before + 1 + int(np.argmax(numbers[before + 1 : end] > 0))
        headings = read_headings(grid.rows[top:start], numeric)
        has_headings = any(heading.name for heading in headings)
        if blocks and first[start] > first[top - 1]:
            # The clock runs on, so these words are a remark, or the same headings on a new page.
            known = any(quantity(*heading[:2]) is not Quantity.UNKNOWN for heading in headings)
            same = [h[:2] for h in headings] == [h[:2] for h in blocks[-1].headings]
            has_headings = known and not same
        if len(rows) >= FEWEST_ROWS and (has_headings or not blocks):
            blocks.append(_Block(headings, np.arange(start, rows[-1] + 1), grid.rows[top:start]))
            top = int(rows[-1]) + 1
        elif blocks and not has_headings:  # a remark between two rows
            top = int(rows[-1]) + 1
            blocks[-1] = blocks[-1]._replace(rows=np.arange(blocks[-1].rows[0], top))
    if not blocks:
        raise InputError(
            "The table needs at least {fewest} rows of numbers in a row.", fewest=FEWEST_ROWS
        )
    return blocks


def _column(
    name: str, unit: str, numbers: Numbers, cells: Sequence[str], rows: Indices, lines: Indices
) -> MeasuredColumn:
    written = numbers.unit if np.isin(numbers.with_unit, rows).any() else ""
    unit, remarks, refusal = unit or written, [], None
    if example := numbers.grouped:
        remarks.append(
            tr(
                "In {name!r}, the mark in {example} is taken to group thousands.",
                name=name,
                example=example,
            )
        )
    if len(unread := np.flatnonzero(numbers.words[rows])):
        cell, line = quote(cells[rows[unread[0]]]), int(lines[unread[0]])
        remarks.append(
            tr(
                "Cells of {name!r} that are not numbers: {count}, such as {cell} on line {line}.",
                name=name,
                count=len(unread),
                cell=cell,
                line=line,
            )
        )
        if len(unread) > max(1, UNREADABLE_SHARE * len(rows)):
            refusal = InputError(joined(" ", remarks[-1:]))
    if written not in ("", unit):
        refusal = InputError(
            "The heading of {name!r} says {unit}, but its cells say {other}.",
            name=name,
            unit=unit,
            other=written,
        )
    values = numbers.values[rows]
    return MeasuredColumn(name, unit, quantity(name, unit), values, lines, tuple(remarks), refusal)


def named_apart(columns: list[MeasuredColumn], tracks: list[str]) -> MeasuredTable:
    """Names that repeat get their track's name, or failing that the column's number."""
    names = [column.name for column in columns]
    uses = Counter(names)
    names = [
        verbatim("{track}: {name}", track=t, name=n) if uses[n] > 1 and t else n
        for n, t in zip(names, tracks, strict=True)
    ]
    uses = Counter(names)
    names = [
        verbatim("{name} #{number}", name=name, number=n) if uses[name] > 1 else name
        for n, name in enumerate(names, 1)
    ]
    return [replace(column, name=name) for column, name in zip(columns, names, strict=True)]
