"""Measurements in the lab book: across reloads, tabs, owners and lessons, and under Undo."""

import csv
import json
from unittest.mock import patch

import pytest

from physics.book.book import LabBook
from physics.book.measurements import EDITS, MEASUREMENT, pack
from physics.errors import InputError
from physics.lab.protocol.data import DataReport
from physics.lab.tools.data import charts
from tests.book.browser import Browser, Tab
from tests.driving import Page
from tests.measurements.drops import table
from tests.measurements.test_recording_tools import (
    FILM,
    begin,
    editor,
    feed,
    finding,
    mark,
    press,
    scale_by_ruler,
    track,
    trim,
    use,
    video,
)

TABLE = table(["t,y"], "{t:.5f},{cm:.2f}", sigma=0.001).encode()


def with_copy_of(book):
    """Another tab or browser, which gets nothing but the items' JSON."""
    page = Page()
    items = book.items.values()
    page.session.book.merge(i._replace(content=json.loads(json.dumps(i.content))) for i in items)
    page.send("data.prepare")
    return page


@pytest.fixture(scope="module")
def tracked():
    return track(Page(), FILM).session.book


@pytest.fixture
def page(tracked):
    return with_copy_of(tracked)


def correct(page):
    mark(page, 12, None)
    trim(page, 3, 60)
    scale_by_ruler(page, "0.5 m")
    page.send("data.choose", name="direction", value="up")


def test_a_corrected_video_comes_back_without_its_file(page):
    correct(page)
    later = with_copy_of(page.session.book)
    assert video(later) == video(page)
    for channel in "data", "dataFigures":
        assert later.channels[channel] == page.channels[channel]
    kept = video(later)
    assert (kept["marks"][12], kept["first"], kept["metres"]) == (None, 3, 0.5)
    assert finding(later, "Restitution") == pytest.approx(FILM.restitution, abs=0.01)
    for item in page.session.book.items.values():
        if item.kind.check:
            item.kind.check(item.subject, item.content)


def test_a_second_file_loses_nothing_and_a_removal_is_undone(page):
    correct(page)
    kept = video(page)
    page.send("data.open", name="drop.csv", bytes=TABLE)
    page.send("data.choose", name="length_unit", value="cm")
    assert page.channels["recording"] is None
    begin(page, FILM)
    assert page.send("recording.track", hash="d") is None  # it is not tracked again
    assert video(page) == kept
    page.send("data.remove")
    ((name, label),) = page.channels["data"]["measurements"]
    assert label == "1. drop.csv"
    page.send("undo")
    assert video(page) == kept
    later = with_copy_of(page.session.book)
    later.send("data.show", name=name)
    assert finding(later, "Gravity") == pytest.approx(9.81, rel=0.005)


def test_a_removal_takes_its_corrections_along_until_it_is_undone_after_a_reload(page):
    correct(page)
    kept, history = video(page), page.session.history
    page.send("data.remove")
    assert not page.session.book.all(EDITS)
    assert not page.session.book.fingerprint
    history.restore(history.to_text())
    page.send("undo")
    assert video(page) == kept
    page.send("redo")
    assert not page.session.book.all(EDITS)


def test_undo_takes_back_each_correction_and_leaves_the_set_up(page):
    page.send("set", name="gravity", value=3)
    before = video(page)
    correct(page)
    after = video(page)
    for _ in range(8):
        page.send("undo")
    assert (video(page), page.state()["params"]["gravity"]) == (before, 3)
    for _ in range(8):
        page.send("redo")
    assert video(page) == after


def test_following_the_ball_again_is_one_step():
    page = track(Page(), FILM)
    found = video(page)["marks"]
    for frame in 11, 12:
        mark(page, frame, [1, 1])
    use(page, "frame", 25)
    use(page, "pressing", "follow")
    assert press(page, *found[25]) == "track"
    feed(page, FILM)
    assert video(page)["marks"][11:13] == found[11:13]
    page.send("undo")
    assert video(page)["marks"][11:13] == [[1, 1], [1, 1]]


def exchange(one, other):
    for source, target in (one, other), (other, one):
        target.session.book.merge(list(source.session.book.items.values()))
        target.send("data.prepare")


def test_two_tabs_keep_each_other_s_marks_through_storage_and_a_file(tracked):
    browser, elsewhere = Browser(), Tab(Browser())
    tab = Tab(browser, student="Ada")
    tab.session.book.merge(tracked.items.values())
    tab.send("data.prepare")
    mark(tab, 5, [1, 1])
    tab.store()
    other = Tab(browser, student="Ada")
    other.send("data.prepare")
    mark(tab, 5, [2, 2])
    mark(other, 7, None)
    trim(other, 2, 60)
    tab.store()
    other.reload()
    tab.hear()
    elsewhere.open_file(other.send("book.save"))
    for each in tab, other, elsewhere:
        each.send("data.prepare")
        kept = video(each)
        assert (kept["marks"][5], kept["marks"][7], kept["first"]) == ([2, 2], None, 2)


