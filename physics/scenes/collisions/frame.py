"""Where things stand in the picture, and the camera that keeps the bodies there."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from physics.models.collisions import Collisions
from physics.models.collisions.state import Motion
from physics.scenes.collisions.options import CollisionsOptions
from physics.scenes.shapes import Box, round_step_above
from physics.simulation.ledger import total_energy

# In widths of the view.
HEIGHT, TABLE_HEIGHT = 0.7, 0.23
MARGIN = 0.015
LONGEST_ARROW = 0.2


class Camera(NamedTuple):
    """From the model's plane to the picture's."""

    zoom: float = 1.0
    shift: complex = 0j  # m
    velocity: complex = 0j  # m/s, of the frame that the arrows are drawn in

    def see(self, point: complex) -> complex:
        return self.zoom * point + self.shift


def _around(places: Sequence[complex], radii: Sequence[float]) -> Box:
    sides = [
        (p.real - r, p.imag - r, p.real + r, p.imag + r) for p, r in zip(places, radii, strict=True)
    ]
    lefts, bottoms, rights, tops = zip(*sides, strict=True)
    return Box(min(lefts), min(bottoms), max(rights), max(tops))


class Frame:
    """In metres. A body that is inside the `arena` does not move the camera."""

    def __init__(self, model: Collisions, options: CollisionsOptions) -> None:
        params, bodies = model.params, _around(model.params.places(), model.radii)
        left, right = min(bodies.left, 0), max(bodies.right, params.width)
        is_low = options.show_table or params.space == "line"
        height = HEIGHT - TABLE_HEIGHT * is_low  # of the stage
        speed = max(1, *map(abs, params.velocities()))
        # The arena's middle and its foot lie at these shares of the view's width, from its corner.
        if params.space == "line":
            wide, across = (0.88, 0.5) if params.walls else (0.62, 0.48)
            arena, unit, up = Box(left, 0, right, 0), (right - left) / wide, 0.09
        elif params.space == "plane":
            arena = Box(left, min(bodies.bottom, 0), right, max(bodies.top, params.depth))
            wide, across = (0.54, 0.565) if options.show_sum else (0.76, 0.45)
            unit = max((right - left) / wide, (arena.top - arena.bottom) / (height - 0.11))
            up = (height - (arena.top - arena.bottom) / unit) / 2
        else:
            arena = Box(0, 0, 0, max(options.view_height, bodies.top))
            unit, across, up = arena.top / (height - 0.1), 0.6, 0.04
            speed = max(speed, 1.5 * math.sqrt(params.gravity * arena.top))
        left, foot = (arena.left + arena.right) / 2 - across * unit, arena.bottom - up * unit
        self.model, self.options, self.arena = model, options, arena
        gap, self.unit = MARGIN * unit, unit  # the view's width
        self.stage = Box(left, foot, left + unit, foot + height * unit)  # the view above the table
        self.view = self.stage._replace(bottom=foot - TABLE_HEIGHT * unit * options.show_table)
        self.table = Box(left + gap, self.view.bottom + gap, self.view.right - gap, foot)
        self.velocity_scale = LONGEST_ARROW * unit / round_step_above(speed)  # m for 1 m/s
        self.is_fixed = params.applies("width") and not options.centre_frame  # the camera stays put
        self._energy = max(total_energy(model, model.start()), 0)

    def most_momentum(self, mass: float) -> float:
        """What this mass would have with all of the energy: p = √(2 m E)     [kg m/s]"""
        return math.sqrt(2 * mass * self._energy) or 1.0


def following(frame: Frame, motion: Motion) -> Camera:
    """It pans and zooms out no more than it must, or is riding with the centre of mass."""
    model, riding = frame.model, frame.options.centre_frame
    places, radii = motion.places, model.radii
    if riding:  # with their mirror images, the bodies have the centre of mass at their middle
        centre = model.mean(places)
        places, radii = (*places, *(2 * centre - place for place in places)), radii * 2
    box = _around(places, radii)
    if model.has_height and not riding:  # the floor stays in view, as does the top ball's arrow
        _, rising = max((p.imag, v.imag) for p, v in zip(places, motion.velocities, strict=True))
        box = box._replace(bottom=0, top=box.top + frame.velocity_scale * max(rising, 0))
    # For each axis: the bodies' two ends, and the arena's. It has no breadth across a line.
    axes = [(*box[axis::2], *frame.arena[axis::2]) for axis in (0, 1)]
    zoom = min(1, *((end - start) / (high - low) for low, high, start, end in axes if end > start))
    x, y = (
        (start + end - zoom * (low + high)) / 2
        if riding or end == start
        else min(max(0, start - zoom * low), end - zoom * high)
        for low, high, start, end in axes
    )
    return Camera(zoom, complex(x, y), model.mean(motion.velocities) if riding else 0j)
