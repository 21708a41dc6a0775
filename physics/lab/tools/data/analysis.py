"""What a scene can do with a table, in terms that the shell can show without knowing the scene."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Generic, NamedTuple, TypeVar

from physics.errors import InputError, quote
from physics.lab.protocol.data import DataField, DataReport, MeasuredPoints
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
LENGTH_CHOICES = ("length_unit", "unit", "scale")
LABELS = {"slow_motion": tr("Slow motion (times)"), "masses": tr("Mass")}

Choices = Mapping[str, str]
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


class PanelContent(NamedTuple):
    fields: Sequence[DataField] = ()
    actions: Sequence[tuple[str, str]] = ()  # id and label; the last is the next step
    problem: str = ""
    findings: Sequence[tuple[str, str]] = ()
    notes: Sequence[str] = ()


class Analysis(ABC):
    purpose: ClassVar[str]  # what to bring, and what will come of it
    button_label: ClassVar[str]  # the label of a button that leads here from another scene

    def __init__(
        self, session: Session, title: str, table: MeasuredTable, choices: Choices, asked: bool
    ) -> None:
        self.session, self.title, self.table, self.choices = session, title, table, choices
        self.asked = asked  # whether "Fit" has been pressed
        self.content, self.refusal = PanelContent(), ""
        self.fit: Fit | None = None

    def changes_for(self, name: str, value: str) -> dict[str, str]:
        """To the choices, when one is made. An empty value leaves it to the lab."""
        if all(field["name"] != name for field in self.content.fields):
            raise InputError("{name} is not a choice here", name=quote(name))
        # A length unit and a scale say the same thing, so the later one replaces the other.
        replaced = LENGTH_CHOICES if name in LENGTH_CHOICES and value.strip() else ()
        return {each: "" for each in replaced if each in self.choices} | {name: value.strip()}

    def act(self, action: str) -> None:
        if action not in dict(self.content.actions):
            raise InputError("{name} cannot be done with this table now", name=quote(action))
        self.perform(action)

    def menu(
        self, name: str, label: str, taken: str, options: Iterable[tuple[str, str]]
    ) -> DataField:
        """`taken` describes what the lab settled on, if the user has left the choice to it."""
        value = self.choices.get(name, "")
        default = "", tr("automatic") if value or not taken else taken
        return DataField(name=name, label=label, value=value, options=[default, *options])

    def box(self, name: str, label: str, placeholder: str) -> DataField:
        value = self.choices.get(name, "")
        return DataField(name=name, label=label, value=value, options=(), placeholder=placeholder)

    def column_menu(self, name: str, label: str, taken: str) -> DataField:
        options = [(str(column.name), column.heading) for column in self.table]
        return self.menu(name, label, found(taken), options)

    def time_menu(self, stated: str | None, believed: bool = True) -> DataField:
        units = [(unit, unit) for unit in (*SECONDS, *FRAME_RATES)]
        return self.menu("time_unit", tr("Time unit"), _unit(stated, "s", believed), units)

    def length_fields(
        self, name: str, stated: str | None, believed: bool = True
    ) -> list[DataField]:
        taken = tr("by the scale") if "scale" in self.choices else _unit(stated, "m", believed)
        return [
            self.menu(name, tr("Length unit"), taken, [(unit, unit) for unit in METRES]),
            self.box("scale", tr("or m per unit"), trc("no scale", "none")),
        ]

    @staticmethod
    @abstractmethod
    def example() -> str:
        """A table to try this with."""

    @abstractmethod
    def read(self) -> Work[None]:
        """Take from the table what `choices` say, and set `content`, with any refusal in it."""

    @abstractmethod
    def paper(self) -> str | None:
        """For the sheet, where nothing depends on the present set-up."""

    @cached_property
    def report(self) -> DataReport:
        if fit := self.fit:
            return DataReport(self.title, self.paper(), fit.table(), fit.findings(), fit.notes)
        findings, notes = self.content.findings, self.content.notes
        return DataReport(
            self.title, self.paper(), (), findings, notes if findings else [self.refusal]
        )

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
    def fields(self) -> list[DataField]: ...

    @abstractmethod
    def draw(self) -> list[Figure]: ...

    @abstractmethod
    def played(self, fit: F) -> Mapping[str, object]:
        """The set-up that plays it."""

    def notes(self) -> Sequence[str]:
        return self.fit.notes if self.fit else ()

    def read(self) -> Work[None]:
        options = FitOptions(**{n: v for n, v in self.choices.items() if n in FitOptions._fields})
        try:
            self.fit = yield from self.fitted(options)
        except InputError as refusal:
            self.refusal = refusal.with_labels(LABELS)
        self._describe()

    def _describe(self) -> None:
        fit = self.fit if self.asked else None
        actions = [("fit", trc("button: fit a model to the data", "Fit"))]
        self.content = PanelContent(
            self.fields(),
            [*actions, ("play", tr("Play the fitted model"))] if fit else actions,
            self.refusal if self.asked or not self.samples else "",
            fit.findings() if fit else (),
            self.notes(),
        )

    def perform(self, action: str) -> None:
        if action == "fit":
            self.asked = True
            self._describe()
        elif self.fit:
            self.session.open_values(self.played(self.fit))
            self.session.player.play()

    def figures(self) -> tuple[Figure, ...]:
        scene = self.session.scene
        if self._drawn[0] != (sources := (scene.model.params, scene.shows("model"), self.asked)):
            self._drawn = sources, tuple(self.draw())
        return self._drawn[1]

    def time_fields(self, believed: bool, has_rows: bool = True) -> list[DataField]:
        samples = self.samples
        clock = self.column_menu("time_column", tr("Time"), samples.time_column if samples else "")
        if has_rows:
            clock["options"] = [*clock["options"], (str(ROW_NUMBER), ROW_NUMBER)]
        return [clock, self.time_menu(samples and samples.time_unit.shown(False), believed)]

    def scale_fields(self, believed: bool) -> list[DataField]:
        stated = self.samples and self.samples.length_unit.shown(False)
        return self.length_fields("length_unit", stated, believed)

    def period_fields(self, slow_motion: str = "1") -> list[DataField]:
        unit = FRAME if self.samples and self.samples.time_unit.name == FRAMES else "s"
        return [
            self.box("slow_motion", LABELS["slow_motion"], slow_motion),
            self.box("start", tr("From ({unit})", unit=unit), trc("no limit of time", "all")),
            self.box("end", tr("To ({unit})", unit=unit), trc("no limit of time", "all")),
        ]
