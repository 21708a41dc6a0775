"""The three spaces: a track on a bench, an air table, and a floor."""

from collections.abc import Iterator

from physics.language import verbatim
from physics.scenes import shapes
from physics.scenes.collisions.drawing import Sight
from physics.scenes.dashboard import signed
from physics.scenes.shapes import Box, Role, Shape, pair

# In widths of the view.
REACH = 1.1  # from its middle: things are drawn past it, for a canvas of another shape
NUMBERED = 0.46  # from its middle at most
NUMBER_SPACING = {"line": 0.07, "plane": 0.1, "upright": 0.06}  # at least
RAIL, TAPE, BENCH = -0.012, -0.045, -0.062  # the lower edges of the first two, and the bench's top
BUMPER = 0.022, 0.075
CUSHION = 0.016
RULE = 0.19, 0.202  # from a stack to the sides of its measuring rod


def backdrop(sight: Sight) -> Iterator[Shape]:
    (_, bottom, _, top), unit = sight.frame.stage, sight.frame.unit
    is_open_table = sight.space == "plane" and not sight.model.params.walls
    yield shapes.wash("air_table" if is_open_table else "wall", top, bottom, behind=True)
    if sight.space == "line":
        yield shapes.wash("floor", BENCH * unit, (BENCH - 0.02) * unit)
        yield shapes.wash("plinth", (BENCH - 0.02) * unit, -0.3 * unit)


def furniture(sight: Sight) -> Iterator[Shape]:
    """What moves in the picture when the camera does."""
    params, camera, (left, bottom, right, top) = sight.model.params, sight.camera, sight.frame.view
    middle, far = complex(left + right, bottom + top) / 2, REACH * sight.frame.unit * (1 + 0.6j)
    low, high = middle - far, middle + far
    if params.applies("width"):
        low, high = camera.shift, camera.see(complex(params.width, params.depth))
    draw = {"line": _track, "plane": _air_table, "upright": _floor}[sight.space]
    return draw(sight, Box(*pair(low), *pair(high)))


def _marks(sight: Sight, low: float, high: float, zero: float) -> Iterator[tuple[float, str]]:
    """Round lengths between two coordinates of the picture: each one's place, and its number."""
    zoom = sight.camera.zoom
    step = shapes.round_step_above(NUMBER_SPACING[sight.space] * sight.frame.unit / zoom)
    for length in shapes.round_numbers((low - zero) / zoom, (high - zero) / zoom, step):
        has_unit = sight.space != "line" or round(length / step) % 5 == 0
        words = verbatim("{digits} m" if has_unit else "{digits}", digits=signed(length, ".6g"))
        yield zero + zoom * length, words


def _number(sight: Sight, role: Role, at: complex, words: str, px: complex) -> Iterator[Shape]:
    """Shifted by `px` pixels, unless the edge of the canvas could cut it."""
    left, _, right, _ = sight.frame.view
    if abs(at.real - (left + right) / 2) < NUMBERED * sight.frame.unit:
        # In a small picture, only the numbers that have their unit remain.
        room = None if words.endswith("m") else NUMBER_SPACING["line"] * sight.frame.unit
        yield shapes.scale_mark(shapes.text(role, *pair(at), words, shift_px=pair(px), room=room))


def _track(sight: Sight, area: Box) -> Iterator[Shape]:
    rail, tape, bench, wide, high = (sight.frame.unit * n for n in (RAIL, TAPE, BENCH, *BUMPER))
    left, right, foot = area.left - wide, area.right + wide, bench - wide / 3
    yield shapes.polygon("rule", Box(left, tape, right, rail).corners)
    yield shapes.polygon("frame", Box(left, rail, right, 0).corners)
    marks = list(_marks(sight, area.left + wide, area.right - wide, sight.camera.shift.real))
    yield shapes.line("rule", ((x, y) for x, _ in marks for y in (rail, 1.7 * rail, rail)))
    for x, words in marks:
        yield from _number(sight, "rule", complex(x, 0.72 * tape), words, 0)
    for x in (left, area.right) if sight.model.params.walls else ():
        yield shapes.shadow(x + wide / 2, foot, 1.5 * wide, wide / 4, 0.8)
        yield shapes.polygon("cushion", Box(x, foot, x + wide, high).corners)


def _air_table(sight: Sight, area: Box) -> Iterator[Shape]:
    cushion, zero = CUSHION * sight.frame.unit, sight.camera.shift
    foot = sight.frame.stage.bottom + 2 * cushion
    if sight.model.params.walls:
        foot, outline = area.bottom - cushion, area.corners * 2
        yield shapes.line("shade", ((x, y - cushion / 3) for x, y in outline), 2.3 * cushion, 0.12)
        yield shapes.line("cushion", outline, 2 * cushion)
        yield shapes.polygon("air_table", area.corners)
    for x, words in _marks(sight, area.left, area.right, zero.real):
        yield shapes.line("grid", [(x, area.bottom), (x, area.top)], opacity=0.25)
        yield from _number(sight, "axis", complex(x, foot), words, -12j)
    for y, _ in _marks(sight, area.bottom, area.top, zero.imag):
        yield shapes.line("grid", [(area.left, y), (area.right, y)], opacity=0.25)


def _floor(sight: Sight, area: Box) -> Iterator[Shape]:
    unit, floor = sight.frame.unit, sight.camera.shift.imag
    (left, right), front = (unit * side for side in RULE), floor - 0.018 * unit
    yield shapes.wash("floor", floor + 0.018 * unit, front)
    yield shapes.wash("plinth", front, front - 0.2 * unit)
    yield shapes.polygon("rule", Box(left, floor, right, area.top).corners)
    lowest = max(floor + 0.01 * unit, area.bottom)
    for y, words in _marks(sight, lowest, sight.frame.view.top, floor):
        yield shapes.line("grid", [(area.left, y), (area.right, y)], opacity=shapes.GRID_OPACITY)
        yield shapes.line("rule", [(left, y), (right, y)])
        yield from _number(sight, "label", complex(right, y), words, 24)
