"""Placing a body, and setting its velocity, by hand.

Taking hold puts the other bodies back at their release, so a drag changes one body's values alone.
"""

from collections.abc import Collection

from physics.language import tr
from physics.models.collisions import CollisionsParams, CollisionsState
from physics.models.collisions.params import FASTEST
from physics.models.collisions.state import Motion
from physics.parameters.sets import overlaps
from physics.scenes.collisions.drawing import outline_of, velocity_arrow
from physics.scenes.collisions.frame import Sight
from physics.scenes.collisions.words import body_name
from physics.scenes.handling import Handle
from physics.scenes.shapes import pair, round_step_above

BODY, KNOB = "body", "velocity"
FINENESS = 300  # a drag sets a round place, in about this many steps across the view


def body_of(handle: str) -> int:
    return int(handle.removeprefix(BODY).removeprefix(KNOB)) - 1


def handles(sight: Sight) -> list[Handle]:
    """The keys come to each body's knob straight after the body."""
    found = []
    for body, radius in enumerate(sight.model.radii):
        name, (at, _) = body_name(sight.model, body), outline_of(sight, body)
        found.append(Handle(f"{BODY}{body + 1}", name, *pair(at), sight.camera.zoom * radius))
        if sight.options.show_velocity and body in sight.detailed:
            tip = velocity_arrow(sight, body).tip(sight.velocity(body))
            found.append(
                Handle(f"{KNOB}{body + 1}", tr("{name}: velocity", name=name), *pair(tip), 0)
            )
    return found


def _parts(params: CollisionsParams, prefix: str, body: int, vector: complex) -> dict[str, float]:
    """The values of x_K and y_K, or with the prefix "v" of vx_K and vy_K, that this space has."""
    parts = {f"{prefix}x_{body + 1}": vector.real, f"{prefix}y_{body + 1}": vector.imag}
    return {name: value + 0.0 for name, value in parts.items() if params.applies(name)}


def changes(params: CollisionsParams, motion: Motion) -> dict[str, float]:
    """Those that make `motion` the release."""
    values: dict[str, float] = {}
    for body, (place, velocity) in enumerate(zip(motion.places, motion.velocities, strict=True)):
        values |= _parts(params, "", body, place) | _parts(params, "v", body, velocity)
    return {name: value for name, value in values.items() if value != params.value(name)}


def _place(sight: Sight, body: int, seen: complex) -> dict[str, float]:
    """A round place in the arena, or else the nearest at which the body touches another."""
    params, radius = sight.model.params, sight.model.radii[body]
    (left, bottom, right, top), step = (
        sight.frame.arena,
        round_step_above(sight.frame.unit / FINENESS),
    )
    x, y = (round(round(each / step) * step, 6) for each in pair(seen))
    x, y = min(max(x, left + radius), right - radius), min(max(y, bottom + radius), top - radius)
    free = params.layout().nearest_free(body, complex(x, y))
    return (
        {} if free is None else {n: round(v, 10) for n, v in _parts(params, "", body, free).items()}
    )


def _velocity(params: CollisionsParams, body: int, velocity: complex) -> dict[str, float]:
    parts = _parts(params, "v", body, velocity).items()
    return {name: min(max(round(value, 2) + 0.0, -FASTEST), FASTEST) for name, value in parts}


def _held(
    sight: Sight, state: CollisionsState, values: dict[str, float], locked: Collection[str]
) -> CollisionsState:
    free = {name: value for name, value in values.items() if not overlaps(name, locked)}
    return sight.model.rearranged(state, sight.model.params.changed(free))._replace(held=True)


def grabbed(
    sight: Sight, state: CollisionsState, handle: str, locked: Collection[str]
) -> CollisionsState:
    """The body stays where it is seen, and so does the tip of its arrow if that is taken."""
    params, body = sight.model.params, body_of(handle)
    values = {}
    if sight.motion.places[body] != params.places()[body]:
        values = _place(sight, body, sight.camera.see(sight.motion.places[body]))
        if any(overlaps(name, locked) for name in values):
            values = {}
    if handle.startswith(KNOB) and sight.velocity(body) != params.velocities()[body]:
        values |= _velocity(params, body, sight.velocity(body))
    return _held(sight, state, values, locked)


def dragged(
    sight: Sight, state: CollisionsState, handle: str, to: complex, locked: Collection[str]
) -> CollisionsState:
    params, body = sight.model.params, body_of(handle)
    if handle.startswith(KNOB):
        moved = _velocity(params, body, velocity_arrow(sight, body).velocity(*pair(to)))
    else:
        moved = _place(sight, body, to)
    return _held(sight, state, changes(params, state.motion) | moved, ())
