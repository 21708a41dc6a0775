"""Python runs this before Pyodide sets itself up, and it spares that set-up needless work.

The page makes only plain calls and installs nothing, so it needs neither Pyodide's event loop nor
its package loader. Importing them would take a fifth of the start. These stand-ins hold only what
Pyodide touches as it starts; the build rehearses that start, so it fails if they fall short.
"""

import gc
import site
import sys
from collections import UserString
from types import ModuleType

STAND_INS: dict[str, dict[str, object]] = {
    "asyncio": {},
    "pyodide.webloop": {"_initialize_event_loop": lambda: None},
    "pyodide._package_loader": {
        "SITE_PACKAGES": UserString(site.getsitepackages()[0]),
        "DSO_DIR": UserString("/usr/lib"),
        "init_loaded_packages": lambda: None,
    },
}


def finish() -> None:
    """Undo all this, once the start is over."""
    for name in STAND_INS:
        del sys.modules[name]
    gc.freeze()  # modules live for ever, so later collections need not visit them
    gc.enable()


gc.disable()  # imports make many objects and almost no garbage
for _name, _members in STAND_INS.items():
    sys.modules[_name] = ModuleType(_name)
    vars(sys.modules[_name]).update(_members)
