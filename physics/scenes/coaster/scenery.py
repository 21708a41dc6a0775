"""What stands still: the landscape, the scales and the track."""

import math
from functools import lru_cache

from physics.language import tr, verbatim
from physics.models.coaster import Coaster
from physics.models.tracks.builtin import LOOP_RADIUS
from physics.scenes import shapes
from physics.scenes.coaster.framing import ball_radius, size_of
from physics.scenes.coaster.options import CoasterOptions
from physics.scenes.coaster.rail import GROUND, outline, structure
from physics.scenes.dashboard import signed
from physics.scenes.shapes import Box, Shape, pair

SAG = 2.5e-4  # of the view's size: how far the drawn track may stray, well under a pixel
MOST_GRID_LINES = 12
SCALE_ROOM = 0.035  # of the view's size, inside its edges, for the numbers
BEYOND = 1.5  # of the view's size: how far past it things are drawn, for a canvas of another shape
LOOP_CENTRE = complex(2, LOOP_RADIUS)  # m; the loop stands on y = 0
LABEL_DISTANCE = 1.5 * LOOP_RADIUS  # from that centre, to beyond the rail
# Ranges of hills, the furthest first: height and wavelength in sizes of the view, and phase.
HILLS = ((0.13, 1.1, 0.6), (0.065, 0.75, 2.9))
HILL_POINTS = 80


def ground_level(model: Coaster, fitted: Box) -> float:
    """`fitted` is the view that fits the track, so that zooming leaves the ground where it is."""
    return model.floor - GROUND * ball_radius(fitted)


@lru_cache(maxsize=4)  # a drag in the editor redraws the track in every frame, but not this
def _landscape(fitted: Box, ground: float) -> list[Shape]:
    size, middle = size_of(fitted), (fitted.left + fitted.right) / 2
    horizon = ground + 0.012 * size
    drawn = [shapes.wash("sky", fitted.top, horizon, behind=True)]
    reach = 2 * BEYOND
    shares = [2 * n / HILL_POINTS - 1 for n in range(HILL_POINTS + 1)]
    across = [reach * share * (0.3 + 0.7 * share * share) for share in shares]  # finest in view
    for height, wavelength, phase in HILLS:
        angles = (math.tau * x / wavelength + phase for x in across)
        rises = (1 + 0.45 * math.sin(angle) + 0.3 * math.sin(0.43 * angle + 1) for angle in angles)
        ridge = [(x, height * rise) for x, rise in zip(across, rises, strict=True)]
        corners = [(-reach, 0.0), *ridge, (reach, 0.0)]
        places = ((middle + size * x, horizon + size * y) for x, y in corners)
        drawn.append(shapes.polygon("hills", places, opacity=0.4))
    return [*drawn, shapes.wash("grass", horizon, ground - 0.12 * size)]


@lru_cache(maxsize=4)
def _scales(view: Box, ground: float, show_grid: bool) -> list[Shape]:
    size = size_of(view)
    step, room = shapes.round_step_above(size / MOST_GRID_LINES), SCALE_ROOM * size
    left, foot, far = view.left + 0.3 * room, view.bottom + room, BEYOND * size
    reach = Box(view.left - far, view.bottom - far, view.right + far, view.top + far)
    if view.bottom < ground < view.top:
        foot, reach = max(foot, ground - 0.25 * room), reach._replace(bottom=ground)
    drawn = shapes.grid(reach, step) if show_grid else []
    for x in (xs := shapes.round_numbers(left + room, view.right - room, step)):
        words = verbatim("{digits} m" if x == xs[-1] else "{digits}", digits=signed(x, ".8g"))
        drawn.append(shapes.scale_mark(shapes.text("axis", x, foot, words, shift_px=(0, -9))))
    for y in shapes.round_numbers(foot + room / 2, view.top - room / 2, step):
        drawn.append(shapes.scale_mark(shapes.text("axis", left, y, signed(y, ".8g"), "left")))
    return drawn


def _loop_guides(release: complex) -> list[Shape]:
    """The loop's radius, and the height of the release carried over to the loop.

    The words stand outside the loop, clear of its rail, the ball and the arrows.
    """
    (x, y), height = pair(LOOP_CENTRE), release.imag
    radius = verbatim("R = {radius:g} m", radius=LOOP_RADIUS)
    words = tr("release height {radii} R", radii=signed(height / LOOP_RADIUS, ".4g"))
    return [
        shapes.line("guide", [(x, y), (x + LOOP_RADIUS, y)]),
        shapes.marks("axis", [(x, y)], "dot", 2.5),
        shapes.scale_mark(shapes.text("label", x + LABEL_DISTANCE, y, radius, "left")),
        shapes.line("guide", [pair(release), (x, height)]),
        shapes.text("label", x, max(height, y + LABEL_DISTANCE), words, shift_px=(0, 10)),
    ]


def scenery(model: Coaster, view: Box, fitted: Box, options: CoasterOptions) -> list[Shape]:
    paths = [outline(strand, SAG * size_of(view)) for strand in model.track.strands]
    ground = ground_level(model, fitted)
    return [
        *_landscape(fitted, ground),
        *_scales(view, ground, options.show_grid),
        *structure(model, paths, ball_radius(view), ground),
        *(shapes.line("guide", map(pair, path)) for path in paths if options.edit_track),
        *(_loop_guides(model.start().position) if model.params.track == "loop" else ()),
    ]
