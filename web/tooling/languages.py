"""The compiled catalogues, for a build that has no Babel in its own interpreter."""

import pickle
from typing import NamedTuple

from . import toolchain

PSEUDO = "en-XA"


class Compiled(NamedTuple):
    code: str  # as in HTML: "de", "pt-BR"
    name: str  # in that language
    decimal_sign: str
    python: bytes  # a .mo file of the Python's messages
    messages: dict[str, object]  # the TypeScript's, in gettext's JSON form


def compile_catalogues(pseudo: bool = False) -> list[Compiled]:
    command = ["-m", "web.tooling.catalogues.compiling", *(["--pseudo"] if pseudo else [])]
    printed = toolchain.run("compile the catalogues", toolchain.build_python(), *command)
    compiled: list[Compiled] = pickle.loads(bytes.fromhex(printed))
    return compiled
