#!/usr/bin/env python3
"""Build Contact Lab as one HTML file. Needs Python 3.11+ and Node 20+."""

import argparse
import sys
import webbrowser
from pathlib import Path

if sys.version_info < (3, 11):  # noqa: UP036 (this is the message that older versions get)
    sys.exit("Contact Lab needs Python 3.11 or newer. Run this file with a newer Python.")

from web.tooling import licences, page, payloads, toolchain


def build(output: Path) -> None:
    toolchain.install_node_packages()
    runtime = payloads.precompile_runtime()
    with toolchain.scratch_directory() as work:
        wheel = payloads.build_physics_wheel(work)
        payloads.install_physics(wheel, runtime, work)
        previews = payloads.rehearse_start(runtime, work)
        shell = page.bundle_shell()
        compressed = payloads.compress(runtime, shell.lazy, work)
    notices = licences.collect(runtime, shell.packages)
    page.write(page.assemble(shell, previews, compressed, notices), output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--open", action="store_true", help="open the page in a browser")
    parser.add_argument(
        "--output",
        type=Path,
        default=toolchain.ROOT / "dist" / "index.html",
        metavar="FILE",
        help="where to write the page (default: dist/index.html)",
    )
    arguments = parser.parse_args()
    output = arguments.output.resolve()
    try:
        build(output)
    except (toolchain.BuildError, OSError) as error:
        sys.exit(f"The build stopped. {error}")
    print(f"Built {output} ({output.stat().st_size / 1e6:.2f} MB)")
    if arguments.open and not webbrowser.open(output.as_uri()):
        print("No browser was found. Open that file by hand.")


if __name__ == "__main__":
    main()
