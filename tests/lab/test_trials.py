"""The table of trials, through the bridge, as the page uses it."""

import csv
import io
import itertools
import json
import math
import re
import statistics
from unittest.mock import patch
from xml.etree import ElementTree

import pytest

import physics
from physics.book.notes import PREDICTION
from physics.book.trials import TRIAL
from physics.lab.tools.trials import graph, tool, view
from physics.lab.tools.trials.columns import TrialColumn
from physics.lab.tools.trials.fits import fit
from physics.language import with_error
from physics.models.base import finish
from physics.parameters.specs import Number
from physics.scenes import SCENES
from physics.scenes.ball import BallScene
from tests.book.browser import Browser
from tests.book.browser import Tab as StoringTab
from tests.driving import Page

PLANET = {"question": "Find g.", "hide": "gravity", "lock": "mass", "gravity": "3.71625"}


class Tab(Page):
    """A page with the Trials panel open. One that is given a book has a copy of it."""

    def __init__(self, scene="ball", book=None, **values):
        super().__init__(scene, **values)
        self.book.merge(book.items.values() if book else ())
        self.do("start")

    @property
    def book(self):
        return self.session.book

    def do(self, verb, **fields):
        self.send(f"trials.{verb}", **fields)
        self.settle()

    def record(self, prediction="", **values):
        self.send("set", values=values)
        self.send("trials.predict", text=prediction)
        self.do("record")

    def sweep(self, name, first, last, count=5, **options):
        self.do("sweep", name=name, first=first, last=last, count=count, **options)

    def fit(self, kind, **choices):
        self.do("choose", choices={"fit": kind, **choices})
        found = (each for _, _, _, coefficients, _ in self.graph["series"] for each in coefficients)
        return [(value, uncertainty) for _, _, value, uncertainty in found]

    @property
    def marks(self):
        """Those that the graph is drawn from."""
        with patch.object(graph, "page_picture", wraps=graph.page_picture) as draw:
            self.do("resize", place="sheet", size=[40, 20])
        return draw.call_args.args[0].marks

    @property
    def view(self):
        self.settle()
        return self.channels["trials"]

    @property
    def graph(self):
        return self.view["graph"]

    @property
    def axes(self):
        return self.graph["x"], self.graph["y"]

    @property
    def ids(self):
        return self.view["ids"]

    @property
    def table(self):
        return {each["name"]: each["cells"] for each in self.view["columns"] if each["shown"]}

    def csv(self, decimal_comma=False):
        text = self.send("trials.csv", decimalComma=decimal_comma)
        return list(csv.DictReader(io.StringIO(text), delimiter=";" if decimal_comma else ","))


def test_a_sweep_finds_that_rebound_height_is_e_squared_times_drop_height():
    tab = Tab(restitution="0.8")
    name, _, first, last, count, _ = tab.channels["sweepOffers"][0]
    tab.sweep(name, first, last, count)
    assert tab.axes == ("height", "rebound_height")
    assert list(tab.table) == ["height", "rebound_height", "fall_time", "settling_time"]
    assert tab.fit("line") == [(pytest.approx(0.8**2, rel=1e-13), 0), (0, 0)]
    assert tab.fit("power") == [(pytest.approx(1), 0), (pytest.approx(0.8**2), 0)]


@pytest.mark.parametrize("balls", ["2", "5"])
def test_a_sweep_finds_that_contact_time_goes_as_speed_to_the_minus_one_fifth(balls):
    tab = Tab("cradle", balls=balls, restitution="1")
    tab.sweep("angle_deg", 2, 60, logarithmic=True)
    assert tab.axes == ("impact_speed", "contact_time")
    (power, uncertainty), _ = tab.fit("power")
    assert power == pytest.approx(-1 / 5, abs=1e-5)
    assert uncertainty < 1e-5
    assert not any("Hertz" in note for note in tab.graph["notes"])


def test_with_losses_the_fit_says_why_it_does_not_find_hertz_s_law():
    tab = Tab("cradle")
    tab.sweep("angle_deg", 8, 80, 3)
    (power, _), _ = tab.fit("power")
    assert power > -0.19
    assert "is for a restitution of 1" in tab.graph["notes"][0]


