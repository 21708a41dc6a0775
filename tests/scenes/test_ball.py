import pytest

import physics
from physics.models import flight
from physics.models.ball import Ball
from physics.models.base import finish
from physics.scenes.ball.checks import CHECKS
from tests.driving import Page


def readout(page, label):
    return next(row[1] for row in page.channels["readouts"] if row[0] == label)


def test_a_held_ball_follows_the_hand_within_the_view():
    page = Page()
    page.play(0.3)
    page.send("grab", handle="ball")
    page.send("drag", x=9, y=-4)
    page.play(0.2)
    assert [page.values()[name] for name in ("x", "y", "vy")] == [3.8, 0.2, 0]
    assert readout(page, "State") == "held"
    page.send("release")
    assert readout(page, "State") == "resting"


def test_release_is_not_a_throw_and_the_hand_is_booked():
    page = Page()
    page.play(1)
    before = page.values()
    page.send("grab", handle="ball")
    for n in range(1, 6):
        page.exchange({"type": "drag", "x": 2 + n / 5, "y": 2 + n / 10}, elapsed=1 / 60)
    page.send("release")
    assert page.values()["vy"] == 0
    assert page.values()["hand_work"] == pytest.approx(9.81 * 2.3 - before["energy"])
    page.play(5)
    assert page.values()["x"] == 3
    assert page.values()["dissipated"] - before["dissipated"] == pytest.approx(9.81 * 2.3)
    assert page.values()["energy_error"] == pytest.approx(0, abs=1e-12)
    assert page.send("link")["values"] == {"x": "3", "y": "2.5"}


def test_a_ball_that_grows_at_rest_stays_on_the_floor():
    page = Page(y=0.2, x=0.2)
    page.send("set", name="radius", value=0.5)
    assert (page.values()["x"], page.values()["y"]) == (0.5, 0.5)
    assert (page.state()["params"]["x"], page.state()["params"]["y"]) == (0.5, 0.5)


def test_a_ball_that_left_the_view_can_still_be_grabbed():
    page = Page()
    page.play(0.7)
    page.send("set", name="gravity", value=0)
    page.play(2)
    assert page.values()["y"] > 5
    assert page.channels["handles"][0][3] == 3


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.title)
def test_each_check_fails_when_the_impact_is_wrong(check, monkeypatch):
    landing = Ball._landing
    monkeypatch.setattr(Ball, "_landing", lambda *args: [v * (1 + 1e-7) for v in landing(*args)])
    in_air = flight.landing
    monkeypatch.setattr(flight, "landing", lambda *args: [v * (1 + 1e-7) for v in in_air(*args)])
    assert not all(finding.passed for finding in finish(check.run()))


def test_a_small_view_holds_the_release_and_the_drag_and_the_default_is_whole():
    page = Page()
    assert page.channels["view"][1] < 0 < 3 < page.channels["view"][3]
    page.send("preset", preset="steel")
    view = page.channels["view"]
    assert view[3] == pytest.approx(0.4, rel=0.05)
    for x in 9, -9:
        page.send("grab", handle="ball")
        page.send("drag", x=x, y=9)
        page.send("release")
        assert page.channels["view"] == pytest.approx(view, abs=1e-4)
        assert view[0] < page.values()["x"] < view[2]
    assert page.values()["y"] == 0.39
    page.send("set", name="y", value=2)
    assert page.channels["view"][3] > 2.01


def test_it_is_ready_until_it_has_moved():
    page = Page()
    assert readout(page, "State") == "ready"
    page.play(0.1)
    assert readout(page, "State") == "flying"


def test_the_page_has_the_underside_s_height_and_a_link_the_centre_s_y():
    page = Page(radius=0.3, height="1,5 m")
    assert page.send("link")["values"] == {"y": "1.8", "radius": "0.3"}
    assert page.channels["settings"]["values"]["height"] == readout(page, "Height") == 1.5
    assert page.channels["settings"]["limits"]["height"] == [0, 2.4]
    page.send("watch", on=True)
    assert "y" not in [column["name"] for column in page.channels["history"]["columns"]]
    page.send("ghost", keep=True)
    page.send("set", name="y", value=1)
    assert page.channels["ghost"] == "release height 1.5 m"
    run = physics.simulate("ball", 1, height=1.5, radius=0.3)
    assert run["height"] == pytest.approx(run["y"] - 0.3)
    assert run.results["fall_time"] == pytest.approx((2 * 1.5 / 9.81) ** 0.5)


@pytest.mark.parametrize(
    ("values", "message"),
    [({"height": 2.7}, "from 0 to 2.6 m"), ({"height": 1, "y": 1}, "height or y, not both")],
)
def test_a_height_that_cannot_be_is_refused(values, message):
    with pytest.raises(physics.InputError, match=message):
        physics.simulate("ball", 0, **values)


def test_a_new_radius_keeps_the_height_as_far_as_there_is_room():
    page = Page()
    page.send("set", name="radius", value=0.05)
    assert page.channels["settings"]["remark"] == ""
    page.play(0.3)
    page.send("set", name="radius", value=0.4)
    assert page.channels["settings"]["values"]["height"] == 2
    assert readout(page, "Height") == pytest.approx(2 - 9.81 * 0.3**2 / 2)
    assert page.values()["hand_work"] == pytest.approx(0, abs=1e-9)
    page.send("set", name="height", value=2.2)
    page.send("set", name="radius", value=0.5)
    assert page.channels["settings"]["values"]["height"] == 2


def test_a_lesson_that_names_y_means_the_height():
    assert Page(hide="y").channels["settings"]["values"]["height"] is None
    page = Page(question="Why?", controls="y,mass")
    assert page.channels["settings"]["assignment"]["controls"] == ["height", "mass"]
    assert "y" not in [control["name"] for control in page.channels["scene"]["controls"]]


def test_a_drag_against_a_lock_names_the_control():
    page = Page(lock="y")
    page.send("grab", handle="ball")
    assert page.attempt("drag", x=2, y=1)["labelled"].startswith("Release height is locked")
