"""Running a scene's model checks between frames."""

import math
from collections.abc import Sequence

from physics.lab.playback.lookahead import work_until
from physics.lab.protocol.channels import CheckResult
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
        self.results[index] = {"status": "running", "findings": []}

    def work(self, deadline: float) -> None:
        if not self._queue:
            return
        index, work = next(iter(self._queue.items()))
        findings: Sequence[Finding] | None = ()  # so that a check that raises has failed
        try:
            findings = work_until(work, deadline)
        finally:
            if findings is not None:
                del self._queue[index]
                passed = findings and all(each.passed for each in findings)
                rows = [_row(each) for each in findings]
                self.results[index] = {"status": "pass" if passed else "fail", "findings": rows}


def _row(finding: Finding) -> tuple[Finding, float | None, bool]:
    if math.isfinite(finding.error):
        return finding, finding.error, finding.passed
    return finding._replace(measured=0.0), None, False  # JSON has no NaN
