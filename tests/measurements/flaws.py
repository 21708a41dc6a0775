"""Records with the flaws of real ones. The paths are integrated, so the fit's model has no part."""

import numpy as np

import physics

GRAVITY, STEP = 9.81, 2e-3


def flight_path(times, restitution, height, drag=0.0, velocity=0j, contact=0.0, step=0.0):
    """x + iy by the midpoint rule. Each impact lasts `contact`, and the next is `step` lower."""
    now, place, floor = 0.0, complex(0, height), 0.0
    path = [(now, place)]
    while now < np.max(times) and (place.imag > floor or velocity.imag > 0.05):
        middle = velocity - (1j * GRAVITY + drag * abs(velocity) * velocity) * STEP / 2
        share = min(1, (floor - place.imag) / (middle.imag * STEP)) if middle.imag < 0 else 1
        now, place = now + share * STEP, place + share * STEP * middle
        velocity -= share * STEP * (1j * GRAVITY + drag * abs(middle) * middle)
        if share < 1:
            velocity = complex(velocity.real, -restitution * velocity.imag)
            path.append((now, place))
            now, floor = now + contact, floor - step
        path.append((now, place))
    return np.interp(times, *map(np.array, zip(*path, strict=True)))


class Drop:
    """One seeded drop. Each of its methods that FLAWED names gives a table of it."""

    def __init__(self, seed):
        self.rng = np.random.default_rng(seed)
        self.restitution, self.height = self.rng.uniform([0.78, 1], [0.88, 1.5])
        self.t = (np.arange(180) + self.rng.uniform()) / 60

    def y(self, times=None, **motion):
        times = self.t if times is None else times
        return flight_path(times, self.restitution, self.height, **motion).imag

    def noisy(self, values, size=0.001):
        return values + self.rng.normal(0, size, len(values))

    def table(self, y):
        return {"t (s)": self.t[: len(y)], "y (m)": self.noisy(y)}

    def tilted_camera(self):
        y, tilt = self.y(drag=self.rng.uniform(0, 0.15)), self.rng.uniform(-0.05, 0.05)
        return self.table(y * (1 + tilt * self.height) / (1 + tilt * y))

    def barrel_lens(self):
        place = 2 * self.y() / self.height - 1
        return self.table((place * (1 - 0.03 * place**2) / 0.97 + 1) * self.height / 2)

    def rolling_shutter(self):
        y, drag = self.y(), self.rng.uniform(0, 0.03)
        for _ in range(3):
            y = self.y(self.t + 0.015 * (1 - y / 1.6), drag=drag)
        return self.table(y)

    def shaking_camera(self):
        rates, phases = self.rng.uniform([2, 0], [15, 7], (3, 2)).T
        return self.table(self.y() + 0.003 * np.sin(np.outer(self.t, rates) + phases).sum(axis=1))

    def nearing_ball(self):
        return self.table(0.6 + (self.y() - 0.6) / (1 - self.rng.uniform(-0.03, 0.03) * self.t))

    def soft_ball(self):
        return self.table(self.y(contact=self.rng.uniform(0.004, 0.015)))

    def missing_frames(self):
        return self.table(np.delete(self.y(), self.rng.choice(np.arange(5, 170), 5)))

    def uneven_frames(self):
        return self.table(self.y(np.abs(self.noisy(self.t, 0.003))))

    def smoothed_positions(self):
        smooth = np.convolve(self.noisy(self.y()), np.ones(5) / 5, "valid")
        return {"t (s)": self.t[2:-2], "y (m)": smooth}

    def lost_tracker(self):
        y = self.y()
        y[np.argmin(y[:40]) + np.arange(-3, 6)] = 2.2
        y[self.rng.choice(len(y), 6)] = self.rng.uniform(0, 2, 6)
        return self.table(y)

    def lowering_hand(self):
        free = self.y(np.maximum(self.t - 0.4, 0), velocity=-0.6j)
        return self.table(free + 0.6 * np.maximum(0.4 - self.t, 0))

    def fast_shot(self):
        t = np.arange(70) / 145
        path = flight_path(t, self.restitution, 0.25, drag=0.14, velocity=8 - 0.7j)
        return {"t (s)": t, "x (m)": self.noisy(path.real), "y (m)": self.noisy(path.imag)}

    def impacts(self, count):
        return 1 + np.cumsum([0, *0.9 * self.restitution ** np.arange(count - 1)])

    def stopwatch(self):
        return {"Time (s)": self.noisy(self.impacts(7), 0.04).round(2)}

    def missed_and_stray_clicks(self):
        times = np.delete(self.noisy(self.impacts(11)), self.rng.integers(1, 9))
        return {"Time (s)": np.sort(np.r_[times, self.rng.uniform(0, 8)])}


FLAWED = {
    make.__name__.replace("_", " "): make
    for make in (
        Drop.tilted_camera,
        Drop.barrel_lens,
        Drop.rolling_shutter,
        Drop.shaking_camera,
        Drop.nearing_ball,
        Drop.soft_ball,
        Drop.missing_frames,
        Drop.uneven_frames,
        Drop.smoothed_positions,
        Drop.lost_tracker,
        Drop.lowering_hand,
        Drop.fast_shot,
        Drop.stopwatch,
        Drop.missed_and_stray_clicks,
    )
}


def flawed_scores(kind, seed):
    """A fit, and how many of their uncertainties its numbers lie from the truth."""
    drop = Drop(seed)
    fit = physics.fit_drop(FLAWED[kind](drop))
    scores = {"restitution": (fit.restitution - drop.restitution) / fit.restitution_error}
    if fit.gravity:
        scores["gravity"] = (fit.gravity - GRAVITY) / fit.gravity_error
    return fit, scores
