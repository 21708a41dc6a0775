"""Replies as JSON text."""

import json
from functools import cache


@cache
def camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(word.capitalize() for word in others)


@cache
def snake_case(name: str) -> str:
    return "".join(f"_{each.lower()}" if each.isupper() else each for each in name)


def _as_object(record: object) -> dict[str, object]:
    return {camel_case(name): value for name, value in vars(record).items()}


encode = json.JSONEncoder(
    allow_nan=False, separators=(",", ":"), check_circular=False, default=_as_object
).encode
