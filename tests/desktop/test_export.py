"""`contact-lab export` and `contact-lab`, on a small page made as the build makes one."""

import random
import subprocess
import webbrowser

import pytest

from physics import base85, export
from physics.cli import main
from physics.cli import page as page_command
from web.tooling.toolchain import ROOT


def test_a_split_export_holds_each_payload_for_fetch_and_as_a_script(build, tmp_path):
    site = tmp_path / "site"
    assert main(["export", str(site), "--split"]) == 0
    (binary,) = site.glob("contact-lab-wasm-*.bin")
    parts = export.SplitPage(export.built_page())
    assert binary.read_bytes() == parts.payloads["wasm"] == b"\0asm"
    assert base85.encode(b"\0asm") in binary.with_suffix(".js").read_text()
    assert (site / "contact-lab.js").read_text() == parts.script
    assert binary.stem in parts.script
    assert "payload-wasm" not in (site / "index.html").read_text("utf-8")
    assert (site / "contact-lab-licences.txt").read_text() == "A <licence>"


def test_bytes_of_any_length_come_back_from_text_that_is_plain_in_a_page():
    for data in *(b"\xff" * n for n in range(9)), bytes(7), random.Random(1).randbytes(5001):
        text = base85.encode(data)
        assert base85.decode(text) == data
        assert not set(text) & set("\"'<>&\\`{}")


def test_a_new_export_replaces_only_its_own_files(build, tmp_path):
    site = tmp_path / "site"
    main(["export", str(site), "--split"])
    (site / "contact-lab-notes.js").write_text("mine")
    build(b"newer")
    assert main(["export", str(site), "--split"]) == 0
    assert [path.read_bytes() for path in site.glob("*.bin")] == [b"newer"]
    assert (site / "contact-lab-notes.js").read_text() == "mine"
    assert [main(["export", str(site)]) for _ in range(2)] == [0, 0]
    assert (site / "index.html").read_bytes() == export.built_page().read_bytes()


@pytest.mark.parametrize(
    ("name", "options"),
    [("index.html", []), ("index.html", ["--split"]), ("contact-lab.js", ["--split"])],
)
def test_someone_elses_file_stops_the_export(build, tmp_path, capsys, name, options):
    site = tmp_path / "site"
    site.mkdir()
    (site / name).write_text("My course")
    assert main(["export", str(site), *options]) == 2
    assert "was left as it is" in capsys.readouterr().err
    assert [path.read_text() for path in site.iterdir()] == ["My course"]


@pytest.mark.parametrize(
    ("snap", "installed", "opened"),
    [
        ("firefox", ".local/lab/index.html", "contact-lab.html"),
        ("firefox", "lab/.venv/index.html", "lab/.venv/index.html"),
        ("code", ".local/lab/index.html", ".local/lab/index.html"),
    ],
)
def test_a_snap_browser_gets_a_page_it_may_read(
    build, tmp_path, monkeypatch, snap, installed, opened
):
    home, addresses = tmp_path.resolve() / "home", []
    built = build(place=home / installed)
    (tmp_path / snap).touch()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setattr(page_command, "SNAPS", tmp_path)
    monkeypatch.setattr(webbrowser, "open", addresses.append)
    assert main([]) == 0
    assert addresses == [(home / opened).as_uri()]
    assert (home / opened).read_bytes() == built.read_bytes()


def test_a_checkout_with_autocrlf_keeps_its_line_ends(tmp_path):
    git = ["git", "-C", tmp_path, "-c", "core.autocrlf=true"]
    (tmp_path / ".gitattributes").write_bytes((ROOT / ".gitattributes").read_bytes())
    (tmp_path / "main.ts").write_bytes(b"start();\n")
    for command in (["init"], ["add", "."], ["checkout-index", "--all", "--prefix=clone/"]):
        subprocess.run([*git, *command], check=True, capture_output=True)
    assert (tmp_path / "clone" / "main.ts").read_bytes() == b"start();\n"
