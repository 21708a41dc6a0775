"""Importing on first use, which lets the page start sooner."""

from importlib import import_module
from typing import Any


def load(address: str) -> Any:
    """The object at "module:name"."""
    module, _, name = address.partition(":")
    return getattr(import_module(module), name)
