"""<contact-lab> elements, which share one Python, in someone else's page."""

import re

import pytest
from playwright.sync_api import expect

import physics
from e2e.driving import mouse_drag, recipe, until
from physics.scenes import SCENES
from physics.setups.setup import Setup

HEAD = """<!doctype html><html lang=en><meta charset=utf-8><title>Host</title>
<link rel=icon href=data:,>
<style>
  html { font-size: 10px }
  body { max-width: 736px; font: 16px serif; letter-spacing: 3px }
  button, #app { color: red }
  .night { background: #111; color: #eee }
</style>"""
SCRIPT = '<script src="lab/contact-lab.js" defer></script>'
TALL = "<div style='height: 3000px'></div>"
COUNT_PYTHONS = """{
  window.pythons = 0;
  const compile = WebAssembly.compileStreaming;
  WebAssembly.compileStreaming = (source) => (pythons++, compile(source));
}"""
HOLD_PYTHON = """{
  const held = new Promise((resolve) => { window.proceed = resolve; });
  const compile = WebAssembly.compileStreaming;
  WebAssembly.compileStreaming = (source) => held.then(() => compile(source));
}"""
# Two pixels, so that one of them is clear of the grid's lines.
CORNER = """canvas => [2, 5].map(
  at => canvas.getContext('2d').getImageData(at, at, 1, 1).data.join())"""


@pytest.fixture
def host(split_site, new_page):
    (split_site / "bounce.svg").write_text(physics.picture("ball", restitution=0.8), "utf-8")

    def host(body, script="", **options):
        (split_site / "host.html").write_text(HEAD + body, "utf-8")
        page = new_page(**{"viewport": {"width": 900, "height": 1500}, **options})
        page.add_init_script(script)
        page.goto((split_site / "host.html").as_uri())
        return page

    return host


def state(page, figure):
    return page.evaluate(f"{figure}.lab.state()")


def test_the_recipe_has_its_poster_at_once_and_the_text_never_moves(host):
    def text_top(page):
        return page.get_by_role("link", name="on the Moon").bounding_box()["y"]

    plain = host(recipe("html"), java_script_enabled=False)
    expect(plain.get_by_role("img")).to_be_visible()
    page = host(recipe("html"), HOLD_PYTHON)
    expect(page.locator("#loading")).to_be_visible()
    poster = page.locator("contact-lab > img")
    assert poster.bounding_box() == page.locator("#canvas").bounding_box()
    expect(page.get_by_role("textbox", name="Restitution")).to_have_value("0.8")
    assert text_top(page) == text_top(plain)

    page.get_by_role("link", name="on the Moon").click()  # before Python has started
    page.evaluate("proceed(), bounce.lab.ready")
    expect(poster).to_be_hidden()
    assert text_top(page) == text_top(plain)
    until(page, "bounce.lab.state().time > 0")
    params = state(page, "bounce")["params"]
    assert (params["gravity"], params["restitution"]) == (1.62, 0.8)
    assert "#" not in page.url


def test_figures_share_one_python_and_nothing_else(host):
    page = host(
        f"""{SCRIPT}<contact-lab id=one restitution=1 charts=y></contact-lab>
        <contact-lab id=two scene=cradle theme=dark></contact-lab>
        {TALL}<contact-lab id=far scene=coaster preset=loop t=0.5></contact-lab>""",
        COUNT_PYTHONS,
    )
    page.evaluate("Promise.all([one.lab.ready, two.lab.ready])")
    until(page, "one.lab.state().time > 0.2 && two.lab.state().time > 0.2")
    one, two, far = page.locator("contact-lab").all()
    expect(one.locator(".uplot")).to_be_visible()
    assert one.bounding_box()["height"] == 400 + 4 * 40 + 270
    expect(one.locator("#app")).to_have_attribute("data-theme", "light")
    expect(two.locator("#app")).to_have_attribute("data-theme", "dark")
    expect(far.locator(".stand-in")).to_have_text(re.compile(r"Coaster: .*[Ll]oop.*, t = 0\.5"))

    one.get_by_role("button", name="Pause").click()
    assert not page.evaluate("one.lab.send({type: 'set', name: 'balls', value: 3}).ok")
    assert page.evaluate("two.lab.send({type: 'set', values: {balls: 3, lifted: 2}}).ok")
    expect(one.locator("#notice")).to_contain_text("balls")
    expect(two.locator("#notice")).to_be_empty()
    paused_at = state(page, "one")["time"]
    until(page, "two.lab.state().time > 0.3")
    assert state(page, "one")["time"] == paused_at

    # Printing starts the figure that was never seen, which then stands still out of view.
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    expect(far.locator("svg.vector")).to_contain_text("Coaster, t = 0.5 s")
    expect(far.locator("svg.vector")).to_contain_text("Kinetic")
    expect(far.locator("#canvas")).to_be_hidden()
    expect(two.locator("#app")).to_have_attribute("data-theme", "light")
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    until(page, f"two.lab.state().time > {state(page, 'two')['time'] + 0.3}")
    assert state(page, "far")["time"] == 0.5
    assert page.evaluate("pythons") == 1


