"""What a tool is fastened to. An anchor holds no reading: it is looked up afresh in each frame."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, NamedTuple, TypeAlias, TypeVar

from physics.lab.playback.player import SAME_TIME
from physics.lab.tools.measuring.event_log import leading
from physics.lab.tools.measuring.surface import Point, Spot, Surface
from physics.language import tr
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
        if content.keys() == {field.name for field in fields(kind)}:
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
        x, y, _, _ = self.centres[0]
        return Spot(x, y, self.time)


def sight(surface: Surface, anchor: Anchor) -> Sighting | None:
    """None if the run has not come so far, or has no such body."""
    event_log, instant = surface.event_log, surface.instant
    body: int | None
    match anchor:
        case OnBody(body):
            time, model, states = instant.time, surface.scene.model, (instant.state,)
        case OnTrail(body, age):
            time = event_log.released + age
            if time > instant.time + SAME_TIME or (moment := event_log.moment_at(time)) is None:
                return None
            model, states = moment.model, (event_log.state_at(moment, time),)
        case AtKeyEvent(kind, number):
            key_event = event_log.key_events.get((kind, number))
            if key_event is None or key_event.time > instant.time + SAME_TIME:
                return None
            time, moment = key_event.time, key_event.moment
            first, *rest = key_event.states or [event_log.state_at(moment, time)]
            model, body = moment.model, leading(moment.model, first, kind)
            return None if body is None else Sighting(time, model, (first, *rest), body)
    return Sighting(time, model, states, body) if body < len(model.centres(states[0])) else None


def name_of(surface: Surface, anchor: Anchor) -> str:
    if isinstance(anchor, AtKeyEvent):
        return surface.event_log.name(anchor.kind, anchor.number)
    several = len(surface.scene.model.centres(surface.instant.state)) > 1
    if isinstance(anchor, OnBody):
        return tr("Ball {number}", number=anchor.body + 1) if several else surface.scene.body_label
    return tr("Trail of ball {number}", number=anchor.body + 1) if several else tr("Trail")


def snap_spots(surface: Surface) -> dict[Anchor, Spot]:
    """The key events in view, in order of time, and then the bodies."""
    now = surface.instant.time
    past = [each for each in surface.event_log.key_events.values() if each.time <= now + SAME_TIME]
    spots: dict[Anchor, Spot] = {
        AtKeyEvent(each.kind, each.number): Spot(centre.x, centre.y, each.time)
        for each in sorted(past, key=lambda each: each.time)[-MOST_OFFERED:]
        if (centre := each.rough_centre)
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
