"""One owner's items, and how another tab's or a file's are merged in without loss."""

import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from hashlib import blake2b
from itertools import count
from time import time_ns
from typing import NamedTuple, cast
from zlib import crc32

from physics.book.kinds import AnyKind, C, Kind
from physics.book.schema import conforms

to_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode
_revisions = count(1)  # shared, so that no two books have the same


def new_id() -> str:
    return os.urandom(5).hex()


def digest(*texts: str) -> str:
    """An id that follows from these texts alone."""
    return blake2b(ascii(texts).encode(), digest_size=8).hexdigest()


class Item(NamedTuple):
    """One version of one thing. It never changes: an edit is a new item that replaces it.

    Edits that one tab makes in a row to one thing share a `branch`. With `ancestors` that is a
    version vector, which tells a later version from one that was made independently."""

    kind: AnyKind
    subject: str  # the scene and lesson that it belongs to; empty for the whole book
    name: str
    content: object
    time: int  # ms since 1970; it always rises along a branch
    branch: str
    ancestors: Mapping[str, int] = {}  # the latest time that it has seen of each other branch

    @property
    def id(self) -> str:
        return f"{self.kind.name}:{self.time}-{self.branch}"

    @property
    def order(self) -> tuple[int, str]:
        return self.time, self.branch

    @property
    def versions_seen(self) -> dict[str, int]:
        return {**self.ancestors, self.branch: self.time}

    def replaces(self, other: "Item") -> bool:
        """Whether it is `other`, or was made from that."""
        return self.versions_seen.get(other.branch, -1) >= other.time


class LabBook:
    """An item is found by its kind, subject and name. Content is plain JSON, and is read-only."""

    def __init__(self, book_id: str = "") -> None:
        self.id = book_id or new_id()
        self.items: dict[str, Item] = {}  # by id
        self.fingerprint = 0  # any change to the work changes it, and it is 0 for none
        # By kind and subject, then by name: the versions of which none replaces another.
        self._versions: dict[tuple[AnyKind, str], dict[str, list[Item]]] = {}
        self._own_branches: set[str] = set()
        self._time = 0
        self._first_revision = self.latest_revision = next(_revisions)
        self._revisions: dict[AnyKind, int] = {}

    # Reading

    def revision(self, kind: AnyKind) -> int:
        """It changes whenever an item of this kind does, and differs from book to book."""
        return self._revisions.get(kind, self._first_revision)

    def get(self, kind: Kind[C], subject: str = "", name: str = "") -> C | None:
        versions = self._versions.get((kind, subject), {}).get(name)
        return _content(kind, versions) if versions else None

    def all(self, kind: Kind[C], subject: str = "") -> dict[str, C]:
        """In the order of their names, which for those from `add` is the order of their making."""
        named = self._versions.get((kind, subject), {})
        return {name: _content(kind, named[name]) for name in sorted(named)}

    def of_kind(self, kind: AnyKind) -> list[Item]:
        """In every subject, with the latest last."""
        return sorted((i for i in self.items.values() if i.kind is kind), key=lambda i: i.order)

    def counts(self) -> dict[str, Counter[str]]:
        """By subject and by the name of a kind, how many things it has."""
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for (kind, subject), named in self._versions.items():
            counts[subject] += Counter({kind.name: len(named)})
        return counts

    # Writing

    def put(self, kind: Kind[C], subject: str, name: str, content: C | None) -> None:
        """Replace what has this name. None removes it."""
        earlier = self._versions.get((kind, subject), {}).get(name, [])
        if content is None:
            self.discard([item.id for item in earlier])
            return
        plain = json.loads(to_json(content))
        if not conforms(plain, kind.content):
            raise TypeError(f"this is no {kind.name}: {content!r:.200}")
        if [item.content for item in earlier] == [plain]:
            return
        # Sorted, so that the latest time of each branch counts.
        seen = dict(sorted(pair for item in earlier for pair in item.versions_seen.items()))
        branch = next((i.branch for i in earlier if i.branch in self._own_branches), new_id())
        self._own_branches.add(branch)
        time = max([self._now(), *(each + 1 for each in seen.values())])
        seen.pop(branch, None)
        self.merge([Item(kind, subject, name, plain, time, branch, seen)])

    def add(self, kind: Kind[C], subject: str, content: C) -> str:
        """Under a new name, which is returned."""
        self.put(kind, subject, name := self.new_name(), content)
        return name

    def new_name(self) -> str:
        """One that no other tab will choose."""
        return f"{self._now() * 1000:017d}-{new_id()}"

    def _now(self) -> int:
        self._time = max(time_ns() // 1_000_000, self._time + 1)
        return self._time

    # Merging

    def merge(self, items: Iterable[Item]) -> None:
        """Take in items from elsewhere. Nothing goes but the versions that they were made from."""
        for item in sorted(items, key=lambda each: each.order):
            named = self._versions.get((item.kind, item.subject), {})
            present = named.get(item.name, [])
            if item.id in self.items or any(each.replaces(item) for each in present):
                continue
            versions = [item, *(each for each in present if not item.replaces(each))]
            versions.sort(key=lambda each: each.order)
            self.discard([each.id for each in present])
            if item.kind.keeps_copies:
                self._set(versions[:1])
                for later in versions[1:]:
                    self._file_as_copy(later)
            else:
                self._set(versions)

    def discard(self, ids: Iterable[str]) -> None:
        for item in (self.items.pop(each) for each in ids if each in self.items):
            named = self._versions[item.kind, item.subject]
            if rest := [each for each in named.pop(item.name) if each is not item]:
                named[item.name] = rest
            self._changed(item, -1)

    def _set(self, versions: list[Item]) -> None:
        kind, subject, name, *_ = versions[0]
        self._versions.setdefault((kind, subject), {})[name] = versions
        for item in versions:
            self.items[item.id] = item
            self._changed(item, 1)

    def _file_as_copy(self, item: Item) -> None:
        """The copy follows from the item alone, so two tabs that both make it make the same."""
        named = self._versions[item.kind, item.subject]
        for name in numbered(item.name):
            if name not in named:
                copy = item._replace(name=name, branch=f"{item.branch}c")
                self._set([copy._replace(ancestors=item.versions_seen)])
                return
            if named[name][0].content == item.content or named[name][0].replaces(item):
                return

    def _changed(self, item: Item, sign: int) -> None:
        self._revisions[item.kind] = self.latest_revision = next(_revisions)
        self.fingerprint += sign * item.kind.is_work * crc32(item.id.encode())


def _content(kind: Kind[C], versions: list[Item]) -> C:
    if kind.join and len(versions) > 1:
        return kind.join([cast(C, item.content) for item in versions])
    return cast(C, versions[-1].content)


def numbered(name: str) -> Iterable[str]:
    """ "drop.py", then "drop (2).py" and so on."""
    yield name
    stem = re.sub(r"\.[a-z]\w{0,3}$", "", name, flags=re.IGNORECASE)
    for number in count(2):
        yield f"{stem} ({number}){name[len(stem) :]}"
