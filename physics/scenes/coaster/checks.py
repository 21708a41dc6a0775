"""The coaster's model checks."""

import math

from physics.language import tr
from physics.models.base import Work
from physics.models.coaster import Coaster, CoasterParams
from physics.models.coaster.params import SOLID_BALL
from physics.models.coaster.state import CoasterState, TrackEvent
from physics.models.tracks.builtin import CIRCLE_RADIUS, CYCLOID_RADIUS, LOOP_RADIUS
from physics.scenes.experiments import Outcome, Until, observe
from physics.scenes.teaching import Finding, Findings, check

LENGTH = 1e-6  # m
MARGIN = 1e-4  # of the release height, either side of the least that clears the loop
BALLS = ((tr("Sliding"), 0.0), (tr("Rolling"), SOLID_BALL))
G = CoasterParams.gravity
THROWN = {"track": "0", "x": -3, "friction_law": "coulomb"}  # without spin, over level ground


def _run(seconds: float, until: Until = None, **values: object) -> Work[Outcome[CoasterState]]:
    return observe(Coaster(CoasterParams.from_values(values)), seconds, until)


def _first(kind: str, seconds: float, **values: object) -> Work[TrackEvent]:
    """If there is no such event, one of zeros, which fails its check."""
    run = yield from _run(seconds, lambda events: any(e.kind == kind for e in events), **values)
    events = (event for event in run.events if isinstance(event, TrackEvent))
    return next((event for event in events if event.kind == kind), TrackEvent(kind, *[0.0] * 6))


@check(
    tr("Take-off heights"),
    tr("Off the dome and inside the circle, against the heights at which N = 0."),
)
def _take_offs() -> Findings:
    x, speed = 0.5, 7.5
    for name, beta in BALLS:
        takeoff = yield from _first("takeoff", 4, track="dome", x=x, inertia=beta)
        expected = 2 * math.sqrt(CIRCLE_RADIUS**2 - x**2) / (3 + beta)
        yield Finding(tr("{ball}, dome", ball=name), takeoff.y, expected, "m", LENGTH, False)
        takeoff = yield from _first("takeoff", 4, track="circle", x=0, speed=speed, inertia=beta)
        expected = ((1 + beta) * speed**2 / G - 2 * CIRCLE_RADIUS) / (3 + beta)
        yield Finding(tr("{ball}, circle", ball=name), takeoff.y, expected, "m", LENGTH, False)


@check(
    tr("Clearing the loop"),
    tr("Releases 0.01% above and below (5 + β) R/2: only the lower may take off."),
)
def _loop() -> Findings:
    for name, beta in BALLS:
        least = (5 + beta) * LOOP_RADIUS / 2
        above = tr("{ball} from just above {height:g} R: take-offs", ball=name, height=least)
        below = tr("{ball} from just below {height:g} R: take-offs", ball=name, height=least)
        for label, share, expected in (above, 1 + MARGIN, 0), (below, 1 - MARGIN, 1):
            outcome = yield from _run(2.5, bool, track="loop", x=-least * share, inertia=beta)
            yield Finding(label, len(outcome.events[:1]), expected, "", 0, False)


@check(
    tr("Equal times on the cycloid"),
    tr("The height after 5 s from a low and a high release, against one harmonic motion."),
)
def _cycloid() -> Findings:
    seconds = 5.0
    for x in -0.5, -2.7:
        outcome = yield from _run(seconds, track="cycloid", x=x)
        # Harmonic at any amplitude, in the arc length s; and y = s²/(8a).
        swing = math.cos(seconds * math.sqrt(G / (4 * CYCLOID_RADIUS)))
        start = outcome.initial_energy / (CoasterParams.mass * G)
        label = tr("From {height:.2f} m: share of that height", height=start)
        yield Finding(label, outcome.state.position.imag / start, swing**2, "")


@check(
    tr("Stopping by friction"),
    tr("A slide up a slope, against the distance v²/(2g (tan θ + μ)), and no sliding back."),
)
def _friction() -> Findings:
    speed, friction, slope = 4.0, 0.6, 0.25
    outcome = yield from _run(2, track=f"{slope}x", x=-1, speed=speed, friction=friction)
    reach = speed**2 / (2 * G * (slope + friction))
    yield Finding(tr("Distance in x"), outcome.state.position.real + 1, reach, "m")


@check(
    tr("Slipping and gripping"),
    tr(
        "Under Coulomb's law, a solid ball that is bowled without spin, and one on the dome, "
        "which must slip where the friction that it needs reaches μ N."
    ),
)
def _slipping() -> Findings:
    speed, mu, beta, x = 3.5, 0.2, SOLID_BALL, 0.5
    ball = {"inertia": beta, "friction": mu, "friction_law": "coulomb"}
    grip = yield from _first("grip", 1, **THROWN | ball, y=1e-3, speed=speed, restitution=0)
    slip = yield from _first("slip", 2, **ball, track="dome", x=x)
    # β sin θ = μ ((3 + β) cos θ - 2 cos θ₀), solved as a cos θ - b sin θ = c.
    a, b, c = mu * (3 + beta), beta, 2 * mu * math.sqrt(1 - (x / CIRCLE_RADIUS) ** 2)
    height = CIRCLE_RADIUS * math.cos(math.acos(c / math.hypot(a, b)) - math.atan2(b, a))
    yield Finding(tr("Bowled: share of its speed"), grip.speed_out / speed, 5 / 7, "")
    yield Finding(tr("Bowled: time to grip"), grip.time, 2 / 7 * speed / (mu * G), "s")
    yield Finding(tr("Dome: height of the slip"), slip.y, height, "m")


@check(
    tr("Friction in a bounce"),
    tr("The speed along the ground after one bounce, against an impulse of μ J or a full grip."),
)
def _rubbing_bounce() -> Findings:
    speed, e, fall = 4.0, 0.8, math.sqrt(2 * G)
    skid = 0.05 * (1 + e) * fall
    for name, beta, mu, expected in (
        (tr("Sliding ball"), 0, 0.05, speed - skid),
        (tr("Solid ball that skids"), SOLID_BALL, 0.05, speed - skid),
        (tr("Solid ball that grips"), SOLID_BALL, 0.5, 5 / 7 * speed),
    ):
        ball = {"speed": speed, "inertia": beta, "friction": mu, "restitution": e}
        outcome = yield from _run(1, None, y=1, **THROWN, **ball)
        yield Finding(name, outcome.state.velocity.real, expected, "m/s")


@check(
    tr("The energy ledger"),
    tr(
        "Energy plus losses at its worst on the hump: bouncing freely; with a spring, "
        "damping and friction; and slipping under Coulomb's law."
    ),
)
def _ledger() -> Findings:
    lossless = yield from _run(60, restitution=1, stickiness=0)
    lossy = yield from _run(10, damping=0.05, friction=0.05, spring_stiffness=2)
    slipping = yield from _run(10, inertia=SOLID_BALL, friction=0.2, friction_law="coulomb")
    yield Finding(tr("Lossless, 60 s"), lossless.worst_books, lossless.initial_energy, "J")
    yield Finding(tr("With losses, 10 s"), lossy.worst_books, lossy.initial_energy, "J")
    yield Finding(tr("Slipping, 10 s"), slipping.worst_books, slipping.initial_energy, "J")


CHECKS = _take_offs, _loop, _cycloid, _friction, _slipping, _rubbing_bounce, _ledger
