import random

import pytest

from physics.errors import InputError
from physics.models.collisions import CollisionsParams
from physics.setups.links import link_of
from physics.setups.setup import Setup, edit

given = CollisionsParams.from_values


def test_lists_give_the_count_and_leave_the_rest_still():
    params = given({"mass": [1, 2, 3]})
    assert (params.balls, params.velocities()) == (3, (0, 0, 0))
    assert CollisionsParams().changed({"mass": [1, 2]}).velocities() == (0.5, 0)


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"x": [0.5, 1, 1.1]}, "x makes body 2 and body 3 overlap"),
        ({"x_2": 0.5}, "x_2 makes body 1 and body 2 overlap"),
        ({"x_2": 1.95}, "x puts body 2 into a wall"),
        ({"space": "plane", "y_1": 1.15}, "y puts body 1 into a wall"),
        ({"space": "upright", "y": [0.05, 1]}, "y puts body 1 into a wall or the floor"),
        ({"space": "upright", "y": 1}, "y makes body 1 and body 2 overlap"),
        ({"balls": 10, "width": 2}, "width leaves too little room"),
        ({"space": "plane", "balls": 30, "width": 1, "depth": 1}, "width leaves too little room"),
        ({"mass": [1, 2], "x": [0.5, 1, 1.5]}, "x must be one value, or a list of 2"),
        ({"stick": True}, "stick needs two pucks"),
        ({"space": "plane", "stick": True, "walls": True}, "stick needs two pucks"),
    ],
)
def test_a_start_that_cannot_be_is_refused_by_name(values, message):
    with pytest.raises(InputError, match=message):
        given(values)


def test_an_added_ball_leaves_the_others_where_they_were():
    for space in "line", "plane", "upright":
        two = given({"space": space})
        three = two.changed({"balls": 3})
        assert three.places()[:2] == two.places()
        assert three.velocities()[2] == 0


def test_a_place_that_is_named_beside_a_new_count_is_kept():
    assert given({"balls": 4, "x_2": 1.5}).places()[:2] == (0.4, 1.5)


def test_sticking_and_the_walls_give_way_to_each_other():
    stuck = given({"space": "plane", "stick": True})
    assert not stuck.walls
    assert not any(stuck.changed(edit).stick for edit in ({"walls": 1}, {"balls": 3}))


@pytest.mark.parametrize("seed", range(6))
def test_no_edit_of_the_count_a_size_or_the_space_is_refused(seed):
    r, params = random.Random(seed), CollisionsParams()
    for _ in range(12):
        params = params.changed(
            r.choice(
                [
                    {"space": r.choice(["line", "plane", "upright"])},
                    {"balls": r.randint(1, 30)},
                    {"radius": r.uniform(0.01, 0.4)},
                    {"radius_1": r.uniform(0.01, 1)},
                    {"walls": r.random() < 0.7},
                ]
            )
        )
        assert given(params.values()) == params


@pytest.mark.parametrize("space", ["line", "plane"])
def test_a_wall_that_moves_in_pushes_the_balls_along(space):
    assert given({"space": space, "width": 0.5}).places()[1].real <= 0.4


def test_the_nearest_free_place():
    line = given({"x": [0.4, 1.1]}).layout()
    assert [line.nearest_free(0, x) for x in (0.7 + 1j, 1, 1.2, -3)] == [0.7, 0.9, 1.3, 0.1]
    table = given({"space": "plane", "x": [0.3, 1, 1.2], "y": [0.3, 0.6, 0.6]}).layout()
    assert table.nearest_free(0, 1.1 + 0.61j) == pytest.approx(1.1 + (0.6 + 0.03**0.5) * 1j)


def test_a_link_reads_lists_as_python_does_and_keeps_the_velocities_of_an_edit():
    assert Setup.from_link("collisions", {"mass": "[1,2,3]"}).params == given({"mass": [1, 2, 3]})
    edited = edit(Setup.from_values("collisions", {}), {"mass_1": 2}).setup
    assert Setup.from_link(**link_of(edited)).params.velocities() == (0.5, 0)
