"""The lab inside another page."""

import re
import shutil
from itertools import product

import pytest
from playwright.sync_api import expect

from e2e.driving import mouse_drag, recipe, send, state, to_screen, touch_drag, until, values
from physics.hosts.embeds import HEIGHTS
from physics.scenes import SCENES

COLLECT = "<script>heard = []; addEventListener('message', ({data}) => heard.push(data))</script>"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
TALL = "<div style='height:3000px'></div>"


def iframe(fragment, base="lab/", sandbox='sandbox="allow-scripts"'):
    return (
        f'<iframe src="{base}index.html#embed=1&{fragment}" title="Lab" {sandbox} '
        'style="width:360px;height:400px;border:0;display:block"></iframe>'
    )


def lab_frame(page):
    expect(page.frame_locator("iframe").first.locator("#canvas")).to_be_attached()
    return page.frames[1]


def ready_frame(page):
    frame = lab_frame(page)
    frame.evaluate("lab.ready")
    return frame


@pytest.fixture
def site(tmp_path, built_page):
    (tmp_path / "lab").mkdir()
    shutil.copy(built_page, tmp_path / "lab" / "index.html")
    return tmp_path


@pytest.fixture
def host(site, new_page):
    def host(body, origin=None, **options):
        head = "<!doctype html><link rel=icon href=data:,><meta name=viewport content=width=360>"
        (site / "host.html").write_text(f"{head}<body style='margin:0'>{COLLECT}{body}", "utf-8")
        page = new_page(**options)
        page.goto(f"{origin}/host.html" if origin else (site / "host.html").as_uri())
        return page

    return host


def test_the_plain_html_recipe(host):
    frame = ready_frame(host(recipe("html", 1)))
    expect(frame.locator(".field")).to_have_count(1)
    until(frame, "lab.state().values.dissipated > 0")


def test_nothing_covers_the_picture_of_a_short_wide_frame(open_lab):
    page = open_lab("embed=1&paused=1")
    for scene, height in product(SCENES, (300, 440)):
        send(page, type="scene", scene=scene)
        page.set_viewport_size({"width": 736, "height": height})
        strip, picture = (page.locator(part).bounding_box() for part in (".strip", "#canvas"))
        assert strip["y"] + strip["height"] <= picture["y"]
        assert picture["height"] > 100
        assert page.evaluate("document.documentElement.scrollHeight") == height


def test_charts_take_no_room_from_the_scene_of_a_narrow_frame(open_lab):
    frame = {"width": 360, "height": 790}  # as Share writes it
    page = open_lab("scene=cradle&embed=1&charts=figures&t=1&paused=1", viewport=frame)
    expect(page.locator("#drawer .scroller")).to_be_visible()
    assert page.locator("#stage").bounding_box()["height"] >= 350


def test_the_height_kept_for_the_featured_controls_holds_them(open_lab):
    page = open_lab("embed=1&paused=1", viewport={"width": 360, "height": 560})
    for scene in SCENES:
        page.evaluate("scene => lab.send({type: 'scene', scene})", scene)
        assert 80 < page.locator("#sidebar").bounding_box()["height"] <= HEIGHTS["featured"], scene


def test_it_tells_its_host_the_height_that_it_needs(host):
    frames = iframe("scene=coaster&controls=presets,readouts&charts=bars")
    page = host(f"{frames}<script>{recipe('js')}</script>")
    frame = ready_frame(page)
    expect(frame.get_by_text("Ledger error")).to_be_attached()
    until(frame, "innerHeight > 800 && document.documentElement.scrollHeight === innerHeight")
    assert frame.locator("#stage").bounding_box()["height"] == pytest.approx(360, abs=25)
    page.emulate_media(media="print")
    expect(frame.locator(".bars .bar").first).to_have_css("print-color-adjust", "exact")


def test_a_file_that_a_sandbox_may_drop_can_be_copied(host, guard):
    frame = ready_frame(host(iframe("embed=0&mass=3&paused=1")))
    for name in "Menu", "Share":
        frame.get_by_role("button", name=name).click()
    frame.get_by_role("button", name="Save set-up").click()
    expect(frame.get_by_label("ball-setup.json")).to_have_value(re.compile('"mass": 3'))
    guard.problems[:] = [each for each in guard.problems if "allow-downloads" not in each]


@pytest.mark.parametrize("scene", SCENES)
def test_it_fits_a_360_px_frame_across_origins(host, site, serve, scene):
    frame = ready_frame(host(iframe(f"scene={scene}", f"{serve(site)}/lab/"), serve(site)))
    until(frame, "lab.state().time > 0.1")
    root = "document.documentElement"
    assert frame.evaluate(f"[{root}.scrollWidth, {root}.scrollHeight]") == [360, 400]
    # What is left by four controls and a row of buttons.
    assert frame.locator("#canvas").bounding_box()["height"] > 150


def test_the_author_chooses_controls_and_charts(host):
    frame = ready_frame(host(iframe("controls=mass,presets&charts=vy,oops&theme=dark")))
    expect(frame.locator(".field label")).to_have_text(["Mass"])
    expect(frame.get_by_label("Preset")).to_be_visible()
    expect(frame.locator("figcaption")).to_have_text(["Velocity"])
    expect(frame.locator("#notice")).to_contain_text("not oops")
    expect(frame.locator("html")).to_have_attribute("data-theme", "dark")


