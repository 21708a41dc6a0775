"""The Data panel's commands, through the bridge."""

import numpy as np
import pytest

import physics
from physics.lab.protocol.data import Widget
from tests.driving import Page
from tests.measurements.drops import noise, real_ball, table


def opened(content, scene="ball", **values):
    page = Page(scene, **values)
    page.send("data.open", name="drop.csv", bytes=content.encode("utf-16"))
    return page


def taken(page):
    fields = page.channels["data"]["fields"]
    return {name: dict(options)[value] for _, name, _, value, options, *_ in fields if options}


def fit_and_play(page):
    page.send("data.act", action="fit")
    page.send("data.act", action="play")


@pytest.mark.parametrize(("height", "scale"), [(0.4, 1), (2.85, 1), (7, 1 / 3)])
def test_the_fitted_model_plays_through_the_measured_points(height, scale):
    page = opened(table(["t,y"], "{t:.5f},{y:.5f}", height=height, duration=5, sigma=0.001))
    page.send("pause")
    fit_and_play(page)
    params = page.state()["params"]
    assert params["y"] - params["radius"] == pytest.approx(height * scale, abs=0.002)
    assert params["gravity"] == pytest.approx(9.81 * scale, rel=0.005)
    assert any("1:3" in note for note in page.channels["data"]["notes"]) == (scale < 1)
    page.play(3)
    times, _, heights = np.transpose([row[:3] for row in page.simulation.samples()])
    heights -= params["radius"]
    since, seen = np.array(page.channels["measured"][2:])
    during = (since > 0) & (since < 3)
    assert np.interp(since[during], times, heights) == pytest.approx(seen[during], abs=0.005)


@pytest.mark.parametrize(
    "values",
    [
        {"rest_speed": 1},
        {"air_drag": 0.3, "restitution_power": 0.2},
        {"restitution": 0},
        {"gravity": 0},
    ],
)
def test_the_curve_drawn_for_the_model_is_the_scene_s_own_motion(values):
    page = opened(table(["t,y"], release=0.25, sigma=0))
    for name, value in values.items():
        page.send("set", name=name, value=value)
    page.play(3.5)
    times, _, heights = np.transpose([row[:3] for row in page.simulation.samples()])
    (figure,) = page.channels["dataFigures"]
    model, measured = (np.array(series["y"], dtype=float) for series in figure["series"])
    on_ticks = np.isfinite(measured)  # between ticks, a straight line would cut across an impact
    played = np.interp(np.array(figure["x"])[on_ticks] - 0.25, times, heights) - 0.2
    assert model[on_ticks] == pytest.approx(played, abs=0.001)


def test_choices_are_shown_and_can_give_a_scale():
    page = opened(table(["Zeit (ms),y"], "{ms:.1f},{cm:.2f}"))
    assert taken(page)["time_unit"] == "ms (stated)"
    assert taken(page)["length_unit"] == "not known"
    assert "cannot be done" in page.attempt("data.act", action="play")["error"]
    page.send("data.act", action="fit")
    assert "With ms and cm" in " ".join(page.channels["data"]["notes"])
    assert "Gravity" not in dict(page.channels["data"]["findings"])
    page.send("data.choose", name="scale", value="0.02")
    assert dict(page.channels["data"]["findings"])["Gravity"][:3] == "19."
    page.send("data.choose", name="length_unit", value="cm")
    view = page.channels["data"]
    assert (view["problem"], dict(view["findings"])["Gravity"][:3]) == ("", "9.8")
    assert [figure.get("id", "table") for figure in page.channels["dataFigures"]] == [
        "heights",
        "restitution",
        "table",
        "residuals",
    ]


def test_a_bad_table_changes_nothing_and_removing_clears_everything():
    page = opened(table(["t,y"]))
    before = dict(page.channels)
    assert "No rows" in page.attempt("data.open", name="poem", bytes=b"a\nb")["error"]
    assert page.channels["data"] == before["data"]
    assert page.channels["overlay"]
    page.send("data.remove")
    assert [page.channels[name] for name in ("overlay", "dataFigures", "measured")] == [
        [],
        [],
        None,
    ]


