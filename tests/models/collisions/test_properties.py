import random
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import combinations, pairwise

import pytest

from tests.models.collisions.balls import PER_BALL, model_of, random_values, run, steps

SPACES = pytest.mark.parametrize("space", ["line", "plane", "upright"])


@SPACES
@pytest.mark.parametrize("seed", range(20))
def test_no_overlap_escape_or_gain_and_the_ledgers_close(space, seed):
    model = model_of(**random_values(seed, space))
    start, lost = model.start(), 0.0
    energy, momentum = sum(model.energies(start)), model.momentum(start)
    for state, *_ in steps(model, 2, 0.05):
        model.params.layout()._replace(places=state.now().places).check()
        assert state.dissipated >= lost - 1e-15 * energy
        lost = state.dissipated
        assert sum(model.energies(state)) == pytest.approx(energy, rel=1e-12)
        entries = zip(model.momentum(state), model.outside_impulse(state), strict=True)
        assert [now - given for now, given in entries] == pytest.approx(momentum, abs=1e-12)


@SPACES
@pytest.mark.parametrize("seed", range(8))
def test_neither_the_order_of_the_balls_nor_the_tick_changes_a_velocity(space, seed):
    values = random_values(seed, space)
    count = len(values["mass"])
    order = random.Random(seed).sample(range(count), count)
    shuffled = {name: [values[name][i] for i in order] for name in PER_BALL if name in values}
    plain, events = run(1, **values)
    other, other_events = run(1, 1 / 7, **values | shuffled)
    assert [event.time for event in other_events] == pytest.approx([event.time for event in events])
    assert other.places == pytest.approx([plain.places[i] for i in order], abs=1e-12)
    assert other.velocities == pytest.approx([plain.velocities[i] for i in order], abs=1e-12)
    assert list(other.spins) == [plain.spins[i] for i in order]


@SPACES
def test_a_state_inside_a_step_is_that_of_a_shorter_step(space):
    model = model_of(**random_values(2, space))
    start = model.start()
    step = model.advance(start, 3, 1)
    assert step.events
    for offset in 0.01, 0.37, 0.9:
        shorter = model.advance(start, 3, offset).state.now()
        assert model.state_inside(step, start, 3, offset).now().places == pytest.approx(
            shorter.places
        )


def carts_in_fractions(masses, x, v, e, wall_e, seconds):
    """Radius 1/10 on a track of 2, with no ties."""
    while True:
        waits = [
            ((x[i + 1] - x[i] - Fraction(1, 5)) / (a - b), i)
            for i, (a, b) in enumerate(pairwise(v))
            if a > b
        ]
        waits += [((Fraction(1, 10) - x[0]) / v[0], "left")] if v[0] < 0 else []
        waits += [((Fraction(19, 10) - x[-1]) / v[-1], "right")] if v[-1] > 0 else []
        wait, i = min([*waits, (seconds, "end")], key=lambda each: each[0])
        x, seconds = [p + speed * wait for p, speed in zip(x, v, strict=True)], seconds - wait
        if i == "end":
            return x
        if i in ("left", "right"):
            v[0 if i == "left" else -1] *= -wall_e
        else:
            (m, n), (a, b) = masses[i : i + 2], v[i : i + 2]
            centre = (m * a + n * b) / (m + n)
            v[i : i + 2] = centre - e * (a - centre), centre - e * (b - centre)


@pytest.mark.parametrize("seed", range(6))
def test_carts_agree_with_exact_fractions(seed):
    r, e, wall_e = random.Random(seed), Fraction(19, 20), Fraction(9, 10)
    masses = [Fraction(r.randint(5, 30), 10) for _ in range(4)]
    x = [Fraction(400 * ball + r.randint(200, 350), 1000) for ball in range(4)]
    v = [Fraction(r.randint(-2000, 2000), 997) for _ in range(4)]
    end, events = run(3, mass=masses, x=x, vx=v, restitution=e, wall_restitution=wall_e)
    assert len(events) > 5
    assert end.places == pytest.approx(
        list(map(float, carts_in_fractions(masses, x, v, e, wall_e, 3))), abs=1e-11
    )


def pucks_in_decimals(values, seconds):
    """Every pair is tried at every impact. A wall is a puck's mirror image that cannot move."""
    m, r, x, y, vx, vy, spin = ([*map(Decimal, values[name])] for name in PER_BALL)
    e, mu, beta, size = Decimal("0.9"), Decimal("0.2"), Decimal("0.5"), Decimal(1)
    while True:
        found = [(seconds, None, None, 0, 0)]
        for i, j in combinations(range(len(m)), 2):
            dx, dy, ux, uy = x[j] - x[i], y[j] - y[i], vx[j] - vx[i], vy[j] - vy[i]
            a, b, reach = ux**2 + uy**2, dx * ux + dy * uy, r[i] + r[j]
            if b < 0 and (square := b**2 - a * (dx**2 + dy**2 - reach**2)) > 0:
                t = (-b - square.sqrt()) / a
                found.append((t, i, j, (dx + ux * t) / reach, (dy + uy * t) / reach))
        for i in range(len(m)):
            for at, v, nx, ny in (x[i], vx[i], 1, 0), (y[i], vy[i], 0, 1):
                way, stop = (1, size - r[i]) if v > 0 else (-1, r[i])
                found.append(((stop - at) / v, i, None, way * nx, way * ny))
        t, i, j, nx, ny = min(found, key=lambda each: each[0])
        for k in range(len(m)):
            x[k], y[k] = x[k] + vx[k] * t, y[k] + vy[k] * t
        if i is None:
            return list(map(complex, map(float, x), map(float, y))), list(map(float, spin))
        seconds -= t
        struck = [(i, 1)] if j is None else [(i, 1), (j, -1)]
        w = sum(1 / m[k] for k, _ in struck)
        push = (1 + e) * sum(sign * (vx[k] * nx + vy[k] * ny) for k, sign in struck) / w
        slip = sum(sign * (vy[k] * nx - vx[k] * ny) + spin[k] * r[k] for k, sign in struck)
        rub = min(mu * push, abs(slip) / (w * (1 + 1 / beta))).copy_sign(slip)
        for k, sign in struck:
            vx[k] -= sign * (push * nx - rub * ny) / m[k]
            vy[k] -= sign * (push * ny + rub * nx) / m[k]
            spin[k] -= rub / (beta * m[k] * r[k])


@pytest.mark.parametrize("seed", range(4))
def test_rough_pucks_agree_with_a_plain_solver_in_forty_digits(seed):
    uniform = random.Random(seed).uniform
    ranges = {
        "mass": (0.3, 3),
        "radius": (0.05, 0.14),
        "vx": (-2, 2),
        "vy": (-2, 2),
        "spin": (-9, 9),
    }
    values = {name: [uniform(*ends) for _ in range(6)] for name, ends in ranges.items()}
    values |= {"x": [0.2, 0.5, 0.8] * 2, "y": [0.3] * 3 + [0.7] * 3}
    table = {"width": 1, "depth": 1, "restitution": 0.9, "wall_restitution": 0.9, "friction": 0.2}
    end, events = run(1, space="plane", **values, **table)
    with localcontext(prec=40):
        places, spins = pucks_in_decimals(values, Decimal(1))
    assert len(events) > 12
    assert end.places == pytest.approx(places, abs=1e-9)
    assert end.spins == pytest.approx(spins, abs=1e-8)
