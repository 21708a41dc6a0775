"""Homework from setting to marking, through the bridge."""

import csv
import io
import json
import math
import random

import pytest

from physics.book.answers import read_answer
from physics.book.book import LabBook
from physics.book.files import read_book, write_book
from physics.book.homework import ANSWER
from physics.book.notes import OWNER, SCRIPT
from physics.errors import InputError
from physics.lab.protocol.book import AnswerBoxes
from physics.lab.tools.homework.form import LessonForm
from physics.setups.seal import unseal
from tests.book.browser import Browser, Tab

PLANET = {"scene": "ball", "values": {"lesson": "planet"}}


def edit(tab, verb, **fields):
    return LessonForm(*tab.send(f"lesson.{verb}", **fields))


def set_planet():
    teacher = Tab(Browser())
    edit(teacher, "from_link", **PLANET)
    return teacher, edit(teacher, "hand_out")


def student_of(form, name, browser=None):
    return Tab(browser or Browser(), form.link["scene"], name, **form.link["values"])


def gravity(tab):
    return tab.simulation.model.params.gravity


def handed_in(form, name, factor=1.0):
    tab = student_of(form, name)
    tab.send("homework.answer", value=str(gravity(tab) * factor), uncertainty="0,1")
    return tab.send("homework.hand_in")


def marks(teacher, form, *texts):
    teacher.send("marks.begin", subject=form.subject)
    for number, text in enumerate(texts):
        teacher.send("marks.add", file=f"{number}.json", bytes=text.encode())
    rows = [*csv.DictReader(io.StringIO(teacher.send("marks.csv", decimalComma=False)))]
    assert len(teacher.send("marks.table")[-1]) == len(rows) == len(texts)
    return rows


def rewritten(text, kind, subject, content):
    owner, items = read_book(text)
    book = LabBook()
    book.merge(items)
    book.put(OWNER, "", "", owner)
    book.put(kind, subject, "", content)
    return write_book(book)


@pytest.mark.parametrize(
    ("value", "uncertainty", "unit", "expected"),
    [
        ("5.4", "0.2", "m/s²", (5.4, 0.2)),
        (" 5,4 ", "", "m/s²", (5.4, None)),
        ("5,4 ± 0,2 m/s²", "", "m/s²", (5.4, 0.2)),
        ("g = (5.4 +/- 0.2) m/s^2", "", "m/s²", (5.4, 0.2)),
        ("5.4 m·s⁻²", "± .2 N/kg", "m/s²", (5.4, 0.2)),
        ("540 +- 20 cm/s2", "", "m/s²", (5.4, 0.2)),
        ("5 m/s²", "20 cm/s²", "m/s²", (5, 0.2)),
        ("−2", "5 %", "m/s", (-2, 0.1)),
        ("350 g", "10", "kg", (0.35, 0.01)),
        ("7.8 × 10⁻⁵ s", "2e-6 s", "µs", (78, 2)),
        ("78 us", "", "µs", (78, None)),
        ("80%", "", "", (0.8, None)),
        ("5.4 ft/s²", "", "m/s²", None),
        ("5.4 m/s", "", "m/s²", None),
        ("5.4 or 6", "", "m/s²", None),
        ("5 4", "", "m/s²", None),
        ("5.4(2)", "", "m/s²", None),
        ("10²", "", "m/s²", None),
        ("5.4 ± 0.1", "0.2", "m/s²", None),
        ("", "0.2", "m/s²", None),
        ("1e999", "", "m/s²", None),
        ("1e308 km/s²", "", "m/s²", None),
    ],
)
def test_an_answer_is_read_as_it_was_meant_or_not_at_all(value, uncertainty, unit, expected):
    typed = {"value": value, "uncertainty": uncertainty}
    if expected:
        assert read_answer(typed, unit) == pytest.approx(expected)
    else:
        with pytest.raises(InputError):
            read_answer(typed, unit)


