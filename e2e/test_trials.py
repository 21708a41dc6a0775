"""The Trials panel: two laws found with no Python typed, and a table that lasts."""

import pytest
from playwright.sync_api import expect

from e2e.benchmarks.book import OPEN_FILE, book_file
from e2e.driving import button, open_panel, press, send, state, type_value, until
from e2e.test_everyone import AXE, VIOLATIONS
from e2e.test_languages import choose

ROWS = ".trials tbody tr"
MARKUP = "=<img src=x onerror=alert(1)>"


def test_keys_find_the_rebound_law_and_the_table_outlasts_a_reload(open_lab):
    page = open_lab("restitution=0.8&paused=1")
    open_panel(page, "Trials")
    expect(page.get_by_text("No trials yet")).to_be_visible()
    button(page, "Sweep…").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.type("0,7")
    page.keyboard.press("Tab")
    page.keyboard.type("3\n")
    expect(page.locator(".trials [role=alert]")).to_contain_text("from 0 to 2.6 m")
    page.keyboard.press("Backspace")
    page.keyboard.type("2.5\n")
    expect(button(page, "Sweep…")).to_be_focused()
    expect(page.locator(ROWS)).to_have_count(10)
    page.get_by_label("Fit").press("s")
    expect(page.get_by_text("Slope a")).to_have_text("Slope a = 0.64")
    expect(page.locator(".trial-graph .mark")).to_have_count(10)

    page.get_by_role("textbox", name="Prediction").press_sequentially(MARKUP + "\n")
    expect(page.locator(ROWS).last).to_contain_text(MARKUP)
    with page.expect_download() as saved:
        button(page, "Trials as CSV").press("Enter")
    assert f",'{MARKUP}," in saved.value.path().read_text("utf-8").splitlines()[-1]

    button(page, "Open the set-up of trial 5").focus()
    for key in "End", "ArrowRight", "Tab":
        page.keyboard.press(key)
    expect(page.get_by_label("Vertical axis")).to_be_focused()  # the table is one stop
    for key in "Shift+Tab", "ArrowLeft", "Home":
        page.keyboard.press(key)
    expect(button(page, "Open the set-up of trial 1")).to_be_focused()
    expect(button(page, "Open the set-up of trial 1")).to_be_in_viewport()
    page.keyboard.press("Enter")
    until(page, "Math.abs(lab.state().params.y - 0.9) < 1e-9")
    button(page, "Remove trial 11").press("Enter")
    expect(button(page, "Remove trial 10")).to_be_focused()
    button(page, "Clear the table").press("Enter")
    button(page, "Remove every trial").press("Enter")
    expect(page.locator(ROWS)).to_have_count(0)
    expect(button(page, "Add a row")).to_be_focused()
    page.keyboard.press("Control+z")
    expect(page.locator(ROWS)).to_have_count(10)

    page.reload()
    page.evaluate("lab.ready")
    open_panel(page, "Trials")
    expect(page.get_by_text("Slope a")).to_have_text("Slope a = 0.64")
    assert state(page)["params"]["y"] == pytest.approx(0.9)
    send(page, type="scene", scene="cradle")
    expect(page.locator(ROWS)).to_have_count(0)


def test_a_student_measures_types_and_works_out_gravity_by_keys(open_lab):
    page = open_lab("question=Find+g.&gravity=4&hide=gravity&sweep=0")
    press(page, "Stopwatch")
    for height in "0.5", "0.32":
        type_value(page, "height", height)
        until(page, "client.channels.stopwatch.phase === 'finished'")
        button(page, "Add to table").press("Enter")
    cells = page.locator(f"{ROWS} input")
    expect(cells.last).to_have_value("0.4")
    expect(button(page, "Record")).to_have_count(0)

    button(page, "Add a row").press("Enter")
    page.keyboard.type("o,41\n")
    expect(page.locator(".trials [role=alert]")).to_contain_text("'o,41'")
    expect(cells.last).to_have_value("o,41")
    for key in "Home", "Delete", "0", "Tab":
        page.keyboard.press(key)
    expect(cells.last).to_have_value("0.41")
    button(page, "Add a column…").press("Enter")
    page.keyboard.type("g = 2h/t^\n")
    expect(page.locator(".trials [role=alert]")).to_contain_text("formula needs a number")
    page.keyboard.type("2\n")
    page.get_by_label("Fit").select_option("mean")
    page.evaluate(AXE)
    assert page.evaluate(VIOLATIONS) == []

    page.reload()
    page.evaluate("lab.ready")
    open_panel(page, "Trials")
    expect(page.locator(".trial-fit")).to_contain_text("Mean = 3.936 ± 0.064 m/s²")
    expect(page.locator(".trial-graph .bar")).to_have_count(1)


def test_a_long_table_has_the_rows_in_sight_wherever_it_is_scrolled(open_lab):
    page = open_lab("paused=1")
    page.evaluate(OPEN_FILE, book_file(300))
    open_panel(page, "Trials")
    expect(button(page, "Open the set-up of trial 300")).to_be_in_viewport()
    assert page.locator(ROWS).count() < 50
    page.locator(".trial-main .scroller").evaluate("it => it.scrollTo(0, it.scrollHeight / 2)")
    expect(button(page, "Open the set-up of trial 152")).to_be_in_viewport()
    expect(page.get_by_role("columnheader", name="Fall time")).to_be_in_viewport()
    button(page, "Open the set-up of trial 152").press("Home")
    expect(button(page, "Open the set-up of trial 1")).to_be_focused()
    expect(button(page, "Open the set-up of trial 1")).to_be_in_viewport()


def test_touch_finds_hertz_s_law_on_a_phone(open_lab):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    page = open_lab("scene=cradle&restitution=1&paused=1", **phone)
    button(page, "Trials").tap()
    button(page, "Sweep…").tap()
    page.get_by_label("Logarithmic steps").tap()
    button(page, "Start sweep").tap()
    expect(page.locator(ROWS)).to_have_count(10)
    page.get_by_label("Fit").select_option("power")
    expect(page.locator(".trial-fit")).to_contain_text("Power n = −0.2")
    page.get_by_role("textbox", name="Prediction").fill("Faster ones are briefer. " * 8)
    before = page.get_by_role("columnheader", name="Contact time").bounding_box()["x"]
    button(page, "Record").tap()
    expect(page.locator(ROWS)).to_have_count(11)
    assert page.get_by_role("columnheader", name="Contact time").bounding_box()["x"] <= before
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    button(page, "Sweep…").tap()
    page.locator(".trials summary").tap()
    page.evaluate(f"scrollTo(0, 0); {AXE}")
    assert page.evaluate(VIOLATIONS) == []


def test_a_sweep_and_a_prediction_outlast_a_change_of_language(new_page, pseudo_page):
    page = new_page(color_scheme="dark")
    page.goto(f"{pseudo_page.as_uri()}#paused=1&lang=en-XA")
    page.evaluate("lab.ready")
    page.locator(".titles button").nth(1).click()
    until(page, "client.channels.trials")
    page.locator(".trial-tools input").fill("lower")
    page.locator(".titles button").nth(1).click()
    page.evaluate(
        "client.ask({type: 'trials.sweep', name: 'height', first: 1, last: 2, count: 20})"
    )
    choose(page, "en")
    until(page, "client.channels.trials?.ids.length === 20")
    open_panel(page, "Trials")
    expect(page.locator(ROWS)).to_have_count(20)
    expect(page.get_by_role("textbox", name="Prediction")).to_have_value("lower")
    page.evaluate(AXE)
    assert page.evaluate(VIOLATIONS) == []
