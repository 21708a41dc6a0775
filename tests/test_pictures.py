import re
from itertools import accumulate
from xml.etree import ElementTree

import pytest

import physics
from physics.language import ENGLISH
from physics.pictures.cards import lay_out
from physics.pictures.looks import COLOURS
from physics.pictures.svg import draw
from physics.scenes import SCENES, scene_type, shapes
from tests.driving import Page

PRESETS = [(name, preset.id) for name in SCENES for preset in scene_type(name).presets]


def elements(svg, name):
    return ElementTree.fromstring(svg).findall(f".//{{*}}{name}")


def words(svg):
    return [text.text for text in elements(svg, "text")]


def level(ball):
    return float(re.findall(r"-?[\d.]+", ball.get("transform"))[1])


def ball_height(svg):
    """In metres, as measured with the picture's own rule."""
    ball = elements(svg, "use")[-1]
    (rule,) = (p for p in elements(svg, "path") if p.get("fill") == COLOURS["rule"].light)
    _, floor, _, _, _, three_metres, *_ = map(float, re.findall(r"-?[\d.]+", rule.get("d")))
    return 3 * (level(ball) - floor) / three_metres


@pytest.mark.parametrize(("scene", "preset"), PRESETS)
def test_every_preset_is_a_small_described_picture_that_needs_no_other_file(scene, preset):
    svg = physics.picture(scene, 0.1, preset=preset)
    assert len(svg) < 40_000
    assert elements(svg, "title")[0].text == f"{scene_type(scene).title}, t = 0.1 s"
    assert elements(svg, "desc")[0].text
    assert set(re.findall(r'(?:url\(|href=")([^)"]*)', svg)) == {
        f"#{each}" for each in re.findall(r' id="([^"]*)"', svg)
    }


@pytest.mark.parametrize("time", [0, 0.5, 0.6041])
def test_the_ball_is_where_free_fall_puts_it_even_between_ticks(time):
    svg = physics.picture("ball", time, y=2.5, gravity=8)
    assert ball_height(svg) == pytest.approx(2.5 - 4 * time**2, abs=2e-3)


def test_values_apply_on_top_of_a_preset():
    svg = physics.picture("ball", 1, preset="moon", y=2)
    assert ball_height(svg) == pytest.approx(2 - 1.62 / 2, abs=2e-3)


def test_a_picture_inside_a_clack_states_its_magnification():
    clack = physics.simulate("cradle", 0.5).events[0]
    assert any("magnified" in each for each in words(physics.picture("cradle", clack.time + 4e-5)))


def test_a_named_theme_is_fixed_and_without_one_the_reader_s_is_followed():
    light, dark = COLOURS["stage"]
    assert elements(physics.picture("ball", theme="dark"), "rect")[0].get("fill") == dark
    assert not elements(physics.picture("ball", theme="light"), "style")
    by_day, by_night = elements(physics.picture("ball"), "style")[0].text.split("scheme:dark")
    assert f"var(--contact-lab-stage,{light})" in by_day
    assert f"var(--contact-lab-stage,{dark})" in by_night


def test_two_pictures_in_one_page_share_no_id_or_class():
    def names(**values):
        return set(re.findall(r' (?:id|class)="([^"]*)"', physics.picture("cradle", **values)))

    assert names()
    assert not names() & names(lifted=2)


def test_the_energy_bars_lie_below_the_picture_in_the_charts_colours():
    svg = physics.picture("ball", 0.5, size=(424, 300), energy=True, theme="light", gravity=8)
    assert {"Potential 8.00 J", "Kinetic 8.00 J", "Dissipated 0.00 J", "Total 16.00 J"} <= set(
        words(svg)
    )
    band = elements(svg, "g")[-1]
    assert band.get("transform") == "translate(0 300)"
    gold, blue, red = (
        next(each for each in band if each.get("fill") == COLOURS[name].light)
        for name in ("gold", "blue", "red")
    )
    assert float(gold.get("width")) == pytest.approx(float(blue.get("width")), abs=0.5)
    assert float(blue.get("width")) > 150
    assert float(red.get("width")) == 0


