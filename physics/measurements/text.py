"""From a file's bytes to rows of cells: the encoding, the separator and the size limits."""

import codecs
import csv
import re
from collections.abc import Iterator
from typing import NamedTuple

from physics.measurements.cells import is_number

MAX_BYTES = 32_000_000
MAX_ROWS = 200_000
MAX_COLUMNS = 200
MAX_CELLS = 5_000_000
MAX_LINE = 20_000  # characters; 100 for each column
HEADER_ALLOWANCE = 1_000  # lines of titles and notes that do not count towards MAX_ROWS
SAMPLE_LINES = 300  # enough to tell the separator, whatever the length of the file
LINES_IN_A_CELL = 4  # a heading may wrap; a quote left open for longer is just a character

SPACES = " "
_AS_CSV = "Save or export it as CSV, or copy the cells and paste them."
_SIGNATURES = {
    b"PK\x03\x04": "a workbook or an archive (such as .xlsx, .ods, .trz or .zip)",
    b"\xd0\xcf\x11\xe0": "an Excel workbook (.xls)",
    b"%PDF": "a PDF document",
    b"\x1f\x8b": "a compressed file",
}
_MARKS = (  # UTF-32 first: its little-endian mark starts with that of UTF-16
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_INVISIBLE = re.compile("[\ufeff\u200b-\u200f\u202a-\u202e\u2060\x00\x1a]")
_ODD_SPACE = re.compile("[\xa0\u2007\u2009\u202f\u3000]")
_WORD = re.compile(r'"([^"]*)"|([^\s"]+(?: ?[(\[][^()\[\]]{0,20}[)\]]| / \S+)?)')
_TOO_WIDE = (
    f"A table can have at most {MAX_COLUMNS} columns. If each quantity runs along a row, "
    "transpose the table so that each has a column."
)


class Grid(NamedTuple):
    rows: list[list[str]]  # without the empty ones
    lines: list[int]  # where each row starts in the file, from 1
    separator: str


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise ValueError(
            f"The table is larger than the limit of {MAX_BYTES // 1_000_000} MB. "
            "Keep only the rows and columns that you need."
        )


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise ValueError(
            f"The table has more than the limit of {MAX_ROWS:,} rows. "
            "Keep only the rows that you need."
        )


def decode(data: bytes) -> str:
    for signature, kind in _SIGNATURES.items():
        if data.startswith(signature):
            raise ValueError(f"This is {kind}, not a table of text. {_AS_CSV}")
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # UTF-16 without a mark: every other byte of a digit is zero.
    head = data[:4096]
    for zeros, encoding in ((head[1::2], "utf-16-le"), (head[::2], "utf-16-be")):
        if zeros.count(0) > 0.6 * len(zeros):
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")


def read_grid(content: bytes | str) -> Grid:
    check_size(len(content))
    text = decode(content) if isinstance(content, bytes) else content
    if len(_CONTROL.findall(text[:4096].rstrip("\0"))) > 2:
        raise ValueError(f"This is a binary file, not a table of text. {_AS_CSV}")
    if re.match(r"\ufeff?\s*(<[?!A-Za-z]|\{\s*[\"\\]|\[\s*[\[{])", text[:200]):
        raise ValueError(f"This is a document (XML, JSON or the like), not a table. {_AS_CSV}")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n").rstrip()
    if not text:
        raise ValueError("The table is empty.")
    check_rows(text.count("\n") - HEADER_ALLOWANCE)
    lines = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", text)).split("\n")
    if max(map(len, lines)) > MAX_LINE:
        raise ValueError(f"A line is longer than {MAX_LINE:,} characters. {_TOO_WIDE}")

    grid = Grid([], [], _separator(lines))
    width = 0
    for number, line in _records(lines):
        cells = split(line, grid.separator)
        while cells and not cells[-1]:
            cells.pop()
        if not cells:
            continue
        grid.rows.append(cells)
        grid.lines.append(number)
        width = max(width, len(cells))
        if width > MAX_COLUMNS:
            raise ValueError(f"Line {number} has {width} cells. {_TOO_WIDE}")
        if width * len(grid.rows) > MAX_CELLS:
            raise ValueError(
                f"The table has more than the limit of {MAX_CELLS:,} cells. "
                "Keep only the columns that you need."
            )
    return grid


def split(line: str, separator: str) -> list[str]:
    if separator == SPACES:
        # A unit stays with its name: "t (s)  y (m)" has two cells.
        words = _WORD.findall(line.lstrip("#% "))
        return [quoted or plain for quoted, plain in words]
    if '"' in line:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    else:
        cells = line.split(separator)
    return [cell.strip() for cell in cells]


def _records(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Each line with its number, joined to the next ones where a quoted cell runs on."""
    index = 0
    while index < len(lines):
        end = index + 1
        if lines[index].count('"') % 2:
            ahead = range(end, min(index + LINES_IN_A_CELL, len(lines)))
            end = next((n + 1 for n in ahead if lines[n].count('"') % 2), end)
        yield index + 1, " ".join(lines[index:end])
        index = end


def _separator(lines: list[str]) -> str:
    filled = [line for line in lines if line]
    sample = filled[:: len(filled) // SAMPLE_LINES + 1]

    def score(separator: str) -> float:
        """The rows that hold two numbers or more, each counted by its share of numbers."""
        total = 0.0
        for line in sample:
            cells = [cell for cell in split(line, separator)[:MAX_COLUMNS] if cell]
            if (numbers := sum(map(is_number, cells))) >= 2:
                total += numbers / len(cells)
        return total

    scores = {separator: score(separator) for separator in ("\t", ";", "|", SPACES, ",")}
    best = max(scores, key=lambda separator: scores[separator])
    if not scores[best]:
        raise ValueError(
            "No rows with two numbers or more were found. The table needs a column for each "
            "quantity, separated by tabs, commas, semicolons or spaces."
        )
    # Commas and spaces also occur inside numbers and words; the others are there to separate.
    return next((sign for sign in "\t;|" if scores[sign] > scores[best] / 3), best)
