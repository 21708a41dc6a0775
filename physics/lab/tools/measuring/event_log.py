"""What has happened since one release: its moments, and its key events counted by kind."""

import math
from bisect import bisect_right
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from physics.language import tr, verbatim
from physics.models.base import TICK, TICKS_PER_SECOND, AnyModel, Centre, Event, Step
from physics.scenes.base import AnyScene
from physics.scenes.memo import Memo
from physics.simulation.apexes import apexes_between
from physics.simulation.stepping import AnyMoment
from physics.simulation.timeline import HISTORY_TICKS, KEPT_EVENTS

RELEASE, APEX = "release", "apex"
# Of each kind, so many keep their sightings. Of those in between, only the times are kept.
KEPT_FIRST, KEPT_LATEST = 50, 500


class Spot(NamedTuple):
    """In the plane of the motion, in metres. With a `time`, it is a point of the trail."""

    x: float
    y: float
    time: float | None = None  # s


@dataclass(frozen=True)
class Sighting:
    """A body at one time."""

    body: int
    time: float  # s
    moment: AnyMoment  # whose tick it lies in
    known: Sequence[object] = ()  # the state at that time, or those on both sides of a blow

    @cached_property
    def states(self) -> Sequence[object]:
        """A tick full of contacts is slow, so it is solved again only on demand, and once."""
        return self.known or [self.moment.state_at(min(self.time - self.moment.time, TICK))]

    @cached_property
    def centres(self) -> list[Centre]:
        return [self.moment.model.centres(state)[self.body] for state in self.states]

    @property
    def spot(self) -> Spot:
        return Spot(self.centres[0].x, self.centres[0].y, self.time)

    @cached_property
    def rough_spot(self) -> Spot:
        """Good enough to aim at, and found without solving anything."""
        return replace(self, known=self.known or [self.moment.state]).spot


class KeyEvent(NamedTuple):
    """The release, an apex or an event."""

    time: float  # s
    kind: str
    number: int  # from 1, among those of its kind
    tick: int  # from which it is known
    sightings: list[Sighting]  # one for each body that it names


def highest(model: AnyModel, state: object) -> list[int]:
    """The bodies that no other is above. On a level track or table, that is all of them."""
    heights = [centre.y * model.has_height for centre in model.centres(state)]
    return [body for body, height in enumerate(heights) if height == max(heights)]


class EventLog:
    """It follows a scene's history, and takes back whatever an edit in the past has replaced."""

    def __init__(self, scene: AnyScene) -> None:
        released, log = scene.simulation.now.released, scene.simulation.log
        first = scene.simulation.moment(released)
        self.scene = scene
        self.moments = deque([first], maxlen=HISTORY_TICKS + 2)
        self.released = released / TICKS_PER_SECOND  # s
        # Whether it is followed from the release, so that its counts hold.
        self.is_whole = first.tick == released and (
            len(log) < KEPT_EVENTS or log[0].tick <= released
        )
        # Translators: nouns, for points of a run: where it starts, and a highest point of its path.
        self.names = {RELEASE: tr("Release"), **dict(scene.event_names), APEX: tr("Apex")}
        if not scene.model.has_height:
            del self.names[APEX]
        self.by_kind: dict[str, list[KeyEvent]] = defaultdict(list)
        # For the stopwatch, each kind also has the events that count as it.
        self._by_trigger: dict[str, list[KeyEvent]] = defaultdict(list)
        self.on_trail = Memo(lambda body, age, at: Sighting(body, self.released + age, at))
        if first.tick == released:
            self._note([RELEASE], first.time, first, highest(first.model, first.state))

    def name(self, kind: str, number: int) -> str:
        name = self.names.get(kind, kind)
        is_numbered = self.is_whole and kind != RELEASE
        return verbatim("{name} {number}", name=name, number=number) if is_numbered else name

    def nth(self, kind: str, count: int, after: float = -math.inf) -> KeyEvent | None:
        """The `count`th that counts as a kind, from the release or `after` a time."""
        known = self._by_trigger[kind]
        index = count - 1 + bisect_right(known, after, key=lambda each: each.time)
        return known[index] if index < len(known) else None

    def moment_at(self, time: float) -> AnyMoment | None:
        """The one whose tick holds `time`."""
        index = int(time * TICKS_PER_SECOND + 1e-9) - self.moments[0].tick
        return self.moments[index] if 0 <= index < len(self.moments) else None

    def followed(self, ahead: Step[object] | None) -> "EventLog":
        """Up to the present, and the step `ahead` if the picture is inside that. Another release
        has another log."""
        simulation, moments = self.scene.simulation, self.moments
        now, latest = simulation.now, simulation.latest
        while moments and simulation.moment(moments[-1].tick) is not moments[-1]:
            moments.pop()
        if not moments or moments[0].released != now.released:
            return EventLog(self.scene).followed(ahead)
        seen, until = moments[-1].tick, now.tick + bool(ahead)
        for known in *self.by_kind.values(), *self._by_trigger.values():
            while known and known[-1].tick > seen:
                known.pop()
        events = defaultdict(list)
        for tick, event in takewhile(lambda entry: entry.tick > seen, reversed(simulation.log)):
            events[tick].append(event)
        for tick in range(seen + 1, min(until, latest.tick) + 1):
            self._add(simulation.moment(tick), events.get(tick, ()))
        if ahead and moments[-1].tick < until:
            self._add(latest.after(ahead), ahead.events)
        return self

    def _add(self, after: AnyMoment, events: Iterable[Event]) -> None:
        scene, before = self.scene, self.moments[-1]
        self.moments.append(after)
        for event in sorted(events, key=lambda event: event.time):
            if scene.is_notable(event, before.model, before.state):
                knots = [state for time, state in after.knots if time == event.time]
                moment = self.moment_at(min(event.time, before.time)) or before
                others = scene.also_counts_as(event, knots[-1] if knots else after.state)
                sides = knots[:1] + knots[1:][-1:]
                self._note([event.kind, *others], event.time, moment, event.bodies, sides)
        is_moving = after.model.has_height and after.state is not before.state
        if is_moving and (centres := after.model.centres(after.state)):
            # Of several bodies, only the highest has apexes, and none amid their blows.
            if len(centres) > 1:
                if any(self._is_amid(kind, after.time) for kind, _ in scene.event_names):
                    return
                after = after._replace(knots=())
            body = highest(after.model, after.state)[0]
            for apex in apexes_between(before, after, body):
                self._note([APEX], apex.time, before, [body], [apex.state])

    def _is_amid(self, kind: str, time: float) -> bool:
        return any(time - each.time < self.scene.event_gap for each in self.by_kind[kind][-1:])

    def _note(
        self,
        kinds: list[str],
        time: float,
        moment: AnyMoment,
        bodies: Iterable[int],
        states: Sequence[object] = (),
    ) -> None:
        """`kinds` are its own, and then any others that it counts as."""
        if self._is_amid(kinds[0], time):
            return
        known = self.by_kind[kinds[0]]
        sightings = [Sighting(body, time, moment, states) for body in bodies]
        known.append(KeyEvent(time, kinds[0], len(known) + 1, self.moments[-1].tick, sightings))
        for kind in kinds:
            self._by_trigger[kind].append(known[-1])
        if len(known) > KEPT_FIRST + KEPT_LATEST:
            known[-1 - KEPT_LATEST].sightings.clear()
