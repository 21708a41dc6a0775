"""All that the bridge sends for a learner to read is translated, and nothing else is."""

import json
import random
from xml.etree import ElementTree

import numpy as np
import pytest

import physics
from physics.cli import main
from physics.scenes import SCENES, scene_type
from tests.desktop.pseudo_reader import PseudoReader, pseudo
from tests.driving import Page, mid_run_edit
from tests.lab.test_random_commands import random_command
from tests.measurements.films import Film
from tests.measurements.test_recording_tools import editor, track, trim, use


def settled(page):
    page.settle()
    page.exchange()
    return page


def read_picture(page):
    page.read({"svg": list(ElementTree.fromstring(page.send("picture", theme="light")).itertext())})


@pytest.mark.parametrize("scene", SCENES)
def test_every_preset_and_control_is_marked(scene):
    page = PseudoReader(scene)
    page.send("watch", on=True)
    controls = page.channels["scene"]["controls"]
    shown = {c["name"]: True for c in controls if c["name"].startswith("show_")}
    for preset, _ in page.channels["scene"]["presets"]:
        page.send("preset", preset=preset)
        page.send("set", values=shown)
        page.play(0.75, rate=4)
        read_picture(page)
        page.send("ghost", keep=True)
    for control in controls:
        item = control["input"].get("item", control["input"])
        choices = [value for value, _ in item.get("options") or item.get("suggestions", ())]
        for value in choices or [item.get("high", True)]:
            page.send("reset")
            page.attempt("set", name=control["name"], value=value)
            settled(page)
        page.refuse("set", name=control["name"], value="?")
        page.refuse("set", name=control["name"], value=-1234567.5)
    assert not page.unmarked


@pytest.mark.parametrize("scene", SCENES)
def test_handling_and_time_are_marked(scene):
    page, chance = PseudoReader(scene), random.Random(0)
    page.send("watch", on=True)
    page.play(1, rate=4)
    name, value = mid_run_edit(scene)
    page.send("set", name=name, value=value)
    page.play(0.5, rate=4)
    page.send("seek", time=0.5)
    for action, *_ in page.channels["actions"]:
        page.attempt("act", action=action)
        page.play(0.5, rate=4)
        read_picture(page)
    for _ in range(150):
        command = random_command(chance, page.channels)
        if command["type"] != "set":
            page.attempt(command.pop("type"), **command)
            page.frame(0.05)
    assert not page.unmarked


@pytest.mark.parametrize("scene", SCENES)
def test_the_model_checks_are_marked(scene):
    page = PseudoReader(scene)
    page.send("pause")
    for index in range(len(page.channels["scene"]["checks"])):
        page.send("check", index=index)
    assert all(check["findings"] for check in settled(page).channels["checks"])
    assert not page.unmarked


@pytest.mark.parametrize("scene", SCENES)
def test_lessons_and_trials_are_marked(scene):
    page = PseudoReader(scene)
    page.send("pause")
    page.send("trials.start")
    name, _, first, last, *_ = page.channels["sweepOffers"][0]
    span = {"name": name, "first": first, "last": last}
    page.refuse("trials.sweep", **span, count=0.5)
    page.send("trials.predict", text="?")
    page.send("trials.record")
    page.send("trials.sweep", **span, count=3)
    everything = {column["name"]: True for column in settled(page).channels["trials"]["columns"]}
    for fit in ("line", "power"):
        page.send("trials.choose", choices={"fit": fit, "columns": everything})
    assert len(settled(page).channels["trials"]["ids"]) == 4
    page.send("trials.resize", place="sheet", size=[40, 20])
    assert page.channels["trials"]["graph"]["pictures"]
    for lesson in scene_type(scene).lessons:
        page.send("open_link", scene=scene, values={"lesson": lesson.id})
        page.play(0.5, rate=4)
        page.refuse("set", name=page.channels["settings"]["assignment"]["locked"][0], value="?")
    assert not page.unmarked


