"""Whose work a tab shows, and what outlasts the tab."""

import json

from physics.book.trials import CELL
from tests.book.browser import Browser, Tab


def others(tab):
    return tab.listed("others")


def conclusion(tab):
    return tab.channels["notes"]["conclusion"]


def lesson_done_by(browser, name):
    tab = Tab(browser, lesson="planet")
    tab.record_trial(y=1)
    tab.send("book.conclude", text=f"Weaker, says {name}.")
    assert tab.send("book.name", name=name)
    tab.close()


def test_a_second_student_gets_an_empty_book_and_both_are_kept():
    browser = Browser()
    lesson_done_by(browser, "One")
    tab = Tab(browser, lesson="planet")
    assert (tab.book["owner"], tab.trials(), conclusion(tab)) == ("", [], "")
    assert others(tab) == [("One", "1 trial, 1 conclusion")]
    lesson_done_by(browser, "Two")
    tab.hear()
    assert {name for name, _ in others(tab)} == {"One", "Two"}
    [first] = (book for book, owner, _ in tab.book["others"] if owner == "One")
    tab.send("book.open", id=first)
    assert (len(tab.trials()), conclusion(tab)) == (1, "Weaker, says One.")
    assert tab.state()["params"]["y"] == 1


def test_someone_who_only_plays_stores_nothing_yet_keeps_a_ghost_over_a_reload():
    browser = Browser()
    tab = Tab(browser, gravity=3)
    tab.send("ghost", keep=True)
    tab.send("set", name="gravity", value=4)
    label = tab.channels["ghost"]
    tab.send("scene", scene="cradle")
    assert tab.channels["ghost"] is None
    tab.send("scene", scene="ball")
    assert tab.channels["ghost"] == label == "gravity 3 m/s²"
    tab.reload()
    assert (tab.channels["ghost"], browser.entries) == (label, {})


def test_check_results_outlast_a_visit_to_another_scene_and_a_reload():
    tab = Tab(Browser())
    tab.send("check", index=0)
    tab.settle()
    for scene in "coaster", "ball":
        tab.send("scene", scene=scene)
    assert tab.channels["checks"][0]["status"] == "pass"
    tab.reload()
    tab.settle()
    assert [each["status"] for each in tab.session.checking.results[:2]] == ["pass", "idle"]


def test_a_stored_ghost_never_tells_a_hidden_value():
    tab = Tab(Browser(), lesson="planet")
    tab.send("ghost", keep=True)
    tab.send("open_link", scene="cradle", values={})
    tab.send("open_link", scene="ball", values={})
    assert tab.channels["ghost"] is None


def test_the_link_s_student_opens_or_starts_a_book_however_it_is_typed():
    browser = Browser()
    lesson_done_by(browser, "Émile B")
    tab = Tab(browser, student=" e\u0301MILE  b")
    assert (tab.book["owner"], len(tab.trials())) == ("Émile B", 1)  # where it was left
    assert Tab(browser, "cradle", student="Émile B").state()["scene"] == "cradle"
    tab.send("book.student", name="Two")
    assert (tab.book["owner"], tab.trials(), conclusion(tab)) == ("Two", [], "")
    assert tab.channels["settings"]["lessonTitle"] == "An unknown planet"


def test_a_new_book_cannot_undo_into_the_last_owner_s_set_ups():
    tab = Tab(Browser(), "coaster", student="One")
    tab.send("set", name="track", value="x^4")
    tab.send("book.new")
    settings = tab.channels["settings"]
    assert (settings["canUndo"], settings["own"]) == (False, {})
    assert settings["values"]["track"] != "x^4"


def test_a_name_that_is_taken_shows_nothing_until_its_owner_says_so():
    browser = Browser()
    lesson_done_by(browser, "One")
    tab = Tab(browser, lesson="planet")
    tab.record_trial(y=2)
    tab.store()
    assert not tab.send("book.name", name="one")
    assert (tab.book["owner"], len(tab.trials())) == ("", 1)
    tab.send("book.join", name="one")
    tab.reload()
    assert (tab.book["owner"], len(tab.trials()), others(tab)) == ("One", 2, [])


def test_removing_a_book_leaves_no_trace_of_it_and_spares_the_others():
    browser = Browser()
    for name in "Leaving", "Staying":
        lesson_done_by(browser, name)
    tab = Tab(browser, student="Leaving")
    tab.send("book.remove")
    tab.store()
    assert "Leaving" not in json.dumps([browser.entries, tab.record])
    assert others(Tab(browser)) == [("Staying", "1 trial, 1 conclusion")]


