import math
from itertools import pairwise

import pytest

from physics.models.base import TICK
from physics.models.cradle import CradleState
from physics.scenes.cradle.teaching import PRESETS
from tests.models.cradle.cradles import cradle, run

PERIOD = 2 * math.pi * math.sqrt(0.15 / 9.81)  # s


def impacts_of(model, seconds):
    """Each impact once it is whole, and a function from time to state."""
    state, steps, impacts = model.start(), [], {}
    for tick in range(round(seconds / TICK)):
        steps.append(model.advance(state, tick * TICK, TICK))
        state = steps[-1].state
        if state.impact:
            impacts[state.impact.contacts[0]] = state.impact
    return list(impacts.values()), lambda time: steps[int(time / TICK)].record(time % TICK)


def test_the_latest_impact_is_the_clack_and_is_shared():
    model = cradle()
    clack = model.advance(model.start(), 0, 0.2).state
    assert [contact.pair for contact in clack.impact.contacts] == [0, 1, 2, 3]
    assert model.advance(clack, 0.2, 0.3).state.impact is clack.impact
    later = model.advance(clack, 0.2, 0.78)
    assert later.events[-1].peak_force < 100
    assert later.state.impact.start == pytest.approx(0.5917, abs=1e-4)
    assert later.state.impact.peak_force > 800


@pytest.mark.parametrize("gap", [1e-4, 0.005])
def test_an_impact_carries_on_across_gaps(gap):
    assert [c.pair for c in run(0.3, gap=gap).state.impact.contacts] == [0, 1, 2, 3]


def test_an_impact_may_outlast_a_quarter_period_while_it_reaches_new_balls():
    impact = run(0.6, balls=20, gap=0.005, angle_deg=20, restitution=1).state.impact
    assert impact.end - impact.start > PERIOD / 4
    assert [contact.pair for contact in impact.contacts] == list(range(19))


def test_a_long_contact_keeps_a_brief_one_that_ended_a_tick_earlier():
    materials = ["steel", "steel", "rubber", "steel", "steel"]
    impact = run(2.3, material=materials, exact_restitution=False).state.impact
    soft, brief, *_ = impact.contacts
    assert (soft.pair, brief.pair) == (2, 3)
    assert soft.time < brief.end < 260 * TICK < soft.end


def test_the_end_balls_leave_by_turns():
    _, state_at = impacts_of(cradle(), 20)
    for clack in range(50):
        # By then the ball that left is near the top of its swing.
        impact = state_at(0.39 + 0.3905 * clack).impact
        speeds = list(map(abs, impact.after))
        assert speeds.index(max(speeds)) == (0 if clack % 2 else 4), clack


@pytest.mark.parametrize("preset", PRESETS, ids=lambda preset: preset.title)
def test_every_impact_ends_with_the_speeds_that_the_balls_keep(preset):
    model = cradle(**preset.values)
    alone = cradle(balls=1, drag=model.params.drag, length=model.params.length)
    seconds = 3 if model.params.balls > 10 else 12
    wait = PERIOD / 12  # by then gravity has itself changed the speeds by about the tolerance
    impacts, state_at = impacts_of(model, seconds)

    def weighted(rates):
        """As the root of the energy, since the faintest touch sends a light ball flying."""
        return [rate * math.sqrt(mass) for rate, mass in zip(rates, model.row.masses, strict=True)]

    checked = 0
    for impact, following in pairwise(impacts):
        if following.start < impact.end + wait:
            assert following.strength > impact.strength / 2  # a touch gave way to the clack
            continue
        ended = state_at(impact.end)
        assert impact.after == pytest.approx(ended.rates, abs=1e-6)
        free = [
            alone.advance(CradleState((angle,), (rate,)), 0, wait).state.rates[0]
            for angle, rate in zip(ended.angles, impact.after, strict=True)
        ]
        fastest = max(map(abs, weighted(impact.before) + weighted(impact.after)))
        real = state_at(impact.end + wait).rates
        assert weighted(real) == pytest.approx(weighted(free), abs=0.15 * fastest)
        # Nor did it wait for the top of the swing.
        assert max(map(abs, weighted(impact.after))) > fastest / 3
        checked += 1
    assert checked >= 2 * seconds / PERIOD - 3
