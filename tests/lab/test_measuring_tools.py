"""The tape, the stopwatch and the probe, driven as the page drives them, against closed forms."""

import math
import random
from itertools import chain, combinations, takewhile
from xml.etree import ElementTree

import pytest

from physics.book.book import LabBook
from physics.book.instruments import TAPE
from physics.errors import InputError
from physics.lab.tools.measuring.event_log import EventLog
from physics.pictures.cards import overlap
from physics.scenes.shapes import Box
from tests.driving import Page

G, E, DROP = 9.81, 0.65, 2.0
FALL = math.sqrt(2 * DROP / G)
END, START, PROBE = "measure.tape-end", "measure.tape-start", "measure.probe"


def exactly(value):
    return pytest.approx(value, abs=1e-11)


class Bench(Page):
    def __init__(self, scene, *tools, at=0, **values):
        super().__init__(scene, **{name: str(value) for name, value in values.items()})
        self.go(at)
        for tool in tools:
            self.send("measure.show", tool=tool, on=True)

    def go(self, time):
        self.send("seek", time=time, ahead=True)

    def handle(self, name):
        return next((x, y) for each, _, x, y, _ in self.channels["handles"] if each == name)

    def card(self, role):
        """Read back from the texts that follow the last panel of that role."""
        drawn = self.channels["overlay"]
        at = max(
            n for n, each in enumerate(drawn) if (each["kind"], each["role"]) == ("panel", role)
        )
        texts = list(takewhile(lambda each: each["kind"] == "text", drawn[at + 1 :]))
        heads = {each["role"]: each["text"] for each in texts if each["align"] == "center"}
        cells = [each["text"] for each in texts if each["align"] != "center"]
        rows = [list(row) for row in zip(cells[::2], cells[1::2], strict=True)]
        return {"title": heads.get("axis", ""), "headline": heads.get("apex", ""), "rows": rows}

    def sights(self):
        """The points that the tape's end, its start and the probe lie on, of those that are out."""
        rings = [each for each in self.channels["overlay"] if each.get("symbol") == "ring"]
        return [tuple(each["points"]) for each in rings if each["role"] == "dial"]

    def move(self, name, x, y):
        """Drag a grip until its sight lies on a point of the picture."""
        sight = self.sights()[{END: 0, START: 1, PROBE: -1}[name]]
        grip = self.handle(name)
        self.send("grab", handle=name)
        self.send("drag", x=x + grip[0] - sight[0], y=y + grip[1] - sight[1])
        self.send("release")

    def jump(self, name, times):
        for _ in range(abs(times)):
            self.send("measure.jump", handle=name, by=1 if times > 0 else -1)

    def time_from(self, start, stop):
        self.send("measure.triggers", start=start, stop=stop)

    out = property(lambda self: self.bridge.tools["measure"].out)
    length = property(lambda self: self.out["tape"].length)

    @property
    def watch(self):
        return {**self.channels["stopwatch"], "elapsed": self.out["stopwatch"].elapsed}

    @property
    def probed(self):
        """Unrounded. A velocity has both sides of a blow."""
        if not (seen := self.out["probe"].seen):
            return None
        motion = {name: list(sides) for name, sides in self.out["probe"].motion(seen).items()}
        potential = self.session.scene.energies(seen.moment.model, seen.states[0]).potential
        return {**motion, "time": seen.time, "height": seen.spot.y, "potential": potential}


def on_the_first_rebound():
    """From the first bounce to the first apex."""
    bench = Bench("ball", "tape", at=4)
    bench.jump(END, 2)
    bench.jump(START, 3)
    return bench


# The tape


def test_the_tape_starts_on_the_release_and_reads_a_rebound_exactly():
    assert Bench("ball", "tape").length == exactly(DROP)
    bench = on_the_first_rebound()
    assert bench.card("tape")["title"] == "Bounce 1 → Apex 1"
    assert bench.length == exactly(E**2 * DROP)


def test_a_drag_snaps_to_an_apex_and_to_the_floor_and_is_otherwise_free():
    bench = on_the_first_rebound()
    x, y = bench.sights()[0]
    bench.move(END, 3.0, 2.5)
    bench.move(START, 3.4, 2.2)
    assert bench.length == pytest.approx(0.5, abs=1e-4)
    assert bench.card("tape")["rows"] == [["Δx", "0.400 m"], ["Δy", "0.300 m"]]
    bench.move(END, x + 0.03, y - 0.03)
    bench.move(START, x - 0.02, 0.02)
    assert bench.length == exactly(E**2 * DROP)