def test_a_sweep_finds_where_the_loop_is_cleared_and_shows_one_height():
    tab = Tab("coaster", track="loop")
    tab.sweep("height", "2,2", "2.8 m", 3)
    assert tab.axes == ("height", "loop_cleared")
    assert list(tab.table) == ["height", "bottom_speed", "takeoff_height", "loop_cleared"]
    assert tab.table["loop_cleared"] == ["No", "Yes", "Yes"]
    assert tab.table["takeoff_height"] == [pytest.approx(1.8), None, None]
    tab.record(x=0.5)  # off the ramp, where there is no release height
    assert list(tab.table)[:2] == ["x", "start_height"]


@pytest.mark.parametrize("scene", SCENES)
def test_every_offered_sweep_is_accepted_and_a_row_is_what_a_run_gives(scene):
    tab = Tab(scene)
    for name, _, first, last, count, log in tab.channels["sweepOffers"]:
        tab.send("trials.sweep", name=name, first=first, last=last, count=count, logarithmic=log)
        tab.send("trials.cancel")
    tab.record()
    [row] = tab.csv()
    cells = {heading.partition(" ")[0]: cell for heading, cell in row.items()}
    for name, value in physics.simulate(scene, 0).results.items():
        name = name.removeprefix("drop_")  # the ball's input column has it
        if isinstance(value, tuple):
            assert tuple(float(cells[f"{name}_{n + 1}"]) for n in range(len(value))) == value
        else:
            assert (float(cells[name]) if cells[name] else None) == value


def test_an_angle_of_either_sign_is_swept_over_one_side(monkeypatch):
    specs = BallScene.model_type.parameters.specs()
    monkeypatch.setitem(specs, "air_drag", Number("Tilt", "An angle.", unit="°", low=-90, high=90))
    [offer] = [each for each in Tab().channels["sweepOffers"] if each[0] == "air_drag"]
    assert offer[2:4] == [9, 90]


def test_a_trial_is_of_the_set_up_from_its_release_and_leaves_the_scene_alone():
    tab = Tab()
    tab.play(1)
    tab.send("set", name="gravity", value=2)
    tab.send("seek", time=0.3)
    before = tab.state()
    tab.do("record")
    assert tab.table["fall_time"] == [pytest.approx(math.sqrt(2))]
    assert tab.state() == before


def test_trials_on_two_tracks_are_plotted_along_something_that_varies():
    tab = Tab("coaster")
    for track in "x^2/4", "x^2/2":
        tab.record(track=track, x=-2)
    assert tab.axes[0] == "start_height"


def test_a_sweep_goes_on_over_frames_until_it_is_cancelled():
    tab = Tab()
    tab.send("pause")
    tab.send("trials.sweep", name="restitution", first=0.1, last=0.9, count=9)
    while tab.channels["trialProgress"][0] < 2:
        assert tab.channels["status"]["activity"] == "running"
        tab.frame(0)
    assert tab.channels["trialProgress"] == [2, 9, ""]
    tab.do("cancel")
    assert tab.table["restitution"] == [0.1, 0.2]
    assert tab.channels["status"]["activity"] == "stopped"


def test_a_sweep_ends_in_its_own_table_though_the_scene_changes():
    tab = Tab()
    tab.send("trials.sweep", name="mass", first=0.01, last=100, count=5, logarithmic=True)
    tab.send("scene", scene="cradle")
    tab.settle()
    assert tab.ids == []
    tab.send("scene", scene="ball")
    assert tab.table["mass"] == [0.01, 0.1, 1, 10, 100]
    assert tab.fit("line")[0] == (0, 0)