def test_words_that_have_no_room_are_left_out_and_the_scale_stays_in_the_picture():
    large, small = (physics.picture("ball", 3, size=(736, high)) for high in (400, 130))
    assert {"Strobe: every 0.1 s", "PE = 0"} <= set(words(large)) - set(words(small))
    (second,) = (text for text in elements(small, "text") if text.text == "1")
    assert float(second.get("y")) < 129


def test_cards_in_a_corner_stay_on_the_canvas_and_clear_of_each_other():
    card = shapes.Card("tool", 3.9, 2.9, "Apex 1", "", [("Height", "1.045 m")], "above")
    parts = lay_out([card, card], shapes.Box(0, 0, 4, 3), (400, 300), ENGLISH)
    one, other = (each["box"] for each in parts if each["kind"] == "panel")
    assert all(box.right <= 10 and box.top <= 10 for box in (one, other))
    assert other.top <= one.bottom or other.right <= one.left
    assert [each["text"] for each in parts if "text" in each] == ["Apex 1", "Height", "1.045 m"] * 2


def test_a_card_keeps_out_from_under_the_scene_s_buttons():
    card = shapes.Card("tool", 7, 3, "Apex 1 (Ball 5)", "", [("Height", "0.02 m")] * 6, "above")
    parts = lay_out([card], shapes.Box(0, 0, 8.7, 5.6), (870, 560), ENGLISH)
    [box] = (each["box"] for each in parts if each["kind"] == "panel")
    assert 700 + box.right <= 870 - 130  # the buttons' left edge, at 1280 × 720


def test_a_long_note_is_wrapped_to_a_narrow_picture():
    page = Page("ball")
    page.send("ghost", keep=True)
    page.send("set", values={"gravity": 2, "restitution": 0.9, "mass": 3})
    note, lines = f"Ghost: {page.channels['ghost']}", words(page.send("picture", size=[200, 300]))
    assert note not in lines
    assert note in " ".join(lines)


def test_text_stays_text():
    page, text = Page(), '</text><script>a & "b"</script>'
    svg = draw(page.session.scene, page.instant, [shapes.text("label", 1, 1, f"{text}\0\x1b")])
    assert f"{text}\ufffd\ufffd" in words(svg)


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"time": -1}, "time must be"),
        ({"theme": "blue"}, "theme must be"),
        ({"size": 300}, "size must be"),
        ({"size": (300, 0)}, "size must be"),
        ({"charts": "z"}, "charts must be from y, vy, energy, energy_position"),
        ({"until": "rest", "restitution": 1}, "no such event"),
        ({"ghost_mass": 0}, "for the ghost, mass must be"),
        ({"preset": "sun"}, "preset must be"),
        ({"restitution": 2}, "restitution must be"),
    ],
)
def test_bad_input_is_named(values, cause):
    with pytest.raises(physics.InputError, match=cause):
        physics.picture("ball", **values)


def test_the_page_gives_the_instant_drawn_with_its_ghost():
    page = Page("ball", y=2.5, gravity=8)
    page.play(0.5)
    assert page.send("picture") == physics.picture("ball", 0.5, y=2.5, gravity=8)
    page.send("ghost", keep=True)
    page.send("set", name="gravity", value=2)
    page.play(0.25)
    svg = page.send("picture", theme="light", size=[800, 500])
    (ghost,) = (group for group in elements(svg, "g") if group.get("opacity"))
    assert level(ghost[0]) > level(elements(svg, "use")[-1])
    assert {"t = 0.25 s", f"Ghost: {page.channels['ghost']}"} <= set(words(svg))


def test_every_public_name_can_be_imported_without_the_extras():
    names = {}
    exec("from physics import *", names)
    assert {"picture", "show"} <= names.keys()


