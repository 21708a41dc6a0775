"""Putting the ball in place: at a release, after a drag, and when the track changes under it."""

import math

from physics.errors import InputError
from physics.models.coaster.contact import airborne, seated, slip_sign
from physics.models.coaster.forces import Forces
from physics.models.coaster.params import CoasterParams
from physics.models.coaster.state import CoasterState, Flying, Resting, Riding
from physics.models.tracks.track import VERTICAL, Place, Track
from physics.numerics.vectors import dot

ON_TRACK = 16  # grains; a ball released this near to the track is on it
NUDGE = 1e6  # grains; far enough off a face that its side is beyond doubt
# A face that has turned and moved by less than these is the same face.
ALIGNED = 0.5  # cosine
NEARBY = 0.05  # of the track's size


def released(params: CoasterParams, forces: Forces, track: Track) -> CoasterState:
    """A throw towards -x is the mirror image of one towards +x, in its angle and its spin."""
    speed, angle = params.speed, math.radians(params.launch_deg)
    velocity = complex(speed * math.cos(angle), abs(speed) * math.sin(angle))
    spin_speed = params.spin_speed if params.inertia else None
    rolling = (-1 if speed < 0 else 1) * (spin_speed or 0.0)  # m/s, towards +x
    state = CoasterState(Flying(), complex(params.x, params.y or 0), velocity, 0.0 - rolling)
    if params.y is None:
        places = track.places_at(params.x)
        if not places:
            raise InputError("{parameter} must lie over the track, not {x:g}", "x", x=params.x)
        place = places[0]
    else:
        nearest = track.nearest(state.position)
        if abs(track.point(nearest) - state.position) > ON_TRACK * track.grain:
            return state
        place = track.upper_face(nearest.piece, nearest.s)
        if velocity.imag:
            return airborne(track, state, place)
    if track.tangent(place).real < -VERTICAL:
        speed, rolling = -speed, -rolling
    if spin_speed is None:
        return seated(forces, track, state, place, speed)
    if not forces.can_slip:  # it grips at once, as in an impact, which keeps v + β u
        speed = rolling = (speed + params.inertia * rolling) * forces.rolling_share
    state = state._replace(spin=-place.side * rolling)
    return seated(forces, track, state, place, speed, slip_sign(forces, state, place, speed))


def drop_point(track: Track, point: complex, reach: float) -> tuple[float, float | None]:
    """The release x and y for a ball let go at `point`.

    Under the track, or within `reach` of its upper face, it sits at the nearest point.
    """
    nearest = track.nearest(point)
    seat = track.point(nearest)
    below, above = track.strands_around(point)
    upper = nearest == track.upper_face(nearest.piece, nearest.s)
    if not ((above and not below) or (abs(seat - point) <= reach and (upper or not below))):
        return point.real, point.imag
    for x in round(seat.real, 4), seat.real:
        places = track.places_at(x)
        if places and abs(track.point(places[0]) - seat) < 1e-3:
            return x, None
    return seat.real, seat.imag


def _same_face(track: Track, point: complex, normal: complex) -> Place:
    """The place nearest to a point of an earlier track, on the face that answers to `normal`."""
    place = track.nearest(point, 1j * normal)._replace(side=1)
    left = track.normal(place)
    facing = dot(left, normal)
    new_shape = abs(facing) < ALIGNED or abs(track.point(place) - point) > NEARBY * track.size
    if new_shape and left.imag * normal.imag:
        facing = left.imag * normal.imag  # what was on top stays on top
    return place._replace(side=1 if facing >= 0 else -1)


def carried(forces: Forces, state: CoasterState, old: Track, new: Track) -> CoasterState:
    """The state on a track that has changed. The ball stays on the side that it was on."""
    mode = state.mode
    if isinstance(mode, Riding | Resting):
        speed = mode.speed if isinstance(mode, Riding) else 0.0
        place = mode.place
        if new is not old:
            place = _same_face(new, state.position, old.normal(place))
        speed *= place.side * mode.place.side
        return seated(forces, new, state, place, speed, slip_sign(forces, state, place, speed))
    if not isinstance(mode, Flying) or new is old:
        return state

    point = state.position
    if mode.touching:
        lean = sum(old.normal(face) for face in mode.touching)
        point += NUDGE * max(old.grain, new.grain) * lean
    before, after = old.strands_around(point), new.strands_around(point)
    nearest = new.nearest(point)
    # Only a strand that swept over the ball changes the count both below and above it.
    if all((a - b) % 2 for a, b in zip(before, after, strict=True)):
        nearest = nearest._replace(side=-nearest.side)
    elif abs(new.point(nearest) - state.position) > NUDGE * new.grain:
        return state._replace(mode=Flying())
    return airborne(new, state._replace(position=new.point(nearest)), nearest)
