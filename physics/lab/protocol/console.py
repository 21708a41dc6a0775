"""The Python panel's channels."""

from collections.abc import Sequence
from typing import NamedTuple, TypedDict

from physics.parameters.inputs import Options
from physics.scenes.dashboard import PlotFigure


class ScriptsView(TypedDict):
    """The chosen script, and the menu of all."""

    bookId: str
    name: str
    source: str
    menu: Sequence[tuple[str, Options]]  # under each heading, names and titles
    discard: str  # the button's label; empty if there is nothing to discard
    lastDiscarded: str
    remark: str


class SourceLine(NamedTuple):
    """`line` counts from 1, and `scope` names the function that it stands in."""

    line: int
    text: str
    scope: str = "<module>"


class ScriptFailure(NamedTuple):
    """`where` is the innermost of the user's lines."""

    message: str
    trace: str
    where: SourceLine | None


class ConsoleChannels(TypedDict):
    """`scriptFailure` is of the latest script, or of a function that one left in the scene."""

    scripts: ScriptsView
    scriptSeconds: float  # that the running one has had so far
    scriptStatus: str  # how the latest one ended
    scriptOutput: str
    scriptCharts: Sequence[PlotFigure]
    scriptFailure: ScriptFailure | None
