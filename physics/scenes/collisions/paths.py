"""Where the bodies have been. On a line, that is a graph of position against time."""

from collections.abc import Iterator
from itertools import islice

from physics.language import tr
from physics.models.base import TICKS_PER_SECOND
from physics.models.collisions import Collisions, CollisionsState
from physics.scenes import shapes
from physics.scenes.collisions.drawing import Sight, role_of
from physics.scenes.shapes import Box, Shape, pair
from physics.simulation.timeline import Simulation

SECONDS = {"line": 3, "plane": 5, "upright": 2}
# In widths of the view: from the bodies to the graph's present, and on from there for each second.
TIME_AXIS = {"line": (0.09j, 0.08j), "plane": (0j, 0j), "upright": (-0.13 + 0j, -0.21 + 0j)}
CURVE_TICKS = 4  # between the points of a path that is not straight


def first_tick(simulation: Simulation[Collisions, CollisionsState]) -> int:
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


def paths(
    sight: Sight, simulation: Simulation[Collisions, CollisionsState], time: float
) -> Iterator[Shape]:
    if sight.space != "plane":
        yield from _graph_paper(sight)
    first, offset = first_tick(simulation), simulation.history[0].tick
    oldest, *later = islice(simulation.history, first - offset, simulation.now.tick + 1 - offset)
    corners, is_riding = [(oldest.time, oldest.state.now().places)], sight.options.centre_frame
    is_curved = sight.motion.accelerations or sight.motion.arms
    for moment in later:
        for when, state in moment.knots[1::2]:
            if is_riding or (state.latest and {*sight.detailed} & {*state.latest.bodies}):
                corners.append((when, state.motion.places))
        if is_curved and moment.tick % CURVE_TICKS == 0:
            corners.append((moment.time, moment.state.now().places))
    corners.append((time, sight.motion.places))
    mean, centre = sight.model.mean, sight.model.mean(sight.motion.places)
    for body in sight.detailed:
        seen = (
            sight.camera.see(places[body] + (centre - mean(places) if is_riding else 0))
            + aside(sight, time - when)
            for when, places in corners
        )
        yield shapes.line(role_of(body), map(pair, seen), opacity=0.7)
