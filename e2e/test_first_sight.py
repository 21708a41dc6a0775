"""The presets' cards, the energy bars, and the zero of potential energy."""

from io import BytesIO

import pytest
from PIL import Image
from playwright.sync_api import expect

from e2e.driving import mouse_drag, send, state, to_screen, until, until_cards_are_drawn
from physics.pictures.looks import COLOURS, ENERGY_COLOURS

DRAWN = "[...document.querySelectorAll('.shelf canvas')].filter(each => each.width > 4).length"


def areas(page):
    """The pixels of each form's colour in the stack of bars."""
    image = Image.open(BytesIO(page.locator("#energy .stack").screenshot())).convert("RGB")
    counts = {bytes(colour).hex(): count for count, colour in image.getcolors(1 << 24)}
    return {form: counts.get(COLOURS[name].light[1:], 0) for form, name in ENERGY_COLOURS.items()}


def test_cards_and_energy_by_pointer_and_keys(open_lab):
    page = open_lab("paused=1")
    cards = page.get_by_role("radiogroup", name="Presets").get_by_role("radio")
    until_cards_are_drawn(page)
    assert page.evaluate(DRAWN) == 0  # none is worked out until it can be seen
    page.locator(".presets summary").click()
    until(page, f"{DRAWN} === {cards.count()}")
    cards.first.focus()
    page.keyboard.press("ArrowRight")
    until(page, "lab.state().params.restitution === 1")
    expect(cards.nth(1)).to_be_focused()
    send(page, type="set", values={"restitution": 0.5, "gravity": 8})
    expect(page.locator(".shelf :checked")).to_have_count(0)

    send(page, type="seek", time=0.5)  # half of the way down
    before, shown = state(page), areas(page)
    assert shown["kinetic"] == pytest.approx(shown["potential"], rel=0.05)
    assert shown["kinetic"] > 1000
    assert shown["heat"] == 0

    potential = page.locator("#energy dd").first
    expect(potential).to_have_text("8.00 J")
    page.locator("#canvas").focus()
    for key in "n", "Space", "Shift+ArrowUp", "Space":
        page.keyboard.press(key)
    expect(potential).to_have_text("6.00 J")
    mouse_drag(page, to_screen(page, 2.75, 0.25), to_screen(page, 2.75, 1.5))
    expect(potential).to_have_text("−4.00 J")
    until(page, "location.hash.includes('potential_zero=1.5')")
    assert state(page) == before
