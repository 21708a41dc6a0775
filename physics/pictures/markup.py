"""SVG's own syntax: elements, paths, and colours that follow the theme."""

import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Literal

from physics.language import Language
from physics.pictures.looks import COLOURS, Theme, host_colour

Attribute = str | float | None

# Stands for the picture's own prefix in ids and classes until that is known. No text holds it.
OWN = "\0"
# The page's Python has no `html` module to do this.
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;"})
_NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    return _NOT_XML.sub("\ufffd", text).translate(_ENTITIES)


def svg_number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"


def tag(name: str, content: str = "", /, **attributes: Attribute) -> str:
    """Text must be escaped already. An underscore in an attribute's name stands for a hyphen."""
    written = "".join(
        f" {key.rstrip('_').replace('_', '-')}="
        f'"{each if isinstance(each, str) else svg_number(each)}"'
        for key, each in attributes.items()
        if each is not None
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def path_data(points: Iterable[tuple[float, float]], closed: bool = False, digits: int = 1) -> str:
    """In steps, which are shorter to write than places. Rounding comes first, so none drifts."""
    places = [(round(x, digits), round(y, digits)) for x, y in points]
    steps = [
        f"{svg_number(x - last_x)} {svg_number(y - last_y)}"
        for (last_x, last_y), (x, y) in zip([(0.0, 0.0), *places], places, strict=False)
    ]
    if not steps:
        return ""
    moves = " ".join(step for step in steps[1:] if step != "0 0") or "0 0"
    return f"M{steps[0]}l{moves}{'z' * closed}".replace(" -", "-")


class Document:
    """What the parts of one picture share: a language, colours and definitions.

    A colour is a plain attribute, which every program reads. With no `theme` it is the light one,
    and a style sheet gives browsers the dark one and the host's variables. With "page" it is the
    variable of the lab that the picture is in.
    """

    def __init__(self, theme: Theme | Literal["page"] | None, language: Language) -> None:
        self.say = language.say
        self._theme = theme
        self._classes: dict[tuple[str, str], str] = {}
        self.definitions: dict[str, str] = {}  # by id

    def tag(self, name: str, content: str = "", /, **attributes: Attribute) -> str:
        """An element whose `fill`, `stroke` and `stop_color` are names of colours."""
        for target in "fill", "stroke", "stop_color":
            if (colour := str(attributes.get(target))) not in COLOURS:
                continue
            light, dark = COLOURS[colour]
            attributes[target] = {"page": f"var(--{colour})", "dark": dark}.get(
                self._theme or "", light
            )
            if not self._theme:
                key = target.replace("_", "-"), colour
                own = self._classes.setdefault(key, f"{OWN}{len(self._classes)}")
                attributes["class_"] = f"{attributes.get('class_', '')} {own}".strip()
        return tag(name, content, **attributes)

    def _style(self) -> str:
        light, dark = [], []
        for (target, colour), name in self._classes.items():
            day, night = (host_colour(colour, each) for each in COLOURS[colour])
            light.append(f".{name}{{{target}:{day}}}")
            if night != day:
                dark.append(f".{name}{{{target}:{night}}}")
        return (
            f"@supports (--a:0){{{''.join(light)}}}"
            f"@media screen and (prefers-color-scheme:dark){{{''.join(dark)}}}"
        )

    def finish(self, title: str, description: str, body: str, **attributes: str | float) -> str:
        """Ids and classes come from the content, so that pictures in one page never clash."""
        head = tag("title", escape(self.say(title))) + tag("desc", escape(self.say(description)))
        if self._classes:
            head += tag("style", self._style())
        if self.definitions:
            head += tag("defs", "".join(self.definitions.values()))
        svg = tag("svg", head + body, xmlns="http://www.w3.org/2000/svg", role="img", **attributes)
        return svg.replace(OWN, f"c{sha256(svg.encode()).hexdigest()[:7]}-")
