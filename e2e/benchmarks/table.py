"""How long the page takes to read and fit a table, and its longest stall meanwhile."""

from e2e.benchmarks.frames import SCREEN, metric, opened
from e2e.benchmarks.video import BUSY, WATCH_STALLS
from e2e.driving import open_panel, until
from tests.measurements.drops import table

ROWS = (1_000, 10_000, 100_000)
SECONDS = 4
PASTE_AND_WAIT = f"""async text => {{
  const clipboardData = new DataTransfer(), began = performance.now();
  clipboardData.setData('text/plain', text);
  const paste = new ClipboardEvent('paste', {{clipboardData}});
  document.querySelector('.data textarea').dispatchEvent(paste);
  while ({BUSY}) await new Promise(resume => setTimeout(resume, 10));
  return (performance.now() - began) / 1000;
}}"""


def fit(browser, rows):
    text = table(["t,y"], "{t:.5f},{y:.4f}", rate=rows // SECONDS, duration=SECONDS, sigma=0.002)
    with browser.new_context(viewport=SCREEN) as context:
        page, device = opened(context, "paused=1")
        open_panel(page, "Data")
        until(page, f"client.channels.data && !{BUSY}")
        page.evaluate(WATCH_STALLS)
        thread = metric(device, "ThreadTime")
        return {
            "rows": rows,
            "s to read and fit": page.evaluate(PASTE_AND_WAIT, text),
            "s of the page's thread": metric(device, "ThreadTime") - thread,
            "longest stall (ms)": round(max([0, *page.evaluate("stalls")])),
        }


def measure(browser):
    return [fit(browser, rows) for rows in ROWS]
