"""A bouncing ball's height above the floor, flight by flight. Any consistent units will do."""

from typing import NamedTuple

import numpy as np

from physics.measurements.arrays import Floats
from physics.models.flight import landing, restitution_at, rise_time, travel

MOST_BOUNCES = 5_000
SLOWEST = 1e-4  # of the first impact's speed; a slower ball counts as at rest
WIDEST_PHASE = 1.5  # of √(gk) t: a rise that began earlier would have needed an infinite speed


def depth_below_apex(
    since: Floats, gravity: Floats | float, drag: Floats | float, sideways: Floats | float = 0.0
) -> Floats:
    """ln cosh(√(gk) t)/k on the way down, and -ln cos(√(gk) t)/k on the way up.

    Both are g t² F(x), with x = g k t |t|. A sideways speed u adds to the drag, and makes that
    x = k t √(g²t² + 4u²), which is right to first order in k for a slow ball and for a fast one.
    No ball has a negative drag, but a fit must be free to find one, or noise would seem to be drag.
    """
    x = drag * since * np.sqrt((gravity * since) ** 2 + 4 * sideways**2)
    x = np.clip(x + 1e-100, -(WIDEST_PHASE**2), 1e4)
    half = np.sqrt(np.abs(x)) / 2
    growth = 2 * np.where(x > 0, np.sinh(half) ** 2, -(np.sin(half) ** 2))
    return np.asarray(gravity * since**2 * np.log1p(growth) / x)


class BallLaw(NamedTuple):
    gravity: float
    restitution: float  # at an incoming speed of 1
    drag: float = 0.0
    power: float = 0.0
    rest_speed: float = 0.0


class BounceCurve(NamedTuple):
    gravity: float
    drag: float
    apexes: Floats  # the time at the top of each flight
    tops: Floats  # the height there
    landings: Floats  # the time at which each flight ends
    held: bool = True  # at the first apex until its time, and not thrown up to it

    @classmethod
    def dropped(cls, law: BallLaw, release: float, height: float, until: float) -> "BounceCurve":
        impact = release + landing(height, 0, law.gravity, law.drag)[0]
        apexes, tops, landings = np.array([[release], [height], [impact]])
        fall = cls(law.gravity, law.drag, apexes, tops, landings)
        return fall.continued(law, until)

    def continued(self, law: BallLaw, until: float) -> "BounceCurve":
        """With the bounces that `law` gives after the last flight."""
        g, drag = self.gravity, self.drag
        apexes, tops, landings = self.apexes.tolist(), self.tops.tolist(), self.landings.tolist()
        speed = travel(landings[-1] - apexes[-1], 0, g, drag)[1]
        slowest = max(law.rest_speed, SLOWEST * speed)
        while landings[-1] < until and speed > slowest and len(apexes) < MOST_BOUNCES:
            rebound = speed * restitution_at(speed, law.restitution, law.power)
            rise = rise_time(rebound, g, drag)
            height = travel(rise, 0, g, -drag)[0]
            fall, speed = landing(height, 0, g, drag)
            apexes.append(landings[-1] + rise)
            tops.append(height)
            landings.append(apexes[-1] + fall)
        return self._replace(
            apexes=np.array(apexes), tops=np.array(tops), landings=np.array(landings)
        )

    def at(self, times: Floats) -> Floats:
        flight = np.searchsorted(self.landings[:-1], times)
        since = (np.maximum(times, self.apexes[0]) if self.held else times) - self.apexes[flight]
        heights = self.tops[flight] - depth_below_apex(since, self.gravity, self.drag)
        return np.where(times > self.landings[-1], 0, heights)
