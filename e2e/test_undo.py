"""No work is lost: undo, reloads, other tabs, and set-ups kept under a name."""

from playwright.sync_api import expect

from e2e.driving import (
    choose_preset,
    mouse_drag,
    press,
    send,
    state,
    to_screen,
    touch_drag,
    type_value,
    until,
)

POINTS = [[-3, 4], [-1, 1], [1, 2], [3, 3]]
REFUSE_STORAGE = """for (const name of ['localStorage', 'sessionStorage']) {
  Object.defineProperty(window, name, {get() { throw new DOMException('', 'SecurityError'); }});
}"""


def params(page):
    return state(page)["params"]


def slider(page, name):
    return page.locator(f".field[data-name={name}]").get_by_role("slider")


def along(control, share):
    box = control.bounding_box()
    return box["x"] + share * box["width"], box["y"] + box["height"] / 2


def reload(page):
    page.reload()
    page.evaluate("lab.ready")


def keep_as(page, name):
    press(page, "Keep this set-up under a name")
    page.get_by_role("textbox", name="Name").fill(name)
    page.keyboard.press("Enter")


def test_a_drag_or_a_burst_is_one_step_and_a_click_is_none(open_lab):
    page = open_lab("paused=1")
    undo = page.get_by_role("button", name="Undo")
    x, y = to_screen(page, 2, 2.2)
    mouse_drag(page, (x, y), (x + 2, y + 1))
    expect(undo).to_be_disabled()

    gravity = slider(page, "gravity")
    mouse_drag(page, along(gravity, 0.3), along(gravity, 0.6), release=False)
    page.wait_for_timeout(700)  # longer than the pause that ends a burst of keys
    page.mouse.move(*along(gravity, 0.8))
    page.mouse.up()
    dragged = params(page)["gravity"]
    assert dragged > 35
    gravity.evaluate("""slider => { for (let n = 0; n < 3; n++) {
      slider.dispatchEvent(new KeyboardEvent('keydown'));
      slider.stepDown();
      slider.dispatchEvent(new Event('input'));
      lab.state();
    } }""")
    assert params(page)["gravity"] == dragged - 1.5
    page.keyboard.press("Control+z")
    assert params(page)["gravity"] == dragged
    undo.click()
    assert params(page)["gravity"] == 9.81
    expect(undo).to_be_disabled()
    page.keyboard.press("Control+y")  # with a button focused
    assert params(page)["gravity"] == dragged

    send(page, type="scene", scene="cradle")
    camera = page.evaluate("lab.toScreen(0.1, 0)")
    mouse_drag(page, (260, 150), (400, 130))
    assert page.evaluate("lab.state(), lab.toScreen(0.1, 0)") != camera
    send(page, type="undo")
    assert state(page)["scene"] == "ball"  # looking around was no step


def test_a_box_keeps_its_own_undo_until_its_text_is_entered(open_lab):
    page = open_lab("paused=1")
    box = type_value(page, "gravity", "3").get_by_role("textbox")
    expect(box).to_have_attribute("value", "3")
    box.press("End")
    box.press("5")
    box.press("Control+z")
    assert params(page)["gravity"] == 3
    box.press("Escape")
    box.press("Control+z")
    expect(box).to_have_value("9.81")


def test_a_track_outlasts_presets_scenes_other_tabs_and_a_sudden_reload(open_lab):
    page = open_lab("scene=coaster&paused=1")
    send(page, type="set", name="track", value=POINTS)
    choose_preset(page, "Rolling falls short")
    send(page, type="scene", scene="ball")
    other = page.context.new_page()
    other.goto(page.url.partition("#")[0])
    other.evaluate("lab.ready")
    type_value(other, "mass", "7")
    until(other, "location.hash.includes('mass=7')")
    other.close()

    until(page, "location.hash.includes('scene=ball')")
    with page.expect_event("load"):
        page.evaluate("""() => {
          client.post({type: 'set', name: 'gravity', value: 3});
          client.post({type: 'speed', scale: 0.25});
          location.reload();
        }""")
    page.evaluate("lab.ready")
    assert (params(page)["gravity"], params(page)["mass"]) == (3, 1)
    expect(page.get_by_label("Speed", exact=True)).to_have_value("0.25")
    for _ in range(3):
        press(page, "Undo")
    assert params(page)["track"] == POINTS

    until(page, "location.hash.includes('track=')")
    page.goto(page.url.partition("#")[0] + "?again#mass=2")  # a new link goes on top
    page.evaluate("lab.ready")
    assert params(page)["mass"] == 2
    press(page, "Undo")
    assert params(page)["track"] == POINTS


