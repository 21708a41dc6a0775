"""`contact-lab fit`: gravity and restitution from a table of a measured drop."""

import argparse
import json
from dataclasses import asdict, fields

from physics.measurements.drop.fitting import fit_drop
from physics.measurements.drop.options import MODELS, FitOptions
from physics.measurements.drop.report import bounce_rows, findings


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "fit",
        help="fit gravity and restitution to a measured drop",
        description="Fit each bounce's restitution, and gravity and air drag, to a table of times "
        "and heights, as Tracker, ImageJ, Logger Pro, phyphox or a spreadsheet writes it. What no "
        "option settles is found from the table. Each uncertainty is one standard deviation.",
    )
    add = parser.add_argument
    add("file", metavar="FILE", help="a table (CSV, .xlsx), a sound or a video")
    add("--json", action="store_true", help="print JSON, in seconds and metres")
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
    names = *FitOptions._fields, "ball", "diameter"
    fit = fit_drop(args.file, **{name: getattr(args, name) for name in names})
    if args.json:
        summary = {field.name: getattr(fit, field.name) for field in fields(fit) if field.repr}
        print(json.dumps(summary, indent=2, allow_nan=False, default=asdict))
        return
    rows = [
        *findings(fit),
        ("Time column", f"{fit.time_column}, in {fit.time_unit or 'no known unit'}"),
    ]
    if fit.height_column:
        unit = fit.length_unit or "no known unit"
        rows.append(("Height column", f"{fit.height_column}, in {unit}, {fit.direction}wards"))
    rows += [("Note", note) for note in fit.notes]
    print("\n".join(f"{label:<15}{text}" for label, text in rows))
    if not fit.bounces:
        return
    print()
    bounces = bounce_rows(fit)
    widths = [max(map(len, column)) for column in zip(*bounces, strict=True)]
    for row in bounces:
        print("  ".join(map(str.ljust, row, widths)).rstrip())
