import dataclasses

import numpy as np
import pytest

import physics
from physics.measurements.drop.curve import BallLaw, BounceCurve
from physics.measurements.drop.fitting import fit_table
from physics.measurements.options import FitOptions
from physics.measurements.tables.table import table_from
from tests.measurements.drops import drop, noise, real_ball, table, true_heights

pytestmark = pytest.mark.filterwarnings("error")
T = np.arange(240) / 60


@pytest.mark.parametrize("e", [0.3, 0.78, 1.0])
def test_the_closed_form_matches_bounce_by_bounce(e):
    curve = BounceCurve.dropped(BallLaw(9.81, e), release=0.25, height=1.2, until=4)
    assert curve.at(T) == pytest.approx(true_heights(T, restitution=e), abs=2e-8)


def test_the_closed_form_matches_the_textbook_under_drag():
    curve = BounceCurve.dropped(BallLaw(9.81, 0.88, 0.125, 0.2), release=0.25, height=1.2, until=4)
    assert curve.at(T) == pytest.approx(real_ball(T, 0.125, 0.2)[0], abs=1e-10)


@pytest.mark.parametrize(("rate", "sign"), [(30, 1), (60, -1), (240, 1)])
@pytest.mark.parametrize("e", [0.5, 0.7, 0.95])
def test_all_five_numbers_are_found_without_a_guess(rate, e, sign):
    times, heights = drop(rate, rate, duration=5, restitution=e)
    fit = physics.fit_drop(times + 40, 1.9 + sign * heights)
    assert fit.gravity == pytest.approx(9.81, rel=0.01)
    assert fit.restitution == pytest.approx(e, abs=0.005)
    assert (fit.release_time, fit.height, fit.floor) == pytest.approx((40.25, 1.2, 1.9), abs=0.004)
    assert fit.direction == ("up" if sign > 0 else "down")
    assert fit.heights - fit.residuals == pytest.approx(
        true_heights(times, restitution=e), abs=0.01
    )


@pytest.mark.parametrize(("gravity", "e"), [(9.81, 0.65), (1.62, 0.5), (24.8, 1.0)])
def test_the_scene_s_own_run_gives_back_its_parameters(gravity, e):
    run = physics.simulate("ball", 6, gravity=gravity, restitution=e, rest_speed=0.001)
    fit = physics.fit_drop(run["time"], run["y"])
    expected = gravity, e, 2.0, 0.2
    assert (fit.gravity, fit.restitution, fit.height, fit.floor) == pytest.approx(
        expected, rel=1e-6
    )


@pytest.mark.parametrize("start", [0.5, 0.7, 0.85, 1.1])
def test_a_record_may_start_in_any_flight(start):
    fit = physics.fit_drop(*drop(), start=start)
    assert fit.times[0] == pytest.approx(start, abs=0.02)
    assert (fit.gravity, fit.restitution) == pytest.approx((9.81, 0.78), rel=0.005)


def test_outliers_are_marked_and_do_not_move_the_fit():
    times, heights = drop()
    clean, wrong = physics.fit_drop(times, heights), [0, 30, 31, 77, *range(100, 106), 209]
    heights[wrong] += [-0.9, 0.4, 0.4, 50, *[2] * 6, 0.1]
    fit = physics.fit_drop(times, heights)
    assert np.flatnonzero(fit.outliers).tolist() == wrong
    assert fit.gravity == pytest.approx(clean.gravity, abs=clean.gravity_error)


def test_a_clock_may_be_coarser_than_the_samples():
    times, heights = drop(rate=240)
    fit = physics.fit_drop(times.round(2), heights)
    assert fit.gravity == pytest.approx(9.81, abs=min(2 * fit.gravity_error, 0.05))


def test_a_gap_may_hide_a_whole_bounce():
    times, heights = drop()
    fit = physics.fit_drop(times, np.where((times > 1) & (times < 1.8), np.nan, heights))
    assert (fit.gravity, fit.restitution, fit.height) == pytest.approx((9.81, 0.78, 1.2), rel=0.003)


@pytest.mark.parametrize(("rate", "release", "error"), [(25_000, 0.25, 0.005), (240, 200, 0.03)])
def test_a_hundred_thousand_rows(rate, release, error):
    fit = physics.fit_drop(*drop(rate=rate, duration=100_000 / rate, release=release))
    assert fit.gravity == pytest.approx(9.81, abs=4 * fit.gravity_error)
    assert fit.gravity_error < error


