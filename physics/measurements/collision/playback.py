"""The collisions scene's parameters that play a fit."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from physics.measurements.arrays import Floats
from physics.measurements.collision.measures import Measures
from physics.measurements.collision.paths import Paths
from physics.measurements.collision.search import Track
from physics.measurements.units import FRAMES, USUAL_RATE

USUAL_TRAVEL = 1.0  # m, for a record with no length scale
GAPS = 0.011, 1.9  # m between the centres at the impact, as the scene's radii allow
CART = 0.1  # m long, where the positions do not show it
FASTEST, FARTHEST = 40.0, 5.0  # m/s and m
LONGEST_APPROACH = 3.0  # s
MASSES = 0.001, 100.0  # kg


class Playback(NamedTuple):
    params: dict[str, Any]
    start: float  # in the record, at the release
    tracks: list[Track]  # each body's measured x + iy in the scene, against its time


def playback_of(
    tracks: Sequence[Track],
    paths: Paths,
    line: Floats | None,
    found: Measures,
    units: tuple[str, str],
    masses: Floats,
) -> Playback:
    """The bodies glide in at their fitted velocities, and meet when the measured ones did."""
    axes = np.eye(2) if line is None else line[:, None]  # of the scene, in the record
    states = np.einsum("sbak,an->sbnk", paths.states, axes)
    places, (before, after) = states[..., 0].mean(axis=0), states[..., 1]
    apart, closing, is_line = places[1] - places[0], before[0] - before[1], line is not None
    travel = max(np.ptp(points @ axes, axis=0).max() for _, points in tracks)
    metre = 1.0 if units[1] == "m" else USUAL_TRAVEL / travel
    gap = float(np.linalg.norm(apart))
    if not is_line:
        metre = float(np.clip(metre, GAPS[0] / gap, GAPS[1] / gap))
    centres = places * metre
    if is_line and not (apart @ closing > 0 and GAPS[0] < gap * metre < 5 * CART):
        centres[1] = centres[0] + CART * np.sign(closing)  # marks or sensors that are off centre
    if np.abs(centres).max() > FARTHEST:
        centres -= centres[0]
    speed = float(np.abs(before).max()) * metre
    second = max(1 / USUAL_RATE if units[0] == FRAMES else 1.0, speed / FASTEST)
    approach = min(float(paths.reaches[0].min()), LONGEST_APPROACH / second, FARTHEST / speed)
    starts, velocities = centres - before * metre * approach, before * metre / second
    masses = masses / max(masses.max() / MASSES[1], min(masses.min() / MASSES[0], 1))
    params = {
        "mass": masses.clip(*MASSES),
        "radius": np.linalg.norm(centres[1] - centres[0]) / 2,
        **dict(zip(("x", "y"), starts.T, strict=False)),
        **dict(zip(("vx", "vy"), velocities.T, strict=False)),
        "restitution": np.clip(found["restitution"], 0, 1),
    }
    if not is_line:  # μ is the impulse against the slip, over the normal impulse
        change, tangent = after[1] - after[0] + closing, np.array([-apart[1], apart[0]])
        sideways = (change @ tangent) * np.sign(closing @ tangent)
        params["friction"] = np.clip(sideways / (change @ apart), 0, 2)
    rounded = {name: np.round(value, 4).tolist() for name, value in params.items()}
    start, to_complex = float(found["time"]) - approach, np.array([1, 1j])[: len(apart)]
    seen = [
        ((times - start) * second, ((points @ axes - place) * metre + centre) @ to_complex)
        for (times, points), place, centre in zip(tracks, places, centres, strict=True)
    ]
    space = {"space": "line" if is_line else "plane", "balls": 2, "walls": False}
    return Playback(space | rounded, start, seen)
