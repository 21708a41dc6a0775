"""The track editor."""

import cmath
import gc
import math
import random
from itertools import pairwise

import pytest

from physics.models.tracks.builtin import BUILT_IN
from physics.models.tracks.source import KEPT_TRACKS, MOST_POINTS
from physics.models.tracks.track import Track
from tests.driving import Page

VALLEY = [[-4.0, 6.0], [-3.0, 2.0], [0.0, 0.0], [3.0, 2.0], [4.0, 6.0]]


def editor(**values):
    return Page("coaster", edit_track=1, **({"track": VALLEY} | values))


def points(page):
    return page.state()["params"]["track"]


def enabled(page):
    return {action[0] for action in page.channels["actions"] if action[3]}


def move(page, number, *path):
    page.send("grab", handle=f"point-{number}")
    for x, y in path:
        page.send("drag", x=x, y=y)
    page.send("release")


@pytest.mark.parametrize("name", BUILT_IN)
def test_editing_starts_from_any_built_in_track_and_undo_brings_it_back(name):
    page = Page("coaster", track=name)
    original = page.simulation.model.track
    page.play(0.2)
    page.send("act", action="edit")
    assert points(page) == name
    _, _, x, y, _ = page.channels["handles"][2]
    move(page, 3, (x, y + 0.001))
    edited = page.simulation.model.track
    assert (edited.closed, page.state()["time"]) == (original.closed, 0.2)
    for point in (piece.point(0) for piece in original.pieces):
        assert abs(edited.point(edited.nearest(point)) - point) < 0.1
    page.send("undo")
    assert points(page) == name


def test_a_whole_drag_is_one_step_of_undo_and_a_new_edit_ends_redo():
    page = editor()
    assert "delete" not in enabled(page)
    assert not page.channels["settings"]["canUndo"]
    move(page, 3, (0, 0.5), (0.2, 1))
    page.send("undo")
    assert points(page) == VALLEY
    page.send("redo")
    assert points(page)[2] == [0.2, 1]
    page.send("undo")
    page.send("act", action="close")
    assert page.simulation.model.track.closed
    assert not page.channels["settings"]["canRedo"]


def test_points_are_added_where_they_belong_and_deleted_down_to_two():
    page = editor()
    page.send("tap", x=1.5, y=0.2)
    page.send("tap", x=4.5, y=7)
    assert points(page) == [*VALLEY[:3], [1.5, 0.2], *VALLEY[3:], [4.5, 7]]
    page.send("select", handle="point-1")
    page.send("act", action="add")
    assert page.channels["status"]["selected"] == "point-2"
    assert -4 < points(page)[1][0] < -3
    for _ in range(10):
        page.send("act", action="delete")
    assert len(points(page)) == 2


def click(page, clicks):
    for x, y in clicks:
        page.send("tap", x=x, y=y)


def turning(track):
    ends = [piece.tangent(end) for piece in track.pieces for end in (-1, 1)]
    return sum(cmath.phase(b / a) for a, b in pairwise(ends))


RAMP = [[-4.0, 6.0], [-3.0, 1.5], [0.0, 0.0], [3.0, 0.0], [6.0, 3.0]]
LOOP = [[1.3, 0.05], [2.3, 1.0], [1.5, 1.9], [0.7, 1.0], [1.7, 0.05]]


@pytest.mark.parametrize("track", [RAMP, RAMP[::-1]], ids=["rightwards", "leftwards"])
@pytest.mark.parametrize("backwards", [False, True])
def test_five_clicks_round_a_loop_make_one_that_the_ball_clears(track, backwards):
    page = editor(track=track, x=-3.9)
    click(page, [[-1.5, 0.4], *(LOOP[::-1] if backwards else LOOP)])
    expected = [*RAMP[:2], [-1.5, 0.4], RAMP[2], *LOOP, *RAMP[3:]]
    assert points(page) == (expected if track is RAMP else expected[::-1])
    page.send("restart")
    page.play(2.4)
    assert page.values()["on_track"] == 1
    assert page.values()["x"] > 3


