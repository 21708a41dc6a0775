"""A probe that reads a body at any time of its trail."""

import math
from collections.abc import Iterator, Sequence
from itertools import chain, islice, pairwise
from typing import TypeAlias

from physics.book.instruments import PROBE, Anchor, AtKeyEvent, OnBody, OnTrail
from physics.lab.tools.measuring.event_log import APEX, RELEASE, Sighting, Spot, highest
from physics.lab.tools.measuring.instrument import NO_READING, Instrument, neighbour
from physics.lab.tools.measuring.readings import QUANTITIES, Reading
from physics.lab.tools.measuring.surface import Surface
from physics.language import joined, tr, verbatim
from physics.models.base import TICKS_PER_SECOND
from physics.scenes import shapes
from physics.scenes.dashboard import signed
from physics.scenes.shapes import Overlaid, pair

GRIP = -26 - 26j  # px
PATH_TICKS = 20 * TICKS_PER_SECOND  # of motion, shared among the bodies, that a drag can reach
LEAST_PATH_TICKS = 3 * TICKS_PER_SECOND
PATH_LIFE = 0.2  # s of the run for which the paths are not looked for again
STRIDE = 4  # ticks between the points of a path, which also has one at each blow
SPACING = 3  # px, the least between them
# Where passes overlap, a drag keeps to its own: one that is Δt away in time counts as further by
# OVERLAP Δt / (Δt + NEAR_TIME).
OVERLAP, NEAR_TIME = 4, 0.5  # px, s
NUDGE = 0.01  # s
TIME_DECIMALS = 3  # a drag stops at a round time, so that the reading is of the time shown
DECIMALS = {"m/s": 3, "rad/s": 2}  # those of a length depend on the view

Path: TypeAlias = list[tuple[complex, float]]  # points of the picture, with their times in s


