"""What a student puts in the table of trials: readings, typed values and formulas."""

import math
import random
import statistics

import pytest

from physics.book.trials import CELL, COLUMN, TRIAL
from physics.lab.tools.trials import view
from physics.lab.tools.trials.units import product
from physics.language import with_error
from tests.lab.test_trials import Tab

HOMEWORK = {"question": "Find g.", "hide": "gravity", "gravity": "4", "sweep": "0"}


class Student(Tab):
    def time_fall(self, height):
        self.send("measure.show", tool="stopwatch", on=True)
        self.send("measure.triggers", start=["release", 1], stop=["impact", 1])
        self.send("set", name="height", value=height)
        self.send("restart")
        self.run_to(1.3)
        return self.take("stopwatch")

    def run_to(self, time):
        self.send("seek", time=time, ahead=True)
        self.settle()

    def take(self, tool):
        self.send("measure.show", tool=tool, on=True)
        return self.send("trials.take", tool=tool)

    def add_column(self, formula="", name="", unit=""):
        self.do("add_column", name=name, unit=unit, formula=formula)
        return self.view["columns"][-1]["name"]

    def worked_out(self, formula):
        column = self.add_column(formula)
        return self.table[column]

    def type_column(self, name, unit, *values):
        while len(self.ids) < len(values):
            self.do("add_row")
        column = self.add_column(name=name, unit=unit)
        for row, value in zip(self.ids, values, strict=False):
            self.do("enter", id=row, column=column, value=value)
        return column

    @property
    def headed(self):
        headings = [each["heading"] for each in self.view["columns"] if each["shown"]]
        return dict(zip(headings, self.table.values(), strict=True))


@pytest.fixture
def typed():
    tab = Student(height="2")
    tab.type_column("L", "cm", "10", "40 cm", "")
    tab.type_column("T", "s", "0,5", "0", "3/2")
    return tab


def test_readings_of_one_release_share_a_row_with_the_values_that_were_set():
    tab = Student(**HOMEWORK)
    assert tab.time_fall(2) == "Trial 1: t = 1 s"
    tab.send("measure.show", tool="stopwatch", on=False)
    assert tab.take("tape") == tab.take("tape") == "Trial 1: d = 2 m"
    assert tab.time_fall(1) == "Trial 2: t = 0.7071 s"
    tab.time_fall(1)
    assert tab.headed == {
        "Release height, h (m)": [2, 1, 1],
        "Stopwatch: Release → Bounce 1, t (s)": [1, 0.7071, 0.7071],
        "Tape: Zero height → Release, d (m)": [2, None, None],
    }
    assert tab.table[tab.graph["y"]] == [1, 0.7071, 0.7071]
    assert tab.view["notes"] == []


def test_a_lesson_without_sweeps_has_the_stopwatch_ready_to_time_the_fall():
    tab = Student(**HOMEWORK)
    tab.run_to(1.5)
    assert tab.take("stopwatch") == "Trial 1: t = 1 s"


def test_a_reading_of_another_interval_has_its_own_column():
    tab = Student(**HOMEWORK, restitution="0.5")
    tab.time_fall(2)
    tab.send("measure.triggers", start=["impact", 1], stop=["impact", 1])
    assert "no reading yet" in tab.attempt("trials.take", tool="stopwatch")["error"]
    tab.run_to(2.1)
    assert tab.take("stopwatch") == "Trial 1: t' = 1 s"
    assert tab.worked_out("t’/2/t") == [0.5]


def test_a_probe_that_is_read_along_one_run_gives_rows_to_plot():
    tab = Student(gravity="4", height="2")
    for time in 0.25, 0.5, 0.75:
        tab.run_to(time)
        tab.take("probe")
    assert tab.headed["Height, y (m)"] == [1.875, 1.5, 0.875]
    speed = tab.view["columns"][-1]["name"]
    assert tab.fit("line", y=speed)[0] == (pytest.approx(4), 0)
    assert tab.graph["series"][0][3][0][1] == "4 m/s²"


