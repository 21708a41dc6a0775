"""The scene of collisions, as the page drives it."""

import math
import random
from itertools import combinations

import pytest

import physics
from tests.driving import Page

approx = pytest.approx
SPACES = ["equal", "glancing", "stack"]


def paused(**values):
    page = Page("collisions", **values)
    page.send("pause")
    return page


def at(page, time):
    page.send("seek", time=time, ahead=True)
    while page.channels["status"]["activity"] == "running":
        page.frame(0)
    return page


def handle(page, name):
    return next(complex(x, y) for each, _, x, y, _ in page.channels["handles"] if each == name)


def drag(page, name, to):
    page.send("grab", handle=name)
    page.send("drag", x=to.real, y=to.imag)
    page.send("release")


def params(page):
    return page.session.setup.params


def arrows(page, role):
    drawn = page.channels["picture"]
    return [complex(s["dx"], s["dy"]) for s in drawn if s["kind"] == "arrow" and s["role"] == role]


def words(page):
    return [shape["text"] for shape in page.channels["foreground"] if shape["kind"] == "text"]


def test_a_drag_in_mid_run_changes_one_value_and_a_restart_repeats_it():
    page = at(paused(), 1.5)
    before = params(page)
    drag(page, "body2", 1.503 + 0.3j)
    assert params(page) == before.changed({"x_2": 1.5})
    assert (page.values()["x"], page.values()["vx"]) == ([0.4, 1.5], [0.5, 0])
    assert page.values()["momentum_error"] == approx(0, abs=1e-15)


@pytest.mark.parametrize(
    ("preset", "name", "way"),
    [("equal", "vx_2", 1), ("glancing", "vy_2", 1j), ("stack", "vy_2", 1j)],
)
def test_a_knob_follows_the_pointer_and_the_keys(preset, name, way):
    page = paused(preset=preset)
    page.send("grab", handle="velocity2")
    for _ in range(3):
        page.send("nudge", right=-way.real, up=-way.imag)
    page.send("release")
    assert params(page).value(name) == -0.3
    target = handle(page, "velocity2") - 0.05 * way
    drag(page, "velocity2", target)
    assert params(page).value(name) < -0.3
    assert handle(page, "velocity2") == approx(target, abs=0.005)


@pytest.mark.parametrize("preset", [*SPACES, "break"])
def test_no_drag_leaves_bodies_overlapping(preset):
    page, chance = paused(preset=preset), random.Random(preset)
    for _ in range(25):
        bodies = [each[0] for each in page.channels["handles"] if each[0].startswith("body")]
        taken, target = chance.sample(bodies, 2)
        drag(page, taken, handle(page, target) + complex(*(chance.gauss(0, 0.05) for _ in "xy")))
        discs = zip(params(page).places(), params(page).per_body("radius"), strict=True)
        assert all(abs(p - q) > r + s - 1e-9 for (p, r), (q, s) in combinations(discs, 2))
        at(page, page.simulation.now.time + 0.1)


def test_in_a_lesson_a_knob_leaves_a_locked_place_alone():
    page = at(paused(lock="x"), 0.5)
    drag(page, "velocity1", handle(page, "velocity1") + 0.1)
    assert params(page).x == (0.4, 1.1)
    assert params(page).value("vx_1") > 0.5


def test_bodies_are_added_and_the_chosen_one_is_removed():
    page = at(paused(mass=[1, 2], vx=[0.5, 0]), 1)
    page.send("act", action="add")
    assert (params(page).mass, page.simulation.now.time) == ((1, 2, 2), 0)
    page.send("select", handle="body1")
    page.send("act", action="remove")
    assert (params(page).mass, params(page).vx, params(page).x[0]) == ((2, 2), (0, 0), 1.1)


@pytest.mark.parametrize(
    "values",
    [
        {"walls": False, "vx": [3, -2]},
        {"walls": False, "restitution": 0},
        {"preset": "glancing", "walls": False},
        {"preset": "glancing", "stick": True},
        {"preset": "break", "centre_frame": True},
        {"preset": "stack", "view_height": 0.5},
    ],
)
def test_every_body_stays_in_sight(values):
    page = paused(**values)
    for time in 0.7, 3, 12:
        left, bottom, right, top = at(page, time).session.scene.frame.stage
        for name, _, x, y, _ in page.channels["handles"]:
            assert name.startswith("velocity") or (left < x < right and bottom < y < top)


