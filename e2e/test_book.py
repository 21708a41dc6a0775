"""The lab book in a real browser: two students, two tabs, files, and a full storage."""

import json
import re

from playwright.sync_api import expect

from e2e.driving import button, open_panel, until
from e2e.test_lessons import violations
from web.tooling.toolchain import ROOT

LESSON = "scene=ball&lesson=rebound&paused=1"
ROWS = ".trials tbody tr"
FILL_STORAGE = """() => {
  for (let size = 2 ** 22, n = 0; size >= 1; ) {
    try { localStorage.setItem(`other site ${n++}`, 'x'.repeat(size)); } catch { size /= 2; }
  }
}"""
DROP = """text => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], 'book.json'));
  document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, cancelable: true}));
}"""


def new_tab(page, fragment):
    tab = page.context.new_page()
    tab.goto(f"{page.url.partition('#')[0]}#{fragment}")
    tab.evaluate("lab.ready")
    return tab


def record(page, rows):
    button(page, "Record").click()
    expect(page.locator(ROWS)).to_have_count(rows)


def test_two_students_share_a_computer_and_one_takes_the_work_home(open_lab):
    first = open_lab(LESSON)
    open_panel(first, "Trials")
    record(first, 1)
    first.get_by_role("textbox", name="Prediction").fill("Twice as high")
    button(first, "Hand in…").click()
    first.get_by_label("Name").fill("Ann <b>")
    first.get_by_label("Conclusion").fill("It is 0.64.")
    expect(first.locator(".sheet-prediction")).to_contain_text("Twice as high")
    expect(first.get_by_role("dialog")).to_contain_text("in no file yet")
    with first.expect_download() as saving:
        button(first, "Save the file to hand in").click()
    assert saving.value.suggested_filename == "Ann-b-ball-homework.json"
    book = saving.value.path().read_text("utf-8")
    assert re.search(rb"/URI \(file:[^)]*lesson=rebound", first.pdf())

    second = new_tab(first, LESSON)
    button(second, "Hand in…").click()
    expect(second.locator(".sheet")).to_contain_text("No trials have been recorded.")
    for label in "Name", "Conclusion":
        expect(second.get_by_label(label)).to_have_value("")
    second.keyboard.press("Escape")
    assert violations(second) == []
    button(second, "Ann <b>").click()
    button(second, "Hand in…").click()
    second.get_by_label("Conclusion").press("Control+End")
    second.keyboard.type(" Yes.")
    expect(first.get_by_label("Conclusion")).to_have_value("It is 0.64. Yes.")
    second.keyboard.press("Escape")
    button(second, "Lab book of Ann <b>").click()
    second.get_by_text("Remove it from this computer…").click()
    assert violations(second) == []
    button(second, "Remove it for good").click()
    until(second, "!Object.keys(localStorage).length")

    home = open_lab("scene=cradle&paused=1")
    home.evaluate(DROP, book[:-30])
    expect(home.locator("#notice")).to_contain_text("book.json was not opened: the file is cut")
    home.evaluate(DROP, book)
    expect(home.locator("#notice")).to_contain_text("1 trial, 1 prediction, 1 conclusion.")
    button(home, "Hand in…").click()
    expect(home.locator(".sheet tbody tr")).to_have_count(1)
    expect(home.locator(".sheet-name")).to_contain_text("Ann <b>")


def test_a_full_storage_is_told_until_all_is_stored(open_lab):
    page = open_lab("paused=1&student=Ben+Ode")
    until(page, "location.hash === '#paused=1' && localStorage.length")
    page.evaluate(FILL_STORAGE)
    open_panel(page, "Trials")
    record(page, 1)
    expect(page.locator("#book-notice")).to_contain_text("full or refused: 1 trial.")
    page.evaluate("localStorage.removeItem('other site 0')")
    record(page, 2)
    expect(page.locator("#book-notice")).to_be_empty()
    other = new_tab(page, "paused=1&student=ben%20ode")
    expect(button(other, "Lab book of Ben Ode")).to_be_visible()
    open_panel(other, "Trials")
    expect(other.locator(ROWS)).to_have_count(2)


def test_the_work_of_the_release_before_is_offered_and_the_sheet_fills_during_a_sweep(
    new_page, built_page
):
    sample = (ROOT / "tests" / "samples" / "storage-before-the-book.json").read_text("utf-8")
    entries = {f"contact-lab:{key}": text for key, text in json.loads(sample)["local"].items()}
    page = new_page()
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(entries)})")
    page.goto(built_page.as_uri() + "#scene=ball&lesson=planet&paused=1&lang=en")
    button(page, "First Student").click()
    button(page, "Hand in…").click()
    expect(page.get_by_label("Conclusion")).to_have_value("Weaker: about half.")
    expect(page.locator(".sheet tbody tr")).to_have_count(3)
    page.evaluate(
        "client.post({type: 'trials.sweep', name: 'height', first: 1, last: 2, count: 50})"
    )
    expect(page.locator(".sheet tbody tr")).to_have_count(53)
