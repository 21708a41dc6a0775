"""The cradle, by mouse, touch and keys, and what is drawn of it."""

import math

import pytest
from playwright.sync_api import expect

from e2e.driving import (
    PIXEL,
    mouse_drag,
    open_panel,
    pixel,
    send,
    state,
    step,
    to_screen,
    touch_drag,
    until,
    values,
)

RADIUS, LENGTH = 0.0127, 0.15
AT_REST = "scene=cradle&paused=1&lifted=0"
PULSE_PIXELS = """(() => {
  const {data} = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
  return data.filter((red, at) => at % 4 == 0 && red > 240 && data[at + 2] < 60).length;
})()"""


def centre(ball, degrees=0):
    angle = math.radians(degrees)
    return (ball - 3) * 2 * RADIUS + LENGTH * math.sin(angle), LENGTH * (1 - math.cos(angle))


def degrees(page):
    return [math.degrees(angle) for angle in values(page)["angle"]]


def place_of_a_corner(page):
    return to_screen(page, 0.1, 0.15)


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_balls_are_drawn_polished_where_they_are(open_lab, scheme):
    page = open_lab("scene=cradle&paused=1", color_scheme=scheme)
    x, y = centre(1, -30)
    shades = [sum(pixel(page, x - 0.004, y + RADIUS * n / 10)) for n in range(-7, 8)]
    assert max(shades) > 720  # the lamp's reflection
    assert min(shades) < 250  # the horizon's
    step(page, 24)
    level = page.locator("#canvas").bounding_box()["x"] + 3, to_screen(page, x, y)[1]
    assert pixel(page, x, y) == pytest.approx(page.evaluate(PIXEL, level), abs=2)  # it is dithered


def test_the_front_post_hides_a_ball_that_passes_behind_it(open_lab):
    page = open_lab(f"{AT_REST}&lifted_right=1&angle_right_deg=7")

    def across_the_ball():
        x, y = centre(5, 7)
        return [pixel(page, x + RADIUS * n / 10, y) for n in range(-7, 8)]

    with_frame = across_the_ball()
    send(page, type="set", name="show_frame", value=False)
    hidden = sum(a != b for a, b in zip(with_frame, across_the_ball(), strict=True))
    assert 2 <= hidden <= 6


@pytest.mark.parametrize("view", ["perspective", "side"])
def test_a_mouse_lifts_from_either_end(open_lab, view):
    page = open_lab(f"{AT_REST}&view={view}")
    mouse_drag(page, to_screen(page, *centre(2)), to_screen(page, *centre(2, -40)))
    assert degrees(page) == pytest.approx([-40, -40, 0, 0, 0], abs=0.5)
    assert state(page)["params"]["lifted"] == 2
    mouse_drag(page, to_screen(page, *centre(5)), to_screen(page, *centre(5, 50)))
    assert degrees(page) == pytest.approx([0, 0, 0, 0, 50], abs=0.5)
    step(page, 45)
    assert degrees(page)[0] < -35


def test_a_finger_lifts_a_ball_or_turns_the_view_on_a_phone(open_lab):
    page = open_lab(AT_REST, has_touch=True, viewport={"width": 360, "height": 740})
    touch_drag(page, to_screen(page, *centre(1)), to_screen(page, *centre(1, -45)))
    assert degrees(page) == pytest.approx([-45, 0, 0, 0, 0], abs=1.5)
    before, (x, y) = place_of_a_corner(page), to_screen(page, 0.14, 0.08)
    touch_drag(page, (x, y), (x - 80, y))
    until(page, f"Math.abs(lab.toScreen(0.1, 0.15).x - {before[0]}) > 5")
    assert degrees(page)[0] == pytest.approx(-45, abs=1.5)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_keys_lift_a_ball_and_move_the_camera(open_lab):
    page = open_lab(AT_REST)
    page.locator("#canvas").focus()
    for key in ["]", "Space", *["ArrowLeft"] * 8, "Space"]:
        page.keyboard.press(key)
    first, second, *others = degrees(page)
    assert first == second < -10
    assert others == [0, 0, 0]
    for key in ("ArrowLeft", "ArrowDown", "+", "c", "v"):
        before = place_of_a_corner(page)
        page.keyboard.press(key)
        assert math.dist(place_of_a_corner(page), before) > 2, key


