"""The examples, run as ordinary programs, against the physics that each sets out to show."""

import atexit
import runpy
import sys
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import pytest

from physics.lab.console import desktop, examples


@pytest.fixture(autouse=True)
def at_exit(monkeypatch):
    """What would be done when the program ends. matplotlib is missing, unless a test adds it."""
    calls = []
    monkeypatch.setattr(atexit, "register", lambda *call: calls.append(call))
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
    desktop.stand_ins.cache_clear()
    yield lambda: [function(*arguments) for function, *arguments in calls]
    desktop.stand_ins.cache_clear()


def run(name):
    return runpy.run_path(str(Path(examples.__file__).with_name(f"{name}.py")))


def test_settling_time_is_the_geometric_series_less_the_bounces_below_the_rest_speed():
    names = run("settling_time")
    e = names["es"]
    whole = np.sqrt(2 / 9.81) * (1 + e) / (1 - e)
    shortfall = whole - names["times"]
    assert np.all(shortfall > 0)
    assert np.all(shortfall <= 2 * 0.001 / 9.81 * e / (1 - e))
    assert names["worst"] == pytest.approx(shortfall.max())


def test_the_loop_needs_two_and_a_half_radii():
    names = run("loop_release")
    assert 2.495 < names["low"] < 2.5 < names["high"] < 2.505
    assert names["cleared"]["y"][120:].max() == pytest.approx(2, abs=1e-3)
    assert names["lab"].params["x"] == -names["high"]


def test_contact_time_goes_as_the_minus_fifth_power():
    names = run("contact_time")
    assert names["power"] == pytest.approx(-1 / 5, abs=1e-4)
    assert np.exp(names["offset"]) * 0.5**-0.2 == pytest.approx(89.5, rel=1e-3)


def linear_chain(balls):
    """Shares of speed for unit masses and springs that only push, by small leapfrog steps."""
    x, v, step = np.zeros(balls), np.eye(balls)[0], 2e-3
    for _ in range(6000):
        x += step * v
        push = np.maximum(x[:-1] - x[1:], 0)
        v += step * (np.append(0, push) - np.append(push, 0))
    return v


def test_a_linear_cradle_passes_on_less_than_a_hertz_one():
    shares = run("linear_cradle")["shares"]
    assert shares["Hertz"] == pytest.approx([-0.0711, -0.0303, -0.0145, 0.1270, 0.9888], abs=2e-4)
    assert shares["Linear"] == pytest.approx(linear_chain(5), abs=2e-4)


def test_without_matplotlib_the_charts_are_named(at_exit, capsys):
    run("linear_cradle")
    at_exit()
    assert capsys.readouterr().err == "Install matplotlib to see: Momentum after impact\n"


def test_with_matplotlib_the_charts_are_shown(at_exit, monkeypatch):
    pyplot, axes = Mock(), Mock()
    pyplot.subplots.return_value = None, axes
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", pyplot)
    names = run("contact_time")
    at_exit()
    line, points = (call.args for call in axes.plot.call_args_list)
    assert (line[2], points[2], list(points[1])) == ("-", "o", names["times"])
    pyplot.show.assert_called_once()
