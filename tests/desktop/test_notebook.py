import re
import subprocess
import sys

import ipywidgets
import matplotlib
import numpy as np
import pytest
from matplotlib import pyplot

import physics
from physics.setups.seal import unseal_values
from tests.measurements.collisions import collide, columns, filmed
from tests.measurements.drops import drop, true_heights


@pytest.fixture(autouse=True)
def no_window():
    matplotlib.use("agg")
    yield
    pyplot.close("all")


def tables(result):
    return [
        [re.findall("<t[hd]>(.*?)</t[hd]>", row) for row in table.split("</tr>")[:-1]]
        for table in re.findall("<table>.*?</table>", result._repr_html_())
    ]


def test_parameters_are_read_and_set_and_a_refusal_changes_nothing():
    lab = physics.show("coaster", preset="loop", controls=["inertia"], paused=True)
    assert (lab.track, lab.x, lab.show_forces) == ("loop", -2.5, True)
    lab.inertia = "0,4"
    lab.set(x=-2, friction=0.1)
    with pytest.raises(physics.InputError, match="mass must be"):
        lab.set(x=-1, mass=0)
    with pytest.raises(physics.InputError, match="stays in the kernel"):
        lab.set(extra_force=lambda *_: (0, 0))
    assert (lab.inertia, lab.x, lab.friction) == (0.4, -2, 0.1)
    assert physics.simulate(lab.scene, 0, **lab.params).params == dict(lab.params)
    assert lab.height == pytest.approx(2)
    state = lab.get_state()
    assert state["_values"]["x"] == -2
    assert {"x": "-2", "controls": "inertia", "paused": "1"}.items() <= state["_attributes"].items()


def test_a_change_in_the_page_reaches_observers_and_linked_sliders():
    lab, slider, seen = physics.show("ball"), ipywidgets.FloatSlider(max=1), []
    ipywidgets.link((lab, "restitution"), (slider, "value"))
    lab.observe(lambda change: seen.append(change.new), "restitution")
    lab.set_state({"_values": {**lab.get_state()["_values"], "restitution": 0.25}})
    assert slider.value == lab.params["restitution"] == 0.25
    slider.value = 0.5
    assert lab.get_state()["_values"]["restitution"] == 0.5
    assert seen == [0.25, 0.5]


def test_the_poster_is_never_of_an_earlier_setup():
    lab = physics.show("cradle")
    lab._repr_mimebundle_()
    lab.lifted = 2
    assert lab.get_state()["_poster"] == {}
    assert lab._repr_mimebundle_()[0]["image/svg+xml"] == physics.picture("cradle", lifted=2)


def test_a_run_shows_its_ends_and_its_events():
    run = physics.simulate("ball", 1, y=2, gravity=8)
    (header, *rows), (event_header, first_event) = tables(run)
    assert [row[0] for row in rows[::5]] == ["0", "⋮", "1"]
    assert rows[0][header.index("y (m)")] == "2"
    assert event_header[:2] == ["time (s)", "kind"]
    assert float(first_event[0]) == pytest.approx(((2 - run.params["radius"]) / 4) ** 0.5, 1e-5)


def test_a_run_plots_the_scene_s_charts_or_the_columns_named():
    run = physics.simulate("cradle", 0.3, balls=3)
    energy, *_ = run.plot().axes
    assert energy.get_ylabel() == "Energy (J)"
    (angles,) = run.plot("angle").axes
    assert np.array_equal(np.transpose([line.get_ydata() for line in angles.lines]), run["angle"])
    with pytest.raises(physics.InputError, match="not 'angel'"):
        run.plot("angel")


