"""Scripts, their errors and their hold on the scene, through the bridge."""

import math
import sys

import pytest

import physics
from physics.lab.console import script
from physics.lab.console.library import EXAMPLES
from physics.lab.console.output import KEPT
from tests.driving import Page

DRAG = """\
def drag(x, y, vx, vy):
    speed = np.hypot(vx, vy)
    return -0.05 * speed * vx, -0.05 * speed * vy
"""
KUWABARA_KONO = """\
def law(overlap, rate, pair):
    return max(0.0, pair.stiffness * overlap**0.5 * (overlap + 1e-6 * rate))
"""


@pytest.fixture
def every_round_breaks(monkeypatch):
    monkeypatch.setattr(script, "SLICE", 0)


def run_script(page, source, limit=600):
    running = page.send("python.run", source=source, limit=limit)
    while running:
        running = page.send("python.resume")
    return page.channels["scriptStatus"]


def printed(page, source):
    assert run_script(page, source).startswith("Finished in")
    assert page.channels["scriptFailure"] is None
    return page.channels["scriptOutput"]


def failure(source, **options):
    page = Page()
    assert run_script(page, source, **options).startswith("Stopped after")
    return page.channels["scriptFailure"]


def test_a_script_sees_the_scene_and_its_history():
    page = Page(y=1.2)
    page.play(0.5)
    source = """\
run = lab.history
again = physics.simulate(lab.scene, 0.5, **lab.params)
print(lab.scene, lab.params["y"], lab.values["time"], type(run) is physics.Run)
print(all(np.array_equal(run[name], again[name]) for name in again), run.events == again.events)
print(round(run.events[0].time, 6))
"""
    landing = round(math.sqrt(2 / 9.81), 6)
    assert printed(page, source) == f"ball 1.2 0.5 True\nTrue True\n{landing}\n"


def test_a_script_drives_the_scene():
    page = Page()
    page.play(0.2)
    printed(page, "lab.set(gravity=np.float32(2), mass=3); lab.pause()")
    state = page.state()
    assert (state["params"]["gravity"], state["params"]["mass"], state["time"]) == (2, 3, 0.2)
    assert not page.channels["status"]["playing"]
    source = "print(len(lab.history['y'])); lab.restart(); print(len(lab.history['y']))"
    assert printed(page, source) == "25\n1\n"
    source = "lab.open('cradle', balls=3); lab.play(); print(lab.values['angle'].shape)"
    assert printed(page, source) == "(3,)\n"
    assert page.channels["scene"]["name"] == "cradle"
    assert page.channels["status"]["playing"]


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("lab.set(mass=2, gravity=-1)", "gravity must be a number from 0 to 50"),
        ("lab.open('nonesuch')", "scene must be one of"),
        ("lab.open('coaster', extra_force=lambda x: x)", "positional argument"),
        ("lab.open('cradle', contact_law=lambda x: x)", "positional argument"),
        ("lab.mass = 2", "AttributeError"),
        ("lab.params['mass'] = 2", "TypeError"),
    ],
)
def test_a_refused_change_changes_nothing(source, said):
    page = Page()
    before = page.state()
    run_script(page, source)
    assert said in page.channels["scriptFailure"][0]
    assert page.state() == before


def test_each_run_starts_afresh_and_gives_back_the_streams():
    page, streams = Page(), (sys.stdout, sys.stderr)
    source = "import sys\nkept = 1\nsys.stdout.write('a')\nprint('b', file=sys.stderr)\nsys.exit()"
    assert printed(page, source) == "ab\n"
    assert printed(page, "print('kept' in globals(), __name__)") == "False __main__\n"
    assert (sys.stdout, sys.stderr) == streams


def test_a_script_may_recurse_deeper_without_changing_the_lab(every_round_breaks):
    before, deep = sys.getrecursionlimit(), "f = lambda n: n and f(n - 1)\nfor _ in 'a': f(600)"
    assert "RecursionError" in failure(deep)[0]
    printed(Page(), f"import sys\nsys.setrecursionlimit(2000)\n{deep}")
    assert sys.getrecursionlimit() == before


def test_a_flood_of_output_keeps_its_start_and_end():
    whole = "".join(f"{n}\n" for n in range(20_000))
    gap = f"\n… {len(whole) - 2 * KEPT:,} characters left out …\n"
    expected = whole[:KEPT] + gap + whole[-KEPT:]
    assert printed(Page(), "for n in range(20_000): print(n)") == expected
    assert printed(Page(), "print(*range(20_000), sep='\\n')") == expected
    assert printed(Page(), f"print({whole!r}, end='')") == expected


