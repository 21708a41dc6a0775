"""The scene stays large, in view and uncovered, from a phone to a projector."""

from playwright.sync_api import expect

from e2e.driving import open_panel, press, send, state, type_value, until
from physics.scenes import SCENES

PHONE = {"width": 390, "height": 664}
# Each part with words or a use that lies on the canvas, outside the top right corner.
ON_THE_CANVAS = """() => {
  const canvas = document.getElementById('canvas'), box = canvas.getBoundingClientRect();
  const parts = document.querySelectorAll(
    '#theatre :is(p, dt, dd, button, select, input, a):not(#remarks *)');
  return [...parts].filter(part => {
    const {left, right, top, bottom} = part.getBoundingClientRect();
    const across = Math.min(right, box.right) - Math.max(left, box.left);
    const down = Math.min(bottom, box.bottom) - Math.max(top, box.top);
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const inCorner = left > box.right - 12 * rem && bottom < box.top + 13 * rem;
    return part.checkVisibility() && across > 1 && down > 1 && !inCorner;
  }).map(part => part.outerHTML);
}"""
# A slider and its box count as two.
CONTROLS_IN_SIGHT = """() => [...document.querySelectorAll('button, input, select, summary, a')]
  .filter(part => part.checkVisibility({visibilityProperty: true}))
  .filter(part => part.getBoundingClientRect().top < innerHeight)
  .map(part => part.ariaLabel ?? part.textContent)"""


def canvas(page):
    return page.locator("#canvas").bounding_box()


def assert_canvas_is_in_view(page):
    box = canvas(page)
    assert 0 <= box["y"] < box["y"] + box["height"] <= page.viewport_size["height"]
    middle = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    assert page.evaluate("at => document.elementFromPoint(...at).id", middle) == "canvas"


def assert_is_under_the_scene(page, part):
    expect(part).to_be_in_viewport()
    bar = page.locator("#transport").bounding_box()
    assert part.bounding_box()["y"] >= bar["y"] + bar["height"] - 1
    assert_canvas_is_in_view(page)


def test_the_scene_comes_first_on_a_laptop_and_a_phone(open_lab):
    page = open_lab("paused=1")
    for scene in SCENES:
        send(page, type="scene", scene=scene)
        page.set_viewport_size({"width": 1366, "height": 768})
        assert canvas(page)["width"] * canvas(page)["height"] >= 0.55 * 1366 * 768, scene
        controls = page.evaluate(CONTROLS_IN_SIGHT)
        assert 20 < len(controls) <= 32, (scene, controls)
        for size in PHONE, {"width": 844, "height": 390}:
            page.set_viewport_size(size)
            assert page.locator("#masthead").bounding_box()["height"] < 50
            assert_canvas_is_in_view(page)
            for part in (
                page.locator("#transport"),
                page.locator(".field [type=range], .bodies input").first,
            ):
                expect(part).to_be_in_viewport(ratio=0.95)

    page.set_viewport_size({"width": 1366, "height": 768})
    open_panel(page, "Charts")
    expect(page.locator("#panel .plot").first).to_be_in_viewport(ratio=1)
    page.emulate_media(media="print")
    expect(page.get_by_role("button")).to_have_count(0)
    expect(page.locator("#panel .plot").last).to_be_visible()


def test_only_a_corner_of_the_picture_is_covered_at_any_size(open_lab):
    page = open_lab("paused=1")
    open_panel(page, "Charts")
    for scene in SCENES:
        send(page, type="scene", scene=scene)
        page.get_by_role("button", name="Keep as ghost").click()
        send(page, type="set", name="gravity", value=-1)
        expect(page.locator("#notice")).to_be_visible()
        page.locator("#canvas").press("Tab")
        page.keyboard.press("Shift+Tab")
        expect(page.locator("#keys")).to_be_visible()
        for width, height in [(320, 568), (844, 390), (768, 1024), (1920, 1080), (1366, 657)]:
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate(ON_THE_CANVAS) == [], (scene, width)
            assert page.evaluate("document.documentElement.scrollWidth") == width
            assert canvas(page)["height"] > 100, (scene, width)
        page.get_by_role("button", name="Dismiss the message").click()
        assert canvas(page)["height"] >= 657 / 2
        expect(page.locator("#panel .card").first).to_be_in_viewport(ratio=0.7)


