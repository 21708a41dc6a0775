"""The Python half of the loader: it unpacks files, and interrupts calls that run long."""

import importlib
import importlib.machinery
import marshal
import os
import signal
import site
import sys
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator
from types import CodeType, FrameType
from typing import Protocol

import generated
import preloaded

SITE_PACKAGES = site.getsitepackages()[0]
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


def install(files: dict[str, bytes]) -> None:
    """Modules stay in memory; data files are written where their modules look for them."""
    modules = {name: data for name, data in files.items() if name.endswith(".pyc")}
    preloaded.add(modules, SITE_PACKAGES)
    unpack([(name, files[name]) for name in files.keys() - modules], SITE_PACKAGES)


def unpack(files: Iterable[tuple[str, bytes]], directory: str) -> None:
    folders = set()
    for name, data in files:
        if (folder := name.rpartition("/")[0]) not in folders:
            os.makedirs(f"{directory}/{folder}", exist_ok=True)
            folders.add(folder)
        with open(f"{directory}/{name}", "wb", buffering=0) as file:
            file.write(data)


class Archives:
    """Finds the modules that the start does without, and unpacks each archive on first use."""

    def __init__(self, hand_over: Callable[[str], JsBuffer | None]) -> None:
        self._hand_over = hand_over
        self._homes = preloaded.carried("homes.pack")
        self._unpacked: set[str] = set()

    def find_spec(
        self, name: str, path: object = None, target: object = None
    ) -> importlib.machinery.ModuleSpec | None:
        if name not in self._homes or not self.open(self._homes[name].decode()):
            return None
        folder = "/".join([LIBRARY, *name.split(".")[:-1]])
        return importlib.machinery.PathFinder.find_spec(name, [folder])

    def open(self, archive: str) -> bool:
        """Unpack it if the page has loaded it, and say whether its modules are there."""
        if archive not in self._unpacked and (data := self._hand_over(archive)):
            unpack(read_archive(data.to_bytes()), LIBRARY)
            sys.path_importer_cache.clear()  # it may list these folders as they were
            self._unpacked.add(archive)
        return archive in self._unpacked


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
        self,
        physics: JsBuffer,
        hand_over: Callable[[str], JsBuffer | None],
        begin_break: Callable[[], Awaitable[None]],
        begin_slice: Callable[[], None],
    ) -> None:
        install(dict(read_archive(physics.to_bytes())))
        generated.serve(preloaded.carried("generated.pack"))
        archives = Archives(hand_over)
        sys.meta_path.append(archives)
        self.open_archive = archives.open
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
