"""A tape between two points of the plane of the motion."""

import math

from physics.book.instruments import TAPE, StoredTape
from physics.lab.protocol.measuring import TapeReading
from physics.lab.tools.measuring import anchors, instrument
from physics.lab.tools.measuring.anchors import Anchor, AtKeyEvent, Fixing, OnBody, OnLevel
from physics.lab.tools.measuring.event_log import RELEASE
from physics.lab.tools.measuring.instrument import GRIP_RADIUS, NO_READING, Instrument, Shown
from physics.lab.tools.measuring.readings import LEVEL, Reading
from physics.lab.tools.measuring.surface import Point, Spot, Surface
from physics.language import tr, verbatim
from physics.scenes import shapes
from physics.scenes.shapes import Overlaid, Shape, round_step_above

START, END, WHOLE = "tape-start", "tape-end", "tape"
# In pixels.
GRIPS = {START: (30, -12), END: (30, 12)}
HALF_WIDTH = 5
LEAST_TICK_GAP = 7
LEVEL_SNAP = 9  # to a level, or to straight above or beside the other end
SHORTEST_WITH_MIDDLE = 80  # a shorter tape has no room for a handle between its ends
CARD_CLEARANCE = 70
NUDGE = 2


def _levels(surface: Surface) -> dict[bool, float]:
    if not surface.scene.model.has_height:
        return {}
    zero = surface.scene.zero_line()
    return {False: 0.0, True: zero.height} if zero and zero.height else {False: 0.0}


def _name(surface: Surface, fixing: Fixing) -> str:
    if isinstance(fixing, OnLevel):
        if not surface.scene.model.has_height:
            return "y = 0"
        is_apart = fixing.of_energy and True in _levels(surface)
        # Translators: levels that the tape snaps to: that of no potential energy, and the floor.
        return tr("Zero of energy") if is_apart else tr("Zero height")
    return tr("Free end") if isinstance(fixing, Spot) else anchors.name_of(surface, fixing)


