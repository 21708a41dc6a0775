"""`contact-lab fit`: the fit to a measured drop or collision."""

import argparse
import json
from collections.abc import Sequence
from dataclasses import asdict, fields
from inspect import signature

from physics.errors import InputError
from physics.measurements.collision.fitting import fit_collision
from physics.measurements.drop.fitting import fit_drop
from physics.measurements.options import MODELS, FitOptions


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "fit",
        help="fit a measured drop or collision",
        description="Fit each bounce's restitution, and gravity and air drag, to a table of times "
        "and heights, as Tracker, ImageJ, Logger Pro, phyphox or a spreadsheet writes it; or, with "
        "--collision, two bodies' velocities and restitution. What no option settles is found from "
        "the table. Each uncertainty is one standard deviation.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="a table (CSV, .xlsx), a sound or a video")
    add("--json", action="store_true", help="print JSON, in seconds and metres")
    add("--collision", action="store_true", help="the table holds two bodies that collide")
    add("--masses", metavar="A,B", help="theirs in kg, for the shares of momentum and energy kept")
    add("--columns", metavar="X1,X2", help="their positions, or X1,Y1,X2,Y2: names or numbers")
    add("--time-column", metavar="COLUMN", help="a name, or a number from 1")
    add("--height-column", metavar="COLUMN", help="a name, or a number from 1")
    add("--time-unit", metavar="UNIT", help="s, ms, us, ns, min, or for frame numbers as in 60fps")
    add("--length-unit", metavar="UNIT", help="m, cm, mm, in, ft and others, or px")
    add("--direction", choices=("up", "down"), help="the way in which the readings grow")
    add("--start", metavar="SECONDS", help="leave out the samples before this time")
    add("--end", metavar="SECONDS", help="leave out the samples after this time")
    add("--scale", metavar="METRES", help="the length of one pixel or other unit of the record")
    add("--model", choices=MODELS, help="with air drag, restitution by speed, both or neither")
    add("--slow-motion", metavar="FACTOR", help="how many times slower than life the record runs")
    add("--gravity", metavar="M/S2", help="a known gravity, which takes the place of a scale")
    add("--sigma", metavar="SIZE", help="the least uncertainty of a height or impact, in its unit")
    add("--ball", metavar="T,X,Y", help="in a video: a time, and the ball's pixel from top left")
    add("--diameter", metavar="METRES", help="in a video: the ball's, which gives the scale")
    parser.set_defaults(handler=print_fit)


def print_fit(args: argparse.Namespace) -> None:
    fitter = fit_collision if args.collision else fit_drop
    names = *FitOptions._fields, "ball", "diameter", "masses", "columns"
    options = {name: value for name in names if (value := getattr(args, name)) is not None}
    for name in options.keys() - signature(fitter).parameters.keys():
        option = f"--{name.replace('_', '-')}"
        if args.collision:
            raise InputError("{option} is for a drop, and not for --collision", option=option)
        raise InputError("{option} needs --collision", option=option)
    fit = fitter(args.file, **options)
    if args.json:
        summary = {field.name: getattr(fit, field.name) for field in fields(fit) if field.repr}
        print(json.dumps(summary, indent=2, allow_nan=False, default=asdict))
        return
    _print_table([*fit.findings(), *fit.sources(), *(("Note", note) for note in fit.notes)])
    if rows := fit.table():
        print()
        _print_table(rows)


def _print_table(rows: Sequence[Sequence[str]]) -> None:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
