"""What the page calls: a JSON string in, a JSON string out, once a frame."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Literal

from physics.errors import InputError, quote
from physics.lab.commands import SessionCommands
from physics.lab.exports import plot_csv
from physics.lab.frames.channels import Frames
from physics.lab.protocol.encoding import encode, snake_case
from physics.lab.protocol.frames import FrameReply, FrameRequest
from physics.lab.protocol.results import Failure, Result
from physics.lab.session import Session
from physics.lab.thumbnails import Thumbnails
from physics.lab.tools.base import TOOLS
from physics.language import ENGLISH, read_catalogue, tr
from physics.scenes import SCENES
from physics.scenes.teaching import Diagram
from physics.setups.files import read_text

_FAILURES = (Exception, SystemExit, KeyboardInterrupt)


class Bridge(SessionCommands):
    """One for each lab. No exception gets past it: each becomes a `Failure` in the reply."""

    def __init__(self) -> None:
        super().__init__(Session())
        self._language = ENGLISH
        self._thumbnails = Thumbnails()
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

    def _result(self, command: Mapping[str, object]) -> Result[object]:
        try:
            fields = {snake_case(name): value for name, value in command.items() if name != "type"}
            value = self._method(str(command.get("type")))(**fields)
            if value is not None:
                encode(value)  # so that a NaN fails this command alone
        except _FAILURES as error:
            return self._failure(error)
        return {"value": value}

    def _method(self, command: str) -> Callable[..., object]:
        """The command "VERB" or "TOOL.VERB" is the method `do_VERB`; its fields are arguments."""
        tool, _, verb = command.partition(".")
        owner, verb = (self.tools[tool], verb) if verb and tool in TOOLS else (self, command)
        method: Callable[..., object] | None = getattr(owner, f"do_{verb}", None)
        if not method:
            raise InputError("{name} is not a command", name=quote(command))
        return method

    def do_language(
        self, catalogue: memoryview | None = None, decimal_sign: str | None = None
    ) -> None:
        """`catalogue` is a compiled one; English has none. The sign is the reader's region's."""
        self._language = read_catalogue(bytes(catalogue), decimal_sign) if catalogue else ENGLISH
        self._frames = Frames(self.session, self.tools)  # so that every channel is sent again

    def do_picture(
        self,
        theme: Literal["light", "dark"] | None = None,
        size: tuple[float, float] | None = None,
        energy: bool = False,
        text: str = "",
    ) -> str:
        """As SVG: the instant drawn, or the set-up file `text` at its release. `size` is in px."""
        from physics.pictures.svg import draw, run_to  # the page starts without it

        shown = (*run_to(read_text(text), 0.0), []) if text else self._frames.shown()
        return draw(*shown, theme=theme, size=size, energy=energy, language=self._language)

    def do_chart_pictures(self, charts: Sequence[str]) -> list[str]:
        from physics.pictures.svg import draw_charts  # the page starts without it

        scene, instant, _ = self._frames.shown()
        return draw_charts(scene, instant, charts, self.session.player.is_at_stop, self._language)

    def do_plot_csv(self, plot: str, decimal_comma: bool) -> str:
        return plot_csv(*self._frames.shown()[:2], plot, decimal_comma)

    def do_thumbnail(self, scene: str, preset: str = "", text: str = "") -> Diagram | None:
        return self._thumbnails.work_on(scene, preset, text)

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
