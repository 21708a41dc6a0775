"""Plots and tables as bands under an SVG picture. Each is drawn downwards from y = 0."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby
from typing import NamedTuple

from physics.pictures.looks import FONT_SIZE, LOOKS, PEN_COLOURS, PEN_DASHES, text_width
from physics.pictures.markup import path_data, svg_number, tag
from physics.pictures.painter import Painter
from physics.scenes.dashboard import TableFigure, signed
from physics.scenes.shapes import round_numbers, round_step_above

# In pixels, at the usual size of lines and words.
MARGIN, ROW, KEY, GAP, PLOT_HEIGHT, DOT = 12, 21, 20, 16, 190, 4
TICK_SPACES = 70, 28  # at least, across and up
LINE, GHOST_LINE, GHOST_OPACITY = 1.8, 5, 0.3
TEXT = 1.15  # times the font's size, so that it can be read when a book shrinks the picture
FLAT = 1e-9  # a spread below this share of the values is rounding, and does not fill the plot

Band = tuple[str, float]  # its elements, and its height


class Curve(NamedTuple):
    label: str  # without one, it is not in the legend
    x: Sequence[float]
    y: Sequence[float | None]  # None is a gap
    pen: int
    is_ghost: bool = False
    dot: tuple[float, float] | None = None  # where it is at the instant pictured


class Plot(NamedTuple):
    title: str
    x_label: str
    y_label: str
    curves: Sequence[Curve]


def _range(values: Iterable[float | None], pad: float) -> tuple[float, float]:
    known = [each for each in values if each is not None] or [0.0]
    low, high = min(known), max(known)
    size = max(-low, high)
    room = pad * (high - low) if high - low > FLAT * size else 0.1 * size or 1
    return low - room, high + room


def _ticks(low: float, high: float, most: float) -> dict[float, str]:
    step = round_step_above((high - low) / max(most, 5))
    return {value: signed(value, ".12g") for value in round_numbers(low, high, step)}


def _words(painter: Painter, text: str, x: float, y: float, align: str, muted: bool = False) -> str:
    return painter.words(text, x, y, align, LOOKS["axis" if muted else "label"], False, TEXT)


def _width(painter: Painter, text: str) -> float:
    return TEXT * FONT_SIZE * painter.ink * text_width(painter.document.say(text))


def legend(
    painter: Painter, entries: Iterable[tuple[str, Callable[[float, float], str] | None]], y: float
) -> Band:
    """Words in rows from `y` down, each after its key; and the last row's y."""
    ink, drawn = painter.ink, ""
    x = left = MARGIN * ink
    for words, key in entries:
        indent = 1.25 * KEY * ink if key else 0
        needed = indent + _width(painter, words)
        if x > left and x + needed > painter.width - left:
            x, y = left, y + ROW * ink
        drawn += (key(x, y) if key else "") + _words(painter, words, x + indent, y, "left")
        x += needed + GAP * ink
    return drawn, y


def _line(painter: Painter, curve: Curve, outline: str) -> str:
    ink, pen = painter.ink, curve.pen
    paint = painter.document.paint(stroke=PEN_COLOURS[pen % len(PEN_COLOURS)])
    if curve.is_ghost:
        return tag("path", d=outline, stroke_width=GHOST_LINE * ink, opacity=GHOST_OPACITY, **paint)
    dashes = " ".join(svg_number(ink * each) for each in PEN_DASHES[pen % len(PEN_DASHES)])
    return tag("path", d=outline, stroke_width=LINE * ink, stroke_dasharray=dashes or None, **paint)


def plot_band(painter: Painter, plot: Plot) -> Band:
    ink, paint, words = painter.ink, painter.document.paint, partial(_words, painter)

    def key(curve: Curve, x: float, y: float) -> str:
        return _line(painter, curve, path_data([(x, y), (x + KEY * ink, y)]))

    keys = [(curve.label, partial(key, curve)) for curve in plot.curves if curve.label]
    drawn, top = legend(painter, [(plot.title, None), *keys], 0.9 * ROW * ink)
    top += 0.8 * ROW * ink
    bottom, right = top + PLOT_HEIGHT * ink, painter.width - 2 * MARGIN * ink
    low, high = _range((y for curve in plot.curves for y in curve.y), 0.06)
    levels = _ticks(low, high, PLOT_HEIGHT / TICK_SPACES[1])
    left = (MARGIN + ROW) * ink + max(_width(painter, text) for text in levels.values())
    first, last = _range((x for curve in plot.curves for x in curve.x), 0.01)
    marks = _ticks(first, last, (right - left) / ink / TICK_SPACES[0])

    def at(x: float, y: float) -> tuple[float, float]:
        across, up = (x - first) / (last - first), (y - low) / (high - low)
        return left + across * (right - left), bottom - up * (bottom - top)

    grid = [path_data([at(x, low), at(x, high)]) for x in marks]
    grid += [path_data([at(first, y), at(last, y)]) for y in levels]
    drawn += tag("path", d="".join(grid), **paint(stroke="grid"))
    axes = path_data([(left, top), (left, bottom), (right, bottom)])
    drawn += tag("path", d=axes, **paint(stroke="muted"))
    for x, text in marks.items():
        drawn += words(text, at(x, low)[0], bottom + 0.6 * ROW * ink, "center", True)
    for y, text in levels.items():
        drawn += words(text, left - 5 * ink, at(first, y)[1], "right", True)
    drawn += words(plot.x_label, (left + right) / 2, bottom + 1.5 * ROW * ink, "center")
    upright = words(plot.y_label, -(top + bottom) / 2, 1.3 * MARGIN * ink, "center")
    drawn += tag("g", upright, transform="rotate(-90)")
    for curve in sorted(plot.curves, key=lambda curve: not curve.is_ghost):
        pieces = groupby(zip(curve.x, curve.y, strict=True), lambda point: point[1] is None)
        paths = (path_data(at(x, y) for x, y in piece if y is not None) for _, piece in pieces)
        drawn += _line(painter, curve, "".join(paths))
        if curve.dot:
            (x, y), fill = at(*curve.dot), paint(fill=PEN_COLOURS[curve.pen % len(PEN_COLOURS)])
            drawn += tag("circle", cx=x, cy=y, r=DOT * ink, **fill)
    return tag("g", drawn, stroke_linecap="butt"), bottom + 2.2 * ROW * ink


def table_band(painter: Painter, table: TableFigure) -> Band:
    drawn, y = legend(painter, [(table.title, None)], 0.9 * ROW * painter.ink)
    column = (painter.width - 2 * MARGIN * painter.ink) / len(table.header)
    for row in table.header, *table.rows:
        y += ROW * painter.ink
        for number, cell in enumerate(row, 1):
            drawn += _words(painter, cell, number * column, y, "right", row is table.header)
    return drawn, y + 0.8 * ROW * painter.ink
