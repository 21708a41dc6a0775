#!/usr/bin/env python3
"""Set up what is needed, then run every check and test. Needs Python 3.11+ and Node 20+."""

import argparse
import os
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this is the message that older versions get)
    sys.exit("Contact Lab needs Python 3.11 or newer. Run this file with a newer Python.")

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from web.tooling import payloads, toolchain
from web.tooling.toolchain import ROOT, WEB, BuildError

Step = Callable[[], str]  # it gives its output

WORKERS = 2
QUICK = ["ruff", "biome", "mypy", "tsc", "pytest"]
# The browser tests often wait, so these steps run beside the others and not after them.
PAGE_STEPS = ("build", "e2e")
# What can differ in the page: arithmetic, 32-bit numpy, the stored formats, and a newer Python's
# syntax trees, tracebacks and codecs.
IN_PYODIDE = (
    "tests/numerics",
    "tests/models",
    "tests/scenes/test_contract.py",
    "tests/book/test_files.py",
    "tests/book/test_migration.py",
    "tests/lab/test_console.py",
    "tests/measurements/test_data_tool.py",
    "tests/measurements/test_recording_tools.py",
    "tests/test_bridge.py",
    "tests/test_decoding.py",
    "tests/test_language.py",
    "tests/test_setups.py",
)


def python(*arguments: str, quiet: bool = True) -> str:
    project = toolchain.pyproject()
    tools = project["dependency-groups"]["dev"] + project["build-system"]["requires"]
    interpreter = toolchain.python_environment(ROOT / ".venv", tools)
    purpose = f"pass `python {' '.join(arguments)}`"
    return toolchain.run(purpose, interpreter, *arguments, quiet=quiet)


def npx(*arguments: str) -> str:
    toolchain.install_node_packages()
    command = [toolchain.node_program("npm"), "exec", "--no", "--", *arguments]
    return toolchain.run(f"pass `{' '.join(arguments)}`", *command, cwd=WEB)


def ruff() -> str:
    python("-m", "ruff", "check", ".")
    return python("-m", "ruff", "format", "--check", ".")


def pytest(*arguments: str) -> str:
    return python("-m", "pytest", "-q", f"--numprocesses={WORKERS}", *arguments)


def pytest_in_pyodide() -> str:
    toolchain.install_node_packages()
    mounts = {
        "/project": ROOT,
        "/wheels": toolchain.pyodide_wheels("runtime"),
        "/pytest": toolchain.pyodide_wheels("pytest"),
    }
    stdlib = payloads.precompile_runtime() / "stdlib.zip"
    purpose = "pass the tests in Pyodide"
    return toolchain.run_in_pyodide(purpose, "run_pytest", mounts, "-q", *IN_PYODIDE, stdlib=stdlib)


def build() -> str:
    return toolchain.run("build the page", sys.executable, "build.py")


def get_chromium() -> None:
    if toolchain.find_chromium() is None:
        print(
            "There is no Chromium on the PATH or in CONTACT_LAB_CHROMIUM, so Playwright gets one."
        )
        python("-m", "playwright", "install", "chromium")


def e2e(all_browsers: bool) -> str:
    get_chromium()
    # A file's tests stay together, so that a wheel or a site that they share is built once.
    options = ["--dist=loadfile", "--no-loadscope-reorder"]
    return pytest(*options, "e2e", *(["--all-browsers"] if all_browsers else []))


def benchmark() -> str:
    build()
    get_chromium()
    return python("-m", "e2e.benchmarks", quiet=False)


def steps(all_browsers: bool = False) -> dict[str, Step]:
    return {
        "ruff": ruff,
        "biome": partial(npx, "biome", "check", "--error-on-warnings", ".", "../e2e", "../tests"),
        "mypy": partial(python, "-m", "mypy"),
        "tsc": partial(npx, "tsc"),
        "pyodide": pytest_in_pyodide,
        "pytest": partial(pytest, "--dist=worksteal", "tests"),
        "build": build,
        "e2e": partial(e2e, all_browsers),
        "benchmark": benchmark,
    }


def attempt(name: str, step: Step) -> bool:
    """Prints the last line of a step that passes, and all the output of one that fails."""
    print(f"== {name}", flush=True)
    start = time.monotonic()
    try:
        summary = step().strip().rpartition("\n")[2]
    except (BuildError, OSError) as error:
        print(f"{error}\n== {name} FAILED", flush=True)
        return False
    print(f"== {name} passed in {time.monotonic() - start:.0f} s. {summary}", flush=True)
    return True


def failures(known: dict[str, Step], names: list[str]) -> list[str]:
    failed: list[str] = []
    for name in names:
        # After a failed build, the browser tests would only be trying an older page.
        if (name == "e2e" and "build" in failed) or not attempt(name, known[name]):
            failed.append(name)
    return failed


def main() -> None:
    names = ", ".join([*steps(), "quick"])
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "steps", nargs="*", metavar="STEP", help=f"{names} (default: all but benchmark)"
    )
    parser.add_argument("--all-browsers", action="store_true", help="add Firefox and WebKitGTK")
    arguments = parser.parse_args()
    known = steps(arguments.all_browsers)
    chosen = [step for name in arguments.steps for step in (QUICK if name == "quick" else [name])]
    if unknown := [name for name in chosen if name not in known]:
        parser.error(f"there is no step called {unknown[0]}; choose from {names}")

    # Otherwise each of the tests' many processes would compile the same modules again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.setdefault("OMP_NUM_THREADS", "1")  # numpy's threads would spin on busy cores
    chosen = chosen or [name for name in known if name != "benchmark"]
    lanes = [
        [name for name in chosen if name not in (*PAGE_STEPS, "benchmark")],
        [name for name in chosen if name in PAGE_STEPS],
    ]
    with ThreadPoolExecutor() as pool:
        failed = [name for lane in pool.map(partial(failures, known), lanes) for name in lane]
    failed += failures(known, [name for name in chosen if name == "benchmark"])  # it needs quiet
    if failed:
        sys.exit(f"\nFailed: {', '.join(failed)}")
    print("\nEverything passed.")


if __name__ == "__main__":
    main()
