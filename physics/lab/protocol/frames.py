"""One call from the page: commands go in, and the session's and tools' channels come out."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

from physics.lab.protocol.book import BookChannels
from physics.lab.protocol.channels import SessionChannels
from physics.lab.protocol.console import ConsoleChannels
from physics.lab.protocol.data import DataChannels, EditorView
from physics.lab.protocol.measuring import StopwatchControls
from physics.lab.protocol.results import Failure, Result
from physics.lab.protocol.trials import TrialsChannels


class Channels(SessionChannels, BookChannels, DataChannels, ConsoleChannels, TrialsChannels):
    measuring: Mapping[str, str]  # what each instrument that is out reads, for a screen reader
    stopwatch: StopwatchControls | None
    recording: EditorView | None  # if the measurement that is shown is a sound or a video


class FrameRequest(TypedDict):
    """Without `elapsed`, in seconds, no time passes."""

    commands: Sequence[Mapping[str, object]]
    elapsed: NotRequired[float]
    pictureOnly: NotRequired[bool]  # on a slow computer: the numbers may wait for a later frame


class FrameReply(TypedDict):
    """A result for each command, sent with those channels that changed.

    A `failure` outside any command has paused the scene.
    """

    results: Sequence[Result[object]]
    failure: NotRequired[Failure]
