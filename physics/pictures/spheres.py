"""How a ball is shaded: soft ellipses, one over another, which the canvas and the SVG both paint.

Lengths are radii from the ball's centre, with y down. A mirror ball shows the room: its lit walls
as an oval, the dark far edge of the table round that, its own shadow, and two lamps.
"""

from typing import NamedTuple, TypeAlias

STEEPEST_HORIZON = -0.64  # radii above the centre, for a camera that looks down by 80°
OWN_COLOUR = ""

Ellipse: TypeAlias = tuple[float, float, float, float, float]  # x, y, two radii, turn (rad)


class Glow(NamedTuple):
    """A colour whose opacity changes from the middle of an ellipse to its edge, and stays so."""

    colour: str  # a name in `looks.COLOURS`, or the ball's own
    stops: list[tuple[float, float]]  # the share of the way out, and the opacity there
    level: Ellipse  # as a level camera sees it
    steep: Ellipse  # and one with `STEEPEST_HORIZON`; between them it moves in proportion


# Each from a level and from a steep camera.
BALL = (0, 0, 1, 1, 0), (0, 0, 1, 1, 0)
TABLE_EDGE = (0, -0.36, 1.55, 0.88, 0), (0, -0.04, 1.03, 1.03, 0)
OWN_SHADOW = (0, 0.76, 0.46, 0.2, 0), (0, 1.12, 0.7, 0.2, 0)
WALLS = (0, -0.47, 1.04, 0.52, 0), (0, -0.07, 0.67, 0.71, 0)
CEILING = (0, -0.68, 0.66, 0.38, 0), (0, -0.1, 0.5, 0.5, 0)
SOFT_BOX = (-0.35, -0.38, 0.27, 0.16, -0.7), (-0.26, 0.24, 0.22, 0.12, 0.6)
STRIP_LAMP = (0.58, -0.28, 0.19, 0.07, 1.15), (0.5, 0.08, 0.16, 0.06, -0.1)
LIT_SIDE = (-0.3, -0.48, 1.45, 1.45, 0), (-0.3, -0.48, 1.45, 1.45, 0)
FOCUS = (0.24, 0.62, 1.1, 0.95, 0), (0.24, 0.62, 1.1, 0.95, 0)  # of the light through a clear ball


def _ball(mirror: float, blur: float, matt: float = 0, clear: float = 0) -> list[Glow]:
    """`mirror`, `matt` and `clear` are the strengths, up to 1, of its reflections, of its shaded
    side and of the light through it. `blur` is the share of a reflection that its edge takes."""

    def glow(
        colour: str, strength: float, place: tuple[Ellipse, Ellipse], *stops: tuple[float, float]
    ) -> Glow:
        return Glow(
            colour, [(round(at, 2), round(strength * each, 2)) for at, each in stops], *place
        )

    sharp, glare = 1 - blur, 1 - 0.85 * blur
    glows = [
        glow(OWN_COLOUR, 1, BALL, (0, 1)),
        glow("shade", mirror, TABLE_EDGE, (0.66, 0.76), (0.8, 0.46), (0.92, 0.1), (1, 0)),
        glow("shade", mirror, OWN_SHADOW, (0.3, 0.7), (0.65, 0.42), (1, 0)),
        glow(OWN_COLOUR, 1, WALLS, (sharp, 1), (1, 0)),
        glow("shade", mirror * sharp, WALLS, (0.4, 0), (0.76, 0.17), (0.92, 0.03), (1, 0)),
        glow("detail", mirror**0.5, CEILING, (0, 0.6), (0.5, 0.4), (1, 0)),
        glow("shade", matt, LIT_SIDE, (0.2, 0), (0.45, 0.13), (0.72, 0.33), (1, 0.62)),
        glow("shade", clear, FOCUS, (0.35, 0), (0.85, 0.25)),
        glow("detail", clear, FOCUS, (0, 0.35), (0.45, 0)),
        glow("rim", 1, BALL, (0.7, 0), (0.88, 0.07), (0.96, 0.2), (1, 0.42)),
        glow("detail", glare, SOFT_BOX, (0.85 * sharp, 1), (1, 0)),
        glow("detail", sharp, STRIP_LAMP, (0.7 * sharp, 0.6), (1, 0)),
    ]
    return [each for each in glows if any(opacity for _, opacity in each.stops)]


# By the `finish` of a look. A shadow is painted in the same way, and then squashed.
GLOWS = {
    "polished": _ball(mirror=1, blur=0.08),
    "satin": _ball(mirror=0.5, blur=0.5, matt=0.2),
    "painted": _ball(mirror=0.08, blur=0.4, matt=0.55),
    "matt": _ball(mirror=0.02, blur=1, matt=1),
    "clear": _ball(mirror=0.22, blur=0.06, clear=1),
    "shadow": [Glow("shade", [(0, 0.62), (0.25, 0.52), (0.75, 0.1), (0.9, 0.02), (1, 0)], *BALL)],
}
