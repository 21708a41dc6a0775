"""What goes into the library: the packages, and the standard modules that a script may want."""

import packing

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
    return name in NEEDED_BY_HELP or not f"{name}.".startswith(prefixes)
