"""Checking JSON from outside against the type that declares it."""

from collections.abc import Mapping, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

_fields = cache(get_type_hints)


def conforms(value: object, declared: object) -> bool:
    """For TypedDicts, Mappings, Sequences, unions, Literals and JSON's plain types."""
    if declared is float:
        return isinstance(value, float | int) and type(value) is not bool and abs(value) < 1e300
    if declared in (str, int, bool, NoneType):
        return type(value) is declared
    if declared is object:
        return True
    if is_typeddict(declared):
        fields, required = _fields(declared), vars(declared)["__required_keys__"]
        return (
            isinstance(value, dict)
            and required <= value.keys() <= fields.keys()
            and all(conforms(each, fields[name]) for name, each in value.items())
        )
    origin, parts = get_origin(declared), get_args(declared)
    if origin in (Union, UnionType):
        return any(conforms(value, part) for part in parts)
    if origin is Literal:
        return value in parts
    if origin in (Sequence, list):
        return isinstance(value, list) and all(conforms(each, parts[0]) for each in value)
    if origin in (Mapping, dict):
        return isinstance(value, dict) and all(conforms(each, parts[1]) for each in value.values())
    raise TypeError(f"JSON cannot hold {declared}")
