"""An item as JSON: the same in a browser's storage and in a file."""

import json
import re
from collections.abc import Mapping
from typing import TypedDict, cast

from physics.book.contents import KINDS
from physics.book.items import Item, to_json
from physics.book.schema import conforms
from physics.errors import InputError, quote
from physics.language import tr
from physics.parameters.nesting import too_deep

VERSION = 2  # a new kind of item, or a change to one's content, makes a new version
_ID = re.compile(r"([a-z-]+):(0|[1-9][0-9]{0,14})-([0-9a-f]{1,60})")


class Record(TypedDict):
    id: str
    subject: str
    name: str
    ancestors: Mapping[str, int]
    content: object


class NewerVersionError(InputError):
    pass


def record_of(item: Item) -> Record:
    return cast(Record, {name: getattr(item, name) for name in Record.__annotations__})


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
    version = content.get("version") if isinstance(content, dict) else None
    if not isinstance(content, dict) or type(version) is not int or version < 1:
        raise InputError("the lab book is damaged: it has no version number")
    if version > VERSION:
        raise NewerVersionError(
            tr(
                "the lab book has format version {value}, from a newer Contact Lab; "
                "this one reads up to version {newest}",
                value=quote(version),
                newest=VERSION,
            )
        )
    return content


def parse(text: str) -> object:
    if too_deep(text):
        raise InputError("the lab book is damaged: its brackets are nested too deeply")
    try:
        return json.loads(text, parse_constant=_finite, parse_float=_finite, parse_int=_whole)
    except json.JSONDecodeError as error:
        raise InputError(
            "the lab book is cut short or damaged, at line {line}, column {column}",
            line=error.lineno,
            column=error.colno,
        ) from None


def _finite(digits: str) -> float:
    if not abs(number := float(digits)) < 1e300:
        raise InputError("the lab book is damaged: {value} is no number", value=quote(digits))
    return number


def _whole(digits: str) -> float:
    return int(digits) if len(digits) < 17 else _finite(digits)
