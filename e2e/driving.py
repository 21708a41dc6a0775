"""Using the page as a person or a script does."""

import re

from web.tooling.toolchain import ROOT

# Makes the lab's line to Python a global, `client`. Earlier releases had it as `lab.internals`.
EXPOSE_CLIENT = """Object.defineProperty(window, 'client', {
  get: () => window[Symbol.for('contact-lab.client')] ?? lab.internals,
})"""
STEP_TICKS = "ticks => { for (let n = 0; n < ticks; n++) lab.send({type: 'step'}); }"
PIXEL = """([x, y]) => {
  const canvas = document.getElementById('canvas'), box = canvas.getBoundingClientRect();
  const column = (x - box.left) * canvas.width / box.width;
  const row = (y - box.top) * canvas.height / box.height;
  return [...canvas.getContext('2d').getImageData(column, row, 1, 1).data].slice(0, 3);
}"""
# The control that brings a part one step nearer to being seen, or null.
OPENER = """part => {
  const find = selector => part.getRootNode().querySelector(selector);
  if (part.closest('#menu[hidden]')) return find('#menu-button');
  if (part.closest('#instruments[hidden]')) return find('#measure');
  if (part.matches('[data-panel][hidden]')) return find('.more[aria-expanded=false]');
  let summary = null;
  for (let at = part; (at = at.parentElement?.closest('details:not([open])')); )
    summary = at.querySelector('summary');
  return summary;
}"""


def recipe(language, number=0):
    """A block of code from the page of the manual on embedding."""
    manual = (ROOT / "docs" / "embedding.md").read_text("utf-8")
    return re.findall(f"```{language}\n(.*?)```", manual, re.DOTALL)[number]


def state(page):
    return page.evaluate("lab.state()")


def values(page):
    return state(page)["values"]


def send(page, **command):
    return page.evaluate("command => lab.send(command)", command)


def step(page, ticks):
    page.evaluate(STEP_TICKS, ticks)


def until(page, condition):
    """Wait for a JavaScript condition. Playwright's own wait needs an `eval` that is forbidden."""
    page.evaluate(
        f"""async () => {{
          for (const end = Date.now() + 45000; !({condition}); ) {{
            if (Date.now() > end) throw new Error({condition!r} + ' never held');
            await new Promise(resume => setTimeout(resume, 20));
          }}
        }}"""
    )


def to_screen(page, x, y):
    point = page.evaluate("([x, y]) => lab.toScreen(x, y)", [x, y])
    return point["x"], point["y"]


def pixel(page, x, y):
    """The canvas's (red, green, blue) at a point given in metres."""
    return tuple(page.evaluate(PIXEL, to_screen(page, x, y)))


def mouse_drag(page, start, end, release=True):
    """From one point in client pixels to another."""
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=6)
    if release:
        page.mouse.up()


def touch_path(page, stages, finish="touchEnd"):
    """Real touches, which can scroll. Each stage has a point in client pixels for each finger.

    The page's context needs `has_touch=True`.
    """
    device = page.context.new_cdp_session(page)
    kinds = ["touchStart", *["touchMove"] * (len(stages) - 1), finish]
    for kind, points in zip(kinds, [*stages, []], strict=True):
        touches = [{"id": n, "x": x, "y": y} for n, (x, y) in enumerate(points)]
        device.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


def touch_drag(page, start, end, finish="touchEnd", steps=8):
    shares = [index / steps for index in range(steps + 1)]
    line = [[a + (b - a) * share for a, b in zip(start, end, strict=True)] for share in shares]
    touch_path(page, [[point] for point in line], finish)


def reveal(part):
    """Open the menu or the groups that hold a part, and give it back."""
    while opener := part.evaluate_handle(OPENER).as_element():
        opener.click()
    return part


def press(page, name):
    """A button, which may be a step away."""
    named = page.get_by_role("button", name=name, exact=True, include_hidden=True)
    reveal(named.first).click()


def choose_preset(page, title):
    reveal(page.get_by_role("radio", name=title, exact=True, include_hidden=True)).click()


def until_cards_are_drawn(page):
    """Each is asked for as the one before it comes, so nothing waits only when all have."""
    until(page, "document.querySelector('.presets canvas').width > 4 && !client.hasWaiting")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def open_panel(page, title):
    reveal(page.locator("[data-panel]").get_by_text(title, exact=True)).click()


def type_value(page, name, text):
    """Type into a parameter's box and press Enter, opening its group if need be."""
    field = reveal(page.locator(f".field[data-name={name}]"))
    if "named" in field.get_attribute("class").split():
        field.get_by_role("combobox").select_option(" ")
    box = field.get_by_role("textbox")
    box.fill(text)
    box.press("Enter")
    return field
