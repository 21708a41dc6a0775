"""What every scene in the registry must do."""

import json
import math

import numpy as np
import pytest

import physics
from physics.models.base import TICK, finish
from physics.parameters.specs import Number
from physics.pictures.looks import LOOKS
from physics.scenes import SCENES, scene_type
from tests.driving import Page

pytestmark = pytest.mark.parametrize("name", SCENES)

LEDGER = 1e-5  # of the energy: the loosest that any scene promises
PAGE_KEYS = {"scene", "embed", "paused", "controls", "charts", "theme", "time_scale", "duration"}
SAMPLING_KEYS = {"dt", "start"}


def books_close(values, scale):
    return abs(values["energy_error"]) <= LEDGER * scale


def edit_nothing(page):
    specs = page.simulation.model.params.specs()
    same = next(key for key, spec in specs.items() if not spec.restarts)
    page.send("set", name=same, value=page.state()["params"][same])


def test_its_declarations_are_whole(name):
    scene = scene_type(name)
    assert scene.name == name
    params, options = scene.model_type.parameters, scene.options_type
    assert not params.specs().keys() & options.specs().keys()
    for kind in (params, options):
        assert not kind.specs().keys() & (PAGE_KEYS | SAMPLING_KEYS)
        assert kind.from_values(kind().values()) == kind.from_values({})
        assert all(spec.label and spec.help for spec in kind.specs().values())
    columns = set(physics.simulate(name, 0))
    assert {column for chart in scene.charts for column in chart.columns} <= columns
    flat = Page(name).exchange({"type": "watch", "on": True})["history"]["columns"]
    assert set(Page(name).channels["scene"]["phase"]) <= {column["name"] for column in flat}
    assert len(scene.science.to_try) == 3
    assert scene.checks


def test_a_run_has_a_sample_a_tick_and_closes_its_books(name):
    run = physics.simulate(name, 2)
    np.testing.assert_array_equal(run["time"], np.arange(241) / 120)
    assert all(len(array) == 241 and np.isfinite(array).all() for array in run.values())
    np.testing.assert_array_equal(run["energy"], run["kinetic"] + run["potential"])
    error = run["energy"] + run["dissipated"] - run["hand_work"] - run["energy"][0]
    assert np.abs(error).max() <= LEDGER * run["energy"][0]
    assert np.diff(run["dissipated"]).min() >= 0
    times = [event.time for event in run.events]
    assert times == sorted(times)


@pytest.mark.parametrize("rate", [30, 60, 144])
def test_the_page_gives_the_script_s_numbers_at_any_frame_rate(name, rate):
    page = Page(name)
    page.play(1.5, rate)
    run = physics.simulate(name, 1.5)
    assert page.values() == {column: array[-1].tolist() for column, array in run.items()}


def test_slow_motion_does_not_change_the_trajectory(name):
    fast, slow = Page(name), Page(name)
    fast.play(1.25)
    slow.send("speed", scale=0.1)
    slow.play(12.5)
    assert slow.simulation.now.tick == 150
    assert slow.values() == fast.values()


def test_a_step_in_parts_is_the_same_step(name):
    model = Page(name).simulation.model
    state = model.start()
    for tick in range(150):
        whole = model.advance(state, tick * TICK, TICK)
        parts = finish(model.advance_in_parts(state, tick * TICK, TICK))
        assert model.values(parts.state) == model.values(whole.state)
        assert list(parts.events) == list(whole.events)
        state = whole.state


def test_going_back_and_branching_repeats_the_run_exactly(name):
    page = Page(name)
    page.play(2)
    end = page.values()
    page.send("seek", time=0.5)
    # An edit that changes nothing discards the future, so that it is worked out again.
    edit_nothing(page)
    assert page.channels["timeline"]["end"] == 0.5
    page.send("play")
    page.play(1.5)
    for column, value in page.values().items():
        assert value == pytest.approx(end[column], abs=1e-6)


