"""The results of the cradle's first impact. Its contact is the hardest one, as in the readouts."""

from collections.abc import Callable
from typing import TypeAlias

from physics.language import tr
from physics.models.cradle import Cradle, CradleParams, CradleState
from physics.models.cradle.impacts import Impact, impact_speed
from physics.models.cradle.row import Row
from physics.models.cradle.validity import beyond_hertz
from physics.parameters.sets import Parameters
from physics.scenes.cradle.replays import MOST_SECONDS_WAITED, first_impact
from physics.scenes.results import Measurement, Results, ResultSpec, ResultValue
from physics.simulation.trajectory import Trajectory

Strike: TypeAlias = Trajectory[Cradle, CradleState]

LEAVING = 0.5  # of the fastest ball's speed; one that is slower counts as staying behind


def _is_over(strike: Strike) -> bool:
    """The search for the first impact stops early once that is whole, or is overdue."""
    moments = iter(strike.moments)
    first_impact(moments)
    return next(moments, None) is not None


def _of_impact(read: Callable[[Row, Impact], ResultValue]) -> Callable[[Strike], ResultValue]:
    def find(strike: Strike) -> ResultValue:
        impact = first_impact(strike.moments) if strike.complete else None
        return read(strike.model.row, impact) if impact else None

    return find


def _exit_speeds(row: Row, impact: Impact) -> tuple[float, ...]:
    """Positive to the right     [m/s]"""
    return tuple(row.length * rate for rate in impact.after)


def _balls_out(_: Row, impact: Impact) -> int:
    fastest = max(map(abs, impact.after))
    return sum(abs(rate) > LEAVING * fastest for rate in impact.after)


def _beside_hertz(params: Parameters) -> str:
    assert isinstance(params, CradleParams)
    if params.restitution == 1:
        return ""
    return tr("Any loss lengthens the faster contacts: Hertz's law is for a restitution of 1.")


_HERTZ = "impact_speed", "contact_time"

RESULTS: Results[Cradle, CradleState] = Results(
    [
        Measurement(
            "impact_speed",
            tr("Speed of impact"),
            "m/s",
            _of_impact(impact_speed),
            featured=True,
            restates=("strike_speed",),
        ),
        Measurement(
            "contact_time",
            tr("Contact time"),
            "s",
            _of_impact(lambda _, impact: impact.hardest.duration),
            featured=True,
            micro=True,
            caution=_beside_hertz,
        ),
        ResultSpec(
            "peak_force",
            tr("Peak force"),
            "N",
            _of_impact(lambda _, impact: impact.peak_force),
            featured=True,
        ),
        ResultSpec(
            "peak_overlap",
            tr("Peak overlap"),
            "m",
            _of_impact(lambda _, impact: impact.hardest.peak_overlap),
            micro=True,
        ),
        Measurement(
            "impact_duration",
            tr("Whole impact"),
            "s",
            _of_impact(lambda _, impact: impact.end - impact.start),
            micro=True,
        ),
        Measurement("balls_out", tr("Balls that fly out"), "", _of_impact(_balls_out)),
        Measurement(
            "last_exit_speed",
            tr("Exit velocity of the last ball"),
            "m/s",
            _of_impact(lambda row, impact: _exit_speeds(row, impact)[-1]),
            featured=True,
        ),
        Measurement("exit_speed", tr("Exit velocity"), "m/s", _of_impact(_exit_speeds)),
        ResultSpec(
            "beyond_hertz",
            tr("Too deep for Hertz's law"),
            "",
            _of_impact(lambda row, impact: beyond_hertz(row, impact.contacts)),
            warning=True,
        ),
    ],
    seconds=2 * MOST_SECONDS_WAITED,
    enough=_is_over,
    plots={
        "angle_deg": _HERTZ,
        "strike_speed": _HERTZ,
        "length": _HERTZ,
        "lifted": ("lifted", "balls_out"),
        "restitution": ("restitution", "last_exit_speed"),
        "gap": ("gap", "last_exit_speed"),
        "balls": ("balls", "last_exit_speed"),
    },
    sweeps={"strike_speed": (0.1, 2)},  # m/s, as in a real cradle
)
