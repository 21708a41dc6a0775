"""An impact as a plot of its forces and a table of its momentum."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise
from math import ceil, log10
from typing import NamedTuple

from physics.language import tr, verbatim
from physics.models.cradle.contacts import force_between, pair_name, unpack
from physics.models.cradle.impacts import Impact
from physics.models.cradle.row import Row
from physics.scenes.cradle.momentum import momenta, title_of
from physics.scenes.cradle.readouts import MICRO
from physics.scenes.dashboard import PlotFigure, Series, TableFigure, signed

POINTS_PER_CONTACT = 40
MOST_POINTS = 600
PAD = 0.05  # of the impact's length, on either side
MOMENTUM_DIGITS = 4
DIGITS = 6  # of the peak force; long numbers are slow to send


class GhostImpact(NamedTuple):
    row: Row
    impact: Impact
    label: str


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


def force_plot(
    row: Row, impact: Impact | None, replayed: bool, ghost: GhostImpact | None
) -> PlotFigure:
    """Each impact is timed from its own start."""
    title = tr("Contact forces in the latest impact")
    if replayed:
        title = tr("Contact forces in the replayed impact")
    offsets = _offsets(impact) if impact else []
    ghosts = []
    if ghost:
        title = tr("{title}, with the ghost's ({label})", title=title, label=ghost.label)
        offsets = sorted({*offsets, *_offsets(ghost.impact)})
        ghosts = [
            Series(tr("{label}, ghost", label=pair_name(pair)), curve, "ghost")
            for pair, curve in enumerate(_forces(ghost.row, ghost.impact, offsets))
        ]
    live = [Series(pair_name(n), curve) for n, curve in enumerate(_forces(row, impact, offsets))]
    microseconds = [(1e4 * MICRO * offset + 0.5) // 1.0 / 1e4 for offset in offsets]
    return PlotFigure(
        "force", title, tr("Time (µs)"), tr("Force (N)"), microseconds, [*ghosts, *live]
    )


def momentum_table(row: Row, impact: Impact | None, replayed: bool) -> TableFigure:
    """The total and each ball's, to the right. A share is of the total, or of all that there was
    either way where that cancels."""
    title = title_of(replayed)
    header = tr("Ball"), tr("Before"), tr("After"), tr("Share after")
    names = [tr("Total"), *map(str, range(1, len(row.masses) + 1))]
    if impact is None:
        return TableFigure(title, header, [(name, "–", "–", "–") for name in names])
    before, after, decimals = momenta(row, impact, MOMENTUM_DIGITS)
    whole, either_way = sum(before), sum(map(abs, before))
    if abs(whole) < either_way / 2:
        whole = either_way

    def cells(name: str, was: float, now: float) -> tuple[str, ...]:
        share = verbatim("{share}%", share=signed(100 * now / whole, ".1f")) if whole else "–"
        return name, signed(was, f".{decimals}f"), signed(now, f".{decimals}f"), share

    rows = map(cells, names, [sum(before), *before], [sum(after), *after])
    return TableFigure(title, header, list(rows))
