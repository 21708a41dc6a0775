"""The rules that keep the package's layers, and the shell, apart."""

import ast
import re
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

from physics.pictures.looks import LOOKS
from physics.scenes import SCENES
from web.tooling import looks, protocol

ROOT = Path(__file__).parents[2]
SHELL = ROOT / "web" / "src"
# A module may import from its own layer and from those before it.
LAYERS = [
    {"language"},
    {"base85", "errors"},
    {"locales"},
    {"decoding", "json_files", "export", "numerics", "parameters"},
    {"models"},
    {"simulation"},
    {"scenes"},
    {"setups"},
    {"book"},
    {"pictures"},
    {"display"},
    {"api", "measurements"},
    {"hosts"},
    {"__init__"},
    {"lab"},
    {"bridge", "cli", "__main__"},
]
RANK = {name: rank for rank, layer in enumerate(LAYERS) for name in layer}


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import, which this test cannot follow"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way_and_never_reach_the_browser():
    for path in (ROOT / "physics").rglob("*.py"):
        own = RANK[path.relative_to(ROOT / "physics").parts[0].removesuffix(".py")]
        for name in imports(path):
            top, part, *_ = (*name.split("."), "")
            assert top not in ("js", "pyodide", "pyodide_js"), path
            if top == "physics":
                assert RANK.get(part, RANK["__init__"]) <= own, f"{path} imports {name}"


def test_no_scene_needs_numpy_to_start_or_to_be_pictured():
    script = "import sys, physics.bridge; physics.bridge.previews(); physics.picture('cradle')"
    script += "; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT).strip() == b"False"


def test_the_shell_names_no_scene():
    for path in SHELL.rglob("*.ts"):
        assert not re.search(f"[\"'`]({'|'.join(SCENES)})[\"'`]", path.read_text("utf-8")), path


def test_the_shell_has_a_look_for_every_role():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "physics").rglob("*.py"))
    named = set(re.findall(r'shapes\.[a-z_]+\(\s*"(\w+)"', source))
    assert {"label", "body"} <= named <= LOOKS.keys()
    assert looks.FILE.read_text("utf-8") == looks.constants(), "run: python3 -m web.tooling.looks"


def test_the_shell_s_protocol_is_the_one_typed_in_python():
    written = protocol.FILE.read_text("utf-8")
    assert written == protocol.typescript(), "run: .venv/bin/python -m web.tooling.protocol"


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


def test_no_imports_run_in_a_cycle_even_for_types():
    paths = {module_name(path): path for path in (ROOT / "physics").rglob("*.py")}
    graph = {
        module: {name if name in paths else name.rpartition(".")[0] for name in imports(path)}
        & paths.keys() - {module}
        for module, path in paths.items()
    }
    assert len(list(TopologicalSorter(graph).static_order())) == len(paths)


def test_a_refusal_is_never_a_plain_value_error():
    for path in (ROOT / "physics").rglob("*.py"):
        assert "raise ValueError" not in path.read_text("utf-8"), path
