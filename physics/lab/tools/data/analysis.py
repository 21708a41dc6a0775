"""What a scene can do with a table, in terms that the shell can show without knowing the scene."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from physics.errors import InputError, quote
from physics.lab.protocol.data import DataField, DataReport, MeasuredPoints
from physics.lab.session import Session
from physics.language import tr, trc
from physics.measurements.drop.result import DropFit
from physics.measurements.tables.table import MeasuredTable
from physics.measurements.units import METRES, SECONDS
from physics.models.base import Work
from physics.scenes.dashboard import Figure
from physics.scenes.instant import AnyInstant
from physics.scenes.shapes import Shape

DIRECTIONS = {"up": tr("upwards"), "down": tr("downwards")}
FRAME_RATES = [f"{rate} fps" for rate in (24, 25, 30, 50, 60, 100, 120, 240, 480, 960, 1000)]
LENGTH_CHOICES = ("length_unit", "unit", "scale")


def found(choice: str) -> str:
    """A menu's entry for what the lab settled on, if it did."""
    return choice and tr("{choice} (found)", choice=choice)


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
        self, session: Session, table: MeasuredTable, choices: Mapping[str, str], shows_fit: bool
    ) -> None:
        self.session, self.table, self.choices, self._asked = session, table, choices, shows_fit
        self.content = PanelContent()
        self.fit: DropFit | None = None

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

    def scale_box(self) -> DataField:
        return self.box("scale", tr("or m per unit"), trc("no scale", "none"))

    def column_menu(self, name: str, label: str, taken: str) -> DataField:
        options = [(str(column.name), column.heading) for column in self.table]
        return self.menu(name, label, found(taken), options)

    def time_menu(self, stated: str, believed: bool = True) -> DataField:
        return self._unit_menu(
            "time_unit", tr("Time unit"), stated, [*SECONDS, *FRAME_RATES], believed
        )

    def length_menu(self, name: str, stated: str, believed: bool = True) -> DataField:
        if "scale" in self.choices:
            return self.menu(
                name, tr("Length unit"), tr("by the scale"), zip(METRES, METRES, strict=True)
            )
        return self._unit_menu(name, tr("Length unit"), stated, list(METRES), believed)

    def _unit_menu(
        self, name: str, label: str, stated: str, units: Sequence[str], believed: bool
    ) -> DataField:
        """The first of `units` is assumed when none is `stated`, if that can be `believed`."""
        assumed = tr("{choice} (assumed)", choice=units[0]) if believed else tr("not known")
        taken = tr("{choice} (stated)", choice=stated) if stated else assumed
        return self.menu(name, label, taken, zip(units, units, strict=True))

    @staticmethod
    @abstractmethod
    def example() -> str:
        """A table to try this with."""

    @abstractmethod
    def read(self) -> Work[None]:
        """Take from the table what `choices` say, and set `content`, with any refusal in it."""

    @abstractmethod
    def report(self, title: str) -> DataReport:
        """For the sheet, where nothing depends on the present set-up."""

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
