"""What the release before the lab book stored. The sample was made by it, and never changes."""

import json
from pathlib import Path

import pytest

from physics.book.notes import CHOSEN_SCRIPT, SCRIPT
from physics.book.trials import TABLE_CHOICES
from tests.book.browser import Browser, Tab

SAMPLE = json.loads(
    (Path(__file__).parents[1] / "samples" / "storage-before-the-book.json").read_text("utf-8")
)
OWNER = "First Student"
WHOLE = "12 trials, 1 conclusion, 1 set-up, 2 scripts"


@pytest.mark.parametrize(
    ("scene", "link"),
    [
        ("ball", {"lesson": "planet"}),
        ("ball", {"question": "Does «mass» matter?", "lock": "y", "y": "1.4"}),
        ("coaster", {"lesson": "loop"}),
        ("cradle", {}),
    ],
)
def test_each_table_is_found_by_its_link_and_holds_what_it_ran_with(scene, link):
    tab = Tab(Browser(SAMPLE["local"]), scene, OWNER, **link)
    assert tab.session.book.get(TABLE_CHOICES, tab.session.subject)["fit"] == "power"
    *_, stored = tab.trials()
    assert len(tab.trials()) == 3
    assert stored["values"].keys() == tab.session.setup.params.saved().keys()
    again = Tab(Browser(), scene)
    again.record_trial(**stored["values"])
    for name, value in stored["results"].items():
        assert again.trials()[0]["results"][name] == pytest.approx(value), name


def test_all_is_offered_under_the_sheet_s_name_and_nothing_is_shown_unasked():
    browser = Browser(SAMPLE["local"])
    tab = Tab(browser, lesson="planet")
    assert tab.trials() == []
    assert tab.listed("others") == [(OWNER, WHOLE)]
    tab.store()
    tab.close()
    assert [key for key in browser.entries if not key.startswith("book:")] == ["language"]

    tab = Tab(browser, student=OWNER, lesson="planet")
    book = tab.session.book
    assert tab.channels["notes"]["conclusion"] == "Weaker: about half."
    assert tab.trials()[-1]["prediction"] == "about 1 s"
    assert book.all(SCRIPT) == {"a:b.py": "raise SystemExit", "script.py": "print('mine')"}
    assert book.get(CHOSEN_SCRIPT) == "a:b.py"
    assert "An unknown planet" in [title for title, _ in tab.listed("subjects")]
    tab.send("scene", scene="coaster")
    tab.send("kept.open", name="Dip: deep")
    kept = tab.state()["params"]
    assert (kept["track"], kept["mass"]) == ([[-3, 3], [0, 0.5], [3, 2]], 2)
    tab.send("reset")
    tab.send("restore", text=SAMPLE["history"])
    assert (tab.state()["params"], tab.channels["settings"]["canUndo"]) == (kept, True)


@pytest.mark.parametrize("spare", [0, 150, 300, 600, 1200, 100_000])
def test_two_tabs_that_migrate_at_once_with_little_room_lose_and_repeat_nothing(spare):
    browser = Browser(SAMPLE["local"] | {"trials:ball::trial:1": "{damaged"})
    browser.room = sum(map(len, browser.entries.values())) + spare
    for tab in [Tab(browser), Tab(browser)]:
        tab.close()
    assert Tab(browser).listed("others") == [(OWNER, WHOLE)]
    assert browser.entries["trials:ball::trial:1"] == "{damaged"