def test_a_link_that_is_followed_again_straight_after_an_edit_means_what_it_says(open_lab):
    page = open_lab("mass=2&paused=1")
    address = page.url
    page.evaluate("client.post({type: 'scene', scene: 'cradle'}); location.href = 'about:blank'")
    page.wait_for_url("about:blank")
    page.goto(address)
    page.evaluate("lab.ready")
    assert (state(page)["scene"], params(page).get("mass")) == ("ball", 2)
    press(page, "Undo")
    assert state(page)["scene"] == "cradle"


def test_a_reload_that_began_before_the_address_changed_has_the_latest_edit(open_lab):
    page = open_lab("mass=2&paused=1")
    send(page, type="set", name="mass", value=3)
    until(page, "location.hash.includes('mass=3')")
    page.add_init_script("history.replaceState(null, '', '#mass=2&paused=1')")
    reload(page)
    assert params(page)["mass"] == 3


def test_set_ups_are_kept_under_names(open_lab):
    page = open_lab("gravity=3&paused=1&student=Ann")
    other = page.context.new_page()
    other.goto(page.url.partition("#")[0] + "#student=Ann")
    keep_as(page, "<Low>")
    page.keyboard.press("Escape")
    expect(page.get_by_role("radio", name="<Low>")).to_be_checked()

    send(page, type="set", name="gravity", value=4)
    keep_as(page, "<Low>")
    expect(page.get_by_role("dialog")).to_contain_text("already")
    press(page, "Delete <Low>")
    expect(other.get_by_role("radio", name="<Low>", include_hidden=True)).to_have_count(0)
    press(page, "Bring it back")
    choose_preset(other, "<Low>")
    other.evaluate("lab.ready")
    assert params(other)["gravity"] == 3

    press(page, "Keep")
    press(page, "Replace it")
    reload(page)
    press(page, "Reset to the defaults")
    choose_preset(page, "<Low>")
    assert params(page)["gravity"] == 4


def test_where_storage_is_refused_it_all_works_and_says_so(new_page, built_page):
    page = new_page()
    page.add_init_script(REFUSE_STORAGE)
    page.goto(built_page.as_uri() + "#paused=1")
    type_value(page, "gravity", "3")
    expect(page.locator("#notice")).to_contain_text("until the page closes")
    keep_as(page, "Low")
    expect(page.locator("#book-notice")).to_contain_text("full or refused: 1 set-up.")
    page.keyboard.press("Escape")
    press(page, "Undo")
    assert params(page)["gravity"] == 9.81
    choose_preset(page, "Low")
    assert params(page)["gravity"] == 3


def test_a_swipe_that_starts_on_a_slider_only_scrolls(open_lab):
    phone = {"viewport": {"width": 360, "height": 700}, "has_touch": True, "is_mobile": True}
    page = open_lab("paused=1", **phone)
    gravity = slider(page, "gravity")
    gravity.scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    x, y = along(gravity, 0.8)
    touch_drag(page, (x, y), (x + 5, y - 90))
    until(page, f"scrollY > {scrolled + 30}")
    assert params(page)["gravity"] == 9.81
    expect(gravity).to_have_value("10")

    gravity.tap()
    until(page, "Math.abs(lab.state().params.gravity - 25) < 2")
    touch_drag(page, along(gravity, 0.5), along(gravity, 0.9))
    until(page, "lab.state().params.gravity > 40")
