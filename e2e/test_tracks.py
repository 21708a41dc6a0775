"""Typing and drawing a track in the built page."""

import math

import pytest
from playwright.sync_api import expect

from e2e.driving import mouse_drag, send, state, to_screen, touch_path, type_value, until

RAMP = [[-4, 6], [-3, 1.5], [0, 0], [3, 0], [6, 3]]
LOOP = [[1.1, 0.05], [2.3, 1.0], [1.5, 1.9], [0.7, 1.0], [1.9, 0.05]]


def track(page):
    return state(page)["params"]["track"]


def test_a_formula_is_shown_as_read_and_refused_text_can_be_sent_again(open_lab):
    page = open_lab("scene=coaster&paused=1")
    reading = page.locator(".field[data-name=track] .as-read")
    expect(reading).to_be_hidden()

    type_value(page, "track", "sin x/2")
    numerator = reading.get_by_role("group").locator("mfrac > :first-child")
    expect(numerator).to_contain_text("sin")
    reading.get_by_role("button", name="Read it as sin(x/2)").click()
    expect(numerator).to_have_text("x")
    expect(reading.get_by_role("button")).to_have_count(0)
    assert state(page)["values"]["y"] == pytest.approx(math.sin(state(page)["values"]["x"] / 2))

    field = type_value(page, "track", "sqrt(x)")
    expect(field).to_contain_text("From x and To x")
    expect(reading).to_be_hidden()
    send(page, type="set", name="x_min", value=0)
    field.get_by_role("textbox").press("Enter")
    expect(reading.locator("msqrt")).to_be_visible()
    assert track(page) == "sqrt(x)"


def test_a_loop_is_clicked_and_backspace_deletes_wherever_the_focus_is(open_lab):
    page = open_lab(f"scene=coaster&paused=1&edit_track=1&x=-3.9&track={RAMP}")
    for point in LOOP:
        page.mouse.click(*to_screen(page, *point))
    until(page, "lab.state().params.track.length === 10")
    assert track(page)[3:8] == [pytest.approx(point, abs=0.03) for point in LOOP]

    page.locator("#canvas").press("Backspace")
    until(page, "lab.state().params.track.length === 9")
    page.locator("#actions").get_by_role("button", name="Closed").press("Backspace")
    until(page, "lab.state().params.track.length === 8")
    for keys, count in ("Control+z", 9), ("Control+y", 8):
        page.keyboard.press(keys)
        until(page, f"lab.state().params.track.length === {count}")


def test_a_loop_is_made_at_the_first_try_on_a_phone_and_by_mouse(open_lab):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
    page = open_lab("scene=coaster&paused=1&edit_track=1&track=x^2/4", **phone)
    clicks = [(0, 0), (0.6, 0.55), (0, 1.1), (-0.6, 0.55), (0, 0)]
    ring = [(0.7 * math.sin(n / 3), 0.7 - 0.7 * math.cos(n / 3)) for n in range(20)]

    def tap(points):
        for point in points:
            page.touchscreen.tap(*point)

    def stroke_by_mouse(points):
        mouse_drag(page, points[0], points[1], release=False)
        for point in points[2:]:
            page.mouse.move(*point)
        page.mouse.up()

    for make, path in [
        (tap, clicks),
        (lambda points: touch_path(page, [[point] for point in points]), ring),
        (stroke_by_mouse, [(x + 0.3, y + 0.3) for x, y in ring[10:] + ring[1:11]]),
    ]:
        send(page, type="set", name="track", value="x^2/4")
        make([to_screen(page, *point) for point in path])
        send(page, type="restart")
        send(page, type="seek", time=2)
        expect(page.locator("#caption")).to_have_text("Cleared the loop.")


def test_the_editor_zooms_and_pans_by_mouse_touch_and_keys(open_lab):
    page = open_lab(f"scene=coaster&paused=1&edit_track=1&x=-3.9&track={RAMP}", has_touch=True)

    def scale():
        return to_screen(page, 1, 0)[0] - to_screen(page, 0, 0)[0]

    def wait_for_scale(least):
        until(page, f"lab.toScreen(1, 0).x - lab.toScreen(0, 0).x > {least}")

    def wait_until_at(point, x, y):
        until(page, f"(at => Math.hypot(at.x - {x}, at.y - {y}) < 2)(lab.toScreen{point})")

    fitted, (x, y) = scale(), to_screen(page, 1, 3)
    page.mouse.move(x, y)
    page.mouse.wheel(0, -200)
    wait_for_scale(1.3 * fitted)
    wait_until_at((1, 3), x, y)
    page.keyboard.down("Shift")
    mouse_drag(page, (x, y), (x + 60, y - 40))
    page.keyboard.up("Shift")
    wait_until_at((1, 3), x + 60, y - 40)

    before, pairs = scale(), [(x + 60, y - 40, 30), (x + 30, y - 20, 45), (x, y, 60)]
    touch_path(page, [[(mid - gap, level), (mid + gap, level)] for mid, level, gap in pairs])
    wait_for_scale(1.95 * before)
    wait_until_at((1, 3), x, y)

    page.locator("#canvas").press("ArrowRight")
    until(page, f"lab.toScreen(1, 3).x < {x - 10}")
    page.locator("#canvas").press("0")
    until(page, f"Math.abs(lab.toScreen(1, 0).x - lab.toScreen(0, 0).x - {fitted}) < 0.01")
    assert track(page) == RAMP
