import json
import random
from pathlib import Path

import pytest

from physics.scenes import SCENES
from physics.setups import files as setups
from physics.setups.assignments import ASSIGNMENT_KEYS
from physics.setups.files import read_file, write_file
from physics.setups.links import salvage
from physics.setups.seal import unseal_values
from physics.setups.setup import Setup
from tests.driving import Page

# What users have saved in each released format. These files never change.
SAMPLES = sorted((Path(__file__).parent / "samples").glob("version-*.json"))
GOOD = {"format": "contact-lab", "version": 1, "scene": "ball", "params": {"mass": 2}}


def all_values(content):
    if "sealed" in content:
        return unseal_values(content["sealed"])
    return {**content["params"], **content["view"], **content.get("assignment", {})}


def test_every_format_version_has_samples():
    versions = {json.loads(path.read_text("utf-8"))["version"] for path in SAMPLES}
    assert versions == set(range(1, setups.VERSION + 1))


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.stem)
def test_a_released_file_opens_whole(path):
    saved = json.loads(path.read_text("utf-8"))
    again = json.loads(write_file(read_file(path.read_bytes())))
    before, after = all_values(saved), all_values(again)
    assert before.items() <= after.items()
    assert (after.keys() - before.keys()) & {*ASSIGNMENT_KEYS} <= {"lesson_id"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_a_file_opens_however_an_editor_saved_it(encoding):
    text = json.dumps(GOOD, indent="\t").replace("\n", "\r\n").replace("mass", "Mass")
    assert read_file(text.encode(encoding)) == Setup.from_values("ball", {"mass": 2})


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (json.dumps(GOOD)[:-9], "cut short, damaged or not JSON, at line 1"),
        ("", "damaged"),
        ("\xff\xfe\xfd", "damaged"),
        ("[" * 100_000, "damaged"),
        ("[1, 2]", "not a Contact Lab set-up"),
        (" " * 1_000_001, "too large"),
        (json.dumps(GOOD | {"version": 99}), "version 99, from a newer Contact Lab"),
        (json.dumps(GOOD | {"version": "one"}), "version must be a whole number"),
        (json.dumps(GOOD | {"params": [1]}), "must hold named values"),
        (json.dumps(GOOD | {"parms": {}}), "unknown entry, 'parms'"),
        (json.dumps(GOOD | {"scene": "moon"}), "scene must be one of"),
        (json.dumps(GOOD | {"params": {"mass": float("nan")}}), "mass must be a number from"),
        (json.dumps(GOOD).replace('"mass": 2', '"mass": 2, "mass": 3'), "'mass' twice"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_bad_file_gets_a_message_and_changes_nothing(content, message):
    page = Page(gravity=3)
    page.play(0.2)
    before = page.state()
    assert message in page.attempt("book.open_file", bytes=content.encode("latin-1"))["error"]
    assert page.state() == before


def test_a_bad_link_changes_nothing_in_an_open_scene():
    page = Page(gravity=3)
    before = page.state()
    result = page.attempt("open_link", scene="ball", values={"mass": "2", "restitution": "7"})
    assert result["error"] == "restitution must be a number from 0 to 1, not '7'"
    assert page.state() == before


def test_deep_brackets_in_a_link_are_refused():
    result = Page().attempt("open_link", scene="coaster", values={"track": "[" * 50_000 + ","})
    assert "track" in result["error"]


def test_the_good_parts_of_a_first_link_are_kept_in_any_order():
    usable, problems = salvage("ball", {"y": "0.1", "mass": "-1", "radius": "0.05"})
    assert usable == Setup.from_values("ball", {"radius": 0.05, "y": 0.1})
    assert list(map(str, problems)) == ["mass must be a number from 0.001 to 100 kg, not '-1'"]


def mangle(chance, text):
    pieces = ["", "-", "e9", "9" * 30, "[", "]", '"', ",", "null", "\0", "{}", "x^", "é", "."]
    for _ in range(chance.randint(1, 3)):
        at = chance.randint(0, len(text))
        text = text[:at] + chance.choice(pieces) + text[at + chance.randint(0, 3) :]
    return text


@pytest.mark.parametrize("name", SCENES)
def test_mangled_files_and_links_open_or_get_a_message(name):
    chance, page, outcomes = random.Random(5), Page(name), set()
    saved, scene = page.send("save"), page.session.scene
    texts = {
        key: values.specs()[key].write(value)
        for values in (scene.model.params, scene.options)
        for key, value in values.saved().items()
    }
    for _ in range(200):
        outcomes.add(
            page.attempt("book.open_file", bytes=mangle(chance, saved).encode("latin-1")).get(
                "kind"
            )
        )
        key = chance.choice(list(texts))
        link = {"scene": name, "values": {key: mangle(chance, texts[key])}}
        outcomes.add(page.attempt("open_link", **link).get("kind"))
        page.frame(0.02)
    assert outcomes == {None, "input"}
