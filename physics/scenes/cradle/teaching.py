"""What Newton's cradle teaches."""

from physics.language import in_tex, tr
from physics.scenes.teaching import Equation, Preset, Science

PRESETS = (
    Preset(
        "one",
        tr("One lifted"),
        tr("One ball in, one ball out, though the others do not stay quite still."),
    ),
    Preset(
        "two",
        tr("Two lifted"),
        tr("Two in, two out, but not at the same speed: the outer one leaves much faster."),
        {"lifted": 2},
    ),
    Preset(
        "three",
        tr("Three lifted"),
        tr("Three leave although only two were waiting, so the middle ball swings straight on."),
        {"lifted": 3},
    ),
    Preset(
        "four",
        tr("Four lifted"),
        tr("Four in, four out: seen from the moving balls, it is one ball striking four."),
        {"lifted": 4},
    ),
    Preset(
        "both-ends",
        tr("Both ends"),
        tr(
            "Two pulses meet at the middle ball, which stays where it is, and both ends fly out "
            "again."
        ),
        {"lifted_right": 1},
    ),
    Preset(
        "lossless",
        tr("Lossless"),
        tr("With no loss the energy stays the same, yet it still spreads over all five balls."),
        {"restitution": 1, "drag": 0},
    ),
    Preset(
        "gaps",
        tr("Small gaps"),
        tr(
            "Gaps of 0.1 mm split the pulse into four separate impacts, and a clean swap of speeds."
        ),
        {"gap": 0.0001, "restitution": 1},
    ),
    Preset(
        "heavy-striker",
        tr("Heavy striker"),
        tr("A striker of four times the mass follows through, and several balls leave."),
        {"radius": (0.02, *[0.0127] * 4), "angle_deg": 20},
    ),
    Preset(
        "soft-ball",
        tr("Soft ball in the middle"),
        tr("One rubber ball stretches the impact to milliseconds, and two balls leave together."),
        {"material": ("steel", "steel", "rubber", "steel", "steel")},
    ),
    Preset(
        "two-balls",
        tr("Two balls at 0.5 m/s"),
        tr("Replay the first impact: two steel balls touch for 90 µs, and press with 670 N."),
        {"balls": 2, "strike_speed": 0.5},
    ),
    Preset(
        "tapered",
        tr("Tapered chain"),
        tr(
            "Each ball is half as heavy as the one before, so the last leaves at over twice the "
            "speed."
        ),
        {"radius": (0.02, 0.0159, 0.0126, 0.01, 0.0079), "angle_deg": 20},
    ),
    Preset(
        "solitary-wave",
        tr("Solitary wave"),
        tr(
            "Replay the first impact: in 20 balls the pulse keeps its shape, about five balls wide."
        ),
        {"balls": 20, "restitution": 1},
    ),
    Preset(
        "together",
        tr("Swinging together"),
        tr(
            "Impacts wear away only the relative motion, so in half a minute all five swing as one."
        ),
        {"restitution": 0.7, "drag": 0, "angle_deg": 45},
    ),
)

SCIENCE = Science(
    simulated=(
        tr(
            "Each ball is a pendulum. Where two of them overlap, by a few hundredths of a "
            "millimetre, they push each other apart with Hertz's force for elastic spheres, and "
            "Hunt and Crossley's term takes a little energy away. No rule says how many balls "
            "leave."
        ),
        tr(
            "Conservation of momentum and energy gives two equations for five speeds, so it cannot "
            "settle the outcome. The force law does: it sends a narrow pulse along the row in "
            "about a quarter of a millisecond, and that pulse leaves a little motion behind in "
            "every ball."
        ),
        tr(
            "The loss grows with speed. The restitution that you set is the share that two balls "
            "keep at 0.5 m/s: faster impacts keep less, and slower ones more."
        ),
    ),
    equations=(
        Equation(
            r"m L^2 \ddot\theta = -m g L \sin\theta - m L^2 b\, \dot\theta"
            r" + L\, \mathbf{F} \cdot \mathbf{t}",
            tr("A ball on strings of length L, with drag b; t points along its arc."),
        ),
        Equation(
            r"F = \max\left(0,\; k\, \delta^{3/2} \left(1 + a\,"
            r" \frac{\dot\delta}{v_\text{ref}}\right)\right)",
            tr(
                "The force along the line of centres at an overlap δ, with the damping a and the "
                "reference speed of 0.5 m/s."
            ),
        ),
        Equation(
            r"k = \tfrac{4}{3} E^* \sqrt{R^*}, \quad \frac{1}{E^*} = \sum \frac{1 - \nu^2}{E},"
            r" \quad \frac{1}{R^*} = \sum \frac{1}{R}",
            tr("The stiffness, from the two balls' moduli E, Poisson's ratios ν and radii R."),
        ),
        Equation(
            in_tex(
                r"\delta_\text{max} = \left(\frac{5 m^* v^2}{4 k}\right)^{2/5}, \quad"
                r" \tau = 2.9433\, \frac{\delta_\text{max}}{v}"
            ),
            tr(
                "Peak overlap and duration when two lossless balls of reduced mass m* meet at "
                "speed v."
            ),
        ),
        Equation(
            r"a (1 + e) = \ln \frac{1 + a}{1 - a e}",
            tr("The damping a that gives the restitution e at the reference speed."),
        ),
    ),
    left_out=(
        tr("Spin, and friction between the balls."),
        tr("Flexing of the frame, and the energy that leaves as sound."),
        tr("Waves inside a ball, and any lasting dent."),
        tr("Slack strings: the model ends when a ball rises to its pivots."),
        tr("Contact between balls that are not neighbours."),
    ),
    to_try=(
        tr("Replay the first impact, then again with a gap of 0.0001 m. What became of the pulse?"),
        tr(
            "Lower the angle from 30° to 1°. Does the impact get shorter or longer, and by how "
            "much?"
        ),
        tr("Make one ball brass, then glass. Which balls bounce back, and why?"),
    ),
)