def test_the_tape_waits_for_its_apex_in_the_past_and_in_a_new_run():
    bench = on_the_first_rebound()
    bench.go(0.8)
    assert bench.length is None
    assert bench.card("tape")["headline"] == "–"
    bench.send("set", name="y", value=1.2)
    assert bench.length is None
    bench.go(1)
    assert bench.length == exactly(E**2 * 1.0)
    bench.send("undo")
    bench.go(2)
    assert bench.length == exactly(E**2 * DROP)


def test_an_edit_in_the_past_replaces_the_apexes_after_it():
    bench = on_the_first_rebound()
    bench.go(0.5)
    bench.send("set", name="restitution", value=0.5)
    bench.go(4)
    assert bench.length == exactly(0.25 * DROP)


@pytest.mark.parametrize("camera", [{}, {"turn_deg": -70, "tilt_deg": 40}, {"view": "side"}])
def test_the_tape_gives_true_metres_in_perspective(camera):
    bench = Bench("cradle", "tape", show_momentum=0, **camera)
    for name, point in (END, (0.05, 0.1)), (START, (-0.01, 0.02 + 0.16)):
        bench.move(name, *bench.send("project", x=point[0], y=point[1]))
    assert bench.length == pytest.approx(0.1, abs=1e-4)
    before = bench.length
    bench.send("set", name="turn_deg", value=90)  # along the row
    assert bench.length == before
    bench.move(END, 0.1, 0.1)
    assert bench.length < 5


def test_the_whole_tape_moves_and_keeps_its_length():
    bench = Bench("ball", "tape")
    x, y = bench.handle("measure.tape")
    bench.send("grab", handle="measure.tape")
    bench.send("drag", x=x + 1, y=y + 0.3)
    bench.send("measure.nudge", handle="measure.tape", right=0, up=-1)
    assert bench.length == exactly(DROP)
    assert bench.sights()[0][0] == pytest.approx(3)


# The stopwatch


def test_the_stopwatch_is_exact_to_the_event_at_any_frame_rate():
    for rate in 13, 60:
        bench = Bench("ball", "stopwatch")
        bench.time_from(["impact", 1], ["impact", 1])
        assert bench.watch["phase"] == "waiting"
        bench.send("play")
        bench.play(2, rate)
        assert (bench.watch["phase"], bench.watch["elapsed"]) == ("finished", exactly(2 * E * FALL))
        assert bench.card("tool")["title"] == "Bounce 1 → Bounce 2"


def test_it_stops_inside_a_tick_in_slow_motion():
    bench = Bench("ball", "stopwatch", at=76 / 120)  # the ball lands in the next tick
    bench.time_from(["release", 1], ["impact", 1])
    bench.send("speed", scale=0.01)
    bench.send("play")
    readings = []
    for _ in range(16):
        bench.play(0.05)
        readings.append(bench.watch["elapsed"])
    assert bench.simulation.latest.tick == 76
    assert readings[0] < max(readings) == readings[-1] == exactly(FALL)


def test_by_hand_it_adds_its_laps_and_follows_the_timeline():
    bench = Bench("ball", "stopwatch", at=0.25)
    for time in 0.25, 1, 2:
        bench.go(time)
        bench.send("measure.press")
    bench.go(2.5)
    assert (bench.watch["phase"], bench.watch["elapsed"]) == ("running", exactly(1.25))
    bench.go(0.5)
    assert bench.watch["elapsed"] == exactly(0.25)
    bench.send("restart")
    bench.go(0.1)
    assert bench.watch["elapsed"] == exactly(0.1)
    bench.send("measure.press")
    bench.send("preset", preset=bench.channels["scene"]["presets"][1][0])
    assert (bench.watch["phase"], bench.watch["elapsed"]) == ("stopped", 0)


def test_it_keeps_running_over_a_ball_at_rest():
    bench = Bench("ball", "stopwatch", at=4)
    bench.send("play")
    bench.send("measure.press")
    bench.play(0.2)
    assert bench.watch["elapsed"] == pytest.approx(0.2)


