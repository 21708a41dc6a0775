"""Every colour, and how each role looks. Lengths are CSS pixels.

The shell's copy is generated: run `python3 -m web.tooling.looks` after a change.
"""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from physics.scenes.energy import Form
from physics.scenes.shapes import Role, Symbol

Theme: TypeAlias = Literal["light", "dark"]

HOST_PREFIX = "--contact-lab-"  # with a colour's name, the CSS variable that overrides it
FONT = 'system-ui, -apple-system, "Segoe UI", Inter, Roboto, sans-serif'
FONT_SIZE = 12.5
BASELINE = 0.32  # font sizes below the middle of a line
WEIGHT, HEAVY_WEIGHT = 500, 650
HEAVY_FROM = 1.25  # times the font's size
HALO = 4  # keeps words readable where they lie over a line
HALO_OPACITY = 0.7
ARROW_HEAD = 10
SMALLEST_RADIUS = 1.5
PANEL_CORNER = 6
PANEL_EDGE = 1.5
GHOST_OPACITY = 0.35
QUARTER_OPACITY = 0.64  # of the marks that show a ball's turning


@lru_cache(256)
def text_width(text: str) -> float:
    """In sizes of the font, for a wide one: there is none here to measure. Digits are all alike,
    so that a box keeps its width while a number runs."""
    narrow, wide = (sum(map(text.count, letters)) for letters in (" .,:'/()fijlrtI", "mwMW→−%"))
    return 0.63 * len(text) - 0.29 * narrow + 0.28 * wide


class Colour(NamedTuple):
    light: str
    dark: str


COLOURS = {
    # The page
    "page": Colour("#f1f2f4", "#101317"),
    "surface": Colour("#ffffff", "#1a1e25"),
    "sunken": Colour("#eceef1", "#272d36"),
    "line": Colour("#dcdfe4", "#303742"),
    "outline": Colour("#868e9b", "#707a89"),
    "ink": Colour("#1d232c", "#e6e9ee"),
    "muted": Colour("#58616f", "#a3acb9"),
    "accent": Colour("#1f5fc4", "#80b1ff"),
    "on-accent": Colour("#ffffff", "#0c1628"),
    "danger": Colour("#b3261e", "#ff9d94"),
    "success": Colour("#17703d", "#6fd79b"),
    "shadow": Colour("#141c2833", "#00000099"),
    # The scenes
    "stage": Colour("#fbfbfa", "#171b21"),
    "grid": Colour("#e6e8ea", "#272d36"),
    "ruling": Colour("#5b7590", "#9db4d0"),
    "ground": Colour("#eae8e3", "#22272f"),
    "wall": Colour("#dcebf7", "#131a26"),
    "wall-foot": Colour("#fbfaf6", "#222c3c"),
    "floor": Colour("#dfbd8c", "#4b3b2b"),
    "floor-front": Colour("#f0d8b0", "#6a5239"),
    "plinth": Colour("#ead9bd", "#30281f"),
    "plinth-foot": Colour("#f4ead8", "#1d1a17"),
    "sky": Colour("#bfe0f8", "#0e1729"),
    "horizon": Colour("#f5fafc", "#26364f"),
    "hills": Colour("#a9cdc0", "#18303a"),
    "grass": Colour("#b4dc96", "#1f3d2d"),
    "grass-foot": Colour("#d3ebbb", "#16261f"),
    "rule": Colour("#ffd65c", "#d9b13f"),
    "rule-edge": Colour("#4d4220", "#241e0b"),
    "rail": Colour("#34425a", "#aebdd3"),
    "trestle": Colour("#c7a276", "#6f6152"),
    "strobe": Colour("#fbc58c", "#b5702c"),
    "strobe-edge": Colour("#cf6f14", "#f6a858"),
    "air-table": Colour("#eef7fc", "#1b2836"),
    "cushion": Colour("#34425a", "#62748f"),
    "platform": Colour("#e2ddd4", "#2e343e"),
    "platform-edge": Colour("#c6c0b4", "#454d5a"),
    "track": Colour("#434c59", "#b9c2cf"),
    "frame": Colour("#7f8895", "#8993a2"),
    "string": Colour("#737b87", "#97a0ad"),
    "detail": Colour("#ffffff", "#ffffff"),
    "shade": Colour("#05080d", "#05080d"),
    "rim": Colour("#05080d", "#e6e9ee"),  # of a ball, so that it stands out from the background
    "orange": Colour("#f6922e", "#f6922e"),
    "orange-edge": Colour("#96490a", "#ffd0a0"),
    "blue": Colour("#2470d8", "#5a9cf8"),
    "blue-edge": Colour("#123f80", "#c4dbff"),
    "pale-blue": Colour("#7db4f5", "#b5d4ff"),
    "red": Colour("#d93a32", "#f2695f"),
    "red-edge": Colour("#841b16", "#ffcdc8"),
    "green": Colour("#18824a", "#56c88a"),
    "violet": Colour("#8445c9", "#bd92f2"),
    "amber": Colour("#b86200", "#f2ac45"),
    "gold": Colour("#c78500", "#f5bd42"),
    "pulse": Colour("#ff7a1a", "#ff7a1a"),
    "tape": Colour("#ffd43b", "#f2c533"),
    "tape-edge": Colour("#5c4700", "#3d2f00"),
    "tool": Colour("#0b8793", "#3cc3cf"),
    "steel": Colour("#b6c1cf", "#b6c1cf"),
    "glass": Colour("#a5dbe0", "#a5dbe0"),
    "aluminium": Colour("#e8ebf0", "#e8ebf0"),
    "brass": Colour("#ebb93a", "#ebb93a"),
    "rubber": Colour("#b5493f", "#b5493f"),
    # On a video, whatever the theme
    "mark": Colour("#2ee6ff", "#2ee6ff"),
    "fitted": Colour("#ffe14d", "#ffe14d"),
    "length": Colour("#ff7ad9", "#ff7ad9"),
}


