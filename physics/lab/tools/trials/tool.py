"""The Trials panel's commands. Each scene has a table of its own, and so has each lesson."""

from collections.abc import Mapping, Sequence

from physics.errors import InputError, quote
from physics.lab.frames.description import describe_settings
from physics.lab.protocol.trials import (
    SweepCommand,
    SweepOffer,
    TrialChoices,
    TrialsCommand,
    TrialsView,
)
from physics.lab.session import Session
from physics.lab.tools.base import Tool
from physics.lab.tools.trials import sweeps
from physics.lab.tools.trials.columns import TrialColumn, columns_of, trials_csv
from physics.lab.tools.trials.logbook import Choices, Logbook, table_key
from physics.lab.tools.trials.runner import Order, Runner
from physics.lab.tools.trials.view import TableView
from physics.language import trn
from physics.setups.assignments import ready_lesson

MOST_TRIALS = 200  # in one table
LONGEST_PREDICTION = 200  # characters


class TrialsTool(Tool[TrialsCommand]):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._logbook = Logbook()
        self._runner = Runner(self._logbook)
        session.tasks.append(self._runner)
        # What was last sent, and what it was made from.
        self._offers: tuple[int, Sequence[SweepOffer]] | None = None
        self._view: tuple[object, TrialsView] | None = None

    @property
    def _table(self) -> str:
        return table_key(self.session.setup)

    def carry_out(self, command: TrialsCommand) -> object:
        logbook, table, setup = self._logbook, self._table, self.session.setup
        match command["type"]:
            case "trials.load":
                logbook.load(command["entries"])
            case "trials.unsaved":
                return logbook.take_unsaved()
            case "trials.record":
                self._start([Order(setup, prediction=_prediction(command.get("prediction", "")))])
            case "trials.sweep":
                self._sweep(command)
            case "trials.cancel":
                self._runner.cancel()
            case "trials.open":
                trial = logbook.trials(table)[self._known(command["id"])]
                self.session.open(trial.setup._replace(assignment=setup.assignment))
            case "trials.remove":
                logbook.remove(table, [self._known(command["id"])])
            case "trials.clear":
                self._runner.cancel()
                logbook.remove(table, logbook.names(table))
            case "trials.bring_back":
                logbook.bring_back(table)
            case "trials.choose":
                logbook.choose(table, _with(logbook.choices(table), command["choices"]))
            case "trials.csv":
                if not logbook.trials(table):
                    raise InputError("there are no trials to export yet")
                return trials_csv(self._columns(), command["decimalComma"])
            case unknown:
                raise InputError("{name} is not a command", name=quote(unknown))
        return None

    def _known(self, name: str) -> str:
        if name not in self._logbook.trials(self._table):
            raise InputError("that trial is no longer in the table")
        return name

    def _start(self, orders: Sequence[Order]) -> None:
        if self.session.setup.params.functions():
            raise InputError(
                "a trial cannot keep a force of your own; in Python, a run has the same results"
            )
        held = len(self._logbook.trials(self._table)) + self._runner.waiting(self._table)
        if held + len(orders) > MOST_TRIALS:
            raise InputError(
                "a table holds at most {most} trials; remove some, or export it and clear it",
                most=MOST_TRIALS,
            )
        self._runner.add(orders)

    def _sweep(self, command: SweepCommand) -> None:
        setup, name = self.session.setup, command["name"]
        self._start([Order(setup, {name: value}) for value in sweeps.values_of(setup, command)])
        choices = self._logbook.choices(self._table)
        if choices.swept != name:
            self._logbook.choose(self._table, choices._replace(x="", y="", swept=name))

    def _columns(self) -> list[TrialColumn]:
        trials = list(self._logbook.trials(self._table).values())
        hidden = self.session.setup.assignment.hidden
        return columns_of(trials, self.session.scene.trial_results(), hidden) if trials else []

    def channels(self) -> Mapping[str, object]:
        session = self.session
        if not self._offers or self._offers[0] != session.history.revision:
            limits = dict(describe_settings(session)["limits"])
            self._offers = session.history.revision, sweeps.offers(session.setup, limits)
        source = self._table, self._logbook.revision
        if not self._view or self._view[0] != source:
            self._view = source, self._describe()
        (_, offers), (_, view) = self._offers, self._view
        return {
            "trials": view,
            "sweepOffers": offers,
            "trialProgress": self._runner.progress,
            "trialsEdited": self._logbook.edits,
        }

    def _describe(self) -> TrialsView:
        logbook, table = self._logbook, self._table
        ids = list(logbook.trials(table))
        scene = self.session.scene
        lesson = scene.assignment.lesson
        asked = ready_lesson(scene.name, lesson).plot if lesson else None
        view = TableView(self._columns(), scene.trial_results(), logbook.choices(table), asked)
        notes = view.notes()
        if unread := len(logbook.names(table)) - len(ids):
            notes.append(
                trn(
                    "{count} stored trial is left out, as damaged or from a newer version.",
                    "{count} stored trials are left out, as damaged or from a newer version.",
                    unread,
                )
            )
        return {
            "columns": view.headings(),
            "rows": view.rows(ids),
            "notes": notes,
            "graph": view.graph(),
            "canBringBack": logbook.can_bring_back(table),
        }


def _prediction(typed: str) -> str:
    if len(typed) > LONGEST_PREDICTION:
        raise InputError("a prediction has at most {most} characters", most=LONGEST_PREDICTION)
    return " ".join(typed.split())


def _with(choices: Choices, changes: TrialChoices) -> Choices:
    return choices._replace(
        x=changes.get("x", choices.x),
        y=changes.get("y", choices.y),
        fit=changes.get("fit", choices.fit),
        logarithmic=changes.get("logarithmic", choices.logarithmic),
        columns={**choices.columns, **changes.get("columns", {})},
    )
