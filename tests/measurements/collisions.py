"""Collisions as a laboratory has them, integrated step by step with forces that the fit lacks."""

from functools import cache
from typing import NamedTuple

import numpy as np

import physics

STEP, RADIUS, MASSES = 2e-4, 0.04, (0.25, 0.4)


class Truth(NamedTuple):
    times: np.ndarray
    places: np.ndarray  # x + iy, by time and body
    before: np.ndarray  # the velocities as the contact starts
    after: np.ndarray
    restitution: float
    energy_kept: float
    momentum_kept: float


@cache
def collide(
    speeds=(0.6, -0.15),
    offset=0.0,
    contact=0.004,
    damping=0.1,
    rolling=0.0,
    tilt=0.0,
    drag=0.0,
    grip=0.0,
    spin=0.0,
    stick=False,
    walls=None,
    duration=1.6,
):
    """A damped spring acts for about `contact` seconds, some 0.7 s in. Its friction is `grip`."""
    m, reduced = np.array(MASSES), 1 / sum(1 / mass for mass in MASSES)
    rate = np.pi / contact
    v = np.array(speeds, complex)
    x = np.array([0, 2 * RADIUS + 1j * offset]) - 0.7 * v + 1 + 0.5j
    x, v, spins = x.tolist(), v.tolist(), [spin, 0.0]
    places, touches, closed = [], [], False
    for _ in range(round(duration / STEP)):
        places.append(tuple(x))
        normal = (x[1] - x[0]) / abs(x[1] - x[0])
        overlap, relative = 2 * RADIUS - abs(x[1] - x[0]), (v[0] - v[1]) / normal
        push = rub = 0.0
        closed |= stick and overlap > 0
        if overlap > 0 or closed:
            push = reduced * rate * (rate * overlap + 2 * damping * relative.real)
            push = push if stick else max(push, 0)
            rub = grip * push * np.tanh((relative.imag + RADIUS * sum(spins)) / 0.02) if grip else 0
        was = tuple(v)
        for k, sign in (0, -1), (1, 1):
            slowing = rolling * v[k] / max(abs(v[k]), 1e-3) + drag * v[k]
            v[k] += STEP * (sign * (push + 1j * rub) * normal / MASSES[k] + tilt - slowing)
            spins[k] -= STEP * 2 * rub / (MASSES[k] * RADIUS)
            if walls and (x[k].real - walls[k]) * sign > 0 and v[k].real * sign > 0:
                v[k] = -0.8 * v[k].conjugate()
            x[k] += STEP * v[k]
        if push and len(places) * STEP < (touches[0][0] + 3 * contact if touches else duration):
            touches.append((len(places) * STEP, was, tuple(v), normal))
    before, after = np.array(touches[0][1]), np.array(touches[-1][2])
    closing, parting = ((u[0] - u[1]) / touches[len(touches) // 2][3] for u in (before, after))
    return Truth(
        np.arange(len(places)) * STEP,
        np.array(places),
        before,
        after,
        -parting.real / closing.real,
        (m @ abs(after) ** 2) / (m @ abs(before) ** 2),
        ((m @ after) / (m @ before)).real,
    )


def filmed(truth, seed=0, rate=30, noise=5e-4, jitter=0.0, missing=0.0, strays=0.0, smooth=1):
    """The times, and the places as x + iy by time and body."""
    rng = np.random.default_rng(seed)
    times = np.arange(rng.random() / rate, truth.times[-1], 1 / rate)
    exposed = times + rng.normal(0, jitter, len(times))
    places = np.column_stack([np.interp(exposed, truth.times, each) for each in truth.places.T])
    errors = rng.normal(0, noise, (len(times) + smooth - 1, 2, 2)) @ [1, 1j]
    places += sum(errors[n : n + len(times)] for n in range(smooth)) / smooth**0.5
    places += (rng.random(places.shape) < strays) * rng.normal(0, 0.1, places.shape)
    places[rng.random(places.shape) < missing] = complex(np.nan, np.nan)
    return times, places


def columns(times, places, plane=True):
    found = {"t (s)": times}
    for body, each in enumerate(places.T, 1):
        found[f"x{body} (m)"] = each.real
        found |= {f"y{body} (m)": each.imag} if plane else {}
    return found


# For each kind of record: the collision, the camera, and whether it has a y.
KINDS = {
    "level track": ({}, {}, False),
    "rolling friction": ({"rolling": 0.08}, {}, False),
    "tilted track": ({"tilt": 0.1, "speeds": (0.6, -0.3)}, {}, False),
    "air drag": ({"drag": 0.2}, {"rate": 60}, False),
    "soft contact": ({"contact": 0.18, "damping": 0.02, "speeds": (0.5, -0.1)}, {}, False),
    "noisy": ({"rolling": 0.03}, {"noise": 0.003}, False),
    "missing frames": ({"rolling": 0.03}, {"missing": 0.2, "strays": 0.03}, False),
    "uneven frames": ({"rolling": 0.03}, {"jitter": 0.002}, True),
    "smoothed sensor": ({"rolling": 0.03}, {"rate": 50, "smooth": 4}, False),
    "sticking": ({"stick": True, "damping": 1, "contact": 0.02, "rolling": 0.03}, {}, False),
    "one at rest": ({"speeds": (0.6, 0), "rolling": 0.1, "damping": 0.2}, {}, True),
    "end stops": ({"walls": (0.5, 1.2), "speeds": (0.5, 0), "damping": 0.05}, {"rate": 60}, False),
    "glancing with spin": (
        {"offset": 0.045, "grip": 0.15, "spin": 15, "speeds": (0.6, 0.1j), "drag": 0.1},
        {"rate": 60},
        True,
    ),
}


def collision_scores(kind, seed):
    """The fit, and its errors over its uncertainties: the restitution's first."""
    physical, camera, plane = KINDS[kind]
    truth = collide(**physical)
    fit = physics.fit_collision(columns(*filmed(truth, seed, **camera), plane), MASSES)
    scores = [
        (getattr(fit, name) - getattr(truth, name)) / getattr(fit, f"{name}_error")
        for name in ("restitution", "momentum_kept", "energy_kept")
    ]
    for side in "before", "after":
        values, errors = (getattr(fit, f"velocities_{side}{end}") for end in ("", "_error"))
        true = getattr(truth, side)
        true = np.c_[true.real, true.imag] if plane else true.real
        scores += np.ravel((values - true) / errors).tolist()
    return fit, scores
