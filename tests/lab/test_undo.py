"""No work is lost."""

import json

import pytest

from physics.setups import undo
from tests.driving import Page

TRACK = [[-3.0, 4.0], [0.0, 0.0], [3.0, 3.0]]


def params(page):
    return page.state()["params"]


def with_own_track():
    page = Page("coaster")
    page.send("set", values={"track": TRACK, "x": -2})
    return page


def undo_to_own_track(page, steps):
    for _ in range(steps):
        page.send("undo")
    assert (params(page)["track"], params(page)["x"], params(page)["speed"]) == (TRACK, -2, 0)


def test_undo_steps_back_through_presets_and_edits():
    page = with_own_track()
    page.send("preset", preset="loop")
    page.send("set", name="gravity", value=3)
    page.send("preset", preset="dome")
    undo_to_own_track(page, 3)
    for _ in range(5):
        page.send("redo")
    assert page.channels["settings"]["preset"] == "dome"


@pytest.mark.parametrize(
    "command",
    [
        {"type": "set", "name": "track", "value": "oval"},
        {"type": "reset"},
        {"type": "open_link", "scene": "cradle", "values": {"lifted": "2"}},
        {"type": "book.open_file", "bytes": Page("coaster", track="loop").send("save").encode()},
        {
            "type": "python.run",
            "limit": 60,
            "source": "lab.open('coaster', track='loop')\n[lab.set(x=-n) for n in (1, 2)]",
        },
    ],
    ids=lambda command: command["type"],
)
def test_whatever_replaces_a_track_is_one_step(command):
    page = with_own_track()
    page.exchange(command)
    while params(page).get("x") == -1 or params(page).get("track") == TRACK:
        page.send("python.resume")
    undo_to_own_track(page, 1)


def test_undo_steps_back_to_a_formula_that_the_present_span_would_refuse():
    page = Page("coaster")
    for name, value in ("x_min", 0), ("track", "sqrt(x)"), ("track", "x^2/4"), ("x_min", -3):
        page.send("set", name=name, value=value)
    page.send("undo")
    page.send("undo")
    assert (params(page)["track"], params(page)["x_min"]) == ("sqrt(x)", 0)


def test_a_gesture_is_one_step_and_none_if_it_ends_where_it_began():
    page = Page()
    for gesture, values in ("first", [5, 6, 7]), ("second", [8, 9, 7]):
        for value in values:
            page.send("set", name="gravity", value=value, gesture=gesture)
    page.send("undo")
    assert params(page)["gravity"] == 9.81
    assert not page.channels["settings"]["canUndo"]


def test_undoing_a_layer_leaves_the_run_going():
    page = Page()
    page.play(0.5)
    page.send("set", name="show_grid", value=False)
    page.send("undo")
    assert (page.state()["time"], page.channels["settings"]["values"]["show_grid"]) == (0.5, True)


def test_a_visit_to_another_scene_is_no_step_and_keeps_redo():
    page = with_own_track()
    page.send("preset", preset="loop")
    page.send("undo")
    for scene in ("ball", "cradle", "coaster"):
        page.send("scene", scene=scene)
    page.send("redo")
    assert params(page)["track"] == "loop"
    undo_to_own_track(page, 1)


def test_the_history_survives_a_reload_in_another_scene():
    before = with_own_track()
    before.send("preset", preset="loop")
    before.send("scene", scene="ball")
    before.send("set", name="mass", value=3)
    page = Page()
    page.send("restore", text=before.send("store"))
    page.send("open_link", **before.send("link"), opening=True)
    assert page.send("save") == before.send("save")
    undo_to_own_track(page, 3)


@pytest.mark.parametrize(
    "text", ["", "[]", '{"place":1,"steps":[]}', '{"place":0,"steps":[{"scene":"x","values":{}}]}']
)
def test_a_damaged_history_is_refused(text):
    page = Page(mass=2)
    assert "damaged" in page.attempt("restore", text=text)["error"]
    assert params(page)["mass"] == 2


def test_a_long_history_forgets_its_oldest_steps_but_no_scene(monkeypatch):
    monkeypatch.setattr(undo, "MOST_STEPS", 10)
    monkeypatch.setattr(undo, "LONGEST_TEXT", 300)
    before = with_own_track()
    before.send("scene", scene="ball")
    for mass in range(2, 30):
        before.send("set", name="mass", value=mass)
    stored = before.send("store")
    assert 3 < len(json.loads(stored)["steps"]) < 10
    page = Page()
    page.send("restore", text=stored)
    for each in before, page:
        each.send("undo")
        assert params(each)["mass"] == 28
        each.send("scene", scene="coaster")
        assert params(each)["track"] == TRACK


def test_undo_gets_past_a_force_that_fails():
    page = with_own_track()
    source = "lab.set(extra_force=lambda x, y, vx, vy: (0, 0) if x < -1.9 else 1 / 0, mass=2)"
    page.send("python.run", source=source, limit=60)
    while params(page)["mass"] != 2:
        page.send("python.resume")
    while "failure" not in page.exchange(elapsed=0.1):
        pass
    page.send("undo")
    assert params(page)["mass"] == 0.5


def test_going_back_in_time_keeps_what_was_chosen():
    page = Page()
    page.play(0.5)
    page.send("set", name="gravity", value=3)
    page.send("seek", time=0)
    shown = page.channels["settings"]
    assert shown["values"]["gravity"] == 3
    assert shown["remark"] == "At this earlier time, the run had gravity 9.81 m/s²."
    page.send("restart")
    page.send("step")
    assert page.values()["vy"] == -3 / 120


def test_a_drag_in_the_past_runs_under_what_was_chosen():
    page = Page()
    page.play(0.5)
    page.send("set", name="gravity", value=3)
    page.send("seek", time=0.25)
    page.send("grab", handle="ball")
    page.send("drag", x=1, y=2)
    page.send("release")
    page.send("step")
    assert page.values()["vy"] == -3 / 120


@pytest.mark.parametrize(
    ("scene", "handle"), [("ball", "ball"), ("coaster", "ball"), ("cradle", "ball3")]
)
def test_a_click_changes_nothing_and_a_long_hold_changes_no_set_up(scene, handle):
    page = Page(scene)
    page.play(0.5)
    page.send("seek", time=0.3)
    page.send("play")
    before = page.state(), page.send("save"), page.channels["timeline"]["end"]
    page.send("grab", handle=handle)
    page.play(0.1)
    page.send("release")
    assert (page.state(), page.send("save"), page.channels["timeline"]["end"]) == before
    page.send("grab", handle=handle)
    page.play(1)
    page.send("release")
    assert page.values()["kinetic"] == 0
    assert page.send("save") == before[1]


def test_a_slider_that_is_dragged_back_to_its_start_keeps_what_could_be_redone():
    page = Page("ball")
    page.send("set", name="mass", value=3)
    page.send("undo")
    for gravity in (5, 7, 9.81):
        page.send("set", name="gravity", value=gravity, gesture="one drag")
    page.send("redo")
    assert (page.state()["params"]["mass"], page.state()["params"]["gravity"]) == (3, 9.81)
