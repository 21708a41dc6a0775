"""From the cradle's space to the plane of the picture.

The origin is the middle of the line through the resting balls' centres. x runs along the row, y up
and z towards the front, all in metres. The side view drops z and changes nothing else.
"""

import math
from collections.abc import Iterable

from physics.scenes.cradle.options import CradleOptions

DISTANCE = 4.0  # from the camera to its target, in sizes of the cradle: a mild perspective


def short(length: float) -> float:
    """To the micrometre. Long numbers are slow to send, and `round` is slower than this."""
    return (length * 1e6 + 0.5) // 1.0 / 1e6


class Camera:
    def __init__(self, options: CradleOptions, target_y: float, size: float) -> None:
        self.flat = options.view == "side"
        turn = 0.0 if self.flat else math.radians(options.turn_deg)
        tilt = 0.0 if self.flat else math.radians(options.tilt_deg)
        self._turn = math.cos(turn), math.sin(turn)
        self.cos_tilt, self.sin_tilt = math.cos(tilt), math.sin(tilt)
        self._target_y = target_y
        distance = DISTANCE * size
        self._convergence = 0.0 if self.flat else 1 / distance
        level = distance * self.cos_tilt
        eye_y = target_y + distance * self.sin_tilt
        self.eye = level * math.sin(turn), eye_y, level * math.cos(turn)
        # A mirror ball shows the horizon lower the more it is looked down on.
        self.horizon = -round(math.sin(tilt / 2), 2)

    def see(self, x: float, y: float, z: float = 0.0) -> tuple[float, float, float]:
        """Where a point appears, and the scale of things there, which is larger when nearer."""
        cos_turn, sin_turn = self._turn
        y -= self._target_y
        forward = x * sin_turn + z * cos_turn
        scale = 1 / (1 - (forward * self.cos_tilt + y * self.sin_tilt) * self._convergence)
        up = y * self.cos_tilt - forward * self.sin_tilt
        return (x * cos_turn - z * sin_turn) * scale, self._target_y + up * scale, scale

    def outline(self, points: Iterable[tuple[float, ...]]) -> list[tuple[float, float]]:
        return [self.see(*point)[:2] for point in points]
