"""Standard output and error, which may lose their reader."""

import io
import os
import sys
from collections.abc import Callable
from typing import TextIO


def discard(stream: TextIO) -> None:
    """Send the rest nowhere, so that not even the flush at exit fails."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


class Remarks(io.TextIOBase):
    """Standard error, for what the run can do without: it goes on if nobody reads that."""

    def write(self, text: str) -> int:
        self._attempt(lambda: sys.stderr.write(text))
        return len(text)

    def flush(self) -> None:
        self._attempt(sys.stderr.flush)

    def fileno(self) -> int:
        return sys.stderr.fileno()

    def close(self) -> None:
        """It is not ours to close."""

    def _attempt(self, action: Callable[[], object]) -> None:
        try:
            action()
        except BrokenPipeError:
            discard(sys.stderr)
