"""What a scene can do with a table, in terms that the shell can show without knowing the scene."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, Generic, TypeVar

from physics.errors import InputError
from physics.lab.protocol.data import DataPanelView, DataReport, MeasuredPoints, Widget
from physics.lab.session import Session
from physics.language import tr, trc
from physics.measurements.options import FitOptions
from physics.measurements.report import Fit
from physics.measurements.series import Samples
from physics.measurements.tables.clocks import ROW_NUMBER
from physics.measurements.tables.table import MeasuredTable
from physics.measurements.units import FRAME, FRAMES, METRES, SECONDS
from physics.models.base import Work
from physics.scenes import shapes
from physics.scenes.dashboard import Figure
from physics.scenes.instant import AnyInstant
from physics.scenes.shapes import Shape

DIRECTIONS = {"up": tr("upwards"), "down": tr("downwards")}
FRAME_RATES = [f"{rate} fps" for rate in (24, 25, 30, 50, 60, 100, 120, 240, 480, 960, 1000)]
LABELS = {"slow_motion": tr("Slow motion (times)"), "masses": tr("Mass")}

F = TypeVar("F", bound=Fit)


def found(choice: str) -> str:
    """A menu's entry for what the lab settled on, if it did."""
    return choice and tr("{choice} (found)", choice=choice)


def _unit(stated: str | None, usual: str, believed: bool) -> str:
    """With none `stated`, the `usual` one is assumed, if that can be `believed`."""
    if stated:
        return tr("{choice} (stated)", choice=stated)
    return tr("{choice} (assumed)", choice=usual) if believed else tr("not known")


def measured_ring(x: float, y: float, label_px: float = 22) -> list[Shape]:
    """Where a measured body is now, with its label so far above it."""
    label = shapes.text("data", x, y, tr("measured"), shift_px=(0, label_px))
    return [shapes.marks("data", [(x, y)], "ring", 9), label]


@dataclass(eq=False)
class Analysis(ABC):
    session: Session
    title: str
    table: MeasuredTable
    choices: Mapping[str, str]
    content = DataPanelView()
    refusal = ""
    fit: Fit | None = None

    purpose: ClassVar[str]  # what to bring, and what will come of it
    button_label: ClassVar[str]  # the label of a button that leads here from another scene

    def menu(self, name: str, label: str, taken: str, *options: tuple[str, str]) -> Widget:
        """`taken` describes what the lab settled on, if the user has left the choice to it."""
        value = self.choices.get(name, "")
        default = "", tr("automatic") if value or not taken else taken
        return Widget("menu", name, label, value, [default, *options])

    def box(self, name: str, label: str, placeholder: str) -> Widget:
        return Widget("box", name, label, self.choices.get(name, ""), hint=placeholder)

    def column_menu(self, name: str, label: str, taken: str, *others: str) -> Widget:
        options = [(str(column.name), column.heading) for column in self.table]
        return self.menu(name, label, found(taken), *options, *((str(x), x) for x in others))

    def time_menu(self, stated: str | None, believed: bool = True) -> Widget:
        units = [(unit, unit) for unit in (*SECONDS, *FRAME_RATES)]
        return self.menu("time_unit", tr("Time unit"), _unit(stated, "s", believed), *units)

    def length_fields(self, name: str, stated: str | None, believed: bool = True) -> list[Widget]:
        taken = tr("by the scale") if "scale" in self.choices else _unit(stated, "m", believed)
        return [
            self.menu(name, tr("Length unit"), taken, *((unit, unit) for unit in METRES)),
            self.box("scale", tr("or m per unit"), trc("no scale", "none")),
        ]

    @staticmethod
    @abstractmethod
    def example() -> str:
        """A table to try this with."""

    @abstractmethod
    def read(self, asked: bool) -> Work[None]:
        """Sets `content`, with any refusal in it. `asked` is whether "Fit" has been pressed."""

    @abstractmethod
    def paper(self) -> str | None:
        """For the sheet, where nothing depends on the present set-up."""

    @cached_property
    def report(self) -> DataReport:
        if fit := self.fit:
            return DataReport(self.title, fit.notes, fit.findings(), self.paper(), fit.table())
        notes = self.content.notes if self.content.findings else [self.refusal]
        return DataReport(self.title, notes, self.content.findings, self.paper())

    @abstractmethod
    def perform(self, action: str) -> None:
        """Do one of the content's actions."""

    def figures(self) -> tuple[Figure, ...]:
        """The same object for as long as they stay the same."""
        return ()

    def measured(self) -> MeasuredPoints | None:
        """Points for one column's time chart."""
        return None

    def overlay(self, instant: AnyInstant) -> list[Shape]:
        return []


class FitAnalysis(Analysis, Generic[F]):
    """The fit runs at once, since it lines the data up with the model. It is shown on "Fit"."""

    fit: F | None
    samples: Samples | None = None  # what was read, even if it cannot be fitted
    _drawn: tuple[object, tuple[Figure, ...]] = None, ()  # with what they were drawn for

    @abstractmethod
    def fitted(self, options: FitOptions) -> Work[F]: ...

    @abstractmethod
    def fields(self) -> list[Widget]: ...

    @abstractmethod
    def draw(self) -> list[Figure]: ...

    @abstractmethod
    def played(self, fit: F) -> Mapping[str, object]:
        """The set-up that plays it."""

    def notes(self) -> Sequence[str]:
        return self.fit.notes if self.fit else ()

    def read(self, asked: bool) -> Work[None]:
        options = FitOptions(**{n: v for n, v in self.choices.items() if n in FitOptions._fields})
        try:
            self.fit = yield from self.fitted(options)
        except InputError as refusal:
            self.refusal = refusal.with_labels(LABELS)
        self._describe(asked)

    def _describe(self, asked: bool) -> None:
        self.asked, fit = asked, self.fit if asked else None
        actions = [("fit", trc("button: fit a model to the data", "Fit"))]
        self.content = DataPanelView(
            self.fields(),
            [*actions, ("play", tr("Play the fitted model"))] if fit else actions,
            self.refusal if asked or not self.samples else "",
            fit.findings() if fit else (),
            self.notes(),
            has_csv=bool(fit),
        )

    def perform(self, action: str) -> None:
        if action == "fit":
            self._describe(asked=True)
        elif self.fit:
            self.session.open_values(self.played(self.fit))
            self.session.player.play()

    def figures(self) -> tuple[Figure, ...]:
        scene = self.session.scene
        if self._drawn[0] != (sources := (scene.model.params, scene.shows("model"), self.asked)):
            self._drawn = sources, tuple(self.draw())
        return self._drawn[1]

    def time_fields(self, believed: bool, has_rows: bool = True) -> list[Widget]:
        samples, rows = self.samples, [ROW_NUMBER] if has_rows else []
        clock = self.column_menu(
            "time_column", tr("Time"), samples.time_column if samples else "", *rows
        )
        return [clock, self.time_menu(samples and samples.time_unit.shown(False), believed)]

    def scale_fields(self, believed: bool) -> list[Widget]:
        stated = self.samples and self.samples.length_unit.shown(False)
        return self.length_fields("length_unit", stated, believed)

    def period_fields(self, slow_motion: str = "1") -> list[Widget]:
        unit = FRAME if self.samples and self.samples.time_unit.name == FRAMES else "s"
        return [
            self.box("slow_motion", LABELS["slow_motion"], slow_motion),
            self.box("start", tr("From ({unit})", unit=unit), trc("no limit of time", "all")),
            self.box("end", tr("To ({unit})", unit=unit), trc("no limit of time", "all")),
        ]
