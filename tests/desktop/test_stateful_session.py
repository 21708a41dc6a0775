"""Random use of the lab through the bridge, against a plain list of the set-ups that it showed."""

import json

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

import physics
from physics.scenes import SCENES, scene_type
from physics.setups.files import read_text
from tests.driving import Page

SECONDS = 0.25  # of each run that is compared: past the cradle's first impact
HEAVY = {"balls"}  # kept small, so that the test stays quick
shares = st.floats(0, 1)


def pick(items, share):
    return items[min(int(share * len(items)), len(items) - 1)]


def value_of(control, share):
    field = control["input"].get("item", control["input"])
    if field["kind"] == "number":
        high = 6 if control["name"] in HEAVY else field["high"]
        value = field["low"] + share * (high - field["low"])
        return round(value) if field["whole"] else value
    if field["kind"] == "toggle":
        return share < 0.5
    return pick(field.get("options") or field["suggestions"], share)[0]


def simulated(saved):
    setup = json.loads(saved)
    return physics.simulate(setup["scene"], SECONDS, **setup["params"])


def without_viewpoint(saved):
    setup = json.loads(saved)
    viewpoint = scene_type(setup["scene"]).options_type.viewpoint
    return setup | {"view": {n: each for n, each in setup["view"].items() if n not in viewpoint}}


class Lab(RuleBasedStateMachine):
    @initialize(scene=st.sampled_from(list(SCENES)))
    def open(self, scene):
        self.page = Page(scene)
        self.past, self.future = [self.saved()], []
        self.ghost = None

    def saved(self):
        return self.page.send("save")

    def note_step(self, is_whole=False):
        """Looking around is no step, and a change to the view alone keeps what can be redone."""
        now, before = self.saved(), self.past[-1]
        if without_viewpoint(now) == without_viewpoint(before) and not is_whole:
            self.past[-1] = now
        elif now != before:
            self.past.append(now)
            if json.loads(now)["params"] != json.loads(before)["params"]:
                self.future.clear()

    def point(self, across, up):
        left, bottom, right, top = self.page.channels["view"]
        return {"x": left + across * (right - left), "y": bottom + up * (top - bottom)}

    # What makes one step

    @rule(which=shares, path=st.lists(shares, min_size=1, max_size=3), gesture=st.uuids())
    def slide(self, which, path, gesture):
        control = pick(self.page.channels["scene"]["controls"], which)
        for share in path:
            value = value_of(control, share)
            self.page.attempt("set", name=control["name"], value=value, gesture=str(gesture))
        self.note_step()

    @rule(which=shares, path=st.lists(st.tuples(shares, shares), max_size=3))
    def drag(self, which, path):
        self.page.send("grab", handle=pick(self.page.channels["handles"], which)[0])
        for place in path:
            self.page.attempt("drag", **self.point(*place))
            self.page.frame(0.02)
        self.page.send("release")
        assert path or self.saved() == self.past[-1], "a click changed the set-up"
        self.note_step()

    @rule(which=shares)
    def press(self, which):
        self.page.attempt("act", action=pick(self.page.channels["actions"] or [["none"]], which)[0])
        self.note_step()

    @rule(across=shares, up=shares)
    def tap(self, across, up):
        self.page.attempt("tap", **self.point(across, up))
        self.note_step()

    @rule(which=shares)
    def choose_preset(self, which):
        presets = scene_type(self.page.state()["scene"]).presets
        light = [preset.id for preset in presets if not HEAVY & preset.values.keys()]
        self.page.send("preset", preset=pick(light, which))
        self.note_step(is_whole=True)

    @rule()
    def undo(self):
        self.page.send("undo")
        if len(self.past) > 1:
            self.future.append(self.past.pop())

    @rule()
    def redo(self):
        self.page.send("redo")
        if self.future:
            self.past.append(self.future.pop())

    # What makes none

    @rule()
    def play(self):
        self.page.send("play")
        self.page.play(0.2)

    @rule(share=shares)
    def seek(self, share):
        self.page.send("seek", time=share * self.page.channels["timeline"]["end"])

    @rule()
    def look_at_other_scenes(self):
        home = self.page.state()["scene"]
        for scene in [*SCENES, home]:
            self.page.send("scene", scene=scene)

    @rule()
    def reload(self):
        stored = self.page.send("store")
        self.page, self.ghost = Page(), None
        self.page.send("restore", text=stored)

    @rule()
    def keep_ghost(self):
        self.page.send("ghost", keep=True)
        self.ghost = self.saved()

    @rule()
    def restart(self):
        page = self.page
        page.send("speed", scale=1)
        for command in ("restart", "pause"):
            page.send(command)
        for _ in range(round(SECONDS * 120)):
            page.send("step")
            while page.session.player.clock.owed:
                page.frame(0)
        run = simulated(self.saved())
        assert page.values() == {name: column[-1].tolist() for name, column in run.items()}
        if self.ghost:
            self.check_ghost()

    def check_ghost(self):
        while self.page.session.ghost.simulation.latest.time < SECONDS:
            self.page.frame(0)
        header, *rows = self.page.send("csv", table="samples", decimalComma=False).splitlines()
        run = simulated(self.ghost)
        column = header.split(",")[::-1].index("ghost_kinetic (J)")
        drawn = [float(row.split(",")[::-1][column]) for row in rows]
        assert drawn == pytest.approx(run["kinetic"].tolist(), rel=1e-12, abs=0)
        kept, live = (json.loads(each)["params"] for each in (self.ghost, self.saved()))
        assert (self.page.channels["ghost"] == "same set-up") == (kept == live)

    @invariant()
    def the_controls_show_what_was_last_chosen(self):
        assert self.saved() == self.past[-1]
        shown = self.page.channels["settings"]
        assert (shown["canUndo"], shown["canRedo"]) == (len(self.past) > 1, bool(self.future))
        chosen = read_text(self.past[-1]).params
        for whole in filter(chosen.applies, chosen.saved()):
            for name in chosen.body_names(whole) or [whole]:
                value = shown["values"][name]
                assert isinstance(value, str) or value == chosen.value(name)

    def teardown(self):
        """Undo reaches every earlier set-up."""
        for earlier in reversed(getattr(self, "past", [])):
            assert self.saved() == earlier
            self.page.send("undo")


TestLab = Lab.TestCase
TestLab.settings = settings(
    max_examples=40,
    stateful_step_count=25,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