def plotted(svg, pen="blue", chart=-1, ghost=False):
    """A curve's points in the axes' units, as read off the chart's own grid and its numbers."""
    band = [each for each in ElementTree.fromstring(svg) if each.tag.endswith("}g")][chart]
    paths, texts = (band.findall(f".//{{*}}{name}") for name in ("path", "text"))

    def numbers(path):
        return [float(each) for each in re.findall(r"-?[\d.]+", path.get("d"))]

    def ticks(anchor):
        muted = (t for t in texts if t.get("fill") == COLOURS["muted"].light)
        return [float(t.text.replace("−", "-")) for t in muted if t.get("text-anchor") == anchor]

    def scale(places, values):
        slope = (values[-1] - values[0]) / (places[-1] - places[0])
        return lambda place: values[0] + slope * (place - places[0])

    grid = numbers(next(p for p in paths if p.get("stroke") == COLOURS["grid"].light))
    across, up = ticks("middle"), ticks("end")
    to_x, to_y = scale(grid[::4][: len(across)], across), scale(grid[1::4][len(across) :], up)
    lines = [p for p in paths if p.get("stroke") == COLOURS[pen].light]
    steps = numbers([p for p in lines if bool(p.get("opacity")) == ghost][-1])
    places = zip(accumulate(steps[::2]), accumulate(steps[1::2]), strict=True)
    return [(to_x(x), to_y(y)) for x, y in places]


def test_a_chart_at_the_release_shows_the_run_to_come_on_labelled_axes():
    svg = physics.picture("ball", height=2, gravity=1, restitution=0.5, charts="y")
    assert {"Time (s)", "Height (m)"} <= set(words(svg))
    points = plotted(svg)
    assert (points[0][0], points[-1][0]) == pytest.approx((0, 5), abs=0.01)
    for time, height in points:
        exact = 2 - time**2 / 2 if time < 2 else max(0.5 - (time - 3) ** 2 / 2, 0)
        assert time > 4 or height == pytest.approx(exact, abs=0.01)


def test_until_pictures_the_event_and_ends_the_charts_there():
    values = {"height": 2, "gravity": 1, "mass": 3}
    svg = physics.picture("ball", **values, until="impact", ghost_mass=1, charts="energy_position")
    assert {"t = 2 s", "Ghost: mass 1 kg", "Energy (J)", "Kinetic", "Total"} <= set(words(svg))
    for mass, points in (3, plotted(svg, "gold")), (1, plotted(svg, "gold", ghost=True)):
        assert points[-1][0] == pytest.approx(0, abs=0.01)
        assert [joules for _, joules in points] == pytest.approx(
            [mass * height for height, _ in points], abs=0.02
        )


def test_a_phase_plot_has_the_columns_that_are_named():
    svg = physics.picture("ball", height=2, gravity=1, until=1.5, charts=["phase:vy:height"])
    for velocity, height in plotted(svg):
        assert height == pytest.approx(2 - velocity**2 / 2, abs=0.01)


@pytest.mark.parametrize("scene", SCENES)
def test_every_scene_draws_all_that_its_charts_panel_offers(scene):
    page = Page(scene)
    names = [
        "phase",
        "bars",
        "figures",
        *(c.id for c in page.session.scene.time_charts()),
    ]
    svg = physics.picture(scene, charts=names)
    assert {"Energy against position", "Phase plot", "Energy (J)", "Time (s)"} <= set(words(svg))
    printed = page.send("chart_pictures", charts=names)
    assert words(svg)[len(words(physics.picture(scene, size=(720, 400)))) :] == [
        word for chart in printed for word in words(chart)
    ]
    assert page.simulation.latest.tick == 0


def test_a_chart_does_not_answer_a_lesson_s_question_in_advance():
    assert len(plotted(physics.picture("ball", question="How high?", charts="y"))) <= 2


def test_with_a_hidden_value_only_measurements_can_be_charted():
    lesson = {"gravity": 7.3, "hide": "gravity"}
    assert not [
        each for each in words(physics.picture("ball", **lesson, charts="y,bars")) if "J" in each
    ]
    with pytest.raises(physics.InputError, match="charts must be from"):
        physics.picture("ball", **lesson, charts="energy_position")


@pytest.mark.parametrize(("time", "span"), [(20, (0, 5)), (100, (10, 100))])
def test_a_chart_leaves_out_a_long_rest_unless_it_has_nothing_else(time, span):
    points = plotted(physics.picture("ball", time, charts="y"))
    assert (points[0][0], points[-1][0]) == pytest.approx(span, abs=0.05)
