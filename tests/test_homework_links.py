"""One body's value, each student's own values, scatter, and the seal."""

import json
import statistics
from urllib.parse import urlencode

import pytest

import physics
from physics.book.notes import OWNER
from physics.errors import InputError
from physics.setups.files import read_text, write_file
from physics.setups.links import link_of, salvage
from physics.setups.setup import Setup, edit
from physics.setups.variation import for_student, scattered
from tests.driving import Page

HOMEWORK = {"question": "Find g.", "vary": "gravity:3..12", "answer": "gravity", "sweep": "0"}


def lesson(scene="ball", **keys):
    return Setup.from_link(scene, keys)


def test_one_ball_has_a_value_of_its_own():
    named = physics.simulate("cradle", 0.3, radius_2=0.02, material_3="rubber", balls=3)
    listed = physics.simulate(
        "cradle", 0.3, radius=[0.0127, 0.02, 0.0127], material="steel;steel;rubber", balls=3
    )
    assert named["kinetic"].tolist() == listed["kinetic"].tolist()


def test_one_constant_leaves_the_other_balls_as_they_were():
    before = lesson("cradle", balls=3, material="own;steel;steel", density=1000)
    after = edit(before, {"density_3": 2000}).setup
    assert after.params.spheres()[:2] == before.params.spheres()[:2]
    assert after.params.spheres()[2].material.density == 2000


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"radius_6": 0.02}, "there is no radius_6, since balls is 5"),
        ({"gap_5": 0}, "there is no gap_5"),
        ({"hide": "radius_6"}, "there is no radius_6"),
        ({"radius_2": 1}, "radius_2 must be a number from 0.001 to 0.04 m"),
        ({"gravity_2": 1}, "'gravity_2' is not a parameter"),
        ({"radius_0": 0.02}, "'radius_0' is not a parameter"),
        ({"vary": "gravity"}, "vary must be NAME:LOW..HIGH"),
        ({"vary": "gravity:3...12"}, "vary must be NAME:LOW..HIGH"),
        ({"vary": "material:1..2"}, "vary must be from"),
        ({"vary": "gravity:3..99"}, "gravity must be a number from 0 to 50"),
        ({"vary": "balls:2..9", "lifted": 4}, "balls cannot vary so far"),
        ({"answer": "gravity,drag"}, "one quantity"),
        ({"answer": "colour"}, "answer must be from"),
        ({"tolerance": "5"}, "tolerance must be a number from 0 to 1"),
        ({"scatter": "-1%"}, "scatter must be a number from 0 to 0.2"),
    ],
)
def test_a_bad_key_is_refused_by_name(keys, message):
    with pytest.raises(InputError, match=message):
        lesson("cradle", **keys)


def test_a_lock_on_one_ball_leaves_the_others_free():
    setup = lesson("cradle", lock="radius_2", hide="density_5", density_5=1234)
    assert edit(setup, {"radius_1": 0.02}).setup.params.radius[:2] == (0.02, 0.0127)
    for changes in {"radius": 0.02}, {"radius_2": 0.02}, {"balls": 4}, {"density": [None] * 5}:
        with pytest.raises(InputError, match="locked"):
            edit(setup, changes)
    assert "1234" not in str(setup.shown_values())
    assert "density_4" in setup.shown_values()


def test_keys_are_read_as_people_type_them():
    typed = lesson(vary=" Mass : 0,5 kg .. 2, GRAVITY:12..3", tolerance="2 %", answer="Gravity")
    assert typed == lesson(vary="gravity:3..12,mass:0.5..2", tolerance=0.02, answer="gravity")


def test_own_values_fill_the_range_and_follow_from_lesson_and_name():
    setup = lesson(**HOMEWORK)
    own = [for_student(setup, f"Student {n}").params.gravity for n in range(400)]
    assert 3 <= min(own) < 3.2
    assert 11.8 < max(own) <= 12
    assert statistics.mean(own) == pytest.approx(7.5, abs=0.4)  # three standard errors
    assert for_student(setup, " student  7").params.gravity == own[7]
    assert for_student(lesson(**HOMEWORK, lesson_id="0000abcd"), "Student 7") != for_student(
        setup, "Student 7"
    )
    assert for_student(setup, "Student 7").assignment_key() == setup.assignment_key()


def test_own_values_never_change_between_releases():
    assert for_student(lesson(**HOMEWORK), "Student One").params.gravity == 3.924


@pytest.mark.parametrize(
    ("scene", "keys"),
    [
        ("ball", {"hide": "gravity", "gravity": "7.31"}),
        ("ball", {**HOMEWORK, "scatter": "0.02", "tolerance": "0.1"}),
        ("cradle", {"vary": "density_2:7310..9000", "lock": "density"}),
    ],
)
def test_a_lesson_with_a_hidden_value_is_sealed_and_opens_the_same(scene, keys):
    setup = lesson(scene, **keys)
    own = for_student(setup, "Student One")
    link, file = link_of(own), write_file(own)
    assert list(link["values"]) == ["sealed"]
    assert urlencode(link["values"]) == f"sealed={link['values']['sealed']}"
    assert json.loads(file).keys() == {"format", "version", "scene", "sealed"}
    assert Setup.from_link(scene, link["values"]) == read_text(file) == setup


@pytest.mark.parametrize("key", ["hide", "lock", "vary", "sweep", "lesson", "gravity", "preset"])
def test_no_key_beside_the_seal_takes_a_lock_off(key):
    sealed = link_of(setup := lesson(**HOMEWORK))["values"]
    opened, [refusal] = salvage("ball", {key: "none", **sealed})
    assert opened == setup
    assert "locked" in str(refusal)


def test_a_sealed_link_that_is_cut_short_says_so():
    sealed = link_of(lesson(**HOMEWORK))["values"]["sealed"]
    for length in range(len(sealed)):
        with pytest.raises(InputError, match="cut short"):
            lesson(sealed=sealed[:length])


def test_the_run_has_the_own_value_of_the_books_owner():
    page = Page(**HOMEWORK)
    for name in "Student One", "Student Two":
        page.send("book.student", name=name)
        assert page.session.book.get(OWNER) == name
        page.send("set", name="height", value=1.5)
        page.send("undo")
        assert page.simulation.model.params == for_student(lesson(**HOMEWORK), name).params


@pytest.mark.parametrize(
    ("scene", "name"), [("ball", "height"), ("coaster", "x"), ("cradle", "angle_deg")]
)
def test_releases_scatter_about_the_one_that_was_set(scene, name):
    setup = lesson(scene, scatter=0.02)
    shares = [scattered(setup, n).value(name) / setup.value(name) for n in range(200)]
    assert statistics.mean(shares) == pytest.approx(1, abs=3 * 0.02 / 200**0.5)
    assert statistics.stdev(shares) == pytest.approx(0.02, rel=3 / 400**0.5)


def test_each_restart_is_another_release_of_the_same_setup():
    page, heights = Page(scatter="0.02"), set()
    for _ in range(3):
        page.send("restart")
        heights.add(page.simulation.model.params.height)
        assert page.channels["settings"]["values"]["height"] == 2
        assert not page.channels["settings"]["remark"]
    assert len(heights) == 3
