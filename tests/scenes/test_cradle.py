import csv
import math
from collections import deque
from itertools import pairwise

import pytest

from physics.models.base import finish
from physics.models.cradle import laws
from physics.scenes.cradle import CradleScene, checks
from physics.scenes.cradle.checks import CHECKS
from physics.scenes.cradle.momentum import momenta, momentum_table
from physics.scenes.cradle.options import CAMERAS
from physics.setups.setup import Setup
from physics.simulation.stepping import release
from tests.driving import Page

ONSET = 0.1977752  # s, of the default's first impact


def shapes(page, kind, role=None, layer="picture"):
    drawn = page.channels[layer]
    return [s for s in drawn if s["kind"] == kind and role in (None, s.get("role"))]


def lift(page, ball, degrees):
    scene, angle = page.session.scene, math.radians(degrees)
    x = scene.model.row.pivots[ball - 1] + 0.15 * math.sin(angle)
    x, y = scene.project(x, 0.15 * (1 - math.cos(angle)))
    page.send("grab", handle=f"ball{ball}")
    page.send("drag", x=x, y=y)


def degrees(page):
    return [math.degrees(angle) for angle in page.values()["angle"]]


@pytest.mark.parametrize("view", [{"view": "side"}, {}, {"turn_deg": 90}, {"turn_deg": -150}])
@pytest.mark.parametrize(
    ("ball", "angle", "expected"),
    [(2, -40, [-40, -40, 0, 0, 0]), (3, 25, [0, 0, 25, 25, 25]), (1, 10, [10] * 5)],
)
def test_a_dragged_ball_lifts_those_that_it_pushes(view, ball, angle, expected):
    page = Page("cradle", **view)
    page.play(0.3)
    lift(page, ball, angle)
    page.play(0.1)
    assert degrees(page) == pytest.approx(expected, abs=0.01)
    assert page.values()["speed"] == [0] * 5


def test_a_lift_stops_at_the_highest_angle():
    page = Page("cradle", view="side")
    lift(page, 5, 120)
    assert degrees(page)[-1] == pytest.approx(80)


def test_a_link_repeats_a_release_by_hand():
    page = Page("cradle")
    lift(page, 4, 41.37)
    page.send("release")
    again = Page("cradle", **page.send("link")["values"])
    for each in (page, again):
        each.play(1)
    assert again.values()["angle"] == page.values()["angle"]
    assert page.values()["energy_error"] == pytest.approx(0, abs=1e-7)


@pytest.mark.parametrize(("turn", "order"), [(40, 1), (-40, -1), (140, -1)])
def test_nearer_balls_are_larger_and_drawn_later(turn, order):
    page = Page("cradle", lifted=0, turn_deg=turn)
    balls = shapes(page, "sphere")
    assert [ball["r"] for ball in balls] == sorted({ball["r"] for ball in balls})
    assert [ball["x"] for ball in balls] == sorted(ball["x"] for ball in balls)[::order]


def test_the_side_view_is_to_scale():
    balls = shapes(Page("cradle", view="side"), "sphere")
    assert [balls[0][key] for key in "xyr"] == pytest.approx([-0.1258, 0.0201, 0.0127], abs=1e-4)


@pytest.mark.parametrize("values", [{}, {"view": "side"}, {"balls": 30}, {"length": 1}])
def test_the_highest_lift_is_in_view(values):
    page = Page("cradle", angle_deg=80, lifted_right=1, **values)
    left, bottom, right, top = page.channels["view"]
    for ball in shapes(page, "sphere"):
        assert left + ball["r"] < ball["x"] < right - ball["r"]
        assert bottom + ball["r"] < ball["y"] < top - ball["r"]


def test_layers_and_quality_change_only_the_picture():
    plain = Page("cradle", quality="low", show_frame=0, show_strings=0, show_momentum=0)
    full = Page("cradle", show_velocity=1, show_labels=1, show_momentum=0)
    for page in (plain, full):
        page.play(0.3)
    assert {shape["kind"] for shape in plain.channels["picture"]} == {"sphere"}
    assert {each["role"] for each in plain.channels["scenery"]} == {"wall", "zero"}
    assert plain.channels["foreground"] == []
    assert [len(shapes(full, kind)) for kind in ("shadow", "text")] == [5, 5]
    assert [len(s["points"]) for s in shapes(full, "line", "string")] == [6] * 5
    assert shapes(full, "arrow")
    assert plain.values() == full.values()


