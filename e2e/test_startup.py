"""What a reader sees while Python starts, and when it cannot."""

import re

import pytest
from playwright.sync_api import expect

# Python's start waits here until the test calls `proceed()`.
HOLD_PYTHON = """{
  const held = new Promise((resolve) => { window.proceed = resolve; });
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = async (...args) => {
    await held;
    return instantiate(...args);
  };
}"""
COUNT_COLOURS = """(canvas) => {
  const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
  return new Set(new Uint32Array(data.buffer)).size;
}"""


@pytest.fixture
def open_with(new_page, built_page):
    def open_with(script="", path=built_page, fragment=""):
        page = new_page()
        page.add_init_script(script)
        page.goto(path.as_uri() + fragment)
        return page

    return open_with


def expect_failure(page, *phrases):
    failure = page.locator("#failure")
    expect(failure).to_be_visible()
    for phrase in phrases:
        expect(failure).to_contain_text(phrase)
    expect(page.locator("#loading")).to_be_hidden()


@pytest.mark.parametrize("scene", ["ball", "coaster", "cradle"])
def test_picture_controls_and_progress_come_before_python(open_with, scene):
    page = open_with(HOLD_PYTHON, fragment=f"#scene={scene}")
    expect(page.locator("#loading")).to_contain_text("Starting Python")
    expect(page.locator("#loading")).to_be_visible()
    assert page.evaluate("performance.getEntriesByName('first-picture').length") == 1
    assert page.locator("canvas").first.evaluate(COUNT_COLOURS) > 20
    expect(page.locator("input[type=range]:visible").first).to_be_visible()

    page.evaluate("proceed()")
    assert page.evaluate("lab.ready.then(() => lab.state().scene)") == scene
    expect(page.locator("#loading")).to_be_hidden()
    expect(page.locator("#failure")).to_be_hidden()


def test_without_webassembly_it_says_so_and_what_to_do(open_with):
    expect_failure(open_with("delete window.WebAssembly"), "WebAssembly is turned off", "settings")


def test_an_old_browser_is_told_to_update(open_with):
    expect_failure(open_with("delete window.DecompressionStream"), "too old", "current version")


def test_without_javascript_it_says_so(open_lab):
    page = open_lab(wait=False, java_script_enabled=False)
    assert "JavaScript" in page.locator("body").inner_text()


def test_webassembly_that_fails_to_compile_is_reported(open_with):
    script = "WebAssembly.compileStreaming = () => Promise.reject(new Error('no memory'))"
    expect_failure(open_with(script), "could not start", "no memory")


def test_a_start_that_never_ends_is_reported(open_with):
    script = "WebAssembly.instantiateStreaming = () => new Promise(() => {})"
    page = open_with(script + "; const wait = setTimeout; setTimeout = (f, t) => wait(f, t / 100)")
    expect_failure(page, "did not start", "reload")


def cut_short(html, start):
    return html[: start + 1000]


def overwritten(html, start):
    return html[: start + 1000] + "A" * 8 + html[start + 1008 :]


def shifted(html, start):
    return html[:start] + "?" + html[start:]


@pytest.mark.parametrize(
    ("payload", "damage"),
    [
        ("start", cut_short),
        ("start", overwritten),
        ("wasm", cut_short),
        ("wasm", overwritten),
        ("emscripten", shifted),
    ],
)
def test_a_damaged_file_says_so(open_with, built_page, tmp_path, payload, damage):
    html = built_page.read_text("utf-8")
    path = tmp_path / "index.html"
    path.write_text(damage(html, re.search(f'id="payload-{payload}">', html).end()), "utf-8")
    expect_failure(open_with(path=path), "damaged", "again")


def test_a_copy_with_windows_line_ends_starts(open_with, built_page, tmp_path):
    path = tmp_path / "Übung #1 (copy).html"
    path.write_text(built_page.read_text("utf-8"), "utf-8-sig", newline="\r\n")
    assert open_with(path=path).evaluate("lab.ready.then(() => lab.state().scene)") == "ball"


def test_it_starts_under_a_posix_locale(open_with):
    page = open_with("Object.defineProperty(Navigator.prototype, 'language', { get: () => 'C' })")
    assert page.evaluate("lab.ready.then(() => lab.state().scene)") == "ball"
