"""How long the page takes to mark 300 files, from the drop to the table."""

from e2e.benchmarks.frames import SCREEN, opened
from e2e.driving import until
from e2e.test_homework import DROP
from tests.driving import Page

STUDENTS, TRIALS = 300, 8


def handed_in(link, name):
    page = Page(link["scene"], **link["values"])
    page.send("book.student", name=name)
    for number in range(1, TRIALS + 1):
        page.send("set", name="height", value=0.3 * number)
        page.send("trials.add_row")
    page.send("homework.answer", value="5,4", uncertainty="0,2")
    page.send("book.conclude", text="It is weaker than on Earth. " * 10)
    return f"{name}.json", page.send("homework.hand_in")


def measure(browser):
    figures = {}
    with browser.new_context(viewport=SCREEN) as context:
        page, _ = opened(context, "paused=1")
        page.evaluate("client.loadTools()")
        ask = "command => client.ask(command)"
        planet = {"scene": "ball", "values": {"lesson": "planet"}}
        page.evaluate(ask, {"type": "lesson.from_link", **planet})
        link = page.evaluate(ask, {"type": "lesson.hand_out"})[-1]
        files = [handed_in(link, f"Student {number}") for number in range(STUDENTS)]
        for answer in "gravity", "fall_time":
            page.evaluate(ask, {"type": "lesson.change", "keys": {"answer": answer}})
            start = page.evaluate("performance.now()")
            page.evaluate(DROP, files)
            until(page, f"document.querySelectorAll('.marks th button').length === {STUDENTS}")
            seconds = (page.evaluate("performance.now()") - start) / 1000
            figures[f"marking {STUDENTS} files for {answer} (s)"] = seconds
            page.keyboard.press("Escape")
    return figures
