"""The take-off condition and the bounce, step by step."""

import cmath
import math

from physics.language import in_tex, tr, trc
from physics.scenes import shapes
from physics.scenes.shapes import Box, arrow_from, pair
from physics.scenes.teaching import Derivation, Diagram, Equation

BALL = 0.3  # the radius in both diagrams, which are 6 wide
_GRIP = trc("subscript", "grip")


def _arc(centre: complex, radius: float, first: float, last: float) -> list[complex]:
    """Between two angles, in degrees anticlockwise from +x."""
    angles = (math.radians(first + (last - first) * n / 24) for n in range(25))
    return [centre + cmath.rect(radius, angle) for angle in angles]


def _on_a_crest() -> Diagram:
    radius, degrees = 2.5, 52
    normal = cmath.rect(1, math.radians(degrees))
    ball, crest = radius * normal, [pair(point) for point in _arc(0j, radius, 0, 125)]
    return Diagram(
        tr(
            "A ball on a crest of radius R, at an angle θ from the top. Its weight points down, "
            "the track's push points away from the centre, and its velocity is along the track."
        ),
        Box(-2, -0.3, 4, 3.4),
        [
            shapes.polygon("ground", [*crest, (radius * math.cos(math.radians(125)), 0)], 0.7),
            shapes.line("track", crest),
            shapes.line("guide", [(0, radius), (0, 0), pair(ball)]),
            shapes.line("axis", map(pair, _arc(0j, 0.6, degrees, 90))),
            shapes.text("label", 0.28, 0.82, "θ"),
            shapes.text("label", 0, radius / 2, "R", "right", (-6, 0)),
            arrow_from("force", ball, -1.3j, "mg"),
            arrow_from("push", ball, 1.0 * normal, "N"),
            arrow_from("velocity", ball, -1.5j * normal, "v"),
            shapes.circle("supported", *pair(ball), BALL),
        ],
    )


def _bouncing() -> Diagram:
    ball, arriving, leaving = 1j * BALL, 1.7 - 1.6j, 1.3 + 1.2j
    before, after = trc("a bounce", "before"), trc("a bounce", "after")
    *spin, tip = _arc(ball + 1.3 * leaving, 1.6 * BALL, 170, 20)
    return Diagram(
        tr(
            "A ball strikes level ground from the left. The ground gives it an impulse J upwards "
            "and an impulse j backwards, so it leaves more slowly, and spinning forwards."
        ),
        Box(-3, -0.7, 3, 3),
        [
            shapes.polygon("ground", [(-3, 0), (3, 0), (3, -0.7), (-3, -0.7)], 0.7),
            shapes.line("track", [(-3, 0), (3, 0)]),
            shapes.circle("guide", *pair(ball - 1.2 * arriving), BALL),
            arrow_from("velocity", ball - 1.05 * arriving, 0.85 * arriving),
            shapes.text("velocity", *pair(ball - 0.6 * arriving), before, "right", (-10, -6)),
            arrow_from("velocity", ball + 0.22 * leaving, 0.88 * leaving),
            shapes.text("velocity", *pair(ball + 0.6 * leaving), after, "left", (10, -6)),
            shapes.circle("guide", *pair(ball + 1.3 * leaving), BALL),
            shapes.line("label", map(pair, spin)),
            arrow_from("label", spin[-4], 1.2 * (tip - spin[-4])),
            shapes.text("label", *pair(ball + 1.3 * leaving + 0.75j), tr("spin u′")),
            shapes.circle("airborne", *pair(ball), BALL),
            arrow_from("push", 0j, 1.9j, tr("push J")),
            arrow_from("force", -0.25j, -0.8 + 0j, tr("friction j")),
        ],
    )


DERIVATIONS = (
    Derivation(
        tr("When the ball takes off"),
        _on_a_crest(),
        (
            Equation(
                in_tex(r"a_\text{in} = \frac{v^2}{R}", trc("subscript: towards the centre", "in")),
                tr(
                    "To follow a crest of radius R at the speed v, the ball must accelerate "
                    "towards the centre."
                ),
            ),
            Equation(
                r"m g \cos\theta - N = \frac{m v^2}{R}",
                tr("A part of its weight pulls it that way, and the track pushes the other way."),
            ),
            Equation(
                in_tex(
                    r"N = 0 \quad\text{at}\quad v^2 = g R \cos\theta", trc("N = 0 at v² = …", "at")
                ),
                tr(
                    "The faster it goes, the less push is left. A track cannot pull, so the ball "
                    "leaves when none is."
                ),
            ),
            Equation(
                r"\tfrac12 (1 + \beta)\, m v^2 = m g\, (y_0 - y)",
                tr(
                    "If it has rolled from rest at the height y₀ without slipping, its energy "
                    "gives v."
                ),
            ),
            Equation(
                r"y = \frac{2 y_0}{3 + \beta}",
                tr(
                    "On the dome y = R cos θ, so v² = g y at take-off. That is at 2/3 of y₀ for a "
                    "sliding ball, and 10/17 for a solid one."
                ),
            ),
            Equation(
                r"\frac{\beta}{1 + \beta}\, m g \sin\theta \le \mu N",
                tr(
                    "But rolling needs friction, and what is available falls to zero with N. Under "
                    "Coulomb's law, the ball therefore slips before it leaves."
                ),
            ),
        ),
    ),
    Derivation(
        tr("What a bounce does"),
        _bouncing(),
        (
            Equation(
                r"v_n' = -e\, v_n, \quad J = m (1 + e) |v_n|",
                tr(
                    "Across the track the ball keeps a share e of its speed, which takes an "
                    "impulse J."
                ),
            ),
            Equation(
                r"s = v - u",
                tr(
                    "Along the track it moves at v, and its spin would roll it at u. So its "
                    "surface slips, here forwards."
                ),
            ),
            Equation(
                r"v' = v - \frac{j}{m}, \quad u' = u + \frac{j}{\beta m}",
                tr(
                    "Friction gives an impulse j against the slip. It slows the ball and spins it "
                    "up."
                ),
            ),
            Equation(
                in_tex(r"j_\text{grip} = \frac{\beta}{1 + \beta}\, m s", _GRIP),
                tr(
                    "The slip ends when v′ = u′. Under the ideal law, every bounce gives this much."
                ),
            ),
            Equation(
                in_tex(r"j = \min(\mu J,\ j_\text{grip})", _GRIP),
                tr("Under Coulomb's law it gives no more than μ J, so a glancing ball skids."),
            ),
            Equation(
                in_tex(
                    r"v_\text{rolling} = \frac{v + \beta u}{1 + \beta}", trc("subscript", "rolling")
                ),
                tr(
                    "Friction never changes v + β u. However many bounces it takes, a solid ball "
                    "that had no spin ends up rolling at 5/7 of its speed."
                ),
            ),
        ),
    ),
)
