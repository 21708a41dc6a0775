"""The one place where bytes become text."""

import codecs
from json import detect_encoding
from typing import cast


def _as_windows_1252(error: UnicodeError) -> tuple[str, int]:
    stray = cast(UnicodeDecodeError, error)
    return stray.object[stray.start : stray.end].decode("cp1252", "replace"), stray.end


codecs.register_error("windows-1252", _as_windows_1252)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32, with or without a byte order mark; other bytes as Windows-1252."""
    return data.decode(detect_encoding(data), errors="windows-1252")
