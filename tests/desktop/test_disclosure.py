"""Two labs differ only in a hidden value. What may differ in all that they send is listed here."""

import json
import re

import pytest

from physics.errors import InputError
from physics.lab.console.remote import ScriptLab
from physics.parameters.sets import split_name
from physics.parameters.specs import Choice, Number, Toggle
from physics.scenes import SCENES, disclosure, scene_type
from physics.scenes.dashboard import Readout
from physics.setups.assignments import control_names
from physics.setups.setup import Setup
from tests.driving import Page

# Set-ups in which as many values as possible have an effect. Each value is tried in the first
# that offers it.
BASES = {
    "ball": [{"restitution_power": 0.1, "height": 1.5}],
    "coaster": [{"inertia": 0.4, "friction_law": "coulomb", "friction": 0.2}, {"track": "loop"}],
    "cradle": [{"balls": 3, "exact_restitution": 0}],
    "collisions": [{}, {"space": "upright"}, {"space": "plane", "y": "[0.55,0.67]"}],
}
# These decide which other controls there are, and so cannot be kept from a student.
STRUCTURE = ("balls", "space", "walls", "stick")
MOTION = ("view", "handles", "picture", "ghostPicture", "scenery", "foreground", "overlay", "svg")
# The table of trials is compared as CSV, and the book's storage is never shown.
UNCOMPARED = ("results", "trials", "book", "bookEdits")
BY_INSTRUMENT = r"""timeline\.\w+ | status\.\w+ | [\w.]+\.time | samples\.ghost
    | caption | hint | actions
    | happened\.(event\.(time|kind)|words|loudness) | overlay\.words | \w+\.scale
    | measuring\.\w+ | stopwatch\.phase"""
KINEMATIC = r"""(time | x | y | height | angle | vx | vy | speed | spin
    | kind | ball | other | balls | duration | speed_in | speed_out)"""
AUTOMATIC = rf"""{BY_INSTRUMENT}
    | (state\.values|happened\.event|history|ghostHistory)\.{KINEMATIC}
    | (samples|events)\.(ghost_)?{KINEMATIC} | events\.ghost
    | trials\.(s|µs|m|m/s|°|)"""


def two_values(scene, base, name):
    """Of one parameter, both of which the set-up takes."""
    params = Setup.from_values(scene, base).params
    spec = params.spec(name)
    spec, present = getattr(spec, "item", spec), params.value(name)
    if isinstance(spec, Number):
        start = present[0] if isinstance(present, tuple) else present
        start = start or min(
            spec.high, spec.low + 0.3 * (spec.high - spec.low), max(1, 9 * spec.low)
        )
        factors = (1, 0.83, 1.13, 0.97, 0.41, 2.1)
        tried = [round(start * each) if spec.whole else start * each for each in factors]
        if isinstance(present, tuple):
            tried = [(each, *present[1:]) for each in tried]
    elif isinstance(spec, Toggle | Choice):
        tried = getattr(spec, "options", (False, True))
    else:
        tried = "x^2/4.3", "x^2/3.7"
    taken = []
    for value in dict.fromkeys(tried):
        try:
            Setup.from_values(scene, {**base, name: value}).model()
            taken.append(spec.write(value) if not isinstance(value, tuple) else json.dumps(value))
        except InputError:
            continue
    return taken[:2]


def cases():
    for scene in SCENES:
        offered, seen = control_names(scene), set()
        for base in BASES.get(scene, [{}]):
            params = Setup.from_values(scene, base).params
            for name in params.names():
                whole, body = split_name(name)
                is_offered = whole in offered and params.applies(whole) and body in (0, 2)
                if is_offered and name not in seen and name not in STRUCTURE:
                    seen.add(name)
                    yield pytest.param(scene, base, name, id=f"{scene}-{name}")


def leaves(tree, path):
    """Each number and text, under the keys that lead to it."""
    if isinstance(tree, dict):
        for key, each in tree.items():
            yield from leaves(each, f"{path}.{key}")
    elif isinstance(tree, list):
        for each in tree:
            yield from leaves(each, path)
    else:
        yield path, tree


def by_column(table, header, rows):
    for index, heading in enumerate(header):
        name = re.sub(r"(_\d+)?( \(.*)?$", "", heading)
        yield f"{table}.{name}", [row[index] for row in rows]


def statements(name, content):
    if name in ("history", "ghostHistory"):
        yield from by_column(name, [each["name"] for each in content["columns"]], content["rows"])
        yield f"{name}.kind", content["events"]  # their cells are those of the events' CSV
    elif name in ("samples", "events") and "value" in content:
        header, *rows = (line.split(",") for line in content["value"].splitlines())
        yield from by_column(name, header, rows)
    elif name == "trials":
        header, *rows = (line.split(",") for line in content.get("value", "none").splitlines())
        for index, heading in enumerate(header):
            unit = "".join(re.findall(r" \((.*)\)$", heading))
            yield f"trials.{unit}", [row[index] for row in rows]
    elif name in MOTION:
        yield "motion", content
        for shape in content if name not in ("view", "handles", "svg") else ():
            words = shape.get("text") or shape.get("label")
            if shape["kind"] == "arrow" and shape["role"] not in ("velocity", "airborne"):
                yield f"{name}.arrows", shape
            if words and re.search(r"\d", words):
                yield f"{name}.{'scale' if shape.get('is_scale') else 'words'}", words
        if name == "handles":
            yield "handles.words", sorted({re.sub(r" \d+$", "", each[1]) for each in content})
    else:
        yield from leaves(content, name)


