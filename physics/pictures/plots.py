"""Plots and tables as SVG: as bands under a picture, each drawn downwards from y = 0, or alone."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import groupby, starmap
from typing import NamedTuple

from physics.language import Language, Markup, tr, verbatim
from physics.pictures.looks import FONT_SIZE, LOOKS, PEN_COLOURS, PEN_DASHES, text_width
from physics.pictures.markup import escape, path_data, svg_number, tag
from physics.pictures.painter import Painter, mark
from physics.pictures.scales import ScaleKind, scale
from physics.scenes.dashboard import TableFigure
from physics.scenes.shapes import Box, Symbol

# In pixels, at the usual size of lines and words.
MARGIN, ROW, KEY, GAP, PLOT_HEIGHT, DOT = 12, 21, 20, 16, 190, 4
TICK_SPACES = 70, 28  # at least, across and up
LINE, GHOST_LINE, GHOST_OPACITY = 1.8, 5, 0.3
TEXT = 1.15  # times the font's size, so that it can be read when a book shrinks the picture
CROWD = 100  # more marks than this are small and share one path, which is much quicker
# Marks differ in shape as well as colour, for grey paper.
SIGNS: dict[str, Symbol] = {"●": "dot", "■": "square", "▲": "triangle", "◆": "diamond"}
HOLLOW = -len(SIGNS)  # the pen for points that belong to no series

Band = tuple[str, float]  # its elements, and its height
Point = tuple[float, float]


class Curve(NamedTuple):
    label: str  # without one, it is not in the legend
    x: Sequence[float]
    y: Sequence[float | None]  # None is a gap
    pen: int
    is_ghost: bool = False
    dot: Point | None = None  # where it is at the instant pictured


class Marks(NamedTuple):
    label: str
    points: Sequence[Point]
    pen: int
    bars: Sequence[tuple[Point, Point]] = ()  # the ends of error bars


class Plot(NamedTuple):
    title: str
    x_label: str
    y_label: str
    curves: Sequence[Curve]
    marks: Sequence[Marks] = ()
    scales: tuple[ScaleKind, ScaleKind] = "linear", "linear"


def pen_key(pen: int) -> tuple[str, str]:
    """The sign and the colour of its marks."""
    if pen == HOLLOW:
        return "○", "outline"
    return [*SIGNS][pen % len(SIGNS)], PEN_COLOURS[pen % len(PEN_COLOURS)]


def _words(painter: Painter, text: str, x: float, y: float, align: str, muted: bool = False) -> str:
    return painter.words(text, x, y, align, LOOKS["axis" if muted else "apex"], TEXT)


def _width(painter: Painter, text: str) -> float:
    return TEXT * FONT_SIZE * painter.ink * text_width(painter.say(text))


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
    ink, path = painter.ink, partial(painter.tag, "path", d=outline, stroke=pen_key(curve.pen)[1])
    if curve.is_ghost:
        return path(stroke_width=GHOST_LINE * ink, opacity=GHOST_OPACITY)
    dashes = " ".join(svg_number(ink * each) for each in PEN_DASHES[curve.pen % len(PEN_DASHES)])
    return path(stroke_width=LINE * ink, stroke_dasharray=dashes or None)


def _marks(painter: Painter, marks: Marks, at: Callable[[float, float], Point], few: bool) -> str:
    """If they are `few`, each tells its values."""
    (sign, colour), radius = pen_key(marks.pen), round((DOT if few else DOT / 2) * painter.ink, 1)
    outline, drawn = partial(mark, SIGNS.get(sign, "dot"), radius), ""
    if few:
        for x, y in marks.points:
            title = tag("title", painter.say(verbatim("{x:.5g}; {y:.5g}", x=x, y=y)))
            drawn += tag("path", title, d=outline(*at(x, y)), class_="mark")
    else:  # one mark stands for all in its pixel
        pixels = {(round(x), round(y)) for x, y in starmap(at, marks.points)}
        drawn = tag("path", d="".join(starmap(outline, pixels)))
    look = {"fill" if sign in SIGNS else "stroke": colour}
    drawn = painter.tag("g", drawn, opacity=0.45 if marks.bars else None, **look)
    for start, end in marks.bars:
        ends = at(*start), at(*end)
        dx, dy = (1.5 * radius, 0) if start[0] == end[0] else (0, 1.5 * radius)
        lines = [ends, *([(x - dx, y - dy), (x + dx, y + dy)] for x, y in ends)]
        drawn += painter.tag("path", d="".join(map(path_data, lines)), class_="bar", stroke="ink")
    return drawn


def plot_band(painter: Painter, plot: Plot, height: float | None = None) -> Band:
    ink, words = painter.ink, partial(_words, painter)

    def key(curve: Curve, x: float, y: float) -> str:
        return _line(painter, curve, path_data([(x, y), (x + KEY * ink, y)]))

    def sign(marks: Marks, x: float, y: float) -> str:
        one = marks._replace(points=marks.points[:1], bars=())
        return _marks(painter, one, lambda *_: (x + KEY * ink / 2, y), True)

    keys = [(c.label, partial(key, c)) for c in plot.curves if c.label and not c.is_ghost]
    keys += [(tr("Ghost"), partial(key, curve)) for curve in plot.curves if curve.is_ghost][:1]
    keys += [(marks.label, partial(sign, marks)) for marks in plot.marks if marks.label]
    drawn, top = legend(painter, [(plot.title, None), *keys], 0.9 * ROW * ink)
    top += 0.8 * ROW * ink
    bottom = height - 2 * ROW * ink if height else top + PLOT_HEIGHT * ink
    right = painter.width - 2 * MARGIN * ink
    points = [point for marks in plot.marks for point in marks.points]
    xs = [x for x, _ in points] + [x for curve in plot.curves for x in curve.x]
    ys = [y for _, y in points] + [y for curve in plot.curves for y in curve.y if y is not None]
    up, levels = scale(plot.scales[1], ys, 0.06, (bottom - top) / ink / TICK_SPACES[1])
    left = (MARGIN + ROW * bool(plot.y_label)) * ink
    left += max(_width(painter, text) for text in levels.values())
    most = (right - left) / ink / TICK_SPACES[0]
    across, ticks = scale(plot.scales[0], xs, 0.06 if points else 0.01, most)

    def at(x: float, y: float) -> Point:
        return left + across(x) * (right - left), bottom - up(y) * (bottom - top)

    columns = {at(x, 1)[0]: text for x, text in ticks.items()}
    rows = {at(1, y)[1]: text for y, text in levels.items()}
    grid = [path_data([(x, bottom), (x, top)]) for x in columns]
    grid += [path_data([(left, y), (right, y)]) for y in rows]
    drawn += painter.tag("path", d="".join(grid), stroke="grid")
    axes = path_data([(left, top), (left, bottom), (right, bottom)])
    drawn += painter.tag("path", d=axes, stroke="muted")
    for x, text in columns.items():
        drawn += words(text, x, bottom + 0.6 * ROW * ink, "center", True)
    for y, text in rows.items():
        drawn += words(text, left - 5 * ink, y, "right", True)
    drawn += words(plot.x_label, (left + right) / 2, bottom + 1.5 * ROW * ink, "center")
    upright = words(plot.y_label, -(top + bottom) / 2, 1.3 * MARGIN * ink, "center")
    drawn += tag("g", upright, transform="rotate(-90)")
    for curve in sorted(plot.curves, key=lambda curve: not curve.is_ghost):
        pieces = groupby(zip(curve.x, curve.y, strict=True), lambda point: point[1] is None)
        paths = (path_data(at(x, y) for x, y in piece if y is not None) for _, piece in pieces)
        drawn += _line(painter, curve, "".join(paths))
        if curve.dot:
            x, y = at(*curve.dot)
            drawn += painter.tag("circle", cx=x, cy=y, r=DOT * ink, fill=pen_key(curve.pen)[1])
    drawn += "".join(_marks(painter, marks, at, len(points) <= CROWD) for marks in plot.marks)
    return tag("g", drawn, stroke_linecap="butt"), bottom + 2.2 * ROW * ink


def page_picture(plot: Plot, size: Point) -> str:
    """In the page's own colours and font. `size` is in ems of its words."""
    width, height = (FONT_SIZE * side for side in size)
    name = tr("{y} against {x}", x=plot.x_label, y=plot.y_label or plot.title)

    def draw(language: Language) -> str:
        painter = Painter("page", language, Box(0, 0, 1, 1), (width, height))
        body, _ = plot_band(painter, plot, height)
        frame = {"viewBox": f"0 0 {width:g} {height:g}", "aria-label": escape(language.say(name))}
        frame |= {"fill": "none", "overflow": "visible", "xmlns": "http://www.w3.org/2000/svg"}
        return tag("svg", body, role="img", **frame)

    return Markup(draw)


def table_band(painter: Painter, table: TableFigure) -> Band:
    drawn, y = legend(painter, [(table.title, None)], 0.9 * ROW * painter.ink)
    column = (painter.width - 2 * MARGIN * painter.ink) / len(table.header)
    for row in table.header, *table.rows:
        y += ROW * painter.ink
        for number, cell in enumerate(row, 1):
            drawn += _words(painter, cell, number * column, y, "right", row is table.header)
    return drawn, y + 0.8 * ROW * painter.ink
