"""Prepare the Python that the page carries. Pyodide does the work, so bytecode fits the page."""

import subprocess
from pathlib import Path

from . import toolchain
from .toolchain import TOOLING, WEB

LOADER = WEB / "src" / "runtime"


def precompile_runtime() -> Path:
    """Compile the standard library and numpy. This is the slow step, and it seldom changes."""
    wheels = toolchain.pyodide_wheels("runtime")

    def fill(directory: Path) -> None:
        print("Compiling the standard library and numpy (only the first time)", flush=True)
        mounts = {"/wheels": wheels, "/loader": LOADER, "/output": directory}
        toolchain.run_in_pyodide("compile the runtime", "precompile_runtime", mounts)
        for name in "pyodide.asm.mjs", "pyodide.asm.wasm":
            (directory / f"{name}.gz").write_bytes(gzip((toolchain.PYODIDE / name).read_bytes()))

    key = toolchain.digest(
        wheels.name,
        toolchain.PYODIDE / "package.json",
        toolchain.NODE_MODULES / "libdeflate" / "package.json",
        TOOLING / "gzip.mjs",
        TOOLING / "run-in-pyodide.mjs",
        *(
            TOOLING / "guest" / f"{name}.py"
            for name in ("packing", "precompile_runtime", "library")
        ),
        LOADER / "preloaded.py",
        LOADER / "sitecustomize.py",
    )
    return toolchain.cached("runtime", key, fill)


def build_physics_wheel(directory: Path) -> Path:
    """Build the wheel without its hook, so that it holds Python and no page."""
    options = ["--target", "wheel", "--no-hooks", "--directory", str(directory)]
    python = toolchain.build_python()
    toolchain.run("build the physics wheel", python, "-m", "hatchling", "build", *options)
    return next(directory.glob("contact_lab-*.whl"))


def rehearse_start(runtime: Path, work: Path) -> str:
    """Install the package, and split it by what the start imports. Gives the first frames."""
    wheel, wheels = build_physics_wheel(work), toolchain.pyodide_wheels("runtime")
    mounts = {"/wheels": wheels, "/loader": LOADER, "/runtime": runtime, "/staging": work}
    run = toolchain.run_in_pyodide
    run("install the wheel", "install_physics", mounts, wheel.name, stdlib=runtime / "stdlib.zip")
    run("start the lab in Pyodide", "rehearse_start", mounts, stdlib=runtime / "page-stdlib.zip")
    return (work / "previews.json").read_text("utf-8")


def collect(runtime: Path, lazy: dict[str, str], work: Path) -> dict[str, bytes]:
    """The payloads of code, each under the name by which the loader asks for it."""
    # The page opens each as soon as it has been read, so those that it can wait for come last.
    return {
        "emscripten": (runtime / "pyodide.asm.mjs.gz").read_bytes(),
        "start": gzip((work / "start.zip").read_bytes()),
        "wasm": (runtime / "pyodide.asm.wasm.gz").read_bytes(),
        "tools": (work / "tools.zst").read_bytes(),
        **{f"lazy-{name}": gzip(code.encode()) for name, code in lazy.items()},
        "library": (runtime / "library.zst").read_bytes(),
    }


def gzip(data: bytes) -> bytes:
    node = toolchain.node_program("node")
    return subprocess.check_output([node, TOOLING / "gzip.mjs"], input=data)
