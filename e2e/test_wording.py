"""In a made-up language with 40% longer words, no text on a phone is in English or cut off."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from e2e.driving import send, until
from physics.scenes import SCENES
from web.tooling.catalogues.pseudo import disguise
from web.tooling.languages import PSEUDO

FINDER = Path(__file__).with_name("wording.js")
LOADING = "[aria-busy=true], .python > [role=status], .equation .scroller > :empty"
AT_REST = f"!document.querySelector('{LOADING}') && !client.hasWaiting && !client.running"
UNFOLD_AND_READ = """async () => {
  for (const each of document.querySelectorAll('#app details')) each.open = true;
  for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
  return wordingFaults();
}"""
CLOSE_DIALOGS = "document.querySelectorAll('dialog').forEach(dialog => dialog.close())"


class Reader:
    """Goes through whatever the page offers, and notes where each fault first showed."""

    def __init__(self, page):
        self.page = page
        self.faults = {}

    def read(self, place):
        until(self.page, AT_REST)
        for fault in self.page.evaluate(UNFOLD_AND_READ):
            self.faults.setdefault(fault, place)

    def report(self):
        return "\n".join(f"{fault} (at {place})" for fault, place in self.faults.items())

    def press(self, button):
        name = button.evaluate("button => (button.click(), button.ariaLabel ?? button.textContent)")
        self.page.evaluate("client.post({type: 'pause'})")
        self.read(name)

    def press_named(self, english):
        name = disguise(english)
        named = self.page.get_by_role("button", name=name, exact=True, include_hidden=True)
        self.press(named.first)

    def press_each(self, selector):
        """Gives how many there were."""
        buttons = self.page.locator(f"{selector}:visible").element_handles()
        for button in buttons:
            self.press(button)
            self.page.evaluate(CLOSE_DIALOGS)
        return len(buttons)

    def open_panel(self, name):
        self.press(self.page.locator(f"[data-panel={name}]"))


@pytest.fixture
def reader(new_page, pseudo_page):
    page = new_page(viewport={"width": 360, "height": 740})
    page.add_init_script(path=FINDER)
    page.goto(f"{pseudo_page.as_uri()}#lang={PSEUDO}&paused=1")
    page.evaluate("lab.ready")
    return Reader(page)


def test_every_scene_panel_and_dialog_is_translated_and_has_room(reader):
    page = reader.page
    reader.press_each(".more, #measure")
    for scene in SCENES:
        send(page, type="scene", scene=scene)
        for preset, _ in reversed(page.evaluate("client.channels.scene.presets")):
            send(page, type="preset", preset=preset)
            send(page, type="pause")
            reader.read(f"{scene}: {preset}")
        page.evaluate("client.ask({type: 'ghost', keep: true})")
        send(page, type="set", name="gravity", value=8.5)
        send(page, type="seek", time=0.75)
        assert reader.press_each("[data-panel]") >= 7
        assert reader.press_each("#instruments [aria-pressed=false]") in (0, 3)
        reader.press_each("#actions button")
    assert reader.press_each("#page-buttons button") >= 2
    for name in ("Lessons", "Share", "About and keys"):
        reader.press_named(name)
        page.evaluate(CLOSE_DIALOGS)
    assert not reader.faults, reader.report()


def test_so_is_what_shows_only_with_use(reader):
    page = reader.page
    send(page, type="set", name="gravity", value=-1)
    reader.read("a refusal")
    reader.press_each(".presets button")
    reader.open_panel("trials")
    for name in ("Record", "Sweep…", "Start sweep"):
        reader.press_named(name)
    reader.open_panel("checks")
    reader.press(page.locator(".check button").first)
    reader.open_panel("data")
    for name in ("Try an example", "Example sound", "Example video"):
        reader.press_named(name)
        reader.press_named("Remove")
    for scene in SCENES:
        send(page, type="scene", scene=scene)
        for lesson, _, _ in page.evaluate("client.channels.scene.lessons"):
            link = {"type": "open_link", "scene": scene, "values": {"lesson": lesson}}
            page.evaluate("link => client.ask({...link, page: {paused: '1'}})", link)
            reader.read(lesson)
    reader.press_named("Share")
    reader.press_named("Sheet to hand in…")
    expect(page.locator("dialog.with-sheet")).to_be_visible()
    reader.read("the sheet")
    page.evaluate(CLOSE_DIALOGS)
    reader.press_named("Lessons")
    reader.press(page.locator(".lessons li button").last)
    for name in ("Hand out", "Mark…"):
        reader.press_named(name)
    expect(page.locator("dialog.marks")).to_be_visible()
    assert not reader.faults, reader.report()

    # The finder itself can fail.
    page.evaluate(CLOSE_DIALOGS)
    page.evaluate(
        """app.insertAdjacentHTML('beforeend',
          '<p title="Forgotten" style="width: 9px; overflow: hidden; white-space: nowrap">'
          + '⟦Ļööñĝ⟧</p><p>1.5</p>')"""
    )
    reader.read("")
    assert set(reader.faults) == {
        "untranslated title: Forgotten",
        "clipped: ⟦Ļööñĝ⟧",
        "decimal point in text: 1.5",
    }
