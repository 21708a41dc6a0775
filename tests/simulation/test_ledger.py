"""Momentum in the ledger, on a thrown stone whose answers are known in closed form."""

from dataclasses import dataclass
from typing import NamedTuple

import pytest

from physics.models.base import TICKS_PER_SECOND, Energies, Model, Momentum, Step
from physics.parameters.sets import Parameters
from physics.parameters.specs import Number
from physics.simulation.ledger import all_columns
from physics.simulation.timeline import Simulation

GRAVITY = 10.0


@dataclass(frozen=True)
class StoneParams(Parameters):
    mass: float = Number("Mass", "", low=0, high=10).default(2.0)
    forgotten: float = Number("Share of the weight that is not booked", "", low=0, high=1).default(
        0
    )


class Flight(NamedTuple):
    vx: float = 3.0
    vy: float = 0.0
    given: float = 0.0


class Stone(Model):
    parameters, columns, books_momentum = StoneParams, (), True

    def start(self):
        return Flight()

    def advance(self, state, time, duration):
        booked = (1 - self.params.forgotten) * self.params.mass * GRAVITY * duration
        return Step(Flight(state.vx, state.vy - GRAVITY * duration, state.given - booked))

    def energies(self, state):
        return Energies(0.0, 0.0, 0.0)

    def values(self, state):
        return ()

    def momentum(self, state):
        return Momentum(self.params.mass * state.vx, self.params.mass * state.vy)

    def outside_impulse(self, state):
        return Momentum(y=state.given)


def last_row(simulation):
    names = [column.name for column in all_columns(simulation.model)]
    return dict(zip(names, simulation.samples()[-1], strict=True))


def test_gravity_and_edits_are_booked_apart():
    simulation = Simulation(Stone(StoneParams()))
    simulation.run_to(TICKS_PER_SECOND)
    simulation.change(Stone(StoneParams(mass=3.0)), simulation.state)
    simulation.run_to(2 * TICKS_PER_SECOND)
    row = last_row(simulation)
    assert (row["momentum_x"], row["momentum_y"]) == pytest.approx((9, -60))
    assert (row["hand_impulse_x"], row["hand_impulse_y"]) == pytest.approx((3, -10))
    assert row["outside_impulse_y"] == pytest.approx(-50)
    assert row["momentum_error"] < 1e-12


def test_an_impulse_that_is_not_booked_shows_as_an_error():
    simulation = Simulation(Stone(StoneParams(forgotten=0.25)))
    simulation.run_to(TICKS_PER_SECOND)
    assert last_row(simulation)["momentum_error"] == pytest.approx(5)