def test_whole_numbers_come_once_and_a_refused_value_is_left_out_with_its_reason():
    tab = Tab("cradle")
    tab.sweep("lifted", 1, 3, 9)
    assert tab.table["lifted"] == tab.table["balls_out"] == [1, 2, 3]
    tab = Tab("coaster", track="jump")
    tab.sweep("x", -1, 7, 3)
    assert tab.table["x"] == [-1, 7]
    assert "not in its gap" in tab.channels["trialProgress"][2]


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"count": 51}, "from 2 to 50 trials"),
        ({"count": "many"}, "from 2 to 50 trials"),
        ({"last": 2.9}, "from 0 to 2.6 m"),
        ({"first": ""}, "must be a number"),
        ({"last": "1"}, "two different ends"),
        ({"name": "gravity", "first": 0, "logarithmic": True}, "above zero"),
        ({"name": "show_grid"}, "cannot vary"),
    ],
)
def test_a_bad_sweep_is_refused_before_it_starts(changes, words):
    tab = Tab()
    sweep = {"name": "height", "first": 1, "last": 2, "count": 3} | changes
    assert words in tab.attempt("trials.sweep", **sweep)["error"]
    assert not tab.session.busy


def test_a_full_table_a_long_prediction_and_a_user_s_force_are_refused(monkeypatch):
    tab = Tab("coaster")
    tab.send("trials.predict", text="a" * 201)
    assert "200 characters" in tab.attempt("trials.record")["error"]
    assert tab.channels["prediction"] == "a" * 201
    tab.send("trials.predict", text="")
    monkeypatch.setattr(tool, "MOST_TRIALS", 1)
    tab.send("trials.record")
    assert "at most 1 trials" in tab.attempt("trials.record")["error"]
    tab.session.edit({"extra_force": lambda *_: (0, 0)})
    assert "force of your own" in tab.attempt("trials.record")["error"]


def test_a_row_reopens_its_set_up_and_undo_goes_back():
    tab = Tab("coaster", track="x^2/4", x="-2")
    tab.record()
    recorded = tab.state()["params"]
    tab.send("preset", preset="dome")
    reloaded = Tab("coaster", tab.book, track="dome")
    for page in tab, reloaded:
        page.do("open", id=page.ids[0])
        assert page.state()["params"] == recorded
        page.send("undo")
        assert page.state()["params"]["track"] == "dome"


def test_removing_and_clearing_can_be_taken_back():
    tab = Tab()
    tab.sweep("height", 1, 2, 3)
    ids, stored = tab.ids, tab.book.all(TRIAL, "ball:")
    tab.do("remove", id=ids[1])
    assert "no longer" in tab.attempt("trials.open", id=ids[1])["error"]
    tab.do("clear")
    assert tab.ids == Tab(book=tab.book).ids == []
    tab.send("undo")
    assert tab.ids == [ids[0], ids[2]]
    tab.send("undo")
    assert (tab.ids, tab.book.all(TRIAL, "ball:")) == (ids, stored)


def test_a_reload_gives_the_same_table_graph_and_file():
    tab = Tab("cradle", radius="[0.01,0.012,0.012,0.012,0.02]")
    tab.record("the last ball")
    tab.sweep("balls", 2, 3, 2)
    tab.fit("power", y="exit_speed_2", columns={"peak_force": False, "material": True})
    reloaded = Tab("cradle", tab.book)
    assert (reloaded.view, reloaded.csv()) == (tab.view, tab.csv())
    assert "peak_force" not in reloaded.table
    assert reloaded.table["material"] == ["Steel"] * 3


def test_two_tabs_keep_each_other_s_trials():
    one, other = Tab(), Tab()
    one.record(mass=1)
    other.record(mass=2)
    one.record()
    one.book.merge(other.book.items.values())
    assert sorted(one.table["mass"]) == [1, 1, 2]


@pytest.mark.parametrize(
    "damage",
    [
        {"values": {"gravity": "-1"}},
        {"values": {"__class__": "1"}},
        {"results": {"fall_time": 1e200}},
    ],
)
def test_a_damaged_trial_is_left_out_but_not_destroyed(damage):
    tab = Tab()
    tab.record()
    [trial] = tab.book.all(TRIAL, "ball:").values()
    name = tab.book.add(TRIAL, "ball:", trial | damage)
    tab.record()
    assert len(tab.ids) == 2
    assert "1 stored trial is left out" in tab.view["notes"][-1]
    assert tab.book.get(TRIAL, "ball:", name) == trial | damage


