"""Whatever is thrown at a scene, the outcome is a valid state or a clear message."""

import random

import pytest

from physics.scenes import SCENES, scene_type
from tests.driving import Page

JUNK = [None, "", "nan", "1e999", -1e308, "<b>", [], [[]], {}, True, "٣", "0x10", "1,2,3", 10**400]


def random_value(chance, control, values):
    kind = control["kind"]
    if chance.random() < 0.1:
        return chance.choice(JUNK)
    if kind == "number":
        low, high = control["low"], control["high"]
        value = chance.choice([low, high, chance.uniform(low, high)])
        return round(value) if control["whole"] else value
    if kind == "each":
        count = values.get("balls", 2)
        items = [random_value(chance, control["item"], values) for _ in range(count)]
        return chance.choice([items, items[0]])
    if kind == "toggle":
        return chance.random() < 0.5
    return chance.choice(control.get("options") or control["suggestions"])[0]


def random_command(chance, channels):
    left, bottom, right, top = channels["view"]
    wild = chance.choice([0, 0, 0, 1, 1000])
    point = {
        "x": left + (right - left) * chance.uniform(-wild, 1 + wild),
        "y": bottom + (top - bottom) * chance.uniform(-wild, 1 + wild),
    }
    control = chance.choice(channels["scene"]["controls"])
    value = random_value(chance, control["input"], channels["settings"]["values"])
    edit = {"type": "set", "name": control["name"], "value": value}
    handle = chance.choice(channels["handles"] or [["none"]])[0]
    action = chance.choice(channels["actions"] or [["none"]])[0]
    turn = {name: chance.uniform(-2, 2) for name in ("right", "up")}
    return chance.choice(
        [
            *[edit] * 5,
            *[{"type": "grab", "handle": handle}] * 2,
            *[{"type": "drag", **point}] * 4,
            *[{"type": "act", "action": action}] * 3,
            *[{"type": kind} for kind in ("release", "release", "play", "play", "pause", "step")],
            {
                "type": chance.choice(
                    ["restart", "reset", "end_replay", "page_suspended", "link", "save"]
                )
            },
            {"type": chance.choice(["undo", "undo", "redo", "store"])},
            {"type": "tap", **point},
            {"type": "orbit", **turn, "zoom": chance.uniform(0.2, 5)},
            {"type": "seek", "time": chance.uniform(-0.2, channels["timeline"]["end"] + 0.2)},
            {"type": "speed", "scale": chance.choice([1, 1, 0.1, 1e-4])},
            {"type": "preset", "preset": chance.choice(channels["scene"]["presets"])[0]},
            {"type": "ghost", "keep": chance.random() < 0.5},
            {"type": "watch", "on": chance.random() < 0.7},
        ]
    )


def throw_commands(name, seed, count, **keys):
    chance, page = random.Random(seed), Page(name, **keys)
    locked = page.session.setup.locked_values()
    for _ in range(count):
        command = random_command(chance, page.channels)
        before = page.send("save")
        if "error" in page.attempt(command.pop("type"), **command):
            assert page.send("save") == before
        running = page.simulation.model.params
        assert page.session.setup.locked_values() == locked
        assert all(getattr(running, each) == locked[each] for each in locked)
        # A NaN anywhere in a frame is a failure of that frame.
        page.frame(chance.choice([0.004, 1 / 60, 0.1]))
    saved = page.send("save")
    assert Page(name, **page.send("link")["values"]).send("save") == saved


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", SCENES)
def test_random_commands(name, seed):
    throw_commands(name, seed, 100)


def throw_at_locks(name, seed, count):
    specs = scene_type(name).model_type.parameters.specs()
    counts = {getattr(spec, "count", None) for spec in specs.values()}  # `random_value` reads them
    offered = [each for each, spec in specs.items() if spec.control() and each not in counts]
    hidden, *locked = random.Random(seed).sample(offered, 3)
    throw_commands(name, seed, count, hide=hidden, lock=",".join(locked))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", SCENES)
def test_none_changes_a_locked_value(name, seed):
    throw_at_locks(name, seed, 100)
