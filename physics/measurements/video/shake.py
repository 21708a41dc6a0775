"""How far the camera has shifted and turned, from the parts of the picture that stand still.

It is the method of Lucas and Kanade (1981), from coarse to fine, on one point in each cell of a
grid. The points lie on sharp edges, since a soft one may be a shadow that drifts. Those that
disagree, being on the ball or a hand, lose their weight.
"""

from typing import NamedTuple

import numpy as np

from physics.measurements.arrays import Bytes, Floats, Indices, Singles
from physics.measurements.video.images import box_sum, exposure, halved, middle

LEVELS = 4
SMALLEST_SIDE = 24  # pixels, of the coarsest level
CELLS = 16  # along the shorter side
STEPS = 4
NEAR = 1.5  # times the last misfit
SETTLED = 0.06  # pixels of the level
LEAST_SLOPE = 1.5  # grey levels a pixel; a flatter point shows only noise
LEAST_DETAIL = 1.0  # grey levels beyond the noise, between a sharp edge and its blurred self
FEWEST_POINTS = 12
LEAST_CROSSING = 0.02  # of the edges' squared slope in their main direction, across it
EDGE_SHARE = 0.5  # of a point's slope, that blur alone may leave as a misfit
STIFFNESS = 0.008  # of all the edges' pull: a direction in which the picture has none stays put
LEAST_GAIN = 0.85  # a movement must leave less than this share of the misfit, or there was none


