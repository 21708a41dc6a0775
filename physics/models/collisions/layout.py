"""Where the balls start: refusing places that cannot be, and finding ones that can."""

from collections.abc import Collection
from itertools import combinations
from typing import Any, NamedTuple

from physics.errors import InputError, ParameterName
from physics.models.collisions.placing import CLEARANCE, clamped, nearest_free, spread
from physics.models.collisions.state import TOUCH
from physics.parameters.sets import split_name

FARTHEST = 100  # m, of a centre from the origin, and of a wall
LEAST_PLAY = 0.001  # m; a row that filled its track would strike the walls endlessly at once
SPACING = 0.3  # m, between the last ball of a row and one that is added
GROWTH = 1.5  # of a track or a table that is too small
# Steps that spread points evenly over a square, however many are taken: 1/ρ and 1/ρ², where
# ρ³ = ρ + 1.
_STEPS = 0.7549, 0.5698
AXES = {"line": ("x",), "plane": ("x", "y"), "upright": ("y",)}


class Layout(NamedTuple):
    space: str
    places: tuple[complex, ...]  # m
    radii: tuple[float, ...]  # m
    width: float  # m
    depth: float  # m
    walls: bool

    def _corners(self, inset: float) -> tuple[complex, complex]:
        """Of the box that stays `inset` from the walls. It is flat for a row."""
        if self.space == "upright":
            return inset * 1j, FARTHEST * 1j
        low, high = -FARTHEST * (1 + 1j), FARTHEST * (1 + 1j)
        if self.walls:
            low, high = complex(inset, inset), complex(self.width - inset, self.depth - inset)
        return (low, high) if self.space == "plane" else (low.real, high.real)

    def nearest_free(
        self, ball: int, wanted: complex, ignored: Collection[int] = (), clearance: float = 0.0
    ) -> complex | None:
        """The place nearest to `wanted` where `ball` is clear of the walls and the other balls."""
        others = (i for i in range(len(self.places)) if i != ball and i not in ignored)
        discs = [(self.places[i], self.radii[i] + self.radii[ball] + clearance) for i in others]
        return nearest_free(wanted, *self._corners(self.radii[ball]), discs)

    def check(self, blamed: str = "x") -> None:
        for ball, place in enumerate(self.places):
            if abs(out := clamped(place, *self._corners(self.radii[ball])) - place) > TOUCH:
                raise InputError(
                    "{parameter} puts body {ball} into a wall or the floor, or beyond it",
                    "x" if abs(out.real) > abs(out.imag) else "y",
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

    def fitted(self, named: Collection[str], kept: int) -> "Layout":
        """With a free place for every ball. Those after the first `kept` are new.

        If a place is `named`, only new balls move. Walls that are not named give way at need.
        """
        axes, balls = AXES[self.space], range(len(self.places))
        given = [name for name in named if split_name(name)[0] in axes]
        numbers = {split_name(name)[1] for name in given}  # 0 stands for a whole list
        loose = [i for i in balls if not given or (i >= kept and numbers.isdisjoint((0, i + 1)))]
        trial = self
        for ball in loose:
            trial = trial._moved(ball, trial._entrance(ball)) if ball >= kept else trial
        while not (found := trial._packed(loose)):
            sides = {"width", "depth"} if self.space == "plane" else {"width"}
            sizes = {side: getattr(trial, side) for side in sides.difference(named)}
            grown: dict[str, Any] = {
                side: min(round(size * GROWTH, 2), FARTHEST) for side, size in sizes.items()
            }
            if grown == sizes:
                raise InputError(
                    "{parameter} leaves too little room: lower {balls} or {radius}",
                    "width",
                    balls=ParameterName("balls"),
                    radius=ParameterName("radius"),
                )
            trial = trial._replace(**grown)
        found.check(next(iter(given), axes[0]))
        return found

    def _moved(self, ball: int, place: complex) -> "Layout":
        return self._replace(places=(*self.places[:ball], place, *self.places[ball + 1 :]))

    def _entrance(self, ball: int) -> complex:
        """Where a new ball would go, if nothing were in its way."""
        if self.space == "plane":
            across, up = ((0.5 + ball * step) % 1 for step in _STEPS)
            return complex(round(across * self.width, 2), round(up * self.depth, 2))
        last = max(place.real + place.imag for place in self.places[:ball])
        along = round(last + 2 * self.radii[ball] + SPACING, 3)
        return along * 1j if self.space == "upright" else along

    def _packed(self, loose: list[int]) -> "Layout | None":
        """Each loose ball in turn stays if it can, or takes the nearest place that is left."""
        found = self
        if self.space != "plane":
            axis = 1j if self.space == "upright" else 1
            low, high, *along = ((point / axis).real for point in (*self._corners(0), *self.places))
            if high - low < 2 * sum(self.radii) + LEAST_PLAY:
                return None
            if len(loose) == len(along):
                places = spread(along, self.radii, low, high)
                return self._replace(places=tuple(each * axis + 0j for each in places))
        for turn, ball in enumerate(loose):
            place, later = found.places[ball], loose[turn:]
            if (free := found.nearest_free(ball, place, later)) is None:
                return None
            if abs(free - place) > TOUCH:
                found = found._moved(
                    ball, found.nearest_free(ball, place, later, CLEARANCE) or free
                )
        return found
