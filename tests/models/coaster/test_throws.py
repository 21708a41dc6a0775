import math

import numpy as np
import pytest

import physics
from physics.setups.setup import Setup

G = 9.8
LEVEL = {"track": "0", "x_min": -20, "x_max": 20, "x": 0}
REAL = {"inertia": 0.4, "friction_law": "coulomb"}


def preset(name, seconds):
    return physics.simulate("coaster", seconds, **Setup.from_preset("coaster", name).params.saved())


@pytest.mark.parametrize(
    ("speed", "degrees", "y"), [(7, 30, 0), (-7, 60, 0), (5, -20, 2), (4, 90, 0)]
)
def test_a_throw_lands_where_its_parabola_does(speed, degrees, y):
    landing = physics.simulate("coaster", 2, **LEVEL, y=y, speed=speed, launch_deg=degrees).events[
        0
    ]
    up = abs(speed) * math.sin(math.radians(degrees))
    time = (up + math.sqrt(up**2 + 2 * G * y)) / G
    across = speed * math.cos(math.radians(degrees)) * time
    assert (landing.time, landing.x) == pytest.approx((time, across), abs=1e-10)


def test_a_throw_into_the_track_bounces_at_once():
    run = physics.simulate("coaster", 0.1, **LEVEL, y=0, speed=2, launch_deg=-90, restitution=0.5)
    assert run["vy"][-1] == pytest.approx(1 - G * 0.1)


def test_the_projectile_lands_five_metres_away_and_stays():
    assert preset("projectile", 2)["x"][-1] == pytest.approx(5)


def test_backspin_brings_the_ball_back():
    run = preset("backspin", 1.2)
    assert run["vx"][-1] == pytest.approx((5 * math.cos(math.radians(70)) - 0.4 * 8) / 1.4)
    assert run["vx"][0] > 0 > run["vx"][-1]
    assert abs(run["energy_error"]).max() < 1e-12


@pytest.mark.parametrize("way", [1, -1])
@pytest.mark.parametrize("spin", [0, -10, 5])
def test_a_ball_that_starts_slipping_grips_when_theory_says(way, spin):
    start = {**LEVEL, "speed": 2 * way, "spin_speed": spin}
    run = physics.simulate("coaster", 1, **start, **REAL, friction=0.5)
    (grip,) = run.events
    assert grip.time == pytest.approx(abs(2 - spin) / (0.5 * G * (1 + 1 / 0.4)))
    assert run["vx"][-1] == pytest.approx(way * (2 + 0.4 * spin) / 1.4)
    assert physics.simulate("coaster", 0, **start, inertia=0.4)["vx"] == pytest.approx(
        run["vx"][-1]
    )


def test_a_sliding_ball_has_no_spin():
    assert physics.simulate("coaster", 1, **LEVEL, speed=2, spin_speed=-5)["vx"][-1] == 2


@pytest.mark.parametrize(
    "values",
    [
        {"track": "loop", "x": -3},
        {"track": "loop", "x": -3, "inertia": 0.4, "damping": 0.2},
        {"track": "x^2/4", "friction": 0.15, "spring_stiffness": 1},
        {"track": "x^2/4", **REAL, "friction": 0.05},
        {**LEVEL, "y": 20, "speed": 3, "launch_deg": 20, "damping": 0.3},
    ],
)
def test_the_acceleration_is_the_slope_of_the_velocity(values):
    run = physics.simulate("coaster", 1.20002, start=1.2, dt=1e-5, **values)
    for axis in "xy":
        assert run[f"a{axis}"][1] == pytest.approx(np.gradient(run[f"v{axis}"], 1e-5)[1], abs=1e-5)


def test_a_resting_ball_has_no_acceleration():
    run = physics.simulate("coaster", 0.1, track="x/10", x=0, friction=0.5)
    assert abs(run["ax"]).max() + abs(run["ay"]).max() < 1e-12


def test_the_bouncing_balls_acceleration_follows_its_fall_through_air():
    run = physics.simulate("ball", 2, air_drag=0.5, restitution=0)
    assert run["ay"][60] == pytest.approx(-9.81 / math.cosh(math.sqrt(9.81 * 0.5) * 0.5) ** 2)
    assert run["ay"][-1] == 0
