"""Making and running cradles in tests."""

import math

from physics.models.base import finish
from physics.models.cradle import Cradle, CradleParams
from physics.scenes.experiments import observe

LOSSLESS = {"restitution": 1, "drag": 0}
PLAIN = {"exact_restitution": False}  # a = 1.5 (1 - e)
MASS = 4 / 3 * math.pi * 0.0127**3 * 7850  # kg, of a default ball


def cradle(**values):
    return Cradle(CradleParams.from_values(values))


def run(seconds, **values):
    return finish(observe(cradle(**values), seconds))


def ledger_error(outcome):
    return abs(outcome.worst_books / outcome.initial_energy - 1)


def striking_at(speed):
    """The values with which the lifted balls arrive at `speed`."""
    return {"drag": 0, "angle_deg": math.degrees(2 * math.asin(speed / (4 * 9.81 * 0.15) ** 0.5))}


def exit_shares(**values):
    impact = run(0.25, **values).state.impact
    return [rate / impact.before[0] for rate in impact.after]


def restitution_at(speed, **values):
    left, right = exit_shares(balls=2, **striking_at(speed), **values)
    return right - left
