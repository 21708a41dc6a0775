import math

import pytest

from physics.errors import InputError
from physics.models.cradle import solver
from physics.models.cradle.laws import damping_for, true_restitution
from tests.models.cradle.cradles import (
    MASS,
    PLAIN,
    cradle,
    ledger_error,
    restitution_at,
    run,
    striking_at,
)

SPRING = 2e7  # N/m


def kuwabara_kono(viscosity):
    return lambda overlap, rate, pair: (
        pair.stiffness * overlap**0.5 * (overlap + 1.5 * viscosity * rate)
    )


@pytest.mark.parametrize(
    ("nominal", "true"), [(1, 1), (0.95, 0.9524), (0.8, 0.8329), (0.5, 0.6630)]
)
def test_the_true_restitution_is_what_the_balls_do(nominal, true):
    predicted = true_restitution(damping_for(nominal, exact=False))
    assert predicted == pytest.approx(true, abs=5e-5)
    assert restitution_at(0.5, restitution=nominal, **PLAIN) == pytest.approx(predicted, abs=1e-6)


@pytest.mark.parametrize("wanted", [0.3, 0.7, 0.9999, 0.99995, 1 - 1e-12, 1])
def test_exact_restitution_gives_what_was_asked_for(wanted):
    assert true_restitution(damping_for(wanted, exact=True)) == pytest.approx(wanted, abs=1e-10)
    measured = restitution_at(0.5, restitution=wanted)
    assert measured == pytest.approx(wanted, abs=1e-6)


def test_a_faster_impact_loses_more():
    assert restitution_at(1.5, **PLAIN) == pytest.approx(true_restitution(0.075 * 3), abs=1e-6)


def test_a_linear_spring_lasts_half_its_period_at_any_speed():
    for speed in (0.01, 1):
        outcome = run(0.25, balls=2, contact_law=lambda d, *_: SPRING * d, **striking_at(speed))
        (contact,), omega = outcome.events, math.sqrt(SPRING / (MASS / 2))
        assert contact.duration == pytest.approx(math.pi / omega, rel=1e-5)
        assert contact.peak_overlap == pytest.approx(speed / omega, rel=1e-5)
        assert outcome.state.dissipated == 0


def test_a_spring_and_dashpot_give_the_closed_form_and_book_the_loss():
    zeta = 0.2

    def law(overlap, rate, pair):
        return SPRING * overlap + 2 * zeta * math.sqrt(SPRING * pair.mass) * rate

    expected = math.exp(-math.pi * zeta / math.sqrt(1 - zeta**2))
    assert restitution_at(0.5, contact_law=law) == pytest.approx(expected, abs=1e-5)
    outcome = run(0.25, balls=2, contact_law=law, **striking_at(0.5))
    assert outcome.state.dissipated == pytest.approx(MASS / 16 * (1 - expected**2), rel=1e-4)
    assert ledger_error(run(2, contact_law=law)) < 1e-5


def test_kuwabara_kono_follows_its_series():
    # ε = 1 - C x + (3/5) C² x² - …, with x = (3/2) A (k/m*)^(2/5) v^(1/5) and C = 1.15344.
    viscosity, speed, pair = 1e-7, 0.5, cradle().row.pairs[0]
    loss = 1.15344 * 1.5 * viscosity * (pair.stiffness / pair.mass) ** 0.4 * speed**0.2
    measured = restitution_at(speed, contact_law=kuwabara_kono(viscosity))
    assert measured == pytest.approx(1 - loss + 0.6 * loss**2, abs=1e-6)
    assert ledger_error(run(2, contact_law=kuwabara_kono(2e-6))) < 1e-5


def test_the_built_in_law_written_by_hand_moves_the_row_alike():
    def law(overlap, rate, pair):
        return max(0, pair.stiffness * overlap**1.5 * (1 + 0.15 * rate))

    own, built_in = run(1, contact_law=law).state, run(1, **PLAIN).state
    assert own.angles == pytest.approx(built_in.angles, abs=1e-6)
    assert own.dissipated == pytest.approx(built_in.dissipated, rel=1e-5)


def test_a_user_s_law_stores_energy_in_mid_contact():
    model = cradle(balls=2, drag=0, contact_law=lambda overlap, *_: SPRING * overlap)
    (contact,) = model.advance(model.start(), 0, 0.25).events
    middle = model.advance(model.start(), 0, contact.time + contact.duration / 2).state
    kinetic, potential, _ = model.energies(middle)
    assert (kinetic, potential) == pytest.approx([sum(model.energies(model.start())) / 2] * 2)


def test_the_law_is_told_about_its_pair():
    seen = {}
    cradle(
        balls=3,
        radius=[0.01, 0.01, 0.03],
        contact_law=lambda d, v, p: seen.update({p.index: p}) or 0,
    )
    assert seen[1].radius == pytest.approx(0.0075)
    assert seen[1].mass == pytest.approx(4 / 3 * math.pi * 1e-6 * 7850 * 27 / 28)
    assert seen[0].stiffness == pytest.approx(4 / 3 * 200e9 / 1.82 * math.sqrt(0.005))


@pytest.mark.parametrize("bad", [None, "3", math.nan, math.inf, 1j, (1, 2), True])
def test_a_bad_return_is_refused_at_once(bad):
    with pytest.raises(InputError, match="contact_law must return a finite force") as refusal:
        cradle(contact_law=lambda *_: bad)
    assert refusal.value.parameter == "contact_law"


def test_a_law_that_goes_bad_later_says_where():
    with pytest.raises(InputError, match=r"not nan \(at overlap"):
        run(1, contact_law=lambda overlap, *_: SPRING * overlap if overlap < 5e-6 else math.nan)


def test_a_function_of_the_wrong_shape_is_refused_by_name():
    with pytest.raises(InputError, match=r"contact_law must take \(overlap, rate, pair\)"):
        cradle(contact_law=lambda overlap: overlap)


def test_a_law_too_stiff_to_follow_is_an_error_and_not_a_hang():
    with pytest.raises(InputError, match="too stiff"):
        run(1, contact_law=lambda overlap, *_: 1e40 * overlap)


def test_a_law_that_chatters_is_an_error_and_not_a_hang(monkeypatch):
    monkeypatch.setattr(solver, "MOST_STEPS", 2000)
    with pytest.raises(InputError, match="too abrupt"):
        run(1, contact_law=lambda overlap, rate, _: SPRING * overlap + math.copysign(500, rate))
