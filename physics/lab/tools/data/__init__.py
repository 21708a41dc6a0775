"""The Data panel's side in Python: the book's measurements, of which one is shown at a time."""

from collections.abc import Mapping
from dataclasses import replace
from hashlib import sha256
from typing import TypeVar

from physics.book.measurements import (
    CHOSEN_MEASUREMENT,
    EDITS,
    EXAMPLE,
    MEASUREMENT,
    MEASUREMENT_USE,
    Edit,
    Stored,
    StoredTable,
    pack,
)
from physics.errors import InputError, quote
from physics.lab.protocol.data import DataChannels, DataPanelView
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.lab.tools.data.analysis import Analysis
from physics.lab.tools.data.measurement import ANALYSES, Measurement
from physics.lab.tools.data.media import packed_table
from physics.language import tr, trn, verbatim
from physics.measurements.tables.grid import MAX_BYTES, MAX_ROWS, check_size
from physics.scenes import SCENES
from physics.scenes.instant import AnyInstant
from physics.scenes.shapes import Shape

T = TypeVar("T")

EXAMPLE_HASH = "example"
LENGTH_CHOICES = "length_unit", "unit", "scale"
FORMATS = tr(
    "It reads videos, sounds, and tables from Tracker, ImageJ, Logger Pro, phyphox and "
    "spreadsheets (CSV or .xlsx) of up to {rows:,} rows and {megabytes} MB. Nothing leaves this "
    "page.",
    rows=MAX_ROWS,
    megabytes=MAX_BYTES // 1000000,
)


