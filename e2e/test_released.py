"""What links, calls and messages gave when they were released. The samples never change.

They were recorded when the cradle's `exact_restitution` was false by default.
"""

import json

import pytest
from playwright.sync_api import expect

from e2e.driving import open_panel, send, state, step, until
from web.tooling.toolchain import ROOT

RELEASED = json.loads((ROOT / "tests" / "samples" / "released-page.json").read_text("utf-8"))
TICKS = 60


def assert_holds(now, then, place):
    """A later release may add entries, but not change or drop one."""
    if isinstance(then, dict):
        for name, value in then.items():
            assert name in now, f"{place} lacks {name}"
            assert_holds(now[name], value, f"{place}/{name}")
    elif isinstance(then, list):
        assert len(now) == len(then), place
        for index, pair in enumerate(zip(now, then, strict=True)):
            assert_holds(*pair, f"{place}/{index}")
    elif isinstance(then, float):
        assert now == pytest.approx(then, abs=1e-5), place
    else:
        assert now == then, place


def follow_link(page, fragment):
    page.evaluate(
        """fragment => new Promise(resolve => {
          addEventListener('hashchange', () => setTimeout(resolve), {once: true});
          location.hash = fragment;
        })""",
        f"{fragment}&paused=1",
    )


def test_links_give_the_same_runs(open_lab):
    page = open_lab("paused=1")
    for fragment, then in RELEASED["links"].items():
        follow_link(page, fragment + ("&exact_restitution=0" if "cradle" in fragment else ""))
        step(page, TICKS)
        assert_holds(state(page), then, fragment)


def test_calls_give_the_same_answers_and_runs(open_lab):
    page = open_lab("paused=1")
    for number, (command, answer, then) in enumerate(RELEASED["calls"]):
        now = send(page, **command)
        if "error" in now:  # a refusal lists the scenes, of which there is one more
            now["error"] = now["error"].replace("cradle, collisions", "cradle")
        assert now == answer
        if command.get("scene") == "cradle":
            send(page, type="set", name="exact_restitution", value=False)
        step(page, TICKS // 4)
        assert_holds(state(page), then, f"call {number}, {command}")


def test_the_members_of_window_lab(open_lab):
    page = open_lab("paused=1")
    kinds = page.evaluate("[lab.ready, lab.state, lab.send, lab.toScreen].map(m => typeof m)")
    assert kinds == ["object", "function", "function", "function"]
    box = page.locator("canvas").first.bounding_box()
    low, high = page.evaluate("[lab.toScreen(2, 0), lab.toScreen(2, 3)]")
    assert box["x"] < low["x"] == high["x"] < box["x"] + box["width"]
    assert box["y"] < high["y"] < low["y"] < box["y"] + box["height"]


def test_messages_get_the_same_answers(new_page, built_page, tmp_path):
    host = tmp_path / "host.html"
    host.write_text(
        "<script>heard = []; addEventListener('message', ({data}) => heard.push(data))</script>"
        f'<iframe src="{built_page.as_uri()}#embed=1&paused=1"></iframe>',
        "utf-8",
    )
    page = new_page()
    page.goto(host.as_uri())
    until(page, "heard.some(message => message.type === 'ready')")
    for request, then in RELEASED["messages"]:
        page.evaluate("message => frames[0].postMessage(message, '*')", request)
        answer = f"heard.find(message => message.id === {json.dumps(request['id'])})"
        until(page, answer)
        now = page.evaluate(answer)
        if request.get("scene") == "cradle":
            assert now["state"]["params"]["exact_restitution"]
            now["state"]["params"]["exact_restitution"] = False
        assert_holds(now, then, str(request))
    page.evaluate("frames[0].postMessage({type: 'play'}, '*')")
    until(page, "heard.some(message => message.type === 'event')")
    first = page.evaluate("heard.find(message => message.type === 'event')")
    assert_holds(first, RELEASED["event"], "event")


def test_stored_scripts_open(open_lab):
    page = open_lab("paused=1")
    page.evaluate("stored => Object.assign(localStorage, stored)", RELEASED["storage"])
    page.reload()
    page.get_by_role("button", name="No name (2 scripts)").click()
    open_panel(page, "Python")
    editor = page.get_by_role("textbox", name="Python script")
    expect(editor).to_have_text("print('from a file')")
    page.get_by_role("combobox", name="Script", exact=True).select_option("script.py")
    expect(editor).to_have_text("print('my own')")
