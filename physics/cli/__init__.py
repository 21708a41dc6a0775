"""The `contact-lab` command."""

import argparse
import io
import sys
from collections.abc import Sequence

from physics.cli import fit, mark, page, picture, run, streams
from physics.errors import InputError


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(
        prog="contact-lab",
        description="A physics lab of bounces and impacts. With no command, open it in a browser.",
    )
    parser.set_defaults(handler=page.open_page)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for command in (page, run, picture, fit, mark):
        command.add_parser(commands)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a console's encoding may lack the ² of m/s²
    args = parser.parse_args(argv)
    try:
        args.handler(args)
        sys.stdout.flush()
    except BrokenPipeError:  # a reader such as `head` has seen enough
        streams.discard(sys.stdout)
    except KeyboardInterrupt:
        return 130
    except (InputError, OSError) as error:
        print(f"contact-lab: {error}", file=sys.stderr)
        return 2
    return 0
