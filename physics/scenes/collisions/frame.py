"""Where things stand in the picture, and the camera that keeps the bodies there."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from physics.models.collisions import Collisions, CollisionsState
from physics.models.collisions.state import Motion
from physics.scenes.collisions.options import CollisionsOptions
from physics.scenes.shapes import Box, round_step_above
from physics.simulation.ledger import total_energy

# In widths of the view.
HEIGHT = 0.7
MARGIN = 0.015
TABLE_HEIGHT = 0.23
SUM_SIDE = 0.24
LONGEST_ARROW = 0.2
FEW = 6  # with more bodies, only the chosen one has labels, a path and a knob


class Frame(NamedTuple):
    """In metres. A body that is inside the `arena` does not move the camera."""

    view: Box
    stage: Box  # the view above the table
    arena: Box
    table: Box
    sum: Box  # for the momenta, tip to tail
    velocity_scale: float  # m of arrow for 1 m/s
    energy: float  # J, at the release

    @property
    def unit(self) -> float:
        return self.view.right - self.view.left

    def most_momentum(self, mass: float) -> float:
        """What this mass would have with all of the energy: p = √(2 m E)     [kg m/s]"""
        return math.sqrt(2 * mass * max(self.energy, 0)) or 1.0


def around(places: Sequence[complex], radii: Sequence[float]) -> Box:
    xs = [place.real + side * r for place, r in zip(places, radii, strict=True) for side in (-1, 1)]
    ys = [place.imag + side * r for place, r in zip(places, radii, strict=True) for side in (-1, 1)]
    return Box(min(xs), min(ys), max(xs), max(ys))


def frame_of(model: Collisions, options: CollisionsOptions) -> Frame:
    params, bodies = model.params, around(model.params.places(), model.radii)
    left, right = min(bodies.left, 0), max(bodies.right, params.width)
    height = HEIGHT - TABLE_HEIGHT * options.show_table  # of the stage
    speeds = [1.0, *map(abs, params.velocities())]
    # The arena's middle and its foot lie at these shares of the view's width, from its corner.
    if params.space == "line":
        unit = (right - left) / (0.88 if params.walls else 0.7)
        arena, across, up = Box(left, 0, right, 0), 0.5, 0.09 if options.show_table else 0.2
    elif params.space == "plane":
        arena = Box(left, min(bodies.bottom, 0), right, max(bodies.top, params.depth))
        wide, across = (0.54, 0.565) if options.show_sum else (0.76, 0.45)
        unit = max((right - left) / wide, (arena.top - arena.bottom) / (height - 0.11))
        up = (height - (arena.top - arena.bottom) / unit) / 2
    else:
        arena = Box(0, 0, 0, max(options.view_height, bodies.top))
        unit, across, up = arena.top / (height - 0.08), 0.56, 0.035
        speeds.append(math.sqrt(params.gravity * arena.top))
    left, foot = (arena.left + arena.right) / 2 - across * unit, arena.bottom - up * unit
    stage, gap = Box(left, foot, left + unit, foot + height * unit), MARGIN * unit
    view = stage._replace(bottom=stage.top - HEIGHT * unit)
    wide, high = (1.6, 0.5) if params.space == "line" else (1, 1)
    x, y, side = left + gap, stage.top - gap, SUM_SIDE * unit
    return Frame(
        view,
        stage,
        arena,
        Box(x, view.bottom + gap, view.right - gap, foot),
        Box(x, y - high * side, x + wide * side, y),
        LONGEST_ARROW * unit / round_step_above(max(speeds)),
        total_energy(model, model.start()),
    )


class Camera(NamedTuple):
    """From the model's plane to the picture's."""

    zoom: float = 1.0
    shift: complex = 0j  # m
    velocity: complex = 0j  # m/s, of the frame that the arrows are drawn in

    def see(self, point: complex) -> complex:
        return self.zoom * point + self.shift

    def origin_of(self, seen: complex) -> complex:
        return (seen - self.shift) / self.zoom


def is_fixed(model: Collisions, options: CollisionsOptions) -> bool:
    """Whether the camera never moves."""
    return model.params.applies("width") and not options.centre_frame


def camera_of(
    model: Collisions, options: CollisionsOptions, arena: Box, motion: Motion, held: bool
) -> Camera:
    """It pans and zooms out no more than it must. Bodies are placed in the room's own frame."""
    if held or is_fixed(model, options):
        return Camera()
    box = around(motion.places, model.radii)
    if options.centre_frame:  # a box with the centre of mass at its middle
        centre = model.mean(motion.places)
        x, y = 2 * centre.real, 2 * centre.imag
        mirrored = Box(x - box.right, y - box.top, x - box.left, y - box.bottom)
        box = Box(*map(min, box[:2], mirrored[:2]), *map(max, box[2:], mirrored[2:]))
    elif model.has_height:
        box = box._replace(bottom=0)
    # For each axis: the bodies' two ends, and the arena's. It has no breadth across a line.
    axes = [(*box[axis::2], *arena[axis::2]) for axis in (0, 1)]
    zoom = min(1, *((end - start) / (high - low) for low, high, start, end in axes if end > start))

    def shift(low: float, high: float, start: float, end: float) -> float:
        if options.centre_frame or end == start:
            return (start + end - zoom * (low + high)) / 2
        return min(max(0, start - zoom * low), end - zoom * high)

    velocity = model.mean(motion.velocities) if options.centre_frame else 0j
    return Camera(zoom, complex(shift(*axes[0]), shift(*axes[1])), velocity)


class Sight(NamedTuple):
    """One state as it is seen."""

    model: Collisions
    options: CollisionsOptions
    frame: Frame
    camera: Camera
    motion: Motion
    detailed: Sequence[int]  # the bodies that have labels, a path and a knob

    def velocity(self, body: int) -> complex:
        return self.motion.velocities[body] - self.camera.velocity

    def momenta(self) -> list[complex]:
        return [mass * self.velocity(body) for body, mass in enumerate(self.model.masses)]


def sight_of(
    model: Collisions, options: CollisionsOptions, frame: Frame, state: CollisionsState, chosen: int
) -> Sight:
    motion, count = state.now(), model.params.balls
    camera = camera_of(model, options, frame.arena, motion, state.held)
    return Sight(model, options, frame, camera, motion, range(count) if count <= FEW else (chosen,))
