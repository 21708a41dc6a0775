"""Gravity, a strike, a gap for each pair, and the ends of the ranges."""

import math
import random
import warnings

import pytest

import physics
from physics.models.base import TICK
from physics.models.cradle import CradleParams
from tests.models.cradle.cradles import LOSSLESS, MASS, cradle, exit_shares, ledger_error, run


def hertz(radius, speed):
    """Peak overlap and duration for two lossless steel balls."""
    mass, stiffness = 2 / 3 * math.pi * radius**3 * 7850, 4 / 3 * 200e9 / 1.82 * (radius / 2) ** 0.5
    overlap = (5 * mass * speed**2 / (4 * stiffness)) ** 0.4
    return overlap, 2.943275 * overlap / speed


@pytest.mark.parametrize("gravity", [0, 9.81])
@pytest.mark.parametrize("gap", [0, 0.001])
@pytest.mark.parametrize(("radius", "speed"), [(0.001, 10), (0.001, 0.01), (0.04, 10)])
def test_a_strike_is_hertz_s_impact_at_that_speed(radius, speed, gap, gravity):
    values = {"radius": radius, "strike_speed": speed, "gap": gap, "gravity": gravity}
    (contact,) = run(TICK, balls=2, length=3, **values, **LOSSLESS).events
    assert contact.time < 1e-8
    assert (contact.peak_overlap, contact.duration) == pytest.approx(hertz(radius, speed), rel=1e-5)


def test_both_ends_strike_towards_each_other():
    start = cradle(lifted=2, lifted_right=1, strike_speed=0.3, gap=[0, 0.003, 0, 0.0015]).start()
    assert start.rates == pytest.approx([2, 2, 0, 0, -2])
    assert list(map(math.sin, start.angles)) == pytest.approx([0.02, 0.02, 0, 0, -0.01])
    start = cradle(balls=2, lifted_right=1, strike_speed=0.3, gap=0.003).start()
    assert list(map(math.sin, start.angles)) == pytest.approx([0.01, -0.01])


def test_a_new_angle_takes_the_place_of_a_strike():
    struck = CradleParams.from_values({"strike_speed": 1, "angle_deg": 10})
    assert struck.strike_speed == struck.changed({"lifted": 2}).strike_speed == 1
    assert struck.changed({"angle_deg": 20}).strike_speed is None


def test_gravity_only_sets_the_pace_of_a_swing():
    strong, weak = (
        run(seconds, balls=1, angle_deg=80, length=0.05, gravity=gravity, drag=0).state
        for seconds, gravity in ((1, 50), (10, 0.5))
    )
    assert strong.angles == pytest.approx(weak.angles, abs=1e-6)


def test_without_gravity_a_lifted_ball_stays_and_a_struck_one_rises_evenly_to_its_pivots():
    lifted = cradle(gravity=0)
    assert lifted.is_still(lifted.start())
    with pytest.warns(UserWarning, match="the model ends"):
        run = physics.simulate(
            "cradle", 1, dt=1e-3, balls=2, gravity=0, strike_speed=0.5, **LOSSLESS
        )
    (contact,) = run.events
    assert contact.impulse == pytest.approx(MASS * 0.5, rel=1e-5)
    end = contact.duration / 2 + math.pi / 2 * 0.15 / 0.5
    assert run["lost"].tolist() == (run["time"] > end).tolist()
    assert run["angle"][:, 1].max() == run["angle"][-1, 1] == pytest.approx(math.pi / 2, abs=1e-11)
    assert run["speed"][-1] == pytest.approx([0, 0.5], abs=1e-5)


def test_each_pair_has_its_own_gap():
    # Across a gap balls only swap speeds, so these are those of one ball that strikes three.
    found = exit_shares(gap=[0.001, 0.001, 0, 0], gravity=0, strike_speed=1, length=3, **LOSSLESS)
    chain = exit_shares(balls=4, **LOSSLESS)
    assert sorted(found) == pytest.approx(sorted([0, *chain]), abs=1e-5)


def test_there_is_one_gap_fewer_than_balls():
    params = CradleParams.from_values({"balls": 3, "gap": "0.001; 0.002"})
    assert params.changed({"balls": 4}).gaps() == (0.001, 0.002, 0)
    assert params.changed({"balls": 1}).gap == 0
    with pytest.raises(physics.InputError, match="gap must be one value, or a list of 4"):
        cradle(gap=[0] * 5)


@pytest.mark.parametrize("seed", range(20))
def test_the_books_close_at_the_ends_of_the_ranges(seed):
    rng = random.Random(seed)
    balls, radius = rng.randint(2, 5), rng.choice([0.001, 0.02])
    outcome = run(
        0.5,
        balls=balls,
        lifted_right=rng.randint(0, 1),
        strike_speed=rng.choice([None, 0.01, 10]),
        gravity=rng.choice([0.1, 50]),
        length=rng.choice([0.05, 3]),
        restitution=rng.choice([0.3, 1]),
        gap=[rng.choice([0, 1e-6, 0.005]) for _ in range(balls - 1)],
        radius=[radius * rng.uniform(1, 2) for _ in range(balls)],
    )
    assert ledger_error(outcome) < 1e-5


def test_the_pulse_can_be_had_as_columns():
    values = {"balls": 3, "strike_speed": 0.5, "gravity": 0, "drag": 0}
    pulse = physics.simulate("cradle", 3e-4, dt=2e-7, **values)
    assert pulse["force"].shape == pulse["overlap"].shape == (1501, 2)
    assert pulse["momentum"] == pytest.approx(MASS * pulse["speed"])
    assert pulse["momentum"].sum(axis=1) == pytest.approx(MASS * 0.5, rel=1e-5)
    assert pulse["overlap"][-1].tolist() == [0, 0]
    for contact in pulse.events:
        force, overlap = pulse["force"][:, contact.pair], pulse["overlap"][:, contact.pair]
        found = force.max(), overlap.max(), force.sum() * 2e-7
        expected = contact.peak_force, contact.peak_overlap, contact.impulse
        assert found == pytest.approx(expected, rel=1e-4)
    assert len(pulse.events) == 2
    assert physics.simulate("cradle", TICK, balls=1)["force"].shape == (2, 0)


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        ({}, []),
        ({"material": "rubber", "angle_deg": 80}, []),
        # A ball stays below its pivots up to v² = 2 g L.
        ({"balls": 1, "strike_speed": 1.70}, []),
        ({"balls": 1, "strike_speed": 1.75}, ["pivots"]),
        ({"balls": 1, "strike_speed": 10}, ["pivots"]),
        ({"material": "rubber", "strike_speed": 5, "length": 3}, ["Hertz"]),
        ({"strike_speed": 5, "length": 3, "contact_law": lambda overlap, *_: 1e5 * overlap}, []),
    ],
)
def test_simulate_warns_once_where_a_real_cradle_would_differ(values, expected):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        physics.simulate("cradle", 0.5, drag=0, **values)
    assert len(caught) == len(expected)
    assert all(word in str(each.message) for each, word in zip(caught, expected, strict=True))