def test_it_counts_from_a_release_by_hand():
    bench = Bench("ball", "stopwatch", at=2)
    bench.time_from(["release", 1], ["apex", 1])
    bench.send("grab", handle="ball")
    bench.send("drag", x=1, y=1.2)
    bench.send("release")
    bench.go(4)
    assert bench.watch["elapsed"] == exactly((1 + E) * math.sqrt(2 / G))


@pytest.mark.parametrize("lifted", [1, 2])
@pytest.mark.parametrize("kind", ["contact", "apex"])
def test_a_clack_or_a_swing_of_the_cradle_counts_once(kind, lifted):
    bench = Bench("cradle", "stopwatch", at=2, lifted=lifted, angle_deg=10, length=0.2)
    bench.time_from([kind, 1], [kind, 2])
    assert bench.watch["elapsed"] == pytest.approx(math.tau * math.sqrt(0.2 / G), rel=0.01)


def test_it_refuses_to_count_a_run_whose_start_has_left_history():
    bench = Bench("ball", at=80, restitution=1)
    bench.go(100)
    bench.send("measure.show", tool="stopwatch", on=True)
    bench.time_from(["impact", 1], ["impact", 1])
    assert bench.watch["elapsed"] is None
    bench.send("restart")
    for time in 80, 100:
        bench.go(time)
    assert bench.watch["elapsed"] == exactly(2 * FALL)


# The probe


def test_the_probe_reads_an_apex_and_both_sides_of_a_bounce():
    bench = Bench("ball", "probe", at=4)
    assert bench.probed["time"] == exactly((1 + E) * FALL)
    assert bench.probed["speed"] == [exactly(0)]
    assert bench.probed["potential"] == exactly(G * E**2 * DROP)
    bench.send("set", name="potential_zero", value=-0.2)
    assert bench.probed["potential"] == exactly(G * (E**2 * DROP + 0.2))
    bench.jump(PROBE, -1)
    assert bench.probed["speed"] == exactly([G * FALL, E * G * FALL])
    assert ["Kinetic", "19.620 → 8.289 J"] in bench.card("tool")["rows"]
    bench.send("set", name="potential_zero", value=1)
    assert ["Potential", "−9.810 J"] in bench.card("tool")["rows"]


def test_arrows_step_the_probe_through_time_and_no_further_than_the_present():
    bench = Bench("ball", "probe", at=0.5)
    bench.send("measure.nudge", handle=PROBE, right=-13, up=0)
    assert bench.probed["height"] == exactly(DROP - G * 0.37**2 / 2)
    bench.send("measure.nudge", handle=PROBE, right=50, up=0)
    assert bench.probed["time"] == exactly(0.5)
    bench.send("restart")
    assert bench.probed is None


def test_the_probe_finds_any_point_of_a_coaster_s_trail():
    bench = Bench("coaster", "probe", at=1.5, track="x^2/4", x=-2, gravity=G)
    bench.move(PROBE, -1.02, 0.2)
    height, (speed,) = bench.probed["height"], bench.probed["speed"]
    assert height == pytest.approx(0.25, abs=0.01)
    assert speed == pytest.approx(math.sqrt(2 * G * (1 - height)), abs=1e-8)


def test_the_probe_takes_the_ball_of_the_cradle_that_passed_there():
    bench = Bench("cradle", "probe", at=0.4, angle_deg=40, length=0.2, drag=0)
    x = bench.simulation.model.row.pivots[0] - 0.2 * math.sin(0.4)
    bench.move(PROBE, *bench.send("project", x=x, y=0.2 * (1 - math.cos(0.4))))
    assert bench.card("tool")["title"] == "Trail (Ball 1)"
    drop = 0.2 * (1 - math.cos(math.radians(40))) - bench.probed["height"]
    assert bench.probed["speed"] == [pytest.approx(math.sqrt(2 * G * drop), abs=1e-9)]


# All three


@pytest.mark.parametrize("scene", ["ball", "coaster", "cradle"])
def test_handling_them_changes_neither_the_run_nor_the_set_up(scene):
    bench = Bench("ball", "tape", "stopwatch", "probe", at=1)
    bench.send("scene", scene=scene)
    bench.go(1.2)
    before = bench.simulation.latest, bench.session.history.revision, bench.state()
    names = [name for name, *_ in bench.channels["handles"] if name.startswith("measure.")]
    assert len(names) >= 4
    for name in reversed(names):
        bench.send("grab", handle=name)
        assert bench.channels["status"]["held"] == name
        for x, y in (0.05, 0.02), (-1e6, 1e6):
            bench.send("drag", x=x, y=y)
            bench.jump(name, 3)
            bench.send("measure.nudge", handle=name, right=5, up=0)
        bench.send("release")
    assert before == (bench.simulation.latest, bench.session.history.revision, bench.state())
    assert bench.channels["status"]["held"] is None


