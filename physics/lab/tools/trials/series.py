"""Sorting trials into fair tests, within each of which only one input varies, and into repeats."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from physics.lab.tools.trials.columns import Entry, TrialColumn
from physics.language import joined
from physics.models.base import Work

MOST_SERIES = 4  # that a graph can tell apart


class FairTest(NamedTuple):
    label: str  # the values that set it apart
    rows: Sequence[int]


def fair_tests(x: TrialColumn, varied: Sequence[TrialColumn]) -> Work[list[FairTest]]:
    """Those that spread along `x`. None at all, unless a few hold at least half of the trials."""
    best: list[FairTest] = []
    for free in varied:
        tests = yield from _holding([column for column in varied if column is not free], x)
        best = max(best, tests, key=_size)
    return best if 2 * _size(best) >= len(x.entries) else []


def repeats(
    rows: Iterable[int], held: TrialColumn, measured: TrialColumn, varied: Sequence[TrialColumn]
) -> list[list[int]]:
    """Groups of rows that agree in `held` and in every input, and scatter in `measured`."""
    return [
        group
        for group in _alike(rows, [held, *varied])
        if len(group) > 1 and measured.varies_in(group)
    ]


def _alike(rows: Iterable[int], columns: Sequence[TrialColumn]) -> Iterable[list[int]]:
    groups: dict[tuple[Entry, ...], list[int]] = {}
    keys = [*zip(*(column.entries for column in columns), strict=True)]
    for row in rows:
        groups.setdefault(keys[row], []).append(row)
    return groups.values()


def _holding(fixed: Sequence[TrialColumn], x: TrialColumn) -> Work[list[FairTest]]:
    groups = _alike(range(len(x.entries)), fixed)
    yield
    spreading = (rows for rows in groups if len(rows) > 1 and x.varies_in(rows))
    spread = list(islice(spreading, MOST_SERIES + 1))
    yield
    if len(spread) > MOST_SERIES:
        return []
    telling = [column for column in fixed if column.varies_in(rows[0] for rows in spread)]
    return [
        FairTest(joined("; ", (column.statement(rows[0]) for column in telling or fixed)), rows)
        for rows in spread
    ]


def _size(tests: Sequence[FairTest]) -> int:
    return sum(len(test.rows) for test in tests)
