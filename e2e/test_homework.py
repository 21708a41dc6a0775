"""One whole round of homework: it is set, done by three students on one computer, and marked."""

import csv
import io
import re

from playwright.sync_api import expect
from pypdf import PdfReader

from e2e.driving import button, press, send, type_value, until
from e2e.test_lessons import ALL_WORDS, ROWS, violations

DROP = """files => {
  const dataTransfer = new DataTransfer();
  for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
  const target = document.querySelector('dialog') ?? document.body;
  target.dispatchEvent(new DragEvent('drop', {dataTransfer, cancelable: true, bubbles: true}));
}"""
PHONE = {"width": 390, "height": 844}
HEIGHT = 2.5


def saved(page, label):
    with page.expect_download() as saving:
        button(page, label).click()
    return saving.value.suggested_filename, saving.value.path().read_text("utf-8-sig")


def set_lesson(page):
    button(page, "Lessons").click()
    page.get_by_text("Set one from a link").click()
    page.get_by_label("Link").fill("#scene=ball&lock=gravty")
    button(page, "Use the link").click()
    expect(page.get_by_role("dialog").get_by_role("alert")).to_contain_text("gravty")
    button(page, "Set as homework… An unknown planet").click()
    page.get_by_label("Gravity, to").fill("9000")
    page.keyboard.press("Tab")
    expect(page.get_by_role("dialog")).to_contain_text("Gravity must be a number from")
    for label, text in ("Gravity, to", "7,5"), ("Tolerance", "8"), ("Question", "Find g."):
        page.get_by_role("dialog").get_by_label(label).fill(text)
    assert violations(page) == []
    button(page, "Preview").click()
    expect(page.locator("#question")).to_contain_text("Find g.")
    page.reload()
    button(page, "Back to editing").click()
    expect(page.get_by_label("Tolerance")).to_have_value("8")
    button(page, "Hand out").click()
    expect(page.get_by_role("img", name="The link as a QR code")).to_be_visible()
    link = page.get_by_label("Link", exact=True).input_value()
    page.keyboard.press("Escape")
    return link


def measure_gravity(page, name):
    """From one timed fall. Its release scatters by 2%."""
    page.get_by_label("Your name").fill(name)
    page.keyboard.press("Enter")
    expect(page.locator("#question")).to_contain_text(f"The values of {name}.")
    expect(page.locator("#question").get_by_text("Find g.")).to_be_visible()
    if button(page, "Trials").get_attribute("aria-expanded") == "false":
        button(page, "Trials").click()
    expect(button(page, "Add a row")).to_be_visible()
    expect(page.locator(ROWS)).to_have_count(0)
    if not page.get_by_label("Start at").count():
        press(page, "Stopwatch")
    page.get_by_label("Start at").select_option("release")
    page.get_by_label("Stop at").select_option(label="Bounce")
    type_value(page, "height", str(HEIGHT))
    send(page, type="seek", time=2)
    button(page, "Add to table").click()
    expect(page.locator(ROWS)).to_have_count(1)
    fall_time = re.search(r"\d\.\d+", page.evaluate("client.channels.measuring.stopwatch"))
    return 2 * HEIGHT / float(fall_time[0]) ** 2


def hand_in(page, answer):
    button(page, "Hand in…").click()
    page.locator(".sheet-answer").get_by_label("Gravity").fill(answer)
    page.get_by_label("Conclusion").fill("Weaker.")
    assert page.locator("dialog").evaluate("each => each.scrollWidth <= each.clientWidth")
    return saved(page, "Save the file to hand in")


def test_a_class_does_its_homework_and_is_marked(open_lab):
    teacher = open_lab("paused=1")
    link = set_lesson(teacher)

    page, files = open_lab(link.partition("#")[2]), []
    expect(page.get_by_label("Your name")).to_be_visible()
    assert violations(page) == []
    gravity = measure_gravity(page, "Ann Lee")
    page.reload()
    files.append(hand_in(page, f"{gravity:.1f} ± 0.2 m/s²".replace(".", ",")))
    assert violations(page) == []
    pdf = page.pdf(display_header_footer=True)
    printed = PdfReader(io.BytesIO(pdf)).pages[0].extract_text()
    seen = page.evaluate(ALL_WORDS) + printed + page.url + page.title() + files[0][1]
    for part in "Ann Lee", " ± 0.2 m/s²", "Weaker.", "1/1":
        assert part in printed
    page.keyboard.press("Escape")
    button(page, "Share").click()
    expect(button(page, "Set a lesson with it…")).to_have_count(0)
    seen += page.evaluate(ALL_WORDS) + saved(page, "Save set-up")[1]
    page.keyboard.press("Escape")

    button(page, "Not you?").click()
    files.append(hand_in(page, f"{1.3 * measure_gravity(page, '=1+1'):.2f}"))

    phone = page.context.new_page()
    phone.set_viewport_size(PHONE)
    phone.goto(link)
    expect(phone.get_by_label("Your name")).to_be_visible()
    files.append(hand_in(phone, f"{measure_gravity(phone, 'Émile'):.2f}"))
    assert [name for name, _ in files][::2] == [
        "Ann-Lee-ball-homework.json",
        "Émile-ball-homework.json",
    ]

    book = teacher.evaluate("client.channels.book")
    teacher.evaluate(DROP, files[:1])
    expect(teacher.locator(".marks tbody tr")).to_have_count(1)
    teacher.evaluate(DROP, [*files[1:], ("torn.json", files[0][1][:-40])])
    expect(teacher.get_by_role("dialog")).to_contain_text("Right: 2. Wrong: 1. Not marked: 1.")
    assert violations(teacher) == []
    ann, *others = csv.DictReader(saved(teacher, "Save as CSV")[1].splitlines())
    assert [(row["name"], row["trials"]) for row in others[:2]] == [("'=1+1", "1"), ("Émile", "1")]
    assert not re.search(rf"(?<![\d.]){re.escape(ann['own_value (m/s²)'])}", seen)
    assert "gravity=" not in seen
    teacher.get_by_label("printed sheet").fill("ann lee")
    expect(teacher.locator(".marks output")).to_have_text(f"{ann['own_value (m/s²)']} m/s²")
    button(teacher, "Ann Lee").click()
    expect(teacher.locator(".sheet tbody tr")).to_have_count(1)
    expect(teacher.locator(".sheet-conclusion .written")).to_be_visible()
    teacher.keyboard.press("Escape")
    until(teacher, "!client.hasWaiting && document.querySelectorAll('dialog').length === 1")
    assert teacher.evaluate("client.channels.book") == book
