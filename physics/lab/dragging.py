"""Pointer and keys on the scene: from a grab to its release, and the scene's own buttons."""

import math
from dataclasses import dataclass

from physics.errors import InputError, quote
from physics.lab.event_steps import go_to_event
from physics.lab.session import Session
from physics.lab.tools.base import Toolbox
from physics.parameters.specs import required_number
from physics.scenes import zero_line
from physics.scenes.handling import NEXT_EVENT, PEN, PREVIOUS_EVENT, Move, Release
from physics.setups.setup import edit
from physics.simulation.stepping import AnyMoment
from physics.simulation.timeline import AnySimulation

LONGEST_CLICK = 0.5  # s of the run; a body that is held for longer drops from rest


@dataclass(eq=False)
class Grab:
    """It is also the gesture that makes all the edits of one drag a single step to undo."""

    before: AnySimulation | None  # as it was, if taking hold has changed it
    time: float  # s
    taken: AnyMoment  # just after taking hold
    dragged: bool = False


class Dragging:
    """Only a drag changes the set-up. A click changes nothing, not even the run."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self.tools = Toolbox(session)
        self._grab: Grab | None = None

    def do_select(self, handle: str) -> None:
        scene = self.session.scene
        if self.tools.owner(handle):
            self.tools.selected = handle
        elif any(each.id == handle for each in scene.all_handles(scene.simulation.state)):
            scene.selected, self.tools.selected = handle, None
        else:
            raise InputError("there is no {handle} to take hold of", handle=quote(handle))

    def do_grab(self, handle: str) -> None:
        session = self.session
        self.do_release()
        if not (handle == PEN and session.scene.can_draw()):
            self.do_select(handle)
        if self.tools.owner(handle):
            self.tools.held = handle
            return
        time = session.player.time
        move = None if handle == zero_line.HANDLE else session.scene.grab(handle)
        before = session.simulation.copy() if move else None
        session.scene.held = handle
        session.respond(move)
        self._grab = Grab(before, time, session.simulation.now)

    def do_drag(self, x: object, y: object) -> None:
        session, x, y = self.session, required_number("x", x), required_number("y", y)
        if (handle := self.tools.held) and (tool := self.tools.owner(handle)):
            tool.drag(handle, x, y)
        elif self._grab and (handle := session.scene.held):
            self._grab.dragged = True
            if handle != zero_line.HANDLE:
                session.respond(session.scene.drag(handle, x, y), self._grab)
            elif zero := session.scene.zero_line():
                session.respond(zero.dragged_to(y), self._grab)
            if session.setup.assignment.locked:
                self._require_unlocked(self._grab)

    def do_nudge(self, right: float, up: float) -> None:
        """Drag the scene's held handle by so many presses of the arrow keys."""
        scene = self.session.scene
        for handle in scene.all_handles(scene.simulation.state):
            if handle.id == scene.held:
                self.do_drag(*scene.nudged(handle, right, up))

    def _require_unlocked(self, grab: Grab) -> None:
        """Take back the whole drag as soon as letting go would change a locked value."""
        session = self.session
        try:
            if isinstance(release := session.scene.release(), Release):
                edit(session.setup, release.values, dragged=True)
        except InputError:
            self._grab = session.scene.held = None
            self._take_back(grab)
            raise

    def _take_back(self, grab: Grab) -> None:
        if grab.before:
            self.session.simulation.revert(grab.before)
            self.session.player.seek(grab.time)

    def do_release(self, may_click: bool = True) -> None:
        session, scene = self.session, self.session.scene
        grab, handle, latest = self._grab, scene.held, session.simulation.latest
        self.tools.held = None
        if not (grab and handle):
            return
        self._grab = scene.held = None
        if handle == zero_line.HANDLE:
            return
        if grab.dragged:
            session.respond(scene.drop(handle), grab)
        elif grab.before is None:
            session.respond(scene.click(handle) if may_click else None)
        elif latest.model is grab.taken.model and latest.time - grab.taken.time <= LONGEST_CLICK:
            self._take_back(grab)  # it was a click
        elif freed := scene.release():
            session.respond(Move(freed.state))

    def do_tap(self, x: object, y: object) -> None:
        """It takes the place of a click on a handle that is held."""
        x, y = required_number("x", x), required_number("y", y)
        self.do_release(may_click=False)
        self.tools.selected = None
        self.session.respond(self.session.scene.tap(x, y))

    def do_act(self, action: str) -> None:
        session = self.session
        self.do_release()
        self.tools.selected = None
        state = session.player.state_at(session.player.offset, math.inf)
        if action in (PREVIOUS_EVENT, NEXT_EVENT):
            go_to_event(session.scene, session.player, forwards=action == NEXT_EVENT)
        elif any(each.id == action and each.enabled for each in session.scene.actions(state)):
            session.respond(session.scene.act(action, state))
