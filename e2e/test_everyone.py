"""Keyboards, screen readers, reduced motion and sound."""

import pytest
from playwright.sync_api import expect

from e2e.driving import open_panel, press, send, state, step, until
from physics.scenes import SCENES
from web.tooling.toolchain import WEB

AXE = (WEB / "node_modules" / "axe-core" / "axe.min.js").read_text("utf-8")
VIOLATIONS = """async rules => (await axe.run({...rules, resultTypes: ['violations']}))
  .violations.flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.html.slice(0, 160)}`))"""


def violations_in_both_themes(page):
    """Only colours differ between the themes, so the dark one is read for those alone."""
    found = []
    for theme, rules in (
        ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]}),
        ("light", {}),
    ):
        page.emulate_media(color_scheme=theme)
        page.wait_for_selector(f"[data-theme={theme}]", state="attached")
        until(page, "document.getAnimations().length === 0")
        found += [f"{theme}: {each}" for each in page.evaluate(VIOLATIONS, rules)]
    return found


@pytest.mark.parametrize("scene", SCENES)
def test_axe_finds_nothing(open_lab, scene):
    page = open_lab(f"scene={scene}&paused=1")
    page.evaluate(AXE)
    step(page, 150)
    page.evaluate(
        "document.querySelectorAll('.advanced, .group').forEach(group => group.open = true)"
    )
    for title in ("Charts", "Events", "Model check", "The science"):
        open_panel(page, title)
        if title == "Model check":
            page.locator(".check button").first.click()
            expect(page.locator(".check table")).to_be_visible()
        until(page, "!client.hasWaiting")
        assert violations_in_both_themes(page) == [], title
    for dialog in ("Share", "About and keys"):
        press(page, dialog)
        assert violations_in_both_themes(page) == [], dialog
        page.keyboard.press("Escape")


def test_axe_finds_nothing_in_an_embed(open_lab):
    page = open_lab("embed=1&charts=y,bars&paused=1", viewport={"width": 360, "height": 900})
    page.evaluate(AXE)
    assert page.evaluate(VIOLATIONS) == []


def test_tab_reaches_every_control_and_shows_where_it_is(open_lab):
    page = open_lab("paused=1")
    step(page, 100)
    open_panel(page, "Events")
    expect(page.locator(".events tbody tr")).to_have_count(1)
    page.evaluate("""() => {
      // A group of radio buttons is one stop, and the arrows reach the rest.
      const all = document.querySelectorAll(
        'button, input:not([type=radio]), input:checked, select, summary, #canvas');
      window.unreached = new Set(
        [...all].filter(part => part.checkVisibility({visibilityProperty: true})));
      addEventListener('focusin', ({target}) => {
        if (getComputedStyle(target).outlineStyle !== 'none') unreached.delete(target);
      });
    }""")
    for _ in range(page.evaluate("unreached.size") + 8):
        page.keyboard.press("Tab")
    assert page.evaluate("[...unreached].map(part => part.outerHTML)") == []


def test_a_screen_reader_gets_a_description_and_paced_events(open_lab):
    page = open_lab("paused=1")
    assert "2.00 metres up" in page.locator("#description").text_content()
    page.evaluate("""() => {
      window.said = [];
      const listener = new MutationObserver(() => said.push(announcer.textContent));
      listener.observe(announcer, {childList: true});
    }""")
    step(page, 480)  # nine events at once
    until(page, "said.length > 0 && said.at(-1).includes('At rest')")
    assert len(page.evaluate("said")) <= 3


def test_with_reduced_motion_it_starts_paused(open_lab):
    page = open_lab(reduced_motion="reduce")
    page.wait_for_timeout(300)
    assert state(page)["time"] == 0
    page.get_by_role("button", name="Play", exact=True).press("Enter")
    until(page, "lab.state().time > 0")


def test_sound_is_off_at_first_and_then_follows_the_impulse(open_lab):
    page = open_lab("paused=1")
    page.evaluate("""() => {
      window.gains = [];
      const set = AudioParam.prototype.setValueAtTime;
      AudioParam.prototype.setValueAtTime = function (gain, time) {
        gains.push(gain);
        return set.call(this, gain, time);
      };
    }""")
    step(page, 100)
    assert page.evaluate("gains") == []
    press(page, "Impact sound")
    send(page, type="restart")
    step(page, 250)
    clicks = page.evaluate("gains")[::3]
    assert len(clicks) == 3
    assert clicks[0] > clicks[1] > clicks[2] > 0
