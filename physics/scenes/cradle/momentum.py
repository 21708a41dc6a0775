"""Each ball's momentum just before and after a clack, as a board under the cradle."""

from itertools import pairwise
from math import ceil, cos, log10

from physics.language import tr
from physics.models.cradle.impacts import Impact
from physics.models.cradle.row import Row
from physics.scenes.board import Board
from physics.scenes.dashboard import signed
from physics.scenes.shapes import Box, Shape

HEIGHT_SHARE, WIDTH_SHARE = 0.34, 0.22  # of the cradle's view: the board is the taller of these
NAMES_WIDTH = 0.17  # of the board
# In heights of the board, from its foot.
TITLE, HEADINGS, BEFORE, AFTER, ARROW_DROP = 0.88, 0.7, 0.5, 0.22, 0.12
LINE_HEIGHT = 0.15
LONGEST_ARROW, SHORTEST_ARROW = 0.85, 0.04  # of a column's width
DIGITS = 3
END_BALLS = 3  # of a long row, so many at each end have a column each, and the rest share one


def momenta(row: Row, impact: Impact, digits: int) -> tuple[list[float], list[float], int]:
    """Before and after, in g m/s to the right; and the decimals that give so many `digits`.

    A clack can last milliseconds, and what gravity and the air do meanwhile is left out: each
    contact moves its impulse along the arc, J cos θ, from one ball to the next.
    """
    before = [1e3 * momentum for momentum in row.momenta(impact.before)]
    after = before.copy()
    for contact in impact.contacts:
        moved = 1e3 * contact.impulse * cos(contact.angle)
        after[contact.pair] -= moved
        after[contact.pair + 1] += moved
    largest = max(map(abs, before)) or 1
    return before, after, max(digits - ceil(log10(largest / 3)), 0)  # one more below a leading 3


def title_of(replayed: bool) -> str:
    if replayed:
        return tr("Momentum in the replayed impact (g m/s)")
    return tr("Momentum in the latest impact (g m/s)")


def with_board(view: Box) -> Box:
    left, bottom, right, top = view
    height = max(HEIGHT_SHARE * (top - bottom), WIDTH_SHARE * (right - left))
    return view._replace(bottom=bottom - 1.06 * height)


def _columns(count: int) -> dict[str, slice]:
    """Each heading, with the balls that it stands for."""
    cuts = [*range(count + 1)]
    if count > 2 * END_BALLS + 1:
        cuts = cuts[: END_BALLS + 1] + cuts[-END_BALLS - 1 :]
    names = {str(b) if b == a + 1 else f"{a + 1}–{b}": slice(a, b) for a, b in pairwise(cuts)}
    return {**names, tr("Total"): slice(None)}


def board(row: Row, impact: Impact | None, view: Box, replayed: bool) -> list[Shape]:
    """It lies below `view`, which is that of the cradle alone."""
    margin = 0.06 * (view.bottom - with_board(view).bottom)
    box = Box(
        view.left + margin, with_board(view).bottom + margin, view.right - margin, view.bottom
    )
    columns = _columns(len(row.masses))
    table = Board(box, len(columns), NAMES_WIDTH, LINE_HEIGHT)
    drawn = [
        *table.card(TITLE, title_of(replayed)),
        *table.row(HEADINGS, tr("Ball"), columns, "axis"),
    ]
    names = {BEFORE: tr("Before"), AFTER: tr("After")}
    if impact is None:
        return drawn + [table.name(share, name) for share, name in names.items()]
    before, after, decimals = momenta(row, impact, DIGITS)
    lines = {
        share: [sum(values[balls]) for balls in columns.values()]
        for share, values in ((BEFORE, before), (AFTER, after))
    }
    largest = max(abs(value) for values in lines.values() for value in values) or 1
    for share, values in lines.items():
        drawn += table.row(share, names[share], [signed(each, f".{decimals}f") for each in values])
        for column, value in enumerate(values):
            if abs(value) > SHORTEST_ARROW * largest:
                drawn.append(
                    table.arrow(share - ARROW_DROP, column, LONGEST_ARROW * value / largest)
                )
    return drawn
