"""From positions against time to the bounces in them: flights, one fit, and what it shows."""

import math
from collections.abc import Callable, Iterator

import numpy as np

from physics.language import joined, tr
from physics.measurements.arrays import Floats, Mask
from physics.measurements.drop import refusals
from physics.measurements.drop.bouncing import Axis, Bouncing
from physics.measurements.drop.conclusions import conclude
from physics.measurements.drop.curve import BallLaw, BounceCurve
from physics.measurements.drop.law import USUAL_SCATTER, Law
from physics.measurements.drop.model import CAMERA_TERMS, PRIORS, SHARED, Model
from physics.measurements.drop.regression import LEAST_NOISE, LONGEST_SLIP, Regression
from physics.measurements.drop.search import Flights, crossings, find_fall, find_flights
from physics.measurements.frames import frame_time, without_doubled
from physics.measurements.inference import STEP
from physics.measurements.noise import noise_level, running_median, usual_step
from physics.measurements.options import FitOptions
from physics.measurements.series import Samples
from physics.models.base import Work
from physics.models.flight import landing

MOST_POINTS, FEWEST_POINTS = 500, 16  # that the fit works on in all, and in a flight that has more
ROUGH_STRAY = 0.04  # of the drop: until the clock's slips are found, nearer samples all count
MOST_SLIPS, SLIP_SIGMAS = 20, 4.0  # in a record, and how clearly each must show
ASTRAY = 0.1  # of the drop, for a sample outside the flights to count as other motion

Moment = Callable[[float], str]  # a time of the fit, as the user knows it


def fit_positions(samples: Samples, options: FitOptions) -> Work[Bouncing]:
    name, signs = samples.height_column, options.signs()
    times, kept = without_doubled(samples.times, samples.positions)
    positions, elapsed = samples.positions[kept], times - times[0]
    flights = yield from find_flights(elapsed, positions, signs)
    if not (flights := flights or find_fall(elapsed, positions, signs)):
        raise refusals.no_drop(name, elapsed, positions)
    inside = (elapsed >= flights.start) & (elapsed <= flights.end)
    clock, ruler = _axes(flights, times[0], positions[inside], positions[-1])
    t, y = clock.value(times), ruler.value(positions)
    x, sigmas = (column[kept] / abs(ruler.unit) for column in (samples.sideways, samples.sigmas))
    try:
        fit = _first_guess(flights, clock, ruler, times[0], t[inside], y[inside], x[inside])
        # Before its first apex, a ball that is held stays far above the flight's parabola.
        if (before := (t > -0.6) & (t < -0.15)).any():
            fit.held = bool(np.median((fit.parameters.tops[0] - y[before]) / t[before] ** 2) < 0.6)
        yield from _regress(fit, sigmas[inside])
        refusals.check_flights(name, fit, t, y)
        values, errors, law, bounces = yield from conclude(fit, options.wanted_model())
    except np.linalg.LinAlgError:
        raise refusals.no_drop(name, elapsed, positions) from None
    refusals.check_law(name, law)

    def moment(time: float) -> str:
        return samples.moment(clock.origin + clock.unit * time)

    refusals.check_alone(name, fit, t, y, moment)
    curve, seen = _path(fit, law, values.floor, t[inside][-1], until=t[-1])
    misses = np.abs(y - sum(seen(t)))
    outliers = misses > np.interp(t, fit.times, fit.limits / fit.sizes * fit.sizes.max())
    notes = list(_notes(fit, law, t, misses, outliers & inside, moment))
    if doubled := int((~kept).sum()):
        notes.append(tr("Frames left out for repeating the one before: {count}.", count=doubled))
    scale_error = abs(float(fit.parameters.perspective[0])) / 3
    record = t, y, outliers, notes, float(np.median(misses[inside])), scale_error
    return Bouncing(clock, ruler, values, errors, law, bounces, curve, seen, *record)


