"""Text that cannot be read by eye: zlib, then Base64. It stops a glance, not a programmer."""

import json
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping
from contextlib import suppress

from physics.errors import InputError
from physics.json_files import parse

SEALED = "sealed"  # the key that holds all of a set-up with hidden values
LARGEST_SETUP = 1_000_000  # bytes; a track of the most points takes about 30 kB


def seal(text: str) -> str:
    return urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unseal(sealed: str, limit: int) -> str:
    """At most `limit` characters of it, or "" if it is damaged."""
    unpacker = zlib.decompressobj()
    try:
        text = unpacker.decompress(urlsafe_b64decode(sealed + "=="), limit).decode("ascii")
    except (zlib.error, ValueError):
        return ""
    return text if unpacker.eof or len(text) == limit else ""


def seal_values(values: Mapping[str, object]) -> str:
    return seal(json.dumps(values, separators=(",", ":")))


def unseal_values(sealed: object) -> dict[str, object]:
    with suppress(InputError):
        values = parse(unseal(str(sealed), LARGEST_SETUP))
        if isinstance(values, dict) and SEALED not in values:
            return values
    raise InputError("the sealed lesson is cut short or damaged; ask for it again", SEALED)
