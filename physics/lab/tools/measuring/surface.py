"""The picture that the tools lie on, at one instant."""

import math
from typing import NamedTuple

from physics.lab.playback.player import SAME_TIME
from physics.lab.tools.measuring.event_log import EventLog
from physics.scenes.instant import AnyInstant
from physics.scenes.shapes import Box

EDGE = 16  # px inside the canvas, where a grip stays
FURTHEST = 4  # sizes of the view; a plane that is seen edge on would send a point to infinity
MOST_STEPS = 60
CLOSE = 1e-9  # sizes of the view


class Point(NamedTuple):
    """In the plane of the picture, in metres."""

    x: float
    y: float


class Spot(NamedTuple):
    """In the plane of the motion, in metres. With a `time`, it is a point of the trail."""

    x: float
    y: float
    time: float | None = None  # s


class Surface:
    def __init__(self, event_log: EventLog, instant: AnyInstant, size: tuple[float, float]) -> None:
        """`size` is that of the canvas, in the pixels that shapes are given in."""
        self.event_log, self.scene, self.instant = event_log, event_log.scene, instant
        left, bottom, right, top = self.scene.view()
        width, height = size
        self.pixel = max((right - left) / width, (top - bottom) / height)  # m
        x, y = (left + right) / 2, (bottom + top) / 2
        wide, high = width * self.pixel / 2, height * self.pixel / 2
        self.visible = Box(x - wide, y - high, x + wide, y + high)
        self._span = self.scene.trail_span(instant)
        self.decimals = 3 if top - bottom > 1 else 4  # of a length in metres

    def place(self, spot: Spot) -> Point:
        x, y, time = spot
        if time is None:
            return Point(*self.scene.project(x, y))
        return Point(*self.scene.trail_point(x, y, time, self.instant))

    def is_spread(self, spot: Spot) -> bool:
        """Whether the trail shows it to one side of where it was."""
        return self.place(spot) != self.place(Spot(spot.x, spot.y))

    def has_run_off(self, spot: Spot) -> bool:
        """Whether a trail that is spread in time has no room left for it."""
        span = self._span
        is_older = span and spot.time is not None and spot.time < span[0] - SAME_TIME
        return bool(is_older) and self.is_spread(spot)

    def shows(self, point: Point) -> bool:
        left, bottom, right, top = self.visible
        return left <= point.x <= right and bottom <= point.y <= top

    def pixels(self, one: Point, other: Point) -> float:
        return math.dist(one, other) / self.pixel

    def beside(self, point: Point, right: float, up: float) -> Point:
        """So many pixels from a point."""
        return Point(point.x + right * self.pixel, point.y + up * self.pixel)

    def inside(self, point: Point, margin: float = EDGE) -> Point:
        """The nearest point that is `margin` pixels inside the canvas."""
        (left, bottom, right, top), edge = self.visible, margin * self.pixel
        return Point(
            min(max(point.x, left + edge), right - edge),
            min(max(point.y, bottom + edge), top - edge),
        )

    def spot_under(self, point: Point) -> Spot:
        """The inverse of `Scene.project`, so that a scene in perspective gives true metres.

        Damped Gauss-Newton steps also find the nearest spot where the plane is seen edge on.
        """
        project, target = self.scene.project, complex(*point)
        left, bottom, right, top = self.visible
        size = math.hypot(right - left, top - bottom)
        middle, small = complex(left + right, bottom + top) / 2, 1e-7 * size

        def miss(at: complex) -> complex:
            return target - complex(*project(at.real, at.imag))

        if not miss(target):
            return Spot(*point)
        at, damping = middle, 1e-3
        for _ in range(MOST_STEPS):
            if abs(off := miss(at)) < CLOSE * size:
                break
            along_x, along_y = ((off - miss(at + small * way)) / small for way in (1, 1j))
            # (JᵀJ + λ) step = Jᵀ off, where the columns of J are along_x and along_y
            xx, yy = abs(along_x) ** 2 + damping, abs(along_y) ** 2 + damping
            xy = (along_x.conjugate() * along_y).real
            x, y = (along_x.conjugate() * off).real, (along_y.conjugate() * off).real
            trial = at + complex(yy * x - xy * y, xx * y - xy * x) / (xx * yy - xy * xy)
            if abs(trial - middle) < FURTHEST * size and abs(miss(trial)) < abs(off):
                at, damping = trial, max(damping / 10, 1e-9)
            else:
                damping *= 10
        return Spot(at.real, at.imag)
