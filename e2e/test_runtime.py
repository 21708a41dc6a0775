"""The loader on its own, under a stand-in lab whose `frame` runs the text that it is sent."""

import subprocess
import sys

import pytest

BRIDGE = """
def previews(catalogue=None):
    return '{"text": "</script><!--<script>"}'

class Bridge:
    def frame(self, request):
        names = {}
        try:
            exec(compile(request, "<script>", "exec"), names)
        except (Exception, KeyboardInterrupt) as error:
            return type(error).__name__
        return str(names.get("result"))
"""
SHELL = """
import { importBundle } from "./runtime/payloads";
import { startPython } from "./runtime/python";
const ready = startPython(() => {}).then((python) => {
  Object.assign(window, { python, bridge: python.newBridge() });
});
Object.assign(window, { lab: { ready }, importBundle, text: "</script><!--<script>" });
"""
TEMPLATE = """<!doctype html><meta charset="utf-8"><!--policy--><!--style--><body>
<!--previews--><!--script--><!--payloads--><template><!--licences--></template>"""


@pytest.fixture(scope="module")
def two_builds(copy_project):
    """Both at the same time."""
    project = copy_project(warm=True)
    (project / "web/src/lazy").mkdir(exist_ok=True)
    for name, text in {
        "physics/bridge.py": BRIDGE,
        "web/index.html": TEMPLATE,
        "web/src/main.ts": SHELL,
        "web/src/style.css": "",
        "web/src/lazy/sample.ts": "export const answer = 6 * 7;",
    }.items():
        (project / name).write_text(text)
    pages = [project / "one.html", project / "new folder" / "two.html"]
    command = [sys.executable, project / "build.py", "--output"]
    for build in [subprocess.Popen([*command, page], stderr=subprocess.PIPE) for page in pages]:
        assert build.communicate()[1] == b""
    return pages


@pytest.fixture(scope="module")
def built_page(two_builds):
    return two_builds[0]


def test_simultaneous_builds_give_the_same_bytes(two_builds):
    assert two_builds[0].read_bytes() == two_builds[1].read_bytes()


def run(page, script, limit=60):
    return page.evaluate("([script, limit]) => bridge.frame(script, limit)", [script, limit])


def test_endless_scripts_are_stopped_and_python_lives_on(open_lab):
    page = open_lab()
    for script in (
        "while True: pass",
        "import time; time.sleep(1e6)",
        "while True:\n  try:\n    while True: pass\n  except: pass",
    ):
        assert run(page, script, limit=0.05) == "KeyboardInterrupt"
        assert run(page, "result = sum(n for n in range(100_000))") == "4999950000"


def test_decoding_needs_no_library(open_lab):
    page = open_lab()
    unpacked = "import os; result = os.path.exists('/lib/library')"
    assert run(page, "import numpy") == "ModuleNotFoundError"
    text = "Höhe (m);Zeit (s)"
    for data in map(text.encode, ("cp1252", "utf-8-sig", "utf-16", "utf-32")):
        assert run(page, f"from physics.decoding import decode; result = decode({data})") == text
    assert run(page, unpacked) == "False"


def test_numpy_and_the_usual_modules_work(open_lab):
    page = open_lab()
    page.evaluate("Promise.all([python.loadNumpy(), python.loadNumpy()])")
    for expression, expected in {
        "np.linalg.solve([[2, 0], [0, 4]], [2, 2])": "[1.  0.5]",
        "np.fft.rfft([1, 1]).real": "[2. 0.]",
        "np.random.default_rng(1).integers(3, 4)": "3",
        "np.polynomial.Polynomial([1, 2])(3)": "7.0",
        "np.genfromtxt(['1 2'])": "[1. 2.]",
        "np.median([1, 2, 9])": "2.0",
        "help(np.sum)": "None",
    }.items():
        assert run(page, f"import numpy as np; result = {expression}") == expected
    modules = "argparse, cProfile, csv, datetime, decimal, difflib, fractions, hashlib, pickle"
    assert (
        run(page, f"import {modules}, openpyxl, pprint, statistics, timeit; result = 'ok'") == "ok"
    )


def test_a_script_that_asks_for_input_gets_an_error_and_no_dialog(open_lab):
    assert run(open_lab(), "input()") == "EOFError"


def test_a_lazy_bundle_is_imported_once(open_lab):
    page = open_lab()
    assert page.evaluate("importBundle('sample').then((module) => module.answer)") == 42
    assert page.evaluate("importBundle('sample') === importBundle('sample')")


def test_markup_in_code_and_previews_stays_text(open_lab):
    page = open_lab()
    previewed = page.evaluate("JSON.parse(document.getElementById('previews').textContent).text")
    assert previewed == page.evaluate("text") == "</script><!--<script>"


def test_a_damaged_library_is_reported_when_it_is_needed(open_lab):
    page = open_lab()
    page.evaluate("""() => {
      const payload = document.getElementById("payload-library");
      payload.textContent = payload.textContent.slice(0, 400_000);
    }""")
    assert "damaged" in page.evaluate("python.loadNumpy().catch((error) => error.message)")
