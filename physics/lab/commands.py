"""Carrying out the commands that the page sends to a session."""

import math
from collections.abc import Mapping

from physics.errors import InputError, quote
from physics.lab.dragging import Dragging
from physics.lab.exports import events_csv, samples_csv
from physics.lab.opening import open_link
from physics.lab.protocol.commands import (
    LabState,
    PointCommand,
    SessionCommand,
    SetCommand,
)
from physics.lab.session import Session
from physics.parameters.specs import read_number
from physics.scenes.handling import CameraMove, Pointer
from physics.setups.files import write_file
from physics.setups.links import TIME_SCALE, link_of
from physics.setups.setup import preset_values
from physics.simulation.ledger import all_columns, sample


def carry_out(session: Session, dragging: Dragging, command: SessionCommand) -> object:
    """Gives the command's entry in `SessionAnswers`, or else None."""
    scene, player = session.scene, session.player
    match command["type"]:
        # The set-up
        case "open_link":
            open_link(session, command)
        case "restore":
            session.restore(command["text"])
        case "scene":
            session.switch(command.get("scene"))
        case "preset":
            session.open_values(preset_values(scene.name, command.get("preset")))
        case "reset":
            session.reset()
        case "assign":
            session.assign(command["keys"], command.get("gesture"))
        case "leave_lesson":
            session.leave_lesson()
        case "set":
            session.edit(_changes(command), command.get("gesture"))
        case "undo":
            session.undo()
        case "redo":
            session.redo()

        # Playback
        case "restart":
            session.restart()
        case "play":
            player.play()
        case "pause":
            player.pause()
        case "step":
            player.step()
        case "seek":
            time = _number("time", command.get("time"))
            dragging.release()
            player.run_to(time) if command.get("ahead") else player.scrub(time)
        case "speed":
            player.set_scale(TIME_SCALE.read("time_scale", command.get("scale")) or 1.0)
        case "end_replay":
            player.end_replay()
        case "page_suspended":
            player.forget_budget()

        # Pointer and keys
        case "select":
            dragging.select(command["handle"])
        case "grab":
            dragging.grab(command["handle"])
        case "drag":
            dragging.drag(*_point(command))
        case "release":
            dragging.release()
        case "tap":
            dragging.tap(*_point(command))
        case "orbit":
            pointer = Pointer(*command["pointer"]) if "pointer" in command else None
            move = CameraMove(command["right"], command["up"], command["zoom"], pointer)
            session.respond(scene.orbit(move), command.get("gesture"))
        case "act":
            dragging.act(command["action"])

        # Instruments
        case "ghost":
            session.keep_ghost() if command["keep"] else session.clear_ghost()
        case "watch":
            session.watching = command["on"]
        case "check":
            session.check(command["index"])

        # Questions
        case "state":
            return present_state(session)
        case "project":
            return scene.project(*_point(command))
        case "link":
            return link_of(session.setup)
        case "save":
            return write_file(session.setup)
        case "store":
            return session.history.to_text()
        case "csv":
            write = events_csv if command["table"] == "events" else samples_csv
            return write(session, command["decimalComma"])
        case unknown:
            raise InputError("{name} is not a command", name=quote(unknown))
    return None


def _number(name: str, value: object) -> float:
    number = read_number(value)
    if number is None:
        raise InputError("{name} must be a number, not {value}", name=name, value=quote(value))
    return number


def _point(command: PointCommand) -> tuple[float, float]:
    return _number("x", command.get("x")), _number("y", command.get("y"))


def _changes(command: SetCommand) -> Mapping[str, object]:
    if "values" in command:
        return command["values"]
    if "value" not in command:
        raise InputError("setting {name} needs a value", name=quote(command.get("name")))
    return {str(command.get("name")): command["value"]}


def present_state(session: Session) -> LabState:
    player, simulation = session.player, session.simulation
    model, state = simulation.model, player.state_at(player.offset, math.inf)
    row = player.time, *sample(model, state, simulation.now.hand_work, simulation.initial_energy)
    return {
        "scene": session.setup.scene,
        "time": player.time,
        "params": session.setup.shown(session.setup.params.saved()),
        "values": {c.name: value for c, value in zip(all_columns(model), row, strict=True)},
    }
