import io
import random
import re
import zipfile

import numpy as np
import pytest

from physics.errors import InputError
from physics.measurements.drop.fitting import fit_table
from physics.measurements.options import FitOptions
from physics.measurements.series import position_samples
from physics.measurements.tables import grid
from physics.measurements.tables.files import read_table
from physics.measurements.tables.headings import Quantity, meaning
from physics.measurements.units import read_length
from tests.measurements.drops import drop, table

TIMES, HEIGHTS = drop()
PLAIN = table(["Time (s),Height (m)"])
VERNIER = ["Vernier Format 2", "drop.cmbl 1/2/2025 9:00:00 .", "{}", "Time\tPosition", "t\tx"]


def commas(content):
    return content.replace(".", ",")


def vernier(run, **options):
    header = [line.format(run) for line in VERNIER] + ["s\tcm", ""]
    return table(header, "{t:.4f}\t{cm:.2f}", "\r\n", **options)


def fit(content, **options):
    return fit_table(read_table(content), FitOptions(**options))


def with_line(content, number, line):
    lines = content.split("\n")
    return "\n".join([*lines[: number - 1], line, *lines[number - 1 :]])


SLOW_CLOCK = table(["Time (ms);Height (mm)"], "{ms:,.1f};{cm:.2f}e1")
LAYOUTS = {
    "no header": table([]),
    "no header, row numbers": table([], "{n},{t:.4f},{y:.4f}"),
    "pandas index": table([",t,y"], "{n},{t:.4f},{y:.4f}"),
    "height first": table(["h,t"], "{y:.4f},{t:.4f}"),
    "tracker": table([",mass A,,", "t,x,y,v_{y},"], "{t:E},{t:E},{y:E},{y:E},"),
    "tracker, decimal commas": commas(table(["mass A", "t\tx\ty"], "{t:E}\t2E-2\t{y:E}")),
    "tracker, commas for both": commas(table(["t,y"], "{t:E},{y:E}")),
    "unicode minus": table(["t\ty"], "{t:E}\t{y:E}").replace("-", "−"),
    "logger pro text": vernier("Latest"),
    "logger pro video": table(
        ['"Video: Time (s)","Video: X (m)","Video: Y (m)","Video: Y Velocity (m/s)"'],
        "{t:.4f},{t:.4f},{y:.4f},{y:.4f}",
    ),
    "phyphox": commas(table(['"Time (s)";"Distance (cm)"'], "{t:.9E};{cm:.9E}")),
    "capstone": table(["Time (s) Run #1,Position (m) Run #1"]),
    "titles and a footer": table(["Drop 3", "2025", "Mass,0.058", "", "t,y"]) + "Mean,0.4\nEnd\n",
    "separator hint": table(["sep=;", "t;y"], "{t:.4f};{y:.4f}"),
    "quoted decimal commas": commas(table(["t,y"], '"{t:.4f}","{y:.4f}"')),
    "wrapped headings": table(['"Time', '(ms)","Height', '(cm)"'], "{ms:.1f},{cm:.2f}"),
    "open quote in a title": table(['A 2" ball', "t,y"]),
    "a title that opens a quote": table(['"Drop 3', "t,y"]),
    "a row of units": table(["Zeit;Höhe", "[ms];[cm]"], "{ms:.1f};{cm:.2f}"),
    "units after a slash": table(["t/ms,h / cm"], "{ms:.1f},{cm:.2f}"),
    "units in words": table(["Zeit in Millisekunden;height_cm"], "{ms:.1f};{cm:.2f}"),
    "full-width brackets": table(["时间（ms）,高度（cm）"], "{ms:.1f},{cm:.2f}"),
    "units in cells": table(["a,b"], "{ms:.1f} ms,{cm:.2f}cm"),
    "aligned with spaces": table(["# t (ms)   y (cm)"], "{ms:9.1f} {cm:9.2f}"),
    "spaces and decimal commas": commas(table(["t y"], "{t:.4f} {y:.4f}")),
    "names of several words, in spaces": table(["Time (s) Ball height (cm)"], "{t:.4f} {cm:.2f}"),
    "a heading in spaces over tabs": table(["mass_A", "t  x  y"], "{t:.4f}\t{cm:.2f}\t{y:.4f}"),
    "an unnamed first column": table(["t y"], "{n} {t:.4f} {y:.4f}"),
    "single spaces and an empty cell": re.sub(
        r" 7(?= 0\.1)", " ", table(["t x y"], "{t:.4f} 7 {y:.4f}")
    ),
    "aligned, with an empty cell": re.sub(
        r"7\.00(?= +0\.1)", "    ", table(["t x y"], "{t:9.4f}  7.00 {y:9.4f}")
    ),
    "markdown": table(["| t | y |", "|---|---|"], "| {t:.4f} | {y:.4f} |"),
    "a column of words": table(["run\tt\ty\tnote"], "trial 1\t{t:.4f}\t{y:.4f}\t"),
    "thousands, commas": SLOW_CLOCK,
    "thousands, points": SLOW_CLOCK.translate(str.maketrans(",.", ".,")),
    "thousands, spaces": commas(SLOW_CLOCK.replace(",", "\u202f")),
    "stopwatch": table(["Time,y"], "00:{t:07.4f},{y:.4f}"),
    "time stamps": table(["timestamp,y"], "2025-03-04T10:15:{t:07.4f}Z,{y:.4f}"),
    "german stamps": commas(table(["Zeit;y"], "@ 10:15:{t:07.4f};{y:.4f}")).replace(
        "@", "05.03.2026"
    ),
    "us stamps": table(["Time,y"], "3/5/2026 1:15:{t:07.4f} PM,{y:.4f}"),
    "stamps with names": table(["Time,y"], '"Thu, Mar 5, 2026 10:15:{t:07.4f}",{y:.4f}'),
    "stamps with a zone": table(["Time,y"], "5 Mar 2026 10:15:{t:07.4f} +0100,{y:.4f}"),
    "thousands, commas for both": table(["t (ms),y"], "{ms:,.1f},{y:.4f}"),
    "a rate above the rows": table(["Frame rate: 60 Hz", "Frame,y (m)"], "{n},{y:.4f}"),
    "qualisys": table(
        ["NO_OF_MARKERS\t1", "FREQUENCY\t60", "MARKER_NAMES\tball", "TRAJECTORY_TYPES\tMeasured"],
        "{t:.3f}\t7.000\t{cm:.2f}e1",
    ),
    "vicon": table(
        ["Trajectories", "60", ",,ball,,", "Frame,Sub Frame,X,Y,Z", ",,mm,mm,mm"],
        "{n},0,{t:.3f},7.0,{cm:.2f}e1",
    ),
    "old line ends": PLAIN.replace("\n", "\r"),
    "a remark among the rows": with_line(PLAIN, 50, "lost sight of it here"),
    "a remark in two cells": with_line(PLAIN, 50, "lost it, sorry"),
    "headings on each page": with_line(PLAIN, 50, "Time (s),Height (m)"),
    "a row written twice": with_line(PLAIN, 50, PLAIN.split("\n")[48]),
    "newest first": "\n".join(["t,y", *PLAIN.split("\n")[:0:-1]]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_same_samples(layout):
    columns = read_table(LAYOUTS[layout])
    found, by_name = fit_table(columns, FitOptions()), {column.name: column for column in columns}
    read = position_samples(by_name[found.time_column], by_name[found.height_column], FitOptions())
    assert found.times - found.times[0] == pytest.approx(TIMES, abs=6e-5)
    assert read.positions == pytest.approx(HEIGHTS, abs=6e-5)
    assert found.gravity == pytest.approx(9.81, rel=0.01)


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding):
    columns = read_table(table(["Zeit (µs)\tHöhe (cm)"], "{t}\t{y}").encode(encoding))
    assert [column.heading for column in columns] == ["Zeit (µs)", "Höhe (cm)"]
    assert columns[1].values.tolist() == HEIGHTS.tolist()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("mark", ".,")
def test_a_file_full_of_unicode_minus_signs(encoding, mark):
    content = table(["mass A", "t\tx\ty"], "{t:E}\t2.0E-2\t{y:E}").replace("-0", "−")
    columns = read_table(content.replace("-", "−").replace(".", mark).encode(encoding))
    assert columns[2].values == pytest.approx(HEIGHTS, rel=1e-6)


@pytest.mark.parametrize("cell", ["", "NaN", "n/a", "#DIV/0!", "-", "inf", "1e999"])
def test_a_blank_cell_drops_its_row_and_is_counted(cell):
    found = fit(with_line(PLAIN, 30, f"0.4600,{cell}"))
    assert len(found.times) == len(TIMES)
    assert found.notes == ("Rows left out for a missing value: 1.",)


def test_a_mistyped_cell_is_named_and_many_are_refused():
    assert (
        "not numbers: 1, such as '1.2o' on line 30"
        in fit(with_line(PLAIN, 30, "0.46,1.2o")).notes[0]
    )
    with pytest.raises(
        InputError, match=r"Cells of 'Height' that are not numbers: \d+, such as '~1"
    ):
        fit(PLAIN.replace(",1.", ",~1."))


def test_a_mark_that_could_be_either_is_judged_from_its_column_and_reported():
    grouped = fit(table(["t (ms);y"], "{ms:,.0f};{y:.4f}"))
    assert grouped.times[-1] == pytest.approx(TIMES[-1], abs=1e-3)
    assert "1,000 is taken to group thousands" in grouped.notes[0]
    assert read_table("a;b\n1,100;1,250\n1,200;1,500\n1,300;1,750")[1].values[0] == 1.25


@pytest.mark.parametrize(
    "stamps",
    [
        ["31.12.2026 23:59:59,5", "01.01.2027 00:00:00,0", "01.01.2027 00:00:00,5"],
        ["12/31/26 11:59:59.5 PM", "1/1/27 12:00:00 AM", "1/1/27 12:00:00.5 AM"],
        ["2026/03/05 12:59:59.5 p.m.", "2026/03/05 1:00:00 p.m.", "2026/03/05 1:00:00.5 p.m."],
    ],
)
def test_time_stamps_run_on_past_noon_and_midnight(stamps):
    assert np.diff(read_table("\n".join(f"{s};1" for s in stamps))[0].values).tolist() == [0.5, 0.5]


def test_whole_numbers_beside_a_note_or_a_spare_column_are_not_joined_into_thousands():
    for content in "t,y\n5,300\n20,400,up\n35,500", "t,y\n5,300,.5\n20,400,.5\n1035,500,.5":
        assert read_table(content)[1].values.tolist() == [300, 400, 500]


def test_a_minus_may_follow_its_number():
    assert read_table("a;b\n1;0,5\n2;0,25-\n3;1,5-")[1].values.tolist() == [0.5, -0.25, -1.5]


@pytest.mark.parametrize(
    ("kind", "headings"),
    {
        Quantity.TIME: [
            "Waktu (detik)",
            "Fallzeit",
            "Idő",
            "시간",
            "经过时间",
            "Χρόνος",
            "t in min",
        ],
        Quantity.VERTICAL: [
            "Tinggi Bola",
            "Wysokość",
            "높이",
            "Height of a ball",
            "y_min",
            "Fallhöhe",
        ],
        Quantity.OTHER: ["Loudness", "Level (dB)", "Lautstärke", "Prędkość", "v y", "垂直速度"],
    }.items(),
)
def test_headings_name_their_quantity_in_many_languages(kind, headings):
    assert {heading: meaning(heading) for heading in headings} == dict.fromkeys(headings, kind)


def side_by_side(second):
    rows = (
        f"{t:.4f},0.1,{a:.4f},0.2,{b:.4f}" for t, a, b in zip(TIMES, HEIGHTS, second, strict=True)
    )
    return "\n".join(["#multi:", ",mass A,,mass B,", "t,x,y,x,y", *rows])


def test_two_drops_side_by_side_need_a_choice():
    content = side_by_side(drop(restitution=0.6)[1])
    with pytest.raises(InputError, match="'mass A: y', 'mass B: y' each hold a drop"):
        fit(content)
    for choice in ("mass B: y", "MASS B: Y", 5, "5"):
        assert fit(content, height_column=choice).restitution == pytest.approx(0.6, abs=0.005)
    with pytest.raises(InputError, match=r"must be one of 't', 'mass A: x'.* from 1 to 5, not 'y'"):
        fit(content, height_column="y")


def test_the_only_drop_among_several_tracks_is_taken():
    found = fit(side_by_side(np.sin(5 * TIMES)))
    assert found.height_column == "mass A: y"
    assert "only this one holds a drop" in found.notes[0]


def test_each_run_has_its_own_clock():
    fast = table([], rate=120, restitution=0.6).split()
    slow = PLAIN.split("\n")[1:-1] + [","] * (len(fast) - len(TIMES))
    header = "Run 1: Time (s),Run 1: Position (m),Run 2: Time (s),Run 2: Position (m)"
    beside = "\n".join([header, *map(",".join, zip(slow, fast, strict=True))])
    below = vernier("Run 1") + "\r\n" + vernier("Run 2", rate=120, restitution=0.6)
    for content in beside, below:
        found = fit(content, height_column="Run 2: Position")
        assert (found.time_column, len(found.times)) == ("Run 2: Time", len(fast))
        assert found.restitution == pytest.approx(0.6, abs=0.005)


def test_frame_numbers_need_a_rate_for_gravity_alone():
    content = table(["frame,y"], "{n},{y:.4f}")
    found = fit(content)
    assert (found.gravity, found.time_unit, found.bounces[0].time) == (None, "frames", None)
    assert found.restitution == pytest.approx(0.78, abs=0.002)
    assert fit(content, time_unit="60fps").gravity == pytest.approx(9.81, rel=0.01)


def drifting(header, row):
    """With an x that rises all the way, and more slowly after the first bounce."""
    x = np.cumsum(np.where(TIMES < 0.74, 3.0, 1.7))
    rows = [row.format(n=n + 1, frame=n + 11, x=x[n], y=-500 * y) for n, y in enumerate(HEIGHTS)]
    return "\n".join([*header, *rows[:50], *rows[50 + 3 * ("frame" in row) :]]) + "\n"


FOOTER = "\nTrack\tLength\tDistance\n1\t10\t9\n2\t76\t22\n3\t827\t598\n"
CLOCKS = {
    "imagej": (drifting([" ,XM,YM,Slice"], "{n},{x:.1f},{y:.1f},{frame}"), "Slice"),
    "dashes for units": (drifting(["X,Y,Slice", "-,-,-"], "{x:.1f},{y:.1f},{frame}"), "Slice"),
    "unnamed index": (drifting(["X Y Slice"], "{n} {x:.1f} {y:.1f} {frame}"), "Slice"),
    "a footer": (drifting(["Frame\tX1\tY1"], "{frame}\t{x:.1f}\t{y:.1f}") + FOOTER, "Frame"),
    "strange names": (
        drifting(["Frame,a1,b1"], "{frame},{x:.1f},{y:.1f}").replace("a1", "q"),
        "Frame",
    ),
    "no time": (drifting([], "{x:.1f};{y:.1f};"), "row number"),
    "heights alone": (commas(table(["Height (m)"], "{y:.4f}")), "row number"),
}


@pytest.mark.parametrize("kind", CLOCKS)
def test_a_rising_x_is_not_taken_for_the_clock(kind):
    content, clock = CLOCKS[kind]
    found = fit(content)
    assert (found.time_column, found.gravity) == (clock, None)
    assert found.restitution == pytest.approx(0.78, abs=0.002)


@pytest.mark.parametrize("unit", ["px", "furlongs"])
def test_a_unit_of_no_known_size_needs_a_scale(unit):
    content = table([f"t (s),y ({unit})"])
    assert fit(content).gravity is None
    scaled = fit(table([f"t (s),y ({unit})"], "{t:.4f},{cm:.2f}"), scale="0,01")
    assert scaled.gravity == pytest.approx(9.81, rel=0.005)
    assert scaled.reading_at(TIMES) == pytest.approx(100 * HEIGHTS, abs=0.8)


@pytest.mark.parametrize(
    "typed", ["4 cm", "40mm", "0,04", "4e-2 m", "4 Zentimeter", "4 cm/px", 0.04]
)
def test_a_length_may_be_typed_with_its_unit(typed):
    assert read_length(typed) == pytest.approx(0.04)


@pytest.mark.parametrize("typed", ["4 s", "4 furlongs", "-4 cm", "cm", "0"])
def test_what_is_no_length_is_refused(typed):
    with pytest.raises(InputError, match="above zero"):
        read_length(typed)


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def test_a_workbook_gives_the_table_among_its_sheets():
    from openpyxl import Workbook

    workbook, buffer = Workbook(), io.BytesIO()
    workbook.active.append(["Notes on the drop"])
    sheet = workbook.create_sheet("Run 1")
    for row in ["Drop 3"], [], [None, "Time (s)", "Height (cm)"]:
        sheet.append(row)
    for time, height in zip(TIMES, HEIGHTS, strict=True):
        sheet.append([None, round(time, 3), 100 * height])
    workbook.save(buffer)
    assert fit(buffer.getvalue()).gravity == pytest.approx(9.81, rel=0.005)
    for damaged in buffer.getvalue()[:-200], zipped({"xl/workbook.xml": "<a"}):
        with pytest.raises(InputError, match="damaged"):
            read_table(damaged)


def workbook_with(rows, replacements=()):
    from openpyxl import Workbook

    workbook, buffer = Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    workbook.save(buffer)
    with zipfile.ZipFile(buffer) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    for old, new in replacements:
        assert any(old in part for part in parts.values())
        parts = {name: part.replace(old, new) for name, part in parts.items()}
    return zipped(parts)


STRICT = [
    (f"schemas.openxmlformats.org/{part}/2006/{name}", f"purl.oclc.org/ooxml/{part}/{name}")
    for part, name in [("spreadsheetml", "main"), ("officeDocument", "relationships")]
]


def test_a_strict_workbook_with_a_nan_and_spare_formulas_is_read():
    rows = [["t", "y", "v"], *([n, 70 + n, "=B2/A2"] for n in range(4))]
    _, y = read_table(workbook_with(rows, [*STRICT, ("<v>72</v>", "<v>NaN</v>")]))
    assert y.values == pytest.approx([70, 71, np.nan, 73], nan_ok=True)


@pytest.mark.parametrize("headings", [["t", "x", "y"], ["q", None, "r"]])
def test_formulas_without_their_values_are_named_as_the_cause(headings):
    rows = [headings, *([n, headings[1] and 2 * n, "=A2^2"] for n in range(5))]
    with pytest.raises(InputError, match="formulas without their values"):
        read_table(workbook_with(rows))


IMPACTS = [1.0, 1.8, 2.44, 2.952, 3.3616]
# The headings are those of the export in phyphox's inelastic_collision.phyphox.
PHYPHOX = [
    ["Bounce 0 (s)", "Height 0 (m)"]
    + [name for n in range(1, 6) for name in (f"Bounce {n} (s)", f"Height {n} (m)", f"Energy {n}")],
    [f"{value:.9E}" for value in (1, 1.2, *(v for t in (*IMPACTS[1:], 0) for v in (t, 0.5, 0.6)))],
]
LISTS = {
    "a column": "\n".join(["Time (s)", *map(str, IMPACTS)]),
    "decimal commas": commas("\n".join(["t (s)", *map(str, IMPACTS)])),
    "beside words": "\n".join(["Time (s),Note", *(f"{t},loud" for t in IMPACTS)]),
    "one line": ", ".join(map(str, IMPACTS)),
    "numbered": "\n".join(
        ["Bounce;Time (ms)", *(f"{n};{1000 * t}" for n, t in enumerate(IMPACTS))]
    ),
    "phyphox": zipped({"Energy.csv": "\n".join(map(",".join, PHYPHOX))}),
}


@pytest.mark.parametrize("kind", LISTS)
def test_lists_of_impacts(kind):
    bounces = fit(LISTS[kind]).bounces
    assert [b.restitution for b in bounces] == pytest.approx([0.8] * 3)
    assert [b.time for b in bounces] == pytest.approx(IMPACTS[1:-1])


REFUSALS = {
    "is empty": b" \n",
    "workbook or an archive": b"PK\x03\x04" + bytes(100),
    "binary file": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)),
    "a document": b'<?xml version="1.0"?>\n<a>1,2</a>',
    "No rows with two numbers": "t,y\n",
    "both to separate cells and to mark decimals": commas(table(["t,y"], "{t:g},{y:g}")),
    "decimals or thousands": "t,y\n983,512\n1,000,523\n1,017,534\n1,033,545.5",
    "The column 'Time' holds no numbers": table(["Time,y"], "10h15m{t:.3f},{y:.4f}"),
    "The column 'y' holds no numbers": table(["t,x,y"], "{t:.4f},{y:.4f},"),
    "accelerations or sound": table(["Zeit (s),Lautstärke"]),
    "transpose": "\n".join(",".join(map(str, row)) for row in (TIMES, HEIGHTS)),
    "several runs": PLAIN + table([], seed=2),
    "not to velocities": table(["Time (s),Acceleration z (m/s^2)"]),
    "says cm, but its cells say m": table(["t,y (cm)"], "{t:.4f},{y:.4f} m"),
    "has 4 names over 3 columns": table(["t x y vy"], "{t:.4f} {t:.4f} {y:.4f}"),
    "limit of 200,000 rows": "1,2\n" * 300_000,
    "limit of 32 MB": bytes(grid.MAX_BYTES + 1),
}


