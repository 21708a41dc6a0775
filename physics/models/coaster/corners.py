"""A hollow corner, where the ball can touch two faces at once."""

import math

from physics.models.coaster.contact import LEVEL, at_rest
from physics.models.coaster.impacts import SLOWEST_REBOUND, attached, rebound, stopped
from physics.models.coaster.state import CoasterState, Flying, Spinning
from physics.models.coaster.tick import TickWorkspace
from physics.models.tracks.track import Place
from physics.numerics.vectors import dot

MOST_REFLECTIONS = 1000  # in one visit to a corner; only one sharper than 0.2° can need more


def hit_corner(
    tick: TickWorkspace, before: CoasterState, first: Place, second: Place
) -> CoasterState:
    """Impacts on the two faces in turn, in no time, until the ball heads out or stops.

    They are recorded as one event.
    """
    track, forces = tick.track, tick.forces
    faces = first, second
    normals = [track.normal(face) for face in faces]

    # 1. Reflect from whichever face the ball is heading into.
    state, attaches = before, False
    latest: int | None = None
    for _ in range(MOST_REFLECTIONS):
        closing = [(dot(state.velocity, normals[n]), n) for n in (0, 1) if n != latest]
        speed, wall = min(closing)
        if speed >= 0 or (forces.can_slip and abs(state.velocity) <= SLOWEST_REBOUND):
            break
        state, attaches = rebound(tick, state, faces[wall])
        latest = wall
    else:
        state = stopped(tick, state, spin_too=not forces.can_slip)

    # 2. Stay in the corner, ride out along one face, or fly out. Without the first, the ball would
    #    cross the corner endlessly often in a finite time.
    pull = forces.acceleration(state.position, 0j)
    along_first, along_second = (-face.s * dot(pull, track.tangent(face)) for face in faces)
    speed, slow = abs(state.velocity), max(tick.params.rest_speed, SLOWEST_REBOUND)
    motion = speed + abs(state.spin)
    if max(along_first, along_second) <= 0 and motion <= slow:
        after = at_rest(forces, track, stopped(tick, state), first)
        after = after._replace(push=-forces.mass * pull)
    elif motion <= SLOWEST_REBOUND:
        way_out = second if along_second > along_first else first
        after = attached(tick, stopped(tick, state), way_out)
    elif (
        forces.can_slip
        and speed <= slow
        and (settled := _settled(tick, state, pull, first, second))
    ):
        after = settled
    elif attaches and latest is not None:
        after = attached(tick, state, faces[latest])
    else:
        mode = Flying(faces, sum(normals))
        return tick.record("impact", before, state._replace(mode=mode, push=0j))
    return tick.record("attach", before, after) if before.velocity else after


def _grab(tick: TickWorkspace, state: CoasterState) -> complex:
    """The whole force of a face on a ball that spins on the spot, over that face's push.

    Friction is μ times the push, a quarter turn from it in the sense of the spin.
    """
    return complex(1, math.copysign(tick.forces.friction, state.spin))


def _settled(
    tick: TickWorkspace, state: CoasterState, pull: complex, first: Place, second: Place
) -> CoasterState | None:
    """What a slow ball's spin does with it: it spins on the spot, or climbs out along a face.

    None if it is leaving anyway.
    """
    track, grab = tick.track, _grab(tick, state)

    def push(face: Place) -> float:
        return -dot(pull, track.normal(face))

    def climbing(face: Place) -> float:
        """Its acceleration away from the corner, if it touched this face alone."""
        total = pull + push(face) * track.normal(face) * grab
        return -face.s * dot(total, track.tangent(face))

    pressed = [face for face in (first, second) if push(face) >= 0]
    way_out = max(pressed, key=climbing, default=first)
    still = stopped(tick, state, spin_too=False)
    if pressed and climbing(way_out) <= LEVEL * abs(pull) and state.spin:
        return spinning(tick, still, first, second)
    return attached(tick, still, way_out) if abs(state.velocity) <= SLOWEST_REBOUND else None


def spinning(tick: TickWorkspace, state: CoasterState, first: Place, second: Place) -> CoasterState:
    """The ball spins on the spot, and slips on both faces. With σ the sense of the spin:

        (N₁ n₁ + N₂ n₂)(1 + i σ μ) = -F          β m d|u|/dt = -μ (N₁ + N₂)

    The part of the pushes along b = n₁ + n₂ gives their sum, as n₁·b = n₂·b = |b|²/2.
    """
    forces, track = tick.forces, tick.track
    pushes = -forces.acceleration(state.position, 0j) / _grab(tick, state)
    bisector = track.normal(first) + track.normal(second)
    braking = forces.friction * max(2 * (pushes / bisector).real, 0.0) / forces.inertia
    return state._replace(mode=Spinning(first, second, braking), push=forces.mass * pushes)


def spin_down(tick: TickWorkspace, state: CoasterState, mode: Spinning) -> CoasterState:
    """To the end of the tick or of the spin. Friction works at the mean speed of the rim."""
    rim, p = abs(state.spin), tick.params
    ends = rim <= mode.braking * tick.left
    drop = rim if ends else mode.braking * tick.left
    tick.left = max(tick.left - rim / mode.braking, 0.0) if ends else 0.0
    state = state._replace(
        spin=math.copysign(rim - drop, state.spin),
        dissipated=state.dissipated + p.mass * p.inertia * drop * (rim - drop / 2),
    )
    if not ends:
        return state
    return tick.record("grip", state, hit_corner(tick, state, mode.place, mode.other))
