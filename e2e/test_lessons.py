"""Ready lessons done to their printed sheets by mouse, touch and keys, and a teacher's own."""

import re

from playwright.sync_api import expect

from e2e.driving import button, mouse_drag, send, state, to_screen, until
from e2e.test_everyone import AXE, VIOLATIONS

ROWS = ".trials tbody tr"
MARKUP = "<img src=x onerror=alert(1)> & <b>Ada</b>"
MOST_TABS = 80
NOTE_PRINTING = "() => { window.print = () => { window.printed = true; }; }"
ALL_WORDS = """() => [...document.querySelectorAll('#app, #app *')].flatMap(part => [
  part.value, part.children.length ? '' : part.textContent,
  ...['title', 'aria-label', 'aria-valuetext'].map(name => part.getAttribute(name)),
]).join(' ')"""


def violations(page):
    page.evaluate(AXE)
    return page.evaluate(VIOLATIONS)


def printed(page, paper):
    """The words on the paper, which must be one page with nothing but the sheet."""
    assert page.evaluate("window.printed")
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
    page.emulate_media(media="print")
    words, sheet = page.locator("body").inner_text(), page.locator(".sheet").inner_text()
    page.emulate_media(media="screen")
    assert words.split() == sheet.split()
    return words


def test_a_mouse_finds_the_gravity_of_one_planet_for_all(open_lab):
    page = open_lab("lesson=planet&gravity=5.37&paused=1", color_scheme="dark")
    page.evaluate(NOTE_PRINTING)
    expect(page.locator(".field[data-name=gravity]")).to_have_text(re.compile("Gravityhidden"))
    button(page, "Trials").click()
    for count, height in enumerate([2.6, 2.1, 1.6, 1.1, 0.6], 1):
        until(page, "!client.hasWaiting")
        start = state(page)["params"]["y"]
        mouse_drag(page, to_screen(page, 2, start), to_screen(page, 2, height))
        until(page, f"Math.abs(lab.state().params.y - {height}) < 0.05")
        button(page, "Record").click()
        expect(page.locator(ROWS)).to_have_count(count)
    page.get_by_label("Vertical axis").select_option("fall_time")
    page.get_by_label("Fit").select_option("power")
    expect(page.locator(".trial-fit")).to_contain_text("0.610")
    assert violations(page) == []

    button(page, "Hand in…").click()
    page.get_by_label("Name").fill(MARKUP)
    page.get_by_label("Conclusion").fill(f"Weaker.\n{MARKUP}")
    assert violations(page) == []
    assert not re.search(r"(?<![\d.])5\.37", page.evaluate(ALL_WORDS))
    page.reload()
    page.evaluate("lab.ready")
    page.evaluate(NOTE_PRINTING)
    button(page, "Hand in…").click()
    button(page, "Print or save as PDF").click()
    words = printed(page, "A4")
    assert words.count(MARKUP) == 2
    for part in "Work out the planet's gravity", "Gravity\nhidden", "Fall time, t_f (s)", "0.610":
        assert part in words
    expect(page.locator(".sheet tbody tr")).to_have_count(5)
    expect(page.locator(".sheet :is(img, b)")).to_have_count(0)

    address, before = page.locator(".link-back a").get_attribute("href"), state(page)["params"]
    assert address in words
    page.keyboard.press("Escape")
    button(page, "Leave the lesson").click()
    expect(page.locator(".field[data-name=gravity] input[type=text]")).to_have_value("9.81")
    until(page, "!location.hash.includes('sealed')")
    page.goto(address)
    expect(page.locator("#question").get_by_text("An unknown planet")).to_be_visible()
    assert state(page)["params"] == before


def test_touch_finds_the_contact_time_on_a_phone(open_lab):
    phone = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
    page = open_lab("paused=1", **phone)
    page.evaluate(NOTE_PRINTING)
    for name in "Menu", "Lessons":
        button(page, name).tap()
    assert violations(page) == []
    page.get_by_role("link", name="How long do they touch?").tap()
    expect(page.locator("#question")).to_contain_text("Predict:")
    assert violations(page) == []
    for name in "Trials", "Sweep…":
        button(page, name).tap()
    page.get_by_label("From", exact=True).fill("0.1")
    page.get_by_label("To", exact=True).fill("2")
    button(page, "Start sweep").tap()
    expect(page.locator(ROWS)).to_have_count(10)
    page.get_by_label("Fit").select_option("power")
    button(page, "Hand in…").tap()
    for label, text in ("Name", "Émilie"), ("Conclusion", "Faster is briefer."):
        page.get_by_label(label).tap()
        page.keyboard.type(text)
    assert page.locator("dialog").evaluate("each => each.scrollWidth <= each.clientWidth")
    assert violations(page) == []
    button(page, "Print or save as PDF").tap()
    words = printed(page, "Letter")
    for part in "Émilie", "Contact time, t_c (µs)", "n = −0.2", "Faster is briefer.":
        assert part in words


