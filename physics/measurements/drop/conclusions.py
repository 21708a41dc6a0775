"""What a regression shows: the terms that are present, the bounces, their law, and how surely."""

import math

import numpy as np

from physics.errors import InputError
from physics.measurements.arrays import Floats, Mask
from physics.measurements.drop.bouncing import Summary
from physics.measurements.drop.law import Law, fit_law
from physics.measurements.drop.model import ODDS, PRIORS, SHARED
from physics.measurements.drop.regression import Regression
from physics.measurements.inference import Mixture, inverse, linearised
from physics.measurements.options import DropModel
from physics.models.base import Work

ROUGHEST_BOUNCE = 0.03  # a restitution with a larger uncertainty is not listed, unless all have
FEWEST_VOUCHING = 5  # samples; of fewer, one may be a stray and not show it
TERM_COST = 3.0  # in ln of the odds: a term that barely shows would mostly add noise to the values
CHANCE_DISCORD, MOST_DISCORD = 2.0, 3.0  # between flights, in standard deviations
UPSIDE_DOWN = 0.15  # the chance that a camera reads its picture out from the bottom
DRAG_SIGMAS = 2.0  # for the drag to be reported; its uncertainty allows for the shutter
MEASURES = (*SHARED, "release", "height")  # which each bounce's restitution follows
GRAVITY, DRAG = MEASURES.index("gravity"), MEASURES.index("drag")

Conclusions = tuple[Summary, Summary, Law | None, Floats]  # as in `Bouncing`


def conclude(fit: Regression, wanted: DropModel | None) -> Work[Conclusions]:
    """The values are those of the likeliest model. The uncertainties allow for all the others."""
    if fit.flight[-1] > 1 and (discord := fit.discord([GRAVITY, DRAG]) ** 0.5) > CHANCE_DISCORD:
        fit.least_pattern = fit.pattern * min(discord, MOST_DISCORD)
        yield from fit.settle()
    values, covariance = _measures(fit)
    models = Mixture(values[None], covariance[None], np.zeros(1))
    for name, odds in ODDS.items():
        models = models.with_smaller(MEASURES.index(name), fit.priors[name], odds)
    models = models.with_sign(DRAG, 1).with_sign(MEASURES.index("shutter"), UPSIDE_DOWN)
    drag, drag_error = models.term(DRAG)
    with_drag = wanted.drag if wanted else drag > DRAG_SIGMAS * drag_error
    if with_drag and drag <= 0:
        raise InputError("This model would need a negative air drag. Choose another model.")
    taken, noise = models.having(DRAG, with_drag), fit.noise * fit.pattern
    present = np.diagonal(taken.covariances, axis1=1, axis2=2) > 0
    best = present[np.argmax(taken.evidence - TERM_COST * present.sum(axis=1))]
    yield from fit.without([name for name in ODDS if not best[MEASURES.index(name)]])

    values, own = _measures(fit)
    models = taken if wanted else models
    noisier = max(fit.noise * fit.pattern / noise, 1)
    covariance = models._replace(covariances=models.covariances * noisier**2).covariance(values)
    covariance[DRAG, DRAG] = drag_error**2 * with_drag
    # Lift that all flights share cannot be told from gravity.
    covariance[GRAVITY, GRAVITY] += (PRIORS["spin"] * drag * fit.model.sideways.max() ** 2) ** 2
    errors = np.diag(covariance) ** 0.5

    times, _, speeds_in, speeds_out = fit.model.impacts(fit.parameters)
    bounces, law = np.column_stack([np.arange(len(times)) + 1, times, speeds_in, speeds_out]), None
    if len(bounces):
        listed = _well_measured(fit, np.diag(own)[len(MEASURES) :] ** 0.5)
        bounces, rows = bounces[listed], len(MEASURES) + np.flatnonzero(listed)
        speeds, measured, block = speeds_in[listed], values[rows], np.ix_(rows, rows)
        # A floor that seems to drift may be steps that stand still.
        by_drift = fit.parameters.drift * (1 + measured) / speeds / 2
        doubts = covariance[block] + np.outer(by_drift, by_drift)
        wary = fit_law(speeds, measured, doubts[None], wanted and wanted.power)
        law = fit_law(speeds, measured, own[block][None], wary.power > 0)
        law = law._replace(
            mean_error=math.hypot(wary.mean_error, wary.mean - law.mean),
            power_error=math.hypot(wary.power_error, wary.power - law.power),
            covariance=doubts,
        )
        # Under the law, each flight also tells of the others.
        misses = measured - 1 + law.loss * speeds**law.power
        weights = inverse(own[block] + law.scatter**2 * np.eye(len(rows)))
        values = values - own[:, rows] @ weights @ misses
    else:
        errors[[MEASURES.index("height"), MEASURES.index("floor")]] = np.nan  # no floor is seen
    values[DRAG] = max(values[DRAG], 0) * with_drag
    places = [MEASURES.index(name) for name in Summary._fields]
    return Summary(*values[places]), Summary(*errors[places]), law, bounces


def _measures(fit: Regression) -> tuple[Floats, Floats]:
    """The MEASURES and each restitution, with their covariance."""

    def measures(stack: Floats) -> Floats:
        p = fit.model.unpack(stack)
        _, _, arriving, leaving = fit.model.impacts(p)
        return np.hstack([*p[: len(SHARED)], p.apexes[:, :1], p.tops[:, :1], leaving / arriving])

    values, slopes = linearised(measures, fit.values)
    if not np.isfinite(slopes.sum() + fit.covariance.sum()):
        raise np.linalg.LinAlgError("the flights do not meet")
    return values, slopes @ fit.covariance @ slopes.T


def _well_measured(fit: Regression, errors: Floats) -> Mask:
    """The first and the last flight rest on one impact, so their samples must vouch for them."""
    free = fit.locate(fit.times)[1] > fit.blur
    used, seen = (np.bincount(fit.flight, kept, len(errors) + 1) for kept in (fit.used, free))
    errors[[0, -1]] += ((used < FEWEST_VOUCHING) | (used < 0.7 * seen))[[0, -1]]
    return errors <= max(ROUGHEST_BOUNCE, errors.min())
