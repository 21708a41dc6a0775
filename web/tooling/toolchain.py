"""Find, install and run the tools that the build and the tests need."""

import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

TOOLING = Path(__file__).resolve().parent
WEB = TOOLING.parent
ROOT = WEB.parent
CACHE = ROOT / ".cache"
NODE_MODULES = WEB / "node_modules"
PYODIDE = NODE_MODULES / "pyodide"
OLDEST_NODE = 20
CHROMIUM_NAMES = (
    "chromium-headless-shell",  # first, since it builds no window for each test
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)


class BuildError(Exception):
    """A failure that is reported as a plain message, without a traceback."""


def run(purpose: str, *command: str | Path, cwd: Path = ROOT, quiet: bool = True) -> str:
    """Run a command. A quiet one shows its output only if it fails."""
    # pip's isolated builds set PYTHONPATH, which would hide our own environments' packages.
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    result = subprocess.run(
        command, cwd=cwd, env=environment, capture_output=quiet, encoding="utf-8", errors="replace"
    )
    if result.returncode:
        details = f"\n\n{result.stdout}{result.stderr}".rstrip() if quiet else ""
        raise BuildError(f"Could not {purpose}.{details}")
    return result.stdout or ""


def pyproject() -> dict[str, Any]:
    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def digest(*parts: str | Path) -> str:
    """Name a set of inputs by their contents."""
    contents = [part.read_bytes() if isinstance(part, Path) else part.encode() for part in parts]
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]


@contextmanager
def lock(name: str) -> Iterator[None]:
    """Let one process at a time do a job. The system frees the lock if that process dies."""
    CACHE.mkdir(exist_ok=True)
    with (CACHE / f"{name}.lock").open("wb") as file:
        if sys.platform == "win32":
            import msvcrt

            while True:
                try:
                    msvcrt.locking(file.fileno(), msvcrt.LK_LOCK, 1)
                    break
                except OSError:  # it gives up every ten seconds
                    continue
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        yield


@contextmanager
def scratch_directory() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="contact-lab-") as directory:
        yield Path(directory)


def cached(name: str, key: str, fill: Callable[[Path], object]) -> Path:
    """Return a directory under .cache/, which `fill` makes the first time that `key` is seen."""
    directory = CACHE / f"{name}-{key}"
    finished = directory / ".finished"
    with lock(name):
        if not finished.exists():
            shutil.rmtree(directory, ignore_errors=True)
            directory.mkdir()
            fill(directory)
            finished.touch()
    return directory


def find_chromium() -> str | None:
    """The browser that the setting CONTACT_LAB_CHROMIUM names, or else one on the PATH."""
    setting = os.environ.get("CONTACT_LAB_CHROMIUM")
    if setting and not shutil.which(setting):
        raise BuildError(f"CONTACT_LAB_CHROMIUM is {setting}, which is not a program.")
    return next(filter(None, map(shutil.which, [setting] if setting else CHROMIUM_NAMES)), None)


def node_program(name: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise BuildError(
            f"Node {OLDEST_NODE} or newer is needed, and `{name}` is not on the PATH. "
            "Install Node with npm, then try again."
        )
    return found


def install_node_packages() -> None:
    version = run("start Node", node_program("node"), "--version").strip()
    major = re.match(r"v(\d+)", version)
    if major is None or int(major[1]) < OLDEST_NODE:
        raise BuildError(f"Node {OLDEST_NODE} or newer is needed, and this is {version}.")
    with lock("npm"):
        if not _node_packages_are_current():
            print("Installing the Node packages", flush=True)
            npm = node_program("npm")
            run("install the Node packages", npm, "ci", "--include=dev", cwd=WEB)


def _node_packages_are_current() -> bool:
    receipt = NODE_MODULES / ".package-lock.json"
    if not receipt.exists():
        return False
    installed = json.loads(receipt.read_bytes())["packages"]
    wanted = json.loads((WEB / "package-lock.json").read_bytes())["packages"]
    return all(
        installed.get(path, {}).get("integrity") == package["integrity"]
        for path, package in wanted.items()
        if path and not package.get("optional")
    )


def python_environment(directory: Path, requirements: Sequence[str]) -> Path:
    """Make sure that a virtual environment holds `requirements`, and return its interpreter."""
    python = directory / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    receipt = directory / "requirements.txt"
    wanted = "\n".join(requirements)
    with lock(directory.name):
        if not (python.exists() and receipt.exists() and receipt.read_text() == wanted):
            print(f"Setting up {directory}", flush=True)
            purpose = "make a virtual environment (on Debian or Ubuntu, install python3-venv)"
            run(purpose, sys.executable, "-m", "venv", directory)
            # Most of their modules are never imported, so none is compiled beforehand.
            install = ["-m", "pip", "install", "--no-compile", *requirements]
            run("install the Python tools", python, *install)
            receipt.write_text(wanted)
    return python


def build_python() -> Path:
    """An interpreter that has pip and the wheel builder."""
    return python_environment(CACHE / "build-tools", pyproject()["build-system"]["requires"])


def pyodide_wheels(group: str) -> Path:
    """Download the wheels that wheels/GROUP.txt pins by hash, for Pyodide's platform."""
    pins = TOOLING / "wheels" / f"{group}.txt"
    info = json.loads((PYODIDE / "pyodide-lock.json").read_bytes())["info"]
    options = [
        f"--platform=pyemscripten_{info['abi_version']}_{info['arch']}",
        f"--python-version={info['python']}",
        "--only-binary=:all:",
        "--no-deps",
        "--require-hashes",
        f"--requirement={pins}",
    ]

    def download(directory: Path) -> None:
        pip: list[str | Path] = [build_python(), "-m", "pip"]
        run(f"download the {group} wheels", *pip, "download", *options, "--dest", directory)

    return cached(f"wheels-{group}", digest(pins), download)


def run_in_pyodide(
    purpose: str,
    script: str,
    mounts: Mapping[str, Path],
    *arguments: str,
    stdlib: Path | None = None,
    quiet: bool = True,
) -> str:
    """Run guest/SCRIPT.py in a new Pyodide under Node, with host directories mounted."""
    job = {
        "script": str(TOOLING / "guest" / f"{script}.py"),
        "arguments": arguments,
        "mounts": {"/guest": TOOLING / "guest", **mounts},
        "stdlib": stdlib,
    }
    runner = TOOLING / "run-in-pyodide.mjs"
    return run(purpose, node_program("node"), runner, json.dumps(job, default=str), quiet=quiet)
