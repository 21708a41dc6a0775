"""How often the fit's uncertainties cover the truth, and how its time grows with the table."""

from time import perf_counter

import numpy as np

import physics
from tests.measurements.drops import table, varied_drop
from web.tooling import toolchain

SEEDS = range(1000, 3000)  # apart from those that the tests use
ROWS = (25_000, 50_000, 100_000, 200_000)
SECONDS = 4


def _coverage():
    scores = {"gravity": [], "restitution": []}
    for seed in SEEDS:
        times, readings, truth = varied_drop(seed)
        fit = physics.fit_drop(times, readings)
        for name, found in scores.items():
            found.append(abs(getattr(fit, name) - truth[name]) / getattr(fit, f"{name}_error"))
    return [
        {
            f"{len(SEEDS):,} drops": name,
            **{f"within {n} σ": f"{np.mean(np.less(found, n)):.1%}" for n in (1, 2)},
        }
        for name, found in scores.items()
    ]


def _cost(rows):
    with toolchain.scratch_directory() as directory:
        path = directory / "drop.csv"
        path.write_text(
            table(["t (s),y (m)"], "{t:.6f},{y:.4f}", rate=rows / SECONDS, duration=SECONDS)
        )
        began = perf_counter()
        physics.fit_drop(path)
        return {"rows": f"{rows:,}", "s to read and fit": perf_counter() - began}


def measure():
    return _coverage(), [_cost(rows) for rows in ROWS]
