"""A scene's charts, drawn from its run, as bands under an SVG picture."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import dropwhile

from physics.language import with_unit
from physics.models.base import TICKS_PER_SECOND
from physics.pictures.energy import energy_band
from physics.pictures.painter import Painter
from physics.pictures.plots import Band, Curve, Plot, plot_band, table_band
from physics.scenes.base import AnyScene
from physics.scenes.charts import BARS, FIGURES, charted_columns, find_chart
from physics.scenes.dashboard import Figure, TableFigure, TimeChart
from physics.scenes.instant import AnyInstant, Instant
from physics.simulation.tables import flatten
from physics.simulation.timeline import AnySimulation

LEAST_SPAN = 5  # s, as wide as a live chart starts


class Samples:
    """The columns of a run from its release to `end` seconds after it, timed from the release."""

    def __init__(self, scene: AnyScene, state: object, age: float, end: float) -> None:
        """`state` is the one pictured, `age` seconds after the release."""
        simulation = scene.simulation
        now, released = simulation.now, simulation.now.released / TICKS_PER_SECOND
        self.families = charted_columns(scene)
        pictured = [age, *flatten(scene.sample(simulation, now, state))]
        simulation.run_to(now.released + int(end * TICKS_PER_SECOND))
        moments = [each for each in simulation.history if each.tick >= now.released]
        rows = [
            [time - released, *flatten(scene.sample(simulation, moment, each))]
            for moment in moments
            for time, each in (*moment.knots, (moment.time, moment.state))
            if 0 <= time - released <= end
        ]
        names = [name for family in self.families.values() for name, _, _ in family]
        rows += [pictured] * (age == end)
        self.columns = dict(zip(names, zip(*rows, strict=True), strict=True))
        self.pictured = dict(zip(names, pictured, strict=True)) if age <= end else None

    def curve(self, label: str, across: str, up: str, pen: int, is_ghost: bool) -> Curve:
        dot = self.pictured and not is_ghost and (self.pictured[across], self.pictured[up])
        return Curve(label, self.columns[across], self.columns[up], pen, is_ghost, dot or None)


def _twin(scene: AnyScene, simulation: AnySimulation) -> AnyScene:
    """One whose run can go on without moving the original's."""
    twin = type(scene)(simulation.copy(), scene.options.changed({"show_energy": True}))
    twin.assignment = scene.assignment
    return twin


def _plot(chart: TimeChart, live: Samples, ghost: Samples | None) -> Plot:
    named = {column.name: [column] for family in live.families.values() for column in family}
    named |= live.families
    across, x_label, x_unit = named[chart.across][0]
    columns = [column for name in chart.columns for column in named[name]]
    curves = []
    for pen, (name, label, _) in enumerate(columns):
        curves.append(live.curve(label if len(columns) > 1 else "", across, name, pen, False))
        if ghost and {across, name} <= ghost.columns.keys():
            curves.append(ghost.curve(label, across, name, pen, True))
    y_label = with_unit(chart.quantity or chart.title, columns[0].unit)
    return Plot(chart.title, with_unit(x_label, x_unit), y_label, curves)


def _figure_band(painter: Painter, figure: Figure) -> Band:
    if isinstance(figure, TableFigure):
        return table_band(painter, figure)
    curves = [Curve(s.label, figure.x, s.y, s.pen, s.style == "ghost") for s in figure.series]
    return plot_band(painter, Plot(figure.title, figure.x_label, figure.y_label, curves))


def _span(simulation: AnySimulation, age: float) -> float:
    """Up to the instant, less the rest that it may have come to, and `LEAST_SPAN` at least."""
    past = (each for each in reversed(simulation.history) if each.tick <= simulation.now.tick)
    moving = next(dropwhile(lambda each: each.model.is_still(each.state), past), None)
    if moving and moving is not simulation.now:
        age = (moving.tick + 1 - moving.released) / TICKS_PER_SECOND
    return max(age, LEAST_SPAN)


def chart_bands(
    painter: Painter, scene: AnyScene, instant: AnyInstant, names: Iterable[str], ends_here: bool
) -> Iterator[Band]:
    """They show what is yet to come too, unless the run `ends_here` or a question asks for that."""
    charts = [find_chart(scene, name) for name in names]
    age = instant.time - scene.simulation.now.released / TICKS_PER_SECOND
    end = age if ends_here or scene.assignment.question else _span(scene.simulation, age)
    twin, ghost = _twin(scene, scene.simulation), None
    stack = twin.energy_stack(instant.state)
    live = Samples(twin, instant.state, age, end)
    if beside := instant.ghost:
        ghost_twin = _twin(scene, beside.simulation)
        ghost = Samples(ghost_twin, beside.state, age, end)
        beside = beside._replace(simulation=ghost_twin.simulation)
    if not age and (log := twin.simulation.log):
        # The scene's own figures are of the latest event, so at the release they show the first.
        twin.simulation.seek(log[0].tick + round(scene.event_gap * TICKS_PER_SECOND))
        scene, last = twin, twin.simulation.now
        events = partial(twin.simulation.events_until, last.time)
        instant = Instant(last.time, last.state, events, ghost=beside)
    for chart in charts:
        if chart.id == BARS and stack:
            yield energy_band(painter, stack)
        elif chart.id == FIGURES:
            yield from (_figure_band(painter, each) for each in scene.figures(instant))
        elif chart.columns:
            yield plot_band(painter, _plot(chart, live, ghost))