def test_a_pattern_in_the_residuals_widens_the_uncertainties_and_is_reported():
    times, heights = drop()
    fit = physics.fit_drop(times, heights + 0.008 * np.sin(20 * times))  # a shaking camera
    assert fit.gravity_error > 3 * physics.fit_drop(times, heights).gravity_error
    assert any("show a pattern" in note for note in fit.notes)


NOT_DROPS = {
    "sine": np.sin(5 * T),
    "one valley of a cosine": np.cos(1.5 * T),
    "damped spring": np.exp(-0.6 * T) * np.cos(7 * T),
    "arches of a sine": np.abs(np.cos(3 * T)),
    "arches that keep their period": np.exp(-0.5 * T) * np.abs(np.cos(4 * T)),
    "a swing that dies at once": np.exp(-0.3 * T) * np.cos(0.8 * T) ** 2,
    "zigzag": np.abs(T % 1 - 0.5),
    "steps": np.sign(np.sin(5 * T)),
    "noise": noise(7, len(T), 0.3),
    "random walk": np.cumsum(noise(8, len(T), 0.05)),
    "a ramp": 0.3 * T,
    "a pendulum against a wall": 0.85 ** ((3 * T + np.pi / 2) // np.pi) * np.abs(np.cos(3 * T)),
    "played backwards": true_heights(T)[::-1],
    "growing bounces": true_heights(T, restitution=1.1),
    "two drops": np.tile(true_heights(T[:120], restitution=0.5), 2),
}


@pytest.mark.parametrize("sigma", [0, 0.002])
@pytest.mark.parametrize("kind", NOT_DROPS)
def test_what_is_not_a_drop_is_refused(kind, sigma):
    with pytest.raises(physics.InputError, match="'heights' is not a drop that can be fitted: "):
        physics.fit_drop(T, NOT_DROPS[kind] + noise(1, len(T), sigma))


def test_a_pendulum_is_refused_with_the_reason():
    angle = 0.5 * np.exp(-0.05 * T) * np.cos(3.1 * T)
    for reading in np.sin(angle), -np.cos(angle):
        with pytest.raises(physics.InputError, match="as a pendulum"):
            physics.fit_drop(T, reading + noise(1, len(T), 0.001))


def test_of_two_drops_one_must_be_chosen():
    heights = NOT_DROPS["two drops"] + noise(1, len(T))
    with pytest.raises(physics.InputError, match=r"several, which land at 0\.74 s and 2\.74 s"):
        physics.fit_drop(T, heights)
    assert physics.fit_drop(T, heights, end=1.9).restitution == pytest.approx(0.5, abs=0.005)


def test_unstated_units_are_not_guessed(tmp_path):
    path = tmp_path / "drop"
    path.write_text(table(["t,y"], "{t:.4f},{cm:.2f}"))
    fit = physics.fit_drop(path)
    assert (fit.gravity, fit.height, fit.length_unit, fit.bounces[0].speed_in) == (None,) * 4
    assert fit.restitution == pytest.approx(0.78, abs=0.002)
    assert "With s and cm it would be 9.8" in " ".join(fit.notes)
    fit = physics.fit_drop(str(path), length_unit="cm")
    assert fit.height == pytest.approx(1.2, abs=0.003)
    assert (fit.time_column, fit.height_column, fit.length_unit) == ("t", "y", "cm")
    with pytest.raises(dataclasses.FrozenInstanceError):
        fit.gravity = 10


@pytest.mark.parametrize(
    ("arguments", "options", "reason"),
    [
        (([1, 2], [1]), {}, "equally long"),
        (([1, 2],), {}, "at least 3 impacts"),
        ((["a"], [1]), {}, "of numbers"),
        (([], []), {}, "lists of numbers"),
        (([0, 1, 2], [2, 0, 1]), {}, "at least 12"),
        ((T, 0 * T), {}, "position that changes"),
        ((1e-200 * T, true_heights(T)), {}, "not a drop"),
        (drop(), {"direction": "left"}, "up, down"),
        (drop(), {"direction": "down"}, "not a drop"),
        (drop(), {"length_unit": "furlongs"}, "m, dm, cm, mm, in, ft"),
        (drop(), {"scale": -1}, "above zero"),
        (drop(), {"sigma": [1, 2]}, "each of the 210 rows"),
        (drop(), {"gravity": 1.62}, "far from the 1.62"),
        (drop(), {"slow_motion": 0}, "slow_motion must be"),
        (({"t": [1, 2], "y": [1]},), {}, "equally long"),
        (drop(), {"scale": 1, "length_unit": "cm"}, "not both"),
        (drop(), {"model": "spin"}, "plain, drag, speed"),
        (drop(), {"start": 9}, "runs from 0 to 3.48"),
        (drop(), {"end": "soon"}, "number of seconds"),
    ],
)
def test_bad_arguments(arguments, options, reason):
    with pytest.raises(physics.InputError, match=reason):
        physics.fit_drop(*arguments, **options)


FALLS = {
    "a single fall": (T, 80 - 4.905 * T**2),
    "a throw": (T, 4.905 * T * (4 - T)),
    "a ball that stays down": (T, true_heights(T, restitution=0)),
    "heights and their times of fall": (np.sqrt(np.arange(1, 7) / 14.715), np.arange(1, 7) / 3),
}


@pytest.mark.parametrize("kind", FALLS)
def test_a_fall_with_no_bounce_gives_gravity_and_no_restitution(kind):
    times, heights = FALLS[kind]
    fit = physics.fit_drop(times, heights + noise(1, len(times), 0.001))
    assert fit.gravity == pytest.approx(9.81, abs=min(2 * fit.gravity_error, 0.1))
    assert (fit.restitution, fit.restitution_error, fit.bounces) == (None, None, ())
    assert fit.heights[-1] == pytest.approx(0, abs=0.005)
    assert not any("pattern" in note for note in fit.notes)


def test_a_mapping_of_columns_fits_as_its_arrays_do():
    times, heights = drop()
    fit = physics.fit_drop({"who": ["me"] * len(times), "y (cm)": 100 * heights, "t": times})
    assert fit.gravity == pytest.approx(physics.fit_drop(times, heights).gravity)
    assert (fit.time_column, fit.height_column) == ("t", "y")


def test_a_known_gravity_gives_the_scale_that_is_missing():
    times, heights = drop()
    fit = physics.fit_drop({"t (s)": times, "y (px)": 900 - 500 * heights}, gravity=9.81)
    assert (fit.gravity, fit.gravity_error) == (9.81, 0)
    assert fit.height == pytest.approx(1.2, abs=2 * fit.height_error)
    assert fit.heights == pytest.approx(heights, abs=0.005)
    fit = physics.fit_drop({"y (m)": heights}, gravity=9.81)
    assert fit.times == pytest.approx(times, rel=0.002)


def test_sigma_is_the_least_noise_and_weighs_the_rows():
    times, heights = drop()
    plain, rough = (physics.fit_drop(times, heights, sigma=sigma) for sigma in (None, 0.01))
    assert rough.height_error > 2 * plain.height_error
    sigmas = np.where(np.arange(len(times)) % 2, 0.02, 0.002)
    heights = true_heights(times) + sigmas * noise(2, len(times), 1)
    even, weighed = (physics.fit_drop(times, heights, sigma=sigma) for sigma in (None, sigmas))
    assert weighed.gravity == pytest.approx(9.81, abs=2 * weighed.gravity_error)
    assert weighed.gravity_error < even.gravity_error / 2


def test_slow_motion_is_offered_and_not_taken_for_a_weak_gravity():
    times, heights = drop()
    columns = {"t (s)": 4 * times, "y (m)": heights}
    fit = physics.fit_drop(columns)
    assert (fit.gravity, fit.slow_motion_offer) == (None, 4)
    assert physics.fit_drop(columns, slow_motion=4).gravity == pytest.approx(9.81, rel=0.003)
    assert physics.fit_drop(columns, slow_motion=1).gravity == pytest.approx(9.81 / 16, rel=0.003)


def test_the_scale_s_error_is_in_those_of_gravity_and_the_height():
    columns = dict(zip(["t (s)", "y (m)"], drop(), strict=True))
    fit = fit_table(table_from(columns, scale_error=0.03), FitOptions())
    assert (fit.gravity_error, fit.height_error) == pytest.approx((0.294, 0.036), rel=0.02)
    assert fit.restitution_error == physics.fit_drop(columns).restitution_error
