import math
import random

import pytest

from physics.models.base import TICK
from physics.models.cradle import CradleState
from physics.models.cradle.group import Group, GroupOfTwo
from physics.models.cradle.materials import MATERIALS
from tests.models.cradle.cradles import (
    LOSSLESS,
    MASS,
    cradle,
    exit_shares,
    ledger_error,
    run,
    striking_at,
)


@pytest.fixture
def substeps(monkeypatch):
    """The number of balls in each substep that is tried."""
    sizes, limit_step = [], Group.limit_step

    def counted(group, *arguments):
        sizes.append(len(group.balls))
        return limit_step(group, *arguments)

    monkeypatch.setattr(Group, "limit_step", counted)
    return sizes


@pytest.mark.parametrize("angle_deg", [0.5, 30])
@pytest.mark.parametrize(
    ("lifted", "shares"),
    [
        (1, [-0.0711, -0.0303, -0.0145, 0.1270, 0.9888]),
        (2, [-0.1126, -0.0420, 0.2145, 0.8004, 1.1397]),
        (3, [-0.1397, 0.1996, 0.7855, 1.0420, 1.1126]),
    ],
)
def test_exit_speeds_do_not_depend_on_the_angle(lifted, shares, angle_deg):
    found = exit_shares(lifted=lifted, angle_deg=angle_deg, **LOSSLESS)
    assert found == pytest.approx(shares, abs=2e-4)


def test_five_steel_balls_match_a_separate_solution():
    outcome = run(1, exact_restitution=False)
    expected = [-0.0011189725, 0.0023211040, 0.0035049092, 0.0168785603, 0.0463075319]
    assert outcome.state.angles == pytest.approx(expected, abs=5e-7)
    first = outcome.events[0]
    assert (first.kind, first.pair) == ("contact", 0)
    assert (first.time, first.duration) == pytest.approx((0.1977752, 102.7e-6), abs=1e-7)
    assert (first.peak_overlap, first.peak_force) == pytest.approx((17.84816e-6, 883.291), rel=1e-4)


def test_one_contact_reports_hertz_s_closed_form():
    (contact,) = run(0.25, balls=2, restitution=1, **striking_at(0.5)).events
    assert contact.peak_overlap == pytest.approx(15.204148e-6, rel=1e-5)
    assert contact.duration == pytest.approx(89.49998e-6, rel=1e-5)
    assert contact.peak_force == pytest.approx(5 / 8 * MASS * 0.25 / 15.204148e-6, rel=1e-5)
    assert contact.impulse == pytest.approx(MASS * 0.5, rel=1e-5)


def test_the_solitary_wave_s_speed_grows_as_the_fifth_root_of_the_striker_s():
    def point(speed):
        events = run(0.25, balls=20, restitution=1, **striking_at(speed)).events
        ends = {event.pair: event.end for event in reversed(events)}
        return ends[16] - ends[10]

    assert math.log(point(0.05) / point(1.0), 20) == pytest.approx(0.2, abs=1e-4)


def test_gaps_turn_the_pulse_into_a_clean_swap():
    assert exit_shares(gap=1e-4, **LOSSLESS) == pytest.approx([0, 0, 0, 0, 1], abs=1e-4)


def test_unequal_balls_obey_the_elastic_collision_formula():
    ratio = (0.02 / 0.01) ** 3 * 8500 / 2500
    found = exit_shares(balls=2, radius=[0.02, 0.01], material=["brass", "glass"], **LOSSLESS)
    assert found == pytest.approx([(ratio - 1) / (ratio + 1), 2 * ratio / (ratio + 1)], abs=1e-5)


def test_lossless_energy_holds_for_a_minute():
    outcome = run(60, **LOSSLESS)
    assert ledger_error(outcome) < 1e-5
    assert outcome.state.dissipated == 0


def test_lifting_from_the_right_is_the_mirror_image():
    left, right = run(1, lifted=2).state, run(1, lifted=0, lifted_right=2).state
    assert [-angle for angle in reversed(right.angles)] == pytest.approx(left.angles, abs=1e-7)


def test_lifting_both_ends_leaves_the_middle_ball_still():
    angles = run(1, lifted_right=1).state.angles
    assert abs(angles[2]) < 1e-7
    assert angles[0] == pytest.approx(-angles[4], abs=1e-7)


@pytest.mark.parametrize(
    "values", [{}, {"gap": 0.001}, {"radius": [0.01, 0.03, 0.007, 0.02, 0.01]}]
)
def test_a_row_at_rest_stays_exactly_at_rest(values, substeps):
    model = cradle(lifted=0, **values)
    outcome = run(5, lifted=0, **values)
    assert outcome.state == model.start()
    assert model.is_still(outcome.state)
    assert outcome.events == substeps == []


def test_balls_lifted_together_swing_as_one_pendulum_without_a_touch(substeps):
    row, single = run(5, lifted=5, angle_deg=80), run(5, balls=1, angle_deg=80)
    assert row.state.angles == single.state.angles * 5
    assert row.events == substeps == []


def test_only_the_balls_in_contact_are_substepped(substeps):
    run(0.25, balls=12, gap=0.001)
    assert set(substeps) == {2}


