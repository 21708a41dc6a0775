"""Running the collisions' model, and random set-ups for it."""

import math
import random

from physics.models.base import TICK
from physics.models.collisions import Collisions, CollisionsParams

PER_BALL = ("mass", "radius", "x", "y", "vx", "vy", "spin")


def model_of(**values):
    return Collisions(CollisionsParams.from_values(values))


def steps(model, seconds, tick=TICK):
    state = model.start()
    for count in range(round(seconds / tick)):
        step = model.advance(state, count * tick, tick)
        state = step.state
        yield step


def run(seconds, tick=TICK, **values):
    """The motion at the end, and the events."""
    taken = list(steps(model_of(**values), seconds, tick))
    return taken[-1].state.now(), [event for step in taken for event in step.events]


def random_values(seed, space):
    """Every other one is full of ties: touching balls, with equal speeds."""
    r, tied = random.Random(seed), seed % 2
    count = r.choice([2, 3, 5, 9] if space == "plane" else [2, 3, 4])
    spread = r.choice([0, 0.5, 1])

    def rates():
        return [r.choice([0, 0, 2, -2]) if tied else r.uniform(-3, 3) for _ in range(count)]

    values = {
        name: r.choice([0, 0.05, 0.5, 0.9, 1]) for name in ("restitution", "wall_restitution")
    }
    values |= {"space": space, "mass": [10 ** r.uniform(-spread, spread) for _ in range(count)]}
    if space == "plane":
        side, pitch = math.ceil(math.sqrt(count)), 0.2 if tied else 0.3
        rows, columns = zip(*(divmod(ball, side) for ball in range(count)), strict=True)
        return values | {
            "x": [
                0.1 + pitch * (column + row % 2 / 2)
                for row, column in zip(rows, columns, strict=True)
            ],
            "y": [0.1 + pitch * row * math.sqrt(0.75) for row in rows],
            "vx": rates(),
            "vy": rates(),
            "spin": [10 * rate for rate in rates()],
            "friction": r.choice([0, 0.2, 1]),
            "width": 1.2,
        }
    places = [0.1 + r.choice([0, 0.15])]
    for _ in range(count - 1):
        places.append(places[-1] + 0.2 + (r.choice([0, 0, 0.1]) if tied else r.uniform(0, 0.3)))
    axis = "x" if space == "line" else "y"
    return values | {axis: places, f"v{axis}": rates()}
