"""The results of one ride. Heights are values of y, as on the scene's axis."""

from itertools import pairwise
from typing import TypeAlias

from physics.language import tr
from physics.models.coaster import Coaster
from physics.models.coaster.state import CoasterState, Resting, Riding
from physics.scenes.coaster.attempts import drops_out, from_overhead, has_loop, passes_top
from physics.scenes.results import Found, Measurement, Results, ResultSpec, of_first
from physics.simulation.trajectory import Trajectory

Ride: TypeAlias = Trajectory[Coaster, CoasterState]

LEVEL = 1e-12  # a gentler slope is rounding
OVERHEAD = 1e-7  # rad; this near to upside down is the top, to within the search's error


def _is_falling(state: CoasterState) -> bool:
    return state.velocity.imag < -LEVEL * abs(state.velocity)


def _milestones(ride: Ride) -> Found:
    yield "start_height", ride.start.position.imag
    yield "peak_height", next((apex.y for apex in ride.apexes()), None)
    yield "takeoff_height", ride.first("y", "takeoff")
    if bottom := ride.when(lambda before, after: _is_falling(before) and not _is_falling(after)):
        yield "bottom_time", bottom.time
        yield "bottom_speed", abs(bottom.state.velocity)
    if isinstance(ride.end.mode, Resting):
        rest = ride.when(lambda _, after: isinstance(after.mode, Resting))
        yield "settling_time", rest.time if rest else None
    if not has_loop(track := ride.model.track):
        return
    # The first time that the ball either rides over the top of a loop or drops out of one.
    end = ride.when(lambda a, b: passes_top(track, a, b) or drops_out(track, a, b))
    angle = from_overhead(track, end.state) if end else None
    if end and angle is not None and abs(angle) < OVERHEAD:
        yield "loop_cleared", True
        yield "loop_speed", abs(end.state.velocity)
        yield "loop_push", abs(end.state.push)
    elif angle is not None or ride.complete:
        yield "loop_cleared", False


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
            "start_height", tr("Starting height"), "m", featured=True, restates=("height", "x", "y")
        ),
        Measurement("bottom_time", tr("Time to the bottom"), "s"),
        Measurement("bottom_speed", tr("Speed at the bottom"), "m/s", featured=True),
        Measurement("peak_height", tr("Height of the first peak"), "m"),
        Measurement("takeoff_height", tr("Take-off height"), "m", featured=True),
        Measurement("takeoff_speed", tr("Take-off speed"), "m/s", of_first("speed_out", "takeoff")),
        Measurement("landing_x", tr("Landing position"), "m", of_first("x", "impact", "attach")),
        Measurement("loop_cleared", tr("Loop cleared"), "", featured=True),
        Measurement("loop_speed", tr("Speed at the top of the loop"), "m/s"),
        ResultSpec("loop_push", tr("Push at the top of the loop"), "N"),
        Measurement("settling_time", tr("Settling time"), "s", featured=True),
    ],
    seconds=60,
    together=_milestones,
    enough=_repeats_itself,
    plots={
        "height": ("height", "loop_cleared"),
        "x": ("start_height", "takeoff_height"),
        "inertia": ("inertia", "bottom_speed"),
    },
)