def test_keys_alone_find_the_start_that_clears_the_loop(open_lab):
    page = open_lab("paused=1")
    page.evaluate(NOTE_PRINTING)

    def reach(target, key="Tab"):
        handle = target.element_handle()
        for _ in range(MOST_TABS):
            if handle.evaluate("each => each === document.activeElement"):
                return page.keyboard
            page.keyboard.press(key)
        raise AssertionError(f"{key} never reached {target}")

    reach(button(page, "Lessons")).press("Enter")
    reach(page.get_by_role("link", name="Looping the loop")).press("Enter")
    expect(page.locator("#question summary")).to_be_focused()
    reach(button(page, "Trials")).press("Enter")
    reach(button(page, "Sweep…")).press("Enter")
    for label, text in ("From", "2.2"), ("To", "2.6"), ("Trials", "5\n"):
        reach(page.get_by_role("textbox", name=label, exact=True)).type(text)
    expect(page.locator(ROWS)).to_have_count(5)
    reach(button(page, "Hand in…"), "Shift+Tab").press("Enter")
    expect(page.get_by_label("Name")).to_be_focused()
    page.keyboard.type("Kim")
    reach(page.get_by_label("Conclusion")).type("It needs 2.5 m.")
    assert violations(page) == []
    reach(button(page, "Print or save as PDF")).press("Enter")
    words = printed(page, "A4")
    assert re.findall(r"\b(?:No|Yes)\b", page.locator(".sheet table").inner_text()) == [
        *["No"] * 3,
        *["Yes"] * 2,
    ]
    assert "Kim" in words
    assert "It needs 2.5 m." in words


def test_a_teacher_s_own_lesson_travels_by_link_and_embed(open_lab):
    question = f"What IS g + 1?\n{MARKUP}"
    page = open_lab("gravity=7.31597&paused=1")
    button(page, "Share").click()
    button(page, "Set a lesson with it…").click()
    page.get_by_role("textbox", name="Question").fill("?" * 2001)
    expect(page.get_by_role("dialog")).to_contain_text("at most 2000 characters")
    page.get_by_role("textbox", name="Question").fill(question)
    for label, status in ("Gravity", "hidden"), ("Release height", "locked"):
        page.get_by_role("combobox", name=label, exact=True).select_option(status)
    page.get_by_label("Show only the controls").check()
    page.get_by_text("Choose the controls").click()
    page.get_by_role("checkbox", name="Restitution", exact=True).uncheck()
    button(page, "Hand out").click()
    assert violations(page) == []
    link = page.get_by_label("Link", exact=True).input_value()
    for name in "Preview", "Share":
        button(page, name).click()
    [embedded] = re.findall('src="(.*?)"', page.get_by_label("Embed code").input_value())
    page.keyboard.press("Escape")
    button(page, "Undo").click()
    expect(page.locator("#question")).to_be_hidden()
    assert state(page)["params"]["gravity"] == 7.31597

    for address in embedded, link:
        page = open_lab(address.partition("#")[2], wait=False)
        assert "7.3" not in page.evaluate(ALL_WORDS)  # while Python starts
        page.evaluate("lab.ready")
        assert page.locator("#question .scroller").inner_text() == question
        expect(page.locator(".field")).to_have_count(3)
        expect(page.get_by_role("textbox", name="Release height")).to_be_disabled()
        assert send(page, type="set", name="y", value=1)["error"] == "y is locked in this lesson"
    mouse_drag(page, to_screen(page, 2, 2.2), to_screen(page, 2, 1))
    expect(page.locator("#notice")).to_contain_text("Release height is locked in this lesson.")
    button(page, "Hand in…").click()
    expect(page.locator(".sheet-question p")).to_have_text(question)
    assert "7.3159" not in page.evaluate(ALL_WORDS)