def test_the_camera_keeps_within_its_limits_and_cycles_through_its_presets():
    page = Page("cradle")
    page.send("orbit", right=7.3, up=-9, zoom=1000)
    options = page.session.scene.options
    assert (options.tilt_deg, options.zoom) == (80, 200)
    for camera in CAMERAS.values():
        page.send("act", action="camera")
        options = page.session.scene.options
        assert (options.turn_deg, options.tilt_deg, options.zoom) == camera


def test_a_replay_shows_the_pulse_cross_the_row_and_changes_nothing():
    page = Page("cradle", view="side", show_momentum=0)
    page.play(0.5)
    page.send("pause")
    before, wide = page.values(), page.channels["view"]
    page.send("act", action="replay")
    assert page.channels["view"][2] < wide[2] / 2
    strongest = []
    while page.channels["status"]["playing"]:
        assert page.channels["caption"] == "Overlap magnified 200 times"
        strongest += [label["x"] for label in shapes(page, "text")]
        page.play(0.05)
    assert len(strongest) > 30
    assert [round(x / 0.0254 + 1.5) for x in strongest] == sorted(
        round(x / 0.0254 + 1.5) for x in strongest
    )
    assert (strongest[0], strongest[-1]) == pytest.approx((-0.0381, 0.0381), abs=0.003)
    page.send("end_replay")
    assert (page.values(), page.channels["view"], page.channels["caption"]) == (before, wide, "")


def replay(page, action):
    """When the impact that is replayed began, as the clock shows it."""
    page.send("act", action=action)
    assert page.channels["status"]["replaying"]
    return page.session.player.time


def test_the_first_and_the_latest_impact_are_replayed_with_their_own_figures():
    page, early = Page("cradle"), Page("cradle")
    for each, seconds in ((page, 1.5), (early, 0.3)):
        each.send("watch", on=True)
        each.play(seconds)
        each.send("pause")
    before, latest = page.values(), page.channels["figures"]
    assert latest != early.channels["figures"]
    for action, start, figures in (
        ("replay_first", ONSET, early.channels["figures"]),
        ("replay", page.simulation.state.impact.start, latest),
    ):
        assert replay(page, action) == pytest.approx(start, abs=5e-4)
        page.play(0.5)
        assert page.channels["figures"] == [
            figure | {"title": figure["title"].replace("latest", "replayed")} for figure in figures
        ]
    page.send("end_replay")
    assert (page.values(), page.channels["figures"]) == (before, latest)


def test_the_first_impact_is_counted_from_a_release_by_hand_and_run_again_after_an_edit():
    page = Page("cradle")
    page.play(0.25)
    lift(page, 1, -1)
    page.send("release")
    page.play(1)
    assert replay(page, "replay_first") == pytest.approx(0.25 + 0.194, abs=1e-3)
    page.send("end_replay")
    page.send("set", name="drag", value=0.1)
    assert replay(page, "replay_first") == pytest.approx(0.194, abs=2e-3)
    assert page.channels["caption"].startswith("Overlap magnified")


@pytest.mark.parametrize("values", [{}, {"gap": 0.005}])
def test_a_first_impact_that_history_has_lost_is_run_again(values):
    page = Page("cradle", **values)
    page.play(0.35)
    first, simulation = page.simulation.state.impact, page.simulation
    simulation.history = deque(simulation.history, maxlen=60)
    page.play(1)
    assert replay(page, "replay_first") < first.start
    assert simulation.history[0].tick == 0
    assert page.session.player.replay.end > first.end
    readouts = {cells[0]: cells[1] for cells in page.channels["readouts"]}
    assert readouts["Whole impact"] == 1e6 * (first.end - first.start)


