"""A book as a file: it merges, and a bad one changes nothing."""

import json
import random
import zlib
from base64 import b64encode
from pathlib import Path

import pytest

from physics.book import files
from physics.book.format import KINDS, VERSION
from physics.book.notes import SCRIPT
from tests.book.browser import Browser, Tab


def saved(**link):
    tab = Tab(Browser(), student="One", **link)
    tab.record_trial(y=1)
    tab.send("book.conclude", text="Ça rebondit.")
    tab.session.book.put(SCRIPT, "", "script.py", "lab.set(y=2.5)")
    assert not tab.exchange()["book"]["isInFile"]
    text = tab.send("book.save")
    assert tab.book["isInFile"]
    return text


def test_one_file_brings_back_all_where_it_was_left_and_runs_no_script():
    tab = Tab(Browser(), "cradle")
    assert tab.open_file(saved(lesson="rebound")) == {"value": "1 trial, 1 conclusion, 1 script"}
    tab.reload()
    assert (tab.book["owner"], tab.book["isInFile"]) == ("One", True)
    assert tab.channels["notes"]["conclusion"] == "Ça rebondit."
    assert [title for title, _ in tab.listed("subjects")] == ["How high does it bounce?"]
    assert tab.trials()[0]["values"] == tab.state()["params"]
    assert tab.state()["params"]["y"] == 1


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_it_opens_as_an_editor_saves_it(encoding):
    text = json.dumps(json.loads(saved()), indent="\t", sort_keys=True, ensure_ascii=False)
    tab = Tab(Browser())
    tab.send("book.open_file", bytes=text.replace("\n", "\r\n").encode(encoding))
    assert tab.channels["notes"]["conclusion"] == "Ça rebondit."


def test_opening_merges_and_never_overwrites_or_repeats():
    text, tab = saved(), Tab(Browser(), student="one")
    tab.record_trial(y=2)
    tab.send("book.conclude", text="Mine.")
    tab.session.book.put(SCRIPT, "", "script.py", "print(1)")
    for _ in range(2):
        tab.open_file(text)
        assert sorted(trial["values"]["y"] for trial in tab.trials()) == [1, 2]
        assert set(tab.channels["notes"]["conclusion"].split("\n\n")) == {"Mine.", "Ça rebondit."}
        scripts = tab.session.book.all(SCRIPT)
        assert sorted(scripts) == ["script (2).py", "script.py"]
        assert set(scripts.values()) == {"lab.set(y=2.5)", "print(1)"}


def test_an_older_file_brings_back_what_was_removed_but_undoes_no_edit():
    text, tab = saved(), Tab(Browser())
    tab.open_file(text)
    tab.send("trials.clear")
    tab.send("book.conclude", text="Mended.")
    tab.open_file(text)
    assert (len(tab.trials()), tab.channels["notes"]["conclusion"]) == (1, "Mended.")


def test_another_owner_s_file_opens_as_a_book_of_its_own():
    tab = Tab(Browser(), student="Two")
    tab.record_trial(y=2)
    tab.open_file(saved())
    assert (tab.book["owner"], [trial["values"]["y"] for trial in tab.trials()]) == ("One", [1])
    assert tab.listed("others") == [("Two", "1 trial")]


def test_a_file_does_not_spell_out_a_hidden_value():
    text, tab = saved(lesson="planet", gravity=5.37), Tab(Browser())
    assert "5.37" not in text
    tab.open_file(text)
    assert tab.trials()[0]["values"]["gravity"] == 5.37


def with_items(text, items):
    return json.dumps(json.loads(text) | {"items": items})


def packed(data):
    return b64encode(zlib.compress(data)).decode()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[:-40], "cut short, damaged or not JSON, at line"),
        (
            lambda text: text.replace('"version":', '"version":9'),
            f"version 9{VERSION}, from a newer",
        ),
        (
            lambda text: text.replace(f'"version":{VERSION}', '"version":"1"'),
            "version must be a whole number",
        ),
        (lambda text: text.replace('"y":1.0', '"y":-4'), "is damaged: y must be a number from"),
        (lambda text: text.replace('"y":1.0', '"y":1e999'), "'1e999' is no number"),
        (lambda text: text.replace('"trial:', '"essay:'), "its kind is unknown"),
        (lambda text: text.replace('"prediction":""', '"prediction":7'), "not that of a 'trial'"),
        (lambda text: text.replace('"owner":"One",', ""), "lacks its owner"),
        (lambda text: text + "[" * 5000, "nested too deeply"),
        (lambda text: text + " " * 200_000, "too large"),
        (lambda text: with_items(text, [0] * 20_001), "too large"),
        (lambda text: with_items(text, packed(b" " * 300_000)), "too large"),
        (lambda text: with_items(text, packed(b"[]")[:-8]), "lacks its owner or its items"),
    ],
)
def test_a_bad_book_is_refused_whole_with_the_cause(damage, cause, monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 200_000)
    tab = Tab(Browser())
    tab.record_trial(y=2)
    before = tab.state(), tab.book, dict(tab.session.book.items)
    assert cause in tab.open_file(damage(saved()))["error"]
    assert (tab.state(), tab.book, tab.session.book.items) == before


def test_a_mangled_book_opens_or_gets_a_message():
    chance, text, outcomes = random.Random(3), saved(question="Why?"), set()
    for _ in range(150):
        at = chance.randrange(len(text))
        piece = chance.choice(["", "-", "9", "null", "[]", '"', ":", "é", "{}"])
        tab = Tab(Browser())
        outcomes.add(
            tab.open_file(text[:at] + piece + text[at + chance.randrange(3) :]).get("kind")
        )
        for command in "book.sheet", "book.save", "trials.cancel":
            tab.send(command)
    assert outcomes == {None, "input"}


@pytest.mark.parametrize("version", range(1, VERSION + 1))
def test_a_released_book_with_every_kind_of_item_opens_whole(version):
    """The sample never changes. A new kind, or new content, needs a new version and sample."""
    text = (Path(__file__).parents[1] / "samples" / f"book-version-{version}.json").read_text()
    tab = Tab(Browser())
    assert "error" not in tab.open_file(text)
    assert version < VERSION or tab.book["kinds"] == sorted(KINDS)
    work = [item for item in json.loads(text)["items"] if KINDS[item["id"].split(":")[0]].is_work]
    saved_again = json.loads(tab.send("book.save"))["items"]
    assert [item for item in work if item not in saved_again] == []
    assert tab.send("trials.csv", decimalComma=False).count("\n") == 2
    tab.send("data.prepare")
    assert len(tab.channels["data"]["measurements"]) >= 2
