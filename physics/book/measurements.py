"""Measured tables, sounds and videos in a book. A recording's own bytes are never kept.

Each is named "MEDIUM-HASH", after its file. What was found in the file is large and never changes;
what the owner corrects or chooses is a small item of its own, under the same name.
"""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, Literal, TypeAlias, TypedDict, cast

from physics.book.kinds import Kind
from physics.book.schema import conforms
from physics.errors import InputError, quote

LARGEST_TABLE = 2**25  # bytes; more than any table that is read
SMALLEST, LARGEST = 1e-12, 1e12  # of a length or a time


class StoredTable(TypedDict):
    medium: Literal["table"]
    file: str
    packed: str  # the file's bytes; see `pack`


class StoredSound(TypedDict):
    medium: Literal["sound"]
    file: str
    duration: float  # s
    clicks: Sequence[float]  # s


class StoredVideo(TypedDict):
    """The tracker's `Marks`. Each sequence has an entry for every frame."""

    medium: Literal["video"]
    file: str
    width: int
    height: int
    times: Sequence[float]
    places: Sequence[Sequence[float] | None]
    poses: Sequence[Sequence[float]]
    radius: float | None
    diameter: float | None  # m, if the ball is known, as the example's is


Stored: TypeAlias = StoredTable | StoredSound | StoredVideo


class Scale(TypedDict):
    """A length, and the ends of it that have been marked. With no `ruler`, the ball's diameter."""

    metres: float | None
    ruler: Sequence[Sequence[float]] | None


class Edit(TypedDict):
    """`count` rises with each change, so that `_join` can tell a new value from an old one."""

    count: int
    value: object


Edits: TypeAlias = Mapping[str, Edit]  # `_is_edit` has the keys


def pack(content: bytes) -> str:
    return b64encode(zlib.compress(content)).decode()


def unpack(packed: str) -> bytes:
    """Empty if it is damaged."""
    stream = zlib.decompressobj()
    try:
        content = stream.decompress(b64decode(packed), LARGEST_TABLE)
    except (ValueError, zlib.error):
        return b""
    return content if stream.eof else b""


def _join(versions: Sequence[Edits]) -> Edits:
    entries = [entry for edits in versions for entry in edits.items()]
    return dict(sorted(entries, key=lambda entry: entry[1]["count"]))


def _are_numbers(found: object, count: int, least: float = -LARGEST) -> bool:
    numbers = cast(list[float], found)
    is_list = conforms(numbers, list[float]) and len(numbers) == count
    return is_list and all(least <= number <= LARGEST for number in numbers)


def _is_length(found: object) -> bool:
    return found is None or _are_numbers([found], 1, SMALLEST)


def _is_intact(stored: Stored) -> bool:
    if stored["medium"] == "table":
        return bool(unpack(stored["packed"]))
    if stored["medium"] == "sound":
        duration = stored["duration"]
        return _is_length(duration) and all(0 <= click <= duration for click in stored["clicks"])
    times, places, poses = stored["times"], stored["places"], stored["poses"]
    sizes = stored["width"], stored["height"], stored["radius"], stored["diameter"]
    return (
        all(map(_is_length, sizes))
        and 0 < len(times) == len(places) == len(poses)
        and all(_is_length(later - earlier) for earlier, later in pairwise(times))
        and all(place is None or _are_numbers(place, 2) for place in places)
        and all(_are_numbers(pose, 4) for pose in poses)
    )


def _is_edit(key: str, value: object) -> bool:
    match key.split(" "), value:
        case ["choice", _scene, _name], str():
            return True
        case ["click", microseconds], bool():  # added, or dropped
            return microseconds.isdecimal() and len(microseconds) < 12
        case ["mark", frame], _:
            return frame.isdecimal() and (value is None or _are_numbers(value, 2))
        case ["trim"], [int(first), int(last)]:
            return 0 <= first <= last
        case ["radius"], _:
            return _is_length(value)
        case ["scale"], {"metres": metres, "ruler": None | [] | [_] | [_, _] as ruler}:
            return _is_length(metres) and all(_are_numbers(end, 2) for end in ruler or ())
    return False


def _check(_subject: str, stored: Stored) -> None:
    if not _is_intact(stored):
        raise InputError("the measurement {name} is damaged", name=quote(stored["file"]))


def _check_edits(_subject: str, edits: Edits) -> None:
    for key, edit in edits.items():
        if not _is_edit(key, edit["value"]):
            raise InputError("the correction {name} is damaged", name=quote(key))


_STORED = cast(type[Stored], Stored)
MEASUREMENT = Kind("measurement", _STORED, check=_check)
EXAMPLE = Kind("example", _STORED, is_work=False, check=_check)  # one that is built in
EDITS: Kind[Edits] = Kind("edits", cast(Any, Edits), join=_join, check=_check_edits)
CHOSEN_MEASUREMENT = Kind("chosen-measurement", str, is_work=False)  # the name of the one shown
# By each lesson in which it was worked on, or by "" outside any: the scene that analysed it.
MEASUREMENT_USE = Kind("measurement-use", str, is_work=False)
