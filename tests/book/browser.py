"""A browser's storage and its tabs, which treat the bridge as web/src/book/storing.ts does."""

from physics.book.trials import TRIAL
from tests.driving import Page


class Browser:
    def __init__(self, entries=None):
        self.entries = dict(entries or {})
        self.room = float("inf")  # characters
        self.tabs = []

    def change(self, tab, key, text):
        others = sum(len(each) for name, each in self.entries.items() if name != key)
        if text is not None and others + len(text) > self.room:
            return False
        if self.entries.get(key) != text:
            self.entries.pop(key) if text is None else self.entries.update({key: text})
            for other in self.tabs:
                if other is not tab:
                    other.news[key] = text
        return True


class Tab(Page):
    def __init__(self, browser, scene="ball", student=None, **values):
        self.browser, self.record = browser, ""
        browser.tabs.append(self)
        self.load(scene, values, returning=False)
        if student:
            self.send("book.student", name=student)

    def load(self, scene, values, returning):
        super().__init__(scene, **values)
        self.news = {}
        self.send("book.start", entries=self.browser.entries, tab=self.record, returning=returning)

    @property
    def book(self):
        return self.channels["book"]

    def listed(self, name):
        """The titles and contents of its "subjects", its "lessons" or the "others"."""
        return [(title, contents) for _, title, contents in self.book[name]]

    def trials(self):
        return list(self.session.book.all(TRIAL, self.session.subject).values())

    def record_trial(self, **values):
        self.send("set", values=values)
        self.send("trials.record" if self.session.setup.assignment.sweep else "trials.add_row")
        self.settle()

    def hear(self):
        news, self.news = self.news, {}
        self.send("book.sync", entries=news, whole=False)

    def store(self):
        (removals, writes), refused = self.send("book.changes"), []
        for key in removals:
            self.browser.change(self, key, None)
        for key, text, obsolete in writes:
            if self.browser.change(self, key, text):
                for each in obsolete:
                    self.browser.change(self, each, None)
            else:
                refused.append(key)
        self.record = self.send("book.stored", refused=refused)

    def reload(self):
        self.store()
        link = self.send("link")
        self.load(link["scene"], link["values"], returning=True)

    def close(self):
        self.store()
        self.browser.tabs.remove(self)

    def open_file(self, text):
        return self.attempt("book.open_file", bytes=text.encode())
