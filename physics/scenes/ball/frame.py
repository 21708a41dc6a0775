"""The space that the ball is shown in, with its floor and its scales."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from physics.language import tr, verbatim
from physics.models.ball import HEIGHT, WIDTH, BallParams
from physics.parameters.specs import Toggle
from physics.scenes import shapes
from physics.scenes.dashboard import layer, view_number
from physics.scenes.energy import ViewOptions
from physics.scenes.shapes import GRID_OPACITY, Box, Shape

MOST_MARKS = 4  # numbers up the side
# In heights of the frame.
FLOOR_BACK, FLOOR_FRONT = 0.04, -0.028  # the floor is seen from a little above
BEYOND = 1.5  # how far the room is drawn past the frame, for a canvas of another shape
BOARD_WIDTH = 0.11
RULE_WIDTH = 0.022
NUMBERS_WIDTH = 0.14  # of the rule's numbers, on its left
LABEL_DROP = (0.0, -10.0)  # px, from the floor's front edge to the numbers along it


@dataclass(frozen=True)
class BallOptions(ViewOptions):
    kinematic = "show_trace", "show_grid", "show_velocity"

    show_trace: bool = layer(
        tr("Strobe and graph"),
        tr("The first fall at equal times, and a graph of the height against time."),
    ).default(True)
    show_grid: bool = layer(tr("Grid"), tr("Lines at round heights and times.")).default(True)
    show_velocity: bool = Toggle(
        tr("Velocity arrows"), tr("An arrow for the velocity."), featured=True
    ).default(False)
    show_acceleration: bool = layer(
        tr("Acceleration arrow"), tr("An arrow for the acceleration between impacts.")
    ).default(False)
    view_height: float = view_number(
        tr("Height in view"),
        tr("Lower it to see a small drop closely. The view always holds the release."),
        low=0.1,
        high=HEIGHT,
    ).default(HEIGHT)


class Frame(NamedTuple):
    """Where things stand, in metres. From the left: the ball's lane, a rule, and the graph."""

    left: float
    lane_end: float  # a drag stays between `left` and here, so that it never moves the view
    rule: float  # its right edge
    right: float
    top: float

    @property
    def view(self) -> Box:
        left, _, _, right, top = self
        return Box(left - 0.03 * top, -0.14 * top, right + 0.05 * top, 1.04 * top)

    @property
    def step(self) -> float:
        """Between the rule's numbers."""
        return shapes.round_step_above(self.top / MOST_MARKS)


def frame_of(params: BallParams, options: BallOptions) -> Frame:
    """The middle of the space is in view, unless the release is too far to one side for that."""
    x, radius = params.x, params.radius
    top = min(max(options.view_height, round(params.y + radius, 9)), HEIGHT)
    # In heights of the frame: up to the middle of the space, the lane, and up to the rule.
    middle, lane, rule = (0.22, 0.9, 0.52) if options.show_trace else (2 / 3, 4 / 3, 1.42)
    left = min(max(WIDTH / 2 - middle * top, x + radius - lane * top), x - radius)
    clear = x + radius + (NUMBERS_WIDTH + RULE_WIDTH) * top if options.show_trace else left
    return Frame(left, left + lane * top, max(left + rule * top, clear), left + 1.42 * top, top)


def _floor(frame: Frame) -> Iterator[Shape]:
    """Boards that run towards a point above the middle of the frame."""
    middle, top = (frame.left + frame.right) / 2, frame.top
    back, front, far = FLOOR_BACK * top, FLOOR_FRONT * top, 2 * BEYOND * top
    yield from (shapes.wash("floor", back, front), shapes.wash("plinth", front, -0.2 * top))
    for x in shapes.round_numbers(-far, far, BOARD_WIDTH * top):
        joint = [(middle + 0.93 * x, back), (middle + 1.06 * x, front)]
        yield shapes.line("shade", joint, 0.002 * top, 0.13)
    for y, opacity in (back, 0.16), (front, 0.22):
        yield shapes.line("shade", [(middle - far, y), (middle + far, y)], 0.003 * top, opacity)


def _rule(frame: Frame) -> Iterator[Shape]:
    """A measuring rod that stands on the floor. It is the graph's axis of height too."""
    top, step, wide = frame.top, frame.step, RULE_WIDTH * frame.top
    left = frame.rule - wide
    yield shapes.shadow(left + wide / 2, 0, 1.6 * wide, 0.4 * wide, 0.7)
    yield shapes.polygon("rule", Box(left, 0, frame.rule, top).corners)
    for n, y in enumerate(shapes.round_numbers(0, top, step / 10)):
        share = 0.35 if n % 5 else 0.65 if n % 10 else 1
        yield shapes.line("rule", [(left, y), (left + share * wide, y)])
    for y in shapes.round_numbers(step, top, step):
        words = verbatim("{length:g} m", length=y)
        yield shapes.scale_mark(shapes.text("label", left, y, words, "right", (-4, 0)))


def surroundings(frame: Frame, options: BallOptions) -> Iterator[Shape]:
    (left, _, rule, right, top), far = frame, BEYOND * frame.top
    yield shapes.wash("wall", 1.1 * top, 0, behind=True)
    if options.show_grid and not options.show_trace:
        yield from shapes.grid(Box(left - far, 0, right + far, top + far), frame.step / 2)
    yield from _floor(frame)
    if options.show_trace:  # the board that the graph is drawn on
        yield shapes.polygon("dial", Box(rule, 0, right, top).corners, 0.85)
        for y in shapes.round_numbers(0, top, frame.step / 2) if options.show_grid else ():
            yield shapes.line("grid", [(rule, y), (right, y)], opacity=GRID_OPACITY)
        yield shapes.line("dial", [(rule, 0), (right, 0)])
        yield shapes.text("label", rule, top, tr("Height (m)"), "left", (7, -12))
    yield from _rule(frame)