def _axes(flights: Flights, origin: float, flown: Floats, last: float) -> tuple[Axis, Axis]:
    """Heights run from the floor to the highest that was seen, and times from the first apex."""
    g = flights.gravity
    falls = crossings(g, flights.apexes, flights.tops) - flights.apexes[:-1]
    floor = flights.tops[0] - g * falls[0] ** 2 / 2 if len(falls) else flights.sign * last
    drop = abs(min(flights.tops.max(), np.max(flights.sign * flown)) - floor)
    clock = Axis(float(origin + flights.apexes[0]), math.sqrt(2 * drop / g))
    return clock, Axis(float(flights.sign * floor), float(flights.sign * drop))


def _first_guess(
    flights: Flights, clock: Axis, ruler: Axis, origin: float, t: Floats, y: Floats, x: Floats
) -> Regression:
    apexes, tops = clock.value(origin + flights.apexes), ruler.value(flights.sign * flights.tops)
    flight = np.searchsorted(crossings(2, apexes, tops), t)
    since = t - apexes[flight]
    sideways = np.array([_sideways(since[flight == n], x[flight == n]) for n in range(len(tops))])
    values = np.r_[2, np.zeros(len(SHARED) - 1), apexes, tops]
    # A camera reads a frame out before it starts the next.
    priors = PRIORS | {"shutter": min(PRIORS["shutter"], usual_step(t))}
    if len(apexes) == 1:  # it shows no floor, and a few uneven times come from no camera
        filmed = len(t) >= refusals.FEWEST_SAMPLES or frame_time(t, 0.1)
        priors |= dict.fromkeys(["floor", "drift", *(() if filmed else CAMERA_TERMS)], STEP)
    elif len(gaps := np.diff(t)[np.diff(flight) > 0]):  # the ball or the clock may stop in a gap
        priors["contact"] = max(priors["contact"], (np.median(gaps) - usual_step(t)) / 2)
    model = Model(sideways[:, 0], slips=np.zeros(0))
    return Regression(model, values, priors, t, y, np.ones_like(t), sideways.T[1:])


def _sideways(since: Floats, x: Floats) -> tuple[float, float, float]:
    """A flight's horizontal speed at its apex, its deceleration, and the uncertainty of that."""
    known = np.isfinite(x)
    if len(np.unique(since[known])) < 6:
        return 0.0, 0.0, 1.0
    (half, velocity, _), covariance = np.polyfit(since[known], x[known], 2, cov=True)
    slowing = -2 * half * np.sign(velocity)
    # A camera that is turned by 2° mixes gravity in, and its perspective changes the speed by 5%.
    camera = math.hypot(0.07, 0.05 * velocity**2 / max(np.ptp(x[known]), 1))
    other = 0 if 0 <= slowing <= velocity**2 + abs(velocity) else 3 * slowing  # no air does that
    return abs(velocity), slowing, math.hypot(2 * covariance[0, 0] ** 0.5, camera, other)


