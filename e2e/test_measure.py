"""Charts, events, the timeline, the ghost, exports, the science and the model checks."""

import csv
import io
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

import physics
from e2e.driving import (
    choose_preset,
    mouse_drag,
    open_panel,
    pixel,
    send,
    state,
    step,
    type_value,
    until,
    values,
)
from physics.pictures.looks import COLOURS
from physics.scenes import SCENES, scene_type

RUN = physics.simulate("ball", 4)
# A PNG is made from an SVG, whose words this notes.
SPY_ON_TICKS = """() => {
  window.ticks = [];
  CanvasRenderingContext2D.prototype.fillText = function (words) {
    if (this.canvas.closest('.uplot')) ticks.push(words);
  };
}"""
SPY_ON_WORDS = """() => {
  const image = HTMLImageElement.prototype, {decode} = image;
  image.decode = function () {
    window.written = decodeURIComponent(this.src).match(/[^>]*(?=<.text>)/g);
    return decode.call(this);
  };
}"""


def card(page, title):
    return page.locator("figure", has=page.locator(f"figcaption:text-is('{title}')"))


def across(figure, share):
    figure.scroll_into_view_if_needed()
    box = figure.locator(".u-over").bounding_box()
    return box["x"] + share * box["width"], box["y"] + share * box["height"]


def read_at(page, figure, share):
    """The numbers with the cursor a share of the way across."""
    page.mouse.move(*across(figure, share), steps=2)
    page.evaluate("new Promise(requestAnimationFrame)")
    return [
        float(text.replace("−", "-"))
        for text in figure.locator(".cursor-values dd").all_inner_texts()
    ]


def download(page, name):
    with page.expect_download() as started:
        page.get_by_role("button", name=name).click()
    return started.value.path().read_bytes()


def test_a_chart_has_a_cursor_and_zooms_to_an_impact_s_exact_time(open_lab):
    page = open_lab("paused=1")
    step(page, 480)
    open_panel(page, "Charts")
    height = card(page, "Height")
    expect(height.get_by_role("img")).to_have_accessible_name(re.compile(r"Height \(m\)"))
    until(page, "client.channels.status.activity === 'stopped'")
    time, y = read_at(page, height, 0.1)
    assert y == pytest.approx(2 - 9.81 * time**2 / 2, abs=1e-3)

    impact = RUN.events[0].time
    mouse_drag(page, across(height, impact / 5 - 0.02), across(height, impact / 5 + 0.02))
    lowest = min((read_at(page, height, n / 60) for n in range(20, 40)), key=lambda row: row[1])
    assert lowest == pytest.approx([impact, 0], abs=1e-6)
    page.get_by_role("button", name="Reset zoom").click()
    assert read_at(page, height, 0.7)[0] == pytest.approx(3.5, abs=0.05)

    mouse_drag(page, across(height, 0.5), across(height, 0.6))
    expect(page.get_by_role("button", name="Reset zoom")).to_be_visible()
    choose_preset(page, "Lossless")
    expect(page.get_by_role("button", name="Reset zoom")).to_be_hidden()


def test_the_ledger_any_column_and_the_phase_plot(open_lab):
    page = open_lab("paused=1")
    open_panel(page, "Charts")
    step(page, 100)
    ledger = card(page, "Energy ledger")
    expect(ledger).to_contain_text(re.compile(r"Dissipated\s*11.33 J"))
    expect(ledger).to_contain_text(re.compile(r"Ledger error: (0|.*×10⁻¹⁵) J"))
    page.get_by_text("Chart other columns").click()
    page.get_by_role("checkbox", name="Position").check()
    assert read_at(page, card(page, "Position"), 0.1)[1] == 2
    page.get_by_label("Across").select_option("kinetic")
    phase = card(page, "Phase plot")
    page.mouse.move(*across(phase, 0.5))
    expect(phase).to_contain_text(re.compile(r"Kinetic \(J\)9\.\d+Velocity \(m/s\)"))


def test_on_a_phone_a_panel_opens_in_view_and_every_tab_shows(open_lab):
    page = open_lab("scene=cradle&paused=1", viewport={"width": 360, "height": 740})
    step(page, 30)
    open_panel(page, "Charts")
    expect(page.locator(".uplot").first).to_be_in_viewport(ratio=1)
    for tab in page.locator(".titles button:visible").all():
        expect(tab).to_be_in_viewport(ratio=1)


def test_choosing_an_event_goes_to_its_moment(open_lab):
    page = open_lab("paused=1")
    step(page, 480)
    open_panel(page, "Events")
    rows = page.locator(".events tbody tr")
    expect(rows).to_have_count(len(RUN.events))
    rows.nth(2).click()
    assert state(page)["time"] == pytest.approx(RUN.events[2].time, abs=1e-12)
    assert values(page)["y"] == pytest.approx(0.2, abs=1e-9)
    expect(rows).to_have_count(len(RUN.events))


def test_an_arrow_key_steps_from_a_scrub_made_in_the_same_frame(open_lab):
    page = open_lab("paused=1")
    step(page, 120)
    page.get_by_role("slider", name="Timeline").evaluate(
        """timeline => {
          timeline.value = 0;
          timeline.dispatchEvent(new Event('input'));
          timeline.dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowRight'}));
        }"""
    )
    assert state(page)["time"] == 0.1


def test_the_timeline_goes_back_a_minute_and_plays_on_exactly(open_lab):
    page = open_lab("restitution=1&paused=1")
    send(page, type="seek", time=62)
    assert state(page)["time"] == 62
    timeline = page.get_by_role("slider", name="Timeline")
    timeline.press("Home")
    timeline.press("ArrowRight")
    assert state(page)["time"] == 0.1
    send(page, type="play")
    until(page, "lab.state().time > 1")
    send(page, type="pause")
    now = state(page)
    assert now["values"]["y"] == physics.simulate("ball", now["time"], restitution=1)["y"][-1]


