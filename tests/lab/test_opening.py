"""A link's preset, start and speed; links on top of a set-up; seeking past the end of history."""

import pytest

import physics
from physics.scenes import scene_type
from physics.setups.links import PAGE_SPECS
from tests.driving import Page

PRESET = scene_type("ball").presets[1]


def open_link(page, values=None, **fields):
    keys = {key: fields.pop(key) for key in PAGE_SPECS if key in fields}
    return page.attempt(
        "open_link", **{"scene": "", "values": values or {}, "page": keys, **fields}
    )


def test_a_link_starts_a_preset_at_a_time_and_speed():
    page = Page()
    open_link(page, {"preset": PRESET.id, "mass": "3"}, t="1.5", time_scale="1/4", paused=True)
    state = page.send("state")
    run = physics.simulate("ball", 1.5, **{**PRESET.values, "mass": 3})
    assert (state["time"], state["values"]["energy"]) == (1.5, run["energy"][-1])
    assert (page.channels["status"]["scale"], page.channels["status"]["playing"]) == (0.25, False)


def test_a_start_time_leaves_a_playing_scene_playing():
    page = Page()
    open_link(page, t="0.5")
    page.play(0.5)
    assert page.send("state")["time"] == pytest.approx(1, abs=0.01)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"time_scale": "0"}, "time_scale must be"),
        ({"t": "91"}, "t must be"),
        ({"bare": "2"}, "bare must be true or false"),
        ({"theme": "blue"}, "theme must be one of light, dark"),
    ],
)
def test_a_bad_link_is_refused_whole_unless_the_lab_opens_with_it(fields, message):
    page = Page("cradle")
    before = page.send("state")
    assert message in open_link(page, {"mass": "3"}, paused=True, **fields)["error"]
    assert page.send("state") == before
    assert page.channels["status"]["playing"]
    assert message in open_link(page, {"mass": "3"}, opening=True, **fields)["error"]
    assert page.send("state")["params"]["mass"] == 3


def test_a_link_on_top_keeps_the_rest_and_runs_from_the_release():
    page = Page("coaster", mass=3)
    page.send("speed", scale=0.5)
    page.play(1)
    open_link(page, paused=True, onTop=True)
    assert page.send("state")["time"] > 0
    open_link(page, {"gravity": "2"}, onTop=True)
    state = page.send("state")
    assert (state["time"], state["params"]["mass"], state["params"]["gravity"]) == (0, 3, 2)
    assert (page.channels["status"]["scale"], page.channels["status"]["playing"]) == (0.5, False)
    open_link(page, {"preset": "loop"}, onTop=True)
    assert page.channels["settings"]["preset"] == "loop"


def test_each_unknown_key_gets_the_nearest_name():
    error = open_link(Page(), {"gravty": "1", "pasued": "1"}, opening=True)["error"]
    assert error == (
        "'gravty' is not a parameter here; the nearest name is gravity; "
        "'pasued' is not a parameter here; the nearest name is paused"
    )
    assert open_link(Page(), {"mas": "1"})["error"].endswith("the nearest name is mass")


def test_a_seek_can_work_ahead_to_any_instant():
    page = Page()
    page.send("seek", time=0.3333, ahead=True)
    assert page.send("state")["values"]["y"] == pytest.approx(2.2 - 9.81 * 0.3333**2 / 2, abs=1e-12)
    for time in (-1, 1e9):
        assert "time must be from 0 to 90.3" in page.attempt("seek", time=time, ahead=True)["error"]
