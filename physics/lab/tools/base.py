"""Parts of the lab that load on first use. The command "NAME.verb" goes to the tool NAME."""

from collections.abc import Iterator, Mapping, Sequence
from pkgutil import resolve_name

from physics.book.book import LabBook
from physics.lab.protocol.results import Failure
from physics.lab.session import Session
from physics.scenes.handling import Handle
from physics.scenes.instant import AnyInstant
from physics.scenes.shapes import Overlaid

# Name: "module:class". Before it sends one a command, the page loads it, and numpy if need be.
TOOLS = {
    "book": "physics.lab.book.tool:BookTool",
    "kept": "physics.lab.book.kept:KeptTool",
    "homework": "physics.lab.book.homework:HomeworkTool",
    "lesson": "physics.lab.tools.homework.editor:LessonEditor",
    "marks": "physics.lab.tools.homework.marks:MarksTool",
    "measure": "physics.lab.tools.measuring.tool:MeasuringTool",
    "data": "physics.lab.tools.data:DataTool",
    "recording": "physics.lab.tools.recordings.tool:RecordingTool",
    "python": "physics.lab.console.tool:Console",
    "trials": "physics.lab.tools.trials.tool:TrialsTool",
}


class Tool:
    """One instance lives as long as its lab, across changes of scene.

    Its commands are its methods `do_VERB`. Each gives a JSON-ready value or raises an InputError.
    """

    toolbox: "Toolbox"
    companions: Sequence[str] = ()  # tools that are loaded with it
    # Those of the latest overlay. Their ids start with "NAME.", and they leave the run alone.
    handles: Sequence[Handle] = ()
    is_moving = False  # whether its overlay changes with the time, even over a scene at rest

    def __init__(self, session: Session) -> None:
        self.session = session

    def end_book(self, book: LabBook, successor: LabBook | None) -> None:
        """Called before a book is removed, or emptied into `successor`. Write no more to it."""

    def channels(self) -> Mapping[str, object]:
        """Entries for the frame, sent when they change. Keep unchanged ones the same object."""
        return {}

    def overlay(self, instant: AnyInstant) -> Sequence[Overlaid]:
        """Shapes to draw over the scene."""
        return []

    def drag(self, handle: str, x: float, y: float) -> None:
        """Move one of `handles` to a point in the plane of the picture."""

    def recover(self, error: BaseException) -> Failure | None:
        """If this tool caused the error, put things right and give the failure to report."""
        return None


class Toolbox:
    """The tools that one session has used so far."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._tools: dict[str, Tool] = {}
        # A tool's handle. It then stands in for the one that the scene has selected.
        self.selected: str | None = None
        self.held: str | None = None
        self.canvas = 900.0, 600.0  # its size, in the pixels that shapes are given in

    def owner(self, handle: str | None) -> Tool | None:
        return next((tool for tool in self for each in tool.handles if each.id == handle), None)

    def __iter__(self) -> Iterator[Tool]:
        return iter(self._tools.values())

    def __getitem__(self, name: str) -> Tool:
        if name not in self._tools:
            tool = self._tools[name] = resolve_name(TOOLS[name])(self._session)
            tool.toolbox = self
            for companion in tool.companions:
                self[companion]
        return self._tools[name]
