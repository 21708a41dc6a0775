"""One robust least squares on a record of positions, which estimates the noise as it goes.

Its rows are the samples, each impact's meeting with the floor, each flight's sideways slowing, and
a prior for each parameter.
"""

from dataclasses import dataclass

import numpy as np

from physics.measurements.arrays import Floats, Indices, Mask
from physics.measurements.drop.model import SHARED, Model, Parameters
from physics.measurements.inference import inverse, linearised
from physics.measurements.noise import spread, usual_step
from physics.models.base import Work

MOST_STEPS = 25
SETTLED = 0.05  # in χ², for a step
STRAY_SIGMAS = 4.5  # Gaussian noise passes this once in 150,000 samples
LEAST_STRAY = 0.005  # of the drop; a nearer sample is never stray, however clean the rest
LEAST_NOISE = 1e-7  # of the drop; a simulated record has only rounding
STRETCH = 0.3  # of the time of the fall: residuals are averaged over so long, to show a pattern
LONGEST_SLIP = 0.2  # of the time of the fall, beyond three frames
HAND_SHARES = np.array([0.15, 0.3, 0.45, 0.6])  # of the first flight, to try without
LEAST_HAND = (0.001, 0.005)  # of the drop: a gentler release, or catch, is let be
LONGEST_STEP = 0.3  # of the drop or its fall, for an apex or a slip
JITTERS = (0, 1, 3)  # noise for each unit of speed, over the noise at rest: from errors in time


