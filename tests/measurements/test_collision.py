"""The fit of a collision: its uncertainties, the tables that it reads, and its refusals."""

import re

import numpy as np
import pytest

import physics
from physics import InputError, fit_collision
from tests.driving import Page
from tests.measurements.collisions import KINDS, MASSES, collide, collision_scores, columns, filmed

PUCKS = collide(**KINDS["glancing with spin"][0])
CARTS = collide(rolling=0.03)


@pytest.mark.parametrize("kind", KINDS)
def test_the_uncertainties_are_neither_too_narrow_nor_too_wide(kind):
    misses = [collision_scores(kind, seed)[1] for seed in range(12)]
    assert 0.4 < np.sqrt(np.mean(np.square(misses))) < 1.3
    assert np.sqrt(np.mean(np.square(misses), axis=0)).max() < 2
    assert np.abs(misses).max() < 4


def test_the_restitution_s_uncertainty_allows_for_a_line_of_centres_that_turns_in_the_contact():
    truth = collide(offset=0.04, contact=0.12, damping=0.03)
    fit = fit_collision(columns(*filmed(truth, rate=60, noise=1e-5)))
    assert 0.3 < abs(fit.restitution - truth.restitution) / fit.restitution_error < 1.5


def side_by_side(heading, row):
    def write(times, places):
        cells = (
            {"n": n, "t": t, "a": a, "b": b}
            for n, (t, (a, b)) in enumerate(zip(times, places, strict=True))
        )
        return "\n".join([*heading, *(row.format(**each) for each in cells)])

    return write


def a_row_each(heading, row, names=(0, 1), stacked=False):
    def write(times, places):
        order = np.ndindex(places.shape)
        order = sorted(order, key=lambda at: at[1]) if stacked else list(order)
        rows = [
            row.format(i=i, n=n, t=times[n], p=places[n, body], body=names[body])
            for i, (n, body) in enumerate(order)
            if (n, body) not in ((0, 0), (20, 1), (70, 0))
        ]
        return "\n".join([*heading, *rows])

    return write


XY = "{t:.5f},{a.real:.4f},{a.imag:.4f},{b.real:.4f},{b.imag:.4f}"
XXYY = "{t:.5f},{a.real:.4f},{b.real:.4f},{a.imag:.4f},{b.imag:.4f}"
TRACKER = side_by_side(["#multi:", ",mass A,,mass B,,", "t,x,y,x,y,"], XY.replace("f}", "E}"))
TRACKPY = a_row_each(
    ["frame,y,x,mass,size,ecc,signal,raw_mass,ep,frame,particle"],
    "{n},{p.imag:.4f},{p.real:.4f},9{i}.5,2.1,0.0{i},31.5,2{i}.0,0.04,{n},{body}",
)
VIDEO = ["Time (s)", "X (m)", "Y (m)", "X Velocity (m/s)", "X 2 (m)", "Y 2 (m)"]
OBJECTS = [f"{axis}-Position, Object #{n} (m) Run #1" for n in (1, 2) for axis in "xy"]
PLANES = {
    "Tracker": TRACKER,
    "Tracker with decimal commas": lambda *record: TRACKER(*record).replace(".", ","),
    "Tracker, pasted twice": side_by_side(
        ["mass_A\t\t\tmass_B", "t\tx\ty\tt\tx\ty"],
        "{t:.5f}\t{a.real:.4f}\t{a.imag:.4f}\t{t:.5f}\t{b.real:.4f}\t{b.imag:.4f}",
    ),
    "Tracker, one below the other": lambda *record: "\n".join(
        side_by_side(
            [f"mass_{b.upper()}", "t;x;y"], "{t:.5f};{B.real:.4f};{B.imag:.4f}".replace("B", b)
        )(*record)
        for b in "ab"
    ),
    "Logger Pro video": side_by_side(
        [",".join(f'"VideoAnalysis: {name}"' for name in VIDEO)], XY.replace(",{b.r", ",0.{n},{b.r")
    ),
    "Capstone video": side_by_side([",".join(f'"{n}"' for n in ["Time (s) Run #1", *OBJECTS])], XY),
    "Qualisys": side_by_side(
        ["FREQUENCY\t60", "TIME_STAMP\t2025-11-16, 10:49:35.286\t215.83", "MARKER_NAMES\tp\tq"],
        "{a.real:.4f}e3\t{a.imag:.4f}e3\t16.{n}\t{b.real:.4f}e3\t{b.imag:.4f}e3\t17.{n}",
    ),
    "no heading": side_by_side([], XY),
    "numbered rows": side_by_side([], "{n}," + XY),
    "xs first": side_by_side(["t,x1,x2,y1,y2"], XXYY),
    "backwards": side_by_side(
        ["y2,x2,y1,x1,t"], "{b.imag:.4f},{b.real:.4f},{a.imag:.4f},{a.real:.4f},{t:.5f}"
    ),
    "time last": a_row_each(["y,x,id,t"], "{p.imag:.4f},{p.real:.4f},{body},{t:.5f}"),
    "lettered": side_by_side(["t,xA,xB,yA,yB"], XXYY),
    "subscripts": side_by_side(["t,x_a,x_b,y_a,y_b"], XXYY),
    "body first": side_by_side(["t (s),A_x (m),B_x (m),A_y (m),B_y (m)"], XXYY),
    "trackpy": TRACKPY,
    "trackpy with a speck": lambda *record: TRACKPY(*record) + "\n9,1,1,1,1,1,1,1,1,9,2" * 4,
    "named rows": a_row_each(["t,puck,x,y"], "{t:.5f},{body},{p.real:.4f},{p.imag:.4f}", "AB"),
    "stacked rows": a_row_each(
        ["id,t,x,y"], "{body},{t:.5f},{p.real:.4f},{p.imag:.4f}", (1, 2), stacked=True
    ),
    "rows with no heading": a_row_each([], "{n},{body},{p.real:.4f},{p.imag:.4f}"),
}


