"""Shapes as SVG elements. It draws as web/src/draw/paint.ts does; a browser test compares them."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal

from physics.language import Language
from physics.pictures import looks
from physics.pictures.looks import LOOKS, Look, Theme, text_width
from physics.pictures.markup import OWN, Attribute, Document, escape, path_data, svg_number, tag
from physics.pictures.spheres import GLOWS, STEEPEST_HORIZON
from physics.scenes.shapes import Box, Shape, Symbol

ANCHORS = {"left": "start", "center": "middle", "right": "end"}
# A host may give the picture a box of another shape. More of the scene then shows, as on the
# canvas, so the background reaches this many of its own sizes beyond each side.
OVERHANG = 10

Point = tuple[float, float]


def _pairs(numbers: Sequence[float]) -> Iterator[Point]:
    return zip(numbers[::2], numbers[1::2], strict=True)


def mark(symbol: Symbol, radius: float, x: float, y: float) -> str:
    """Its outline, as path data."""
    if corners := looks.OUTLINES.get(symbol):
        return path_data(((x + radius * dx, y + radius * dy) for dx, dy in _pairs(corners)), True)
    half, across = f"a{svg_number(radius)} {svg_number(radius)} 0 0 1", svg_number(2 * radius)
    return f"M{svg_number(x - radius)} {svg_number(y)}{half} {across} 0{half}-{across} 0z"


class Painter(Document):
    """Fits `view`, in metres, into the middle of a picture whose `size` is in pixels."""

    def __init__(
        self, theme: Theme | Literal["page"] | None, language: Language, view: Box, size: Point
    ) -> None:
        super().__init__(theme, language)
        (left, bottom, right, top), (width, height) = view, size
        self.width, self._height = size
        self._scale = min(width / (right - left), height / (top - bottom))
        # How much larger than usual lines and words are drawn.
        self.ink = min(max(min(width / 900, height / 600), 0.85), 2.5)
        self._origin_x = (width - self._scale * (left + right)) / 2
        self._origin_y = (height + self._scale * (bottom + top)) / 2

    def paint(self, shapes: Iterable[Shape]) -> str:
        return "".join(map(self._shape, shapes))

    def background(self, top: float | None, fill: str) -> str:
        """All of the picture, or all that is below `top`, in pixels."""
        far = OVERHANG * max(self.width, self._height)
        y = -far if top is None else top
        return self.tag("rect", x=-far, y=y, width=2.2 * far, height=1.2 * far - y, fill=fill)

    def words(self, text: str, x: float, y: float, align: str, look: Look, size: float = 1) -> str:
        """Centred vertically on a point in pixels."""
        style: dict[str, Attribute] = {"fill": look.stroke, "text_anchor": ANCHORS[align]}
        if look.halo:
            style |= {"stroke": "stage", "stroke_opacity": looks.HALO_OPACITY}
            style |= {"stroke_width": looks.HALO * self.ink, "paint_order": "stroke"}
        if size != 1:
            style["font_size"] = size * looks.FONT_SIZE * self.ink
            style["font_weight"] = looks.HEAVY_WEIGHT if size >= looks.HEAVY_FROM else None
        baseline = y + looks.BASELINE * size * looks.FONT_SIZE * self.ink
        return text and self.tag("text", escape(self.say(text)), x=x, y=baseline, **style)

    def _at(self, x: float, y: float) -> Point:
        return self._origin_x + x * self._scale, self._origin_y - y * self._scale

    def _element(self, name: str, look: Look, edge: float, /, **given: Attribute) -> str:
        """Filled if the look has a fill. `edge` is the width of its line."""
        if look.edge and look.fill:
            return self.tag(name, fill=look.fill, stroke=look.edge, stroke_width=edge, **given)
        if look.fill:
            return self.tag(name, fill=look.fill, **given)
        dash = " ".join(svg_number(length * self.ink) for length in look.dash) or None
        return self.tag(name, stroke=look.stroke, stroke_width=edge, stroke_dasharray=dash, **given)

    def _shape(self, shape: Shape) -> str:
        look, scale, ink = LOOKS[shape["role"]], self._scale, self.ink
        width, (x, y) = look.width * ink, self._at(shape.get("x", 0), shape.get("y", 0))
        places = [self._at(*point) for point in _pairs(shape.get("points", ()))]
        opacity = f"{shape['opacity']:.3g}" if shape.get("opacity", 1) < 1 else None
        match shape["kind"]:
            case "shadow":
                place = _transform(x, y, shape["rx"] * scale, shape["ry"] * scale)
                return tag("use", href=self._glows("shadow"), transform=place, opacity=opacity)
            case "sphere":
                return self._sphere(shape, look, x, y, opacity)
            case "wash":
                return self._wash(shape, look)
            case "circle":
                radius = max(shape["r"] * scale + shape["pad_px"] * ink, looks.SMALLEST_RADIUS)
                return self._circle(x, y, radius, look, width)
            case "line":
                look, width = look._replace(fill=""), shape["width"] * scale or width
                return self._element("path", look, width, d=path_data(places), opacity=opacity)
            case "polygon":
                outline = path_data(places, closed=True)
                return self._element("path", look, width, d=outline, opacity=opacity)
            case "arrow":
                return self._arrow(shape, look, x, y)
            case "marks":
                symbol, radius = shape["symbol"], shape["radius_px"] * ink
                look = look._replace(fill="", dash=()) if symbol in ("cross", "ring") else look
                outlines = "".join(mark(symbol, radius, *place) for place in places)
                return self._element("path", look, min(width, radius / 2), d=outlines)
            case "panel":
                left, bottom, right, top = (ink * side for side in shape["box"])
                box = {"x": x + left, "y": y - top, "width": right - left, "height": top - bottom}
                look, edge = look._replace(fill="surface", edge=look.fill), looks.PANEL_EDGE * ink
                return self._element("rect", look, edge, rx=looks.PANEL_CORNER * ink, **box)
        return self._text(shape, look, x, y)

    def _text(self, shape: Shape, look: Look, x: float, y: float) -> str:
        (right, up), usual, room = shape["shift_px"], looks.FONT_SIZE * self.ink, shape["room"]
        size = max(usual * shape["size"], self._scale * shape["em"])
        if room is not None and size * text_width(self.say(shape["text"])) > room * self._scale:
            return ""
        level = y - up * self.ink
        if 0 <= y <= self._height:  # the label of a point that is in view is not cut off
            level = min(max(level, size / 2), self._height - size / 2)
        x += right * self.ink
        return self.words(shape["text"], x, level, shape["align"], look, size / usual)

    def _circle(self, x: float, y: float, radius: float, look: Look, width: float) -> str:
        if look.edge:  # that of a body lies inside it, so that it is drawn to scale
            width = min(width, radius / 3)
            radius -= width / 2
        return self._element("circle", look, width, cx=x, cy=y, r=radius)

    def _sphere(self, shape: Shape, look: Look, x: float, y: float, opacity: Attribute) -> str:
        radius = shape["r"] * self._scale
        if shape["horizon"] is None:
            return self._circle(x, y, radius, look._replace(edge="track"), 1)
        glows = self._glows(look.finish, look.fill, shape["horizon"])
        place = _transform(x, y, radius, radius)
        ball = tag("use", href=glows, transform=place, opacity=opacity)
        if shape["turn"] is None:
            return ball
        place += f" rotate({svg_number(-math.degrees(shape['turn']))})"
        quarters, opacity = "M-1 0H1A1 1 0 0 1 0 1V-1A1 1 0 0 0-1 0", looks.QUARTER_OPACITY
        return ball + self.tag("path", d=quarters, transform=place, opacity=opacity, fill="detail")

    def _gradient(self, kind: str, name: str, stops: Iterable[str], **place: Attribute) -> str:
        """Defines it, and gives what to fill with."""
        own = tag(kind, "".join(stops), id=name, gradientUnits="userSpaceOnUse", **place)
        self.definitions[name] = own
        return f"url(#{name})"

    def _glows(self, finish: str, tint: str = "", horizon: float = 0) -> str:
        """Defines the unit circle with a finish, and gives its address."""
        name, layers = f"{OWN}{finish}{tint}{round(100 * horizon)}", ""
        if name in self.definitions:
            return f"#{name}"
        for index, (colour, stops, level, steep) in enumerate(GLOWS[finish]):
            x, y, wide, high, turn = (
                start + horizon / STEEPEST_HORIZON * (end - start)
                for start, end in zip(level, steep, strict=True)
            )
            unit = {"cx": 0, "cy": 0, "r": 1}
            place = _transform(x, y, wide, high, f"rotate({math.degrees(turn):.0f}) ")
            fade = (
                self.tag("stop", offset=at, stop_opacity=opacity, stop_color=colour or tint)
                for at, opacity in stops
            )
            own = f"{name}-{index}"
            fill = self._gradient("radialGradient", own, fade, gradientTransform=place, **unit)
            layers += tag("circle", r=1, fill=fill)
        self.definitions[name] = tag("g", layers, id=name)
        return f"#{name}"

    def _wash(self, shape: Shape, look: Look) -> str:
        (_, top), (_, bottom) = self._at(0, shape["top"]), self._at(0, shape["bottom"])
        ends = enumerate((look.fill, look.stroke))
        fade = (self.tag("stop", offset=at, stop_color=colour) for at, colour in ends)
        fill = self._gradient("linearGradient", OWN + shape["role"], fade, x2=0, y1=top, y2=bottom)
        return self.background(None if shape["behind"] else top, fill)

    def _arrow(self, shape: Shape, look: Look, x: float, y: float) -> str:
        vector = complex(shape["dx"], -shape["dy"]) * self._scale
        if (length := abs(vector)) < 2:
            return ""

        def at(along: float, across: float = 0) -> Point:
            point = complex(along, across) * vector / length
            return x + point.real, y + point.imag

        head = min(looks.ARROW_HEAD * self.ink, length)
        shaft = path_data([(x, y), at(length - head)])
        corners = at(length), at(length - head, 0.45 * head), at(length - head, -0.45 * head)
        half_label = looks.FONT_SIZE * text_width(self.say(shape["label"])) / 2
        clear = (9 + abs(vector.real) / length * half_label) * self.ink
        return (
            self.tag("path", d=shaft, stroke=look.stroke, stroke_width=look.width * self.ink)
            + self.tag("path", d=path_data(corners, True), fill=look.stroke)
            + self.words(shape["label"], *at(length + clear), "center", look._replace(halo=True))
        )


def _transform(x: float, y: float, wide: float, high: float, turn: str = "") -> str:
    """From the unit circle to an ellipse."""
    return f"translate({x:.2f} {y:.2f}) {turn}scale({wide:.2f} {high:.2f})"
