"""One of the book's measurements, and what each scene has made of it."""

from collections.abc import Mapping
from time import perf_counter
from typing import Any

from physics.book.kinds import Kind
from physics.book.measurements import EXAMPLE, Stored
from physics.errors import InputError
from physics.lab.protocol.data import DataReport
from physics.lab.session import Session
from physics.lab.tools.data.analysis import Analysis
from physics.lab.tools.data.collision import CollisionAnalysis
from physics.lab.tools.data.drop import DropAnalysis
from physics.lab.tools.data.media import FEWEST_CLICKS, Video, clicks_of, packed_table
from physics.lab.tools.data.track import TrackAnalysis
from physics.language import tr
from physics.measurements.sound.clicks import click_table
from physics.measurements.tables.table import MeasuredTable
from physics.models.base import Work

SLICE = 0.025  # s of long work in one command
ANALYSES: dict[str, type[Analysis]] = {
    "ball": DropAnalysis,
    "coaster": TrackAnalysis,
    "collisions": CollisionAnalysis,
}
EXAMPLE_TITLES = {
    "table": tr("Example (simulated)"),
    "sound": tr("Example sound (simulated)"),
    "video": tr("Example video (simulated)"),
}


class Measurement:
    def __init__(self, session: Session, kind: Kind[Stored], name: str, stored: Stored) -> None:
        self._session, self.kind, self.name, self.stored = session, kind, name, stored
        self.edits: Mapping[str, Any] = {}
        self.shows_fit = True  # a table that has just been opened waits for Fit
        self.problem = ""  # why its table could not be read, or no ball or click was found
        self.analyses: dict[str, Analysis | None] = {}  # by scene; each stays until the next
        # By scene: the edits that it saw, and the work on them, until that is done.
        self._work: dict[str, tuple[Mapping[str, Any], Work[None] | None]] = {}

    @property
    def title(self) -> str:
        medium, file = self.stored["medium"], self.stored["file"]
        if self.kind is EXAMPLE:
            return EXAMPLE_TITLES[medium]
        return tr("{name} (sound)", name=file) if medium == "sound" else file

    def table(self) -> MeasuredTable:
        """Empty for a recording with too few marks or clicks."""
        if self.stored["medium"] == "table":
            return packed_table(self.stored["packed"])
        if self.stored["medium"] == "sound":
            clicks = clicks_of(self.stored, self.edits)
            return click_table(clicks) if len(clicks) >= FEWEST_CLICKS else ()
        video = Video.of(self.stored, self.edits)
        return video.table() if video.has_enough_marks() else ()

    def is_pending(self, scene: str) -> bool:
        return scene in ANALYSES and self._work.get(scene) != (self.edits, None)

    def report(self, scene: str) -> DataReport:
        if self.is_pending(scene):
            return DataReport(self.title, [tr("Working…")])
        if analysis := self.analyses[scene]:
            return analysis.report
        return DataReport(self.title, [tr("It has too few points for a result.")])

    def analyse(self, scene: str) -> None:
        """A slice of the work, which starts again if there has been an edit since the last."""
        edits, work = self._work.get(scene, (None, None))
        if not work or edits != self.edits:
            work = self._analysing(scene)
        self._work[scene] = self.edits, None  # work that ends in a fault is not tried again
        end = perf_counter() + SLICE
        if any(perf_counter() > end for _ in work):
            self._work[scene] = self.edits, work

    def _analysing(self, scene: str) -> Work[None]:
        prefix = f"choice {scene} "
        chosen = {key: value for key, value in self.edits.items() if key.startswith(prefix)}
        choices = {key.removeprefix(prefix): value for key, value in chosen.items() if value}
        analysis = None
        try:
            if table := self.table():
                analysis = ANALYSES[scene](self._session, self.title, table, choices)
                yield from analysis.read(self.shows_fit)
        except InputError as refusal:
            analysis, self.problem = None, refusal.text
        except (Exception, KeyboardInterrupt):
            self.analyses[scene] = None  # the last must not pass for this one's result
            raise
        self.analyses[scene] = analysis
