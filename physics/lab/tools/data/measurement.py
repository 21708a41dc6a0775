"""One of the book's measurements, and what each scene has made of it."""

from collections.abc import Mapping
from functools import lru_cache
from time import perf_counter
from typing import Any, cast

from physics.book.book import LabBook
from physics.book.kinds import Kind
from physics.book.measurements import EXAMPLE, MEASUREMENT_USE, Stored, unpack
from physics.errors import InputError
from physics.lab.protocol.data import DataReport
from physics.lab.session import Session
from physics.lab.tools.data.analysis import Analysis
from physics.lab.tools.data.collision import CollisionAnalysis
from physics.lab.tools.data.drop import DropAnalysis
from physics.lab.tools.data.media import FEWEST_CLICKS, Video, clicks_of
from physics.lab.tools.data.track import TrackAnalysis
from physics.language import tr
from physics.measurements.sound.clicks import click_table
from physics.measurements.tables.files import read_table
from physics.measurements.tables.table import MeasuredTable
from physics.models.base import Work

SLICE = 0.025  # s of long work in one command
ANALYSES: dict[str, type[Analysis[Any]]] = {
    "ball": DropAnalysis,
    "coaster": TrackAnalysis,
    "collisions": CollisionAnalysis,
}
EXAMPLE_TITLES = {
    "table": tr("Example (simulated)"),
    "sound": tr("Example sound (simulated)"),
    "video": tr("Example video (simulated)"),
}


@lru_cache(maxsize=1)  # a large table takes seconds, and is wanted again for each choice
def packed_table(packed: str) -> MeasuredTable:
    return read_table(unpack(packed))


class Measurement:
    def __init__(self, book: LabBook, kind: Kind[Stored], name: str) -> None:
        self.kind, self.name, self.stored = kind, name, cast(Stored, book.get(kind, "", name))
        self.edits: Mapping[str, Any] = {}
        # A table waits for Fit in each scene, but for those that it was left in.
        uses = (item for item in book.of_kind(MEASUREMENT_USE) if item.name == name)
        self.fitted_in = {book.get(MEASUREMENT_USE, item.subject, name) for item in uses}
        self.problem = ""  # why its table could not be read, or no ball or click was found
        self.analyses: dict[str, Analysis[Any] | None] = {}  # by scene; each stays until the next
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

    def analyse(self, session: Session, scene: str) -> None:
        """A slice of the work, which starts again if there has been an edit since the last."""
        edits, work = self._work.get(scene, (None, None))
        if not work or edits != self.edits:
            work = self._analysing(session, scene)
        self._work[scene] = self.edits, None  # work that ends in a fault is not tried again
        end = perf_counter() + SLICE
        if any(perf_counter() > end for _ in work):
            self._work[scene] = self.edits, work

    def choices(self, scene: str) -> dict[str, str]:
        prefix, edits = f"choice {scene} ", self.edits.items()
        return {key.removeprefix(prefix): to for key, to in edits if key.startswith(prefix) and to}

    def _analysing(self, session: Session, scene: str) -> Work[None]:
        analysis = None
        try:
            if table := self.table():
                analysis = ANALYSES[scene](session, self.title, table, self.choices(scene))
                yield from analysis.read(
                    self.stored["medium"] != "table" or scene in self.fitted_in
                )
        except InputError as refusal:
            analysis, self.problem = None, refusal.text
        except (Exception, KeyboardInterrupt):
            self.analyses[scene] = None  # the last must not pass for this one's result
            raise
        self.analyses[scene] = analysis
