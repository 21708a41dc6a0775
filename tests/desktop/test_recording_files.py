"""Videos as FFmpeg writes them."""

import json

import numpy as np
import pytest

import physics
from physics.cli import main
from physics.measurements.recordings import open_table
from tests.measurements.films import Film, trimmed

FILM = Film(rate=60, seconds=2)
SCALE = 0.01  # m a pixel
GRAVITY = 2 * SCALE * (FILM.place(9)[1] - FILM.place(0)[1]) / FILM.fall**2


@pytest.mark.parametrize(
    ("name", "codec", "turns"),
    [("a.mp4", "libx264", 1), ("a.mov", "libx264", -1), ("a.webm", "libvpx", 0)],
)
def test_a_video_is_read_upright_and_with_its_true_times(tmp_path, name, codec, turns):
    uneven = [n for n in range(len(FILM.times)) if n < 50 or n % 3]
    fit = physics.fit_drop(FILM.save(tmp_path / name, codec, turns, numbers=uneven), scale=SCALE)
    assert (fit.height_column, fit.direction) == ("y", "down")
    assert fit.restitution == pytest.approx(FILM.restitution, abs=0.01)
    assert fit.gravity == pytest.approx(GRAVITY, rel=0.015)


SHORT = Film(rate=50, seconds=1)
FILES = {
    "mirrored.mp4": {"mirrored": True},
    "mirrored and turned.mov": {"mirrored": True, "turns": 1},
    "late.mp4": {"start": 200},
    "late.mkv": {"start": 200},
    "a.avi": {"codec": "mjpeg", "zoom": 2},
    "reordered frames.avi": {},
    "a.mts": {},
    "a.mpg": {"codec": "mpeg2video"},
    "a.wmv": {"codec": "wmv2"},
    "a.gif": {"codec": "gif"},
    "even rows first.mts": {"first_field": 0, "zoom": 2},
    "odd rows first.mp4": {"first_field": 1, "zoom": 2},
}


@pytest.mark.parametrize("name", FILES)
def test_each_way_to_store_a_video_gives_the_ball_s_place_at_each_time(tmp_path, name):
    t, x, y, _ = (
        column.values for column in open_table(SHORT.save(tmp_path / name, **FILES[name]))
    )
    assert t == pytest.approx(SHORT.times, abs=1e-3)
    misses = np.column_stack([x, y]) / FILES[name].get("zoom", 1) - [*map(SHORT.place, t)]
    assert np.mean(np.hypot(*misses[15:].T) < 1) > 0.9


@pytest.mark.parametrize("first_field", [None, 1])
def test_noise_and_shake_do_not_hide_or_feign_interlacing(tmp_path, first_field):
    film = Film(rate=50, seconds=1, shake=3, noise=6, colour=(255, 190, 60))
    assert len(open_table(film.save(tmp_path / "a.mp4", first_field=first_field))[0].values) == 50


def test_an_edit_list_trims_both_ends(tmp_path):
    path = trimmed(Film(seconds=1.5).save(tmp_path / "a.mp4"), 0.2, 1.2)
    assert len(open_table(path)[0].values) == 30


def test_the_command_takes_the_ball_s_place_and_diameter(tmp_path, capsys):
    film = Film(rival=True, drift=0, radius=6)
    path = str(film.save(tmp_path / "two.mp4"))
    x, y = film.place(0.4)
    main(["fit", path, "--json", f"--ball=0.4,{x},{y}", "--diameter=12 cm"])
    assert json.loads(capsys.readouterr().out)["gravity"] == pytest.approx(GRAVITY, rel=0.06)
    with pytest.raises(physics.InputError, match="a time in seconds, and x and y"):
        physics.fit_drop(path, ball=(x, y))


def test_a_video_that_cannot_be_read_says_why(tmp_path):
    path = Film(seconds=0.5).save(tmp_path / "cut.mp4")
    path.write_bytes(path.read_bytes()[:2000])
    with pytest.raises(physics.InputError, match="cannot be decoded"):
        physics.fit_drop(path)


def test_a_playlist_is_not_followed_to_another_file(tmp_path):
    Film(seconds=0.5).save(tmp_path / "a.mp4")
    (tmp_path / "list").write_bytes(b"ffconcat version 1.0\nfile a.mp4\n#\1\1\1\n")
    with pytest.raises(physics.InputError, match="cannot be decoded"):
        physics.fit_drop(tmp_path / "list")
