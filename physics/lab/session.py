"""Everything that one lab holds: its set-ups, and the run of the present one."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from os import urandom
from time import perf_counter
from typing import Protocol

from physics.book.book import LabBook
from physics.book.format import KINDS
from physics.book.kinds import AnyKind
from physics.book.notes import OWNER
from physics.book.setups import CHECKS, GHOST, OWN_VALUE, recalled, stored, subject_of
from physics.lab.playback.ghost import Ghost, cued_ghost
from physics.lab.playback.player import Player
from physics.lab.tools.checking import Checking
from physics.models.base import AnyModel
from physics.parameters.sets import Parameters
from physics.parameters.specs import Number
from physics.scenes import DEFAULT_SCENE, scene_type
from physics.scenes.assignments import Assignment
from physics.scenes.base import AnyScene
from physics.scenes.disclosure import open_scene, scene_class
from physics.scenes.handling import Change, Move, Release, Replay, Response, Restart
from physics.scenes.memo import Memo
from physics.setups.cues import UNTIL, Cues, stops_in, until_of
from physics.setups.links import reassigned
from physics.setups.setup import Effect, Setup, edit, from_defaults
from physics.setups.undo import ItemEdit, UndoHistory
from physics.setups.variation import for_student, scattered
from physics.simulation.timeline import AnySimulation, Simulation

BACKGROUND_WORK = 0.008  # s of a frame for model checks, and as much for the ghost or a task


class Task(Protocol):
    """A tool's long work, which is given some of each frame."""

    @property
    def busy(self) -> bool: ...

    def work(self, deadline: float) -> None: ...