@pytest.mark.parametrize("scene", SCENES)
def test_the_tape_the_stopwatch_and_the_probe_are_marked(scene):
    page = PseudoReader(scene)
    own = len(page.channels["handles"])
    for tool in ("tape", "stopwatch", "probe"):
        page.send("measure.show", tool=tool, on=True)
    page.send("measure.press")
    page.play(2, rate=4)
    page.send("pause")
    for kind, _ in page.channels["stopwatch"]["kinds"]:
        page.attempt("measure.triggers", start=[kind, 1], stop=[kind, 2])
    handles = page.channels["handles"][own:]
    assert len(handles) >= 3
    for handle, *_ in handles:
        page.attempt("measure.nudge", handle=handle, right=1, up=1)
        for _ in range(4):
            page.attempt("measure.jump", handle=handle, by=-1)
    read_picture(page)
    assert not page.unmarked


def test_refusals_are_marked():
    page = PseudoReader("coaster")
    formulas = ["x+", "x2", "(x", "max(x", "max x", "x)", "foo(x)", "x$", "sin^x", "max(1,2+3,4)"]
    formulas += ["(" * 90 + "x", "1/x", "sqrt(x-0.5)", "floor(x)", "sin(9999x)", "[[0,0]]"]
    for text in [*formulas, "[[0,0],[1]]", "[[0,0],[0,0]]"]:
        page.refuse("set", name="track", value=text)
    for values in [{"x": 90.5}, {"x_min": 3.5}, {"height": 1.5}, {"gravity": 10**400}, {"z": 1}]:
        page.refuse("set", values=values)
    page.refuse("set", name="y", value="0,001e")
    page.refuse("seek", time=-0.5, ahead=True)
    page.refuse("speed", scale=0)
    page.refuse("preset", preset="?")
    page.refuse("scene", scene="?")
    page.refuse("open_link", scene="ball", values={"gravty": "1"})
    for text in ["[]", '{"format": "contact-lab", "version": 99}']:
        page.refuse("book.open_file", bytes=text.encode("latin-1"))
    page.send("set", name="track", value="e^2x/999")
    page.own_words = {"0.5"}
    page.send("set", name="track", value="0.5 sin(x)")
    assert "0{,}5" in page.channels["settings"]["readings"]["track"]["tex"]
    page.send("scene", scene="cradle")
    for values in [{"lifted": 4, "lifted_right": 4}, {"gap": [0, 0]}, {"radius": [0.01]}]:
        page.refuse("set", values=values)
    assert not page.unmarked


def test_tables_and_recordings_are_marked():
    page = PseudoReader()
    page.own_words = {"Time", "Height", "Impact", "frame", "drop", "mp4", "furlongs", "Zeit"}

    def try_everything():
        for action, _ in page.channels["data"]["actions"]:
            page.send("data.act", action=action)
            page.play(0.25, rate=4)

    for scene in SCENES:
        page.send("scene", scene=scene)
        page.send("data.prepare")
        page.attempt("data.example")
        try_everything()
    page.send("scene", scene="ball")
    page.send("data.example")
    try_everything()
    wrong = {"length_unit": "km", "time_unit": "ms", "scale": "0.5", "start": "?", "end": "0.4"}
    for name, value in {**wrong, "time_column": "row number", "model": "plain"}.items():
        page.send("data.choose", name=name, value=value)
        page.send("data.choose", name=name, value="")
    page.send("data.choose", name="start", value="0")

    times = np.arange(120) / 60
    bouncing = np.abs(np.cos(5 * times)) * 0.7 ** np.floor(5 * times / np.pi + 0.5)
    for heading, heights in [
        ("", bouncing),
        ("Zeit,y (furlongs)", bouncing),
        ("t,y", np.sin(9 * times)),
    ]:
        rows = [f"{t:.4f},{y:.4f}" for t, y in zip(times, heights, strict=True)]
        rows[30], rows[50] = "0.5,?", "0.8333,lost"
        page.send("data.open", name="drop", bytes="\n".join([heading, *rows]).encode())
        try_everything()
    page.refuse("data.open", name="drop", bytes=b"no numbers")
    page.refuse("recording.check", medium="video", size=10**12, seconds=1)
    page.refuse("recording.check", medium="sound", size=1, seconds=10**6)
    page.refuse("recording.sound", hash="drop", name="drop", rate=8000, samples=b"")

    page.send("recording.example_sound")
    for key in "ArrowRight", "+", *["Delete"] * len(editor(page).kept):
        use(page, key)
    page.send("data.paper", on=True)
    track(page, Film(noise=0))
    for length in "10", "-1":
        use(page, "length", length)
    trim(page, 10, 12)
    assert not page.unmarked