def test_each_file_gets_a_row_and_the_teacher_s_book_is_left_alone():
    teacher, form = set_planet()
    ann = student_of(form, "Ann Lee")
    ann.send("trials.predict", text="Weaker")
    ann.record_trial(height=1)
    ann.record_trial(height=2)
    ann.send("book.conclude", text='-5, "really"\nÉtrange')
    ann.send("homework.answer", value=f"{gravity(ann) * 1.05}".replace(".", ","), uncertainty=".2")
    ann.send("scene", scene="cradle")
    cy = handed_in(form, "Cy")
    before = dict(teacher.session.book.items)
    rows = marks(
        teacher,
        form,
        ann.send("book.save"),
        handed_in(form, "=1+1", 0.949),
        cy[:-30],
        handed_in(set_planet()[1], "Ann Lee"),
        json.dumps(json.loads(cy) | {"owner": ""}),
        student_of(form, "Di").send("homework.hand_in"),
        rewritten(cy, ANSWER, form.subject, {"value": "weak", "uncertainty": ""}),
        handed_in(form, "Bo Chan"),
        handed_in(form, " bo  CHAN"),
        teacher.send("lesson.save"),
    )
    assert teacher.session.book.items == before
    ann.send("scene", scene="ball")
    assert rows[0] == {
        "name": "Ann Lee",
        "own_value (m/s²)": str(gravity(ann)),
        "answer (m/s²)": f"{gravity(ann) * 1.05:.12g}",
        "uncertainty (m/s²)": "0.2",
        "right": "yes",
        "trials": "2",
        "prediction": "Weaker",
        "conclusion": '\'-5, "really"\nÉtrange',
        "file": "0.json",
        "problem": "",
    }
    assert (rows[1]["name"], rows[1]["right"]) == ("'=1+1", "no")
    causes = "cut short", "another lesson", "no name", "no answer", "'weak'", *["same name"] * 2
    for row, cause in zip(rows[2:], [*causes, "not a lab book"], strict=True):
        assert (cause in row["problem"], row["right"]) == (True, "")


def test_a_mangled_file_gets_a_row():
    teacher, form = set_planet()
    ann = student_of(form, "Ann")
    ann.record_trial(height=1)
    ann.send("homework.answer", value="5,4 m/s²", uncertainty="2 %")
    content, chance = json.loads(ann.send("homework.hand_in")), random.Random(1)
    text = json.dumps(content | {"items": json.loads(unseal(content["items"], 10**6))})
    pieces = ["", "-", "9", "null", "[]", '"', ":", "é", "{}", "\\ud800"]
    places = (chance.randrange(len(text)) for _ in range(150))
    texts = [text[:at] + chance.choice(pieces) + text[at + chance.randrange(3) :] for at in places]
    assert all(row["problem"] or row["right"] for row in marks(teacher, form, *texts))


def test_a_friend_s_file_under_one_s_own_name_is_wrong():
    teacher, form = set_planet()
    own = {name: gravity(student_of(form, name)) for name in "ABCDEFGHIJKLMNOP"}
    low, high = min(own, key=own.get), max(own, key=own.get)
    [row] = marks(teacher, form, json.dumps(json.loads(handed_in(form, low)) | {"owner": high}))
    assert (float(row["own_value (m/s²)"]), row["right"]) == (own[high], "no")
    assert teacher.send("marks.look_up", name=f" {high.lower()}") == f"{own[high]} m/s²"


def test_a_result_is_worked_out_with_the_student_s_values_and_no_scatter():
    teacher, _ = set_planet()
    edit(teacher, "set", name="height", status="locked", numbers=["1,5"])
    edit(teacher, "change", keys={"answer": "fall_time"})
    form = edit(teacher, "hand_out")
    [row] = marks(teacher, form, handed_in(form, "Ann"))
    fall_time = math.sqrt(2 * 1.5 / gravity(student_of(form, "Ann")))
    assert float(row["own_value (s)"]) == pytest.approx(fall_time)


def test_new_wording_and_tolerance_keep_work_and_files_valid():
    teacher, form = set_planet()
    text = handed_in(form, "Ann", 1.08)
    teacher.reload()
    teacher.send("lesson.edit", subject=form.subject)
    mended = edit(teacher, "change", keys={"question": "Find g.", "tolerance": "10%"})
    assert (mended.subject, marks(teacher, mended, text)[0]["right"]) == (form.subject, "yes")
    ann = student_of(mended, None)
    ann.open_file(text)
    assert ann.channels["settings"]["assignment"]["question"] == "Find g."
    assert AnswerBoxes(*ann.channels["answer"]).reading.endswith(" ± 0.1 m/s²")


def test_another_range_is_another_lesson_and_the_one_handed_out_stays():
    teacher, form = set_planet()
    for high in "9", "10":
        other = edit(teacher, "set", name="gravity", status="varied", numbers=["3", high])
    assert other.link is None
    assert "another lesson" in other.remarks[0]
    lessons = [(subject, state[:10]) for subject, _, state in teacher.book["lessons"]]
    assert lessons == [(other.subject, "draft"), (form.subject, "handed out")]
    assert marks(teacher, form, handed_in(form, "Ann"))[0]["right"] == "yes"
    teacher.send("lesson.delete")
    assert len(teacher.book["lessons"]) == 1
    teacher.send("undo")
    assert len(teacher.book["lessons"]) == 2


def test_a_slip_in_the_form_loses_no_value_and_the_preview_hides_it():
    teacher = Tab(Browser(), gravity="3.7")
    assert edit(teacher, "from_present").subject == ""
    for status in "hidden", "free", "hidden":
        form = edit(teacher, "set", name="gravity", status=status)
    refused = teacher.attempt("lesson.set", name="gravity", status="varied", numbers=["1", "1e9"])
    assert "gravity must be a number from" in refused["error"]
    teacher.send("lesson.preview")
    assert teacher.book["ownLesson"] == form.subject
    assert (gravity(teacher), "gravity" in teacher.state()["params"]) == (3.7, False)
    assert len(teacher.book["lessons"]) == 1


