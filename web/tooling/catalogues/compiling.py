"""From a catalogue to what the Python and the shell load."""

import io
import os
import pickle
import sys

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.numbers import get_decimal_symbol

from physics.language import CODE, DECIMAL_SIGN, FACTS

from ..languages import PSEUDO, Compiled
from . import extraction, files, pseudo
from .checking import flaw, is_for_python, is_for_shell


def _compile(catalogue: Catalog, code: str, name: str, decimal_sign: str) -> Compiled:
    """A message with a flaw is left out, and so is shown in English."""
    usable = [message for message in files.messages(catalogue) if not flaw(message)]
    for_python = files.empty_like(catalogue)
    for_python.add(CODE, code, context=FACTS)
    for_python.add(DECIMAL_SIGN, decimal_sign, context=FACTS)
    for message in filter(is_for_python, usable):
        for_python[message.id] = message
    write_mo(python := io.BytesIO(), for_python)

    for_shell: dict[str, object] = {"": {"language": code, "plural-forms": catalogue.plural_forms}}
    for message in filter(is_for_shell, usable):
        key = "\x04".join(filter(None, [message.context, files.forms(message.id)[0]]))
        for_shell[key] = files.forms(message.string)
    return Compiled(code, name, decimal_sign, python.getvalue(), for_shell)


def compile_language(catalogue: Catalog) -> Compiled:
    """Its name and its decimal sign are those of Unicode's CLDR."""
    code = str(catalogue.locale_identifier)
    locale = Locale.parse(code)
    name = locale.display_name or code
    name = name[0].upper() + name[1:]
    return _compile(catalogue, code.replace("_", "-"), name, get_decimal_symbol(locale))


def compile_pseudo() -> Compiled:
    return _compile(pseudo.catalogue(extraction.template()), PSEUDO, pseudo.disguise("Pseudo"), ",")


def compile_all() -> list[Compiled]:
    """Each also goes beside its catalogue as CODE.mo, where the package looks for it."""
    compiled = {
        path.with_suffix(".mo"): compile_language(files.read(path)) for path in files.paths()
    }
    for orphan in set(files.FOLDER.glob("*.mo")) - compiled.keys():
        orphan.unlink(missing_ok=True)
    for path, language in compiled.items():
        partial = path.with_suffix(f".mo.{os.getpid()}")  # several builds may run at once
        partial.write_bytes(language.python)
        partial.replace(path)
    return list(compiled.values())


if __name__ == "__main__":  # for languages.py
    added = [compile_pseudo()] if "--pseudo" in sys.argv else []
    print(pickle.dumps(compile_all() + added).hex())
