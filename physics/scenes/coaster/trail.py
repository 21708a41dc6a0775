"""What the ball leaves behind: its recent path, and marks at its latest events."""

import math
from bisect import bisect_left
from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from physics.models.base import TICK, TICKS_PER_SECOND
from physics.models.coaster import Coaster
from physics.models.coaster.state import CoasterState, Lost, TrackEvent
from physics.scenes import shapes
from physics.scenes.coaster.framing import ball_radius, size_of
from physics.scenes.coaster.layers import role_of
from physics.scenes.instant import AnyInstant
from physics.scenes.shapes import Box, Role, Shape, Symbol
from physics.simulation.stepping import Moment
from physics.simulation.timeline import AnySimulation, Simulation

TRAIL_TICKS = 200
LOST_TICKS = 6 * TICKS_PER_SECOND  # a lost ball leaves a longer trail, which stays
# Of the view's size: how far the path may leave its tangent before another point is kept. The
# chord of an arc strays by a quarter of that, which is under a pixel.
STRAY = 2e-3
FINEST = 2.5e-4  # of the view's size: a quarter of a pixel or so
RIDING_WIDTH = 0.22  # ball radii
IMPACT_SECONDS = 3.0  # that a cross stays for
MARKED_EVENTS = 40
# By kind of event: how many are marked, and the mark's look and size in pixels.
MARKS: dict[str, tuple[int, Role, Symbol, float]] = {
    "impact": (MARKED_EVENTS, "label", "cross", 3.5),
    "slip": (2, "label", "diamond", 4.5),
    "grip": (2, "label", "ring", 4.5),
    "takeoff": (3, "push", "triangle", 5),
}


class _Point(NamedTuple):
    tick: int
    role: Role  # of the path from here on: riding, slipping or flight
    place: list[float]  # x and y


class Trail:
    """It is drawn every frame, so each tick is looked at only once."""

    def __init__(self, simulation: Simulation[Coaster, CoasterState], view: Box) -> None:
        self._simulation = simulation
        decimals = math.ceil(-math.log10(FINEST * size_of(view)))  # short numbers are sent faster
        self._steps, self._stray = 10.0**decimals, STRAY * size_of(view)
        width = round(RIDING_WIDTH * ball_radius(view), decimals)
        self._looks = {
            "supported": shapes.line("supported", (), width, opacity=0.5),
            "slipping": shapes.line("slipping", (), 1.6 * width, opacity=0.6),
            "airborne": shapes.line("airborne", (), opacity=0.75),
        }
        self._points: deque[_Point] = deque()
        self._seen: Moment[Coaster, CoasterState] | None = None
        self._kept = self._heading = 0j  # the latest point kept, and the unit velocity there

    def draw(self, latest: CoasterState) -> list[Shape]:
        simulation, seen, now = self._simulation, self._seen, self._simulation.now
        self._seen, lost = now, self._is_lost(now.tick)
        if not (
            seen
            and now.released <= seen.tick <= now.tick < seen.tick + TRAIL_TICKS
            and simulation.moment(seen.tick) is seen
            and lost == self._is_lost(seen.tick)
        ):
            self._retrace(lost)
        elif not lost:
            self._follow(seen.tick, now.tick)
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

    def _is_lost(self, tick: int) -> bool:
        return isinstance(self._simulation.moment(tick).state.mode, Lost)

    def _retrace(self, lost: bool) -> None:
        simulation = self._simulation
        first, last = max(simulation.now.released, simulation.history[0].tick), simulation.now.tick
        if lost:
            last = first + bisect_left(range(first, last), True, key=self._is_lost)
        first = max(first, last - (LOST_TICKS if lost else TRAIL_TICKS))
        self._points.clear()
        self._keep(first, simulation.moment(first).state)
        self._follow(first, last)

    def _follow(self, seen: int, last: int) -> None:
        for moment in map(self._simulation.moment, range(seen + 1, last + 1)):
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
        at, steps = state.position * self._steps, self._steps
        return _Point(tick, role_of(state), [round(at.real) / steps, round(at.imag) / steps])


def event_marks(simulation: AnySimulation, instant: AnyInstant) -> Iterator[Shape]:
    """Of the events since the release that happened on the present track."""
    points: dict[str, list[tuple[float, float]]] = {kind: [] for kind in MARKS}
    for event in islice(instant.events(), MARKED_EVENTS):
        assert isinstance(event, TrackEvent)
        kind = "impact" if event.is_impact else event.kind
        if kind == "impact" and instant.time >= event.time + IMPACT_SECONDS:
            continue
        if simulation.moment(int(event.time / TICK)).model.source == simulation.model.source:
            points[kind].append((event.x, event.y))
    for kind, (most, role, symbol, size) in MARKS.items():
        if points[kind]:
            yield shapes.marks(role, points[kind][:most], symbol, size)
