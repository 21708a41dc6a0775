"""The results of one ride. Heights are values of y, as on the scene's axis."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from physics.language import tr
from physics.models.coaster import Coaster
from physics.models.coaster.state import CoasterState, Resting, Riding
from physics.scenes.coaster.attempts import drops_out, from_overhead, has_loop, passes_top
from physics.scenes.results import Measurement, Results, ResultSpec, of_first
from physics.simulation.trajectory import TimedState, Trajectory

Ride: TypeAlias = Trajectory[Coaster, CoasterState]
Find: TypeAlias = Callable[[Ride], TimedState[CoasterState] | None]

LEVEL = 1e-12  # a gentler slope is rounding
OVERHEAD = 1e-7  # rad; this near to upside down is the top, to within the search's error


class _Attempt(NamedTuple):
    cleared: bool
    end: TimedState[CoasterState]


def _attempt(ride: Ride) -> _Attempt | None:
    """The first time that the ball either rides over the top of a loop or drops out of one."""
    track = ride.model.track
    if not has_loop(track):
        return None
    end = ride.when(lambda a, b: passes_top(track, a, b) or drops_out(track, a, b))
    angle = from_overhead(track, end.state) if end else None
    return _Attempt(abs(angle) < OVERHEAD, end) if end and angle is not None else None


def _loop_top(ride: Ride) -> TimedState[CoasterState] | None:
    attempt = _attempt(ride)
    return attempt.end if attempt and attempt.cleared else None


def _loop_cleared(ride: Ride) -> bool | None:
    if attempt := _attempt(ride):
        return attempt.cleared
    return False if ride.complete and has_loop(ride.model.track) else None


def _is_falling(state: CoasterState) -> bool:
    return state.velocity.imag < -LEVEL * abs(state.velocity)


def _bottom(ride: Ride) -> TimedState[CoasterState] | None:
    return ride.when(lambda before, after: _is_falling(before) and not _is_falling(after))


def _speed_at(find: Find, ride: Ride) -> float | None:
    return abs(point.state.velocity) if (point := find(ride)) else None


def _time_of(find: Find, ride: Ride) -> float | None:
    return point.time if (point := find(ride)) else None


def _rest(ride: Ride) -> TimedState[CoasterState] | None:
    if not isinstance(ride.end.mode, Resting):
        return None
    return ride.when(lambda _, after: isinstance(after.mode, Resting))


def _repeats_itself(ride: Ride) -> bool:
    """Whether the ball has gone to and fro, or round, with no event, and can never stop."""
    params, track = ride.model.params, ride.model.track
    if params.extra_force or (params.friction and not params.inertia):
        return False
    quiet_from = ride.events[-1].time if ride.events else 0.0
    states = (moment.state for moment in ride.moments if moment.time > quiet_from)
    laps_repeat = track.closed and not params.damping
    turns, tops = 0, set[int]()
    for before, after in pairwise(states):
        early, late = before.mode, after.mode
        if not (isinstance(early, Riding) and isinstance(late, Riding)) or late.slip:
            return False
        turns += early.speed * late.speed < 0
        if laps_repeat and passes_top(track, before, after):
            if early.place.piece in tops and not turns:
                return True
            tops.add(early.place.piece)
    return turns >= 2


RESULTS: Results[Coaster, CoasterState] = Results(
    [
        Measurement(
            "start_height",
            tr("Starting height"),
            "m",
            lambda ride: ride.start.position.imag,
            featured=True,
            restates=("height", "x", "y"),
        ),
        Measurement("bottom_time", tr("Time to the bottom"), "s", partial(_time_of, _bottom)),
        Measurement(
            "bottom_speed",
            tr("Speed at the bottom"),
            "m/s",
            partial(_speed_at, _bottom),
            featured=True,
        ),
        Measurement(
            "peak_height",
            tr("Height of the first peak"),
            "m",
            lambda ride: next((apex.y for apex in ride.apexes()), None),
        ),
        Measurement(
            "takeoff_height", tr("Take-off height"), "m", of_first("y", "takeoff"), featured=True
        ),
        Measurement("takeoff_speed", tr("Take-off speed"), "m/s", of_first("speed_out", "takeoff")),
        Measurement("landing_x", tr("Landing position"), "m", of_first("x", "impact", "attach")),
        Measurement("loop_cleared", tr("Loop cleared"), "", _loop_cleared, featured=True),
        Measurement(
            "loop_speed", tr("Speed at the top of the loop"), "m/s", partial(_speed_at, _loop_top)
        ),
        ResultSpec(
            "loop_push",
            tr("Push at the top of the loop"),
            "N",
            lambda ride: abs(top.state.push) if (top := _loop_top(ride)) else None,
        ),
        Measurement(
            "settling_time", tr("Settling time"), "s", partial(_time_of, _rest), featured=True
        ),
    ],
    seconds=60,
    enough=_repeats_itself,
    plots={
        "height": ("height", "loop_cleared"),
        "x": ("start_height", "takeoff_height"),
        "inertia": ("inertia", "bottom_speed"),
    },
)
