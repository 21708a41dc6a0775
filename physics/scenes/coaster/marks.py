"""Marks at the latest take-offs, impacts, slips and grips."""

from itertools import islice

from physics.models.base import TICK
from physics.models.coaster import Coaster
from physics.models.coaster.state import CoasterState, TrackEvent
from physics.scenes import shapes
from physics.scenes.instant import Instant
from physics.scenes.shapes import Role, Shape, Symbol
from physics.simulation.timeline import Simulation

IMPACT_SECONDS = 3.0  # that a cross stays for
MARKED_EVENTS = 40
# By kind of event: how many are marked, and the mark's look and size in pixels.
MARKS: dict[str, tuple[int, Role, Symbol, float]] = {
    "impact": (MARKED_EVENTS, "label", "cross", 3.5),
    "slip": (2, "label", "diamond", 4.5),
    "grip": (2, "label", "ring", 4.5),
    "takeoff": (3, "push", "triangle", 5),
}


def event_marks(
    simulation: Simulation[Coaster, CoasterState], instant: Instant[Coaster, CoasterState]
) -> list[Shape]:
    """Of the events since the release that happened on the present track."""
    points: dict[str, list[tuple[float, float]]] = {kind: [] for kind in MARKS}
    for event in islice(instant.events(), MARKED_EVENTS):
        assert isinstance(event, TrackEvent)
        kind = "impact" if event.is_impact else event.kind
        if kind == "impact" and instant.time >= event.time + IMPACT_SECONDS:
            continue
        if simulation.moment(int(event.time / TICK)).model.source == simulation.model.source:
            points[kind].append((event.x, event.y))
    return [
        shapes.marks(role, points[kind][:most], symbol, size)
        for kind, (most, role, symbol, size) in MARKS.items()
        if points[kind]
    ]
