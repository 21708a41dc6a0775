"""Measured data in the page, from a file or the clipboard to a fit or a track."""

import math

import pytest
from playwright.sync_api import expect

from e2e.driving import open_panel, pixel, send, state, step, until
from e2e.test_everyone import AXE, VIOLATIONS
from tests.measurements.collisions import MASSES, collide, columns, filmed
from tests.measurements.drops import table

BRING = """([kind, text, name]) => {
  const data = new DataTransfer();
  if (name) data.items.add(new File([text], name)); else data.setData('text/plain', text);
  const options = {dataTransfer: data, clipboardData: data, bubbles: true, cancelable: true};
  const event = kind === 'drop' ? new DragEvent(kind, options) : new ClipboardEvent(kind, options);
  document.getElementById('canvas').dispatchEvent(event);
}"""


def button(page, name):
    return page.locator(".data").get_by_role("button", name=name, exact=True)


def choose_file(page, content, name="drop.csv"):
    with page.expect_file_chooser() as chooser:
        button(page, "Choose a file…").click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def idle(page):
    until(page, "!document.querySelector('.data[aria-busy]')")


def finding(page, label):
    return page.locator(f".data dt:text-is('{label}') + dd")


def chosen(page, label):
    return page.get_by_role("combobox", name=label, exact=True).locator("option:checked")


def test_a_dropped_file_is_drawn_fitted_and_played(open_lab):
    page = open_lab("paused=1")
    content = table(["Time (ms);Height (cm)"], "{ms:.1f};{cm:.2f}", sigma=0.001).replace(".", ",")
    page.evaluate(BRING, ["drop", content, "<b>drop.csv"])
    expect(page.locator(".data-source")).to_have_text("<b>drop.csv: 210 rows, 2 columns")
    expect(chosen(page, "Height")).to_have_text("Height (found)")
    expect(chosen(page, "Length unit")).to_have_text("cm (stated)")
    expect(page.locator(".data .uplot")).to_have_count(1)

    button(page, "Fit").click()
    expect(finding(page, "Gravity")).to_contain_text("9.8")
    expect(finding(page, "Restitution")).to_contain_text("±")
    expect(page.get_by_role("img", name="Residual (mm)")).to_be_visible()
    button(page, "Play the fitted model").click()
    until(page, "lab.state().time > 0")
    params = state(page)["params"]
    fitted = params["gravity"], params["restitution"], params["y"] - params["radius"]
    assert fitted == pytest.approx((9.81, 0.78, 1.2), rel=0.003)

    send(page, type="pause")
    until(page, "!client.hasWaiting")
    dots = page.evaluate("client.channels.overlay.find(shape => shape.symbol === 'dot').points")
    later = list(zip(dots[::2], dots[1::2], strict=True))[50:]
    apex = max(later, key=lambda dot: dot[1])  # of the first bounce
    assert apex[1] == pytest.approx(1.2 * 0.78**2, abs=0.005)
    red, green, blue = pixel(page, *apex)
    assert blue > red > green, "the data's violet"
    open_panel(page, "Charts")
    expect(page.locator(".u-legend", has_text="Measured").locator("visible=true")).to_have_count(1)


def test_a_missing_scale_is_explained_and_the_keyboard_can_give_it(open_lab):
    page = open_lab("paused=1")
    page.evaluate(BRING, ["paste", table(["t\ty"], "{t:.4f}\t{cm:.2f}"), None])
    button(page, "Fit").press("Enter")
    expect(page.locator(".data-results")).to_contain_text("With s and cm it would be 9.8")
    expect(button(page, "Fit")).to_be_focused()
    expect(finding(page, "Gravity")).to_have_count(0)
    unit = page.get_by_role("combobox", name="Length unit")
    unit.press("c")
    expect(finding(page, "Gravity")).to_contain_text("9.8")
    expect(unit).to_be_focused()
    page.get_by_role("textbox", name="To (s)").fill("1,99")
    page.keyboard.press("Enter")
    expect(finding(page, "Residuals")).to_contain_text("over 120 samples")


