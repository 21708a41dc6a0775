"""The coaster's rail, its supports, and the ball on it."""

import cmath
import math
from itertools import pairwise

import pytest

from physics.models.tracks.builtin import BUILT_IN
from physics.scenes.coaster.rail import RAIL, RAIL_WIDTH, parallel
from tests.driving import Page
from tests.scenes.test_coaster import shapes
from tests.scenes.test_coaster_picture import distance, points_of

TRACKS = [
    *({"track": name} for name in BUILT_IN),
    {"track": "abs(x)"},
    {"track": "x^2/4 + 0.3 sin 3x"},
    {"track": [[3, 3], [0, 0], [-3, 2]], "x": 2.5},
    {"track": [[-2, 0], [0, 2], [2, 0], [0, -2]], "closed": True, "x": 0.5},
]


def ball_of(page):
    (ball,) = shapes(page, kind="sphere")
    return ball


def lines(page, role):
    return [s for s in page.channels["scenery"] if (s["kind"], s.get("role")) == ("line", role)]


@pytest.mark.parametrize("values", TRACKS, ids=str)
def test_a_riding_ball_touches_the_rail_on_the_side_that_pushes_it(values):
    page = Page("coaster")
    page.send("set", values=values)
    radius = ball_of(page)["r"]
    rails = [
        s for s in lines(page, "rail") if s["width"] == pytest.approx(RAIL_WIDTH * radius, 1e-3)
    ]
    sides = [side for rail in rails for side in pairwise(points_of(rail))]
    checked = 0
    for _ in range(8):
        page.play(0.1)
        state = page.simulation.state
        if push := state.push:
            contact = state.position - RAIL * radius * push / abs(push)
            assert min(distance(contact, *side) for side in sides) < 0.05 * radius
            checked += 1
    assert checked


def test_no_support_stands_in_a_gap_and_each_reaches_the_same_ground():
    page = Page("coaster", track="jump")
    posts = [points_of(each) for each in lines(page, "trestle") if len(each["points"]) == 4]
    assert len({foot.imag for _, foot in posts}) == 1
    assert all(foot.imag < top.imag and foot.real == top.real for top, foot in posts)
    assert {top.real > 3.5 for top, _ in posts} == {True, False}
    assert not any(2.4 < top.real < 4.5 for top, _ in posts)


@pytest.mark.parametrize("side", [1, -1])
def test_a_parallel_curve_keeps_its_distance_at_a_corner_and_in_a_tight_bend(side):
    corner = [complex(n / 20, abs(n / 10)) for n in range(-40, 41)]
    bend = [complex(n / 50, 8 * (n / 50) ** 2) for n in range(-40, 41)]
    for path in corner, bend:
        for point in parallel(path, side * 0.3):
            away = min(distance(point, *each) for each in pairwise(path))
            assert away == pytest.approx(0.3, rel=0.03)


@pytest.mark.parametrize("track", ["sin(5x)", "3abs(sin 2x)", [[-3, 3], [0, 0], [-0.2, 1], [3, 0]]])
def test_the_ties_of_a_tightly_bent_track_are_all_short(track):
    page = Page("coaster", track=track)
    ties = points_of(min(lines(page, "rail"), key=lambda line: line["width"]))
    assert max(abs(b - a) for a, b in pairwise(ties)) < 2 * ball_of(page)["r"]


@pytest.mark.parametrize(("inertia", "rolls"), [(0.4, 1), (0, 0)])
def test_the_ball_turns_by_its_way_over_its_radius_unless_it_slides(inertia, rolls):
    page = Page("coaster", track="0x", x=0, speed=1, inertia=inertia)
    page.play(0.5)
    ball = ball_of(page)
    # Its marks look the same after half a turn.
    expected = cmath.rect(1, -2 * rolls * ball["x"] / ball["r"])
    assert cmath.rect(1, 2 * ball["turn"]) == pytest.approx(expected, abs=0.01)
    assert math.isclose(ball["x"], 0.5)
