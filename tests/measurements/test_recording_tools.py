"""Sounds and videos in the Data panel, driven as the page drives them."""

import numpy as np
import pytest

from tests.driving import Page
from tests.measurements.films import Film
from tests.measurements.sounds import RATE, speech

FILM = Film(noise=0)
DIAMETER = "10"  # cm


def finding(page, label):
    return float(dict(page.channels["data"]["findings"])[label].split()[0])


def begin(page, film):
    size = {"width": film.width, "height": film.height}
    return page.send("video.begin", name="drop.mp4", hash="d", times=film.times.tolist(), **size)


def repeat(page, kind, **fields):
    while not page.send(kind, **fields):
        pass


def track(page, film):
    def send(kind, frames):
        for frame in frames:
            pixels = np.pad(film.frame(frame), [(0, 0), (0, 0), (0, 1)]).tobytes()
            page.send(kind, frame=frame, pixels=pixels)

    send("video.survey", begin(page, film)["surveyed"])
    repeat(page, "video.prepare")
    send("video.examine", range(len(film.times)))
    repeat(page, "video.find")
    return page


def test_a_video_is_fitted_scaled_corrected_trimmed_and_exported():
    page = track(Page(), FILM)
    assert finding(page, "Restitution") == pytest.approx(FILM.restitution, abs=0.01)
    truth = pytest.approx(FILM.place(FILM.times[25]), abs=0.5)
    assert page.channels["video"]["model"][25] == truth

    scale = 0.1 / (2 * FILM.radius)
    gravity = 2 * scale * (FILM.place(9)[1] - FILM.place(0)[1]) / FILM.fall**2
    page.send("video.scale", centimetres=DIAMETER, ends=None)
    assert finding(page, "Gravity") == pytest.approx(gravity, rel=0.03)
    page.send("video.scale", centimetres="50,0", ends=[[0, 0], [24, 32]])
    assert page.channels["video"]["scale"] == pytest.approx(scale)
    assert page.channels["video"]["model"][25] == truth
    assert "above zero" in page.attempt("video.scale", centimetres="-1", ends=None)["error"]

    page.send("video.mark", frame=11, place=None)
    page.send("video.mark", frame=12, place=[40, 120])
    page.send("video.trim", first=10, last=50)
    header, *rows = page.send("video.csv", decimalComma=False).splitlines()
    assert header == "t (s),x (m),y (m),frame"
    assert (rows[0][-4:], rows[-1][-4:]) == ("10.0", "50.0")
    assert rows[1] == "0.4,0.5,0.5,12.0"

    page.send("video.trim", first=10, last=12)
    assert "Too few frames" in page.channels["video"]["problem"]
    page.send("video.trim", first=0, last=70)
    assert finding(page, "Gravity") == pytest.approx(gravity, rel=0.02)

    begin(page, FILM)
    page.send("video.cancel")
    assert page.channels["video"]["marks"][12] == [40, 120]
    page.send("data.example")
    assert page.channels["video"] is None


class Rolling(Film):
    def place(self, time):
        x = -0.4 * np.cos(2.5 * time)
        return np.array([(0.5 + x) * self.width, (0.7 - 2 * x**2) * self.height])


def test_a_ball_filmed_in_a_bowl_becomes_the_track():
    page = track(Page(), Rolling(noise=0))
    page.send("video.scale", centimetres=DIAMETER, ends=None)
    page.send("scene", scene="coaster")
    page.send("data.prepare")
    page.send("data.act", action="roll")
    x, y = np.array(page.state()["params"]["track"]).T
    assert np.ptp(x) == pytest.approx(1.2, rel=0.06)
    assert np.polyfit(x, y, 2)[0] == pytest.approx(0.64 / 0.6**2, rel=0.04)
    assert page.channels["measured"]


def test_a_video_with_no_ball_is_shown_with_the_reason():
    page = track(Page(), Film(colour=None, seconds=0.5))
    assert "No moving ball" in page.channels["video"]["problem"]
    assert page.channels["data"]["source"] == "drop.mp4"
    assert "not known" in page.attempt("video.scale", centimetres="4", ends=None)["error"]


def test_the_example_sound_gives_its_restitution_and_can_be_corrected():
    page = Page()
    page.send("sound.example")
    assert "simulated" in page.channels["data"]["source"]
    assert finding(page, "Restitution") == pytest.approx(0.82, abs=0.003)
    found = page.channels["sound"]["clicks"]
    outline = page.send("sound.outline", start=0, end=1, columns=100)
    assert np.argmax(outline) == pytest.approx(100 * found[0], abs=1)

    page.send("sound.set_clicks", clicks=[2.5, 1, 2, 2.75])
    assert finding(page, "Restitution") == pytest.approx(0.5)
    page.send("sound.set_clicks", clicks=[1])
    assert "three clicks" in page.channels["sound"]["problem"]
    page.send("sound.find")
    assert page.channels["sound"]["clicks"] == found
    page.send("data.remove")
    assert page.channels["sound"] is None
    assert "No recording" in page.attempt("sound.find")["error"]


def test_speech_is_shown_with_the_reason():
    page = Page()
    page.send("sound.load", hash="t", rate=RATE, samples=speech(3).astype("f4").tobytes())
    page.send("sound.open", name="talk.m4a")
    assert "No bouncing" in page.channels["sound"]["problem"]
    assert not page.channels["data"]["findings"]
