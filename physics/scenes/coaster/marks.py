"""Marks at take-offs, impacts, slips and grips, made again only when one comes or goes."""

import math
from itertools import islice

from physics.models.base import TICK
from physics.models.coaster import Coaster
from physics.models.coaster.state import CoasterState, TrackEvent
from physics.scenes import shapes
from physics.scenes.coaster.framing import decimals
from physics.scenes.instant import Instant
from physics.scenes.shapes import Box, Shape, Symbol
from physics.simulation.timeline import Simulation

IMPACT_SECONDS = 3.0  # that a cross stays for
MARKED_EVENTS = 40
MARKED_TAKEOFFS = 3
MARKED_CHANGES = 2  # of each kind
GRIP_MARKS: dict[str, Symbol] = {"slip": "diamond", "grip": "ring"}


class EventMarks:
    def __init__(self, simulation: Simulation[Coaster, CoasterState]) -> None:
        self._simulation = simulation
        self._key: object = None
        self._from = self._until = 0.0  # s; the times for which `_drawn` holds
        self._drawn: list[Shape] = []

    def draw(self, instant: Instant[Coaster, CoasterState], view: Box) -> list[Shape]:
        now = self._simulation.now
        key = next(instant.events(), None), now.model, now.released, view
        if key != self._key or not self._from <= instant.time < self._until:
            self._key = key
            self._make(instant, view)
        return self._drawn

    def _events(self, instant: Instant[Coaster, CoasterState]) -> list[TrackEvent]:
        """Those since the release that happened on the present track, the latest first."""
        simulation = self._simulation
        return [
            event
            for event in islice(instant.events(), MARKED_EVENTS)
            if isinstance(event, TrackEvent)
            and simulation.moment(int(event.time / TICK)).model.source == simulation.model.source
        ]

    def _make(self, instant: Instant[Coaster, CoasterState], view: Box) -> None:
        time, events, digits = instant.time, self._events(instant), decimals(view)
        takeoffs = [event for event in events if event.kind == "takeoff"][:MARKED_TAKEOFFS]
        impacts = [e for e in events if e.is_impact and time < e.time + IMPACT_SECONDS]
        self._from, self._until = time, impacts[-1].time + IMPACT_SECONDS if impacts else math.inf
        self._drawn = []
        if impacts:
            points = [(round(event.x, digits), round(event.y, digits)) for event in impacts]
            self._drawn.append(shapes.marks("label", points, "cross", 3.5))
        for kind, symbol in GRIP_MARKS.items():
            if changes := [(e.x, e.y) for e in events if e.kind == kind][:MARKED_CHANGES]:
                self._drawn.append(shapes.marks("label", changes, symbol, 4.5))
        if takeoffs:
            self._drawn.append(shapes.marks("push", [(e.x, e.y) for e in takeoffs], "triangle", 5))
