"""`contact-lab` and `contact-lab export`: the built page."""

import argparse
import shutil
import webbrowser
from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).resolve().parent.parent
# An installed wheel holds the page; a checkout has it once it is built.
_PLACES = (_PACKAGE / "page" / "index.html", _PACKAGE.parent / "dist" / "index.html")


def add_parser(commands: Any) -> None:
    parser = commands.add_parser("export", help="write DIR/index.html, for a docs site")
    parser.add_argument("directory", metavar="DIR", type=Path)
    parser.set_defaults(handler=export_page)


def built_page() -> Path:
    for place in _PLACES:
        if place.is_file():
            return place
    raise FileNotFoundError("the page is not built yet: run `python3 build.py` in the checkout")


def open_page(args: argparse.Namespace) -> None:
    address = built_page().as_uri()
    opened = webbrowser.open(address)
    print(f"Opened {address}" if opened else f"No browser was found. Open {address}")


def export_page(args: argparse.Namespace) -> None:
    source, target = built_page(), args.directory / "index.html"
    if target.is_file() and b"<title>Contact Lab</title>" not in target.read_bytes():
        raise FileExistsError(
            f"{target} is another page, and was left as it is: choose a folder for the lab alone"
        )
    args.directory.mkdir(parents=True, exist_ok=True)
    shutil.copyfile(source, target)
    print(f"Wrote {target}")
