"""Inputs that are known to break simulations of this kind."""

import math

import numpy as np
import pytest

from tests.models.coaster.runs import G, assert_books_close, coaster, hump, kinds


def test_a_ball_dropped_onto_the_crest_bounces_until_it_attaches():
    run = coaster(10, x=0, y=5)
    assert set(kinds(run)[:-1]) == {"impact"}
    last = run.events[-1]
    assert (last.kind, last.x, last.y) == ("attach", 0, pytest.approx(3))
    assert run["on_track"][-1] == 1
    assert_books_close(run)


@pytest.mark.parametrize("excess", [1e-4, 1e-6])
@pytest.mark.parametrize("lead", [0.05, 0.0517, 0.3])
def test_passing_a_crest_just_above_the_take_off_speed_is_a_short_hop(excess, lead):
    def passing(share):
        at_crest = share**2 * G * 3 / 7  # v² = g/κ
        return coaster(0.4, x=-lead, speed=math.sqrt(at_crest + 2 * G * (3 - hump(lead))))

    run = passing(1 + excess)
    assert kinds(run) == ["takeoff", "attach"]
    assert -0.05 < run.events[0].x < 0 < run.events[1].x < 0.1
    assert (run["y"] - hump(run["x"])).min() > -1e-12
    assert run["on_track"][-1] == 1
    assert not passing(1 - excess).events


@pytest.mark.parametrize("x", [0, 1e-9, 0.05, -0.3])
@pytest.mark.parametrize("degrees", [20, 2, 120])
def test_a_ball_dropped_into_a_v_comes_to_rest(x, degrees):
    slope = 1 / math.tan(math.radians(degrees / 2))
    run = coaster(12, track=f"{slope}abs(x)", x=x, y=slope * abs(x) + 1, restitution=0.5)
    assert len(run.events) < 200
    assert (run["x"][-1], run["y"][-1], run["speed"][-1]) == pytest.approx((0, 0, 0), abs=1e-12)
    assert run["normal_force"][-1] == pytest.approx(0.5 * G)
    assert run["dissipated"][-1] == pytest.approx(run["energy"][0], rel=1e-9)


@pytest.mark.parametrize("x", [0, 1e-9, -1e-9])
@pytest.mark.parametrize("track", ["cardioid", "sqrt|x|", "x^2 - sqrt|x|", "|x|^(2/3)"])
def test_the_energy_never_rises_after_a_release_at_a_cusp(track, x):
    run = coaster(2, track=track, x=x)
    assert (run["energy"] - np.minimum.accumulate(run["energy"])).max() < 1e-9
    assert np.abs(run["energy_error"]).max() < 1e-9


@pytest.mark.parametrize("height", [1e-3, 1e-7, 1e-11])
@pytest.mark.parametrize("speed", [5, -5])
def test_a_landing_almost_along_the_track_keeps_its_direction(height, speed):
    run = coaster(0.4, track="x^2/50", x=0, y=height, speed=speed)
    assert kinds(run) == ["attach"]
    assert np.diff(run["dissipated"]).min() >= 0
    assert (run["vx"] / speed).min() > 0.95


@pytest.mark.parametrize(
    "values",
    [
        {"x": -2.9},
        {"x": -1.2, "y": 5, "speed": 1},
        {"x": -2.8, "speed": 3, "inertia": 0.4},
        {"x": -2.9, "friction": 0.1, "damping": 0.1, "spring_stiffness": 1, "anchor_x": 0.5},
    ],
)
def test_a_mirrored_run_on_the_hump_gives_mirrored_results(values):
    flipped = {name: -v if name in ("x", "speed", "anchor_x") else v for name, v in values.items()}
    run, mirror = coaster(4, **values), coaster(4, **flipped)
    assert kinds(run) == kinds(mirror)
    np.testing.assert_allclose(run["x"], -mirror["x"], atol=1e-8)
    np.testing.assert_allclose(run["y"], mirror["y"], atol=1e-8)


@pytest.mark.parametrize(
    "values",
    [
        {"x": -1.8, "y": 3.5},
        {"x": -1.8, "y": 6},
        {"x": -1.8 + 1e-7, "y": 6},
        {"track": "0", "x": -2, "speed": 4, "anchor_x": 0, "anchor_y": 0},
    ],
)
def test_the_ball_passes_through_the_anchor(values):
    run = coaster(2, spring_stiffness=2, **values)
    anchor = run.params["anchor_x"], run.params["anchor_y"]
    assert np.hypot(run["x"] - anchor[0], run["y"] - anchor[1]).min() < 0.05
    assert_books_close(run, 1e-8)
