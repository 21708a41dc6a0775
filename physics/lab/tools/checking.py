"""Running a scene's model checks between frames."""

import math
from collections.abc import Sequence
from typing import cast

from physics.lab.playback.lookahead import work_until
from physics.lab.protocol.channels import CheckResult, CheckStatus, FindingRow
from physics.models.base import Work
from physics.scenes.teaching import Check, Finding


class Checking:
    def __init__(self, checks: Sequence[Check]) -> None:
        self._checks = checks
        self._queue: dict[int, Work[Sequence[Finding]]] = {}
        self.results: list[CheckResult] = [{"status": "idle", "findings": []} for _ in checks]

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def start(self, index: int) -> None:
        self._queue[index] = self._checks[index].run()
        self._report(index, "running", ())

    def work(self, deadline: float) -> None:
        if not self._queue:
            return
        index = next(iter(self._queue))
        try:
            findings = work_until(self._queue[index], deadline)
        except BaseException:
            del self._queue[index]
            self._report(index, "fail", ())
            raise
        if findings is not None:
            del self._queue[index]
            self._report(index, "pass" if all(f.passed for f in findings) else "fail", findings)

    def _report(self, index: int, status: CheckStatus, findings: Sequence[Finding]) -> None:
        self.results = self.results.copy()
        self.results[index] = {"status": status, "findings": [_row(each) for each in findings]}


def _row(finding: Finding) -> FindingRow:
    numbers = {"measured": _finite(finding.measured), "error": _finite(finding.error)}
    return cast(FindingRow, {**finding._asdict(), **numbers, "passed": finding.passed})


def _finite(value: float) -> float | None:
    return value if math.isfinite(value) else None