def test_a_single_contact_is_replayed_for_four_seconds():
    page = Page("cradle", balls=2, material="rubber")
    page.play(0.3)
    shown = page.session.scene.act("replay", page.simulation.state)
    assert (shown.end - shown.start) / shown.scale == pytest.approx(4)


def test_the_cameras_are_named_and_the_close_up_comes_last():
    page, captions = Page("cradle"), []
    for _ in CAMERAS:
        page.send("act", action="camera")
        captions.append(page.channels["caption"])
    assert captions[0] == "Camera 2 of 5: Above"
    assert captions[-2:] == ["Camera 5 of 5: Close-up", ""]


def test_a_picture_is_drawn_once_and_in_short_numbers():
    page = Page("cradle", show_momentum=0)
    page.play(0.3)
    scene = page.session.scene
    picture = scene.picture(page.instant)
    assert scene.picture(page.instant) is picture
    numbers = [value for shape in picture for value in shape.values() if isinstance(value, float)]
    assert numbers == [round(number, 6) for number in numbers]
    page.session.edit({"turn_deg": 50})
    assert scene.picture(page.instant) != picture


def test_the_constants_of_a_named_material_are_shown():
    def makeup(page):
        return [cells[1] for cells in page.channels["readouts"][-4:]]

    assert makeup(Page("cradle")) == ["67.35 g", "200 GPa", "0.3", "7850 kg/m³"]
    mixed = Page("cradle", balls=2, material=["steel", "rubber"])
    assert "Mass" not in mixed.readouts()
    assert mixed.session.scene.figures(mixed.instant)[-1].rows[0][3] == "200"
    table = mixed.session.scene.figures(mixed.instant)[-1]
    assert table.rows[1] == ("2", "Rubber", "9.438", "0.05", "0.48", "1100")


def watched(seconds, **values):
    page = Page("cradle", **values)
    page.send("watch", on=True)
    page.play(seconds)
    page.send("pause")
    return page


def seek(page, time):
    page.send("seek", time=time)
    while page.channels["status"]["activity"] == "running":  # the tick may take several frames
        page.frame(0)


def test_the_page_counts_balls_from_1_and_messages_from_0():
    page = Page("cradle")
    page.play(0.25)
    page.send("watch", on=True)
    assert page.channels["scene"]["eventHeadings"][:2] == ["Balls", "Contact time (s)"]
    names = ["1–2", "2–3", "3–4", "4–5"]
    assert [event["cells"][0] for event in page.channels["history"]["events"]] == names
    assert [series["label"] for series in page.channels["figures"][0]["series"]] == names
    assert page.readouts()["Balls in that contact"] == "1–2"
    table = csv.DictReader(page.send("csv", table="events", decimalComma=False).splitlines())
    assert [(row["pair"], row["balls"]) for row in table] == list(zip("0123", names, strict=True))
    assert [each["event"]["pair"] for each in page.channels["happened"]] == [0, 1, 2, 3]


def test_ball_5_leaves_the_third_clack_and_one_contact_is_told_from_the_whole():
    page = watched(1.2)
    after = [float(cells[2].replace("−", "-")) for cells in page.channels["figures"][1]["rows"]]
    assert after[5] > 4 * max(map(abs, after[1:5]))
    readouts = page.readouts()
    assert readouts["Contact time"] == pytest.approx(89, abs=1)
    assert readouts["Whole impact"] == pytest.approx(3100, abs=100)
    assert readouts["Contacts in the impact"] == 4


@pytest.mark.parametrize(
    "values", [{}, {"material": ["steel", "steel", "rubber", "steel", "steel"]}]
)
def test_each_row_of_the_event_table_shows_its_contact_and_its_impact(values):
    page = watched(2, **values)
    impacts = {
        m.state.impact.contacts[0]: m.state.impact
        for m in page.simulation.history
        if m.state.impact
    }
    events = page.simulation.events()
    assert len(events) > 30
    for event in events:
        seek(page, event.time)
        readouts = page.readouts()
        assert readouts["Balls in that contact"] == f"{event.pair + 1}–{event.pair + 2}"
        assert readouts["Peak force"] == event.peak_force
        assert readouts["Contact time"] == 1e6 * event.duration
        impact = [impact for impact in impacts.values() if impact.start <= event.time + 1e-7][-1]
        lasts = impact.end - impact.start if event in impact.contacts else event.duration
        assert readouts["Whole impact"] == 1e6 * lasts