def test_a_trial_holds_every_value_that_it_ran_with():
    tab = Tab("cradle")
    tab.record()
    [trial] = tab.book.all(TRIAL, "cradle:").values()
    assert trial["values"] == tab.session.setup.params.saved()


def test_a_sweep_ends_in_its_own_book_and_nothing_is_brought_back_into_another():
    tab = StoringTab(Browser(), student="Kim")
    tab.send("trials.add_row")
    tab.send("trials.clear")
    tab.send("trials.sweep", name="mass", first=1, last=3, count=3)
    first = tab.session.book
    tab.send("book.student", name="Lee")
    tab.send("undo")
    tab.settle()
    assert tab.trials() == []
    assert [trial["values"]["mass"] for trial in first.all(TRIAL, "ball:").values()] == [1, 2, 3]


def test_a_sweep_follows_its_book_into_an_owner_s_and_ends_when_that_is_removed():
    browser = Browser()
    StoringTab(browser, student="Kim").store()
    tab = StoringTab(browser)
    tab.send("trials.sweep", name="mass", first=1, last=3, count=3)
    tab.send("book.join", name="Kim")
    tab.settle()
    assert len(tab.trials()) == 3
    tab.send("trials.clear")
    tab.send("trials.sweep", name="mass", first=1, last=3, count=3)
    tab.send("book.remove")
    tab.settle()
    tab.store()
    assert browser.entries == {}
    tab.send("book.student", name="Kim")
    tab.send("undo")
    assert tab.trials() == []


def drawn(xs, ys, **choices):
    x, y = TrialColumn("input", "x", "X", "", xs), TrialColumn("result", "y", "<Y>", "", ys)
    found = finish(graph.graph_of(x, y, (), choices, {"sheet": (40, 20)}))
    return found, ElementTree.fromstring(found.pictures["sheet"])


def test_a_crowd_is_fitted_whole_and_drawn_with_its_outlier():
    xs = [n / 9999 for n in range(10000)]
    ys = [*xs[:5000], 0.9, *xs[5001:]]
    found, picture = drawn(xs, ys, fit="line")
    places = re.findall(r"M([\d.]+) ([\d.]+)a", picture.findall(".//{*}path")[-1].get("d"))
    _, down = zip(*sorted((float(x), float(y)) for x, y in places), strict=True)
    assert len(places) < 1000
    assert sum(b > a + 20 for a, b in itertools.pairwise(down)) == 1
    values = [each.value for each in found.series[0].coefficients]
    assert values == pytest.approx(statistics.linear_regression(xs, ys))


@pytest.mark.parametrize(
    ("ys", "logarithmic", "ticks"),
    [
        ([True, False], False, "No Yes"),
        ([0.5, 2.0], False, "0 0.5 1 1.5 2"),
        ([-4e-7, 0.0], False, "−4×10⁻⁷ −3×10⁻⁷ −2×10⁻⁷ −1×10⁻⁷ 0"),
        ([1.0, 1 + 1e-9], False, "0.9 0.95 1 1.05 1.1"),
        ([1.0, 50.0], True, "1 2 5 10 20 50"),
        ([0.01, 1000.0], True, "0.01 0.1 1 10 100 1000"),
        ([0.0, 2e-320], False, "0 2×10⁻²⁰¹ 4×10⁻²⁰¹ 6×10⁻²⁰¹ 8×10⁻²⁰¹ 1×10⁻²⁰⁰"),
    ],
)
def test_the_ticks_suit_the_values(ys, logarithmic, ticks):
    _, picture = drawn([1.0, 2.0], ys, logarithmic=logarithmic)
    assert picture.get("aria-label") == "<Y> against X"
    labels = picture.findall(".//{*}text[@text-anchor='end']")
    assert [each.text for each in labels] == ticks.split()


