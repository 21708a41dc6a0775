"""What has happened since the release: its moments, and its key events counted by kind."""

import math
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from physics.language import tr, verbatim
from physics.models.base import TICK, TICKS_PER_SECOND, AnyModel, Centre, Event, Step
from physics.scenes.base import AnyScene
from physics.simulation.apexes import apexes_between
from physics.simulation.stepping import AnyMoment
from physics.simulation.timeline import HISTORY_TICKS, KEPT_EVENTS

RELEASE, APEX = "release", "apex"
# Of each kind, so many are kept whole. Of those in between, only the times are.
KEPT_FIRST, KEPT_LATEST = 50, 500
KEPT_STATES = 8


@dataclass(frozen=True)
class KeyEvent:
    """The release, an apex or an event."""

    kind: str
    number: int  # from 1, among those of its kind
    time: float  # s
    moment: AnyMoment  # whose tick it lies in
    # At its time: one, or those on both sides of a blow. With none, the tick is solved again.
    states: tuple[object, ...]
    bodies: tuple[int, ...]

    @cached_property
    def rough_centres(self) -> list[Centre]:
        """Of its `bodies`: good enough to aim at, and found without solving anything."""
        centres = self.moment.model.centres(self.states[0] if self.states else self.moment.state)
        return [centres[body] for body in self.bodies if body < len(centres)]


def highest(model: AnyModel, state: object) -> tuple[int, ...]:
    """The bodies that no other is above. On a level track or table, that is all of them."""
    heights = [centre.y * model.has_height for centre in model.centres(state)]
    top = max(heights, default=0.0)
    return tuple(body for body, height in enumerate(heights) if height == top)


class Occurrence(NamedTuple):
    """What stays known of every key event."""

    kind: str
    number: int
    time: float  # s
    tick: int  # from which it is known


class EventLog:
    """It follows one scene's history, and takes back whatever an edit in the past has replaced."""

    def __init__(self, scene: AnyScene) -> None:
        self.scene = scene
        self.run = 0  # counts releases
        self.moments: deque[AnyMoment] = deque(maxlen=HISTORY_TICKS + 2)
        self.released = 0.0  # s
        self.is_whole = True  # whether it was followed from the release, so that its counts hold
        self.key_events: dict[tuple[str, int], KeyEvent] = {}
        self._solved: dict[float, tuple[AnyMoment, object]] = {}  # by time
        self._by_kind: dict[str, list[Occurrence]] = defaultdict(list)
        # For the stopwatch, each kind also has the events that count as it.
        self._by_trigger: dict[str, list[Occurrence]] = defaultdict(list)

    def name(self, kind: str, number: int) -> str:
        name = self.kinds().get(kind, kind)
        if kind == RELEASE or not self.is_whole:
            return name
        return verbatim("{name} {number}", name=name, number=number)

    def kinds(self) -> dict[str, str]:
        """With their names."""
        # Translators: nouns, for points of a run: where it starts, and a highest point of its path.
        named = {**dict(self.scene.event_names), RELEASE: tr("Release"), APEX: tr("Apex")}
        has_apexes = self.scene.model.has_height
        return {kind: name for kind, name in named.items() if has_apexes or kind != APEX}

    def nth(self, kind: str, count: int, after: float = -math.inf) -> Occurrence | None:
        """The `count`th that counts as a kind, from the release or `after` a time."""
        known = self._by_trigger[kind]
        index = count - 1 + bisect_right(known, after, key=lambda each: each.time)
        return known[index] if index < len(known) else None

    def moment_at(self, time: float) -> AnyMoment | None:
        """The one whose tick holds `time`."""
        index = int(time * TICKS_PER_SECOND + 1e-9) - self.moments[0].tick
        return self.moments[index] if 0 <= index < len(self.moments) else None

    def state_at(self, moment: AnyMoment, time: float) -> object:
        """Just after `moment`. A tick full of contacts is slow, so it is solved once."""
        if self._solved.get(time, (None,))[0] is not moment:
            self._solved = dict(list(self._solved.items())[-KEPT_STATES:])
            self._solved[time] = moment, moment.state_at(min(time - moment.time, TICK))
        return self._solved[time][1]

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
            for known in *self._by_kind.values(), *self._by_trigger.values():
                while known and known[-1].tick > moments[-1].tick:
                    self.key_events.pop(known.pop()[:2], None)

    def _begin(self) -> None:
        simulation = self.scene.simulation
        released, log = simulation.now.released, simulation.log
        first = simulation.moment(released)
        self.run += 1
        self.released = released / TICKS_PER_SECOND
        self.is_whole = first.tick == released and (
            len(log) < KEPT_EVENTS or log[0].tick <= released
        )
        for each in self.moments, self.key_events, self._by_kind, self._by_trigger:
            each.clear()
        self.moments.append(first)
        if first.tick == released:
            self._note(
                RELEASE, first.time, first, (first.state,), highest(first.model, first.state)
            )

    def _add(self, after: AnyMoment, events: Sequence[Event]) -> None:
        scene, before = self.scene, self.moments[-1]
        self.moments.append(after)
        for event in sorted(events, key=lambda event: event.time):
            if scene.is_notable(event, before.model, before.state):
                knots = [state for time, state in after.knots if time == event.time]
                moment = self.moment_at(min(event.time, before.time)) or before
                others = scene.also_counts_as(event, knots[-1] if knots else after.state)
                sides = (*knots[:1], *knots[1:][-1:])
                self._note(event.kind, event.time, moment, sides, event.bodies, others)
        is_moving = after.model.has_height and after.state is not before.state
        if is_moving and (centres := after.model.centres(after.state)):
            # Of several bodies, only the highest has apexes, and none amid their blows.
            several = len(centres) > 1
            if not (several and self._is_amid_events(after.time)):
                ends = after._replace(knots=()) if several else after
                body = highest(after.model, after.state)[0]
                for apex in apexes_between(before, ends, body):
                    self._note(APEX, apex.time, before, (apex.state,), (body,))

    def _is_amid_events(self, time: float) -> bool:
        events = (known for kind, known in self._by_kind.items() if kind not in (RELEASE, APEX))
        return any(known and time - known[-1].time < self.scene.event_gap for known in events)

    def _note(
        self,
        kind: str,
        time: float,
        moment: AnyMoment,
        states: tuple[object, ...],
        bodies: tuple[int, ...],
        other_kinds: Sequence[str] = (),
    ) -> None:
        known = self._by_kind[kind]
        if known and time - known[-1].time < self.scene.event_gap:
            return
        known.append(Occurrence(kind, len(known) + 1, time, self.moments[-1].tick))
        for each in kind, *other_kinds:
            self._by_trigger[each].append(known[-1])
        self.key_events[kind, len(known)] = KeyEvent(kind, len(known), time, moment, states, bodies)
        if (old := len(known) - KEPT_LATEST) > KEPT_FIRST:
            self.key_events.pop((kind, old), None)