@dataclass
class Regression:
    model: Model
    values: Floats  # the parameters
    priors: dict[str, float]
    times: Floats
    readings: Floats
    sizes: Floats  # of each sample's noise, relative to the others'
    slowing: Floats  # each flight's sideways deceleration, and its uncertainty
    held: bool = True  # whether the ball waits at its first apex, and was not thrown up to it
    least_noise: float = LEAST_NOISE
    least_pattern: float = 1.0
    noise: float = 0.01
    pattern: float = 1.0  # how many times the noise's effect grows, as residuals run together
    unevenness: float = 0.003  # the scatter of the impacts about the floor
    free: tuple[float, float] = -np.inf, np.inf  # outside these recorded times, a hand is on it
    blur: float = 0.0  # so near an impact, samples are smoothed or show a squashed ball
    tolerance: float = 0.1  # a sample that is further from the model counts little

    @property
    def parameters(self) -> Parameters:
        return self.model.unpack(self.values)

    def locate(self, times: Floats) -> tuple[Indices, Floats]:
        """The flight at each recorded time, and how long before or after the nearest contact."""
        p = self.parameters
        true, impacts = self.model.clock(p, times), self.model.impacts(p).times
        flight = np.searchsorted(impacts, true)
        edges = np.r_[-np.inf, impacts, np.inf]
        clearance = np.minimum(true - edges[flight], edges[flight + 1] - true)
        waiting = (times != times.clip(*self.free)) | (self.held & (true < p.apexes[0]))
        return flight, np.where(waiting, -np.inf, clearance - max(p.contact[0], 0) / 2)

    def misses(self, times: Floats, readings: Floats) -> tuple[Floats, Mask]:
        """The residuals of any samples, and which of them are in free flight."""
        flight, clearance = self.locate(times)
        return readings - self.model.readings(self.parameters, times, flight), clearance > self.blur

    def settle(self, least_stray: float = LEAST_STRAY, refine: bool = True) -> Work[None]:
        """Gauss and Newton's steps, with weights from the residuals of the step before.

        The tolerance narrows step by step, so that a rough start loses no good samples. Only with
        `refine` are the floor's unevenness and the residuals' pattern estimated too.
        """
        for _ in range(MOST_STEPS if refine else MOST_STEPS // 3):
            yield
            self.flight, clearance = self.locate(self.times)
            rows, slopes = linearised(self._rows, self.values)
            narrowing = self._weigh_samples(rows[: len(self.times)], clearance, least_stray)
            weights = self._weights()
            self.rows, self.slopes = rows * weights, slopes * weights[:, None]
            self.covariance = inverse(self.slopes.T @ self.slopes)
            step = -self.covariance @ (self.rows @ self.slopes)
            change = self._estimate_noise(self.rows + self.slopes @ step, refine)
            cost = self.rows @ self.rows
            trials = self.values + step * 0.3 ** np.arange(3)[:, None]
            costs = np.nan_to_num(np.sum((self._rows(trials) * weights) ** 2, axis=1), nan=np.inf)
            if costs.min() < cost:
                self.values = trials[np.argmin(costs)]
            if cost - costs.min() < SETTLED and change < 0.03 and not narrowing:
                return

    def _rows(self, stack: Floats) -> Floats:
        """The model less the data, for each of a stack of parameter vectors."""
        model, p = self.model, self.model.unpack(stack)
        speeds = np.sqrt(model.sideways**2 + p.gravity * np.abs(p.tops) / 2)  # a flight's typical
        samples = model.readings(p, self.times, self.flight) - self.readings
        slowing = p.drag * speeds * model.sideways - self.slowing[0]
        # A flight's prior is centred on its last estimate, and only keeps the steps short.
        centres = np.r_[np.zeros(len(SHARED)), self.values[len(SHARED) :]]
        return np.hstack([samples, model.impacts(p).levels, slowing, stack - centres])

    def _weigh_samples(self, misses: Floats, clearance: Floats, least_stray: float) -> bool:
        """Set each sample's weight. True while the tolerance is still narrowing."""
        p = self.parameters
        self.speeds = self.model.motion(p, self.model.clock(p, self.times), self.flight)[1]
        flying = clearance > self.blur
        if not flying.any():
            raise np.linalg.LinAlgError("no sample is in flight")

        def surprise(jitter: float) -> float:
            """-ln of the likelihood under Student's t. Jitter must earn its place."""
            sizes = (self.sizes * np.hypot(1, jitter * self.speeds))[flying]
            sizes *= max(spread(misses[flying] / sizes), LEAST_NOISE)
            costs = np.log(sizes) + 2.5 * np.log1p((misses[flying] / sizes) ** 2 / 4)
            return float(costs.sum() + 3 * bool(jitter))

        sizes = self.sizes * np.hypot(1, min(JITTERS, key=surprise) * self.speeds)
        noise = max(spread((misses / sizes)[flying]), self.least_noise)
        narrowing = self.tolerance / 2 > max(STRAY_SIGMAS * noise * np.median(sizes), least_stray)
        self.tolerance = self.tolerance / 2 if narrowing else 0.0
        self.limits = np.maximum(STRAY_SIGMAS * noise * sizes, max(least_stray, self.tolerance))
        self.used = flying & (np.abs(misses) < self.limits)
        self.trust = flying / np.sqrt(1 + (misses / self.limits) ** 6) / sizes
        # The blur reaches as far from the impacts as the samples stand out.
        step = usual_step(self.times)
        rings = np.where(self.flight < 5, clearance // step, -1)
        far = np.abs(misses) > np.maximum(2.5 * noise * sizes, LEAST_STRAY / 5)
        ring = 0
        while ring * step < 0.3 and far[rings == ring].sum() > max((rings == ring).sum() / 3, 1):
            ring += 1
        self.blur = self.blur if narrowing else ring * step
        return bool(narrowing)

    def _weights(self) -> Floats:
        floor = np.full(len(self.model.sideways) - 1, self.unevenness)
        steps = np.full(len(self.values) - len(SHARED), LONGEST_STEP)
        others = np.concatenate([floor, self.slowing[1], [self.priors[n] for n in SHARED], steps])
        return np.concatenate([self.trust / (self.noise * self.pattern), 1 / others])

    def _estimate_noise(self, rows: Floats, refine: bool) -> float:
        """Each variance is its rows' squares over their freedom. Returns the largest change."""

        def variance(rows: Floats, slopes: Floats, lost: float = 0) -> float:
            freedom = len(rows) - np.sum((slopes @ self.covariance) * slopes)
            return float(rows @ rows / max(freedom - lost, 0.5))

        before = np.array([self.noise * self.pattern, self.unevenness])
        used = np.flatnonzero(self.used)
        # With ν degrees of freedom the noise is itself uncertain: Student's t has ν/(ν - 2).
        noise = before[0] * variance(rows[used], self.slopes[used], lost=2) ** 0.5
        self.noise = max(noise, self.least_noise)
        if refine and len(used):
            stretches = self.times[used] // STRETCH
            shares = self.trust[used] * (stretches == np.unique(stretches)[:, None])
            shares /= np.linalg.norm(shares, axis=1, keepdims=True)
            of_means = variance(shares @ rows[used], shares @ self.slopes[used])
            self.pattern = max(before[0] * of_means**0.5 / self.noise, self.least_pattern)
            floor = slice(len(self.times), len(self.times) + len(self.model.sideways) - 1)
            # Few impacts cannot prove a floor even, so one more counts as off by twice the noise.
            levels = np.r_[rows[floor], 2 * self.noise * self.pattern / self.unevenness]
            slopes = np.pad(self.slopes[floor], ((0, 1), (0, 0)))
            self.unevenness *= variance(levels, slopes) ** 0.5
        return float(np.abs(np.log([self.noise * self.pattern, self.unevenness] / before)).max())

    def likeliest_slip(self, frame: float) -> tuple[float, float, float]:
        """When the clock may have lost whole frames, how long, and by how much χ² would fall.

        A delay δ adds δ v to every later sample. What the other parameters cannot absorb of that
        is compared with the residuals, for every place at once (a score test).
        """
        count = len(self.times)
        effect = self.speeds * self._weights()[:count]
        columns = np.column_stack([effect, -self.rows[:count], self.slopes[:count]])
        sums = np.cumsum((effect[:, None] * columns)[::-1], axis=0)[::-1]
        absorbed = sums[:, 2:] @ self.covariance
        left = np.maximum(sums[:, 0] - np.sum(absorbed * sums[:, 2:], axis=1), 1e-9 * sums[:, 0])
        score = sums[:, 1] + absorbed @ (self.rows @ self.slopes)
        delays = frame * np.clip(np.round(score / left / frame), -1, 3 + LONGEST_SLIP // frame)
        gains = (2 * score - delays * left) * delays
        gains[np.isin(self.times, self.model.slips)] = 0
        at = 2 + int(np.argmax(gains[2:-2]))
        return float(self.times[at]), float(delays[at]), float(gains[at])

    def likeliest_hand(self) -> tuple[tuple[float, float], float]:
        """A late release or an early catch, and by how much more than by chance χ² would fall."""
        flying, (start, end) = self.trust > 0, self.free
        first, last = (self.times[flying & (self.flight == n)] for n in (0, self.flight[-1]))
        spans = []
        if len(first) > 8:
            spans += [(time, end) for time in first[(HAND_SHARES * len(first)).astype(int)]]
        if self.flight[-1] > 1 and len(last) > 3:
            spans += [(start, t) for t in last[((1 - 1.4 * HAND_SHARES) * len(last)).astype(int)]]
        found = [(self.free, 0.0)]
        for span in spans:
            cut = np.flatnonzero(flying & ((self.times < span[0]) | (self.times > span[1])))
            rows, (pull, rest) = self.rows[cut], self._left_out(cut)
            least = max(1.5, (LEAST_HAND[int(span[1] < end)] / self.noise) ** 2)
            found.append((span, float(rows @ rows + pull @ rest @ pull) - least * len(cut)))
        return max(found, key=lambda trial: trial[1])

    def discord(self, terms: list[int]) -> float:
        """How much more than by chance some term moves when each flight is left out (a jackknife).

        It is a ratio of variances, and guards against flaws that the model lacks.
        """
        moved, expected = np.zeros((2, len(terms)))
        for flight in np.unique(self.flight)[:6]:
            pull, rest = self._left_out(np.flatnonzero(self.flight == flight))
            moved += (rest @ pull)[terms] ** 2
            expected += np.diag(rest - self.covariance)[terms]
        return float(np.max(moved / np.maximum(expected, 1e-300)))

    def _left_out(self, cut: Indices) -> tuple[Floats, Floats]:
        """The gradient of χ²/2 and the covariance, without some rows."""
        rows, slopes = np.delete(self.rows, cut), np.delete(self.slopes, cut, axis=0)
        return rows @ slopes, inverse(slopes.T @ slopes)

    def set_slips(self, times: Floats, delays: Floats) -> None:
        """Each apex keeps its place among the samples."""
        p = self.parameters
        later = p.apexes >= self.model.clock(p, self.model.slips)[:, None]
        recorded = p.apexes - p.delays @ later
        p.apexes[:] = recorded + delays @ (recorded >= times[:, None])
        self.values = np.r_[self.values[: len(self.values) - len(p.delays)], delays]
        self.model, self.tolerance, self.blur = self.model._replace(slips=times), 0.1, 0.0

    def without(self, terms: list[str]) -> Work[None]:
        """Settle again, with some terms held at zero."""
        self.priors = self.priors | dict.fromkeys(terms, 1e-12)
        self.tolerance = 0.04
        self.values[[SHARED.index(term) for term in terms]] = 0
        yield from self.settle()
        self.values[[SHARED.index(term) for term in terms]] = 0
