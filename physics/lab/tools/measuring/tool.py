"""The instruments of one lab: which of them are out, and the commands that work them."""

import math
from collections.abc import Mapping
from functools import partial

from physics.book.instruments import OUT, InstrumentName
from physics.errors import InputError, quote
from physics.lab.protocol.measuring import Trigger
from physics.lab.tools.base import Tool
from physics.lab.tools.measuring.event_log import EventLog
from physics.lab.tools.measuring.instrument import Instrument
from physics.lab.tools.measuring.probe import Probe
from physics.lab.tools.measuring.readings import Reading
from physics.lab.tools.measuring.stopwatch import Stopwatch
from physics.lab.tools.measuring.surface import Surface
from physics.lab.tools.measuring.tape import Tape
from physics.scenes.instant import AnyInstant, Instant
from physics.scenes.shapes import Card, Overlaid

# From back to front.
INSTRUMENTS: dict[str, type[Instrument]] = {"stopwatch": Stopwatch, "tape": Tape, "probe": Probe}
LEAST_SIDE = 100  # px


def _split(handle: str) -> tuple[str, str]:
    """Into the instrument's name and the part."""
    return handle.removeprefix("measure.").partition("-")[::2]


class MeasuringTool(Tool):
    """With no instrument out, it does nothing in a frame."""

    out: Mapping[str, Instrument] = {}
    _log: EventLog | None = None

    def _measure(self, instant: AnyInstant | None = None) -> None:
        """With the instruments that the book has out, at a frame's instant or the player's."""
        scene, player, book = self.session.scene, self.session.player, self.session.book
        if not (names := book.get(OUT)):
            self.out, self._log = {}, None
            return
        if instant is None:
            state = player.state_at(player.offset, math.inf)
            events = partial(player.events_until, player.time)
            instant = Instant(player.time, state, events, player.real_time)
        if not self._log or self._log.scene is not scene:  # each has its own points to fasten to
            self.out, self._log = {}, EventLog(scene)
        is_inside_tick = instant.time > scene.simulation.now.time
        self._log = self._log.followed(player.next_step() if is_inside_tick else None)
        surface, out = Surface(self._log, instant, self.toolbox.canvas), {}
        for name in filter(names.__contains__, INSTRUMENTS):
            instrument, saved = self.out.get(name), book.get(INSTRUMENTS[name].kind, scene.name)
            if not instrument or instrument.saved != saved:
                instrument = INSTRUMENTS[name](surface, saved)
            out[name], instrument.surface = instrument, surface
            instrument.measure()
        self.out = out

    # Frames

    def overlay(self, instant: AnyInstant) -> list[Overlaid]:
        self._measure(instant)
        scene, (held, part) = self.session.scene, _split(self.toolbox.held or "")
        drawn: list[Overlaid] = []
        for name, instrument in self.out.items():
            instrument.handles = []
            drawn += instrument.draw(part if name == held else None)
            if not held and instrument.content != instrument.saved:
                instrument.saved = dict(instrument.content)
                self.session.book.put(instrument.kind, scene.name, "", instrument.saved)
        self.handles = [handle for each in self.out.values() for handle in each.handles]
        self.is_moving = any(getattr(each, "phase", "") == "running" for each in self.out.values())
        # The cards keep off the handles, but not off a body in motion, which would chase them.
        is_still = not self.session.player.playing or scene.model.is_still(instant.state)
        bodies = scene.handles(instant.state) if drawn and is_still and not scene.held else ()
        points = [(handle.x, handle.y) for handle in (*self.handles, *bodies)]
        return [each._replace(avoid=points) if isinstance(each, Card) else each for each in drawn]

    def channels(self) -> Mapping[str, object]:
        watch = self.out.get("stopwatch")
        return {
            "measuring": {name: each.words for name, each in self.out.items()},
            "stopwatch": watch.controls() if isinstance(watch, Stopwatch) else None,
        }

    def readings(self, name: str) -> list[Reading]:
        self._measure()
        if name not in self.out or not (readings := self.out[name].readings()):
            raise InputError("there is no reading yet; play the run until there is one")
        return readings

    # Input

    def drag(self, handle: str, x: float, y: float) -> None:
        instrument, part = self._instrument(handle)
        instrument.drag(part, complex(x, y))

    def do_canvas(self, width: float, height: float) -> None:
        self.toolbox.canvas = max(width, LEAST_SIDE), max(height, LEAST_SIDE)

    def do_nudge(self, handle: str, right: float, up: float) -> None:
        """In presses of the arrow keys."""
        instrument, part = self._instrument(handle)
        instrument.nudge(part, complex(right, up))

    def do_jump(self, handle: str, by: int) -> None:
        instrument, part = self._instrument(handle)
        instrument.jump(part, by)

    def do_press(self) -> None:
        self._stopwatch().press()

    def do_reset(self) -> None:
        self._stopwatch().set_presses(())

    def do_triggers(self, start: Trigger, stop: Trigger) -> None:
        self._stopwatch().set_triggers(start, stop)

    def do_show(self, tool: InstrumentName, on: bool) -> None:
        if tool not in INSTRUMENTS:
            raise InputError("there is no {handle} to take hold of", handle=quote(tool))
        book, names = self.session.book, {*(self.session.book.get(OUT) or ())}
        if on != (tool in names):
            book.put(OUT, "", "", sorted(names ^ {tool}) or None)
            book.put(INSTRUMENTS[tool].kind, self.session.scene.name, "", None)
            first = "measure.tape-end" if tool == "tape" else f"measure.{tool}"
            self.toolbox.held, self.toolbox.selected = None, first if on else None

    def _instrument(self, handle: str) -> tuple[Instrument, str]:
        self._measure()
        name, part = _split(handle)
        if name not in self.out or all(each.id != handle for each in self.handles):
            raise InputError("there is no {handle} to take hold of", handle=quote(handle))
        return self.out[name], part

    def _stopwatch(self) -> Stopwatch:
        self._measure()
        if not isinstance(stopwatch := self.out.get("stopwatch"), Stopwatch):
            raise InputError("the stopwatch is not on the scene")
        return stopwatch
