"""Call `measure` in one module of e2e/benchmarks, and write its figures to /output."""

import importlib
import json
import sys
from pathlib import Path


def main() -> None:
    sys.path.insert(0, "/project")
    figures = importlib.import_module(f"e2e.benchmarks.{sys.argv[1]}").measure()
    Path("/output/figures.json").write_text(json.dumps(figures))
