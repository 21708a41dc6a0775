"""Drops for the tests, worked out bounce by bounce and so apart from the fit's closed form."""

import math
import random

import numpy as np


def true_heights(times, gravity=9.81, restitution=0.78, height=1.2, release=0.25):
    heights = []
    speed = math.sqrt(2 * gravity * height)
    launch = release - speed / gravity  # as if thrown up to the point of release
    for time in times:
        while speed > 1e-6 and time > launch + 2 * speed / gravity:
            launch += 2 * speed / gravity
            speed *= restitution
        age = time - launch
        heights.append(height if time < release else max(0, speed * age - gravity * age**2 / 2))
    return np.array(heights)


def noise(seed, count, sigma=0.002):
    rng = random.Random(seed)
    return np.array([rng.gauss(0, sigma) for _ in range(count)])


def drop(seed=1, rate=60, duration=3.5, sigma=0.002, **truth):
    times = np.arange(round(rate * duration)) / rate
    return times, true_heights(times, **truth) + noise(seed, len(times), sigma)


def varied_drop(seed):
    """Times, readings and the truth: any rate, ball, floor, direction, start and end."""
    rng = random.Random(seed)
    e, height, rate = rng.uniform(0.5, 0.95), rng.uniform(0.5, 2), rng.choice([30, 60, 120, 240])
    fall = math.sqrt(2 * height / 9.81)
    release = rng.choice([rng.uniform(0, 1.5), -rng.uniform(0, 0.5) * fall])
    until_rest = fall * (1 + e) / (1 - e)
    length = rng.choice([fall * (1 + 2 * e + 2 * e * e), min(until_rest, 4), until_rest + 1])
    truth = {"gravity": 9.81, "restitution": e, "height": height, "release": release}
    times, heights = drop(seed, rate, release + length, rng.uniform(0.0005, 0.005), **truth)
    for _ in range(rng.choice([0, 0, 1, 1 + len(times) // 50])):
        heights[rng.randrange(len(times))] += rng.choice([-1, 1]) * rng.uniform(0.05, 1)
    missed = rng.choice([0, 0.08])
    kept = np.array([rng.random() >= missed for _ in times])
    return times[kept], rng.uniform(-2, 2) + rng.choice([-1, 1]) * heights[kept], truth


def table(header, row="{t:.4f},{y:.4f}", newline="\n", **options):
    """A drop as text. A row can use n, t, y, and ms and cm for the same in other units."""
    rows = [
        row.format(n=n, t=t, y=y, ms=1000 * t, cm=100 * y)
        for n, (t, y) in enumerate(zip(*drop(**options), strict=True))
    ]
    return newline.join([*header, *rows]) + newline
