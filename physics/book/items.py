"""One version of one thing in a book. It never changes: an edit is a new item that replaces it."""

import json
from collections.abc import Mapping
from typing import NamedTuple

from physics.book.kinds import AnyKind

to_json = json.JSONEncoder(separators=(",", ":"), allow_nan=False).encode


class Item(NamedTuple):
    """Edits that one tab makes in a row to one thing share a `branch`. With `ancestors` that is a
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
