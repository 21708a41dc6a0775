"""The collisions' speed and ledger. It needs only `physics`, so that it runs under Pyodide."""

import json
import random
from time import perf_counter

from physics.models.base import TICKS_PER_SECOND
from physics.models.collisions import Collisions, CollisionsParams
from physics.simulation.stepping import release

PI = {"mass": [0.01, 100], "x": [0.5, 1], "vx": [0, -1], "width": 10, "wall_restitution": 1}


def _gas():
    """30 lossless pucks of radius 5 cm on 2 m by 1.2 m, at up to 1 m/s along each axis."""
    uniform = random.Random(1).uniform
    velocities = {name: [uniform(-1, 1) for _ in range(30)] for name in ("vx", "vy")}
    return {"space": "plane", "radius": 0.05, "wall_restitution": 1, **velocities}


def _run(name, seconds, values):
    model = Collisions(CollisionsParams.from_values(values))
    start = release(model)
    ticks, parts, done = start.ticks(), [], 0
    while done < seconds * TICKS_PER_SECOND:
        began = perf_counter()
        tick = next(ticks)
        parts.append(perf_counter() - began)
        done += bool(tick)
    end = tick[0].state
    momenta = model.momentum(end), model.outside_impulse(end), model.momentum(start.state)
    return {
        "set-up": name,
        "impacts": end.hits,
        "times real time": seconds / sum(parts),
        "longest part ms": 1e3 * max(parts),
        "energy error": abs(sum(model.energies(end)) / sum(model.energies(start.state)) - 1),
        "momentum error": max(abs(a - b - c) for a, b, c in zip(*momenta, strict=True)),
    }


def measure():
    return [
        _run("30 pucks", 60, _gas()),
        _run("30 rough pucks", 60, {**_gas(), "friction": 0.2}),
        _run("314 impacts", 6, PI),
        _run("the busiest second of those", 1, PI),
        _run("a stack of 5", 5, {"space": "upright", "balls": 5}),
    ]


if __name__ == "__main__":
    print(json.dumps(measure(), indent=2))
