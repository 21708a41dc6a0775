import pytest
from mkdocs.commands.build import build as build_site
from mkdocs.config import load_config
from mkdocs.exceptions import Abort

import physics
from physics.hosts import mkdocs as plugin
from physics.setups.seal import unseal_values
from tests.desktop.sites import Tags, export_stand_in

PAGE = """\
---
title: One
---
# One

```html
<contact-lab scene="only an example"></contact-lab>
```

<figure id="bowl">
  <contact-lab scene="coaster" track="x*x/4 + 0*x"
               x="-2" paused title="A bowl" style="margin:1em"></contact-lab>
  <figcaption>A bowl.</figcaption>
</figure>

!!! note
    <contact-lab id="row" scene="cradle" preset="two" />

Go [lower](#bowl?x=-1&paused=0), or <button data-lab="row" data-set="lifted=3">lift three</button>.
"""


@pytest.fixture
def build(tmp_path, monkeypatch):
    monkeypatch.setattr(plugin, "export_split", export_stand_in)
    (tmp_path / "docs/ch").mkdir(parents=True)
    (tmp_path / "docs/index.md").write_text("# Book")
    (tmp_path / "mkdocs.yml").write_text(
        "site_name: Book\nmarkdown_extensions: [admonition]\nvalidation: {anchors: warn}"
    )

    def build(page, **settings):
        (tmp_path / "docs/ch/one.md").write_text(page)
        config = load_config(str(tmp_path / "mkdocs.yml"), strict=True, **settings)
        config.plugins["contact-lab"] = plugin.ContactLabPlugin()
        build_site(config)
        return tmp_path / "site"

    return build


@pytest.mark.parametrize(("folders", "name"), [(True, "ch/one/index.html"), (False, "ch/one.html")])
def test_figures_find_their_files_at_any_depth(build, folders, name):
    site = build(PAGE, use_directory_urls=folders)
    page = site / name
    tags = Tags(page)
    (script,) = (each for each in tags["script"] if "contact-lab" in each.get("src", ""))
    assert (page.parent / script["src"]).is_file()
    assert [(page.parent / each["src"]).read_text("utf-8") for each in tags["img"]] == [
        physics.picture("coaster", track="x*x/4 + 0*x", x=-2),
        physics.picture("cradle", lifted=2),
    ]
    bowl, row = tags["contact-lab"]
    assert (bowl["paused"], bowl["title"], row["id"]) == ("1", "A bowl", "row")
    assert bowl["style"] == "display:block;min-height:560px;margin-bottom:1em;margin:1em"
    assert page.read_text("utf-8").count("</contact-lab>") == 2
    assert {"href": "#bowl", "data-lab": "bowl", "data-set": "x=-1&paused=0"} in tags["a"]
    assert "contact-lab" not in (site / "index.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('x="-2"', 'mass="0"', "ch/one.md:11: contact-lab: mass must be"),
        ('preset="two"', 'controls="lift"', "ch/one.md:17: contact-lab: controls must be"),
        ("x=-1", "gravity=-1", "ch/one.md:19: contact-lab: gravity must be"),
        ('x="-2"', 'x="-2" until="rest"', "ch/one.md:11: contact-lab: until must be a time"),
        ("x=-1", "reset=1&ghost_mas=2", "ch/one.md:19: contact-lab: 'ghost_mas' is not a"),
        ("lifted=3", "lifted=9", "ch/one.md:19: contact-lab: lifted must be"),
        ("#bowl", "#owl", "ch/one.md:19: contact-lab: no figure on this page has the id 'owl'"),
    ],
)
def test_a_mistake_stops_the_build_with_its_file_and_line(build, caplog, old, new, message):
    with pytest.raises(Abort):
        build(PAGE.replace(old, new))
    assert message in caplog.text


@pytest.mark.usefixtures("pseudo_german")
def test_a_poster_is_in_its_figure_s_language_or_else_the_site_s(build):
    figures = [f"<contact-lab {own}></contact-lab>" for own in ("", 'lang="en"', 'lang="it"')]
    page = (
        build("\n\n".join(figures), theme={"name": "mkdocs", "locale": "de"}) / "ch/one/index.html"
    )
    images = Tags(page)["img"]
    assert [(page.parent / each["src"]).read_text("utf-8") for each in images] == [
        physics.picture("ball", lang=lang) for lang in ("de", "en", "de")
    ]
    assert [each["alt"].startswith("⟦") for each in images] == [True, False, True]


def test_a_lesson_keeps_its_lines_and_its_locks(build):
    lesson = 'question="Why *NOT*?\nSay so." hide="gravity"'
    site = build(PAGE.replace('title="A bowl"', lesson))
    bowl, _ = Tags(site / "ch/one/index.html")["contact-lab"]
    bowl = unseal_values(bowl["sealed"])
    assert (bowl["question"], bowl["hide"]) == ("Why *NOT*?\nSay so.", "gravity")
