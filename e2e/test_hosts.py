"""Sphinx, MkDocs and JupyterLab, each with the installed wheel and away from the checkout."""

import json
import os
import secrets
import shutil
import subprocess
import sys
import time
from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from web.tooling.toolchain import ROOT, run

TOPS = "[...document.querySelectorAll('p')].map(p => p.getBoundingClientRect().top + scrollY)"
MKDOCS_PAGE = """\
# One

<contact-lab id="drop" scene="ball" preset="moon" controls="restitution" paused></contact-lab>

Now [make it dull](#drop?restitution=0.2&y=1).
"""
CELLS = [
    "import physics\nkeys = dict(preset='moon', controls='restitution', paused=True)\n"
    "lab = physics.show('ball', **keys)\nlab",
    "physics.show('cradle', lifted=2, controls='none', paused=True)",
    "run = physics.simulate('ball', 3)\nrun",
    "run.plot()",
    "from physics.lab.console import plot\nplot([0, 1], [0, 2])\nplot([0, 1], [2, 0])",
    "lab.set(y=1.5, show_grid=False)",
    "print('read', lab.restitution, lab.y)",
]


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    target = tmp_path_factory.mktemp("installed")
    install = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", target, wheel]
    run("install the wheel", *install)
    return {**os.environ, "PYTHONPATH": str(target)}


def start(figure):
    figure.scroll_into_view_if_needed()
    expect(figure).to_be_visible()
    figure.evaluate("e => customElements.whenDefined('contact-lab').then(() => e.lab.ready)")
    return figure


def wait_for_params(figure, **wanted):
    same = "([e, w]) => Object.keys(w).every(key => e.lab.state().params[key] === w[key])"
    figure.page.wait_for_function(same, arg=[figure.element_handle(), wanted])


def test_the_sample_chapter_s_text_drives_its_figures(environment, tmp_path, new_page, serve):
    shutil.copytree(ROOT / "docs" / "chapter", tmp_path / "chapter")
    command = [sys.executable, "-m", "sphinx", "-qW", "chapter", "site"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    address = f"{serve(tmp_path)}/site/"

    still = new_page(java_script_enabled=False, color_scheme="dark")
    still.goto(address)
    widths = still.locator("contact-lab img").evaluate_all("all => all.map(e => e.naturalWidth)")
    assert len(widths) == 4
    assert min(widths) > 100
    poster = Image.open(BytesIO(still.locator("contact-lab img").first.screenshot()))
    assert poster.convert("L").getpixel((5, 5)) > 200  # as light as its site

    page = new_page()
    page.goto(address)
    for label, words, wanted in [
        ("bounce", "On the Moon", {"gravity": 1.62, "restitution": 0.8}),
        ("loop", "needs 2.7 R", {"track": "loop", "x": -2.7, "inertia": 0.4}),
        ("cradle", "two", {"lifted": 2}),
    ]:
        figure = start(page.locator(f"#{label} contact-lab"))
        assert figure.evaluate("e => e.lab.state().time") == 0
        page.get_by_role("link", name=words, exact=True).click()
        wait_for_params(figure, **wanted)
        page.wait_for_function("e => e.lab.state().time > 0.1", arg=figure.element_handle())
        figure.evaluate("e => e.lab.send({type: 'pause'})")
    assert page.evaluate(TOPS) == pytest.approx(still.evaluate(TOPS), abs=1)


def test_a_mkdocs_page_in_a_folder(environment, tmp_path, new_page, serve):
    (tmp_path / "docs/ch").mkdir(parents=True)
    (tmp_path / "docs/ch/one.md").write_text(MKDOCS_PAGE)
    # The theme would fetch its highlighter from elsewhere.
    theme = "{name: mkdocs, highlightjs: false}"
    settings = f"site_name: Book\ntheme: {theme}\nplugins: [search, contact-lab]"
    (tmp_path / "mkdocs.yml").write_text(settings)
    command = [sys.executable, "-m", "mkdocs", "build", "--strict"]
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    page = new_page()
    page.goto(f"{serve(tmp_path)}/site/ch/one/")
    figure = start(page.locator("#drop"))
    page.get_by_role("link", name="make it dull").click()
    wait_for_params(figure, gravity=1.62, restitution=0.2, y=1)


@pytest.fixture
def notebook_address(environment, tmp_path, guard):
    blank = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "cells": [{**blank, "source": source} for source in CELLS],
    }
    (tmp_path / "lab.ipynb").write_text(json.dumps(notebook))
    names = "JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"
    own = {name: str(tmp_path / f".{name}") for name in names}
    # Cells are otherwise drawn in idle time, of which a busy machine has none.
    settings = tmp_path / ".JUPYTER_CONFIG_DIR/lab/user-settings/@jupyterlab/notebook-extension"
    settings.mkdir(parents=True)
    (settings / "tracker.jupyterlab-settings").write_text('{"windowingMode": "none"}')
    token = secrets.token_hex()
    command = [
        *(
            sys.executable,
            "-m",
            "jupyterlab",
            "--no-browser",
            "--allow-root",
            "--expose-app-in-browser",
        ),
        *("--ip=127.0.0.1", "--port=0", f"--IdentityProvider.token={token}"),
        # These would ask other sites for news, updates and extensions.
        "--LabApp.news_url=None",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
    ]
    with subprocess.Popen(command, cwd=tmp_path, env={**environment, **own}) as server:
        try:
            deadline, runtime = time.monotonic() + 120, tmp_path / ".JUPYTER_RUNTIME_DIR"
            while not any(runtime.glob("jpserver-*-open.html")):
                assert server.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.2)
            origin = json.loads(next(runtime.glob("jpserver-*.json")).read_text())["url"]
            guard.allow(origin)
            yield f"{origin}lab/tree/lab.ipynb?token={token}"
        finally:
            server.terminate()


def test_jupyterlab_shows_labs_that_the_kernel_reads_and_sets(notebook_address, new_page):
    page = new_page(viewport={"width": 1100, "height": 1200})
    page.set_default_timeout(120_000)  # JupyterLab is slow to start
    page.goto(notebook_address)
    cells = page.locator(".jp-CodeCell")
    page.wait_for_function(
        "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel?.status === 'idle'"
    )

    def run_cell(index):
        cells.nth(index).locator(".cm-content").click()
        page.keyboard.press("Control+Enter")
        cells.nth(index).get_by_text(f"[{index + 1}]:").first.wait_for()

    for index in range(5):
        run_cell(index)
    ball, cradle = (start(cells.nth(index).locator("contact-lab")) for index in (0, 1))
    wait_for_params(ball, gravity=1.62)
    wait_for_params(cradle, lifted=2)
    expect(cells.nth(2).get_by_role("columnheader", name="y (m)", exact=True)).to_be_visible()
    for index in 3, 4:
        expect(cells.nth(index).locator(".jp-RenderedImage img")).to_have_count(1)

    run_cell(5)
    wait_for_params(ball, y=1.5, gravity=1.62)
    field = ball.get_by_role("textbox", name="Restitution")
    field.fill("0.35")
    field.press("Enter")
    wait_for_params(ball, restitution=0.35)
    run_cell(6)
    expect(cells.nth(6).locator(".jp-OutputArea")).to_have_text("read 0.35 1.5")
    page.close()  # before its server goes
