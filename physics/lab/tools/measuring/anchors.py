"""What a tool is fastened to. An anchor holds no reading: it is looked up afresh in each frame."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, fields, replace
from typing import Any, NamedTuple, TypeAlias, TypeVar

from physics.lab.playback.player import SAME_TIME
from physics.lab.tools.measuring.readings import BODY
from physics.lab.tools.measuring.surface import Point, Spot, Surface
from physics.language import tr, verbatim
from physics.models.base import AnyModel, Centre
from physics.scenes import shapes
from physics.scenes.shapes import Shape

T = TypeVar("T")

SNAP = 16  # px
MOST_OFFERED = 150  # key events, the latest


@dataclass(frozen=True)
class OnBody:
    body: int


@dataclass(frozen=True)
class AtKeyEvent:
    kind: str
    number: int
    party: int = 0  # which of the bodies that the event names


@dataclass(frozen=True)
class OnTrail:
    body: int
    age: float  # s since the release


@dataclass(frozen=True)
class OnLevel:
    """On the zero of height, or of potential energy. With no `x`, plumb with the other end."""

    of_energy: bool
    x: float | None = None  # m


Anchor: TypeAlias = OnBody | AtKeyEvent | OnTrail
Fixing: TypeAlias = Anchor | OnLevel | Spot


def stored_fixing(fixing: Fixing) -> Any:
    return {"x": fixing.x, "y": fixing.y} if isinstance(fixing, Spot) else asdict(fixing)


def read_fixing(content: Any) -> Any:
    """Each kind is told by the names of its fields."""
    for kind in OnBody, AtKeyEvent, OnTrail, OnLevel:
        if content.keys() <= {field.name for field in fields(kind)}:
            return kind(**content)
    return Spot(**content)


class Sighting(NamedTuple):
    """A body at one time. At a blow, `states` are those before it and after it."""

    time: float  # s
    model: AnyModel
    states: tuple[object, ...]
    body: int

    @property
    def centres(self) -> list[Centre]:
        return [self.model.centres(state)[self.body] for state in self.states]

    @property
    def spot(self) -> Spot:
        centre = self.centres[0]
        return Spot(centre.x, centre.y, self.time)


def sight(surface: Surface, anchor: Anchor) -> Sighting | None:
    """None if the run has not come so far, or has no such body."""
    event_log, instant = surface.event_log, surface.instant
    states: tuple[object, ...]
    match anchor:
        case OnBody(body):
            time, model, states = instant.time, surface.scene.model, (instant.state,)
        case OnTrail(body, age):
            time = event_log.released + age
            if time > instant.time + SAME_TIME or (moment := event_log.moment_at(time)) is None:
                return None
            model, states = moment.model, (event_log.state_at(moment, time),)
        case AtKeyEvent(kind, number, party):
            key_event = event_log.key_events.get((kind, number))
            if key_event is None or key_event.time > instant.time + SAME_TIME:
                return None
            if party >= len(key_event.bodies):
                return None
            time, moment, body = key_event.time, key_event.moment, key_event.bodies[party]
            model, states = moment.model, key_event.states or (event_log.state_at(moment, time),)
    return Sighting(time, model, states, body) if body < len(model.centres(states[0])) else None


def sightings(surface: Surface, event: AtKeyEvent) -> Iterator[Sighting]:
    """One for each body that the event names."""
    party = 0
    while seen := sight(surface, replace(event, party=party)):
        yield seen
        party += 1


def name_of(surface: Surface, anchor: Anchor) -> str:
    scene, event_log = surface.scene, surface.event_log
    several = len(scene.model.centres(surface.instant.state)) > 1
    if isinstance(anchor, OnBody):
        return scene.body_name(anchor.body) if several else scene.body_label
    name: str
    if isinstance(anchor, OnTrail):
        name, bodies = tr("Trail"), [anchor.body]
    else:
        name = event_log.name(anchor.kind, anchor.number)
        key_event = event_log.key_events.get((anchor.kind, anchor.number))
        bodies = list(key_event.bodies[anchor.party :]) if key_event else []
    if several and bodies:
        return verbatim("{name} ({body})", name=name, body=scene.body_name(bodies[0]))
    return name


def places_of(surface: Surface, anchor: Anchor) -> list[tuple[str, int]]:
    """Its body, if there are several, and its key event, if it has one."""
    seen = sight(surface, anchor)
    places = [(BODY, seen.body + 1)] if seen and len(seen.model.centres(seen.states[0])) > 1 else []
    return [*places, (anchor.kind, anchor.number)] if isinstance(anchor, AtKeyEvent) else places


def snap_spots(surface: Surface) -> dict[Anchor, Spot]:
    """The key events in view, in order of time, and then the bodies."""
    now = surface.instant.time
    past = [each for each in surface.event_log.key_events.values() if each.time <= now + SAME_TIME]
    spots: dict[Anchor, Spot] = {
        AtKeyEvent(each.kind, each.number, party): Spot(centre.x, centre.y, each.time)
        for each in sorted(past, key=lambda each: each.time)[-MOST_OFFERED:]
        for party, centre in enumerate(each.rough_centres)
    }
    for body, centre in enumerate(surface.scene.model.centres(surface.instant.state)):
        spots[OnBody(body)] = Spot(centre.x, centre.y, now)
    return {
        anchor: spot
        for anchor, spot in spots.items()
        if not surface.has_run_off(spot) and surface.shows(surface.place(spot))
    }


def snap_marks(surface: Surface) -> Shape:
    """Shown while a tool is held."""
    return shapes.marks("tool", map(surface.place, snap_spots(surface).values()), "ring", 4)


def nearest(surface: Surface, to: Point, spots: Iterable[tuple[Anchor, Spot]]) -> Anchor | None:
    """Within reach. Of those on one pixel, the first."""
    reached = [(round(surface.pixels(to, surface.place(spot))), each) for each, spot in spots]
    pixels, found = min(reached, key=lambda pair: pair[0], default=(SNAP + 1, None))
    return found if pixels <= SNAP else None


def neighbour(stops: Sequence[T], present: object, by: int) -> T:
    """The next stop or the one before, going round."""
    for index, stop in enumerate(stops):
        if stop == present:
            return stops[(index + by) % len(stops)]
    return stops[0 if by > 0 else -1]
