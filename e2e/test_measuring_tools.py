"""The tape, the stopwatch, the probe and the charts' cursors, by mouse, touch and keys."""

import math
import re

import pytest
from playwright.sync_api import expect

from e2e.driving import mouse_drag, open_panel, press, send, state, to_screen, touch_drag, until
from e2e.test_everyone import AXE, VIOLATIONS

FALL = math.sqrt(2 * 2 / 9.81)
PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True}
SETTLED = "client.channels.status.activity === 'stopped' && !client.hasWaiting"


def take_out(page, tool):
    press(page, tool)
    until(page, f"client.channels.measuring?.{tool.lower()}")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    until(page, SETTLED)


def reading(page, tool, label):
    """The number after a label, in what a screen reader is told."""
    until(page, "!client.hasWaiting")
    words = page.evaluate(f"client.channels.measuring.{tool}")
    return float(re.search(rf"{label} ([\d.]+)", words)[1])


def grip(page, name):
    handles = page.evaluate("client.channels.handles")
    return to_screen(page, *next((x, y) for each, _, x, y, _ in handles if each == name))


def pinch(page, centre, start, end):
    """Two fingers, from `start` pixels either side of `centre` to `end`."""
    device, (x, y) = page.context.new_cdp_session(page), centre
    gaps = [start + (end - start) * n / 4 for n in range(5)]
    for kind, gap in zip(["touchStart", *["touchMove"] * 4], gaps, strict=True):
        points = [{"x": x - gap, "y": y, "id": 0}, {"x": x + gap, "y": y, "id": 1}]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
    device.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_by_mouse_and_by_keys(open_lab):
    page = open_lab("paused=1")
    send(page, type="seek", time=4, ahead=True)
    before = state(page)
    take_out(page, "Tape")
    x, y = grip(page, "measure.tape-end")
    metre = to_screen(page, 0, 0)[1] - to_screen(page, 0, 1)[1]
    mouse_drag(page, (x, y), (x, y + 0.5 * metre))
    assert reading(page, "tape", "Tape:") == pytest.approx(1.5, abs=0.02)

    said = page.locator("#announcer")
    page.keyboard.press("Shift+J")
    expect(said).to_contain_text("from Zero height to Coming to rest 1")
    take_out(page, "Probe")
    page.locator("#canvas").focus()
    page.keyboard.press("j")
    expect(said).to_contain_text("Probe at Bounce 2")
    for key in "Space", "ArrowLeft", "Space":
        page.keyboard.press(key)
    assert reading(page, "probe", "Time") == pytest.approx(1.46)

    take_out(page, "Stopwatch")
    page.get_by_label("Start at").select_option(label="Release")
    page.get_by_label("Stop at").select_option(label="Bounce")
    expect(said).to_have_text(f"Stopwatch: stopped at {FALL:.4f} s.")
    assert state(page) == before
    assert not page.evaluate("client.channels.settings.canUndo")

    open_panel(page, "Charts")
    chart = page.get_by_role("application", name="Height")
    said = page.locator("figure", has=chart).locator("[aria-live]")
    until(page, SETTLED)
    expect(chart.locator("canvas")).to_be_visible()
    chart.press("ArrowRight")
    expect(said).to_have_text("Time (s): 0; Height: 2")
    chart.press("ArrowRight")
    expect(said).to_have_text(re.compile(r"Time \(s\): 0.1; Height: 1.95"))
    for key, view in ("Home", None), ("+", "0 to 2.5"), ("Shift+ArrowRight", "0.625 to 3.125"):
        chart.press(key)
        if view:
            expect(said).to_have_text(f"Time (s) from {view}")
    page.evaluate(AXE)
    assert page.evaluate(VIOLATIONS) == []
    chart.press("0")
    expect(said).to_have_text("Time (s) from 0 to 5")


def test_by_touch(open_lab):
    page = open_lab("scene=coaster&track=x^2/4&x=-2&paused=1", **PHONE)
    send(page, type="seek", time=1.2, ahead=True)
    take_out(page, "Probe")
    take_out(page, "Stopwatch")
    values = state(page)["values"]
    (x, y), ball = grip(page, "measure.probe"), to_screen(page, values["x"], values["y"])
    target = to_screen(page, -1, 0.25)
    touch_drag(page, (x, y), (x + target[0] - ball[0], y + target[1] - ball[1]))
    until(page, "client.channels.status.held === null")
    assert reading(page, "probe", "Height") == pytest.approx(0.25, abs=0.03)
    page.touchscreen.tap(*grip(page, "measure.stopwatch"))
    expect(page.get_by_role("button", name="Stop", exact=True)).to_be_visible()

    # The track editor zooms under a pinch, and pans by keys.
    page.get_by_role("button", name="Edit track").tap()
    until(page, "client.channels.status.camera")
    page.evaluate("scrollTo(0, 0)")
    left, _, right, _ = page.evaluate("client.channels.view")
    box = page.locator("#canvas").bounding_box()
    pinch(page, (box["x"] + 0.4 * box["width"], box["y"] + 25), 30, 70)
    until(page, f"client.channels.view[2] - client.channels.view[0] < {0.7 * (right - left)}")
    until(page, SETTLED)
    left, _, _, _ = page.evaluate("client.channels.view")
    page.locator("#canvas").press("ArrowRight")
    until(page, f"client.channels.view[0] !== {left}")

    open_panel(page, "Charts")
    chart = page.get_by_role("application", name="Track's push")
    figure = page.locator("figure", has=chart)
    expect(chart.locator("canvas")).to_be_visible()
    chart.evaluate("chart => chart.scrollIntoView({block: 'end', behavior: 'instant'})")
    box = figure.locator(".u-over").bounding_box()
    y = box["y"] + box["height"] / 2
    touch_drag(page, (box["x"] + 0.6 * box["width"], y), (box["x"] + 0.2 * box["width"], y))
    expect(figure.locator("dd").first).to_have_text(re.compile(r"^(0\.9[7-9]\d*|1|1\.0[0-2]\d*)$"))
    middle = box["x"] + box["width"] / 2, y
    pinch(page, middle, 30, 60)
    expect(figure.locator("[aria-live]")).to_have_text(re.compile(r"from 1\.2\d* to 3\.7\d*$"))
    scrolled = page.evaluate("scrollY")
    touch_drag(page, middle, (middle[0], y - 80))
    until(page, f"scrollY > {scrolled}")


def test_they_outlast_a_reload(open_lab):
    page = open_lab("paused=1")
    for name in "Tape", "Stopwatch":
        press(page, name)
    until(page, "client.channels.measuring?.stopwatch && client.channels.measuring.tape")
    page.evaluate("client.ask({type: 'measure.press'})")
    send(page, type="seek", time=1.5)
    page.evaluate("client.ask({type: 'measure.press'})")
    page.evaluate("client.ask({type: 'measure.jump', handle: 'measure.tape-end', by: 2})")
    tape = page.evaluate("client.channels.measuring.tape")
    page.reload()
    until(page, "client.channels.measuring?.stopwatch?.includes('at 1.5000 s')")
    send(page, type="seek", time=1.5)
    assert page.evaluate("client.channels.measuring.tape") == tape
