"""The energy ledger. No form of energy is found from the others, so its error is the solver's."""

from typing import Any

from physics.language import tr
from physics.models.base import AnyModel, Column, Model, S, Value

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


def total_energy(model: Model[Any, S], state: S) -> float:
    kinetic, potential, _ = model.energies(state)
    return kinetic + potential


def all_columns(model: AnyModel) -> tuple[Column, ...]:
    return TIME_COLUMN, *model.columns, *LEDGER_COLUMNS


def sample(
    model: Model[Any, S], state: S, hand_work: float, initial_energy: float, shift: float = 0.0
) -> tuple[Value, ...]:
    """A value for each of `all_columns` but the time. `shift` (J) is taken off the potential."""
    kinetic, potential, dissipated = model.energies(state)
    potential -= shift
    energy = kinetic + potential
    total = energy + dissipated
    error = total - hand_work - initial_energy
    return *model.values(state), kinetic, potential, energy, dissipated, hand_work, error, total
