"""The set-ups that the lab has been through, in every scene, and its place among them."""

import json
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from physics.errors import InputError
from physics.scenes import SCENES
from physics.scenes.assignments import Assignment
from physics.setups.links import SetupLink, link_of, salvage
from physics.setups.setup import Setup

MOST_STEPS = 500
LONGEST_TEXT = 2_000_000  # characters; a browser's storage holds about five million
LONGEST_EDIT = 200_000  # a longer one, as of a whole table, can be undone only until a reload


class ItemEdit(NamedTuple):
    """A change to an item of the lab book, such as a video's marks. None stands for no item."""

    kind: str
    subject: str
    name: str
    before: object
    after: object


class _Step:
    """Each form is made when it is first needed, so that a long history is restored at once."""

    def __init__(self, source: Setup | SetupLink, edits: Sequence[ItemEdit] = ()) -> None:
        self._source = source
        self.edits = edits  # that led to it
        self.scene = source.scene if isinstance(source, Setup) else source["scene"]

    @cached_property
    def setup(self) -> Setup:
        if isinstance(self._source, Setup):
            return self._source
        usable, _ = salvage(self.scene, self._source["values"])
        return usable

    @cached_property
    def text(self) -> str:
        link = link_of(self._source) if isinstance(self._source, Setup) else self._source
        edits = {"edits": self.edits} if self.edits and len(str(self.edits)) < LONGEST_EDIT else {}
        return json.dumps({**link, **edits}, separators=(",", ":"))


class UndoHistory:
    def __init__(self, first: Setup) -> None:
        self._steps = [_Step(first)]
        self._place = 0
        self._gesture: object = None  # the one that made the present step, while it lasts
        self._displaced: list[_Step] = []  # what could be redone when that gesture began
        self.revision = 0  # counts changes

    @property
    def present(self) -> Setup:
        return self._steps[self._place].setup

    @property
    def can_undo(self) -> bool:
        return self._place > 0

    @property
    def can_redo(self) -> bool:
        return self._place < len(self._steps) - 1

    def record(self, setup: Setup, gesture: object = None, edits: Sequence[ItemEdit] = ()) -> None:
        """Make `setup` the next step. Those that one `gesture` makes in a row are one step."""
        setup = setup.unvaried()
        if setup == self.present and not edits:
            return
        if gesture is not None and gesture == self._gesture:
            self._place -= 1
        else:
            self._displaced = self._steps[self._place + 1 :]
        del self._steps[self._place + 1 :]
        is_new = bool(edits) or setup != self.present  # a slider may be back where it started
        keeps_redo = not edits and setup._replace(options=self.present.options) == self.present
        if keeps_redo:
            self._steps += self._displaced
        if is_new:
            self._insert(setup, edits)
        self._changed(gesture if is_new else None)

    def amend(self, setup: Setup) -> None:
        """Put `setup` in the place of the present step."""
        self._steps[self._place] = _Step(setup.unvaried(), self._steps[self._place].edits)
        self._changed()

    def visit(self, scene: str) -> None:
        """Go to a scene as it was left. That is no edit: it keeps what can be redone, and a visit
        in which nothing was changed leaves no step behind."""
        left = self.present
        is_edit = self._steps[self._place].edits or not self.can_undo
        if not is_edit and left == self._latest_of(left.scene, before=self._place):
            del self._steps[self._place]
            self._place -= 1
        if self.present.scene != scene:
            self._insert(self._latest_of(scene, before=self._place))
        self._changed()

    def undo(self) -> Sequence[ItemEdit]:
        """Gives the changes that the book needs, and so does `redo`."""
        edits = self._steps[self._place].edits if self.can_undo else ()
        self._place -= self.can_undo
        self._changed()
        return [edit._replace(before=edit.after, after=edit.before) for edit in edits]

    def redo(self) -> Sequence[ItemEdit]:
        edits = self._steps[self._place + 1].edits if self.can_redo else ()
        self._place += self.can_redo
        self._changed()
        return edits

    def first(self, assignment: Assignment) -> Setup:
        """How the present scene was when this lesson was opened."""
        setups = (step.setup for step in self._steps if step.scene == self.present.scene)
        return next(setup for setup in setups if setup.assignment == assignment)

    def begin_again(self, setups: Sequence[Setup]) -> None:
        self._steps, self._place = [_Step(each.unvaried()) for each in setups], len(setups) - 1
        self._changed()

    def _latest_of(self, scene: str, before: int) -> Setup:
        earlier = (step.setup for step in reversed(self._steps[:before]) if step.scene == scene)
        return next(earlier, None) or Setup.from_values(scene, {})

    def _insert(self, setup: Setup, edits: Sequence[ItemEdit] = ()) -> None:
        self._place += 1
        self._steps.insert(self._place, _Step(setup, edits))
        if len(self._steps) > MOST_STEPS:
            self._place = _drop_oldest(self._steps, self._place)

    def _changed(self, gesture: object = None) -> None:
        self._gesture = gesture
        self.revision += 1

    # Storage

    def to_text(self) -> str:
        """As many steps as fit `LONGEST_TEXT`. Like links, they leave a user's functions out."""
        steps, place = self._steps.copy(), self._place
        while sum(len(step.text) for step in steps) > LONGEST_TEXT:
            place = _drop_oldest(steps, place)
        return f'{{"place":{place},"steps":[{",".join(step.text for step in steps)}]}}'

    def restore(self, text: str) -> None:
        try:
            stored = json.loads(text)
        except json.JSONDecodeError:
            stored = None
        match stored:
            case {"place": int(place), "steps": list(links)} if 0 <= place < len(links) and all(
                map(_is_link, links)
            ):
                self._steps, self._place = [_Step(link, _edits_of(link)) for link in links], place
                self._changed()
            case _:
                raise InputError("the stored undo history is damaged, and was left out")


def _is_link(stored: object) -> bool:
    match stored:
        case {"scene": str(scene), "values": dict()}:
            return scene in SCENES
    return False


def _edits_of(stored: object) -> list[ItemEdit]:
    match stored:
        case {"edits": list(edits)} if all(map(_is_edit, edits)):
            return [ItemEdit(*edit) for edit in edits]
    return []


def _is_edit(stored: object) -> bool:
    return isinstance(stored, list) and [*map(type, stored[:-2])] == [str, str, str]


def _drop_oldest(steps: list[_Step], place: int) -> int:
    """Remove one step, but never the one that a scene was left at. Gives the new place."""
    kept = {step.scene: index for index, step in enumerate(steps[: place + 1])}.values()
    oldest = next((index for index in range(place) if index not in kept), len(steps) - 1)
    del steps[oldest]
    return place - (oldest < place)
