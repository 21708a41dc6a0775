"""Sounds of a bouncing ball in a room, and of other things."""

import struct

import numpy as np

from physics.measurements.sound.samples import Sound

RATE = 16_000
GUID_END = bytes.fromhex("000000001000800000aa00389b71")  # after an extensible WAV's encoding


def impact_times(restitution=0.8, first=0.4, flight=0.7, shortest=0.05):
    flights = flight * restitution ** np.arange(200)
    return first + np.r_[0, np.cumsum(flights[flights > shortest])]


def ringing(times, strengths, pitch=2500, decay=0.005, rate=RATE, seconds=None):
    clock = np.arange(round((seconds or times[-1] + 0.6) * rate)) / rate
    samples = np.zeros(len(clock))
    for time, strength in zip(times, strengths, strict=True):
        span = slice(*np.searchsorted(clock, [time, time + 10 * decay]))
        age = clock[span] - time
        tones = np.sin(2 * np.pi * pitch * age) + 0.4 * np.sin(2 * np.pi * 1.7 * pitch * age)
        samples[span] += 0.4 * strength * tones * np.exp(-age / decay)
    return samples


def in_room(samples, reverberation=0.0, echoes=(), hiss=0.002, hum=0.0, rate=RATE, seed=0):
    """`reverberation` is the time to fall by 60 dB; its tail has twice the direct energy."""
    random = np.random.default_rng(seed)
    age = np.arange(rate) / rate
    response = np.zeros(rate)
    if reverberation:
        response = random.normal(size=rate) * 10 ** (-3 * age / reverberation) * (age > 0.004)
        response *= (2 / (response @ response)) ** 0.5
    for delay, strength in [(0, 1), *echoes]:
        response[round(delay * rate)] += strength
    size = 2 ** (len(samples) + rate).bit_length()
    heard = np.fft.irfft(np.fft.rfft(samples, size) * np.fft.rfft(response, size))[: len(samples)]
    heard += random.normal(0, hiss, len(heard))
    heard += hum * np.sin(2 * np.pi * 50 * np.arange(len(heard)) / rate)
    return Sound(heard.clip(-1, 1).astype(np.float32), rate)


def drop(times, pitch=2500, decay=0.005, rate=RATE, **room):
    """Each click is as strong as the flight after it is long."""
    flights = np.diff(times)
    strengths = np.r_[flights, 0.8 * flights[-1]] / flights[0]
    return in_room(ringing(times, strengths, pitch, decay, rate), rate=rate, **room)


def speech(seconds, seed=0):
    """Voiced syllables at uneven times, some of which start with a plosive's burst."""
    random = np.random.default_rng(seed)
    samples, time = np.zeros(round(seconds * RATE)), 0.1
    while time < seconds - 0.5:
        length = random.uniform(0.08, 0.3)
        age = np.arange(round(length * RATE)) / RATE
        pitch, formant = random.uniform(100, 220), random.uniform(400, 1800)
        voice = sum(
            np.sin(2 * np.pi * n * pitch * age) / (1 + ((n * pitch - formant) / 200) ** 2)
            for n in range(1, 16)
        )
        syllable = 0.1 * voice * np.sin(np.pi * age / length) ** 0.7
        syllable += (
            (random.random() < 0.5) * random.normal(0, 0.15, len(age)) * np.exp(-age / 0.006)
        )
        start = round(time * RATE)
        samples[start : start + len(age)] += syllable * random.uniform(0.4, 1)
        time += length + random.uniform(0.02, 0.25)
    return samples


def wav_file(data, encoding=1, width=2, channels=1, rate=RATE, extensible=False):
    """With a chunk of odd length before the samples, as files with tags have."""
    block = channels * width
    tag = 0xFFFE if extensible else encoding
    form = struct.pack("<HHIIHH", tag, channels, rate, rate * block, block, 8 * width)
    if extensible:
        form += struct.pack("<HHIH", 22, 8 * width, 0, encoding) + GUID_END
    chunks = {b"fmt ": form, b"JUNK": b"odd", b"data": data}
    body = b"WAVE" + b"".join(
        name + struct.pack("<I", len(chunk)) + chunk + bytes(len(chunk) % 2)
        for name, chunk in chunks.items()
    )
    return b"RIFF" + struct.pack("<I", len(body)) + body
