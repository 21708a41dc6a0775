"""The ball's model checks."""

import math

from physics.language import tr
from physics.models.ball import Ball, BallParams, Contact
from physics.scenes.experiments import observe
from physics.scenes.teaching import Finding, Findings, check

ROUNDING = 1e-9  # the model is a closed form, so only rounding should separate it from theory


@check(tr("First impact"), tr("A fall of 2 m, against t = √(2h/g) and J = m(1 + e)v."))
def _first_impact() -> Findings:
    p = BallParams()
    contact = (yield from observe(Ball(p), 1, until=bool)).events[0]
    assert isinstance(contact, Contact)
    impulse = p.mass * (1 + p.restitution) * math.sqrt(2 * p.gravity * p.height)
    yield Finding(tr("Time"), contact.time, math.sqrt(2 * p.height / p.gravity), "s", ROUNDING)
    yield Finding(tr("Impulse"), contact.impulse, impulse, "N s", ROUNDING)


@check(
    tr("Coming to rest"),
    tr("Restitution 0.8 down to 1 mm/s, against the geometric series of flight times."),
)
def _settling() -> Findings:
    p = BallParams(restitution=0.8, rest_speed=0.001)
    state, events, energy, _ = yield from observe(Ball(p), 8)
    e, speed = p.restitution, math.sqrt(2 * p.gravity * p.height)
    bounces = math.ceil(math.log(p.rest_speed / speed, e))
    time = speed / p.gravity * (1 + 2 * e * (1 - e**bounces) / (1 - e))
    yield Finding(tr("Bounces"), len(events) - 1, bounces, "", 0, relative=False)
    yield Finding(tr("Time to rest"), events[-1].time, time, "s", ROUNDING)
    yield Finding(tr("Dissipated"), state.dissipated, energy, "J", ROUNDING)


@check(tr("No loss, no drift"), tr("The energy after 60 s with a restitution of 1."))
def _lossless() -> Findings:
    model = Ball(BallParams(restitution=1))
    outcome = yield from observe(model, 60)
    kinetic, potential, _ = model.energies(outcome.state)
    yield Finding(tr("Energy"), kinetic + potential, outcome.initial_energy, "J", ROUNDING)


@check(
    tr("Falling through air"),
    tr(
        "A table-tennis ball from 1 m, against t = arcosh(e^kh)/√(gk) and a return at "
        "v/√(1 + kv²/g)."
    ),
)
def _air() -> Findings:
    p = BallParams(y=1.02, radius=0.02, restitution=0.9, air_drag=0.125)
    _, events, energy, books = yield from observe(Ball(p), 10)
    first, second, *_ = (event for event in events if isinstance(event, Contact))
    g, k, fall = p.gravity, p.air_drag, p.height
    time = math.acosh(math.exp(k * fall)) / math.sqrt(g * k)
    returning = first.speed_out / math.sqrt(1 + k * first.speed_out**2 / g)
    yield Finding(tr("Time to fall"), first.time, time, "s", ROUNDING)
    yield Finding(tr("Speed of the second landing"), second.speed_in, returning, "m/s", ROUNDING)
    yield Finding(tr("Energy plus losses"), books, energy, "J", ROUNDING)


@check(
    tr("Restitution and speed"),
    tr("Five bounces with 1 − e growing as the fifth root of the speed, against their sum."),
)
def _speed_dependence() -> Findings:
    p, bounces = BallParams(restitution=0.85, restitution_power=0.2), 5
    _, events, *_ = yield from observe(Ball(p), 5, until=lambda events: len(events) > bounces)
    speed = math.sqrt(2 * p.gravity * p.height)
    time = speed / p.gravity
    for _ in range(bounces):
        speed -= (1 - p.restitution) * speed ** (1 + p.restitution_power)
        time += 2 * speed / p.gravity
    yield Finding(tr("Time of the sixth landing"), events[-1].time, time, "s", ROUNDING)


CHECKS = _first_impact, _settling, _lossless, _air, _speed_dependence
