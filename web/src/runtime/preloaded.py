"""Imports bytecode straight from memory, which is far quicker than from a zip or from files.

The start imports this first, so it uses only what is built into the interpreter.
"""

import gc
import marshal
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import PathFinder, SourcelessFileLoader, spec_from_file_location

_paths: dict[str, str] = {}  # by module name
_bytecode: dict[str, bytes] = {}  # by path


def add(files: dict[str, bytes]) -> None:
    """Offer .pyc files as if they stood beside this one."""
    for name, data in files.items():
        module = name.removesuffix(".pyc").removesuffix("/__init__").replace("/", ".")
        _paths[module] = f"{__file__.rpartition('/')[0]}/{name}"
        _bytecode[_paths[module]] = data


def carried(name: str) -> dict[str, bytes]:
    """A dictionary that the build put beside this file, in the start's zip."""
    packed = globals()["__loader__"].get_data(name)
    return dict(marshal.loads(__import__("_zstd").ZstdDecompressor().decompress(packed)))


class _Loader(SourcelessFileLoader):
    def get_data(self, path: str) -> bytes:
        return _bytecode.get(path) or super().get_data(path)


class _Finder:
    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in _paths:
            return None
        return spec_from_file_location(name, _paths[name], loader=_Loader(name, _paths[name]))


gc.disable()  # imports make many objects and almost no garbage; sitecustomize.finish ends this
add(carried("modules.pack"))
sys.meta_path.insert(sys.meta_path.index(PathFinder), _Finder)
