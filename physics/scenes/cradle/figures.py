"""An impact as a plot of its forces, with the tables that stand beside it."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from math import ceil, log10

from physics.language import tr
from physics.models.cradle.contacts import force_between, pair_name, unpack
from physics.models.cradle.impacts import Impact
from physics.models.cradle.row import Row
from physics.scenes.cradle.momentum import momentum_table
from physics.scenes.cradle.readouts import MICRO, makeup_tables
from physics.scenes.dashboard import Figure, PlotFigure, Series

POINTS_PER_CONTACT = 40
MOST_POINTS = 600
PAD = 0.05  # of the impact's length, on either side
DIGITS = 6  # of the peak force; long numbers are slow to send


def _offsets(impact: Impact) -> list[float]:
    """Seconds from its start: dense inside the contacts, with none wasted between them."""
    span = impact.end - impact.start
    shortest = min(contact.duration for contact in impact.contacts)
    busy = min(sum(contact.duration for contact in impact.contacts), span)
    spacing = max(shortest / POINTS_PER_CONTACT, busy / MOST_POINTS)
    if spacing <= 0:
        return [0.0]
    slots: set[int] = set()
    for contact in impact.contacts:
        first, last = (int((time - impact.start) / spacing) for time in (contact.time, contact.end))
        slots.update(range(first, last + 2))
    inside = [slot * spacing for slot in sorted(slots)]
    return [-PAD * span, *inside, inside[-1] + PAD * span]


def _forces(row: Row, impact: Impact | None, offsets: Sequence[float]) -> list[list[float]]:
    """For each pair, in newtons."""
    forces = [[0.0] * len(offsets) for _ in row.pairs]
    if impact is None or impact.peak_force <= 0:
        return forces
    times = [impact.start + offset for offset in offsets]
    scale = 10.0 ** (DIGITS - ceil(log10(impact.peak_force)))
    for contact, trace in zip(impact.contacts, impact.traces, strict=True):
        law, curve = row.laws[contact.pair], forces[contact.pair]
        index, stop = bisect_left(times, contact.time), bisect_left(times, contact.end)
        for first, second in pairwise(unpack(trace)):
            until, _, _, _ = second
            while index < stop and times[index] <= until:
                force = force_between(law, first, second, times[index])
                curve[index] = (force * scale + 0.5) // 1.0 / scale
                index += 1
    return forces


def figures(
    row: Row,
    impact: Impact | None,
    replayed: bool,
    ghost_row: Row | None,
    ghost_impact: Impact | None,
    label: str,
) -> Sequence[Figure]:
    """Each impact is timed from its own start. The `label` is the ghost's."""
    title = tr("Contact forces in the latest impact")
    if replayed:
        title = tr("Contact forces in the replayed impact")
    offsets, series = _offsets(impact) if impact else [], []
    if ghost_row and ghost_impact:
        title = tr("{title}, with the ghost's ({label})", title=title, label=label)
        offsets = sorted({*offsets, *_offsets(ghost_impact)})
        for pair, curve in enumerate(_forces(ghost_row, ghost_impact, offsets)):
            series.append(Series(tr("{label}, ghost", label=pair_name(pair)), curve, pair, "ghost"))
    series += (Series(pair_name(n), y, n) for n, y in enumerate(_forces(row, impact, offsets)))
    microseconds = [(1e4 * MICRO * offset + 0.5) // 1.0 / 1e4 for offset in offsets]
    plot = PlotFigure(title, tr("Time (µs)"), tr("Force (N)"), series, microseconds, "force")
    return plot, momentum_table(row, impact, replayed), *makeup_tables(row)
