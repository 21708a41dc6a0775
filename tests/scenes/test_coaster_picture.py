"""The coaster's trail, marks, arrows and guides."""

import json
from itertools import pairwise

import pytest

from physics.models.coaster.params import CoasterParams
from physics.scenes.coaster import CoasterScene
from physics.scenes.coaster.options import CoasterOptions
from physics.scenes.coaster.trail import TRAIL_TICKS
from tests.driving import Page
from tests.scenes.test_coaster import drop, events, preset, shapes


def points_of(shape):
    flat = shape["points"]
    return [complex(x, y) for x, y in zip(flat[::2], flat[1::2], strict=True)]


def trail(page):
    return [point for shape in shapes(page, kind="line") for point in points_of(shape)]


def distance(point, a, b):
    share = ((point - a) / (b - a)).real if a != b else 0
    return abs(a + min(max(share, 0), 1) * (b - a) - point)


def assert_trail_is_the_recent_path(page):
    drawn = trail(page)
    now = page.simulation.now
    ticks = range(max(now.tick - TRAIL_TICKS, now.released), now.tick + 1)
    path = [page.simulation.moment(tick).state.position for tick in ticks]
    left, _, right, _ = page.channels["view"]
    assert (drawn[0], drawn[-1]) == pytest.approx((path[0], path[-1]), abs=1e-3)
    worst = max(min(distance(point, *side) for side in pairwise(drawn)) for point in path)
    assert worst < 0.002 * (right - left)


@pytest.mark.parametrize("values", [{}, {"track": "loop"}, {"track": "x/4", "x": 0, "speed": 2}])
def test_the_trail_follows_the_path_through_play_seek_drop_and_restart(values):
    page = Page("coaster", **values)
    for seconds in 0.5, 0.5, 1:
        page.play(seconds)
        assert_trail_is_the_recent_path(page)
    page.send("seek", time=1)
    assert_trail_is_the_recent_path(page)
    drop(page, 1, 2)
    page.send("play")
    page.play(0.5)
    assert_trail_is_the_recent_path(page)
    page.send("restart")
    assert_trail_is_the_recent_path(page)


def test_the_default_picture_is_short_and_its_trail_ends_where_it_should():
    page = Page("coaster")
    for _ in range(6):
        page.play(1)
        assert_trail_is_the_recent_path(page)
        assert len(trail(page)) < TRAIL_TICKS / 3
        assert len(json.dumps(page.channels["picture"], separators=(",", ":"))) < 1500


def test_a_lost_ball_stands_still_and_leaves_its_ride_and_take_off_height():
    page = preset("Leaving the dome")
    page.play(4)
    before, picture = page.values(), page.channels["picture"]
    page.send("set", name="restitution", value=0.5)
    page.play(3)
    assert page.values() == {**before, "time": 7}
    assert before["energy_error"] == pytest.approx(0, abs=1e-8)
    assert page.simulation.model.is_still(page.simulation.state)
    assert page.channels["picture"] == picture
    (ride,) = shapes(page, kind="line", role="supported")
    assert (ride["points"][0], ride["points"][-1]) == pytest.approx((0.02, 4 / 3), abs=1e-3)
    assert ride["width"] > 0
    assert page.readouts()["Take-off y"] == pytest.approx(4 / 3, abs=1e-3)
    page.send("set", name="spring_stiffness", value=5)
    page.play(0.1)
    assert page.values()["y"] != before["y"]


def test_force_arrows_start_at_the_rim_and_friction_differs_from_the_push():
    page = preset("Stopped by friction")
    page.play(0.3)
    (ball,) = shapes(page, kind="sphere", role="supported")
    arrows = {arrow["label"]: arrow for arrow in shapes(page, kind="arrow")}
    assert arrows["friction"]["role"] != arrows["N"]["role"]
    for arrow in arrows.values():
        along = complex(arrow["dx"], arrow["dy"])
        start = complex(arrow["x"] - ball["x"], arrow["y"] - ball["y"])
        assert start == pytest.approx(ball["r"] * along / abs(along), abs=1e-4)


def test_the_loop_shows_its_radius_and_the_release_height():
    page = preset("Just clearing the loop")
    for height in 2.5, 2.7:
        page.send("set", name="x", value=-height)
        scenery = page.channels["scenery"]
        assert {"R = 1 m", f"release height {height} R"} <= {each.get("text") for each in scenery}
        (centre, _), level = [points_of(each) for each in scenery if each["role"] == "guide"]
        assert [point.imag for point in level] == pytest.approx([height, height])
    track = page.simulation.model.track
    for rim in centre + 1, centre - 1, centre + 1j:
        assert track.point(track.nearest(rim)) == pytest.approx(rim)


def test_the_energy_bars_of_lossless_bouncing_keep_their_total():
    page = preset("Lossless bouncing")
    start = page.values()["energy"]
    page.play(3)
    potential, kinetic, _ = page.session.scene.energy_parts(page.simulation.state)
    assert potential.joules + kinetic.joules == pytest.approx(start)


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"height": 2.48}, "Left the track in the loop."),
        ({"height": 2.499999}, "Left the track in the loop."),
        ({"height": 2.5}, "Cleared the loop."),
        ({"height": 2.69, "inertia": 0.4}, "Left the track in the loop."),
        ({"height": 2.7, "inertia": 0.4}, "Cleared the loop."),
        ({"height": 0.9}, ""),
    ],
)
def test_the_caption_says_whether_the_loop_was_cleared(values, words):
    page = Page("coaster", track="loop", **values)
    for time, caption in (3, words), (1, ""), (3, words):
        page.send("seek", time=time, ahead=True)
        assert page.channels["caption"] == caption
    page.send("restart")
    assert page.channels["caption"] == ""


@pytest.mark.parametrize(
    "values",
    [
        {"track": "x", "x_min": 0, "x_max": 0.3, "x": 0, "speed": 8},
        {"track": "x^2", "x_min": -3, "x_max": 1, "x": -2.9},
        {"track": "dome", "x": 0.3, "y": 6, "restitution": 1},
    ],
)
def test_a_flight_stays_in_view_until_it_is_below_the_track(values):
    page, views = Page("coaster", **values), set()
    first = page.channels["view"]
    while (now := page.values())["y"] > -1e-9:
        left, bottom, right, top = view = page.channels["view"]
        assert left < now["x"] < right
        assert bottom < now["y"] < top
        views.add(tuple(view))
        page.play(0.05)
    assert len(views) == (1 if "speed" in values else 2)
    page.send("set", name="gravity", value=0)
    page.send("restart")
    assert page.channels["view"][2] <= first[2]


def test_titles_fit_the_menu_and_no_group_is_named_as_a_field():
    assert max(len(each.title) for each in CoasterScene.presets) <= 22
    specs = [*CoasterParams.specs().values(), *CoasterOptions.specs().values()]
    assert "Track" not in {spec.group for spec in specs}


def test_an_impact_s_mark_goes_with_time_or_with_its_track():
    page = Page("coaster", track="0x", x=0, y=1, restitution=0)
    page.play(1)
    assert shapes(page, symbol="cross")
    page.play(3)
    assert not shapes(page, symbol="cross")
    page.send("seek", time=events(page)[0].time + 0.01)
    assert shapes(page, symbol="cross")
    page.session.edit({"track": "0x - 1"}, dragged=True)
    page.frame(0)
    assert events(page)
    assert not shapes(page, symbol="cross")
