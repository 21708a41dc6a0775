import csv
import io

import pytest

import physics
from tests.driving import Page


def watch(page, feed="history"):
    """Open the charts, and collect all the rows and events that they are sent."""
    reply, rows, events = page.exchange({"type": "watch", "on": True}), [], []
    while feed in reply:
        rows += reply[feed]["rows"]
        events += reply[feed]["events"]
        reply = page.frame(0)
    return rows, events


def test_charts_get_every_tick_and_both_sides_of_each_impact_at_its_time():
    page = Page()
    page.play(5)
    rows, events = watch(page)
    run = physics.simulate("ball", 5)
    assert [event["time"] for event in events] == [event.time for event in run.events]
    assert len(rows) == 601 + 2 * len(events)
    for event in run.events:
        speeds = [row[2] for row in rows if row[0] == event.time]
        assert speeds == [-event.speed_in, event.speed_out]


def test_a_ghost_repeats_the_latest_release_beside_the_changed_run():
    page = Page()
    page.play(1)
    page.send("grab", handle="ball")
    page.send("drag", x=1, y=2.6)
    page.send("release")
    page.play(2)
    page.send("ghost", keep=True)
    page.send("set", name="restitution", value=0.9)
    assert page.state()["time"] == 0
    assert page.channels["ghost"] == "restitution 0.65"
    page.play(1)
    (ghost,) = page.channels["ghostPicture"]
    assert ghost["y"] == pytest.approx(physics.simulate("ball", 1, y=2.6)["y"][-1], abs=1e-12)
    assert page.values()["y"] == physics.simulate("ball", 1, y=2.6, restitution=0.9)["y"][-1]
    rows, _ = watch(page, "ghostHistory")
    assert (rows[0][0], rows[0][3], rows[-1][0]) == (0, 2.4, pytest.approx(1 + 5))
    page.send("ghost", keep=False)
    assert page.channels["ghostPicture"] == []


def test_a_layer_does_not_restart_a_run_beside_a_ghost():
    page = Page()
    page.play(1)
    page.send("ghost", keep=True)
    page.send("set", name="show_grid", value=False)
    assert page.state()["time"] == 1


@pytest.mark.parametrize(("decimal_comma", "separator"), [(False, ","), (True, ";")])
def test_csv_has_units_and_every_digit(decimal_comma, separator):
    page = Page()
    page.play(1)
    run = physics.simulate("ball", 1)

    def read(table):
        text = page.send("csv", table=table, decimalComma=decimal_comma)
        assert ("." in text) != decimal_comma
        return list(csv.DictReader(io.StringIO(text), delimiter=separator))

    assert [float(row["y (m)"].replace(",", ".")) for row in read("samples")] == list(run["y"])
    (event,) = read("events")
    assert event["kind"] == "impact"
    assert float(event["impulse (N s)"].replace(",", ".")) == run.events[0].impulse
