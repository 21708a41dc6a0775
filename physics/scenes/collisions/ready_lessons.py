"""The ready lessons on collisions. docs/lessons.md has their answers."""

from physics.language import tr
from physics.scenes.assignments import ReadyLesson

_TWO_BODIES = "space", "balls", "radius", "walls"

LESSONS = (
    ReadyLesson(
        "kept",
        tr("What does a collision keep?"),
        tr("Change the masses, the speeds and the bounce, and find what stays the same."),
        tr(
            "Predict: when two carts stick together, is their momentum kept? Is their energy?\n"
            "Measure: in Trials, record five or more collisions with other masses, velocities and "
            "restitutions. Plot momentum after against momentum before, and fit a line.\n"
            "Explain: use the forces between the carts to say why the slope is what it is."
        ),
        {"walls": False, "restitution": 0, "mass": (1, 2), "vx": (0.9, 0)},
        lock=_TWO_BODIES,
        controls=("mass", "vx", "restitution", "readouts"),
        plot=("initial_momentum", "final_momentum"),
    ),
    ReadyLesson(
        "loss",
        tr("How much energy is lost?"),
        tr("Find how the energy that a head-on collision keeps depends on the restitution."),
        tr(
            "Predict: at a restitution of 0.5, do these carts keep half of their energy?\n"
            "Measure: in Trials, record five or more restitutions above 0. Plot the share of "
            "energy kept against the restitution, and fit a power law.\n"
            "Explain: why that power? Why could they not lose it all if one cart began at rest?"
        ),
        {"walls": False, "restitution": 0.5, "x": (0.4, 1.6), "vx": (0.5, -0.5)},
        lock=(*_TWO_BODIES, "mass", "vx"),
        controls=("restitution", "readouts"),
        plot=("restitution", "kept_energy_share"),
    ),
    ReadyLesson(
        "parting",
        tr("At what angle do they part?"),
        tr("Strike a puck off centre, and find how the angle depends on its mass."),
        tr(
            "Predict: do the pucks part at a wider or a narrower angle when puck 2 is heavier?\n"
            "Measure: in Trials, record five or more masses of puck 2, with 1 kg among them. Plot "
            "the parting angle against that mass.\n"
            "Explain: draw the momenta tip to tail. Why is the angle special for equal masses?"
        ),
        {
            "space": "plane",
            "walls": False,
            "mass": (1, 2),
            "x": (0.2, 0.9),
            "y": (0.55, 0.67),
            "vx": (0.5, 0),
            "show_paths": True,
        },
        lock=(*_TWO_BODIES, "mass_1", "x", "y", "vy", "vx_2", "restitution", "friction", "stick"),
        controls=("mass_2", "readouts"),
        plot=("mass_2", "parting_angle"),
    ),
    ReadyLesson(
        "mass",
        tr("An unknown mass"),
        tr("Weigh a cart by running another into it. Each student has a mass of their own."),
        tr(
            "Predict: watch one collision. Is cart 2 heavier or lighter than cart 1, of 1 kg?\n"
            "Measure: for five or more runs, read cart 1's velocity with the probe before the "
            "carts stick, and again after. Add both to the table in Trials.\n"
            "Explain: use the conservation of momentum to work out the mass of cart 2."
        ),
        {"walls": False, "restitution": 0, "mass": (1, 1), "x": (0.2, 1.2), "vx": (0.8, 0)},
        lock=(*_TWO_BODIES, "mass_1", "vx_2", "restitution"),
        controls=("vx_1", "mass_1", "mass_2", "readouts"),
        plot=("vx_1", "final_velocity_2"),
        homework={"vary": "mass_2:0.4..2.5", "answer": "mass_2", "sweep": 0, "scatter": 0.02},
    ),
)