class Session:
    """The run follows the set-up, and never the other way round: going back in time, or playing
    on through earlier edits, leaves the set-up as the user last chose it.

    Whatever is refused changes nothing.
    """

    def __init__(self, setup: Setup | None = None) -> None:
        self.history = UndoHistory(setup or Setup.from_values(DEFAULT_SCENE, {}))
        self.book = LabBook()
        self._subject, self._own = Memo(subject_of), Memo(for_student)
        self._scattered: dict[Parameters, Parameters] = {}  # the latest release, and as it was set
        self._checkings: dict[str, Checking] = {}  # by scene
        self.openings = 0  # counts whole set-ups that were opened, as against edits
        self.releases = 0  # it rises whenever a run starts
        self.watching = False  # whether the page shows charts or events, and so wants history
        self.tasks: list[Task] = []
        self._cued_ghost = Memo(lambda _params, _assignment, cues: cued_ghost(self.setup, cues))
        self._enter_scene(self.setup, playing=True)

    @property
    def setup(self) -> Setup:
        """With the own values of the book's owner, in a lesson that varies any."""
        return self._owned(self.history.present)

    def _owned(self, setup: Setup) -> Setup:
        return self._own(setup, self.book.get(OWNER) or "") if setup.assignment.varied else setup

    def as_set(self, params: Parameters) -> Parameters:
        """Those of a run, without the scatter of its release."""
        return self._scattered.get(params, params) if self._scattered else params

    def _released(self, setup: Setup) -> AnyModel:
        self.releases += 1
        real = scattered(setup, urandom(8).hex())
        self._scattered = {} if real is setup else {real.params: setup.params}
        return real.model()

    @property
    def simulation(self) -> AnySimulation:
        return self.scene.simulation

    # The lab book

    @property
    def subject(self) -> str:
        """What the present work is filed under in the book."""
        return self._subject(self.setup)

    def use_book(self, book: LabBook) -> None:
        """Show the present set-up with the ghost and the checks that this book was left with."""
        self._kept: Ghost | None = None  # so that none of the last book's is cleared from this one
        self.book = book
        self._follow_history()
        self._recall_scene(self.setup)
        self.openings += 1

    def _recall_scene(self, setup: Setup) -> None:
        scene, self._kept = self.scene, None
        if ghost := recalled(self.book, GHOST, scene.name):
            self._kept = Ghost(Simulation(self._owned(ghost).model()))
            self._drop_telling_ghost(ghost.assignment, setup)
        ran = self.book.get(CHECKS, scene.name) or ()
        for index, result in enumerate(self.checking.results):
            if index in ran and result["status"] == "idle":
                self.checking.start(index)

    def edit_items(self, subject: str, name: str, contents: Mapping[AnyKind, object]) -> None:
        """As `book.put` for each kind, but it is one step that Undo takes back."""
        self.edit_book(subject, {(kind, name): each for kind, each in contents.items()})

    def edit_book(self, subject: str, contents: Mapping[tuple[AnyKind, str], object]) -> None:
        """As `edit_items`, by kind and name."""
        edits = []
        for (kind, name), content in contents.items():
            before = self.book.get(kind, subject, name)
            self.book.put(kind, subject, name, content)
            if (after := self.book.get(kind, subject, name)) != before:
                edits.append(ItemEdit(kind.name, subject, name, before, after))
        if edits:
            self.history.record(self.setup, edits=edits)

    def _replay(self, edits: Sequence[ItemEdit]) -> None:
        """Unless an item has been changed in another way since, as by another tab."""
        for kind_name, subject, name, before, after in edits:
            if (kind := KINDS.get(kind_name)) and self.book.get(kind, subject, name) == before:
                self.book.put(kind, subject, name, after)

    def follow_owner(self) -> None:
        """In a lesson that varies a value, a book under another name has other values."""
        if self.setup.assignment.varied:
            self._follow_history()

    # Whole set-ups

    def open(self, setup: Setup, gesture: object = None) -> None:
        """Run a set-up from its release."""
        self._start(setup)
        self.history.record(setup, gesture)

    def open_values(self, values: Mapping[str, object], gesture: object = None) -> None:
        """Run this scene with the defaults for all but `values`, within its lesson."""
        self.open(from_defaults(self.setup, values), gesture)

    def reset(self) -> None:
        """To the defaults, or to where a ready lesson starts."""
        start = Setup.starting(self.setup.scene, self.setup.assignment)
        values = start.values() if start.assignment.lesson else {}
        self.open_values(start.without(start.assignment.locked, values))

    def leave_lesson(self) -> None:
        self.open(reassigned(self.setup, Assignment()))

    def open_first(self, setup: Setup) -> None:
        """As `open`, but the default set-up that nobody has seen is no step to go back to."""
        if self.history.revision:
            self.open(setup)
        else:
            self._start(setup)
            self.history.amend(setup)

    def switch(self, scene: object) -> None:
        if (name := scene_type(scene).name) != self.setup.scene:
            self.history.visit(name)
            self._follow_history()

    def undo(self) -> None:
        item_edits = self.history.undo()
        self._follow_history()
        self._replay(item_edits)

    def redo(self) -> None:
        item_edits = self.history.redo()
        self._follow_history()
        self._replay(item_edits)

    def restore(self, stored: str) -> None:
        self.history.restore(stored)
        self._follow_history()

    def drop_functions(self) -> None:
        """Take out a user's functions, for good, so that undo cannot bring a failing one back."""
        self.history.amend(edit(self.setup, dict.fromkeys(self.setup.params.functions())).setup)
        self.clear_ghost()
        self._start(self.setup)

    def _follow_history(self) -> None:
        setup, running = self.setup, self.as_set(self.simulation.latest.model.params)
        if setup.params == running and setup.assignment == self.scene.assignment:
            self.scene.options = setup.options
        else:
            self._start(setup)

    def _start(self, setup: Setup) -> None:
        setup = self._owned(setup)
        if type(self.scene) is scene_class(setup.scene, setup.assignment):
            self._drop_telling_ghost(self.scene.assignment, setup)
            self._restart(self._released(setup))
            self.scene.options, self.scene.assignment = setup.options, setup.assignment
        else:
            self.player.end_replay()
            self._enter_scene(setup, self.player.playing)
        self.openings += 1

    def _drop_telling_ghost(self, earlier: Assignment, setup: Setup) -> None:
        """Its label would state a value in which it differs, and that is or was hidden."""
        hidden = {*setup.assignment.hidden, *earlier.hidden} & {*setup.params.names()}
        if ghost := self._kept:
            theirs = ghost.params.names()
            if any(n not in theirs or ghost.params.value(n) != setup.value(n) for n in hidden):
                self._forget_kept()

    def _enter_scene(self, setup: Setup, playing: bool) -> None:
        simulation: AnySimulation = Simulation(self._released(setup))
        self.scene: AnyScene = open_scene(setup.scene, simulation, setup.options, setup.assignment)
        self.player: Player = Player(self.simulation, playing)
        self.cues: Cues = {}
        self.checking = self._checkings.setdefault(setup.scene, Checking(self.scene.checks))
        self._recall_scene(setup)

    # Edits

    def edit(
        self, changes: Mapping[str, object], gesture: object = None, *, dragged: bool = False
    ) -> None:
        """Change parameters or view options. Beside a ghost, the run starts again to match it."""
        now = self.simulation.now
        setup, effect = edit(self.setup, changes, now, dragged=dragged)
        if effect is Effect.RESTART or (effect is Effect.MID_RUN and self.ghost and not dragged):
            self._restart(self._released(setup))
        elif effect is Effect.MID_RUN and now.tick == now.released and not now.disturbed:
            self._change(model := self._released(setup), model.start(), release=True)
        elif effect is Effect.MID_RUN:
            self._change(setup.model(), self.simulation.state)
        self.scene.options = setup.options
        if changes and set(changes) <= set(setup.options.viewpoint):
            self.history.amend(setup)
        else:
            self.history.record(setup, gesture)
            self._keep_own_values(changes)

    def _keep_own_values(self, names: Iterable[str]) -> None:
        """A track that was drawn or typed stays on offer, whatever is chosen or undone later."""
        setup = self.setup
        for name in names:
            spec = setup.spec(name)
            control = None if isinstance(spec, Number) else spec.control()
            if control and control["kind"] == "text":
                text = spec.write(setup.value(name))
                if text not in dict(control["suggestions"]):
                    self.book.put(OWN_VALUE, setup.scene, name, text)

    def restart(self) -> None:
        is_exact = not self.setup.assignment.scatter
        self._restart(self.simulation.latest.model if is_exact else self._released(self.setup))

    def respond(self, response: Response[object], gesture: object = None) -> None:
        """Do what the scene asks."""
        match response:
            case Move(state):
                self._change(self.simulation.latest.model, state)
            case Release(state, values):
                setup = edit(self.setup, values, dragged=True).setup
                model = self._released(setup)
                self._change(model, model.start() if self._scattered else state, release=True)
                self.history.record(setup, gesture)
            case Change(values, dragged):
                self.edit(values, gesture, dragged=dragged)
            case Restart():
                self.restart()
            case Replay():
                if response.restarts:
                    self.restart()
                self.player.start_replay(response)

    def _restart(self, model: AnyModel) -> None:
        self.releases += 1
        self.simulation.restart(model)
        self.scene.held = None
        self.player.restarted()

    def _change(self, model: AnyModel, state: object, release: bool = False) -> None:
        self.simulation.change(model, state, release=release)
        # A change in the past may have cut history off in the middle of a drag that is long over.
        if self.scene.held is None and (freed := self.scene.release()):
            self.simulation.change(model, freed.state)
        self.player.interrupted()

    # Time

    def cue(self, cues: Cues) -> None:
        """They hold for every set-up of this scene, until others take their place."""
        until = until_of(self.setup, cues) if cues else None
        self.cues = cues
        self.player.stops = None if until is None else partial(stops_in, self.scene, until)

    @property
    def ghost(self) -> Ghost | None:
        """A link's, or else the one that the user kept."""
        _, params, _, assignment = self.setup
        return self._cued_ghost(params, assignment, self.cues) or self._kept

    def keep_ghost(self) -> None:
        """The live run starts again unless it is the set-up's own, which the ghost will be."""
        if self.simulation.latest.disturbed:
            self.restart()
        self.cues = self._without_ghost()
        self._kept = Ghost(self.simulation)
        self._kept.params = self.as_set(self._kept.params)
        content = None if self.setup.params.functions() else stored(self.setup)
        self.book.put(GHOST, self.scene.name, "", content)

    def clear_ghost(self) -> None:
        self.cues = self._without_ghost()
        self._forget_kept()

    def _without_ghost(self) -> Cues:
        return {key: text for key, text in self.cues.items() if key == UNTIL}

    def _forget_kept(self) -> None:
        self._kept = None
        self.book.put(GHOST, self.scene.name, "", None)

    def check(self, index: int) -> None:
        self.checking.start(index)
        ran = self.book.get(CHECKS, self.scene.name) or ()
        self.book.put(CHECKS, self.scene.name, "", sorted({*ran, index}))

    @property
    def busy(self) -> bool:
        working = self.checking.busy or any(task.busy for task in self.tasks)
        return working or bool(self.ghost and self.ghost.is_behind(self.simulation))

    def advance(self, elapsed: float) -> None:
        """Let `elapsed` seconds of wall time pass."""
        self.player.advance(elapsed)
        if self.ghost:
            self.ghost.keep_ahead(self.simulation, perf_counter() + BACKGROUND_WORK)
        for task in self.checking, *self.tasks:
            task.work(perf_counter() + BACKGROUND_WORK)
