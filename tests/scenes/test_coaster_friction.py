"""How the coaster shows Coulomb's law, and the loop's release height."""

import math

import pytest

import physics
from physics.errors import InputError
from tests.driving import Page
from tests.models.coaster.runs import G

WEIGHT = 0.5 * G


def preset(name):
    page = Page("coaster")
    page.send("preset", preset=name)
    return page


def shapes(page, **wanted):
    return [shape for shape in page.channels["picture"] if wanted.items() <= shape.items()]


def gauges(page):
    return {label: (value, full) for label, value, full, _ in page.channels["gauges"]}


def test_a_bowled_ball_is_shown_slipping_until_it_rolls_at_five_sevenths():
    page = preset("slide-then-roll")
    page.play(0.5)
    assert page.readouts()["State"] == "slipping"
    assert page.readouts()["Slip"] == pytest.approx(3.5 - 3.5 * 0.1 * G * 0.5, abs=0.05)
    (ball,) = shapes(page, kind="sphere", role="slipping")
    _, *sparks = shapes(page, kind="line", role="slipping")
    assert len(sparks) == 3
    assert all(x < ball["x"] for spark in sparks for x in spark["points"][::2])

    page.play(1)
    assert (page.readouts()["State"], page.readouts()["Slip"]) == ("riding", 0)
    assert page.readouts()["Speed"] == pytest.approx(2.5)
    assert not shapes(page, kind="sphere", role="slipping")
    assert shapes(page, kind="line", role="slipping")  # the skid mark
    assert shapes(page, symbol="ring")


def test_on_the_dome_the_gauges_meet_at_the_slip():
    page = preset("dome-slipping")
    page.play(3)
    slip, takeoff = (entry.event for entry in page.simulation.log)
    assert takeoff.y > 20 / 17
    assert shapes(page, symbol="diamond")[0]["points"] == pytest.approx([slip.x, slip.y], abs=1e-4)
    assert not shapes(page, symbol="cross")
    assert page.readouts()["Latest impact: impulse"] == "–"
    page.send("pause")
    for lead, sign in (-0.1, -1), (0, 0), (0.1, 1):
        page.send("seek", time=slip.time + lead)
        needed, full = gauges(page)["Friction needed"]
        available, same = gauges(page)["Friction available"]
        assert needed == pytest.approx(WEIGHT * 2 / 7 * page.readouts()["x"] / 2)
        assert available == pytest.approx(0.3 * gauges(page)["Track's push"][0])
        assert full == same >= max(needed, available)
        assert (needed > available + 1e-6) - (needed < available - 1e-6) == sign


def test_each_bounce_of_the_preset_adds_spin_until_the_ball_rolls():
    page = preset("spin-up")
    spins = []
    for _ in range(3):
        page.play(0.8)
        spins.append(page.values()["spin_energy"])
    assert 0 < spins[0] < spins[1] < spins[2]
    page.play(0.8)
    assert (page.values()["slip"], page.values()["vx"]) == pytest.approx((0, 2 * 5 / 7))


@pytest.mark.parametrize(("mu", "share"), [(0.1, 0.1), (1, 2 / 7)])
def test_the_friction_arrow_is_the_force_that_acts(mu, share):
    ball = {"inertia": 0.4, "friction": mu, "friction_law": "coulomb"}
    page = Page("coaster", track="-x", show_forces=1, **ball)
    page.play(0.2)
    (weight,), (friction,) = shapes(page, label="mg"), shapes(page, label="friction")
    up_the_slope = complex(-1, 1) / math.sqrt(2)
    expected = -weight["dy"] * share / math.sqrt(2) * up_the_slope
    assert complex(friction["dx"], friction["dy"]) == pytest.approx(expected)


def test_only_a_ball_that_can_slip_has_the_friction_gauges():
    for values in {"inertia": 0.4}, {"friction_law": "coulomb"}:
        assert list(gauges(Page("coaster", friction=0.3, **values))) == ["Track's push"]


def test_the_release_height_shows_and_sets_the_release_on_the_loop_alone():
    page = Page("coaster")
    assert "height" not in page.channels["settings"]["values"]
    assert page.attempt("set", name="height", value=2)["parameter"] == "height"
    page.send("preset", preset="loop")
    assert page.channels["settings"]["values"]["height"] == 2.5
    page.send("set", values={"x": 0, "y": 3})
    assert page.channels["settings"]["values"]["height"] is None
    page.play(0.2)
    page.send("set", name="height", value="3,2")
    assert (page.state()["time"], page.values()["y"]) == pytest.approx((0, 3.2))
    assert page.send("link")["values"] == {"track": "loop", "x": "-3.2", "show_forces": "1"}
    page.send("set", values={"track": "jump", "height": 1})
    assert page.values()["y"] == pytest.approx(1)


@pytest.mark.parametrize("track", ["loop", "jump"])
@pytest.mark.parametrize("height", [0.6, 2.7, 4])
def test_a_script_can_give_the_release_height(track, height):
    run = physics.simulate("coaster", 0, track=track, height=height)
    assert (run["y"][0], run["on_track"][0]) == pytest.approx((height, 1))


@pytest.mark.parametrize("values", [{"height": 5}, {"height": None}, {"height": 2, "x": -2}])
def test_a_release_height_that_cannot_hold_is_refused(values):
    with pytest.raises(InputError) as refusal:
        physics.simulate("coaster", 0, track="loop", **values)
    assert refusal.value.parameter == "height"
