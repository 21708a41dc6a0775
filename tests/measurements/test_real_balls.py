"""Drag, restitution that varies, and what real recordings do to a drop."""

import numpy as np
import pytest

import physics
from tests.measurements.drops import noise, real_ball
from tests.measurements.flaws import FLAWED, flawed_scores, flight_path

pytestmark = pytest.mark.filterwarnings("error")
T = np.arange(240) / 60
CLEAN, IMPACTS = real_ball(T, drag=0.08, power=0.25)
HEIGHTS = CLEAN + noise(1, len(T), 0.001)


def assert_is_the_ball(fit, note="", tolerance=0.006):
    assert [b.restitution for b in fit.bounces[:4]] == pytest.approx(IMPACTS[:4, 2], abs=tolerance)
    assert fit.gravity == pytest.approx(9.81, rel=0.005)
    assert note in " ".join(fit.notes)


@pytest.mark.parametrize(
    ("model", "drag", "power"),
    [("plain", 0, 0), ("drag", 0.125, 0), ("speed", 0, 0.25), ("drag+speed", 0.125, 0.25)],
)
def test_the_model_is_the_one_that_the_data_supports(model, drag, power):
    heights, impacts = real_ball(T, drag, power)
    fit = physics.fit_drop(T, heights + noise(2, len(T), 0.001))
    assert fit.model == model
    assert fit.air_drag == pytest.approx(drag, abs=3 * fit.air_drag_error)
    assert fit.restitution_power == pytest.approx(power, abs=3 * fit.restitution_power_error)
    for bounce, (time, speed, e) in zip(fit.bounces, impacts, strict=False):
        assert bounce.time == pytest.approx(time, abs=0.002)
        assert (bounce.speed_in, bounce.speed_out) == pytest.approx((speed, e * speed), abs=0.02)
    assert fit.restitution == pytest.approx(impacts[: len(fit.bounces), 2].mean(), abs=1e-3)

    run = physics.simulate("ball", 3.5, **fit.params)
    played = np.interp(T[15:220] - fit.release_time, run["time"], run["height"])
    assert np.median(abs(played - heights[15:220])) < 0.001


def test_the_user_may_choose_another_model():
    fit = physics.fit_drop(T, HEIGHTS, model="plain")
    assert (fit.model, fit.air_drag, fit.restitution_power) == ("plain", 0, 0)
    assert fit.model_reason == "You chose it."
    assert np.std(fit.residuals) > np.std(physics.fit_drop(T, HEIGHTS).residuals)


def test_drag_is_found_though_the_restitutions_follow_no_law():
    first, impacts = real_ball(T, 0.1, restitution=0.9)
    # After two bounces at 0.9, a ball from the same height goes on at 0.8.
    top = int(np.argmax(first * (impacts[1, 0] < T)))
    apex = np.polyfit(T[top : top + 3], first[top : top + 3], 2)
    release = -apex[1] / (2 * apex[0])
    later, _ = real_ball(T, 0.1, 0, 0.8, np.polyval(apex, release), release)
    fit = physics.fit_drop(T, np.where(release > T, first, later) + noise(1, len(T), 0.0005))
    assert fit.air_drag == pytest.approx(0.1, abs=0.01)
    assert [b.restitution for b in fit.bounces[:4]] == pytest.approx(
        [0.9, 0.9, 0.8, 0.8], abs=0.004
    )
    assert "restitutions scatter" in " ".join(fit.notes)


def test_a_drifting_floor():
    assert_is_the_ball(physics.fit_drop(T, HEIGHTS - 0.03 * T), "floor drifts")


@pytest.mark.parametrize("missed", [[35], [45], [60], [73], [35, 100, 101]])
def test_frames_missing_from_evenly_numbered_times(missed):
    fit = physics.fit_drop(T[: -len(missed)], np.delete(HEIGHTS, missed))
    assert_is_the_ball(fit, "Frames are missing")