@pytest.mark.parametrize(
    ("source", "line", "said"),
    [
        ("x = 1\ny = (2,\n", 2, "SyntaxError: '(' was never closed"),
        ("if True:\r\nx = 1\r\n", 2, "IndentationError"),
        ("x = 1\nawait x", 2, "SyntaxError"),
        ("x = 1\nreturn x", 2, "SyntaxError"),
        ("def f():\n    return 1 / 0\nfor n in [1]:\n    f()", 2, "ZeroDivisionError"),
        ("\n\nphysics.simulate('ball', 1, mass=0)", 3, "InputError: mass must be"),
        ("for n in [1]:\n    next(iter([]))", 2, "StopIteration"),
        ("\neval('1 +')", 2, "SyntaxError"),
        ("\nraise SystemExit('no good')", 2, "SystemExit: no good"),
        ("def f():\n    f()\nf()", 2, "RecursionError"),
        ("\nraise ValueError('x' * 10**6)", 2, "ValueError: xxx"),
    ],
)
def test_an_error_points_at_the_users_line(source, line, said):
    message, trace, place = failure(source)
    assert said in message
    assert place[:2] == [line, source.splitlines()[line - 1]]
    assert f"Line {line}" in trace
    assert ".py" not in trace
    assert len(trace) < 3000


def test_a_traceback_lists_the_users_calls_and_the_cause():
    source = "def f():\n    {}['k']\ntry:\n    f()\nexcept KeyError:\n    int('z')"
    assert failure(source)[1].splitlines() == [
        *("  Line 4", "    f()", "  Line 2, in f", "    {}['k']", "KeyError: 'k'"),
        *("", "That led to:", "  Line 6", "    int('z')"),
        "ValueError: invalid literal for int() with base 10: 'z'",
    ]
    assert failure("if 1:\n    x = 1 ! 2")[1].splitlines()[1:3] == ["    x = 1 ! 2", " " * 10 + "^"]


@pytest.mark.parametrize(
    "source",
    [
        "while True: pass",
        "while True:\n  try:\n    while True: pass\n  except: pass",
        "import itertools\n[n for n in itertools.count() if False]",
    ],
)
def test_an_endless_loop_ends_at_the_limit_or_when_stopped(source):
    assert "time limit of 0.05 s" in failure(source, limit=0.05)[0]
    page = Page()
    assert page.send("python.run", source=source, limit=3600)
    page.play(0.1)
    assert page.state()["time"] == 0.1
    assert not page.send("python.resume", stop=True)
    assert page.channels["scriptFailure"][0] == "You stopped the script."


@pytest.mark.parametrize(("then", "said"), [("resume", "before\nafter\n"), ("stop", "before\n")])
def test_the_lab_works_while_a_script_is_suspended_inside_a_function(monkeypatch, then, said):
    page, streams = Page(), (sys.stdout, sys.stderr)

    def meanwhile():
        assert (sys.stdout, sys.stderr) == streams
        page.play(0.1)
        assert page.send("python.resume", stop=then == "stop")
        assert page.channels["scriptOutput"] == "before\n"

    def signal():
        script.Script.active.break_inside(sys._getframe(1), meanwhile)

    monkeypatch.setattr(physics, "signal", signal, raising=False)
    run_script(page, "def f():\n  print('before')\n  physics.signal()\n  print('after')\nf()")
    assert (page.state()["time"], page.channels["scriptOutput"]) == (0.1, said)


def test_a_script_is_not_suspended_in_the_middle_of_changing_the_lab(monkeypatch):
    def signal():
        script.Script.active.break_inside(sys._getframe(1), lambda: print("suspended"))
        print("asked")

    monkeypatch.setattr(physics, "signal", signal, raising=False)
    source = "def f(*_):\n  physics.signal()\n  return 0, 0\nlab.set(extra_force=f)"
    assert set(printed(Page("coaster"), source).split()) == {"asked"}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_script_file_reads_the_same_however_it_was_saved(encoding):
    saved = "# Höhe: 2 m²\r\nprint(1)\r\n".encode(encoding)
    page = Page()
    page.send("python.open", name="saved.py", bytes=saved)
    assert page.channels["scripts"]["source"] == "# Höhe: 2 m²\nprint(1)\n"


