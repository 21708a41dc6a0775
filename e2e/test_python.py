"""The Python panel, used as a student would."""

import time

import pytest
from playwright.sync_api import expect

from e2e.driving import open_panel, send, state, until
from e2e.test_everyone import AXE, VIOLATIONS

RESULTS = {
    "Settling time against restitution": "met within 0.0018 s",
    "The lowest release that clears the loop": "between 2.497 and 2.502 m",
    "Contact time against speed": "power -0.2000",
    "A linear against a Hertz cradle": "takes 98.9%.\nLinear: the last ball takes 94.3%",
}
# The share of a chart's height that the first series' blue spans, in a narrow strip.
BLUE_SPAN = """async (canvas, across) => {
  await new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const strip = 12, {width, height} = canvas;
  const {data} = canvas.getContext('2d').getImageData(width * across, 0, strip, height);
  const rows = [...Array(strip * height).keys()]
    .filter(at => data[4 * at + 3] > 100 && data[4 * at + 2] - data[4 * at] > 120)
    .map(at => Math.floor(at / strip));
  return rows.length ? (rows.at(-1) - rows[0] + 1) / height : 0;
}"""
EMPTY_ZIP = b"PK\5\6" + bytes(18)
MARKS_SCENE = "lab.set(mass=7)"


class Desk:
    def __init__(self, page):
        self.page = page
        open_panel(page, "Python")
        self.editor = page.get_by_role("textbox", name="Python script")
        self.menu = page.get_by_label("Script", exact=True)
        self.printed = page.locator(".python .printed")
        self.trace = page.locator(".python .trace")
        self.marked = page.locator(".python .faulty")
        self.status = page.locator(".python .progress")
        self.charts = page.locator(".python figure")
        expect(self.editor).to_be_visible()

    def button(self, name):
        return self.page.locator(".python").get_by_role("button", name=name, exact=True)

    def write(self, text):
        self.editor.focus()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(text)

    def start(self, text=None):
        if text is not None:
            self.write(text)
        self.button("Run").click()

    def run(self, text=None):
        self.start(text)
        expect(self.button("Run")).to_be_enabled()

    def open(self, name, content):
        with self.page.expect_file_chooser() as chooser:
            self.button("Open…").click()
        chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


@pytest.fixture
def desk(open_lab):
    return Desk(open_lab("paused=1"))


def test_the_first_script_and_each_example_print_and_plot(desk):
    desk.run()
    expect(desk.printed).to_contain_text("Columns: time, x, y")
    desk.page.get_by_label("Time limit").select_option("1 min")  # for a busy machine
    for title, result in RESULTS.items():
        desk.menu.select_option(label=title)
        desk.run()
        expect(desk.status).to_contain_text("Finished")
        expect(desk.printed).to_contain_text(result)
        assert desk.charts.locator("canvas").evaluate(BLUE_SPAN, 0.6) > 0, title
    assert state(desk.page)["scene"] == "cradle"
    expect(desk.page.locator("#sidebar")).to_contain_text("Your own contact_law is acting")


def test_a_path_is_drawn_in_its_order_and_text_stays_text(desk):
    desk.run(
        "a = np.linspace(0, 2 * np.pi)\n"
        "plot(np.cos(a), np.sin(a), title='<b>Ring</b>', label='<b>r</b>', xlabel='<b>x</b>')\n"
        "plot([0, 1, 2, 3], [0, 1, np.nan, 0], title='Gap')\n"
        "plot([1e16, 1e16 + 2], [-1e300, 1e300], title='Huge')\n"
        "plot([0, 1e-320], [1e-320, 2e-320], title='Tiny')\n"
        "plot([np.nan], [np.nan], title='Nothing')\n"
        "print('<b>bold</b>')"
    )
    expect(desk.printed).to_have_text("<b>bold</b>")
    expect(desk.charts).to_have_count(5)
    expect(desk.charts.first).to_contain_text("<b>Ring</b>")
    expect(desk.page.locator(".python b")).to_have_count(0)
    ring, gap = desk.charts.locator("canvas").all()[:2]
    assert ring.evaluate(BLUE_SPAN, 0.55) > 0.5
    assert gap.evaluate(BLUE_SPAN, 0.3) > 0
    assert gap.evaluate(BLUE_SPAN, 0.7) == 0


def test_errors_mark_the_line_and_axe_finds_nothing(desk):
    desk.run("x = 1\ny = = 2")
    expect(desk.trace).to_contain_text("SyntaxError")
    expect(desk.marked).to_have_text("y = = 2")
    line = "    return speeed if None else speeed + len('s') * 2  # a slip"
    desk.run(f"speed = 1\ndef f():\n{line}\nprint(1); plot([1, 2], [1, 2])\nf()")
    expect(desk.trace).to_contain_text("Line 3, in f")
    expect(desk.trace).to_contain_text("Did you mean: 'speed'?")
    expect(desk.trace).not_to_contain_text(".py")
    expect(desk.marked).to_have_text(line)
    desk.page.evaluate(AXE)
    for theme in ("light", "dark"):
        desk.page.emulate_media(color_scheme=theme)
        expect(desk.page.locator("html")).to_have_attribute("data-theme", theme)
        assert desk.page.evaluate(VIOLATIONS) == [], theme
    desk.button("Go to line 3").click()
    expect(desk.editor).to_be_focused()
    desk.page.keyboard.type("!")
    expect(desk.editor).to_contain_text("# a slip!")
    expect(desk.marked).to_have_count(0)
    desk.page.set_viewport_size({"width": 360, "height": 740})
    until(desk.page, "document.documentElement.scrollWidth <= 360")


