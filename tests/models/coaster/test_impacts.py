"""Flight and impacts, against closed forms and independently solved cases."""

import math

import numpy as np
import pytest

from physics.models.base import TICK
from physics.models.coaster import Coaster, CoasterParams
from physics.models.tracks.builtin import BUILT_IN
from tests.models.coaster.runs import G, assert_books_close, coaster, kinds

SOLVED = [
    ({}, 0, ("takeoff", 1.1254159608077847, -0.9197610258996992)),
    ({}, 5, ("impact", 3.514789397652996, 2.4961111700820693)),
    ({"restitution": 0}, 3, ("attach", 3.9441938586040255, -2.4851491023535006)),
    ({"x": -1.2, "y": 5}, 5, ("impact", 2.766427992032693, -0.39592842932420386)),
    ({"spring_stiffness": 2, "damping": 0.05}, 0, ("takeoff", 0, -2.9)),
    ({"spring_stiffness": 2, "damping": 0.05}, 5, ("impact", 3.5429250343380776, 1.48292074573370)),
]


@pytest.mark.parametrize(("values", "index", "expected"), SOLVED)
def test_events_on_the_hump_match_an_independent_solution(values, index, expected):
    event = coaster(4, **values).events[index]
    assert (event.kind, event.time, event.x) == pytest.approx(expected, abs=1e-8)


def test_the_ledger_closes_over_a_minute_of_lossless_bouncing():
    run = coaster(60, restitution=1, stickiness=0)
    assert kinds(run).count("impact") > 50
    assert not run["dissipated"].any()
    assert_books_close(run, 1e-10)


@pytest.mark.parametrize("beta", [0, 0.4, 1])
def test_an_impact_keeps_the_velocity_along_the_track_unless_it_grips(beta):
    run = coaster(0.5, track="0", x=-2, y=G / 2 * 0.31**2, speed=3, restitution=0.5, inertia=beta)
    (event,) = run.events
    along, out = 3 / (1 + beta), 0.5 * G * 0.31
    assert (event.time, event.speed_out) == pytest.approx((0.31, math.hypot(along, out)))
    assert event.impulse == pytest.approx(0.5 * math.hypot(3 - along, 3 * out))
    assert run["spin_energy"][-1] == pytest.approx(0.25 * beta * along**2)
    assert_books_close(run, 1e-12)


def test_spin_is_kept_in_flight_and_counts_in_the_next_impact():
    run = coaster(2, track="circle", x=0, speed=7, inertia=0.4, restitution=0)
    leave, land = run.events[:2]
    flying = (run["time"] > leave.time) & (run["time"] < land.time)
    np.testing.assert_allclose(run["spin_energy"][flying], 0.1 * leave.speed_out**2)
    start, end = complex(leave.x, leave.y), complex(land.x, land.y)
    velocity = leave.speed_out * 1j * start / 2 - 1j * G * (land.time - leave.time)
    along = (velocity / (1j * end / 2)).real
    assert land.speed_out == pytest.approx(abs(along + 0.4 * leave.speed_out) / 1.4)


@pytest.mark.parametrize(("stickiness", "kind"), [(0.59, "impact"), (0.61, "attach")])
def test_stickiness_is_the_share_of_the_rebound_that_is_across_the_track(stickiness, kind):
    drop = {"track": "0", "x": -2, "y": 6**2 / (2 * G), "speed": 4, "restitution": 0.5}
    assert kinds(coaster(0.7, stickiness=stickiness, **drop)) == [kind]


def test_the_underside_of_a_track_is_as_solid_as_the_top():
    run = coaster(1, track="x", x=2, y=0, speed=-4, gravity=0, restitution=1)
    assert [(e.kind, round(e.x, 12), round(e.y, 12)) for e in run.events] == [("impact", 0, 0)]
    assert (run["vx"][-1], run["vy"][-1]) == pytest.approx((0, -4), abs=1e-12)


def test_a_fast_ball_hits_the_first_of_many_thin_strands():
    event = coaster(0.1, track="sin(40x)", x=-4, y=0, speed=50, gravity=0).events[0]
    assert event.x == pytest.approx(-38 * math.pi / 40, abs=1e-12)