class Tape(Instrument[TapeReading, StoredTape]):
    kind = TAPE

    def __init__(self, surface: Surface) -> None:
        self._fixings: dict[str, Fixing] = {START: OnLevel(False), END: AtKeyEvent(RELEASE, 1)}
        # Where each end last lay. It waits there while the run has not reached its anchor.
        (left, bottom, right, top) = surface.visible
        middle = surface.spot_under(Point((left + right) / 2, (bottom + 2 * top) / 3))
        self._lying = {START: Spot(middle.x, 0.0), END: middle}
        release = anchors.sight(surface, AtKeyEvent(RELEASE, 1))
        if not (release and surface.shows(surface.place(release.spot))):
            self._fixings[END] = middle
        if not surface.shows(surface.place(self._lying[START])):
            self._fixings[START] = OnLevel(True)
        if not surface.scene.model.has_height:  # from where the first body was released, to it
            self._fixings = {START: self._fixings[END], END: OnBody(0)}

    def stored(self) -> StoredTape:
        fixings = self._fixings
        return {
            "start": anchors.stored_fixing(fixings[START]),
            "end": anchors.stored_fixing(fixings[END]),
        }

    def restore(self, content: StoredTape) -> None:
        self._fixings = {
            START: anchors.read_fixing(content["start"]),
            END: anchors.read_fixing(content["end"]),
        }

    def _spots(self, surface: Surface) -> tuple[dict[str, Spot], list[Anchor]]:
        """Of both ends; and the anchors that are not to be found."""
        spots, missing = dict(self._lying), []
        for end, fixing in self._fixings.items():
            if isinstance(fixing, Spot):
                spots[end] = fixing
            elif isinstance(fixing, OnLevel):
                x = spots[end].x if fixing.x is None else fixing.x
                spots[end] = Spot(x, _levels(surface).get(fixing.of_energy, 0.0))
            elif seen := anchors.sight(surface, fixing):
                spots[end] = seen.spot
            else:
                missing.append(fixing)
        for end, fixing in self._fixings.items():
            if isinstance(fixing, OnLevel) and fixing.x is None:
                spots[end] = spots[_other(end)]._replace(y=spots[end].y)
        for end, spot in spots.items():
            is_spread = surface.is_spread(spot)
            self._lying[end] = Spot(*surface.place(spot)) if is_spread else Spot(spot.x, spot.y)
        return spots, missing

    def show(self, surface: Surface, held: str | None) -> Shown[TapeReading]:
        spots, missing = self._spots(surface)
        start, end = spots[START], spots[END]
        points = {name: surface.place(spot) for name, spot in spots.items()}
        # Across a trail that is spread in time there is no distance, so the tape hangs plumb.
        is_plumb = surface.is_spread(start) or surface.is_spread(end)
        corner = end._replace(y=start.y)
        foot = corner if is_plumb else start
        across, up = abs(end.x - foot.x), abs(end.y - foot.y)
        length = math.hypot(across, up)

        def metres(value: float) -> str:
            return verbatim(f"{{value:.{surface.decimals}f}} m", value=value)

        drawn: list[Overlaid] = []
        if held in GRIPS:
            drawn.append(anchors.snap_marks(surface))
        is_slanted = min(across, up) > surface.pixel
        if is_slanted or is_plumb:
            drawn.append(shapes.line("guide", [points[START], surface.place(corner), points[END]]))
        drawn += _band(surface, foot, end, length)
        handles = []
        for name, label in (END, tr("End of the tape")), (START, tr("Start of the tape")):
            at, fixing = (
                surface.inside(surface.beside(points[name], *GRIPS[name])),
                self._fixings[name],
            )
            drawn += instrument.grip(
                "tape", points[name], at, not isinstance(fixing, Spot) and fixing not in missing
            )
            handles.append(instrument.handle_at(surface, name, label, at, GRIP_RADIUS))
        low = surface.place(foot)
        middle = Point((low.x + points[END].x) / 2, (low.y + points[END].y) / 2)
        if held == WHOLE or surface.pixels(low, points[END]) >= SHORTEST_WITH_MIDDLE:
            handles.append(instrument.handle_at(surface, WHOLE, tr("Tape"), middle, GRIP_RADIUS))

        first, last = (_name(surface, self._fixings[name]) for name in (START, END))
        is_free = all(isinstance(fixing, Spot) for fixing in self._fixings.values())
        title = "" if is_free else verbatim("{first} → {last}", first=first, last=last)
        rows = [("Δx", metres(across)), ("Δy", metres(up))] if is_slanted and not missing else []
        beside, side = _beside_band(surface, low, points[END])
        value = NO_READING if missing else metres(length)
        drawn.append(shapes.card("tape", *beside, title, value, rows, side))
        if missing:
            words = tr("Tape: waiting for {place}.", place=_name(surface, missing[0]))
        else:
            words = tr(
                "Tape: {length}, from {first} to {last}.", length=value, first=first, last=last
            )
        return Shown(drawn, handles, {"length": None if missing else length, "words": words})

    def readings(self, surface: Surface) -> list[Reading]:
        if (length := self.show(surface, None).reading["length"]) is None:
            return []
        places: list[tuple[str, int]] = []
        for fixing in self._fixings.values():
            if isinstance(fixing, OnLevel):
                places.insert(0, (LEVEL, int(fixing.of_energy and True in _levels(surface))))
            elif not isinstance(fixing, Spot):
                places += anchors.places_of(surface, fixing)
        return [Reading("tape", round(length, surface.decimals), places)]

    def point(self, surface: Surface, handle: str) -> Point:
        spots, _ = self._spots(surface)
        return surface.place(spots[END if handle == WHOLE else handle])

    def drag(self, surface: Surface, handle: str, to: Point) -> None:
        spot = surface.spot_under(to)
        if handle == WHOLE:
            self._shift(surface, spot)
        else:
            self._fix(surface, handle, self._snapped(surface, handle, to, spot))

    def _snapped(self, surface: Surface, handle: str, to: Point, spot: Spot) -> Fixing:
        if anchor := anchors.nearest(surface, to, anchors.snap_spots(surface).items()):
            return anchor
        other, fixing = self._spots(surface)[0][_other(handle)], self._fixings[_other(handle)]
        follows = isinstance(fixing, OnLevel) and fixing.x is None

        def is_near(candidate: Spot) -> bool:
            return surface.pixels(to, surface.place(candidate)) <= LEVEL_SNAP

        for of_energy, height in sorted(
            _levels(surface).items(), key=lambda pair: abs(pair[1] - spot.y)
        ):
            if is_near(Spot(spot.x, height)):
                is_plumb = not follows and is_near(other._replace(y=height))
                return OnLevel(of_energy, None if is_plumb else spot.x)
        if follows or surface.is_spread(other):
            return spot
        return next(filter(is_near, (Spot(other.x, spot.y), Spot(spot.x, other.y))), spot)

    def _fix(self, surface: Surface, handle: str, fixing: Fixing) -> None:
        """Two ends cannot both be plumb with the other."""
        self._spots(surface)
        other = self._fixings[_other(handle)]
        if isinstance(fixing, OnLevel) and isinstance(other, OnLevel) and other.x is None:
            self._fixings[_other(handle)] = OnLevel(other.of_energy, self._lying[_other(handle)].x)
        self._fixings[handle] = fixing

    def _shift(self, surface: Surface, end: Spot) -> None:
        """It comes loose at both ends, and keeps its length."""
        spots, _ = self._spots(surface)
        is_plumb = any(map(surface.is_spread, spots.values()))
        right = 0.0 if is_plumb else spots[START].x - spots[END].x
        self._fixings = {
            START: Spot(end.x + right, end.y + spots[START].y - spots[END].y),
            END: end,
        }

    def nudge(self, surface: Surface, handle: str, right: float, up: float) -> None:
        self._spots(surface)
        step, (x, y, _) = (
            round_step_above(NUDGE * surface.pixel),
            self._lying[END if handle == WHOLE else handle],
        )
        spot = Spot(x + right * step, y + up * step)
        if not surface.shows(surface.place(spot)):
            spot = surface.spot_under(surface.inside(surface.place(spot), 0))
        if handle == WHOLE:
            self._shift(surface, spot)
        else:
            self._fixings[handle] = spot

    def jump(self, surface: Surface, handle: str, by: int) -> None:
        end = END if handle == WHOLE else handle
        present, spots = self._fixings[end], anchors.snap_spots(surface)
        _, bottom, _, top = surface.visible
        stops: list[Fixing] = [
            OnLevel(of_energy)
            for of_energy, height in _levels(surface).items()
            if bottom <= surface.place(Spot(0.0, height)).y <= top
        ]
        stops += sorted(spots, key=lambda anchor: not isinstance(anchor, OnBody))
        if isinstance(present, OnLevel):
            present = OnLevel(present.of_energy)
        if stops:
            self._fix(surface, end, anchors.neighbour(stops, present, by))


