"""A tell-tale value is hidden, and then looked for in all that the lab says and writes."""

import json
import re
from decimal import Decimal

import pytest

from physics.hosts.embeds import Embed
from physics.lab.console.remote import ScriptLab
from tests.driving import Page

NUMBER = re.compile(r"\b\d+\.?\d*(?:e[+-]\d+)?")
LEAST_DIGITS = 3
# What the motion does not put on show. A release height, say, can be read off the scene's axis.
SECRETS = [
    ("ball", "gravity", 7.31597, {}),
    ("ball", "restitution", 0.731597, {}),
    ("ball", "mass", 7.31597, {}),
    ("ball", "air_drag", 0.731597, {}),
    ("ball", "restitution_power", 0.731597, {}),
    ("coaster", "gravity", 7.31597, {"show_forces": "1"}),
    ("coaster", "restitution", 0.731597, {}),
    ("coaster", "mass", 7.31597, {}),
    ("coaster", "friction", 0.131597, {"friction_law": "coulomb"}),
    ("coaster", "inertia", 0.731597, {}),
    ("coaster", "spring_stiffness", 7.31597, {}),
    ("cradle", "gravity", 7.31597, {"balls": "2"}),
    ("cradle", "restitution", 0.731597, {"balls": "2", "exact_restitution": "1"}),
    ("cradle", "density", 7315.97, {"radius": "[0.01,0.02]", "balls": "2"}),
    ("cradle", "young_modulus", 73.1597e9, {"balls": "2"}),
    ("cradle", "poisson_ratio", 0.431597, {"balls": "2"}),
]


def everything_said(scene, keys):
    """By where it was said, through a use of every part of the lab that states values."""
    page, said = Page(scene, **keys), {}

    def note(reply):
        for name, value in reply.items():
            said[name] = said.get(name, "") + json.dumps(value, ensure_ascii=False)

    note(page.channels)
    for command in [
        {"type": "watch", "on": True},
        {"type": "ghost", "keep": True},
        {"type": "trials.resize", "place": "sheet", "size": [40, 20]},
        {"type": "trials.record"},
        {"type": "set", "name": "damping" if scene == "coaster" else "radius", "value": 0.02},
        {"type": "set", "name": keys.get("hide", "gravity"), "value": -1},
    ]:
        note(page.exchange(command))
    for _ in range(6):
        note(page.frame(0.2))
        while page.session.player.clock.owed or page.session.busy:
            note(page.frame(0))
    note(page.exchange())
    plots = [("plot_csv", {"plot": plot}) for plot, _ in page.channels["scene"]["exportedPlots"]]
    tables = [("csv", {"table": table}) for table in ("samples", "events")]
    others = [(kind, {}) for kind in ("trials.csv", "picture", "state")]
    note({"book.sheet": page.send("book.sheet")[0]})
    for kind, fields in [*plots, *tables, *others]:
        fields |= {"decimalComma": False} if "csv" in kind else {}
        note({kind: page.attempt(kind, **fields)})
    lab, embed = ScriptLab(page.session), Embed.from_keys({"scene": scene, **keys})
    note({"script": [dict(lab.params), repr(lab.values), repr(lab)]})
    note({"poster": embed.poster(), "alt": embed.description()})
    if "hide" in keys:
        note(page.exchange({"type": "leave_lesson"}))
        note({"after leaving": [page.send("link"), page.send("save")]})
    return said


def states(text, value):
    """Whether a number in it is `value`, or that in GPa, to as many digits as it has."""
    for found in set(NUMBER.findall(text)):
        _, digits, place = Decimal(found).as_tuple()
        tolerance = max(0.51 * 10.0**place, 1e-9 * float(found))
        near = any(abs(float(found) - each) <= tolerance for each in (value, value / 1e9))
        if near and len(digits) >= LEAST_DIGITS:
            return True
    return False


def leaks(scene, name, value, keys):
    """Some number may match by chance, but not for two values."""

    def places(secret):
        said = everything_said(scene, {**keys, name: repr(secret)})
        return {place for place, text in said.items() if states(text, secret)}

    suspects = places(value)
    return suspects and suspects & places(0.87 * value)


@pytest.mark.parametrize(("scene", "name", "value", "keys"), SECRETS)
def test_a_hidden_number_is_nowhere(scene, name, value, keys):
    assert leaks(scene, name, value, {**keys, "hide": name}) == set()


def test_the_search_finds_one_that_is_only_locked():
    found = leaks("ball", "gravity", 7.31597, {"lock": "gravity"})
    assert found >= {"settings", "state", "book.sheet", "script", "trials", "trials.csv"}


def test_nor_is_a_hidden_formula():
    said = everything_said("coaster", {"track": "x^2/7.31597", "hide": "track"})
    assert [place for place, each in said.items() if "7.31597" in each] == []


def test_no_limit_or_message_follows_from_it():
    keys = {"radius": "0.31597", "hide": "radius"}
    page = Page(**keys)
    assert page.channels["settings"]["limits"] == Page().channels["settings"]["limits"]
    bad_link = page.attempt("open_link", scene="ball", values={**keys, "y": "2.9"})
    for result in page.attempt("set", name="y", value=0.1), bad_link:
        assert result["error"] == "that does not go with a value that this lesson hides"
    assert "from 0 to 50" in page.attempt("set", name="gravity", value=99)["error"]


def test_a_derived_parameter_does_not_show_it():
    page = Page("coaster", track="loop", x="-2.31597", hide="x")
    assert "31597" not in json.dumps([page.channels["settings"], page.send("book.sheet")[0]])


def test_the_preset_that_it_matches_is_not_named():
    settings = Page(preset="moon", hide="gravity").channels["settings"]
    assert (settings["preset"], settings["takeaway"]) == (None, "")
