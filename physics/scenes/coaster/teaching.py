"""What the coaster teaches."""

from physics.language import in_tex, tr, trc
from physics.models.coaster.params import SOLID_BALL
from physics.scenes.coaster.derivations import DERIVATIONS
from physics.scenes.teaching import Equation, Preset, Science

_REAL_BALL = {"inertia": SOLID_BALL, "friction_law": "coulomb"}
# Level from x = -3 to 3, between two banks that send the ball back.
_FLOOR = {"track": "max(|x|-3; 0)^2", "x_min": -4, "x_max": 4}
_GRAZING = 1e-9  # m; a ball that starts on the track rolls, and one just above it has no spin
_THROWN = {"x": 0, "y": 0, "friction_law": "coulomb", "show_velocity": True}

PRESETS = (
    Preset(
        "hump",
        tr("Over the hump"),
        tr("A track can only push: the ball takes off at the instant that the push reaches zero."),
    ),
    Preset(
        "loop",
        tr("Just clearing the loop"),
        tr(
            "Sliding from 2.5 radii up, the ball is weightless for an instant at the top of the "
            "loop."
        ),
        {"track": "loop", "x": -2.5, "show_forces": True},
    ),
    Preset(
        "loop-falls-short",
        tr("Rolling falls short"),
        tr("From 2.5 radii a rolling ball drops out, as 2/7 of its kinetic energy is spin."),
        {"track": "loop", "x": -2.5, "inertia": SOLID_BALL},
    ),
    Preset(
        "loop-rolling",
        tr("Rolling round the loop"),
        tr("A solid ball must pay for its spin too, so it needs 2.7 radii to just clear the loop."),
        {"track": "loop", "x": -2.7, "inertia": SOLID_BALL, "show_forces": True},
    ),
    Preset(
        "dome",
        tr("Leaving the dome"),
        tr("A sliding ball leaves a dome at 2/3 of its starting height: here 1.333 m of 2 m."),
        {"track": "dome", "x": 0.02, "show_forces": True},
    ),
    Preset(
        "dome-rolling",
        tr("Rolling off the dome"),
        tr("A solid ball rolls more slowly, and so holds on down to 10/17 of its height: 1.176 m."),
        {"track": "dome", "x": 0.02, "inertia": SOLID_BALL, "show_forces": True},
    ),
    Preset(
        "dome-slipping",
        tr("Slipping off the dome"),
        tr("Friction fades with the push, so a real ball slips first, and leaves above 10/17."),
        {"track": "dome", "x": 0.02, **_REAL_BALL, "friction": 0.3, "show_forces": True},
    ),
    Preset(
        "slide-then-roll",
        tr("Slide, then roll: 5/7"),
        tr(
            "Bowled at 3.5 m/s with no spin, a solid ball slips until it rolls at 5/7 of it: 2.5 "
            "m/s."
        ),
        {**_FLOOR, "x": -2.9, "y": _GRAZING, "speed": 3.5, **_REAL_BALL, "friction": 0.1},
    ),
    Preset(
        "spin-up",
        tr("Spun up by a bounce"),
        tr("Friction in each bounce turns speed along the ground into spin, until the ball grips."),
        {
            **_FLOOR,
            "x": -2.9,
            "y": 1.5,
            "speed": 2,
            "restitution": 0.7,
            **_REAL_BALL,
            "friction": 0.03,
        },
    ),
    Preset(
        "backspin",
        tr("Backspin bounce"),
        tr("Thrown forwards with enough backspin, the ball grips in its bounce and comes back."),
        {**_THROWN, **_FLOOR, "speed": 5, "launch_deg": 70, "spin_speed": -8}
        | {"inertia": SOLID_BALL, "friction": 0.8, "restitution": 0.7},
    ),
    Preset(
        "projectile",
        tr("Projectile"),
        tr("Gravity changes only the upward velocity. At 7 m/s and 45°, the ball lands 5 m away."),
        {**_THROWN, "track": "0", "x_min": -1, "x_max": 7, "speed": 7, "launch_deg": 45}
        | {"restitution": 0, "friction": 2, "show_components": True, "show_acceleration": True},
    ),
    Preset(
        "cycloid",
        tr("Cycloid: equal times"),
        tr("Wherever they start on a cycloid, the balls all reach the bottom together."),
        {"track": "cycloid", "show_rivals": True, "show_trail": False},
    ),
    Preset(
        "spring",
        tr("Spring launch"),
        tr("The ball clears the loop from only 1 m up, as the spring's 10 J are worth 2 m more."),
        {
            "track": "loop",
            "x": -1,
            "spring_stiffness": 3,
            "spring_length": 4,
            "anchor_x": -2,
            "anchor_y": 2,
        },
    ),
    Preset(
        "jump",
        tr("Across the gap"),
        tr("A ramp that slopes like the ball's parabola lands it with hardly any loss."),
        {"track": "jump", "show_velocity": True},
    ),
    Preset(
        "friction",
        tr("Stopped by friction"),
        tr(
            "A sliding ball stops for good at the first turn where the slope is below its friction."
        ),
        {"track": "x^2/4", "friction": 0.15, "show_forces": True},
    ),
    Preset(
        "lossless",
        tr("Lossless bouncing"),
        tr("With nothing to lose energy to, the path is chaotic but the total never changes."),
        {"restitution": 1, "stickiness": 0},
    ),
)

