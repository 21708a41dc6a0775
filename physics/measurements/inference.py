"""Gaussian estimates, and their average over models that have or lack some terms."""

import math
from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from physics.measurements.arrays import Floats, Mask

STEP = 1e-6  # of a parameter, for derivatives


def inverse(matrix: Floats) -> Floats:
    """Of a positive definite matrix or a stack of them, whose rows may differ widely in size."""
    scale = np.diagonal(matrix, axis1=-2, axis2=-1) ** -0.5
    scales = scale[..., None] * scale[..., None, :]
    return np.asarray(np.linalg.inv(matrix * scales + 1e-13 * np.eye(scale.shape[-1])) * scales)


def linearised(function: Callable[[Floats], Floats], values: Floats) -> tuple[Floats, Floats]:
    """The result and the Jacobian of a `function` that takes a stack of such `values`."""
    stack = function(values + STEP * np.eye(len(values) + 1, len(values), k=-1))
    return stack[0], (stack[1:] - stack[0]).T / STEP


class Mixture(NamedTuple):
    """Rival estimates of the same numbers, one for each model along the first axis."""

    means: Floats
    covariances: Floats
    evidence: Floats  # the logarithm of each model's probability, but for a constant

    def weights(self) -> Floats:
        weights: Floats = np.exp(self.evidence - self.evidence.max())
        return weights / np.sum(weights)

    def mean(self) -> Floats:
        return self.weights() @ self.means

    def covariance(self, about: Floats) -> Floats:
        """The mean square error of the values `about`, whichever model is the true one."""
        offsets = self.means - about
        squares = self.covariances + offsets[:, :, None] * offsets[:, None, :]
        return np.tensordot(self.weights(), squares, 1)

    def having(self, term: int, present: bool = True) -> "Mixture":
        kept: Mask = (self.covariances[:, term, term] > 0) == present
        return Mixture(self.means[kept], self.covariances[kept], self.evidence[kept])

    def term(self, term: int) -> tuple[float, float]:
        """Its value and uncertainty, in the models that have it."""
        models = self.having(term)
        mean = models.mean()
        return float(mean[term]), float(models.covariance(mean)[term, term] ** 0.5)

    def with_sign(self, term: int, positive: float) -> "Mixture":
        """Weighed anew, for a term whose prior chance of being `positive` is not one half."""
        errors = np.sqrt(np.maximum(self.covariances[:, term, term], 1e-300))
        signs = np.array([math.erf(z / math.sqrt(2)) for z in self.means[:, term] / errors])
        return self._replace(
            evidence=self.evidence + np.log(1 + (2 * positive - 1) * signs + 1e-12)
        )

    def with_smaller(self, term: int, width: float, odds: Mapping[float, float]) -> "Mixture":
        """With rivals in which a term, whose prior has this `width`, is smaller or absent.

        `odds` gives each rival's prior odds by the term's size in it. A rival is the estimate
        conditioned on the term's being zero, give or take that size. The data multiply its odds by
        the posterior density of that over the prior's (Savage and Dickey's ratio).
        """
        models = [self]
        for size, chance in odds.items():
            value, variance = self.means[:, term], self.covariances[:, term, term] + size**2
            gain = self.covariances[:, term] / variance[:, None]
            ratio = -(value**2 / variance + np.log(variance / (width**2 + size**2))) / 2
            means = self.means - gain * value[:, None]
            covariances = self.covariances - gain[:, :, None] * self.covariances[:, None, term]
            if not size:  # rounding must not leave a trace of the term
                means[:, term] = covariances[:, term] = covariances[:, :, term] = 0
            models.append(Mixture(means, covariances, self.evidence + ratio + np.log(chance)))
        return Mixture(*map(np.concatenate, zip(*models, strict=True)))
