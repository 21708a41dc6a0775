"""Putting a grid's cells under the headings that name them, however its writer laid them out."""

import re
from collections import Counter
from itertools import pairwise

from physics.errors import InputError
from physics.measurements.tables.cells import is_number
from physics.measurements.tables.grid import FEWEST_ROWS, SPACES, Grid
from physics.measurements.tables.headings import Quantity, meaning, with_units_joined
from physics.measurements.units import split_heading

ROWS_SEARCHED = 100  # for the first row of numbers
ROWS_COMPARED = 50
_PHYPHOX_BOUNCE = re.compile(r"Bounce \d \(s\)")
_PIECE = re.compile(r"[-−+]?\d*([eE][-−+]?\d+)?")  # of a number, on one side of its decimal comma
_THOUSANDS = re.compile(r"(?<![\d.:])[1-9]\d{0,2}(,\d{3})+(?!\d)")


def laid_out(grid: Grid) -> Grid:
    if impacts := _impacts_in_a_row(grid):
        return impacts
    if grid.separator == ",":
        _rejoin_decimal_commas(grid)
    rows = grid.rows[:ROWS_SEARCHED]
    numeric = [2 * sum(map(is_number, row)) > sum(map(bool, row)) for row in rows]
    top = next((n for n in range(len(rows)) if sum(numeric[n : n + FEWEST_ROWS]) == FEWEST_ROWS), 0)
    if not top:
        return grid
    heading, body = grid.rows[top - 1], grid.rows[top : top + ROWS_COMPARED]
    width, by_spaces = max(map(len, body)), grid.separator == SPACES
    markers = next((row[1:] for row in rows if row[0] == "MARKER_NAMES"), [])
    if width == 3 * len(markers):  # Qualisys's motion capture names no column
        heading = [f"{marker}: {axis} (mm)" for marker in markers for axis in "XYZ"]
    if len(heading) == 1 < width:
        words = with_units_joined(heading[0].split())
        if _known(words) and (len(words) in (width - 1, width) or 2 * _known(words) > len(words)):
            heading, by_spaces = words, True
    if len(heading) == width - 1 and heading[0] and _lacks_first_name(heading, body):
        heading = ["", *heading]
    elif by_spaces and len(heading) != width:  # a name may have been cut in two
        heading = _regrouped(heading, width, grid.lines[top - 1])
    grid.rows[top - 1] = heading
    if grid.separator == "," and len(heading) > 1 and _known(heading):
        _rejoin_thousands(grid, top, len(heading))
    return grid


def _known(cells: list[str]) -> int:
    return sum(meaning(cell) is not Quantity.UNKNOWN for cell in cells)


def _rejoin_decimal_commas(grid: Grid) -> None:
    """Mend "0,017,1,203" under "t,y", which a comma in both of its roles has cut into four."""
    top = len(grid.rows)
    while top and all(map(_PIECE.fullmatch, grid.rows[top - 1])):
        top -= 1
    width, body = len(grid.rows[top - 1]) if top else 0, grid.rows[top:]
    # A lone cell is a title, unless its unit shows it to be the heading of a single column.
    headed = width > 1 or (width == 1 and split_heading(grid.rows[top - 1][0])[1])
    # With no heading, a second piece such as the 04 of "2,04" shows a single column too.
    if not headed and body and all(len(row) == 2 and row[1].isdecimal() for row in body):
        wholes = [row[0] for row in body]
        if any(re.match(r"0\d", row[1]) for row in body) or 2 * len(set(wholes)) <= len(wholes):
            headed, width = True, 1
    if not headed or sum(len(row) > width for row in body) < max(FEWEST_ROWS, len(body) / 2):
        return
    for n, row in enumerate(body, top):
        if len(row) != 2 * width or not all(row):
            raise _two_roles(grid, n, width)
        grid.rows[n] = [f"{row[k]}.{row[k + 1]}" for k in range(0, len(row), 2)]


def _rejoin_thousands(grid: Grid, top: int, width: int) -> None:
    """Mend "1,016.7,0.53" under two headings, unless the pieces can be joined in several ways."""
    # A note beside a row makes it longer too, but ends it in another way than the rest.
    ends_in_number = is_number(grid.rows[top][-1])
    long = {
        n: ",".join(row)
        for n, row in enumerate(grid.rows[top:], top)
        if len(row) > width and is_number(row[0]) and is_number(row[-1]) == ends_in_number
    }
    for n, line in long.items() if all(map(_THOUSANDS.search, long.values())) else ():
        cells = _THOUSANDS.sub(lambda found: found[0].replace(",", ""), line).split(",")
        if len(cells) != width:
            raise _two_roles(grid, n, width)
        grid.rows[n] = cells


def _two_roles(grid: Grid, row: int, width: int) -> InputError:
    return InputError(
        "Line {line} has {cells} cells under {width} headings, so commas seem both to separate "
        "cells and to mark decimals or thousands. Export it with tabs or semicolons.",
        line=grid.lines[row],
        cells=len(grid.rows[row]),
        width=width,
    )


def _lacks_first_name(heading: list[str], body: list[list[str]]) -> bool:
    """ImageJ, R and pandas number the rows in a first column that has no heading."""

    def counts(column: int) -> bool:
        cells = [row[column] for row in body if len(row) > column and row[column].isdecimal()]
        steps = Counter(int(b[-9:]) - int(a[-9:]) for a, b in pairwise(cells))
        return steps[1] > 0.8 * (len(body) - 1)

    return counts(0) and (meaning(heading[0]) is not Quantity.COUNTER or counts(1))


def _regrouped(words: list[str], width: int, line: int) -> list[str]:
    """Names of several words each end in their unit, if there are as many units as columns."""
    ends = [n + 1 for n, word in enumerate(words) if split_heading(word)[1]]
    if len(ends) == width and ends[-1] == len(words):
        return [" ".join(words[first:end]) for first, end in pairwise([0, *ends])]
    if 2 * _known(words) < len(words):
        return [" ".join(words)]  # a title
    raise InputError(
        "Line {line} has {names} names over {width} columns, and spaces do not show which belongs "
        "to which. Separate the cells with tabs or commas, or remove that line.",
        line=line,
        names=len(words),
        width=width,
    )


def _impacts_in_a_row(grid: Grid) -> Grid | None:
    """A list of times typed on one line, or the export of phyphox's "(In)elastic collision".

    That has one row, with columns from "Bounce 0 (s)" to "Bounce 5 (s)" among heights and energies,
    and 0 for an impact that has not come.
    """
    if not 1 <= len(grid.rows) <= 2:
        return None
    heading, row = grid.rows[0], grid.rows[-1]
    if sum(bool(_PHYPHOX_BOUNCE.fullmatch(name)) for name in heading) >= FEWEST_ROWS:
        named = zip(heading, row, strict=False)
        cells = [cell for name, cell in named if _PHYPHOX_BOUNCE.fullmatch(name)]
        cells = ["Bounce (s)", *(cell for cell in cells if re.match(r"[0.,]*[1-9]", cell))]
    elif len(grid.rows) == 1 and len(row) >= FEWEST_ROWS and all(map(is_number, row[1:])):
        cells = row
    else:
        return None
    return Grid([[cell] for cell in cells], [grid.lines[-1]] * len(cells))