def test_clearing_a_table_cancels_only_its_own_sweep():
    tab = Tab()
    tab.send("trials.sweep", name="mass", first=1, last=3, count=3)
    tab.send("scene", scene="cradle")
    tab.send("trials.sweep", name="lifted", first=1, last=2, count=2)
    tab.send("scene", scene="ball")
    tab.do("clear")
    assert tab.ids == []
    tab.send("scene", scene="cradle")
    assert tab.table["lifted"] == [1, 2]


def test_a_prediction_stays_with_its_lesson_until_a_row_has_it():
    tab = Tab(**PLANET)
    subject = tab.session.subject
    tab.send("trials.predict", text="Slower ")
    tab.sweep("restitution", 0.1, 0.2, 2)
    assert Tab(book=tab.book).channels["prediction"] == ""
    assert Tab(book=tab.book, **PLANET).channels["prediction"] == "Slower "
    tab.send("trials.record")
    tab.do("cancel")
    assert tab.channels["prediction"] == "Slower"
    tab.do("record")
    assert tab.table["prediction"] == [None, None, "Slower"]
    assert list(tab.table)[-1] == "prediction"
    assert tab.book.get(PREDICTION, subject) is None


def test_paper_has_a_column_for_each_input_that_varies():
    tab = Tab()
    tab.send("trials.sweep", name="mass", first=1, last=3, count=3)
    tab.send("trials.choose", choices={"columns": {"mass": False}})
    tab.settle()
    mass = next(column for column in tab.view["columns"] if column["cells"])
    assert (mass["heading"], mass["shown"], mass["cells"]) == ("Mass, m (kg)", False, [1, 2, 3])


def test_paper_gets_all_of_a_long_table_at_once(monkeypatch):
    monkeypatch.setattr(view, "UPDATE_WORK", 0)
    tab = Tab()
    tab.record()
    [trial] = tab.book.all(TRIAL, "ball:").values()
    for mass in range(2, 101):
        tab.book.add(TRIAL, "ball:", trial | {"values": trial["values"] | {"mass": mass}})
    tab.send("trials.resize", place="sheet", size=[40, 20])
    assert tab.channels["trials"]["graph"]["pictures"]["sheet"].count('class="mark"') == 100
    assert tab.table["mass"] == list(range(1, 101))
    assert len(tab.csv()) == 100


@pytest.mark.parametrize(
    ("x_unit", "y_unit", "power", "text"),
    [
        ("m", "s", 0.5, "3 s/m^0.5"),
        ("m", "m", 1, "3"),
        ("m", "m", 2, "3 1/m"),
        ("m", "m", 0.7, "3 m^0.3"),
        ("m/s", "µs", -0.2, "3 µs·m^0.2/s^0.2"),
        ("m", "m/s", 0.5, "3 m^0.5/s"),
        ("kg", "s", 0, "3 s"),
        ("", "m", 2, "3 m"),
    ],
)
def test_a_power_law_s_factor_has_the_unit_of_y_over_x_to_the_power(x_unit, y_unit, power, text):
    points = [(x, 3 * x**power) for x in (1.0, 2.0, 3.0)]
    assert fit("power", points, x_unit, y_unit).coefficients[1].text == text


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (9.81234, 0.0126, "9.812 ± 0.013"),
        (-0.00001, 0.002, "0.0000 ± 0.0020"),
        (123456, 1234, "123500 ± 1200"),
        (1.2341e-12, 2.1e-14, "(1.234 ± 0.021)×10⁻¹²"),
        (0.64, None, "0.64"),
    ],
)
def test_an_uncertainty_has_two_digits_and_its_value_as_many_decimals(value, error, text):
    assert with_error(value, error) == text


def test_predictions_stay_text_unless_they_are_plainly_numbers():
    tab = Tab()
    typed = ["=1+1", "\t@SUM(A1)", '-2; "or" <b>so</b>', "-0,5", "1,000", ""]
    for prediction in typed:
        tab.record(prediction)
    assert tab.table["prediction"] == ["=1+1", "@SUM(A1)", typed[2], -0.5, "1,000", None]
    guarded = ["'=1+1", "'@SUM(A1)", f"'{typed[2]}"]
    assert [row["prediction"] for row in tab.csv()] == [*guarded, "-0.5", "1,000", ""]
    assert tab.csv(decimal_comma=True)[3]["prediction"] == "-0,5"