@pytest.mark.parametrize("at_the_blow", [True, False])
def test_velocities_before_and_after_a_collision_share_a_row_and_give_a_mass(at_the_blow):
    tab = Student("collisions", mass="[1,3]", vx="[0.8,0]", restitution="0", walls="0")
    tab.run_to(0.1)
    tab.send("measure.show", tool="probe", on=True)
    if not at_the_blow:
        tab.take("probe")
    tab.run_to(1)
    while at_the_blow and "Collision 1 (Cart 1)" not in tab.channels["measuring"]["probe"]:
        tab.send("measure.jump", handle="measure.probe", by=1)
    tab.take("probe")
    assert tab.headed["Velocity: Cart 1, after Collision 1, v1' (m/s)"] == [0.2]
    assert tab.worked_out("m1(v1/v1' - 1)") == [pytest.approx(3)]


def test_one_cart_s_mass_is_swept_and_has_a_column_unless_it_is_hidden():
    tab = Student("collisions", mass="[1,1]", vx="[0.5,0]", restitution="1")
    tab.sweep("mass_2", 1, 4, 2)
    assert tab.axes[0] == "mass_2"
    assert tab.worked_out("2m1*ux1/(m1 + m2)") == pytest.approx(tab.table["final_velocity_2"])
    tab = Student("collisions", mass="[1,1.7375]", hide="mass_2")
    tab.record()
    assert {"mass_1 (kg)"} == {name for name in tab.csv()[0] if name.startswith("mass")}
    assert "1.7375" not in str([tab.view, tab.csv(), tab.channels["sweepOffers"]])


def test_a_run_that_was_changed_on_its_way_gives_no_reading():
    tab = Student()
    tab.time_fall(2)
    tab.send("set", name="gravity", value=3)
    assert "restart" in tab.attempt("trials.take", tool="stopwatch")["error"]


def test_undo_takes_back_a_reading_and_leaves_a_scattered_run_alone():
    tab = Student(**HOMEWORK, scatter="0.05")
    words = tab.time_fall(2)
    tab.send("undo")
    assert tab.ids == []
    assert tab.take("stopwatch") == words


def test_a_lesson_without_sweeps_gives_no_result_even_of_a_stored_trial():
    earlier = Tab(**HOMEWORK | {"sweep": "1"})
    earlier.record()
    tab = Student(book=earlier.book, **HOMEWORK)
    assert (tab.channels["sweepOffers"], tab.channels["settings"]["assignment"]["sweep"]) == (
        [],
        False,
    )
    assert "measure them" in tab.attempt("trials.record")["error"]
    sweep = {"name": "height", "first": 1, "last": 2, "count": 2}
    assert "measure them" in tab.attempt("trials.sweep", **sweep)["error"]
    assert "fall_time (s)" in earlier.csv()[0].keys() - tab.csv()[0].keys()
    assert "unknown name" in tab.attempt("trials.add_column", name="", formula="t_f")["error"]
    assert "unknown name" in tab.attempt("trials.add_column", name="", formula="g")["error"]


def test_with_scatter_recorded_repeats_differ_and_have_a_mean_and_a_bar():
    tab = Tab(scatter="0.05", height="1", gravity="2")
    for _ in range(4):
        tab.record()
    tab.fit("none", y="fall_time")
    times = tab.table["fall_time"]
    assert (tab.table["height"], len(set(times))) == ([1] * 4, 4)
    mean, error = statistics.mean(times), statistics.stdev(times) / 2
    [bar] = tab.marks[0].bars
    assert list(bar) == [pytest.approx([1, mean + sign * error]) for sign in (-1, 1)]
    assert tab.graph["series"][0][4] == [f"At 1 m: {with_error(mean, error)} s, from 4 trials"]
    assert tab.fit("mean") == [pytest.approx((mean, error))]
    tab.fit("none", x="fall_time", y="height")
    assert tab.marks[0].bars[0][0] == pytest.approx([mean - error, 1])


