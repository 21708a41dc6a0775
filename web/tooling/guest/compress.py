"""Compress each payload. Hosts' own zlibs differ, and would give a different file each."""

import gzip
from pathlib import Path


def main() -> None:
    for path in Path("/staging").glob("*.payload"):
        path.with_suffix(".gz").write_bytes(gzip.compress(path.read_bytes(), mtime=0))
