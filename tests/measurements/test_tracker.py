"""The tracker, on frames whose ball is known."""

import numpy as np
import pytest

from physics.errors import InputError
from physics.measurements.video.clip import Clip
from physics.measurements.video.images import connected
from physics.measurements.video.tracker import Click, Tracker
from physics.models.base import finish
from tests.measurements.films import Film

PALE = (200, 200, 205)
FILMS = {
    "white before a pale wall": Film(colour=(255, 255, 250), wall=PALE, clutter=0, shadow=0.3),
    "dark, with its shadow": Film(colour=(25, 25, 30), wall=PALE, shadow=0.4),
    "small and blurred": Film(radius=2, exposure=1, noise=3),
    "large": Film(radius=12),
    "from a hand, in doubled frames": Film(hand=True, doubled=True, rate=60, seconds=1.8),
    "shaken, under a flickering lamp": Film(shake=3, flicker=0.03),
    "at rest for most of the video": Film(restitution=0.6, seconds=5, drift=0),
}


@pytest.mark.parametrize("name", FILMS)
def test_the_marks_lie_on_the_ball(name):
    film = FILMS[name]
    marks = finish(film.tracker().follow())
    misses = film.misses(marks)
    assert np.nanmedian(misses) < 0.5
    assert np.mean(misses < 1.5) > 0.85
    assert marks.radius == pytest.approx(film.radius, rel=0.08)


def test_a_pale_ball_that_rests_on_the_floor_s_edge_leaves_no_double_there():
    look = {"radius": 6, "colour": (250, 250, 245), "wall": PALE, "clutter": 10, "noise": 1}
    film = Film(180, 240, 30, 7, 0.75, drift=0, exposure=1, hand=True, seed=11, **look)
    assert np.mean(film.misses(finish(film.tracker().follow())) > 2) < 0.1


@pytest.mark.parametrize("softness", [2, 20])
def test_a_shadow_that_drifts_over_a_blank_wall_is_no_movement_of_the_camera(softness):
    assert not Film(clutter=0, passing=softness, seconds=1.5).tracker().unmarked().poses.any()


def test_a_click_chooses_between_two_balls():
    film = Film(rival=True, drift=0)
    tracker = film.tracker()
    ball = finish(tracker.follow(Click(12, *film.place(film.times[12]) + 2)))
    assert np.nanmedian(film.misses(ball)) < 0.5
    rival = finish(tracker.follow(Click(0, 0.8 * film.width, 0.6 * film.height)))
    assert np.nanmin(rival.places[:, 0]) > 0.7 * film.width
    with pytest.raises(InputError, match="Nothing that moves"):
        finish(tracker.follow(Click(12, 3, 3)))


@pytest.mark.parametrize(
    "faults", [{"noise": 0}, {"noise": 8, "shake": 3, "flicker": 0.03}, {"hand": True}]
)
def test_a_video_with_no_ball_is_refused(faults):
    with pytest.raises(InputError, match="No moving ball"):
        finish(Film(colour=None, seconds=1.5, **faults).tracker().follow())


@pytest.mark.parametrize(
    ("times", "reason"),
    [
        (np.arange(3) / 30, "at least 10 frames"),
        (np.arange(122.0), "up to 2 minutes"),
        (np.arange(15_001) / 240, "15,000 frames"),
    ],
    ids=["short", "long", "many frames"],
)
def test_a_clip_past_a_limit_is_refused_before_any_frame(times, reason):
    with pytest.raises(InputError, match=reason):
        Tracker(Clip(1920, 1080, times))


def test_a_fill_turns_corners_and_does_not_wrap_round_the_edge():
    picture = np.array([list(row) for row in ["s.ooo", "o.o.o", "ooo..", "....x", "x...x"]])
    assert (connected(picture != ".", picture == "s") == np.isin(picture, ["s", "o"])).all()
