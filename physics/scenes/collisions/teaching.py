"""The science of collisions."""

from physics.language import tr
from physics.scenes.teaching import Equation, Science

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
