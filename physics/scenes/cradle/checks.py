"""The cradle's model checks. What they expect is worked out here, apart from the model."""

import math

from physics.language import tr, trn
from physics.models.base import TICK, Work
from physics.models.cradle import Cradle, CradleParams, CradleState
from physics.models.cradle.impacts import Impact
from physics.numerics.roots import find_root
from physics.scenes.experiments import observe
from physics.scenes.teaching import Finding, Findings, check
from physics.simulation.ledger import total_energy
from physics.simulation.trajectory import Trajectory

GRAVITY, LENGTH, RADIUS, DENSITY, MODULUS, POISSON = 9.81, 0.15, 0.0127, 7850, 200e9, 0.3
SPEED = 0.5  # m/s
SPEED_ANGLE_DEG = math.degrees(2 * math.asin(SPEED / (2 * math.sqrt(GRAVITY * LENGTH))))
PAIR = {"balls": 2, "angle_deg": SPEED_ANGLE_DEG}
FREE = {"gravity": 0, "length": 3}  # on the longest strings, the balls are as good as free

# Five touching lossless balls: each one's speed after the impact, as a share of the incoming
# speed, for one, two and three lifted. They come from a separate solution of the Hertz chain.
EXIT_SPEEDS = {
    1: (-0.0711, -0.0303, -0.0145, 0.1270, 0.9888),
    2: (-0.1126, -0.0420, 0.2145, 0.8004, 1.1397),
    3: (-0.1397, 0.1996, 0.7855, 1.0420, 1.1126),
}


def _cradle(**values: object) -> Cradle:
    return Cradle(CradleParams.from_values({"restitution": 1, "drag": 0, **values}))


def _first_impact(seconds: float = 0.25, /, **values: object) -> Work[Impact]:
    impact: Impact | None = (yield from observe(_cradle(**values), seconds)).state.impact
    if impact is None:
        raise RuntimeError("the balls never bounced apart")
    return impact


@check(
    tr("Hertz impact"),
    tr("Two lossless balls meet at 0.5 m/s, against δ = (5m*v²/4k)^0.4 and t = 2.943275 δ/v."),
)
def _hertz() -> Findings:
    contact = (yield from _first_impact(**PAIR)).contacts[0]
    mass = 2 / 3 * math.pi * RADIUS**3 * DENSITY  # reduced
    stiffness = 4 / 3 * MODULUS / (2 * (1 - POISSON**2)) * math.sqrt(RADIUS / 2)
    overlap = (5 * mass * SPEED**2 / (4 * stiffness)) ** 0.4
    duration = 2.943275 * overlap / SPEED
    yield Finding(tr("Peak overlap"), contact.peak_overlap * 1e6, overlap * 1e6, "µm", 1e-3)
    yield Finding(tr("Duration"), contact.duration * 1e6, duration * 1e6, "µs", 1e-3)


@check(tr("Period"), tr("One ball swings from 60°, against the large-amplitude series."))
def _period() -> Findings:
    degrees = 60
    run: Trajectory[Cradle, CradleState] = Trajectory(_cradle(balls=1, angle_deg=degrees))
    yield from run.follow(2, enough=lambda _: False)
    first, _, third, *_ = run.apexes()  # a swing there and back has two
    # T = 2π √(L/g) Σ [(2n)! / (4ⁿ n!²)]² sin²ⁿ(θ₀/2)
    half = math.sin(math.radians(degrees) / 2)
    series = sum((math.comb(2 * n, n) / 4**n * half**n) ** 2 for n in range(30))
    expected = 2 * math.pi * math.sqrt(LENGTH / GRAVITY) * series
    yield Finding(tr("Period"), third.time - first.time, expected, "s", 1e-6)


