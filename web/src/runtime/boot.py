"""The Python half of the loader: it unpacks files, and interrupts calls that run long."""

import importlib
import marshal
import os
import signal
import sys
import time
from collections.abc import Awaitable, Callable, Iterator
from importlib.machinery import ModuleSpec, PathFinder
from types import CodeType, FrameType
from typing import Protocol

import generated
import preloaded

LIBRARY = "/lib/library"


class JsBuffer(Protocol):
    def to_bytes(self) -> bytes: ...


def read_archive(data: bytes) -> Iterator[tuple[str, bytes]]:
    """One file at a time, since WebAssembly never gives back the memory of a peak.

    The C module alone is used, as `compression.zstd` takes longer to import than this to run.
    """
    zstd = importlib.import_module("_zstd")
    index, contents = zstd.ZstdDecompressor(), zstd.ZstdDecompressor()
    sizes = index.decompress(data)
    if index.eof:
        contents.decompress(index.unused_data, 0)
        for name, size in marshal.loads(sizes).items():
            yield name, contents.decompress(b"", size) if size else b""
    if index.eof and not contents.eof:
        contents.decompress(b"")  # the checksum
    if not contents.eof:
        raise zstd.ZstdError("the archive is cut short")


def unpack(archive: JsBuffer) -> None:
    for name, data in read_archive(archive.to_bytes()):
        os.makedirs(os.path.dirname(f"{LIBRARY}/{name}"), exist_ok=True)
        with open(f"{LIBRARY}/{name}", "wb", buffering=0) as file:
            file.write(data)
    sys.path_importer_cache.clear()  # it may list these folders as they were


class LibraryFinder:
    """Finds unpacked modules, also in a package that the start has loaded from elsewhere."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, ["/".join([LIBRARY, *name.split(".")[:-1]])])


class Watchdog:
    """Turns the page's interrupts into KeyboardInterrupt, in a way that a script cannot ignore.

    A loop with a bare `except:` swallows each interrupt. So from the second one on, every line
    of the user's own code raises it, that of the handler too. Installed code is left to run, so
    that the lab can still report what happened.
    """

    def __init__(self) -> None:
        self._interrupted = False
        self._monitoring = vars(sys)["monitoring"]  # newer than the Python that checks this file
        self._tool = self._monitoring.DEBUGGER_ID
        self._monitoring.use_tool_id(self._tool, "watchdog")
        self._monitoring.register_callback(self._tool, self._monitoring.events.LINE, self._on_line)
        signal.signal(signal.SIGINT, self._on_interrupt)

    def stand_down(self) -> None:
        self._interrupted = False
        self._monitoring.set_events(self._tool, 0)

    def _on_interrupt(self, number: int, frame: FrameType | None) -> None:
        if self._interrupted:
            self._monitoring.set_events(self._tool, self._monitoring.events.LINE)
        self._interrupted = True
        raise KeyboardInterrupt

    def _on_line(self, code: CodeType, line: int) -> None:
        if not code.co_filename.startswith(("/lib/", "<frozen ", "<string>")):
            raise KeyboardInterrupt


def _sleep(seconds: float) -> None:
    """Wait in Python. The built-in spins too, as a page cannot block, but is deaf to interrupts."""
    if not seconds >= 0:
        raise ValueError("sleep length must be non-negative")
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


class Host:
    """What interpreter.ts calls."""

    def __init__(
        self, begin_break: Callable[[], Awaitable[None]], begin_slice: Callable[[], None]
    ) -> None:
        generated.serve(preloaded.carried("generated.pack"))
        sys.meta_path.append(LibraryFinder)
        self.unpack = unpack
        vars(time)["sleep"] = _sleep
        self.new_bridge = importlib.import_module("physics.bridge").Bridge
        sys.modules["sitecustomize"].finish()
        self.stand_down = Watchdog().stand_down
        self._begin_break, self._begin_slice = begin_break, begin_slice
        signal.signal(signal.SIGALRM, self._on_break_due)

    def call_with_breaks(self, frame: Callable[[str], str], request: str) -> str:
        sys.modules["sitecustomize"].start_event_loop()
        vars(time)["sleep"] = _sleep  # the event loop brings its own, which nothing could stop
        self._begin_slice()
        return frame(request)

    def _on_break_due(self, number: int, frame: FrameType | None) -> None:
        scripts = sys.modules.get("physics.lab.console.script")
        if script := getattr(getattr(scripts, "Script", None), "active", None):
            script.break_inside(frame, self._suspend)

    def _suspend(self) -> None:
        importlib.import_module("pyodide.ffi").run_sync(self._begin_break())
        self._begin_slice()
