"""The space that the ball is shown in, with its floor and its scales."""

from dataclasses import dataclass
from typing import NamedTuple

from physics.language import tr, verbatim
from physics.models.ball import HEIGHT, WIDTH, BallParams
from physics.parameters.specs import Number, Toggle
from physics.scenes import shapes
from physics.scenes.dashboard import layer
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
    view_height: float = Number(
        tr("Height in view"),
        tr("Lower it to see a small drop closely. The view always holds the release."),
        unit="m",
        low=0.1,
        high=HEIGHT,
        log=True,
        group=tr("View"),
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


def _floor(frame: Frame) -> list[Shape]:
    """Boards that run towards a point above the middle of the frame."""
    middle, height = (frame.left + frame.right) / 2, frame.top
    back, front, far = FLOOR_BACK * height, FLOOR_FRONT * height, 2 * BEYOND * height
    drawn = [shapes.wash("floor", back, front), shapes.wash("plinth", front, -0.2 * height)]
    for x in shapes.round_numbers(-far, far, BOARD_WIDTH * height):
        joint = [(middle + 0.93 * x, back), (middle + 1.06 * x, front)]
        drawn.append(shapes.line("shade", joint, 0.002 * height, 0.13))
    for y, opacity in (back, 0.16), (front, 0.22):
        drawn.append(
            shapes.line("shade", [(middle - far, y), (middle + far, y)], 0.003 * height, opacity)
        )
    return drawn


def _rule(frame: Frame) -> list[Shape]:
    """A measuring rod that stands on the floor. It is the graph's axis of height too."""
    right, top, step = frame.rule, frame.top, frame.step
    wide = RULE_WIDTH * top
    left = right - wide
    drawn = [
        shapes.shadow(left + wide / 2, 0, 1.6 * wide, 0.4 * wide, 0.7),
        shapes.polygon("rule", [(left, 0), (right, 0), (right, top), (left, top)]),
    ]
    for n, y in enumerate(shapes.round_numbers(0, top, step / 10)):
        share = 0.35 if n % 5 else 0.65 if n % 10 else 1
        drawn.append(shapes.line("rule", [(left, y), (left + share * wide, y)]))
    for y in shapes.round_numbers(step, top, step):
        words = verbatim("{length:g} m", length=y)
        drawn.append(shapes.scale_mark(shapes.text("label", left, y, words, "right", (-4, 0))))
    return drawn


def _board(frame: Frame, ruled: bool) -> list[Shape]:
    """What the graph is drawn on."""
    _, _, left, right, top = frame
    levels = shapes.round_numbers(0, top, frame.step / 2) if ruled else []
    return [
        shapes.polygon("dial", [(left, 0), (right, 0), (right, top), (left, top)], 0.85),
        *(shapes.line("grid", [(left, y), (right, y)], opacity=GRID_OPACITY) for y in levels),
        shapes.line("dial", [(left, 0), (right, 0)]),
        shapes.text("label", left, top, tr("Height (m)"), "left", (7, -12)),
    ]


def surroundings(frame: Frame, options: BallOptions) -> list[Shape]:
    left, _, _, right, top = frame
    drawn, far = [shapes.wash("wall", 1.1 * top, 0, behind=True)], BEYOND * top
    if options.show_grid and not options.show_trace:
        drawn += shapes.grid(Box(left - far, 0, right + far, top + far), frame.step / 2)
    board = _board(frame, options.show_grid) if options.show_trace else []
    return [*drawn, *_floor(frame), *board, *_rule(frame)]
