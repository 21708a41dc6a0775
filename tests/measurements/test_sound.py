"""Clicks from sounds."""

import numpy as np
import pytest

from physics.errors import InputError
from physics.measurements.sound.clicks import find_clicks
from physics.measurements.sound.samples import Sound
from tests.measurements.sounds import RATE, drop, impact_times, in_room, ringing, speech

ROOMS = {
    "dry": {},
    "noiseless": {"hiss": 0},
    "hum and hiss": {"hum": 0.1, "hiss": 0.02},
    "reverberant": {"reverberation": 1.0},
    "a loud, late echo": {"echoes": [(0.03, 0.5), (0.17, 0.65)]},
    "a dull thud": {"pitch": 150, "decay": 0.02, "reverberation": 0.4, "rate": 44_100},
}


@pytest.mark.parametrize("room", ROOMS)
@pytest.mark.parametrize("restitution", [0.65, 0.88])
def test_the_clicks_are_the_impacts(room, restitution):
    times = impact_times(restitution)
    clicks = np.array(find_clicks(drop(times, **ROOMS[room])))
    assert clicks[:4] == pytest.approx(times[:4], abs=0.004)
    assert np.abs(clicks[:, None] - times).min(axis=1).max() < 0.01


def test_talk_before_the_drop_and_a_knock_within_it_are_passed_over():
    times = impact_times(first=2.5)
    sound = drop(times, reverberation=0.3)
    sound.samples[: 2 * RATE] += speech(2)
    knock = ringing([2.85], [0.8], pitch=900)
    sound.samples[: len(knock)] += knock
    assert find_clicks(sound)[:5] == pytest.approx(times[:5], abs=0.004)


def test_the_clicks_go_on_past_one_that_was_not_heard():
    times = np.delete(impact_times(0.88), 6)
    sound = in_room(ringing(times, np.ones(len(times))))
    assert find_clicks(sound)[:10] == pytest.approx(times[:10], abs=0.004)


@pytest.mark.parametrize("samples", [np.zeros(RATE), np.ones(RATE), np.zeros(3)])
def test_silence_is_refused(samples):
    for sound in Sound(samples.astype(np.float32), RATE), in_room(0 * samples, hum=0.1):
        with pytest.raises(InputError, match="silent"):
            find_clicks(sound)


@pytest.mark.parametrize("seed", range(8))
def test_speech_is_refused(seed):
    with pytest.raises(InputError, match="No bouncing is heard"):
        find_clicks(in_room(speech(3 + seed, seed), reverberation=0.4 * (seed % 2)))


def test_a_metronome_is_refused():
    with pytest.raises(InputError, match="No bouncing is heard"):
        find_clicks(in_room(ringing(np.arange(1, 9) * 0.4, np.ones(8))))


def test_knocks_that_happen_to_come_ever_faster_are_not_taken_for_the_ball():
    times = impact_times(0.58, first=1)
    knocks = ringing([0.89, 2.29, 2.81, 3.24], np.full(4, 0.8), pitch=900, seconds=4)
    ball = ringing(times, 0.58 ** np.arange(len(times)), seconds=4)
    with pytest.raises(InputError, match="No bouncing is heard"):
        find_clicks(in_room(ball + knocks))
