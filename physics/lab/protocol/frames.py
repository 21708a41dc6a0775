"""One call from the page: the session's commands and channels, with those of each tool."""

from collections.abc import Sequence
from typing import NotRequired, TypeAlias, TypedDict

from physics.lab.protocol.book import BookAnswers, BookChannels, BookCommand
from physics.lab.protocol.channels import SessionChannels
from physics.lab.protocol.commands import (
    LanguageCommand,
    PictureCommand,
    PlotCsvCommand,
    SessionAnswers,
    SessionCommand,
    ThumbnailCommand,
)
from physics.lab.protocol.console import ConsoleAnswers, ConsoleChannels, ConsoleCommand
from physics.lab.protocol.data import DataAnswers, DataChannels, DataCommand
from physics.lab.protocol.measuring import MeasureCommand, MeasuringChannels
from physics.lab.protocol.recordings import (
    RecordingAnswers,
    RecordingChannels,
    SoundCommand,
    VideoCommand,
)
from physics.lab.protocol.results import Failure, Result
from physics.lab.protocol.trials import TrialsAnswers, TrialsChannels, TrialsCommand

Command: TypeAlias = (
    SessionCommand
    | LanguageCommand
    | PictureCommand
    | PlotCsvCommand
    | ThumbnailCommand
    | BookCommand
    | MeasureCommand
    | DataCommand
    | SoundCommand
    | VideoCommand
    | ConsoleCommand
    | TrialsCommand
)


class Answers(
    SessionAnswers, BookAnswers, DataAnswers, RecordingAnswers, ConsoleAnswers, TrialsAnswers
):
    pass


class Channels(
    SessionChannels,
    BookChannels,
    MeasuringChannels,
    DataChannels,
    RecordingChannels,
    ConsoleChannels,
    TrialsChannels,
):
    pass


class FrameRequest(TypedDict):
    """Without `elapsed`, in seconds, no time passes."""

    commands: Sequence[Command]
    elapsed: NotRequired[float]
    pictureOnly: NotRequired[bool]  # on a slow computer: the numbers may wait for a later frame


class FrameReply(TypedDict):
    """A result for each command, sent with those channels that changed.

    A `failure` outside any command has paused the scene.
    """

    results: Sequence[Result[object]]
    failure: NotRequired[Failure]