def test_repeats_that_cannot_differ_give_no_uncertainty():
    tab = Tab()
    for height in 1, 2, 1, 2:
        tab.record(height=height)
    assert [error for _, error in tab.fit("line", y="fall_time")] == [None, None]
    assert tab.marks[0].bars == []


def test_trials_of_another_student_s_planet_are_kept_out_of_the_fit():
    tab = Student(question="Find g.", vary="gravity:3..12")
    tab.time_fall(1)
    tab.send("book.name", name="Kim")
    tab.time_fall(2)
    assert [x for x, _ in tab.marks[0].points] == [2]
    assert "another name" in tab.view["notes"][-1]


def test_a_new_row_is_in_the_reply_however_slow_the_machine(typed, monkeypatch):
    monkeypatch.setattr(view, "UPDATE_WORK", 0)
    typed.send("trials.add_row")
    assert len(typed.channels["trials"]["ids"]) == 4


def test_typed_values_are_plotted_and_outlast_a_reload(typed):
    assert typed.headed == {"L (cm)": [10, 40, None], "T (s)": [0.5, 0, 1.5]}
    assert Student(book=typed.book).marks[0].points == [(10, 0.5), (40, 0)]
    typed.add_column("L/T")
    assert Student(book=typed.book).view == typed.view
    assert [each["cells"][0] for each in typed.view["columns"] if each["cells"]] == [10, 0.5, 20]


@pytest.mark.parametrize(
    ("formula", "heading", "values"),
    [
        ("T^2", "T^2 (s²)", [0.25, 0, 2.25]),
        ("a = 2h/T²", "a = 2h/T² (m/s²)", [16, None, 4 / 2.25]),
        ("√(2h/g)", "√(2h/g) (s)", [math.sqrt(4 / 9.81)] * 3),
        ("mgh", "mgh (J)", [19.62] * 3),
        ("L + 0,5", "L + 0,5 (cm)", [10.5, 40.5, None]),
        ("max(1; L)/h", "max(1; L)/h (cm/m)", [5, 20, None]),
        ("e^2*h", "e^2*h (m)", [0.845] * 3),
        ("ln T", "ln T", [math.log(0.5), None, math.log(1.5)]),
    ],
)
def test_a_formula_s_values_and_unit(typed, formula, heading, values):
    typed.add_column(formula)
    assert typed.headed[heading] == pytest.approx(values)


def test_a_formula_takes_an_angle_in_degrees_and_one_ball_s_value():
    tab = Student("cradle", angle_deg="60", length="0.2", balls="2")
    tab.sweep("radius_2", 0.01, 0.02, 2)
    assert list(tab.table)[:2] == ["radius_2", "impact_speed"]
    assert tab.worked_out("L(1 - cos a)") == pytest.approx([0.1, 0.1])
    assert tab.worked_out("2r2") == [0.02, 0.04]
    assert tab.fit("line", x="radius_2")[0] == (pytest.approx(2), None)
    assert not any("More than one" in note for note in tab.graph["notes"])


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"formula": "T^"}, "Column formula needs a number, a variable or a function"),
        ({"formula": "2q"}, "unknown name 'q' at character 2; it may use h, e, g, m, L, T"),
        ({"formula": "__import__('os')"}, "unknown name"),
        ({"formula": "L/2T"}, "write L/(2T) or L/2*T"),
        ({"formula": "L + h"}, "different units: 'cm' and 'm'"),
        ({"formula": "L^T"}, "plain number"),
        ({"formula": "sqrt(-h)"}, "no value in any row"),
        ({"formula": "h+" * 100 + "h"}, "at most 200"),
        ({"name": "T"}, "another column is called 'T'"),
        ({"name": " "}, "a name or a formula"),
    ],
)
def test_a_bad_column_is_refused_and_changes_nothing(typed, fields, words):
    before = dict(typed.book.items)
    assert words in typed.attempt("trials.add_column", **{"name": ""} | fields)["error"]
    assert typed.book.items == before


