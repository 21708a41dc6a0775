"""What moves: the ball, its spring, and the layers that explain its motion."""

import cmath
import math
from collections.abc import Iterator

from physics.language import trc, verbatim
from physics.models.coaster import Coaster
from physics.models.coaster.contact import track_force
from physics.models.coaster.state import CoasterState, Held, Resting, Riding, is_slipping
from physics.numerics.vectors import cross
from physics.scenes import shapes
from physics.scenes.coaster.framing import ball_radius, nearest_inside, size_of
from physics.scenes.coaster.options import CoasterOptions
from physics.scenes.shapes import Box, Role, Shape, arrow_from, pair

COILS = 12
EARTH = 9.8  # m/s²; arrows are scaled for it, so that they grow and shrink with gravity
WEIGHT_ARROW = 0.07  # of the view's size
SPEED_ARROW = 0.26  # of the view's size, for the speed of a fall through that size
SPARKS = ((0.1, 1.0), (0.35, 0.8), (0.6, 0.55))  # rad from the track, and shares of the longest
FAST_SLIP = 2.0  # m/s
WIDEST_CIRCLE = 20  # view sizes; the path is as good as straight


def role_of(state: CoasterState) -> Role:
    if not isinstance(state.mode, Riding | Resting):
        return "airborne"
    return "slipping" if is_slipping(state) else "supported"


def ball(model: Coaster, state: CoasterState, radius: float) -> Shape:
    """Blue on the track, amber as it slips, and red in the air. Its quarters turn as it spins."""
    role = "body" if isinstance(state.mode, Held) else role_of(state)
    x, y = (round(each, 5) for each in pair(state.position))  # short numbers are sent faster
    turn = round(state.turned / radius % math.pi, 3) if model.params.inertia else 0.0
    return shapes.sphere(role, x, y, round(radius, 5), turn=turn)


def sparks(model: Coaster, state: CoasterState, radius: float) -> Iterator[Shape]:
    """Streaks that trail from a slipping ball, as long as the slip is fast."""
    if not isinstance(state.mode, Riding | Resting) or not is_slipping(state):
        return
    slip, track, place = model.slip(state), model.track, state.mode.place
    behind, up = -math.copysign(1, slip) * track.tangent(place), track.normal(place)
    length = radius * (0.3 + 2 * math.tanh(abs(slip) / FAST_SLIP))
    for angle, share in SPARKS:
        way = behind * math.cos(angle) + up * math.sin(angle)
        start = state.position + radius * (0.9 * way - 0.9 * up)
        yield shapes.line("slipping", [pair(start), pair(start + share * length * way)])


def spring(model: Coaster, state: CoasterState, radius: float) -> Iterator[Shape]:
    anchor = model.forces.anchor
    reach = state.position - anchor
    swing = 0.6j * radius * (reach / abs(reach) if reach else 1)
    shares = (0.1 + 0.4 * (n + 0.5) / COILS for n in range(2 * COILS))
    coils = (anchor + reach * share + swing * (-1) ** n for n, share in enumerate(shares))
    points = anchor, anchor + 0.1 * reach, *coils, anchor + 0.9 * reach, state.position
    yield shapes.line("spring", map(pair, points))
    yield shapes.marks("spring", [pair(anchor)], "square", 7)


def pointer(view: Box, at: complex) -> Shape:
    """An arrow at the edge of the view, towards a ball that has left it."""
    edge = nearest_inside(view, at, ball_radius(view))
    length = cmath.rect(2.5 * ball_radius(view), cmath.phase(at - edge))
    return arrow_from("airborne", edge - length, length)


def motion_arrows(
    model: Coaster, state: CoasterState, view: Box, shown: CoasterOptions
) -> Iterator[Shape]:
    at, size = state.position, size_of(view)
    velocity = state.velocity * SPEED_ARROW * size / math.sqrt(2 * EARTH * size)
    if shown.show_acceleration:
        length = model.acceleration(state) * WEIGHT_ARROW * size / EARTH
        yield arrow_from("impulse", at, length, "a")
    if shown.show_components:
        across, up = velocity.real, 1j * velocity.imag
        yield shapes.line("guide", map(pair, (at + across, at + velocity, at + up)))
        yield arrow_from("velocity", at, across, "vx")
        yield arrow_from("velocity", at, up, "vy")
    if shown.show_velocity:
        yield arrow_from("velocity", at, velocity, "v")


def force_arrows(model: Coaster, state: CoasterState, view: Box) -> Iterator[Shape]:
    forces, at = model.forces, state.position
    total = forces.acceleration(at, state.velocity)
    drag, pull = -forces.damping * state.velocity, forces.spring(at)
    push = state.push / forces.mass
    grip = track_force(forces, model.track, state) - push
    arrows: list[tuple[Role, complex, str]] = [
        ("force", forces.gravity, "mg"),
        ("force", pull, trc("force", "spring")),
        ("force", drag, trc("force", "damping")),
        ("force", total - forces.gravity - pull - drag, trc("force", "extra")),
        ("force", grip, trc("force", "friction")),
        ("push", push, "N"),
    ]
    scale, radius = WEIGHT_ARROW * size_of(view) / EARTH, ball_radius(view)
    for role, vector, label in arrows:
        if vector:  # from the rim, since a short arrow from the centre would be lost in the ball
            yield arrow_from(role, at + radius * vector / abs(vector), vector * scale, label)


def curvature_circle(model: Coaster, state: CoasterState, view: Box) -> Iterator[Shape]:
    """Of the track under a riding ball, or of the path of a flying one."""
    at, speed = state.position, abs(state.velocity)
    if isinstance(state.mode, Riding | Resting):
        index, s, _ = state.mode.place
        _, tangent, curvature = model.track.pieces[index].frame(s)
    elif speed**2:
        tangent = state.velocity / speed
        curvature = cross(tangent, model.forces.acceleration(at, state.velocity)) / speed**2
    else:
        return
    if abs(curvature) * WIDEST_CIRCLE * size_of(view) >= 1:
        centre, radius = pair(at + 1j * tangent / curvature), 1 / abs(curvature)
        yield shapes.circle("guide", *centre, radius)
        yield shapes.line("guide", [centre, pair(at)])
        yield shapes.text("axis", *centre, verbatim("r = {r:.3g} m", r=radius), shift_px=(0, 11))
