"""Our side of the comparison in rivals.py. It needs only `physics`, and runs under Pyodide."""

from statistics import median
from time import perf_counter

from physics.models.base import TICK, TICKS_PER_SECOND
from physics.setups.setup import Setup

BALL_SECONDS, CRADLE_SECONDS = 3, 10
ROUNDS = 5


def _run(scene, seconds, **values):
    """The columns at each tick, and the wall time of the stepping alone."""
    model = Setup.from_values(scene, values).model()
    costs = []
    for _ in range(ROUNDS):
        states = [model.start()]
        began = perf_counter()
        for tick in range(seconds * TICKS_PER_SECOND):
            states.append(model.advance(states[-1], tick * TICK, TICK).state)
        costs.append(perf_counter() - began)
    return [model.values(state) for state in states], 1000 * median(costs) / seconds


def measure():
    entry = {"engine": "Contact Lab", "rate": TICKS_PER_SECOND}
    rows, cost = _run("ball", BALL_SECONDS)
    results = [{**entry, "case": "ball", "cost": cost, "heights": [row[1] for row in rows]}]
    for case, gap in (("touching", 0), ("apart", 0.001)):
        rows, cost = _run("cradle", CRADLE_SECONDS, restitution=1, drag=0, gap=gap)
        angles, speeds, *_ = zip(*rows, strict=True)
        results.append({**entry, "case": case, "cost": cost, "angles": angles, "speeds": speeds})
    return results
