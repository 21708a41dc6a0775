"""`contact-lab picture`: one moment of a scene, as SVG."""

import argparse
import sys

from physics import locales
from physics.cli.setups import add_setup_arguments, read_changes, read_setup
from physics.pictures.svg import draw_setup
from physics.setups.cues import UNTIL, split_cues
from physics.setups.links import THEME


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "picture",
        help="print one moment of a scene as SVG",
        description="Print one moment of a scene as SVG. `run --help` lists the parameters.",
    )
    add_setup_arguments(parser)
    add = parser.add_argument
    add("--time", metavar="S", default="0", help="seconds since the release (default: 0)")
    add("--until", metavar="EVENT", help="go on to the next event of this kind, such as takeoff")
    add("--charts", metavar="NAMES", default="", help="to add below it, such as energy,phase")
    add("--theme", choices=THEME.options, help="without it, as the reader's browser prefers")
    add("--size", nargs=2, metavar=("WIDTH", "HEIGHT"), help="in pixels")
    add("--lang", metavar="CODE", default="en", help="the language of its words, such as de")
    parser.set_defaults(handler=print_picture)


def print_picture(args: argparse.Namespace) -> None:
    cues, changes = split_cues({UNTIL: args.until, **read_changes(args)})
    setup, language = read_setup(args, changes), locales.require(args.lang)
    svg = draw_setup(
        setup, args.time, cues, args.charts, theme=args.theme, size=args.size, language=language
    )
    # As character references, its signs survive any console's encoding.
    sys.stdout.write(svg.encode("ascii", "xmlcharrefreplace").decode() + "\n")
