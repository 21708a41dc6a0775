"""What the page calls: a JSON string in, a JSON string out, once a frame."""

import json
from typing import cast

from physics.errors import InputError
from physics.lab.commands import carry_out
from physics.lab.dragging import Dragging
from physics.lab.frames.channels import Frames
from physics.lab.protocol.commands import (
    LanguageCommand,
    PictureCommand,
    PlotCsvCommand,
    SessionCommand,
    ThumbnailCommand,
)
from physics.lab.protocol.encoding import encode
from physics.lab.protocol.frames import Command, FrameReply, FrameRequest
from physics.lab.protocol.results import Failure, Result
from physics.lab.session import Session
from physics.lab.thumbnails import Thumbnails
from physics.lab.tools.base import TOOLS, Toolbox
from physics.language import ENGLISH, read_catalogue, tr
from physics.scenes import SCENES

_FAILURES = (Exception, SystemExit, KeyboardInterrupt)


class Bridge:
    """One for each lab. No exception gets past it: each becomes a `Failure` in the reply."""

    def __init__(self) -> None:
        self.session = Session()
        self.tools = Toolbox(self.session)
        self._language = ENGLISH
        self._thumbnails = Thumbnails()
        self._dragging = Dragging(self.session, self.tools)
        self._frames = Frames(self.session, self.tools)

    def frame(self, text: str, *buffers: memoryview) -> str:
        """In `text`, {"$buffer": n} stands for the nth of `buffers`."""

        def with_buffer(entry: dict[str, int]) -> object:
            return buffers[entry["$buffer"]] if "$buffer" in entry else entry

        request: FrameRequest = json.loads(text, object_hook=with_buffer if buffers else None)
        reply: FrameReply = {"results": [self._result(each) for each in request["commands"]]}
        try:
            return self._with_channels(
                reply, request.get("elapsed"), request.get("pictureOnly", False)
            )
        except _FAILURES as error:
            reply["failure"] = self._failure(error)
            self.session.player.halt()
        try:
            return self._with_channels(reply, None)
        except _FAILURES:  # not even the paused scene can be drawn
            return encode(self._language.translate(reply))

    def _result(self, command: Command) -> Result[object]:
        try:
            tool, _, verb = str(command.get("type")).partition(".")
            if verb and tool in TOOLS:
                value = self.tools[tool].carry_out(command)
            elif tool == "picture":
                value = self._frames.picture(cast(PictureCommand, command), self._language)
            elif tool == "language":
                return self._set_language(cast(LanguageCommand, command))
            elif tool == "thumbnail":
                value = self._thumbnails.work_on(cast(ThumbnailCommand, command))
            elif tool == "plot_csv":
                value = self._frames.plot_csv(cast(PlotCsvCommand, command))
            else:
                value = carry_out(self.session, self._dragging, cast(SessionCommand, command))
            if value is not None:
                encode(value)  # so that a NaN fails this command alone
        except _FAILURES as error:
            return self._failure(error)
        return {"value": value}

    def _set_language(self, command: LanguageCommand) -> Result[object]:
        self._language = ENGLISH
        if "catalogue" in command:
            self._language = read_catalogue(bytes(command["catalogue"]), command.get("decimalSign"))
        self._frames = Frames(self.session, self.tools)  # so that every channel is sent again
        return {"value": None}

    def _with_channels(
        self, reply: FrameReply, elapsed: float | None, picture_only: bool = False
    ) -> str:
        try:
            if elapsed is not None:
                self.session.advance(elapsed)
            elapsed = None if reply["results"] else elapsed
            channels = self._frames.next(elapsed, self._language, picture_only)
            if elapsed is not None:
                self.session.player.work_ahead()
            return encode(self._language.translate({**reply, **channels}))
        except BaseException:
            self._frames = Frames(self.session, self.tools)  # this one is lost, so send all again
            raise

    def _failure(self, error: BaseException) -> Failure:
        for tool in self.tools:
            if failure := tool.recover(error):
                return failure
        if isinstance(error, KeyboardInterrupt):
            message = tr("Python ran for too long without a break, and was stopped")
            return {"kind": "timeout", "error": str(message), "labelled": message}
        if isinstance(error, InputError):
            return {
                "kind": "input",
                "error": str(error),
                "labelled": error.with_labels(self.session.setup.labels()),
                "parameter": error.parameter and str(error.parameter),
            }
        import traceback  # slow to import, and seldom needed

        trace = "".join(traceback.format_exception(error))
        return {"kind": "fault", "error": f"{type(error).__name__}: {error}", "trace": trace}


def previews(catalogue: bytes = b"") -> str:
    """Each scene's first frame, which the page shows while Python starts. `catalogue` is a .mo."""
    language = [{"type": "language", "catalogue": {"$buffer": 0}}] if catalogue else []
    first_frames = {}
    for name in SCENES:
        command = {"type": "open_link", "scene": name, "values": {}, "opening": True}
        request = encode({"commands": [*language, command]})
        first_frames[name] = json.loads(Bridge().frame(request, memoryview(catalogue)))
        for result in first_frames[name]["results"]:
            if "error" in result:  # the frame is then that of the default scene
                reason = result.get("trace") or result["error"]
                raise RuntimeError(f"the scene {name} does not open:\n{reason}")
    return encode(first_frames)
