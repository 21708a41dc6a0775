"""A page in the pseudo-language, which notes every word and decimal point that is still English."""

import re
from functools import cache
from itertools import chain
from xml.etree import ElementTree

from physics.lab.protocol.data import Widget
from physics.measurements.units import METRES
from tests.driving import Page
from web.tooling.catalogues.compiling import compile_pseudo

pseudo = cache(compile_pseudo)

# Units, and the names in formulas and code, which no language changes.
UNIVERSAL = {*METRES, "ms", "ns", "min", "kg", "Pa", "px", "rad", "fps", "mg", "vx", "vy"}
UNIVERSAL |= {f"{prefix}{unit}" for prefix in "mkMGn" for unit in ("J", "N", "Pa")}
UNIVERSAL |= {"sin", "cos", "abs", "max", "sgn", "ref", "dv", "du", "dt"}
# These hold ids, or what is English by design: a host's message, code, and the user's own values.
NOT_SHOWN = {"kind", "role", "symbol", "align", "name", "id", "family", "column", "style"}
NOT_SHOWN |= {"error", "parameter", "trace", "where", "values", "value", "event", "status"}
NOT_SHOWN |= {"preset", "count", "functions", "warnings", "fit", "partner", "side"}
NOT_SHOWN |= {"start", "stop", "source", "bookId", "keys", "shownName", "own"}
# In these, a record is an id, then a label, and then no more words.
LED_BY_ID = {"options", "suggestions", "actions", "handles", "elsewhere", "exportedPlots", "kinds"}
LED_BY_ID |= {"lessons", "measurements", "sweepOffers", "presets"}
# In these, all that looks like an id is one. Elsewhere, "steel" would be an unmarked word.
WITH_IDS = {"charts", "energy", "phase", "assignment", "locks", "ids", "x", "y"}
ID = re.compile(r"[a-z0-9_]*")
QUOTED = re.compile(r"'[^']*'|\\[a-zA-Z]+")  # what a user gave, and TeX's commands
WORD = re.compile(r"(?<![^\W_])[A-Za-z]{2,}(?![^\W_])|\d\.\d")


def strings(tree, path=()):
    if isinstance(tree, str):
        yield path, tree
    elif isinstance(tree, dict):
        for key, each in tree.items():
            if key not in NOT_SHOWN:
                yield from strings(each, (*path, key))
    elif path[-2:] in (("data", "fields"), ("recording", "rows")):
        for widget in map(Widget._make, tree if path[-1] == "fields" else chain(*tree)):
            hint = "" if widget.kind == "button" else widget.hint  # a button's is its icon
            words = {"label": widget.label, "options": widget.options, "hint": hint}
            yield from strings(words, (*path, "widget"))
    elif path[-1:] == ("measured",) and tree:
        yield path, tree[1]
    elif path[-1:] == ("menu",):
        for heading, options in tree:
            yield from strings({"heading": heading, "options": options}, (*path, "group"))
    elif path[-2:] == ("graph", "series"):
        for label, _sign, _colour, *words in tree:
            yield from strings([label, words], (*path, "words"))
    elif isinstance(tree, list):
        is_record = path and path[-1] in LED_BY_ID and tree and isinstance(tree[0], str)
        words = tree[1:] if path[-1:] == ("lessons",) else tree[1:2]  # a title and a summary
        for each in words if is_record else tree:
            yield from strings(each, path)


def english_in(text):
    return set(WORD.findall(QUOTED.sub("", text))) - UNIVERSAL


class PseudoReader(Page):
    def __init__(self, scene="ball", **values):
        self.unmarked = {}  # an example for each place and word
        self.own_words = set()  # those that the test gave, as a user does
        super().__init__(scene, **values)
        self.unmarked.clear()  # it opened in English
        self.send("language", catalogue=pseudo().python)

    def exchange(self, *commands, elapsed=None):
        reply = super().exchange(*commands, elapsed=elapsed)
        self.read({name: each for name, each in reply.items() if name != "results"})
        return reply

    def read(self, tree):
        for path, text in strings(tree):
            if WITH_IDS.intersection(path) and ID.fullmatch(text):
                continue
            if text.startswith("<svg"):
                picture = ElementTree.fromstring(text)
                text = " ".join([picture.get("aria-label"), *picture.itertext()])
            for word in english_in(text) - self.own_words:
                self.unmarked.setdefault((".".join(path), word), text)

    def refuse(self, kind, **fields):
        """A refusal may name ids, such as those that a link takes, but has no English phrase."""
        result = self.attempt(kind, **fields)
        assert "labelled" in result, (kind, fields, result)
        assert "⟦" not in result["error"]
        shown = QUOTED.sub("", result["labelled"])
        if not shown.startswith("⟦") or re.search(
            r"(?<!\w)[A-Za-z]+ [a-z]{2,}(?!\w)|\d\.\d", shown
        ):
            self.unmarked[kind, result["error"]] = result["labelled"]