def test_breaks_do_not_change_what_a_script_means(every_round_breaks, capsys):
    source = """\
import contextlib, io
from math import *
class Squares:
    all = [n * n for n in range(3)]
def count():
    for n in range(3):
        yield n
for n in count():
    if n == 1:
        continue
    print(n, [[a * b for a in range(2)] for b in Squares.all if b], {k: k for k in "ab"})
else:
    print(sum(len([m for m in range(n)]) for n in range(4)), (lambda: [pi for _ in "a"])())
with contextlib.redirect_stdout(io.StringIO()) as caught:
    while (n := n - 1) >= 0:
        print(n)
print(repr(caught.getvalue()), f"{[last := c for c in 'xy']}", last)
"""
    exec(source, {})
    page = Page()
    assert page.send("python.run", source=source, limit=60)
    assert printed(page, source) == capsys.readouterr().out


def test_history_holds_still_while_a_loop_lets_the_scene_play(every_round_breaks):
    page = Page()
    source = "for _ in 'ab': print(len(lab.history['y']), lab.values['time'])"
    running = page.send("python.run", source=source, limit=60)
    while running:
        page.play(0.1)
        running = page.send("python.resume")
    assert page.channels["scriptOutput"] == "13 0.1\n13 0.2\n"


@pytest.mark.parametrize(
    ("scene", "definition", "given"),
    [("coaster", DRAG, "extra_force=drag"), ("cradle", KUWABARA_KONO, "contact_law=law")],
)
def test_an_own_force_acts_in_the_scene_as_it_does_in_simulate(scene, definition, given):
    page = Page(scene)
    printed(page, f"{definition}lab.set({given})")
    page.play(0.6)
    live = page.values()
    source = f"{definition}print(physics.simulate(lab.scene, 0.6, {given})['dissipated'][-1])"
    assert live["dissipated"] == float(printed(page, source))
    assert live["dissipated"] != pytest.approx(physics.simulate(scene, 0.6)["dissipated"][-1])
    assert abs(live["energy_error"]) < 1e-3 * live["dissipated"]


@pytest.mark.parametrize(
    ("fault", "line", "said"),
    [
        ("return 1 / 0", 3, "ZeroDivisionError"),
        ("raise ValueError('mine')", 3, "ValueError: mine"),
        ("next(iter([]))", 3, "StopIteration"),
        ("raise KeyboardInterrupt", 3, "Your function ran for too long"),
        ("lab.restart()", 3, "a force cannot change the scene"),
        ("return None", 1, "must return"),
    ],
)
@pytest.mark.parametrize(
    ("scene", "name", "when", "usual"),
    [
        ("coaster", "extra_force", "a[0] > -2.8", "0, 0"),
        ("cradle", "contact_law", "a[0] > 5e-6", "4e7 * a[0]"),
    ],
)
def test_a_force_that_fails_later_is_traced_and_taken_out(
    scene, name, when, usual, fault, line, said
):
    page = Page(scene)
    source = f"def f(*a):\n  if {when}:\n    {fault}\n  return {usual}\nlab.set({name}=f)"
    printed(page, source)
    printed(page, "'another script, with other lines'")
    reply = next(r for _ in range(5000) if "failure" in (r := page.exchange(elapsed=0.05)))
    assert reply["failure"]["error"].startswith(f"Line {line} of your script")
    message, trace, place = reply["scriptFailure"]
    assert said in message
    assert page.channels["scriptStatus"] == ""
    assert place == [line, source.splitlines()[line - 1], "f"]
    assert ".py" not in trace
    assert (reply["settings"]["functions"], reply["status"]["playing"]) == ([], False)
    page.send("play")
    page.play(0.5)
    assert page.state()["time"] == 0.5


def test_a_force_prints_to_the_panel_after_its_script_has_ended():
    page = Page("coaster")
    source = "def f(x, *_):\n  if x > -2.8: print('past')\n  return 0, 0\nlab.set(extra_force=f)"
    assert printed(page, source) == ""
    page.play(0.6)
    assert page.channels["scriptOutput"].startswith("past\n")


def test_text_never_becomes_a_force_and_a_huge_script_is_refused():
    page = Page("coaster")
    assert "Python function" in page.attempt("set", name="extra_force", value="lambda: 0")["error"]
    assert "at most 200,000" in page.attempt("python.run", source="#" * 200_001, limit=1)["error"]
    assert "no script" in page.attempt("python.resume")["error"]


def test_a_script_can_import_what_it_is_given():
    source = "from physics.lab.console import lab as a, plot as b\nprint(a is lab, b == plot)"
    assert printed(Page(), source) == "True True\n"


@pytest.mark.parametrize("example", EXAMPLES)
def test_each_example_runs_in_the_panel(example):
    page = Page()
    page.send("python.choose", name=example)
    assert page.channels["scripts"]["name"] == example
    assert printed(page, page.channels["scripts"]["source"])
    assert len(page.channels["scriptCharts"]) == 1
