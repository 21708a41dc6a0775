import csv
import io
import json
import os
import subprocess
import sys
from html import unescape

import pytest

import physics
from physics.cli import main, run
from physics.scenes import SCENES, scene_type
from tests.driving import Page
from web.tooling.toolchain import ROOT


def printed(capsys, *arguments):
    assert main(arguments) == 0
    return capsys.readouterr().out


def test_run_prints_csv_with_units(capsys):
    text = printed(capsys, "run", "ball", "--duration", "1", "--set", "restitution=0,5")
    heights = [float(row["y (m)"]) for row in csv.DictReader(io.StringIO(text))]
    assert heights == list(physics.simulate("ball", 1, restitution=0.5)["y"])


@pytest.mark.parametrize("scene", SCENES)
def test_run_prints_json_and_events(capsys, scene):
    expected = physics.simulate(scene, 1.5)
    result = json.loads(printed(capsys, "run", scene, "--duration", "1.5", "--json"))
    assert result["samples"] == {name: array.tolist() for name, array in expected.items()}
    times = [event.time for event in expected.events]
    assert [event["time"] for event in result["events"]] == times
    table = printed(capsys, "run", scene, "--duration", "1.5", "--events")
    assert [float(row["time (s)"]) for row in csv.DictReader(io.StringIO(table))] == times


def test_run_takes_a_set_up_file_and_set_overrides_it(capsys, tmp_path):
    path = tmp_path / "mine.json"
    path.write_text(Page(gravity=1.62, mass=4, show_grid=0).send("save"))
    params = json.loads(printed(capsys, "run", str(path), "--set", "mass=2", "--json"))["params"]
    assert (params["gravity"], params["mass"]) == (1.62, 2)


def test_what_a_file_holds_follows_a_change_that_it_depends_on(capsys, tmp_path):
    path = tmp_path / "mine.json"
    path.write_text(Page("coaster").send("save"))
    arguments = "run", str(path), "--set", "track=dome", "--duration", "0", "--json"
    assert abs(json.loads(printed(capsys, *arguments))["params"]["x"]) < 2


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "moon"], "or a set-up file, not 'moon'"),
        (["run", "ball", "--set", "mass"], "--set takes NAME=VALUE"),
        (["run", "ball", "--set", "mass=0"], "mass must be a number from 0.001 to 100 kg"),
        (["run", "ball", "--duration", "long"], "duration must be"),
    ],
)
def test_bad_input_gets_one_line_and_no_output(capsys, arguments, message):
    assert main(arguments) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert message in err


def test_help_lists_each_scene_s_parameters(capsys):
    with pytest.raises(SystemExit):
        main(["run", "--help"])
    text = capsys.readouterr().out
    for scene in SCENES:
        section = text.split(f"parameters of {scene}:")[1].split("\n\n")[0]
        assert all(f"  {n}=" in section for n in scene_type(scene).model_type.parameters().saved())


def test_only_a_long_run_shows_progress_and_not_among_the_data(capsys, monkeypatch):
    monkeypatch.setattr(run, "QUIET_SECONDS", 1e9)
    main(["run", "ball", "--duration", "1"])
    quick = capsys.readouterr()
    monkeypatch.setattr(run, "QUIET_SECONDS", 0)
    main(["run", "ball", "--duration", "1"])
    slow = capsys.readouterr()
    assert (quick.err, quick.out) == ("", slow.out)
    assert slow.err.count("Running") > 3
    assert "100%" in slow.err.splitlines()[-1]


def test_samples_can_be_spaced_and_started(capsys):
    main(["run", "ball", "--duration", "0,5", "--start", "0.4", "--dt", "0.05"])
    rows = [line.split(",") for line in capsys.readouterr().out.splitlines()[1:]]
    assert [float(row[0]) for row in rows] == pytest.approx([0.4, 0.45, 0.5])
    assert float(rows[1][2]) == pytest.approx(2.2 - 9.81 * 0.45**2 / 2)


def start(*arguments, **options):
    program = "import sys, physics.cli as c; c.run.QUIET_SECONDS = 0; sys.exit(c.main())"
    return subprocess.Popen([sys.executable, "-c", program, *arguments], cwd=ROOT, **options)


def test_rows_come_long_before_the_end_and_stop_with_their_reader():
    arguments = "run", "cradle", "--set", "balls=30", "--set", "lifted=30", "--duration", "10000"
    with start(*arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
        assert process.stdout.readline().startswith(b"time (s),angle_1 (rad)")
        process.stdout.close()
    assert process.returncode == 0


def test_the_data_is_whole_though_nobody_reads_the_progress(tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    with (tmp_path / "out.csv").open("wb") as file:
        assert start("run", "ball", "--duration", "1", stdout=file, stderr=writer).wait() == 0
    os.close(writer)
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 122


def test_a_console_that_lacks_a_sign_still_gets_the_output():
    environment = {**os.environ, "PYTHONIOENCODING": "cp1251"}
    with start("run", "--help", stdout=subprocess.PIPE, env=environment) as process:
        assert b"from 0 to 50 m/s?" in process.stdout.read()
    assert process.returncode == 0


@pytest.mark.parametrize("scene", SCENES)
def test_a_run_converts_to_a_pandas_frame(scene):
    result = physics.simulate(scene, 0.5)
    frame = result.to_pandas()
    assert frame.shape == (61, sum(array[0].size for array in result.values()))
    assert list(frame["energy"]) == list(result["energy"])
    assert frame.attrs["units"]["energy"] == "J"


def test_picture_prints_svg_in_ascii_of_a_preset_or_a_file(capsys, tmp_path):
    def as_ascii(svg):
        return svg.encode("ascii", "xmlcharrefreplace").decode() + "\n"

    options = ["--set", "x=-2", "--time", "0.5", "--theme", "dark", "--size", "600", "300"]
    wanted = physics.picture("coaster", 0.5, preset="loop", x=-2, theme="dark", size=(600, 300))
    assert printed(capsys, "picture", "coaster", "--preset", "loop", *options) == as_ascii(wanted)
    (tmp_path / "two.json").write_text(Page("cradle", lifted=2).send("save"), "utf-8")
    from_file = printed(capsys, "picture", str(tmp_path / "two.json"))
    assert from_file == as_ascii(physics.picture("cradle", lifted=2))


def test_picture_takes_an_event_a_ghost_and_charts(capsys):
    options = ["--until", "impact", "--set", "ghost_gravity=2", "--charts", "y,phase"]
    wanted = physics.picture("ball", until="impact", ghost_gravity=2, charts=["y", "phase"])
    assert unescape(printed(capsys, "picture", "ball", *options)) == unescape(wanted) + "\n"