def _regress(fit: Regression, sigmas: Floats) -> Work[None]:
    """Fit a selection of the samples, find the clock's slips, and then let every sample count."""
    t, y = fit.times, fit.readings
    frame = usual_step(t)
    flight = fit.locate(t)[0]
    counts = np.bincount(flight)
    strides = np.ceil(counts / max(MOST_POINTS // len(counts), FEWEST_POINTS))[flight]
    firsts = np.flatnonzero((np.arange(len(t)) - np.searchsorted(flight, flight)) % strides == 0)
    chosen = (firsts + np.r_[firsts[1:], len(t)]) // 2
    sizes = np.nan_to_num(sigmas / np.median(sigmas), nan=1)
    fit.times, fit.readings, fit.sizes = t[chosen], y[chosen], sizes[chosen]
    fit.least_noise = float(np.fmax(np.median(sigmas), LEAST_NOISE))

    yield from fit.settle(ROUGH_STRAY, refine=False)
    for _ in range(MOST_SLIPS):
        if fit.used.sum() < refusals.FEWEST_SAMPLES or fit.noise > ROUGH_STRAY:
            break
        time, delay, by_slip = fit.likeliest_slip(frame)
        free, by_hand = fit.likeliest_hand()
        # Other slips swell the residuals, so the noise is judged from neighbouring samples too.
        noise = max(noise_level(fit.rows[: len(chosen)][fit.used]), 0.5)
        if by_hand > max(2 * by_slip, SLIP_SIGMAS**2):
            fit.free = free
        elif by_slip > (SLIP_SIGMAS * noise) ** 2:
            fit.set_slips(np.r_[fit.model.slips, time], np.r_[fit.parameters.delays, delay])
        else:
            break
        yield from fit.settle(ROUGH_STRAY, refine=False)
    yield from fit.settle()
    while len(delays := fit.parameters.delays):
        errors = np.diag(fit.covariance)[-len(delays) :] ** 0.5
        clarity = np.minimum(np.abs(delays / errors) / SLIP_SIGMAS, np.abs(delays) / frame * 2)
        clarity[(delays < -1.5 * frame) | (delays > LONGEST_SLIP + 3.5 * frame)] = 0
        if clarity.min() > 1:
            break
        clear = clarity > max(clarity.min(), 0.5)
        fit.set_slips(fit.model.slips[clear], delays[clear])
        yield from fit.settle()

    if len(chosen) < len(t):
        # Each chosen sample takes on the mean residual of those that it stands for.
        misses, flying = fit.misses(t, y)
        weights = (flying & (np.abs(misses) < np.interp(t, fit.times, fit.limits))) / sizes**2
        totals = np.add.reduceat(weights, firsts)
        means = np.add.reduceat(np.where(weights, misses * weights, 0), firsts) / totals
        fit.readings = fit.readings + np.where(totals, means - misses[chosen], 0)
        fit.sizes = np.where(totals, totals**-0.5, fit.sizes)
        yield from fit.settle()


def _path(
    fit: Regression, law: Law | None, level: float, end: float, until: float
) -> tuple[BounceCurve, Callable[[Floats], tuple[Floats, Floats]]]:
    """The fitted flights, and after them those that the law gives: true, and as they are seen."""
    p, impacts = fit.parameters, fit.model.impacts(fit.parameters).times
    g, drag = float(p.gravity[0]), max(float(p.drag[0]), 0)
    last = p.apexes[-1] + landing(max(p.tops[-1], 0), 0, g, drag)[0]
    curve = BounceCurve(g, drag, p.apexes, p.tops, np.r_[impacts, last], fit.held)
    if law:
        curve = curve.continued(BallLaw(g, 1 - law.loss, drag, law.power), until)

    def seen(times: Floats) -> tuple[Floats, Floats]:
        true, (flight, clearance) = fit.model.clock(p, times), fit.locate(times)
        floor = level + p.drift * true
        fitted = (clearance > -np.inf) & (times <= end)
        heights = fit.model.readings(p, times, flight) - floor
        return np.where(fitted, np.where(clearance > 0, heights, 0), curve.at(true)), floor

    return curve, seen


def _notes(
    fit: Regression, law: Law | None, t: Floats, misses: Floats, strays: Mask, moment: Moment
) -> Iterator[str]:
    start, end = fit.times[fit.used][[0, -1]]
    fitted = (t >= start) & (t <= end)
    if np.isfinite(fit.free).any() or (running_median(misses, 7)[~fitted] > ASTRAY).any():
        span = {"start": moment(start), "end": moment(end)}
        yield tr("Only the free flights from {start} to {end} are fitted.", **span)
    if count := int(strays[fitted].sum()):
        yield tr("Outliers left out of the fit: {count}.", count=count)
    if near := joined(", ", map(moment, np.sort(fit.model.slips))):
        yield tr("Frames are missing or doubled near {moments}.", moments=near)
    if fit.parameters.drift[0]:
        yield tr("The floor drifts, and speeds are relative to it.")
    if fit.model.sideways.max() > 2:
        yield tr("The ball flies fast sideways, where the lift of a spin acts like gravity.")
    if fit.pattern > 2 and fit.noise > 10 * LEAST_NOISE:
        yield tr("The residuals show a pattern, which widens the uncertainties.")
    if law and law.scatter > 2 * USUAL_SCATTER:
        yield tr("The restitutions scatter by about {size:.2g}.", size=law.scatter)