def test_a_touch_is_no_clack_and_has_its_own_numbers():
    page = Page("cradle")
    page.play(0.7)
    page.send("pause")
    page.send("watch", on=True)
    rows = page.channels["history"]["events"]
    assert [row["kind"] for row in rows[:5]] == ["Clack"] * 4 + ["Touch"]
    touch = page.simulation.events()[4]
    seek(page, touch.time)
    speeds, readouts = page.values()["speed"], page.readouts()
    closing = speeds[touch.pair] - speeds[touch.pair + 1]
    assert readouts["Speed of impact"] == pytest.approx(closing, rel=1e-3)
    assert closing < 0.1
    assert (readouts["Whole impact"], readouts["Contacts in the impact"]) == (
        1e6 * touch.duration,
        1,
    )


def test_inside_a_pulse_the_readouts_are_of_the_contact_that_is_strongest_now():
    page = watched(0.25)
    for pair, contact in enumerate(page.simulation.events()):
        seek(page, page.simulation.events()[0].time + (50e-6, 95e-6, 140e-6, 180e-6)[pair])
        assert page.readouts()["Balls in that contact"] == f"{pair + 1}–{pair + 2}"
        assert page.readouts()["Peak force"] == contact.peak_force


def test_no_impact_is_shown_before_it_begins():
    page = watched(0.7)
    seek(page, ONSET - 2e-6)
    assert page.readouts()["Peak force"] == page.readouts()["Whole impact"] == "–"
    assert page.channels["figures"][0]["x"] == []


def test_replay_first_is_of_the_gap_that_was_chosen_since():
    page = watched(0.5)
    replay(page, "replay_first")
    page.send("set", name="gap", value=0.0001)
    replay(page, "replay_first")
    assert page.readouts()["Contacts in the impact"] == 4
    assert page.readouts()["Whole impact"] == pytest.approx(723, abs=0.5)


def test_the_force_plot_shows_the_ghost_s_impact_under_its_label():
    def peaks(page, style):
        plot = page.channels["figures"][0]
        return [max(series["y"]) for series in plot["series"] if series["style"] == style]

    page = watched(0)
    page.send("ghost", keep=True)
    page.send("set", name="angle_deg", value=15)  # so that it strikes before the ghost does
    page.send("play")
    page.play(0.3)
    expected = pytest.approx(peaks(watched(0.3), "line"), rel=2e-3)
    assert peaks(page, "ghost") == expected
    assert max(peaks(page, "line")) < 400
    plot = page.channels["figures"][0]
    assert page.channels["ghost"] in plot["title"]
    assert plot["series"][0]["label"] == "1–2, ghost"
    for action in ("replay", "replay_first"):
        replay(page, action)
        for _ in range(100):  # the ghost's tick may take several frames
            if not page.channels["ghostPicture"]:
                page.frame(0)
        assert peaks(page, "ghost") == expected
    page.send("ghost", keep=False)
    assert peaks(page, "ghost") == []


def test_the_overlap_is_drawn_at_the_stated_magnification():
    page = Page("cradle", view="side")
    page.play(0.5)
    page.send("pause")
    seek(page, ONSET + 45e-6)
    first, second, *_ = shapes(page, "sphere")
    angles = page.values()["angle"]
    overlap = 0.15 * (angles[0] - angles[1])
    assert overlap > 1e-5
    assert 0.0254 - (second["x"] - first["x"]) == pytest.approx(200 * overlap, rel=1e-3)
    assert page.session.scene.actions(
        page.session.player.state_at(page.session.player.offset, math.inf)
    )[1].enabled


