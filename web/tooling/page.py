"""Bundle the shell and fill in the template, web/index.html. physics/export.py takes it apart."""

import base64
import hashlib
import html
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from physics import base85

from . import looks, toolchain
from .toolchain import TOOLING, WEB, BuildError

LARGEST_PAGE = 12_000_000  # bytes; small enough to send by mail or keep in a course's repository
PARTS = ["policy", "style", "previews", "script", "payloads", "licences"]
MARKER = re.compile(f"<!--({'|'.join(PARTS)})-->")


@dataclass(frozen=True)
class Shell:
    script: str
    style: str
    lazy: dict[str, str]  # the code of each web/src/lazy/NAME.ts, by NAME
    packages: list[str]  # the npm packages that any of these draw on


def bundle_shell() -> Shell:
    node = toolchain.node_program("node")
    return Shell(
        **json.loads(toolchain.run("bundle the shell", node, TOOLING / "bundle.mjs", cwd=WEB))
    )


def read_template() -> str:
    template = (WEB / "index.html").read_text("utf-8")
    if MARKER.findall(template) != PARTS:
        wanted = ", ".join(f"<!--{name}-->" for name in PARTS)
        raise BuildError(f"web/index.html must hold each of these once, in order: {wanted}.")
    return template


def assemble(shell: Shell, previews: str, payloads: dict[str, bytes], notices: str) -> str:
    # Inside a script element, "<!--" changes where the HTML parser thinks that it ends.
    script = shell.script.replace("<!--", r"\x3C!--")
    parts = {
        "policy": f'<meta http-equiv="Content-Security-Policy" content="{_policy(script)}">',
        "style": f'<style id="style">{looks.stylesheet()}{shell.style}</style>',
        "previews": data_element("previews", previews) + data_element("languages", "{}"),
        "script": f'<script id="contact-lab-page">{script}</script>',
        "payloads": "".join(payload_element(*item) for item in payloads.items()),
        "licences": f'<pre id="notices">{html.escape(notices, quote=False)}</pre>',
    }
    return MARKER.sub(lambda match: parts[match[1]], read_template())


def write(page: str, output: Path) -> None:
    """Replace the file in one step, so that a browser or another build never sees half of it."""
    data = page.encode()
    if len(data) > LARGEST_PAGE:
        raise BuildError(f"The page is {len(data):,} bytes, and the limit is {LARGEST_PAGE:,}.")
    if output.is_dir():
        raise BuildError(f"{output} is a directory. Name a file, such as {output / 'index.html'}.")
    output.parent.mkdir(parents=True, exist_ok=True)
    partial = output.with_name(f".{output.name}.{os.getpid()}")
    partial.write_bytes(data)
    partial.replace(output)


def _policy(script: str) -> str:
    script_hash = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    return "; ".join(
        [
            "default-src 'none'",
            f"script-src 'sha256-{script_hash}' blob: 'wasm-unsafe-eval'",
            "connect-src blob:",
            "style-src 'unsafe-inline'",
            "font-src data:",
            "img-src data: blob:",
            "base-uri 'none'",
            "form-action 'none'",
        ]
    )


def data_element(name: str, text: str) -> str:
    escaped = text.replace("<", r"\u003c")
    return f'<script type="application/json" id="{name}">{escaped}</script>'


def payload_element(name: str, data: bytes) -> str:
    """The line end after the element tells the loader that it was read in full."""
    text = base85.encode(data)
    return f'<script type="application/octet-stream" id="payload-{name}">{text}</script>\n'
