"""The fits in the table of trials, against SciPy's regression."""

import numpy as np
import pytest
from scipy.stats import linregress, sem, t

from physics.lab.tools.trials.fits import fit
from physics.setups.setup import Setup
from physics.setups.variation import scattered


def coefficients(x, y, kind):
    found = fit(kind, list(zip(x.tolist(), y.tolist(), strict=True)), "", "").coefficients
    return [number for each in found for number in (each.value, each.uncertainty)]


@pytest.mark.parametrize("count", [3, 10, 200])
@pytest.mark.parametrize(("offset", "scale"), [(0, 1), (50, 1e-5), (0.5, 1e9)])
def test_a_line_and_a_power_law_and_their_standard_errors(count, offset, scale):
    random = np.random.default_rng(count)
    x = offset + random.uniform(0.1, 5, count)
    y = scale * x**-0.7 * random.lognormal(0, 0.05, count)
    line = linregress(x, y)
    expected = [line.slope, line.stderr, line.intercept, line.intercept_stderr]
    assert coefficients(x, y, "line") == pytest.approx(expected, rel=1e-7, abs=0)
    law = linregress(np.log(x), np.log(y))
    factor = np.exp(law.intercept)
    expected = [law.slope, law.stderr, factor, factor * law.intercept_stderr]
    assert coefficients(x, y, "power") == pytest.approx(expected, rel=1e-7, abs=0)
    assert coefficients(x, y, "mean") == pytest.approx([y.mean(), sem(y)], rel=1e-12, abs=0)


def test_the_true_gravity_lies_within_the_standard_error_as_often_as_student_s_t_says():
    """Each of 600 students times two scattered drops from each of five heights."""
    heights = np.repeat([0.5, 1, 1.5, 2, 2.5], 2)
    setups = [Setup.from_link("ball", {"height": h, "scatter": 0.01}) for h in heights]
    within = 0
    for student in range(600):
        real = [scattered(each, (student, n)).params.height for n, each in enumerate(setups)]
        times = np.sqrt(2 * np.array(real) / 5).round(4)
        gravity, error = coefficients(heights, 2 * heights / times**2, "mean")
        within += abs(gravity - 5) < error
    assert within / 600 == pytest.approx(2 * t.cdf(1, df=9) - 1, abs=0.05)
