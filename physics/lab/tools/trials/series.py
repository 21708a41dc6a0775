"""Sorting trials into fair tests, within each of which only one input varies."""

from collections.abc import Sequence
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


def _holding(fixed: Sequence[TrialColumn], x: TrialColumn) -> Work[list[FairTest]]:
    groups: dict[tuple[Entry, ...], list[int]] = {}
    for row, values in enumerate(zip(*(column.entries for column in fixed), strict=True)):
        groups.setdefault(values, []).append(row)
    yield
    spreading = (rows for rows in groups.values() if len(rows) > 1 and x.varies_in(rows))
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