def test_the_figures_give_the_forces_and_the_momentum():
    page = Page("cradle", restitution=1, drag=0)
    page.play(0.3)
    scene, state = page.session.scene, page.simulation.state
    plot, table = scene.figures(page.instant)
    assert scene.figures(page.instant)[0] is plot
    for series, contact in zip(plot.series, state.impact.contacts, strict=True):
        assert max(series.y) == pytest.approx(contact.peak_force, rel=2e-3)
        area = sum(f * (b - a) for f, a, b in zip(series.y, plot.x, plot.x[1:], strict=False))
        assert area * 1e-6 == pytest.approx(contact.impulse, rel=1e-3)
    p, mass = scene.model.params, scene.model.row.masses[0]
    arriving = mass * math.sqrt(
        2 * p.gravity * p.length * (1 - math.cos(math.radians(p.angle_deg)))
    )
    name, before, after, _ = table.rows[0]
    assert (name, after) == ("Total", before)
    assert float(before) == pytest.approx(1e3 * arriving, rel=5e-3)  # less a little for the air
    assert [cells[1] for cells in table.rows[1:]] == [before, *["0.00"] * 4]
    assert [cells[3] for cells in table.rows] == [
        *("100.0%", "−7.1%", "−3.0%", "−1.4%", "12.7%", "98.9%")
    ]


def test_momentum_that_cancels_is_still_shared_out():
    page = Page("cradle", lifted_right=1)
    page.play(0.3)
    _, table = page.session.scene.figures(page.instant)
    total, (_, arriving, _, left), *_, (_, opposed, leaving, right) = table.rows
    assert (opposed, left) == (f"−{arriving}", f"−{right}")
    assert float(right.removesuffix("%")) == pytest.approx(
        50 * float(leaving) / float(arriving), abs=0.1
    )
    assert total == ("Total", "0.00", "0.00", "0.0%")


def test_the_true_restitution_is_shown_where_it_is_not_the_one_that_was_set():
    label = "True restitution at 0.5 m/s"
    plain = Page("cradle", restitution=0.5, exact_restitution=0)
    assert plain.readouts()[label] == pytest.approx(0.6630, abs=5e-5)
    assert label not in Page("cradle", restitution=0.5).readouts()


@pytest.mark.parametrize("values", [{"strike_speed": 5}, {"preset": "tapered", "angle_deg": 60}])
def test_the_scene_stops_when_a_ball_rises_to_its_pivots_and_says_why(values):
    page = Page("cradle", **values)
    page.play(0.5)
    assert "the model ends here" in page.channels["caption"]
    assert max(degrees(page)) == pytest.approx(90)
    page.send("set", name="length", value=0.2)
    page.play(0.2)
    assert max(degrees(page)) == pytest.approx(90)
    lift(page, 1, -10)
    page.send("release")
    page.play(0.1)
    assert (page.values()["lost"], page.channels["caption"]) == (0, "")


@pytest.mark.parametrize(
    ("balls", "headings"), [(2, "1 2 Total"), (12, "1 2 3 4–9 10 11 12 Total")]
)
def test_the_picture_has_each_ball_s_momentum_before_and_after_and_holds_it(balls, headings):
    page = Page("cradle", balls=balls, strike_speed=0.5, restitution=1, gap=0.0001, drag=0)
    page.play(0.05)
    words = [shape["text"] for shape in shapes(page, "text", layer="foreground")]
    still = ["0.0"] * (len(headings.split()) - 2)
    moving = "33.7"  # g m/s: 67.35 g at 0.5 m/s
    assert words[1:] == [
        *("Ball", *headings.split()),
        *("Before", moving, *still, moving),
        *("After", *still, moving, moving),
    ]
    page.play(0.2)
    assert [shape["text"] for shape in shapes(page, "text", layer="foreground")] == words


@pytest.mark.parametrize(
    ("preset", "label"),
    [("soft-ball", "ball 3 rubber"), ("heavy-striker", "angle 20 °, ball 1 radius 0.02 m")],
)
def test_a_ghost_s_label_names_the_ball_that_differs(preset, label):
    page = Page("cradle", preset=preset)
    page.send("ghost", keep=True)
    page.send("preset", preset="one")
    assert page.channels["ghost"] == label


