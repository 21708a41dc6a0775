"""Bytes as text for the built page, a sixteenth shorter than base64.

Five digits stand for four bytes, as in `base64.b85encode`. No digit means anything to HTML, to a
quoted string or to a site's templates. web/src/runtime/sources.ts decodes it too.
"""

from base64 import b85encode
from string import ascii_lowercase, ascii_uppercase, digits

_DIGITS = f"{digits}{ascii_uppercase}{ascii_lowercase}!#$%,()*+-;.=/?@^_:[|]~".encode()
_FROM_STANDARD = bytes.maketrans(b"&<>`{}", b",./:[]")
_VALUES = bytes.maketrans(_DIGITS, bytes(range(85)))


def encode(data: bytes) -> str:
    return b85encode(data).translate(_FROM_STANDARD).decode()


def decode(text: str) -> bytes:
    """`b85decode` takes seconds over the page. Here all groups are summed in one long integer."""
    padding = -len(text) % 5
    values = (text + "~" * padding).encode().translate(_VALUES)
    words, total = bytearray(len(values) // 5 * 4), 0
    for place in range(5):
        words[3::4] = values[place::5]
        total = 85 * total + int.from_bytes(words)
    return total.to_bytes(len(words))[: len(words) - padding]
