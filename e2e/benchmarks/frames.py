"""What a frame costs with Chromium's processor slowed, and what an idle page costs."""

from statistics import median

from e2e import browsers
from e2e.driving import EXPOSE_CLIENT, open_panel, send, until
from physics.scenes import SCENES

SLOWDOWN = 4
SECONDS = 20
SCREEN = {"width": 1366, "height": 768}
# The ball is at rest within 3 s, so it is dropped again; the others move for longer than this runs.
PI, GAS = "collisions&preset=pi", "collisions&preset=gas"
RESTART_EVERY = {"ball": 2.5, PI: 5}

# Python's own share ends when it has the reply; the rest of the call is JSON and crossing over.
TIME_PYTHON = """
import time
from physics.language import Language
from physics.lab.session import Session

spent = [0.0]
advance, translate = Session.advance, Language.translate

def timed_advance(*arguments):
    spent[0] = time.perf_counter()
    advance(*arguments)

def timed_translate(language, reply):
    return translate(language, {**reply, "pythonMs": 1000 * (time.perf_counter() - spent[0])})

Session.advance, Language.translate = timed_advance, timed_translate
"""
RECORD = """async ([seconds, restartEvery]) => {
  const {exchange, show} = client, frames = [];
  let drawing = 0, simulated = 0, latest = performance.now();
  client.show = function (reply) {
    const start = performance.now();
    show.call(this, reply);
    drawing = performance.now() - start;
  };
  client.exchange = function (elapsed, options) {
    const start = performance.now();
    exchange.call(this, elapsed, options);
    const whole = performance.now() - start, python = client.channels.pythonMs;
    if (elapsed === undefined) return;
    frames.push([whole, python, whole - python - drawing, drawing, start - latest]);
    latest = start;
  };
  const start = performance.now();
  while (performance.now() - start < 1000 * seconds) {
    lab.send({type: 'restart'});
    lab.send({type: 'play'});
    await new Promise(resume => setTimeout(resume, 1000 * (restartEvery ?? seconds)));
    simulated += lab.state().time;
  }
  return {frames, simulated, wall: (performance.now() - start) / 1000};
}"""


def opened(context, fragment):
    page = context.new_page()
    page.add_init_script(EXPOSE_CLIENT)
    page.goto(f"{browsers.built_page().as_uri()}#{fragment}")
    page.evaluate("lab.ready")
    device = context.new_cdp_session(page)
    device.send("Performance.enable")
    return page, device


def metric(device, name):
    metrics = device.send("Performance.getMetrics")["metrics"]
    return next(each["value"] for each in metrics if each["name"] == name)


def run_python(page, source):
    page.evaluate("client.loadNumpy()")
    command = {"type": "python.run", "source": source, "limit": 30}
    while page.evaluate("c => client.call(c)", command)["value"]:
        command = {"type": "python.resume"}
    assert page.evaluate("client.channels.scriptFailure") is None
    return page.evaluate("client.channels.scriptOutput")


def _spread(values):
    return f"{median(values):.1f} / {sorted(values)[int(0.99 * len(values))]:.1f}"


def _playing(browser, scene, slowdown=SLOWDOWN):
    with browser.new_context(viewport=SCREEN) as context:
        page, device = opened(context, f"scene={scene}")
        run_python(page, TIME_PYTHON)
        open_panel(page, "Charts")
        page.wait_for_timeout(2000)  # the browser is still compiling WebAssembly at first
        device.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        before = metric(device, "TaskDuration")
        record = page.evaluate(RECORD, [SECONDS, RESTART_EVERY.get(scene)])
        busy = metric(device, "TaskDuration") - before
    parts = ("frame ms (median / p99)", "Python", "hand-over", "drawing", "interval")
    return {
        "charts open": scene,
        "slowed": slowdown,
        "real time": record["simulated"] / record["wall"],
        "frames/s": len(record["frames"]) / record["wall"],
        **dict(zip(parts, map(_spread, zip(*record["frames"], strict=True)), strict=True)),
        "longest frame ms": max(whole for whole, *_ in record["frames"]),
        "main thread busy": f"{busy / record['wall']:.0%}",
    }


def _idle(browser, label, fragment):
    with browser.new_context(viewport=SCREEN) as context:
        page, device = opened(context, fragment)
        if label == "paused":
            until(page, "lab.state().time > 1")
            send(page, type="pause")
        page.wait_for_timeout(3000)
        before = metric(device, "TaskDuration")
        page.wait_for_timeout(10_000)
        busy = metric(device, "TaskDuration") - before
    return {"idle, full speed": label, "main thread busy": f"{busy / 10:.2%}"}


def measure(browser):
    slowed = [_playing(browser, scene) for scene in (*SCENES, PI, GAS)]
    return [*slowed, _playing(browser, PI, 1), _playing(browser, GAS, 1)]


def measure_idle(browser):
    idle = {
        "paused": "scene=cradle",
        "ball at rest": "height=0",
        "cradle at rest": "scene=cradle&lifted=0",
    }
    return [_idle(browser, *case) for case in idle.items()]
