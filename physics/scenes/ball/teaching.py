"""What the bouncing ball teaches."""

from physics.language import in_tex, tr, trc
from physics.scenes.teaching import Equation, Preset, Science

PRESETS = (
    Preset(
        "rubber",
        tr("Rubber ball"),
        tr("Each bounce keeps 65% of the speed, and so 42% of the height."),
    ),
    Preset(
        "lossless",
        tr("Lossless"),
        tr("With a restitution of 1 the ball comes back to its release height for ever."),
        {"restitution": 1},
    ),
    Preset(
        "half-height",
        tr("Half the height"),
        tr("Height goes as speed squared, so a restitution of 0.707 halves every bounce."),
        {"restitution": 0.707, "height": 2, "radius": 0.1},
    ),
    Preset(
        "moon",
        tr("On the Moon"),
        tr("A sixth of the gravity gives the same heights, 2.5 times more slowly."),
        {"gravity": 1.62},
    ),
    Preset(
        "clay",
        tr("Lump of clay"),
        tr("With no restitution, one impact turns all the energy into heat."),
        {"restitution": 0},
    ),
    Preset(
        "table-tennis",
        tr("Table-tennis ball"),
        tr(
            "Air counts for a light ball: from 1 m it rises to 66 cm, where a vacuum would give 81 "
            "cm."
        ),
        {"radius": 0.02, "mass": 0.0027, "restitution": 0.9, "air_drag": 0.125, "rest_speed": 0.05}
        | {"height": 1, "view_height": 1.2},
    ),
    Preset(
        "basketball",
        tr("Basketball"),
        tr(
            "The harder it lands, the more it loses: its restitution rises from 0.79 as it settles."
        ),
        {"radius": 0.12, "mass": 0.62, "restitution": 0.85, "restitution_power": 0.2}
        | {"air_drag": 0.02, "height": 1.8, "view_height": 2.2},
    ),
    Preset(
        "steel",
        tr("Steel ball"),
        tr(
            "Dense and hard, a 20 mm bearing hardly feels the air, and rings on through 90 bounces."
        ),
        {"radius": 0.01, "mass": 0.033, "restitution": 0.95, "air_drag": 0.003, "rest_speed": 0.025}
        | {"height": 0.3, "view_height": 0.4},
    ),
)

_IN, _OUT = trc("subscript: before a bounce", "in"), trc("subscript: after a bounce", "out")

SCIENCE = Science(
    simulated=(
        tr(
            "A rigid ball falls straight down onto a level floor. Its flight is a closed form, "
            "with air or without, and the instant of each impact is solved for, however many fall "
            "between two frames."
        ),
        tr(
            "An impact takes no time and keeps a share of the speed. Left alone, that rule "
            "would give endlessly many bounces in a finite time, so a ball that lands at the rest "
            "speed or below stays down."
        ),
    ),
    equations=(
        Equation(r"y = y_0 + v_0 t - \tfrac{1}{2} g t^2", tr("Flight, under gravity g.")),
        Equation(
            in_tex(r"v_\text{out} = -e\, v_\text{in}", _IN, _OUT),
            tr("An impact, with restitution e."),
        ),
        Equation(
            r"\frac{dv}{dt} = -g - k\, v |v|, \quad |v| = \sqrt{g/k}\, \tanh \sqrt{g k}\, t",
            tr(
                "Flight with air drag k, and the speed of a fall from rest. On the way up, tan "
                "takes the place of tanh."
            ),
        ),
        Equation(
            in_tex(r"e = 1 - (1 - e_1) \left(\frac{|v_\text{in}|}{1\,\text{m/s}}\right)^p", _IN),
            tr("With a restitution power p, a faster landing loses a larger share."),
        ),
        Equation(
            in_tex(
                r"J = m (1 + e) |v_\text{in}|, \quad"
                r" \Delta E = \tfrac{1}{2} m (1-e^2) v_\text{in}^2",
                _IN,
            ),
            tr("The floor's impulse, and the energy that the impact dissipates."),
        ),
        Equation(
            r"T = \sqrt{\frac{2h}{g}}\; \frac{1 + e}{1 - e}",
            tr(
                "The time that all the bounces take after a fall of h, as the rest speed goes to "
                "0, with no air and one restitution."
            ),
        ),
    ),
    left_out=(
        tr("Buoyancy, and the way the drag coefficient changes at very low speeds."),
        tr("Spin and sideways motion."),
        tr("The ball's deformation, and the few milliseconds that a real impact lasts."),
    ),
    to_try=(
        tr("Find the restitution at which each bounce reaches half the height of the one before."),
        tr("Keep a run as a ghost and double the mass. Which readouts change, and which do not?"),
        tr(
            "Lower the rest speed to 0.001 m/s and compare the settling time with the formula for "
            "T."
        ),
    ),
)