@pytest.mark.parametrize("seed", range(40))
def test_a_roughly_clicked_circle_adds_one_whole_turn(seed):
    rng, page = random.Random(seed), editor(track=RAMP, x=-3.9)
    before, count = turning(page.simulation.model.track), rng.randint(5, 9)
    radius = rng.uniform(0.7, 1.3)
    centre, start = complex(rng.uniform(0, 2), radius + 0.1), rng.uniform(0, 0.5)
    for n in range(count):
        angle = start + (math.tau - 2 * start) * n / (count - 1) - math.pi / 2
        at = centre + cmath.rect(radius * rng.uniform(0.93, 1.07), angle)
        click(page, [(at.real, at.imag)])
    assert turning(page.simulation.model.track) - before == pytest.approx(math.tau, abs=0.5)


def test_a_loop_can_be_drawn_on_from_an_end_and_is_undone_click_by_click():
    page = editor(track=RAMP[:3], x=-3.9)
    loop = [[x - 1.1, y] for x, y in LOOP]
    click(page, loop)
    assert points(page)[-5:] == [pytest.approx(point) for point in loop]
    for _ in loop:
        page.send("undo")
    assert points(page) == RAMP[:3]


@pytest.mark.parametrize("seed", range(20))
def test_clicks_near_the_track_go_into_it_in_whatever_order_they_come(seed):
    rng, page = random.Random(seed), editor()
    track = page.simulation.model.track
    xs = rng.sample([-3.5, -2.4, -1.7, -0.8, 0.8, 1.7, 2.4, 3.5], 8)
    click(page, [(x, track.point(track.places_at(x)[0]).imag + 0.1) for x in xs])
    assert [x for x, _ in points(page)] == sorted(xs + [x for x, _ in VALLEY])


def draw(page, path, handle="pen"):
    page.send("grab", handle=handle)
    for point in path:
        page.send("drag", x=point.real, y=point.imag)
    page.send("release")


def assert_rides_one_loop(page):
    assert turning(page.simulation.model.track) == pytest.approx(math.tau + 2, abs=0.4)
    page.send("restart")
    page.send("seek", time=2, ahead=True)
    assert page.channels["caption"] == "Cleared the loop."


def test_a_loop_can_be_clicked_from_a_point_of_the_track_and_back_to_it():
    page = editor(track="x^2/4")
    (middle,) = (each[0] for each in page.channels["handles"] if each[2:4] == [0, 0])
    draw(page, [], middle)
    assert points(page) == "x^2/4"
    page.send("grab", handle=middle)  # as a finger does that lands beside it
    click(page, [(0.6, 0.55), (0, 1.1), (-0.6, 0.55)])
    draw(page, [], next(each[0] for each in page.channels["handles"] if each[2:4] == [0, 0]))
    assert turning(page.simulation.model.track) == pytest.approx(math.tau + 2, abs=0.4)


@pytest.mark.parametrize("way", [1, -1], ids=["anticlockwise", "clockwise"])
@pytest.mark.parametrize(
    ("start", "degrees", "lead"), [(0, 360, 0), (20, 320, 0), (0, 360, 1.2), (170, 380, 0)]
)
def test_a_shaky_stroke_makes_a_loop_that_the_ball_clears(way, start, degrees, lead):
    rng, page = random.Random(start), editor(track="x^2/4")
    angles = (math.radians(start + degrees * n / 40 - 90) for n in range(41))
    ring = [0.55j + cmath.rect(0.55, angle) for angle in angles]
    floor = [complex(x, x * x / 4) for x in (lead * n / 10 for n in range(1, 11)) if lead]
    path = [*(-point.conjugate() for point in floor[::-1]), *ring, *floor][::way]
    draw(page, [point + complex(rng.gauss(0, 0.01), rng.gauss(0, 0.01)) for point in path])
    assert len(points(page)) < 25
    assert_rides_one_loop(page)
    page.send("undo")
    assert points(page) == "x^2/4"


def test_a_stroke_that_begins_on_a_point_is_a_loop_only_if_it_goes_round():
    page = editor()
    draw(page, [complex(n / 10, n / 20) for n in (*range(20), *range(20, 4, -1))], "point-3")
    assert points(page) == [*VALLEY[:2], [0.5, 0.25], *VALLEY[3:]]
    page.send("undo")
    draw(page, [1j - 1j * cmath.rect(1, math.tau * n / 20) for n in range(21)], "point-3")
    assert turning(page.simulation.model.track) > math.tau
    page.send("undo")
    assert points(page) == VALLEY