def preset(name):
    page = Page("cradle")
    page.send("preset", preset=name)
    page.send("watch", on=True)
    return page


def test_two_balls_meet_at_the_speed_that_was_set_and_keep_the_restitution_s_share():
    page = Page("cradle", preset="two-balls", restitution=0.3)
    page.play(0.05)
    assert page.readouts()["Speed of impact"] == pytest.approx(0.5, abs=1e-6)
    left, right = page.simulation.state.impact.after
    assert 0.15 * (right - left) / 0.5 == pytest.approx(0.3, abs=1e-4)


def test_the_last_of_the_tapered_chain_leaves_at_over_twice_the_speed():
    page = preset("tapered")
    page.play(0.25)
    impact, masses = page.simulation.state.impact, page.simulation.model.row.masses
    assert [b / a for a, b in pairwise(masses)] == pytest.approx([0.5] * 4, abs=0.01)
    assert impact.after[-1] > 2 * impact.before[0]
    fall = 2 * math.sqrt(9.81 * 0.15) * math.sin(math.radians(10))
    assert page.readouts()["Speed of impact"] == pytest.approx(fall, rel=3e-3)  # less the drag


def test_a_release_by_hand_takes_the_place_of_a_strike():
    page = preset("two-balls")
    assert "angle_deg" not in page.channels["settings"]["values"]
    lift(page, 2, 20)
    page.send("release")
    assert page.state()["params"]["strike_speed"] is None
    assert page.channels["settings"]["values"]["angle_deg"] == pytest.approx(20)


@pytest.mark.parametrize(
    ("values", "enabled"),
    [
        ({"gravity": 0}, False),
        ({"gravity": 1e-6}, False),
        ({"gravity": 0.01}, True),
        ({"gravity": 0, "strike_speed": 1, "show_velocity": 1}, True),
        ({"strike_speed": 0}, False),
    ],
)
def test_replay_first_works_whenever_it_is_offered(values, enabled):
    page = Page("cradle", **values)
    assert page.channels["actions"][0][3] is enabled
    if enabled:
        replay(page, "replay_first")
        assert page.readouts()["Contacts in the impact"] == 4


def test_a_replay_s_numbers_stay_until_it_is_left():
    page = watched(1.2)
    latest = page.readouts()
    replay(page, "replay_first")
    page.play(12, rate=10)
    assert page.channels["status"]["replaying"]
    assert page.readouts()["Peak force"] == pytest.approx(882.0, abs=0.1)
    assert "replayed" in page.channels["figures"][0]["title"]
    page.send("end_replay")
    assert page.readouts() == latest


def test_the_pulse_is_exported_as_it_is_plotted():
    page = watched(0.25, drag=0)
    page.send("ghost", keep=True)
    page.send("set", name="restitution", value=1)
    page.send("play")
    page.play(0.25)
    text = page.send("plot_csv", plot="force", decimalComma=True)
    header, *rows = csv.reader(text.splitlines(), delimiter=";")
    assert header[:3] == ["Time (µs)", "Force 1–2 (N)", "Force 2–3 (N)"]
    assert header[5:6] == [f"Force 1–2, ghost: {page.channels['ghost']} (N)"]
    times, *forces = zip(*([float(c.replace(",", ".")) for c in row] for row in rows), strict=True)
    impact = page.simulation.state.impact
    for contact in impact.contacts:
        points = pairwise(zip(times, forces[contact.pair], strict=True))
        area = sum((t1 - t0) * (f0 + f1) / 2 for (t0, f0), (t1, f1) in points)
        assert 1e-6 * area == pytest.approx(contact.impulse, rel=1e-3)
    page.send("ghost", keep=False)
    page.send("restart")
    assert "nothing" in page.attempt("plot_csv", plot="force", decimalComma=False)["error"]
    assert "not a plot" in page.attempt("plot_csv", plot="sound", decimalComma=False)["error"]


