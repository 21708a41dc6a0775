"""The built page, as one file or as a folder of files that load when they are needed.

The package carries only the single file, and the folder is cut from it. build.py imports this
module too, so it uses nothing but the standard library.
"""

import hashlib
import html
import json
import re
from functools import cached_property
from pathlib import Path

from physics import base85
from physics.errors import InputError

_PACKAGE = Path(__file__).resolve().parent
# An installed wheel holds the page; a checkout has it once it is built.
_PLACES = (_PACKAGE / "page" / "index.html", _PACKAGE.parent / "dist" / "index.html")

SCRIPT, LICENCES = "contact-lab.js", "contact-lab-licences.txt"
_BANNER = f"/* Contact Lab. The notices of what it bundles are in {LICENCES}. */"
# What shows that a file of one of these names is ours to replace.
_MARKS = {".html": "<title>Contact Lab</title>", ".js": "/* Contact Lab."}
_HASHED = re.compile(r"contact-lab-[\w-]+-[0-9a-f]{12}\.(bin|js)")

_PAYLOAD = re.compile(
    r'<script type="application/octet-stream" id="payload-([\w-]+)">([^<]*)</script>\n'
)
_PREVIEWS = re.compile(r'<script type="application/json" id="previews">(.*?)</script>', re.DOTALL)
LANGUAGES = re.compile(r'<script type="application/json" id="languages">(.*?)</script>')
_CODE = re.compile(r'<script id="contact-lab-page">(.*?)</script>', re.DOTALL)
_STYLE = re.compile(r'<style id="style">(.*?)</style>', re.DOTALL)
_NOTICES = re.compile(r'<pre id="notices">([^<]*)</pre>')
_SOURCES = re.compile(r"script-src 'sha256-[^']*'([^;]*); connect-src")


class SplitPage:
    """The parts of a page that web/tooling/page.py put together."""

    def __init__(self, page: Path) -> None:
        text = page.read_text("utf-8")
        self._encoded: dict[str, str] = dict(_PAYLOAD.findall(text))
        self.payloads = {name: base85.decode(each) for name, each in self._encoded.items()}
        self._shell = _PAYLOAD.sub("", text)

    @cached_property
    def _stems(self) -> dict[str, str]:
        return {name: f"contact-lab-{name}-{_hash(data)}" for name, data in self.payloads.items()}

    @cached_property
    def script(self) -> str:
        """The page's own script, with what web/src/runtime/site.ts expects beside it."""
        site = {
            "files": self._stems,
            "style": self._part(_STYLE),
            "previews": json.loads(self._part(_PREVIEWS)),
            "languages": json.loads(self._part(LANGUAGES)),
        }
        given = json.dumps(site, separators=(",", ":"))
        return f"{_BANNER}\n((CONTACT_LAB_SITE) => {{\n{self._part(_CODE)}\n}})({given});\n"

    def files(self) -> dict[str, bytes]:
        """Each comes after those that it names, so that a reader never meets a missing one."""
        files = {}
        for name, data in self.payloads.items():
            files[f"{self._stems[name]}.bin"] = data
            text = self._encoded[name].encode()
            files[f"{self._stems[name]}.js"] = b'document.currentScript.payload="%s";\n' % text
        files[LICENCES] = html.unescape(self._part(_NOTICES)).encode()
        files[SCRIPT] = self.script.encode()
        files["index.html"] = self._index().encode()
        return files

    def _index(self) -> str:
        address = f"{SCRIPT}?{_hash(self.script.encode())}"
        page = _CODE.sub(f'<script id="contact-lab-page" src="{address}"></script>', self._shell)
        page = LANGUAGES.sub("", _PREVIEWS.sub("", page), count=1)
        # The script brings the styles, so that they are not loaded twice.
        page = _STYLE.sub("<noscript><style>#forbidden{display:none}</style></noscript>", page)
        page = _NOTICES.sub(f'<p><a href="{LICENCES}" target="_blank">{LICENCES}</a></p>', page)
        return _SOURCES.sub(r"script-src 'self' file:\1; connect-src 'self'", page, count=1)

    def _part(self, pattern: re.Pattern[str]) -> str:
        found = pattern.search(self._shell)
        if found is None:
            raise InputError("the built page is damaged or out of date: build or install it again")
        return found[1]


def built_page() -> Path:
    for place in _PLACES:
        if place.is_file():
            return place
    raise FileNotFoundError("the page is not built yet: run `python3 build.py` in the checkout")


def export_page(target: Path) -> None:
    """Write the single file."""
    _write(target.parent, {target.name: built_page().read_bytes()})


def export_split(directory: Path, page: Path | None = None) -> None:
    """Write index.html, contact-lab.js and the files that they load, and remove older ones."""
    files = SplitPage(page or built_page()).files()
    _write(directory, files)
    for path in directory.iterdir():
        if _HASHED.fullmatch(path.name) and path.name not in files:
            path.unlink()


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _write(directory: Path, files: dict[str, bytes]) -> None:
    """Nothing is written if that would replace someone else's file."""
    for name in files:
        path = directory / name
        mark = None if _HASHED.fullmatch(name) else _MARKS.get(path.suffix)
        if mark and path.is_file() and mark.encode() not in path.read_bytes():
            what = "page" if path.suffix == ".html" else "script"
            raise FileExistsError(
                f"{path} is another {what}, and was left as it is: "
                "choose a folder for the lab alone"
            )
    directory.mkdir(parents=True, exist_ok=True)
    for name, data in files.items():
        path = directory / name
        if not (path.is_file() and path.read_bytes() == data):  # a site's watcher would rebuild
            path.write_bytes(data)