def test_one_body_s_hidden_value_is_not_on_the_sheet():
    teacher = Tab(Browser(), "cradle")
    edit(teacher, "from_present")
    form = edit(teacher, "set", name="radius_2", status="hidden", numbers=["0.0137"])
    assert {"radius", "radius_1"} & {name for name, *_ in form.values} == {"radius_1"}
    sheet = student_of(edit(teacher, "hand_out"), "Ann").send("book.sheet")
    assert [value for _, value in sheet[0]].count("hidden") == 1
    assert "0.0137" not in json.dumps(sheet)


def test_a_student_cannot_take_up_a_sealed_lesson():
    teacher, form = set_planet()
    ann = student_of(form, "Ann")
    for command, fields in [
        ("lesson.edit", {"subject": form.subject}),
        ("marks.begin", {"subject": form.subject}),
        ("lesson.from_link", form.link),
        ("lesson.from_file", {"bytes": teacher.send("lesson.save").encode()}),
        ("lesson.from_file", {"bytes": ann.send("save").encode("utf-16")}),
    ]:
        assert "lab book" in ann.attempt(command, **fields)["error"]
    values = {name: numbers for name, _, _, numbers, *_ in edit(ann, "from_present").values}
    assert values["gravity"] == [9.81]
    assert edit(ann, "from_link", **PLANET).subject != form.subject


@pytest.mark.parametrize("question", [{}, {"question": "g?"}])
def test_a_link_written_by_hand_stays_the_lesson_that_students_have(question):
    link = {"scene": "ball", "values": {"vary": "gravity:3..9", "answer": "gravity", **question}}
    teacher = Tab(Browser())
    form = edit(teacher, "from_link", **link)
    assert marks(teacher, form, handed_in(form._replace(link=link), "Ann"))[0]["right"] == "yes"


def test_students_on_the_teacher_s_computer_mix_with_nobody():
    tab, form = set_planet()
    tab.send("lesson.preview")
    assert tab.book["ownLesson"] == form.subject
    own = {}
    for name in "Ann", "Bo", "ann":
        tab.send("book.new")
        assert (tab.book["ownLesson"], tab.book["owner"]) == ("", "")
        tab.send("book.student", name=name)
        tab.record_trial(height=1)
        tab.reload()
        assert own.setdefault(name.lower(), gravity(tab)) == gravity(student_of(form, name))
        assert (len(tab.trials()), tab.book["lessons"]) == (1 + (name == "ann"), [])


def test_a_name_that_values_followed_from_changes_only_in_case_and_spacing():
    _, form = set_planet()
    ann, before = student_of(form, "An"), gravity(student_of(form, "Ann"))
    ann.send("book.name", name="Ann")
    assert gravity(ann) == before
    ann.record_trial(height=1)
    assert "follow from this name" in ann.attempt("book.name", name="Anne")["error"]
    ann.send("book.name", name="ANN")
    assert (ann.book["owner"], gravity(ann)) == ("ANN", before)


def test_the_file_to_hand_in_has_that_lesson_alone_and_spells_out_no_value():
    teacher, form = set_planet()
    ann = student_of(form, "Ann")
    ann.record_trial(height=1)
    ann.send("data.example")
    ann.session.book.put(SCRIPT, "", "diary.py", "private")
    ann.send("scene", scene="cradle")
    ann.record_trial(balls=3)
    ann.send("scene", scene="ball")
    text, home = ann.send("homework.hand_in"), Tab(Browser())
    assert str(gravity(ann)) not in text
    assert home.open_file(text) == {"value": "1 trial"}
    assert (gravity(home), "example" in home.book["kinds"]) == (gravity(ann), True)
    assert teacher.send("book.lesson_of", bytes=text.encode()) == form.subject
    assert teacher.send("book.lesson_of", bytes=teacher.send("book.save").encode()) == ""


def test_a_book_with_lessons_and_no_name_is_never_given_to_a_file_s_owner():
    teacher, _ = set_planet()
    teacher.open_file(handed_in(set_planet()[1], "Ann"))
    assert (teacher.book["owner"], teacher.book["lessons"]) == ("Ann", [])
    assert teacher.listed("others") == [("", "1 lesson that you set")]


def test_what_has_no_part_in_the_set_up_is_listed_last_and_cannot_be_asked_for():
    form = edit(Tab(Browser()), "from_link", scene="collisions", values={"question": "Weigh it."})
    names, answers = [name for name, *_ in form.values], dict(form.answers)
    assert names.index("wall_restitution") < names.index("vy_1")
    assert "mass_2" in answers
    assert not {"vy_1", "spin_2", "gravity"} & answers.keys()
