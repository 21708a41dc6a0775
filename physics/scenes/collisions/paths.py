"""Where the bodies have been. On a line the past drifts aside, as on a chart recorder."""

from collections.abc import Iterator
from itertools import islice

from physics.models.base import TICKS_PER_SECOND
from physics.models.collisions import Collisions, CollisionsState
from physics.scenes import shapes
from physics.scenes.collisions.drawing import role_of
from physics.scenes.collisions.frame import Sight
from physics.scenes.shapes import Shape, pair
from physics.simulation.timeline import Simulation

SECONDS = {"line": 4, "plane": 5, "upright": 2}
DRIFT = {"line": 0.08j, "plane": 0j, "upright": -0.24 + 0j}  # widths of the view in a second
CURVE_TICKS = 4  # between the points of a path that is not straight


def first_tick(simulation: Simulation[Collisions, CollisionsState]) -> int:
    now = simulation.now
    oldest = now.tick - SECONDS[now.model.params.space] * TICKS_PER_SECOND
    return max(oldest, now.released, simulation.history[0].tick)


def drift(sight: Sight) -> complex:
    """Of the past across the picture     [m/s]"""
    return DRIFT[sight.model.params.space] * sight.frame.unit


def paths(
    sight: Sight, simulation: Simulation[Collisions, CollisionsState], time: float
) -> Iterator[Shape]:
    first, offset = first_tick(simulation), simulation.history[0].tick
    oldest, *later = islice(simulation.history, first - offset, simulation.now.tick + 1 - offset)
    corners, detailed = [(oldest.time, oldest.state.now().places)], set(sight.detailed)
    is_riding = sight.options.centre_frame
    is_curved = sight.motion.accelerations or sight.motion.arms
    for moment in later:
        for when, state in moment.knots[1::2]:
            if is_riding or (state.latest and detailed.intersection(state.latest.bodies)):
                corners.append((when, state.motion.places))
        if is_curved and moment.tick % CURVE_TICKS == 0:
            corners.append((moment.time, moment.state.now().places))
    corners.append((time, sight.motion.places))
    mean, zoom, speed = sight.model.mean, sight.camera.zoom, drift(sight)
    centre = mean(sight.motion.places)
    shifts = [
        sight.camera.see(centre - mean(places) if is_riding else 0j) + speed * (time - when)
        for when, places in corners
    ]
    for body in sight.detailed:
        seen = (zoom * places[body] + by for (_, places), by in zip(corners, shifts, strict=True))
        yield shapes.line(role_of(body), map(pair, seen), opacity=0.6)