def test_endless_loops_end_and_the_page_lives_on(desk):
    page = desk.page
    page.get_by_label("Time limit").select_option("1 hour")
    desk.start("lab.play()\nprint('begun')\nwhile True:\n  try: pass\n  except: pass")
    expect(desk.printed).to_have_text("begun")
    until(page, "lab.state().time > 0.3")
    expect(desk.status).to_contain_text("Running")
    desk.button("Stop").click()
    expect(desk.trace).to_contain_text("You stopped the script")

    for source in (
        "def f():\n  print('inside')\n  while True: pass\nf()",
        "print('inside'); physics.simulate('cradle', 10_000, balls=30)",
        "import time; print('inside'); time.sleep(1e6)",
        "def f():\n  print('inside')\n  while 1:\n"
        "    try:\n      while 1: pass\n    except: pass\nf()",
    ):
        desk.start(source)
        expect(desk.trace).to_be_hidden()
        expect(desk.printed).to_have_text("inside")
        until(page, f"lab.state().time > {state(page)['time'] + 0.2}")
        desk.button("Stop").click()
        expect(desk.trace).to_contain_text("You stopped the script")
        expect(desk.button("Run")).to_be_enabled()

    desk.start("def f(*_):\n  while True: pass\nlab.open('coaster', extra_force=f)\nlab.values")
    expect(desk.trace).to_contain_text("Your function ran for too long")
    expect(desk.button("Run")).to_be_enabled()

    page.get_by_label("Time limit").select_option("3 s")
    desk.run("def f():\n  while True:\n    try:\n      while True: pass\n    except: pass\nf()")
    expect(desk.trace).to_contain_text("time limit of 3 s")
    expect(desk.trace).to_contain_text("in f")
    expect(desk.trace).not_to_contain_text("boot")
    desk.run("class Mirror:\n  def __repr__(self): return repr(self)\nprint(Mirror())")
    expect(desk.trace).to_contain_text("RecursionError")
    desk.run("print(6 * 7)")
    expect(desk.printed).to_have_text("42")
    expect(desk.trace).to_be_hidden()


def test_without_jspi_loops_stop_and_late_input_starts_nothing(new_page, built_page):
    page = new_page()
    page.add_init_script("delete WebAssembly.Suspending; delete WebAssembly.promising")
    page.goto(built_page.as_uri())
    desk = Desk(page)
    desk.start("print('begun')\nwhile True: pass")
    expect(desk.printed).to_have_text("begun")
    desk.button("Stop").click()
    expect(desk.trace).to_contain_text("You stopped the script")

    page.get_by_label("Time limit").select_option("3 s")
    desk.write("lab.set(mass=lab.params['mass'] + 1)\ndef f():\n  while True: pass\nf()")
    run, stop = (desk.button(name).bounding_box() for name in ("Run", "Stop"))
    page.mouse.click(run["x"] + 9, run["y"] + 9)
    time.sleep(1)
    page.mouse.click(run["x"] + 9, run["y"] + 9)  # the page hears of it when the script is over
    page.mouse.click(stop["x"] + 9, stop["y"] + 9)
    expect(desk.trace).to_contain_text("time limit of 3 s")
    until(page, f"lab.state().time > {state(page)['time'] + 0.3}")
    assert state(page)["params"]["mass"] == 2


def test_a_fatal_error_offers_a_reload_that_keeps_the_work(desk, guard):
    page, fatal = desk.page, "import os; os.abort()"
    send(page, type="set", name="gravity", value=1.62)
    until(page, "location.hash.includes('gravity')")
    desk.start(fatal)
    expect(page.locator("#notice")).to_contain_text("Python has crashed")
    expect(page.get_by_role("button", name="Restart the scene")).to_have_count(0)
    with page.expect_navigation():
        page.get_by_role("button", name="Reload the page").click()
    expect(Desk(page).editor).to_have_text(fatal)
    assert state(page)["params"]["gravity"] == 1.62
    assert any("fatal error" in problem for problem in guard.problems)
    guard.problems.clear()