@pytest.mark.parametrize("reason", REFUSALS)
def test_refusals_name_the_cause(reason):
    with pytest.raises(InputError, match=re.escape(reason)):
        fit(REFUSALS[reason])


@pytest.mark.parametrize("size", [300, 3001])
def test_what_is_not_text_is_refused(size):
    with pytest.raises(InputError, match="binary file"):
        read_table(random.Random(1).randbytes(size))


def test_a_table_at_the_row_limit_is_read_and_one_more_row_is_not():
    content = "t,y\n" + "0.5,2\n" * grid.MAX_ROWS
    assert len(read_table(content)[0].values) == grid.MAX_ROWS
    with pytest.raises(InputError, match="limit of 200,000 rows"):
        read_table(content + "1,1")


PIECES = [
    *'0123456789,,..;;\t\t\n\n\n\r "-+eE:()#−٣²\0',
    "1e308",
    "nan",
    "t",
    "y (cm)",
    "ms",
    "1,000",
]


def mangled(seed):
    rng = random.Random(seed)
    if seed % 3 == 0:
        return "".join(rng.choices(PIECES, k=rng.randrange(400)))
    content = rng.choice(list(LAYOUTS.values()))[: rng.choice([60, 300, 2500])]
    for _ in range(rng.randrange(1, 12)):
        at = rng.randrange(len(content) + 1)
        content = content[:at] + rng.choice(PIECES) + content[at + rng.choice([0, 1, 9]) :]
    return content.encode(rng.choice(["utf-8", "utf-16"]))[rng.randrange(2) :]


@pytest.mark.filterwarnings("error")
def test_random_text_gives_a_fit_or_a_sentence():
    fits, messages = [], []
    for seed in range(150):
        try:
            fits.append(fit(mangled(seed)))
        except InputError as refusal:
            messages.append(str(refusal))
    assert all(np.isfinite([f.restitution, f.restitution_error]).all() for f in fits)
    assert fits
    # The lab's own refusals are sentences; those of Python and numpy are not.
    assert [message for message in messages if not message.endswith(".")] == []
