"""What a lab book of 2,000 trials costs the page: in saving, in recording and in a reload."""

from statistics import median

from e2e.benchmarks.frames import SCREEN, opened
from e2e.driving import open_panel, until
from physics.book.book import LabBook
from physics.book.files import write_book
from physics.book.trials import TRIAL
from physics.lab.tools.trials.table import stored_trial
from physics.lab.tools.trials.tool import MOST_TRIALS
from physics.models.base import finish
from physics.scenes import scene_type
from physics.setups.setup import Setup

RECORDS = 20  # the last trials of the table, which are recorded one by one
SWEEP = 50

# Frames are timed up to the end of their layout. Saves are tasks of their own, between frames.
WATCH = """
window.spans = {frames: [], saves: []};
for (const name of ['requestAnimationFrame', 'setTimeout']) {
  const schedule = window[name];
  window[name] = (task, ...rest) => schedule((...given) => {
    const [start, writes] = [performance.now(), window.writes];
    task(...given);
    const saved = window.writes !== writes, drew = name === 'requestAnimationFrame';
    if (drew) document.body.offsetHeight;
    if (saved || drew) spans[saved ? 'saves' : 'frames'].push(performance.now() - start);
  }, ...rest);
}
window.writes = 0;
const {setItem} = Storage.prototype;
Storage.prototype.setItem = function (key, text) {
  if (key.includes(':trial:')) window.writes++;
  setItem.call(this, key, text);
};
"""
TAKE = "() => ({frames: spans.frames.splice(0), saves: spans.saves.splice(0)})"
OPEN_FILE = "text => client.ask({type: 'book.open_file', bytes: new TextEncoder().encode(text)})"


def book_file(count):
    """Sweeps of the ball's height, each at another restitution."""
    book, results = LabBook(), scene_type("ball").results
    for number in range(count):
        sweep, step = divmod(number, SWEEP)
        values = {"height": 0.05 * (step + 1), "restitution": 0.2 + 0.01 * sweep}
        setup = Setup.from_values("ball", values)
        book.add(TRIAL, "ball:", stored_trial(setup, "", finish(results.find(setup.model()))))
    return write_book(book)


def until_table_has(page, count):
    until(page, f"client.channels.trials?.ids.length === {count}")


def measure(browser):
    held = MOST_TRIALS - RECORDS
    with browser.new_context(viewport=SCREEN) as context:
        context.add_init_script(WATCH)
        page, _ = opened(context, "student=Benchmark&paused=1")
        page.reload()
        without = page.evaluate("lab.ready.then(() => performance.now())")
        page.evaluate(OPEN_FILE, book_file(held))
        open_panel(page, "Trials")
        until_table_has(page, held)
        page.get_by_label("Fit").select_option("power")
        until(page, "client.channels.trials.graph.equation")

        page.evaluate(TAKE)
        for count in range(held + 1, MOST_TRIALS + 1):
            page.evaluate("client.post({type: 'trials.record'})")
            until_table_has(page, count)
            page.wait_for_timeout(300)  # for the save
        recording = page.evaluate(TAKE)

        page.reload()
        ready = page.evaluate("lab.ready.then(() => performance.now())")
        page.evaluate("client.loadTools().then(() => client.ask({type: 'trials.cancel'}))")
        page.evaluate(TAKE)
        start = page.evaluate("performance.now()")
        open_panel(page, "Trials")
        until_table_has(page, MOST_TRIALS)
        shown = page.evaluate("performance.now()") - start
        opening = page.evaluate(TAKE)
    return {
        "saving a trial, median (ms)": median(recording["saves"]),
        "saving a trial, longest (ms)": max(recording["saves"]),
        "frame while recording, median (ms)": median(recording["frames"]),
        "frame while recording, longest (ms)": max(recording["frames"]),
        "reload with an empty book (s)": without / 1000,
        f"reload with {MOST_TRIALS} trials (s)": ready / 1000,
        "opening the table (s)": shown / 1000,
        "frame while opening it, longest (ms)": max(opening["frames"]),
    }
