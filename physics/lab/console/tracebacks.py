"""Errors told in terms of the user's own lines."""

import traceback
from collections.abc import Sequence

from physics.lab.console.breaks import FILENAME
from physics.lab.protocol.console import ScriptFailure, SourceLine
from physics.language import joined

# Each script keeps its lines among its built-in names. A function may outlive the text in the
# editor, and this way its lines live exactly as long as it does.
SOURCE = "<source>"
MOST_CALLS = 12  # in a traceback: the first half of these, and the last
MOST_CAUSES = 3
LONGEST_MESSAGE = 2000  # characters
LONGEST_LINE = 200


def quoted(where: SourceLine) -> str:
    inside = "" if where.scope.startswith("<") else f", in {where.scope}"
    return f"  Line {where.line}{inside}\n    {_cut(where.text.strip(), LONGEST_LINE)}"


def undisguised(error: BaseException) -> BaseException:
    """A StopIteration turns into a RuntimeError on its way out of a generator or coroutine."""
    cause = error.__cause__
    return cause if isinstance(error, RuntimeError) and isinstance(cause, StopIteration) else error


def user_lines(error: BaseException) -> list[SourceLine]:
    """The user's lines that led to `error`, outermost first."""
    return [
        _source_line(frame.f_builtins.get(SOURCE, ()), line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == FILENAME
    ]


def definition_of(function: object) -> SourceLine | None:
    """Where a script defined `function`, if one did."""
    code = getattr(function, "__code__", None)
    if code is None or code.co_filename != FILENAME:
        return None
    lines = getattr(function, "__builtins__", {}).get(SOURCE, ())
    return _source_line(lines, code.co_firstlineno, code.co_name)


def describe(
    error: BaseException, reason: str | None = None, lines: Sequence[str] = ()
) -> ScriptFailure:
    """`reason` stands in for Python's own words. `lines` are those that a syntax error is in."""
    found = user_lines(error)
    if isinstance(error, SyntaxError) and not found and error.lineno:
        where = _source_line(lines, error.lineno)
        message = f"{type(error).__name__}: {error.msg}"
        indent = len(where.text) - len(where.text.lstrip())
        before = (error.offset or 0) - 1 - indent
        caret = f"\n    {' ' * before}^" if 0 <= before < LONGEST_LINE else ""
        return ScriptFailure(message, f"{quoted(where)}{caret}\n{message}", where)
    message = reason or _message(error)
    parts, cause = [_listing(found, message)], error
    while not reason and len(parts) <= MOST_CAUSES:
        earlier = cause.__cause__ or (None if cause.__suppress_context__ else cause.__context__)
        if earlier is None or not user_lines(earlier):
            break
        cause = earlier
        parts.insert(0, _listing(user_lines(cause), _message(cause)))
    return ScriptFailure(message, joined("\n\nThat led to:\n", parts), found[-1] if found else None)


def _source_line(lines: Sequence[str], line: int | None, function: str = "<module>") -> SourceLine:
    line = line or 1
    return SourceLine(line, lines[line - 1] if 0 < line <= len(lines) else "", function)


def _message(error: BaseException) -> str:
    # Given the traceback, Python adds its "Did you mean" to a misspelt name.
    summary = traceback.TracebackException.from_exception(error, limit=0, lookup_lines=False)
    return _cut("".join(summary.format_exception_only()).strip(), LONGEST_MESSAGE)


def _listing(found: list[SourceLine], message: str) -> str:
    entries = [quoted(where) for where in found]
    if len(entries) > MOST_CALLS:
        half = MOST_CALLS // 2
        entries[half:-half] = [f"  … {len(entries) - MOST_CALLS} more calls …"]
    return joined("\n", [*entries, message])


def _cut(text: str, length: int) -> str:
    return text if len(text) <= length else text[:length] + "…"
