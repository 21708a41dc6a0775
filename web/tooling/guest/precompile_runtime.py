"""Compile the standard library and numpy, and pack what the page unpacks only on first use."""

import sys

PYODIDE_START_MODULES = frozenset(sys.modules)

import gzip
from pathlib import Path

import packing
from compression import zstd

OUTPUT = Path("/output")

# What a script in an offline page has no use for. Each name covers its submodules too.
LEFT_OUT = {
    "networks": "asyncio email ftplib html http imaplib mailbox mimetypes netrc poplib smtplib "
    "socketserver urllib.request urllib.robotparser webbrowser wsgiref xml xmlrpc",
    "processes and terminals": "_pyrepl concurrent multiprocessing optparse pty tty",
    "debugging and testing": "bdb doctest pdb pickletools tabnanny trace unittest "
    "numpy.conftest numpy.testing",
    "packaging": "compileall importlib.metadata modulefinder plistlib tarfile zipapp "
    "numpy._pyinstaller numpy.f2py numpy.random._examples",
    "slow twins of C modules": "_pydatetime _pyio",
    "jokes": "__hello__ __phello__ antigravity",
}
NEEDED_BY_HELP = ("_pyrepl", "_pyrepl.pager")


def is_wanted(path: str) -> bool:
    name = packing.module_name(path)
    prefixes = tuple(f"{prefix}." for names in LEFT_OUT.values() for prefix in names.split())
    if name in PYODIDE_START_MODULES or "/tests/" in path:
        return False
    return name in NEEDED_BY_HELP or not f"{name}.".startswith(prefixes)


def compiled(files: packing.Files, directory: str) -> packing.Files:
    """Swap each source file for its bytecode, and keep extension modules."""
    return {name: data for name, data in files.items() if name.endswith(".so")} | {
        f"{name}c": packing.bytecode(source, f"{directory}/{name}")
        for name, source in files.items()
        if name.endswith(".py")
    }


def numpy_notices() -> str:
    folder = next(packing.SITE_PACKAGES.glob("numpy-*.dist-info")) / "licenses"
    return "\n\n".join(
        f"--- {path.relative_to(folder)}\n\n{path.read_text('utf-8').strip()}"
        for path in sorted(folder.rglob("*"))
        if path.is_file()
    )


async def main() -> None:
    await packing.install(Path("/wheels").glob("numpy-*.whl"))
    stdlib_zip = next(entry for entry in sys.path if entry.endswith(".zip"))
    stdlib = compiled(packing.read_zip(stdlib_zip), stdlib_zip)
    numpy = {
        path: data for path, data in packing.installed_files("numpy").items() if is_wanted(path)
    }
    library = compiled(numpy, str(packing.SITE_PACKAGES))
    library |= {path: data for path, data in stdlib.items() if is_wanted(path)}
    options = {
        zstd.CompressionParameter.compression_level: 19,
        zstd.CompressionParameter.checksum_flag: 1,
    }
    (OUTPUT / "library.zst").write_bytes(zstd.compress(packing.pack(library), options=options))
    (OUTPUT / "library.txt").write_text("\n".join(sorted(map(packing.module_name, library))))
    (OUTPUT / "stdlib.zip").write_bytes(packing.stored_zip(stdlib))
    (OUTPUT / "numpy-notices.txt").write_text(numpy_notices(), "utf-8")
    for name in ("pyodide.asm.mjs", "pyodide.asm.wasm"):
        data = Path("/pyodide", name).read_bytes()
        (OUTPUT / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))
