import json
import math

import pytest

import physics
from physics.lab.playback import lookahead, player
from physics.models.ball import Ball
from physics.scenes.ball import BallScene
from physics.scenes.handling import Action, Replay
from physics.simulation import timeline
from tests.driving import Page

FIRST_IMPACT = math.sqrt(2 * 2 / 9.81)


def test_pause_holds_and_a_step_is_one_tick():
    page = Page()
    page.frame(0.021)
    page.settle()
    page.send("pause")
    page.play(1)
    assert page.state()["time"] == 2 / 120
    assert page.channels["status"]["activity"] == "stopped"
    page.send("step")
    assert page.state()["time"] == 3 / 120


def test_a_frame_a_minute_late_simulates_a_tenth_of_a_second():
    page = Page()
    page.frame(60)
    page.settle()
    assert page.state()["time"] == 0.1


def test_a_hidden_tab_forgets_its_budget():
    page = Page()
    page.frame(0.008)
    page.send("page_suspended")
    page.frame(0.008)
    assert page.state()["time"] == 0


def test_slow_motion_shows_the_inside_of_a_tick():
    page = Page(y=2)
    page.send("speed", scale=1e-4)
    page.play(1)
    assert page.state()["time"] == pytest.approx(1e-4)
    assert page.values()["vy"] == pytest.approx(-9.81e-4)
    assert page.simulation.now.tick == 0


def test_seeking_an_event_shows_its_instant():
    page = Page()
    page.play(2)
    page.send("seek", time=FIRST_IMPACT)
    assert page.state()["time"] == pytest.approx(FIRST_IMPACT, abs=1e-12)
    assert page.values()["y"] == pytest.approx(0.2, abs=1e-9)
    assert not page.channels["status"]["playing"]


def test_playing_on_from_the_past_retraces_it_hand_and_all():
    page = Page()
    page.play(1)
    page.send("set", name="restitution", value=0.9)
    page.send("grab", handle="ball")
    page.send("drag", x=1, y=2.6)
    page.play(0.5)
    page.send("release")
    page.play(1.5)
    end = page.state()
    page.send("seek", time=0.5)
    assert page.simulation.model.params.restitution == 0.65
    assert page.state()["params"]["restitution"] == 0.9
    page.send("play")
    page.play(2.5)
    assert page.state() == end


def test_a_long_rest_does_not_push_the_bounces_out_of_history():
    page = Page()
    page.play(120, rate=10)
    assert page.channels["timeline"]["start"] == 0
    assert page.channels["status"]["activity"] == "stopped"
    page.send("grab", handle="ball")
    page.send("drag", x=2, y=2)
    page.send("release")
    page.play(0.5)
    assert page.values()["vy"] == pytest.approx(-9.81 / 2)


def test_history_reaches_back_a_minute_and_is_bounded():
    page = Page(restitution=1)
    page.play(100, rate=10)
    assert len(page.simulation.history) == timeline.HISTORY_TICKS + 1
    page.send("seek", time=40)
    assert page.values()["y"] == physics.simulate("ball", 40, restitution=1)["y"][-1]
    page.send("seek", time=0)
    assert page.state()["time"] == 10


def test_a_resting_scene_sends_no_picture_and_asks_for_few_frames(monkeypatch):
    for module in lookahead, player:  # or a busy machine would fall behind, and say so
        monkeypatch.setattr(module, "perf_counter", lambda: 0.0)
    page = Page(y=0.2)
    page.play(0.2)
    sent = [name for _ in range(14) for name in page.frame(0.08) if name != "results"]
    assert sent == ["timeline"] * 2
    assert page.channels["status"]["activity"] == "resting"