def test_a_ghost_is_compared_in_the_scene_and_the_charts(open_lab):
    page = open_lab("paused=1&show_trace=0")
    step(page, 240)
    open_panel(page, "Charts")
    page.get_by_role("button", name="Keep as ghost").click()
    type_value(page, "restitution", "0.9")
    expect(page.locator("#stage .ghost-label")).to_contain_text("restitution 0.65")
    page.evaluate(SPY_ON_WORDS)
    download(page, "Picture as PNG")
    assert "Ghost: restitution 0.65" in page.evaluate("written.join(' ')")
    empty = pixel(page, 2.05, RUN["y"][130])
    step(page, 130)
    until(page, "client.channels.status.activity === 'stopped'")
    assert pixel(page, 2.05, RUN["y"][130]) != empty
    time, live, ghost = read_at(page, card(page, "Height"), 0.2)
    assert ghost == pytest.approx(RUN["height"][round(time * 120)], abs=1e-3)
    assert live > ghost + 0.3
    page.get_by_role("button", name="Clear ghost").click()
    expect(page.locator(".ghost-label")).to_be_empty()
    assert pixel(page, 2.05, RUN["y"][130]) == empty


def test_against_position_a_ghost_is_drawn_only_up_to_the_present(open_lab):
    page = open_lab("embed=1&controls=none&charts=phase:time:height&until=0.5&ghost_gravity=1")
    until(page, "lab.state().time === 0.5")
    page.evaluate(SPY_ON_TICKS)
    page.set_viewport_size({"width": 900, "height": 800})
    until(page, "ticks.length")
    assert {"0.1", "0.3"} <= {*page.evaluate("ticks")}  # those of half a second, not of five


def test_numbers_on_screen_and_in_a_png_are_of_the_instant_drawn(open_lab):
    page = open_lab("gravity=0.02")
    open_panel(page, "Events")
    page.evaluate(SPY_ON_WORDS)
    until(page, "lab.state().time > 0.5")
    frames = page.evaluate("""() => {
      const frames = [];
      while (frames.length < 8) {
        client.exchange(1 / 60);
        const ball = client.channels.picture.findLast(shape => shape.role === 'body');
        frames.push([ball.y, parseFloat(document.querySelector('.clock').textContent)]);
      }
      [...document.querySelectorAll('button')].find(each => /PNG/.test(each.textContent)).click();
      return frames;
    }""")
    drawn_at = [((2.2 - y) / 0.01) ** 0.5 for y, _ in frames]
    assert [clock for _, clock in frames] == pytest.approx(drawn_at, abs=0.0051)
    [stamp] = [text for text in page.evaluate("written") if text.startswith("t = ")]
    assert float(stamp.split()[2]) == pytest.approx(drawn_at[-1], abs=1e-3)


def test_a_slowdown_gives_its_cause_clear_of_the_picture(open_lab):
    page = open_lab("restitution=1")
    page.evaluate("""() => { setInterval(() => {
      for (const end = performance.now() + 250; performance.now() < end; );
    }, 260); }""")
    notice = page.locator("#pace")
    expect(notice).to_contain_text("the computer is busy")
    picture = page.locator("#canvas").bounding_box()
    assert notice.bounding_box()["y"] > picture["y"] + picture["height"]


def test_exports(open_lab):
    page = open_lab("paused=1")
    step(page, 480)
    page.get_by_role("button", name="Share").click()
    samples = csv.DictReader(io.StringIO(download(page, "Samples as CSV").decode()))
    assert [float(row["vy (m/s)"]) for row in samples] == list(RUN["vy"])
    page.get_by_label("CSV format").select_option("comma")
    events = csv.DictReader(io.StringIO(download(page, "Events as CSV").decode()), delimiter=";")
    assert [row["time (s)"] for row in events] == [
        str(e.time).replace(".", ",") for e in RUN.events
    ]
    png = download(page, "Picture as PNG")
    assert png[:4] == b"\x89PNG"
    assert int.from_bytes(png[16:20]) == page.evaluate("canvas.width")
    below = Image.open(io.BytesIO(png)).convert("RGB")
    below = below.crop((0, page.evaluate("canvas.height"), *below.size))
    heat = tuple(bytes.fromhex(COLOURS["red"].light[1:]))
    assert {colour: count for count, colour in below.getcolors(1 << 24)}[heat] > 10 * below.width
    svg = download(page, "Picture as SVG")
    assert b"t = 4 s" in svg
    assert b"Dissipated 19.62 J" in svg


@pytest.mark.parametrize("name", SCENES)
def test_the_science(open_lab, name):
    page, scene = open_lab(f"scene={name}&paused=1"), scene_type(name)
    open_panel(page, "The science")
    steps = sum(len(derivation.steps) for derivation in scene.science.derivations)
    expect(page.locator("#panel math")).to_have_count(len(scene.science.equations) + steps)
    expect(page.locator("#panel ol li")).to_have_count(3 + steps)
    for derivation in scene.science.derivations:
        diagram = page.get_by_role("img", name=derivation.diagram.description)
        assert diagram.evaluate(
            "c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)"
        )


def test_run_all_runs_every_model_check(open_lab):
    """The contract runs each scene's checks in Pyodide."""
    page, scene = open_lab("paused=1"), scene_type("ball")
    open_panel(page, "Model check")
    page.get_by_role("button", name="Run all").click()
    expect(page.locator(".verdict")).to_have_text(["✓ Pass"] * len(scene.checks))
    expect(page.get_by_role("columnheader", name="Measured")).to_have_count(len(scene.checks))
