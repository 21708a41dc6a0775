"""A question, with locked and hidden values: how it travels, and that no route gets round it."""

import json

import pytest

import physics
from physics.errors import InputError
from physics.hosts.embeds import Embed
from physics.lab.console.remote import ScriptLab
from physics.setups.assignments import LONGEST_QUESTION
from physics.setups.files import read_text, write_file
from physics.setups.links import link_of, salvage
from physics.setups.seal import unseal_values
from physics.setups.setup import Setup
from tests.driving import Page

QUESTION = "What is g?\n<b>Say WHY</b> & 1 + 1 = 2, 50% sure."
PLANET = {"question": QUESTION, "gravity": "3.7", "hide": "gravity", "lock": "mass"}


def refusal(page, kind, **fields):
    """The message, of a command that must have changed nothing."""
    before = page.session.setup
    result = page.attempt(kind, **fields)
    assert page.session.setup == before
    return result["labelled"]


def test_it_travels_by_link_file_storage_and_element():
    setup = Setup.from_link("ball", PLANET | {"controls": "y,readouts"})
    assert (setup.assignment.question, setup.assignment.controls) == (QUESTION, ("y", "readouts"))
    assert (setup.assignment.locked, setup.assignment.hidden) == (("gravity", "mass"), ("gravity",))
    assert unseal_values(link_of(setup)["values"]["sealed"]) == PLANET | {
        "controls": "y,readouts",
        "lesson_id": setup.assignment.id,
    }
    assert read_text(write_file(setup)) == setup
    attributes = Embed.from_keys(PLANET | {"controls": ["y", "readouts"]}).attributes()
    assert Embed.from_keys({k: v for k, v in attributes.items() if k != "style"}).setup == setup
    first, second = Page(**link_of(setup)["values"]), Page()
    second.send("restore", text=first.send("store"))
    assert second.session.setup == setup


@pytest.mark.parametrize(
    ("assignment", "message"),
    [
        ([], "damaged"),
        ({"colour": 1}, "damaged"),
        ({"question": 5}, "question must be text"),
        ({"question": "?" * (LONGEST_QUESTION + 1)}, "at most 2000 characters"),
        ({"lock": "gravty"}, "lock must be from height, restitution"),
        ({"question": "?", "controls": "all"}, "controls must be from presets"),
        ({"question": "?", "lesson_id": "mine"}, "lesson_id must be 8 hexadecimal digits"),
        ({"lesson": "none"}, "lesson must be one of"),
    ],
)
def test_a_bad_assignment_is_refused(assignment, message):
    content = {"format": "contact-lab", "version": 2, "scene": "ball", "assignment": assignment}
    with pytest.raises(InputError, match=message):
        read_text(json.dumps(content))


def test_controls_alone_are_no_part_of_the_setup():
    assert Setup.from_link("ball", {"controls": "gravity"}) == Setup.from_values("ball", {})


def test_a_question_is_cleaned_of_what_is_not_text():
    asked = Setup.from_link("ball", {"question": " A\r\nB\x00\ud800C "}).assignment
    assert asked.question == "A\nB  C"


def test_a_misspelt_name_leaves_the_rest_of_a_lesson_standing():
    keys = {"controls": "why", "hide": "gravty,gravity", "gravity": "3.7", "question": "g?"}
    setup, refusals = salvage("ball", keys)
    assert (setup.assignment.question, setup.locked_values()) == ("g?", {"gravity": 3.7})
    assert sorted(each.parameter for each in refusals) == ["controls", "hide"]


def test_previewing_one_is_a_step_to_undo_and_a_slip_loses_no_value():
    page = Page(gravity="3.7")
    page.send("lesson.from_present")
    for keys in {"hide": "gravity"}, {"hide": "none", "question": "g?"}:
        page.send("lesson.change", keys=keys)
    page.send("lesson.preview")
    assert page.channels["settings"]["assignment"]["question"] == "g?"
    assert page.state()["params"]["gravity"] == 3.7
    page.send("undo")
    assert page.channels["settings"]["assignment"] is None
    assert page.channels["scene"]["checks"]


@pytest.mark.parametrize(
    ("kind", "fields", "label"),
    [
        ("set", {"name": "mass", "value": 2}, "Mass"),
        ("set", {"values": {"restitution": 0.5, "gravity": 5}}, "Gravity"),
        ("set", {"name": "gravity", "value": 3.7}, "Gravity"),
        ("preset", {"preset": "moon"}, "Gravity"),
        ("preset", {"preset": "steel"}, "Mass"),
        ("open_link", {"scene": "", "values": {"mass": "2"}, "onTop": True}, "Mass"),
        ("open_link", {"scene": "", "values": {"preset": "moon"}, "onTop": True}, "Gravity"),
    ],
)
def test_a_locked_value_is_refused(kind, fields, label):
    assert refusal(Page(**PLANET), kind, **fields) == f"{label} is locked in this lesson"


def test_a_preset_a_reset_and_a_script_keep_the_lesson():
    page = Page(**PLANET, mass="2")
    lab, assignment = ScriptLab(page.session), page.session.setup.assignment
    for change, restitution in [
        (lambda: page.send("preset", preset="clay"), 0),
        (lambda: page.send("reset"), 0.65),
        (lambda: lab.open("ball", restitution=0.1), 0.1),
    ]:
        change()
        _, params, _, kept = page.session.setup
        assert (params.gravity, params.mass, params.restitution) == (3.7, 2, restitution)
        assert kept == assignment
    for change in lambda: lab.set(mass=3), lambda: lab.open("ball", gravity=1):
        with pytest.raises(InputError, match="locked"):
            change()


