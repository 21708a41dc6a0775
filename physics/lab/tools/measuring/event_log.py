"""What has happened since the release: its moments, and its key events counted by kind."""

from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile

from physics.language import tr, verbatim
from physics.models.base import TICKS_PER_SECOND, AnyModel, Centre, Event, Step
from physics.scenes.base import AnyScene
from physics.simulation.apexes import apexes_between
from physics.simulation.stepping import AnyMoment
from physics.simulation.timeline import HISTORY_TICKS, KEPT_EVENTS

RELEASE, APEX = "release", "apex"
# Of each kind, so many are kept whole. Of those in between, only the times are.
KEPT_FIRST, KEPT_LATEST = 50, 500


@dataclass(frozen=True)
class KeyEvent:
    """The release, an apex or an event."""

    kind: str
    number: int  # from 1, among those of its kind
    time: float  # s
    moment: AnyMoment  # whose tick it lies in
    # At its time: one, or those on both sides of a blow. With none, the tick is solved again.
    states: tuple[object, ...]

    @cached_property
    def rough_centre(self) -> Centre | None:
        """Good enough to aim at, and found without solving anything."""
        model, state = self.moment.model, self.states[0] if self.states else self.moment.state
        body = leading(model, state, self.kind)
        return None if body is None else model.centres(state)[body]


def highest(centres: Sequence[Centre]) -> int:
    return max(range(len(centres)), key=lambda body: centres[body].y)


def leading(model: AnyModel, state: object, kind: str) -> int | None:
    """The body that a key event is of: the fastest at an event, and otherwise the highest."""
    centres = model.centres(state)
    if not centres:
        return None
    if kind in (RELEASE, APEX):
        return highest(centres)
    return max(range(len(centres)), key=lambda body: centres[body].vx ** 2 + centres[body].vy ** 2)


class EventLog:
    """It follows one scene's history, and takes back whatever an edit in the past has replaced."""

    def __init__(self, scene: AnyScene) -> None:
        self.scene = scene
        self.run = 0  # counts releases
        self.moments: deque[AnyMoment] = deque(maxlen=HISTORY_TICKS + 2)
        self.released = 0.0  # s
        self.is_whole = True  # whether it was followed from the release, so that its counts hold
        self.key_events: dict[tuple[str, int], KeyEvent] = {}
        self._times: dict[str, list[float]] = defaultdict(list)
        self._ticks: dict[str, list[int]] = defaultdict(list)  # from which each is known

    def name(self, kind: str, number: int) -> str:
        name = self.kinds().get(kind, kind)
        if kind == RELEASE or not self.is_whole:
            return name
        return verbatim("{name} {number}", name=name, number=number)

    def kinds(self) -> dict[str, str]:
        """With their names. A scene that declares none is offered the events that it has had."""
        events = dict(self.scene.event_names) or {kind: kind for kind in self._times}
        # Translators: nouns, for points of a run: where it starts, and a highest point of its path.
        return {**events, RELEASE: tr("Release"), APEX: tr("Apex")}

    def nth(self, kind: str, count: int, after: float | None = None) -> tuple[int, float] | None:
        """The number and time of the `count`th of a kind, from the release or `after` a time."""
        times = self._times.get(kind, ())
        index = count - 1 + (0 if after is None else bisect_right(times, after))
        return (index + 1, times[index]) if index < len(times) else None

    def moment_at(self, time: float) -> AnyMoment | None:
        """The one whose tick holds `time`."""
        index = int(time * TICKS_PER_SECOND + 1e-9) - self.moments[0].tick
        return self.moments[index] if 0 <= index < len(self.moments) else None

    def follow(self, ahead: Step[object] | None) -> None:
        """Catch up with the present, and with the step `ahead` if the picture is inside that."""
        simulation = self.scene.simulation
        now, latest = simulation.now, simulation.latest
        self._take_back()
        if not self.moments or self.moments[0].released != now.released:
            self._begin()
        seen, until = self.moments[-1].tick, now.tick + bool(ahead)
        events = defaultdict(list)
        for _, tick, event in takewhile(lambda entry: entry.tick > seen, reversed(simulation.log)):
            events[tick].append(event)
        for tick in range(seen + 1, min(until, latest.tick) + 1):
            self._add(simulation.moment(tick), events.get(tick, ()))
        if ahead and self.moments[-1].tick < until:
            self._add(latest.after(ahead), ahead.events)

    def _take_back(self) -> None:
        simulation, moments = self.scene.simulation, self.moments
        followed = len(moments)
        while moments and simulation.moment(moments[-1].tick) is not moments[-1]:
            moments.pop()
        if moments and len(moments) < followed:
            last = moments[-1].tick
            for kind, ticks in self._ticks.items():
                while ticks and ticks[-1] > last:
                    self.key_events.pop((kind, len(ticks)), None)
                    ticks.pop()
                del self._times[kind][len(ticks) :]

    def _begin(self) -> None:
        simulation = self.scene.simulation
        released, log = simulation.now.released, simulation.log
        first = simulation.moment(released)
        self.run += 1
        self.released = released / TICKS_PER_SECOND
        self.is_whole = first.tick == released and (
            len(log) < KEPT_EVENTS or log[0].tick <= released
        )
        for each in self.moments, self.key_events, self._times, self._ticks:
            each.clear()
        self.moments.append(first)
        if first.tick == released:
            self._note(RELEASE, first.time, first, (first.state,))

    def _add(self, after: AnyMoment, events: Sequence[Event]) -> None:
        scene, before = self.scene, self.moments[-1]
        self.moments.append(after)
        for event in sorted(events, key=lambda event: event.time):
            if scene.is_notable(event, before.model, before.state):
                knots = [state for time, state in after.knots if time == event.time]
                moment = self.moment_at(min(event.time, before.time)) or before
                self._note(event.kind, event.time, moment, (*knots[:1], *knots[1:][-1:]))
        if after.state is not before.state and (centres := after.model.centres(after.state)):
            # Of several bodies, only the highest has apexes, and none amid their blows.
            several = len(centres) > 1
            if not (several and self._is_amid_events(after.time)):
                ends = after._replace(knots=()) if several else after
                for apex in apexes_between(before, ends, highest(centres)):
                    self._note(APEX, apex.time, before, (apex.state,))

    def _is_amid_events(self, time: float) -> bool:
        events = (times for kind, times in self._times.items() if kind not in (RELEASE, APEX))
        return any(times and time - times[-1] < self.scene.event_gap for times in events)

    def _note(self, kind: str, time: float, moment: AnyMoment, states: tuple[object, ...]) -> None:
        times = self._times[kind]
        if times and time - times[-1] < self.scene.event_gap:
            return
        times.append(time)
        self._ticks[kind].append(self.moments[-1].tick)
        self.key_events[kind, len(times)] = KeyEvent(kind, len(times), time, moment, states)
        if (old := len(times) - KEPT_LATEST) > KEPT_FIRST:
            self.key_events.pop((kind, old), None)