def _paths(surface: Surface) -> list[Path]:
    """Of each body, back from the present. They serve only to choose a time."""
    instant, model, count = surface.instant, surface.scene.model, len(surface.centres)
    moving = (
        each
        for each in reversed(surface.log.moments)
        if each.time <= instant.time and (each.knots or not each.model.is_still(each.state))
    )
    known = [(instant.time, model, instant.state)] * (not model.is_still(instant.state))
    for moment in islice(moving, max(PATH_TICKS // max(count, 1), LEAST_PATH_TICKS)):
        if (moment.tick - moment.released) % STRIDE == 0:
            known.append((moment.time, moment.model, moment.state))
        known += [(time, moment.model, state) for time, state in moment.knots[-1:]]
    paths: list[Path] = [[] for _ in range(count)]
    for time, model, state in known:
        for path, centre in zip(paths, model.centres(state), strict=False):
            if surface.has_run_off(spot := Spot(centre.x, centre.y, time)):
                return paths
            point = surface.place(spot)
            if not path or abs(path[-1][0] - point) >= SPACING * surface.pixel:
                path.append((point, time))
    return paths


class Probe(Instrument):
    kind = PROBE
    content: dict[str, Anchor]
    _point: complex | None = None  # it stays there while it has nothing to read
    _paths_key: object = None

    def fresh(self) -> dict[str, Anchor]:
        """It starts on the first apex if that is in view, and otherwise rides on a body."""
        surface, apex = self.surface, AtKeyEvent(kind=APEX, number=1, party=0)
        body = min(highest(surface.scene.model, surface.instant.state), default=0)
        return {
            "anchor": apex if any(apex in each for each in surface.snaps) else OnBody(body=body)
        }

    def measure(self) -> None:
        self.seen = self.surface.sight(self.content["anchor"])

    def _find_paths(self) -> list[Path]:
        surface, log, instant = self.surface, self.surface.log, self.surface.instant
        age = instant.time // PATH_LIFE if instant.real_time else instant.time
        # Any one point tells whether the camera has moved, or a trail that is spread in time.
        landmark = surface.place(Spot(0.1, 0.1, log.released))
        if self._paths_key != (
            key := (log, log.scene.simulation.edition, surface.pixel, age, landmark)
        ):
            self._paths, self._paths_key = _paths(surface), key
        return self._paths

    def draw(self, held: str | None) -> Iterator[Overlaid]:
        surface, seen = self.surface, self.seen
        point = surface.place(seen.spot) if seen else surface.inside(self._point or surface.middle)
        self._point, place = point, surface.name_of(self.content["anchor"])
        if held is not None:
            for path in self._find_paths():
                yield shapes.line("tool", (pair(each) for each, _ in path), opacity=0.4)
            yield self.snap_marks()
        yield from self.grip("tool", "", tr("Probe"), point, GRIP, bool(seen))
        rows = [*self._rows(seen)] if seen else []
        yield shapes.Card("tool", *pair(point), place, "" if seen else NO_READING, rows, "above")
        if seen:
            listed = joined("; ", (verbatim("{label} {value}", label=a, value=b) for a, b in rows))
            self.words = tr("Probe at {place}: {readings}.", place=place, readings=listed)
        else:
            self.words = tr("Probe: waiting for {place}.", place=place)

    def motion(self, seen: Sighting) -> dict[str, Sequence[float]]:
        """The quantities that suit the scene. At a blow, a velocity is that before and after it."""
        x, y, vx, vy, spin = zip(*seen.centres, strict=True)
        speed, spinning = [*map(math.hypot, vx, vy)], {"spin": spin} if any(spin) else {}
        if self.surface.scene.model.has_height:
            return {"height": y[:1], "speed": speed, **spinning}
        if any(centre.y or centre.vy for centre in self.surface.centres):
            return {"x": x[:1], "y": y[:1], "vx": vx, "vy": vy, "speed": speed, **spinning}
        return {"position": x[:1], "velocity": vx, **spinning}

    def _rows(self, seen: Sighting) -> Iterator[tuple[str, str]]:
        surface, scene = self.surface, self.surface.scene
        yield tr("Time"), _shown([seen.time], 4, "s")
        if released := surface.log.released:
            yield tr("Since release"), _shown([seen.time - released], 4, "s")
        for name, sides in self.motion(seen).items():
            label, _, unit = QUANTITIES[name]
            yield label, _shown(sides, DECIMALS.get(unit, surface.decimals), unit)
        if not scene.shows("energy"):
            return
        energies = [scene.energies(seen.moment.model, state) for state in seen.states]
        kinetic, potential = [each.kinetic for each in energies], energies[0].potential
        # The same decimals serve the whole run, so that readings can be compared at a glance.
        scale = max(abs(scene.simulation.initial_energy), *kinetic, abs(potential))
        decimals = 3 - math.floor(math.log10(scale)) if 1e-9 < scale < 1 else 3
        labels = tr("Kinetic"), tr("Potential"), tr("Mechanical")
        if len(surface.centres) > 1:
            # Translators: the energy of all of the balls together. Keep these short.
            labels = tr("Kinetic (all)"), tr("Potential (all)"), tr("Mechanical (all)")
        joules = kinetic, [potential], [each + potential for each in kinetic]
        for label, sides in zip(labels, joules, strict=True):
            if sides is kinetic or scene.model.has_height:
                yield label, _shown(sides, decimals, "J")

    def readings(self) -> list[Reading]:
        if not (seen := self.seen):
            return []
        surface, anchor = self.surface, self.content["anchor"]
        places, side = surface.places_of(anchor), ""
        if places and "kind" not in anchor:
            # One of several bodies has a column for each stretch between its impacts.
            impacts = [
                (each.time, each.kind, each.number)
                for each in chain(*surface.log.by_kind.values())
                if each.kind not in (RELEASE, APEX) and each.time < seen.time
                if any(party.body == seen.body for party in each.sightings)
            ]
            if impacts:
                places, side = [*places, max(impacts)[1:]], "after"
        readings = [Reading("time", round(seen.time - surface.log.released, 4), places, side)]
        for name, values in self.motion(seen).items():
            decimals = DECIMALS.get(QUANTITIES[name].unit, surface.decimals)
            for value, each in zip(
                values, ("before", "after") if values[1:] else [side], strict=True
            ):
                readings.append(Reading(name, round(value, decimals) + 0.0, places, each))
        return readings

    def drag(self, part: str, to: complex) -> None:
        surface, was = self.surface, (self.seen or self.surface.instant).time
        to = surface.inside(to - GRIP * surface.pixel, 0)
        # Where key events lie on one another, as a pendulum's do, it keeps to the swing it is in.
        snaps = sorted(surface.snaps, key=lambda snap: abs((snap[1].time or 0) - was))
        if anchor := surface.nearest(to, snaps):
            self.content["anchor"] = anchor
            return
        feet = []  # the point nearest to the pointer, of each piece of each path
        for body, path in enumerate(self._find_paths()):
            for (start, late), (end, early) in pairwise(path):
                share = min(max(((to - start) / (end - start)).real, 0.0), 1.0)
                time = late + share * (early - late)
                pixels = abs(start + share * (end - start) - to) / surface.pixel
                pixels += OVERLAP * abs(time - was) / (abs(time - was) + NEAR_TIME)
                feet.append((pixels, body, round(time, TIME_DECIMALS)))
        if feet:
            self._go(*min(feet)[1:])

    def _go(self, body: int, time: float) -> None:
        log = self.surface.log
        time = min(max(time, log.moments[0].time), self.surface.instant.time)
        self.content["anchor"] = OnTrail(body=body, age=time - log.released)

    def nudge(self, part: str, presses: complex) -> None:
        """Right and up are later."""
        if seen := self.seen or self.surface.sight(OnBody(body=0)):
            self._go(seen.body, (round(seen.time / NUDGE) + presses.real + presses.imag) * NUDGE)

    def jump(self, part: str, by: int) -> None:
        snaps, present = self.surface.snaps, self.content["anchor"]
        stops = [anchor for anchor, _ in snaps]
        if "age" in present:
            time = self.surface.log.released + present["age"]
            stops.insert(sum((spot.time or 0) < time for _, spot in snaps), present)
        self.content["anchor"] = neighbour(stops, present, by)


def _shown(sides: Sequence[float], decimals: int, unit: str) -> str:
    """A value that a blow changes is given before it and after it."""
    rounded = dict.fromkeys(round(side, decimals) for side in sides)
    numbers = joined(" → ", (signed(side, f".{decimals}f") for side in rounded))
    return verbatim("{numbers} {unit}", numbers=numbers, unit=unit)