class DataTool(Tool):
    companions = ("recording",)  # it describes the book's sounds and videos

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._book, self._revisions = session.book, [0]
        self._measurements: dict[str, Measurement] = {}  # by name, oldest first
        self._chosen: str | None = None  # in this tab; it stays after a removal, for Undo
        self._is_on_paper = False

    # The book

    @property
    def measurements(self) -> dict[str, Measurement]:
        book = self.session.book
        if book is not self._book:
            self._book, self._measurements, self._chosen = book, {}, None
        revisions = [book.revision(kind) for kind in (MEASUREMENT, EXAMPLE, EDITS)]
        if revisions != self._revisions:
            self._revisions, known, self._measurements = revisions, self._measurements, {}
            items = [item for item in book.items.values() if item.kind in (MEASUREMENT, EXAMPLE)]
            for kind, _, name, *_ in sorted(items, key=lambda item: item.order):
                if stored := book.get(kind, "", name):
                    if name not in known or known[name].stored is not stored:
                        known[name] = Measurement(self.session, kind, name, stored)
                    edits = (book.get(EDITS, "", name) or {}).items()
                    known[name].edits = {key: edit["value"] for key, edit in edits}
                    self._measurements[name] = known[name]
        return self._measurements

    @property
    def shown(self) -> Measurement | None:
        measurements = self.measurements
        self._chosen = self._chosen or self._book.get(CHOSEN_MEASUREMENT)
        return measurements.get(self._chosen or "")

    @property
    def analysis(self) -> Analysis | None:
        return shown.analyses.get(self.session.scene.name) if (shown := self.shown) else None

    @property
    def present_analysis(self) -> Analysis | None:
        """None while there is an edit that it has not taken in."""
        return None if self._pending() else self.analysis

    def add(self, file_hash: str, stored: Stored, problem: str = "") -> str:
        """Shows it, and gives its name. One that the book has already is shown as it was left."""
        name, book = f"{stored['medium']}-{file_hash}", self.session.book
        if name not in self.measurements:
            book.discard([item.id for item in book.items.values() if item.name == name])
            kind = EXAMPLE if file_hash.startswith(EXAMPLE_HASH) else MEASUREMENT
            book.put(kind, "", name, stored)
            self.measurements[name].shows_fit = stored["medium"] != "table"
        self.reopen(name)
        self.measurements[name].problem = problem
        return name

    def reopen(self, name: str) -> bool:
        """False if the book does not have it."""
        if is_known := name in self.measurements:
            self.do_show(name)
            self._note_use()
        return is_known

    def edit(self, changes: Mapping[str, object]) -> None:
        """As one step for Undo."""
        name = needed(self.shown).name
        edits = dict(self._book.get(EDITS, "", name) or {})
        for key, value in changes.items():
            if key not in edits or edits[key]["value"] != value:
                edits[key] = Edit(count=edits[key]["count"] + 1 if key in edits else 1, value=value)
        self.session.edit_items("", name, {EDITS: edits or None})
        self._note_use()

    def _note_use(self) -> None:
        """Work on a measurement puts it on the sheet of the present lesson."""
        self._book.put(MEASUREMENT_USE, self._lesson(), self._chosen or "", self.session.scene.name)

    def _lesson(self) -> str:
        return self.session.subject if self.session.setup.assignment_key() else ""

    def _on_paper(self) -> list[tuple[Measurement, str]]:
        """Those of the present lesson, each with its scene, while the sheet is open."""
        scenes = self.session.book.all(MEASUREMENT_USE, self._lesson()) if self._is_on_paper else {}
        used = [(each, scenes[name]) for name, each in self.measurements.items() if name in scenes]
        return [(each, scene if scene in ANALYSES else "ball") for each, scene in used]

    # Commands

    def do_hash(self, bytes: memoryview) -> str:
        """What the book knows a file by."""
        return sha256(bytes).hexdigest()[:16]

    def do_open(self, name: str, bytes: memoryview) -> None:
        self._add_table(self.do_hash(bytes), name, bytes.tobytes())

    def do_example(self) -> None:
        scene = self.session.scene.name
        example = needed(ANALYSES.get(scene)).example()
        self._add_table(f"{EXAMPLE_HASH}-{scene}", "", example.encode())

    def do_show(self, name: str) -> None:
        self._chosen = needed(self.measurements.get(name)).name
        self._book.put(CHOSEN_MEASUREMENT, "", "", name)

    def do_remove(self) -> None:
        shown = needed(self.shown)
        self.session.edit_items("", shown.name, {EDITS: None, shown.kind: None})

    def do_choose(self, name: str, value: str) -> None:
        """An empty value leaves the choice to the lab."""
        # A length unit and a scale say the same thing, so the later one replaces the other.
        replaced = LENGTH_CHOICES if name in LENGTH_CHOICES and value.strip() else ()
        changes = {each: "" for each in replaced if each in needed(self.analysis).choices}
        changes[name] = value.strip()
        self.edit(
            {f"choice {self.session.scene.name} {key}": each for key, each in changes.items()}
        )

    def do_act(self, action: str) -> None:
        if action not in dict((analysis := needed(self.analysis)).content.actions):
            raise InputError("{name} cannot be done with this table now", name=quote(action))
        analysis.perform(action)
        needed(self.shown).shows_fit = True
        self._note_use()

    def do_csv(self, decimal_comma: bool) -> str:
        return needed(needed(self.analysis).fit).to_csv(decimal_comma)

    def do_paper(self, on: bool) -> None:
        """Whether the sheet is open, and wants `dataReports`."""
        self._is_on_paper = on

    def do_prepare(self) -> None:
        """A slice of the analysis. The page repeats it while that is `pending`."""
        for measurement, scene in self._pending()[:1]:
            measurement.analyse(scene)

    def _pending(self) -> list[tuple[Measurement, str]]:
        shown = [(self.shown, self.session.scene.name)] if self.shown else []
        return [(each, scene) for each, scene in shown + self._on_paper() if each.is_pending(scene)]

    def _add_table(self, file_hash: str, file: str, content: bytes) -> None:
        check_size(len(content))
        packed_table(packed := pack(content))  # what cannot be read is refused here
        self.add(file_hash, StoredTable(medium="table", file=file, packed=packed))

    # What is shown

    def channels(self) -> DataChannels:
        analysis = self.analysis
        return {
            "data": self._describe(self.shown, analysis),
            "dataFigures": analysis.figures() if analysis else (),
            "dataReports": [each.report(scene) for each, scene in self._on_paper()],
            "measured": analysis.measured() if analysis else None,
        }

    def overlay(self, instant: AnyInstant) -> list[Shape]:
        return analysis.overlay(instant) if (analysis := self.analysis) else []

    def _describe(self, shown: Measurement | None, analysis: Analysis | None) -> DataPanelView:
        kind = ANALYSES.get(self.session.scene.name)
        content = analysis.content if analysis else DataPanelView()
        source = shown.title if shown else ""
        if analysis:
            rows = max(len(column.values) for column in analysis.table)
            source = verbatim(
                "{name}: {rows}, {columns}",
                name=source,
                rows=trn("{count:,} row", "{count:,} rows", rows),
                columns=trn("{count} column", "{count} columns", len(analysis.table)),
            )
        others = [(name, ANALYSES[name].button_label) for name in SCENES if name in ANALYSES]
        numbered = enumerate(self.measurements.items(), 1)
        is_table = shown and shown.stored["medium"] == "table"
        return replace(
            content,
            purpose=kind.purpose if kind else tr("This scene has no use for a table."),
            formats=FORMATS,
            most_bytes=MAX_BYTES,
            elsewhere=[] if kind else others,
            measurements=[
                (name, verbatim("{n}. {title}", n=n, title=it.title)) for n, (name, it) in numbered
            ],
            shown_name=shown.name if shown else "",
            source=source,
            pending=bool(self._pending()),
            problem=content.problem or (shown.problem if shown and is_table else ""),
        )


def needed(found: T | None) -> T:
    if found is None:
        raise InputError("No measurement is open for that.")
    return found
