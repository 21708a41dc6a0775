"""Where the bodies have been. On a line, that is a graph of position against time."""

from collections.abc import Iterator
from itertools import islice
from operator import attrgetter, itemgetter

from physics.language import tr
from physics.models.base import TICKS_PER_SECOND
from physics.scenes import shapes
from physics.scenes.collisions.drawing import Sight, role_of
from physics.scenes.shapes import Box, Shape, pair
from physics.simulation.timeline import AnySimulation

SECONDS = {"line": 3, "plane": 5, "upright": 2}
# In widths of the view: from the bodies to the graph's present, and on from there for each second.
TIME_AXIS = {"line": (0.09j, 0.08j), "plane": (0j, 0j), "upright": (-0.13 + 0j, -0.21 + 0j)}
CURVE_TICKS = 4  # between the points of a path that is not straight


def first_tick(simulation: AnySimulation) -> int:
    now = simulation.now
    oldest = now.tick - SECONDS[now.model.params.space] * TICKS_PER_SECOND
    return max(oldest, now.released, simulation.history[0].tick)


def aside(sight: Sight, age: float) -> complex:
    """How far from its place a point is drawn, `age` seconds later     [m]"""
    present, second = TIME_AXIS[sight.space]
    return (present + age * second) * sight.frame.unit


def _graph_paper(sight: Sight) -> Iterator[Shape]:
    left, _, right, top = sight.frame.arena
    start, end = complex(left), complex(right, top + 0.04 * sight.frame.unit * (top > 0))
    ages = range(SECONDS[sight.space] + 1)
    corners = *pair(start + aside(sight, 0)), *pair(end + aside(sight, ages[-1]))
    yield shapes.polygon("dial", Box(*corners).corners, 0.7)
    for age in ages:
        ends = [pair(each + aside(sight, age)) for each in (start, end)]
        words = tr("{seconds} s ago", seconds=age) if age else tr("now")
        yield shapes.line("guide", ends, opacity=0.5)
        yield shapes.text("axis", *ends[0], words, "left" if right else "center", (4, -9))


def paths(sight: Sight, simulation: AnySimulation, time: float) -> Iterator[Shape]:
    if sight.space != "plane":
        yield from _graph_paper(sight)
    first, offset = first_tick(simulation), simulation.history[0].tick
    moments = [*islice(simulation.history, first - offset, simulation.now.tick + 1 - offset)]
    is_riding, followed = sight.options.centre_frame, {*sight.detailed}
    corners = [
        (when, state.motion.places)
        for knots in filter(None, map(attrgetter("knots"), moments[1:]))
        for when, state in knots[1::2]
        if is_riding or (state.latest and followed & {*state.latest.bodies})
    ]
    is_curved = sight.motion.accelerations or sight.motion.arms
    steps = moments[CURVE_TICKS - first % CURVE_TICKS :: CURVE_TICKS] if is_curved else []
    corners += [(moment.time, moment.state.now().places) for moment in (moments[0], *steps)]
    corners = [*sorted(corners, key=itemgetter(0)), (time, sight.motion.places)]
    mean, centre, see = sight.model.mean, sight.model.mean(sight.motion.places), sight.camera.see
    shifted = [
        (see(centre - mean(places) if is_riding else 0) + aside(sight, time - when), places)
        for when, places in corners
    ]
    for body in sight.detailed:
        seen = (shift + sight.camera.zoom * places[body] for shift, places in shifted)
        yield shapes.line(role_of(body), map(pair, seen), opacity=0.7)
