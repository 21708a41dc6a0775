"""How often the fit's uncertainties cover the truth, and how its time grows with the table."""

from collections import defaultdict
from contextlib import suppress
from time import process_time

import numpy as np

import physics
from tests.measurements.collisions import KINDS, collision_scores
from tests.measurements.drops import ball_scores, table, varied_drop
from tests.measurements.flaws import FLAWED, flawed_scores
from web.tooling import toolchain

SEEDS = range(1000, 1200)  # apart from those that the tests use
FLAWED_SEEDS = SEEDS[:40]  # for each flaw
ROWS = (1_000, 25_000, 50_000, 100_000, 200_000)
SECONDS = 4


def _plain_scores(seed):
    times, readings, truth = varied_drop(seed)
    fit = physics.fit_drop(times, readings)
    return {
        name: [(getattr(fit, name) - truth[name]) / getattr(fit, f"{name}_error")]
        for name in ("gravity", "restitution")
    }


def _coverage(kind, scores_of):
    scores, refused = defaultdict(list), 0
    for seed in SEEDS:
        try:
            for name, found in scores_of(seed).items():
                scores[name] += found
        except physics.InputError:
            refused += 1
    return [
        {
            f"{len(SEEDS):,} {kind}, {refused} refused": name,
            **{f"within {n} σ": f"{np.mean(np.abs(found) < n):.1%}" for n in (1, 2)},
        }
        for name, found in scores.items()
    ]


def _flawed(kind):
    found = []
    for seed in FLAWED_SEEDS:
        with suppress(physics.InputError):
            found.append(flawed_scores(kind, seed))
    row = {f"{len(FLAWED_SEEDS)} of": kind, "refused": len(FLAWED_SEEDS) - len(found)}
    for name in "restitution", "gravity":
        scores = np.abs([scores[name] for _, scores in found if name in scores])
        errors = [getattr(fit, f"{name}_error") for fit, scores in found if name in scores]
        shares = " ".join(f"{np.mean(scores < n):.0%}" for n in (1, 2, 3)) if errors else ""
        row[f"{name} within 1, 2, 3 σ"] = shares
        row[f"{name}'s median σ"] = f"{np.median(errors):.2g}" if errors else ""
    return row


def _collisions(kind):
    fits, scores = zip(*(collision_scores(kind, seed) for seed in FLAWED_SEEDS), strict=True)
    return {
        f"{len(fits)} collisions": kind,
        "within 1, 2, 3 σ": " ".join(f"{np.mean(np.abs(scores) < n):.0%}" for n in (1, 2, 3)),
        "rms of error/σ": f"{np.sqrt(np.mean(np.square(scores))):.2f}",
        "restitution's median σ": f"{np.median([fit.restitution_error for fit in fits]):.2g}",
    }


def _cost(rows):
    with toolchain.scratch_directory() as directory:
        path = directory / "drop.csv"
        path.write_text(
            table(["t (s),y (m)"], "{t:.6f},{y:.4f}", rate=rows / SECONDS, duration=SECONDS)
        )
        began = process_time()
        physics.fit_drop(path)
        return {"rows": f"{rows:,}", "CPU s to read and fit": process_time() - began}


def measure():
    return (
        _coverage("plain drops", _plain_scores),
        _coverage("drops with drag and varying restitution", ball_scores),
        [_flawed(kind) for kind in FLAWED],
        [_collisions(kind) for kind in KINDS],
        [_cost(rows) for rows in ROWS],
    )
