import re
from pathlib import Path

from docs import make_parameters

ROOT = Path(__file__).parents[2]


def test_the_parameter_page_matches_the_declarations():
    written = make_parameters.PAGE.read_text("utf-8")
    assert written == make_parameters.markdown(), "run: python3 -m docs.make_parameters"


def test_every_link_leads_to_a_file_and_the_readme_lists_every_page():
    pages = sorted((ROOT / "docs").glob("*.md"))
    for page in [ROOT / "README.md", *pages]:
        for target in re.findall(r"\]\((?!https?:)([^)#\s]+)[^)]*\)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
    readme = (ROOT / "README.md").read_text("utf-8")
    assert [page.name for page in pages if f"docs/{page.name}" not in readme] == []
