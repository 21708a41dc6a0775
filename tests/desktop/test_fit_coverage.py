"""Whether the fit's uncertainties mean what they say. So many fits are too slow in Pyodide."""

from collections import defaultdict

import numpy as np

import physics
from tests.measurements.drops import ball_scores, varied_drop
from tests.measurements.flaws import FLAWED, flawed_scores


def assert_covered(scores, name=""):
    """To three binomial standard deviations for 30 drops, as a drop's own numbers err together."""
    assert np.mean(np.abs(scores) < 1) > 0.683 - 0.2, name
    assert np.mean(np.abs(scores) < 2) > 0.954 - 0.09, name
    assert np.max(np.abs(scores)) < 5, name


def test_the_uncertainties_of_plain_drops_cover_the_truth_and_are_small():
    scores, shares = [], []
    for seed in range(30):
        times, readings, truth = varied_drop(seed)
        fit = physics.fit_drop(times, readings)
        for name in "gravity", "restitution":
            scores.append((getattr(fit, name) - truth[name]) / getattr(fit, f"{name}_error"))
            shares.append(getattr(fit, f"{name}_error") / truth[name])
    assert_covered(scores)
    assert np.median(shares) < 0.005


def test_uncertainties_cover_the_truth_with_drag_and_varying_restitution():
    scores = defaultdict(list)
    for seed in range(30):
        for name, found in ball_scores(seed).items():
            scores[name] += found
    for name, found in scores.items():
        assert_covered(found, name)
    assert np.mean(np.abs(scores["each restitution"]) < 1) < 0.683 + 0.2


def test_uncertainties_cover_the_truth_on_flawed_records():
    found = [flawed_scores(kind, seed)[1] for kind in FLAWED for seed in (1, 2)]
    assert_covered([score for scores in found for score in scores.values()])