def test_two_tabs_keep_both_of_their_scripts(open_lab):
    link = "#student=Kim&paused=1"
    desk = Desk(open_lab(link))
    tab = desk.page.context.new_page()
    tab.goto(desk.page.url.partition("#")[0] + link)
    other = Desk(tab)
    desk.write("# the first tab's")
    expect(other.editor).to_have_text("# the first tab's")
    # The second tab hears nothing more until it has written too, as when both type at once.
    tab.evaluate("() => { client.exchange = () => {}; }")
    desk.write("# the first tab's edit")
    until(tab, "Object.values(localStorage).some((text) => text.includes('s edit'))")
    other.write("# the second")
    tab.evaluate("delete client.exchange; client.wake()")
    tab.keyboard.type(" tab's")
    expect(other.menu).to_have_value("script (2).py")
    expect(tab.locator(".python .keys")).to_contain_text("Another tab has changed script.py")
    expect(desk.menu).to_contain_text("script (2).py")
    tab.reload()
    desk.page.reload()
    desk = Desk(desk.page)
    desk.menu.select_option("script.py")
    expect(desk.editor).to_have_text("# the first tab's edit")
    desk.menu.select_option("script (2).py")
    expect(desk.editor).to_have_text("# the second tab's")


def test_a_force_that_fails_in_the_running_scene_is_traced(desk):
    for fault, said in [("1 / 0", "ZeroDivisionError"), ("while True: pass", "ran for too long")]:
        desk.run(
            f"def push(x, y, vx, vy):\n  if x > -2.8:\n    {fault}\n  return 0, 0\n"
            "lab.open('coaster', extra_force=push)\nlab.play()"
        )
        expect(desk.trace).to_contain_text(said)
        expect(desk.page.locator("#notice")).to_contain_text("Line 3 of your script")
        expect(desk.marked).to_have_text(fault)
    send(desk.page, type="play")
    until(desk.page, "lab.state().values.x > -2.5")


def test_texts_are_kept_and_nothing_runs_unasked(desk):
    page = desk.page
    desk.write(MARKS_SCENE)
    desk.menu.select_option("contact_time.py")
    desk.write("# my version")
    desk.button("Restore example").click()
    expect(desk.editor).to_contain_text("Contact time against speed")
    desk.editor.press("ControlOrMeta+z")
    expect(desk.editor).to_have_text("# my version")

    text = f"# é\n{MARKS_SCENE}\n"
    for number, encoding in enumerate(["utf-8-sig", "utf-16", "cp1252"]):
        desk.open(f"{number}.py", text.replace("\n", "\r\n").encode(encoding))
        expect(desk.menu).to_have_value(f"{number}.py")
        with page.expect_download() as download:
            desk.button("Save").click()
        assert download.value.suggested_filename == f"{number}.py"
        assert download.value.path().read_bytes() == text.encode()
    desk.write("# edited")
    desk.button("Discard this copy").click()
    expect(desk.menu).not_to_contain_text("2.py")
    desk.button("Bring back 2.py").click()
    expect(desk.menu).to_have_value("2.py")
    expect(desk.editor).to_have_text("# edited")
    desk.open("script.py", b"# another")
    expect(desk.menu).to_have_value("script (2).py")
    for content, reason in [(b"#" * 200_001, "at most 200,000"), (EMPTY_ZIP, "not a text file")]:
        desk.open("bad.py", content)
        expect(page.locator("#notice")).to_contain_text(reason)

    desk.menu.select_option("script.py")
    assert not send(page, type="python.run", source=MARKS_SCENE, limit=1)["ok"]
    assert state(page)["params"]["mass"] == 1
    for scene in ("cradle", "ball"):
        send(page, type="scene", scene=scene)
        expect(desk.editor).to_have_text(MARKS_SCENE)
    page.reload()
    desk = Desk(page)
    expect(desk.editor).to_have_text(MARKS_SCENE)
    assert state(page)["params"]["mass"] == 1
    desk.editor.press("Control+Enter")
    until(page, "lab.state().params.mass === 7")
    desk.menu.select_option("contact_time.py")
    expect(desk.editor).to_have_text("# my version")


def test_the_keyboard_can_indent_and_leave(desk):
    keys, results = desk.page.keyboard, desk.page.get_by_role("group", name="Results")
    desk.page.get_by_label("Time limit").focus()
    keys.press("Tab")
    expect(desk.editor).to_be_focused()
    keys.press("Tab")
    expect(results).to_be_focused()
    keys.press("Shift+Tab")
    keys.press("ControlOrMeta+a")
    keys.type("x")
    keys.press("Home")
    keys.press("Tab")
    assert desk.editor.text_content() == "    x"
    keys.press("Escape")
    keys.press("Tab")
    expect(results).to_be_focused()


def test_it_works_in_a_sandbox_where_storage_throws(new_page, built_page, tmp_path):
    host = tmp_path / "host.html"
    frame = f'sandbox="allow-scripts" width="1200" height="700" src="{built_page.as_uri()}"'
    host.write_text(f"<iframe {frame}></iframe>")
    page = new_page()
    page.goto(host.as_uri())
    inside = page.frame_locator("iframe")
    desk = Desk(inside)
    desk.editor.fill("print(6 * 7)")
    desk.run()
    expect(desk.printed).to_have_text("42")
    expect(inside.get_by_text("Not saved, since").first).to_be_visible()
