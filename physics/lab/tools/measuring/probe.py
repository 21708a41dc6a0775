"""A probe that reads a body at any time of its trail."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from physics.book.instruments import PROBE, StoredProbe
from physics.lab.protocol.measuring import ProbeReading, ProbeValues
from physics.lab.tools.measuring import anchors, instrument
from physics.lab.tools.measuring.anchors import Anchor, AtKeyEvent, OnBody, OnTrail, Sighting
from physics.lab.tools.measuring.event_log import APEX, RELEASE, highest
from physics.lab.tools.measuring.instrument import GRIP_RADIUS, NO_READING, Instrument, Shown
from physics.lab.tools.measuring.readings import QUANTITIES, Reading
from physics.lab.tools.measuring.surface import Point, Spot, Surface
from physics.language import joined, tr, verbatim
from physics.models.base import TICKS_PER_SECOND
from physics.scenes import shapes
from physics.scenes.dashboard import signed
from physics.scenes.shapes import Overlaid

HANDLE = "probe"
GRIP = -26, -26  # px
PATH_TICKS = 20 * TICKS_PER_SECOND  # of motion, shared among the bodies, that a drag can reach
LEAST_PATH_TICKS = 3 * TICKS_PER_SECOND
PATH_LIFE = 0.2  # s of the run for which the paths are not looked for again
STRIDE = 4  # ticks between the points of a path, which also has one at each blow
SPACING = 3  # px, the least between them
OVERLAP = 2  # px; of passes that lie this near to each other, the nearest in time is taken
NUDGE = 0.01  # s
TIME_DECIMALS = 3  # a drag stops at a round time, so that the reading is of the time shown
ENERGY_UNITS = (1e3, "kJ"), (1.0, "J"), (1e-3, "mJ"), (1e-6, "µJ")


class _Pass(NamedTuple):
    body: int
    spot: Spot
    time: float  # s
    point: Point


def _paths(surface: Surface) -> list[list[_Pass]]:
    """Of each body, back from the present. They serve only to choose a time."""
    instant, model = surface.instant, surface.scene.model
    count = len(model.centres(instant.state))
    moving = (
        each
        for each in reversed(surface.event_log.moments)
        if each.time <= instant.time and (each.knots or not each.model.is_still(each.state))
    )
    known = [(instant.time, model, instant.state)] * (not model.is_still(instant.state))
    for moment in islice(moving, max(PATH_TICKS // max(count, 1), LEAST_PATH_TICKS)):
        if (moment.tick - moment.released) % STRIDE == 0:
            known.append((moment.time, moment.model, moment.state))
        known += [(time, moment.model, state) for time, state in moment.knots[-1:]]
    paths: list[list[_Pass]] = [[] for _ in range(count)]
    for time, model, state in known:
        for body, centre in enumerate(model.centres(state)[:count]):
            path, spot = paths[body], Spot(centre.x, centre.y, time)
            if surface.has_run_off(spot):
                return paths
            point = surface.place(spot)
            if not path or surface.pixels(path[-1].point, point) >= SPACING:
                path.append(_Pass(body, spot, time, point))
    return paths


class Probe(Instrument[ProbeReading, StoredProbe]):
    kind = PROBE

    def __init__(self, surface: Surface) -> None:
        """It starts on the first apex if that is in view, and otherwise rides on a body."""
        self._anchor: Anchor = AtKeyEvent(APEX, 1)
        if self._anchor not in anchors.snap_spots(surface):
            self._anchor = OnBody(
                min(highest(surface.scene.model, surface.instant.state), default=0)
            )
        left, bottom, right, top = surface.visible
        self._lying = Point((left + right) / 2, (bottom + top) / 2)  # while it has nothing to read
        self._paths: list[list[_Pass]] = []
        self._paths_key: object = None

    def stored(self) -> StoredProbe:
        return {"anchor": anchors.stored_fixing(self._anchor)}

    def restore(self, content: StoredProbe) -> None:
        self._anchor = anchors.read_fixing(content["anchor"])

    def _find_paths(self, surface: Surface) -> list[list[_Pass]]:
        instant, simulation = surface.instant, surface.scene.simulation
        age = instant.time // PATH_LIFE if instant.real_time else instant.time
        key = surface.event_log.run, simulation.edition, surface.pixel, age
        # The camera may have moved, or a trail that is spread in time.
        moved = any(path and surface.place(path[-1].spot) != path[-1].point for path in self._paths)
        if moved or key != self._paths_key:
            self._paths, self._paths_key = _paths(surface), key
        return self._paths

    def show(self, surface: Surface, held: str | None) -> Shown[ProbeReading]:
        seen, place = anchors.sight(surface, self._anchor), anchors.name_of(surface, self._anchor)
        point = self.point(surface, HANDLE)
        at = surface.inside(surface.beside(point, *GRIP))
        drawn: list[Overlaid] = []
        if held == HANDLE:
            drawn += [
                shapes.line("tool", [each.point for each in path], opacity=0.4)
                for path in self._find_paths(surface)
            ]
            drawn.append(anchors.snap_marks(surface))
        drawn += instrument.grip("tool", point, at, seen is not None)
        handles = [instrument.handle_at(surface, HANDLE, tr("Probe"), at, GRIP_RADIUS)]
        if seen is None:
            drawn.append(shapes.card("tool", *point, place, NO_READING, (), "above"))
            words = tr("Probe: waiting for {place}.", place=place)
            return Shown(drawn, handles, {"values": None, "words": words})
        values = _values(surface, seen)
        rows = list(_rows(surface, values))
        drawn.append(shapes.card("tool", *point, place, "", rows, "above"))
        listed = joined("; ", (verbatim("{label} {value}", label=a, value=b) for a, b in rows))
        words = tr("Probe at {place}: {readings}.", place=place, readings=listed)
        return Shown(drawn, handles, {"values": values, "words": words})

    def readings(self, surface: Surface) -> list[Reading]:
        if not (seen := anchors.sight(surface, self._anchor)):
            return []
        places, side = anchors.places_of(surface, self._anchor), ""
        if places and not isinstance(self._anchor, AtKeyEvent):
            # One of several bodies has a column for each stretch between its impacts.
            events = surface.event_log.key_events.values()
            own = (each for each in events if seen.body in each.bodies and each.time < seen.time)
            for latest in [each for each in own if each.kind not in (RELEASE, APEX)][-1:]:
                places, side = [*places, (latest.kind, latest.number)], "after"
        readings = [Reading("time", round(seen.time - surface.event_log.released, 4), places, side)]
        for quantity, values, decimals in _motion(surface, _values(surface, seen)):
            sides = ("before", "after") if len(values) > 1 else (side,)
            readings += (
                Reading(quantity, round(value, decimals) + 0.0, places, each)
                for value, each in zip(values, sides, strict=True)
            )
        return readings

    def point(self, surface: Surface, handle: str) -> Point:
        if seen := anchors.sight(surface, self._anchor):
            self._lying = surface.place(seen.spot)
        else:
            self._lying = surface.inside(self._lying)
        return self._lying

    def drag(self, surface: Surface, handle: str, to: Point) -> None:
        seen = anchors.sight(surface, self._anchor)
        was = seen.time if seen else surface.instant.time
        # Where key events lie on one another, as a pendulum's do, it keeps to the swing it is in.
        spots = sorted(
            anchors.snap_spots(surface).items(), key=lambda pair: abs((pair[1].time or 0) - was)
        )
        if anchor := anchors.nearest(surface, to, spots):
            self._anchor = anchor
            return
        feet = [foot for path in self._find_paths(surface) for foot in _feet(surface, path, to)]
        if feet:
            reach = min(pixels for pixels, _, _ in feet) + OVERLAP
            dips = (foot for foot in feet if foot.pixels <= reach)
            _, body, time = min(dips, key=lambda foot: abs(foot.time - was))
            self._go(surface, body, round(time, TIME_DECIMALS))

    def _go(self, surface: Surface, body: int, time: float) -> None:
        event_log = surface.event_log
        time = min(max(time, event_log.moments[0].time), surface.instant.time)
        self._anchor = OnTrail(body, time - event_log.released)

    def nudge(self, surface: Surface, handle: str, right: float, up: float) -> None:
        """Right and up are later."""
        seen = anchors.sight(surface, self._anchor) or anchors.sight(surface, OnBody(0))
        if seen:
            self._go(surface, seen.body, (round(seen.time / NUDGE) + right + up) * NUDGE)

    def jump(self, surface: Surface, handle: str, by: int) -> None:
        spots = anchors.snap_spots(surface)
        stops = list(spots)
        if isinstance(self._anchor, OnTrail):
            time = surface.event_log.released + self._anchor.age
            stops.insert(sum((spot.time or 0) < time for spot in spots.values()), self._anchor)
        if stops:
            self._anchor = anchors.neighbour(stops, self._anchor, by)


class _Foot(NamedTuple):
    pixels: float  # from the pointer
    body: int
    time: float  # s


def _feet(surface: Surface, path: list[_Pass], to: Point) -> Iterator[_Foot]:
    """The point nearest to `to` of each pass that the path makes by it."""
    target, points = complex(*to), [complex(*each.point) for each in path]
    feet = []
    for index in range(len(path) - 1):
        late, early, chord = path[index], path[index + 1], points[index + 1] - points[index]
        share = min(max(((target - points[index]) / chord).real, 0.0), 1.0) if chord else 0.0
        pixels = abs(points[index] + share * chord - target) / surface.pixel
        feet.append(_Foot(pixels, late.body, late.time + share * (early.time - late.time)))
    beyond = [_Foot(math.inf, 0, 0.0)]
    for later, foot, earlier in zip(beyond + feet, feet, feet[1:] + beyond, strict=False):
        if later.pixels >= foot.pixels <= earlier.pixels:
            yield foot


def _values(surface: Surface, seen: Sighting) -> ProbeValues:
    values: ProbeValues = {
        "time": seen.time,
        "x": seen.spot.x,
        "height": seen.spot.y,
        "vx": [centre.vx for centre in seen.centres],
        "vy": [centre.vy for centre in seen.centres],
        "spin": [centre.spin for centre in seen.centres],
        "speed": [math.hypot(centre.vx, centre.vy) for centre in seen.centres],
    }
    if surface.scene.shows("energy"):
        energies = [surface.scene.energies(seen.model, state) for state in seen.states]
        values["kinetic"] = [each.kinetic for each in energies]
        values["potential"] = energies[0].potential
    return values


def _motion(surface: Surface, values: ProbeValues) -> Iterator[tuple[str, Sequence[float], int]]:
    """Each quantity that suits the scene, with its values and their decimals."""
    model = surface.scene.model
    x, y = ([values["x"]], surface.decimals), ([values["height"]], surface.decimals)
    vx, vy, speed = (values["vx"], 3), (values["vy"], 3), (values["speed"], 3)
    if model.has_height:
        yield from (("height", *y), ("speed", *speed))
    elif any(centre.y or centre.vy for centre in model.centres(surface.instant.state)):
        yield from (("x", *x), ("y", *y), ("vx", *vx), ("vy", *vy), ("speed", *speed))
    else:
        yield from (("position", *x), ("velocity", *vx))
    if any(values["spin"]):
        yield "spin", values["spin"], 2


def _rows(surface: Surface, values: ProbeValues) -> Iterator[tuple[str, str]]:
    def shown(sides: Sequence[float], decimals: int, unit: str, size: float = 1.0) -> str:
        """A value that a blow changes is given before it and after it."""
        rounded = dict.fromkeys(round(side / size, decimals) for side in sides)
        numbers = joined(" → ", (signed(side, f".{decimals}f") for side in rounded))
        return verbatim("{numbers} {unit}", numbers=numbers, unit=unit)

    yield tr("Time"), shown([values["time"]], 4, "s")
    if released := surface.event_log.released:
        yield tr("Since release"), shown([values["time"] - released], 4, "s")
    model = surface.scene.model
    centres = model.centres(surface.instant.state)
    for name, sides, decimals in _motion(surface, values):
        yield QUANTITIES[name].label, shown(sides, decimals, QUANTITIES[name].unit)
    if "kinetic" not in values:
        return
    kinetic, potential = list(values["kinetic"]), values["potential"]
    # One unit serves the whole run, so that readings can be compared at a glance.
    scale = max(abs(surface.scene.simulation.initial_energy), *kinetic, abs(potential))
    size, unit = next((each for each in ENERGY_UNITS if scale >= each[0]), (1.0, "J"))
    labels = tr("Kinetic"), tr("Potential"), tr("Mechanical")
    if len(centres) > 1:
        # Translators: the energy of all of the balls together. Keep these short.
        labels = tr("Kinetic (all)"), tr("Potential (all)"), tr("Mechanical (all)")
    energies = kinetic, [potential], [each + potential for each in kinetic]
    for label, sides in zip(labels if model.has_height else labels[:1], energies, strict=False):
        yield label, shown(sides, 3, unit, size)
