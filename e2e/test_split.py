"""The split export: what it loads and when, from each kind of host."""

from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from e2e import browsers
from e2e.driving import open_panel, send, state
from physics.export import export_split

# What docs/building.md tells a host to allow.
POLICY = {
    "default-src": "'none'",
    "script-src": "'self' blob: 'wasm-unsafe-eval'",
    "connect-src": "'self' blob:",
    "style-src": "'unsafe-inline'",
    "img-src": "'self' data: blob:",
    "font-src": "data:",
}


@pytest.fixture(scope="module")
def site(built_page, tmp_path_factory):
    root = tmp_path_factory.mktemp("site")
    export_split(root / "a lab", built_page)
    (root / "single.html").write_bytes(built_page.read_bytes())
    frame = '<iframe sandbox="allow-scripts" src="a lab/index.html#embed=1"></iframe>'
    (root / "host.html").write_text(
        f"<script>heard = []; onmessage = (e) => heard.push(e.data.type)</script>{frame}"
    )
    return root


def test_it_starts_on_5_mb_and_loads_the_rest_when_used(site, serve, new_page):
    page, names = new_page(), []
    page.on("request", lambda request: names.append(request.url.split("?")[0].split("/")[-1]))
    page.goto(f"{serve(site)}/a lab/index.html")
    page.evaluate("lab.ready")
    assert (
        page.evaluate(
            "client.call({type: 'book.open_file', bytes: Uint8Array.of(255, 254, 123, 0)}).kind"
        )
        == "input"
    )
    assert send(page, type="scene", scene="coaster")["ok"]
    assert send(page, type="set", name="track", value="(x-sin(x))/x^3")["ok"]  # it needs decimal
    assert page.evaluate("client.call({type: 'picture'}).value").startswith("<svg")
    loaded = [path for path in (site / "a lab").iterdir() if path.name in names]
    assert 4e6 < sum(path.stat().st_size for path in loaded) <= 5e6
    open_panel(page, "Python")
    page.get_by_role("button", name="Run", exact=True).click()
    expect(page.locator(".python .printed")).to_contain_text("Columns: time")


def test_it_starts_from_a_disk_and_in_a_sandboxed_frame(site, serve, new_page):
    page = new_page()
    page.goto((site / "a lab" / "index.html").as_uri() + "#scene=cradle")
    page.evaluate("lab.ready")
    assert state(page)["scene"] == "cradle"
    expect(page.locator("#forbidden")).to_be_hidden()
    page.goto(f"{serve(site)}/host.html")
    page.wait_for_function("heard.includes('ready')")


def test_a_missing_file_is_named(built_page, tmp_path, serve, new_page, guard):
    export_split(tmp_path, built_page)
    missing = next(tmp_path.glob("contact-lab-wasm-*.bin"))
    missing.unlink()
    page = new_page()
    page.goto(serve(tmp_path))
    expect(page.locator("#failure")).to_contain_text(f"{missing.name} could not be loaded")
    page.close()
    assert all("404" in problem for problem in guard.problems)
    guard.problems.clear()


def test_a_hosts_policy_is_enough_as_documented_or_is_named_as_the_cause(site, new_page, guard):
    @contextmanager
    def opened(file, changes):
        policy = "; ".join(map(" ".join, (POLICY | changes).items()))
        with browsers.loopback_server(site, {"Content-Security-Policy": policy}) as origin:
            guard.allow(origin)
            page.goto(f"{origin}/{file}")
            yield

    page = new_page()
    with opened("a lab/index.html", {}):
        page.evaluate("lab.ready")
    assert guard.problems == []
    for directive, sources, advice in [
        ("script-src", "'self' blob:", "'wasm-unsafe-eval' to script-src"),
        ("script-src", "'self' 'wasm-unsafe-eval'", "blob: to script-src"),
        ("connect-src", "'self'", "blob: to connect-src"),
        ("connect-src", "blob:", "'self' to connect-src"),
    ]:
        with opened("a lab/index.html", {directive: sources}):
            expect(page.locator("#failure")).to_contain_text(advice)
    with opened("single.html", {}):
        expect(page.get_by_text("content security policy forbids its script")).to_be_visible()
    page.close()
    guard.problems.clear()
