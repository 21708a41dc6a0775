"""Pack what the page unpacks only on first use: packages, and modules the start can skip."""

import sys

PYODIDE_START_MODULES = frozenset(sys.modules) - {"asyncio", "pyodide.webloop"}  # mere stand-ins

import marshal
from pathlib import Path

import packing

OUTPUT = Path("/output")

# What a script in an offline page has no use for. Each name covers its submodules too.
LEFT_OUT = {
    "networks": "email ftplib html http imaplib mailbox netrc poplib smtplib socketserver "
    "urllib.request urllib.robotparser webbrowser wsgiref xml.dom xml.sax xmlrpc",
    "processes and terminals": "_pyrepl asyncio.__main__ asyncio.tools asyncio.windows_events "
    "asyncio.windows_utils concurrent.futures.process multiprocessing optparse pty tty",
    "debugging and testing": "bdb doctest pdb pickletools tabnanny trace unittest "
    "numpy.conftest numpy.testing",
    "packaging": "compileall importlib.metadata modulefinder plistlib tarfile zipapp "
    "numpy._pyinstaller numpy.f2py numpy.random._examples",
    "slow twins of C modules": "_pydatetime _pyio",
    "jokes": "__hello__ __phello__ antigravity",
}
NEEDED_BY_HELP = ("_pyrepl", "_pyrepl.pager")


def is_wanted(path: str) -> bool:
    name = packing.module_name(path)
    prefixes = tuple(f"{prefix}." for names in LEFT_OUT.values() for prefix in names.split())
    if name in PYODIDE_START_MODULES:
        return False
    return name in NEEDED_BY_HELP or not f"{name}.".startswith(prefixes)


def main() -> None:
    modules = packing.read_zip(OUTPUT / "stdlib.zip")
    for package in OUTPUT.glob("*.pack"):
        modules |= marshal.loads(package.read_bytes())
    library = {path: data for path, data in modules.items() if is_wanted(path)}
    (OUTPUT / "library.zst").write_bytes(packing.archive(library))
