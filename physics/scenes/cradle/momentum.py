"""Each ball's momentum just before and after a clack, as a board and as a table."""

from itertools import pairwise
from math import ceil, cos, log10

from physics.language import tr, verbatim
from physics.models.cradle.impacts import Impact
from physics.models.cradle.row import Row
from physics.scenes.board import Board
from physics.scenes.dashboard import TableFigure, signed
from physics.scenes.shapes import Box, Shape

HEIGHT_SHARE, WIDTH_SHARE = 0.34, 0.22  # of the cradle's view: the board is the taller of these
NAMES_WIDTH = 0.17  # of the board
# In heights of the board, from its foot.
TITLE, HEADINGS, BEFORE, AFTER, ARROW_DROP = 0.88, 0.7, 0.5, 0.22, 0.12
LINE_HEIGHT = 0.15
LONGEST_ARROW, SHORTEST_ARROW = 0.85, 0.04  # of a column's width
BOARD_DIGITS, TABLE_DIGITS = 3, 4
END_BALLS = 3  # of a long row, so many at each end have a column each, and the rest share one
TITLES = tr("Momentum in the latest impact (g m/s)"), tr("Momentum in the replayed impact (g m/s)")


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
    left, bottom, right, _ = with_board(view)
    margin, columns = 0.06 * (view.bottom - bottom), _columns(len(row.masses))
    box = Box(left + margin, bottom + margin, right - margin, view.bottom)
    table = Board(box, len(columns), NAMES_WIDTH, LINE_HEIGHT)
    drawn = table.card(TITLE, TITLES[replayed]) + table.row(HEADINGS, tr("Ball"), columns, "axis")
    names = {BEFORE: tr("Before"), AFTER: tr("After")}
    if impact is None:
        return drawn + [table.name(level, name) for level, name in names.items()]
    before, after, decimals = momenta(row, impact, BOARD_DIGITS)
    lines = [[sum(values[balls]) for balls in columns.values()] for values in (before, after)]
    largest = max(abs(value) for values in lines for value in values) or 1
    for (level, name), values in zip(names.items(), lines, strict=True):
        drawn += table.row(level, name, [signed(each, f".{decimals}f") for each in values])
        for column, share in enumerate(value / largest for value in values):
            if abs(share) > SHORTEST_ARROW:
                drawn.append(table.arrow(level - ARROW_DROP, column, LONGEST_ARROW * share))
    return drawn


def momentum_table(row: Row, impact: Impact | None, replayed: bool) -> TableFigure:
    """The total and each ball's, to the right. A share is of the total, or of all that there was
    either way where that cancels."""
    header = tr("Ball"), tr("Before"), tr("After"), tr("Share after")
    names = [tr("Total"), *map(str, range(1, len(row.masses) + 1))]
    if impact is None:
        return TableFigure(TITLES[replayed], header, [(name, "–", "–", "–") for name in names])
    before, after, decimals = momenta(row, impact, TABLE_DIGITS)
    whole, either_way = sum(before), sum(map(abs, before))
    if abs(whole) < either_way / 2:
        whole = either_way

    def cells(name: str, was: float, now: float) -> tuple[str, ...]:
        share = verbatim("{share}%", share=signed(100 * now / whole, ".1f")) if whole else "–"
        return name, signed(was, f".{decimals}f"), signed(now, f".{decimals}f"), share

    rows = map(cells, names, [sum(before), *before], [sum(after), *after])
    return TableFigure(TITLES[replayed], header, list(rows))
