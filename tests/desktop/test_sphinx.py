import re
import sys
from io import StringIO
from urllib.parse import urlparse

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace

import physics
from physics.hosts import sphinx as extension
from physics.setups.seal import unseal_values
from tests.desktop.sites import Tags, export_stand_in

INDEX = """\
Book
====

.. toctree::

   part/deep/rest
   part/myst
"""
REST = """\
In reST
=======

.. _the loop:

.. contact-lab:: coaster
   :preset: loop
   :x: -2
   :t: 0.5
   :controls: inertia, readouts
   :charts: bars
   :alt: Is "1 < 2" & <b>true</b>?
   :paused:

   A *small* loop.

See :numref:`the loop`, and :contact-lab:`go lower <the loop?x=-1.5&paused=0>`.
"""
MYST = """\
# In MyST

```{contact-lab} cradle
:name: row
:material: "[steel,steel,rubber,steel,steel]"
:bare: true

A row.
```

See {numref}`row`, and {contact-lab}`lift two <row?lifted=2>`.
"""


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setattr(extension, "export_split", export_stand_in)
    (tmp_path / "source/part/deep").mkdir(parents=True)
    files = {
        "conf.py": 'extensions = ["physics.hosts.sphinx", "myst_parser"]\nnumfig = True\n'
        'version = copyright = "1"\n',
        "index.rst": INDEX,
        "part/deep/rest.rst": REST,
        "part/myst.md": MYST,
    }
    for name, text in files.items():
        (tmp_path / "source" / name).write_text(text, "utf-8")
    return tmp_path / "source"


def build(source, builder, **options):
    """All builders share one cache of doctrees, as under `make`."""
    output, warnings = source.parent / builder, StringIO()
    with docutils_namespace():
        cache = source.parent / "doctrees"
        Sphinx(source, source, output, cache, builder, None, None, warnings, **options).build()
    return output, re.sub(r"\x1b\[[\d;]*m", "", warnings.getvalue())


def change(path, old, new):
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")


def poster(page):
    return (page.parent / Tags(page)["img"][0]["src"]).read_text("utf-8")


@pytest.mark.parametrize(
    ("builder", "name"),
    [
        ("html", "part/deep/rest.html"),
        ("dirhtml", "part/deep/rest/index.html"),
        ("singlehtml", "index.html"),
    ],
)
def test_a_figure_finds_its_files_at_any_depth(source, builder, name):
    output, warnings = build(source, builder)
    page = output / name
    tags = Tags(page)
    assert warnings == ""
    (script,) = (each for each in tags["script"] if "contact-lab.js" in each.get("src", ""))
    assert (page.parent / urlparse(script["src"]).path).is_file()
    assert poster(page) == physics.picture("coaster", 0.5, preset="loop", x=-2, charts="bars")
    wanted = {"x": "-2", "track": "loop", "paused": "1", "t": "0.5"}
    assert tags["img"][0]["alt"] == 'Is "1 < 2" & <b>true</b>?'
    assert wanted.items() <= tags["contact-lab"][0].items()
    assert "min-height:910px" in tags["contact-lab"][0]["style"]
    link = next(each for each in tags["a"] if "data-lab" in each)
    assert link["data-set"] == "x=-1.5&paused=0"
    assert link["data-lab"] == tags["figure"][0]["id"]  # though its label stands above it
    assert page.read_text("utf-8").count("Fig. 1") == 2


def test_myst_has_the_same_figures_and_a_page_with_none_loads_nothing(source):
    output, _ = build(source, "html")
    page = output / "part/myst.html"
    assert Tags(page)["contact-lab"][0]["bare"] == "1"
    assert poster(page) == physics.picture("cradle", preset="soft-ball")
    assert 'data-lab="row" data-set="lifted=2"' in page.read_text("utf-8")
    assert page.read_text("utf-8").count("Fig. 2") == 2
    assert "contact-lab.js" not in (output / "index.html").read_text("utf-8")


def test_parallel_and_incremental_builds_keep_every_poster_right(source):
    for number in range(6):  # Sphinx reads only a few files in one process
        text = f":orphan:\n\n.. contact-lab:: ball\n   :x: {1 + number / 4}\n"
        (source / f"more{number}.rst").write_text(text)
    assert build(source, "html", parallel=2)[1] == ""
    change(source / "more0.rst", "1.0", "3")
    output, warnings = build(source, "html", parallel=2)
    assert warnings == ""
    assert poster(output / "more0.html") == physics.picture("ball", x=3)
    assert poster(output / "more4.html") == physics.picture("ball", x=2)


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("part/deep/rest.rst", ":x: -2", ":inertia: 7", r"rest\.rst:6: ERROR.*inertia must be"),
        ("part/deep/rest.rst", "bars", "bats", r"rest\.rst:6: ERROR.*charts must be.*'bats'"),
        ("part/deep/rest.rst", "x=-1.5", "mass=0", r"rest\.rst:17: ERROR.*mass must be"),
        ("part/deep/rest.rst", ":paused:", ":until: grip", r"rst:6: ERROR.*has no such event"),
        ("part/deep/rest.rst", ":paused:", ":ghost_mass: 0", r"rst:6: ERROR.*ghost, mass must"),
        ("part/deep/rest.rst", "bars", "phase:x:z", r"rst:6: ERROR.*phase:ACROSS:UP"),
        ("part/deep/rest.rst", "x=-1.5", "until=top", r"rst:17: ERROR.*until must be a time"),
        ("part/deep/rest.rst", "x=-1.5", "reset=1&until=0.4", r"rst:17: ERROR.*later than t"),
        ("part/myst.md", "lifted=2", "ghost_radius_6=0.01", r"md:11: ERROR.*there is no radius_6"),
        ("part/myst.md", ":bare:", ":bear:", r"myst\.md:3: ERROR.*'bear' is not a parameter"),
        ("part/myst.md", "<row?", "<rows?", r"myst\.md:11: ERROR.*no figure.*'rows'"),
    ],
)
def test_a_mistake_is_reported_with_its_file_and_line(source, name, old, new, message):
    change(source / name, old, new)
    (error,) = build(source, "html")[1].splitlines()  # none for the references to a bad figure
    assert re.search(message, error)


