"""Releases, and how they follow the track."""

import pytest

from physics.models.coaster import CoasterParams
from tests.models.coaster.runs import coaster


def test_x_alone_starts_on_the_lowest_point_with_that_x():
    run = coaster(0, track="circle", x=1.2, speed=-1)
    assert (run["y"][0], run["vx"][0], run["on_track"][0]) == pytest.approx((-1.6, -0.8, 1))


def test_potential_energy_is_zero_at_the_lowest_point():
    assert coaster(0, x=3.5**0.5)["potential"][0] == pytest.approx(0, abs=1e-12)


def test_a_release_exactly_on_the_track_rides_it():
    run = coaster(0.2, track="circle", x=1.2, y=1.6)
    assert run["on_track"].all()
    assert run["x"][-1] > 1.2


@pytest.mark.parametrize("x", [-2, 2])
def test_a_release_on_the_side_of_the_circle_is_inside_it(x):
    run = coaster(3, track="circle", x=x)
    assert not run.events
    assert run["y"].min() == pytest.approx(-2, abs=1e-3)


def test_the_speed_is_towards_plus_x_whichever_way_the_points_run():
    assert coaster(0, track=[(3, 0), (-3, 0)], speed=2)["vx"][0] == 2


@pytest.mark.parametrize(("track", "x"), [("circle", -2.9), ("hump", 3.1), ("jump", 3)])
def test_a_named_x_that_is_off_the_track_is_refused(track, x):
    with pytest.raises(ValueError, match="x must lie over the track, from"):
        coaster(1, track=track, x=x)


def test_an_unnamed_release_moves_onto_the_track():
    assert CoasterParams.from_values({"track": "circle", "speed": 3}).speed == 3
    assert CoasterParams.from_values({"track": "x", "x_min": 10, "x_max": 16}).x == 15.9
    assert CoasterParams.from_values({"track": [(10, 1), (16, 0)]}).x == 10.1
    assert coaster(0, track=[(1, 1), (1, 0)])["x"][0] == 1


def test_a_formula_needs_a_span():
    with pytest.raises(ValueError, match="x_max must be at least"):
        coaster(1, track="x", x_min=1, x_max=1)