class Pose(NamedTuple):
    """Where the background's pixels are in a frame: turned about its centre, then shifted."""

    right: float = 0.0  # pixels
    down: float = 0.0
    turn: float = 0.0  # rad, small
    zoom: float = 0.0  # share

    def offsets(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        """How far it moves the points that are at x, y from the centre."""
        return (
            self.right + self.zoom * x - self.turn * y,
            self.down + self.zoom * y + self.turn * x,
        )

    def targets(self, image: Singles | Bytes, step: int = 1) -> Indices:
        """For every `step`th pixel, the flat index of the pixel that it moves to; -1 outside."""
        rows, columns = image.shape[-2:]
        x, y = (step * np.arange(side // step, dtype=np.float64) for side in (columns, rows))
        zero = np.zeros(1)
        along = self.offsets(x - (columns - 1) / 2, zero)
        down = self._replace(right=0, down=0).offsets(zero, y - (rows - 1) / 2)
        # One more than the index, so that truncation rounds and what is outside can be clipped.
        column = np.add.outer(down[0], x + along[0] + 1.5, dtype=np.float32).astype(np.intp)
        row = np.add.outer(y + down[1] + 1.5, along[1], dtype=np.float32).astype(np.intp)
        inside = (column > 0) & (column <= columns) & (row > 0) & (row <= rows)
        return np.where(inside, row * columns + column - (columns + 1), -1)


STILL = Pose()


class _Level:
    """The reference's points at one size."""

    def __init__(
        self, grey: Singles, sharp: Singles, scale: int, centre: tuple[float, float]
    ) -> None:
        self.scale = scale
        down, across = map(np.asarray, np.gradient(grey))
        slopes = np.hypot(down, across) * (sharp > 0)
        cell = max(min(grey.shape) // CELLS, 2)
        rows, columns = ((side - 2) // cell for side in grey.shape)
        cells = slopes[1 : 1 + rows * cell, 1 : 1 + columns * cell].reshape(rows, cell, -1, cell)
        best = cells.transpose(0, 2, 1, 3).reshape(rows, columns, -1).argmax(axis=2)
        row = 1 + np.arange(rows)[:, None] * cell + best // cell
        column = 1 + np.arange(columns) * cell + best % cell
        steep = slopes[row, column] > LEAST_SLOPE
        self.row, self.column = at = row[steep], column[steep]
        self.values = grey[at]
        self.x = (self.column + 0.5) * scale - centre[0]
        self.y = (self.row + 0.5) * scale - centre[1]
        gx, gy = across[at] / scale, down[at] / scale
        # By each number of the pose.
        self.slopes = np.array([gx, gy, gy * self.x - gx * self.y, gx * self.x + gy * self.y])
        lever = centre[0] * centre[1]
        self.springs = np.array([1, 1, lever, lever]) * STIFFNESS
        self.allowance = EDGE_SHARE * slopes[at] + 1
        # One straight edge, such as the floor's, cannot show a movement along itself.
        weaker, stronger = np.linalg.eigvalsh(self.slopes[:2] @ self.slopes[:2].T)
        self.is_usable = len(gx) >= FEWEST_POINTS and weaker > LEAST_CROSSING * stronger

    def misfits(self, grey: Singles, pose: Pose) -> Floats:
        right, down = pose.offsets(self.x, self.y)
        rows, columns = grey.shape
        x = np.minimum(np.maximum(self.column + right / self.scale, 0), columns - 1.001)
        y = np.minimum(np.maximum(self.row + down / self.scale, 0), rows - 1.001)
        column, row = x.astype(np.intp), y.astype(np.intp)
        x, y, at, flat = x - column, y - row, row * columns + column, grey.ravel()
        upper = flat[at] * (1 - x) + flat[at + 1] * x
        lower = flat[at + columns] * (1 - x) + flat[at + columns + 1] * x
        misfits: Floats = upper + (lower - upper) * y - self.values
        return misfits

    def refined(self, grey: Singles, pose: Pose) -> Pose:
        for _ in range(STEPS):
            misfits = self.misfits(grey, pose)
            weighted = (
                self.slopes
                / (1 + (misfits / (3 * middle(np.abs(misfits)) + self.allowance)) ** 2) ** 2
            )
            normal = weighted @ self.slopes.T
            springs = self.springs * (np.trace(normal[:2, :2]) + 1)
            step = np.linalg.solve(normal + np.diag(springs), weighted @ misfits + springs * pose)
            pose = Pose(*(pose - step).tolist())
            if np.abs(step[:2]).max() < SETTLED * self.scale:
                break
        return pose


class Steadier:
    """It is given frames at half size, and gives poses in the pixels of the whole `reference`."""

    def __init__(self, reference: Singles) -> None:
        green = reference[1]
        self._misfit, self._grey = 0.0, halved(green)
        detail = box_sum(np.abs(green - box_sum(green) / 9))[2:-2, 2:-2] / 9
        sharp = np.pad(detail > LEAST_DETAIL + 3 * middle(detail), 2).astype(np.float32)
        centre = green.shape[1] // 2, green.shape[0] // 2
        self._levels = [
            _Level(*images, 2 ** (n + 1), centre)
            for n, images in enumerate(
                zip(_pyramid(self._grey), _pyramid(halved(sharp)), strict=True)
            )
        ]

    def pose(self, image: Singles, guess: Pose = STILL) -> Pose:
        exposed = image[1] * exposure(image[1:2], self._grey[None])[0]
        usable = [
            (level, grey)
            for level, grey in zip(self._levels, _pyramid(exposed), strict=True)
            if level.is_usable
        ]
        if not self._levels[0].is_usable:
            return STILL
        finest, grey = usable[0]
        still = np.abs(finest.misfits(grey, STILL))
        guessed = still if guess == STILL else np.abs(finest.misfits(grey, guess))
        # While the guess fits as well as the last pose did, the coarse levels have nothing to add.
        is_near = middle(guessed) < NEAR * self._misfit
        pose = guess
        for level, coarse in usable[:1] if is_near else reversed(usable):
            pose = level.refined(coarse, pose)
        moved = np.abs(finest.misfits(grey, pose))
        self._misfit = middle(moved)
        # Capped, since a hand that covers some points would count for more than all the rest.
        cap = 4 * middle(still) + 1
        gained = np.minimum(moved, cap).sum() < LEAST_GAIN * np.minimum(still, cap).sum()
        return pose if gained else STILL


def _pyramid(image: Singles) -> list[Singles]:
    levels = [image]
    while len(levels) < LEVELS and min(levels[-1].shape) >= 2 * SMALLEST_SIDE:
        levels.append(halved(levels[-1]))
    return levels