def test_the_python_panel_is_marked_but_its_tracebacks_stay_english():
    page = PseudoReader()
    page.own_words = {"Line", "while", "True", "pass", "module"}
    page.send("python.start")
    page.refuse("python.run", source="#" * 200_001, limit=5)
    page.send("python.run", source="plot([1, 2], [3, 4]); print('1' * 30000)", limit=5)
    page.send("python.run", source="while True: pass", limit=5)
    page.send("python.resume", stop=True)
    assert not page.unmarked
    page.send("python.run", source="physics.simulate('ball', 1, gravity=-0.5)", limit=5)
    assert (
        "gravity must be a number from 0 to 50 m/s², not -0.5"
        in (page.channels["scriptFailure"][1])
    )


def test_the_reader_finds_what_is_not_marked():
    page = PseudoReader()
    page.unmarked.clear()
    page.read({"readouts": [["⟦Ĥéîĝĥţ⟧", "1.5 m"], ["⟦Ṁöðé⟧", "flying"], ["⟦Šþééð⟧", "2,5 m/s"]]})
    assert list(page.unmarked) == [("readouts", "1.5"), ("readouts", "flying")]


@pytest.mark.parametrize("scene", SCENES)
def test_links_files_csv_state_and_errors_are_the_same_in_every_language(scene):
    def outputs(page):
        name, value = mid_run_edit(scene)
        page.send("set", name=name, value=str(value).replace(".", ","))
        page.send("seek", time=1.5, ahead=True)
        settled(page).send("watch", on=True)
        tables = [page.send("csv", table=t, decimalComma=False) for t in ("samples", "events")]
        plots = [
            page.send("plot_csv", plot=plot, decimalComma=False)
            for plot, _ in page.channels["scene"]["exportedPlots"]
        ]
        page.send("trials.record")
        tables.append(settled(page).send("trials.csv", decimalComma=False))
        for lesson in scene_type(scene).lessons[:1]:
            page.send("open_link", scene=scene, values={"lesson": lesson.id})
        refusal = page.attempt("seek", time=-0.5, ahead=True)
        files = [page.send(kind) for kind in ("link", "save", "store", "state")]
        return files, tables, plots, refusal["error"], refusal["parameter"]

    assert outputs(PseudoReader(scene)) == outputs(Page(scene))


def test_a_change_of_language_sends_all_again_and_leaves_the_run_and_other_labs_alone():
    page, other = Page(), Page()
    page.send("watch", on=True)
    page.send("data.example")
    page.play(1)
    page.send("pause")
    state, english = page.state(), json.dumps(page.channels["readouts"])
    reply = page.exchange({"type": "language", "catalogue": pseudo().python})
    assert reply.keys() >= page.channels.keys() - {"happened"}
    assert reply["history"]["rows"][0][0] == 0
    assert reply["history"]["columns"][0]["label"] == "⟦Ţîɱé⟧"
    assert page.state() == state
    assert "⟦" not in json.dumps(other.frame(0.1), ensure_ascii=False)
    assert json.dumps(page.exchange({"type": "language"})["readouts"]) == english


@pytest.mark.usefixtures("pseudo_german")
def test_a_picture_takes_a_language(capsys):
    assert "t = 0,25 s" in physics.picture("ball", 0.25, lang="de-AT")
    assert "t = 0.25 s" in physics.picture("ball", 0.25, lang="en_GB")
    with pytest.raises(physics.InputError, match="lang must be one of en, de, not 'it'"):
        physics.picture("ball", lang="it")
    main(["picture", "ball", "--time", "0.25", "--lang", "de"])
    assert "t = 0,25 s" in capsys.readouterr().out