def test_conclusions_written_at_once_in_two_tabs_both_survive():
    browser = Browser()
    one = Tab(browser, student="One")
    one.store()
    two = Tab(browser, student="One")
    one.send("book.conclude", text="First.")
    two.send("book.conclude", text="Second.")
    for tab in one, two, one:
        tab.store()
        tab.hear()
    assert conclusion(one) == conclusion(two)
    assert sorted(conclusion(one).split("\n\n")) == ["First.", "Second."]
    two.send("book.conclude", text="Both.")
    two.store()
    one.hear()
    assert conclusion(one) == "Both."


def test_the_warning_of_a_full_storage_stays_until_all_is_stored():
    browser = Browser()
    browser.room = 0
    tab = Tab(browser)
    tab.record_trial(y=1)
    tab.store()
    assert (tab.book["isAtRisk"], "refused: 1 trial." in tab.book["safety"]) == (True, True)
    tab.reload()
    tab.record_trial(y=2)
    tab.store()
    assert "refused: 2 trials." in tab.book["safety"]
    browser.room = 100_000
    tab.record_trial(y=2.5)
    tab.close()
    assert not tab.book["isAtRisk"]
    assert others(Tab(browser)) == [("", "3 trials")]


def test_a_typed_cell_that_finds_no_room_is_warned_of():
    browser = Browser()
    tab = Tab(browser, student="One")
    tab.record_trial(y=1)
    tab.store()
    browser.room = 0
    tab.session.book.put(CELL, tab.session.subject, "trial column", 1.5)
    tab.store()
    assert (tab.book["isAtRisk"], "your latest changes" in tab.book["safety"]) == (True, True)


def test_an_edit_that_is_refused_leaves_the_stored_version():
    browser = Browser()
    tab = Tab(browser, student="One")
    tab.send("book.conclude", text="Short.")
    tab.store()
    browser.room = 0
    tab.send("book.conclude", text="Much longer.")
    tab.close()
    assert conclusion(Tab(browser, student="One")) == "Short."


def test_a_damaged_entry_is_left_alone_and_a_newer_book_is_not_opened():
    browser = Browser()
    lesson_done_by(browser, "One")
    [key] = (key for key in browser.entries if ":trial:" in key)
    whole = browser.entries[key]
    browser.entries[key] = whole[:-9]
    tab = Tab(browser, student="One")
    tab.close()
    assert tab.book["damage"] == "1 stored item is damaged, and is left out."
    assert conclusion(tab) == "Weaker, says One."
    assert browser.entries[key] == whole[:-9]
    browser.entries[key] = whole.replace('"version":', '"version":9')
    tab = Tab(browser)
    assert "from a newer Contact Lab" in tab.attempt("book.student", name="One")["error"]
    assert tab.book["owner"] == ""


def test_set_ups_are_kept_under_names_and_none_is_replaced_unasked():
    tab = Tab(Browser(), gravity=3)

    def kept():
        return [(name, is_present) for name, _, is_present in tab.channels["keptSetups"]]

    assert tab.send("kept.keep", name=" Low ")
    tab.send("set", name="gravity", value=4)
    assert not tab.send("kept.keep", name="Low")
    assert tab.send("kept.keep", name="Low", replace=True)
    assert kept() == [("Low", True)]
    tab.send("undo")
    tab.reload()
    assert kept() == [("Low", False)]
    tab.send("kept.open", name="Low")
    assert tab.state()["params"]["gravity"] == 3
    tab.send("kept.delete", name="Low")
    assert kept() == []
    tab.send("undo")
    assert kept() == [("Low", True)]


def test_two_tabs_on_one_book_come_to_rest():
    browser = Browser()
    tabs = [Tab(browser, student="One", gravity=gravity) for gravity in (3, 4)]
    for tab in tabs * 3:
        tab.hear()
        tab.store()
    assert [tab.news for tab in tabs] == [{}, {}]


def test_a_book_whose_name_found_no_room_is_still_its_owner_s():
    browser = Browser()
    tab = Tab(browser, student="One")
    tab.record_trial(y=1)
    tab.close()
    browser.entries = {key: text for key, text in browser.entries.items() if ":owner:" not in key}
    assert len(Tab(browser, student="One").trials()) == 1


def test_work_after_a_removal_in_another_tab_is_nobody_s():
    browser = Browser()
    one = Tab(browser, student="One")
    one.store()
    two = Tab(browser, student="One")
    one.send("book.remove")
    one.store()
    two.hear()
    two.record_trial(y=1)
    two.close()
    assert Tab(browser, student="One").trials() == []
