"""Fitting the view to the track and to the ball's flights."""

import math
from collections.abc import Iterable

from physics.models.coaster import Coaster
from physics.models.coaster.state import CoasterState, Flying
from physics.models.tracks.graph import FARTHEST
from physics.models.tracks.track import Track
from physics.scenes.shapes import Box, pair

RANGE = Box(-FARTHEST, -FARTHEST, FARTHEST, FARTHEST)  # of a coordinate

# Shares of the track's size.
MARGIN = 0.1
EDITING_MARGIN = 0.24  # room to extend the track
MARGIN_LEFT = 0.05  # more, for the scale
FOOTROOM = 0.05  # more below, for the rail, the ground and the scale
LEAST_HEIGHT, LEAST_WIDTH = 0.4, 0.6
BALL_SHARE = 0.026  # of the view's size: the radius that the ball, a point, is drawn with
LONGEST_FLIGHT = 15  # s; the view does not widen for a longer one


def size_of(view: Box) -> float:
    return max(view.right - view.left, view.top - view.bottom)


def ball_radius(view: Box) -> float:
    return BALL_SHARE * math.sqrt((view.right - view.left) * (view.top - view.bottom))


def around(track: Track, margin: float) -> Box:
    left, bottom, right, top = track.extent
    size = max(right - left, top - bottom)
    pad = margin * size
    side = pad + max(LEAST_WIDTH * size - (right - left), 0) / 2
    top = max(top, bottom + LEAST_HEIGHT * size)
    left, bottom = left - MARGIN_LEFT * size, bottom - FOOTROOM * size
    return Box(left - side, bottom - pad, right + side, top + pad)


def including(view: Box, points: Iterable[complex]) -> Box:
    """The view, widened if need be. It never widens for a point that `nearest_inside` gave."""
    for point in points:
        if not holds(view, point):
            pad = MARGIN * max(size_of(view), abs(nearest_inside(view, point) - point))
            low, high = pair(point - pad - pad * 1j), pair(point + pad + pad * 1j)
            view = Box(*map(min, view[:2], low), *map(max, view[2:], high))
    return view


def flight_of(model: Coaster, state: CoasterState) -> list[complex]:
    """The ball's place, and the top and the foot of its free fall to the model's floor.

    y = y₀ + v t - g t²/2     [m]
    """
    at, velocity, gravity, floor = state.position, state.velocity, model.params.gravity, model.floor
    if not isinstance(state.mode, Flying) or at.imag < floor or not gravity:
        return []
    rising = velocity.imag / gravity
    falling = rising + math.sqrt(velocity.imag**2 + 2 * gravity * (at.imag - floor)) / gravity
    times = (0, max(rising, 0), falling) if falling < LONGEST_FLIGHT else ()
    return [at + velocity * t - 0.5j * gravity * t * t for t in times]


def nearest_inside(view: Box, point: complex, inset: float = 0.0) -> complex:
    x = min(max(point.real, view.left + inset), view.right - inset)
    return complex(x, min(max(point.imag, view.bottom + inset), view.top - inset))


def holds(view: Box, point: complex) -> bool:
    left, bottom, right, top = view
    return left <= point.real <= right and bottom <= point.imag <= top
