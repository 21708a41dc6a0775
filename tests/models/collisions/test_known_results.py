import cmath
import math

import pytest

from physics.models.base import TICK
from tests.models.collisions.balls import model_of, run, steps

OPEN_PLANE = {"space": "plane", "walls": False}


def row(count, first=0.5):
    return [first + 0.2 * ball for ball in range(count)]


@pytest.mark.parametrize(("ratio", "count"), [(1, 3), (100, 31), (10_000, 314)])
@pytest.mark.parametrize("light", [0.1, 0.5])  # touching the wall, all the impacts come at once
def test_the_impacts_count_the_digits_of_pi(ratio, count, light):
    values = {"mass": [0.01, 0.01 * ratio], "x": [light, 1], "vx": [0, -1], "width": 100}
    _, events = run(20, 1, **values, wall_restitution=1)
    assert len(events) == count


def test_a_touching_row_passes_the_blow_along_by_the_law_for_two():
    end, events = run(1, mass=[4, 2, 1], x=[0.2, 0.6, 0.8], vx=[1, 0, 0], walls=False)
    assert end.velocities == pytest.approx([1 / 3, 4 / 9, 16 / 9])
    assert [(event.bodies, event.time) for event in events] == [
        ((0, 1), pytest.approx(0.2)),
        ((1, 2), pytest.approx(0.2)),
    ]


def test_a_row_against_a_wall_returns_the_blow():
    end, _ = run(0.5, x=[*row(3, 0.1), 1], vx=[0, 0, 0, -1], wall_restitution=0.5)
    assert end.velocities == pytest.approx([0, 0, 0, 0.5])


def test_carts_that_stick_give_one_event_for_each_contact():
    end, events = run(1, x=[0, *row(29)], vx=[3] + [0] * 29, restitution=0, walls=False)
    assert set(end.velocities) == {end.velocities[0]}
    assert end.velocities[0] == pytest.approx(0.1)
    assert [event.impulse for event in events] == pytest.approx([0.1 * n for n in range(29, 0, -1)])


@pytest.mark.parametrize("e", [0, 0.05, 0.5])
@pytest.mark.parametrize("space", ["line", "plane"])
def test_a_heavy_ball_that_crushes_a_light_one_against_a_wall_stops(space, e):
    values = {"mass": [0.01, 100], "x": [0.3, 0.8], "vx": [0, -1]}
    end, _ = run(2, space=space, **values, restitution=e, wall_restitution=e)
    assert end.velocities == pytest.approx([0, 0], abs=2e-4 if space == "plane" else 0)


@pytest.mark.parametrize(("e", "collapses"), [(0.06, True), (0.2, False)])
def test_three_equal_carts_collapse_only_below_seven_less_four_root_three(e, collapses):
    end, _ = run(4, x=[0.5, 1, 1.3], vx=[1, 0, 0], restitution=e, walls=False)
    assert (end.velocities == pytest.approx([1 / 3] * 3, abs=1e-5)) is collapses


def test_nothing_sticks_without_loss():
    end, _ = run(1, x=[0.5, 0.7], vx=[1e-8, 0], walls=False)
    assert end.velocities == (0, 1e-8)


def test_an_impact_on_a_tick_is_counted_once_and_is_over_by_then():
    for ticks in range(1, 40):
        taken = list(steps(model_of(x=[0.5, 0.7 + ticks * TICK], vx=[1, 0]), 0.4))
        assert [count + 1 for count, step in enumerate(taken) if step.events] == [ticks]


@pytest.mark.parametrize(("e", "floor"), [(0, 0), (0.5, 0.5), (1, 0.5), (0.5, 1), (0, 1)])
@pytest.mark.parametrize("masses", [[1, 0.3, 0.1], [0.1, 1, 10]])
def test_a_stack_comes_to_rest(masses, e, floor):
    model = model_of(space="upright", mass=masses, y=row(3), restitution=e, wall_restitution=floor)
    *_, last = steps(model, 30, 1)
    assert model.is_still(last.state)
    assert last.state.now().places == pytest.approx([0.1j, 0.3j, 0.5j], abs=1e-8)
    assert last.state.dissipated == pytest.approx(sum(masses) * 9.81 * 0.4, rel=1e-7)


def test_a_ball_three_times_as_heavy_stays_on_the_floor():
    end, _ = run(0.5, space="upright", mass=[3, 1], y=row(2, 1.1), wall_restitution=1)
    assert (end.places[0], end.velocities[0]) == pytest.approx((0.1j, 0), abs=1e-12)
    assert end.places[1].imag + abs(end.velocities[1]) ** 2 / (2 * 9.81) == pytest.approx(0.3 + 4)


@pytest.mark.parametrize("e", [0, 0.6, 1])
def test_one_puck_strikes_two_at_once(e):
    end, _ = run(2, **OPEN_PLANE, x=[0, 1, 1], y=[1, 1.1, 0.9], vx=[1, 0, 0], restitution=e)
    struck = cmath.rect((1 + e) * math.sqrt(3) / 5, math.pi / 6)
    assert end.velocities == pytest.approx([1 - 2 * struck.real, struck, struck.conjugate()])


