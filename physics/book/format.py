"""Every kind of item, and an item as JSON: the same in a browser's storage and in a file."""

import re
from collections.abc import Mapping
from typing import TypedDict, cast

from physics import json_files
from physics.book import homework, instruments, measurements, notes, setups, trials
from physics.book.book import Item, to_json
from physics.book.kinds import AnyKind, Kind
from physics.book.schema import conforms
from physics.errors import InputError, quote

VERSION = 2  # a new kind of item, or a change to one's content, makes a new version
KINDS: dict[str, AnyKind] = {
    kind.name: kind
    for module in (trials, measurements, notes, homework, setups, instruments)
    for kind in vars(module).values()
    if isinstance(kind, Kind)
}
_ID = re.compile(r"([a-z-]+):(0|[1-9][0-9]{0,14})-([0-9a-f]{1,60})")


class Record(TypedDict):
    id: str
    subject: str
    name: str
    ancestors: Mapping[str, int]
    content: object


def record_of(item: Item) -> dict[str, object]:
    return {name: getattr(item, name) for name in Record.__annotations__}


def split_id(item_id: str) -> tuple[str, int, str]:
    """Its kind, time and branch, which tell what a book holds without reading it."""
    match = _ID.fullmatch(item_id)
    return (match[1], int(match[2]), match[3]) if match else ("", 0, "")


def read_record(found: object) -> Item:
    if not conforms(found, Record):
        raise InputError("it is not an item of a lab book")
    record = cast(Record, found)
    name, time, branch = split_id(record["id"])
    if name not in KINDS:
        raise InputError("its kind is unknown: {name}", name=quote(record["id"]))
    if not conforms(record["content"], KINDS[name].content):
        raise InputError("its content is not that of a {name}", name=quote(name))
    place = record["subject"], record["name"]
    return Item(KINDS[name], *place, record["content"], time, branch, record["ancestors"])


def write_entry(item: Item) -> str:
    return to_json({"version": VERSION, "item": record_of(item)})


def read_entry(text: str) -> Item:
    return read_record(read_versioned(text).get("item"))


def read_versioned(text: str) -> dict[str, object]:
    content = parse(text)
    fields = content if isinstance(content, dict) else {}
    json_files.require_version(fields.get("version"), VERSION)
    return fields


def parse(text: str) -> object:
    return json_files.parse(text, parse_constant=_finite, parse_float=_finite)


def _finite(digits: str) -> float:
    if not abs(number := float(digits)) < 1e300:
        raise InputError("the lab book is damaged: {value} is no number", value=quote(digits))
    return number
