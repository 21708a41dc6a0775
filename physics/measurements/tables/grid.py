"""Rows of cells, before anything is known of their meaning, and how many there may be."""

from collections.abc import Iterable
from typing import NamedTuple

from physics.errors import InputError
from physics.language import tr, verbatim

MAX_BYTES = 32_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 200
MAX_CELLS = 5_000_000
FEWEST_ROWS = 3  # fewer rows of numbers between rows of words belong to a title or a footer
HEADER_ALLOWANCE = 1_000  # lines of titles and notes that do not count towards MAX_ROWS
SPACES = " "
UNSTORED = "="  # stands for a formula whose value the workbook does not hold


class Grid(NamedTuple):
    rows: list[list[str]]  # without the empty ones
    lines: list[int]  # where each row starts in the file, from 1
    separator: str = ""  # of its text


def grid_of(records: Iterable[tuple[int, list[str]]], separator: str = "") -> Grid:
    """From each row's line and cells. It stops reading at the first limit that is passed."""
    grid, width = Grid([], [], separator), 0
    for line, cells in records:
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            continue
        grid.rows.append(cells)
        grid.lines.append(line)
        check_rows(len(grid.rows) - HEADER_ALLOWANCE)
        width = max(width, len(cells))
        if width > MAX_COLUMNS:
            raise too_wide(line)
        if width * len(grid.rows) > MAX_CELLS:
            raise _too_large(tr("{most:,} cells", most=MAX_CELLS))
    return grid


def too_wide(line: int) -> InputError:
    return InputError(
        "Line {line} is too long. A table can have at most {most} columns. If each quantity runs "
        "along a row, transpose the table so that each has a column.",
        line=line,
        most=MAX_COLUMNS,
    )


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise _too_large(verbatim("{most} MB", most=MAX_BYTES // 1_000_000))


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise _too_large(tr("{most:,} rows", most=MAX_ROWS))


def _too_large(limit: str) -> InputError:
    return InputError(
        "The table is past the limit of {limit}. Keep only the rows and columns that you need.",
        limit=limit,
    )