def fitted(tmp_path, text, **options):
    (path := tmp_path / "bodies.csv").write_text(text)
    return fit_collision(path, MASSES, **options)


@pytest.mark.parametrize("layout", PLANES)
def test_every_layout_of_two_pucks_gives_the_same_fit(tmp_path, layout):
    record = filmed(PUCKS, rate=60, noise=2e-4)
    fit, plain = fitted(tmp_path, PLANES[layout](*record)), fit_collision(columns(*record), MASSES)
    rate = 60 if fit.units[0] == "frames" else 1
    assert fit.units[1] == "m"
    assert fit.restitution == pytest.approx(plain.restitution, abs=0.004)
    assert rate * np.array(fit.velocities_after) == pytest.approx(
        np.array(plain.velocities_after), abs=0.002
    )


@pytest.mark.parametrize(
    "heading",
    [
        "Latest: Time (s),Latest: Position 1 (m),Latest: Velocity 1 (m/s),Latest: Position 2 (m)",
        'Time (s) Run #1,"Position, Red (m) Run #1",Force (N) Run #1,"Position, Blue (m) Run #1"',
    ],
)
@pytest.mark.parametrize("sign", [1, -1])
def test_each_cart_may_have_a_sensor_of_its_own(tmp_path, heading, sign):
    times, places = filmed(CARTS, rate=50)
    write = side_by_side([heading], "{t:.3f},{a.real:.4f},0.{n},{b.real:.4f}")
    fit = fitted(tmp_path, write(times, (places - places[0]) * [1, sign]))
    assert fit.velocities_after == pytest.approx(CARTS.after.real, abs=0.01)
    assert ("faces the other way" in " ".join(fit.notes)) == (sign < 0)


def test_a_mapping_may_name_the_body_of_each_row():
    times, places = filmed(CARTS)
    rows = {"t": times.repeat(2), "cart": ["left", "right"] * len(times), "x": places.real.ravel()}
    fit = fit_collision(rows)
    assert fit.columns == ["left: x", "right: x"]
    assert fit.mass_ratio == pytest.approx(MASSES[1] / MASSES[0], abs=2 * fit.mass_ratio_error)
    assert fit.momentum_kept is fit.energy_kept is None


def test_marks_at_two_heights_on_a_slanted_track_are_still_on_a_line():
    times, places = filmed(CARTS)
    fit = fit_collision(columns(times, (places + np.array([0, 0.07j])) * np.exp(0.1j)))
    assert fit.params["space"] == "line"
    assert fit.restitution == pytest.approx(CARTS.restitution, abs=0.015)


def test_lengths_that_cannot_be_metres_are_not_called_so():
    times, places = filmed(CARTS)
    record = {"t": times, "x1": 100 * places[:, 0].real, "x2": 100 * places[:, 1].real}
    assert fit_collision(record).units == ("s", "units")
    fit = fit_collision(record, length_unit="cm")
    assert fit.velocities_before == pytest.approx(CARTS.before.real, abs=0.01)


def test_a_body_s_missing_axis_or_unit_is_refused():
    record = columns(*filmed(PUCKS))
    y2 = record.pop("y2 (m)")
    with pytest.raises(InputError, match="an x and a y for each"):
        fit_collision(record)
    with pytest.raises(InputError, match="Only some of the columns have a known unit"):
        fit_collision({**record, "y2": 100 * y2})


@pytest.mark.parametrize("order", [1, -1])
def test_swapped_masses_are_pointed_out(order):
    fit = fit_collision(columns(*filmed(CARTS)), MASSES[::order])
    assert ("swapped" in " ".join(fit.notes)) == (order < 0)


def test_exact_positions_give_the_exact_restitution():
    run = physics.simulate("collisions", 2, dt=1 / 30, mass_2=3, vx_1=0.47, walls=False)
    fit = fit_collision({"x1": run["x"][:, 0], "x2": run["x"][:, 1]}, time_unit="30 fps")
    assert fit.velocities_after == pytest.approx([-0.235, 0.235], abs=1e-4)


def test_times_that_are_rounded_more_coarsely_than_the_frames_still_fit():
    times, places = filmed(CARTS, rate=240)
    fit = fit_collision(columns(times.round(2), places, False))
    assert fit.restitution == pytest.approx(CARTS.restitution, abs=0.01)