@pytest.mark.parametrize("track", ["eight", "circle", "cardioid", "oval"])
@pytest.mark.parametrize("y", [0.3, 1.1, 5])
def test_a_ball_dropped_exactly_onto_a_joint_or_a_crossing_does_not_slip_through(track, y):
    model = Coaster(CoasterParams.from_values({"track": track}))
    heights = [model.track.point(place).imag for place in model.track.places_at(0)]
    event = coaster(1.5, track=track, x=0, y=y).events[0]
    assert event.y == pytest.approx(max(height for height in heights if height < y), abs=1e-5)


@pytest.mark.parametrize("track", BUILT_IN)
def test_every_track_runs_from_its_own_release_and_takes_a_dropped_ball_back(track):
    assert_books_close(coaster(3, track=track))
    x, y = {"dome": (0.1, 2.1), "oval": (0.9, 3), "circle": (1, 1), "jump": (-1, 2)}.get(
        track, (-1.2, 0.6 if track in ("eight", "cardioid") else 2.5)
    )
    run = coaster(5, track=track, x=x, y=y, restitution=0.4)
    assert kinds(run)[0] == "impact"
    assert "attach" in kinds(run)
    assert_books_close(run)


def test_the_jump_is_cleared_and_landed():
    run = coaster(2.6, track="jump")
    assert kinds(run) == ["takeoff", "attach"]
    assert run.events[1].x > 5
    assert run["dissipated"][-1] < 0.01 * run["energy"][0]


@pytest.mark.parametrize(("slope", "kind"), [(0.05, "attach"), (1, "impact")])
def test_a_hollow_corner_is_an_impact(slope, kind):
    run = coaster(0.3, track=f"max(0; {slope}x)", x=-1, speed=4)
    (event,) = run.events
    along, across = 4 / math.hypot(1, slope), 4 * slope / math.hypot(1, slope)
    assert (event.kind, event.time) == (kind, pytest.approx(0.25))
    assert event.speed_out == pytest.approx(math.hypot(along, 0.8 * across * (kind == "impact")))


def test_a_ball_bounces_out_of_a_shallow_corner_once():
    run = coaster(0.26, track="max(0; x/10)", x=-1, speed=4, stickiness=0)
    assert kinds(run) == ["impact"]


def test_an_elastic_ball_comes_back_out_of_a_sharp_wedge():
    run = coaster(2, track="20|x|", x=0, y=1, restitution=1, stickiness=0)
    assert run["y"][120:].max() > 0.5
    assert run["dissipated"][-1] == pytest.approx(0, abs=1e-12)


def test_bounces_end_even_with_no_stickiness_and_no_rest_speed():
    run = coaster(6, track="0", x=0, y=0.01, restitution=0.98, stickiness=0, rest_speed=0)
    assert kinds(run)[-1] == "attach"
    assert run.events[-1].time == pytest.approx(math.sqrt(0.02 / G) * 1.98 / 0.02, rel=1e-3)
    assert_books_close(run)


def test_knots_give_both_sides_of_an_impact():
    model = Coaster(CoasterParams.from_values({"track": "0", "x": 0, "y": 1e-4}))
    step = model.advance(model.start(), 2.0, TICK)
    (when, before), (also, after) = step.knots
    assert when == also == step.events[0].time == pytest.approx(2 + math.sqrt(2e-4 / G))
    assert after.velocity == pytest.approx(-0.8 * before.velocity)


def test_a_ball_that_rattles_too_fast_to_follow_is_stopped_and_the_loss_booked():
    ring = [
        (3e-4 * math.cos(n / 8 * math.tau), 3e-4 * math.sin(n / 8 * math.tau)) for n in range(8)
    ]
    model = Coaster(CoasterParams.from_values({"track": ring, "closed": 1, "x": 0, "speed": 50}))
    state = model.advance(model.start(), 0, 10 * TICK).state
    assert model.is_still(state)
    assert sum(model.energies(state)) == pytest.approx(sum(model.energies(model.start())))
