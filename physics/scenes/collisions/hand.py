"""Placing a body, and setting its velocity, by hand. Each function gives values such as `x_2`."""

from physics.models.collisions import CollisionsParams
from physics.models.collisions.params import FASTEST
from physics.models.collisions.state import Motion
from physics.scenes.collisions.frame import Frame
from physics.scenes.shapes import pair, round_step_above

FINENESS = 300  # a drag sets a round place, in about this many steps across the view


def _parts(params: CollisionsParams, prefix: str, body: int, vector: complex) -> dict[str, float]:
    parts = {f"{prefix}x_{body + 1}": vector.real, f"{prefix}y_{body + 1}": vector.imag}
    return {name: value + 0.0 for name, value in parts.items() if params.applies(name)}


def changes(params: CollisionsParams, motion: Motion) -> dict[str, float]:
    """Those that make `motion` the release."""
    values: dict[str, float] = {}
    for body, (place, velocity) in enumerate(zip(motion.places, motion.velocities, strict=True)):
        values |= _parts(params, "", body, place) | _parts(params, "v", body, velocity)
    return {name: value for name, value in values.items() if value != params.value(name)}


def placed(params: CollisionsParams, frame: Frame, body: int, at: complex) -> dict[str, float]:
    """A round place in the arena, or else the nearest at which the body touches another."""
    layout, step = params.layout(), round_step_above(frame.unit / FINENESS)
    radius, (left, bottom, right, top) = layout.radii[body], frame.arena
    x, y = (round(each / step) * step for each in pair(at))
    x, y = min(max(x, left + radius), right - radius), min(max(y, bottom + radius), top - radius)
    free = layout.nearest_free(body, complex(x, y))
    parts = {} if free is None else _parts(params, "", body, free)
    return {name: round(value, 10) for name, value in parts.items()}


def thrown(params: CollisionsParams, body: int, velocity: complex) -> dict[str, float]:
    parts = _parts(params, "v", body, velocity).items()
    return {name: min(max(round(value, 2) + 0.0, -FASTEST), FASTEST) for name, value in parts}
