"""A whole track: its pieces, how they join, and where things lie on it."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from physics.models.tracks.boxes import Bounds, BoxTree
from physics.models.tracks.piece import Piece
from physics.numerics.vectors import cross, dot

# Neighbours meet to about 1e-15 of a coordinate. The grain stands well above that, and is the
# finest length that the solver tells apart.
GRAIN = 6e-14  # of the largest coordinate, or of 4 m
SMOOTH_TURN = 1e-6  # rad; a smaller turn at a joint is the error of the fit
BLUNT_TURN = 0.1  # rad; the straight tip of a cusp follows on smoothly, within this
FOLD = 1e-12  # rad; a track that turns back more exactly than this has no inside to its corner
VERTICAL = 1e-6  # a tangent with less than this along x has no upper side
STRAND_BIAS = 0.05  # of the track's size: how much nearer a strand at right angles must be


class Place(NamedTuple):
    """A point on one face of the track."""

    piece: int
    s: float  # from -1 to 1 along the piece
    side: int  # 1 on the left of the direction in which s rises, -1 on the right


class Joint(NamedTuple):
    """What lies past one end of a piece, seen from one face."""

    beyond: Place
    smooth: bool
    hollow: bool  # a corner that bends towards this face


class Track:
    """Strands of pieces. The left face is the one meant for riding, where none is uppermost."""

    def __init__(self, strands: Sequence[Sequence[Piece]], closed: bool = False) -> None:
        self.strands, self.closed = strands, closed
        self.pieces: list[Piece] = []
        self._open_ends: set[tuple[int, int]] = set()
        for strand in strands:
            if not closed:
                first = len(self.pieces)
                self._open_ends |= {(first, -1), (first + len(strand) - 1, 1)}
            self.pieces += strand
        self.tree = BoxTree([piece.box for piece in self.pieces])
        left, bottom, right, top = self.bounds = self.tree.bounds
        self.size = max(right - left, top - bottom)  # m
        self.grain = GRAIN * max(4.0, *map(abs, self.bounds))  # m
        self._joints: dict[tuple[int, int, int], Joint | None] = {}
        self.lowest = self._furthest(-1j)

    def _furthest(self, direction: complex) -> complex:
        """The point that lies furthest along one of the four directions of the axes."""

        def bound(box: Bounds) -> float:
            left, bottom, right, top = box
            return -max(dot(direction, complex(left, bottom)), dot(direction, complex(right, top)))

        def cost(index: int) -> float:
            # The grain's worth of credit ends the search at once on a long, level floor.
            return -dot(direction, self.pieces[index].furthest(direction)) - self.grain

        return self.pieces[self.tree.least(bound, cost)].furthest(direction)

    @cached_property
    def extent(self) -> Bounds:
        """The smallest box round the track; `bounds` may be a little larger."""
        left, right, top = (self._furthest(direction) for direction in (-1, 1, 1j))
        return left.real, self.lowest.imag, right.real, top.imag

    def point(self, place: Place) -> complex:
        return self.pieces[place.piece].point(place.s)

    def tangent(self, place: Place) -> complex:
        return self.pieces[place.piece].tangent(place.s)

    def normal(self, place: Place) -> complex:
        """The unit normal towards the place's side."""
        return self.tangent(place) * 1j * place.side

    def joint(self, index: int, end: int, side: int) -> Joint | None:
        """The joint at the `end` (-1 or 1) of a piece, or None where the track stops."""
        key = index, end, side
        if key not in self._joints:
            self._joints[key] = None if (index, end) in self._open_ends else self._join(*key)
        return self._joints[key]

    def _join(self, index: int, end: int, side: int) -> Joint:
        beyond = Place((index + end) % len(self.pieces), -end, side)
        here, there = self.pieces[index], self.pieces[beyond.piece]
        before, after = here.tangent(end), there.tangent(-end)
        turn = cross(before, after) * end * side
        allowed = BLUNT_TURN if here.blunt or there.blunt else SMOOTH_TURN
        smooth = dot(before, after) > 0 and abs(turn) < allowed
        return Joint(beyond, smooth, not smooth and turn > FOLD)

    def upper_face(self, index: int, s: float) -> Place:
        return Place(index, s, -1 if self.pieces[index].tangent(s).real < -VERTICAL else 1)

    def places_at(self, x: float) -> list[Place]:
        """The upper face of every point with this x, the lowest first."""
        slack = self.grain / 16
        near = sorted(self.tree.touching(x - slack, -math.inf, x + slack, math.inf))
        found = [self.upper_face(n, s) for n in near for s in self.pieces[n].crossings(x, slack)]
        return sorted(found, key=lambda place: self.point(place).imag)

    def nearest(self, point: complex, heading: complex = 0j) -> Place:
        """The nearest point, on the face towards `point`.

        At a crossing, a unit `heading` favours the strand that runs that way.
        """

        def bound(box: Bounds) -> float:
            x, y = point.real, point.imag
            left, bottom, right, top = box
            return math.hypot(max(left - x, 0, x - right), max(bottom - y, 0, y - top))

        def cost(index: int) -> float:
            piece = self.pieces[index]
            found, tangent, _ = piece.frame(piece.nearest(point))
            return abs(found - point) + STRAND_BIAS * self.size * cross(heading, tangent) ** 2

        index = self.tree.least(bound, cost)
        place = Place(index, self.pieces[index].nearest(point), 1)
        tangent = self.tangent(place)
        if abs(place.s) == 1 and (joint := self.joint(index, int(place.s), 1)):
            tangent += self.tangent(joint.beyond)  # at a corner, either arm alone can mislead
        return place._replace(side=1 if cross(tangent, point - self.point(place)) >= 0 else -1)

    def strands_around(self, point: complex) -> tuple[int, int]:
        """How many times the track passes below the point, and how many above."""
        # Just to one side, so that a joint at a round number is not counted twice.
        places = self.places_at(point.real + math.pi * self.grain)
        below = sum(self.point(place).imag < point.imag for place in places)
        return below, len(places) - below
