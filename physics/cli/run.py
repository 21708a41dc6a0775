"""`contact-lab run`: a scene's samples or events, as CSV or JSON."""

import argparse
import json
import sys
from collections import deque
from dataclasses import asdict
from itertools import chain

from tqdm import tqdm

from physics.api import Run, collect
from physics.cli.setups import add_setup_arguments, read_setup
from physics.cli.streams import Remarks
from physics.models.base import Event
from physics.parameters.specs import Function
from physics.scenes import SCENES, scene_type
from physics.simulation.ledger import all_columns
from physics.simulation.sampling import Sampling
from physics.simulation.tables import event_header, event_row, flat_columns, flatten, write_csv

QUIET_SECONDS = 2.0  # a run that is done sooner shows no progress


def add_parser(commands: "argparse._SubParsersAction[argparse.ArgumentParser]") -> None:
    parser = commands.add_parser(
        "run",
        help="print a run of a scene as CSV or JSON",
        description="Run a scene and print its samples as they are worked out.",
        epilog=_parameter_list(),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add_setup_arguments(parser)
    add = parser.add_argument
    add("--duration", metavar="S", default="10", help="simulated seconds (default: 10)")
    add("--dt", metavar="S", default="1/120", help="seconds between samples (default: 1/120)")
    add("--start", metavar="S", default="0", help="the time of the first sample (default: 0)")
    add("--events", action="store_true", help="print the events as CSV, in place of the samples")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print samples and events as JSON")
    form.add_argument(
        "--decimal-comma", action="store_true", help="CSV with semicolons and decimal commas"
    )
    parser.set_defaults(handler=print_run)


def _parameter_list() -> str:
    lines = []
    for scene in SCENES:
        parameters = scene_type(scene).model_type.parameters
        lines.append(f"parameters of {scene}:")
        for name, spec in parameters.specs().items():
            if not isinstance(spec, Function):
                default = spec.write(getattr(parameters(), name)) or "none"
                lines.append(f"  {name}={default}\n      {spec.help}\n      ({spec.accepts()})")
        lines.append("")
    return "\n".join(lines)


def print_run(args: argparse.Namespace) -> None:
    setup = read_setup(args)
    sampling = Sampling(setup.model(), args.duration, args.dt, args.start)
    remarks = Remarks()
    with tqdm(
        desc="Running",
        total=sampling.ticks,
        file=remarks,
        delay=QUIET_SECONDS,
        mininterval=0.2 if sys.stderr.isatty() else QUIET_SECONDS,
        bar_format="{l_bar}{bar}| {remaining} left",
        # Rows on a terminal show the progress themselves, and would tear the bar.
        disable=sys.stdout.isatty() and not (args.json or args.events),
    ) as progress:
        if args.json:
            _print_json(collect(setup.scene, sampling, progress.update))
        elif args.events:  # at the end, since one that lasts is found later than it begins
            events: list[Event] = []
            deque(sampling.rows(events.append, progress.update), maxlen=0)
            header = event_header(sampling.model.event_columns)
            listed = (event_row(header, e) for e in sorted(events, key=lambda event: event.time))
            write_csv(sys.stdout, header, listed, args.decimal_comma)
        else:
            first = next(rows := sampling.rows(on_tick=progress.update))
            columns = flat_columns(all_columns(sampling.model), first)
            write_csv(sys.stdout, columns, map(flatten, chain([first], rows)), args.decimal_comma)
    for message in sampling.warnings():
        print(f"contact-lab: warning: {message}", file=remarks, flush=True)


def _print_json(run: Run) -> None:
    samples = {name: array.tolist() for name, array in run.items()}
    whole = {"scene": run.scene, "params": run.params, "units": run.units, "samples": samples}
    print(json.dumps({**whole, "events": run.events}, allow_nan=False, default=asdict))
