"""The results that scenes declare, against closed forms."""

import math
import pickle

import pytest

import physics
from physics.models.cradle import CradleParams
from physics.scenes import SCENES, scene_type
from physics.simulation import trajectory

G = 9.81


def results(scene, **params):
    return physics.simulate(scene, 0, **params).results


@pytest.mark.parametrize("scene", SCENES)
def test_a_scene_s_declarations_name_what_exists(scene):
    found = scene_type(scene)
    declared, parameters = found.results, set(found.model_type.parameters().names())
    names = [spec.name for spec in declared.specs]
    assert list(results(scene)) == names
    assert not parameters.intersection(names)
    assert {name for spec in declared.specs for name in spec.restates} <= parameters
    assert declared.plots.keys() <= parameters
    assert {name for axes in declared.plots.values() for name in axes} <= {*parameters, *names}


def test_a_drop():
    e, height = 0.7, 1.5
    fall, speed = math.sqrt(2 * height / G), math.sqrt(2 * G * height)
    bounces = math.ceil(math.log(0.2 / speed) / math.log(e))  # landings above the rest speed
    assert results("ball", y=1.7, restitution=e) == pytest.approx(
        {
            "drop_height": height,
            "rebound_height": e**2 * height,
            "fall_time": fall,
            "impact_speed": speed,
            "rebound_speed": e * speed,
            "bounces": bounces,
            "settling_time": fall * (1 + 2 * e * (1 - e**bounces) / (1 - e)),
        },
        rel=1e-13,
    )


def test_what_a_ball_never_does_is_empty():
    lossless = results("ball", restitution=1)
    assert lossless["rebound_height"] == pytest.approx(2)
    assert lossless["settling_time"] is lossless["bounces"] is None
    floating = results("ball", gravity=0)
    assert [name for name, value in floating.items() if value is not None] == ["drop_height"]
    assert results("ball", restitution=0)["rebound_height"] == 0


def test_a_ball_that_chatters_for_ever_is_given_up():
    found = results("ball", y=0.200001, gravity=50, restitution=1 - 1e-12, rest_speed=0.001)
    assert found["rebound_height"] == pytest.approx(1e-6)
    assert found["settling_time"] is None


def test_an_impact_that_takes_too_much_effort_gives_nothing_rather_than_half(monkeypatch):
    monkeypatch.setattr(trajectory, "MOST_EFFORT", 3)
    assert set(results("cradle", balls=30, strike_speed=1).values()) == {None}


@pytest.mark.parametrize(("inertia", "least"), [(0, 2.5), (0.4, 2.7)])
def test_the_loop_is_cleared_from_the_least_height_and_no_lower(inertia, least):
    def cleared(height):
        return results("coaster", track="loop", height=height, inertia=inertia)["loop_cleared"]

    assert [cleared(height) for height in (0.8, least - 0.1, least, 4)] == [0, 0, 1, 1]


def test_over_the_loop_and_out_of_it():
    high = results("coaster", track="loop", height=3, gravity=G)
    assert high["bottom_speed"] == pytest.approx(math.sqrt(2 * G * 3), rel=1e-9)
    assert high["loop_speed"] == pytest.approx(math.sqrt(2 * G), rel=1e-9)
    assert high["loop_push"] == pytest.approx(0.5 * G, rel=1e-7)  # m g (2h/r - 5)
    assert high["takeoff_height"] is high["settling_time"] is None
    low = results("coaster", track="loop", height=2, gravity=G)
    assert low["takeoff_height"] == pytest.approx(5 / 3, rel=1e-8)  # (2h + r)/3
    assert low["takeoff_speed"] == pytest.approx(math.sqrt(2 * G / 3), rel=1e-8)
    assert low["loop_speed"] is low["loop_push"] is None


@pytest.mark.parametrize("speed", [-10.1, 10.1])
def test_a_circle_is_a_loop_either_way_round(speed):
    found = results("coaster", track="circle", x=0, speed=speed, gravity=10)
    assert found["loop_speed"] == pytest.approx(math.sqrt(speed**2 - 80), rel=1e-9)


def test_a_dome_has_a_take_off_and_no_loop():
    found = results("coaster", track="dome", x=0.1)
    assert found["takeoff_height"] == pytest.approx(2 / 3 * found["start_height"], rel=1e-8)
    assert found["loop_cleared"] is found["bottom_speed"] is found["landing_x"] is None


@pytest.mark.parametrize("x", [-2.5, -0.7])
def test_a_cycloid_has_one_time_to_the_bottom(x):
    found = results("coaster", track="cycloid", x=x, gravity=G)
    assert found["bottom_time"] == pytest.approx(math.pi * math.sqrt(0.9 / G), rel=1e-9)
    assert found["peak_height"] == pytest.approx(found["start_height"], rel=1e-9)


def test_friction_stops_a_slide():
    found = results("coaster", track="0*x", x=-2, speed=2, friction=0.1, gravity=G)
    assert found["settling_time"] == pytest.approx(2 / (0.1 * G), rel=1e-10)


def test_two_balls_meet_as_hertz_says():
    pair, speed = {"balls": 2, "restitution": 1, "drag": 0, "gravity": 0}, 0.5
    ball, _ = CradleParams.from_values(pair).spheres()
    young, poisson, density = ball.material
    mass = density * 4 / 3 * math.pi * ball.radius**3
    stiffness = 4 / 3 * young / (2 * (1 - poisson**2)) * math.sqrt(ball.radius / 2)
    overlap = (5 * mass / 2 * speed**2 / (4 * stiffness)) ** 0.4
    time = 0.8 * math.sqrt(math.pi) * math.gamma(0.4) / math.gamma(0.9) * overlap / speed
    found = results("cradle", strike_speed=speed, **pair)
    assert found.pop("exit_speed") == pytest.approx((0, speed), abs=1e-6)
    assert found == pytest.approx(
        {
            "impact_speed": speed,
            "contact_time": time,
            "peak_force": stiffness * overlap**1.5,
            "peak_overlap": overlap,
            "impact_duration": time,
            "balls_out": 1,
            "beyond_hertz": False,
            "last_exit_speed": speed,
        },
        rel=1e-4,
    )


@pytest.mark.parametrize("lifted", [1, 2, 3, 4])
def test_as_many_balls_fly_out_as_were_lifted(lifted):
    assert results("cradle", lifted=lifted)["balls_out"] == lifted


def test_a_cradle_with_no_impact_has_no_results():
    assert set(results("cradle", lifted=5).values()) == {None}


def test_results_do_not_depend_on_the_samples():
    late = physics.simulate("ball", 5, start=4, dt=0.3)
    assert late.results == results("ball")
    assert late.results["settling_time"] == late.events[-1].time


def test_a_run_with_a_user_s_force_has_its_results_and_can_be_pickled():
    run = physics.simulate("coaster", 0, track="dome", extra_force=lambda *_: (0, -4.9))
    doubled = results("coaster", track="dome", gravity=2 * 9.8)
    assert pickle.loads(pickle.dumps(run)).results == pytest.approx(doubled)
