"""What a script prints."""

import io

from physics.language import joined, trn

KEPT = 10_000  # characters from the start of the output, and as many from its end


class Output(io.TextIOBase):
    """A text stream that leaves out the middle of a flood."""

    _text, _left_out = "", 0

    def clear(self) -> None:
        self._text, self._left_out = "", 0

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Later scripts need it too."""

    def write(self, text: str) -> int:
        self._text += text
        if (excess := len(self._text) - 2 * KEPT) > 0:
            self._text = self._text[:KEPT] + self._text[-KEPT:]
            self._left_out += excess
        return len(text)

    def text(self) -> str:
        count = self._left_out
        gap = trn("… {count:,} character left out …", "… {count:,} characters left out …", count)
        return joined("\n", [self._text[:KEPT], gap, self._text[KEPT:]]) if count else self._text
