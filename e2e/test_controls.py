"""Controls, links, messages, and recovery from errors."""

import pytest
from playwright.sync_api import expect

from e2e.driving import (
    choose_preset,
    press,
    send,
    state,
    step,
    type_value,
    until,
    until_cards_are_drawn,
)
from physics.parameters.specs import Each
from physics.scenes import SCENES, scene_type


def params(page):
    return state(page)["params"]


def test_every_scene_has_its_button_controls_and_presets(open_lab):
    page = open_lab("paused=1")
    for name in SCENES:
        scene = scene_type(name)
        page.get_by_role("navigation").get_by_role("button", name=scene.title).click()
        assert state(page)["scene"] == name
        defaults = scene.model_type.parameters()
        for key in map(defaults.shown_as, params(page)):
            # A value that each body has is in their table.
            shown = f"{key}_1" if isinstance(defaults.spec(key), Each) else key
            field = page.locator(f".field[data-name={shown}]")
            expect(field).to_have_count(int(defaults.applies(key)))
        preset = scene.presets[-1]
        choose_preset(page, preset.title)
        expect(page.get_by_text(preset.takeaway)).to_be_visible()


def test_typing_and_sliding_set_a_parameter(open_lab):
    page = open_lab("paused=1")
    field = type_value(page, "restitution", "0,8")
    assert params(page)["restitution"] == 0.8
    expect(field.get_by_role("slider")).to_have_value("0.8")
    field.get_by_role("slider").press("ArrowLeft")
    assert params(page)["restitution"] == 0.79
    expect(field.get_by_role("textbox")).to_have_value("0.79")
    type_value(page, "mass", "3").get_by_role("slider").press("End")
    assert params(page)["mass"] == 100


def test_a_bad_typed_value_gets_its_range_and_changes_nothing(open_lab):
    page = open_lab("paused=1")
    step(page, 20)
    before = state(page)
    field = type_value(page, "height", "<img src=x>")
    expect(field.get_by_role("alert")).to_contain_text("from 0 to 2.6 m, not '<img src=x>'")
    assert state(page) == before
    page.keyboard.press("Escape")
    expect(field.get_by_role("textbox")).to_have_value("2")
    type_value(page, "height", "9")
    press(page, "Reset to the defaults")
    expect(field.get_by_role("textbox")).to_have_value("2")


def test_a_link_sets_the_scene_up_and_a_bad_one_says_why(open_lab):
    page = open_lab("Scene=Ball&gravity=1,62&restitution=7&paused=1")
    expect(page.locator("#notice")).to_contain_text("restitution must be a number from 0 to 1")
    assert (params(page)["gravity"], params(page)["restitution"]) == (1.62, 0.65)
    step(page, 5)
    before = state(page)
    page.evaluate("location.hash = 'scene=%3Cb%3Emoon&paused=0&theme=dark'")
    expect(page.locator("#notice")).to_contain_text("not '<b>moon'")
    page.evaluate("location.hash = 'mass=' + '1'.repeat(200000)")
    expect(page.locator("#notice")).to_contain_text("too long")
    assert state(page) == before
    page.evaluate("location.hash = 'mass=2'")
    until(page, "lab.state().params.mass === 2")
    expect(page.locator("#notice")).to_be_empty()


def test_a_plus_in_a_link_is_read_as_its_writer_meant(open_lab):
    page = open_lab("scene=coaster&track=x^2/4+1&x=2&paused=1")
    assert state(page)["values"]["y"] == pytest.approx(2)
    for x, written in enumerate(["x%5E2/4+1", "x%5E2%2F4%2B1", "y+%3D+x%5E2%2F4+%2B+1"]):
        page.evaluate(f"location.hash = 'scene=coaster&track={written}&x={x}&paused=1'")
        until(page, f"lab.state().params.x === {x}")
        assert state(page)["values"]["y"] == pytest.approx(x**2 / 4 + 1)


def test_a_reload_keeps_the_set_up(open_lab):
    page = open_lab()
    type_value(page, "gravity", "3")
    until(page, "location.hash.includes('gravity=3')")
    send(page, type="speed", scale=0.25)
    until(page, "location.hash.includes('time_scale=0.25')")
    page.reload()
    page.evaluate("lab.ready")
    assert params(page)["gravity"] == 3
    expect(page.get_by_label("Speed", exact=True)).to_have_value("0.25")


def test_what_is_done_while_python_starts_is_kept(new_page, built_page):
    page = new_page()
    page.add_init_script("""addEventListener('DOMContentLoaded', () => {
      document.querySelector('#scenes button:last-child').click();
      document.querySelector('[aria-label=Pause]').click();
    })""")
    page.goto(f"{built_page.as_uri()}#scene=ball&y=1")
    until(page, f"location.hash === '#scene={list(SCENES)[-1]}'")
    assert state(page)["time"] == 0


def test_scripts_can_send_only_the_public_commands(open_lab):
    page = open_lab("paused=1")
    assert send(page, type="set", name="mass", value=2) == {"ok": True}
    assert "from 0.001 to 100" in send(page, type="set", name="mass", value=float("nan"))["error"]
    assert "type must be one of" in send(page, type="python.run", code="print(1)")["error"]
    deep = "lab.send({type: 'set', value: JSON.parse('['.repeat(4e3) + ']'.repeat(4e3))})"
    assert "lists two deep" in page.evaluate(deep)["error"]
    assert params(page)["mass"] == 2


def test_a_python_error_is_shown_and_can_be_recovered_from(open_lab):
    page = open_lab("paused=1")
    page.evaluate("client.post({type: 'check', index: 99})")
    notice = page.locator("#notice")
    expect(notice).to_contain_text("IndexError")
    notice.get_by_role("button", name="Restart the scene").click()
    expect(notice).to_be_empty()
    until(page, "lab.state().time > 0.2")


def test_a_paused_scene_never_calls_python_and_a_resting_one_is_not_painted(open_lab):
    page = open_lab("y=0.2&paused=1")
    until_cards_are_drawn(page)
    count = """async () => {
      await new Promise(resume => setTimeout(resume, 1000));  // the address is checked once
      let [calls, paints] = [0, 0];
      client.onFrame(() => calls++);
      CanvasRenderingContext2D.prototype.drawImage = () => paints++;
      await new Promise(resume => setTimeout(resume, 600));
      return [calls, paints];
    }"""
    assert page.evaluate(count) == [0, 0]
    send(page, type="play")
    calls, paints = page.evaluate(count)
    assert calls > 0
    assert paints == 0