def test_they_are_in_the_picture_until_they_are_put_away():
    bench = on_the_first_rebound()
    assert ">0.845 m<" in bench.send("picture")
    bench.send("measure.show", tool="tape", on=False)
    assert ">0.845 m<" not in bench.send("picture")
    assert (bench.channels["measuring"], bench.channels["overlay"]) == ({}, [])
    assert bench.attempt("grab", handle=END)["kind"] == "input"


def test_bad_commands_are_refused():
    bench = Bench("ball", "stopwatch")
    for start in ["takeoff", 1], ["impact", 0], ["impact", 1.5]:
        assert bench.attempt("measure.triggers", start=start, stop=["hand", 1])["kind"] == "input"
    assert bench.attempt("measure.show", tool="ruler", on=True)["kind"] == "input"
    assert bench.attempt("measure.jump", handle=PROBE, by=1)["kind"] == "input"


@pytest.mark.parametrize("scene", ["ball", "coaster", "cradle"])
def test_whatever_was_done_before_they_count_what_a_fresh_look_at_the_run_counts(scene):
    choose = random.Random(scene)
    bench = Bench(scene, "tape", "stopwatch", "probe")
    presets = [preset for preset, _ in bench.channels["scene"]["presets"][:3]]

    def drag():
        left, bottom, right, top = bench.channels["view"]
        bench.send("grab", handle=choose.choice(bench.channels["handles"])[0])
        bench.send("drag", x=choose.uniform(left, right), y=choose.uniform(bottom, top))
        bench.send("release")

    def play():
        bench.send("speed", scale=choose.choice([1, 1, 0.1]))
        bench.send("play")
        bench.play(0.3, rate=47)
        bench.send("pause")

    doings = [
        *[drag, play] * 2,
        *[lambda: bench.go(choose.uniform(0, bench.simulation.latest.time + 3))] * 3,
        lambda: bench.send("set", name="gravity", value=choose.uniform(3, 20)),
        lambda: bench.send("preset", preset=choose.choice(presets)),
        lambda: bench.attempt("undo"),
        lambda: bench.send("measure.press"),
        lambda: bench.jump(choose.choice([END, START, PROBE]), choose.choice([-2, 3])),
    ]
    counted = 0
    for _ in range(40):
        choose.choice(doings)()
        player = bench.session.player
        fresh = EventLog(bench.session.scene).followed(
            player.next_step() if player.offset else None
        )
        kept, found = (
            {each[:3] for each in chain(*log.by_kind.values()) if each.time <= player.time}
            for log in (bench.bridge.tools["measure"]._log, fresh)
        )
        assert kept == found
        counted += len(found) - 1
    assert counted > 10


def test_an_event_at_the_very_start_of_a_tick_counts_once_in_slow_motion():
    bench = Bench("coaster", "stopwatch", track="-x^2", x=0, speed=5)
    bench.time_from(["takeoff", 2], ["hand", 1])
    bench.send("speed", scale=0.01)
    bench.send("play")
    bench.play(0.2)
    assert bench.watch["phase"] == "waiting"
    bench.time_from(["takeoff", 1], ["hand", 1])
    assert bench.watch["elapsed"] == exactly(0.002)


def test_no_reading_covers_another_in_a_small_picture():
    bench = Bench("ball", "tape", "stopwatch", "probe", at=4)
    bench.send("measure.canvas", width=420, height=350)
    bench.jump(END, 2)
    for _ in range(6):
        bench.jump(PROBE, 1)
        svg = ElementTree.fromstring(bench.send("picture", size=[360, 300]))
        rects = svg.iterfind(".//{*}rect[@rx]")
        sides = (
            [float(each.get(name)) for name in ("x", "y", "width", "height")] for each in rects
        )
        cards = [Box(x, y, x + width, y + height) for x, y, width, height in sides]
        assert len(cards) >= 3
        assert not any(overlap(one, other) for one, other in combinations(cards[-3:], 2))


