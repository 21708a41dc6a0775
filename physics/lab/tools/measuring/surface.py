"""The picture that the instruments lie on, at one instant, and what they can be fastened to.

A point of the picture is a complex number, in metres. An anchor holds no reading: it is looked up
afresh in each frame.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from physics.book.instruments import Anchor, AtKeyEvent, OnBody
from physics.lab.playback.player import SAME_TIME
from physics.lab.tools.measuring.event_log import EventLog, Sighting, Spot
from physics.lab.tools.measuring.readings import BODY
from physics.language import tr, verbatim
from physics.scenes.instant import AnyInstant

EDGE = 16  # px inside the canvas, where a grip stays
SNAP = 16  # px
MOST_OFFERED = 150  # key events, the latest
FURTHEST = 4  # sizes of the view; a plane that is seen edge on would send a point to infinity
MOST_STEPS = 200
CLOSE = 1e-6  # px
DAMPING = 1e-4


class Surface:
    def __init__(self, log: EventLog, instant: AnyInstant, size: tuple[float, float]) -> None:
        """`size` is that of the canvas, in the pixels that shapes are given in."""
        self.log, self.scene, self.instant = log, log.scene, instant
        left, bottom, right, top = self.scene.view()
        self.pixel = max((right - left) / size[0], (top - bottom) / size[1])  # m
        self.middle = complex(left + right, bottom + top) / 2
        self.size = complex(*size) * self.pixel
        self.decimals = 3 if top - bottom > 1 else 4  # of a length in metres
        self.centres = self.scene.model.centres(instant.state)
        self._span = self.scene.trail_span(instant)

    # The picture

    def place(self, spot: Spot) -> complex:
        x, y, time = spot
        if time is None:
            return complex(*self.scene.project(x, y))
        return complex(*self.scene.trail_point(x, y, time, self.instant))

    def spot_under(self, point: complex) -> Spot:
        """The inverse of `place`, so that a scene in perspective gives true metres.

        Damped steps along x and y by turns also find the nearest spot of a plane seen edge on.
        """

        def miss(at: complex) -> complex:
            return (point - self.place(Spot(at.real, at.imag))) / self.pixel

        at = point
        for way in (self.pixel, self.pixel * 1j) * MOST_STEPS:
            if abs(off := miss(at)) < CLOSE:
                break
            slope = off - miss(at + way)
            trial = at + way * (off * slope.conjugate()).real / (abs(slope) ** 2 + DAMPING)
            if abs(trial - point) < FURTHEST * abs(self.size) and abs(miss(trial)) < abs(off):
                at = trial
        return Spot(at.real, at.imag)

    def is_spread(self, spot: Spot) -> bool:
        """Whether the trail shows it to one side of where it was."""
        return self.place(spot) != self.place(Spot(spot.x, spot.y))

    def has_run_off(self, spot: Spot) -> bool:
        """Whether a trail that is spread in time has no room left for it."""
        is_older = self._span and spot.time is not None and spot.time < self._span[0] - SAME_TIME
        return bool(is_older) and self.is_spread(spot)

    def inside(self, point: complex, margin: float = EDGE) -> complex:
        """The nearest point that is `margin` pixels inside the canvas."""
        reach = self.size / 2 - margin * self.pixel * (1 + 1j)
        low, high = self.middle - reach, self.middle + reach
        x, y = min(max(point.real, low.real), high.real), min(max(point.imag, low.imag), high.imag)
        return complex(x, y)

    def shows(self, spot: Spot) -> bool:
        return self.inside(point := self.place(spot), 0) == point

    # Anchors

    def has_come(self, time: float) -> bool:
        return time <= self.instant.time + SAME_TIME

    def _of_key_event(self, anchor: AtKeyEvent) -> Sighting | None:
        try:
            key_event = self.log.by_kind[anchor["kind"]][anchor["number"] - 1]
            return key_event.sightings[anchor.get("party", 0)]
        except IndexError:
            return None

    def sight(self, anchor: Anchor) -> Sighting | None:
        """None if the run has not come so far, or has no such body."""
        log, (time, state, *_) = self.log, self.instant
        if "kind" in anchor:
            seen = self._of_key_event(anchor)
        elif "age" in anchor:
            moment = log.moment_at(log.released + anchor["age"])
            seen = log.on_trail(anchor["body"], anchor["age"], moment) if moment else None
        else:
            seen = Sighting(anchor["body"], time, self.scene.simulation.now, [state])
        if seen and self.has_come(seen.time):
            return seen if seen.body < len(seen.moment.model.centres(seen.states[0])) else None
        return None

    def name_of(self, anchor: Anchor) -> str:
        scene, several = self.scene, len(self.centres) > 1
        if "kind" in anchor:
            name, seen = self.log.name(anchor["kind"], anchor["number"]), self._of_key_event(anchor)
            body = seen.body if seen else None
        elif "age" in anchor:
            name, body = tr("Trail"), anchor["body"]
        else:
            return scene.body_name(anchor["body"]) if several else scene.body_label
        if several and body is not None:
            return verbatim("{name} ({body})", name=name, body=scene.body_name(body))
        return name

    def places_of(self, anchor: Anchor) -> list[tuple[str, int]]:
        """Its body, if there are several, and its key event, if it has one."""
        seen = self.sight(anchor)
        places = [(BODY, seen.body + 1)] if seen and len(self.centres) > 1 else []
        return [*places, (anchor["kind"], anchor["number"])] if "kind" in anchor else places

    @cached_property
    def snaps(self) -> list[tuple[Anchor, Spot]]:
        """The key events in view, in order of time, and then the bodies."""
        past = (each for each in chain(*self.log.by_kind.values()) if self.has_come(each.time))
        spots: list[tuple[Anchor, Spot]] = [
            (AtKeyEvent(kind=each.kind, number=each.number, party=party), seen.rough_spot)
            for each in sorted(past, key=lambda each: each.time)[-MOST_OFFERED:]
            for party, seen in enumerate(each.sightings)
        ]
        for body, centre in enumerate(self.centres):
            spots.append((OnBody(body=body), Spot(centre.x, centre.y, self.instant.time)))
        return [
            (each, spot) for each, spot in spots if self.shows(spot) and not self.has_run_off(spot)
        ]

    def nearest(self, to: complex, snaps: Iterable[tuple[Anchor, Spot]]) -> Anchor | None:
        """Within reach. Of those on one pixel, the first."""
        reached = [(round(abs(to - self.place(spot)) / self.pixel), each) for each, spot in snaps]
        pixels, found = min(reached, key=lambda pair: pair[0], default=(SNAP + 1, None))
        return found if pixels <= SNAP else None
