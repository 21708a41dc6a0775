"""The link keys `until`, `ghost_NAME` and `reset`."""

from math import sqrt

import pytest

import physics
from physics.setups.links import PAGE_SPECS
from tests.driving import Page

FALL = sqrt(2 * 2 / 9.81)  # s, of the default ball
LOW_LOOP = {"preset": "loop", "x": "-2"}


def as_link(keys, scene=""):
    page = {key: each for key, each in keys.items() if key in PAGE_SPECS}
    values = {key: each for key, each in keys.items() if key not in page}
    return {"scene": scene, "values": values, "page": page}


class Figure(Page):
    def __init__(self, scene="ball", **keys):
        super().__init__(scene)
        self.written = as_link(keys, scene)
        self.opening = self.attempt("open_link", **self.written, opening=True)

    def follow(self, **keys):
        return self.attempt("open_link", **as_link(keys), onTop=True, figure=self.written)

    def play_on(self, seconds, rate=20):
        """Gives the times of the events that were played."""
        heard = []
        for _ in range(round(seconds * rate)):
            heard += self.frame(1 / rate).get("happened", [])
            while self.session.player.clock.owed or self.session.busy:
                heard += self.frame(0).get("happened", [])
        return [each["event"]["time"] for each in heard]

    @property
    def paused_at(self):
        return None if self.channels["status"]["playing"] else self.state()["time"]


def exactly(time):
    return pytest.approx(time, abs=1e-12)


@pytest.mark.parametrize(
    ("keys", "time"),
    [
        ({"until": "impact"}, FALL),
        ({"until": "Impact", "t": "0.7"}, FALL * (1 + 2 * 0.5)),
        ({"until": "apex"}, FALL * 1.5),
        ({"until": "0.3333"}, 0.3333),
        ({"until": "1"}, 1),
        ({"until": "impact", "t": "0.6385", "time_scale": "0.0001"}, FALL),
    ],
)
def test_playback_pauses_at_the_exact_time(keys, time):
    figure = Figure(restitution="0.5", **keys)
    figure.play_on(1.5)
    assert figure.paused_at == exactly(time)
    assert figure.channels["timeline"]["time"] == exactly(time)


@pytest.mark.parametrize(
    ("scene", "values", "kind"), [("coaster", LOW_LOOP, "takeoff"), ("cradle", {}, "contact")]
)
def test_each_scene_pauses_at_its_own_events(scene, values, kind):
    figure = Figure(scene, **values, until=kind)
    figure.play_on(2)
    events = physics.simulate(scene, 2, **figure.state()["params"]).events
    assert figure.paused_at == exactly(min(each.time for each in events if each.kind == kind))


def test_play_goes_on_and_each_event_is_heard_once():
    figure = Figure(restitution="0.8", until="impact")
    assert figure.play_on(1) == [exactly(FALL)]
    figure.send("play")
    assert figure.play_on(1.5) == [exactly(2.6 * FALL)]
    assert figure.paused_at is None
    figure.send("seek", time=0.5)
    figure.send("play")
    figure.play_on(0.5)
    assert figure.paused_at == exactly(FALL)


def test_a_new_run_plays_up_to_its_own_event_unless_the_reader_paused():
    figure = Figure(until="impact")
    figure.play_on(1)
    figure.send("set", name="height", value=0.5)
    figure.play_on(1)
    assert figure.paused_at == exactly(FALL / 2)
    figure.send("pause")
    figure.send("restart")
    assert figure.paused_at == 0


def test_until_in_the_text_plays_a_paused_figure_from_its_release():
    figure = Figure(paused="1", t="2")
    figure.follow(until="impact")
    figure.play_on(1)
    assert figure.paused_at == exactly(FALL)
    figure.follow(until="none")
    figure.play_on(1)
    assert figure.paused_at is None


