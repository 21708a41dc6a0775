"""From a file's bytes, or pasted text, to its table: a grid of cells, its layout, its columns."""

import re

from physics.decoding import decode
from physics.errors import InputError
from physics.measurements.tables.archives import unpack
from physics.measurements.tables.delimited import read_delimited
from physics.measurements.tables.grid import Grid, check_size
from physics.measurements.tables.layout import laid_out
from physics.measurements.tables.table import MeasuredColumn, MeasuredTable, named_apart, table_of

ZIP = b"PK\x03\x04"  # and so .xlsx
OTHER_DOCUMENTS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"\x1f\x8b")  # .xls, .pdf and .gz
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_MARKUP = re.compile(r"\ufeff?\s*(<[?!A-Za-z]|\{\s*[\"\\]|\[\s*[\[{])")


def is_binary(content: bytes) -> bool:
    """Neither text nor a document, and so perhaps a sound or a video."""
    controls = _CONTROL.findall(decode(content[:4096]).rstrip("\0"))
    return len(controls) > 2 and not content.startswith((ZIP, *OTHER_DOCUMENTS))


def read_table(content: bytes | str) -> MeasuredTable:
    check_size(len(content))
    if isinstance(content, str) or not content.startswith(ZIP):
        return table_of(laid_out(_grid_of(content)))
    columns: list[MeasuredColumn] = []
    sheets, refusals = [], []
    for name, part in unpack(content).items():
        try:
            table = table_of(laid_out(part if isinstance(part, Grid) else _grid_of(part)))
            columns += table
            sheets += [name] * len(table)
        except InputError as refusal:  # a sheet of notes, or an empty one
            refusals.append(refusal)
    if not columns:
        raise refusals[0] if refusals else InputError("The table is empty.")
    return named_apart(columns, sheets)


def _grid_of(content: bytes | str) -> Grid:
    if isinstance(content, bytes) and (content.startswith(OTHER_DOCUMENTS) or is_binary(content)):
        raise InputError(
            "This is a binary file, such as .xls or .pdf, and not a table of text. "
            "Save or export it as CSV, or copy the cells and paste them."
        )
    text = decode(content) if isinstance(content, bytes) else content
    if _MARKUP.match(text[:200]):
        raise InputError(
            "This is a document (XML, JSON or the like), not a table. "
            "Save or export it as CSV, or copy the cells and paste them."
        )
    return read_delimited(text)