def test_the_table_waits_in_a_scene_that_has_no_use_for_it():
    page = opened(table(["t,y"]), "cradle")
    assert [scene for scene, _ in page.channels["data"]["elsewhere"]] == [
        "ball",
        "coaster",
        "collisions",
    ]
    assert page.channels["measured"] is None
    page.attempt("scene", scene="ball")
    assert page.channels["data"]["pending"]
    page.send("data.prepare")
    assert page.channels["data"]["actions"] == [["fit", "Fit"]]


def test_a_ball_rides_a_track_made_from_noisy_points():
    x = np.linspace(-1, 1, 300)
    rows = zip(x + noise(1, 300, 0.003), x**2 / 2 + noise(2, 300, 0.003), strict=True)
    page = opened("x,y\n" + "\n".join(f"{a:.4f},{b:.4f}" for a, b in rows), "coaster", mass=2)
    page.send("data.act", action="lay")
    params = page.state()["params"]
    assert (params["mass"], len(params["track"]) <= 500) == (2, True)
    assert page.channels["overlay"]
    page.play(3)
    assert not page.simulation.log  # no take-off and no impact
    ridden = [row[1] for row in page.simulation.samples()]
    assert (min(ridden), max(ridden)) == pytest.approx((-0.96, 0.96), abs=0.04)
    page.send("set", name="track", value="hump")
    assert page.channels["overlay"] == []


@pytest.mark.parametrize(
    ("scene", "action"), [("ball", "fit"), ("coaster", "lay"), ("collisions", "fit")]
)
def test_each_example_works(scene, action):
    page = Page(scene)
    page.send("data.example")
    page.send("data.act", action=action)
    assert page.channels["data"]["findings"]
    assert page.channels["data"]["problem"] == ""


def test_fit_adds_its_curve_to_the_chart_at_once():
    page = opened(table(["t,y"], sigma=0.001), restitution=0.3)
    page.send("data.act", action="fit")
    chart = page.channels["dataFigures"][0]
    curves = {each["label"]: np.array(each["y"], dtype=float) for each in chart["series"]}
    assert np.nanmax(abs(curves["Fitted"] - curves["Measured"])) < 0.005
    assert np.nanmax(abs(curves["Model"] - curves["Measured"])) > 0.1


def test_the_record_lies_on_the_scene_s_own_graph():
    page = opened(table(["t,y"], sigma=0))
    fit_and_play(page)
    page.play(2)
    (dots,) = (shape["points"] for shape in page.channels["overlay"] if "points" in shape)
    lines = (shape for shape in page.channels["picture"] if shape["kind"] == "line")
    (curve,) = (shape["points"] for shape in lines if shape["role"] == "body")
    across, up = np.reshape(dots, (-1, 2)).T
    drawn = across < curve[-2]
    assert drawn.sum() > 50
    assert np.interp(across[drawn], curve[::2], curve[1::2]) == pytest.approx(up[drawn], abs=0.01)


def test_a_fault_inside_the_fit_is_not_blamed_on_the_table(monkeypatch):
    monkeypatch.setattr("physics.measurements.drop.fitting.fit_positions", lambda *_: int("x"))
    with pytest.raises(AssertionError, match="Traceback"):  # the driver's answer to a fault
        opened(table(["t,y"]))


def test_impacts_and_pixels_play_under_the_earth_s_gravity():
    times = np.arange(240) / 60
    heights, impacts = real_ball(times, power=0.25)
    pixels = (f"{t:.5f},{900 - 600 * y:.2f}" for t, y in zip(times, heights, strict=True))
    for rows in ["t (s),y (px)", *pixels], ["Impact (s)", *map(str, impacts[:, 0])]:
        page = opened("\n".join(rows))
        fit_and_play(page)
        params = page.state()["params"]
        played = [params[name] for name in ("gravity", "restitution", "restitution_power")]
        assert played == pytest.approx([9.81, 0.88, 0.25], abs=0.002)
        assert params["y"] - params["radius"] == pytest.approx(1.2, abs=0.002)