@pytest.mark.parametrize(
    ("scene", "keys", "changes"),
    [
        ("coaster", {"preset": "loop", "lock": "x"}, {"height": 3}),
        ("coaster", {"preset": "loop", "lock": "height"}, {"x": -3}),
        ("coaster", {"preset": "loop", "lock": "height"}, {"y": 3}),
        ("coaster", {"lock": "x"}, {"track": "dome"}),
        ("ball", {"y": "0.3", "lock": "y"}, {"radius": 0.5}),
        ("cradle", {"lifted": "4", "lock": "lifted"}, {"balls": 2}),
        ("cradle", {"strike_speed": "1", "lock": "strike_speed"}, {"angle_deg": 10}),
    ],
)
def test_nor_does_it_change_as_a_consequence(scene, keys, changes):
    assert "is locked in this lesson" in refusal(Page(scene, **keys), "set", values=changes)


@pytest.mark.parametrize(
    ("scene", "keys", "handle", "to"),
    [
        ("ball", {"lock": "y"}, "ball", (2, 1)),
        ("coaster", {"preset": "loop", "lock": "height"}, "ball", (-2, 2)),
        ("coaster", {"preset": "spring", "lock": "anchor_y"}, "anchor", (-2, 3)),
        ("coaster", {"edit_track": "1", "lock": "track"}, None, (-3, 3)),
        ("cradle", {"lock": "angle_deg"}, "ball1", (-0.1, 0.01)),
    ],
)
def test_a_drag_cannot_change_it(scene, keys, handle, to):
    page = Page(scene, **keys)
    page.play(0.2)
    page.send("pause")
    before, handles = page.state(), page.channels["handles"]
    page.send("grab", handle=handle or page.channels["handles"][0][0])
    assert "is locked in this lesson" in refusal(page, "drag", x=to[0], y=to[1])
    page.send("release")
    assert page.state() == before
    assert page.channels["handles"] == handles
    assert page.channels["status"]["held"] is None


def test_a_ball_whose_x_is_locked_is_dragged_up_and_down():
    page = Page(lock="x", x="1.23456")
    for kind, fields in ("grab", {"handle": "ball"}), ("drag", {"x": 2, "y": 1}), ("release", {}):
        page.send(kind, **fields)
    assert (page.values()["x"], page.state()["params"]["y"]) == (1.23456, 1)


def test_a_locked_track_offers_no_editor_but_an_open_one_can_be_closed():
    page = Page("coaster", lock="track", edit_track="1")
    page.send("act", action="edit")
    assert not page.session.setup.options.edit_track
    assert page.channels["actions"] == []


@pytest.mark.parametrize(
    ("scene", "lesson", "edits", "axes"),
    [
        ("ball", "planet", [{"height": 1}, {"height": 2}], ("height", "fall_time")),
        (
            "coaster",
            "valley",
            [{"x": -1}, {"x": -3}, {"mass": 2}],
            ("start_height", "bottom_speed"),
        ),
        ("coaster", "valley", [{"mass": 1}, {"mass": 2}], ("mass", "bottom_speed")),
        ("coaster", "loop", [{"x": -2}, {"y": 3}], ("start_height", "loop_cleared")),
    ],
)
def test_the_graph_is_the_one_that_a_ready_lesson_asks_for(scene, lesson, edits, axes):
    page = Page(scene, lesson=lesson, sweep=1)
    for values in edits:
        page.send("set", values=values)
        page.send("trials.record")
    page.settle()
    graph = page.channels["trials"]["graph"]
    assert (graph["x"], graph["y"]) == axes


def test_a_drag_that_changes_nothing_locked_works():
    page = Page(**PLANET)
    for kind, fields in ("grab", {"handle": "ball"}), ("drag", {"x": 1, "y": 1}), ("release", {}):
        page.send(kind, **fields)
    assert page.state()["params"]["y"] == 1


@pytest.mark.parametrize(
    ("kind", "fields"),
    [("leave_lesson", {}), ("open_link", {"scene": "", "values": {"hide": ""}, "onTop": True})],
)
def test_a_value_that_is_no_longer_hidden_goes_back_to_its_default(kind, fields):
    page = Page(**PLANET, restitution="0.5")
    page.send("ghost", keep=True)
    page.send(kind, **fields)
    params = page.state()["params"]
    assert (params["gravity"], params["restitution"], page.channels["ghost"]) == (9.81, 0.5, None)
    page.send("undo")
    assert page.session.setup.locked_values() == {"gravity": 3.7, "mass": 1}


def test_a_question_puts_the_theory_away():
    page = Page("coaster", preset="loop", question="From how high?")
    scene, settings = page.channels["scene"], page.channels["settings"]
    assert (settings["preset"], settings["takeaway"], scene["checks"]) == (None, "", [])
    assert not any(any(part) for part in scene["science"].values())


def test_a_picture_takes_the_keys():
    asked = {"track": "x^2/7", "question": "What shape is it?"}
    assert "x^2/7" in physics.picture("coaster", **asked)
    assert "x^2/7" not in physics.picture("coaster", **asked, hide="track")