SCIENCE = Science(
    simulated=(
        tr(
            "A small ball moves on a thin, rigid track, which is the path of its centre. The track "
            "can push it from either side but never pull. While the push is positive the ball "
            "rides (solid blue); at the instant that it would have to be negative, the ball takes "
            "off (red)."
        ),
        tr(
            "In flight the ball hits the first part of the track that it meets. It keeps its "
            "velocity along the track and a share of its velocity across it, and it attaches again "
            "when that rebound is slight. A hollow corner is an impact, and a protruding one a "
            "take-off."
        ),
        tr(
            "Under the ideal friction law, a rolling ball grips however small the push. Under "
            "Coulomb's law it rolls only while the friction that it needs is at most μ N. Past "
            "that it slips (amber), until friction has brought its spin and its speed together "
            "again."
        ),
        tr(
            "Each take-off and impact is solved for between frames. Losses are added up from the "
            "forces and impulses that cause them, so the ledger's error is a true measure of "
            "accuracy."
        ),
    ),
    equations=(
        Equation(
            r"m (1 + \beta) \frac{dv}{dt} = \mathbf{F} \cdot \mathbf{t} - b v"
            r" - \mu N \operatorname{sgn} v",
            tr(
                "Riding along the tangent t, with gravity and the spring in F, damping b, and "
                "either friction μ or a rolling inertia β = I/(m r²)."
            ),
        ),
        Equation(
            r"m \frac{dv}{dt} = \mathbf{F} \cdot \mathbf{t} - b v - f, \quad"
            r" \beta m \frac{du}{dt} = f",
            tr(
                "Slipping, with the friction f = μ N sgn(v − u), for a ball whose spin would roll "
                "it at the speed u. It starts when β m |dv/dt| exceeds μ N."
            ),
        ),
        Equation(
            r"N = m \kappa v^2 - \mathbf{F} \cdot \mathbf{n}",
            tr("The track's push along the normal n, where its curvature towards the ball is κ."),
        ),
        Equation(r"m \frac{d\mathbf{v}}{dt} = \mathbf{F} - b \mathbf{v}", tr("Flight.")),
        Equation(
            r"v_n' = -e\, v_n, \quad v_t' = \frac{v_t + \beta u}{1 + \beta}",
            tr(
                "An impact with restitution e that grips. Coulomb's law may allow less of a change."
            ),
        ),
        Equation(
            in_tex(
                r"h_\text{loop} = \frac{5 + \beta}{2} R, \quad"
                r" y_\text{dome} = \frac{2 y_0}{3 + \beta}",
                trc("subscript", "loop"),
                trc("subscript", "dome"),
            ),
            tr(
                "The release height that just clears a loop, and the height of take-off from a "
                "dome."
            ),
        ),
    ),
    left_out=(
        tr("The ball's size: it is drawn large, but moves as a point, and fits into any corner."),
        tr("Rolling resistance, lift from spin, and any difference between static and sliding μ."),
        tr("The springiness along the surface that can reverse a rubber ball's slip in a bounce."),
        tr("The spring's mass, and any bending of the track."),
    ),
    to_try=(
        tr("On the loop, find the least release height that takes a ring round."),
        tr("Keep a run on the dome as a ghost and change gravity. Does the take-off point move?"),
        tr("Race three more balls on the cycloid, then on x^2/4. Which ball wins there, and why?"),
    ),
    derivations=DERIVATIONS,
)