def test_every_handle_can_be_dragged_and_the_work_is_booked(name):
    scene = Page(name).session.scene
    own = scene.handles(scene.simulation.state)
    assert own
    for index in range(len(own)):
        page = Page(name)
        scale = page.values()["energy"]
        page.play(0.1)
        handle, _, x, y, _ = page.channels["handles"][index]
        left, bottom, right, top = page.channels["view"]
        page.send("grab", handle=handle)
        page.send("drag", x=x + 0.15 * (right - left), y=y + 0.1 * (top - bottom))
        page.play(0.1)
        assert math.dist(page.channels["handles"][index][2:4], (x, y)) > 0.01 * (right - left)
        page.send("release")
        page.play(0.5)
        if page.simulation.model.has_height:  # moving a body on a level table takes no work
            assert page.values()["hand_work"] != 0
        assert page.values().get("momentum_error", 0) < 1e-12
        assert books_close(page.values(), scale + abs(page.values()["hand_work"]))


def test_a_handle_can_be_let_go_anywhere(name):
    page = Page(name)
    left, bottom, right, top = page.channels["view"]
    for x in (left - 100, left, (left + right) / 2, right):
        for y in (bottom, (bottom + top) / 2, top, top + 100):
            page.send("grab", handle=page.channels["handles"][0][0])
            page.send("drag", x=x, y=y)
            page.send("release")
            page.play(0.05)
            assert page.channels["status"]["held"] is None


def test_an_edit_in_the_past_leaves_nothing_in_a_hand_that_is_gone(name):
    page = Page(name)
    page.send("grab", handle=page.channels["handles"][0][0])
    page.play(0.2)
    page.send("release")
    page.send("seek", time=0)
    edit_nothing(page)
    page.send("play")
    page.play(0.1)
    assert page.values()["kinetic"] > 0


def test_every_preset_runs_draws_and_survives_a_link_and_a_file(name):
    for preset in scene_type(name).presets:
        page = Page(name)
        page.send("preset", preset=preset.id)
        assert page.channels["settings"]["preset"] == preset.id
        saved = page.send("save")
        assert Page(name, **page.send("link")["values"]).send("save") == saved
        other = Page()
        other.send("book.open_file", bytes=saved.encode("latin-1"))
        assert other.send("save") == saved
        page.send("watch", on=True)
        page.play(0.3)
        shapes = [s for name in ("scenery", "picture", "foreground") for s in page.channels[name]]
        assert {shape["role"] for shape in shapes if "role" in shape} <= LOOKS.keys()
        assert page.channels["picture"]
        assert page.channels["description"]


def test_a_number_out_of_range_is_refused_by_name_and_changes_nothing(name):
    page = Page(name)
    page.play(0.2)
    before = page.state()
    for key, spec in page.simulation.model.params.specs().items():
        if isinstance(spec, Number):
            for bad in (spec.low - 1, spec.high + 1, "nan", "many", [1]):
                message = page.attempt("set", name=key, value=bad)["error"]
                assert message.startswith(f"{key} must be")
                assert " from " in message
    assert page.state() == before


def test_its_model_checks_pass(name):
    page = Page(name)
    for index in range(len(page.channels["checks"])):
        page.send("check", index=index)
    assert all(check["status"] == "running" for check in page.channels["checks"])
    page.send("pause")
    page.settle()
    assert all(check["status"] == "pass" for check in page.channels["checks"]), json.dumps(
        page.channels["checks"]
    )


@pytest.mark.parametrize(("dt", "start"), [(0.1, 0), (1 / 360, 0.5), (0.7, 0.025)])
def test_the_motion_does_not_depend_on_its_samples(name, dt, start):
    usual, other = physics.simulate(name, 1.5), physics.simulate(name, 1.5, dt=dt, start=start)
    assert other["time"] == pytest.approx(np.arange(start, 1.5 + 1e-9, dt), abs=1e-14)
    assert other.events == usual.events
    shared, here, there = np.intersect1d(usual["time"], other["time"], return_indices=True)
    assert len(shared) >= 3
    for column in usual:
        np.testing.assert_array_equal(usual[column][here], other[column][there])
    assert np.abs(other["energy_error"]).max() <= LEDGER * usual["energy"][0]
