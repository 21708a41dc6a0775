"""Sound files, as recorders and FFmpeg write them."""

import struct

import av
import numpy as np
import pytest

import physics
from physics.errors import InputError
from physics.measurements.media import read_sound
from tests.measurements.sounds import RATE, drop, impact_times, wav_file


@pytest.fixture
def read_wav(tmp_path):
    def read_wav(content):
        (tmp_path / "a.wav").write_bytes(content)
        return read_sound(tmp_path / "a.wav")

    return read_wav


VALUES = np.array([0, 0.5, -0.5, -1])


def integers(width):
    whole = (int(value * 2 ** (8 * width - 1)) for value in VALUES)
    return b"".join(each.to_bytes(width, "little", signed=True) for each in whole)


@pytest.mark.parametrize("extensible", [False, True])
@pytest.mark.parametrize(
    ("encoding", "data"),
    [
        (1, bytes([128, 192, 64, 0])),
        *((1, integers(width)) for width in (2, 3, 4)),
        *((3, VALUES.astype(kind).tobytes()) for kind in ("<f4", "<f8")),
    ],
)
def test_each_sample_format_gives_the_same_sound(read_wav, encoding, data, extensible):
    sound = read_wav(wav_file(data, encoding, len(data) // 4, extensible=extensible))
    assert (sound.samples.tolist(), sound.rate) == (VALUES.tolist(), RATE)


def test_of_several_channels_the_loudest_is_taken(read_wav):
    both = np.column_stack([0 * VALUES, VALUES]).astype("<f4").tobytes()
    assert read_wav(wav_file(both, 3, 4, channels=2)).samples.tolist() == VALUES.tolist()


@pytest.mark.parametrize("size", [0, 2**32 - 1])
def test_a_file_whose_length_was_never_written_is_read_to_its_end(read_wav, size):
    content = wav_file(integers(2))
    content = content[:-12] + struct.pack("<I", size) + content[-8:]
    assert read_wav(content).samples.tolist() == VALUES.tolist()


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (wav_file(bytes(8))[:30], "cannot be decoded"),
        (wav_file(bytes(8), channels=0), "cannot be decoded"),
        (wav_file(b""), "is empty"),
        (wav_file(bytes(4_000 * 301), width=1, rate=4_000), "up to 5 minutes"),
    ],
    ids=["cut short", "no channels", "no samples", "too long"],
)
def test_a_file_that_cannot_be_read_says_why(read_wav, content, reason):
    with pytest.raises(InputError, match=reason):
        read_wav(content)


def test_a_wav_file_gives_the_restitution_and_no_gravity(tmp_path):
    path = tmp_path / "drop.wav"
    path.write_bytes(wav_file(drop(impact_times(0.8), reverberation=0.5).samples.tobytes(), 3, 4))
    fit = physics.fit_drop(path)
    assert (fit.restitution, fit.gravity) == (pytest.approx(0.8, abs=0.005), None)
    with pytest.raises(InputError, match="only be given for a video"):
        physics.fit_drop(path, diameter=0.04)


def save(path, codec, samples):
    with av.open(str(path), "w") as file:
        stream = file.add_stream(codec, rate=RATE, layout="mono")
        frame = av.AudioFrame.from_ndarray(samples[None], "flt", "mono")
        frame.sample_rate = RATE
        file.mux([*stream.encode(frame), *stream.encode()])
    return path


@pytest.mark.parametrize(("codec", "step"), [("s64le", 1e-6), ("alaw", 1 / 32), ("mulaw", 1 / 32)])
def test_rarer_samples_are_read_to_within_their_steps(tmp_path, codec, step):
    ramp = np.linspace(-0.99, 0.99, 4000, dtype=np.float32) ** 3
    path = save(tmp_path / "a.wav", f"pcm_{codec}", ramp)
    assert read_sound(path).samples == pytest.approx(ramp, abs=step)


@pytest.mark.parametrize(
    ("name", "codec"), [("a.m4a", "aac"), ("a.mp3", "mp3"), ("a.flac", "flac")]
)
def test_a_compressed_sound_gives_the_restitution(tmp_path, name, codec):
    path = save(tmp_path / name, codec, drop(impact_times(0.7)).samples)
    assert physics.fit_drop(path).restitution == pytest.approx(0.7, abs=0.005)
