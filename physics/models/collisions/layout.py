"""Where the balls start: refusing places that cannot be, and finding ones that can."""

import math
from collections.abc import Collection
from itertools import combinations
from typing import NamedTuple

from physics.errors import InputError, ParameterName
from physics.models.collisions.placing import CLEARANCE, Disc, Region, nearest_free, spread
from physics.models.collisions.state import TOUCH
from physics.parameters.sets import split_name

FARTHEST = 100  # m, of a centre from the origin, and of a wall
LEAST_PLAY = 0.001  # m; a row that filled its track would strike the walls endlessly at once
SPACING = 0.3  # m, between the last ball of a row and one that is added
GROWTH = 1.25  # of a table that is too small
# Steps that spread points evenly over a square, however many are taken: 1/ρ and 1/ρ², where
# ρ³ = ρ + 1.
_STEPS = 0.7549, 0.5698
_AXES = {"line": ("x",), "plane": ("x", "y"), "upright": ("y",)}


class Layout(NamedTuple):
    space: str
    places: tuple[complex, ...]  # m
    radii: tuple[float, ...]  # m
    size: complex | None  # m, width + i depth, if there are walls at the sides

    def region(self, ball: int) -> Region:
        """Where this ball's centre may lie."""
        r = self.radii[ball]
        xs = (r, self.size.real - r) if self.size else (-FARTHEST, FARTHEST)
        ys = (r, self.size.imag - r) if self.size else (-FARTHEST, FARTHEST)
        if self.space == "upright":
            return Region(0.0, 0.0, r, FARTHEST)
        return Region(*xs, *(ys if self.space == "plane" else (0.0, 0.0)))

    def nearest_free(self, ball: int, wanted: complex, clearance: float = 0.0) -> complex | None:
        """The place nearest to `wanted` where `ball` is clear of the walls and the other balls."""
        reach = self.radii[ball] + clearance
        discs = [Disc(place, reach + self.radii[i]) for i, place in enumerate(self.places)]
        return nearest_free(wanted, self.region(ball), discs[:ball] + discs[ball + 1 :])

    def check(self, named: Collection[str] = ()) -> None:
        """A refusal blames the first place that is `named`."""
        if self.space == "line" and self.size and self.size.real < 2 * sum(self.radii) + LEAST_PLAY:
            raise _no_room()
        blamed, *_ = *self._places_among(named), _AXES[self.space][0]
        for ball, place in enumerate(self.places):
            if abs(out := self.region(ball).nearest(place) - place) > TOUCH:
                raise InputError(
                    "{parameter} puts body {ball} into a wall or the floor, or beyond it",
                    "x" if out.real else "y",
                    ball=ball + 1,
                )
        for i, j in combinations(range(len(self.places)), 2):
            if abs(self.places[j] - self.places[i]) < self.radii[i] + self.radii[j] - TOUCH:
                raise InputError(
                    "{parameter} makes body {first} and body {second} overlap",
                    blamed,
                    first=i + 1,
                    second=j + 1,
                )

    def _places_among(self, names: Collection[str]) -> list[str]:
        return [name for name in names if split_name(name)[0] in _AXES[self.space]]

    def fitted(self, named: Collection[str], kept: int) -> dict[str, object]:
        """The changes that give every ball a free place. Those after the first `kept` are new.

        If a place is `named`, only new balls move. Walls that are not named give way at need.
        """
        if any(axis in named for axis in _AXES[self.space]):
            return {}
        if self._places_among(named):
            found = self._with_added(named, kept)
        elif self.space == "plane":
            found = self._fitted_table(named, kept)
        else:
            found = self._fitted_row(named, kept)
        old, new = self._values(), found._values()
        return {name: value for name, value in new.items() if value != old[name]}

    def _values(self) -> dict[str, object]:
        size = {"width": self.size.real, "depth": self.size.imag} if self.size else {}
        xs, ys = zip(*((place.real, place.imag) for place in self.places), strict=True)
        return {"x": xs, "y": ys, **size}

    def _with_added(self, named: Collection[str], kept: int) -> "Layout":
        places = list(self.places)
        for ball in range(kept, len(places)):
            if f"x_{ball + 1}" not in named and f"y_{ball + 1}" not in named:
                free = self._replace(places=tuple(places)).nearest_free(
                    ball, places[ball], CLEARANCE
                )
                places[ball] = places[ball] if free is None else free
        return self._replace(places=tuple(places))

    def _fitted_row(self, named: Collection[str], kept: int) -> "Layout":
        axis, size = 1j if self.space == "upright" else 1, self.size
        along = [(place / axis).real for place in self.places[:kept]]
        for radius in self.radii[kept:]:
            along.append(round(max(along) + 2 * radius + SPACING, 3))
        filled = 2 * sum(self.radii)
        if size and "width" not in named and size.real < filled + LEAST_PLAY:
            size = complex(min(math.ceil(2 * filled), FARTHEST), size.imag)
        low = 0 if size or self.space == "upright" else -FARTHEST
        along = spread(along, self.radii, low, size.real if size else FARTHEST)
        return self._replace(places=tuple(each * axis + 0j for each in along), size=size)

    def _fitted_table(self, named: Collection[str], kept: int) -> "Layout":
        size, places = self.size, list(self.places)
        for ball in range(kept, len(places)):
            across, up = ((0.5 + ball * step) % 1 for step in _STEPS)
            area = size or 2 + 1.2j
            places[ball] = complex(round(across * area.real, 2), round(up * area.imag, 2))
        while not (found := self._replace(places=tuple(places), size=size)._packed()):
            assert size  # an open table always has room
            sides = ("width", size.real), ("depth", size.imag)
            grown = (s if n in named else min(round(s * GROWTH, 2), FARTHEST) for n, s in sides)
            if size == (size := complex(*grown)):
                raise _no_room()
        return found

    def _packed(self) -> "Layout | None":
        """Each puck in turn stays if it can, or takes the nearest place that those before leave."""
        found = self._replace(places=())
        for ball, place in enumerate(self.places):
            free = found.nearest_free(ball, place)
            if free is None:
                return None
            if abs(free - place) > TOUCH:
                place = found.nearest_free(ball, place, CLEARANCE) or free
            found = found._replace(places=(*found.places, place))
        return found


def _no_room() -> InputError:
    return InputError(
        "{parameter} leaves too little room: lower {balls} or {radius}",
        "width",
        balls=ParameterName("balls"),
        radius=ParameterName("radius"),
    )
