"""From delimited text to rows of cells. `csv.reader` splits them; this finds the separator."""

import csv
import re
from collections.abc import Iterator

from physics.errors import InputError
from physics.measurements.tables.cells import is_number
from physics.measurements.tables.grid import (
    FEWEST_ROWS,
    HEADER_ALLOWANCE,
    MAX_COLUMNS,
    SPACES,
    Grid,
    check_rows,
    grid_of,
    too_wide,
)
from physics.measurements.tables.headings import with_units_joined

MAX_LINE = 20_000  # characters; 100 for each column
SAMPLE_LINES = 300  # enough to tell the separator, whatever the length of the file
LINES_IN_A_CELL = 4  # a heading may wrap; a quote left open for longer ends with its line

_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060\x00\x1a]")
# A UTF-8 minus sign taken for Windows-1252, as Excel does before it saves again.
_MISREAD_MINUS = "âˆ’"
_ODD_SPACE = re.compile("[\xa0\u2007\u2009\u202f\u3000]")


def read_delimited(text: str) -> Grid:
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip()
    if not text:
        raise InputError("The table is empty.")
    check_rows(text.count("\n") - HEADER_ALLOWANCE)
    lines = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)).replace(_MISREAD_MINUS, "−").split("\n")
    if (longest := max(map(len, lines))) > MAX_LINE:
        raise too_wide(1 + [*map(len, lines)].index(longest))
    separator = _separator(lines)
    if separator == SPACES:
        lines = [line.replace("\t", " ").lstrip("#%") for line in lines]
    grid = grid_of(_records(lines, separator), separator)
    return _with_gaps_kept(grid, lines) if separator == SPACES else grid


def _with_gaps_kept(grid: Grid, lines: list[str]) -> Grid:
    """Among spaces, an empty cell leaves only a wider gap. Later cells must not move left."""
    width = max(len(row) for row in grid.rows if is_number(row[0]) or row is grid.rows[-1])
    texts = [lines[line - 1].rstrip() for line in grid.lines]
    full = [text for text, row in zip(texts, grid.rows, strict=True) if len(row) == width]
    short = [
        n
        for n, row in enumerate(grid.rows)
        if len(row) < width and "  " in texts[n] and is_number(row[0])
    ]
    if not short:
        return grid
    is_aligned = "  " in full[-1] and is_number(full[-1].split()[0])
    middles = [sum(word.span()) for word in re.finditer(r"\S+", full[-1])]
    for n in short:
        if not is_aligned:  # one space separates, as Tracker writes it
            grid.rows[n] = next(csv.reader([texts[n]], delimiter=SPACES))[:MAX_COLUMNS]
            continue
        cells = [""] * len(middles)
        for word in re.finditer(r"\S+", texts[n]):
            offsets = [abs(middle - sum(word.span())) for middle in middles]
            cells[offsets.index(min(offsets))] += word[0] + " "
        if sum(map(bool, cells)) == len(grid.rows[n]):
            grid.rows[n] = [cell.strip() for cell in cells]
    return grid


def _records(lines: list[str], separator: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each row, with the number of the line on which it starts."""
    start = 0
    while start < len(lines):
        ahead = (line + " " for line in lines[start : start + LINES_IN_A_CELL + 1])
        reader = csv.reader(ahead, delimiter=separator, skipinitialspace=True)
        cells, length = next(reader), reader.line_num
        if length > LINES_IN_A_CELL:
            _, cells = next(_records([lines[start]], separator))
            length = 1
        cells = [cell.strip() for cell in cells]
        yield start + 1, with_units_joined(cells) if separator == SPACES else cells
        start += length


def _separator(lines: list[str]) -> str:
    filled = [line for line in lines if line]
    sample = filled[:: len(filled) // SAMPLE_LINES + 1]
    spaced = [line.replace("\t", " ") for line in sample]

    def score(separator: str) -> float:
        """The rows that hold two numbers or more, each counted by its share of numbers."""
        total = 0.0
        for _, row in _records(spaced if separator == SPACES else sample, separator):
            cells = [cell for cell in row[:MAX_COLUMNS] if cell]
            if (numbers := sum(map(is_number, cells))) >= 2:
                total += numbers / len(cells)
        return total

    scores = {separator: score(separator) for separator in ("\t", ";", "|", SPACES, ",")}
    best = max(scores, key=lambda separator: scores[separator])
    if scores[best] < 2:  # a single column of numbers, perhaps beside one of words
        rows = {
            sign: sum(any(map(is_number, row)) for _, row in _records(sample, sign))
            for sign in "\t;,"
        }
        if max(rows.values()) >= FEWEST_ROWS:
            return max(rows, key=lambda sign: rows[sign])
    if not scores[best]:
        raise InputError(
            "No rows with two numbers or more were found. The table needs a column for each "
            "quantity, separated by tabs, commas, semicolons or spaces."
        )
    # Commas and spaces also occur inside numbers and words; the others are there to separate.
    return next((sign for sign in "\t;|" if scores[sign] > scores[best] / 3), best)
