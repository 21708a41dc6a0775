"""A stopwatch that runs on simulated time, and starts and stops by hand or at a key event."""

import cmath
import math
from collections.abc import Iterator, Sequence

from physics.book.instruments import STOPWATCH, AtKeyEvent, StoredStopwatch
from physics.errors import InputError, quote
from physics.lab.playback.player import SAME_TIME
from physics.lab.protocol.measuring import StopwatchControls, StopwatchPhase, Trigger
from physics.lab.tools.measuring.event_log import RELEASE, KeyEvent
from physics.lab.tools.measuring.instrument import NO_READING, Instrument
from physics.lab.tools.measuring.readings import Reading
from physics.language import joined, tr, verbatim
from physics.parameters.specs import Number
from physics.scenes import shapes
from physics.scenes.shapes import Overlaid, Shape, pair

HAND = "hand"
COUNT = Number("Count", "Which event of its kind.", low=1, high=999, whole=True)
# In pixels.
RADIUS = 27
MARGIN = RADIUS + 12
NUDGE = 12


class Stopwatch(Instrument):
    """It keeps only the times of its presses. Its reading is worked out for the instant shown.

    A stored reading without presses is from an earlier visit, and stays until the next use.
    """

    kind = STOPWATCH
    content: StoredStopwatch
    phase: StopwatchPhase
    elapsed: float | None  # s
    _presses: Sequence[float] = ()  # s
    _run: tuple[object, int] | None = None  # the event log, and the edition of its history

    def fresh(self) -> StoredStopwatch:
        scene, start, stop = self.surface.scene, HAND, HAND
        if scene.event_names and not scene.assignment.sweep:  # it is then the source of results
            start, stop = RELEASE, scene.event_names[0][0]
        return {
            "start": {"kind": start, "number": 1},
            "stop": {"kind": stop, "number": 1},
            "place": {"x": 0.68, "y": 0.86},
            "reading": None,
        }

    def set_triggers(self, start: Trigger, stop: Trigger) -> None:
        def read(kind: str, count: int) -> AtKeyEvent:
            if kind != HAND and kind not in self.surface.log.names:
                raise InputError("{name} is not an event of this scene", name=quote(kind))
            number = 1 if kind in (HAND, RELEASE) else int(COUNT.read("count", count) or 1)
            return {"kind": kind, "number": number}

        first, last = read(*start), read(*stop)
        self.set_presses(self._presses if first == self.content["start"] else ())
        self.content.update({"start": first, "stop": last})

    def set_presses(self, times: Sequence[float]) -> None:
        self._presses, self.content["reading"] = times, None

    def press(self) -> None:
        """Start it, or stop it. One that a key event has stopped starts again from zero."""
        now, presses = self.surface.instant.time, self._presses
        if self.phase == "finished" and self._start.kind == HAND:
            presses = [now]
        elif self.phase in ("running", "stopped"):
            presses = [*(time for time in presses if time <= now), now]
        self.set_presses(presses)

    def measure(self) -> None:
        log, triggers = self.surface.log, (self.content["start"], self.content["stop"])
        self._start, self._stop = (Trigger(each["kind"], each["number"]) for each in triggers)
        earlier, self._run = self._run, (log, log.scene.simulation.edition)
        if earlier and earlier[0] is not log:  # one that was running times the new run too
            goes_on = self.phase == "running" and self._start.kind == HAND
            self.set_presses([log.released] if goes_on else ())
        elif self._presses and earlier != self._run:  # an edit in the past discarded the rest
            self.set_presses([time for time in self._presses if time <= log.moments[-1].time])
        self._timed: list[KeyEvent] = []  # those that have started and stopped it
        self.phase, self.elapsed = self._timing()
        if self._presses:
            self.content["reading"] = None if self.phase == "running" else self.elapsed

    def _timing(self) -> tuple[StopwatchPhase, float | None]:
        log, has_come, switches = self.surface.log, self.surface.has_come, self._presses
        if not switches and self.content["reading"] is not None:
            return "finished", self.content["reading"]
        if self._start.kind != HAND:
            if not (log.is_whole and (begun := log.nth(*self._start)) and has_come(begun.time)):
                return "waiting", 0.0 if log.is_whole else None
            self._timed, switches = [begun], [begun.time, *switches]
        after = switches[0] if switches and self._start.kind != RELEASE else -math.inf
        ended = log.nth(*self._stop, after)
        ended = ended if ended and has_come(ended.time) else None
        end = (ended or self.surface.instant).time
        past = [time for time in switches if time <= end + SAME_TIME]
        laps = zip(past[::2], [*past[1::2], end], strict=False)
        elapsed = sum(max(stop - start, 0.0) for start, stop in laps)
        if len(past) % 2 == 0:
            return "stopped", elapsed
        self._timed += [ended] if ended else []
        return "finished" if ended else "running", elapsed

    def controls(self) -> StopwatchControls:
        kinds = [(HAND, tr("By hand")), *self.surface.log.names.items()]
        return {"phase": self.phase, "start": self._start, "stop": self._stop, "kinds": kinds}

    def draw(self, held: str | None) -> Iterator[Overlaid]:
        surface, log, elapsed = self.surface, self.surface.log, self.elapsed
        value = NO_READING if elapsed is None else verbatim("{value:.4f} s", value=elapsed)
        names = [log.name(*self._start)] if self._start.kind != HAND else []
        names += (log.name(each.kind, each.number) for each in self._timed[len(names) :])
        title: str = joined(" → ", names)
        if elapsed is None:
            title = self.words = tr("Restart to time this run.")
        elif self.phase == "waiting":
            self.words = tr("Stopwatch: waiting for {place}.", place=title)
        elif self.phase == "running":
            self.words = tr("Stopwatch: running, at {time}.", time=value)
        else:
            self.words = tr("Stopwatch: stopped at {time}.", time=value)
        self.add_handle("", tr("Stopwatch"), centre := self._centre(), RADIUS)
        timed = (surface.place(seen.spot) for each in self._timed for seen in each.sightings)
        yield shapes.marks("tool", map(pair, timed), "diamond", 5)
        yield from _dial(centre, surface.pixel, elapsed or 0.0)
        below = centre + 1j * (10 - RADIUS) * surface.pixel
        yield shapes.Card("tool", *pair(below), title, value, (), "below")

    def readings(self) -> list[Reading]:
        if not self.elapsed or (self._stop.kind != HAND and self.phase != "finished"):
            return []
        places = [(each.kind, each.number) for each in self._timed]
        return [Reading("stopwatch", round(self.elapsed, 4), places)]

    def _centre(self) -> complex:
        (left, bottom, right, top), place = self.surface.scene.view(), self.content["place"]
        at = complex(left + place["x"] * (right - left), bottom + place["y"] * (top - bottom))
        return self.surface.inside(at, MARGIN)

    def drag(self, part: str, to: complex) -> None:
        left, bottom, right, top = self.surface.scene.view()
        x, y = pair(self.surface.inside(to, MARGIN) - complex(left, bottom))
        self.content["place"] = {"x": x / (right - left), "y": y / (top - bottom)}

    def nudge(self, part: str, presses: complex) -> None:
        self.drag(part, self._centre() + NUDGE * self.surface.pixel * presses)


def _dial(centre: complex, pixel: float, elapsed: float) -> Iterator[Shape]:
    """The hand goes round once a second."""

    def radial(turns: float, *radii: float) -> list[tuple[float, float]]:
        return [pair(centre + 1j * cmath.rect(each * pixel, -math.tau * turns)) for each in radii]

    crown = -3, -3 + 5j, -7 + 5j, -7 + 10j, 7 + 10j, 7 + 5j, 3 + 5j, 3
    yield shapes.polygon("tool", (pair(centre + (at + (RADIUS - 1) * 1j) * pixel) for at in crown))
    yield shapes.circle("tool", *pair(centre), RADIUS * pixel)
    yield shapes.circle("dial", *pair(centre), (RADIUS - 4) * pixel)
    yield from (shapes.line("dial", radial(n / 10, RADIUS - 10, RADIUS - 7)) for n in range(10))
    yield shapes.line("tool", radial(elapsed, -4, RADIUS - 8), 2.5 * pixel)
    yield shapes.circle("tool", *pair(centre), 3 * pixel)