def test_numbers_wait_on_a_slow_computer_but_never_past_the_last_frame():
    page, request = Page(restitution=0), {"commands": [], "elapsed": 0.05, "pictureOnly": True}
    page.frame(0.05)
    replies = [json.loads(page.bridge.frame(json.dumps(request)))]
    while replies[-1].get("status", {}).get("activity") != "resting":
        replies.append(json.loads(page.bridge.frame(json.dumps(request))))
    *falling, landed = replies
    assert sum("picture" in each for each in falling) > 5
    assert not any({"timeline", "readouts", "energy"} & each.keys() for each in falling)
    assert {"readouts", "energy"} <= landed.keys()
    assert landed["timeline"]["time"] == pytest.approx(page.state()["time"], abs=1 / 120)


def test_each_event_is_told_once_in_real_time_and_in_slow_motion():
    for scale in (1, 0.1):
        page, told = Page(y=0.3), []
        page.send("speed", scale=scale)
        while page.simulation.now.time < 1:
            told += [each["event"]["time"] for each in page.frame(1 / 61).get("happened", [])]
        assert told == [event.time for event in physics.simulate("ball", 1, y=0.3).events]


@pytest.fixture
def replayable(monkeypatch):
    monkeypatch.setattr(BallScene, "actions", lambda *_: [Action("again", "Again")])
    monkeypatch.setattr(BallScene, "act", lambda *_: Replay(0.5, 0.51, 0.01))
    page = Page()
    page.play(1)
    return page


def playback(page):
    status = page.channels["status"]
    return status["scale"], status["playing"], status["replaying"]


def test_a_replay_goes_back_slowly_and_stays_at_its_end_until_it_is_left(replayable):
    page = replayable
    page.send("pause")
    page.send("act", action="again")
    page.play(0.5)
    assert page.state()["time"] == pytest.approx(0.505)
    page.play(2)
    assert page.state()["time"] == pytest.approx(0.51)
    assert playback(page) == (0.01, False, True)
    page.send("end_replay")
    assert page.state()["time"] == 1
    assert playback(page) == (1, False, False)


@pytest.mark.parametrize(
    ("command", "time"),
    [
        ({"type": "play"}, 1),
        ({"type": "end_replay"}, 1),
        ({"type": "restart"}, 0),
        ({"type": "scene", "scene": "cradle"}, 0),
        ({"type": "set", "name": "gravity", "value": 5}, 0.51),
    ],
)
def test_a_run_that_was_playing_goes_on_when_its_replay_is_left(replayable, command, time):
    page = replayable
    page.send("act", action="again")
    page.play(2)
    page.exchange(command)
    assert page.state()["time"] == pytest.approx(time, abs=0.009)
    assert playback(page) == (1, True, False)


def test_a_tick_longer_than_a_frame_slows_the_clock_and_keeps_its_accuracy(monkeypatch):
    def laborious(model, state, time, duration):
        yield from [None] * 5
        return model.advance(state, time, duration)

    monkeypatch.setattr(Ball, "advance_in_parts", laborious)
    monkeypatch.setattr(lookahead, "perf_counter", lambda: math.inf)  # every part ends the frame
    page = Page()
    for _ in range(480):
        page.frame(1 / 60)
    assert page.channels["status"]["slowdown"][0] < 0.3
    state = page.state()
    assert 0 < state["time"] < 0.3 * 8
    assert state["values"]["y"] == physics.simulate("ball", state["time"])["y"][-1]


def test_spare_time_works_ahead_and_an_edit_discards_that(monkeypatch):
    monkeypatch.setattr(lookahead, "perf_counter", lambda: -math.inf)  # there is always time
    page, stepped = Page(), []
    page.frame(1 / 60)
    advance = Ball.advance_in_parts
    monkeypatch.setattr(
        Ball, "advance_in_parts", lambda *args: stepped.append(args[2]) or advance(*args)
    )
    page.play(0.5)
    assert min(stepped) > 0.9
    assert not page.simulation.log
    page.send("set", name="restitution", value=0.9)
    page.play(0.5)
    assert page.values()["y"] == pytest.approx(
        physics.simulate("ball", page.state()["time"], restitution=0.9)["y"][-1], abs=1e-12
    )
