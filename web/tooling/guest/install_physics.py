"""Install the physics wheel, and pack it with its bytecode."""

import importlib.util
import sys
from pathlib import Path

import packing

WORK = Path("/work")


async def main() -> None:
    await packing.install([WORK / sys.argv[1]])
    files = packing.installed_files("physics")
    # Sources stay, so that tracebacks show their lines and scripts can read them.
    files |= {
        importlib.util.cache_from_source(name): packing.bytecode(
            source, str(packing.SITE_PACKAGES / name)
        )
        for name, source in files.items()
        if name.endswith(".py")
    }
    (WORK / "physics.payload").write_bytes(packing.pack(files))
