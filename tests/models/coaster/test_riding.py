"""Riding and take-off, against closed forms."""

import math

import numpy as np
import pytest

from tests.models.coaster.runs import HUMP, G, assert_books_close, coaster, kinds

BODIES = pytest.mark.parametrize("beta", [0, 0.4, 2 / 3, 1])


@BODIES
@pytest.mark.parametrize("x", [0.01, -0.5, 1.2])
def test_the_ball_leaves_the_dome_at_its_share_of_the_height(beta, x):
    event = coaster(5, track="dome", x=x, inertia=beta).events[0]
    assert event.kind == "takeoff"
    assert event.y == pytest.approx(2 * math.sqrt(4 - x * x) / (3 + beta), abs=1e-9)


@BODIES
@pytest.mark.parametrize("speed", [6.5, -7.4])
def test_the_ball_leaves_the_circle_where_the_push_is_zero(beta, speed):
    run = coaster(2, track="circle", x=0, speed=speed, inertia=beta)
    assert run.events[0].y == pytest.approx(((1 + beta) * speed**2 / G - 4) / (3 + beta), abs=1e-9)
    assert run.events[0].x * speed > 0
    assert run["normal_force"][0] == pytest.approx(0.5 * (G + speed**2 / 2))


@BODIES
def test_the_loop_is_cleared_from_exactly_the_least_height(beta):
    least = (5 + beta) / 2
    cleared = coaster(4, track="loop", x=-least, inertia=beta)
    assert cleared["y"][0] == pytest.approx(least)
    assert cleared["x"].max() > 4
    assert not cleared.events
    short = coaster(4, track="loop", x=-least + 1e-6, inertia=beta).events[0]
    assert short.kind == "takeoff"
    assert short.y == pytest.approx(2 - 2e-6 / (3 + beta), abs=1e-8)


@pytest.mark.parametrize("x", [-0.1, 1.5, -2.8, -0.9 * math.pi])
def test_motion_on_the_cycloid_is_harmonic_from_any_height(x):
    run = coaster(4, track="cycloid", x=x)
    share = np.cos(run["time"] * math.sqrt(G / (4 * 0.9))) ** 2
    # From the very tip, the straight end of the cusp costs a little accuracy.
    np.testing.assert_allclose(run["y"], run["y"][0] * share, atol=1e-6 if x < -2.82 else 1e-9)
    assert not run.events


def test_the_hump_typed_as_a_formula_is_the_hump():
    typed, named = coaster(5, track=HUMP), coaster(5)
    assert kinds(typed) == kinds(named)
    for column in "x", "y":
        np.testing.assert_allclose(typed[column], named[column], atol=1e-8)


def test_a_riding_ball_keeps_to_its_strand_at_a_crossing():
    run = coaster(2, track="eight")
    assert not run.events
    assert run["x"].max() > 0.1
    assert (run["x"] * run["y"]).min() > -1e-12


def test_the_push_is_zero_on_a_vertical_side_and_the_ball_stays_on():
    run = coaster(2, track="oval", x=0, speed=7)
    upright = run["y"] > 1.5
    assert upright.any()
    assert not run.events
    np.testing.assert_allclose(run["normal_force"][upright], 0, atol=1e-12)


@BODIES
def test_rolling_slows_the_descent_of_a_slope_and_ignores_friction(beta):
    run = coaster(1, track="-3x/4", x=-2, inertia=beta, friction=0.3 if beta else 0)
    np.testing.assert_allclose(run["speed"], 0.6 * G / (1 + beta) * run["time"], atol=1e-11)
    np.testing.assert_allclose(run["spin_energy"], run["kinetic"] * beta / (1 + beta))


def test_friction_holds_a_ball_only_on_a_slope_below_its_coefficient():
    held = coaster(1, track="x/2", x=0, friction=0.5001)
    assert not held["speed"].any()
    sliding = coaster(1, track="x/2", x=0, friction=0.49)
    assert sliding["speed"][-1] == pytest.approx(G * 0.01 / math.hypot(1, 0.5), rel=1e-9)


def test_friction_grows_with_the_push_of_a_curve():
    # Without gravity  dv/dt = -μ v²/R.
    run = coaster(3, track="circle", x=0, speed=9, gravity=0, friction=0.3)
    np.testing.assert_allclose(run["speed"], 9 / (1 + 0.3 * 9 / 2 * run["time"]), rtol=1e-9)
    assert_books_close(run)


def test_friction_stops_the_ball_for_good_where_it_can_be_held():
    run = coaster(20, track="x^2/4", friction=0.15)
    assert not run["speed"][-120:].any()
    assert 0 < abs(run["x"][-1]) / 2 <= 0.15
    assert np.diff(run["dissipated"]).min() >= 0
    assert_books_close(run)


def test_a_spring_and_damping_on_a_level_track_make_a_damped_oscillator():
    spring = {"spring_stiffness": 8, "spring_length": 0, "anchor_x": 0, "anchor_y": -1}
    run = coaster(4, track="0", x=2, damping=0.4, **spring)
    time, decay = run["time"], 0.4
    omega = math.sqrt(16 - decay**2)
    swing = np.cos(omega * time) + decay / omega * np.sin(omega * time)
    np.testing.assert_allclose(run["x"], 2 * np.exp(-decay * time) * swing, atol=1e-9)
    assert_books_close(run)


def test_many_short_pieces_give_the_motion_that_integration_gives():
    points = [(x, x * x / 4) for x in np.linspace(-3, 3, 500)]
    coasting = coaster(5, track=points)
    integrated = coaster(5, track=points, extra_force=lambda *_: (0, 0))
    np.testing.assert_allclose(coasting["x"], integrated["x"], atol=1e-9)
    np.testing.assert_allclose(coasting["x"], coaster(5, track="x^2/4")["x"], atol=1e-6)


def test_a_ball_past_an_open_end_flies_on_until_it_is_lost():
    run = coaster(2, track="0", x=2, speed=2)
    assert [(e.kind, round(e.time, 12), e.x) for e in run.events] == [("takeoff", 0.5, 3)]
    assert (run["x"][150], run["y"][150]) == pytest.approx((4.5, -G * 0.75**2 / 2))
    assert -3.1 < run["y"][-1] == run["y"][160] < -3
    assert run["energy"][-1] == pytest.approx(run["energy"][0])


def test_a_protruding_corner_is_a_take_off():
    event = coaster(1, track="-|x-1/3|", x=0, speed=4).events[0]
    assert event.kind == "takeoff"
    assert (event.x, event.y) == pytest.approx((1 / 3, 0), abs=1e-12)
