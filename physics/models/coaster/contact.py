"""The ball on the track at one instant: the push that it gets, and the state that it is in."""

import math
from typing import NamedTuple

from physics.models.coaster.forces import Forces
from physics.models.coaster.state import CoasterState, Flying, Resting, Riding
from physics.models.tracks.piece import Piece
from physics.models.tracks.track import Place, Track

LEVEL = 1e-12  # rad; a slope this small is rounding, and holds a ball that has stopped
NO_SLIP = 1e-14  # of the speed; a slip this small is rounding


def contact_forces(
    forces: Forces, piece: Piece, s: float, side: int, speed: float
) -> tuple[complex, complex, float, complex]:
    """The point, the tangent, the track's push N/m, and the other forces F/m in the track's frame.

    The real part of F/m is along the tangent. The push is negative if the track would have to pull.
    """
    point, tangent, curvature = piece.frame(s)
    pull = forces.acceleration(point, speed * tangent) / tangent
    # N/m = κ v² - F·n/m     [m/s²]
    return point, tangent, side * (curvature * speed * speed - pull.imag), pull


def friction_to_roll(forces: Forces, pull: complex) -> float:
    """The friction along the tangent that keeps a ball rolling: f/m = -β (F·t/m)/(1 + β)."""
    return -forces.inertia * forces.rolling_share * pull.real


class Friction(NamedTuple):
    """Newtons."""

    acting: float = 0.0  # along the tangent, on a riding ball
    needed: float = 0.0  # for it to roll
    available: float = 0.0  # μ N


def friction_on(forces: Forces, track: Track, state: CoasterState) -> Friction:
    mode, available = state.mode, forces.friction * abs(state.push)
    if not isinstance(mode, Riding):
        return Friction(available=available)
    pull = forces.acceleration(state.position, state.velocity) / track.tangent(mode.place)
    to_roll = forces.mass * friction_to_roll(forces, pull)
    if forces.inertia and not mode.slip:
        return Friction(to_roll, abs(to_roll), available)
    if sliding := mode.slip or mode.speed:
        return Friction(-math.copysign(available, sliding), abs(to_roll), available)
    holding = min(max(-forces.mass * pull.real, -available), available)
    return Friction(holding, abs(to_roll), available)


def track_force(forces: Forces, track: Track, state: CoasterState) -> complex:
    """The track's push and its friction together, for each kg     [m/s²]"""
    mode = state.mode
    if isinstance(mode, Riding):
        friction = friction_on(forces, track, state).acting * track.tangent(mode.place)
        return (state.push + friction) / forces.mass
    return -forces.acceleration(state.position, 0j) if isinstance(mode, Resting) else 0j


def slip_sign(forces: Forces, state: CoasterState, place: Place, speed: float) -> int:
    """The `slip` of a ball that is put on the track with the spin that it has."""
    slip = speed + place.side * state.spin
    if not forces.can_slip or abs(slip) <= NO_SLIP * abs(speed):
        return 0
    return 1 if slip > 0 else -1


def seated(
    forces: Forces, track: Track, state: CoasterState, place: Place, speed: float, slip: int = 0
) -> CoasterState:
    """`state`, riding at `place`. It keeps its own spin only if it slips."""
    index, s, side = place
    point, tangent, push, _ = contact_forces(forces, track.pieces[index], s, side, speed)
    return CoasterState(
        Riding(place, speed, slip),
        point,
        speed * tangent,
        state.spin if slip else -side * speed if forces.inertia else 0.0,
        state.dissipated,
        1j * side * forces.mass * push * tangent if push > 0 else 0j,
        state.turned,
        state.age,
    )


def at_rest(forces: Forces, track: Track, state: CoasterState, place: Place) -> CoasterState:
    return seated(forces, track, state, place, 0.0)._replace(mode=Resting(place))


def airborne(track: Track, state: CoasterState, place: Place) -> CoasterState:
    """`state`, leaving the face at `place`."""
    return state._replace(mode=Flying((place,), track.normal(place)), push=0j)