def everything(page):
    """All that the lab would now send, export or tell a script."""
    reply = page.exchange({"type": "language"})  # which sends each channel again
    while page.session.busy:
        page.frame(0)
    csv = {"decimalComma": False}
    lab = ScriptLab(page.session)
    outlets = {
        **{name: each for name, each in page.channels.items() if name not in UNCOMPARED},
        **{name: reply[name] for name in ("history", "ghostHistory")},
        "state": page.state(),
        "svg": page.send("picture", energy=True),
        "samples": page.attempt("csv", table="samples", **csv),
        "events": page.attempt("csv", table="events", **csv),
        "trials": page.attempt("trials.csv", **csv),
        "sheet": page.send("book.sheet")[0],
        "script": [dict(lab.params), list(lab.values)],
    }
    said = {}
    for name, content in outlets.items():
        for path, value in statements(name, content):
            said.setdefault(path, []).append(value)
    # Words may differ with the motion, but never by a figure that is no measurement.
    for path in "caption", "hint", "actions", "happened.words":
        assert not re.search(r"\d\.\d", str(said.get(path, "")))
    assert not re.search(r"\d (.?J|N|kg)\b", str(said.get("overlay.words", "")))
    return said


def before_and_after(scene, keys):
    options = scene_type(scene).options_type.specs()
    layers = {name: "1" for name, spec in options.items() if name.startswith("show_")}
    page = Page(scene, **{key: str(value) for key, value in {**layers, **keys}.items()})
    page.exchange({"type": "pause"}, {"type": "watch", "on": True}, {"type": "ghost", "keep": True})
    page.session.ghost.is_behind = lambda _: False  # its seconds ahead would only take time
    before = everything(page)
    for tool in "tape", "stopwatch", "probe":
        page.send("measure.show", tool=tool, on=True)
    page.attempt("act", action="next_event")
    page.send("step")
    if scene != "coaster" or keys["hide"] == "mass":  # a ride is followed for a minute
        page.attempt("trials.record")
    return before, everything(page)


def differing(scene, base, name, **keys):
    """The paths that differ before anything has moved, and after an event."""
    values = two_values(scene, base, name)
    assert len(values) == 2
    labs = [before_and_after(scene, {**base, name: each, "hide": name, **keys}) for each in values]
    return [
        {path for path in one.keys() | other.keys() if one.get(path) != other.get(path)}
        for one, other in zip(*labs, strict=True)
    ]


def unlisted(paths, allowed):
    return {path for path in paths - {"motion"} if not re.fullmatch(allowed, path, re.VERBOSE)}


def looks_alike(scene, base, name):
    """Whether the bodies and their surroundings are the same at the release."""
    pages = [Page(scene, **{**base, name: each}) for each in two_values(scene, base, name)]
    one, other = (
        (
            scene.model.centres(state),
            scene.bodies(scene.model, state),
            scene.view(),
            scene.scenery(),
        )
        for scene, state in ((page.session.scene, page.simulation.state) for page in pages)
    )
    return one == other


@pytest.mark.parametrize(("scene", "base", "name"), list(cases()))
def test_only_the_motion_and_measurements_of_it_differ(scene, base, name):
    before, after = differing(scene, base, name)
    if looks_alike(scene, base, name):
        assert before == set()
    assert unlisted(before | after, AUTOMATIC) == set()


@pytest.mark.parametrize("scene", SCENES)
def test_without_sweeps_only_the_instruments_give_numbers(scene):
    before, after = differing(
        scene, {}, "restitution" if scene != "coaster" else "gravity", sweep=0
    )
    assert before == set()
    assert after
    assert unlisted(after, BY_INSTRUMENT) == set()


def test_a_hidden_release_is_in_no_column():
    before, _ = differing("ball", {}, "height")
    assert unlisted(before, r"\w+\.scale") == set()


def test_a_mass_that_does_not_change_the_motion_changes_nothing_at_all():
    assert differing("ball", {}, "mass") == [set(), set()]


def test_the_comparison_sees_a_leak(monkeypatch):
    def readouts(scene, instant):
        return [Readout("Weight", scene.model.params.mass * scene.model.params.gravity, "N")]

    monkeypatch.setattr(disclosure.Concealing, "readouts", readouts)
    monkeypatch.setattr(
        disclosure.Concealing, "shows", classmethod(lambda _, name: name != "energy")
    )
    before, after = differing("ball", {}, "gravity")
    assert {"readouts", "state.values.potential"} <= unlisted(before, AUTOMATIC)
    assert "samples.kinetic" in unlisted(after, AUTOMATIC)


def test_a_ghost_s_label_names_the_other_bodies_values_alone():
    page = Page("cradle", hide="radius_2", radius_2="0.01234")
    page.send("ghost", keep=True)
    page.send("set", values={"radius_1": 0.01, "radius_3": 0.01, "radius_4": 0.01})
    assert page.channels["ghost"].count("radius 0.0127 m") == 3
    assert "1234" not in page.channels["ghost"]


def test_a_caution_stays():
    page = Page("cradle", hide="density", material="rubber", strike_speed="10", length="3")
    page.send("seek", time=0.05, ahead=True)
    assert "too deep for Hertz's law" in page.channels["caption"]


def test_a_script_gets_no_history_and_cannot_pass_a_function():
    lab = ScriptLab(Page("cradle", hide="young_modulus").session)
    with pytest.raises(InputError, match="for you to measure"):
        _ = lab.history
    with pytest.raises(InputError, match="locked"):
        lab.set(contact_law=lambda overlap, rate, pair: 0.0)
