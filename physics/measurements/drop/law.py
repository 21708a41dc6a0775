"""The law that the measured restitutions follow: one value, or one that falls with speed."""

from typing import NamedTuple

import numpy as np

from physics.errors import InputError
from physics.measurements.arrays import Floats
from physics.measurements.inference import Mixture, inverse

CONFIDENCE = 3.0  # standard deviations, for a power to be reported
FEWEST_FOR_POWER = 3  # bounces; any two lie on some law
USUAL_POWER = 0.4  # the prior's standard deviation
# A real ball's restitution scatters from bounce to bounce. These are the sizes that are tried.
SCATTERS = np.r_[1e-7, np.geomspace(0.0005, 0.2, 9)]
USUAL_SCATTER = 0.005
MEAN, SLOPE = 0, 1  # the first two of the fitted numbers


class Law(NamedTuple):
    """e = 1 - loss · v^power, with the speed v in the fit's units."""

    loss: float
    power: float
    power_error: float
    mean: float  # over the bounces
    mean_error: float
    scatter: float  # of the bounces about the law, beyond their uncertainties
    covariance: Floats  # of the measured restitutions


def fit_law(
    speeds: Floats,
    measured: Floats,
    covariances: Floats,
    with_power: bool | None,
    biases: Floats | None = None,
) -> Law:
    """Generalised least squares, averaged over the scatter and over whether there is a power.

    `covariances` is a stack of those that `measured` may have, all as likely. Each row of `biases`
    is what some effect of a usual size, if it is present, would add to `measured`.
    """
    count = len(speeds)
    if with_power and count < 2:
        raise InputError("One bounce cannot show how restitution varies. Choose another model.")
    extra = np.zeros((0, count)) if biases is None else biases
    noises = covariances[:, None] + SCATTERS[:, None, None] ** 2 * np.eye(count)
    noises = noises.reshape(-1, count, count)
    odds = np.r_[1, (share := SCATTERS[1:] / USUAL_SCATTER) / (1 + share**2) ** 2]
    prior = np.tile(np.log(odds), len(covariances)) - np.linalg.slogdet(noises)[1] / 2
    weights = inverse(noises)
    widths = np.r_[10, USUAL_POWER * max(1 - np.mean(measured), 0.03), np.ones(len(extra))]

    power = 0.2
    for _ in range(5):  # the law is linear in v^power, for the power of the pass before
        shape = speeds**power / np.mean(speeds**power)
        design = np.array([np.ones(count), (1 - shape) / power, *extra])
        weighted = design @ weights
        spread = inverse(weighted @ design.T + np.diag(widths**-2))
        means = (spread @ (weighted @ measured)[..., None])[..., 0]
        misses = measured - means @ design
        squares = np.einsum("mi,mij,mj->m", misses, weights, misses) + means**2 @ widths**-2
        full = Mixture(means, spread, prior + (np.linalg.slogdet(spread)[1] - squares) / 2)
        models = unbiased = full.with_smaller(SLOPE, widths[SLOPE], {0: 1})
        for bias in range(SLOPE + 1, len(widths)):
            models = models.with_smaller(bias, 1, {0: 1})
            unbiased = unbiased.with_smaller(bias, 1, {0: 1}).having(bias, present=False)
        slope, slope_error = unbiased.term(SLOPE)
        loss = max(1 - float(unbiased.having(SLOPE).mean()[MEAN]), 1e-9)
        power = float(np.clip(slope / loss, 0.01, 3))

    if with_power is None:
        with_power = (
            count >= FEWEST_FOR_POWER and min(slope, power * loss) > CONFIDENCE * slope_error
        )
    elif with_power and slope <= 0:
        raise InputError(
            "This model would need a restitution that rises with speed. Choose another model."
        )
    else:
        models = models.having(SLOPE, with_power)
    values = unbiased.having(SLOPE, with_power).mean()
    power *= with_power
    chances = full.weights().reshape(len(covariances), -1)
    return Law(
        loss=float(max(1 - values[MEAN], 0) / np.mean(speeds**power)),
        power=power,
        power_error=float(slope_error / loss * with_power),
        mean=float(values[MEAN]),
        mean_error=float(models.covariance(values)[MEAN, MEAN] ** 0.5),
        scatter=float(chances.sum(axis=0) @ SCATTERS),
        covariance=np.tensordot(chances.sum(axis=1), covariances, 1),
    )
