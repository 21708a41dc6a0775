"""Memory over many frames and changes of scene, and the cost of a page with five embeds."""

import re
import time
from pathlib import Path

from e2e import browsers
from e2e.benchmarks.frames import SCREEN, metric, opened, run_python
from e2e.driving import open_panel, send
from physics.scenes import SCENES
from web.tooling import toolchain

FRAMES, SCENE_CHANGES, READINGS = 100_000, 500, 4
BATCH = 100
# These never come to rest, so that every frame does all of its work. The ball bounces often enough
# to fill the event log, which is the last thing to stop growing.
ENDLESS = {
    "ball": "restitution=1&y=0.205",
    "coaster": "restitution=1&stickiness=0",
    "cradle": "restitution=1&drag=0&balls=2",
}
RUN_FRAMES = """async ([frames, batch]) => {
  for (let done = 0; done < frames; done += batch) {
    for (let n = 0; n < batch; n++) client.exchange(1 / 60);
    await new Promise(requestAnimationFrame);
  }
}"""
CHANGE_SCENES = """async ([changes, scenes]) => {
  for (let n = 0; n < changes; n++) {
    lab.send({type: 'scene', scene: scenes[n % scenes.length]});
    for (let frame = 0; frame < 20; frame++) client.exchange(1 / 60);
    await new Promise(requestAnimationFrame);
  }
  lab.send({type: 'scene', scene: scenes.at(-1)});
}"""
COUNT_OBJECTS = """
import gc
from physics.simulation.timeline import Logged

gc.collect()
kinds = list(map(type, gc.get_objects()))
print(len(kinds), kinds.count(Logged))
"""


def _reading(page, device, label):
    send(page, type="pause")
    objects, events = map(int, run_python(page, COUNT_OBJECTS).split())
    device.send("HeapProfiler.collectGarbage")
    reading = {
        "after": label,
        "WebAssembly MB": page.evaluate("client.python.heapBytes()") / 1e6,
        "Python objects": objects,
        "events kept": events,
        "JavaScript MB": metric(device, "JSHeapUsedSize") / 1e6,
        "DOM nodes": int(metric(device, "Nodes")),
    }
    send(page, type="play")
    return reading


def _series(browser, fragment, script, total, argument, unit):
    with browser.new_context(viewport=SCREEN) as context:
        page, device = opened(context, fragment)
        open_panel(page, "Charts")
        for n in range(1, READINGS + 1):
            page.evaluate(script, [total // READINGS, argument])
            yield _reading(page, device, f"{n * total // READINGS:,} {unit}")


def resident_megabytes(browser):
    """The proportional set size of all of the browser's processes, which Linux alone reports."""
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    files = [Path(f"/proc/{process['id']}/smaps_rollup") for process in processes]
    sizes = [re.search(r"Pss:\s+(\d+)", file.read_text())[1] for file in files if file.exists()]
    return sum(map(int, sizes)) * 1024 / 1e6


def _embeds(browser, count, spacing):
    scenes = [list(SCENES)[n % len(SCENES)] for n in range(count)]
    frames = "".join(
        f'<iframe src="{browsers.built_page().as_uri()}#embed=1&scene={scene}" width=360 '
        f'height=360 sandbox="allow-scripts" style="margin:0 {spacing}px {spacing}px 0"></iframe>'
        for scene in scenes
    )
    listen = "<script>ready = 0; onmessage = ({data}) => ready += data.type === 'ready'</script>"
    in_view = 1 if spacing else count
    with toolchain.scratch_directory() as site, browser.new_context(viewport=SCREEN) as context:
        (site / "host.html").write_text(listen + frames)
        page = context.new_page()
        empty, start = resident_megabytes(browser), time.monotonic()
        page.goto((site / "host.html").as_uri(), wait_until="commit")
        page.wait_for_function(f"window.ready === {in_view}", timeout=120_000)
        seconds = time.monotonic() - start
        page.wait_for_timeout(5000)
        return {
            "embeds": count,
            "in view": in_view,
            "s until they answer": seconds,
            "MB over an empty tab": round(resident_megabytes(browser) - empty),
        }


def measure(browser):
    readings = []
    for scene, values in ENDLESS.items():
        fragment, unit = f"scene={scene}&{values}", f"frames of {scene}"
        readings += _series(browser, fragment, RUN_FRAMES, FRAMES, BATCH, unit)
    readings += _series(browser, "", CHANGE_SCENES, SCENE_CHANGES, list(SCENES), "changes of scene")
    return readings, [_embeds(browser, *case) for case in [(1, 0), (5, 0), (5, 2000)]]
