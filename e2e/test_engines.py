"""The built file in Firefox and WebKitGTK. These run only with --all-browsers."""

import math

import pytest
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from e2e import browsers

PATIENCE = 90  # s
HOST_PAGE = """<!doctype html><body style="margin: 0">
<iframe sandbox="allow-scripts" src="%s" style="border: 0; width: 100vw; height: 98vh"></iframe>"""
ELEMENTS = """<!doctype html><script src="lab/contact-lab.js" defer></script>
<a href="#one?t=1">Later</a>
<contact-lab id=two scene=cradle bare></contact-lab><contact-lab id=one paused></contact-lab>"""
STEP = """
const [scene, ticks, values = {}] = arguments;
lab.send({ type: "scene", scene });
lab.send({ type: "set", values });
lab.send({ type: "pause" });
const done = Math.round(120 * lab.state().time);
for (let tick = done; tick < ticks; tick++) lab.send({ type: "step" });
return lab.state();
"""


@pytest.fixture(scope="module", params=[browsers.firefox, browsers.webkit])
def driver(request):
    with request.param() as driver:
        driver.set_window_size(1280, 900)
        driver.set_script_timeout(PATIENCE)
        yield driver


@pytest.fixture(params=["file", "sandboxed frame"])
def lab(request, driver, built_page, tmp_path):
    """The driver, looking at a lab that is ready and paused."""
    address = built_page.as_uri() + "#paused=1"
    driver.get("about:blank")
    if request.param == "file":
        driver.get(address)
    else:
        (tmp_path / "index.html").write_bytes(built_page.read_bytes())
        (tmp_path / "host.html").write_text(HOST_PAGE % "index.html#paused=1")
        driver.get((tmp_path / "host.html").as_uri())
        driver.switch_to.frame(0)
    assert driver.execute_script("return lab.ready.then(() => 'ready', String)") == "ready"
    return driver


def ball_after_one_bounce(time):
    impact = math.sqrt(2 * 2.0 / 9.81)
    since = time - impact
    return 0.2 + 0.65 * 9.81 * impact * since - 9.81 * since**2 / 2


def coaster_in_first_flight(time):
    """A parabola from the take-off, which an independent solver located."""
    start, x, y = 1.1254159608077847, -0.9197610258996992, 2.1323210819274783
    release_height = 3 - 7 * 2.9**2 / 6 + 2.9**4 / 6
    slope = -7 * x / 3 + 2 * x**3 / 3
    vx = math.sqrt(2 * 9.8 * (release_height - y) / (1 + slope**2))
    since = time - start
    return [x + vx * since, y + slope * vx * since - 9.8 * since**2 / 2]


def test_each_scene_gives_the_reference_numbers(lab):
    ball = lab.execute_script(STEP, "ball", 120)["values"]
    assert ball["y"] == pytest.approx(ball_after_one_bounce(1.0), abs=1e-9)

    coaster = lab.execute_script(STEP, "coaster", 180)["values"]
    assert [coaster["x"], coaster["y"]] == pytest.approx(coaster_in_first_flight(1.5), abs=1e-6)

    cradle = lab.execute_script(STEP, "cradle", 60, {"exact_restitution": False})["values"]
    solved = [-0.0172636973638, -0.0053671744932, -0.0001562874696, 0.0509053972066, 0.318863365642]
    assert cradle["angle"] == pytest.approx(solved, abs=2e-5)


def test_the_ball_takes_a_drag(lab):
    start, end = lab.execute_script("return [lab.toScreen(2, 2.2), lab.toScreen(3, 1.5)]")
    actions = ActionBuilder(lab)
    mouse = actions.pointer_action
    mouse.move_to_location(round(start["x"]), round(start["y"])).pointer_down()
    mouse.move_to_location(round(end["x"]), round(end["y"])).pointer_up()
    actions.perform()

    def arrived(lab):
        values = lab.execute_script("return lab.state().values")
        return math.dist([values["x"], values["y"]], [3, 1.5]) < 0.03  # a few pixels

    WebDriverWait(lab, 20).until(arrived, "the ball did not follow the mouse")
    assert lab.execute_script(STEP, "ball", 30)["values"]["vy"] < 0, "it was not released"


def test_the_python_panel_runs_an_example(lab):
    def shown(path):
        return WebDriverWait(lab, PATIENCE).until(lambda lab: lab.find_element(By.XPATH, path))

    example = "Contact time against speed"
    shown("//button[.='More']").click()
    shown("//button[.='Python']").click()
    shown("//*[@aria-label='Python script']")
    Select(shown(f"//select[.//option[.='{example}']]")).select_by_visible_text(example)
    shown("//button[.='Run']").click()
    assert "power -0.2000" in shown("//*[@class='printed'][contains(., 'power')]").text


def test_a_panel_leaves_the_playback_bar_in_view_in_a_lesson(driver, built_page):
    driver.get("about:blank")
    driver.get(built_page.as_uri() + "#scene=ball&lesson=rebound&paused=1")
    driver.execute_script("return lab.ready.then(() => true)")
    driver.execute_script("document.getElementById('app').style.height = '600px'")
    driver.find_element(By.XPATH, "//button[.='Charts']").click()
    bar, theatre = (driver.find_element(By.ID, each).rect for each in ("transport", "theatre"))
    assert bar["y"] + bar["height"] <= theatre["y"] + theatre["height"]


def test_two_elements_run_follow_a_link_and_take_the_host_s_scheme(driver, split_site):
    (split_site / "host.html").write_text(ELEMENTS, "utf-8")
    driver.get((split_site / "host.html").as_uri())
    driver.execute_script("return Promise.all([one.lab.ready, two.lab.ready]).then(() => true)")
    driver.find_element(By.LINK_TEXT, "Later").click()
    height = driver.execute_script("return one.lab.state().values.y")
    assert height == pytest.approx(ball_after_one_bounce(1.0), abs=1e-9)
    assert driver.execute_script("return [one.offsetHeight, two.offsetHeight]") == [560, 360]
    driver.execute_script("document.body.style.color = 'white'")
    dark = "return two.shadowRoot.querySelector('[data-theme=dark]') && two.lab.state().time > 0.2"
    WebDriverWait(driver, 20).until(lambda driver: driver.execute_script(dark))
