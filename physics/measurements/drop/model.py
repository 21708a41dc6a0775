"""The model of a record of positions: a ball's flights, and the instrument that saw them.

Lengths are in units of the drop, and times in units of its fall, so gravity is near 2.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from physics.measurements.arrays import Floats, Indices
from physics.measurements.drop.curve import depth_below_apex
from physics.measurements.drop.search import crossings


class Parameters(NamedTuple):
    """Views into a vector of parameters, or into a stack of such vectors."""

    gravity: Floats
    floor: Floats  # the reading there, at the time 0
    drag: Floats
    shutter: Floats  # how much later the top of the drop is read out than the floor
    perspective: Floats
    lens: Floats
    approach: Floats  # the rate at which the scale grows, as the ball nears the camera
    drift: Floats  # the velocity of the floor
    contact: Floats  # how long an impact lasts
    spin: Floats  # the first flight's extra lift, as a share of the sideways drag
    apexes: Floats  # the time at the top of each flight
    tops: Floats  # the height there
    delays: Floats  # the time that the clock lost at each slip


SHARED = Parameters._fields[:-3]
CAMERA_TERMS = ("shutter", "perspective", "lens", "approach")
# The standard deviation of each term before any data are seen. In a drop of 1.2 m, the shutter's
# is 20 ms and the contact's 10 ms; the perspective's is that of a camera at 2.5 m, tilted by 6°.
PRIORS = {
    "gravity": 100.0,
    "floor": 1.0,
    "drag": 0.3,
    "shutter": 0.04,
    "perspective": 0.05,
    "lens": 0.03,
    "approach": 0.01,
    "drift": 0.02,
    "contact": 0.02,
    "spin": 0.5,
}
# The odds that a term has a smaller standard deviation than its prior's, or is absent. Most balls
# are heavy, or like a tennis ball; a table-tennis ball is rarer.
ODDS = {"drag": {0.0: 3.0, 0.03: 2.0}, "shutter": {0.0: 1.0}, "drift": {0.0: 3.0}}
ODDS |= {name: {0.0: 0.5} for name in ("perspective", "lens", "approach", "contact")}


class Impacts(NamedTuple):
    times: Floats
    levels: Floats  # above the floor
    speeds_in: Floats
    speeds_out: Floats


class Model(NamedTuple):
    sideways: Floats  # the ball's horizontal speed at the apex of each flight
    slips: Floats  # the recorded times from which the clock is behind, as frames are missing

    def unpack(self, values: Floats) -> Parameters:
        count = len(self.sideways)
        edges = [*range(len(SHARED) + 1), len(SHARED) + count, len(SHARED) + 2 * count, None]
        return Parameters(*(values[..., start:end] for start, end in pairwise(edges)))

    def clock(self, p: Parameters, times: Floats) -> Floats:
        """The true times."""
        return times + p.delays @ (times >= self.slips[:, None])

    def heights(self, p: Parameters, times: Floats, flight: Indices) -> Floats:
        """Above the floor, at true times, along the flight that is named for each."""
        sideways = self.sideways[flight]
        gravity = p.gravity - p.spin * p.drag * sideways**2 * (flight == 0)
        since = times - p.apexes[..., flight]
        return p.tops[..., flight] - depth_below_apex(since, gravity, p.drag, sideways)

    def motion(self, p: Parameters, times: Floats, flight: Indices) -> tuple[Floats, Floats]:
        """The heights and the upward velocities."""
        before, after = self.heights(p, np.stack([times - 1e-4, times + 1e-4]), flight)
        return (before + after) / 2, (after - before) / 2e-4

    def readings(self, p: Parameters, times: Floats, flight: Indices) -> Floats:
        """What the instrument records. The scale is right over the whole drop, at the time 0."""
        exposed = times = self.clock(p, times)
        tops, apexes = p.tops[..., flight], p.apexes[..., flight]
        for _ in range(2):  # a row's moment depends on the height, for which a parabola will do
            exposed = times + p.shutter * (tops - p.gravity * (exposed - apexes) ** 2 / 2)
        y = self.heights(p, exposed, flight)
        seen = y + y * (1 - y) * (p.perspective + p.lens * (1 - 2 * y))
        return p.floor + p.drift * times + seen * (1 + p.approach * times)

    def impacts(self, p: Parameters) -> Impacts:
        """Where each flight ends, a contact time before the next starts, by Newton's method."""
        times = crossings(p.gravity, p.apexes, p.tops)
        flights = np.r_[: times.shape[-1], 1 : times.shape[-1] + 1]
        for _ in range(3):
            ends = np.concatenate([times - p.contact / 2, times + p.contact / 2], axis=-1)
            (y_in, v_in), (y_out, v_out) = np.split(np.array(self.motion(p, ends, flights)), 2, -1)
            wait = (y_out - y_in) / (v_in - v_out)
            times = np.clip(times + wait, p.apexes[..., :-1], p.apexes[..., 1:])
        return Impacts(times, y_in + v_in * wait, -v_in, v_out)
