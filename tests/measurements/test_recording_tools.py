"""Sounds and videos in the Data panel, driven as the page drives them."""

import numpy as np
import pytest

from physics.lab.tools.recordings.tracking import stored_places
from tests.driving import Page
from tests.measurements.films import Film
from tests.measurements.sounds import RATE, speech

FILM = Film(noise=0)
DIAMETER = "10"  # cm


def finding(page, label):
    return float(dict(page.channels["data"]["findings"])[label].split()[0])


def begin(page, film):
    """The canvas has the video's size, so their pixels are the same."""
    size = {"width": film.width, "height": film.height}
    page.send("recording.resize", **size)
    page.send("recording.video", name="drop.mp4", hash="d", times=film.times.tolist(), **size)


def feed(page, film):
    while wanted := page.send("recording.track", hash="d"):
        for frame in wanted[2]:
            pixels = np.pad(film.frame(frame), [(0, 0), (0, 0), (0, 1)])
            turn = 90 * (frame % 4)
            turned = np.rot90(pixels, turn // 90).tobytes()
            page.send("recording.see", hash="d", frame=frame, pixels=turned, turn=turn)


def track(page, film):
    begin(page, film)
    feed(page, film)
    return page


def use(page, name, value="", **fields):
    return page.send("recording.input", name=name, value=str(value), **fields)


def press(page, x, y=0):
    use(page, "pointerdown", at=[x, y])
    return use(page, "pointerup", at=[x, y])


def mark(page, frame, place):
    page.send("recording.resize", width=FILM.width, height=FILM.height)
    use(page, "frame", frame)
    press(page, *place) if place else use(page, "Delete")


def trim(page, first, last):
    for frame, end in (first, "start"), (last, "end"):
        use(page, "frame", frame)
        use(page, end)


def scale_by_ruler(page, length):
    page.send("recording.resize", width=FILM.width, height=FILM.height)
    use(page, "scale", "ruler")
    assert [press(page, 0, 0), press(page, 24, 32)] == [None, "type"]
    use(page, "length", length)
    use(page, "pressing", "mark")


def editor(page):
    return page.bridge.tools["recording"].editor


def video(page):
    marks, first, last, given = editor(page).video
    return {"marks": stored_places(marks.places), "first": first, "last": last, **given}


def problem(page):
    return page.channels["recording"]["problem"]


def ring(page, role):
    shapes = page.channels["recording"]["shapes"]
    (circle,) = (each for each in shapes if (each["kind"], each["role"]) == ("circle", role))
    return circle["x"], -circle["y"]


def test_a_video_is_fitted_scaled_corrected_trimmed_and_exported():
    page = track(Page(), FILM)
    assert finding(page, "Restitution") == pytest.approx(FILM.restitution, abs=0.01)
    truth = pytest.approx(FILM.place(FILM.times[25]), abs=0.5)
    use(page, "frame", 25)
    assert ring(page, "fitted") == truth

    scale = 0.1 / (2 * FILM.radius)
    gravity = 2 * scale * (FILM.place(9)[1] - FILM.place(0)[1]) / FILM.fall**2
    use(page, "length", DIAMETER)
    assert finding(page, "Gravity") == pytest.approx(gravity, rel=0.03)
    scale_by_ruler(page, "50,0")
    assert editor(page).video.scale == pytest.approx(scale)
    assert ring(page, "fitted") == truth
    use(page, "length", "-1")
    assert "above zero" in problem(page)

    mark(page, 11, None)
    mark(page, 12, [40, 120])
    trim(page, 10, 50)
    header, *rows = page.send("recording.csv", decimalComma=False).splitlines()
    assert header == "t (s),x (m),y (m),frame"
    assert (rows[0][-4:], rows[-1][-4:]) == ("10.0", "50.0")
    assert rows[1] == "0.4,0.5,0.5,12.0"

    trim(page, 10, 12)
    assert "Too few frames" in problem(page)
    trim(page, 0, 70)
    assert finding(page, "Gravity") == pytest.approx(gravity, rel=0.02)

    begin(page, FILM)
    assert video(page)["marks"][12] == [40, 120]
    page.send("data.example")
    assert page.channels["recording"] is None


def test_a_video_plays_at_its_own_pace_to_the_end_of_its_trim(monkeypatch):
    page, now = track(Page(), FILM), 0
    monkeypatch.setattr("physics.lab.tools.recordings.video.perf_counter", lambda: now)
    trim(page, 3, 20)
    use(page, "play")
    for now, expected in (0.11, [6, True]), (5, [16, True]), (5, [20, False]):
        use(page, "tick")
        assert page.channels["recording"]["film"][2:] == expected, now


class Rolling(Film):
    def place(self, time):
        x = -0.4 * np.cos(2.5 * time)
        return np.array([(0.5 + x) * self.width, (0.7 - 2 * x**2) * self.height])


def test_a_ball_filmed_in_a_bowl_becomes_the_track():
    page = track(Page(), Rolling(noise=0))
    use(page, "length", DIAMETER)
    page.send("scene", scene="coaster")
    page.send("data.prepare")
    page.send("data.act", action="roll")
    x, y = np.array(page.state()["params"]["track"]).T
    assert np.ptp(x) == pytest.approx(1.2, rel=0.06)
    assert np.polyfit(x, y, 2)[0] == pytest.approx(0.64 / 0.6**2, rel=0.04)
    assert page.channels["measured"]


def test_a_video_with_no_ball_is_shown_with_the_reason():
    page = track(Page(), Film(colour=None, seconds=0.5))
    assert "No moving ball" in problem(page)
    assert page.channels["data"]["source"] == "drop.mp4"
    use(page, "length", 4)
    assert "not known" in problem(page)


def test_the_example_sound_gives_its_restitution_and_can_be_corrected():
    page = Page()
    page.send("recording.example_sound")
    assert "simulated" in page.channels["data"]["source"]
    assert finding(page, "Restitution") == pytest.approx(0.82, abs=0.003)
    page.send("recording.resize", width=500, height=100)  # a pixel is 10 ms
    found = editor(page).kept
    outline = page.channels["recording"]["shapes"][0]["points"][1::2]
    assert np.argmax(outline) == pytest.approx(100 * found[0], abs=1)

    use(page, "ArrowRight")
    for _ in found:
        use(page, "Delete")
    press(page, 100)
    assert "three clicks" in problem(page)
    for x in 250, 200, 275:
        press(page, x)
    assert finding(page, "Restitution") == pytest.approx(0.5)
    for name, x in ("pointerdown", 202), ("pointermove", 190), ("pointermove", 182):
        use(page, name, at=[x, 0])
    use(page, "pointerup")
    assert editor(page).kept == pytest.approx([1, 1.8, 2.5, 2.75], abs=2e-6)
    page.send("undo")
    assert editor(page).kept == [1, 2, 2.5, 2.75]
    use(page, "find")
    assert editor(page).kept == found
    page.send("data.remove")
    assert page.channels["recording"] is None
    assert "No measurement" in page.attempt("recording.input", name="find")["error"]


def test_speech_is_shown_with_the_reason():
    page = Page()
    samples = speech(3).astype("f4").tobytes()
    page.send("recording.sound", hash="t", name="talk.m4a", rate=RATE, samples=samples)
    assert "No bouncing" in problem(page)
    assert not page.channels["data"]["findings"]
