"""The manual's links, commands and Python examples, used as a reader would use them."""

import importlib.util
import os
import re
import shlex
import subprocess
import sys
import webbrowser
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pytest
from openpyxl import Workbook

from docs import make_parameters
from physics.cli import main
from physics.setups.links import PAGE_KEYS
from tests.driving import Page
from tests.measurements import collisions, drops, sounds
from tests.measurements.films import Film

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
FENCED = re.compile(r"^(`{3,})(\w*)\n(.*?)^\1$", re.DOTALL | re.MULTILINE)


def blocks(page, language):
    return [code for _, kind, code in FENCED.findall(page.read_text("utf-8")) if kind == language]


def pages_with(language):
    found = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", found, ids=lambda page: page.name)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


def write_marks(path):
    book = Workbook()
    book.active.append(["frame", "y"])
    for frame, height in enumerate(drops.true_heights(np.arange(720) / 240)):
        book.active.append([frame, round(height / 0.0012)])
    book.save(path)


def write_carts(path):
    record = collisions.columns(*collisions.filmed(collisions.collide()), plane=False)
    np.savetxt(path, np.transpose([*record.values()]), "%.4f", ",", header=",".join(record))


def write_sound(path):
    samples = sounds.drop(sounds.impact_times()).samples
    path.write_bytes(sounds.wav_file(samples.astype("<f4").tobytes(), encoding=3, width=4))


def write_homework(path):
    page = Page(lesson="planet")
    page.send("book.name", name="Student A")
    page.send("homework.answer", value="5.4", uncertainty="0.1")
    path.write_text(page.send("homework.hand_in"))


# What a reader would bring, by the names that the manual gives it.
FILES = {
    "ball-lesson.json": lambda path: path.write_text(Page(lesson="planet").send("save")),
    "ball-homework.json": write_homework,
    "drop.csv": lambda path: path.write_text(drops.table("t (s),y (m)")),
    "carts.csv": write_carts,
    "drop.mov": lambda path: Film(rate=60, seconds=2).save(path, zoom=4),
    "drop.wav": write_sound,
    "marks.xlsx": write_marks,
}


def bring_files(folder, code):
    for name, write in FILES.items():
        if name in code:
            write(folder / name)


def test_the_parameter_page_matches_the_declarations():
    written = make_parameters.PAGE.read_text("utf-8")
    assert written == make_parameters.markdown(), "run: python3 -m docs.make_parameters"


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_link_leads_to_a_file_and_its_heading(page):
    prose = FENCED.sub("", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)?]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_each_source_file_that_is_named_exists(page):
    named = re.findall(r"`((?:physics|web|tests|e2e)/[a-z0-9_./-]*)`", page.read_text("utf-8"))
    assert [path for path in named if not (ROOT / path).exists()] == []


FRAGMENTS = sorted(
    {each for page in PAGES for each in re.findall(r'#(scene=[^`"\s]+)', page.read_text("utf-8"))}
)


@pytest.mark.parametrize("fragment", [each for each in FRAGMENTS if "…" not in each])
def test_each_link_into_the_lab_opens(fragment):
    keys = dict(unquote(pair).split("=", 1) for pair in re.split("&(?:amp;)?", fragment))
    scene, page = keys.pop("scene"), {key: keys.pop(key) for key in PAGE_KEYS if key in keys}
    lab = Page()
    lab.send("open_link", scene=scene, values=keys, page=page)
    assert lab.state()["scene"] == scene


@pages_with("python")
def test_the_python_examples_run_in_order(page, tmp_path):
    code = "\n".join(["from physics.lab.console import lab, plot", *blocks(page, "python")])
    bring_files(tmp_path, code)
    environment = os.environ | {"PYTHONPATH": str(ROOT), "MPLBACKEND": "agg"}
    ran = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    for stated in re.findall(r"^print\(.*\)  # ([-\d.]+)$", code, re.MULTILINE):
        decimals = len(stated.partition(".")[2])
        printed = re.findall(r"^[-\d.]+$", ran.stdout, re.MULTILINE)
        assert float(stated) in [round(float(each), decimals) for each in printed]


@pages_with("sh")
def test_the_commands_run(page, tmp_path, monkeypatch, capsys, build):
    """Those that build and test the project would start this very test, so they are only found."""
    code = "\n".join(blocks(page, "sh"))
    bring_files(tmp_path, code)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(webbrowser, "open", lambda address: True)
    for words in filter(None, (shlex.split(line, comments=True) for line in code.splitlines())):
        match words[: words.index(">")] if ">" in words else words:
            case ["contact-lab", *arguments]:
                assert main(arguments) == 0, capsys.readouterr().err
                assert capsys.readouterr().out
            case [python, "-m", module, *_] if "python" in python:
                assert importlib.util.find_spec(module)
            case ["python3", script, *_] | ["pip", "install", script]:
                assert (ROOT / script).exists()
            case _:
                pytest.fail(f"this test cannot run {words}")
