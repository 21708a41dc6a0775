"""Print the figures of docs/figures.md. Run: python3 tests/run.py benchmark, or name parts here."""

import json
import os
import platform
import sys
from functools import partial

from playwright.sync_api import sync_playwright

from e2e import browsers
from e2e.benchmarks import (
    accuracy,
    book,
    figures,
    fit,
    frames,
    marking,
    memory,
    rivals,
    startup,
    table,
    video,
)
from web.tooling import toolchain


def in_pyodide(module):
    with toolchain.scratch_directory() as output:
        mounts = {"/project": toolchain.ROOT, "/output": output}
        toolchain.run_in_pyodide(f"measure {module}", "run_benchmark", mounts, module)
        return json.loads((output / "figures.json").read_text())


def in_chromium(measure):
    with sync_playwright() as playwright, browsers.launch_chromium(playwright) as chromium:
        print(f"Chromium {chromium.version}")
        return measure(chromium)


PARTS = {
    "accuracy": accuracy.measure,
    "coaster": partial(in_pyodide, "coaster"),
    "collisions": partial(in_pyodide, "collisions"),
    "cradle": partial(in_pyodide, "cradle"),
    "fit": fit.measure,
    "rivals": lambda: rivals.compare(in_pyodide("contenders")),
    "startup": partial(in_chromium, startup.measure),
    "figures": partial(in_chromium, figures.measure),
    "frames": partial(in_chromium, frames.measure),
    "idle": partial(in_chromium, frames.measure_idle),
    "book": partial(in_chromium, book.measure),
    "marking": partial(in_chromium, marking.measure),
    "memory": partial(in_chromium, memory.measure),
    "table": partial(in_chromium, table.measure),
    "video": partial(in_chromium, video.measure),
}


def cell(value):
    return f"{value:.3g}" if isinstance(value, float) else str(value)


def show(results):
    """A dict is a list of figures, a list of dicts is a table, and a tuple is several of these."""
    if isinstance(results, tuple):
        for part in results:
            show(part)
    elif isinstance(results, dict):
        show([{"figure": name, "value": value} for name, value in results.items()])
    elif isinstance(results, list):
        rows = [list(results[0]), *([cell(value) for value in row.values()] for row in results)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row in rows:
            print("  ".join(map(str.ljust, row, widths)).rstrip())
        print()
    else:
        print(results)


if unknown := set(sys.argv[1:]) - PARTS.keys():
    sys.exit(f"There is no part called {unknown.pop()}; choose from {', '.join(PARTS)}")
print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores")
for name in sys.argv[1:] or PARTS:
    print(f"\n== {name}", flush=True)
    show(PARTS[name]())
