"""Start the lab as the page will, to get its first pictures and see which modules it needs."""

import codecs
import importlib
import marshal
import sys
from pathlib import Path

STAGING, RUNTIME = Path("/staging"), Path("/runtime")
# Python imports these before anything can be served from memory.
FROM_ZIP = ("encodings", "encodings.aliases", "encodings.utf_8", "sitecustomize", "preloaded")
# A start in any language but English reads a catalogue with these.
FOR_LANGUAGES = ("gettext", "struct")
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
    # Codecs and the parts of a traceback are imported by name, as they are needed.
    for encoding in CODECS:
        codecs.lookup(encoding)
    try:
        raise NameError(name="höhe")
    except NameError as error:
        importlib.import_module("traceback").format_exception(error)


def main() -> None:
    sys.path.append(str(STAGING))
    boot = importlib.import_module("boot")
    boot.install(dict(boot.read_archive((STAGING / "physics.zst").read_bytes())))
    generated: dict[str, bytes] = {}
    importlib.import_module("generated").serve(generated, learn=True)
    previews = importlib.import_module("physics.bridge").previews()
    for name in *FOR_LANGUAGES, *FOR_THE_BOOK:
        importlib.import_module(name)
    sys.modules["sitecustomize"].finish()
    at_start = {name: vars(module).get("__spec__") for name, module in sys.modules.items()}

    generated_at_start = dict(generated)
    tools = marshal.loads((STAGING / "tools.pack").read_bytes())
    boot.install(tools)
    use_everything_but_numpy()
    later = sys.modules.keys() - at_start.keys()

    import packing  # only now, so that what it imports does not count as needed

    def chosen(files: packing.Files, modules: set[str]) -> packing.Files:
        return {name: data for name, data in files.items() if packing.module_name(name) in modules}

    stdlib = packing.read_zip(RUNTIME / "page-stdlib.zip")
    extras = chosen(stdlib | tools, later)
    # The interpreter has its own copy of each frozen module.
    unfrozen = {name for name, spec in at_start.items() if getattr(spec, "origin", 0) != "frozen"}
    start = chosen(stdlib, set(FROM_ZIP))
    modules = chosen(stdlib, unfrozen - set(FROM_ZIP))
    modules |= {path.name: path.read_bytes() for path in STAGING.glob("*.pyc")}
    start["modules.pack"] = packing.compress(packing.pack(modules))
    start["generated.pack"] = packing.compress(packing.pack(generated_at_start))
    # A module that is in two archives is taken from the later, which is the one sooner at hand.
    contents = {
        "library": (RUNTIME / "library.txt").read_text().split(),
        "tools": sorted(packing.module_name(name) for name in tools if name.endswith(".pyc")),
        "extras": sorted(map(packing.module_name, extras)),
    }
    homes = {module: archive.encode() for archive, names in contents.items() for module in names}
    start["homes.pack"] = packing.compress(packing.pack(homes))
    (STAGING / "previews.json").write_text(previews, "utf-8")
    (STAGING / "stdlib.zip").write_bytes(packing.stored_zip(start))
    (STAGING / "extras.zst").write_bytes(packing.archive(extras))
    (STAGING / "tools.zst").write_bytes(packing.archive(tools))
