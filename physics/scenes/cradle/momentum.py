"""Each ball's momentum just before and after a clack, as a board under the cradle."""

from itertools import pairwise
from math import ceil, cos, log10

from physics.language import tr
from physics.models.cradle.impacts import Impact
from physics.models.cradle.row import Row
from physics.scenes import shapes
from physics.scenes.dashboard import signed
from physics.scenes.shapes import Box, Role, Shape

HEIGHT_SHARE, WIDTH_SHARE = 0.34, 0.22  # of the cradle's view: the board is the taller of these
NAMES_WIDTH = 0.17  # of the board
# In heights of the board, from its foot.
TITLE, HEADINGS, BEFORE, AFTER, ARROW_DROP = 0.88, 0.7, 0.5, 0.22, 0.12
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
    left, right, top = view.left + margin, view.right - margin, view.bottom
    foot, names = with_board(view).bottom + margin, NAMES_WIDTH * (right - left)
    columns = _columns(len(row.masses))
    headings = list(columns)
    column = (right - left - names) / len(headings)
    xs = [left + names + (n + 0.5) * column for n in range(len(headings))]

    def level(share: float) -> float:
        return foot + share * (top - foot)

    def words(role: Role, x: float, share: float, text: str, room: float) -> Shape:
        room = min(room, len(text) * 0.15 * (top - foot))  # or the lines would overlap
        return shapes.text(role, round(x, 6), round(level(share), 6), text, room=round(room, 6))

    corners = [(left, foot), (right, foot), (right, top), (left, top)]
    drawn = [
        shapes.polygon("dial", corners),
        shapes.line("platform", [*corners, corners[0]]),
        words("label", (left + right) / 2, TITLE, title_of(replayed), right - left),
        *(words("axis", x, HEADINGS, text, column) for x, text in zip(xs, headings, strict=True)),
    ]
    for share, name in (HEADINGS, tr("Ball")), (BEFORE, tr("Before")), (AFTER, tr("After")):
        drawn.append(words("axis", left + names / 2, share, name, names))
    if impact is None:
        return drawn
    before, after, decimals = momenta(row, impact, DIGITS)
    lines = {
        share: [sum(values[balls]) for balls in columns.values()]
        for share, values in ((BEFORE, before), (AFTER, after))
    }
    largest = max(abs(value) for values in lines.values() for value in values) or 1
    for share, values in lines.items():
        for x, value in zip(xs, values, strict=True):
            drawn.append(words("label", x, share, signed(value, f".{decimals}f"), column))
            if abs(value) > SHORTEST_ARROW * largest:
                length, y = (
                    round(LONGEST_ARROW * column * value / largest, 6),
                    level(share - ARROW_DROP),
                )
                drawn.append(shapes.arrow("data", round(x - length / 2, 6), round(y, 6), length, 0))
    return drawn
