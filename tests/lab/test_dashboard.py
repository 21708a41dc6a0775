"""Nothing that is shown beside the picture misleads."""

import csv
import io
import json
from itertools import count, pairwise

import pytest

import physics
from physics.lab.playback import player
from physics.scenes import SCENES
from tests.driving import Page


def ghost_of_a_settled_ball():
    page = Page()
    page.play(4)
    page.send("set", name="restitution", value=0.9)
    page.send("ghost", keep=True)
    page.send("set", name="restitution", value=0.65)
    page.play(1.5)
    return page


def test_a_ghost_is_a_run_at_the_value_that_it_names():
    page = ghost_of_a_settled_ball()
    assert page.channels["ghost"] == "restitution 0.9"
    (ghost,) = page.channels["ghostPicture"]
    assert ghost["y"] == physics.simulate("ball", 1.5, restitution=0.9)["y"][-1]


@pytest.mark.parametrize("scene", SCENES)
def test_a_ghost_kept_at_the_start_goes_on(scene):
    page = Page(scene)
    page.send("ghost", keep=True)
    page.play(0.5)
    assert page.channels["ghost"] == "same set-up"
    live = page.session.scene.bodies(page.simulation.model, page.simulation.state)
    assert page.channels["ghostPicture"] == json.loads(json.dumps(live))


def test_exports_hold_the_ghost_with_its_label():
    page = ghost_of_a_settled_ball()
    run = physics.simulate("ball", 1.5, restitution=0.9)
    samples, events = (
        list(csv.DictReader(io.StringIO(page.send("csv", table=table, decimalComma=False))))
        for table in ("samples", "events")
    )
    assert [float(row["ghost_y (m)"]) for row in samples] == run["y"].tolist()
    assert {row["ghost"] for row in samples} == {"restitution 0.9"}
    first = next(row for row in events if row["ghost"] == "restitution 0.9")
    assert float(first["speed_out (m/s)"]) == run.events[0].speed_out


def test_a_lesson_is_shown_only_while_it_is_true_of_the_run():
    page = Page("coaster", track="loop", x=-2.5)
    page.play(0.8)
    page.send("set", name="inertia", value=0.4)
    shown = page.channels["settings"]
    assert (shown["preset"], shown["takeaway"]) == ("loop-falls-short", "")
    assert "mid-run" in shown["remark"]
    page.send("restart")
    assert "drops out" in page.channels["settings"]["takeaway"]
    assert not page.channels["settings"]["remark"]


def test_an_edit_before_the_run_has_begun_keeps_the_lesson():
    page = Page()
    page.send("set", name="gravity", value=1.62)
    assert "sixth" in page.channels["settings"]["takeaway"]


def test_every_frame_s_numbers_are_of_the_instant_drawn():
    page = Page()
    page.send("watch", on=True)
    for _ in range(30):
        page.frame(1 / 77)
        time, drawn = page.channels["timeline"]["time"], page.channels["picture"][-1]["y"] - 0.2
        assert drawn == page.readouts()["Height"] == pytest.approx(2 - 9.81 * time**2 / 2)
        assert dict(page.channels["ledger"]["bars"])["Potential"] == pytest.approx(9.81 * drawn)


@pytest.mark.parametrize(
    ("scene", "label"), [("ball", "Impulse"), ("coaster", "Latest impact: impulse")]
)
def test_going_to_an_event_shows_that_event(scene, label):
    page = Page(scene)
    page.play(3)
    impacts = [event for event in page.simulation.events() if event.kind != "takeoff"]
    assert len(impacts) > 3
    for event in impacts:
        page.send("seek", time=event.time)
        assert page.readouts()[label] == event.impulse
        page.send("seek", time=event.time - 1e-6)
        assert page.readouts()[label] != event.impulse


def test_a_take_off_in_slow_motion_shows_at_its_instant():
    takeoff = physics.simulate("coaster", 2).events[0]
    page = Page("coaster")
    page.play(1.1)
    for _ in range(3):
        page.send("step")
    page.send("speed", scale=1e-3)
    page.send("play")
    for _ in range(10):
        page.frame(0.1)
        happened = page.channels["timeline"]["time"] >= takeoff.time
        assert page.readouts()["Take-off y"] == (takeoff.y if happened else "–")
        assert any(s.get("symbol") == "triangle" for s in page.channels["picture"]) == happened
    assert happened
    assert page.simulation.latest.time < takeoff.time


def test_the_heights_keep_the_share_that_the_lesson_promises():
    page = Page()
    page.play(3)
    impacts, heights = page.simulation.events()[:4], [2.0]
    for start, end in pairwise(impacts):
        page.send("seek", time=(start.time + end.time) / 2)
        heights.append(page.readouts()["Height"])
        assert heights[-1] / heights[-2] == pytest.approx(0.4225)


@pytest.mark.parametrize(("solving", "cause"), [(0, "computer"), (0.1, "setup")])
def test_a_slowed_clock_names_its_cause(monkeypatch, solving, cause):
    clock = count(step=solving)
    monkeypatch.setattr(player, "perf_counter", lambda: next(clock))
    page = Page(restitution=1)
    for _ in range(20):
        page.frame(0.2)
    assert page.channels["status"]["slowdown"][1] == cause


def test_a_refusal_is_worded_for_python_and_for_the_controls():
    refusal = Page("coaster").attempt("set", name="x_max", value=-3)
    assert (refusal["kind"], refusal["parameter"]) == ("input", "x_max")
    assert refusal["error"].startswith("x_max must be at least 0.01 m more than x_min")
    assert refusal["labelled"].startswith("To x must be at least 0.01 m more than From x")