def test_a_lossy_row_ends_up_swinging_together_at_no_greater_cost(substeps):
    model = cradle(restitution=0.5, drag=0)
    state = model.advance(model.start(), 0, 5).state
    early = len(substeps)
    state = model.advance(state, 5, 25).state
    substeps.clear()
    state = model.advance(state, 30, 5).state
    assert len(substeps) < early
    # The row's own swing holds a fifth of the energy, and impacts cannot take that.
    assert state.dissipated / sum(model.energies(state)) == pytest.approx(0.8, abs=0.01)


def test_drag_takes_its_share_of_a_small_swing():
    outcome = run(10, balls=1, angle_deg=1, drag=0.2)
    assert 1 - outcome.state.dissipated / outcome.initial_energy == pytest.approx(
        math.exp(-2), rel=0.02
    )
    assert ledger_error(outcome) < 1e-8


def test_a_graze_inside_a_tick_is_not_missed():
    # Two balls swing towards each other and turn round 0.1 µm too late, in the middle of a tick.
    gap, model = 0.002, cradle(balls=2, gap=0.002, **LOSSLESS)
    amplitude, omega = math.asin((gap + 1e-7) / 0.3), math.sqrt(9.81 / 0.15)
    angle, rate = math.cos(omega * TICK / 2), omega * math.sin(omega * TICK / 2)
    state = CradleState(
        (amplitude * angle, -amplitude * angle), (amplitude * rate, -amplitude * rate)
    )
    assert not model.pressed(state)
    step = model.advance(state, 0, TICK)
    assert not model.pressed(step.state)
    assert len(step.events) == 1


@pytest.mark.parametrize("cut", [1e-7, 20e-6, 47e-6, 101e-6, 180e-6])
def test_a_step_may_end_anywhere_in_an_impact(cut):
    model = cradle()
    whole = model.advance(model.start(), 0, 0.25)
    time = whole.events[0].time + cut
    first = model.advance(model.start(), 0, time)
    second = model.advance(first.state, time, 0.25 - time)
    assert second.state.angles == pytest.approx(whole.state.angles, abs=1e-7)
    events = sorted([*first.events, *second.events], key=lambda event: event.pair)
    for found, expected in zip(events, whole.events, strict=True):
        assert found.end == pytest.approx(expected.end, abs=1e-9)
        assert found.peak_force == pytest.approx(expected.peak_force, rel=1e-4)
        assert found.impulse == pytest.approx(expected.impulse, rel=1e-5)
    assert len(second.state.impact.contacts) == 4
    assert second.state.impact.before == pytest.approx(whole.state.impact.before, abs=1e-6)


def test_the_record_shows_the_inside_of_a_tick_and_closes_the_books():
    model = cradle()
    state = model.advance(model.start(), 0, 23 * TICK).state
    step = model.advance(state, 23 * TICK, TICK)
    onset = step.events[0].time - 23 * TICK
    for offset in [0.001, *(onset + n * 17e-6 for n in range(15)), 0.008]:
        shown, solved = step.record(offset), model.advance(state, 23 * TICK, offset).state
        assert shown.rates == pytest.approx(solved.rates, abs=1e-5)
        assert sum(model.energies(shown)) == pytest.approx(sum(model.energies(state)), rel=1e-5)
    assert step.record(0) is state
    assert step.record(TICK) is step.state
    (start, before), (end, after) = step.knots
    assert (start, end) == (step.state.impact.start, step.state.impact.end)
    assert min(before.rates[0], after.rates[4]) > 3.5


def test_a_heavy_tick_yields_often(substeps):
    model = cradle(balls=30)
    state = model.advance(model.start(), 0, 23 * TICK).state
    done = [sum(substeps) for _ in model.advance_in_parts(state, 0, TICK)]
    assert sum(substeps) > 1000
    assert max(b - a for a, b in zip([0, *done], [*done, sum(substeps)], strict=True)) < 40


@pytest.mark.parametrize("seed", range(20))
def test_any_row_closes_its_books(seed):
    rng = random.Random(seed)
    balls = rng.randint(2, 6)
    lifted = rng.randint(1, balls - 1)
    model = cradle(
        balls=balls,
        lifted=lifted,
        lifted_right=rng.randint(0, balls - lifted),
        angle_deg=rng.choice([0.01, 10, 80]),
        length=rng.choice([0.05, 0.15, 1]),
        restitution=rng.choice([0.3, 0.9, 1]),
        exact_restitution=rng.random() < 0.5,
        drag=rng.choice([0, 2]),
        gap=rng.choice([0, 1e-6, 0.005]),
        radius=[rng.uniform(0.008, 0.025) for _ in range(balls)],
        material=rng.choices(list(MATERIALS), k=balls),
    )
    state = model.start()
    energy = sum(model.energies(state))
    for tick in range(90):
        before, state = state, model.advance(state, tick * TICK, TICK).state
        assert state.dissipated >= before.dissipated
        assert sum(model.energies(state)) == pytest.approx(energy, rel=1e-5)


@pytest.mark.parametrize("overlap", [-1e-6, 1e-5])
def test_two_balls_are_stepped_as_any_group_is(overlap):
    row = cradle(radius=[0.01, 0.02, 0.015, 0.01, 0.01]).row
    bodies = [(0.2 + overlap / 0.15, 3.0), (0.2, -1.0)]
    found, expected = (
        group.step(bodies, group.slope(bodies), 5e-6)
        for group in (GroupOfTwo(row, 1), Group(row, [1]))
    )
    assert flat(found) == pytest.approx(flat(expected), rel=1e-9)


def flat(nested):
    return [nested] if isinstance(nested, float) else [x for part in nested for x in flat(part)]
