"""Carts and their arrows, by mouse, touch and keys."""

import pytest
from playwright.sync_api import expect

from e2e.driving import mouse_drag, press, state, touch_drag, until

# With walls, the picture's plane is the model's.
PLACE = """([id, right]) => {
  const [, , x, y] = client.channels.handles.find(([each]) => each === id);
  const point = lab.toScreen(x + right, y);
  return [point.x, point.y];
}"""


@pytest.mark.parametrize(("drag", "width"), [(mouse_drag, 1366), (touch_drag, 360)])
def test_a_cart_is_placed_thrown_and_stepped_to_its_collision(open_lab, drag, width):
    page = open_lab(
        "scene=collisions&paused=1",
        viewport={"width": width, "height": 768},
        has_touch=drag is touch_drag,
    )
    for handle, right in ("body2", 0.4), ("velocity2", -0.225):
        drag(page, *(page.evaluate(PLACE, [handle, by]) for by in (0, right)))
        until(page, "!client.channels.status.held")
    params = state(page)["params"]
    assert params["x"] == pytest.approx([0.4, 1.5], abs=0.011)
    assert params["vx"] == pytest.approx([0.5, -0.5], abs=0.021)

    page.locator("#canvas").focus()
    for key in "Space", "ArrowLeft", "Space":
        page.keyboard.press(key)
    until(page, "lab.state().params.vx[1] < -0.55")
    press(page, "Next impact")
    expect(page.locator("#headline dd").last).to_have_text("1")
    press(page, "Add a cart")
    until(page, "lab.state().params.balls === 3")