def test_a_fit_shows_its_numbers_and_plots_its_path_in_metres(tmp_path):
    rows = (f"{1000 * time},{300 - 100 * height}" for time, height in zip(*drop(), strict=True))
    (tmp_path / "drop.csv").write_text("\n".join(["Time (ms),Distance (cm)", *rows]))
    fit = physics.fit_drop(tmp_path / "drop.csv")
    (_, gravity, *_), (_, *bounces) = tables(fit)
    assert gravity[0] == "gravity (m/s²)"
    assert float(gravity[1]) == pytest.approx(9.81, abs=0.03)
    assert len(bounces) == len(fit.bounces)
    heights, residuals, _ = fit.plot().axes
    times, path = heights.lines[1].get_data()
    assert path == pytest.approx(true_heights(times), abs=0.01)
    assert (residuals.get_xlabel(), heights.get_ylabel()) == ("Time (s)", "Height (m)")


def test_a_fit_of_impact_times_shows_only_what_they_measure(tmp_path):
    times = np.cumsum(0.8 ** np.arange(8))
    (tmp_path / "clicks.csv").write_text("\n".join(["Impact (s)", *map(str, times)]))
    fit = physics.fit_drop(tmp_path / "clicks.csv")
    assert tables(fit)[0][1][:2] == ["restitution", "0.8"]
    (bounces,) = fit.plot().axes
    assert list(bounces.lines[0].get_ydata()) == pytest.approx([0.8] * 6)


@pytest.mark.parametrize(
    ("library", "call"),
    [("anywidget", "show('ball')"), ("matplotlib", "simulate('ball', 0).plot()")],
)
def test_a_missing_library_is_named_with_its_extra(library, call):
    script = f"import sys, physics; sys.modules[{library!r}] = None; physics.{call}"
    error = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stderr
    assert f"needs {library}: install contact-lab[notebook]" in error


def test_a_lesson_outlasts_a_change_in_the_page():
    lab = physics.show("ball", question="What is g?", gravity=3.7, hide=["gravity"])
    lab.set_state({"_values": {**lab.get_state()["_values"], "restitution": 0.25}})
    wanted = {"question": "What is g?", "hide": "gravity", "restitution": "0.25"}
    assert wanted.items() <= unseal_values(lab.get_state()["_attributes"]["sealed"]).items()
    with pytest.raises(physics.InputError, match="gravity is locked"):
        lab.gravity = 1


def test_a_fit_and_its_simulation_overlay_in_the_user_s_own_axes():
    from matplotlib.figure import Figure

    fit, ax = physics.fit_drop(*drop()), Figure().subplots()
    assert fit.plot(ax=ax) is ax.figure
    run = physics.simulate("ball", 3, **fit.params)
    played = np.interp(fit.times, fit.release_time + run["time"], run["height"])
    assert np.median(np.abs(played - ax.lines[0].get_ydata())) < 0.003


def test_cues_reach_the_element_and_its_picture_and_outlast_an_edit_that_defeats_them():
    lab = physics.show("ball", height=2, gravity=1, until="impact", ghost_mass=2)
    assert {"until": "impact", "ghost_mass": "2"}.items() <= lab.get_state()["_attributes"].items()
    assert "t = 2 s" in lab._repr_mimebundle_()[0]["image/svg+xml"]
    lab.height = 0
    assert "t = 0 s" in lab._repr_mimebundle_()[0]["image/svg+xml"]
    with pytest.raises(physics.InputError, match="for the ghost, mass must be"):
        physics.show("ball", ghost_mass=0)


def test_a_collision_and_its_run_are_drawn_into_the_caller_s_axes():
    from matplotlib.figure import Figure

    fit, ax = physics.fit_collision(columns(*filmed(collide()), False)), Figure().subplots()
    run = physics.simulate("collisions", 1.5, **fit.params)
    assert fit.plot(ax=ax) is run.plot("x", ax=ax) is ax.figure
    (times, measured), _, _, _, (since, played), _ = (line.get_data() for line in ax.lines)
    assert np.interp(since + fit.start_time, times, measured) == pytest.approx(played, abs=0.008)
    assert (ax.get_ylabel(), tables(fit)[0][1][0]) == ("x (m)", "restitution")
