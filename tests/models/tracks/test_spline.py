"""Tracks through points, and the `track` parameter that holds them."""

import random

import numpy as np
import pytest

from physics.models.coaster import CoasterParams
from physics.models.tracks.source import MOST_POINTS, Source, build
from tests.models.coaster.crossings import spline_polygon

SPEC = CoasterParams.specs()["track"]
POINTS = ((-2.0, 1.5), (0.0, 0.0), (2.0, 1.0))


def random_points(seed):
    rng = random.Random(seed)
    return tuple((rng.uniform(-3, 3), rng.uniform(-3, 3)) for _ in range(3 + seed))


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize("seed", range(5))
def test_it_is_the_cubic_spline_and_its_curvature_is_continuous(seed, closed):
    points = random_points(seed)
    track = build(Source(points, closed))
    for point in spline_polygon(points, closed, 0.05):
        assert abs(track.point(track.nearest(point)) - point) < 1e-12
    for index in range(len(track.pieces) - (not closed)):
        after = track.pieces[track.joint(index, 1, 1).beyond.piece]
        assert track.pieces[index].frame(1) == pytest.approx(after.frame(-1), rel=1e-9, abs=1e-9)


@pytest.mark.parametrize(
    "given",
    [
        [[-2, 1.5], [0, 0], [2, 1]],
        np.array(POINTS),
        list(np.array(POINTS)),
        " [[-2, 1.5], [0,0], [2,1]] ",
        "(−2, 1.5), (0, 0), (2, 1)",
        SPEC.write(POINTS),
    ],
)
def test_points_are_read_in_any_usual_form(given):
    assert SPEC.read("track", given) == POINTS


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([(0, 0)], "2 to 1000 points, not 1"),
        (np.zeros((MOST_POINTS + 1, 2)), "2 to 1000 points, not 1001"),
        ([(0, 0), (1, float("nan"))], "point 2 must be two numbers"),
        ([(0, 0), (1, 2, 3)], "point 2 must be two numbers"),
        ([(0, 1e9), (1, 2)], "point 1 .* from -1000 to 1000 m"),
        ([(1, 1), (1, 1)], "2 different points"),
        ("[[0,0],[1,", "list of 2 to 1000 points"),
        ("[" * 50_000 + ",", "list of 2 to 1000 points"),
        (7, "one of hump"),
    ],
    ids=range(9),
)
def test_bad_points_are_refused(given, message):
    with pytest.raises(ValueError, match=f"^track .*{message}"):
        CoasterParams.from_values({"track": given})


def test_repeated_points_change_nothing():
    clean = build(Source(POINTS, True))
    repeated = build(Source((POINTS[0], *POINTS, POINTS[0]), True))
    assert [p.shape for p in repeated.pieces] == [p.shape for p in clean.pieces]


def test_moving_one_point_of_many_makes_few_new_pieces():
    points = [(n / 50, (n / 250 - 1) ** 2) for n in range(500)]
    before = build(Source(tuple(points)))
    points[200] = (4.0, 0.1)
    assert len(set(build(Source(tuple(points))).pieces) - set(before.pieces)) < 150
