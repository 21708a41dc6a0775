"""Install the physics wheel, compile it and the loader, and list what a running scene imports."""

import ast
import re
import sys
from collections.abc import Iterator
from pathlib import Path

import packing

STAGING = Path("/staging")
LATE_LOADER = ("boot.py", "generated.py")
# What a running scene does without: the tools, and the parts for the desktop.
LATE = re.compile(
    r"physics/(api\.py|export\.py|base85|__main__|cli/|display/|hosts/|measurements/|lab/console/|lab/tools/\w+/)"
)


def imported_names(node: ast.AST) -> Iterator[str]:
    """In functions too, since the page cannot fetch a module in the middle of a call."""
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
    elif not (isinstance(node, ast.If) and ast.unparse(node.test) == "TYPE_CHECKING"):
        for child in ast.iter_child_nodes(node):
            yield from imported_names(child)


def drop_annotations(tree: ast.Module) -> None:
    """A function's are compiled to a second function. Nothing in the page reads them."""
    for function in ast.walk(tree):
        if isinstance(function, ast.FunctionDef):
            function.returns = None
            for node in ast.walk(function.args):
                if isinstance(node, ast.arg):
                    node.annotation = None


async def main() -> None:
    await packing.install([STAGING / sys.argv[1]])
    core: packing.Files = {}
    tools: packing.Files = {}
    imports: set[str] = set()
    for name, data in packing.installed_files("physics").items():
        # Example scripts are text to be shown in the editor, so they stay as they are.
        if not name.endswith(".py") or "/examples/" in name:
            tools[name] = data
            continue
        tree, files = ast.parse(data), tools if LATE.match(name) else core
        if files is core:
            imports.update(imported_names(tree))
            drop_annotations(tree)
        files[f"{name}c"] = packing.bytecode(tree, str(packing.SITE_PACKAGES / name))
    for name in LATE_LOADER:
        core[f"{name}c"] = packing.bytecode(Path("/loader", name).read_bytes(), f"/lib/{name}")
    (STAGING / "core.pack").write_bytes(packing.pack(core))
    (STAGING / "tools.pack").write_bytes(packing.pack(tools))
    (STAGING / "imports.txt").write_text("\n".join(sorted(imports)))
