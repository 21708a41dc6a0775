"""The arguments that name a set-up."""

import argparse
from pathlib import Path

from physics.errors import InputError, quote
from physics.scenes import SCENES
from physics.setups.files import read_file
from physics.setups.seal import LARGEST_SETUP
from physics.setups.setup import Setup, edit


def add_setup_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("scene", metavar="SCENE", help=f"{', '.join(SCENES)}, or a set-up file saved by the page")
    add("--preset", metavar="ID", help="one of the scene's presets, to start from")
    add("--set", metavar="NAME=VALUE", action="append", default=[], help="a parameter; repeatable")


def read_changes(args: argparse.Namespace) -> dict[str, object]:
    changes = {} if args.preset is None else {"preset": args.preset}
    for assignment in args.set:
        name, equals, value = assignment.partition("=")
        if not equals:
            raise InputError("--set takes NAME=VALUE, not {value}", value=quote(assignment))
        changes[name.strip().lower()] = value
    return changes


def read_setup(args: argparse.Namespace, changes: dict[str, object] | None = None) -> Setup:
    changes = read_changes(args) if changes is None else changes
    if args.scene.lower() in SCENES:
        return Setup.from_link(args.scene, changes)
    if not Path(args.scene).exists():
        raise InputError(
            "scene must be one of {known}, or a set-up file, not {value}",
            known=", ".join(SCENES),
            value=quote(args.scene),
        )
    if "preset" in changes:
        raise InputError("a preset goes with a scene's name, not with a set-up file")
    with open(args.scene, "rb") as file:
        saved = read_file(file.read(LARGEST_SETUP + 1))
    return edit(saved, changes).setup