def test_contacts_that_repeat_each_other_share_the_impulse():
    ring = [cmath.rect(1, turn * math.pi / 3) for turn in range(6)]
    places, velocities = [0, *(0.2 * way for way in ring)], [0, *(-way for way in ring)]
    values = {"x": [p.real for p in places], "y": [p.imag for p in places]}
    values |= {"vx": [v.real for v in velocities], "vy": [v.imag for v in velocities]}
    end, events = run(0.1, **OPEN_PLANE, **values, restitution=0.5, friction=0.3)
    assert end.velocities == pytest.approx([0, *(0.5 * way for way in ring)])
    assert [event.impulse for event in events] == pytest.approx([0.75] * 12)


def test_a_tie_never_pulls():
    """The first blow alone moves the middle puck away from the third, which was closing on it."""
    third = cmath.rect(0.2, math.radians(100))
    values = {"x": [-0.2, 0, third.real], "y": [0, 0, third.imag]}
    end, events = run(0.1, **OPEN_PLANE, **values, vx=[1, 0, 0], vy=[0, 0, -0.01])
    assert end.velocities == pytest.approx([0, 1, -0.01j])
    assert [event.bodies for event in events] == [(0, 1)]


@pytest.mark.parametrize("friction", [0, 0.2])
def test_a_break_keeps_its_symmetry(friction):
    rack = [(row, side) for row in range(5) for side in range(-row, row + 1, 2)]
    x = [0.3, *(1.2 + row * 0.05 * math.sqrt(3) for row, _ in rack)]
    y = [0.6, *(0.6 + 0.05 * side for _, side in rack)]
    values = {"radius": 0.05, "vx": [3] + [0] * 15, "restitution": 0.95, "friction": friction}
    end, events = run(3, space="plane", x=x, y=y, **values)
    mirrors = [0, *(1 + rack.index((row, -side)) for row, side in rack)]
    assert len(events) > 40
    assert [end.places[ball].conjugate() + 1.2j for ball in mirrors] == pytest.approx(
        end.places, abs=1e-9
    )
    assert [-end.spins[ball] for ball in mirrors] == pytest.approx(end.spins, abs=1e-9)


def test_a_puck_comes_straight_back_out_of_a_corner():
    end, events = run(1, space="plane", x=[0.6], y=[0.6], vx=[-1], vy=[-1])
    assert end.velocities == pytest.approx([0.8 + 0.8j])
    assert [event.time for event in events] == pytest.approx([0.5, 0.5])


def test_a_puck_that_is_wedged_between_walls_slides_along_them():
    values = {"x": [0.5], "y": [0.1], "vx": [1], "vy": [1], "depth": 0.2, "wall_restitution": 1}
    end, _ = run(0.5, space="plane", **values)
    assert end.velocities == pytest.approx([1])


@pytest.mark.parametrize(("y", "hits"), [(1.2, 0), (1.2 - 1e-9, 1)])
def test_pucks_that_just_graze_pass_each_other(y, hits):
    _, events = run(2, **OPEN_PLANE, x=[0, 1], y=[1, y], vx=[1, 0])
    assert len(events) == hits


@pytest.mark.parametrize(("friction", "rub"), [(0.1, 0.18), (1, 2.3 / 3.5)])
def test_spin_against_a_wall_slips_or_grips(friction, rub):
    values = {"x": [1], "y": [0.6], "vx": [0.3], "vy": [-1], "spin": [20], "inertia": 0.4}
    end, _ = run(0.6, space="plane", **values, friction=friction)
    assert (*end.velocities, *end.spins) == pytest.approx((0.3 - rub + 0.8j, 20 - rub / 0.04))


def test_pucks_that_stick_turn_as_one_rigid_body():
    values = {"mass": [1, 3], "x": [0, 1], "y": [0, 0.12], "vx": [2, 0], "spin": [5, 0]}
    model = model_of(space="plane", stick=True, **values)
    *_, last = steps(model, 3)
    end, start = last.state.now(), model.start()
    spin = (0.005 * 5 + 0.75 * 2 * 0.12) / (0.005 + 0.015 + 0.75 * 0.2**2)
    assert end.spins == pytest.approx([spin, spin])
    apart = (0.16 + 0.12j) * cmath.exp(1j * spin * (3 - 0.42))
    assert end.places[1] - end.places[0] == pytest.approx(apart)
    assert end.velocities[1] - end.velocities[0] == pytest.approx(1j * spin * apart)
    assert model.momentum(last.state) == pytest.approx(model.momentum(start), abs=1e-13)
    assert sum(model.energies(last.state)) == pytest.approx(sum(model.energies(start)), abs=1e-13)


def test_a_change_of_gravity_takes_effect_from_where_the_ball_is():
    earth, moon = (model_of(space="upright", y=[5], gravity=g) for g in (10, 2))
    state = moon.adopt(earth.advance(earth.start(), 0, 0.5).state, earth)
    end = moon.advance(state, 0.5, 0.5).state
    assert end.now().places == pytest.approx([(3.75 - 2.5 - 0.25) * 1j])
    assert moon.outside_impulse(end).y == pytest.approx(-6)
