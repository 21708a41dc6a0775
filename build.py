#!/usr/bin/env python3
"""Build Contact Lab as one HTML file. Needs Python 3.11+ and Node 20+."""

import argparse
import sys
import webbrowser
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this is the message that older versions get)
    sys.exit("Contact Lab needs Python 3.11 or newer. Run this file with a newer Python.")

from physics.export import export_split
from web.tooling import language_packs, languages, licences, page, payloads, toolchain


def build(output: Path, pseudo: bool = False) -> None:
    toolchain.install_node_packages()
    page.read_template()  # a fault in this or in the shell is found before the slow steps
    shell = page.bundle_shell()
    runtime = payloads.precompile_runtime()
    with toolchain.scratch_directory() as work:
        previews = payloads.rehearse_start(runtime, work)
        compressed = payloads.collect(runtime, shell.lazy, work)
    notices = licences.collect(runtime, shell.packages)
    english = page.assemble(shell, previews, compressed, notices)
    page.write(language_packs.add(english, languages.compile_catalogues(pseudo)), output)


def build_split(directory: Path, pseudo: bool = False) -> None:
    with toolchain.scratch_directory() as work:
        build(work / "index.html", pseudo)
        export_split(directory, work / "index.html")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--open", action="store_true", help="open the page in a browser")
    parser.add_argument(
        "--split", action="store_true", help="write a folder, with contact-lab.js, for a site"
    )
    parser.add_argument(
        "--output",
        type=Path,
        metavar="PATH",
        help="the file (default: dist/index.html), or with --split the folder (dist/split)",
    )
    parser.add_argument("--pseudo", action="store_true", help="add the pseudo-language, en-XA")
    arguments = parser.parse_args()
    usual = toolchain.ROOT / "dist" / ("split" if arguments.split else "index.html")
    output = (arguments.output or usual).resolve()
    try:
        (build_split if arguments.split else build)(output, arguments.pseudo)
    except (toolchain.BuildError, OSError) as error:
        sys.exit(f"The build stopped. {error}")
    if arguments.split:
        output /= "index.html"
        print(f"Built {output}, with contact-lab.js and the files that they load")
    else:
        print(f"Built {output} ({output.stat().st_size / 1e6:.2f} MB)")
    if arguments.open and not webbrowser.open(output.as_uri()):
        print("No browser was found. Open that file by hand.")


if __name__ == "__main__":
    main()
