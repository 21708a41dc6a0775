"""The timeline and the plots as CSV, with the ghost beside it if there is one."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

from physics.errors import InputError, quote
from physics.lab.session import Session
from physics.models.base import TICKS_PER_SECOND, Column
from physics.scenes.base import AnyScene
from physics.scenes.dashboard import PlotFigure
from physics.scenes.instant import AnyInstant
from physics.setups.cues import ghost_label
from physics.simulation.ledger import all_columns
from physics.simulation.tables import Cell, event_header, event_row, flat_columns, flatten, to_csv
from physics.simulation.timeline import AnySimulation


def _samples(scene: AnyScene, simulation: AnySimulation) -> tuple[list[Column], list[list[Cell]]]:
    columns = all_columns(simulation.model)
    shown = [scene.shows(column.name) for column in columns]
    rows = [[*compress(row, shown)] for row in simulation.samples()]
    return flat_columns(scene.shown(columns), rows[0]), [[*flatten(row)] for row in rows]


def samples_csv(session: Session, decimal_comma: bool) -> str:
    """The ghost's columns follow the live run's, at the same time since release."""
    columns, rows = _samples(session.scene, session.simulation)
    if ghost := session.ghost:
        (_, *ghost_columns), ghost_rows = _samples(session.scene, ghost.simulation)
        columns.append(Column("ghost", "Ghost", ""))
        columns += [column._replace(name=f"ghost_{column.name}") for column in ghost_columns]
        label, unknown = ghost_label(ghost.params, session.setup), [""] * len(ghost_columns)
        for row, moment in zip(rows, session.simulation.history, strict=True):
            age = moment.tick - moment.released
            row += [label, *(ghost_rows[age][1:] if age < len(ghost_rows) else unknown)]
    return to_csv(columns, rows, decimal_comma)


def events_csv(session: Session, decimal_comma: bool) -> str:
    """The ghost's events follow the live run's, timed from the latest release."""
    latest = session.simulation.latest
    if not session.scene.shows("kind"):
        raise InputError("this lesson leaves that for you to measure")
    header = session.scene.shown(event_header(latest.model.event_columns))
    rows = [event_row(header, event) for event in session.simulation.events()]
    if ghost := session.ghost:
        label = ghost_label(ghost.params, session.setup)
        released = latest.released / TICKS_PER_SECOND
        events = (replace(each, time=released + each.time) for each in ghost.simulation.events())
        rows = [[*row, ""] for row in rows]
        rows += [[*event_row(header, event), label] for event in events]
        header.append(Column("ghost", "Ghost", ""))
    return to_csv(header, rows, decimal_comma)


def plot_csv(scene: AnyScene, instant: AnyInstant, plot: str, decimal_comma: bool) -> str:
    """A column for each series, headed as in "Force 1–2 (N)". The ghost's come last."""
    plots = {each.id: each for each in scene.figures(instant) if isinstance(each, PlotFigure)}
    ghost = instant.ghost and instant.ghost.label
    if plot not in plots:
        raise InputError("{name} is not a plot of this scene", name=quote(plot))
    figure = plots[plot]
    if not figure.x:
        raise InputError("there is nothing to export yet in “{title}”", title=figure.title)
    quantity, _, unit = figure.y_label.removesuffix(")").partition(" (")
    columns = [Column(figure.x_label, "", "")]
    values: list[Sequence[Cell]] = [figure.x]
    for series in sorted(figure.series, key=lambda series: series.style == "ghost"):
        label = f"{series.label}: {ghost}" if series.style == "ghost" else series.label
        columns.append(Column(f"{quantity} {label}", "", unit))
        values.append(["" if y is None else y for y in series.y])
    return to_csv(columns, zip(*values, strict=True), decimal_comma)