@pytest.mark.parametrize("way", [1, -1])
def test_a_hill_replaces_the_points_under_it_and_a_dab_changes_nothing(way):
    page = editor()
    draw(page, [1 + 3j, 1.02 + 3j])
    assert points(page) == VALLEY
    draw(page, [complex(n / 10, 2 + math.cos(n / 10)) for n in range(-25, 26)][::way])
    xs, track = [x for x, _ in points(page)], page.simulation.model.track
    assert xs == sorted(xs)
    assert track.point(track.places_at(0)[0]).imag == pytest.approx(3, abs=0.03)


def test_a_release_that_the_first_point_passes_stays_at_that_end():
    page = editor(track=[[-3, 3], [0, 0], [3, 3]], x=-2.9)
    page.send("grab", handle="point-1")
    for end, release in (-2.5, -2.5), (-3, -2.9):
        page.send("drag", x=end, y=3)
        assert page.state()["params"]["x"] == pytest.approx(release, abs=0.01)


def test_no_button_moves_when_the_editor_opens_or_its_view_moves():
    page, before = Page("coaster"), []
    zoom = {"right": 0, "up": 0, "zoom": 2}
    for kind, fields in ("pause", {}), ("act", {"action": "edit"}), ("orbit", zoom):
        page.send(kind, **fields)
        now = [action[0] for action in page.channels["actions"]]
        assert now[: len(before)] == before != now
        before = now


def test_the_most_points_can_be_edited_and_one_more_is_refused():
    page = editor(track=[[n / 100 - 5, (n / 250 - 2) ** 2] for n in range(MOST_POINTS)])
    move(page, 500, (0, 0.01))
    assert points(page)[499] == [0, 0.01]
    assert "add" not in enabled(page)
    assert "1000 points" in page.attempt("tap", x=0, y=2)["error"]


def test_the_view_holds_still_through_a_drag_and_then_makes_room():
    page = editor()
    view = page.channels["view"]
    page.send("grab", handle="point-5")
    page.send("drag", x=99, y=6)
    assert page.channels["view"] == view
    page.send("release")
    assert page.channels["view"][2] > points(page)[4][0] + 1 > 5


@pytest.mark.parametrize("seed", range(6))
def test_a_track_that_is_dragged_about_never_passes_through_the_ball(seed):
    rng = random.Random(seed)
    page = editor(x=-1, y=[None, 3][seed % 2], restitution=0.9)
    page.send("grab", handle="point-3")
    for frame in range(1, 41):
        page.send("drag", x=rng.uniform(-0.5, 0.5), y=rng.uniform(-1, 3))
        page.play(0.05)
        track, at = page.simulation.model.track, page.simulation.state.position
        if not -3.5 < at.real < 3.5:
            break
        assert track.point(track.places_at(at.real)[0]).imag < at.imag + 1e-9
        assert page.state()["time"] == pytest.approx(frame * 0.05)
    assert frame > 5
    assert page.values()["hand_work"] != 0
    assert page.values()["energy_error"] == pytest.approx(0, abs=1e-8)


def test_a_long_drag_keeps_few_tracks_and_can_still_be_scrubbed():
    page = editor()
    page.send("grab", handle="point-3")
    for frame in range(100):
        page.send("drag", x=0, y=frame / 100)
        page.play(0.05)
    gc.collect()
    assert sum(isinstance(each, Track) for each in gc.get_objects()) < 2 * KEPT_TRACKS
    page.send("seek", time=0.5)
    assert page.simulation.model.track.lowest.imag == pytest.approx(0.1)


@pytest.mark.parametrize("path", [[(-4.2, 5.5), (-4.5, 5)], [(-3.8, 5), (-3.5, 4), (-3.3, 2.8)]])
def test_a_track_that_is_edited_before_the_release_is_no_change_in_mid_run(path):
    page = Page("coaster", track=[[-4, 6], [-3, 1.5], [0, 0], [3, 0]], x=-3.7, edit_track=True)
    page.send("pause")
    move(page, 1, *path)
    assert page.channels["settings"]["remark"] == ""
    assert page.simulation.state == page.simulation.model.start()
