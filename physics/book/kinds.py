"""A kind of item is declared once, with the type of its content. That type is its stored format."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeAlias, TypeVar

C = TypeVar("C")


@dataclass(frozen=True, eq=False)
class Kind(Generic[C]):
    """`format.KINDS` lists them all.

    Two tabs, or two browsers, may each change an item without seeing the other's change. Then the
    later one is filed under a new name if `keeps_copies`; or else `join` makes one content of
    them, oldest first; or else the later one counts.
    """

    name: str  # stored books hold it, so it never changes
    content: type[C]  # see `schema.conforms`
    is_work: bool = True  # False for how the lab was left, which alone makes no book worth storing
    keeps_copies: bool = False
    join: Callable[[Sequence[C]], C] | None = None
    # Given the subject and content of an item in a file, it raises an InputError if they are bad.
    check: Callable[[str, C], object] | None = None


AnyKind: TypeAlias = Kind[Any]
