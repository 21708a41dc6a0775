"""The collisions' model checks. What they expect is worked out here, apart from the model."""

import cmath
import math

from physics.language import tr
from physics.models.base import Work
from physics.models.collisions import Collisions, CollisionsParams, CollisionsState
from physics.scenes.experiments import Outcome, observe
from physics.scenes.teaching import Finding, Findings, check

ROUNDING = 1e-12  # the model is a closed form, so only rounding should separate it from theory


def _run(seconds: float, **values: object) -> Work[Outcome[CollisionsState]]:
    return observe(Collisions(CollisionsParams.from_values(values)), seconds)


@check(
    tr("Two carts"), tr("1 kg at 1 m/s meets 3 kg at rest with e = 0.5, against the impact law.")
)
def _carts() -> Findings:
    state, *_ = yield from _run(1, mass=[1, 3], vx=[1, 0], restitution=0.5, walls=False)
    first, second = state.now().velocities
    yield Finding(tr("Velocity {ball}", ball=1), first.real, (1 - 0.5 * 3) / 4, "m/s", ROUNDING)
    yield Finding(tr("Velocity {ball}", ball=2), second.real, (1 + 0.5) / 4, "m/s", ROUNDING)
    yield Finding(tr("Dissipated"), state.dissipated, 0.75 * (1 - 0.5**2) / 2, "J", ROUNDING)


@check(tr("A right angle"), tr("A smooth puck glances off an equal one at rest, with no loss."))
def _right_angle() -> Findings:
    state, *_ = yield from _run(1, space="plane", y=[0.6, 0.73], vx=[1, 0], walls=False)
    first, second = state.now().velocities
    yield Finding(tr("Angle"), math.degrees(cmath.phase(second / first)), 90, "°", ROUNDING)


@check(tr("Counting π"), tr("100 kg drives 0.01 kg against a wall, with no loss."))
def _pi() -> Findings:
    run = yield from _run(4, mass=[0.01, 100], x=[0.4, 1], vx=[0, -1], width=10, wall_restitution=1)
    count = math.floor(math.pi / math.atan(math.sqrt(0.01 / 100)))
    yield Finding(tr("Impacts"), len(run.events), count, "", 0, relative=False)


@check(
    tr("A light ball on a heavy one"),
    tr("1 g on 100 kg falls 1 m with no loss, against a rise of ((3M − m)/(M + m))² times that."),
)
def _stack() -> Findings:
    run = yield from _run(0.5, space="upright", mass=[100, 0.001], y=[1.1, 1.3], wall_restitution=1)
    now = run.state.now()
    rise = now.places[1].imag + now.velocities[1].imag ** 2 / (2 * 9.81) - 0.3
    yield Finding(tr("Height"), rise, (299.999 / 100.001) ** 2, "m", ROUNDING)


@check(tr("Rough pucks"), tr("Energy plus losses while twelve spinning pucks meet for 10 s."))
def _books() -> Findings:
    _, _, first, books = yield from _run(
        10, space="plane", balls=12, vx=1, vy=0.7, spin=10, friction=0.2, restitution=0.9
    )
    yield Finding(tr("Energy plus losses"), books, first, "J", ROUNDING)


CHECKS = _carts, _right_angle, _pi, _stack, _books
