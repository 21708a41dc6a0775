"""How a lab comes by its language, and what it keeps through a change of it."""

import re

import pytest
from playwright.sync_api import expect

from e2e.driving import open_panel, reveal, send, state, step, until
from physics.export import SplitPage, export_split
from web.tooling.catalogues.pseudo import disguise
from web.tooling.languages import PSEUDO

HEAD = "<!doctype html><meta charset=utf-8><link rel=icon href=data:,><title>Host</title>"
NO_PYTHON = "WebAssembly.compileStreaming = () => new Promise(() => {})"
NOTE_TEXTS = """
  window.texts = new Set();
  new MutationObserver(() => {
    for (const each of document.querySelectorAll('#app :is(button, dt, label, #loading-label)'))
      texts.add(each.textContent).add(each.ariaLabel);
  }).observe(document, {subtree: true, childList: true});
"""
COUNT_LISTENERS = "[...client.frameListeners, ...client.listeners.values()].flat().length"


@pytest.fixture(scope="module")
def site(pseudo_page, tmp_path_factory):
    folder = tmp_path_factory.mktemp("languages")
    export_split(folder / "lab", pseudo_page)
    return folder


def choose(page, code):
    reveal(page.locator("#language")).focus()
    page.locator("#language").select_option(code)
    expect(page.locator("#app")).to_have_attribute("lang", code)


def test_the_link_comes_before_the_host_and_the_host_before_the_browser(new_page, site, serve):
    frames = {
        "linked": ("lang=EN-xa", "qaa", PSEUDO),
        "hosted": ("", "en-GB", "en"),
        "foreign": ("", "tlh", "qaa"),
        "unknown": ("lang=tlh", "en-GB", "en"),
    }
    (site / "frames.html").write_text(
        HEAD
        + "".join(
            f'<p lang={around}><iframe id={name} src="lab/index.html#embed=1&{keys}"></iframe>'
            for name, (keys, around, _) in frames.items()
        )
    )
    page = new_page(locale="qaa-AT")
    page.add_init_script(NO_PYTHON)
    page.goto(f"{serve(site)}/frames.html")
    for name, (*_, code) in frames.items():
        for element in ("html", "#app"):
            expect(page.frame_locator(f"#{name}").locator(element)).to_have_attribute("lang", code)
    expect(page.frame_locator("#unknown").locator("#notice")).to_contain_text("no language “tlh”")


def test_no_english_is_shown_on_the_way_and_users_are_not_offered_the_pseudo_language(
    new_page, pseudo_page, built_page
):
    page = new_page(locale=PSEUDO)
    page.add_init_script(NO_PYTHON + ";" + NOTE_TEXTS)
    page.goto(pseudo_page.as_uri())
    expect(page.locator("#loading-label")).to_have_text(disguise("Loading Python"))
    texts = set(page.evaluate("[...texts]"))
    assert {disguise("Gravity"), disguise("Undo")} <= texts
    assert not {"Gravity", "Undo", "Starting Python", "Loading Python"} & texts
    assert not [name for name in SplitPage(built_page).payloads if PSEUDO in name]


def test_a_region_writes_numbers_in_its_own_way(open_lab):
    page = open_lab("scene=ball&preset=half-height&paused=1", locale="es-MX")
    parts = ["#hud", ".clock", ".presets .remark"]  # the last has a number in its translation
    for code, sign in ("es", "."), ("de", ","):
        choose(page, code)
        for text in (page.locator(part).inner_text() for part in parts):
            assert set(re.findall(r"\d([.,])\d", text)) == {sign}, text


