"""Shapes as SVG elements. It draws as web/src/draw/paint.ts does; a browser test compares them."""

import math
from collections.abc import Iterable, Iterator, Sequence

from physics.pictures import looks
from physics.pictures.looks import LOOKS, Look, text_width
from physics.pictures.markup import OWN, Document, escape, path_data, svg_number, tag
from physics.pictures.spheres import GLOWS, STEEPEST_HORIZON
from physics.scenes.shapes import (
    ArrowShape,
    Box,
    MarksShape,
    Shape,
    SphereShape,
    TextShape,
    WashShape,
)

ANCHORS = {"left": "start", "center": "middle", "right": "end"}
# A host may give the picture a box of another shape. More of the scene then shows, as on the
# canvas, so the background reaches this many of its own sizes beyond each side.
OVERHANG = 10

Attributes = dict[str, str | float | None]


def _pairs(numbers: Sequence[float]) -> Iterator[tuple[float, float]]:
    return zip(numbers[::2], numbers[1::2], strict=True)


def _opacity(alpha: float) -> str | None:
    return None if alpha == 1 else f"{alpha:.3g}"


class Painter:
    """Fits `view`, in metres, into the middle of a picture whose size is in pixels."""

    def __init__(self, document: Document, view: Box, width: float, height: float) -> None:
        self.document = document
        left, bottom, right, top = view
        self.width, self._height = width, height
        self._overhang = OVERHANG * max(width, height)
        self._scale = min(width / (right - left), height / (top - bottom))
        # How much larger than usual lines and words are drawn.
        self.ink = min(max(min(width / 900, height / 600), 0.85), 2.5)
        self._origin_x = (width - self._scale * (left + right)) / 2
        self._origin_y = (height + self._scale * (bottom + top)) / 2

    def paint(self, shapes: Iterable[Shape]) -> str:
        return "".join(map(self._shape, shapes))

    def background(self, top: float | None, /, **paint: str) -> str:
        """All of the picture, or all that is below `top`, in pixels."""
        far = self._overhang
        y = -far if top is None else top
        return tag("rect", x=-far, y=y, width=2.2 * far, height=1.2 * far - y, **paint)

    def words(
        self, text: str, x: float, y: float, align: str, look: Look, halo: bool, size: float = 1
    ) -> str:
        """Centred vertically on a point in pixels."""
        if not text:
            return ""
        paint: Attributes = {**self.document.paint(fill=look.stroke)}
        if halo:
            paint = {**self.document.paint(fill=look.stroke, stroke="stage")}
            paint |= {"stroke_width": looks.HALO * self.ink, "paint_order": "stroke"}
            paint["stroke_opacity"] = looks.HALO_OPACITY
        if size != 1:
            paint["font_size"] = size * looks.FONT_SIZE * self.ink
            paint["font_weight"] = looks.HEAVY_WEIGHT if size >= looks.HEAVY_FROM else None
        baseline = y + looks.BASELINE * size * looks.FONT_SIZE * self.ink
        words = escape(self.document.say(text))
        return tag("text", words, x=x, y=baseline, text_anchor=ANCHORS[align], **paint)

    def _at(self, x: float, y: float) -> tuple[float, float]:
        return self._origin_x + x * self._scale, self._origin_y - y * self._scale

    def _places(self, points: Sequence[float]) -> list[tuple[float, float]]:
        return [self._at(x, y) for x, y in _pairs(points)]

    def _stroked(self, look: Look, width: float) -> Attributes:
        dashes = " ".join(svg_number(length * self.ink) for length in look.dash)
        paint = self.document.paint(stroke=look.stroke)
        return {**paint, "stroke_width": width, "stroke_dasharray": dashes or None}

    def _filled(self, look: Look, width: float) -> Attributes:
        if not look.fill:
            return self._stroked(look, width)
        if not look.edge:
            return {**self.document.paint(fill=look.fill)}
        return {**self.document.paint(fill=look.fill, stroke=look.edge), "stroke_width": width}

    def _shape(self, shape: Shape) -> str:
        if shape["kind"] == "shadow":
            place = self._transform(shape["x"], shape["y"], shape["rx"], shape["ry"])
            return tag("use", href=self._glows("shadow"), transform=place, opacity=shape["depth"])
        look = LOOKS[shape["role"]]
        width = look.width * self.ink
        match shape["kind"]:
            case "sphere":
                return self._sphere(shape)
            case "wash":
                return self._wash(shape, look)
            case "circle":
                radius = max(
                    shape["r"] * self._scale + shape["pad"] * self.ink, looks.SMALLEST_RADIUS
                )
                return self._circle(shape["x"], shape["y"], radius, look, min(width, radius / 3))
            case "line":
                paint = self._stroked(look, shape["width"] * self._scale or width)
                outline = path_data(self._places(shape["points"]))
                return tag("path", d=outline, opacity=_opacity(shape["alpha"]), **paint)
            case "polygon":
                paint = self._filled(look, width)
                outline = path_data(self._places(shape["points"]), closed=True)
                return tag("path", d=outline, opacity=_opacity(shape["alpha"]), **paint)
            case "arrow":
                return self._arrow(shape, look)
            case "marks":
                return self._marks(shape, look)
            case "panel":
                x, y = self._at(shape["x"], shape["y"])
                left, bottom, right, top = (self.ink * side for side in shape["box"])
                box: Attributes = {
                    "x": x + left,
                    "y": y - top,
                    "width": right - left,
                    "height": top - bottom,
                }
                paint = self._filled(
                    look._replace(fill="surface", edge=look.fill), looks.PANEL_EDGE * self.ink
                )
                return tag("rect", rx=looks.PANEL_CORNER * self.ink, **box, **paint)
            case "text":
                return self._text(shape, look)

    def _text(self, shape: TextShape, look: Look) -> str:
        (x, y), (right, up) = self._at(shape["x"], shape["y"]), shape["shift"]
        usual = looks.FONT_SIZE * self.ink
        size = max(usual * shape.get("size", 1), self._scale * shape.get("em", 0))
        width = size * text_width(self.document.say(shape["text"]))
        if width > shape.get("room", math.inf) * self._scale:
            return ""
        level = y - up * self.ink
        if 0 <= y <= self._height:  # the label of a point that is in view is not cut off
            level = min(max(level, size / 2), self._height - size / 2)
        return self.words(
            shape["text"],
            x + right * self.ink,
            level,
            shape["align"],
            look,
            look.halo,
            size / usual,
        )

    def _circle(self, x: float, y: float, radius: float, look: Look, edge: float) -> str:
        """The edge of a body lies inside it, so that it is drawn to scale."""
        x, y = self._at(x, y)
        if look.edge:
            return tag("circle", cx=x, cy=y, r=radius - edge / 2, **self._filled(look, edge))
        return tag("circle", cx=x, cy=y, r=radius, **self._filled(look, look.width * self.ink))

    def _sphere(self, shape: SphereShape) -> str:
        radius = shape["r"] * self._scale
        if shape["horizon"] is None:
            plain = LOOKS[shape["role"]]._replace(edge="track")
            return self._circle(shape["x"], shape["y"], radius, plain, min(1, radius / 4))
        look, place = (
            LOOKS[shape["role"]],
            self._transform(shape["x"], shape["y"], shape["r"], shape["r"]),
        )
        glows = self._glows(look.finish, look.fill, shape["horizon"])
        ball = tag("use", href=glows, transform=place, opacity=_opacity(shape.get("alpha", 1)))
        if "turn" not in shape:
            return ball
        return ball + tag(
            "path",
            d="M-1 0H1A1 1 0 0 1 0 1V-1A1 1 0 0 0-1 0",
            transform=f"{place} rotate({svg_number(-math.degrees(shape['turn']))})",
            opacity=looks.QUARTER_OPACITY,
            **self.document.paint(fill="detail"),
        )

    def _transform(self, x: float, y: float, wide: float, high: float) -> str:
        """From the unit circle to an ellipse in metres."""
        numbers = *self._at(x, y), wide * self._scale, high * self._scale
        return "translate({} {}) scale({} {})".format(*map(svg_number, numbers))

    def _glows(self, finish: str, tint: str = "", horizon: float = 0) -> str:
        """Defines the unit circle with a finish, and gives its address."""
        name, layers = f"{OWN}{finish}{tint}{round(100 * horizon)}", ""
        if name in self.document.definitions:
            return f"#{name}"
        for index, (colour, stops, level, steep) in enumerate(GLOWS[finish]):
            paint = self.document.paint(stop_color=colour or tint)
            x, y, wide, high, turn = (
                start + horizon / STEEPEST_HORIZON * (end - start)
                for start, end in zip(level, steep, strict=True)
            )
            place = f"translate({x:.2f} {y:.2f}) rotate({math.degrees(turn):.0f})"
            layers += tag(
                "radialGradient",
                "".join(tag("stop", offset=at, stop_opacity=each, **paint) for at, each in stops),
                id=f"{name}-{index}",
                cx=0,
                cy=0,
                r=1,
                gradientUnits="userSpaceOnUse",
                gradientTransform=f"{place} scale({wide:.2f} {high:.2f})",
            )
            layers += tag("circle", r=1, fill=f"url(#{name}-{index})")
        self.document.definitions[name] = tag("g", layers, id=name)
        return f"#{name}"

    def _wash(self, shape: WashShape, look: Look) -> str:
        (_, top), (_, bottom) = self._at(0, shape["top"]), self._at(0, shape["bottom"])
        name, paint = f"{OWN}{shape['role']}", self.document.paint
        stops = tag("stop", **paint(stop_color=look.fill))
        stops += tag("stop", offset=1, **paint(stop_color=look.stroke))
        self.document.definitions[name] = tag(
            "linearGradient",
            stops,
            id=name,
            gradientUnits="userSpaceOnUse",
            x2=0,
            y1=top,
            y2=bottom,
        )
        return self.background(None if shape["behind"] else top, fill=f"url(#{name})")

    def _arrow(self, shape: ArrowShape, look: Look) -> str:
        x, y = self._at(shape["x"], shape["y"])
        length = math.hypot(shape["dx"], shape["dy"]) * self._scale
        if length < 2:
            return ""
        along_x, along_y = shape["dx"] * self._scale / length, -shape["dy"] * self._scale / length

        def at(along: float, across: float = 0) -> tuple[float, float]:
            return x + along * along_x - across * along_y, y + along * along_y + across * along_x

        head = min(looks.ARROW_HEAD * self.ink, length)
        shaft = path_data([(x, y), at(length - head)])
        corners = at(length), at(length - head, 0.45 * head), at(length - head, -0.45 * head)
        half_label = looks.FONT_SIZE * text_width(self.document.say(shape["label"])) / 2
        clear = (9 + abs(along_x) * half_label) * self.ink
        return (
            tag("path", d=shaft, **self._stroked(look._replace(dash=()), look.width * self.ink))
            + tag("path", d=path_data(corners, True), **self.document.paint(fill=look.stroke))
            + self.words(shape["label"], *at(length + clear), "center", look, halo=True)
        )

    def _marks(self, shape: MarksShape, look: Look) -> str:
        size, symbol = shape["size"] * self.ink, shape["symbol"]

        def mark(x: float, y: float) -> str:
            if outline := looks.OUTLINES.get(symbol):
                return path_data(
                    ((x + size * dx, y + size * dy) for dx, dy in _pairs(outline)), True
                )
            half, across = f"a{svg_number(size)} {svg_number(size)} 0 0 1", svg_number(2 * size)
            return f"M{svg_number(x - size)} {svg_number(y)}{half} {across} 0{half}-{across} 0z"

        width = min(look.width * self.ink, size / 2)
        if symbol in ("cross", "ring"):
            look = look._replace(fill="", dash=())
        outlines = "".join(mark(x, y) for x, y in self._places(shape["points"]))
        return tag("path", d=outlines, **self._filled(look, width))