def test_two_tabs_keep_each_other_s_clicks_and_examples_are_no_work():
    page = Page()
    for example in "data.example", "recording.example_sound":
        page.send(example)
    assert not page.session.book.fingerprint
    other, clicks = with_copy_of(page.session.book), editor(page).kept
    assert not other.channels["recording"]["hasSource"]
    use(page, "ArrowRight")
    use(page, "Delete")
    other.send("recording.resize", width=5000, height=100)
    press(other, 4990)
    exchange(page, other)
    assert editor(page).kept == [*clicks[1:], 4.99]


def test_another_owner_sees_nothing_of_it(page):
    page.send("data.paper", on=True)
    begin(page, FILM)
    page.session.book = LabBook()
    assert "No measurement" in page.attempt("recording.track", hash="d")["error"]
    assert page.channels["data"]["measurements"] == []
    assert not any(
        page.channels[name] for name in ("recording", "overlay", "dataReports", "measured")
    )


def test_the_sheet_has_the_lesson_s_own_measurements(page):
    def titles():
        return [title for title, *_ in page.channels["dataReports"]]

    page.send("data.paper", on=True)
    page.send("open_link", scene="ball", values={"question": "How high?"})
    assert titles() == []
    page.send("data.open", name="drop.csv", bytes=TABLE)
    with patch.object(charts, "page_picture", wraps=charts.page_picture) as draw:
        page.send("data.choose", name="length_unit", value="cm")
        assert titles() == ["drop.csv"]
    results = DataReport(*page.channels["dataReports"][0])
    assert dict(results.findings)["Gravity"].startswith("9.8")
    assert results.table[1][-1].startswith("0.7")
    plot, _ = draw.call_args.args
    for heights in [y for _, y in plot.marks[0].points], plot.curves[0].y:
        assert max(heights) == pytest.approx(1.2, abs=0.01)
    assert results.plot.startswith("<svg")
    page.send("scene", scene="cradle")
    assert titles() == ["drop.mp4"]


def test_a_table_that_was_fitted_in_one_scene_waits_for_fit_in_another():
    page = Page("collisions")
    page.send("data.example")
    page.send("data.act", action="fit")
    for each in page, with_copy_of(page.session.book):
        for scene, is_fitted in ("ball", False), ("collisions", True):
            each.send("scene", scene=scene)
            assert bool(each.channels["data"]["findings"]) == is_fitted


def test_the_csv_has_the_bounces_and_the_fit():
    page = Page()
    page.send("data.open", name="drop.csv", bytes=TABLE)
    page.send("data.choose", name="length_unit", value="cm")
    parts = page.send("data.csv", decimalComma=False).split("\n\n")
    bounces, fitted = (list(csv.DictReader(part.splitlines())) for part in parts)
    assert float(bounces[0]["speed_in (m/s)"]) == pytest.approx((2 * 9.81 * 1.2) ** 0.5, rel=0.005)
    values = {row["quantity"]: float(row["value"]) for row in fitted}
    assert (values["gravity"], values["restitution"]) == pytest.approx((9.81, 0.78), rel=0.005)


@pytest.mark.parametrize(
    "damage",
    [
        {"width": 0},
        {"times": [0.0] * len(FILM.times)},
        {"places": [[1.0]] * len(FILM.times)},
        {"poses": []},
        {"radius": -1},
        {"medium": "sound", "duration": 1, "clicks": [2]},
        {"medium": "table", "packed": pack(TABLE)[:-8]},
        {"medium": "table", "packed": "é"},
    ],
)
def test_a_damaged_measurement_is_refused(tracked, damage):
    with pytest.raises(InputError, match=r"'drop\.mp4' is damaged"):
        MEASUREMENT.check("", {**tracked.get(MEASUREMENT, "", "video-d"), **damage})


@pytest.mark.parametrize(
    ("key", "value"),
    [
        ("mark 1", [1]),
        ("mark x", None),
        ("click 1.5", True),
        ("trim", [5, 2]),
        ("scale", {"metres": 0, "ruler": None}),
        ("scale", {"metres": 1, "ruler": [[0, 0], "end"]}),
        ("choice ball end", 2),
    ],
)
def test_a_damaged_correction_is_refused(key, value):
    with pytest.raises(InputError, match="is damaged"):
        EDITS.check("", {key: {"count": 1, "value": value}})
