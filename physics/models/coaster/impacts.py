"""An impact on one face of the track."""

import math

from physics.models.coaster.contact import seated, slip_sign
from physics.models.coaster.forces import Forces
from physics.models.coaster.state import CoasterState, Flying
from physics.models.coaster.tick import TickWorkspace
from physics.models.tracks.track import Place
from physics.numerics.vectors import dot

SLOWEST_REBOUND = 1e-5  # m/s; a slower hop would be only a few grains of the track high
CHATTER = 200  # events in one tick, after which the ball stops bouncing until the next
REMEMBERED = 4  # faces: both arms of a corner or a crossing, each perhaps at a joint


def _rubbed(
    forces: Forces, v: float, u: float, normal_impulse: float
) -> tuple[float, float, float]:
    """The speeds v along the track and u of the spin after an impact, and the J/kg that is lost.

    For each kg, an impulse j against the slip v - u takes j from v and adds j/β to u. It works at
    the mean of the slip before and after. The slip ends if j = (v - u) β/(1 + β), or if j = v for a
    ball with no spin to give it to; Coulomb's law allows no more than μ times the normal impulse.
    Stronge, Impact Mechanics, treats this as planar impact with dry friction.
    """
    beta, slip = forces.inertia, v - u
    if not beta and forces.is_coulomb:
        ending = u = 0.0
    else:
        ending = (v + beta * u) / (1 + beta)
    most = forces.friction * normal_impulse if forces.is_coulomb else math.inf
    if abs(v - ending) <= most:
        return ending, ending, slip * (v - ending) / 2
    impulse = math.copysign(most, slip)
    v_after, u_after = v - impulse, u + impulse / beta if beta else 0.0
    return v_after, u_after, impulse * (slip + v_after - u_after) / 2


def rebound(tick: TickWorkspace, state: CoasterState, place: Place) -> tuple[CoasterState, bool]:
    """The state after an impact on one face, and whether the ball attaches to it."""
    p, tangent = tick.params, tick.track.tangent(place)
    arriving = state.velocity / tangent

    # 1. Across the track, Newton's law of restitution:  v' = -e v.     [m/s]
    across = min(place.side * arriving.imag, 0.0)
    out = -p.restitution * across

    # 2. Along it, friction.
    spin_speed = -place.side * state.spin
    along, spin_speed, rubbing = _rubbed(tick.forces, arriving.real, spin_speed, out - across)

    # 3. A slight rebound is taken away.
    attaches = (
        out < p.stickiness * abs(complex(along, out))
        or out <= max(p.rest_speed, SLOWEST_REBOUND)
        or len(tick.events) >= CHATTER
    )
    if attaches:
        out = 0.0

    # 4. The normal impulse, too, works at the mean of the speeds before and after.     [J]
    loss = p.mass * ((out - across) * -(across + out) / 2 + rubbing)
    after = state._replace(
        velocity=complex(along, place.side * out) * tangent,
        spin=-place.side * spin_speed if p.inertia else 0.0,
        dissipated=state.dissipated + max(loss, 0.0),
        push=0j,
    )
    return after, attaches


def attached(tick: TickWorkspace, state: CoasterState, place: Place) -> CoasterState:
    speed = dot(state.velocity, tick.track.tangent(place))
    slip = slip_sign(tick.forces, state, place, speed)
    return seated(tick.forces, tick.track, state, place, speed, slip)


def stopped(tick: TickWorkspace, state: CoasterState, spin_too: bool = True) -> CoasterState:
    """After an impulse that takes all of the ball's motion, or all but its spin."""
    p, taken = tick.params, state.spin if spin_too else 0.0
    loss = 0.5 * p.mass * (abs(state.velocity) ** 2 + p.inertia * taken**2)
    return state._replace(velocity=0j, spin=state.spin - taken, dissipated=state.dissipated + loss)


def hit_face(
    tick: TickWorkspace, before: CoasterState, flight: Flying, place: Place
) -> CoasterState:
    after, attaches = rebound(tick, before, place)
    if attaches:
        return tick.record("attach", before, attached(tick, after, place))
    others = [face for face in flight.touching if face.piece != place.piece]
    mode = Flying((place, *others[: REMEMBERED - 1]), -before.velocity)
    return tick.record("impact", before, after._replace(mode=mode))
