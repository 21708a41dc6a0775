"""Fixtures for tests of the built page. Any network request or logged error fails a test."""

import re
import shutil
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from e2e import browsers
from e2e.driving import EXPOSE_CLIENT
from physics.export import export_split
from web.tooling import language_packs, languages
from web.tooling.toolchain import ROOT, lock, run

PATIENCE_MS = 30_000  # Python takes seconds to start on a busy machine
FLAGS = (
    # The optimising compiler would take as long as a short test, and be done too late for it.
    "--js-flags=--wasm-tiering-budget=2000000000",
    "--process-per-site",  # see `warm_page`
)
# These build the page. They go first, so that no worker is left alone with one at the end.
SLOW_FILES = ("test_install.py", "test_hosts.py", "test_runtime.py")
NETWORK = re.compile(r"^(?!file:|blob:|data:|about:)")

expect.set_options(timeout=PATIENCE_MS)


def pytest_addoption(parser):
    parser.addoption("--all-browsers", action="store_true", help="test Firefox and WebKitGTK too")


def pytest_collection_modifyitems(config, items):
    items.sort(key=lambda item: item.path.name not in SLOW_FILES)
    if not config.getoption("--all-browsers", default=False):
        others = [item for item in items if item.path.name == "test_engines.py"]
        config.hook.pytest_deselected(items=others)
        items[:] = [item for item in items if item not in others]


class Guard:
    """Collects what no page may do. A test that provokes a problem removes it from `problems`."""

    def __init__(self):
        self.problems = []
        self._origins = []

    def allow(self, origin):
        """Declare a loopback server of the test's own, such as "http://127.0.0.1:8000"."""
        assert re.fullmatch(r"http://(127\.0\.0\.1|localhost):\d+/?", origin)
        self._origins.append(origin.rstrip("/") + "/")

    def watch(self, context):
        """Gives a function that ends the watch."""
        listeners = {
            "console": self._on_console,
            "weberror": lambda event: self.problems.append(f"page error: {event.error}"),
            "page": lambda page: page.on("websocket", self._on_socket),
        }
        context.route(NETWORK, self._on_request)
        for event, listener in listeners.items():
            context.on(event, listener)

        def stop():
            context.unroute(NETWORK)
            for event, listener in listeners.items():
                context.remove_listener(event, listener)

        return stop

    def _on_request(self, route):
        if route.request.url.startswith(tuple(self._origins)):
            route.continue_()
        else:
            self.problems.append(f"network request: {route.request.url}")
            route.abort()

    def _on_socket(self, socket):
        if not socket.url.replace("ws:", "http:", 1).startswith(tuple(self._origins)):
            self.problems.append(f"network request: {socket.url}")

    def _on_console(self, message):
        if message.type == "error":
            self.problems.append(f"console error: {message.text}")


def new_context(browser, **options):
    context = browser.new_context(**{"locale": "en-US", **options})  # whatever the machine's is
    context.set_default_timeout(PATIENCE_MS)
    context.add_init_script(EXPOSE_CLIENT)
    return context


@pytest.fixture(scope="session")
def built_page():
    """The path of the built file."""
    return browsers.built_page()


@pytest.fixture(scope="session")
def pseudo_page(tmp_path_factory):
    """The built file, with the pseudo-language as well, and again under the private code "qaa"."""
    compiled = languages.compile_catalogues(pseudo=True)
    [pseudo] = [each for each in compiled if each.code == languages.PSEUDO]
    packs = [pseudo, pseudo._replace(code="qaa")]
    path = tmp_path_factory.mktemp("pseudo") / "index.html"
    path.write_text(language_packs.add(browsers.built_page().read_text("utf-8"), packs), "utf-8")
    return path


@pytest.fixture(scope="session")
def split_site(built_page, tmp_path_factory):
    """A folder for host pages, with the split export in lab/."""
    site = tmp_path_factory.mktemp("site")
    export_split(site / "lab", built_page)
    return site


@pytest.fixture(scope="session")
def browser():
    with (
        sync_playwright() as playwright,
        browsers.launch_chromium(playwright, *FLAGS) as chromium,
    ):
        yield chromium


@pytest.fixture
def guard():
    guard = Guard()
    yield guard
    assert guard.problems == []


@pytest.fixture(scope="session")
def warm_page(browser):
    """An idle lab. Pages in its context share its process, and so its compiled WebAssembly."""
    with new_context(browser) as context:
        page = context.new_page()
        page.goto(f"{browsers.built_page().as_uri()}#embed=1&controls=none&paused=1")
        page.evaluate("lab.ready")
        yield page


@pytest.fixture
def new_page(browser, warm_page, guard):
    """Make a blank, guarded page that shares no storage with any other.

    A test's first page borrows the warm context if it can, which is emptied for it.
    """
    with ExitStack() as stack:

        def new_page(**options):
            context = warm_page.context
            if options.keys() <= {"viewport"} and context.pages == [warm_page]:
                warm_page.evaluate("localStorage.clear()")
                stack.callback(guard.watch(context))
                stack.callback(lambda: [page.close() for page in context.pages[1:]])
            else:
                context = stack.enter_context(new_context(browser, **options))
                guard.watch(context)
            page = context.new_page()
            if "viewport" in options:
                page.set_viewport_size(options["viewport"])
            return page

        yield new_page


@pytest.fixture
def open_lab(new_page, built_page):
    """Open the built file by file://, and by default wait until it answers input."""

    def open_lab(fragment="", wait=True, **context_options):
        page = new_page(**context_options)
        fragment = fragment.removeprefix("#")
        page.goto(built_page.as_uri() + (f"#{fragment}" if fragment else ""))
        if wait:
            page.evaluate("window.lab.ready")
        return page

    return open_lab


@pytest.fixture
def serve(guard):
    """Serve a directory on loopback, and return its origin. Each call is another origin."""
    with ExitStack() as servers:

        def serve(directory):
            origin = servers.enter_context(browsers.loopback_server(directory))
            guard.allow(origin)
            return origin

        yield serve


@pytest.fixture(scope="session")
def copy_project(tmp_path_factory):
    """Copy what a commit would hold. A warm copy borrows this checkout's downloads and cache."""
    snapshot = tmp_path_factory.mktemp("snapshot")  # taken once, so that all copies are equal
    listing = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    for name in subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").split("\0"):
        if (ROOT / name).is_file():
            (snapshot / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, snapshot / name)

    def copy_project(warm):
        copy = shutil.copytree(snapshot, tmp_path_factory.mktemp("a copy é") / "project")
        for name in (".cache", "web/node_modules") if warm else ():
            (copy / name).symlink_to(ROOT / name)
        return copy

    return copy_project


@pytest.fixture(scope="session")
def wheel(copy_project, tmp_path_factory, worker_id):
    """Built once, by whichever of the test processes needs it first."""
    base = tmp_path_factory.getbasetemp()
    home = (base if worker_id == "master" else base.parent) / "wheel"
    with lock("test-wheel"):
        if not any(home.glob("*.whl")):
            command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home]
            run("build the wheel", *command, cwd=copy_project(warm=True))
    return next(home.glob("*.whl"))
