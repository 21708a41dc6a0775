"""The first meeting of a flight with the track.

Over its own axis a piece is the graph of a function, so the ball's height above it is a smooth
function of time. That gap is bounded over whole intervals, which are halved until each is clear or
holds one crossing. No hop is too short to be seen, and no flight too fast.

The bound is the convex hull property of Bézier curves: Farin, Curves and Surfaces for CAGD.
"""

from itertools import pairwise
from typing import NamedTuple

from physics.models.coaster.state import Flying
from physics.models.tracks.piece import Piece
from physics.models.tracks.track import Place, Track
from physics.numerics.polynomials import Polynomial, evaluate, evaluate_with_slopes
from physics.numerics.roots import find_root
from physics.numerics.vectors import dot

# In grains of the track. A ball that sinks by one has hit.
TOUCHING_GAP = 4.0  # nearer than this, a ball touches, on the side that it was last seen on
OVERLAP = 2.0  # each piece reaches this far past a joint, so that nothing slips between two
NOISE = 1 / 8
TIP = 1e6  # this near to its tip, a sharp corner can be thinner than the skin

PARALLEL = 0.99  # cosine; faces this nearly parallel, and touching, are one surface
SHARP = 0.5  # cosine of the turn at a protruding corner, past which its arms face apart
SHORTEST_INTERVAL = 1e-15  # s
TIME_TOLERANCE = 1e-18  # s


class Hit(NamedTuple):
    time: float  # s along the path
    place: Place
    other: Place | None = None  # the second face, if the ball reached a hollow corner


class _Probe(NamedTuple):
    """The ball's gap from a piece, with its first two derivatives in time."""

    time: float
    gap: float
    rate: float
    acceleration: float
    s: float