# A host that sets the second colour of a pair sets the first too, unless it names that as well.
_FOLLOWS = {
    **dict.fromkeys(("wall", "wall-foot", "sky", "horizon", "air-table"), "stage"),
    **dict.fromkeys(("floor", "floor-front", "plinth", "plinth-foot"), "ground"),
    **dict.fromkeys(("grass", "grass-foot", "hills"), "ground"),
    "ruling": "grid",
    "rail": "track",
}


def host_colour(name: str, value: str) -> str:
    """CSS for a colour's `value`, which the host's variables override."""
    if name in _FOLLOWS:
        value = host_colour(_FOLLOWS[name], value)
    return f"var({HOST_PREFIX}{name},{value})"


class Look(NamedTuple):
    """Its colours are names in `COLOURS`."""

    stroke: str  # of lines and words
    width: float
    fill: str = ""  # of circles, polygons and marks; without it they are outlines
    edge: str = ""  # the outline of a filled shape, where it has one
    dash: tuple[float, ...] = ()
    halo: bool = False  # round its words, which may lie over lines
    finish: str = "painted"  # of a ball: a name in `spheres.GLOWS`


def _solid(colour: str, width: float = 2, finish: str = "painted") -> Look:
    return Look(colour, width, fill=colour, finish=finish)


def _body(colour: str, dash: tuple[float, ...] = ()) -> Look:
    return Look(colour, 2, fill=colour, edge=f"{colour}-edge", dash=dash)


