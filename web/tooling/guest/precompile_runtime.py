"""Compile the standard library and the packages."""

import sys
from pathlib import Path

import packing
from library import is_wanted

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
    # What the page carries is a quarter smaller without docstrings.
    page_stdlib = compiled(stdlib, stdlib_zip, docstrings=False)
    library = dict(page_stdlib)
    for wheel in packing.page_wheels():
        package = wheel.name.partition("-")[0]
        files = packing.installed_files(package)
        files = {path: data for path, data in files.items() if "/tests/" not in path}
        # Scripts ask for help on numpy; the other packages only read files for the lab.
        library |= compiled(files, str(packing.SITE_PACKAGES), docstrings=package == "numpy")
        (OUTPUT / f"{package}.notice").write_text(notices(package), "utf-8")
    early = {name: Path("/loader", name).read_bytes() for name in EARLY_LOADER}
    loader = compiled(early, "/lib") | {"modules.pack": packing.compress(packing.pack({}))}
    library = {path: data for path, data in library.items() if is_wanted(path)}
    (OUTPUT / "library.zst").write_bytes(packing.archive(library))
    (OUTPUT / "page-stdlib.zip").write_bytes(packing.stored_zip(page_stdlib | loader))
    (OUTPUT / "stdlib.zip").write_bytes(packing.stored_zip(compiled(stdlib, stdlib_zip)))
