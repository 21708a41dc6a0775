"""The results of a run. Most are of its first collision between bodies."""

import cmath
import math
from typing import TypeAlias

from physics.language import tr
from physics.models.collisions import Collisions, CollisionsState
from physics.models.collisions.state import ImpactRecord
from physics.scenes.collisions.drawing import along
from physics.scenes.results import Found, Measurement, Results, ResultSpec, of_first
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


def _of_impacts(run: Run) -> Found:
    if run.complete or run.moments[-1].time >= SECONDS:
        yield "impacts", run.end.hits
    records = (state.latest_collision for _, state in run.timed_states())
    if not (record := next(filter(None, records), None)):
        return
    model, motions = run.model, (record.before, record.after)
    for number, velocity in enumerate(record.after.velocities[:2], 1):
        yield f"final_velocity_{number}", along(model, velocity)
    for name, motion in zip(("initial_momentum", "final_momentum"), motions, strict=True):
        yield name, along(model, sum(model.masses) * model.mean(motion.velocities))
    before, after = (model.energies(CollisionsState(motion, ())).kinetic for motion in motions)
    yield "kept_energy_share", after / before
    yield "collision_time", run.first("time", "collision")
    yield "parting_angle", parting_angle(record)


def _velocity_after(number: int) -> ResultSpec[Collisions, CollisionsState]:
    label = tr("Velocity of body {number} after", number=number)
    return Measurement(f"final_velocity_{number}", label, "m/s", featured=True)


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


RESULTS: Results[Collisions, CollisionsState] = Results(
    [
        *map(_velocity_after, (1, 2)),
        ResultSpec("initial_momentum", tr("Momentum before"), "kg m/s"),
        ResultSpec("final_momentum", tr("Momentum after"), "kg m/s", featured=True),
        ResultSpec("kept_energy_share", tr("Share of energy kept"), "", featured=True),
        Measurement("collision_time", tr("Time of the collision"), "s"),
        ResultSpec("impulse", tr("Impulse"), "N s", of_first("impulse", "collision")),
        Measurement("parting_angle", tr("Parting angle"), "°"),
        Measurement("rise", tr("Rise of the top ball"), "m", _rise),
        ResultSpec("impacts", tr("Impacts in {seconds} s", seconds=SECONDS), ""),
    ],
    seconds=SECONDS,
    together=_of_impacts,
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
