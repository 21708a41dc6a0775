"""The energy bars, and the zero of potential energy, in every scene."""

import pytest

import physics
from physics.scenes import SCENES, scene_type
from physics.scenes.base import Scene
from tests.driving import Page, mid_run_edit

every_scene = pytest.mark.parametrize("name", SCENES)
with_a_datum = pytest.mark.parametrize(
    "name", [name for name in SCENES if scene_type(name).datum is not Scene.datum]
)


def bars(page):
    drawn, zero, total, _ = page.channels["energy"]
    return {form: (start, end, lane) for form, start, end, lane in drawn}, zero, total


def legend(page):
    *_, readouts = page.channels["energy"]
    assert {unit for _, _, unit, *_ in readouts} == {"J"}
    return {label: value for label, value, *_ in readouts}


def zero_handle(page):
    handle, _, x, y, _ = page.channels["handles"][-1]
    assert handle == "zero"
    return x, y


@every_scene
@pytest.mark.parametrize("zero", [None, 0.01, 9, -2])
def test_the_stack_stays_level_as_energy_turns_to_heat(name, zero):
    page = Page(name, potential_zero=zero)
    _, start_zero, start_total = bars(page)
    for _ in range(8):
        page.play(0.5)
        stack, level_zero, total = bars(page)
        assert (level_zero, total) == (start_zero, start_total)
        assert stack["heat"][1] == pytest.approx(total, abs=1e-3)
        assert all(0 <= start <= end <= 1 for start, end, _ in stack.values())
    assert page.values()["dissipated"] > 0


def test_negative_potential_energy_hangs_below_the_zero_and_the_rest_climbs_back():
    page = Page("ball", potential_zero=1.5, gravity=10)
    page.play(0.5)  # it has fallen 1.25 m, from 2 m
    assert legend(page) == {"Potential": -7.5, "Kinetic": 12.5, "Dissipated": 0, "Total": 5}
    stack, zero, total = bars(page)
    foot, top, lane = stack["potential"]
    assert (foot < top, top, lane) == (True, zero, "first")
    assert stack["kinetic"] == (foot, total, "second")


def test_a_rolling_ball_s_spin_is_two_sevenths_of_its_kinetic_energy():
    page = Page("coaster", track="loop", inertia=0.4)
    page.play(1)
    shown = legend(page)
    assert shown["Spin"] / (shown["Spin"] + shown["Travel"]) == pytest.approx(2 / 7, abs=2e-3)


@every_scene
def test_the_bars_and_the_chart_give_each_energy_one_name_and_the_total_stays_level(name):
    page = Page(name)
    page.play(1.5)
    page.send("watch", on=True)
    history = page.channels["history"]
    [chart] = [each for each in page.channels["scene"]["charts"] if each["id"] == "energy"]
    charted = {
        column["label"]: values
        for column, values in zip(
            history["columns"], zip(*history["rows"], strict=True), strict=True
        )
        if column["name"] in chart["columns"]
    }
    assert charted.keys() == {"Kinetic", "Potential", "Dissipated", "Total"}
    assert min(charted["Total"]) == pytest.approx(max(charted["Total"]), rel=1e-5)
    for label in "Potential", "Dissipated", "Total":
        assert legend(page).get(label, 0) == pytest.approx(charted[label][-1], rel=0.01, abs=1e-5)


@with_a_datum
def test_charts_and_ledger_count_from_the_moved_zero_but_the_run_does_not(name):
    page = Page(name)
    page.send("watch", on=True)
    page.play(0.5)
    page.send("set", name="potential_zero", value=0.5)
    history, true = page.channels["history"], page.values()
    charted = dict(zip((c["name"] for c in history["columns"]), history["rows"][-1], strict=True))
    scene = page.session.scene
    height, weight = scene.datum(scene.model)
    assert charted["potential"] == pytest.approx(true["potential"] - weight * (0.5 - height))
    assert dict(page.channels["ledger"]["bars"])["Potential"] == charted["potential"]
    assert legend(page)["Potential"] == pytest.approx(charted["potential"], abs=0.006)
    assert true["potential"] == physics.simulate(name, 0.5)["potential"][-1]

    edited, value = mid_run_edit(name)
    page.send("set", name=edited, value=value)
    page.play(0.2)
    assert page.channels["ledger"]["error"] == pytest.approx(0, abs=1e-5)


@with_a_datum
def test_the_zero_is_dragged_in_one_step_and_leaves_the_run_alone(name):
    page = Page(name)
    page.play(0.2)
    before, (x, y) = page.state(), zero_handle(page)
    _, bottom, _, top = page.channels["view"]
    size = top - bottom
    page.send("grab", handle="zero")
    for share in 0.1, 0.3:
        page.send("drag", x=x, y=y + share * size)
    page.send("release")
    assert zero_handle(page)[1] == pytest.approx(y + 0.3 * size, abs=0.01 * size)
    assert page.state() == before
    assert zero_handle(Page(name, **page.send("link")["values"])) == zero_handle(page)
    page.send("undo")
    assert zero_handle(page) == (x, y)


def test_a_scene_with_no_datum_has_bars_but_no_zero_to_move(monkeypatch):
    def offered(page):
        controls = page.channels["settings"]["values"]
        return "potential_zero" in controls, page.channels["handles"][-1][0] == "zero"

    assert offered(Page("ball")) == (True, True)
    monkeypatch.setattr(scene_type("ball"), "datum", Scene.datum)
    page = Page("ball")
    assert offered(page) == (False, False)
    assert legend(page)["Potential"] == pytest.approx(2 * 9.81)


def test_the_zero_snaps_back_to_the_model_s_own_and_is_found_when_out_of_view():
    page = Page("ball", potential_zero=500)
    x, y = zero_handle(page)
    assert y < page.channels["view"][3]
    page.send("grab", handle="zero")
    page.send("drag", x=x, y=0.01)
    assert page.channels["settings"]["values"]["potential_zero"] is None


def test_without_the_bars_there_is_no_line_to_take():
    page = Page("ball", show_energy=False)
    assert page.channels["energy"] is None
    assert [handle for handle, *_ in page.channels["handles"]].count("zero") == 0
