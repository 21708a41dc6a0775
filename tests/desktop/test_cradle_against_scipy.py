"""The cradle against scipy's DOP853, on equations written afresh in Cartesian form."""

from itertools import pairwise

import numpy as np
import pytest
from scipy.integrate import solve_ivp
from scipy.optimize import brentq

import physics

STEEL, GLASS, BRASS = (200e9, 0.3, 7850), (70e9, 0.22, 2500), (100e9, 0.34, 8500)
RUBBER = (50e6, 0.48, 1100)
LENGTH, DRAG, SECONDS = 0.15, 0.02, 0.65


def solve(radii, materials, degrees, gap, restitution):
    e = restitution
    a = brentq(lambda a: a * (1 + e) - np.log((1 + a) / (1 - a * e)), 1e-3, 0.999 / e)
    radii = np.array(radii)
    modulus, poisson, density = np.array(materials).T
    masses, softness = 4 / 3 * np.pi * radii**3 * density, (1 - poisson**2) / modulus
    reach = radii[:-1] + radii[1:]
    stiffness = 4 / 3 / (softness[:-1] + softness[1:]) * np.sqrt(radii[:-1] * radii[1:] / reach)
    pivots = np.concatenate([[0], np.cumsum(reach + gap)])

    def geometry(y):
        """Points of the plane are complex numbers."""
        angles, rates = np.split(y, 2)
        tangents = np.exp(1j * angles)
        between = np.diff(pivots - 1j * LENGTH * tangents)
        normals = between / abs(between)
        closing = -(np.diff(LENGTH * rates * tangents) / normals).real
        return tangents, normals, reach - abs(between), closing

    def slope(_, y):
        tangents, normals, overlaps, closing = geometry(y)
        damping = np.maximum(1 + a * closing / 0.5, 0)
        pushes = stiffness * np.maximum(overlaps, 0) ** 1.5 * damping * normals
        forces = np.append(0, pushes) - np.append(pushes, 0) - 9.81j * masses
        rates = y[len(radii) :]
        return np.append(rates, (forces / tangents).real / (masses * LENGTH) - DRAG * rates)

    y, edges = np.append(np.radians(degrees), np.zeros(len(radii))), np.linspace(0, SECONDS, 651)
    for span in pairwise(edges):
        _, _, overlaps, closing = geometry(y)
        near = (overlaps + 2e-3 * closing > 1e-12).any()
        limits = {"rtol": 1e-10, "atol": 1e-12, "max_step": 2e-5 if near else 1e-3}
        y = solve_ivp(slope, span, y, "DOP853", **limits).y[:, -1]
    return y[: len(radii)]


@pytest.mark.parametrize(
    ("values", "radii", "materials", "degrees"),
    [
        ({}, [0.02, 0.0127, 0.0127, 0.008], [STEEL] * 4, [-30, 0, 0, 0]),
        ({"restitution": 0.6}, [0.0127] * 4, [STEEL, STEEL, RUBBER, STEEL], [-30, 0, 0, 0]),
        (
            {"gap": 0.002, "lifted_right": 1, "angle_right_deg": 35},
            [0.01, 0.015, 0.02],
            [BRASS, GLASS, STEEL],
            [-30, 0, 35],
        ),
    ],
)
def test_unequal_balls_agree(values, radii, materials, degrees):
    names = {STEEL: "steel", GLASS: "glass", BRASS: "brass", RUBBER: "rubber"}
    run = physics.simulate(
        "cradle",
        SECONDS,
        balls=len(radii),
        radius=radii,
        material=[names[material] for material in materials],
        **values,
    )
    expected = solve(radii, materials, degrees, run.params["gap"], run.params["restitution"])
    assert run["angle"][-1] == pytest.approx(expected, abs=2e-6)
