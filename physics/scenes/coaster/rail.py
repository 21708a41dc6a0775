"""The rail and its supports. A track is the path of the ball's centre, so the rail lies beside it,
a ball's radius away. Lengths in capitals are in radii of the ball as it is drawn."""

import cmath
import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from physics.models.coaster import Coaster
from physics.models.coaster.state import Resting, Riding
from physics.models.tracks.piece import Piece
from physics.numerics.vectors import cross, dot
from physics.scenes import shapes
from physics.scenes.shapes import Box, Shape, pair

RAIL_WIDTH, SPINE_WIDTH, TIE_WIDTH, POST_WIDTH, BRACE_WIDTH = 0.36, 0.2, 0.09, 0.24, 0.08
RAIL, SPINE = 1 + RAIL_WIDTH / 2, 1.85  # from the track to the middle of each
GROUND = 2.7  # below the track's lowest point
TIE_SPACING, POST_SPACING = 0.62, 2.9
MOST_TIES = 1200  # a longer rail has none
JOIN_STEP = 0.3  # rad between the points that round a corner
KNOT_REACH = 48  # segments within which a knot is looked for
MOST_UNKNOTTED = 1500  # points; a rail with more is too finely curled for its knots to show

Path = list[complex]


def outline(strand: Sequence[Piece], sag: float) -> Path:
    points = [strand[0].point(-1)]
    for piece in strand:
        parts = 1 + int(math.sqrt(piece.band / sag))
        points += [piece.point(2 * n / parts - 1) for n in range(1, parts + 1)]
    return points


def riding_side(model: Coaster, path: Path) -> int:
    """1 if the ball belongs on the left of `path`, or -1: on top of an open strand, and on the
    side of a closed track on which it is released."""
    if not model.track.closed:
        return -1 if path[-1].real < path[0].real else 1
    start = model.start()
    if isinstance(start.mode, Riding | Resting):
        return start.mode.place.side
    return model.track.nearest(start.position).side


def _crossing(a: complex, b: complex, c: complex, d: complex) -> complex | None:
    """Of the segments ab and cd."""
    if not (slant := cross(b - a, d - c)):
        return None
    on_first, on_second = cross(c - a, d - c) / slant, cross(c - a, b - a) / slant
    return a + on_first * (b - a) if 0 <= on_first <= 1 and 0 <= on_second <= 1 else None


def _shifted(path: Path, distance: float, closed: bool) -> Iterator[tuple[complex, bool]]:
    """Each point of the parallel curve, and whether the step to it runs against the path."""
    steps = [(b, (b - a) / abs(b - a)) for a, b in pairwise(path) if a != b]
    if not steps:
        return
    (_, first), (_, last) = steps[0], steps[-1]
    previous = path[0] + 1j * distance * first
    yield previous, False
    onward = [heading for _, heading in steps[1:]] + [first if closed else last]
    for (corner, before), after in zip(steps, onward, strict=True):
        turn, spoke = cmath.phase(after / before), 1j * distance * before
        if abs(turn) < JOIN_STEP:
            points = [corner + spoke * cmath.rect(1, turn / 2)]
        else:
            parts = 1 if turn * distance > 0 else math.ceil(abs(turn) / JOIN_STEP)
            points = [corner + spoke * cmath.rect(1, turn * n / parts) for n in range(parts + 1)]
        for index, point in enumerate(points):
            yield point, turn * distance > 0 if index else dot(point - previous, before) < 0
        previous = points[-1]


def parallel(path: Path, distance: float, closed: bool = False) -> Path:
    """`distance` to the left of `path`. Inside a bend that is tighter than that, such a curve ties
    itself into a knot, which is cut out."""
    if closed:  # so that a corner at its seam is treated as any other
        middle = len(path) // 2
        path = path[middle:-1] + path[: middle + 1]
    points: Path = []
    reversal = -KNOT_REACH  # the index of the latest point that was reached backwards
    for point, backwards in _shifted(path, distance, closed):
        if backwards and len(path) < MOST_UNKNOTTED:
            reversal = len(points)
        elif len(points) - reversal < KNOT_REACH:
            for index in range(max(reversal - KNOT_REACH, 0), reversal - 1):
                cut = _crossing(points[index], points[index + 1], points[-1], point)
                if cut is not None:
                    points[index + 1 :], reversal = [cut], index + 2  # a larger knot may hold it
                    break
        points.append(point)
    return points