def test_open_on_its_own_carries_the_set_up(host):
    page = host(iframe("mass=3", sandbox=""))
    with page.context.expect_page() as opened:
        ready_frame(page).get_by_role("link", name="Open on its own").click()
    expect(opened.value.get_by_role("button", name="Share")).to_be_visible()
    opened.value.evaluate("lab.ready")
    assert state(opened.value)["params"]["mass"] == 3


def test_where_no_tab_can_open_it_offers_the_address(host):
    frame = ready_frame(host(iframe("mass=3")))
    frame.get_by_role("link", name="Open on its own").click()
    expect(frame.get_by_label("Address")).to_have_value(re.compile("#scene=ball&mass=3$"))


def test_out_of_view_it_neither_starts_nor_runs(host):
    page = host(TALL + iframe("restitution=1"))
    frame = lab_frame(page)
    page.wait_for_timeout(1500)
    expect(frame.locator("#loading-label")).to_have_text(
        "Loading Python"
    )  # and not yet starting it
    expect(frame.locator(".stand-in")).to_have_text("Bouncing ball: Restitution = 1")
    assert frame.evaluate("client.channels.picture") is None
    page.evaluate("scrollTo(0, 9999)")
    frame.evaluate("lab.ready")
    until(frame, "lab.state().time > 0.2")
    page.evaluate("scrollTo(0, 0)")
    page.wait_for_timeout(1000)
    stopped = state(frame)["time"]
    page.wait_for_timeout(500)
    assert state(frame)["time"] == stopped
    page.evaluate("scrollTo(0, 9999)")
    until(frame, f"lab.state().time > {stopped}")


def test_a_drag_that_ends_outside_the_frame_lets_go(host):
    page = host(iframe("y=0.2", sandbox=""))
    frame = ready_frame(page)
    mouse_drag(page, to_screen(frame, 2, 0.2), (700, 50))
    until(frame, "lab.state().values.dissipated > 0")


def test_if_the_frame_never_hears_the_button_rise_it_lets_go_when_the_mouse_returns(host):
    # A real mouse is captured by a frame in another process, but Playwright's is not.
    page = host(iframe("y=0.2"))
    frame = ready_frame(page)
    mouse_drag(page, to_screen(frame, 2, 0.2), (700, 50))
    page.mouse.move(100, 100)
    until(frame, "lab.state().values.dissipated > 0")


@pytest.mark.parametrize("scene", SCENES)
def test_a_swipe_on_empty_canvas_scrolls_the_host(host, scene):
    page = host(iframe(f"scene={scene}&paused=1") + TALL, **PHONE)
    frame = ready_frame(page)
    touch_drag(page, (345, 200), (345, 60))
    until(page, "scrollY > 50")
    assert values(frame)["hand_work"] == 0


def test_a_swipe_on_the_ball_drags_it(host):
    page = host(iframe("y=0.2&paused=1") + TALL, **PHONE)
    frame = ready_frame(page)
    touch_drag(page, to_screen(frame, 2, 0.2), to_screen(frame, 2, 2.5))
    until(frame, "Math.abs(lab.state().values.y - 2.5) < 0.05")
    assert page.evaluate("scrollY") == 0


def test_the_host_drives_it_by_messages(host):
    page = host(iframe("paused=1") + f"<script>{recipe('js')}</script>")

    def ask(id, **message):
        page.evaluate("message => frames[0].postMessage(message, '*')", {"id": id, **message})
        until(page, f"heard.some(message => message.id === {id})")
        return page.evaluate(f"heard.find(message => message.id === {id})")

    until(page, "heard.some(message => message.id === 1)")
    assert ask(2, type="state")["state"]["params"]["restitution"] == 0.9
    assert "from 0 to 50" in ask(3, type="set", name="gravity", value=-1)["message"]
    assert "must be one of" in ask(4, type="python.run", code="print(1)")["message"]
    assert ask(8, type="seek", time=0.25)["state"]["time"] == 0.25
    assert "must be an object" in ask(9, type="set", values=[1])["message"]
    ask(10, type="theme", theme="dark")
    expect(page.frames[1].locator("html")).to_have_attribute("data-theme", "dark")
    ask(11, type="speed", scale=0.5)
    expect(page.frames[1].get_by_label("Speed")).to_have_value("0.5")
    ask(5, type="play")
    until(page, "heard.some(message => message.type === 'event')")
    event = page.evaluate("heard.find(message => message.type === 'event').event")
    assert (event["kind"], event["time"]) == ("impact", pytest.approx((4 / 9.81) ** 0.5))
    assert ask(6, type="pause")["state"] == ask(7, type="state")["state"]


def test_it_listens_only_to_its_parent(host):
    page = host(iframe("paused=1") + "<iframe srcdoc='sibling'></iframe>")
    frame = ready_frame(page)
    frame.evaluate("arrived = 0; addEventListener('message', () => arrived++)")
    sibling = page.locator("iframe[srcdoc]").element_handle().content_frame()
    sibling.evaluate("parent.frames[0].postMessage({type: 'set', name: 'mass', value: 9}, '*')")
    until(frame, "arrived === 1")
    assert state(frame)["params"]["mass"] == 1


def test_the_wheel_scrolls_the_host_even_after_a_drag_on_the_scene(host):
    page = host(iframe("scene=cradle&paused=1") + TALL)
    frame = ready_frame(page)
    middle = page.frame_locator("iframe").locator("#canvas").bounding_box()
    x, y = middle["x"] + middle["width"] / 2, middle["y"] + middle["height"] / 2
    mouse_drag(page, (x, y), (x + 20, y))
    page.mouse.wheel(0, 100)
    until(page, "scrollY > 0")
    assert frame.evaluate("client.channels.settings.values.zoom") == 1
