"""Random actions by two owners in two tabs never lose or mix an item.

Each thing that is written carries a mark of its own, and the test keeps the list of marks that
each owner must have. Tabs hear of each other late, and the storage is sometimes full.
"""

import random
import re
from itertools import count

import pytest

from physics.book.notes import SCRIPT
from physics.book.trials import TRIAL
from tests.book.browser import Browser, Tab

OWNERS = "One", "Two"
LESSONS = {}, {"lesson": "rebound"}, {"question": "Why?"}
STEPS = 70


def marks(tab):
    return re.findall(r"mark-\d+", str([item.content for item in tab.session.book.items.values()]))


class Classroom:
    def __init__(self, seed):
        self.chance, self.browser, self.numbers = random.Random(seed), Browser(), count()
        self.tabs = [Tab(self.browser, student=self.chance.choice(OWNERS)) for _ in range(2)]
        self.written = {owner: set() for owner in OWNERS}
        self.removed, self.files = set(), []

    def mark(self, tab):
        mark = f"mark-{next(self.numbers)}"
        self.written[tab.book["owner"]].add(mark)
        return mark

    def record(self, tab):
        trial = {"values": tab.state()["params"], "prediction": self.mark(tab), "results": {}}
        tab.session.book.add(TRIAL, tab.session.subject, trial)

    def remove_a_trial(self, tab):
        book, subject = tab.session.book, tab.session.subject
        if trials := book.all(TRIAL, subject):
            name = self.chance.choice(list(trials))
            self.removed.add(trials[name]["prediction"])
            book.put(TRIAL, subject, name, None)

    def conclude(self, tab):
        tab.send("book.conclude", text=f"{tab.channels['notes']['conclusion']} {self.mark(tab)}.")

    def edit_a_script(self, tab):
        scripts = {"script.py": ""} | tab.session.book.all(SCRIPT)
        name = self.chance.choice(list(scripts))
        tab.session.book.put(SCRIPT, "", name, f"{scripts[name]} # {self.mark(tab)}.")

    def change_lesson(self, tab):
        tab.send("open_link", scene="ball", values=self.chance.choice(LESSONS))

    def change_seats(self, tab):
        tab.send("book.student", name=self.chance.choice(OWNERS))

    def save(self, tab):
        self.files.append(tab.send("book.save"))

    def open(self, tab):
        if self.files:
            assert "error" not in tab.open_file(self.chance.choice(self.files))

    def work_at_home(self, _tab):
        if self.files:
            home = Tab(Browser())
            home.open_file(self.chance.choice(self.files))
            for action in self.record, self.conclude, self.edit_a_script, self.save:
                action(home)

    def fill_or_free_the_storage(self, _tab):
        self.browser.room = self.chance.choice([0, 3000, 1e9, 1e9])

    def act(self):
        writing = [self.record, self.conclude, self.edit_a_script, Tab.store, Tab.hear] * 2
        others = [self.remove_a_trial, self.change_lesson, self.change_seats, Tab.reload]
        others += [self.save, self.open, self.fill_or_free_the_storage]
        tab = self.chance.choice(self.tabs)
        action = self.chance.choice([*writing, *others, self.work_at_home])
        action(tab)
        if action == self.work_at_home and self.files:
            assert "error" not in tab.open_file(self.files[-1])
        tab.exchange()
        assert set(marks(tab)) <= self.written[tab.book["owner"]]


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_lost_or_mixed(seed):
    room = Classroom(seed)
    for _ in range(STEPS):
        room.act()
    room.browser.room = 1e9
    for tab in room.tabs:
        tab.close()
    for owner in OWNERS:
        tab = Tab(room.browser, student=owner)
        assert room.written[owner] - room.removed <= set(marks(tab)) <= room.written[owner]
        trials = [
            i.content["prediction"] for i in tab.session.book.items.values() if i.kind is TRIAL
        ]
        assert len(trials) == len(set(trials))
