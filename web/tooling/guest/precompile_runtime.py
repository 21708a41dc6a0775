"""Compile the standard library and numpy, and compress Pyodide itself."""

import gzip
import sys
from pathlib import Path

import packing

OUTPUT = Path("/output")


def compiled(files: packing.Files, directory: str, docstrings: bool = True) -> packing.Files:
    """Swap each source file for its bytecode, and keep extension modules."""
    return {name: data for name, data in files.items() if name.endswith(".so")} | {
        f"{name}c": packing.bytecode(source, f"{directory}/{name}", docstrings)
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
    stdlib = packing.read_zip(stdlib_zip)
    numpy = packing.installed_files("numpy")
    numpy = {path: data for path, data in numpy.items() if "/tests/" not in path}
    loader = compiled(
        {path.name: path.read_bytes() for path in Path("/loader").glob("*.py")}, "/lib"
    )
    for name, files in {
        "stdlib.zip": compiled(stdlib, stdlib_zip),
        # The start-up payload is drawn from this one, and is a quarter smaller without docstrings.
        "page-stdlib.zip": compiled(stdlib, stdlib_zip, docstrings=False) | loader,
        "numpy.zip": compiled(numpy, str(packing.SITE_PACKAGES)),
    }.items():
        (OUTPUT / name).write_bytes(packing.stored_zip(files))
    (OUTPUT / "numpy-notices.txt").write_text(numpy_notices(), "utf-8")
    for name in ("pyodide.asm.mjs", "pyodide.asm.wasm"):
        data = Path("/pyodide", name).read_bytes()
        (OUTPUT / f"{name}.gz").write_bytes(gzip.compress(data, mtime=0))
