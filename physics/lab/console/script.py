"""One run of a user's script, a slice at a time."""

import builtins
import math
import sys
import types
from collections.abc import Callable, Generator, Mapping
from time import perf_counter
from typing import Any, ClassVar, TextIO, cast

from physics.lab.console.breaks import IS_DUE, TAKE_BREAK, compile_with_breaks
from physics.lab.console.output import Output
from physics.lab.console.tracebacks import SOURCE, describe, undisguised
from physics.lab.protocol.console import ScriptFailure
from physics.language import tr

SLICE = 0.03  # s of work between breaks, in which the page draws and listens
STUCK = 5  # s without a break; an interrupt after that is the page's
# Recursion through C, as when __str__ prints itself, fills the browser's own stack from about 700
# calls deep, and Python does not survive that.
RECURSION_LIMIT = 500
# The page uses the lab and imports modules during a break, so neither may be left half done. The
# models need no such care, as runs share nothing that changes.
UNBREAKABLE = ("physics.lab.", "importlib.", "_frozen_importlib")
# The streams, the active script and the recursion limit. A script that changes these finds them so
# after a break, and the lab never does.
Surroundings = tuple[TextIO, TextIO, "Script | None", int]


class Script:
    active: ClassVar["Script | None"] = None  # the one that is in the middle of a slice

    def __init__(
        self, source: str, given: Mapping[str, object], output: Output, limit: float
    ) -> None:
        self.given = given
        self.running = True
        self.seconds = 0.0  # spent in the script, breaks left out
        self.failure: ScriptFailure | None = None
        self._lines = source.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        self._output = cast(TextIO, output)
        self._own: Surroundings = self._output, self._output, self, RECURSION_LIMIT
        self._outer = _surroundings()
        self._limit = limit
        self._began = self._break_at = 0.0
        self._stopped = self._suspended = False
        self._work = self._execute(source)

    def resume(self, stop: bool) -> None:
        """Run until the next break between rounds of a loop, or the end."""
        self._stopped |= stop
        if not self.running or self._suspended:  # `break_inside` goes on by itself
            return
        try:
            try:
                self._begin_slice()
                self._work.send(None)
            finally:
                self._end_slice(self._outer)
        except StopIteration:
            self.running = False
        except BaseException as error:
            self.running = False
            self.failure = self._explain(error)

    def break_inside(self, frame: types.FrameType | None, suspend: Callable[[], object]) -> None:
        """Take a break in the middle of `frame`, if that is safe; it lasts until `suspend` returns.

        The page calls this from a signal handler, in browsers that can set Python's stack aside.
        """
        if self._ending or not _may_break(frame):
            return
        # The script's calls are still there, and may go deeper than the lab's limit.
        stdout, stderr, script, depth = outer = self._outer
        self._end_slice((stdout, stderr, script, max(depth, sys.getrecursionlimit())))
        self._suspended = True
        try:
            suspend()
        finally:
            self._suspended = False
            self._begin_slice()
            self._outer = outer
        if self._ending:
            raise KeyboardInterrupt

    @property
    def _ending(self) -> bool:
        return self._break_at == -math.inf

    def _begin_slice(self) -> None:
        self._began = perf_counter()
        ending = self._stopped or self.seconds >= self._limit
        self._break_at = -math.inf if ending else self._began + SLICE
        self._outer = _surroundings()
        _restore(self._own)

    def _end_slice(self, outer: Surroundings) -> None:
        self._own = _surroundings()
        _restore(outer)
        self.seconds += perf_counter() - self._began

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
        if not self._ending:
            yield
        if self._ending:
            raise KeyboardInterrupt
        return True

    def _print(self, *values: object, file: TextIO | None = None, **options: Any) -> None:
        """A force that the scene calls after the script has ended still prints to the panel."""
        if file is None:
            file = sys.stdout if Script.active else self._output
        print(*values, file=file, **options)

    def _explain(self, error: BaseException) -> ScriptFailure | None:
        if isinstance(error, SystemExit) and error.code in (None, 0):
            return None
        reason = None
        if isinstance(error, KeyboardInterrupt) and self._stopped:
            reason = tr("You stopped the script.")
        elif isinstance(error, KeyboardInterrupt) and self.seconds >= self._limit:
            reason = tr(
                "Stopped at the time limit of {seconds:g} s. "
                "If the script needs longer, raise the limit.",
                seconds=self._limit,
            )
        elif isinstance(error, KeyboardInterrupt) and perf_counter() > self._began + STUCK:
            reason = tr("Your function ran for too long.")
        return describe(undisguised(error), reason, self._lines)


def _surroundings() -> Surroundings:
    return sys.stdout, sys.stderr, Script.active, sys.getrecursionlimit()


def _restore(surroundings: Surroundings) -> None:
    sys.stdout, sys.stderr, Script.active, depth = surroundings
    sys.setrecursionlimit(depth)


def _may_break(frame: types.FrameType | None) -> bool:
    while frame and not str(frame.f_globals.get("__name__")).startswith(UNBREAKABLE):
        frame = frame.f_back
        if frame and frame.f_code is Script._execute.__code__:
            return True
    return False