def test_two_marks_on_one_cart_are_no_collision():
    times, places = filmed(CARTS)
    with pytest.raises(InputError, match="holds no collision"):
        fit_collision(columns(times, places[:, [0, 0]] + np.array([0, 0.1]), False))


def test_a_total_momentum_of_zero_has_no_share():
    fit = fit_collision(columns(*filmed(collide(speeds=(0.4, -0.2501)))), MASSES)
    assert fit.momentum_kept is None
    assert fit.energy_kept == pytest.approx(fit.restitution**2, abs=0.01)


def test_noise_gives_no_restitution_above_1_but_a_spring_does():
    fits = [fit_collision(columns(*filmed(collide(damping=0), n), False)) for n in range(8)]
    assert all(0 < 1 - fit.restitution < 2 * fit.restitution_error for fit in fits)
    times, places = filmed(CARTS)
    backwards = fit_collision(columns(times, places[::-1], False))
    assert backwards.restitution == pytest.approx(1 / CARTS.restitution, abs=0.04)


@pytest.mark.parametrize("plane", [False, True])
@pytest.mark.parametrize("camera", [{}, {"noise": 0}, {"jitter": 0.003}, {"strays": 0.05}])
def test_a_record_with_no_collision_is_refused(plane, camera):
    for seed in range(4):
        times, places = filmed(CARTS, seed, rate=60, **camera)
        rebound = np.c_[places[:, 0], 3 + 0.1 * times]  # off something else
        for record in (times[:38], places[:38]), (times[52:], places[52:]), (times, rebound):
            with pytest.raises(InputError, match="holds no collision"):
                fit_collision(columns(*record, plane))


def test_several_collisions_are_refused_with_a_way_to_keep_one():
    truth = collide(walls=(0.6, 1.2), speeds=(0.5, 0), damping=0.05, duration=2.8)
    record = columns(*filmed(truth, rate=60), False)
    with pytest.raises(InputError, match=r"several collisions, near 0\.\d+ s, 1\.\d+ s") as refusal:
        fit_collision(record)
    end = float(str(refusal.value).split()[-2])
    assert fit_collision(record, end=end).restitution == pytest.approx(truth.restitution, abs=0.02)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"masses": [1]}, "masses must list 2 values"),
        ({"masses": 3}, "masses must list 2 values"),
        ({"masses": [1, 0]}, "masses must be a number above zero"),
        ({"masses": [1, None]}, "masses must be a number above zero"),
        ({"columns": "x1"}, "columns must list 2 or 4 values"),
        ({"columns": ["x1", "z"]}, "position column must be one of"),
        ({"columns": ["x1", "x1"]}, "positions of two bodies"),
        ({"start": 1.5}, "at least 10 are needed"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        fit_collision(columns(*filmed(CARTS)), **options)


@pytest.mark.parametrize(
    ("truth", "plane"), [(collide(), False), (collide(offset=0.04, grip=0.1), True)]
)
def test_the_params_replay_the_record(truth, plane):
    times, places = filmed(truth, rate=60, noise=1e-4)
    fit = fit_collision(columns(times, places, plane), MASSES)
    run = physics.simulate("collisions", t_eval=(times - fit.start_time).clip(0), **fit.params)
    assert run["x"] == pytest.approx(places.real, abs=0.004)
    assert not plane or run["y"] == pytest.approx(places.imag, abs=0.004)
    assert [event.time + fit.start_time for event in run.events] == pytest.approx(
        [fit.time], abs=1e-3
    )


def test_the_page_fits_plays_and_keeps_the_example():
    page = Page("collisions")
    page.send("data.example")
    page.send("data.act", action="fit")
    assert "Share of momentum kept" not in dict(page.channels["data"]["findings"])
    page.send("data.choose", name="mass_1", value="0,25")
    page.send("data.choose", name="mass_2", value="0.5")
    found = {name: float(text.split()[0]) for name, text in page.channels["data"]["findings"]}
    assert found["Restitution"] == pytest.approx(0.8, abs=0.01)
    assert found["Share of momentum kept"] == pytest.approx(1, abs=0.02)
    page.send("data.act", action="play")
    page.play(1.5)
    rings = [shape["points"] for shape in page.channels["overlay"] if "points" in shape]
    scene = page.session.scene
    played = [scene.project(x, 0) for x in page.values()["x"]]
    assert np.array(rings) == pytest.approx(np.array(played), abs=0.01)
    page.send("data.paper", on=True)
    ((*_, plot, rows),) = page.channels["dataReports"]
    assert re.findall(r">(Body \d)</text>", plot) == ["Body 1", "Body 2"]
    assert float(rows[1][1].split()[0]) == pytest.approx(0.6, abs=0.005)
    assert "\nenergy_kept,0." in page.send("data.csv", decimalComma=False)
    page.send("data.choose", name="end", value="0.8")
    assert "no collision" in page.channels["data"]["problem"]
    assert len(page.channels["dataFigures"][0]["series"]) == 2  # to see where to trim it
