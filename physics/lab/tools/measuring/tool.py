"""The measuring tools of one lab: which of them are out, and the commands that work them."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any

from physics.book.instruments import OUT
from physics.errors import InputError, quote
from physics.lab.protocol.measuring import InstrumentName, Trigger
from physics.lab.session import Session
from physics.lab.tools.base import Tool, Toolbox
from physics.lab.tools.measuring.event_log import EventLog
from physics.lab.tools.measuring.instrument import PREFIX, Instrument, Shown
from physics.lab.tools.measuring.probe import Probe
from physics.lab.tools.measuring.readings import Reading
from physics.lab.tools.measuring.stopwatch import Stopwatch
from physics.lab.tools.measuring.surface import Point, Surface
from physics.lab.tools.measuring.tape import Tape
from physics.scenes.handling import Handle
from physics.scenes.instant import AnyInstant, Instant
from physics.scenes.shapes import Overlaid

AnyInstrument = Instrument[object, Any]
# From back to front. A handle's name starts with that of its instrument.
INSTRUMENTS: dict[str, Callable[[Surface], AnyInstrument]] = {
    "stopwatch": Stopwatch,
    "tape": Tape,
    "probe": Probe,
}
LEAST_SIDE = 100  # px


class MeasuringTool(Tool):
    """With no instrument out, it does nothing in a frame."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._event_log: EventLog | None = None
        self._out: dict[str, AnyInstrument] = {}
        self._saved: dict[str, object] = {}  # of each, as the book was last told
        self._shown: dict[str, Shown[object]] = {}
        self._offset = Point(0.0, 0.0)  # from the held handle to the point that it moves

    def join(self, toolbox: Toolbox) -> None:
        self._toolbox = toolbox

    # The lab book

    def follow_book(self) -> None:
        book, scene = self.session.book, self.session.scene.name
        names = book.get(OUT) or ()
        self._out = {
            name: instrument
            for name, instrument in self._out.items()
            if name in names and book.get(instrument.kind, scene) == self._saved.get(name)
        }
        self._shown = {name: each for name, each in self._shown.items() if name in self._out}
        if any(name not in self._out for name in names):
            self._take_out_stored(self._surface())

    def _take_out_stored(self, surface: Surface) -> None:
        book = self.session.book
        for name in {*(book.get(OUT) or ())} - self._out.keys():
            instrument = self._out[name] = INSTRUMENTS[name](surface)
            self._saved[name] = book.get(instrument.kind, surface.scene.name)
            if self._saved[name]:
                instrument.restore(self._saved[name])

    def _save(self) -> None:
        for name, instrument in self._out.items():
            if (content := instrument.stored()) != self._saved.get(name):
                self._saved[name] = content
                self.session.book.put(instrument.kind, self.session.scene.name, "", content)

    # Frames

    def overlay(self, instant: AnyInstant) -> list[Overlaid]:
        self._shown = {}
        if self._out:
            surface, held = self._surface(instant), self._toolbox.held
            for name in filter(self._out.__contains__, INSTRUMENTS):
                self._shown[name] = self._out[name].show(
                    surface, held and held.removeprefix(PREFIX)
                )
            if not held:
                self._save()
        # The readings lie on top, and keep off the handles where they can.
        drawn = [shape for shown in self._shown.values() for shape in shown.shapes]
        cards = [shape for shape in drawn if shape["kind"] == "card"]
        for card in cards:
            card["avoid"] = [
                *self._kept_clear(instant),
                *((each["x"], each["y"]) for each in cards),
            ]
        return [*(shape for shape in drawn if shape["kind"] != "card"), *cards]

    def _kept_clear(self, instant: AnyInstant) -> list[tuple[float, float]]:
        """Not a body in motion, which would chase the cards about."""
        scene = self.session.scene
        is_still = not self.session.player.playing or scene.model.is_still(instant.state)
        bodies = scene.handles(instant.state) if is_still and not scene.held else ()
        return [(handle.x, handle.y) for handle in (*self.handles(), *bodies)]

    def handles(self) -> Sequence[Handle]:
        return [handle for shown in self._shown.values() for handle in shown.handles]

    def channels(self) -> Mapping[str, object]:
        return {"measuring": {name: shown.reading for name, shown in self._shown.items()}}

    def readings(self, name: str) -> list[Reading]:
        surface = self._surface()
        if name not in self._out or not (readings := self._out[name].readings(surface)):
            raise InputError("there is no reading yet; play the run until there is one")
        return readings

    def is_moving(self) -> bool:
        stopwatch = self._out.get("stopwatch")
        return isinstance(stopwatch, Stopwatch) and stopwatch.is_running

    def _surface(self, instant: AnyInstant | None = None) -> Surface:
        """Of a frame's instant, or for a command, of the one that the player reports."""
        scene, player = self.session.scene, self.session.player
        if instant is None:
            state = player.state_at(player.offset, math.inf)
            events = partial(player.events_until, player.time)
            instant = Instant(player.time, state, events, player.real_time)
        earlier = self._event_log
        event_log = self._event_log = (
            earlier if earlier and earlier.scene is scene else EventLog(scene)
        )
        is_inside_tick = instant.time > scene.simulation.now.time
        event_log.follow(player.next_step() if is_inside_tick else None)
        surface = Surface(event_log, instant, self._toolbox.canvas)
        if event_log is not earlier:  # each scene has its own points to fasten them to
            self._out = {}
            self._take_out_stored(surface)
        return surface

    # Input

    def grab(self, handle: str) -> None:
        surface = self._surface()
        instrument, name = self._instrument(handle)
        ((_, _, x, y, _),) = (each for each in self.handles() if each.id == handle)
        point = instrument.point(surface, name)
        self._offset = Point(point.x - x, point.y - y)

    def drag(self, handle: str, x: float, y: float) -> None:
        surface = self._surface()
        instrument, name = self._instrument(handle)
        to = surface.inside(Point(x + self._offset.x, y + self._offset.y), 0)
        instrument.drag(surface, name, to)

    def do_canvas(self, width: float, height: float) -> None:
        self._toolbox.canvas = max(width, LEAST_SIDE), max(height, LEAST_SIDE)

    def do_nudge(self, handle: str, right: float, up: float) -> None:
        """In presses of the arrow keys."""
        surface, (instrument, name) = self._surface(), self._instrument(handle)
        instrument.nudge(surface, name, right, up)

    def do_jump(self, handle: str, by: int) -> None:
        surface, (instrument, name) = self._surface(), self._instrument(handle)
        instrument.jump(surface, name, by)

    def do_press(self) -> None:
        surface = self._surface()
        self._stopwatch().press(surface)

    def do_reset(self) -> None:
        self._stopwatch().reset()

    def do_triggers(self, start: Trigger, stop: Trigger) -> None:
        event_log = self._surface().event_log
        self._stopwatch().set_triggers(event_log, Trigger(*start), Trigger(*stop))

    def do_show(self, tool: InstrumentName, on: bool) -> None:
        surface, name = self._surface(), tool
        if name not in INSTRUMENTS:
            raise InputError("there is no {handle} to take hold of", handle=quote(name))
        toolbox, book = self._toolbox, self.session.book
        if on and name not in self._out:
            self._out[name] = instrument = INSTRUMENTS[name](surface)
            self._saved.pop(name, None)
            toolbox.selected = instrument.show(surface, None).handles[0].id
        elif not on:
            if put_away := self._out.pop(name, None):
                book.put(put_away.kind, surface.scene.name, "", None)
            toolbox.held = toolbox.selected = None
            if not self._out:
                self._event_log = None
        book.put(OUT, "", "", sorted(self._out) or None)

    def _instrument(self, handle: str) -> tuple[AnyInstrument, str]:
        if all(each.id != handle for each in self.handles()):
            raise InputError("there is no {handle} to take hold of", handle=quote(handle))
        name = handle.removeprefix(PREFIX)
        return self._out[name.partition("-")[0]], name

    def _stopwatch(self) -> Stopwatch:
        stopwatch = self._out.get("stopwatch")
        if not isinstance(stopwatch, Stopwatch):
            raise InputError("the stopwatch is not on the scene")
        return stopwatch