def test_from_the_centre_of_mass_the_momenta_cancel():
    page = paused(preset="heavy-on-light", centre_frame=True, show_momentum=True)
    first, second = arrows(at(page, 1), "momentum")
    assert first == approx(-second)
    assert page.readouts()["Momentum"] == 0
    assert words(page)[5:7] == ["0.10 → −0.10", "−0.40 → 0.40"]


def test_the_changes_of_momentum_are_opposite_and_the_momenta_add_up():
    page = at(paused(preset="glancing", mass_2=3, show_change=True), 1.5)
    first, second = arrows(page, "impulse")
    assert first == approx(-second)
    [total], [one], [two] = (arrows(page, role) for role in ("centre", "body_1", "body_2"))
    assert one + two == approx(total)
    assert arrows(at(page, 0), "centre") == approx([total])


def test_the_table_keeps_a_collision_unless_one_steps_to_a_bounce():
    page = paused()
    titles = []
    for action in "next_event", "next_event", "previous_event":
        page.send("act", action=action)
        page.settle()
        titles.append(words(page)[0].removeprefix("Before → after the "))
    assert titles == ["collision at 1.00 s", "bounce at 2.60 s", "collision at 1.00 s"]
    assert "collision at 1.00 s" in words(at(page, 3))[0]


def test_a_total_that_changes_is_put_down_to_the_floor():
    assert "the collision" in words(at(paused(preset="stack"), 0.3))[0]
    assert "floor pushes too" in words(at(paused(preset="stack", y_2=0.44), 0.3))[0]


def test_a_path_turns_where_the_puck_was_struck():
    page = at(paused(preset="glancing"), 1.5)
    [path] = [
        s for s in page.channels["picture"] if (s["kind"], s.get("role")) == ("line", "body_1")
    ]
    assert path["points"][:4] == approx([0.2, 0.55, 0.9 - math.sqrt(0.2**2 - 0.12**2), 0.55])


@pytest.mark.parametrize("riding", [False, True])
def test_a_stack_s_graph_ends_level_with_its_ball(riding):
    drawn = at(paused(preset="stack", centre_frame=riding), 0.5).channels["picture"]
    path, ball = (s for s in drawn if s.get("role") == "body_2")
    assert path["points"][-1] == approx(ball["y"], abs=1e-4)
    assert path["points"][-2] < ball["x"] - ball["r"]


def test_the_charts_and_the_words_follow_the_space():
    page = paused()
    page.send("set", name="space", value="upright")
    charts = {chart["id"] for chart in page.channels["scene"]["charts"]}
    assert charts & {"vx", "vy"} == {"vy"}
    assert page.channels["description"].startswith("2 balls above a floor. Ball 1 is at")


def test_nothing_that_is_drawn_depends_on_a_hidden_mass():
    layers = dict.fromkeys(("show_momentum", "show_centre", "centre_frame", "show_change"), True)
    light, heavy = (at(paused(hide="mass_2", mass_2=m, **layers), 0.5) for m in (0.5, 2))
    for channel in "view", "scenery", "picture", "foreground", "handles", "readouts":
        assert light.channels[channel] == heavy.channels[channel]


def test_the_results_are_the_textbook_s():
    results = physics.simulate("collisions", 0, mass=[2, 3], vx=[1, 0], restitution=0.5).results
    expected = {
        "final_velocity_1": (2 - 0.5 * 3) / 5,
        "final_velocity_2": 1.5 * 2 / 5,
        "initial_momentum": 2,
        "final_momentum": 2,
        "kept_energy_share": 1 - (1 - 0.5**2) * 3 / 5,
        "collision_time": 0.5,
        "impulse": 1.5 * 6 / 5,
    }
    assert {name: results[name] for name in expected} == approx(expected)
    stack = {"mass": [1, 0.01], "radius": 0.1, "y": [0.25, 0.45], "wall_restitution": 1}
    rise = physics.simulate("collisions", 0, space="upright", **stack).results["rise"]
    assert rise == approx(0.15 * (2.99 / 1.01) ** 2)
