"""The Python panel's scripts in a lab book."""

from physics.book.book import LabBook
from physics.book.notes import CHOSEN_SCRIPT, SCRIPT
from physics.lab.console.library import OWN_TEXT
from tests.driving import Page


class Tab(Page):
    def __init__(self):
        super().__init__()
        self.send("python.start")

    @property
    def book(self):
        return self.session.book

    @property
    def shown(self):
        self.exchange()
        return self.channels["scripts"]["name"], self.channels["scripts"]["source"]

    def write(self, text):
        self.send("python.write", text=text)

    def hear(self, other):
        self.book.merge(list(other.book.items.values()))


def test_only_edited_texts_are_stored_and_discarding_can_be_taken_back():
    tab = Tab()
    tab.send("python.choose", name="contact_time.py")
    example = tab.shown
    tab.write("# mine")
    tab.send("python.discard")
    assert (tab.shown, tab.book.all(SCRIPT)) == (example, {})
    tab.write("# later")
    tab.send("python.bring_back")
    assert tab.shown == ("contact_time (2).py", "# mine")
    assert tab.book.get(SCRIPT, "", "contact_time.py") == "# later"
    tab.send("python.discard")
    assert tab.shown == ("script.py", OWN_TEXT)


def test_an_opened_file_replaces_no_other_text_and_is_not_added_twice():
    tab = Tab()
    for text in b"# one", b"# two", b"# one", b"":
        tab.send("python.open", name="script.py", bytes=text)
    stored = {"script (2).py": "# one", "script (3).py": "# two", "script (4).py": ""}
    assert (tab.book.all(SCRIPT), tab.shown) == (stored, ("script (4).py", ""))


def test_the_editor_follows_another_tab_but_a_stale_one_writes_a_copy():
    one, other = Tab(), Tab()
    one.write("# first")
    other.hear(one)
    assert other.shown == ("script.py", "# first")
    one.write("# second")
    other.hear(one)
    other.write("# first, and more")  # typed before the editor had the news
    assert other.book.all(SCRIPT) == {"script.py": "# second", "script (2).py": "# first, and more"}
    assert other.shown[0] == "script (2).py"
    assert "Another tab has changed script.py" in other.channels["scripts"]["remark"]


def test_two_tabs_that_edit_at_once_each_go_on_with_their_own_text():
    one, other = Tab(), Tab()
    one.write("# one")
    other.write("# other")
    one.hear(other)
    other.hear(one)
    assert (one.shown[1], other.shown[1]) == ("# one", "# other")
    assert one.book.all(SCRIPT) == other.book.all(SCRIPT) == dict([one.shown, other.shown])


def test_nothing_passes_from_one_owner_to_the_next_and_opening_a_book_runs_nothing():
    tab = Tab()
    tab.send("python.open", name="mine.py", bytes=b"# mine")
    tab.send("python.discard")
    tab.send("python.run", source="print('my result')", limit=60)
    first, tab.session.book = tab.book, LabBook()
    tab.book.put(SCRIPT, "", "theirs.py", "lab.set(mass=7)")
    tab.book.put(CHOSEN_SCRIPT, "", "", "theirs.py")
    tab.write("# the last keystroke")  # typed before the editor had the other book
    tab.send("python.bring_back")
    assert first.all(SCRIPT) == {"script.py": "# the last keystroke"}
    assert tab.book.all(SCRIPT) == dict([tab.shown]) == {"theirs.py": "lab.set(mass=7)"}
    assert (tab.channels["scriptOutput"], tab.state()["params"]["mass"]) == ("", 1)