def test_the_mouse_orbits_and_the_wheel_zooms(open_lab):
    page = open_lab(AT_REST)
    x, y = to_screen(page, 0.14, 0.08)
    for gesture in (
        lambda: mouse_drag(page, (x, y), (x - 120, y + 30)),
        lambda: page.mouse.wheel(0, -200),
    ):
        before = place_of_a_corner(page)
        gesture()
        until(page, f"Math.abs(lab.toScreen(0.1, 0.15).x - {before[0]}) > 10")
    assert degrees(page) == [0] * 5


def test_a_replay_shows_the_pulse_and_comes_back(open_lab):
    page = open_lab("scene=cradle&paused=1")
    replay = page.get_by_role("button", name="Replay first")
    expect(page.get_by_role("button", name="Replay latest")).to_be_disabled()
    step(page, 40)
    before = values(page)
    assert page.evaluate(PULSE_PIXELS) == 0
    replay.click()
    expect(page.get_by_text("Overlap magnified 200 times")).to_be_visible()
    until(page, f"{PULSE_PIXELS} > 500")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    assert state(page)["time"] < 0.2
    page.get_by_role("button", name="End replay").click()
    until(page, "lab.state().time > 0.3")
    assert values(page) == before


def test_the_charts_show_the_latest_impact(open_lab):
    page = open_lab("scene=cradle&paused=1&restitution=1&drag=0")
    open_panel(page, "Charts")
    step(page, 40)
    expect(page.get_by_text("Contact forces in the latest impact")).to_be_visible()
    expect(page.get_by_role("cell", name="98.9%")).to_be_visible()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Pulse as CSV").click()
    assert saved.value.suggested_filename == "cradle-force.csv"
    assert saved.value.path().read_text("utf-8-sig").startswith("Time (µs),Force 1–2 (N),")


def test_the_model_checks_pass_in_the_page(open_lab):
    page = open_lab("scene=cradle&paused=1")
    open_panel(page, "Model check")
    boxes = page.locator(".card.check")
    expect(boxes).to_have_count(7)
    for box in boxes.all():
        box.get_by_role("button").click()
        expect(box).to_contain_text("Pass", ignore_case=True)
        expect(box).not_to_contain_text("Fail", ignore_case=True)


def test_the_table_of_balls_is_one_tab_stop_and_sets_one_ball_s_value(open_lab):
    page = open_lab(f"{AT_REST}&lock=radius_2&hide=density_1&controls=radius,density,radius_5")
    cell = page.locator(".bodies").get_by_role("textbox")
    expect(page.locator(".bodies [data-name=density_1]")).to_contain_text("hidden")
    expect(page.locator(".bodies [data-name=radius_2] input")).to_be_disabled()
    expect(page.locator(".bodies input[type=text]:not([tabindex='-1'])")).to_have_count(1)
    cell.first.focus()
    page.keyboard.press("ArrowDown")  # past the locked one
    page.keyboard.type("0.02")
    page.keyboard.press("Enter")
    until(page, "lab.state().params.radius[2] === 0.02")
    expect(page.locator(".bodies").get_by_role("slider")).to_have_accessible_name("Radius 3 slider")
    page.get_by_role("textbox", name="Radius 5").last.fill("0.01")
    page.keyboard.press("Enter")
    until(page, "lab.state().params.radius[4] === 0.01")
    assert state(page)["params"]["radius"] == [RADIUS, RADIUS, 0.02, RADIUS, 0.01]
