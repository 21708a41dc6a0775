"""Where the model ends, and where a real cradle would part from it."""

from collections.abc import Iterable, Sequence
from math import pi

from physics.language import tr
from physics.models.base import Event
from physics.models.cradle.contacts import PairContact
from physics.models.cradle.row import Row

# Hertz takes the circle of contact, of radius √(R* δ), to be small beside R*. At this δ/R* it is a
# third as wide.
DEEPEST_HERTZ = 0.1

AT_PIVOTS = tr("A ball has risen to its pivots. Strings would go slack, so the model ends here.")
BEYOND_HERTZ = tr("An overlap is too deep for Hertz's law, which holds for small ones only.")


def above_pivots(angles: Sequence[float]) -> float:
    """The angle by which the highest ball is past the level of its pivots     [rad]"""
    return max(max(angles), -min(angles)) - pi / 2


def beyond_hertz(row: Row, events: Iterable[Event]) -> bool:
    return row.follows_hertz and any(
        event.peak_overlap > DEEPEST_HERTZ * row.pairs[event.pair].radius
        for event in events
        if isinstance(event, PairContact)
    )