class _Passage:
    """A path seen in the frame of one piece."""

    def __init__(self, track: Track, index: int, path: Polynomial, flight: Flying) -> None:
        self.track, self.index, self.flight = track, index, flight
        self.world_path = path
        self.piece: Piece = track.pieces[index]
        back = self.piece.axis.conjugate()
        self.path = (*[c * back for c in path[:-1]], (path[-1] - self.piece.shape[-1]) * back)
        self.touching: Place | None = None  # at the end of the path

    def probe(self, time: float, side: int) -> _Probe:
        at, velocity, acceleration = evaluate_with_slopes(self.path, time)
        s, height, slope, bend = self.piece.graph(at.real)
        rate = velocity.imag - slope * velocity.real
        second = acceleration.imag - slope * acceleration.real - bend * velocity.real**2
        return _Probe(time, side * (at.imag - height), side * rate, side * second, s)

    def search(self, duration: float, sag: float) -> Hit | None:
        """`sag` bounds how far the path strays from its chord."""
        first, last = self.path[-1].imag, evaluate(self.path, duration).imag
        reach = self.piece.band + sag + TOUCHING_GAP * self.track.grain
        if min(first, last) > reach or max(first, last) < -reach:
            return None
        side = 0
        for start, end in pairwise(self.stops(duration)):
            over = self.over_piece(start, end)
            if over is None:
                continue
            entry, leaving, way_out = over
            side = side or self.side_at(entry)
            a, b = self.probe(entry, side), self.probe(leaving, side)
            touches = b.gap <= TOUCHING_GAP * self.track.grain
            hit = self.crossing(a, b, side)
            if not hit and touches and way_out:
                hit = self.corner(leaving, way_out, side)
            if hit:
                return None if self.passes_tip(hit) else hit
            if touches and leaving == duration:
                self.touching = Place(self.index, b.s, side)
            if way_out:
                side = 0
        return None

    def stops(self, duration: float) -> list[float]:
        """Times between which the path runs one way along the axis."""

        def drift(time: float) -> float:
            _, velocity, _ = evaluate_with_slopes(self.path, time)
            return velocity.real

        first, last = self.path[-2].real, drift(duration)
        if first * last >= 0:
            return [0.0, duration]
        return [0.0, find_root(drift, 0, duration, first, last, TIME_TOLERANCE), duration]

    def over_piece(self, start: float, end: float) -> tuple[float, float, int] | None:
        """When a path that runs one way along the axis is over the piece, and by which end, if
        either, it leaves."""
        track = self.track
        low, high = self.piece.span
        low -= track.grain * (OVERLAP if track.joint(self.index, -1, 1) else NOISE)
        high += track.grain * (OVERLAP if track.joint(self.index, 1, 1) else NOISE)
        a, b = evaluate(self.path, start).real, evaluate(self.path, end).real
        if max(a, b) < low or min(a, b) > high:
            return None

        def passing(edge: float) -> float:
            def beyond(time: float) -> float:
                return evaluate(self.path, time).real - edge

            return find_root(beyond, start, end, a - edge, b - edge, TIME_TOLERANCE)

        entry = passing(low) if a < low else passing(high) if a > high else start
        way_out = -1 if b < low else 1 if b > high else 0
        return entry, passing(low if b < low else high) if way_out else end, way_out

    def side_at(self, time: float) -> int:
        """The side of the piece that the ball is on as it comes over it."""
        _, gap, rate, acceleration, s = self.probe(time, 1)
        track, skin = self.track, TOUCHING_GAP * self.track.grain
        if abs(gap) > skin:
            return 1 if gap > 0 else -1
        way_in = track.joint(self.index, int(s), 1) if abs(s) == 1 else None
        follows = way_in and dot(self.piece.tangent(s), track.tangent(way_in.beyond)) > SHARP
        if way_in and follows and (side := self.side_of(way_in.beyond, time)):
            return side
        arriving = -1 if (rate or acceleration) > 0 else 1
        if abs(rate) * time > 16 * skin:  # too fast to have been touching since the path began
            return arriving
        for face in self.flight.touching:
            if face.piece == self.index:
                return face.side
        normal = 1j * self.piece.tangent(s)
        for face in self.flight.touching:
            facing = dot(normal, track.normal(face))
            end = 1 if face.s > 0 else -1
            joint = track.joint(face.piece, end, face.side)
            if joint and joint.beyond.piece == self.index:
                sharp = facing * face.side < SHARP and not joint.hollow
                return -arriving if sharp else face.side  # nothing stops a ball leaving a tip
            if abs(facing) > PARALLEL:
                return 1 if facing > 0 else -1
        lean = dot(normal, self.flight.came_from)
        return arriving if not lean else 1 if lean > 0 else -1

    def side_of(self, neighbour: Place, time: float) -> int:
        """The ball's side of another piece at a time, or 0 if it has not been over that piece."""
        other = _Passage(self.track, neighbour.piece, self.world_path, self.flight)
        over = other.over_piece(*other.stops(time)[-2:])
        if over is None:
            return 0
        entry, _, _ = over
        return other.side_at(entry) if entry < time else 0

    def passes_tip(self, hit: Hit) -> bool:
        """Whether the ball only slides past a corner, along the outside of its other arm."""
        index, s, side = hit.place
        joint = self.track.joint(index, 1 if s > 0 else -1, side)
        if not joint or not joint.hollow or (1 - abs(s)) * self.piece.half > TIP * self.track.grain:
            return False
        other = joint.beyond
        remembered = (face.side for face in self.flight.touching if face.piece == other.piece)
        return (self.side_of(other, hit.time) or next(remembered, side)) != side

    def corner(self, time: float, end: int, side: int) -> Hit | None:
        """A sharp corner is too narrow to sink into, so reaching its tip is the hit."""
        joint = self.track.joint(self.index, end, side)
        if not joint or not joint.hollow:
            return None
        here = Place(self.index, end, side)
        normals = self.track.normal(here), self.track.normal(joint.beyond)
        _, velocity, _ = evaluate_with_slopes(self.world_path, time)
        if dot(*normals) > 0 or all(dot(velocity, normal) >= 0 for normal in normals):
            return None
        return Hit(time, here, joint.beyond)

    def crossing(self, a: _Probe, last: _Probe, side: int) -> Hit | None:
        """Where the gap first closes."""
        grain = self.track.grain
        noise = NOISE * grain
        if a.gap < -grain and a.rate <= 0:
            return Hit(a.time, Place(self.index, a.s, side))
        floor = min(-grain, a.gap - noise)
        pending = [last]
        while pending:
            b = pending[-1]
            h = b.time - a.time
            # The quintic through both probes lies within the range of its Bézier points. How much
            # it differs from the cubic through them stands for its own error.
            p1, p4 = a.gap + a.rate * h / 5, b.gap - b.rate * h / 5
            p2 = 2 * p1 - a.gap + a.acceleration * h * h / 20
            p3 = 2 * p4 - b.gap + b.acceleration * h * h / 20
            rise = 6 * (b.gap - a.gap)
            doubt = abs(rise - h * (4 * a.rate + 2 * b.rate + h * a.acceleration))
            doubt += abs(rise - h * (2 * a.rate + 4 * b.rate - h * b.acceleration))
            doubt /= 20
            tiny = h < SHORTEST_INTERVAL
            if b.gap > floor:
                if tiny or min(p1, p4, p2 - doubt, p3 - doubt) > floor:
                    a = pending.pop()
                    continue
            elif (
                tiny or max(p1 - a.gap, b.gap - p4, doubt + max(p2 - p1, p3 - p2, p4 - p3)) < noise
            ):
                return self.landing(a, b, side, 0.0 if a.gap > noise else floor)
            pending.append(self.probe(a.time + h / 2, side))
        return None

    def landing(self, a: _Probe, b: _Probe, side: int, level: float) -> Hit:
        def above(time: float) -> float:
            return self.probe(time, side).gap - level

        # Rounding in the gap hides the root within this time.
        blur = (b.time - a.time) * self.track.grain / 500 / (a.gap - b.gap)
        time = find_root(above, a.time, b.time, a.gap - level, b.gap - level, blur)
        return Hit(time, Place(self.index, self.probe(time, side).s, side))


def first_hit(
    track: Track, path: Polynomial, duration: float, flight: Flying
) -> Hit | tuple[Place, ...]:
    """Where a path first meets the track; or, if it does not, the faces that it ends touching."""
    bend = 0.0
    for coefficient in path[:-2]:
        bend = bend * duration + abs(coefficient)
    sag = bend * duration * duration
    first, last, pad = path[-1], evaluate(path, duration), sag + 2 * TOUCHING_GAP * track.grain
    left, right = (first.real, last.real) if first.real < last.real else (last.real, first.real)
    bottom, top = (first.imag, last.imag) if first.imag < last.imag else (last.imag, first.imag)
    earliest, touching = None, []
    for index in track.tree.touching(left - pad, bottom - pad, right + pad, top + pad):
        point = _Passage(track, index, path, flight)
        hit = point.search(earliest.time if earliest else duration, sag)
        earliest = hit or earliest
        if point.touching:
            touching.append(point.touching)
    return earliest or tuple(touching)
