"""The base and the two rails, as one camera sees them."""

import math
from functools import cached_property
from itertools import product

from physics.models.cradle.params import HIGHEST_DEG
from physics.models.cradle.row import Row
from physics.scenes import shapes
from physics.scenes.cradle.camera import Camera, short
from physics.scenes.cradle.options import CradleOptions
from physics.scenes.shapes import Box, Role, Shape

BEND_POINTS = 6  # on a quarter circle
MARGIN = 0.04  # of the view's larger side
CLOSE_UP_RADII, CLOSE_UP_RADII_BELOW = 5.5, 3.0  # how far from the balls a close-up reaches
SPECK = 0.003  # of the view's width: a ball of this radius is a few pixels across
SHADOW_LAYERS = 12
# The stripes that make a line look like a polished tube: role, shift to the upper left and width
# (both in widths of the tube), and opacity.
TUBE: tuple[tuple[Role, float, float, float], ...] = (
    ("shade", -0.2, 0.42, 0.3),
    ("detail", 0.1, 0.5, 0.35),
    ("detail", 0.16, 0.2, 0.75),
)


def _bend(x: float, y: float, radius: float, quarter: int) -> list[tuple[float, float]]:
    """A quarter circle about (x, y), anticlockwise; quarter 0 starts on the right."""
    angles = [(quarter + n / BEND_POINTS) * math.pi / 2 for n in range(BEND_POINTS + 1)]
    return [(x + radius * math.cos(a), y + radius * math.sin(a)) for a in angles]


class Stand:
    """It is made again only when the row or the options change."""

    def __init__(self, row: Row, options: CradleOptions) -> None:
        self.row, self.options = row, options
        length = row.length
        self.largest = largest = max(sphere.radius for sphere in row.spheres)
        self._unit = unit = 0.6 * largest + 0.035 * length  # m; what the parts are sized by
        self.half_depth = 1.2 * largest + 0.2 * length  # from the row to either rail
        self.half_width = row.pivots[-1] + 1.2 * largest + 0.11 * length
        self.base_y = -largest - 1.2 * unit
        self.thickness = 0.9 * unit
        self.base_reach = self.half_width + 3 * unit
        size = math.hypot(row.pivots[-1] + length + largest, self.half_depth)
        self.camera = Camera(options, (length + self.base_y) / 2, size)
        near = math.copysign(self.half_depth, self.camera.eye[2])
        self.behind: list[Shape] = []
        self.in_front: list[Shape] = []
        if options.show_frame and self.camera.flat:
            # From the side the front rail would hide the balls, and look no different.
            self.behind = self._rail(-near) + self._base()
        elif options.show_frame:
            self.behind, self.in_front = self._base() + self._rail(-near), self._rail(near)
        self.view = self._fit()
        self.balls_are_specks = largest < SPECK * (self.view.right - self.view.left)
        self.hooks = self.hooks_of(row)

    def hooks_of(self, row: Row) -> list[list[float]]:
        """For each ball, x and y of where its two strings are seen to meet the rails."""
        see, depths = self.camera.see, (-self.half_depth, self.half_depth)
        return [
            [round(seen, 5) for z in depths for seen in see(pivot, row.length, z)[:2]]
            for pivot in row.pivots
        ]

    def _rim(self, y: float, spread: float = 0.0) -> list[tuple[float, float]]:
        """The base's edge at one height, as it is seen."""
        corner = 1.3 * self._unit
        x, z, radius = self.base_reach - corner, self.half_depth, corner + spread
        corners = (x, z), (-x, z), (-x, -z), (x, -z)
        bends = (_bend(*centre, radius, quarter) for quarter, centre in enumerate(corners))
        return self.camera.outline((px, y, pz) for bend in bends for px, pz in bend)

    def _base(self) -> list[Shape]:
        camera, floor = self.camera, self.base_y - self.thickness
        top, drawn = self._rim(self.base_y), []
        if self.options.quality == "high" and not camera.flat:
            # Faint layers, closer together near the base, add up to a soft shadow.
            for n in range(SHADOW_LAYERS):
                rim = self._rim(floor, spread=2 * self._unit * (n / SHADOW_LAYERS) ** 2)
                drawn.append(shapes.polygon("shade", rim, 0.25 / SHADOW_LAYERS))
        block = _hull(top + self._rim(floor))
        drawn += shapes.polygon("platform", block), shapes.polygon("shade", block, 0.14)
        return drawn if camera.flat else [*drawn, shapes.polygon("platform", top)]

    def _rail(self, z: float) -> list[Shape]:
        camera, radius = self.camera, 1.6 * self._unit
        x, y = self.half_width - radius, self.row.length - radius
        _, _, scale = camera.see(0, y, z)
        width = 0.36 * self._unit * scale
        bends = _bend(x, y, radius, 0) + _bend(-x, y, radius, 1)
        path = [(self.half_width, self.base_y), *bends, (-self.half_width, self.base_y)]
        seen = camera.outline((*point, z) for point in path)
        drawn: list[Shape] = [shapes.line("frame", seen, short(width))]
        for role, shift, share, opacity in TUBE if self.options.quality == "high" else ():
            moved = [(x - shift * width, y + shift * width) for x, y in seen]
            drawn.append(shapes.line(role, moved, short(share * width), opacity))
        return drawn

    def _fit(self) -> Box:
        """Around the stand and the highest lift; zooming closes in on the resting balls."""
        row, camera = self.row, self.camera
        xs, zs = (-self.half_width, self.half_width), (-self.half_depth, self.half_depth)
        points = camera.outline(product(xs, [row.length], zs))
        points += self._rim(self.base_y - self.thickness)
        for side, share in product((-1, 1), (0.5, 0.75, 1)):
            angle = math.radians(HIGHEST_DEG * share)
            reach = row.pivots[-1] + row.length * math.sin(angle)
            x, y, scale = camera.see(side * reach, row.length * (1 - math.cos(angle)))
            radius = self.largest * scale
            points += (x - radius, y - radius), (x + radius, y + radius)
        return self._zoomed(points)

    @cached_property
    def close_up(self) -> Box:
        """The resting balls, with room for the force bars, unless the user is closer already."""
        x, top = self.row.pivots[-1] + 2 * self.largest, CLOSE_UP_RADII * self.largest
        bottom = max(self.base_y, -CLOSE_UP_RADII_BELOW * self.largest)
        close = self._zoomed(self.camera.outline(Box(-x, bottom, x, top).corners), most_zoom=1.0)
        return min(close, self.view, key=lambda box: box.right - box.left)

    def _zoomed(self, points: list[tuple[float, float]], most_zoom: float = math.inf) -> Box:
        xs, ys = zip(*points, strict=True)
        margin = MARGIN * max(max(xs) - min(xs), max(ys) - min(ys))
        x, y, _ = self.camera.see(0, 0)
        zoom = min(self.options.zoom, most_zoom)
        edges = min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin
        return Box(*(at + (edge - at) / zoom for edge, at in zip(edges, (x, y) * 2, strict=True)))


def _hull(points: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """The convex outline of `points`, by Andrew's monotone chain."""
    outline: list[tuple[float, float]] = []
    for ordered in (sorted(points), sorted(points, reverse=True)):
        chain: list[tuple[float, float]] = []
        for x, y in ordered:
            while len(chain) > 1:
                (x0, y0), (x1, y1) = chain[-2:]
                if (x1 - x0) * (y - y0) > (y1 - y0) * (x - x0):
                    break
                chain.pop()
            chain.append((x, y))
        outline += chain[:-1]
    return outline
