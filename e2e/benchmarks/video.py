"""The time and memory in which the page tracks 10 s of 1080p at 60 frames a second."""

import time

from e2e.benchmarks.frames import SCREEN, metric, opened
from e2e.benchmarks.memory import resident_megabytes
from e2e.driving import open_panel, until
from e2e.test_recordings import tracked
from tests.measurements.films import Film
from web.tooling import toolchain

# Drawn at a quarter of its size, and enlarged as it is encoded.
FILM = Film(480, 270, 60, 10, 0.88, radius=5, clutter=30, shake=2, shadow=0.3, hand=True)
BUSY = "document.querySelector('.data[aria-busy]')"
WATCH_STALLS = """() => {
  window.stalls = [];
  new PerformanceObserver(list => stalls.push(...list.getEntries().map(task => task.duration)))
    .observe({type: 'longtask'});
}"""


def track(browser, path):
    with browser.new_context(viewport=SCREEN) as context:
        empty = resident_megabytes(browser)
        page, device = opened(context, "")
        open_panel(page, "Data")
        until(page, f"client.channels.data && !{BUSY}")
        before = peak = resident_megabytes(browser)
        page.evaluate(WATCH_STALLS)
        with page.expect_file_chooser() as chooser:
            page.get_by_role("button", name="Choose a file…").click()
        began, thread = time.monotonic(), metric(device, "ThreadTime")
        chooser.value.set_files(path)
        until(page, BUSY)
        while page.evaluate(f"Boolean({BUSY})"):
            peak = max(peak, resident_megabytes(browser))
            page.wait_for_timeout(250)
        *others, longest = sorted([0, 0, *page.evaluate("stalls")])
        return {
            "s to track and fit": time.monotonic() - began,
            "s of the page's thread": metric(device, "ThreadTime") - thread,
            "MB more at the peak": round(peak - before),
            "MB for the whole tab": round(peak - empty),
            "longest stall (ms)": round(longest),
            "next longest (ms)": round(others[-1]),
            "frames marked": len(tracked(page)),
            f"restitution of {FILM.restitution}": page.evaluate(
                "Object.fromEntries(client.channels.data.findings).Restitution"
            ),
        }


def measure(browser):
    with toolchain.scratch_directory() as directory:
        return track(browser, FILM.save(directory / "drop.mp4", zoom=4))
