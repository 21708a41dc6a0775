"""The results of one drop. Heights are from the floor to the ball's underside."""

from typing import TypeAlias

from physics.language import tr
from physics.models.ball import Ball, BallState, Mode
from physics.scenes.results import Found, Measurement, Results, ResultSpec, of_first
from physics.simulation.trajectory import Trajectory

Drop: TypeAlias = Trajectory[Ball, BallState]


def _flights(drop: Drop) -> Found:
    yield "drop_height", drop.model.params.height
    stayed_down = drop.first("speed_out") == 0
    yield "rebound_height", 0.0 if stayed_down else next((apex.y for apex in drop.apexes()), None)
    if drop.end.mode is Mode.RESTING:
        yield "bounces", sum(event.kind == "impact" for event in drop.events)
        yield "settling_time", drop.first("time", "rest")


def _never_settles(drop: Drop) -> bool:
    """Without losses, the second landing repeats the first."""
    params = drop.model.params
    return params.restitution == 1 and not params.air_drag and len(drop.events) > 1


RESULTS: Results[Ball, BallState] = Results(
    [
        ResultSpec("drop_height", tr("Release height"), "m", tabled=False),
        Measurement("rebound_height", tr("Rebound height"), "m", featured=True),
        Measurement("fall_time", tr("Fall time"), "s", of_first("time"), featured=True),
        Measurement("impact_speed", tr("Speed of impact"), "m/s", of_first("speed_in")),
        Measurement("rebound_speed", tr("Rebound speed"), "m/s", of_first("speed_out")),
        Measurement("bounces", tr("Number of bounces"), ""),
        Measurement("settling_time", tr("Settling time"), "s", featured=True),
    ],
    seconds=300,
    together=_flights,
    enough=_never_settles,
    plots={
        "height": ("height", "rebound_height"),
        "gravity": ("gravity", "fall_time"),
        "mass": ("mass", "fall_time"),
        "rest_speed": ("rest_speed", "settling_time"),
    },
)
