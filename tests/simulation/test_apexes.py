"""Apexes, against closed forms."""

import math
from itertools import islice, pairwise

import pytest

from physics.setups.setup import Setup
from physics.simulation.apexes import apexes_between
from physics.simulation.timeline import Simulation

G = 9.81


def apexes(scene, seconds, body=0, **values):
    now = Simulation(Setup.from_values(scene, values).model()).now
    moments = [now, *islice(now.onwards(), round(120 * seconds))]
    return [apex for pair in pairwise(moments) for apex in apexes_between(*pair, body)]


def test_each_rebound_is_e_squared_of_the_last_even_within_one_tick():
    found = apexes("ball", 4, rest_speed=0.005)
    assert len(found) == 17  # impacts faster than the rest speed: 0.65ⁿ · 6.26 > 0.005
    fall = time = math.sqrt(2 * 2 / G)
    for n, apex in enumerate(found, 1):
        assert apex.time == pytest.approx(time + 0.65**n * fall, abs=1e-12)
        assert apex.y == pytest.approx(2 * 0.65 ** (2 * n), abs=1e-14)
        time += 2 * 0.65**n * fall


def test_a_rebound_in_air():
    k = 0.125
    speed = 0.65 * math.sqrt(G / k * (1 - math.exp(-2 * k * 2)))
    apex = apexes("ball", 1.2, air_drag=k)[0]
    assert apex.y == pytest.approx(math.log1p(k * speed**2 / G) / (2 * k), abs=1e-13)


def test_a_pendulum_turns_after_half_its_period():
    apex = apexes("cradle", 1, balls=1, angle_deg=60, length=0.2, drag=0)[0]
    a, b = 1, math.cos(math.radians(30))
    for _ in range(6):
        a, b = (a + b) / 2, math.sqrt(a * b)
    assert apex.time == pytest.approx(math.pi * math.sqrt(0.2 / G) / a, abs=1e-10)
    assert (apex.x, apex.y) == pytest.approx((0.2 * math.sin(math.pi / 3), 0.1), abs=1e-10)


def test_a_coaster_climbs_to_its_release_height_and_a_level_track_has_no_apex():
    lossless = {"damping": 0, "friction": 0}
    apex = apexes("coaster", 2.5, track="x^2/4", x=-2, **lossless)[0]
    assert (apex.x, apex.y) == pytest.approx((2, 1), abs=1e-8)
    assert not apexes("coaster", 1, track="0*x", x=-2, speed=1, **lossless)
