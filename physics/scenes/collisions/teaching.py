"""What the collisions teach."""

import cmath
import math

from physics.language import tr
from physics.scenes.teaching import Equation, Preset, Science

_TABLE = {"space": "plane", "show_paths": True}
_CROWD = {"show_velocity": False, "show_masses": False, "show_sum": False, "show_table": False}


def _pucks(places: list[complex], velocities: list[complex]) -> dict[str, object]:
    return {
        "x": tuple(place.real for place in places),
        "y": tuple(place.imag for place in places),
        "vx": tuple(round(velocity.real, 2) for velocity in velocities),
        "vy": tuple(round(velocity.imag, 2) for velocity in velocities),
    }


# Ten pucks of radius 0.06 m that touch, in a triangle.
_RACK = [
    complex(round(1.2 + 0.06 * math.sqrt(3) * row, 12), round(0.6 + 0.06 * (2 * n - row), 2))
    for row in range(4)
    for n in range(row + 1)
]
_LATTICE = [
    complex(round(0.25 + 0.3 * (n % 6), 2), round(0.2 + 0.2 * (n // 6), 2)) for n in range(30)
]

PRESETS = (
    Preset(
        "equal",
        tr("Equal carts"),
        tr("Equal carts swap velocities: the first stops, and the second leaves at 0.50 m/s."),
    ),
    Preset(
        "heavy-on-light",
        tr("Heavy on light"),
        tr("The light cart leaves at 1.6 times the heavy one's speed. It can never reach twice."),
        {"mass": (4, 1), "radius": (0.14, 0.08), "x": (0.3, 0.9), "vx": (0.5, 0)},
    ),
    Preset(
        "sticking",
        tr("Sticking"),
        tr("The carts go on as one. All of the momentum is kept, but only 50% of the energy."),
        {"restitution": 0, "x": (0.3, 1), "vx": (0.8, 0)},
    ),
    Preset(
        "glancing",
        tr("A glancing blow"),
        tr("Equal smooth pucks part at 90°, wherever one strikes the other."),
        {**_TABLE, "x": (0.2, 0.9), "y": (0.55, 0.67), "vx": (0.5, 0), "wall_restitution": 1},
    ),
    Preset(
        "break",
        tr("A break"),
        tr("Ten pucks share the blow. The momentum stays 1.20 kg m/s until one meets a cushion."),
        {
            **_TABLE,
            **_pucks([0.2 + 0.6j, *_RACK], [1.2, *[0j] * 10]),
            "mass": 1,
            "radius": 0.06,
            "restitution": 0.95,
        },
    ),
    Preset(
        "spin",
        tr("Spin against a cushion"),
        tr("It arrives head-on, but friction turns spin into 0.40 m/s along the cushion."),
        {
            **_TABLE,
            **_pucks([0.5 + 0.9j], [-0.6j]),
            "radius": 0.12,
            "spin": -10,
            "friction": 0.5,
            "show_sum": False,
        },
    ),
    Preset(
        "stack",
        tr("The stacked drop"),
        tr("The top ball leaves at nearly 3 times the speed, and rises nearly 9 times its drop."),
        {
            "space": "upright",
            "mass": (1, 0.01),
            "radius": (0.12, 0.05),
            "y": (0.27, 0.441),
            "wall_restitution": 1,
            "view_height": 1.8,
            "show_paths": True,
            "show_sum": False,
        },
    ),
    Preset(
        "pi",
        tr("The digits of π"),
        tr("With masses of 1 to 10,000 there are 314 impacts before the heavy cart gets away."),
        {
            "mass": (0.01, 100),
            "radius": (0.12, 0.25),
            "x": (0.25, 1.1),
            "vx": (0, -0.25),
            "width": 4,
            "wall_restitution": 1,
            "show_velocity": False,
        },
    ),
    Preset(
        "gas",
        tr("A gas of 30"),
        tr("All 30 start at one speed. Collisions spread the speeds, and keep the energy."),
        {
            **_TABLE,
            **_CROWD,
            # Each heads a golden angle from the one before, so no direction is favoured.
            **_pucks(_LATTICE, [cmath.rect(0.5, 2.39996 * n) for n in range(30)]),
            "mass": 1,
            "radius": 0.045,
            "wall_restitution": 1,
        },
    ),
)

SCIENCE = Science(
    simulated=(
        tr(
            "Hard balls move freely from one impact to the next. The instant of each is solved "
            "for, however many fall between two frames."
        ),
        tr(
            "An impact takes no time. It gives two balls equal and opposite impulses, so only "
            "walls and gravity change the total momentum. Kinetic energy is kept only if the "
            "restitution is 1 and nothing rubs."
        ),
        tr(
            "Contacts that close at the same instant are solved together, and then those that now "
            "close. On a line, balls that meet too slowly to see go on as one."
        ),
    ),
    equations=(
        Equation(
            r"m_1 \vec v_1 + m_2 \vec v_2 = m_1 \vec v_1' + m_2 \vec v_2'",
            tr("The total momentum is the same before and after a collision."),
        ),
        Equation(
            r"J = (1 + e)\, m^* c, \quad m^* = \frac{m_1 m_2}{m_1 + m_2}",
            tr("The impulse between balls that close at the speed c. They part at e c."),
        ),
        Equation(
            r"\Delta E = \tfrac{1}{2} m^* (1 - e^2)\, c^2",
            tr("The energy that a collision of smooth balls dissipates."),
        ),
        Equation(
            r"T = \min\left(\mu J,\; \frac{m^* |s|}{1 + 1/\beta}\right)",
            tr("The friction impulse against the slip s of the surfaces, with β = I/(m r²)."),
        ),
        Equation(
            r"\vec V = \frac{\sum m_i \vec v_i}{\sum m_i}",
            tr("The velocity of the centre of mass, which no collision changes."),
        ),
    ),
    left_out=(
        tr("Friction on the track or the table, and the air."),
        tr(
            "The balls' deformation. Newton's cradle has it, and its row behaves a little "
            "differently."
        ),
        tr("The way that a real restitution falls as the impact gets faster."),
    ),
    to_try=(
        tr("Find two carts that both stop dead when they meet with a restitution of 0."),
        tr(
            "Watch the centre of mass through a collision. What does it take to change its "
            "velocity?"
        ),
        tr("In a lossless stack of two, find the masses that leave the lower ball at rest."),
    ),
)