def test_a_ghost_leaves_the_charts_their_time_axes(open_lab):
    page = open_lab("scene=coaster&paused=1&t=1&lang=de", viewport={"width": 1366, "height": 768})
    open_panel(page, "Diagramme")
    press(page, "Als Vergleich behalten")
    expect(page.locator(".u-legend").nth(2)).to_contain_text("Vergleichslauf")
    for index in range(3):
        expect(page.locator("#panel .plot").nth(index)).to_be_in_viewport(ratio=1)


def test_no_button_covers_a_point_of_the_track_in_the_editor(open_lab):
    corner = [12, 8]
    page = open_lab(f"scene=coaster&paused=1&edit_track=1&x=1&track={[[0, 8], [6, 0], corner]}")
    for size in {"width": 1366, "height": 768}, {"width": 844, "height": 390}:
        page.set_viewport_size(size)
        tools = page.locator("#stage .tools").bounding_box()
        until(page, f"lab.toScreen(...{corner}).x < {tools['x']}")
        assert canvas(page)["x"] + canvas(page)["width"] <= tools["x"]


def test_no_button_lies_over_another_on_a_phone_on_its_side(open_lab):
    page = open_lab("scene=cradle&paused=1&lang=es", viewport={"width": 844, "height": 340})
    page.locator("#measure").click()
    last_scene = page.locator("#scenes button").last.bounding_box()
    assert last_scene["x"] + last_scene["width"] <= page.locator(".undo").bounding_box()["x"]
    page.locator("#transport select").click(trial=True, timeout=5000)
    page.locator("#actions button").last.click(trial=True, timeout=5000)


def test_a_button_on_the_scene_stays_under_the_pointer(open_lab):
    page = open_lab("scene=coaster&paused=1")
    edit = page.get_by_role("button", name="Edit track")
    for size in {"width": 1366, "height": 768}, PHONE:
        page.set_viewport_size(size)
        box = edit.bounding_box()
        for pressed in "true", "false":
            page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            expect(edit).to_have_attribute("aria-pressed", pressed)


def test_on_a_phone_the_scene_stays_in_view(open_lab):
    page = open_lab("paused=1", viewport=PHONE, has_touch=True, is_mobile=True)
    field = type_value(page, "radius", "0.1")
    assert page.evaluate("scrollY") > 0
    assert_is_under_the_scene(page, field.get_by_role("textbox"))
    open_panel(page, "Charts")
    assert_is_under_the_scene(page, page.locator("#panel .card").first)

    open_panel(page, "Python")
    page.get_by_label("Python script").fill("print(6 * 7)")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.get_by_text("Finished in")).to_be_attached()
    assert_is_under_the_scene(page, page.locator(".printed", has_text="42"))


def test_projector_mode_fills_the_screen_with_larger_type_and_keeps_the_run(open_lab):
    page = open_lab("paused=1&t=1", viewport={"width": 1920, "height": 1080})
    type_size = "parseFloat(getComputedStyle(document.querySelector('#hud dd')).fontSize)"
    usual = page.evaluate(type_size)
    toggle = page.get_by_role("button", name="Projector mode", include_hidden=True)
    press(page, "Projector mode")
    until(page, "document.fullscreenElement")
    assert page.evaluate(type_size) > 1.4 * usual
    assert page.evaluate(ON_THE_CANVAS) == []
    page.evaluate("document.exitFullscreen()")
    expect(toggle).to_have_attribute("aria-pressed", "false")
    assert (page.evaluate(type_size), state(page)["time"]) == (usual, 1)
