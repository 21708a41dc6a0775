"""Links, set-up files and embed code."""

import json

import pytest
from playwright.sync_api import expect

from e2e.driving import send, state, step, until

POINTS = [[-3, 4.25], [-1, 1], [0.1 + 0.2, 2], [3, 3]]


def copied(page, action):
    page.get_by_role("button", name=action).click()
    expect(page.get_by_text("Copied.")).to_be_visible()
    return page.evaluate("navigator.clipboard.readText()")


def open_file(page, name, content):
    page.get_by_role("button", name="Share").click()
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Open set-up").click()
    assert chooser.value.element.evaluate("input => input.isConnected")
    chooser.value.set_files({"name": name, "mimeType": "application/json", "buffer": content})


@pytest.fixture
def edited(open_lab):
    page = open_lab("scene=coaster&paused=1", permissions=["clipboard-read", "clipboard-write"])
    for name, value in {"track": POINTS, "restitution": 0.35}.items():
        assert send(page, type="set", name=name, value=value)["ok"]
    page.get_by_role("button", name="Share").click()
    return page


def test_a_copied_link_holds_an_edited_track(edited, open_lab):
    other = open_lab(copied(edited, "Copy link").partition("#")[2])
    assert state(other)["params"] == state(edited)["params"]
    assert state(other)["params"]["track"] == POINTS


def test_a_saved_set_up_opens_again(edited, open_lab):
    with edited.expect_download() as started:
        edited.get_by_role("button", name="Save set-up").click()
    other = open_lab("paused=1")
    open_file(other, "mine.json", started.value.path().read_bytes())
    until(other, "lab.state().scene === 'coaster'")
    assert state(other)["params"] == state(edited)["params"]


def test_a_damaged_oversized_or_newer_file_changes_nothing(open_lab):
    page = open_lab("gravity=3&paused=1")
    step(page, 10)
    before = state(page)
    newer = json.dumps({"format": "contact-lab", "version": 99, "scene": "ball"}).encode()
    for content, message in [
        (newer[:-5], "damaged"),
        (b" " * 5_000_000, "large"),
        (newer, "newer"),
    ]:
        open_file(page, "<i>.json", content)
        expect(page.locator("#notice")).to_contain_text(message)
    expect(page.locator("#notice")).to_contain_text("<i>.json")
    assert state(page) == before


def test_copied_embed_code_works_with_the_chosen_parts(edited, new_page, tmp_path):
    dialog = edited.get_by_role("dialog")
    dialog.get_by_text("Choose its controls and charts").click()
    dialog.get_by_role("checkbox", name="Mass").check()
    dialog.get_by_role("checkbox", name="Readouts").check()
    copied(edited, "Copy embed code")
    dialog.get_by_role("checkbox", name="Energy ledger").check()
    expect(dialog.get_by_text("Copied.")).to_be_hidden()
    host = tmp_path / "host.html"
    host.write_text(copied(edited, "Copy embed code"), "utf-8")
    page = new_page(viewport={"width": 390, "height": 1400})
    page.goto(host.as_uri())
    frame = page.frame_locator("iframe")
    expect(frame.get_by_text("Ledger error")).to_be_visible()
    expect(frame.locator(".field[data-name=mass]")).to_be_visible()
    assert state(page.frames[1])["params"] == state(edited)["params"]
    assert page.frames[1].evaluate("document.documentElement.scrollHeight === innerHeight")
