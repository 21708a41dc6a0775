"""What build.py makes, and what it says when it cannot."""

import json
import os
import re
import subprocess
import sys

import pytest

from e2e import browsers
from web.tooling.toolchain import ROOT, WEB


def build(*arguments, project=ROOT, **options):
    command = [sys.executable, project / "build.py", *arguments]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, **options)


def refusal(process):
    message = process.communicate()[1]
    assert process.returncode == 1
    assert "Traceback" not in message
    return message


def test_the_page_is_at_most_12_mb_and_names_no_path_of_the_machine(built_page):
    page = built_page.read_bytes()
    assert len(page) <= 12_000_000
    assert os.fsencode(ROOT / "web") not in page


def test_the_page_carries_the_notices_of_what_it_bundles(built_page):
    page = built_page.read_text("utf-8")
    for notice in (
        "Mozilla Public License Version 2.0",
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Emscripten authors",
        "NumPy Developers",
        "Leon Sorokin",  # uPlot
        "Marijn Haverbeke",  # CodeMirror
    ):
        assert notice in page


def test_the_policy_refuses_the_network(open_lab, serve, guard, tmp_path):
    (tmp_path / "index.html").write_text("reachable")
    page = open_lab()
    attempt = "(url) => fetch(url, { mode: 'no-cors' }).then(() => 'reached', () => 'refused')"
    assert page.evaluate(attempt, serve(tmp_path)) == "refused"
    page.close()
    assert guard.problems
    assert all("Content Security Policy" in problem for problem in guard.problems)
    guard.problems.clear()


def test_the_guard_notices_errors_and_undeclared_requests(new_page, guard, tmp_path):
    page = new_page()
    with browsers.loopback_server(tmp_path) as origin:
        page.set_content("<script>console.error('logged'); throw new Error('thrown')</script>")
        page.evaluate("(url) => fetch(url).catch(() => {})", origin)
    page.close()
    expected = {"console error: logged", "page error: thrown", f"network request: {origin}/"}
    assert expected <= set(guard.problems)
    guard.problems.clear()


def test_every_node_package_is_pinned_by_hash_and_names_no_registry():
    packages = json.loads((WEB / "package-lock.json").read_bytes())["packages"]
    del packages[""]
    assert "node_modules/pyodide" in packages
    for name, package in packages.items():
        assert package["integrity"].startswith("sha512-"), name
        assert "resolved" not in package, name


def test_a_wheel_with_the_wrong_hash_stops_the_build(copy_project):
    project = copy_project(warm=True)
    pins = project / "web/tooling/wheels/runtime.txt"
    pins.write_text(re.sub(r"sha256:\w+", "sha256:" + "0" * 64, pins.read_text()))
    assert "DO NOT MATCH THE HASHES" in refusal(build(project=project))


def test_a_missing_node_gets_a_plain_message(tmp_path):
    message = refusal(build(env={**os.environ, "PATH": str(tmp_path)}))
    assert "Node 20 or newer is needed" in message


def test_an_old_node_gets_a_plain_message(tmp_path):
    node = tmp_path / "node"
    node.write_text("#!/bin/sh\necho v18.19.0\n")
    node.chmod(0o755)
    assert "this is v18.19.0" in refusal(build(env={**os.environ, "PATH": str(tmp_path)}))


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("web/index.html", "<!--policy-->", "<!--payloads-->"),
        ("web/src/main.ts", "import './missing';", "./missing"),
    ],
)
def test_a_broken_source_is_named_and_no_page_is_written(copy_project, name, text, cause):
    project = copy_project(warm=True)
    (project / name).write_text(text)
    assert cause in refusal(build(project=project))
    assert not (project / "dist").exists()
