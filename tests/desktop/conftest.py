import pytest

from physics import export, locales
from tests.desktop.pseudo_reader import pseudo
from web.tooling import page


@pytest.fixture
def pseudo_german(tmp_path_factory, monkeypatch):
    """The only language is "de", which holds the pseudo-language. So no test waits for a build."""
    folder = tmp_path_factory.mktemp("locales")
    (folder / "de.mo").write_bytes(pseudo().python)
    monkeypatch.setattr(locales, "FOLDER", folder)


@pytest.fixture
def build(tmp_path, monkeypatch):
    """A small page, made as the build makes one."""

    def build(wasm=b"\0asm", place=tmp_path / "built" / "index.html"):
        shell = page.Shell(script="start()", style="a{}", lazy={}, packages=[])
        page.write(page.assemble(shell, "{}", {"wasm": wasm}, "A <licence>"), place)
        monkeypatch.setattr(export, "_PLACES", [place])
        return place

    build()
    return build