def test_a_ghost_differs_in_what_the_link_names_and_follows_in_the_rest():
    figure = Figure("coaster", **LOW_LOOP, ghost_inertia="2/5")
    figure.send("set", name="x", value=-2.5)
    figure.play_on(0.5)
    assert figure.channels["ghost"].endswith(" 0.4")
    assert figure.session.ghost.params == figure.session.setup.params.changed({"inertia": 0.4})
    assert figure.channels["ghostPicture"]
    assert figure.send("link")["values"]["ghost_inertia"] == "0.4"
    figure.send("ghost", keep=False)
    assert figure.channels["ghost"] is None
    assert "ghost_inertia" not in figure.send("link")["values"]


def test_one_body_s_ghost_lasts_while_that_body_does():
    figure = Figure("cradle", ghost_material_5="rubber")
    assert figure.channels["ghost"] == "ball 5 rubber"
    figure.send("set", name="balls", value=3)
    assert figure.channels["ghost"] is None
    figure.send("undo")
    assert figure.channels["ghost"] == "ball 5 rubber"


@pytest.mark.parametrize(
    ("scene", "lesson", "ghost"),
    [
        ("ball", {"lock": "mass"}, {"ghost_mass": "2"}),
        ("ball", {"lock": "height"}, {"ghost_y": "1"}),
        ("ball", {"hide": "gravity", "gravity": "7.3"}, {"ghost_gravity": "7.3"}),
        ("ball", {"vary": "gravity:3..12"}, {"ghost_gravity": "5"}),
        ("cradle", {"lock": "material_2"}, {"ghost_material": "glass"}),
    ],
)
def test_a_lesson_refuses_a_ghost_what_it_refuses_a_student(scene, lesson, ghost):
    figure = Figure(scene, **lesson, **ghost)
    for result in figure.opening, figure.follow(**ghost):
        assert "for the ghost" in result["error"]
        assert "locked" in result["error"]
        assert figure.channels["ghost"] is None


def test_a_ghost_s_label_never_holds_a_hidden_value():
    ghosts = {f"ghost_radius_{ball}": "0.02" for ball in (1, 3, 4)}
    figure = Figure("cradle", balls="4", radius="0.01", radius_2="0.017", hide="radius_2", **ghosts)
    assert "0.02" in figure.channels["ghost"]
    assert "17" not in figure.channels["ghost"]


def test_reset_goes_back_to_the_figure_as_written_in_one_step():
    figure = Figure(restitution="0.8", paused="1", t="0.25", ghost_mass="3")
    written = figure.state()
    figure.follow(gravity="2", until="impact", ghost_restitution="0.2", time_scale="0.5")
    figure.send("set", name="mass", value=5)
    figure.follow(reset="1", x="1")
    assert figure.state()["params"] == {**written["params"], "x": 1}
    assert (figure.paused_at, figure.channels["status"]["scale"]) == (0.25, 1)
    assert figure.channels["ghost"] == "mass 3 kg"
    figure.send("play")
    figure.play_on(1)
    assert figure.paused_at is None
    figure.send("undo")
    assert figure.state()["params"]["mass"] == 5


def test_reset_keeps_the_lesson_s_locks():
    assert "locked" in Figure(lock="mass").follow(reset="1", mass="2")["error"]


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"until": "takeoff"}, "0 to 90 s, or one of impact, rest, apex, not 'takeoff'"),
        ({"until": "-1"}, "until must be a time"),
        ({"until": "1", "t": "2"}, "until must be later than t, which is 2 s"),
        ({"untill": "1"}, "the nearest name is until"),
        ({"ghost_mas": "1"}, "the nearest name is ghost_mass"),
        ({"ghost_show_grid": "0"}, "'ghost_show_grid' is not a parameter"),
        ({"ghost_mass": "-1"}, "for the ghost, mass must be"),
        ({"reset": "2"}, "reset must be true or false"),
    ],
)
def test_a_bad_cue_changes_nothing_unless_the_lab_opens_with_it(keys, message):
    figure = Figure()
    before = figure.state()
    assert message in figure.follow(gravity="3", **keys)["error"]
    assert figure.state() == before
    figure = Figure(gravity="3", **keys)
    assert message in figure.opening["error"]
    assert figure.state()["params"]["gravity"] == 3
