"""The three spaces: a track on a bench, an air table, and a floor."""

from physics.language import verbatim
from physics.models.collisions import CollisionsParams
from physics.scenes import shapes
from physics.scenes.collisions.frame import Camera, Frame
from physics.scenes.dashboard import signed
from physics.scenes.shapes import Box, Role, Shape, pair

# In widths of the view.
BEYOND = 0.6  # how far things are drawn past it, for a canvas of another shape
RAIL, TAPE, BENCH = -0.012, -0.045, -0.062  # the lower edges of the first two, and the bench's top
BUMPER = 0.022, 0.075
CUSHION = 0.016
RULE = 0.19  # from a stack to its measuring rod
NUMBER_SPACING = 0.07  # at least


def backdrop(params: CollisionsParams, frame: Frame) -> list[Shape]:
    _, bottom, _, top = frame.stage
    is_open_table = params.space == "plane" and not params.walls
    drawn = [shapes.wash("air_table" if is_open_table else "wall", top, bottom, behind=True)]
    if params.space == "line":
        bench, front = BENCH * frame.unit, (BENCH - 0.02) * frame.unit
        drawn += shapes.wash("floor", bench, front), shapes.wash("plinth", front, frame.view.bottom)
    return drawn


def furniture(params: CollisionsParams, frame: Frame, camera: Camera) -> list[Shape]:
    """What moves in the picture when the camera does."""
    far, (left, bottom, right, top) = BEYOND * frame.unit, frame.view
    (x, y), zoom = pair(camera.shift), camera.zoom
    reach = Box(
        *(
            each / zoom
            for each in (left - far - x, bottom - far - y, right + far - x, top + far - y)
        )
    )
    step = shapes.round_step_above(NUMBER_SPACING * frame.unit / camera.zoom)
    draw = {"line": _track, "plane": _air_table, "upright": _floor}[params.space]
    return draw(params, frame, camera, reach, step)


def _mark(
    role: Role,
    x: float,
    y: float,
    length: float,
    shift: tuple[int, int] = (0, 0),
    has_unit: bool = True,
) -> Shape:
    words = verbatim("{digits} m" if has_unit else "{digits}", digits=signed(length, ".6g"))
    return shapes.scale_mark(shapes.text(role, x, y, words, shift_px=shift))


def _is_in_view(frame: Frame, x: float) -> bool:
    """Whether a number there is whole on a canvas of any shape."""
    return abs(x - (frame.view.left + frame.view.right) / 2) < 0.46 * frame.unit


def _track(
    params: CollisionsParams, frame: Frame, camera: Camera, reach: Box, step: float
) -> list[Shape]:
    unit = frame.unit
    start, end = (0, params.width) if params.walls else (reach.left, reach.right)
    left, right = camera.see(start).real, camera.see(end).real
    rail, tape, bench, wide, high = (unit * each for each in (RAIL, TAPE, BENCH, *BUMPER))
    drawn = [
        shapes.polygon("rule", Box(left - wide, tape, right + wide, rail).corners),
        shapes.polygon("frame", Box(left - wide, rail, right + wide, 0).corners),
    ]
    for x in (left - wide, right) if params.walls else ():
        drawn.append(shapes.shadow(x + wide / 2, bench - wide / 3, 1.5 * wide, wide / 4, 0.8))
        drawn.append(shapes.polygon("cushion", Box(x, bench - wide / 3, x + wide, high).corners))
    # The tape's marks are one line, since it is sent in each frame while the camera moves.
    comb: list[tuple[float, float]] = []
    for length in shapes.round_numbers(start, end, step):
        x, has_unit = camera.see(length).real, round(length / step) % 5 == 0
        comb += (x, rail), (x, 1.7 * rail), (x, rail)
        if start < length < end - step / 4 and _is_in_view(frame, x):
            drawn.append(_mark("rule", x, 0.72 * tape, length, has_unit=has_unit))
    return [*drawn, shapes.line("rule", comb)]


def _air_table(
    params: CollisionsParams, frame: Frame, camera: Camera, reach: Box, step: float
) -> list[Shape]:
    drawn: list[Shape] = []
    area = Box(0, 0, params.width, params.depth) if params.walls else reach
    corners = [pair(camera.see(complex(*corner))) for corner in area.corners]
    (left, bottom), _, (right, top), _ = corners
    if params.walls:
        cushion = CUSHION * frame.unit
        drawn += [
            shapes.line(
                "shade", [(x, y - cushion / 3) for x, y in corners * 2], 2.3 * cushion, 0.12
            ),
            shapes.line("cushion", corners * 2, 2 * cushion),
            shapes.polygon("air_table", corners),
        ]
    foot = bottom - CUSHION * frame.unit if params.walls else frame.stage.bottom + frame.unit / 30
    for length in shapes.round_numbers(area.left, area.right, step):
        x = camera.see(length).real
        drawn.append(shapes.line("grid", [(x, bottom), (x, top)], opacity=0.25))
        if _is_in_view(frame, x):
            drawn.append(_mark("axis", x, foot, length, (0, -12)))
    for length in shapes.round_numbers(area.bottom, area.top, step):
        y = camera.see(1j * length).imag
        drawn.append(shapes.line("grid", [(left, y), (right, y)], opacity=0.25))
    return drawn


def _floor(
    params: CollisionsParams, frame: Frame, camera: Camera, reach: Box, step: float
) -> list[Shape]:
    unit, floor = frame.unit, camera.shift.imag
    far, rod, front = (1 + BEYOND) * unit, RULE * unit, floor - 0.018 * unit
    top = camera.see(1j * reach.top).imag
    drawn = [
        shapes.wash("floor", floor + 0.018 * unit, front),
        shapes.wash("plinth", front, front - 0.2 * unit),
        shapes.polygon("rule", Box(rod, floor, rod + 0.012 * unit, top).corners),
    ]
    for length in shapes.round_numbers(max(step, reach.bottom), reach.top, step):
        y = camera.see(1j * length).imag
        drawn += [
            shapes.line("grid", [(-far, y), (far, y)], opacity=shapes.GRID_OPACITY),
            shapes.line("rule", [(rod, y), (rod + 0.012 * unit, y)]),
            _mark("label", rod + 0.012 * unit, y, length, (24, 0)),
        ]
    return drawn