def test_the_columns_of_the_pulse_are_exported_but_not_fed_to_the_charts():
    page = Page("cradle")
    page.send("watch", on=True)
    news = page.channels["history"]
    assert len(news["columns"]) == len(news["rows"][0]) == 18
    header = page.send("csv", table="samples", decimalComma=False).splitlines()[0].split(",")
    assert {"force_1 (N)", "overlap_4 (m)", "momentum_5 (kg m/s)"} < set(header)


@pytest.mark.parametrize(
    ("values", "caption"),
    [
        ({"material": "rubber", "strike_speed": 5, "length": 3}, "too deep for Hertz's law"),
        ({"radius": 0.001, "length": 3}, "zoom in"),
    ],
)
def test_the_picture_says_what_it_cannot_show(values, caption):
    page = Page("cradle", **values)
    page.play(0.05)
    assert caption in page.channels["caption"]


def test_a_replay_closes_in_on_the_smallest_balls():
    page = Page("cradle", radius=0.001, length=3, strike_speed=1)
    replay(page, "replay_first")
    left, bottom, right, top = page.channels["view"]
    assert max(right - left, top - bottom) < 0.02
    shown = page.session.player.replay
    assert (shown.end - shown.start) / shown.scale == pytest.approx(2)


def scale_forces(monkeypatch, factor):
    forces = laws.HuntCrossley.forces

    def broken(law, overlap, rate):
        force, power = forces(law, overlap, rate)
        return force * factor(overlap, rate), power

    monkeypatch.setattr(laws.HuntCrossley, "forces", broken)


BREAKAGES = {
    "Hertz impact": lambda patch: scale_forces(patch, lambda *_: 1.01),
    "Period": lambda patch: patch.setattr(checks, "GRAVITY", 9.8099),
    "Energy": lambda patch: scale_forces(patch, lambda _, rate: 1 + 1e-5 * rate),
    "Balls in, balls out": lambda patch: scale_forces(patch, lambda d, _: (d / 1e-5) ** -0.05),
    "Restitution": lambda patch: patch.setattr(laws, "REFERENCE_SPEED", 0.501),
    "Chung and Ooi": lambda patch: scale_forces(patch, lambda *_: 1.001),
    "Hinch and Saint-Jean": lambda patch: scale_forces(patch, lambda d, _: (d / 1e-5) ** -0.05),
}


@pytest.mark.parametrize("check", CHECKS, ids=lambda check: check.title)
def test_each_check_fails_when_the_physics_is_slightly_wrong(check, monkeypatch):
    BREAKAGES[check.title](monkeypatch)
    assert not all(finding.passed for finding in finish(check.run()))


def test_the_energy_check_notices_missing_contact_energy(monkeypatch):
    monkeypatch.setattr(laws.HuntCrossley, "energy", lambda *_: 0.0)
    assert not finish(CHECKS[2].run())[0].passed


@pytest.mark.parametrize("name", [each.id for each in CradleScene.presets])
def test_the_totals_before_and_after_agree_and_a_brief_clack_gives_the_true_momenta(name):
    model, impacts = Setup.from_preset("cradle", name).model(), {}
    moments = release(model).onwards()
    while len(impacts) <= (20 if model.params.balls < 10 else 3):  # a long row is slow
        moment = next(moments)
        if impact := moment.state.impact:
            impacts[impact.contacts[0]] = impact
    for impact in impacts.values():
        _, before, after, _ = momentum_table(model.row, impact, False).rows[0]
        assert after == before
    first = next(iter(impacts.values()))
    _, shown, _ = momenta(model.row, first, 3)
    true = [1e3 * momentum for momentum in model.row.momenta(first.after)]
    assert shown == pytest.approx(true, abs=0.05)


def test_a_clack_far_from_the_bottom_passes_momentum_along_the_arc():
    model = Setup.from_values("cradle", {"balls": 2, "drag": 0}).model()
    state = model.start()._replace(angles=(0.8, 0.8), rates=(3.0, 1.0))
    impact = model.advance(state, 0, 0.001).state.impact
    true = [1e3 * momentum for momentum in model.row.momenta(impact.after)]
    assert momenta(model.row, impact, 3)[1] == pytest.approx(true, abs=0.1)
