"""Start the lab as the page will, to get its first pictures and see which modules it needs."""

import codecs
import importlib
import marshal
import sys
from pathlib import Path

import preloaded

STAGING, RUNTIME = Path("/staging"), Path("/runtime")
# Python imports these before anything can be served from memory.
FROM_ZIP = {"encodings", "encodings.aliases", "encodings.utf_8", "sitecustomize", "preloaded"}
# What physics.decoding may ask for.
CODECS = ("cp1252", "utf_8_sig", *(f"utf_{n}{end}" for n in (16, 32) for end in ("", "_le", "_be")))
FOR_THE_BOOK = ("physics.lab.book.tool", "physics.lab.book.kept")  # the full page starts with them


def use_everything_but_numpy() -> None:
    """Import what any command may, short of those for a tool."""
    for name in (STAGING / "imports.txt").read_text().split():
        for module in (name.rpartition(".")[0], name):  # the last part may be a module too
            try:
                importlib.import_module(module or name)
            except ModuleNotFoundError:
                continue
    importlib.import_module("struct")  # `gettext` reads a catalogue with it
    # Codecs and the parts of a traceback are imported by name, as they are needed.
    for encoding in CODECS:
        codecs.lookup(encoding)
    try:
        raise NameError(name="höhe")
    except NameError as error:
        importlib.import_module("traceback").format_exception(error)


def main() -> None:
    core, tools = (marshal.loads((STAGING / f"{n}.pack").read_bytes()) for n in ("core", "tools"))
    preloaded.add(core)
    importlib.import_module("boot")
    generated: dict[str, bytes] = {}
    importlib.import_module("generated").serve(generated, learn=True)
    previews = importlib.import_module("physics.bridge").previews()
    for name in FOR_THE_BOOK:
        importlib.import_module(name)
    sys.modules["sitecustomize"].finish()
    generated_at_start = dict(generated)
    preloaded.add(tools)
    use_everything_but_numpy()
    # The interpreter has its own copy of each frozen module.
    specs = {name: vars(module).get("__spec__") for name, module in sys.modules.items()}
    needed = {name for name, spec in specs.items() if getattr(spec, "origin", 0) != "frozen"}

    import packing  # only now, so that what it imports does not count as needed

    def chosen(files: packing.Files, modules: set[str]) -> packing.Files:
        return {name: data for name, data in files.items() if packing.module_name(name) in modules}

    stdlib = packing.read_zip(RUNTIME / "page-stdlib.zip")
    start = chosen(stdlib, FROM_ZIP)
    modules = core | chosen(stdlib | tools, needed - FROM_ZIP)
    start["modules.pack"] = packing.compress(packing.pack(modules))
    start["generated.pack"] = packing.compress(packing.pack(generated_at_start))
    (STAGING / "previews.json").write_text(previews, "utf-8")
    (STAGING / "start.zip").write_bytes(packing.stored_zip(start))
    (STAGING / "tools.zst").write_bytes(packing.archive(tools))