def test_attributes_and_buttons_drive_it_and_it_takes_the_host_s_look(host):
    page = host(
        f"""{SCRIPT}<figure id=fig><contact-lab id=one paused class=wide></contact-lab></figure>
        <button data-lab=fig data-set="mass=2&t=0.25">Heavier</button>"""
    )
    page.evaluate("one.lab.ready")
    page.evaluate("heard = []; one.addEventListener('change', ({detail}) => heard.push(detail))")
    page.evaluate("one.setAttribute('gravity', 3)")
    page.get_by_role("button", name="Heavier").click()
    now = state(page, "one")
    assert (now["params"]["gravity"], now["params"]["mass"], now["time"]) == (3, 2, 0.25)
    assert page.evaluate("heard.map(state => state.params.mass)") == [1, 2]
    page.evaluate("one.setAttribute('controls', 'mass'), one.lab.ready")
    expect(page.get_by_role("textbox")).to_have_value("2")
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("textbox")).to_have_value("1")
    expect(page.locator("#notice")).to_be_empty()

    label = page.locator(".field label")
    for name, value in {"font-family": "serif", "font-size": "14px"}.items():
        expect(label).to_have_css(name, value)
    expect(label).to_have_css("letter-spacing", "normal")
    expect(page.get_by_role("button", name="Step")).not_to_have_css("color", "rgb(255, 0, 0)")
    page.evaluate("document.body.className = 'night'")
    expect(page.locator("#app")).to_have_attribute("data-theme", "dark")
    page.evaluate("document.body.style.setProperty('--contact-lab-stage', 'teal')")
    until(page, f"({CORNER})(one.shadowRoot.querySelector('#canvas')).includes('0,128,128,255')")

    page.evaluate(
        """document.body.appendChild(document.createElement('iframe')).contentDocument.body
          .append(one)"""
    )
    expect(page.frame_locator("iframe").locator(".field label")).to_have_css("font-size", "14px")

    names = [name for scene in SCENES for name in Setup.from_values(scene, {}).specs()]
    assert (
        page.evaluate("names => names.filter(name => name in HTMLElement.prototype)", names) == []
    )


def test_a_bare_figure_is_lifted_by_hand_and_removed_without_a_leak(host):
    page = host(f"{SCRIPT}<contact-lab id=one bare y=0.2></contact-lab>", reduced_motion="reduce")
    page.evaluate("one.lab.ready")
    expect(page.locator("#headline")).to_contain_text("Height")
    expect(page.get_by_role("button")).to_have_count(0)
    start, end = page.evaluate("[0.2, 2].map(y => Object.values(one.lab.toScreen(2, y)))")
    mouse_drag(page, start, end)
    until(page, "one.lab.state().values.dissipated > 0")

    device = page.context.new_cdp_session(page)

    def counts_after_visits(visits):
        page.evaluate(
            """async visits => { for (let n = 0; n < visits; n++) {
              document.body.insertAdjacentHTML('afterbegin', '<contact-lab charts=y,bars>');
              const figure = document.body.firstChild;
              await figure.lab.ready;
              while (!figure.shadowRoot.querySelector('.uplot')) {
                await new Promise(requestAnimationFrame);
              }
              figure.remove();
              await new Promise(resume => setTimeout(resume, 100));
            } }""",
            visits,
        )
        device.send("HeapProfiler.collectGarbage")
        return device.send("Memory.getDOMCounters")

    before, after = counts_after_visits(1), counts_after_visits(4)
    # One figure has about 300 nodes and 100 listeners.
    assert after["nodes"] - before["nodes"] < 20
    assert after["jsEventListeners"] == before["jsEventListeners"]


def test_the_text_stops_a_figure_adds_a_ghost_and_resets_all_of_it(host):
    page = host(
        f"""{SCRIPT}<contact-lab id=one scene=coaster preset=loop controls=x paused
          charts=energy_position></contact-lab>
        <a href="#one?x=-2&until=takeoff&ghost_inertia=0.4&charts=phase:x:y&theme=dark">Low</a>
        <a href="#one?reset=1&mass=2">Heavy</a>"""
    )
    page.evaluate("one.lab.ready")
    written = state(page, "one")
    expect(page.locator(".u-legend")).to_contain_text("Potential")
    page.get_by_role("link", name="Low").click()
    expect(page.get_by_role("img", name="Height (m) against Position (m)")).to_be_visible()
    takeoff = physics.simulate("coaster", 2, **state(page, "one")["params"]).events[0].time
    until(page, f"Math.abs(one.lab.state().time - {takeoff}) < 1e-12")
    expect(page.locator("#stage")).to_contain_text("Ghost")
    page.get_by_role("button", name="Play").click()
    until(page, f"one.lab.state().time > {takeoff + 0.1}")

    page.get_by_role("link", name="Heavy").click()
    expect(page.get_by_role("img", name="Energy (J) against Position (m)")).to_be_visible()
    expect(page.get_by_role("button", name="Play")).to_be_visible()
    assert state(page, "one")["params"] == {**written["params"], "mass": 2}
    expect(page.locator("#stage")).not_to_contain_text("Ghost")
    expect(page.locator("#app")).to_have_attribute("data-theme", "light")


def test_paper_has_the_chart_of_the_run_before_python_starts_and_after(host, split_site):
    (split_site / "charted.svg").write_text(physics.picture("ball", charts="y"), "utf-8")
    page = host(
        f"""{SCRIPT}<contact-lab id=one paused charts=y controls=none><img src=charted.svg alt=Ball>
        </contact-lab>
        <contact-lab id=plain paused charts=y controls=none style="min-height:670px">""",
        HOLD_PYTHON,
    )
    one, plain = page.locator("contact-lab").all()
    expect(one.locator("#loading")).to_be_visible()
    page.emulate_media(media="print")
    assert one.locator("img").bounding_box() == pytest.approx(one.bounding_box(), abs=2)
    assert plain.bounding_box()["height"] < 400  # with no poster, it keeps no room for a chart
    page.emulate_media(media="screen")

    page.evaluate("proceed(), one.lab.ready")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    chart = one.locator(".paper-charts svg")
    expect(chart).to_contain_text("Height (m)")
    curve = chart.locator("path").last.bounding_box()
    assert min(curve["width"], 4 * curve["height"]) > 500
    expect(one.locator(".cards")).to_be_hidden()