def _ties(rail: Path, depth: float, spacing: float) -> Path:
    """A zigzag between the rail and the spine, which lies `depth` to its left."""
    if length_of(rail) > MOST_TIES * spacing:
        return []
    tops = evenly(rail, spacing)
    return [
        a if index % 2 else a + 1j * cmath.rect(depth, cmath.phase(b - before))
        for index, (before, a, b) in enumerate(zip(tops[:1] + tops, tops, tops[1:], strict=False))
    ] + rail[-1:]


def length_of(path: Path) -> float:
    return sum(abs(b - a) for a, b in pairwise(path))


def evenly(path: Path, spacing: float, lengths: Iterable[float] = ()) -> Path:
    """Points along `path`. Its steps may be given other `lengths` than their own."""
    points, due, given = [], 0.0, iter(lengths)
    for a, b in pairwise(path):
        length = next(given, abs(b - a))
        while due < length:
            points.append(a + (b - a) * due / length)
            due += spacing
        due -= length
    return points or path[:1]


def _post_tops(paths: Sequence[Path], spacing: float) -> Path:
    """The lowest point of `paths` over each of some evenly spaced places, from end to end."""
    xs = [point.real for path in paths for point in path]
    left, width = min(xs), max(xs) - min(xs)
    left, width = left + min(0.12 * spacing, width / 2), max(width - 0.24 * spacing, 0)
    bays = round(width / spacing)
    step, lowest = width / bays if bays else spacing, [math.inf] * (bays + 1)
    for path in paths:
        for a, b in pairwise(path):
            low, high = sorted(((a.real - left) / step, (b.real - left) / step))
            for n in range(max(math.ceil(low), 0), min(math.floor(high), bays) + 1):
                share = (left + n * step - a.real) / (b.real - a.real) if high > low else 0
                lowest[n] = min(lowest[n], a.imag + share * (b.imag - a.imag))
    return [complex(left + n * step, y) for n, y in enumerate(lowest) if y < math.inf]


def _trestle(tops: Path, ground: float, radius: float) -> Iterator[Shape]:
    """Posts on footings, with each bay braced as high as its shorter post."""
    storey, half, height = POST_SPACING * radius, 0.36 * radius, 0.22 * radius
    for bay, (a, b) in enumerate(pairwise(tops)):
        floors = min(int((min(a.imag, b.imag) - ground) / storey), 30)
        xs = (a.real, b.real) if bay % 2 else (b.real, a.real)
        levels = [(n, ground + n * storey) for n in range(1, floors + 1)]
        brace = [(xs[0], ground), *((xs[(n + k) % 2], y) for n, y in levels for k in (0, 1, 0))]
        if floors:
            yield shapes.line("trestle", brace, BRACE_WIDTH * radius, 0.8)
    for x, y in map(pair, tops):
        if y > ground:
            yield shapes.line("trestle", [(x, y), (x, ground)], POST_WIDTH * radius)
            footing = Box(x - half, ground - height, x + half, ground + height)
            yield shapes.polygon("platform", footing.corners)


def structure(model: Coaster, paths: Sequence[Path], radius: float, ground: float) -> list[Shape]:
    """`paths` are the track's strands. `radius` and `ground` are in metres."""
    behind: list[Shape] = []
    in_front: list[Shape] = []
    for path in paths:
        away = -riding_side(model, path) * radius
        rail, spine = (parallel(path, each * away, model.track.closed) for each in (RAIL, SPINE))
        if not rail:
            continue
        behind += _trestle(_post_tops([rail, spine], POST_SPACING * radius), ground, radius)
        ties = _ties(rail, (SPINE - RAIL) * away, TIE_SPACING * radius)
        width = RAIL_WIDTH * radius
        gleam = [point + width * (-0.08 + 0.16j) for point in rail]
        in_front += (
            shapes.line("rail", map(pair, ties), TIE_WIDTH * radius),
            shapes.line("rail", map(pair, spine), SPINE_WIDTH * radius),
            shapes.line("rail", map(pair, rail), width),
            shapes.line("detail", map(pair, gleam), 0.25 * width, 0.5),
        )
    return behind + in_front
