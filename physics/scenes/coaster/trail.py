"""The ball's recent path. It is drawn every frame, so each tick is looked at only once."""

import math
from bisect import bisect_left
from collections import deque
from typing import NamedTuple

from physics.models.base import TICKS_PER_SECOND
from physics.models.coaster import Coaster
from physics.models.coaster.state import CoasterState, Lost
from physics.scenes import shapes
from physics.scenes.coaster.framing import ball_radius, decimals, shortened, size_of
from physics.scenes.coaster.layers import role_of
from physics.scenes.shapes import Box, Role, Shape
from physics.simulation.stepping import Moment
from physics.simulation.timeline import Simulation

TRAIL_TICKS = 200
LOST_TICKS = 6 * TICKS_PER_SECOND  # a lost ball leaves a longer trail, which stays
# Of the view's size: how far the path may leave its tangent before another point is kept. The
# chord of an arc strays by a quarter of that, which is under a pixel.
STRAY = 2e-3
RIDING_WIDTH = 0.22  # ball radii


class _Point(NamedTuple):
    tick: int
    role: Role  # of the path from here on: riding, slipping or flight
    place: list[float]  # x and y


class Trail:
    def __init__(self, simulation: Simulation[Coaster, CoasterState], view: Box) -> None:
        self._simulation = simulation
        self._steps, self._stray = 10.0 ** decimals(view), STRAY * size_of(view)
        width = round(RIDING_WIDTH * ball_radius(view), decimals(view))
        self._looks = {
            "supported": shapes.line("supported", (), width, opacity=0.5),
            "slipping": shapes.line("slipping", (), 1.6 * width, opacity=0.6),
            "airborne": shapes.line("airborne", (), opacity=0.75),
        }
        self._points: deque[_Point] = deque()
        self._seen: Moment[Coaster, CoasterState] | None = None
        self._kept = self._heading = 0j  # the latest point kept, and the unit velocity there

    def draw(self, latest: CoasterState) -> list[Shape]:
        simulation, seen = self._simulation, self._seen
        now = simulation.now
        lost = isinstance(now.state.mode, Lost)
        if not (
            seen
            and 0 <= now.tick - seen.tick < TRAIL_TICKS
            and now.released == seen.released
            and lost == isinstance(seen.state.mode, Lost)
            and simulation.moment(seen.tick) is seen
        ):
            self._retrace(lost)
        elif not lost:
            for tick in range(seen.tick + 1, now.tick + 1):
                self._follow(simulation.moment(tick))
        self._seen = now

        points, oldest = self._points, now.tick - TRAIL_TICKS
        if not lost and oldest >= points[0].tick:
            while points and points[0].tick <= oldest:
                points.popleft()
            points.appendleft(self._point(oldest, simulation.moment(oldest).state))
        runs: list[tuple[Role, list[float]]] = []
        for _, role, place in (*points, self._point(now.tick, latest)):
            if runs:
                runs[-1][1].extend(place)
            if not runs or role != runs[-1][0]:
                runs.append((role, place.copy()))
        return [{**self._looks[role], "points": flat} for role, flat in runs]

    def _retrace(self, lost: bool) -> None:
        simulation = self._simulation
        first, last = max(simulation.now.released, simulation.history[0].tick), simulation.now.tick
        if lost:
            last = first + bisect_left(
                range(first, last),
                True,
                key=lambda tick: isinstance(simulation.moment(tick).state.mode, Lost),
            )
        first = max(first, last - (LOST_TICKS if lost else TRAIL_TICKS))
        start = simulation.moment(first).state
        self._points.clear()
        self._keep(first, start)
        for tick in range(first + 1, last + 1):
            self._follow(simulation.moment(tick))

    def _follow(self, moment: Moment[Coaster, CoasterState]) -> None:
        tick, state = moment.tick, moment.state
        if self._strays(moment.knots[0][1] if moment.knots else state):
            self._keep(tick - 1, self._simulation.moment(tick - 1).state)
        for _, knot in moment.knots:
            self._keep(tick, knot)
        if role_of(state) != self._points[-1].role:
            self._keep(tick, state)

    def _strays(self, state: CoasterState) -> bool:
        """Whether the ball has left the tangent at the latest point kept, or turned back on it."""
        moved, back = state.position - self._kept, self._heading.conjugate()
        aside, onward = (moved * back).imag, (state.velocity * back).real
        return bool(moved) and (abs(aside) > self._stray or onward <= 0)

    def _keep(self, tick: int, state: CoasterState) -> None:
        self._points.append(self._point(tick, state))
        self._kept = state.position
        self._heading = state.velocity / (abs(state.velocity) or math.inf)

    def _point(self, tick: int, state: CoasterState) -> _Point:
        return _Point(tick, role_of(state), shortened(state.position, self._steps))
