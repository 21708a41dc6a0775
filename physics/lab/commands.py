"""What the page can ask of a session. A field typed `object` may come from a user's script."""

import math
from collections.abc import Mapping
from typing import Literal, TypedDict

from physics.errors import InputError, quote
from physics.lab.dragging import Dragging
from physics.lab.exports import events_csv, samples_csv
from physics.lab.opening import WrittenLink, open_first_link, open_link
from physics.lab.session import Session
from physics.models.base import Value
from physics.parameters.specs import required_number
from physics.scenes.handling import CameraMove, Pointer
from physics.setups.files import write_file
from physics.setups.links import TIME_SCALE, SetupLink, link_of
from physics.setups.setup import preset_values
from physics.simulation.ledger import all_columns

_NO_VALUE = object()


class LabState(TypedDict):
    """`params` are the set-up's but for hidden ones, and `values` are the columns at `time`."""

    scene: str
    time: float
    params: Mapping[str, object]
    values: Mapping[str, Value]


class SessionCommands(Dragging):
    """The edits of one `gesture` are one step to undo. Points are in metres."""

    # The set-up

    def do_open_link(
        self,
        scene: str,
        values: Mapping[str, str],
        page: Mapping[str, str] | None = None,
        opening: bool = False,
        on_top: bool = False,
        figure: WrittenLink | None = None,
    ) -> None:
        """A bad link changes nothing, unless the lab is `opening` with it: then the rest is used.

        `on_top`, what the link leaves out stays as it is; but a scene or a preset starts anew.
        `reset` goes back to the `figure`, which is the link that its author wrote.
        """
        link: WrittenLink = {"scene": scene, "values": values, "page": page or {}}
        if opening:
            open_first_link(self.session, link)
        else:
            open_link(self.session, link, on_top, figure)

    def do_scene(self, scene: object = None) -> None:
        self.session.switch(scene)

    def do_preset(self, preset: object = None) -> None:
        self.session.open_values(preset_values(self.session.scene.name, preset))

    def do_reset(self) -> None:
        self.session.reset()

    def do_leave_lesson(self) -> None:
        self.session.leave_lesson()

    def do_set(
        self,
        name: object = None,
        value: object = _NO_VALUE,
        values: Mapping[str, object] | None = None,
        gesture: str | None = None,
    ) -> None:
        """One `value` by `name`, or several `values`."""
        if values is None and value is _NO_VALUE:
            raise InputError("setting {name} needs a value", name=quote(name))
        self.session.edit({str(name): value} if values is None else values, gesture)

    def do_undo(self) -> None:
        self.session.undo()

    def do_redo(self) -> None:
        self.session.redo()

    def do_store(self) -> str:
        return self.session.history.to_text()

    def do_restore(self, text: str) -> None:
        self.session.restore(text)

    # Playback

    def do_restart(self) -> None:
        self.session.restart()

    def do_play(self) -> None:
        self.session.player.play()

    def do_pause(self) -> None:
        self.session.player.pause()

    def do_step(self) -> None:
        self.session.player.step()

    def do_seek(self, time: object = None, ahead: bool = False) -> None:
        """It stops at the end of history, unless it may work `ahead`."""
        seconds, player = required_number("time", time), self.session.player
        self.do_release()
        player.run_to(seconds) if ahead else player.scrub(seconds)

    def do_speed(self, scale: object = None) -> None:
        self.session.player.set_scale(TIME_SCALE.read("time_scale", scale) or 1.0)

    def do_end_replay(self) -> None:
        self.session.player.end_replay()

    def do_page_suspended(self) -> None:
        self.session.player.forget_budget()

    # The camera

    def do_orbit(
        self,
        right: float = 0,
        up: float = 0,
        zoom: float = 1,
        pointer: Pointer | None = None,
        gesture: str | None = None,
    ) -> None:
        move = CameraMove(right, up, zoom, Pointer(*pointer) if pointer else None)
        self.session.respond(self.session.scene.orbit(move), gesture)

    # Instruments

    def do_ghost(self, keep: bool) -> None:
        self.session.keep_ghost() if keep else self.session.clear_ghost()

    def do_watch(self, on: bool) -> None:
        self.session.watching = on

    def do_check(self, index: int) -> None:
        self.session.check(index)

    # Questions

    def do_state(self) -> LabState:
        return present_state(self.session)

    def do_project(self, x: object = None, y: object = None) -> tuple[float, float]:
        return self.session.scene.project(required_number("x", x), required_number("y", y))

    def do_link(self) -> SetupLink:
        link = link_of(self.session.setup)
        return {**link, "values": {**link["values"], **self.session.cues}}

    def do_save(self) -> str:
        return write_file(self.session.setup)

    def do_csv(self, table: Literal["samples", "events"], decimal_comma: bool) -> str:
        return (events_csv if table == "events" else samples_csv)(self.session, decimal_comma)


def present_state(session: Session) -> LabState:
    player, simulation = session.player, session.simulation
    model, state = simulation.model, player.state_at(player.offset, math.inf)
    row = player.time, *simulation.ledger.sample(simulation.now, state)
    named = zip(all_columns(model), row, strict=True)
    return {
        "scene": session.setup.scene,
        "time": player.time,
        "params": session.setup.stated(session.setup.params.saved()),
        "values": {each.name: value for each, value in named if session.scene.shows(each.name)},
    }