@pytest.mark.parametrize(
    ("inertia", "right", "wrong"), [(0, "slide", "roll"), (0.4, "roll", "slide")]
)
def test_a_filmed_ball_plays_beside_the_model_and_tells_sliding_from_rolling(inertia, right, wrong):
    run = physics.simulate(
        "coaster", 4, track="x^2/2", x=1, inertia=inertia, damping=0.01, gravity=9.81
    )
    waited = [np.r_[[run[name][0]] * 60, run[name]] for name in "xy"]
    x, y = (values + noise(n, len(values), 0.0005) for n, values in enumerate(waited))
    rows = (f"{n / 120:.5f},{a:.4f},{b:.4f}" for n, (a, b) in enumerate(zip(x, y, strict=True)))
    page = opened("\n".join(["t,x,y", *rows]), "coaster")
    found = dict(page.channels["data"]["findings"])["First descent"]
    assert float(found.split("= ")[1][:4]) == pytest.approx(inertia, abs=0.06)
    gaps = {}
    for action in wrong, right:
        page.send("data.act", action=action)
        assert page.state()["params"]["x"] == pytest.approx(1, abs=0.003)
        page.play(0.6)
        (ring,) = (shape for shape in page.channels["overlay"] if shape.get("symbol") == "ring")
        gaps[action] = abs(ring["points"][0] - page.values()["x"])
    assert gaps[right] < 0.03 < 0.15 < gaps[wrong]
    page.play(3)
    assert not page.simulation.log  # it never leaves the track


def test_a_filmed_track_with_no_unit_that_cannot_be_in_metres_asks_for_the_unit():
    run = physics.simulate("coaster", 1, track="x^2/2", x=1, gravity=9.81)
    rows = zip(run["time"], 100 * run["x"], 100 * run["y"], strict=True)
    page = opened(
        "\n".join(["t,x,y", *(f"{t:.4f},{x:.3f},{y:.3f}" for t, x, y in rows)]), "coaster"
    )
    assert "Choose the length unit" in page.channels["data"]["problem"]
    assert not page.channels["data"]["findings"]
    page.send("data.choose", name="unit", value="cm")
    assert "First descent" in dict(page.channels["data"]["findings"])


def test_slow_motion_is_offered_and_can_be_given():
    times = np.arange(240) / 60
    rows = zip(4 * times, real_ball(times)[0], strict=True)
    page = opened("\n".join(["t (s),y (m)", *(f"{t:.4f},{y:.4f}" for t, y in rows)]))
    page.send("data.act", action="fit")
    (box,) = (Widget(*each) for each in page.channels["data"]["fields"] if each[1] == "slow_motion")
    assert box.hint == "4?"
    page.send("data.choose", name="slow_motion", value="0")
    assert page.channels["data"]["problem"].startswith("Slow motion (times) must be")
    page.send("data.choose", name="slow_motion", value="4")
    gravity = dict(page.channels["data"]["findings"])["Gravity"]
    assert float(gravity.split()[0]) == pytest.approx(9.81, abs=0.02)


def test_a_fall_with_no_bounce_gives_gravity_alone():
    rows = (f"{t:.4f},{2 - 9.81 * t**2 / 2:.4f}" for t in np.arange(36) / 60)
    page = opened("\n".join(["t (s),y (m)", *rows]))
    page.send("data.paper", on=True)
    fit_and_play(page)
    ((_, _, findings, _, rows),) = page.channels["dataReports"]
    assert "Restitution" not in dict(findings)
    assert not rows
    assert [figure["id"] for figure in page.channels["dataFigures"]] == ["heights", "residuals"]
    assert page.state()["params"]["gravity"] == pytest.approx(9.81, abs=0.05)
    assert "\nrestitution," not in page.send("data.csv", decimalComma=False)