def _other(end: str) -> str:
    return END if end == START else START


def _beside_band(surface: Surface, start: Point, end: Point) -> tuple[Point, shapes.Side]:
    """For the card: over a flat tape, left of an upright one, and clear of a slanted one."""
    normal = 1j * (complex(*end) - complex(*start))
    normal = normal / abs(normal) if normal else -1
    normal = -normal if normal.imag < 0 else normal
    clearance = CARD_CLEARANCE * abs(normal.real * normal.imag) * normal
    middle = Point((start.x + end.x) / 2, (start.y + end.y) / 2)
    at = surface.beside(middle, clearance.real, clearance.imag)
    if normal.imag > abs(normal.real):
        return at, "above"
    return at, "right" if normal.real > 0 and normal.imag > 0.3 else "left"


def _band(surface: Surface, start: Spot, end: Spot, length: float) -> list[Shape]:
    """Its ticks are at round true lengths, so in perspective they crowd into the distance."""
    first, last = complex(*surface.place(start)), complex(*surface.place(end))
    seen = abs(last - first)
    if seen < surface.pixel:
        return []
    side = 1j * (last - first) / seen * HALF_WIDTH * surface.pixel
    left, _, right, _ = surface.visible
    # A tape that runs far off the canvas has no more ticks than one that crosses it.
    step = round_step_above(length / min(seen, 2 * (right - left)) * LEAST_TICK_GAP * surface.pixel)
    scale: list[complex] = []
    for tick in range(int(length / step) + 1):
        share = tick * step / length
        x, y = start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)
        edge = (
            complex(*surface.place(Spot(x, y, end.time if start.time == end.time else None))) + side
        )
        scale += edge, edge - side * (2 if tick % 10 == 0 else 1.3 if tick % 5 == 0 else 0.7), edge
    corners = first + side, last + side, last - side, first - side
    return [
        shapes.polygon("tape", [(each.real, each.imag) for each in corners]),
        shapes.line("tape", [(each.real, each.imag) for each in scale]),
    ]