@pytest.mark.parametrize("rate", [72, 120, 150])
def test_doubled_frames_do_not_shrink_the_uncertainties(rate):
    frames = np.arange(4 * rate)
    fit = physics.fit_drop(frames / rate, HEIGHTS[frames * 60 // rate])
    assert_is_the_ball(fit, f"repeating the one before: {4 * (rate - 60)}")
    assert fit.gravity_error == pytest.approx(physics.fit_drop(T, HEIGHTS).gravity_error, rel=0.05)


def test_a_hand_that_carries_the_ball_into_its_fall():
    carried = np.interp(T, [0, 0.2, 0.5], [1.1, 1.1, CLEAN[30]]) + noise(2, len(T), 0.001)
    fit = physics.fit_drop(T, np.where(T < 0.5, carried, HEIGHTS))
    assert_is_the_ball(fit, "Only the free flights from 0.5", 0.01)
    assert "Frames" not in " ".join(fit.notes)


@pytest.mark.parametrize("at", [170, 172, 176, 182, 190])
def test_a_ball_that_is_stopped_in_flight(at):
    heights = np.r_[HEIGHTS[:at], CLEAN[at] + noise(3, len(T) - at, 0.002)]
    fit = physics.fit_drop(T, heights)
    assert [b.restitution for b in fit.bounces[:3]] == pytest.approx(IMPACTS[:3, 2], abs=0.01)


def test_a_ball_that_is_lifted_first_and_caught_at_last():
    lifted = np.minimum(np.arange(160) / 100, 1.2) + 0.02 * np.sin(np.arange(160) / 5)
    heights = np.r_[lifted, HEIGHTS[:200], np.linspace(HEIGHTS[200], 1, 40)]
    fit = physics.fit_drop(np.arange(400) / 60, heights)
    assert_is_the_ball(fit, "Only the free flights")


TIMES = real_ball(2 * T, power=0.25)[1][:12]


def test_the_times_of_impacts_give_each_restitution_but_the_first():
    fit = physics.fit_drop(TIMES[:, 0] + noise(1, 12, 0.0003))
    assert [b.restitution for b in fit.bounces] == pytest.approx(TIMES[1:-1, 2], abs=0.006)
    assert (fit.gravity, fit.height, fit.model) == (None, None, "speed")
    assert fit.params["y"] - fit.params["radius"] == pytest.approx(1.2, abs=0.02)
    with pytest.raises(physics.InputError, match="cannot show air drag"):
        physics.fit_drop(TIMES[:, 0], model="drag")


def test_the_uncertainties_of_timed_impacts_cover_the_truth():
    scores = []
    for seed in range(40):
        fit = physics.fit_drop(TIMES[:, 0] + noise(seed, 12, 0.002))
        pairs = zip(fit.bounces, TIMES[1:, 2], strict=False)
        scores += [abs(b.restitution - e) / b.restitution_error for b, e in pairs]
    assert np.mean(np.less(scores, 1)) == pytest.approx(0.683, abs=0.12)


@pytest.mark.parametrize("missed", [1, 2, 5])
def test_missed_and_extra_impacts(missed):
    fit = physics.fit_drop(np.r_[np.delete(TIMES[:, 0], missed), TIMES[7, 0] + 0.05, 20])
    assert len(fit.bounces) >= 6
    for bounce in fit.bounces:
        true = np.interp(bounce.time, TIMES[:, 0], TIMES[:, 2])
        assert bounce.restitution == pytest.approx(true, abs=1e-6)


@pytest.mark.parametrize("intervals", [[0.5] * 9, [0.2, 0.3, 0.45, 0.7], [0.4, 0.1, 0.6, 0.2, 0.9]])
def test_other_lists_of_times_are_refused(intervals):
    with pytest.raises(physics.InputError, match="not those of a bouncing ball"):
        physics.fit_drop(np.cumsum([1, *intervals]))


def test_a_light_gate_s_times_are_named_as_such():
    with pytest.raises(physics.InputError, match="steady acceleration"):
        physics.fit_drop((np.sqrt(0.5 + np.arange(8)) / 9.81).round(5))


def test_six_impacts_timed_by_hand():
    fit = physics.fit_drop([0.93, 1.74, 2.24, 2.73, 3.24, 3.63])
    assert fit.restitution == pytest.approx(0.88, abs=fit.restitution_error)
    assert fit.restitution_error < 0.1


def test_a_soft_ball_s_contact_is_taken_for_neither_height_nor_a_law_of_speed():
    heights = flight_path(T, 0.85, 1.5, contact=0.012).imag
    fit = physics.fit_drop(T, heights + noise(1, len(T), 0.0005))
    assert fit.height == pytest.approx(1.5, abs=min(2 * fit.height_error, 0.005))
    assert fit.model == "plain"


@pytest.mark.parametrize("kind", FLAWED)
def test_a_flawed_record_gives_the_truth_within_a_useful_uncertainty(kind):
    fit, scores = flawed_scores(kind, seed=0)
    assert np.abs(list(scores.values())).max() < 3
    assert fit.restitution_error < (0.02 if fit.height_column and kind != "fast shot" else 0.08)


NOT_MEASURABLE = {
    "stairs": (T, flight_path(T, 0.8, 1.0, step=0.17).imag + noise(1, len(T), 0.001)),
    "a clock that stops": (T + 0.6 * np.searchsorted(IMPACTS[:, 0], T) ** 0.8, HEIGHTS),
}


@pytest.mark.parametrize("kind", NOT_MEASURABLE)
def test_flights_that_do_not_meet_at_one_floor_are_refused(kind):
    with pytest.raises(physics.InputError, match="meet at one level"):
        physics.fit_drop(*NOT_MEASURABLE[kind])