def test_the_menu_changes_the_language_and_nothing_else(new_page, pseudo_page):
    page = new_page(viewport={"width": 1366, "height": 768})
    page.goto(f"{pseudo_page.as_uri()}#paused=1")
    page.evaluate("window.held = lab; lab.ready")
    step(page, 30)
    send(page, type="set", name="gravity", value=3.5)
    page.evaluate("client.call({type: 'ghost', keep: true})")
    step(page, 30)
    open_panel(page, "Trials")
    page.get_by_role("button", name="Record", exact=True).click()
    expect(page.locator(".trials tbody tr")).to_have_count(1)
    open_panel(page, "Data")
    page.get_by_role("button", name="Example video").click()
    expect(page.locator(".video-view strong")).to_contain_text("±")
    page.get_by_role("button", name="Next frame").click()
    expect(page.locator(".video-view")).to_contain_text("Frame 1,")
    moment = page.locator(".video-view [type=range] + span").text_content()
    before = state(page)

    choose(page, PSEUDO)
    expect(page.locator("#language")).to_be_focused()
    expect(page.locator(".field[data-name=gravity] input[type=text]")).to_have_value("3,5")
    expect(page.locator(".video-view strong")).to_contain_text("⟦")
    expect(page.locator(".ghost-label")).to_contain_text("⟦")
    assert page.evaluate("held.state()") == before
    refused = send(page, type="set", name="gravity", value="heavy")
    assert "⟦" not in refused["error"]
    expect(page.locator("#notice")).to_contain_text("⟦")
    listeners = page.evaluate(COUNT_LISTENERS)

    choose(page, "en")
    expect(page.locator(".video-view [type=range] + span")).to_have_text(moment)
    choose(page, PSEUDO)
    expect(page.locator(".video-view strong")).to_contain_text("⟦")
    assert page.evaluate(COUNT_LISTENERS) == listeners

    open_panel(page, disguise("Trials"))
    expect(page.locator(".trials tbody tr")).to_have_count(1)
    open_panel(page, "Python")
    page.locator(".cm-content").fill("while True: pass")
    page.locator(".python .run").click()
    choose(page, "en")
    expect(page.locator(".cm-content")).to_have_text("while True: pass")
    expect(page.locator(".python .progress")).to_contain_text("Running…")
    page.get_by_role("button", name="Stop", exact=True).click()
    expect(page.locator(".python .progress")).not_to_contain_text("Running…")

    choose(page, PSEUDO)
    until(page, "location.hash.includes('gravity=3.5')")
    assert "lang" not in page.url.partition("#")[2]
    page.reload()
    page.evaluate("lab.ready")
    expect(page.locator("html")).to_have_attribute("lang", PSEUDO)
    send(page, type="undo")
    assert state(page)["params"]["gravity"] == 9.81

    page.evaluate("location.hash = 'lang=qaa&gravity=2'")
    expect(page.locator("html")).to_have_attribute("lang", "qaa")
    choose(page, "en")
    assert page.url.endswith("#lang=en&gravity=2")
    page.get_by_role("button", name="Share").click()
    link = page.get_by_role("textbox", name="Link")
    assert link.input_value().endswith("gravity=2&lang=en")
    page.get_by_label("Always open in this language").uncheck()
    assert link.input_value().endswith("gravity=2")


def test_two_figures_differ_and_only_their_languages_are_loaded(new_page, site):
    (site / "figures.html").write_text(
        f"""{HEAD}<script src="lab/contact-lab.js"></script>
        <contact-lab id=own lang=en scene=ball paused></contact-lab>
        <div lang={PSEUDO}><contact-lab id=hosted scene=ball paused></contact-lab></div>"""
    )
    page, asked = new_page(locale="qaa", viewport={"width": 900, "height": 1500}), []
    page.on("request", lambda request: asked.append(request.url))
    page.goto((site / "figures.html").as_uri())
    page.evaluate("Promise.all([own.lab.ready, hosted.lab.ready])")

    def gravity(figure):
        return page.locator(f"#{figure} .field[data-name=gravity]")

    expect(gravity("own")).to_contain_text("Gravity")
    expect(gravity("hosted")).to_contain_text(disguise("Gravity"))
    languages = [url for url in asked if "-language-" in url or "-catalogue-" in url]
    assert [PSEUDO in url for url in languages] == [True, True]

    page.evaluate("own.lab.send({type: 'seek', time: 0.5}); window.changes = 0")
    page.evaluate("own.addEventListener('change', () => changes++)")
    before = page.evaluate("own.lab.state()")
    page.evaluate(f"own.lang = '{PSEUDO}'; hosted.parentElement.lang = 'en'")
    expect(gravity("own")).to_contain_text(disguise("Gravity"))
    expect(gravity("hosted")).to_contain_text("Gravity")
    assert page.evaluate("own.lab.state()") == before
    page.evaluate("own.lab.send({type: 'set', name: 'gravity', value: 2})")
    assert page.evaluate("changes") == 1


def test_a_parent_hears_of_events_after_a_change_of_language(new_page, site, serve):
    (site / "parent.html").write_text(
        f"""{HEAD}<iframe id=frame src="lab/index.html#paused=1" width=1100 height=650></iframe>
        <script>heard = []; onmessage = ({{data}}) => heard.push(data.type)</script>"""
    )
    page = new_page()
    page.goto(f"{serve(site)}/parent.html")
    page.evaluate("frame.contentWindow.postMessage({type: 'events'}, '*')")
    until(page, "heard.includes('state')")
    choose(page.frame_locator("#frame"), PSEUDO)
    page.evaluate("frame.contentWindow.postMessage({type: 'play'}, '*')")
    until(page, "heard.includes('event')")
    assert page.evaluate("heard").count("ready") == 1
