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
class Analysis(ABC, Generic[F]):
    """A fit runs at once, since it lines the data up with the model. It is shown on "Fit"."""

    session: Session
    title: str
    table: MeasuredTable
    choices: Mapping[str, str]

    purpose: ClassVar[str]  # what to bring, and what will come of it
    button_label: ClassVar[str]  # the label of a button that leads here from another scene
    fit: F | None = None
    samples: Samples | None = None  # what was read, even if it cannot be fitted
    points: MeasuredPoints | None = None
    refusal: str = ""
    _drawn: tuple[object, Sequence[Figure]] = None, ()  # with what they were drawn for

    @staticmethod
    @abstractmethod
    def example() -> str:
        """A table to try this with."""

    @abstractmethod
    def analyse(self, options: FitOptions) -> Work[None]: ...

    @abstractmethod
    def fields(self) -> list[Widget]: ...

    @abstractmethod
    def paper(self) -> str | None:
        """For the sheet, where nothing depends on the present set-up."""

    @abstractmethod
    def played(self, action: str) -> Mapping[str, object]:
        """The set-up that one of the content's actions opens."""

    @abstractmethod
    def overlay(self, instant: AnyInstant) -> list[Shape]: ...

    def draw(self) -> list[Figure]:
        return []

    def notes(self) -> Sequence[str]:
        return self.fit.notes if self.fit else ()

    def read(self, asked: bool) -> Work[None]:
        """`asked` is whether "Fit" has been pressed."""
        options = FitOptions(**{n: v for n, v in self.choices.items() if n in FitOptions._fields})
        try:
            yield from self.analyse(options)
        except InputError as refusal:
            self.refusal = refusal.with_labels(LABELS)
        self.asked = asked
        self.content = self.describe()

    def describe(self) -> DataPanelView:
        fields, actions = self.fields(), [("fit", trc("button: fit a model to the data", "Fit"))]
        if not (self.fit and self.asked):
            problem = self.refusal if self.asked or not self.samples else ""
            return DataPanelView(fields, actions, problem, (), self.notes())
        actions.append(("play", tr("Play the fitted model")))
        return DataPanelView(fields, actions, "", self.fit.findings(), self.notes(), has_csv=True)

    def perform(self, action: str) -> None:
        if action == "fit":
            self.asked = True
            self.content = self.describe()
        else:
            self.session.open_values(self.played(action))
        if action not in ("fit", "lay"):
            self.session.player.play()

    def figures(self) -> Sequence[Figure]:
        scene = self.session.scene
        if self._drawn[0] != (sources := (scene.model.params, scene.shows("model"), self.asked)):
            self._drawn = sources, self.draw()
        return self._drawn[1]

    def measured(self) -> MeasuredPoints | None:
        return self.points

    @cached_property
    def report(self) -> DataReport:
        if fit := self.fit:
            return DataReport(self.title, fit.notes, fit.findings(), self.paper(), fit.table())
        notes = self.content.notes if self.content.findings else [self.refusal]
        return DataReport(self.title, notes, self.content.findings, self.paper())

    # Fields

    def menu(self, name: str, label: str, taken: str, *options: tuple[str, str]) -> Widget:
        """`taken` describes what the lab settled on, if the user has left the choice to it."""
        default = "", tr("automatic") if name in self.choices or not taken else taken
        return Widget("menu", name, label, options=[default, *options])

    def column_menu(self, name: str, label: str, taken: str) -> Widget:
        options = [(str(column.name), column.heading) for column in self.table]
        return self.menu(name, label, found(taken), *options)

    def time_menu(self, stated: str | None, believed: bool = True) -> Widget:
        units = [(unit, unit) for unit in (*SECONDS, *FRAME_RATES)]
        return self.menu("time_unit", tr("Time unit"), _unit(stated, "s", believed), *units)

    def length_fields(self, name: str, stated: str | None, believed: bool = True) -> list[Widget]:
        taken = tr("by the scale") if "scale" in self.choices else _unit(stated, "m", believed)
        return [
            self.menu(name, tr("Length unit"), taken, *((unit, unit) for unit in METRES)),
            Widget("box", "scale", tr("or m per unit"), hint=trc("no scale", "none")),
        ]

    def time_fields(self, believed: bool, has_rows: bool = True) -> list[Widget]:
        samples = self.samples
        clock = self.column_menu("time_column", tr("Time"), samples.time_column if samples else "")
        if has_rows:
            clock = clock._replace(options=[*clock.options, (str(ROW_NUMBER), ROW_NUMBER)])
        return [clock, self.time_menu(samples and samples.time_unit.shown(False), believed)]

    def scale_fields(self, believed: bool) -> list[Widget]:
        stated = self.samples and self.samples.length_unit.shown(False)
        return self.length_fields("length_unit", stated, believed)

    def period_fields(self, slow_motion: str = "1") -> list[Widget]:
        unit = FRAME if self.samples and self.samples.time_unit.name == FRAMES else "s"
        everything = trc("no limit of time", "all")
        return [
            Widget("box", "slow_motion", LABELS["slow_motion"], hint=slow_motion),
            Widget("box", "start", tr("From ({unit})", unit=unit), hint=everything),
            Widget("box", "end", tr("To ({unit})", unit=unit), hint=everything),
        ]
