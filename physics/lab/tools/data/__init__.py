"""The Data panel's side in Python: the book's measurements, of which one is shown at a time."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from hashlib import sha256
from typing import Any, TypeVar

from physics.book import measurements as kinds
from physics.book.measurements import EDITS, EXAMPLE, MEASUREMENT, Edit, Stored, StoredTable, pack
from physics.errors import InputError, quote
from physics.lab.protocol.data import DataChannels, DataPanelView
from physics.lab.tools.base import Tool
from physics.lab.tools.data.analysis import Analysis
from physics.lab.tools.data.measurement import ANALYSES, Measurement, packed_table
from physics.language import tr, trn, verbatim
from physics.measurements.report import Fit
from physics.measurements.tables.grid import MAX_BYTES, MAX_ROWS, check_size
from physics.scenes import SCENES
from physics.scenes.instant import AnyInstant
from physics.scenes.shapes import Shape

T = TypeVar("T")

EXAMPLE_HASH = "example"
LENGTH_CHOICES = "length_unit", "unit", "scale"
REMOVED = tr("Removed. Undo brings it back.")
FORMATS = tr(
    "It reads videos, sounds, and tables from Tracker, ImageJ, Logger Pro, phyphox and "
    "spreadsheets (CSV or .xlsx) of up to {rows:,} rows and {megabytes} MB. Nothing leaves this "
    "page.",
    rows=MAX_ROWS,
    megabytes=MAX_BYTES // 1000000,
)
ADVICE = tr("Drop a file anywhere on the page, or paste cells. {formats}", formats=FORMATS)


class DataTool(Tool):
    companions = ("recording",)  # it describes the book's sounds and videos

    _state: Sequence[object] = ()  # the book and its revisions, when they were last read
    _measurements: Mapping[str, Measurement] = {}  # by name, oldest first
    _chosen: str | None = None  # in this tab; it stays after a removal, for Undo
    _removed, _is_on_paper = "", False

    # The book

    @property
    def measurements(self) -> Mapping[str, Measurement]:
        book = self.session.book
        state = book, book.revision(MEASUREMENT), book.revision(EXAMPLE), book.revision(EDITS)
        if book not in self._state:
            self._measurements, self._chosen = {}, None
        if state != self._state:
            items = [item for item in book.items.values() if item.kind in (MEASUREMENT, EXAMPLE)]
            known, found = self._measurements, {}
            for kind, _, name, *_ in sorted(items, key=lambda item: item.order):
                if stored := book.get(kind, "", name):
                    is_same = name in known and known[name].stored is stored
                    found[name] = known[name] if is_same else Measurement(book, kind, name)
                    edits = book.get(EDITS, "", name) or {}
                    found[name].edits = {key: edit["value"] for key, edit in edits.items()}
            self._state, self._measurements = state, found
        return self._measurements

    @property
    def shown(self) -> Measurement | None:
        measurements = self.measurements
        self._chosen = self._chosen or self.session.book.get(kinds.CHOSEN_MEASUREMENT)
        return measurements.get(self._chosen or "")

    @property
    def analysis(self) -> Analysis[Any] | None:
        return shown.analyses.get(self.session.scene.name) if (shown := self.shown) else None

    def add(self, file_hash: str, stored: Stored, problem: str = "") -> str:
        """Shows it, and gives its name. One that the book has already is shown as it was left."""
        name, book = f"{stored['medium']}-{file_hash}", self.session.book
        if name not in self.measurements:
            book.discard([item.id for item in book.items.values() if item.name == name])
            kind = EXAMPLE if file_hash.startswith(EXAMPLE_HASH) else MEASUREMENT
            book.put(kind, "", name, stored)
            self.measurements[name].fitted_in.clear()
        self.do_show(name)
        self.note_use()
        self.measurements[name].problem = problem
        return name

    def edit(self, changes: Mapping[str, object]) -> None:
        """As one step for Undo."""
        name = needed(self.shown).name
        edits = dict(self.session.book.get(EDITS, "", name) or {})
        for key, value in changes.items():
            if key not in edits or edits[key]["value"] != value:
                edits[key] = Edit(count=edits[key]["count"] + 1 if key in edits else 1, value=value)
        self.session.edit_items("", name, {EDITS: edits or None})
        self.note_use()

    def note_use(self) -> None:
        """Work on a measurement puts it on the sheet of the present lesson."""
        book, scene = self.session.book, self.session.scene.name
        book.put(kinds.MEASUREMENT_USE, self._lesson(), self._chosen or "", scene)

    def _lesson(self) -> str:
        return self.session.subject if self.session.setup.assignment_key() else ""

    def _on_paper(self) -> list[tuple[Measurement, str]]:
        """Those of the present lesson, each with its scene, while the sheet is open."""
        if not self._is_on_paper:
            return []
        scenes = self.session.book.all(kinds.MEASUREMENT_USE, self._lesson())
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
        self._chosen, self._removed = needed(self.measurements.get(name)).name, ""
        self.session.book.put(kinds.CHOSEN_MEASUREMENT, "", "", name)

    def do_remove(self) -> None:
        self._removed = (shown := needed(self.shown)).name
        self.session.edit_items("", shown.name, {EDITS: None, shown.kind: None})

    def do_choose(self, name: str, value: str) -> None:
        """An empty value leaves the choice to the lab."""
        # A length unit and a scale say the same thing, so the later one replaces the other.
        replaced = LENGTH_CHOICES if name in LENGTH_CHOICES and value.strip() else ()
        changes = {each: "" for each in replaced if each in needed(self.analysis).choices}
        changes[name] = value.strip()
        self.edit({f"choice {self.session.scene.name} {key}": to for key, to in changes.items()})

    def do_act(self, action: str) -> None:
        if action not in dict((analysis := needed(self.analysis)).content.actions):
            raise InputError("{name} cannot be done with this table now", name=quote(action))
        analysis.perform(action)
        needed(self.shown).fitted_in.add(self.session.scene.name)
        self.note_use()

    def do_csv(self, decimal_comma: bool) -> str:
        fit: Fit = needed(needed(self.analysis).fit)
        return fit.to_csv(decimal_comma)

    def do_paper(self, on: bool) -> None:
        """Whether the sheet is open, and wants `dataReports`."""
        self._is_on_paper = on

    def do_prepare(self) -> None:
        """A slice of the analysis. The page repeats it while that is `pending`."""
        for measurement, scene in self._pending()[:1]:
            measurement.analyse(self.session, scene)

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

    def _describe(self, shown: Measurement | None, analysis: Analysis[Any] | None) -> DataPanelView:
        kind = ANALYSES.get(self.session.scene.name)
        content = analysis.content if analysis else DataPanelView()
        # The analysis may be of earlier choices.
        choices = shown.choices(self.session.scene.name) if shown else {}
        source = shown.title if shown else REMOVED if self._chosen == self._removed else ""
        if table := analysis and analysis.table:
            rows = trn("{count:,} row", "{count:,} rows", max(len(each.values) for each in table))
            columns = trn("{count} column", "{count} columns", len(table))
            source = verbatim("{name}: {rows}, {columns}", name=source, rows=rows, columns=columns)
        others = [(name, ANALYSES[name].button_label) for name in SCENES if name in ANALYSES]
        numbered = enumerate(self.measurements.values(), 1)
        titles = [(it.name, verbatim("{n}. {title}", n=n, title=it.title)) for n, it in numbered]
        is_table = shown and shown.stored["medium"] == "table"
        return replace(
            content,
            purpose=kind.purpose if kind else tr("This scene has no use for a table."),
            advice=ADVICE,
            fields=[each._replace(value=choices.get(each.name, "")) for each in content.fields],
            elsewhere=[] if kind else others,
            measurements=titles,
            shown_name=shown.name if shown else "",
            source=source,
            pending=bool(self._pending()),
            problem=content.problem or (shown.problem if shown and is_table else ""),
        )


def needed(found: T | None) -> T:
    if found is None:
        raise InputError("No measurement is open for that.")
    return found