def test_a_formula_is_guarded_in_csv_and_a_time_is_in_seconds():
    tab = Tab("coaster", track="-x^2")
    tab.record()
    assert tab.csv()[0]["track"] == "'-x^2"
    tab = Tab("cradle")
    tab.record()
    seconds = float(tab.csv()[0]["contact_time (s)"])
    assert tab.table["contact_time"] == [pytest.approx(1e6 * seconds)]


def test_a_fit_says_what_it_lacks():
    tab = Tab()
    tab.record(restitution=0)
    assert tab.fit("line") == []
    tab.record(restitution=0.5)
    assert tab.axes == ("restitution", "rebound_height")
    assert tab.fit("line") == [(pytest.approx(1), None), (0, None)]
    tab.record(restitution=0.9)
    assert tab.fit("power")[0] == (pytest.approx(2), None)
    assert "1 point is left out" in tab.graph["notes"][-1]


def test_each_fair_test_has_its_own_fit_and_a_stray_trial_is_in_none():
    tab = Tab()
    tab.record(gravity=3, restitution=0.1)
    for restitution in 0.5, 0.8:
        tab.send("set", values={"gravity": 10, "restitution": restitution})
        tab.sweep("height", 1, 2, 3)
    assert tab.fit("line")[::2] == [(pytest.approx(0.25), 0), (pytest.approx(0.64), 0)]
    assert tab.graph["series"][1][0] == "Restitution, e = 0.8"
    assert tab.graph["series"][2][:2] == ["Other trials, not fitted", "○"]
    assert tab.marks[0].points == [pytest.approx([2, 0.02])]


def test_trials_that_make_no_fair_test_are_fitted_together_with_a_caution():
    tab = Tab()
    for x, y in (1, 1), (2, 1.5), (3, 2.5):  # as when the ball is lifted by hand
        tab.record(x=x, y=y)
    assert tab.fit("line")[0] == (pytest.approx(0.65**2), 0)
    assert "More than one input varies" in tab.graph["notes"][-1]


def test_a_power_law_that_would_overflow_is_not_given():
    tab = Tab()
    tab.record(prediction="1", mass=50)
    tab.record(prediction="1e-9", mass=50.001)
    assert tab.fit("power", y="prediction") == []
    assert "too steep" in tab.graph["notes"][0]


def test_a_lesson_has_its_own_table_in_which_nothing_hidden_shows():
    before = Tab(gravity=PLANET["gravity"])
    before.record()
    tab = Tab(book=before.book, **PLANET)
    assert tab.ids == []
    assert not {"gravity", "mass"} & {name for name, *_ in tab.channels["sweepOffers"]}
    for name in "gravity", "mass":
        assert "error" in tab.attempt("trials.sweep", name=name, first=1, last=2, count=2)
    tab.sweep("height", 1, 2, 3)
    tab.fit("line", x="gravity", columns={"gravity": True})
    shown = json.dumps([tab.view, tab.channels["sweepOffers"], tab.csv()]).lower()
    assert "gravity" not in shown
    assert "3.716" not in shown

    lesson = tab.session.setup.assignment
    tab.do("open", id=tab.ids[0])
    assert (tab.session.setup.assignment, tab.session.setup.params.height) == (lesson, 1)
    assert len(Tab(book=tab.book, **PLANET).ids) == 3
    assert len(Tab(book=tab.book).ids) == 1
    for other in {"gravity": "1.62"}, {"question": "Find e."}, {"mass": "2"}:
        assert Tab(book=tab.book, **PLANET | other).ids == []


def test_a_result_that_restates_a_hidden_value_is_hidden_too():
    tab = Tab(hide="y", y="1.7375")
    tab.record()
    assert not {"y (m)", "height (m)"} & tab.csv()[0].keys()
    assert "1.5375" not in json.dumps(tab.view)