@check(
    tr("Energy"),
    tr("Kinetic, gravitational and contact energy of five lossless balls, against the release."),
)
def _energy() -> Findings:
    model = _cradle()
    end, _, initial, worst = yield from observe(model, 10)
    # Ticks seldom end inside a contact, so stop half-way through the first one on purpose.
    contact = (yield from _first_impact()).contacts[0]
    step = yield from model.advance_in_parts(model.start(), 0, contact.time + contact.duration / 2)
    yield Finding(tr("Total in mid-impact"), total_energy(model, step.state), initial, "J", 1e-5)
    yield Finding(tr("Total after 10 s"), total_energy(model, end), initial, "J", 1e-5)
    yield Finding(tr("Worst total in 10 s"), worst, initial, "J", 1e-5)


@check(
    tr("Balls in, balls out"),
    tr(
        "How many of five leave at over half the incoming speed, and each one's share of it, "
        "against a separate solution of the Hertz chain."
    ),
)
def _carriers() -> Findings:
    for lifted, speeds in EXIT_SPEEDS.items():
        impact = yield from _first_impact(lifted=lifted)
        shares = [rate / impact.before[0] for rate in impact.after]
        label = trn("{count} lifted: balls out", "{count} lifted: balls out", lifted)
        yield Finding(label, sum(share > 0.5 for share in shares), lifted, "", 0, relative=False)
        for ball, (share, speed) in enumerate(zip(shares, speeds, strict=True), 1):
            label = trn(
                "{count} lifted: ball {ball}'s speed share",
                "{count} lifted: ball {ball}'s speed share",
                lifted,
                ball=ball,
            )
            yield Finding(label, share, speed, "", 2e-4, relative=False)


@check(
    tr("Chung and Ooi"),
    tr(
        "Two lossless spheres meet at 10 m/s each (R = 10 mm, E = 20 GPa, ν = 0.25, 2500 "
        "kg/m³), against test 1 of their benchmark of 2011."
    ),
)
def _chung_ooi() -> Findings:
    """Test 1 of Chung and Ooi, Granular Matter 13 (2011) 643: their limestone case."""
    limestone = {"radius": 0.01, "young_modulus": 20e9, "poisson_ratio": 0.25, "density": 2500}
    pair = {"balls": 2, "lifted_right": 1, "strike_speed": 10}
    impact = yield from _first_impact(TICK, **FREE, **limestone, **pair)
    yield Finding(tr("Peak force"), impact.peak_force, 7108, "N", 0.5, relative=False)


@check(
    tr("Hinch and Saint-Jean"),
    tr("One ball strikes a long lossless row, against their speeds of 1999, to the last digit."),
)
def _hinch_saint_jean() -> Findings:
    """Hinch and Saint-Jean, Proceedings of the Royal Society A 455 (1999) 3201."""
    impact = yield from _first_impact(TICK, **FREE, balls=20, strike_speed=SPEED)
    first, *_, last = (rate / impact.before[0] for rate in impact.after)
    yield Finding(tr("The striker's rebound"), -first, 0.07, "", 5e-3, relative=False)
    yield Finding(tr("The last ball's speed share"), last, 0.986, "", 5e-4, relative=False)


def _true_restitution(nominal: float) -> float:
    a = 1.5 * (1 - nominal)

    def excess(true: float) -> float:
        return a * (1 + true) - math.log((1 + a) / (1 - a * true))

    return find_root(excess, 0.0, 1.0, excess(0.0), excess(1.0))


@check(
    tr("Restitution"),
    tr("Two balls meet at 0.5 m/s, against the root of a(1 + ε) = ln((1 + a)/(1 − aε))."),
)
def _restitution() -> Findings:
    for e, exact in (0.95, False), (0.8, False), (0.5, False), (0.5, True):
        label = tr("Exact 0.5") if exact else tr("Nominal {restitution}", restitution=e)
        impact = yield from _first_impact(**PAIR, restitution=e, exact_restitution=exact)
        measured = (impact.after[1] - impact.after[0]) / (impact.before[0] - impact.before[1])
        yield Finding(label, measured, e if exact else _true_restitution(e), "", 1e-4, False)


CHECKS = _hertz, _period, _energy, _carriers, _restitution, _chung_ooi, _hinch_saint_jean
