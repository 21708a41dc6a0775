"""Sounds and videos in the page, from the file to corrected marks and a fit."""

import av
import numpy as np
import pytest
from playwright.sync_api import expect

from e2e.driving import mouse_drag, open_panel, touch_drag, until
from e2e.test_data import button, choose_file, finding, idle
from e2e.test_everyone import AXE, VIOLATIONS
from tests.measurements.films import Film
from tests.measurements.sounds import RATE, drop, impact_times, wav_file

FILM = Film(radius=6)
CLICKS = impact_times(0.7)


def channel(page, name):
    return page.evaluate(f"client.channels.{name}")


def tracked(page):
    """The time, x, y and number of each frame that has a mark."""
    text = page.evaluate("client.ask({type: 'recording.csv', decimalComma: false})")
    return np.loadtxt(text.splitlines(), delimiter=",", skiprows=1)


def drawn(page, kind, role):
    """Where such shapes are on the canvas, as shares of its width, once all input is taken."""
    until(page, "!client.hasWaiting")
    width = page.evaluate("document.querySelector('.recording canvas').clientWidth")
    shapes = [
        s for s in channel(page, "recording.shapes") if (s["kind"], s["role"]) == (kind, role)
    ]
    return [np.abs(s.get("points") or (s["x"], s["y"]))[:2] / width for s in shapes]


def ring(page, role="mark"):
    return [*(FILM.width * each for each in drawn(page, "circle", role)), None][0]


def estimate(page, label):
    return float(finding(page, label).inner_text().split()[0])


def bring(page, content, name):
    choose_file(page, content, name)
    until(page, "document.querySelector('.data[aria-busy]') || client.channels.data.source")
    idle(page)


def spot(page, across, down):
    """On the recording's canvas, from shares of its size."""
    canvas = page.locator(".recording canvas:visible")
    canvas.scroll_into_view_if_needed()
    box = canvas.bounding_box()
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def with_sound(silent, path):
    with av.open(str(silent)) as source, av.open(str(path), "w") as file:
        picture = file.add_stream_from_template(source.streams.video[0])
        sound = file.add_stream("aac", rate=RATE, layout="mono")
        for packet in source.demux(video=0):
            if packet.size:
                packet.stream = picture
                file.mux(packet)
        frame = av.AudioFrame.from_ndarray(drop(CLICKS).samples[None], "fltp", "mono")
        frame.sample_rate, frame.pts = RATE, 0
        file.mux([*sound.encode(frame), *sound.encode()])
    return path


@pytest.fixture
def page(open_lab):
    page = open_lab("paused=1", has_touch=True)
    page.evaluate(AXE)
    open_panel(page, "Data")
    idle(page)
    return page


