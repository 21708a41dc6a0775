"""Install, compile and archive Python files. Like all of this directory, it runs in Pyodide."""

import ast
import importlib
import importlib.util
import io
import marshal
import site
import sys
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from compression import zstd

SITE_PACKAGES = Path(site.getsitepackages()[0])
Files = dict[str, bytes]

# PEP 552: these flags tie a .pyc to its source by a hash that the importer does not check.
PYC_HEADER = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)


async def install(wheels: Iterable[Path]) -> None:
    sys.path.append(str(next(Path("/wheels").glob("micropip-*.whl"))))
    import micropip

    await micropip.install([f"emfs:{wheel}" for wheel in wheels], deps=False)
    importlib.invalidate_caches()


def page_wheels() -> list[Path]:
    """The packages that the page carries, besides its own."""
    return sorted(path for path in Path("/wheels").glob("*.whl") if "micropip" not in path.name)


def installed_files(package: str) -> Files:
    return {
        str(path.relative_to(SITE_PACKAGES)): path.read_bytes()
        for path in sorted((SITE_PACKAGES / package).rglob("*"))
        if path.is_file()
    }


def bytecode(source: bytes | ast.Module, filename: str, docstrings: bool = True) -> bytes:
    code = compile(source, filename, "exec", dont_inherit=True, optimize=0 if docstrings else 2)
    return PYC_HEADER + marshal.dumps(code)


def module_name(path: str) -> str:
    return path.partition(".")[0].removesuffix("/__init__").replace("/", ".")


def pack(files: Mapping[str, bytes | int]) -> bytes:
    # Version 2 has no back-references, whose use would depend on reference counts.
    return marshal.dumps(dict(sorted(files.items())), 2)


def compress(data: bytes) -> bytes:
    """For what Python opens. The browser itself opens only gzip, which is a fifth larger."""
    options = {
        zstd.CompressionParameter.compression_level: 19,
        zstd.CompressionParameter.window_log: 25,
        zstd.CompressionParameter.checksum_flag: 1,
    }
    return bytes(zstd.compress(data, options=options))


def archive(files: Files) -> bytes:
    """Two frames: each file's size by its name, and then the contents in that order."""
    sizes = pack({name: len(data) for name, data in files.items()})
    contents = b"".join(files[name] for name in sorted(files))
    return compress(sizes) + compress(contents)


def read_zip(path: str | Path) -> Files:
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def stored_zip(files: Files) -> bytes:
    """A zip without compression or dates: the browser inflates far faster than zipimport."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(zipfile.ZipInfo(name), files[name])
    return buffer.getvalue()
