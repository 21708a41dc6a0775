"""A tape between two points of the plane of the motion."""

import math
from collections.abc import Iterator

from physics.book.instruments import TAPE, AtKeyEvent, AtSpot, Fixing, OnBody, OnLevel
from physics.lab.tools.measuring.event_log import RELEASE, Spot
from physics.lab.tools.measuring.instrument import NO_READING, Instrument, neighbour
from physics.lab.tools.measuring.readings import LEVEL, Reading
from physics.lab.tools.measuring.surface import Surface
from physics.language import tr, verbatim
from physics.scenes import shapes
from physics.scenes.shapes import Overlaid, Shape, pair, round_step_above

START, END = ENDS = "start", "end"  # the part that is neither is the whole tape
OTHER = {START: END, END: START}
# In pixels.
GRIPS = {START: 30 - 12j, END: 30 + 12j}
HALF_WIDTH = 5
LEAST_TICK_GAP = 7
LEVEL_SNAP = 9  # to a level, or to straight above or beside the other end
SHORTEST_WITH_MIDDLE = 80  # a shorter tape has no room for a handle between its ends
CARD_CLEARANCE = 70
NUDGE = 2


class Tape(Instrument):
    kind = TAPE
    content: dict[str, Fixing]

    def __init__(self, surface: Surface, saved: object) -> None:
        # Where each end last lay. It waits there while the run has not reached its anchor.
        end = surface.spot_under(surface.middle + 1j * surface.size.imag / 6)
        self._lying = {START: Spot(end.x, 0.0), END: end}
        super().__init__(surface, saved)

    def fresh(self) -> dict[str, Fixing]:
        surface, release = self.surface, AtKeyEvent(kind=RELEASE, number=1, party=0)
        seen = surface.sight(release)
        end = release if seen and surface.shows(seen.spot) else _loose(self._lying[END])
        if not surface.scene.model.has_height:  # from where the first body was released, to it
            return {START: end, END: OnBody(body=0)}
        return {START: OnLevel(of_energy=not surface.shows(self._lying[START]), x=None), END: end}

    def measure(self) -> None:
        surface, zero = self.surface, self.surface.scene.zero_line()
        self._levels = {False: 0.0} if surface.scene.model.has_height else {}  # by `of_energy`
        if self._levels and zero and zero.height:
            self._levels[True] = zero.height
        spots = self._spots = dict(self._lying)
        self._waiting = []
        for end in ENDS:
            if "y" in (fixing := self.content[end]):
                spots[end] = Spot(**fixing)
            elif "of_energy" in fixing:
                x = spots[end].x if fixing["x"] is None else fixing["x"]
                spots[end] = Spot(x, self._levels.get(fixing["of_energy"], 0.0))
            elif seen := surface.sight(fixing):
                spots[end] = seen.spot
            else:
                self._waiting.append(end)
        for end in filter(self._follows, ENDS):
            spots[end] = spots[OTHER[end]]._replace(y=spots[end].y)
        spread = [end for end in ENDS if surface.is_spread(spots[end])]
        for end, spot in spots.items():
            self._lying[end] = Spot(*pair(surface.place(spot)) if end in spread else spot[:2])
        # Across a trail that is spread in time there is no distance, so the tape hangs plumb.
        self._foot = spots[END]._replace(y=spots[START].y) if spread else spots[START]
        self.length = None if self._waiting else math.dist(self._foot[:2], spots[END][:2])

    def _follows(self, end: str) -> bool:
        """Whether it stays plumb with the other end."""
        return self.content[end].get("x", 0) is None

    def _name(self, end: str) -> str:
        fixing = self.content[end]
        if "y" in fixing:
            return tr("Free end")
        if "of_energy" in fixing:
            is_apart = fixing["of_energy"] and True in self._levels
            # Translators: the tape's levels: that of no potential energy, and the floor.
            name = tr("Zero of energy") if is_apart else tr("Zero height")
            return name if self._levels else "y = 0"
        return self.surface.name_of(fixing)

    def draw(self, held: str | None) -> Iterator[Overlaid]:
        surface, foot, start, end = self.surface, self._foot, self._spots[START], self._spots[END]
        across, up = abs(end.x - foot.x), abs(end.y - foot.y)
        is_slanted = min(across, up) > surface.pixel

        def metres(value: float) -> str:
            return verbatim(f"{{value:.{surface.decimals}f}} m", value=value)

        if held in ENDS:
            yield self.snap_marks()
        if is_slanted or foot is not start:
            corner = end._replace(y=start.y)
            yield shapes.line("guide", (pair(surface.place(each)) for each in (start, corner, end)))
        yield from _band(surface, foot, end)
        for part, label in (END, tr("End of the tape")), (START, tr("Start of the tape")):
            is_snapped = "y" not in self.content[part] and part not in self._waiting
            point = surface.place(self._spots[part])
            yield from self.grip("tape", part, label, point, GRIPS[part], is_snapped)
        low, high = surface.place(foot), surface.place(end)
        if held == "" or abs(high - low) >= SHORTEST_WITH_MIDDLE * surface.pixel:
            self.add_handle("", tr("Tape"), (low + high) / 2)

        first, last = map(self._name, ENDS)
        is_free = all("y" in fixing for fixing in self.content.values())
        title = "" if is_free else verbatim("{first} → {last}", first=first, last=last)
        value, rows = NO_READING, []
        if self.length is None:
            self.words = tr("Tape: waiting for {place}.", place=self._name(self._waiting[0]))
        else:
            value = metres(self.length)
            rows = [("Δx", metres(across)), ("Δy", metres(up))] if is_slanted else []
            self.words = tr(
                "Tape: {length}, from {first} to {last}.", length=value, first=first, last=last
            )
        clearance, side = _beside_band(high - low)
        at = (low + high) / 2 + clearance * surface.pixel
        yield shapes.Card("tape", *pair(at), title, value, rows, side)

    def readings(self) -> list[Reading]:
        if self.length is None:
            return []
        places: list[tuple[str, int]] = []
        for fixing in self.content[START], self.content[END]:
            if "of_energy" in fixing:
                places.insert(0, (LEVEL, int(fixing["of_energy"] and True in self._levels)))
            elif "y" not in fixing:
                places += self.surface.places_of(fixing)
        return [Reading("tape", round(self.length, self.surface.decimals), places)]

    def drag(self, part: str, to: complex) -> None:
        surface = self.surface
        if part:
            self._fix(
                part, self._snapped(part, surface.inside(to - GRIPS[part] * surface.pixel, 0))
            )
        else:
            half = (surface.place(self._spots[END]) - surface.place(self._foot)) / 2
            self._shift(surface.spot_under(surface.inside(to + half, 0)))

    def _snapped(self, end: str, to: complex) -> Fixing:
        surface, other = self.surface, self._spots[OTHER[end]]
        if anchor := surface.nearest(to, surface.snaps):
            return anchor
        spot, is_followed = surface.spot_under(to), self._follows(OTHER[end])

        def is_near(candidate: Spot) -> bool:
            return abs(to - surface.place(candidate)) <= LEVEL_SNAP * surface.pixel

        for of_energy, height in sorted(self._levels.items(), key=lambda at: abs(at[1] - spot.y)):
            if is_near(Spot(spot.x, height)):
                is_plumb = not is_followed and is_near(other._replace(y=height))
                return OnLevel(of_energy=of_energy, x=None if is_plumb else spot.x)
        if is_followed or surface.is_spread(other):
            return _loose(spot)
        return _loose(next(filter(is_near, (Spot(other.x, spot.y), Spot(spot.x, other.y))), spot))

    def _fix(self, end: str, fixing: Fixing) -> None:
        """With both ends on a level, the other one stays where it is."""
        if "of_energy" in fixing and self._follows(other := OTHER[end]):
            self.content[other] = _moved(self.content[other], self._lying[other].x)
        self.content[end] = fixing

    def _shift(self, to: Spot) -> None:
        """Move its end. It comes loose at both, and keeps its length."""
        foot, end = self._foot, self._spots[END]
        start = AtSpot(x=to.x + foot.x - end.x, y=to.y + foot.y - end.y)
        self.content = {START: start, END: _loose(to)}

    def nudge(self, part: str, presses: complex) -> None:
        surface, (x, y, _) = self.surface, self._lying[part or END]
        spot = Spot(*pair(complex(x, y) + presses * round_step_above(NUDGE * surface.pixel)))
        if not surface.shows(spot):
            spot = surface.spot_under(surface.inside(surface.place(spot), 0))
        self._fix(part, _loose(spot)) if part else self._shift(spot)

    def jump(self, part: str, by: int) -> None:
        surface, present = self.surface, self.content[part or END]
        stops: list[Fixing] = [
            OnLevel(of_energy=of_energy, x=None)
            for of_energy, y in self._levels.items()
            if abs((surface.place(Spot(0.0, y)) - surface.middle).imag) <= surface.size.imag / 2
        ]
        stops += sorted((anchor for anchor, _ in surface.snaps), key=lambda each: "kind" in each)
        present = _moved(present, None) if "of_energy" in present else present
        self._fix(part or END, neighbour(stops, present, by))


