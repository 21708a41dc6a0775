"""Compile the standard library and the packages."""

import sys
from pathlib import Path

import packing

OUTPUT = Path("/output")
EARLY_LOADER = ("preloaded.py", "sitecustomize.py")  # these run before Pyodide sets itself up


def compiled(files: packing.Files, directory: str, docstrings: bool = True) -> packing.Files:
    """Swap each source file for its bytecode, and keep extension modules."""
    return {name: data for name, data in files.items() if name.endswith(".so")} | {
        f"{name}c": packing.bytecode(source, f"{directory}/{name}", docstrings)
        for name, source in files.items()
        if name.endswith(".py")
    }


def notices(package: str) -> str:
    folder = next(packing.SITE_PACKAGES.glob(f"{package}-*.dist-info"))
    files = {*folder.glob("licenses/**/*"), *folder.glob("LICEN[CS]E*")}
    return f"{package}\n\n" + "\n\n".join(
        f"--- {path.relative_to(folder)}\n\n{path.read_text('utf-8').strip()}"
        for path in sorted(files)
        if path.is_file()
    )


async def main() -> None:
    await packing.install(packing.page_wheels())
    stdlib_zip = next(entry for entry in sys.path if entry.endswith(".zip"))
    stdlib = packing.read_zip(stdlib_zip)
    for wheel in packing.page_wheels():
        package = wheel.name.partition("-")[0]
        files = packing.installed_files(package)
        files = {path: data for path, data in files.items() if "/tests/" not in path}
        # Scripts ask for help on numpy; the other packages only read files for the lab.
        files = compiled(files, str(packing.SITE_PACKAGES), docstrings=package == "numpy")
        (OUTPUT / f"{package}.pack").write_bytes(packing.pack(files))
        (OUTPUT / f"{package}.notice").write_text(notices(package), "utf-8")
    early = {name: Path("/loader", name).read_bytes() for name in EARLY_LOADER}
    loader = compiled(early, "/lib") | {"modules.pack": packing.compress(packing.pack({}))}
    for name, files in {
        "stdlib.zip": compiled(stdlib, stdlib_zip),
        # The start-up payload is drawn from this one, and is a quarter smaller without docstrings.
        "page-stdlib.zip": compiled(stdlib, stdlib_zip, docstrings=False) | loader,
    }.items():
        (OUTPUT / name).write_bytes(packing.stored_zip(files))
