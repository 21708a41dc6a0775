"""The results of a run. Most are of its first collision between bodies."""

import cmath
import math
from collections.abc import Callable
from typing import TypeAlias

from physics.language import tr
from physics.models.collisions import Collisions, CollisionsState
from physics.models.collisions.state import ImpactRecord, Motion
from physics.scenes.collisions.drawing import along
from physics.scenes.results import Measurement, Results, ResultSpec, ResultValue, of_first
from physics.simulation.trajectory import Trajectory

Run: TypeAlias = Trajectory[Collisions, CollisionsState]

SECONDS = 10
STILL = 1e-9  # m/s; a slower body has no direction


def parting_angle(record: ImpactRecord) -> float | None:
    """Between the velocities of two bodies that both move on, apart     [°]"""
    velocities = [record.after.velocities[body] for body in record.bodies]
    if len(velocities) != 2 or record.after.arms or min(map(abs, velocities)) < STILL:
        return None
    return abs(math.degrees(cmath.phase(velocities[0] / velocities[1])))


def _of_collision(
    read: Callable[[Collisions, ImpactRecord], ResultValue],
) -> Callable[[Run], ResultValue]:
    def find(run: Run) -> ResultValue:
        records = (state.latest_collision for _, state in run.timed_states())
        record = next(filter(None, records), None)
        return read(run.model, record) if record else None

    return find


def _velocity_after(body: int) -> ResultSpec[Collisions, CollisionsState]:
    return Measurement(
        f"final_velocity_{body + 1}",
        tr("Velocity of body {number} after", number=body + 1),
        "m/s",
        _of_collision(lambda model, record: along(model, record.after.velocities[body])),
        featured=True,
    )


def _momentum(model: Collisions, motion: Motion) -> float:
    return along(model, sum(model.masses) * model.mean(motion.velocities))


def _energy_kept(model: Collisions, record: ImpactRecord) -> float:
    before, after = (model.energies(CollisionsState(m, ())) for m in (record.before, record.after))
    return after.kinetic / before.kinetic


def _rise(run: Run) -> float | None:
    """Of the top ball, from its first collision to the apex after it."""
    places = run.start.motion.places
    top = max(range(len(places)), key=lambda body: places[body].imag)
    struck = (state.latest for _, state in run.timed_states() if state.latest)
    record = next((each for each in struck if top in each.bodies), None)
    if record is None or not (run.model.has_height and run.model.params.gravity):
        return None
    apex = next((apex for apex in run.apexes(top) if apex.time > record.time), None)
    return apex.y - record.after.places[top].imag if apex else None


def _impacts(run: Run) -> int | None:
    return run.end.hits if run.complete or run.moments[-1].time >= SECONDS else None


RESULTS: Results[Collisions, CollisionsState] = Results(
    [
        _velocity_after(0),
        _velocity_after(1),
        ResultSpec(
            "initial_momentum",
            tr("Momentum before"),
            "kg m/s",
            _of_collision(lambda model, record: _momentum(model, record.before)),
        ),
        ResultSpec(
            "final_momentum",
            tr("Momentum after"),
            "kg m/s",
            _of_collision(lambda model, record: _momentum(model, record.after)),
            featured=True,
        ),
        ResultSpec(
            "kept_energy_share",
            tr("Share of energy kept"),
            "",
            _of_collision(_energy_kept),
            featured=True,
        ),
        Measurement(
            "collision_time", tr("Time of the collision"), "s", of_first("time", "collision")
        ),
        ResultSpec("impulse", tr("Impulse"), "N s", of_first("impulse", "collision")),
        Measurement(
            "parting_angle", tr("Parting angle"), "°", _of_collision(lambda _, r: parting_angle(r))
        ),
        Measurement("rise", tr("Rise of the top ball"), "m", _rise),
        ResultSpec("impacts", tr("Impacts in {seconds} s", seconds=SECONDS), "", _impacts),
    ],
    seconds=SECONDS,
    enough=lambda run: min(run.end.waits) == math.inf,
    plots={
        "restitution": ("restitution", "kept_energy_share"),
        "vx_1": ("vx_1", "final_velocity_2"),
        "mass_1": ("mass_1", "final_velocity_2"),
        "mass_2": ("mass_2", "final_velocity_2"),
    },
    sweeps={
        "mass": (0.2, 5),
        "radius": (0.02, 0.2),
        "vx": (0.2, 2),
        "x_1": (0.2, 0.8),
        "x_2": (0.8, 1.7),
        "y": (0.3, 0.9),
        "width": (1.5, 4),
        "depth": (1.2, 3),
    },
)
