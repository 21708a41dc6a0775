"""A stopwatch that runs on simulated time, and starts and stops by hand or at a key event."""

import math
from typing import NamedTuple

from physics.book.instruments import STOPWATCH, StoredStopwatch
from physics.errors import InputError, quote
from physics.lab.playback.player import SAME_TIME
from physics.lab.protocol.measuring import StopwatchPhase, StopwatchReading, Trigger
from physics.lab.tools.measuring.anchors import AtKeyEvent, sightings
from physics.lab.tools.measuring.event_log import RELEASE, EventLog
from physics.lab.tools.measuring.instrument import NO_READING, Instrument, Shown, handle_at
from physics.lab.tools.measuring.readings import Reading
from physics.lab.tools.measuring.surface import Point, Surface
from physics.language import tr, verbatim
from physics.parameters.specs import Number
from physics.scenes import shapes
from physics.scenes.shapes import Overlaid, Shape

HANDLE = "stopwatch"
BY_HAND = Trigger("hand", 1)
COUNT = Number("Count", "Which event of its kind.", low=1, high=999, whole=True)
# In pixels.
RADIUS = 27
MARGIN = RADIUS + 12
NUDGE = 12


class _Timing(NamedTuple):
    phase: StopwatchPhase
    elapsed: float | None = 0.0  # s
    start: AtKeyEvent | None = None
    stop: AtKeyEvent | None = None


