"""Install the physics wheel, and pack it as bytecode."""

import sys
from pathlib import Path

import packing

STAGING = Path("/staging")


async def main() -> None:
    await packing.install([STAGING / sys.argv[1]])
    files = packing.installed_files("physics")
    # Example scripts are text to be shown in the editor, so they stay as they are.
    for name in [name for name in files if name.endswith(".py") and "/examples/" not in name]:
        files[f"{name}c"] = packing.bytecode(files.pop(name), str(packing.SITE_PACKAGES / name))
    (STAGING / "physics.payload").write_bytes(packing.pack(files))
