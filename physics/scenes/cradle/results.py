"""The results of the cradle's first impact. Its contact is the hardest one, as in the readouts."""

from typing import TypeAlias

from physics.language import tr
from physics.models.cradle import Cradle, CradleParams, CradleState
from physics.models.cradle.impacts import impact_speed
from physics.models.cradle.validity import beyond_hertz
from physics.parameters.sets import Parameters
from physics.scenes.cradle.replays import MOST_SECONDS_WAITED, first_impact
from physics.scenes.results import Found, Measurement, Results, ResultSpec
from physics.simulation.trajectory import Trajectory

Strike: TypeAlias = Trajectory[Cradle, CradleState]

LEAVING = 0.5  # of the fastest ball's speed; one that is slower counts as staying behind


def _is_over(strike: Strike) -> bool:
    """The search for the first impact stops early once that is whole, or is overdue."""
    moments = iter(strike.moments)
    first_impact(moments)
    return next(moments, None) is not None


def _of_impact(strike: Strike) -> Found:
    if not strike.complete or not (impact := first_impact(strike.moments)):
        return
    row, fastest = strike.model.row, max(map(abs, impact.after))
    yield "impact_speed", impact_speed(row, impact)
    yield "contact_time", impact.hardest.duration
    yield "peak_force", impact.peak_force
    yield "peak_overlap", impact.hardest.peak_overlap
    yield "impact_duration", impact.end - impact.start
    yield "balls_out", sum(abs(rate) > LEAVING * fastest for rate in impact.after)
    yield "last_exit_speed", row.length * impact.after[-1]
    yield "exit_speed", tuple(row.length * rate for rate in impact.after)  # positive to the right
    yield "beyond_hertz", beyond_hertz(row, impact.contacts)


def _beside_hertz(params: Parameters) -> str:
    assert isinstance(params, CradleParams)
    if params.restitution == 1:
        return ""
    return tr("Any loss lengthens the faster contacts: Hertz's law is for a restitution of 1.")


_HERTZ = "impact_speed", "contact_time"

RESULTS: Results[Cradle, CradleState] = Results(
    [
        Measurement(
            "impact_speed", tr("Speed of impact"), "m/s", featured=True, restates=("strike_speed",)
        ),
        Measurement(
            "contact_time",
            tr("Contact time"),
            "s",
            featured=True,
            micro=True,
            caution=_beside_hertz,
        ),
        ResultSpec("peak_force", tr("Peak force"), "N", featured=True),
        ResultSpec("peak_overlap", tr("Peak overlap"), "m", micro=True),
        Measurement("impact_duration", tr("Whole impact"), "s", micro=True),
        Measurement("balls_out", tr("Balls that fly out"), ""),
        Measurement("last_exit_speed", tr("Exit velocity of the last ball"), "m/s", featured=True),
        Measurement("exit_speed", tr("Exit velocity"), "m/s"),
        ResultSpec("beyond_hertz", tr("Too deep for Hertz's law"), "", warning=True),
    ],
    seconds=2 * MOST_SECONDS_WAITED,
    together=_of_impact,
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
