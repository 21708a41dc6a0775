"""The ball, by mouse, touch and keys, and what is drawn of it."""

import pytest

from e2e.driving import (
    mouse_drag,
    pixel,
    send,
    state,
    step,
    to_screen,
    touch_drag,
    until,
    values,
)


def is_orange(page, x, y):
    """As the ball is in light and shade, and its faint images are not."""
    red, green, blue = pixel(page, x, y)
    return red > 1.25 * green > 1.6 * blue


def place(page):
    now = values(page)
    return now["x"], now["y"]


@pytest.mark.parametrize(
    ("size", "ratio"), [((1366, 768), 1), ((360, 740), 3), ((1920, 1080), 1.5)]
)
def test_the_ball_is_round_to_scale_and_the_scene_fills_the_screen(open_lab, size, ratio):
    width, height = size
    page = open_lab(
        "paused=1", viewport={"width": width, "height": height}, device_scale_factor=ratio
    )
    for dx, dy in [(1, 0), (-1, 0), (0, 1), (0, -1), (0.707, 0.707)]:
        assert is_orange(page, 2 + 0.15 * dx, 2.2 + 0.15 * dy)
        assert not is_orange(page, 2 + 0.23 * dx, 2.2 + 0.23 * dy)
    box = page.locator("#canvas").bounding_box()
    for x, y in (to_screen(page, 1.4, 0), to_screen(page, 5.6, 3)):
        assert box["x"] <= x <= box["x"] + box["width"]
        assert box["y"] <= y <= box["y"] + box["height"]
    assert box["width"] * box["height"] > 0.35 * width * height
    assert page.evaluate("canvas.width") == pytest.approx(box["width"] * ratio, abs=1)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    step(page, 60)
    assert not is_orange(page, 2.05, 2.2)
    assert is_orange(page, *place(page))


def test_it_plays_by_itself_and_comes_to_rest(open_lab):
    page = open_lab()
    until(page, "lab.state().time > 3.2")
    assert (values(page)["y"], values(page)["vy"]) == (0.2, 0)
    assert "resting" in page.locator("#headline").inner_text()
    assert is_orange(page, 2, 0.2)


def test_a_mouse_lifts_it_and_release_is_not_a_throw(open_lab):
    page = open_lab("y=0.2")
    mouse_drag(page, to_screen(page, 2, 0.2), to_screen(page, 3, 2.5), release=False)
    assert place(page) == pytest.approx((3, 2.5), abs=0.01)
    assert values(page)["vy"] == 0
    page.mouse.up()
    until(page, "lab.state().values.dissipated > 0")
    assert values(page)["x"] == pytest.approx(3, abs=0.01)
    assert values(page)["hand_work"] == pytest.approx(9.81 * 2.3, abs=0.1)


@pytest.mark.parametrize("finish", ["touchEnd", "touchCancel"])
def test_a_finger_lifts_it_and_a_cancelled_touch_lets_go(open_lab, finish):
    page = open_lab("y=0.2", viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)
    touch_drag(page, to_screen(page, 2, 0.2), to_screen(page, 3, 2), finish)
    until(page, "lab.state().values.dissipated > 0")
    assert values(page)["x"] == pytest.approx(3, abs=0.03)
    assert page.evaluate("scrollY") == 0


@pytest.mark.parametrize("release", ["Space", "Escape", "Tab"])
def test_keys_grab_move_and_release(open_lab, release):
    page = open_lab("y=0.2")
    page.locator("#canvas").focus()
    for key in ["Space", "Shift+ArrowUp", "ArrowUp", "ArrowLeft"]:
        page.keyboard.press(key)
    assert place(page) == pytest.approx((1.95, 0.5))
    assert "held" in page.locator("#headline").inner_text()
    page.keyboard.press(release)
    until(page, "lab.state().values.dissipated > 0")


def test_the_playback_buttons(open_lab):
    page = open_lab("paused=1")
    page.get_by_role("button", name="Step", exact=True).click()
    assert state(page)["time"] == 1 / 120
    page.get_by_role("button", name="Play", exact=True).click()
    until(page, "lab.state().time > 0.2")
    page.get_by_role("button", name="Pause").click()
    paused = state(page)
    page.wait_for_timeout(200)
    assert state(page) == paused
    page.get_by_role("button", name="Restart").click()
    assert state(page)["time"] == 0
    page.get_by_label("Speed", exact=True).select_option(label="1/10,000×")
    send(page, type="play")
    until(page, "lab.state().time > 2e-5")
    assert values(page)["vy"] > -0.08  # still inside the first tick
