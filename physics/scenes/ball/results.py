"""The results of one drop. Heights are from the floor to the ball's underside."""

from typing import TypeAlias

from physics.language import tr
from physics.models.ball import Ball, BallState, Mode
from physics.scenes.results import Measurement, Results, ResultSpec, of_first
from physics.simulation.trajectory import Trajectory

Drop: TypeAlias = Trajectory[Ball, BallState]


def _rebound_height(drop: Drop) -> float | None:
    if drop.first("speed_out") == 0:  # it landed and stayed down
        return 0.0
    return next((apex.y for apex in drop.apexes()), None)


def _bounces(drop: Drop) -> int | None:
    settled = drop.end.mode is Mode.RESTING
    return sum(event.kind == "impact" for event in drop.events) if settled else None


def _never_settles(drop: Drop) -> bool:
    """Without losses, the second landing repeats the first."""
    params = drop.model.params
    return params.restitution == 1 and not params.air_drag and len(drop.events) > 1


RESULTS: Results[Ball, BallState] = Results(
    [
        ResultSpec(
            "drop_height",
            tr("Release height"),
            "m",
            lambda drop: drop.model.params.height,
            tabled=False,
        ),
        Measurement("rebound_height", tr("Rebound height"), "m", _rebound_height, featured=True),
        Measurement("fall_time", tr("Fall time"), "s", of_first("time"), featured=True),
        Measurement("impact_speed", tr("Speed of impact"), "m/s", of_first("speed_in")),
        Measurement("rebound_speed", tr("Rebound speed"), "m/s", of_first("speed_out")),
        Measurement("bounces", tr("Number of bounces"), "", _bounces),
        Measurement(
            "settling_time", tr("Settling time"), "s", of_first("time", "rest"), featured=True
        ),
    ],
    seconds=300,
    enough=_never_settles,
    plots={
        "height": ("height", "rebound_height"),
        "gravity": ("gravity", "fall_time"),
        "mass": ("mass", "fall_time"),
        "rest_speed": ("rest_speed", "settling_time"),
    },
)