@pytest.mark.parametrize("start", ["slip", "release"])
def test_the_stopwatch_times_the_slipping_of_a_bowled_ball(start):
    page = Bench("coaster", "stopwatch", preset="slide-then-roll", at=1.5)
    page.send("measure.triggers", start=[start, 1], stop=["grip", 1])
    elapsed = page.watch["elapsed"]
    assert elapsed == pytest.approx(2 * 3.5 / (7 * 0.1 * 9.8), abs=5e-5)


@pytest.mark.parametrize(
    ("scene", "values"), [("ball", {}), ("coaster", {"track": "0x", "y": DROP, "gravity": G})]
)
def test_a_landing_without_a_rebound_stops_a_stopwatch_that_waits_for_a_bounce(scene, values):
    page = Bench(scene, "stopwatch", restitution=0, at=1, **values)
    page.send("measure.triggers", start=["release", 1], stop=["impact", 1])
    reading = page.watch
    assert (reading["phase"], reading["elapsed"]) == ("finished", exactly(FALL))


def arranged():
    bench = Bench("ball", "tape", "stopwatch", "probe", at=0.25)
    bench.send("measure.press")
    bench.go(1.5)
    bench.send("measure.press")
    bench.send("measure.nudge", handle="measure.stopwatch", right=-3, up=0)
    bench.send("measure.nudge", handle=START, right=2, up=4)
    bench.jump(END, 2)
    bench.send("measure.nudge", handle=PROBE, right=-7, up=0)
    return bench


def in_sight(bench):
    return bench.channels["handles"], bench.channels["measuring"]


def test_they_outlast_a_visit_to_another_scene():
    bench = arranged()
    before = in_sight(bench)
    assert bench.watch["elapsed"] == 1.25
    bench.send("scene", scene="cradle")
    assert bench.watch["elapsed"] == 0
    bench.send("measure.triggers", start=["apex", 1], stop=["apex", 2])
    bench.send("scene", scene="ball")
    bench.go(1.5)
    assert in_sight(bench) == before
    bench.send("scene", scene="cradle")
    assert bench.watch["stop"] == ["apex", 2]


def test_they_come_with_the_book_and_go_with_it():
    bench, other = arranged(), Bench("ball", at=1.5)
    other.session.book.merge(bench.session.book.items.values())
    other.send("measure.canvas", width=900, height=600)
    assert in_sight(other) == in_sight(bench)
    assert other.session.book.items == bench.session.book.items
    assert not other.session.book.fingerprint
    other.send("restart")
    assert other.watch["elapsed"] == 0
    other.session.book = LabBook()
    other.exchange()
    assert other.channels["measuring"] == {}


def test_the_book_is_written_at_the_end_of_a_drag_and_never_as_the_run_plays():
    bench = Bench("ball", "tape", "stopwatch", "probe")
    bench.send("measure.press")
    book = bench.session.book
    before = book.latest_revision
    bench.send("play")
    bench.play(1)
    bench.send("grab", handle=END)
    bench.send("drag", x=0.3, y=0.7)
    assert book.latest_revision == before
    bench.send("release")
    assert book.latest_revision > before


@pytest.mark.parametrize("end", [{"body": -9}, {"kind": "apex", "number": 0}, {"x": 1e200, "y": 0}])
def test_a_stored_place_that_is_out_of_range_is_refused(end):
    with pytest.raises(InputError, match="must be"):
        TAPE.check("ball", {"start": {"body": 0}, "end": end})


# A level track


def test_the_probe_reads_each_cart_of_a_collision_with_its_sign():
    bench = Bench("collisions", "probe", at=1, mass="[1,3]", vx="[1,0]", walls=0)
    assert "apex" not in EventLog(bench.session.scene).names
    bench.jump(PROBE, -1)
    assert bench.card("tool")["title"] == "Collision 1 (Cart 2)"
    assert bench.probed["velocity"] == [0, exactly(0.5)]
    bench.jump(PROBE, -1)
    assert bench.card("tool")["title"] == "Collision 1 (Cart 1)"
    assert ["Velocity", "1.000 → −0.500 m/s"] in bench.card("tool")["rows"]


def test_on_a_level_track_the_tape_starts_with_the_way_that_a_cart_has_gone():
    bench = Bench("collisions", "tape", at=0.25, vx="[0.8,0]")
    assert bench.length == exactly(0.2)
