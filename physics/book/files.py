"""A whole book as one JSON file."""

import re
from typing import cast

from physics.book.book import Item, LabBook, to_json
from physics.book.format import VERSION, parse, read_record, read_versioned, record_of
from physics.book.notes import OWNER, read_name
from physics.book.setups import StoredSetup, restored
from physics.errors import InputError
from physics.setups.seal import seal, unseal

FORMAT = "contact-lab-book"
LARGEST_FILE = 30_000_000  # bytes, packed or not
MOST_ITEMS = 20_000


def is_book(text: str) -> bool:
    """Even one that is cut short. Inside a JSON string these quotes would be escaped."""
    return bool(re.search(f'"format"\\s*:\\s*"{FORMAT}"', text))


def write_book(book: LabBook) -> str:
    """With a value that a lesson hides, the items are packed so that it cannot be read by eye."""
    items = [item for item in book.items.values() if item.kind is not OWNER]
    listed = "[\n" + ",\n".join(to_json(record_of(item)) for item in items) + "\n]"
    head = to_json({"format": FORMAT, "version": VERSION, "owner": book.get(OWNER) or ""})
    check_size(len(head) + len(listed) + 20, len(items))  # so that what is saved also opens
    setups = (cast(StoredSetup, i.content) for i in items if i.kind.content is StoredSetup)
    if any(restored(each).assignment.hidden for each in setups):
        listed = to_json(seal(listed))
    return f'{head[:-1]},"items":{listed}}}\n'


def read_book(text: str) -> tuple[str, list[Item]]:
    """Its owner and its items, or an InputError if any part of it is bad."""
    check_size(len(text))
    content = read_versioned(text)
    owner, records = content.get("owner"), content.get("items")
    if isinstance(records, str):
        check_size(len(unpacked := unseal(records, LARGEST_FILE + 1)))
        records = parse(unpacked) if unpacked else None
    if not isinstance(owner, str) or not isinstance(records, list):
        raise InputError("the lab book is damaged: it lacks its owner or its items")
    check_size(len(text), len(records))
    items: dict[str, Item] = {}
    for number, record in enumerate(records, 1):
        try:
            item = read_record(record)
            if item.kind is OWNER or items.setdefault(item.id, item) != item:
                raise InputError("it contradicts another")
            if item.kind.check:
                item.kind.check(item.subject, item.content)
        except InputError as fault:
            raise InputError(
                "item {number} of the lab book is damaged: {reason}",
                number=number,
                reason=fault.text,
            ) from None
    return read_name(owner), list(items.values())


def check_size(size: int, items: int = 0) -> None:
    if size > LARGEST_FILE or items > MOST_ITEMS:
        raise InputError(
            "the lab book is too large: the limit is {megabytes} MB and {most:,} items",
            megabytes=LARGEST_FILE // 1_000_000,
            most=MOST_ITEMS,
        )
