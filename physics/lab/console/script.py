"""One run of a user's script, a slice at a time."""

import builtins
import math
import sys
import types
from collections.abc import Generator, Iterator, Mapping
from contextlib import contextmanager
from time import perf_counter
from typing import Any, ClassVar, TextIO, cast

from physics.lab.console.breaks import IS_DUE, TAKE_BREAK, compile_with_breaks
from physics.lab.console.errors import SOURCE, Failure, describe, undisguised
from physics.lab.console.output import Output

SLICE = 0.03  # s of work between breaks, in which the page draws and listens
# Recursion through C, as when __str__ prints itself, fills the browser's own stack from about 700
# calls deep, and Python does not survive that.
RECURSION_LIMIT = 500


class Script:
    active: ClassVar["Script | None"] = None  # the one that is in the middle of a slice

    def __init__(self, source: str, given: Mapping[str, Any], output: Output, limit: float) -> None:
        self.given = given
        self.running = True
        self.seconds = 0.0  # spent in the script, breaks left out
        self.failure: Failure | None = None
        self._lines = source.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        self._output = cast(TextIO, output)
        self._streams = self._output, self._output
        self._depth = RECURSION_LIMIT
        self._limit = limit
        self._break_at = 0.0
        self._stopped = False
        self._work = self._execute(source)

    def resume(self) -> None:
        """Run until the next break, or the end."""
        if not self.running:
            return
        began = perf_counter()
        ending = self._stopped or self.seconds >= self._limit
        self._break_at = -math.inf if ending else began + SLICE
        try:
            with self._in_charge():
                self._work.send(None)
        except StopIteration:
            self.running = False
        except BaseException as error:
            self.running = False
            self.failure = self._explain(error, self.seconds + perf_counter() - began)
        self.seconds += perf_counter() - began

    def stop(self) -> None:
        self._stopped = True
        self.resume()

    async def _execute(self, source: str) -> None:
        hidden = {
            "print": self._print,
            IS_DUE: self._is_due,
            TAKE_BREAK: self._take_break,
            SOURCE: self._lines,
        }
        names = {"__name__": "__main__", "__builtins__": vars(builtins) | hidden, **self.given}
        if coroutine := eval(compile_with_breaks(source), names):
            await coroutine

    def _is_due(self) -> bool:
        return perf_counter() >= self._break_at

    @types.coroutine
    def _take_break(self) -> Generator[None, None, bool]:
        """Once the script is to end, every loop raises, so no `except` inside one can hold on."""
        if self._break_at > -math.inf:
            yield
        if self._break_at == -math.inf:
            raise KeyboardInterrupt
        return True

    def _print(self, *values: object, file: TextIO | None = None, **options: Any) -> None:
        """A force that the scene calls after the script has ended still prints to the panel."""
        if file is None:
            file = sys.stdout if Script.active else self._output
        print(*values, file=file, **options)

    @contextmanager
    def _in_charge(self) -> Iterator[None]:
        """A script that changes these finds them so after a break, and the lab never does."""
        streams, depth = (sys.stdout, sys.stderr), sys.getrecursionlimit()
        try:
            Script.active = self
            sys.stdout, sys.stderr = self._streams
            sys.setrecursionlimit(self._depth)
            yield
        finally:
            self._streams, self._depth = (sys.stdout, sys.stderr), sys.getrecursionlimit()
            sys.setrecursionlimit(depth)
            sys.stdout, sys.stderr = streams
            Script.active = None

    def _explain(self, error: BaseException, seconds: float) -> Failure | None:
        if isinstance(error, SystemExit) and error.code in (None, 0):
            return None
        reason = None
        if isinstance(error, KeyboardInterrupt) and self._stopped:
            reason = "You stopped the script."
        elif isinstance(error, KeyboardInterrupt) and seconds >= self._limit:
            reason = (
                f"Stopped at the time limit of {self._limit:g} s. "
                "If the script needs longer, raise the limit."
            )
        return describe(undisguised(error), reason, self._lines)
