"""Each ready lesson can be done as it asks, and gives the answer that docs/lessons.md states."""

import math
from pathlib import Path

import numpy as np
import pytest

import physics
from physics.scenes import SCENES, scene_type
from physics.setups.assignments import HOMEWORK_KEYS
from physics.setups.links import link_of
from physics.setups.seal import SEALED, unseal_values
from physics.setups.setup import Setup, edit

MANUAL = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text("utf-8")
LESSONS = {each.id: (scene, each) for scene in SCENES for each in scene_type(scene).lessons}


def trials(lesson, name, values, *results):
    """A column for each result, with the lesson's own control set to each value."""
    setup = Setup.from_link(LESSONS[lesson][0], {"lesson": lesson})
    assert name in setup.assignment.controls
    edited = (edit(setup, {name: value}).setup for value in values)
    rows = [physics.simulate(setup.scene, 0, **each.params.saved()).results for each in edited]
    return [[row[result] for row in rows] for result in results]


def power_law(x, y):
    exponent, log_factor = np.polyfit(np.log(x), np.log(y), 1)
    return math.exp(log_factor), exponent


def answer(lesson):
    [row] = [line for line in MANUAL.splitlines() if f"&lesson={lesson}`" in line]
    return row


@pytest.mark.parametrize("name", LESSONS)
def test_it_has_the_three_steps_and_a_link_that_only_names_it(name):
    scene, lesson = LESSONS[name]
    steps = [line.split()[0].rstrip(":") for line in lesson.question.splitlines()]
    assert steps == ["Predict", "Measure", "Explain"]
    values = link_of(Setup.from_link(scene, {"lesson": name}))["values"]
    if lesson.homework:
        values = unseal_values(values[SEALED])
        assert values.keys() <= {"lesson", *HOMEWORK_KEYS, *lesson.values}
    else:
        assert values == {"lesson": name}
    assert lesson.title in answer(name)


def test_rebound():
    columns = trials("rebound", "height", [0.5, 1, 1.5, 2, 2.5], "drop_height", "rebound_height")
    slope, intercept = np.polyfit(*columns, 1)
    assert (slope, intercept) == pytest.approx((0.8**2, 0), abs=1e-9)
    assert f"slope is {slope:.2f}" in answer("rebound")


def test_planet():
    columns = trials("planet", "height", [0.5, 1, 1.5, 2, 2.5], "drop_height", "fall_time")
    factor, exponent = power_law(*columns)
    [(_, low, high)] = Setup.from_link("ball", {"lesson": "planet"}).assignment.varied
    assert (exponent, 2 / factor**2) == pytest.approx((0.5, low))
    assert f"from {low:g} to {high:g} m/s²" in answer("planet")


def test_valley():
    columns = trials("valley", "x", [-1, -1.5, -2, -2.5, -3], "start_height", "bottom_speed")
    factor, exponent = power_law(*columns)
    assert (factor, exponent) == pytest.approx((math.sqrt(2 * 9.8), 0.5))
    assert f"v = {factor:.2f} h^{exponent:.1f}" in answer("valley")
    [[light, heavy]] = trials("valley", "mass", [0.5, 5], "bottom_speed")
    assert light == pytest.approx(heavy)


def test_loop():
    heights = [2, 2.4, 2.49, 2.5, 2.6]
    [cleared] = trials("loop", "height", heights, "loop_cleared")
    assert cleared == [False, False, False, True, True]
    assert f"From {heights[cleared.index(True)]} m" in answer("loop")


def test_count():
    assert trials("count", "lifted", [1, 2, 3, 4], "balls_out") == [[1, 2, 3, 4]]
    assert "As many fly out as were lifted" in answer("count")


def test_contact():
    speeds = [0.1, 0.5, 1, 1.5, 2]
    factor, exponent = power_law(
        *trials("contact", "strike_speed", speeds, "impact_speed", "contact_time")
    )
    assert exponent == pytest.approx(-1 / 5, abs=1e-3)
    assert f"{1e6 * factor:.0f} µs at 1 m/s" in answer("contact")


def test_kept():
    before, after = trials("kept", "vx", [[0.9, 0], [1, -2], [2, 0.5]], *LESSONS["kept"][1].plot)
    assert before == pytest.approx([0.9, -3, 3])
    assert after == pytest.approx(before)
    assert "slope 1" in answer("kept")


def test_loss():
    restitutions = [0.2, 0.5, 0.7, 0.9, 1]
    [kept] = trials("loss", "restitution", restitutions, "kept_energy_share")
    assert power_law(restitutions, kept) == pytest.approx((1, 2))
    assert f"keep {kept[1]:.0%}. The exponent is 2" in answer("loss")


def test_parting():
    [[equal, heavy]] = trials("parting", "mass_2", [1, 2], "parting_angle")
    assert f"{equal:.0f}° at 1 kg, and {heavy:.0f}° at 2 kg" in answer("parting")


def test_mass():
    speeds = [0.4, 0.8, 1.6]
    [after] = trials("mass", "vx_1", speeds, "final_velocity_2")
    [(_, low, high)] = Setup.from_link("collisions", {"lesson": "mass"}).assignment.varied
    assert np.divide(speeds, after) - 1 == pytest.approx([low] * 3)
    assert f"from {low:g} to {high:g} kg" in answer("mass")
