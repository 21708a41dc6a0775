"""Shared by the coaster's tests."""

import numpy as np

import physics

G = 9.8
HUMP = "y = 3 - 7x²/6 + x⁴/6"


def coaster(seconds, **values):
    return physics.simulate("coaster", seconds, **values)


def hump(x):
    return 3 - 7 * x**2 / 6 + x**4 / 6


def kinds(run):
    return [event.kind for event in run.events]


def assert_books_close(run, share=1e-9):
    scale = max(run["kinetic"].max(), np.abs(run["potential"]).max())
    assert all(np.isfinite(column).all() for column in run.values())
    assert np.abs(run["energy_error"]).max() <= share * scale
