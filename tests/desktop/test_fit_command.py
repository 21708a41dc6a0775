import json
import subprocess
import sys

import numpy as np
import pytest
from scipy.optimize import curve_fit

import physics
from physics.cli import main
from tests.measurements.drops import drop, table, true_heights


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
    assert (printed["time_column"], printed["direction"]) == ("Zeit", "down")


def test_the_report_says_what_was_taken(sensor_file, capsys):
    assert main(["fit", sensor_file, "--time-unit", "ms", "--length-unit", "cm"]) == 0
    report = capsys.readouterr().out
    assert report.startswith("Gravity        9.8")
    assert "Abstand, in cm, downwards" in report


@pytest.mark.parametrize(("suffix", "reason"), [("", "With ms and cm"), (".gone", "No such file")])
def test_a_refusal_is_one_line_and_no_result(sensor_file, capsys, suffix, reason):
    assert main(["fit", sensor_file + suffix, "--json"]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert reason in err


def test_scipy_finds_the_same_minimum_and_uncertainties():
    def model(times, gravity, restitution, height, release, floor):
        return floor + true_heights(times, gravity, restitution, height, release)

    times, heights = drop()
    best, covariance = curve_fit(model, times, heights, [9.81, 0.78, 1.2, 0.25, 0.001])
    fit = physics.fit_drop(times, heights)
    names = "gravity", "restitution", "height", "release_time", "floor"
    for name, value, error in zip(names, best, np.sqrt(np.diag(covariance)), strict=True):
        assert getattr(fit, name) == pytest.approx(value, abs=0.01 * error)
        # scipy takes the noise from every sample, and the fit from those in motion.
        assert getattr(fit, f"{name}_error") == pytest.approx(error, rel=0.05)
