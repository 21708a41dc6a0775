"""The ball scene's parameters that play a fit."""

import math
from typing import NamedTuple

from physics.measurements.drop.bouncing import Bouncing
from physics.measurements.drop.scales import EARTH
from physics.models.ball import HEIGHT

TALLEST = HEIGHT - 0.1  # m, which leaves room for the ball
STRONGEST, MOST_DRAG = 50.0, 5.0  # m/s² and 1/m, the most that the scene takes
USUAL_DROP = 1.0  # m, for a record with neither a length nor a time scale
RADIUS_SHARE = 1 / 25  # of the drop: about a tennis ball from a metre
REST_SPEED = 0.01  # m/s; the fitted path never stops bouncing, and hops this slow are 5 µm high


class Playback(NamedTuple):
    """A scale that the record lacks is set by the Earth's gravity."""

    second: float  # s in the fit's unit of time
    metre: float  # m in its unit of length
    # Lengths and gravity scaled alike leave every time as it was, so a tall drop still lines up.
    shrink: float
    params: dict[str, float]


def playback_of(found: Bouncing, second: float | None, metre: float | None) -> Playback:
    values, law, height = found.values, found.law, found.values.height
    if metre is None:
        metre = EARTH * second**2 / values.gravity if second else USUAL_DROP / height
    second = second or math.sqrt(values.gravity * metre / EARTH)
    gravity = values.gravity * metre / second**2
    shrink = 1 / math.ceil(max(height * metre / TALLEST, gravity / STRONGEST))
    drop, speed = height * metre * shrink, metre * shrink / second
    radius = max(0.01, round(min(RADIUS_SHARE * drop, (HEIGHT - drop) / 2 - 0.001), 3))
    # The scene's law is written for 1 m/s. Past the range of its power, the first bounce is kept.
    power, loss = 0.0, 1.0
    if law:
        power, first = min(law.power, 1), float(found.bounces[0, 2])
        loss = law.loss * first**law.power / (first * speed) ** power
    params = {
        "gravity": gravity * shrink,
        "restitution": max(1 - loss, 0),
        "air_drag": min(values.drag / (metre * shrink), MOST_DRAG),
        "restitution_power": power,
        "radius": radius,
        "y": radius + drop,
        "rest_speed": REST_SPEED,
    }
    return Playback(second, metre, shrink, {n: float(f"{v:.5g}") for n, v in params.items()})