def _moved(level: Fixing, x: float | None) -> OnLevel:
    return OnLevel(of_energy=bool(level.get("of_energy")), x=x)


def _loose(spot: Spot) -> AtSpot:
    return AtSpot(x=spot.x, y=spot.y)


def _beside_band(along: complex) -> tuple[complex, shapes.Side]:
    """For the card: over a flat tape, left of an upright one, and clear of a slanted one."""
    normal = 1j * along / abs(along) if along else -1
    normal = -normal if normal.imag < 0 else normal
    clearance = CARD_CLEARANCE * abs(normal.real * normal.imag) * normal
    if normal.imag > abs(normal.real):
        return clearance, "above"
    return clearance, "right" if normal.real > 0 and normal.imag > 0.3 else "left"


def _band(surface: Surface, start: Spot, end: Spot) -> Iterator[Shape]:
    """Its ticks are at round true lengths, so in perspective they crowd into the distance."""
    first, last, length = surface.place(start), surface.place(end), math.dist(start[:2], end[:2])
    if (seen := abs(last - first)) < surface.pixel:
        return
    side = 1j * (last - first) / seen * HALF_WIDTH * surface.pixel
    # A tape that runs far off the canvas has no more ticks than one that crosses it.
    pixels = min(seen, 2 * surface.size.real) / surface.pixel
    step = round_step_above(LEAST_TICK_GAP * length / pixels)
    scale: list[complex] = []
    for tick in range(int(length / step) + 1):
        share = tick * step / length
        x, y = start.x + share * (end.x - start.x), start.y + share * (end.y - start.y)
        edge = surface.place(Spot(x, y, end.time if start.time == end.time else None)) + side
        scale += edge, edge - side * (2 if tick % 10 == 0 else 1.3 if tick % 5 == 0 else 0.7), edge
    yield shapes.polygon("tape", map(pair, (first + side, last + side, last - side, first - side)))
    yield shapes.line("tape", map(pair, scale))
