import json
import subprocess
import sys

import numpy as np
import pandas
import pytest
from scipy.integrate import solve_ivp
from scipy.optimize import curve_fit

import physics
from physics.cli import main
from tests.measurements.collisions import MASSES, collide, columns, filmed
from tests.measurements.drops import noise, table


@pytest.fixture
def sensor_file(tmp_path):
    path = tmp_path / "a drop"
    path.write_text(table(["n;Zeit;Abstand"], "{n};{ms:.1f};-{cm:.2f}").replace("--", ""), "utf-16")
    return str(path)


def test_json_has_what_the_function_gives(sensor_file):
    options = ["--time-unit", "ms", "--length-unit", "cm", "--height-column", "3", "--end", "2,5"]
    command = [sys.executable, "-m", "physics", "fit", sensor_file, "--json", *options]
    printed = json.loads(subprocess.check_output(command))
    fit = physics.fit_drop(sensor_file, time_unit="ms", length_unit="cm", end=2.5)
    for name in ("gravity", "restitution", "gravity_error", "restitution_error", "floor"):
        assert printed[name] == pytest.approx(getattr(fit, name))
    assert printed["gravity"] == pytest.approx(9.81, rel=0.01)
    assert printed["bounces"][0]["restitution"] == fit.bounces[0].restitution
    assert printed["params"] == fit.params
    assert (printed["time_column"], printed["direction"]) == ("Zeit", "down")


def test_the_report_says_what_was_taken(sensor_file, capsys):
    assert main(["fit", sensor_file, "--time-unit", "ms", "--length-unit", "cm"]) == 0
    report = capsys.readouterr().out
    assert report.startswith("Gravity        9.8")
    assert "Abstand, in cm, downwards" in report


@pytest.mark.parametrize(("suffix", "reason"), [("", "With ms and cm"), (".gone", "No such file")])
def test_a_refusal_is_one_line_and_no_result(sensor_file, capsys, suffix, reason):
    assert main(["fit", sensor_file + suffix, "--time-unit", "s", "--length-unit", "m"]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert reason in err


def test_scipy_finds_the_same_minimum_and_no_larger_uncertainties():
    """By integrating the equation of motion, and fitting the whole record at once."""

    def landing(_, state):
        return state[0]

    landing.terminal, landing.direction = True, -1

    def model(times, gravity, drag, restitution, height, release, floor):
        heights, time, state = np.zeros(len(times)), release, [height, 0]
        while time < times[-1]:
            flight = solve_ivp(
                lambda _, s: [s[1], -gravity - drag * s[1] * abs(s[1])],
                (time, time + 2),
                state,
                events=landing,
                dense_output=True,
                rtol=1e-10,
                atol=1e-12,
            )
            during = (times >= time) & (times < flight.t[-1])
            heights[during] = flight.sol(times[during])[0]
            time, state = flight.t[-1], [1e-15, -restitution * flight.y[1, -1]]
        return floor + heights

    times, truth = np.arange(20, 150) / 60, [9.81, 0.125, 0.88, 1.2, 0.25, 0.001]
    heights = model(times, *truth) + noise(1, len(times))
    best, covariance = curve_fit(model, times, heights, truth, epsfcn=1e-10)
    fit = physics.fit_drop(times, heights, model="drag")
    names = "gravity", "air_drag", "restitution", "height", "release_time", "floor"
    for name, value, error in zip(names, best, np.sqrt(np.diag(covariance)), strict=True):
        assert getattr(fit, name) == pytest.approx(value, abs=error)
        # scipy's uncertainties take the instrument to be perfect.
        assert 0.95 * error < getattr(fit, f"{name}_error") < 20 * error


def test_a_collision_has_a_report_and_json_and_takes_only_its_own_options(tmp_path, capsys):
    frame = pandas.DataFrame(columns(*filmed(collide()), plane=False))
    frame.to_csv(path := str(tmp_path / "carts.csv"), sep=";", decimal=",")
    fit = physics.fit_collision(frame, MASSES)
    assert main(["fit", path, "--collision", "--masses", "0,25;0,4", "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    for name in "restitution", "energy_kept_error", "velocities_after":
        assert printed[name] == pytest.approx(getattr(fit, name))
    assert main(["fit", path, "--collision"]) == 0
    assert "Body 2    -0.15" in capsys.readouterr().out
    for options in ["--masses", "1,2"], ["--collision", "--gravity", "9"]:
        assert main(["fit", path, *options]) == 2
        assert options[-2] in capsys.readouterr().err