class Stopwatch(Instrument[StopwatchReading, StoredStopwatch]):
    """It keeps only the times of its presses. Its reading is worked out for the instant shown."""

    kind = STOPWATCH

    def __init__(self, surface: Surface) -> None:
        self._start = self._stop = BY_HAND
        scene = surface.scene
        if scene.event_names and not scene.assignment.sweep:  # it is then the source of results
            self._start, self._stop = Trigger(RELEASE, 1), Trigger(scene.event_names[0][0], 1)
        self._presses: list[float] = []  # s
        self._run = surface.event_log.run
        self._edition = surface.scene.simulation.edition
        self.is_running = False  # in the latest frame
        self._place = 0.68, 0.86  # shares of the view's width and height
        self._restored: float | None = None  # s; a reading of an earlier visit, until it is used
        self._by_hand: float | None = None  # s; the latest frame's reading, if a press is in it

    def stored(self) -> StoredStopwatch:
        return {
            "start": {"kind": self._start.kind, "number": self._start.nth},
            "stop": {"kind": self._stop.kind, "number": self._stop.nth},
            "place": {"x": self._place[0], "y": self._place[1]},
            "reading": self._by_hand if self._restored is None else self._restored,
        }

    def restore(self, content: StoredStopwatch) -> None:
        triggers = content["start"], content["stop"]
        self._start, self._stop = (Trigger(each["kind"], each["number"]) for each in triggers)
        self._place = content["place"]["x"], content["place"]["y"]
        self._presses, self._restored = [], content["reading"]

    def set_triggers(self, event_log: EventLog, start: Trigger, stop: Trigger) -> None:
        def read(trigger: Trigger) -> Trigger:
            kind, count = trigger
            if kind != BY_HAND.kind and kind not in event_log.kinds():
                raise InputError("{name} is not an event of this scene", name=quote(kind))
            is_single = kind in (BY_HAND.kind, RELEASE)
            return Trigger(kind, 1 if is_single else int(COUNT.read("count", count) or 1))

        start, stop = read(start), read(stop)
        if start != self._start:
            self.reset()
        self._start, self._stop, self._restored = start, stop, None

    def reset(self) -> None:
        self._presses, self._restored = [], None

    def press(self, surface: Surface) -> None:
        """Start it, or stop it. One that a key event has stopped starts again from zero."""
        phase, now = self._timing(surface).phase, surface.instant.time
        self._restored = None
        if phase == "finished" and self._start == BY_HAND:
            self._presses = [now]
        elif phase not in ("waiting", "finished"):
            self._presses = [*(time for time in self._presses if time <= now), now]

    def _follow_run(self, event_log: EventLog) -> None:
        simulation = event_log.scene.simulation
        if self._run != event_log.run:  # one that was running times the new run from its release
            goes_on = self.is_running and self._start == BY_HAND
            self._presses, self._restored = [event_log.released] if goes_on else [], None
        elif self._edition != simulation.edition:  # an edit in the past has discarded the rest
            self._presses = [time for time in self._presses if time <= event_log.moments[-1].time]
        self._run, self._edition = event_log.run, simulation.edition

    def _timing(self, surface: Surface) -> _Timing:
        event_log, now = surface.event_log, surface.instant.time
        self._follow_run(event_log)
        if self._restored is not None:
            return _Timing("finished", self._restored)
        switches, start, stop = self._presses, None, None
        if self._start != BY_HAND:
            begun = event_log.nth(*self._start)
            if not event_log.is_whole:
                return _Timing("waiting", None)
            if begun is None or begun.time > now + SAME_TIME:
                return _Timing("waiting")
            start, switches = AtKeyEvent(begun.kind, begun.number), [begun.time, *switches]
        if switches and self._stop != BY_HAND:
            after = -math.inf if self._start.kind == RELEASE else switches[0]
            if (ended := event_log.nth(*self._stop, after)) and ended.time <= now + SAME_TIME:
                stop, now = AtKeyEvent(ended.kind, ended.number), ended.time
        past = [time for time in switches if time <= now + SAME_TIME]
        laps = zip(past[::2], [*past[1::2], now], strict=False)
        elapsed = sum(max(end - begin, 0.0) for begin, end in laps)
        if len(past) % 2 == 0:
            return _Timing("stopped", elapsed, start)
        return _Timing("finished" if stop else "running", elapsed, start, stop)

    def show(self, surface: Surface, held: str | None) -> Shown[StopwatchReading]:
        event_log = surface.event_log
        phase, elapsed, start, stop = self._timing(surface)
        self.is_running = phase == "running"
        self._by_hand = elapsed if self._presses and not self.is_running else None
        value = NO_READING if elapsed is None else verbatim("{value:.4f} s", value=elapsed)
        first = event_log.name(*self._start) if self._start != BY_HAND else ""
        title = first
        if stop:
            last = event_log.name(stop.kind, stop.number)
            title = verbatim("{first} → {last}", first=first, last=last) if first else last
        if elapsed is None:
            title = words = tr("Restart to time this run.")
        elif phase == "waiting":
            words = tr("Stopwatch: waiting for {place}.", place=first)
        elif phase == "running":
            words = tr("Stopwatch: running, at {time}.", time=value)
        else:
            words = tr("Stopwatch: stopped at {time}.", time=value)

        centre = self.point(surface, HANDLE)
        timed = [seen for each in (start, stop) if each for seen in sightings(surface, each)]
        below = surface.beside(centre, 0, 10 - RADIUS)
        drawn: list[Overlaid] = [
            shapes.marks("tool", [surface.place(seen.spot) for seen in timed], "diamond", 5),
            *_dial(surface, centre, elapsed or 0.0),
            shapes.card("tool", *below, title, value, (), "below"),
        ]
        kinds = {BY_HAND.kind: tr("By hand"), **event_log.kinds()}
        order = sorted(kinds.items(), key=lambda pair: pair[0] not in (BY_HAND.kind, RELEASE))
        reading: StopwatchReading = {
            "phase": phase,
            "elapsed": elapsed,
            "words": words,
            "start": self._start,
            "stop": self._stop,
            "kinds": order,
        }
        return Shown(drawn, [handle_at(surface, HANDLE, tr("Stopwatch"), centre, RADIUS)], reading)

    def readings(self, surface: Surface) -> list[Reading]:
        phase, elapsed, *ends = self._timing(surface)
        if not elapsed or (self._stop != BY_HAND and phase != "finished"):
            return []
        places = [(end.kind, end.number) for end in ends if isinstance(end, AtKeyEvent)]
        return [Reading("stopwatch", round(elapsed, 4), places)]

    def point(self, surface: Surface, handle: str) -> Point:
        (left, bottom, right, top), (across, up) = surface.scene.view(), self._place
        at = Point(left + across * (right - left), bottom + up * (top - bottom))
        return surface.inside(at, MARGIN)

    def drag(self, surface: Surface, handle: str, to: Point) -> None:
        (left, bottom, right, top), (x, y) = surface.scene.view(), surface.inside(to, MARGIN)
        self._place = (x - left) / (right - left), (y - bottom) / (top - bottom)

    def nudge(self, surface: Surface, handle: str, right: float, up: float) -> None:
        self.drag(
            surface, handle, surface.beside(self.point(surface, handle), NUDGE * right, NUDGE * up)
        )


def _dial(surface: Surface, centre: Point, elapsed: float) -> list[Shape]:
    """The hand goes round once a second."""

    def at(turns: float, radius: float) -> Point:
        angle = math.tau * turns
        return surface.beside(centre, radius * math.sin(angle), radius * math.cos(angle))

    crown = (-3, 0), (-3, 5), (-7, 5), (-7, 10), (7, 10), (7, 5), (3, 5), (3, 0)
    return [
        shapes.polygon("tool", [surface.beside(centre, x, RADIUS - 1 + y) for x, y in crown]),
        shapes.circle("tool", *centre, RADIUS * surface.pixel),
        shapes.circle("dial", *centre, (RADIUS - 4) * surface.pixel),
        *(
            shapes.line("dial", [at(n / 10, RADIUS - 10), at(n / 10, RADIUS - 7)])
            for n in range(10)
        ),
        shapes.line("tool", [at(elapsed, -4), at(elapsed, RADIUS - 8)], 2.5 * surface.pixel),
        shapes.circle("tool", *centre, 3 * surface.pixel),
    ]
