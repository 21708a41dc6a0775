"""The ball's strobe and its graph, against the closed form of a bouncing ball."""

import pytest

from tests.driving import Page

DROP, RADIUS, G = 2.0, 0.2, 9.81
FALL = (2 * DROP / G) ** 0.5


def points(page, role, kind="marks"):
    picture = page.channels["picture"]
    flat = next((s["points"] for s in picture if (s["kind"], s.get("role")) == (kind, role)), [])
    return list(zip(flat[::2], flat[1::2], strict=True))


def apex_heights(page):
    return [y for _, y in points(page, "apex")]


def labels(page):
    return {shape["text"] for shape in page.channels["picture"] if shape["kind"] == "text"}


def images(page):
    return [s for s in page.channels["picture"] if s["kind"] == "sphere" and s["opacity"] < 1]


def time_at(page, x):
    """Read off the axis, from its first two numbers."""
    texts = (s for s in page.channels["picture"] if s["kind"] == "text")
    first, second, *_ = (s for s in texts if s["text"].replace(".", "").isdigit())
    start, step = float(first["text"]), float(second["text"]) - float(first["text"])
    return start + step * (x - first["x"]) / (second["x"] - first["x"])


@pytest.mark.parametrize("x", [2, 0.2, 3.8])
def test_the_graph_has_each_apex_at_its_height_and_time_beside_the_ball(x):
    page = Page("ball", x=x)
    page.play(4)
    heights = [DROP * 0.65 ** (2 * n) for n in range(4)]
    assert apex_heights(page) == pytest.approx(heights, abs=1e-5)
    times = [time_at(page, across) / FALL for across, _ in points(page, "apex")[:3]]
    assert times == pytest.approx([0, 1.65, 1 + 2 * 0.65 + 0.65**2], abs=1e-3)
    left, _, right, _ = page.channels["view"]
    assert all(
        left < x - RADIUS < x + RADIUS < at < right for at, _ in points(page, "body", "line")
    )
    assert {"2.00 m", "0.85 m", "Time (s)"} <= labels(page)


def test_the_strobe_is_the_first_fall_at_equal_times_straight_down():
    page = Page("ball")
    page.play(2)
    assert {"0.36 m", "Strobe: every 0.1 s"} <= labels(page)
    scene = page.session.scene
    assert scene.trail_span(page.instant) == (0, 2)
    assert len(images(page)) == 7
    for n, (image, dot) in enumerate(zip(images(page), points(page, "strobe"), strict=True)):
        height = DROP - G * (0.1 * n) ** 2 / 2
        assert (image["x"], image["y"]) == pytest.approx((2, height + RADIUS), abs=1e-4)
        assert dot == pytest.approx(scene.trail_point(2, height, 0.1 * n, page.instant), abs=1e-4)


def test_the_steel_ball_s_first_bounces_are_in_view_when_it_rests():
    page = Page("ball", preset="steel")
    page.send("seek", time=12, ahead=True)
    assert page.readouts()["State"] == "resting"
    assert {"0.300 m", "0.270 m"} <= labels(page)


def test_it_stays_when_the_ball_rests_even_after_history_has_forgotten_the_drop():
    page = Page("ball")
    page.play(4)
    picture = page.channels["picture"]
    for time in 50, 99:
        page.send("seek", time=time, ahead=True)
    assert page.channels["timeline"]["start"] > 4
    page.send("seek", time=50)
    page.send("set", name="mass", value=2)
    assert page.channels["picture"] == picture


def test_going_back_shows_the_trace_of_that_time_and_an_edit_there_replaces_the_rest():
    page, fresh = Page("ball"), Page("ball")
    page.play(4)
    for each in page, fresh:
        each.send("seek", time=1.25, ahead=True)
    assert page.channels["picture"] == fresh.channels["picture"]
    page.send("set", name="restitution", value=0.9)
    page.send("play")
    page.play(1)
    expected = [DROP, DROP * 0.65**2, DROP * (0.65 * 0.9) ** 2]
    assert apex_heights(page) == pytest.approx(expected, abs=1e-5)


def test_a_drag_starts_a_new_trace_and_the_old_one_is_still_in_the_past():
    page = Page("ball")
    page.play(4)
    old = apex_heights(page)
    page.send("grab", handle="ball")
    page.send("drag", x=3, y=1.2)
    page.play(0.5)
    assert not points(page, "strobe")
    page.send("release")
    page.play(1)
    assert apex_heights(page) == pytest.approx([1, 0.65**2], abs=1e-5)
    page.send("seek", time=3.9)
    assert apex_heights(page) == old


def test_a_ball_that_is_only_held_and_dropped_starts_a_new_trace_too():
    page = Page("ball")
    page.play(0.4)
    page.send("grab", handle="ball")
    page.play(1)
    page.send("release")
    page.play(1)
    caught = DROP - G * 0.4**2 / 2
    assert apex_heights(page) == pytest.approx([caught, caught * 0.65**2], abs=1e-5)
    page.send("seek", time=0.2)
    assert apex_heights(page) == pytest.approx([DROP])


def test_an_endless_run_keeps_a_short_trace():
    page = Page("ball", restitution=1)
    page.send("seek", time=40, ahead=True)
    curve = points(page, "body", "line")
    assert len(curve) < 250
    assert time_at(page, curve[-1][0]) == pytest.approx(40, abs=0.01)
    assert apex_heights(page) == pytest.approx([DROP] * 24, abs=1e-5)


def test_a_lesson_leaves_the_heights_to_be_measured():
    page = Page("ball", question="How high?")
    page.play(2)
    assert apex_heights(page)
    assert not any(label.endswith(" m") for label in labels(page))