def test_a_video_is_tracked_corrected_scaled_and_heard(page, tmp_path):
    path = with_sound(FILM.save(tmp_path / "silent.mov", turns=1), tmp_path / "drop.mov")
    bring(page, path.read_bytes(), path.name)
    assert estimate(page, "Restitution") == pytest.approx(FILM.restitution, abs=0.01)
    truth = FILM.place(FILM.times[25])
    page.get_by_role("slider", name="Frame").fill("24")
    button(page, "Next frame").click()
    expect(page.locator(".video-view")).to_contain_text("Frame 25, 0.833 s")
    for role in "mark", "fitted":
        assert ring(page, role) == pytest.approx(truth, abs=1)
    is_orange = f"""(canvas => {{
      const [x, y] = [{truth[0] - 3}, {truth[1]}].map(n => n * canvas.width / {FILM.width});
      const [red, , blue] = canvas.getContext('2d').getImageData(x, y, 1, 1).data;
      return red - blue > 100;
    }})(document.querySelector('.video-view canvas'))"""
    until(page, is_orange)
    page.touchscreen.tap(*spot(page, 0.25, 0.5))
    assert ring(page)[0] == pytest.approx(30, abs=1)
    page.locator(".video-view canvas").press("Shift+ArrowRight")
    page.keyboard.press("Enter")
    assert ring(page)[0] > 31
    page.keyboard.press("Delete")
    assert ring(page) is None
    page.get_by_label("A press").select_option("follow")
    page.mouse.click(*spot(page, *truth / (FILM.width, FILM.height)))
    expect(page.get_by_label("A press")).to_have_value("mark")
    assert ring(page) == pytest.approx(truth, abs=1)

    page.get_by_label("Scale by").select_option("ruler")
    page.mouse.click(*spot(page, 0.1, 0.25))
    page.mouse.click(*spot(page, 0.1, 0.75))
    expect(page.get_by_role("textbox", name="cm")).to_be_focused()
    page.keyboard.type("80\n")
    pixel = page.get_by_text("1 pixel is").inner_text().split()[-2]
    assert float(pixel) == pytest.approx(10, rel=0.01)
    button(page, "Start here").click()
    with page.expect_download() as download:
        button(page, "Track as CSV").click()
    first = np.loadtxt(download.value.path(), delimiter=",", skiprows=1)[0]
    assert first == pytest.approx([25 / 30, truth[0] / 100, 1.6 - truth[1] / 100, 25], abs=0.02)
    assert page.evaluate(VIOLATIONS) == []

    # Neither a cancelled video nor a damaged one costs the marks.
    page.evaluate(
        """() => { new MutationObserver((_, observer) => {
          const cancel = document.querySelector('.recording-progress button');
          cancel?.click();
          if (cancel) observer.disconnect();
        }).observe(document.querySelector('.recording'), {subtree: true, attributes: true}); }"""
    )
    problem = page.locator(".data > .data-problem")
    choose_file(page, (tmp_path / "silent.mov").read_bytes(), "again.mov")
    expect(problem).to_have_text("again.mov was not read. The tracking was cancelled.")
    choose_file(page, path.read_bytes()[:500], "cut.mov")
    expect(problem).to_contain_text("damaged")
    choose_file(page, FILM.save(tmp_path / "old.mp4", "mpeg4").read_bytes(), "old.mp4")
    expect(problem).to_contain_text("cannot decode the video's codec")
    expect(page.locator(".video-view")).to_contain_text("Frames 25 to")

    button(page, "Use the video's sound").click()
    expect(page.locator(".sound-view")).to_be_visible()
    idle(page)
    assert estimate(page, "Restitution") == pytest.approx(0.7, abs=0.01)
    expect(page.locator(".video-view")).to_have_count(0)
    button(page, "Use the video's picture").click()
    until(page, f"client.channels.recording.film && {is_orange}")
    expect(page.locator(".video-view")).to_contain_text("Frames 25 to")

    findings = channel(page, "data.findings")
    page.reload()
    page.evaluate("lab.ready")
    open_panel(page, "Data")
    expect(button(page, "Open drop.mov again…")).to_be_visible(timeout=45_000)
    idle(page)
    assert channel(page, "data.findings") == findings
    assert not page.evaluate(is_orange)
    choose_file(page, path.read_bytes(), "renamed.mov")
    until(page, is_orange)
    page.keyboard.press("Control+z")
    expect(page.locator(".video-view")).to_contain_text("Frames 0 to")


def test_clicks_are_corrected_and_the_examples_fit(page):
    sound = drop(CLICKS)
    bring(page, wav_file(sound.samples.tobytes(), 3, 4), "drop.wav")

    def clicks():
        return [x * sound.duration for x, _ in drawn(page, "line", "handle")]

    found = clicks()
    assert found[:5] == pytest.approx(CLICKS[:5], abs=0.003)

    def at(time):
        return spot(page, time / sound.duration, 0.5)

    page.mouse.click(*at(0.7))
    mouse_drag(page, at(0.7), at(0.8))
    assert clicks()[:3] == pytest.approx([found[0], 0.8, found[1]], abs=0.01)
    touch_drag(page, at(0.8), at(0.6))
    assert clicks()[1] == pytest.approx(0.6, abs=0.01)
    page.locator(".sound-view canvas").press("Delete")
    assert clicks() == found
    for key in "ArrowLeft", "Enter", "+", "Shift+ArrowUp", "-":
        page.keyboard.press(key)
    assert 0.755 < clicks()[1] < 0.8
    assert page.evaluate(VIOLATIONS) == []

    for name, restitution in ("Example sound", 0.82), ("Example video", 0.78):
        button(page, "Remove").click()
        button(page, name).click()
        until(page, "client.channels.data.source.includes('simulated')")
        idle(page)
        assert estimate(page, "Restitution") == pytest.approx(restitution, abs=0.005)
    assert estimate(page, "Gravity") == pytest.approx(9.81, rel=0.015)