def test_a_figure_is_pictured_at_its_until_with_its_ghost_and_charts(source):
    change(source / "part/deep/rest.rst", ":paused:", ":until: takeoff\n   :ghost_inertia: 2/5")
    change(source / "part/deep/rest.rst", "bars", "energy_position, phase:x:y")
    cues = {"until": "takeoff", "ghost_inertia": "0.4", "charts": "energy_position,phase:x:y"}
    picture = physics.picture("coaster", preset="loop", x=-2, **cues)
    page = build(source, "html")[0] / "part/deep/rest.html"
    assert cues.items() <= Tags(page)["contact-lab"][0].items()
    assert poster(page) == picture
    assert poster(build(source, "epub")[0] / "part/deep/rest.xhtml") == picture


@pytest.mark.parametrize("builder", ["html", "singlehtml", "epub", "latex", "text"])
def test_the_role_can_stand_in_a_heading(source, builder):
    heading = "Go :contact-lab:`higher <the loop?x=-3>`"
    change(source / "part/deep/rest.rst", "In reST\n=======", f"{heading}\n{'=' * len(heading)}")
    output, warnings = build(source, builder)
    assert warnings == ""
    if builder == "html":
        assert 'data-set="x=-3">higher</a>' in (output / "part/deep/rest.html").read_text("utf-8")
        contents = (output / "index.html").read_text("utf-8")
        assert ">Go higher</a>" in contents


def test_in_a_single_page_each_figure_has_its_own_id_and_links(source):
    change(
        source / "part/myst.md",
        "```{contact-lab} cradle\n:name: row",
        "(row)=\n```{contact-lab} cradle",
    )
    tags = Tags(build(source, "singlehtml")[0] / "index.html")
    ids = [figure["id"] for figure in tags["figure"]]
    assert len(set(ids)) == 2
    assert [each["data-lab"] for each in tags["a"] if "data-lab" in each] == ids


def test_one_doctree_serves_latex_epub_and_text(source):
    output, warnings = build(source, "latex")
    assert warnings == ""
    tex = next(output.glob("*.tex")).read_text("utf-8")
    pictures = re.findall(r"\\sphinxincludegraphics\S*\{\{(\S+)\}\.pdf\}", tex)
    assert [(output / f"{name}.pdf").read_bytes()[:5] for name in pictures] == [b"%PDF-"] * 2
    assert r"\caption{A \sphinxstyleemphasis{small} loop.}" in tex
    assert "and go lower." in tex

    output, warnings = build(source, "epub")
    assert warnings == ""
    assert "<contact-lab" not in (output / "part/myst.xhtml").read_text("utf-8")
    assert poster(output / "part/myst.xhtml") == physics.picture("cradle", preset="soft-ball")

    output, warnings = build(source, "text")
    assert "cradle" in (output / "part/myst.txt").read_text("utf-8")


def test_latex_without_the_converter_says_what_to_install(source, monkeypatch):
    monkeypatch.setitem(sys.modules, "vl_convert", None)
    assert "install contact-lab[sphinx]" in build(source, "latex")[1]


@pytest.mark.usefixtures("pseudo_german")
def test_a_poster_is_in_its_figure_s_language_or_else_the_site_s(source):
    change(source / "part/deep/rest.rst", ":paused:", ":lang: en")
    change(source / "conf.py", "numfig = True", 'numfig = True\nlanguage = "de"')
    output, _ = build(source, "html")
    assert "⟦" not in poster(output / "part/deep/rest.html")
    assert "⟦" in poster(output / "part/myst.html")
    assert Tags(output / "part/myst.html")["img"][0]["alt"].startswith("⟦")


def test_a_lesson_keeps_its_lines_and_its_locks(source):
    lesson = ":question: Why <b>NOT</b>?\n      Say so.\n   :hide: gravity\n   :lock: x"
    change(source / "part/deep/rest.rst", ":paused:", lesson)
    output, warnings = build(source, "html")
    wanted = {"question": "Why <b>NOT</b>?\nSay so.", "hide": "gravity", "lock": "height,x"}
    (element,) = Tags(output / "part/deep/rest.html")["contact-lab"]
    assert wanted.items() <= unseal_values(element["sealed"]).items()
    assert "x is locked in this lesson" in warnings  # of the link in the prose
