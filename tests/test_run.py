import pickle

import pytest

import physics
from physics.models.ball import Ball


@pytest.mark.parametrize(("duration", "samples"), [(0, 1), (0.1, 13), (0.3, 37), (0.012, 2)])
def test_one_sample_a_tick_from_time_zero(duration, samples):
    assert physics.simulate("ball", duration)["time"].shape == (samples,)


@pytest.mark.parametrize(
    ("arguments", "params", "message"),
    [
        (("nonesuch", 1), {}, "scene must be one of ball"),
        (("ball", "1,000"), {}, "duration is unclear as '1,000': write 1 or 1000"),
        (("ball", -1), {}, "duration must be a number from 0 to 10000 s"),
        (("ball", float("inf")), {}, "duration must be"),
        (("ball", 1), {"restitution": 1.5}, "restitution must be a number from 0 to 1, not 1.5"),
        (("ball", 1), {"y": 0.1}, "y must be a number from 0.2 to 2.8 m"),
        (("ball", 1), {"bounciness": 1}, "'bounciness' is not a parameter"),
    ],
)
def test_bad_input_names_the_parameter_and_what_it_accepts(arguments, params, message):
    with pytest.raises(ValueError, match=message):
        physics.simulate(*arguments, **params)


def test_a_run_knows_its_units_parameters_and_columns():
    run = physics.simulate("ball", 0.1, mass=2)
    assert (run.units["vy"], run.params["mass"], run.scene) == ("m/s", 2, "ball")
    with pytest.raises(KeyError, match="choose from time, x, y, vy"):
        run["depth"]


def test_a_refusal_names_its_parameter_and_crosses_between_processes():
    with pytest.raises(physics.InputError) as raised:
        physics.simulate("ball", 1, mass="{heavy}")
    copy = pickle.loads(pickle.dumps(raised.value))
    assert isinstance(copy, ValueError)
    assert (copy.parameter, str(copy)) == ("mass", str(raised.value))
    assert "'{heavy}'" in str(copy)


def test_samples_between_ticks_lie_on_the_exact_motion():
    run = physics.simulate("ball", 0.50001, dt=1e-7, start=0.5)
    assert len(run["time"]) == 101
    assert run["y"] == pytest.approx(2.2 - 9.81 * run["time"] ** 2 / 2, abs=1e-13)


def test_a_last_sample_inside_a_tick_brings_no_later_event():
    assert physics.simulate("ball", 0.638, dt=0.001).events == []
    assert len(physics.simulate("ball", 0.639, dt=0.001).events) == 1


@pytest.mark.parametrize(
    ("sampling", "named"), [({"dt": 0}, "dt"), ({"dt": 1e-7}, "dt"), ({"start": 11}, "start")]
)
def test_impossible_sampling_is_refused_at_once(sampling, named):
    with pytest.raises(physics.InputError) as raised:
        physics.simulate("cradle", 10, **sampling)
    assert raised.value.parameter == named


def test_a_caution_is_a_warning_once_at_the_caller_s_line(monkeypatch):
    monkeypatch.setattr(Ball, "cautions", lambda _, step: ["it dents"] * len(step.events))
    with pytest.warns(UserWarning, match="From t = 0.633 s: it dents") as caught:
        physics.simulate("ball", 3)
    assert [warning.filename for warning in caught] == [__file__]


def test_t_eval_gives_the_exact_state_at_each_time():
    times = [0, 0.0123, 0.1, 0.1, 0.3 + 1e-7, 3 * 0.2]
    run = physics.simulate("ball", 0.6, t_eval=times, height=2, gravity=9)
    assert run["time"].tolist() == times
    assert run["height"] == pytest.approx([2 - 4.5 * t**2 for t in times], abs=1e-12)
    assert physics.simulate("ball", t_eval=[0.9], height=2, gravity=9).events[
        0
    ].time == pytest.approx(2 / 3)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"t_eval": [0, 0.5, 0.25]}, "t_eval must be in rising order, but 0.25 follows 0.5"),
        ({"t_eval": [0, 1.5]}, "t_eval must lie between 0 and the end at 1 s, but it has 1.5"),
        ({"t_eval": [-0.1]}, "but it has -0.1"),
        ({"t_eval": [0, float("nan")]}, "but it has nan"),
        ({"t_eval": "soon"}, "t_eval must be a list of times, not 'soon'"),
        ({"t_eval": []}, "t_eval must be a list of times"),
        ({"t_eval": [0], "dt": 0.1}, "t_eval takes the place of dt"),
        ({"preset": "nonesuch"}, "preset must be one of .*, not 'nonesuch'"),
    ],
)
def test_bad_times_and_presets_are_named(options, message):
    with pytest.raises(physics.InputError, match=message) as refusal:
        physics.simulate("ball", 1, **options)
    assert refusal.value.parameter in options


def test_parameters_apply_on_top_of_a_preset():
    run = physics.simulate("coaster", 0, preset="loop", friction=0.1)
    assert (run.params["track"], run.params["friction"]) == ("loop", 0.1)


def test_the_masses_and_positions_of_the_cradle_s_balls_give_its_potential_energy():
    run = physics.simulate("cradle", 0.15, balls=3, material_1="rubber", gravity=9)
    assert run.masses[0] < run.masses[1] == run.masses[2]
    assert 9 * run["y"] @ run.masses == pytest.approx(run["potential"], abs=1e-12)
    assert run["x"][:, 1] == pytest.approx(0, abs=1e-12)
