"""Which work belongs to which lesson, and what the sheet says that it ran with."""

from physics.lab.book.sheet import SheetSetup
from tests.book.browser import Browser, Tab


def test_a_lesson_keeps_its_trials_when_its_wording_is_mended():
    tab = Tab(Browser(), question="Wy does it bounce?", lock="mass")
    tab.record_trial(y=1)
    tab.send("lesson.from_link", **tab.send("link"))
    tab.send("lesson.change", keys={"question": "Why does it bounce?"})
    assert tab.session.setup.assignment.question == "Why does it bounce?"
    assert len(tab.trials()) == 1
    link = tab.send("link")["values"]
    tab.send("open_link", scene="ball", values=link | {"question": "Why, in the link?"})
    assert len(tab.trials()) == 1
    tab.send("book.open_file", bytes=tab.send("save").encode())
    assert len(tab.trials()) == 1
    tab.send("open_link", scene="ball", values=link | {"mass": "2"})
    assert tab.trials() == []


def test_another_question_is_a_lesson_of_its_own():
    tab = Tab(Browser(), lesson="planet")
    tab.record_trial(y=1)
    tab.send("book.conclude", text="Weaker.")
    tab.send("open_link", scene="ball", values={"lesson": "planet", "question": "Another"})
    assert (tab.trials(), tab.channels["notes"]["conclusion"]) == ([], "")
    tab.record_trial(y=1)
    tab.send("open_link", scene="", values={"question": "A third"}, onTop=True)
    assert tab.trials() == []


def test_the_sheet_has_what_the_trials_ran_with():
    tab = Tab(Browser(), restitution=0.9)
    for gravity in 3, 4:
        tab.record_trial(gravity=gravity)
    assert SheetSetup(*tab.send("book.sheet")).other == ""
    tab.send("set", values={"restitution": 0.5, "height": 1})
    sheet = SheetSetup(*tab.send("book.sheet"))
    conditions = dict(sheet.conditions)
    assert (conditions["Restitution"], conditions["Gravity"]) == ("0.9", "varies between trials")
    assert sheet.link["values"]["restitution"] == "0.9"
    assert tab.send("picture", text=sheet.other) != tab.send("picture")


def test_looking_around_is_no_edit_and_the_last_own_track_stays_on_offer():
    tab = Tab(Browser(), "coaster", edit_track="1")
    tracks = [[[-3, 3], [0, height], [3, 3]] for height in range(3)]
    for track in tracks:
        tab.send("set", name="track", value=track)
    for _ in tracks:
        tab.send("undo")
    tab.send("orbit", right=0.1, up=0, zoom=1.5)
    tab.send("set", name="edit_track", value=False)
    assert not tab.channels["settings"]["canUndo"]
    tab.send("set", name="show_grid", value=False)
    for _ in tracks:
        tab.send("redo")
    assert tab.state()["params"]["track"] == tracks[-1]
    tab.send("set", name="track", value="loop")
    tab.reload()
    tab.send("set", name="track", value=tab.channels["settings"]["own"]["track"])
    assert tab.state()["params"]["track"] == tracks[-1]


def test_an_own_track_is_not_offered_once_it_is_hidden():
    tab = Tab(Browser(), "coaster")
    tab.send("set", name="track", value="x^4")
    tab.send("lesson.from_present")
    tab.send("lesson.set", name="track", status="hidden")
    tab.send("lesson.preview")
    assert tab.channels["settings"]["own"] == {}
