"""The Python panel's channels."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypedDict

from physics.parameters.inputs import Options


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


class ScriptCurve(TypedDict):
    """It is `rising` if x ascends without gaps."""

    label: str
    style: Literal["line", "points"]
    pen: int
    rising: bool
    x: Sequence[float | None]
    y: Sequence[float | None]


class ScriptChart(NamedTuple):
    title: str
    x_label: str = "x"
    y_label: str = "y"
    curves: Sequence[ScriptCurve] = ()


class ConsoleChannels(TypedDict):
    """`scriptFailure` is of the latest script, or of a function that one left in the scene."""

    scripts: ScriptsView
    scriptSeconds: float  # that the running one has had so far
    scriptStatus: str  # how the latest one ended
    scriptOutput: str
    scriptCharts: Sequence[ScriptChart]
    scriptFailure: ScriptFailure | None
