"""Samples and events as tables, and tables as CSV."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import TextIO, TypeAlias

from physics.language import tr, verbatim, with_unit
from physics.models.base import Column, Event
from physics.simulation.ledger import TIME_COLUMN

Cell: TypeAlias = float | str


def flatten(row: Iterable[float | Sequence[float]]) -> list[float]:
    flat: list[float] = []
    for value in row:
        if isinstance(value, float | int):
            flat.append(value)
        else:
            flat += value
    return flat


def flat_columns(columns: Sequence[Column], row: Sequence[float | Sequence[float]]) -> list[Column]:
    """The columns of `flatten(row)`: one with a value for each body is numbered from 1."""
    flat: list[Column] = []
    for (name, label, unit), value in zip(columns, row, strict=True):
        if isinstance(value, float | int):
            flat.append(Column(name, label, unit))
        else:
            numbers = range(1, len(value) + 1)
            flat += [
                Column(f"{name}_{n}", verbatim("{label} {n}", label=label, n=n), unit)
                for n in numbers
            ]
    return flat


def event_header(columns: Sequence[Column]) -> list[Column]:
    """A model's `event_columns`, after those that every event has."""
    return [TIME_COLUMN, Column("kind", tr("Event"), ""), *columns]


def event_row(header: Sequence[Column], event: Event) -> list[Cell]:
    return [getattr(event, column.name) for column in header]


def as_text(typed: str) -> str:
    """For a cell. A spreadsheet would run one that starts as a formula does."""
    return f"'{typed}" if typed.lstrip().startswith(("=", "+", "-", "@")) else typed


def write_csv(
    file: TextIO, columns: Sequence[Column], rows: Iterable[Sequence[Cell]], decimal_comma: bool
) -> None:
    """Every digit of every number, with each row written as it comes."""
    writer = csv.writer(file, delimiter=";" if decimal_comma else ",", lineterminator="\n")
    writer.writerow(with_unit(name, unit) for name, _, unit in columns)
    writer.writerows(map(_with_decimal_commas, rows) if decimal_comma else rows)


def _with_decimal_commas(row: Sequence[Cell]) -> list[str]:
    return [cell if isinstance(cell, str) else str(cell).replace(".", ",") for cell in row]


def to_csv(columns: Sequence[Column], rows: Iterable[Sequence[Cell]], decimal_comma: bool) -> str:
    text = io.StringIO()
    write_csv(text, columns, rows, decimal_comma)
    return text.getvalue()
