"""The ways to store a video that the page must see through, as the command does."""

import numpy as np
from playwright.sync_api import expect

from e2e.driving import open_panel, until
from e2e.test_data import choose_file, idle
from e2e.test_recordings import tracked
from tests.measurements.films import Film, trimmed

FILM = Film(rate=50, seconds=1.2, colour=(255, 190, 60))
FRAMES = "Number(document.querySelector('.video-view [type=range]').max) + 1"
MARKS = """() => {
  const { shapes, film } = client.channels.recording;
  const { points } = shapes.find(shape => shape.kind === 'marks' && shape.role === 'mark');
  const zoom = document.querySelector('.video-view canvas').clientWidth / film[0];
  return points.map(each => Math.abs(each) / zoom);
}"""


def test_fields_edits_late_times_and_mirrors_give_the_true_places(open_lab, tmp_path):
    page = open_lab("paused=1")
    open_panel(page, "Data")
    idle(page)
    for path, times in {
        FILM.save(tmp_path / "even rows first.mp4", first_field=0): FILM.times,
        FILM.save(tmp_path / "odd rows first.mp4", first_field=1): FILM.times,
        trimmed(FILM.save(tmp_path / "trimmed.mp4"), 0.1, 1): FILM.times[5:50],
        FILM.save(tmp_path / "late.mp4", start=200): FILM.times,
        FILM.save(tmp_path / "mirrored.mov", turns=1, mirrored=True): FILM.times,
    }.items():
        choose_file(page, path.read_bytes(), path.name)
        until(page, f"client.channels.data.source.startsWith('{path.name}')")
        idle(page)
        marks = np.full((page.evaluate(FRAMES), 2), np.nan)
        marks[tracked(page)[:, 3].astype(int)] = np.reshape(page.evaluate(MARKS), (-1, 2))
        assert len(marks) == len(times), path.name
        misses = np.hypot(*np.subtract(marks, [*map(FILM.place, times)]).T)
        assert np.mean(misses[15:] < 1) > 0.9, path.name

    page.evaluate("delete window.VideoDecoder")  # as on a plain http site
    choose_file(page, path.read_bytes(), path.name)
    expect(page.locator(".data > .data-problem")).to_contain_text("https")