LOOKS: dict[Role, Look] = {
    "grid": Look("ruling", 1),
    "axis": _solid("muted", 1),  # scale marks and their numbers
    "ground": _solid("ground"),
    "wall": Look("wall-foot", 1, fill="wall"),
    "floor": Look("floor-front", 1, fill="floor"),  # its top
    "plinth": Look("plinth-foot", 1, fill="plinth"),  # and its front
    "sky": Look("horizon", 1, fill="sky"),
    "hills": _solid("hills"),
    "grass": Look("grass-foot", 1, fill="grass"),
    "rule": Look("rule-edge", 1, fill="rule", edge="rule-edge"),  # a measuring rod
    "rail": _solid("rail"),
    "trestle": _solid("trestle"),
    "air_table": _solid("air-table"),
    "cushion": _solid("cushion"),
    "platform": Look("platform-edge", 1, fill="platform", edge="platform-edge"),
    "track": Look("track", 2.5),  # a strong line that a body touches
    "frame": _solid("frame", 4),  # metal bars
    "shade": _solid("shade"),  # black, to be laid thinly over something else
    "string": Look("string", 1),
    "spring": _solid("green", 1.75),
    "guide": Look("muted", 1.25, dash=(5, 5)),  # dashed construction lines
    "label": Look("ink", 1, fill="ink", halo=True),
    "zero": Look("amber", 1.1, fill="amber", dash=(7, 5), halo=True),  # of potential energy
    "body": _body("orange"),
    "supported": _body("blue"),
    "slipping": _solid("amber"),
    "airborne": _body("red", dash=(5, 5)),
    "detail": _solid("detail"),  # light marks on a body, such as its spin
    "steel": _solid("steel", finish="polished"),
    "glass": _solid("glass", finish="clear"),
    "aluminium": _solid("aluminium", finish="satin"),
    "brass": _solid("brass", finish="polished"),
    "rubber": _solid("rubber", finish="matt"),
    "body_1": _solid("blue", 3),  # these six are in the colours of the charts' lines
    "body_2": _solid("gold", 3),
    "body_3": _solid("muted", 3),
    "body_4": _solid("red", 3),
    "body_5": _solid("green", 3),
    "body_6": _solid("violet", 3),
    "numeral": _solid("on-accent"),  # on one of those
    "grip": Look("muted", 1.5, dash=(4, 5)),
    "handle": Look("accent", 2, fill="stage", edge="accent"),
    "selected": Look("accent", 2.5),
    "tape": Look("tape-edge", 1, fill="tape", edge="tape-edge"),
    "tool": _solid("tool"),  # the case of a stopwatch or a probe
    "dial": Look("ink", 1.5, fill="surface"),  # a face, and the marks on it
    "velocity": _solid("green", 3),
    "momentum": _solid("violet", 3),
    "impulse": _solid("red", 3),  # or an acceleration: a change of motion
    "centre": Look("ink", 2.5, fill="ink", halo=True),  # of mass
    "force": _solid("violet", 2.25),
    "push": _solid("amber", 2.25),  # a contact force
    "pulse": _solid("pulse"),  # a glowing, filled region of stress
    "data": _solid("violet", 1.5),
    "strobe": Look("strobe-edge", 1.1, fill="strobe", edge="strobe-edge"),
    "apex": _solid("ink", 1),
    "mark": Look("mark", 1.5),
    "fitted": Look("fitted", 2, dash=(5, 4)),
    "length": Look("length", 2),
}

# A chart's series differ in their dashes too, so that colour is not the only sign.
PEN_COLOURS = "blue", "gold", "ink", "red", "green", "violet"
PEN_DASHES = (), (8, 3), (), (3, 3), (10, 3, 2, 3), (5, 5), (1.5, 3)

# The energy bars, in the colours of the charts' lines.
ENERGY_COLOURS: dict[Form, str] = {
    "kinetic": "blue",
    "spin": "pale-blue",
    "potential": "gold",
    "heat": "red",
}
# The shares of the bars' width that each lane lies between.
ENERGY_LANES = {"whole": (0, 1), "first": (0, 0.47), "second": (0.53, 1)}

# The corners of a mark, on the unit circle's scale with y down, as x, y pairs.
OUTLINES: dict[Symbol, tuple[float, ...]] = {
    "square": (-1, -1, 1, -1, 1, 1, -1, 1),
    "diamond": (0, -1.3, 1.3, 0, 0, 1.3, -1.3, 0),
    "cross": (0, 0, 1, 1, -1, -1, 0, 0, 1, -1, -1, 1),
    "triangle": (0, -1.3, 1.2, 0.9, -1.2, 0.9),
}
