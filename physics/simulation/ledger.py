"""The ledger of energy and momentum. No entry is found from the others, so its error is the
solver's."""

import math
from typing import Any

from physics.language import tr
from physics.models.base import AnyModel, Column, Model, Momentum, S, Value
from physics.simulation.stepping import AnyMoment

TIME_COLUMN = Column("time", tr("Time"), "s")
LEDGER_COLUMNS = (
    Column("kinetic", tr("Kinetic"), "J"),
    Column("potential", tr("Potential"), "J"),
    Column("energy", tr("Mechanical"), "J"),
    Column("dissipated", tr("Dissipated"), "J"),
    Column("hand_work", tr("Hand work"), "J"),
    Column("energy_error", tr("Ledger error"), "J"),
    Column("total", tr("Total"), "J"),
)
MOMENTUM_COLUMNS = (
    Column("momentum_x", tr("Total momentum x"), "kg m/s"),
    Column("momentum_y", tr("Total momentum y"), "kg m/s"),
    Column("angular_momentum", tr("Angular momentum"), "kg m²/s"),
    Column("outside_impulse_x", tr("Outside impulse x"), "kg m/s"),
    Column("outside_impulse_y", tr("Outside impulse y"), "kg m/s"),
    Column("hand_impulse_x", tr("Hand impulse x"), "kg m/s"),
    Column("hand_impulse_y", tr("Hand impulse y"), "kg m/s"),
    Column("momentum_error", tr("Momentum error"), "kg m/s"),
    Column("angular_momentum_error", tr("Angular momentum error"), "kg m²/s"),
)


def total_energy(model: Model[Any, S], state: S) -> float:
    kinetic, potential, _ = model.energies(state)
    return kinetic + potential


def all_columns(model: AnyModel) -> tuple[Column, ...]:
    momenta = MOMENTUM_COLUMNS if model.books_momentum else ()
    return TIME_COLUMN, *model.columns, *LEDGER_COLUMNS, *momenta


def after_change(now: AnyMoment, model: Model[Any, S], state: S) -> AnyMoment:
    """`now` with another model and state, and the difference booked as the hand's."""
    work = total_energy(model, state) - total_energy(now.model, now.state)
    entries = zip(
        now.hand_impulse, model.momentum(state), now.model.momentum(now.state), strict=True
    )
    impulse = Momentum(*(given + (new - old) for given, new, old in entries))
    return now._replace(
        model=model, state=state, hand_work=now.hand_work + work, hand_impulse=impulse
    )


class Ledger:
    """What a run started with, against which each later state is balanced."""

    def __init__(self, start: AnyMoment) -> None:
        self.energy = total_energy(start.model, start.state)  # J
        self.momentum = start.model.momentum(start.state)

    def sample(
        self, moment: AnyMoment, state: object, shift: float = 0.0, first_shift: float = 0.0
    ) -> tuple[Value, ...]:
        """A value for each of `all_columns` but the time, for a `state` in `moment`'s tick.

        A moved zero takes `shift` (J) off the potential energy, and took `first_shift` at the
        start. An edit of the weight does work against that zero too.
        """
        model = moment.model
        kinetic, potential, dissipated = model.energies(state)
        potential -= shift
        energy, work = kinetic + potential, moment.hand_work - (shift - first_shift)
        total = energy + dissipated
        error = total - work - (self.energy - first_shift)
        row = *model.values(state), kinetic, potential, energy, dissipated, work, error, total
        return row + self._momenta(moment, state) if model.books_momentum else row

    def _momenta(self, moment: AnyMoment, state: object) -> tuple[float, ...]:
        """error = momentum − outside impulse − hand impulse − momentum at the start"""
        model, hand = moment.model, moment.hand_impulse
        present, outside = model.momentum(state), model.outside_impulse(state)
        entries = zip(present, outside, hand, self.momentum, strict=True)
        x, y, angular = (now - given - edited - first for now, given, edited, first in entries)
        return *present, outside.x, outside.y, hand.x, hand.y, math.hypot(x, y), angular
