"""Going from event to event, and setting a velocity by its arrow."""

import math

import pytest

from physics.scenes.handling import NEXT_EVENT, PREVIOUS_EVENT, VelocityArrow
from tests.driving import Page

FALL, RESTITUTION = math.sqrt(2 * 2 / 9.81), 0.65


def time_after(page, action):
    page.send("act", action=action)
    assert not page.channels["status"]["playing"]
    return page.state()["time"]


def test_the_steps_land_just_after_each_bounce_and_go_back_to_the_release():
    page = Page("ball")
    bounces = [FALL, FALL * (1 + 2 * RESTITUTION)]
    for time in bounces:
        assert time_after(page, NEXT_EVENT) == pytest.approx(time, abs=1e-7)
        assert page.values()["vy"] > 0
    assert time_after(page, PREVIOUS_EVENT) == pytest.approx(FALL, abs=1e-7)
    assert time_after(page, PREVIOUS_EVENT) == 0
    assert time_after(page, NEXT_EVENT) == pytest.approx(FALL, abs=1e-7)


def test_a_clack_of_the_whole_row_is_one_step():
    page = Page("cradle")
    first, second = time_after(page, NEXT_EVENT), time_after(page, NEXT_EVENT)
    assert second == pytest.approx(3 * first, rel=0.02)  # a quarter of a swing, and then a half


def test_with_no_event_to_come_nothing_changes():
    page = Page("ball", gravity="0")
    assert page.attempt("act", action=NEXT_EVENT)["error"].startswith("nothing more happens")
    assert page.channels["timeline"]["end"] == 0


@pytest.mark.parametrize("velocity", [0j, 0.1 + 0j, -1.25 + 0j, 0.3 - 2j])
def test_an_arrow_gives_back_its_velocity_and_keys_pass_through_rest(velocity):
    arrow = VelocityArrow(1 + 2j, rim=0.2, scale=0.4)
    assert abs(arrow.tip(velocity) - arrow.centre) >= 0.2 - 1e-12
    assert arrow.velocity(*arrow.nudged(velocity, 0, 0)) == velocity
    assert arrow.velocity(*arrow.nudged(velocity, -1, 0)) == pytest.approx(velocity - 0.1)
    assert arrow.velocity(1.1, 2.1) == 0