def test_no_formula_or_unit_is_a_fault(typed):
    chance = random.Random(1)
    words = [*"hLTex()|+-*/^²0 ,'=", "1e300", "1e-320", "ln", "max(", "{0}", "m/s"]
    added = 0
    for _ in range(300):
        formula, unit = ("".join(chance.choices(words, k=chance.randint(0, 4))) for _ in "ab")
        if "error" not in typed.attempt("trials.add_column", name="", unit=unit, formula=formula):
            added += 1
            typed.fit(chance.choice(["mean", "line", "power"]))
            typed.send("undo")
    assert added > 20


def test_a_bad_value_is_refused_and_a_mended_one_can_be_undone(typed):
    row, (length, _) = typed.ids[0], typed.table
    double = typed.add_column("2L")
    for bad in "ten", "10 m", "1,000", "1e99":
        assert bad in typed.attempt("trials.enter", id=row, column=length, value=bad)["error"]
    for column in double, "height":
        assert "typed in" in typed.attempt("trials.enter", id=row, column=column, value=1)["error"]
    typed.do("enter", id=row, column=length, value="−1,5")
    assert typed.table[double][0] == -3
    typed.send("undo")
    assert typed.table[double][0] == 20


def test_a_row_or_a_column_goes_with_its_cells_and_comes_back_with_them(typed):
    before, (length, period) = typed.headed, typed.table
    typed.add_column("2L")
    assert "needs that column" in typed.attempt("trials.remove_column", name=length)["error"]
    typed.send("undo")
    typed.do("remove_column", name=period)
    typed.do("clear")
    assert typed.book.all(CELL, "ball:") == {}
    typed.send("undo")
    typed.send("undo")
    assert typed.headed == before


def test_two_tabs_fill_one_row_and_each_formula_keeps_its_own_columns(typed):
    other = Student(book=typed.book)
    row, (length, period) = typed.ids[0], typed.table
    typed.do("enter", id=row, column=length, value=11)
    other.do("enter", id=row, column=period, value=0.6)
    typed.type_column("k", "kg", 1)
    other.type_column("k", "N", 5)
    double = other.add_column("2k")
    typed.book.merge(other.book.items.values())
    table = typed.table
    assert [table[name][0] for name in (length, period, double)] == [11, 0.6, 10]
    assert sum(heading.startswith("k") for heading in typed.headed) == 2


def test_what_was_typed_stays_text_in_csv(typed):
    typed.type_column("=1+1", "m", -2)
    typed.add_column("-T")
    row = typed.csv(decimal_comma=True)[0]
    assert (row["'=1+1, c (m)"], row["'-T (s)"]) == ("-2", "-0,5")


def test_a_damaged_formula_leaves_its_column_empty(typed):
    for n, formula in enumerate(["((", "e"]):
        column = {"position": 9, "symbol": "", "unit": "", "formula": formula, "uses": {"e": "?"}}
        typed.book.put(COLUMN, "ball:", str(n), column | ({} if n else {"uses": {}}))
    assert typed.table["0"] == typed.table["1"] == [None] * len(typed.book.all(TRIAL, "ball:"))


@pytest.mark.parametrize(
    ("top", "bottom", "unit"),
    [
        ("s²", "m", "s²/m"),
        ("m", "s^2", "m/s²"),
        ("N", "kg", "m/s²"),
        ("N", "µm", "N/µm"),
        ("J", "m", "N"),
        ("kg m s⁻¹", "m/s", "kg"),
        ("", "m·s", "1/(m·s)"),
        ("1/(m·s)", "1/s", "1/m"),
    ],
)
def test_one_unit_over_another(top, bottom, unit):
    assert product((top, 1), (bottom, -1)) == unit


def test_the_manual_s_formula_weighs_the_unknown_cart():
    tab = Student(scene="collisions", lesson="mass", mass_2="1.7")
    for speed in 0.6, 1.2:
        tab.send("set", name="vx_1", value=speed)
        tab.take("probe")
        tab.run_to(2)
        tab.take("probe")
    assert tab.worked_out("v1/v1' - 1") == pytest.approx([1.7] * 2, rel=0.01)