def test_files_that_cannot_be_read_leave_the_table_as_it_was(open_lab):
    page = open_lab("paused=1")
    open_panel(page, "Data")
    choose_file(page, table(["Zeit (s);Höhe (m)"], "{t:.4f};{y:.4f}").encode("cp1252"))
    expect(chosen(page, "Height")).to_have_text("Höhe (found)")
    for content, reason in (b"PK\x03\x04....", "as CSV"), (b"1,2\n" * 300_000, "200,000 rows"):
        choose_file(page, content, "other")
        expect(page.locator(".data-problem")).to_contain_text(reason)
        expect(page.locator(".data-source")).to_contain_text("drop.csv")
    button(page, "Remove").click()
    expect(page.locator(".data-invitation")).to_be_visible()
    expect(page.locator(".data .uplot")).to_have_count(0)


def test_a_hundred_thousand_rows(open_lab):
    page = open_lab("paused=1")
    open_panel(page, "Data")
    choose_file(page, table(["t,y"], "{t:.5f},{y:.4f}", rate=25_000, duration=4).encode("utf-16"))
    button(page, "Fit").click()
    expect(finding(page, "Gravity")).to_contain_text("9.8")
    expect(page.locator(".data-source")).to_contain_text("100,000 rows")


def test_points_become_the_coaster_s_track(open_lab):
    page = open_lab("scene=cradle&paused=1")
    rows = (f"{x},{x * x / 200 + 0.2 * math.sin(x * x):.2f}" for x in range(-100, 101))
    page.evaluate(BRING, ["paste", "x (cm),y (cm)\n" + "\n".join(rows), None])
    button(page, "Make a track from points").click()
    expect(page.locator(".data-results")).to_contain_text("smoothed")
    button(page, "Use as the track").click()
    until(page, "Array.isArray(lab.state().params.track)")
    step(page, 100)
    now = state(page)["values"]
    assert now["on_track"]
    assert now["y"] == pytest.approx(now["x"] ** 2 / 2, abs=0.003)


@pytest.mark.parametrize(("theme", "width"), [("light", 1280), ("dark", 360)])
def test_the_panel_is_accessible_and_fits_the_screen(open_lab, theme, width):
    page = open_lab("paused=1", color_scheme=theme, viewport={"width": width, "height": 800})
    page.evaluate(AXE)
    open_panel(page, "Data")
    for action in ("Try an example", "Fit", "Play the fitted model"):
        expect(button(page, action)).to_be_visible()
        assert page.evaluate(VIOLATIONS) == [], action
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        button(page, action).click()
        idle(page)


def test_a_collision_is_fitted_with_typed_masses_played_and_kept(open_lab):
    page = open_lab("scene=collisions&paused=1")
    record = columns(*filmed(collide(offset=0.04), rate=60, noise=2e-4))
    rows = (",".join(f"{x:.4f}" for x in row) for row in zip(*record.values(), strict=True))
    page.evaluate(BRING, ["drop", "\n".join([",".join(record), *rows]), "pucks.csv"])
    expect(chosen(page, "y₂")).to_have_text("y2 (found)")
    for label, mass in zip(("m₁ (kg)", "m₂ (kg)"), MASSES, strict=True):
        page.get_by_role("textbox", name=label).fill(str(mass))
        page.keyboard.press("Enter")
    button(page, "Fit").click()
    button(page, "Play the fitted model").click()
    until(page, "lab.state().time > 0")
    params = state(page)["params"]
    assert (params["space"], params["mass"]) == ("plane", [*MASSES])
    assert params["restitution"] == pytest.approx(0.75, abs=0.03)
    page.reload()
    open_panel(page, "Data")
    kept = finding(page, "Share of momentum kept").inner_text()
    assert float(kept.split()[0]) == pytest.approx(1, abs=0.01)
